//! A route that is played move by move.

use super::{Plan, Route};
use crate::{Cell, Limits, Outcome, PlanError};

/// A piece on its way, with the cells that it has visited.
///
/// ```
/// use gridwit::Cell;
/// use gridwit::route::{Map, Piece, Position};
///
/// let map: Map = "S..\n..T".parse()?;
/// let mut position = Position::new(&map.route(Piece::KNIGHT, None, None)?);
/// assert_eq!(position.legal_moves(), [Cell::new(1, 2)]);
/// position.play(Cell::new(1, 2))?;
/// assert!(position.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    /// The rest of the puzzle. Its start is where the piece is now.
    rest: Route,
    /// The cells that the piece has left, the first one first.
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
        let from = self.rest.start;
        let moves = self.rest.piece.moves().into_iter();
        moves
            .filter_map(|leap| from.shifted(leap, self.rest.map.size()))
            .filter(|&to| self.rest.allows(from, to))
            .collect()
    }

    /// Moves the piece to that cell. An illegal move changes nothing.
    pub fn play(&mut self, to: Cell) -> Result<(), PlanError> {
        let from = self.rest.start;
        if !self.rest.allows(from, to) {
            let move_number = self.left_behind.len() + 1;
            return Err(self.rest.illegal_move(move_number, from, to));
        }
        self.left_behind.push(from);
        self.rest.start = to;
        Ok(())
    }

    /// Takes back the last move and gives it; `None` at the start.
    pub fn undo(&mut self) -> Option<Cell> {
        let last_move = self.rest.start;
        self.rest.start = self.left_behind.pop()?;
        Some(last_move)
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
