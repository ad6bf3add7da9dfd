//! A route to step through.

use super::{Plan, Route};
use crate::{Cell, Limits, Outcome, PlanError};

/// A piece on its way, with the cells that it has visited.
///
/// ```
/// use gridwit::Cell;
/// use gridwit::route::{Map, Piece, Position};
///
/// let mut position = Position::new(&"S..\n..T".parse::<Map>()?.route(Piece::KNIGHT, None, None)?);
/// assert_eq!(position.legal_moves(), [Cell::new(1, 2)]);
/// position.play(Cell::new(1, 2))?;
/// assert!(position.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    /// It starts where the piece is now.
    rest: Route,
    left_behind: Vec<Cell>,
}

impl Position {
    /// The start of a route.
    pub fn new(route: &Route) -> Self {
        Self {
            rest: route.clone(),
            left_behind: Vec::new(),
        }
    }

    /// The cells that the piece can move to, in reading order.
    pub fn legal_moves(&self) -> Vec<Cell> {
        let Route {
            map, piece, start, ..
        } = &self.rest;
        let cells = piece
            .moves()
            .into_iter()
            .filter_map(|leap| start.shifted(leap, map.size()));
        cells.filter(|&to| self.rest.allows(*start, to)).collect()
    }

    /// Moves the piece to that cell. An illegal move changes nothing.
    pub fn play(&mut self, to: Cell) -> Result<(), PlanError> {
        if !self.rest.allows(self.rest.start, to) {
            return Err(self
                .rest
                .illegal(self.left_behind.len() + 1, self.rest.start, to));
        }
        self.left_behind
            .push(std::mem::replace(&mut self.rest.start, to));
        Ok(())
    }

    /// Takes back the last move and gives it; `None` at the start.
    pub fn undo(&mut self) -> Option<Cell> {
        Some(std::mem::replace(
            &mut self.rest.start,
            self.left_behind.pop()?,
        ))
    }

    /// Whether the piece stands on the target.
    pub fn is_won(&self) -> bool {
        self.rest.start == self.rest.target
    }

    /// The moves so far.
    pub fn cost(&self) -> u64 {
        self.left_behind.len() as u64
    }

    /// The cells so far, the start first.
    pub fn plan(&self) -> Plan {
        self.left_behind
            .iter()
            .copied()
            .chain([self.rest.start])
            .collect()
    }

    /// The fewest further moves, with the route from here. See [`Route::solve`].
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        self.rest.solve(limits)
    }

    /// What is left to do: the route that starts where the piece is.
    pub fn rest(&self) -> &Route {
        &self.rest
    }
}
