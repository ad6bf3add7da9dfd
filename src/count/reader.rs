//! Boards from text and from arrays.

use std::io::Read;
use std::str::FromStr;

use super::sizes::{Full, Sizes};
use super::{Board, Strip};
use crate::grid::{Alphabet, GridReader, JSON_ROWS, Sheet, Syntax, Unique, entries, only_entry};
use crate::{Cell, Entry, InputError, Setting};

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

/// The same three for paths, whose ends may be marked. The lowest bit of a code says that the cell is free.
const ENDS: &[Unique] = &[Unique { code: 3, name: "start" }, Unique { code: 5, name: "target" }];
const MARKS_WITH_ENDS: Syntax = Syntax {
    alphabet: &Alphabet {
        cells: &[(b'.', 1), (b'#', 0), (b'*', 0), (b'S', 3), (b'T', 5)],
        unique: ENDS,
        legend: ". free, # or * forbidden, or S and T for the ends",
        ..*MARKS.alphabet
    },
    ..MARKS
};
const ZERO_FREE_WITH_ENDS: Syntax = Syntax {
    alphabet: &Alphabet::new(&[(b'0', 1), (b'1', 0), (b'S', 3), (b'T', 5)], ENDS, "0 free, 1 forbidden, S or T"),
    ..MARKS
};
const ONE_FREE_WITH_ENDS: Syntax = Syntax {
    alphabet: &Alphabet::new(&[(b'1', 1), (b'0', 0), (b'S', 3), (b'T', 5)], ENDS, "1 free, 0 forbidden, S or T"),
    ..MARKS
};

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
    fn syntax(self, has_ends: bool) -> &'static Syntax {
        let both: &'static [Syntax; 2] = match self {
            Self::Marks | Self::Sizes => &[MARKS, MARKS_WITH_ENDS],
            Self::ZeroIsFree => &[ZERO_FREE, ZERO_FREE_WITH_ENDS],
            Self::OneIsFree => &[ONE_FREE, ONE_FREE_WITH_ENDS],
        };
        &both[usize::from(has_ends)]
    }
}

impl Board {
    /// The boards of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a, notation: Notation) -> impl Iterator<Item = Entry<Self>> {
        read(input, notation, false, Self::full, Self::from_sheet)
    }

    /// See [`Sheet::from_marks`].
    pub(crate) fn from_marks<V: std::fmt::Display>(
        rows: impl ExactSizeIterator<Item = impl Iterator<Item = Result<char, V>>>,
        notation: Notation,
    ) -> Result<Self, InputError> {
        Sheet::from_marks(rows, notation.syntax(false)).map(Self::from_sheet)
    }
}

fn read<'a, P: 'a>(
    input: impl Read + 'a,
    notation: Notation,
    has_ends: bool,
    full: Full<P>,
    drawn: fn(Sheet) -> P,
) -> Box<dyn Iterator<Item = Entry<P>> + 'a> {
    if notation == Notation::Sizes {
        return Box::new(entries(Sizes::new(input, full)));
    }
    let syntax = notation.syntax(has_ends);
    let sheets = entries(GridReader::new(syntax.lines(input), syntax));
    Box::new(sheets.map(move |entry| entry.and_then(|sheet, _| Ok(drawn(sheet)))))
}

/// What the front ends count on.
pub enum Ground {
    /// With the ends that are marked on it.
    Board(Board, [Option<Cell>; 2]),
    /// The rows and columns of a full board with too many cells to hold.
    Endless(usize, usize),
}

impl Ground {
    pub fn size(&self) -> (usize, usize) {
        match *self {
            Self::Board(ref board, _) => board.size(),
            Self::Endless(rows, cols) => (rows, cols),
        }
    }

    pub fn full(rows: usize, cols: usize) -> Result<Self, InputError> {
        Board::full(rows, cols).map(|board| Self::Board(board, [None; 2]))
    }

    pub fn full_or_endless(rows: usize, cols: usize) -> Result<Self, InputError> {
        Self::full(rows, cols).or_else(|_| Strip::check_size(rows, cols).map(|()| Self::Endless(rows, cols)))
    }

    pub fn full_for_exact_count(rows: usize, cols: usize) -> Result<Self, InputError> {
        let is_strip = Strip::check_size(rows, cols).is_ok();
        Self::full(rows, cols).map_err(|error| error.settled_by(is_strip.then_some(Setting::Modulus)))
    }

    fn from_sheet(sheet: Sheet) -> Self {
        let ends = sheet.found.map(|end| end.map(|index| Cell::at(index, sheet.cols)));
        Self::Board(Board::from_sheet(sheet), ends)
    }

    pub fn read_all<'a>(
        input: impl Read + 'a,
        notation: Notation,
        has_ends: bool,
        full: Full<Self>,
    ) -> Box<dyn Iterator<Item = Entry<Self>> + 'a> {
        read(input, notation, has_ends, full, Self::from_sheet)
    }

    /// See [`Sheet::from_marks`].
    pub fn from_marks<V: std::fmt::Display>(
        rows: impl ExactSizeIterator<Item = impl Iterator<Item = Result<char, V>>>,
        notation: Notation,
        has_ends: bool,
    ) -> Result<Self, InputError> {
        Sheet::from_marks(rows, notation.syntax(has_ends)).map(Self::from_sheet)
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes(), Notation::Marks)).puzzle
    }
}
