//! Caves from text and from arrays.

pub(super) mod run_length;
mod xsb;

use std::io::Read;
use std::str::FromStr;

use crate::cave::puzzle::Cave;
use crate::text::{Alphabet, Block, File, Job, Key, PuzzleData, Row, Syntax, entries, only_entry};
use crate::{Entry, InputError, Marks};

impl Cave {
    /// A cave from rows of 0 (floor), 1 (wall), 2 (explorer), 3 (treasure) and 4 (rock).
    ///
    /// ```
    /// let cave = gridwit::cave::Cave::from_rows(&[[2, 4, 0], [1, 3, 1]])?;
    /// assert_eq!(cave.solve(&Default::default()).cost(), Some(1));
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, InputError> {
        let row = |codes: &R| {
            let digits: Option<String> = codes
                .as_ref()
                .iter()
                .map(|&code| char::from_digit(code.into(), 10))
                .collect();
            digits.map_or_else(
                || Row::Names(codes.as_ref().iter().map(u8::to_string).collect()),
                Row::Marks,
            )
        };
        let data = PuzzleData {
            rows: rows.iter().map(row).collect(),
            ..PuzzleData::default()
        };
        Self::from_data(&data, &Marks::default())
    }

    pub(crate) fn from_data(data: &PuzzleData, marks: &Marks) -> Result<Self, InputError> {
        let marks = marks.over(&data.stated_settings().get(Key::Marks)?.unwrap_or_default());
        let block = Block::from_array(&data.rows, 1, Self::MAX_CELLS)?;
        Self::from_sheet(Alphabet::new(Job::Cave, marks).read(
            block,
            Self::MAX_CELLS,
            &mut Vec::new(),
        )?)
    }

    pub(crate) fn data(&self) -> PuzzleData {
        PuzzleData::of_marks(self.text_rows())
    }

    /// The caves of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a) -> impl Iterator<Item = Entry<Self>> {
        Self::read_with(input, Marks::default())
    }

    /// Like [`Self::read_all`], for caves that are written in other marks.
    pub fn read_with<'a>(input: impl Read + 'a, marks: Marks) -> impl Iterator<Item = Entry<Self>> {
        let alphabet = Alphabet::new(Job::Cave, marks.clone());
        let syntax = Syntax::new(&[Job::Cave], marks, Self::MAX_CELLS).with_own_notation(
            |lines, skip, marks| {
                // XSB has its own marks.
                Ok(marks.is_empty() && lines.peek(skip)?.is_some_and(xsb::starts))
            },
        );
        entries(File::new(input, syntax), move |file, notes| {
            if !file.is_at_own_notation() {
                return Self::from_sheet(alphabet.read_next(file, Self::MAX_CELLS, notes)?);
            }
            let size = file.size();
            let sheet = file.own_notation(|lines| xsb::read(lines, notes));
            // A mistyped row of digits may look like XSB, and the rows below it are no cave of their own.
            let sheet = file.refuse_further_rows(sheet)?;
            file.settings()?;
            size.map_or(Ok(()), |size| size.check(sheet.size()))?;
            Self::from_sheet(sheet)
        })
    }
}

impl FromStr for Cave {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes())).puzzle
    }
}
