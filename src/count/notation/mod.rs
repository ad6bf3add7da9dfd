//! Boards from text and from arrays, and full boards by their sizes.

use std::io::Read;
use std::str::FromStr;

use super::{Board, Strip};
use crate::grid::Size;
use crate::text::words::{lone_number, pair, without_comment};
use crate::text::{
    Alphabet, Block, FULL, File, Job, Key, Line, Lines, PuzzleData, Sheet, Syntax, entries,
    only_entry,
};
use crate::{Cell, Entry, FreeDigit, InputError, Marks, Note};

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
    /// Each line `rows cols`, or one number for a square, is a full board. A line `0 0` closes the file.
    Sizes,
}

impl Notation {
    fn alphabet(self, job: Job, marks: &Marks) -> Alphabet {
        let free = match self {
            Self::ZeroIsFree => Some(FreeDigit::Zero),
            Self::OneIsFree => Some(FreeDigit::One),
            Self::Marks | Self::Sizes => None,
        };
        Alphabet::new(job, marks.with_free(free))
    }
}

impl Board {
    /// The boards of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(
        input: impl Read + 'a,
        notation: Notation,
    ) -> impl Iterator<Item = Entry<Self>> {
        Self::read_with(input, notation, Marks::default())
    }

    /// Like [`Self::read_all`], for boards that are written in other marks.
    pub fn read_with<'a>(
        input: impl Read + 'a,
        notation: Notation,
        marks: Marks,
    ) -> impl Iterator<Item = Entry<Self>> {
        let grounds = Ground::read_all(
            input,
            &[Job::Dominoes, Job::Cycles, Job::Paths],
            notation,
            marks,
        );
        grounds.map(|entry| entry.and_then(|(ground, _), _| ground.into_board()))
    }
}

/// The cells that are marked as the ends of a path.
pub type Ends = [Option<Cell>; 2];

/// What the front ends count on.
pub enum Ground {
    Board(Board),
    /// The size of a full board with too many cells to hold, and why it is no board.
    Endless(Size, InputError),
}

impl Ground {
    pub fn size(&self) -> Size {
        match self {
            Self::Board(board) => board.size(),
            Self::Endless(size, _) => *size,
        }
    }

    pub fn full((rows, cols): Size) -> Result<Self, InputError> {
        match Board::full(rows, cols) {
            Ok(board) => Ok(Self::Board(board)),
            Err(error) => {
                Strip::check_size(rows, cols).map(|()| Self::Endless((rows, cols), error))
            }
        }
    }

    pub fn into_board(self) -> Result<Board, InputError> {
        match self {
            Self::Board(board) => Ok(board),
            Self::Endless(_, error) => Err(error),
        }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        match self {
            Self::Board(board) => board.is_free(cell),
            Self::Endless((rows, cols), _) => cell.row < *rows && cell.col < *cols,
        }
    }

