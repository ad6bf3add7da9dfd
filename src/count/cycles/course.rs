//! How to sweep a board: trimmed, which way round, and by which method.

use super::brackets::{LONGEST, word_counts};
use super::{dense, sparse};
use crate::budget::Budget;
use crate::count::Board;
use crate::{Cell, Limit};

/// Nanoseconds, roughly, for a state in a hash table, for one in the dense rows, and for a byte of their tables.
const HASHED_STATE: f64 = 8.0;
const RANKED_STATE: f64 = 0.2;
const TABLE_BYTE: f64 = 2.0;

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
    pub fn new(board: &Board, budget: &Budget) -> Result<Option<Self>, Limit> {
        // A cycle changes colour at each step, is connected, and enters and leaves each cell.
        let Some(first) = board.cells().next().filter(|_| board.is_balanced()) else { return Ok(None) };
        let _memory = budget.claim(board.bytes_to_take_apart())?;
        let mut rest = board.clone();
        let (part, corner) = rest.take_part(first, budget)?;
        if rest.holes.contains(&false) || part.cells().any(|cell| part.neighbours(cell).nth(1).is_none()) {
            return Ok(None);
        }
        let counts = word_counts(part.cols.max(part.size().0).min(LONGEST) + 1);
        let states = |length: usize| counts.get(length).copied().unwrap_or(f64::MAX / 1e9);
        let priced = |board: Board, is_transposed| {
            let (mut widest_front, mut all_states) = (0, 0.0);
            for (step, visit) in (0..board.size().0).flat_map(|row| sparse::visits(&board, row)).enumerate() {
                budget.check_at(step)?;
                (widest_front, all_states) = (visit.length.max(widest_front), all_states + states(visit.length));
            }
            let hashed = HASHED_STATE * all_states;
            let ranked = RANKED_STATE * states(board.cols + 1) * board.holes.len() as f64
                + TABLE_BYTE * dense::table_bytes(board.cols);
            let is_dense = (2..=dense::WIDEST).contains(&board.cols) && ranked < hashed;
            Ok((if is_dense { ranked } else { hashed }, Self { board, corner, is_transposed, is_dense, widest_front }))
        };
        let (turned, upright) = (priced(part.transposed(), true)?, priced(part, false)?);
        Ok(Some(if turned.0 < upright.0 { turned.1 } else { upright.1 }))
    }

    /// Takes the way round and the method that a checkpoint was made with, whichever this version would choose.
    pub fn follow(&mut self, is_transposed: bool, is_dense: bool) {
        if is_transposed != self.is_transposed {
            self.board = self.board.transposed();
            let visits = (0..self.board.size().0).flat_map(|row| sparse::visits(&self.board, row));
            self.widest_front = visits.map(|visit| visit.length).max().unwrap_or(0);
        }
        (self.is_transposed, self.is_dense) = (is_transposed, is_dense);
    }

    /// The most memory that a sweep can need, with counters of this size.
    pub fn bytes(&self, bytes_each: usize) -> usize {
        let bytes = match (self.is_dense, self.widest_front) {
            (true, _) => dense::bytes(self.board.cols, bytes_each),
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
