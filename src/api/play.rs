//! Stepping through a puzzle, alike for the three searches.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Question, Row};
use crate::draw::Picture;
use crate::{Cell, Direction, InputError, Limits, Outcome, PlanError, cave, route, slide};

/// A job whose answer is a cheapest plan.
pub trait Search: Question {
    type Position: Play + 'static;

    fn start(&self, puzzle: &Self::Puzzle) -> Result<Self::Position, InputError>;
}

/// The detail of an answer from a position.
#[derive(Serialize)]
pub struct Planned<P> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<P>,
}

/// The methods that every job's `Position` has.
pub trait Play: Send + Sync {
    type Move: Serialize + DeserializeOwned;
    type Plan: Display + Send + Serialize;

    fn legal_moves(&self) -> Vec<Self::Move>;

    fn play(&mut self, one: Self::Move) -> Result<(), PlanError>;

    fn undo(&mut self) -> Option<Self::Move>;

    fn is_won(&self) -> bool;

    fn cost(&self) -> u64;

    fn plan(&self) -> Self::Plan;

    fn solve(&self, limits: &Limits) -> Outcome<Self::Plan>;

    fn picture(&self) -> Picture<'_>;

    /// The board as it is now. What the explorer or the piece stands on is hidden.
    fn rows(&self) -> Vec<Row>;
}

macro_rules! play {
    ($job:ident, $move:ty, $rows:ident) => {
        impl Play for $job::Position {
            type Move = $move;
            type Plan = $job::Plan;

            fn legal_moves(&self) -> Vec<$move> {
                self.legal_moves()
            }

            fn play(&mut self, one: $move) -> Result<(), PlanError> {
                self.play(one)
            }

            fn undo(&mut self) -> Option<$move> {
                self.undo()
            }

            fn is_won(&self) -> bool {
                self.is_won()
            }

            fn cost(&self) -> u64 {
                self.cost()
            }

            fn plan(&self) -> Self::Plan {
                self.plan()
            }

            fn solve(&self, limits: &Limits) -> Outcome<Self::Plan> {
                self.solve(limits)
            }

            fn picture(&self) -> Picture<'_> {
                self.picture()
            }

            fn rows(&self) -> Vec<Row> {
                $rows(self)
            }
        }
    };
}

play!(cave, Direction, cave_rows);
play!(route, Cell, route_rows);
play!(slide, slide::Move, slide_rows);

fn rows_of((rows, cols): (usize, usize), mark: impl Fn(Cell) -> char) -> Vec<Row> {
    (0..rows)
        .map(|row| Row::Marks((0..cols).map(|col| mark(Cell::new(row, col))).collect()))
        .collect()
}

fn cave_rows(position: &cave::Position) -> Vec<Row> {
    rows_of(position.size(), |cell| {
        position.tile(cell).expect("it is on the map").digit()
    })
}

fn route_rows(position: &route::Position) -> Vec<Row> {
    let route = position.rest();
    rows_of(route.map().size(), |cell| match cell {
        _ if cell == route.start() => 'S',
        _ if cell == route.target() => 'T',
        _ if route.map().is_free(cell) => '.',
        _ => '#',
    })
}

fn slide_rows(position: &slide::Position) -> Vec<Row> {
    position
        .rest()
        .start_rows()
        .into_iter()
        .map(Row::Names)
        .collect()
}
