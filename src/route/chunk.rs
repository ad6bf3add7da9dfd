//! A *chunk* is a square of 8 x 8 cells. A set of its cells is a *bitboard*, as in chess programs:
//! one `u64`, in which bit `8 * row + column` stands for a cell.
//!
//! Moving every cell of a bitboard is then a shift: by 8 for a row, and by 1 for a column.

/// The cells along one side of a chunk.
pub(super) const SIDE: usize = 8;

/// The cells of the leftmost column.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The cells of a bitboard after a move sideways.
#[derive(Clone, Copy)]
pub(super) struct Shifted {
    /// Those that stay in the chunk.
    pub inside: u64,
    /// Those that cross its edge, as a bitboard of the chunk that they land in.
    pub beyond: u64,
}

/// The cells of the leftmost `count` columns, for a `count` of up to 8.
const fn first_columns(count: u32) -> u64 {
    ((1 << count) - 1) * FIRST_COLUMN
}

/// Moves cells to the right by up to 7 columns.
#[inline(always)]
pub(super) fn shift_right(cells: u64, columns: u32) -> Shifted {
    Shifted {
        inside: (cells & first_columns(8 - columns)) << columns,
        beyond: (cells >> (8 - columns)) & first_columns(columns),
    }
}

/// Moves cells to the left by up to 7 columns.
#[inline(always)]
pub(super) fn shift_left(cells: u64, columns: u32) -> Shifted {
    Shifted {
        inside: (cells >> columns) & first_columns(8 - columns),
        beyond: (cells & first_columns(columns)) << (8 - columns),
    }
}

/// The cells of a rectangle in the top left corner. Each side is from 1 to 8.
#[inline]
pub(super) fn rectangle(rows: usize, cols: usize) -> u64 {
    let first_column = FIRST_COLUMN >> (SIDE * (SIDE - rows));
    first_column * ((1 << cols) - 1)
}

/// A bitboard whose column `col` has a cell in each row whose flag is 1. Every flag is 0 or 1.
#[inline(always)]
pub(super) fn column_of_flags(flags: [u8; SIDE], col: usize) -> u64 {
    (u64::from_le_bytes(flags) & FIRST_COLUMN) << col
}

/// A bitboard with its rows and columns exchanged. Each round swaps the top right and the bottom
/// left quarter of every square, for squares of 2, 4 and then 8 cells a side.
#[inline]
pub(super) fn transposed(mut cells: u64) -> u64 {
    for (bits_apart, top_right_quarters) in [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0x0000_0000_f0f0_f0f0),
    ] {
        let differing = (cells ^ (cells >> bits_apart)) & top_right_quarters;
        cells ^= differing ^ (differing << bits_apart);
    }
    cells
}
