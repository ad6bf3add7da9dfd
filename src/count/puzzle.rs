//! A board of free and forbidden cells, and its text forms.

use std::fmt;

use crate::grid::check_size;
use crate::runtime::budget::Budget;
use crate::text::Sheet;
use crate::{Cell, Direction, InputError, Limit};

/// A rectangle of cells, each free or forbidden. It parses from, and displays as, rows of `.` and `#`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) cols: usize,
    /// In reading order. A full board is zeroed memory, which costs nothing until it is written to.
    pub(super) holes: Vec<bool>,
}

impl Board {
    /// The most cells a board may have.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A board with no forbidden cell.
    pub fn full(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols, Self::MAX_CELLS).map_err(InputError::new)?;
        Ok(Self {
            cols,
            holes: vec![false; rows * cols],
        })
    }

    /// A board from rows in which `true` is free.
    pub fn from_rows<R: AsRef<[bool]>>(rows: &[R]) -> Result<Self, InputError> {
        Sheet::from_flags(rows, Self::MAX_CELLS).map(Self::from_sheet)
    }

    pub(super) fn from_sheet(sheet: Sheet) -> Self {
        Self {
            cols: sheet.cols,
            holes: sheet.cells.into_iter().map(|code| code == 0).collect(),
        }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.holes.len() / self.cols, self.cols)
    }

    /// Whether `cell` is on the board and free.
    pub fn is_free(&self, cell: Cell) -> bool {
        cell.col < self.cols
            && self
                .holes
                .get(cell.row.saturating_mul(self.cols).saturating_add(cell.col))
                == Some(&false)
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.holes.contains(&true)
    }

    #[inline]
    pub(super) fn has(&self, row: usize, col: usize) -> bool {
        col < self.cols
            && self
                .holes
                .get(row.wrapping_mul(self.cols).wrapping_add(col))
                == Some(&false)
    }

    pub(crate) fn text_rows(&self) -> impl Iterator<Item = String> {
        self.holes.chunks(self.cols).map(|row| {
            row.iter()
                .map(|&is_hole| if is_hole { '#' } else { '.' })
                .collect()
        })
    }

    /// The free cells in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.holes.chunks(self.cols).enumerate();
        rows.flat_map(|(row, holes)| {
            (0..holes.len())
                .filter(|&col| !holes[col])
                .map(move |col| Cell::new(row, col))
        })
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let step = move |direction: Direction| {
            let (down, right) = direction.delta();
            Cell::new(
                cell.row.wrapping_add_signed(down),
                cell.col.wrapping_add_signed(right),
            )
        };
        Direction::ALL
            .into_iter()
            .map(step)
            .filter(|next| self.has(next.row, next.col))
    }

    /// 1 for a black cell of a chessboard, and -1 for a white one.
    pub(super) fn colour_sign(cell: Cell) -> i64 {
        if cell.row % 2 == cell.col % 2 { 1 } else { -1 }
    }

    /// The free black cells less the white ones.
    pub(super) fn surplus(&self) -> i64 {
        if self.cols % 2 == 1 {
            // The colours then alternate all through the reading order, which makes a narrow board one quick pass.
            return alternating_sum(&self.holes);
        }
        let rows = self.holes.chunks(self.cols).enumerate();
        rows.map(|(row, holes)| Self::colour_sign(Cell::new(row, 0)) * alternating_sum(holes))
            .sum()
    }

    /// Without its margins, and its top left. It must have a free cell.
    pub(super) fn trimmed(&self, budget: &Budget) -> Result<(Self, Cell), Limit> {
        let mut low = Cell::new(usize::MAX, usize::MAX);
        let mut high = Cell::new(0, 0);
        for (step, cell) in self.cells().enumerate() {
            budget.check_at(step)?;
            low = Cell::new(low.row.min(cell.row), low.col.min(cell.col));
            high = Cell::new(high.row.max(cell.row), high.col.max(cell.col));
        }
        let cols = high.col - low.col + 1;
        let mut holes = Vec::with_capacity((high.row - low.row + 1) * cols);
        for row in low.row..=high.row {
            budget.check_at(row)?;
            holes.extend_from_slice(&self.holes[row * self.cols + low.col..][..cols]);
        }
        Ok((Self { cols, holes }, low))
    }

    /// The sum of `term` over the free cells.
    pub(super) fn sum_over_cells(
        &self,
        budget: &Budget,
        term: impl Fn(Cell) -> usize,
    ) -> Result<usize, Limit> {
        self.cells().enumerate().try_fold(0, |sum, (step, cell)| {
            budget.check_at(step).map(|()| sum + term(cell))
        })
    }

    /// What [`Self::take_part`] and the copies around it hold at most.
    pub(super) fn bytes_to_take_apart(&self) -> usize {
        self.holes.len() * (size_of::<[u32; 2]>() + 4)
    }

    /// Takes out the connected free cells around `first`, as a board of their own without margins, and its top left.
    pub(super) fn take_part(
        &mut self,
        first: Cell,
        budget: &Budget,
    ) -> Result<(Self, Cell), Limit> {
        let (mut members, mut head) = (vec![[first.row as u32, first.col as u32]], 0);
        let (mut low, mut high) = (first, first);
        self.holes[first.index(self.cols)] = true;
        while let Some(&[row, col]) = members.get(head) {
            head += 1;
            budget.check_at(head)?;
            let (row, col) = (row as usize, col as usize);
            low = Cell::new(low.row.min(row), low.col.min(col));
            high = Cell::new(high.row.max(row), high.col.max(col));
            for (row, col) in [
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
                (row, col + 1),
                (row + 1, col),
            ] {
                if self.has(row, col) {
                    self.holes[row * self.cols + col] = true;
                    if members.len() == members.capacity() {
                        // Doubling must stop at the size of the board, which is all that is claimed.
                        members.reserve_exact(members.len().min(self.holes.len() - members.len()));
                    }
                    members.push([row as u32, col as u32]);
                }
            }
        }
        let cols = high.col - low.col + 1;
        let mut holes = vec![true; (high.row - low.row + 1) * cols];
        for (step, [row, col]) in members.into_iter().enumerate() {
            budget.check_at(step)?;
            holes[(row as usize - low.row) * cols + col as usize - low.col] = false;
        }
        Ok((Self { cols, holes }, low))
    }

    pub(super) fn upside_down(&self) -> Self {
        Self {
            cols: self.cols,
            holes: self.holes.rchunks(self.cols).flatten().copied().collect(),
        }
    }

    pub(super) fn transposed(&self) -> Self {
        let (rows, cols) = self.size();
        // Only the holes are written, in reading order. Reading down the columns would miss the cache at every cell.
        let mut holes = vec![false; self.holes.len()];
        for (row, line) in self.holes.chunks(cols).enumerate() {
            (0..cols)
                .filter(|&col| line[col])
                .for_each(|col| holes[col * rows + row] = true);
        }
        Self { cols: rows, holes }
    }
}

/// The free cells at even places, less those at odd places.
fn alternating_sum(holes: &[bool]) -> i64 {
    let (pairs, last) = holes.as_chunks();
    let in_pairs: i64 = pairs
        .iter()
        .map(|&[even, odd]| i64::from(odd) - i64::from(even))
        .sum();
    in_pairs + i64::from(last == [false])
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
