//! What a front end is asked to count on: a board, or a full strip that is too long to be one.

use crate::count::{Board, Strip};
use crate::grid::Size;
use crate::{Cell, InputError};

/// A board, or only the size of one that is too large to hold.
pub enum BoardOrStrip {
    Board(Board),
    /// The size of a full board with too many cells, which only a [`Strip`] can count on. The error
    /// is what to say if a [`Board`] is needed after all.
    Strip(Size, InputError),
}

impl BoardOrStrip {
    /// A full board or strip. Fails if the size is too large for both.
    pub fn full((rows, cols): Size) -> Result<Self, InputError> {
        match Board::full(rows, cols) {
            Ok(board) => Ok(Self::Board(board)),
            Err(error) => {
                Strip::check_size(rows, cols)?;
                Ok(Self::Strip((rows, cols), error))
            }
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Board(board) => board.size(),
            Self::Strip(size, _) => *size,
        }
    }

    pub fn into_board(self) -> Result<Board, InputError> {
        match self {
            Self::Board(board) => Ok(board),
            Self::Strip(_, error) => Err(error),
        }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        match self {
            Self::Board(board) => board.is_free(cell),
            Self::Strip((rows, cols), _) => cell.row < *rows && cell.col < *cols,
        }
    }
}
