//! A grid of names, each with its place in the text.

use crate::text::words::number;
use crate::text::{Grid, SPACE};
use crate::{Cell, Direction, InputError};

pub(in crate::slide) const MOST_CELLS: usize = 4096;

#[derive(Clone, Debug)]
pub(in crate::slide) struct Token {
    pub name: String,
    pub line: usize,
    pub column: usize,
}

impl Token {
    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError::at(self.line, self.column, message)
    }

    pub fn number(&self) -> Option<usize> {
        number(&self.name)
    }

    /// Refuses a name that a plan could not spell.
    pub fn check_name(&self) -> Result<(), InputError> {
        if self
            .name
            .contains(|ch: char| ch.is_control() || ch == char::REPLACEMENT_CHARACTER)
        {
            Err(self.error("a control character, or bytes that are not UTF-8 text"))
        } else if self.name != SPACE
            && self
                .name
                .contains(|ch: char| ch.is_whitespace() || ",;\"".contains(ch))
        {
            let expected = "expected . # or a name without spaces, commas, semicolons or quotes";
            Err(self.error(format!("a stray value {:?}: {expected}", self.name)))
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug)]
pub(in crate::slide) struct Names {
    pub cols: usize,
    pub tokens: Vec<Token>,
}

impl Names {
    pub fn new(grid: &Grid) -> Result<Self, InputError> {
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

    pub fn has(&self, name: &str) -> bool {
        self.tokens.iter().any(|token| token.name == name)
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        self.tokens
            .iter_mut()
            .filter(|token| token.name == old)
            .for_each(|token| token.name = new.into());
    }

    pub fn size(&self) -> (usize, usize) {
        (self.tokens.len() / self.cols, self.cols)
    }

    /// The connected groups of cells with one name, but for `.` and `#`. Groups and their cells are in reading order.
    pub fn groups(&self) -> Vec<(&Token, Vec<Cell>)> {
        let mut is_taken: Vec<bool> = self
            .tokens
            .iter()
            .map(|token| token.name == "." || token.name == "#")
            .collect();
        let mut groups = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            let (mut cells, mut stack) = (Vec::new(), vec![Cell::at(index, self.cols)]);
            while let Some(cell) = stack.pop() {
                let index = cell.index(self.cols);
                if !is_taken[index] && self.tokens[index].name == token.name {
                    is_taken[index] = true;
                    cells.push(cell);
                    stack.extend(
                        Direction::ALL
                            .iter()
                            .filter_map(|direction| cell.shifted(direction.delta(), self.size())),
                    );
                }
            }
            cells.sort_unstable();
            groups.extend((!cells.is_empty()).then_some((token, cells)));
        }
        groups
    }
}
