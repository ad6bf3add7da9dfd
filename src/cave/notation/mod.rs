//! Caves from text and from arrays.
//!
//! Rows of digits or of other marks are read by [`crate::text`], which all jobs share. Only
//! Sokoban's notation is the cave's own.

pub(super) mod run_length;
mod xsb;

use std::io::Read;
use std::str::FromStr;

use crate::cave::puzzle::Cave;
use crate::text::{
    Alphabet, ArrayRow, Job, Lines, PuzzleData, PuzzleFile, RowBlock, SettingKey, Sheet, Syntax,
    entries, only_entry,
};
use crate::{Entry, InputError, Marks, Note};

impl Cave {
    /// A cave from rows of 0 (floor), 1 (wall), 2 (explorer), 3 (treasure) and 4 (rock).
    ///
    /// ```
    /// let cave = gridwit::cave::Cave::from_rows(&[[2, 4, 0], [1, 3, 1]])?;
    /// assert_eq!(cave.solve(&Default::default()).cost(), Some(1));
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, InputError> {
        let data = PuzzleData {
            rows: rows.iter().map(|row| row_of_codes(row.as_ref())).collect(),
            ..PuzzleData::default()
        };
        Self::from_data(&data, &Marks::default())
    }

    /// A cave from the form in which the front ends hold it. The caller's `marks` override those
    /// that the data state.
    pub(crate) fn from_data(data: &PuzzleData, marks: &Marks) -> Result<Self, InputError> {
        let stated_marks = data
            .stated_settings()
            .get(SettingKey::Marks)?
            .unwrap_or_default();
        let alphabet = Alphabet::new(Job::Cave, marks.over(&stated_marks));
        let block = RowBlock::from_array(&data.rows, 1, Self::MAX_CELLS)?;
        let mut unused_notes = Vec::new();
        Self::from_sheet(alphabet.read(block, Self::MAX_CELLS, &mut unused_notes)?)
    }

    /// The cave in the form in which the front ends hold it.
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
        let syntax =
            Syntax::new(&[Job::Cave], marks, Self::MAX_CELLS).with_own_notation(is_xsb_ahead);
        entries(PuzzleFile::new(input, syntax), move |file, notes| {
            let sheet = if file.is_at_own_notation() {
                read_xsb(file, notes)?
            } else {
                alphabet.read_next(file, Self::MAX_CELLS, notes)?
            };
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

/// A row of numbers as a row of digits. If a number has several digits, each cell is given as a
/// name, so that the message can show the whole number.
fn row_of_codes(codes: &[u8]) -> ArrayRow {
    if codes.iter().all(|&code| code < 10) {
        ArrayRow::Marks(codes.iter().map(|&code| char::from(b'0' + code)).collect())
    } else {
        ArrayRow::Names(codes.iter().map(u8::to_string).collect())
    }
}

/// Whether a level in XSB begins after the next `skip` lines. XSB has its own marks, so it is ruled
/// out once the caller or the file has given others.
fn is_xsb_ahead(lines: &mut Lines<'_>, skip: usize, marks: &Marks) -> Result<bool, InputError> {
    Ok(marks.is_empty() && lines.peek(skip)?.is_some_and(xsb::looks_like_row))
}

/// Reads a level in XSB, and checks it against what the file says around it.
fn read_xsb(file: &mut PuzzleFile<'_>, notes: &mut Vec<Note>) -> Result<Sheet, InputError> {
    let size_line = file.size();
    let sheet = file.own_notation(|lines| xsb::read(lines, notes));
    // A mistyped row of digits may look like XSB, and the rows below it are no cave of their own.
    let sheet = file.refuse_further_rows(sheet)?;
    // A level needs no setting, but this refuses those that belong to another job.
    file.settings()?;
    if let Some(size_line) = size_line {
        size_line.check(sheet.size())?;
    }
    Ok(sheet)
}
