//! Maps from text and from arrays.

use std::io::Read;
use std::str::FromStr;

use super::squares::{self, CHESSBOARD};
use super::{Map, moving_ai};
use crate::text::{
    Alphabet, Block, File, Job, Key, PuzzleData, Settings, Syntax, entries, only_entry,
};
use crate::{Entry, FreeDigit, InputError, Marks, Note};

/// What a file of maps may leave unsaid.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// For grids of 0 and 1.
    pub free: Option<FreeDigit>,
    /// Says that the file holds pairs of chess squares, on a board of these rows and columns rather than 8 x 8.
    pub size: Option<(usize, usize)>,
    /// For grids in other marks than the usual ones.
    pub marks: Marks,
    /// Whether the caller names the start and the target, whatever a map marks.
    pub(crate) has_given_ends: [bool; 2],
}

impl ReadOptions {
    fn alphabet(&self) -> Alphabet {
        Alphabet {
            job: Job::Route,
            given: self.marks.with_free(self.free),
            has_given_ends: self.has_given_ends,
        }
    }
}

impl Map {
    /// The maps of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a) -> impl Iterator<Item = Entry<Self>> {
        Self::read_with(input, ReadOptions::default())
    }

    /// Like [`Self::read_all`], with options.
    pub fn read_with<'a>(
        input: impl Read + 'a,
        options: ReadOptions,
    ) -> impl Iterator<Item = Entry<Self>> {
        let alphabet = options.alphabet();
        let syntax = Syntax::new(&[Job::Route], alphabet.given.clone(), Self::MAX_CELLS);
        let syntax = syntax.with_own_notation(|lines, skip, marks| {
            Ok(moving_ai::starts(lines, skip)?
                || (marks.is_empty() && squares::starts(lines, skip)?))
        });
        entries(File::new(input, syntax), move |file, notes| {
            let is_own = file.is_at_own_notation();
            let map = if is_own && !moving_ai::starts(&mut file.lines, 0)? {
                squares::read(file, options.size.unwrap_or(CHESSBOARD))?
            } else if options.size.is_some() {
                let message =
                    "a board's size is given, so pairs of squares such as e2 e4 are expected";
                return Err(file.abandon(message));
            } else if is_own && !alphabet.given.is_empty() {
                return Err(file.abandon("marks are given, but a Moving AI map has its own"));
            } else if is_own {
                Self::from_sheet(&file.own_notation(moving_ai::read)?)
            } else {
                Self::from_sheet(&alphabet.read_next(file, Self::MAX_CELLS, notes)?)
            };
            map.with_stated_ends(file.settings()?)
        })
    }

    pub(crate) fn from_data(
        data: &PuzzleData,
        options: &ReadOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Self, InputError> {
        let (settings, mut alphabet) = (data.stated_settings(), options.alphabet());
        alphabet.given = alphabet
            .given
            .over(&settings.get(Key::Marks)?.unwrap_or_default());
        let block = Block::from_array(&data.rows, 1, Self::MAX_CELLS)?;
        Self::from_sheet(&alphabet.read(block, Self::MAX_CELLS, notes)?).with_stated_ends(&settings)
    }

    /// A cell has one mark, so a target that is also the start is a setting.
    pub(crate) fn data(&self) -> PuzzleData {
        PuzzleData::of_marks(self.text_rows()).with(
            Key::To,
            self.target().filter(|_| self.target() == self.start()),
        )
    }

    fn with_stated_ends(self, settings: &Settings) -> Result<Self, InputError> {
        let ends = settings.ends(self.marks, |cell| self.is_free(cell))?;
        self.with_ends(ends)
    }
}

impl FromStr for Map {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes())).puzzle
    }
}
