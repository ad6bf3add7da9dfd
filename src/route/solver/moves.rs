//! Move generation on bitboards: where a piece gets to from all the frontier's cells in a chunk.
//!
//! A move down by one row is `cells << 8`. The bottom row falls out of the word, and `cells >> 56`
//! is that row as the top one of the chunk below. Sideways moves are in [`crate::route::chunk`].

use super::frontier::{ChunkState, NextFrontier, unreached};
use crate::Cell;
use crate::route::chunk::{shift_left, shift_right};
use crate::route::{Map, Piece};

/// The bits from a cell to the one below it.
const ROW: u32 = 8;

/// The most chunks that the cells of one chunk can reach: each of 8 moves parts them among 4.
pub(super) const MOST_CHUNKS_REACHED: usize = 32;

/// The moves of one piece.
pub(super) trait MoveGenerator {
    /// Reaches every cell that is one move away from these `cells` of a chunk of the board. It may
    /// name a chunk more than once, but none beyond the border.
    fn expand(&self, chunk: usize, cells: u64, next: &mut NextFrontier<'_>);

    /// The chunk's *exits*: at least those of its cells from which one move leads to an unreached
    /// cell of another chunk. By default every cell is one, which turns off the search's short cut
    /// through corridors.
    fn exits(&self, _chunk: usize, _chunks: &[ChunkState]) -> u64 {
        !0
    }

    /// The cells of the same chunk that are one move away from `cells`, which has no exit.
    fn expand_inside(&self, _cells: u64) -> u64 {
        0
    }
}

/// The values of [`ShortMoves`]'s parameter.
pub(super) const KING: u8 = 0;
pub(super) const KNIGHT: u8 = 1;
pub(super) const WAZIR: u8 = 2;

/// The king, the knight or the wazir, with shifts that are known when it is compiled.
///
/// These reach only the eight chunks around. A move is made sideways first, which parts the cells
/// among three columns of chunks, and then up and down within each of those columns.
pub(super) struct ShortMoves<const PIECE: u8> {
    /// See [`Map::stride`].
    pub stride: usize,
}

/// Cells that have moved sideways, by how many rows they have still to go, both up and down.
struct RowsToGo {
    none: u64,
    one: u64,
    two: u64,
}

impl<const PIECE: u8> ShortMoves<PIECE> {
    /// Makes the vertical part of the moves, from a chunk into itself and the two above and below.
    #[inline(always)]
    fn finish_moves(&self, chunk: usize, cells: RowsToGo, next: &mut NextFrontier<'_>) {
        let RowsToGo { none, one, two } = cells;
        let inside = none | (one << ROW) | (one >> ROW) | (two << (2 * ROW)) | (two >> (2 * ROW));
        next.reach(chunk, inside);
        let above = (one << (7 * ROW)) | (two << (6 * ROW));
        let below = (one >> (7 * ROW)) | (two >> (6 * ROW));
        // A knight leaves from half of the rows, so for it the test would seldom save anything.
        if PIECE == KNIGHT || above | below != 0 {
            next.reach(chunk - self.stride, above);
            next.reach(chunk + self.stride, below);
        }
    }

    #[inline(always)]
    fn expand_knight(&self, chunk: usize, cells: u64, next: &mut NextFrontier<'_>) {
        let left = shift_left(cells, 1);
        let right = shift_right(cells, 1);
        let two_left = shift_left(cells, 2);
        let two_right = shift_right(cells, 2);
        let in_this_column = Self::knight_after(
            left.inside | right.inside,
            two_left.inside | two_right.inside,
        );
        let in_left_column = Self::knight_after(left.beyond, two_left.beyond);
        let in_right_column = Self::knight_after(right.beyond, two_right.beyond);
        self.finish_moves(chunk, in_this_column, next);
        self.finish_moves(chunk - 1, in_left_column, next);
        self.finish_moves(chunk + 1, in_right_column, next);
    }

    /// After one column a knight goes two rows, and after two columns one row.
    #[inline(always)]
    fn knight_after(one_column: u64, two_columns: u64) -> RowsToGo {
        RowsToGo {
            none: 0,
            one: two_columns,
            two: one_column,
        }
    }

    #[inline(always)]
    fn expand_king_or_wazir(&self, chunk: usize, cells: u64, next: &mut NextFrontier<'_>) {
        let left = shift_left(cells, 1);
        let right = shift_right(cells, 1);
        let in_this_column = Self::king_or_wazir_after(cells, left.inside | right.inside);
        self.finish_moves(chunk, in_this_column, next);
        if left.beyond | right.beyond != 0 {
            self.finish_moves(chunk - 1, Self::king_or_wazir_after(0, left.beyond), next);
            self.finish_moves(chunk + 1, Self::king_or_wazir_after(0, right.beyond), next);
        }
    }

