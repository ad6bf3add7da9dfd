//! Caves from text and from arrays.

use std::io::Read;
use std::str::FromStr;

use super::map::{Cave, UNIQUE};
use super::xsb::XSB;
use crate::grid::{Alphabet, GridReader, JSON_ROWS, Sheet, Syntax, entries, only_entry};
use crate::{Entry, InputError};

const DIGITS: Alphabet = Alphabet::new(
    &[(b'0', 0), (b'4', 4), (b'1', 1), (b'2', 2), (b'3', 3)],
    UNIQUE,
    "0 floor, 1 wall, 2 explorer, 3 treasure or 4 rock",
);

const SYNTAX: Syntax =
    Syntax { alphabet: &DIGITS, dialects: &[XSB, JSON_ROWS], most_cells: Cave::MAX_CELLS, is_solution };

fn is_solution(text: &str) -> bool {
    let is_step = |ch: char| "lurdLURD".contains(ch);
    text.contains(is_step) && text.trim().chars().all(|ch| is_step(ch) || ch.is_ascii_digit() || "()*".contains(ch))
}

impl Cave {
    /// A cave from rows of 0 (floor), 1 (wall), 2 (explorer), 3 (treasure) and 4 (rock).
    ///
    /// ```
    /// let cave = gridwit::cave::Cave::from_rows(&[[2, 4, 0], [1, 3, 1]])?;
    /// assert_eq!(cave.solve(&Default::default()).cost(), Some(1));
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, InputError> {
        let digit = |&code: &u8| char::from_digit(code.into(), 5).ok_or(code);
        Self::from_marks(rows.iter().map(|row| row.as_ref().iter().map(digit)))
    }

    /// See [`Sheet::from_marks`].
    pub(crate) fn from_marks<V: std::fmt::Display>(
        rows: impl ExactSizeIterator<Item = impl Iterator<Item = Result<char, V>>>,
    ) -> Result<Self, InputError> {
        Self::from_sheet(Sheet::from_marks(rows, &SYNTAX)?)
    }

    /// The caves of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a) -> impl Iterator<Item = Entry<Self>> {
        entries(GridReader::new(SYNTAX.lines(input), &SYNTAX))
            .map(|entry| entry.and_then(|sheet, _| Self::from_sheet(sheet)))
    }
}

impl FromStr for Cave {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes())).puzzle
    }
}