    /// The first of the `jobs` decides whether a board may mark ends.
    pub(crate) fn read_all<'a>(
        input: impl Read + 'a,
        jobs: &'static [Job],
        notation: Notation,
        marks: Marks,
    ) -> impl Iterator<Item = Entry<(Self, Ends)>> {
        let alphabet = notation.alphabet(jobs[0], &marks);
        let are_sizes = notation == Notation::Sizes;
        let syntax = Syntax::new(jobs, alphabet.given.clone(), Board::MAX_CELLS).with_own_notation(
            move |lines, skip, _| {
                Ok(lines
                    .peek(skip)?
                    .is_some_and(|line| size_of_full_board(line, are_sizes).is_some()))
            },
        );
        entries(File::new(input, syntax), move |file, notes| {
            let (ground, ends) = if file.is_at_own_notation() || are_sizes {
                (read_size(file, are_sizes)?, [None; 2])
            } else {
                Self::from_sheet(alphabet.read_next(file, Board::MAX_CELLS, notes)?)
            };
            let ends = file.settings()?.ends(ends, |cell| ground.is_free(cell))?;
            Ok((ground, ends))
        })
    }

    pub(crate) fn from_data(
        data: &PuzzleData,
        job: Job,
        notation: Notation,
        marks: &Marks,
        notes: &mut Vec<Note>,
    ) -> Result<(Self, Ends), InputError> {
        let settings = data.stated_settings();
        let alphabet = notation.alphabet(
            job,
            &marks.over(&settings.get(Key::Marks)?.unwrap_or_default()),
        );
        let (ground, ends) = match data.full {
            Some(size) => (Self::full(size)?, [None; 2]),
            None => Self::from_sheet(alphabet.read(
                Block::from_array(&data.rows, 1, Board::MAX_CELLS)?,
                Board::MAX_CELLS,
                notes,
            )?),
        };
        let ends = settings.ends(ends, |cell| ground.is_free(cell))?;
        Ok((ground, ends))
    }

    /// An end that cannot be drawn is a setting.
    pub(crate) fn data(&self, [start, target]: Ends) -> PuzzleData {
        let Self::Board(board) = self else {
            return PuzzleData {
                full: Some(self.size()),
                ..PuzzleData::default()
            }
            .with(Key::From, start)
            .with(Key::To, target);
        };
        let mut rows: Vec<String> = board.text_rows().collect();
        for (end, mark) in [(target, "T"), (start, "S")] {
            end.iter()
                .for_each(|end| rows[end.row].replace_range(end.col..=end.col, mark));
        }
        PuzzleData::of_marks(rows.into_iter()).with(Key::To, target.filter(|_| target == start))
    }

    fn from_sheet(sheet: Sheet) -> (Self, Ends) {
        let ends = sheet
            .ends
            .map(|end| end.map(|index| Cell::at(index, sheet.cols)));
        (Self::Board(Board::from_sheet(sheet)), ends)
    }
}

/// The size in `full 8x8`, and in a file of sizes also in `8 8` or `8`.
fn size_of_full_board(line: &Line, are_sizes: bool) -> Option<Size> {
    if let Some(size) = line.text.trim_start().strip_prefix(FULL) {
        return pair(size);
    }
    let text = are_sizes.then(|| without_comment(&line.text))?;
    pair(text).or(lone_number(text).map(|side| (side, side)))
}

fn read_size(file: &mut File<'_>, are_sizes: bool) -> Result<Ground, InputError> {
    if are_sizes && file.is_first() {
        take_case_count(file)?;
    }
    let ground = file.own_notation(|lines| {
        let line = lines.next()?.expect("a puzzle begins on the next line");
        let size = size_of_full_board(&line, are_sizes)
            .ok_or_else(|| line.error(1, "expected two numbers: rows and columns"))?;
        Ok(
            match Ground::full(size).map_err(|error| error.placed(line.number, 1))? {
                Ground::Endless(size, error) => Ground::Endless(size, error.placed(line.number, 1)),
                board => board,
            },
        )
    });
    if are_sizes {
        file.close_at_zeros();
    }
    ground
}

/// A first lone number is that of the cases if a pair follows it. Above exactly that many squares it may be either.
fn take_case_count(file: &mut File<'_>) -> Result<(), InputError> {
    let Some(cases) = file.lines.peek(0)?.and_then(|line| lone_number(&line.text)) else {
        return Ok(());
    };
    let is_size = |line: &Line| pair(&line.text).is_some_and(|size| size != (0, 0));
    if file
        .lines
        .content_below(1)?
        .is_some_and(|(_, line)| is_size(line))
    {
        return file.take_case_count(cases);
    } else if cases == squares_below(&mut file.lines, cases)? {
        return Err(file.abandon(
            "this may be the number of cases or the side of a square: remove it, or write it as two numbers",
        ));
    }
    Ok(())
}

/// The number of boards below the next line, counted up to one more than `most`.
fn squares_below(lines: &mut Lines<'_>, most: usize) -> Result<usize, InputError> {
    let (mut skip, mut squares) = (1, 0);
    while squares <= most
        && let Some((at, _)) = lines
            .content_below(skip)?
            .filter(|(_, line)| size_of_full_board(line, true) != Some((0, 0)))
    {
        skip = at + 1;
        squares += 1;
    }
    Ok(squares)
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes(), Notation::Marks)).puzzle
    }
}