    /// Cells that have not moved sideways go one row. Those that have stay in their row, and a
    /// king's also go one row, which makes its diagonal moves.
    #[inline(always)]
    fn king_or_wazir_after(no_column: u64, one_column: u64) -> RowsToGo {
        let diagonal = if PIECE == KING { one_column } else { 0 };
        RowsToGo {
            none: one_column,
            one: no_column | diagonal,
            two: 0,
        }
    }

    /// The cells of a chunk's top and bottom rows that have an unreached cell right above or below
    /// them in another chunk.
    #[inline(always)]
    fn vertical_exits(&self, chunk: usize, chunks: &[ChunkState]) -> u64 {
        let to_above = unreached(chunks, chunk - self.stride) >> (7 * ROW);
        let to_below = unreached(chunks, chunk + self.stride) << (7 * ROW);
        to_above | to_below
    }

    /// The cells of a chunk that are unreached, or have an unreached cell right above or below.
    #[inline(always)]
    fn within_a_row_of_unreached(&self, chunk: usize, chunks: &[ChunkState]) -> u64 {
        let cells = unreached(chunks, chunk);
        cells | (cells << ROW) | (cells >> ROW) | self.vertical_exits(chunk, chunks)
    }
}

impl<const PIECE: u8> MoveGenerator for ShortMoves<PIECE> {
    #[inline(always)]
    fn expand(&self, chunk: usize, cells: u64, next: &mut NextFrontier<'_>) {
        if PIECE == KNIGHT {
            self.expand_knight(chunk, cells, next);
        } else {
            self.expand_king_or_wazir(chunk, cells, next);
        }
    }

    /// A wazir is given a king's exits, which include its own. A knight takes no short cut.
    #[inline(always)]
    fn exits(&self, chunk: usize, chunks: &[ChunkState]) -> u64 {
        if PIECE == KNIGHT {
            return !0;
        }
        let vertical = self.vertical_exits(chunk, chunks);
        let diagonal = shift_left(vertical, 1).inside | shift_right(vertical, 1).inside;
        let to_left = shift_right(self.within_a_row_of_unreached(chunk - 1, chunks), 1).beyond;
        let to_right = shift_left(self.within_a_row_of_unreached(chunk + 1, chunks), 1).beyond;
        vertical | diagonal | to_left | to_right
    }

    #[inline(always)]
    fn expand_inside(&self, cells: u64) -> u64 {
        let sideways = shift_left(cells, 1).inside | shift_right(cells, 1).inside;
        let going_one_row = if PIECE == KING {
            cells | sideways
        } else {
            cells
        };
        sideways | (going_one_row << ROW) | (going_one_row >> ROW)
    }
}

/// Any leaper. A move goes some whole chunks, and then less than a chunk down and to the right. So
/// it parts the cells of a chunk among a square of four.
pub(super) struct LeaperMoves {
    moves: Vec<(isize, isize)>,
    /// The rows and columns of chunks, with the border.
    size_in_chunks: (usize, usize),
}

impl LeaperMoves {
    pub fn new(piece: Piece, map: &Map) -> Self {
        Self {
            moves: piece.moves(),
            size_in_chunks: (map.chunk_count() / map.stride(), map.stride()),
        }
    }
}

impl MoveGenerator for LeaperMoves {
    #[inline(always)]
    fn expand(&self, chunk: usize, cells: u64, next: &mut NextFrontier<'_>) {
        let (_, stride) = self.size_in_chunks;
        let from = Cell::at(chunk, stride);
        for &(down, right) in &self.moves {
            let shifted = shift_right(cells, right.rem_euclid(8) as u32);
            let bits_down = ROW * down.rem_euclid(8) as u32;
            for (further_right, half) in [(0, shifted.inside), (1, shifted.beyond)] {
                let upper = half << bits_down;
                let lower = half.unbounded_shr(64 - bits_down);
                for (further_down, quarter) in [(0, upper), (1, lower)] {
                    let chunks_down = down.div_euclid(8) + further_down;
                    let chunks_right = right.div_euclid(8) + further_right;
                    if let Some(to) = from.shifted((chunks_down, chunks_right), self.size_in_chunks)
                        && quarter != 0
                    {
                        next.reach(to.index(stride), quarter);
                    }
                }
            }
        }
    }
}
