//! A grid as it was read, before a job gives it meaning.

use super::{Alphabet, InputError};

/// A rectangle of cell codes, not yet checked against a job's rules.
pub(crate) struct Sheet {
    pub cols: usize,
    pub cells: Vec<u8>,
    /// Where each of the alphabet's unique cells is.
    pub found: [Option<usize>; 2],
    /// The line on which it starts.
    pub line: usize,
}

impl Sheet {
    pub fn new(line: usize) -> Self {
        Self { cols: 0, cells: Vec::new(), found: [None; 2], line }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols.max(1)
    }

    /// Copies rows of flags, as the codes 0 and 1.
    pub fn from_flags<R: AsRef<[bool]>>(
        rows: &[R],
        alphabet: &Alphabet,
        most_cells: usize,
    ) -> Result<Self, InputError> {
        let codes: Vec<Vec<u8>> =
            rows.iter().map(|row| row.as_ref().iter().map(|&flag| flag.into()).collect()).collect();
        Self::from_rows(&codes, alphabet, most_cells)
    }

    /// Copies rows of codes that a program gave. An error's line and column are those of the array.
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R], alphabet: &Alphabet, most_cells: usize) -> Result<Self, InputError> {
        let mut sheet = Self { cols: rows.first().map_or(0, |row| row.as_ref().len()), ..Self::new(1) };
        check_size(rows.len(), sheet.cols, most_cells).map_err(InputError::new)?;
        for (line, row) in (1..).zip(rows) {
            let row = row.as_ref();
            if row.len() != sheet.cols {
                return Err(InputError::at(line, row.len().min(sheet.cols) + 1, uneven_row(row.len(), sheet.cols)));
            }
            for (column, &code) in (1..).zip(row) {
                let fault = |message| InputError::at(line, column, message);
                if alphabet.cells.iter().all(|&(_, known)| known != code) {
                    return Err(fault(format!("a stray value {code}: expected {}", alphabet.legend)));
                }
                alphabet.note_unique(code, sheet.cells.len(), &mut sheet.found).map_err(fault)?;
                sheet.cells.push(code);
            }
        }
        Ok(sheet)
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
