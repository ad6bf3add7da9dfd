//! A grid as it was read, before a job gives it meaning.

use std::fmt::Display;

use super::{Alphabet, InputError, Lines, Note};

/// How a job writes its grids.
pub(crate) struct Syntax {
    /// The characters of its plain rows.
    pub alphabet: &'static Alphabet,
    pub dialects: &'static [Dialect],
    pub most_cells: usize,
    /// Whether a line of text could be the moves of a solution, which name no puzzle.
    pub is_solution: fn(&str) -> bool,
}

type Size = (usize, usize);

/// A notation that a job reads besides its plain rows.
pub(crate) struct Dialect {
    /// Whether a grid in this notation starts after that many more lines. It takes none of them.
    pub starts: fn(&mut Lines<'_>, usize) -> Result<bool, InputError>,
    /// Reads that grid, given what a size line says. It takes at least the first line, also when it fails.
    pub read: fn(&mut Lines<'_>, &Syntax, Option<Size>) -> Result<Sheet, InputError>,
}

/// A rectangle of cell codes, not yet checked against a job's rules.
pub(crate) struct Sheet {
    pub cols: usize,
    pub cells: Vec<u8>,
    /// Where each of the alphabet's unique cells is.
    pub found: [Option<usize>; 2],
    /// The cells marked by letters outside the alphabet, where it takes such.
    pub letters: Vec<Letter>,
    /// The line on which it starts.
    pub line: usize,
    pub notes: Vec<Note>,
}

pub(crate) struct Letter {
    pub letter: char,
    pub index: usize,
    /// The error to give if the job has no use for it.
    pub stray: InputError,
}

impl Sheet {
    pub fn new(line: usize) -> Self {
        Self { cols: 0, cells: Vec::new(), found: [None; 2], letters: Vec::new(), line, notes: Vec::new() }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols.max(1)
    }

    /// Copies rows of flags, as the codes 0 and 1.
    pub fn from_flags<R: AsRef<[bool]>>(rows: &[R], most_cells: usize) -> Result<Self, InputError> {
        let mut sheet = Self { cols: rows.first().map_or(0, |row| row.as_ref().len()), ..Self::new(1) };
        check_size(rows.len(), sheet.cols, most_cells).map_err(InputError::new)?;
        for (line, row) in (1..).zip(rows) {
            sheet.cells.extend(row.as_ref().iter().map(|&flag| u8::from(flag)));
            sheet.end_row(line)?;
        }
        Ok(sheet)
    }

    /// Takes an array, in which a value that is no single character is an `Err`. No row is a size line or a title, and
    /// an error's line and column are those of the array.
    pub fn from_marks<V: Display>(
        rows: impl ExactSizeIterator<Item = impl Iterator<Item = Result<char, V>>>,
        syntax: &Syntax,
    ) -> Result<Self, InputError> {
        let (mut sheet, row_count) = (Self::new(1), rows.len());
        for (line, row) in (1..).zip(rows) {
            for (column, mark) in (1..).zip(row) {
                match mark {
                    Ok(mark) => syntax.alphabet.add_cell(mark, (line, column), &mut sheet)?,
                    Err(value) => {
                        let message = format!("a stray value {value}: expected {}", syntax.alphabet.legend);
                        return Err(InputError::at(line, column, message));
                    }
                }
            }
            if line == 1 {
                sheet.cols = sheet.cells.len();
                check_size(row_count, sheet.cols, syntax.most_cells).map_err(InputError::new)?;
            }
            sheet.end_row(line)?;
        }
        check_size(row_count, sheet.cols, syntax.most_cells).map_err(InputError::new)?;
        Ok(sheet)
    }

    fn end_row(&self, row: usize) -> Result<(), InputError> {
        match self.cells.len() - (row - 1) * self.cols {
            width if width == self.cols => Ok(()),
            width => Err(InputError::at(row, width.min(self.cols) + 1, uneven_row(width, self.cols))),
        }
    }
}

pub(crate) fn check_size(rows: usize, cols: usize, most_cells: usize) -> Result<(), String> {
    match rows.saturating_mul(cols) {
        0 => Err("a grid needs at least one row and one column".into()),
        cells if cells > most_cells => Err(format!("the grid is larger than the limit of {most_cells} cells")),
        _ => Ok(()),
    }
}

pub(crate) fn uneven_row(found: usize, expected: usize) -> String {
    let kind = if found < expected { "short" } else { "long" };
    format!("a {kind} row: it has {found} cells and the rows above have {expected}")
}
