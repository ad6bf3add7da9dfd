//! Boards from text and from arrays.

use std::io::Read;
use std::str::FromStr;

use super::Board;
use super::sizes::Sizes;
use crate::grid::{Alphabet, GridReader, JSON_ROWS, Sheet, Syntax, entries, only_entry};
use crate::{Entry, InputError, Setting};

const MARKS: Syntax = Syntax {
    alphabet: &Alphabet {
        has_binary_form: true,
        bare_size: Some(Setting::Sizes),
        ..Alphabet::new(&[(b'.', 1), (b'#', 0), (b'*', 0)], &[], ". free, or # or * forbidden")
    },
    dialects: &[JSON_ROWS],
    most_cells: Board::MAX_CELLS,
    is_solution: |_| false,
};
const ZERO_FREE: Syntax =
    Syntax { alphabet: &Alphabet::new(&[(b'0', 1), (b'1', 0)], &[], "0 free or 1 forbidden"), ..MARKS };
const ONE_FREE: Syntax =
    Syntax { alphabet: &Alphabet::new(&[(b'1', 1), (b'0', 0)], &[], "1 free or 0 forbidden"), ..MARKS };

/// How a file writes its boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `.` is free; `#` and `*` are forbidden.
    #[default]
    Marks,
    /// `0` is free and `1` forbidden.
    ZeroIsFree,
    /// `1` is free and `0` forbidden.
    OneIsFree,
    /// Each line `rows cols`, or one number for a square, is a full board, to the end or to `0 0`.
    Sizes,
}

impl Notation {
    fn syntax(self) -> &'static Syntax {
        match self {
            Self::Marks | Self::Sizes => &MARKS,
            Self::ZeroIsFree => &ZERO_FREE,
            Self::OneIsFree => &ONE_FREE,
        }
    }
}

impl Board {
    /// The boards of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a, notation: Notation) -> impl Iterator<Item = Entry<Self>> {
        if notation == Notation::Sizes {
            return Box::new(entries(Sizes::new(input))) as Box<dyn Iterator<Item = _>>;
        }
        let sheets = entries(GridReader::new(notation.syntax().lines(input), notation.syntax()));
        Box::new(sheets.map(|entry| entry.and_then(|sheet, _| Ok(Self::from_sheet(sheet)))))
    }

    /// See [`Sheet::from_marks`].
    pub(crate) fn from_marks<V: std::fmt::Display>(
        rows: impl ExactSizeIterator<Item = impl Iterator<Item = Result<char, V>>>,
        notation: Notation,
    ) -> Result<Self, InputError> {
        Sheet::from_marks(rows, notation.syntax()).map(Self::from_sheet)
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes(), Notation::Marks)).puzzle
    }
}
