//! A grid of names, each with its place in the text, so that an error can point at it.

use crate::slide::Puzzle;
use crate::text::words::number;
use crate::text::{CellGrid, SPACE};
use crate::{Cell, Direction, InputError};

pub(super) const MOST_CELLS: usize = Puzzle::MAX_CELLS;

/// The name of an empty cell, once the marks have their roles. In a goal it means "anything".
pub(super) const EMPTY: &str = ".";

/// The name of a wall, once the marks have their roles.
pub(super) const WALL: &str = "#";

/// One cell of a grid, or one field of a table, as it is written.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub name: String,
    pub line: usize,
    pub column: usize,
}

impl Token {
    /// An error that points at this token.
    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError::at(self.line, self.column, message)
    }

    /// Its value, if it is all digits.
    pub fn number(&self) -> Option<usize> {
        number(&self.name)
    }

    /// Refuses a name that a plan could not spell. A lone space passes, since it may yet turn out
    /// to be the mark of the empty cell.
    pub fn check_name(&self) -> Result<(), InputError> {
        let is_garbled =
            |letter: char| letter.is_control() || letter == char::REPLACEMENT_CHARACTER;
        if self.name.contains(is_garbled) {
            return Err(self.error("a control character, or bytes that are not UTF-8 text"));
        }
        let is_separator = |letter: char| letter.is_whitespace() || ",;\"".contains(letter);
        if self.name != SPACE && self.name.contains(is_separator) {
            let expected = "expected . # or a name without spaces, commas, semicolons or quotes";
            return Err(self.error(format!("a stray value {:?}: {expected}", self.name)));
        }
        Ok(())
    }
}

/// A start or a goal, with a token for each cell in reading order. It is never empty.
#[derive(Clone, Debug)]
pub(super) struct TokenGrid {
    pub cols: usize,
    pub tokens: Vec<Token>,
}

/// Cells with one name that are joined by their sides. In a valid grid, it is one piece.
pub(super) struct Region<'a> {
    /// The token of its first cell.
    pub token: &'a Token,
    /// In reading order.
    pub cells: Vec<Cell>,
}

impl TokenGrid {
    pub fn new(grid: &CellGrid) -> Result<Self, InputError> {
        let mut tokens = Vec::new();
        for (row, cells) in grid.rows() {
            for (column, name) in cells {
                let (line, column) = grid.block.place(row, column);
                let token = Token {
                    name: name.into_owned(),
                    line,
                    column,
                };
                token.check_name()?;
                tokens.push(token);
            }
        }
        Ok(Self {
            cols: grid.size().1,
            tokens,
        })
    }

    pub fn rows(&self) -> usize {
        self.tokens.len() / self.cols
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows(), self.cols)
    }

    /// Whether it is one row or one column, as a flat list of cells is.
    pub fn is_flat(&self) -> bool {
        self.rows() == 1 || self.cols == 1
    }

    pub fn token_at(&self, cell: Cell) -> &Token {
        &self.tokens[cell.index(self.cols)]
    }

    /// An error about the whole grid. It points at the first cell.
    pub fn error(&self, message: impl Into<String>) -> InputError {
        self.tokens[0].error(message)
    }

    /// Whether some cell has this name.
    pub fn has(&self, name: &str) -> bool {
        self.tokens.iter().any(|token| token.name == name)
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        for token in &mut self.tokens {
            if token.name == old {
                token.name = new.into();
            }
        }
    }

    /// The regions of all names but [`EMPTY`] and [`WALL`], in the order of their first cells.
    pub fn regions(&self) -> Vec<Region<'_>> {
        let mut is_done: Vec<bool> = self
            .tokens
            .iter()
            .map(|token| token.name == EMPTY || token.name == WALL)
            .collect();
        let mut regions = Vec::new();
        for (first, token) in self.tokens.iter().enumerate() {
            if is_done[first] {
                continue;
            }
            let mut cells = Vec::new();
            let mut stack = vec![Cell::at(first, self.cols)];
            while let Some(cell) = stack.pop() {
                let index = cell.index(self.cols);
                if is_done[index] || self.tokens[index].name != token.name {
                    continue;
                }
                is_done[index] = true;
                cells.push(cell);
                for direction in Direction::ALL {
                    stack.extend(cell.shifted(direction.delta(), self.size()));
                }
            }
            cells.sort_unstable();
            regions.push(Region { token, cells });
        }
        regions
    }
}
