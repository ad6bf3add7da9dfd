//! The validated puzzle: a map, a piece, and two free cells.

use super::map::RouteEnd;
use super::{Map, Piece};
use crate::{Cell, InputError};

/// A map with a piece, a start and a target: the question that [`Route::solve`] answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) map: Map,
    pub(crate) piece: Piece,
    pub(crate) start: Cell,
    pub(crate) target: Cell,
}

impl Map {
    /// Asks for the way of `piece` between two free cells. `None` stands for the cell marked `S` or
    /// `T`.
    pub fn route(
        self,
        piece: Piece,
        from: Option<Cell>,
        to: Option<Cell>,
    ) -> Result<Route, InputError> {
        let start = self.end(RouteEnd::Start, from)?;
        let target = self.end(RouteEnd::Target, to)?;
        Ok(Route {
            map: self,
            piece,
            start,
            target,
        })
    }
}

impl Route {
    /// The board.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What moves on it.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Where the piece starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where it must get to.
    pub fn target(&self) -> Cell {
        self.target
    }
}
