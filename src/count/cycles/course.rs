//! How to sweep a board: trimmed, which way round, and by which method.

use super::brackets::{LONGEST, word_counts};
use super::{dense, sparse};
use crate::Cell;
use crate::count::Board;

pub(super) struct Course {
    pub board: Board,
    /// Where its top left is on the user's board, and whether it was transposed.
    corner: Cell,
    pub is_transposed: bool,
    pub is_dense: bool,
    /// The most edges that the front cuts.
    pub widest_front: usize,
}

impl Course {
    /// `None` if the board plainly has no cycle.
    pub fn new(board: &Board) -> Option<Self> {
        let mut rest = board.clone();
        let (part, corner) = rest.take_part(board.cells().next()?);
        // A cycle is connected, changes colour at each step, and enters and leaves each cell.
        if rest.free.contains(&true)
            || !part.is_balanced()
            || part.cells().any(|cell| part.neighbours(cell).nth(1).is_none())
        {
            return None;
        }
        let counts = word_counts(part.cols.max(part.size().0).min(LONGEST) + 1);
        let priced = |board: Board, is_transposed| {
            let lengths = (0..board.size().0).flat_map(|row| sparse::visits(&board, row)).map(|visit| visit.length);
            let states = |length: usize| counts.get(length).copied().unwrap_or(f64::MAX / 1e9);
            let (widest_front, sum) =
                lengths.fold((0, 0.0), |(widest, sum), length| (length.max(widest), sum + states(length)));
            // In nanoseconds, roughly: a hashed state costs as much as forty in rows, but those come with tables.
            let (hashed, ranked) = (
                8.0 * sum,
                0.2 * states(board.cols + 1) * board.free.len() as f64 + 2.0 * dense::table_bytes(board.cols),
            );
            let is_dense = (2..=dense::WIDEST).contains(&board.cols) && ranked < hashed;
            (if is_dense { ranked } else { hashed }, Self { board, corner, is_transposed, is_dense, widest_front })
        };
        let (turned, upright) = (priced(part.transposed(), true), priced(part, false));
        Some(if turned.0 < upright.0 { turned.1 } else { upright.1 })
    }

    /// The most memory that a sweep can need, with counters of this size.
    pub fn bytes(&self, bytes_each: usize) -> usize {
        let bytes = match (self.is_dense, self.widest_front) {
            (true, _) => dense::table_bytes(self.board.cols) + dense::counter_bytes(self.board.cols, bytes_each),
            (false, front @ ..=LONGEST) => word_counts(front)[front] * 2.5 * sparse::BYTES_PER_STATE as f64,
            (false, _) => f64::MAX,
        };
        bytes as usize
    }

    /// The cell of the user's board.
    pub fn original(&self, cell: Cell) -> Cell {
        let (row, col) = if self.is_transposed { (cell.col, cell.row) } else { (cell.row, cell.col) };
        Cell::new(self.corner.row + row, self.corner.col + col)
    }

    /// The cycles are at most 2 to this power: each is the border of a set of the board's faces.
    pub fn faces(&self) -> u64 {
        let (cells, ends) = self
            .board
            .cells()
            .fold((0, 0), |(cells, ends), cell| (cells + 1, ends + self.board.neighbours(cell).count()));
        (ends / 2 + 1 - cells) as u64
    }
}
