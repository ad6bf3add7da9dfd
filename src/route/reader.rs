//! Maps from text and from arrays.

use std::io::Read;
use std::str::FromStr;

use super::moving_ai::{MOVING_AI, SCENARIO};
use super::space_floor::SPACE_FLOOR;
use super::squares::{self, CHESSBOARD, Pairs};
use super::{Map, letters};
use crate::grid::{Alphabet, GridReader, JSON_ROWS, Sheet, Syntax, Unique, entries, only_entry};
use crate::{Entry, FreeDigit, InputError, Note};

/// The lowest bit of a code says that the cell is free.
const fn alphabet(cells: &'static [(u8, u8)], legend: &'static str) -> Alphabet {
    const ENDS: &[Unique] = &[Unique { code: 3, name: "start" }, Unique { code: 5, name: "target" }];
    Alphabet { spare_letters: 2, ..Alphabet::new(cells, ENDS, legend) }
}

const MARKS: Syntax = Syntax {
    alphabet: &Alphabet {
        has_binary_form: true,
        ..alphabet(
            &[(b'.', 1), (b'#', 0), (b'S', 3), (b'T', 5)],
            ". free, # forbidden, and S and T or any two letters for the ends",
        )
    },
    dialects: &[MOVING_AI, SCENARIO, SPACE_FLOOR, JSON_ROWS],
    most_cells: Map::MAX_CELLS,
    is_solution: |_| false,
};
const ZERO_FREE: Syntax = Syntax {
    alphabet: &alphabet(&[(b'0', 1), (b'1', 0), (b'S', 3), (b'T', 5)], "0 free, 1 forbidden, S start or T target"),
    dialects: &[JSON_ROWS],
    ..MARKS
};
const ONE_FREE: Syntax = Syntax {
    alphabet: &alphabet(&[(b'1', 1), (b'0', 0), (b'S', 3), (b'T', 5)], "1 free, 0 forbidden, S start or T target"),
    ..ZERO_FREE
};

fn syntax(free: Option<FreeDigit>) -> &'static Syntax {
    match free {
        None => &MARKS,
        Some(FreeDigit::Zero) => &ZERO_FREE,
        Some(FreeDigit::One) => &ONE_FREE,
    }
}

/// What a file of maps may leave unsaid.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// For grids of 0 and 1.
    pub free: Option<FreeDigit>,
    /// Says that the file holds pairs of chess squares, on a board of these rows and columns rather than 8 x 8.
    pub size: Option<(usize, usize)>,
}

impl Map {
    /// The maps of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a) -> impl Iterator<Item = Entry<Self>> {
        Self::read_with(input, ReadOptions::default())
    }

    /// Like [`Self::read_all`], with options.
    pub fn read_with<'a>(input: impl Read + 'a, options: ReadOptions) -> impl Iterator<Item = Entry<Self>> {
        std::iter::once_with(move || -> Box<dyn Iterator<Item = Entry<Self>>> {
            let syntax = syntax(options.free);
            let mut lines = syntax.lines(input);
            let error = match (squares::is_meant(&mut lines), options.size) {
                (Ok(true), size) => return Box::new(entries(Pairs::new(lines, size.unwrap_or(CHESSBOARD)))),
                (Ok(false), None) => {
                    return Box::new(
                        entries(GridReader::new(lines, syntax)).map(|entry| entry.and_then(Self::with_ends)),
                    );
                }
                (Ok(false), Some(_)) => {
                    InputError::at(1, 1, "a board's size is given, so pairs of squares such as e2 e4 are expected")
                }
                (Err(error), _) => error,
            };
            Box::new(std::iter::once(Entry::noting(|_| Err(error))))
        })
        .flatten()
    }

    /// See [`Sheet::from_marks`].
    pub(crate) fn from_marks<V: std::fmt::Display>(
        rows: impl ExactSizeIterator<Item = impl Iterator<Item = Result<char, V>>>,
        free: Option<FreeDigit>,
        notes: &mut Vec<Note>,
    ) -> Result<Self, InputError> {
        Self::with_ends(Sheet::from_marks(rows, syntax(free))?, notes)
    }

    fn with_ends(mut sheet: Sheet, notes: &mut Vec<Note>) -> Result<Self, InputError> {
        letters::find_ends(&mut sheet, notes)?;
        Ok(Self::from_sheet(&sheet))
    }
}

impl FromStr for Map {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes())).puzzle
    }
}
