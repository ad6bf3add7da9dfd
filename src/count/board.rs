//! A board of free and forbidden cells, and its text forms.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use crate::grid::{Alphabet, Dialect, GridReader, Lines, Remark, Sheet, check_size, only_entry};
use crate::{Cell, Direction, Entry, InputError};

const MARKS: Alphabet = Alphabet {
    cells: &[(b'.', 1), (b'#', 0), (b'*', 0)],
    unique: &[],
    legend: ". free, or # or * forbidden (for a grid of 0 and 1, say which is free: --free 0 or --free 1)",
};
const ZERO_FREE: Alphabet = Alphabet { cells: &[(b'0', 1), (b'1', 0)], unique: &[], legend: "0 free or 1 forbidden" };
const ONE_FREE: Alphabet = Alphabet { cells: &[(b'1', 1), (b'0', 0)], unique: &[], legend: "1 free or 0 forbidden" };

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
    /// Each line `rows cols` is a full board, to the end or to `0 0`.
    Sizes,
}

/// A rectangle of cells, each free or forbidden. It parses from, and displays as, rows of `.` and `#`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) cols: usize,
    pub(super) free: Vec<bool>,
}

impl Board {
    /// The most cells a board may have.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A board with no forbidden cell.
    pub fn full(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols, Self::MAX_CELLS).map_err(InputError::new)?;
        Ok(Self { cols, free: vec![true; rows * cols] })
    }

    /// A board from rows in which `true` is free.
    pub fn from_rows<R: AsRef<[bool]>>(rows: &[R]) -> Result<Self, InputError> {
        Sheet::from_flags(rows, &ONE_FREE, Self::MAX_CELLS).and_then(Self::from_sheet)
    }

    /// The boards of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a, notation: Notation) -> impl Iterator<Item = Entry<Self>> {
        let alphabet = match notation {
            Notation::Marks => &MARKS,
            Notation::ZeroIsFree => &ZERO_FREE,
            Notation::OneIsFree => &ONE_FREE,
            Notation::Sizes => return Box::new(read_sizes(Lines::new(input, 1 << 16))) as Box<dyn Iterator<Item = _>>,
        };
        Box::new(GridReader::new(input, alphabet, Dialect::NONE, Self::MAX_CELLS).puzzles(Self::from_sheet))
    }

    fn from_sheet(sheet: Sheet) -> Result<Self, InputError> {
        Ok(Self { cols: sheet.cols, free: sheet.cells.into_iter().map(|code| code == 1).collect() })
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.free.len() / self.cols, self.cols)
    }

    /// Whether `cell` is on the board and free.
    pub fn is_free(&self, cell: Cell) -> bool {
        cell.col < self.cols
            && self.free.get(cell.row.saturating_mul(self.cols).saturating_add(cell.col)) == Some(&true)
    }

    #[inline]
    pub(super) fn has(&self, row: usize, col: usize) -> bool {
        col < self.cols && self.free.get(row.wrapping_mul(self.cols).wrapping_add(col)) == Some(&true)
    }

    /// The free cells in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.free.chunks(self.cols).enumerate();
        rows.flat_map(|(row, free)| (0..free.len()).filter(|&col| free[col]).map(move |col| Cell::new(row, col)))
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let step = move |direction: Direction| {
            let (down, right) = direction.delta();
            Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
        };
        Direction::ALL.into_iter().map(step).filter(|next| self.has(next.row, next.col))
    }

    /// Whether the free cells are half black and half white on a chessboard. Dominoes and cycles both need that.
    pub(super) fn is_balanced(&self) -> bool {
        self.cells().map(|cell| if (cell.row + cell.col) % 2 == 0 { 1 } else { -1 }).sum::<i64>() == 0
    }

    /// Takes out the connected free cells around `first`, as a board of their own without margins, and its top left.
    pub(super) fn take_part(&mut self, first: Cell) -> (Self, Cell) {
        let (mut members, mut head) = (vec![[first.row as u32, first.col as u32]], 0);
        let (mut low, mut high) = (first, first);
        self.free[first.index(self.cols)] = false;
        while let Some(&[row, col]) = members.get(head) {
            head += 1;
            let (row, col) = (row as usize, col as usize);
            low = Cell::new(low.row.min(row), low.col.min(col));
            high = Cell::new(high.row.max(row), high.col.max(col));
            for (row, col) in [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)] {
                if self.has(row, col) {
                    self.free[row * self.cols + col] = false;
                    members.push([row as u32, col as u32]);
                }
            }
        }
        let cols = high.col - low.col + 1;
        let mut free = vec![false; (high.row - low.row + 1) * cols];
        members
            .into_iter()
            .for_each(|[row, col]| free[(row as usize - low.row) * cols + col as usize - low.col] = true);
        (Self { cols, free }, low)
    }

    pub(super) fn transposed(&self) -> Self {
        let (rows, cols) = self.size();
        Self { cols: rows, free: (0..cols).flat_map(|col| self.free[col..].iter().step_by(cols).copied()).collect() }
    }
}

fn read_sizes(mut lines: Lines<'_>) -> impl Iterator<Item = Entry<Board>> {
    let mut is_first = true;
    std::iter::from_fn(move || {
        let mut title = None;
        let puzzle = loop {
            let line = match lines.next() {
                Ok(Some(line)) => line,
                Ok(None) if is_first => break Err(InputError::at(1, 1, "no puzzle: the input is empty")),
                Ok(None) => return None,
                Err(error) => break Err(error),
            };
            match (line.remark(), line.size()) {
                (Some(Remark::Title(text)), _) => title = Some(text),
                (Some(_), _) => {}
                (None, Some((0, 0))) => return None,
                (None, Some((rows, cols))) => {
                    break Board::full(rows, cols).map_err(|error| line.error(1, error.message()));
                }
                (None, None)
                    if is_first && !line.text.contains(|ch: char| ch.is_ascii_digit() || ch == '#' || ch == '.') => {}
                (None, None) => break Err(line.error(1, "expected two numbers: rows and columns")),
            }
        };
        if puzzle.is_ok() {
            lines.mark_useful();
        }
        is_first = false;
        Some(Entry { title, puzzle })
    })
    .fuse()
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes(), Notation::Marks))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.free.chunks(self.cols) {
            row.iter().try_for_each(|&free| f.write_char(if free { '.' } else { '#' }))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
