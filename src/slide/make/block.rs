//! Rectangular pieces, which are all that a made board holds.

use crate::Cell;
use crate::slide::Puzzle;

/// Rows and columns.
pub(super) type Size = (usize, usize);

/// The cells of a rectangle. In an arrangement, the goal's piece comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Block {
    /// The top left cell.
    pub first: Cell,
    pub size: Size,
}

impl Block {
    /// The rectangle that a shape fills, if it is one.
    pub fn of_shape(shape: &[(isize, isize)], anchor: Cell) -> Option<Self> {
        let &(down, right) = shape.last()?;
        let offsets = (0..=down).flat_map(|row| (0..=right).map(move |col| (row, col)));
        let is_rectangle = offsets.eq(shape.iter().copied());
        is_rectangle.then(|| Self {
            first: anchor,
            size: (down as usize + 1, right as usize + 1),
        })
    }

    pub fn area(self) -> usize {
        self.size.0 * self.size.1
    }

    pub fn covers(self, cell: Cell) -> bool {
        self.overlaps(Self {
            first: cell,
            size: (1, 1),
        })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first.row < other.first.row + other.size.0
            && other.first.row < self.first.row + self.size.0
            && self.first.col < other.first.col + other.size.1
            && other.first.col < self.first.col + self.size.1
    }
}

/// The pieces of a puzzle whose goal names just one, with that one first. `None` unless all are rectangles.
pub(super) fn arrangement(puzzle: &Puzzle) -> Option<Vec<Block>> {
    let [demand] = &puzzle.goal[..] else {
        return None;
    };
    let blocks = puzzle
        .pieces
        .iter()
        .map(|piece| Block::of_shape(&piece.shape, piece.anchor));
    let mut blocks: Vec<Block> = blocks.collect::<Option<_>>()?;
    blocks.swap(0, demand.piece?);
    blocks[1..].sort_unstable();
    Some(blocks)
}

/// One of the eight ways to turn or mirror a board. The rows and columns are swapped last.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    reverses_rows: bool,
    reverses_cols: bool,
    swaps: bool,
}

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            reverses_rows: bits & 1 != 0,
            reverses_cols: bits & 2 != 0,
            swaps: bits & 4 != 0,
        })
    }

    pub fn size(self, (rows, cols): Size) -> Size {
        if self.swaps {
            (cols, rows)
        } else {
            (rows, cols)
        }
    }

    /// What becomes of a block on a board of that size.
    pub fn image(self, Block { first, size }: Block, (rows, cols): Size) -> Block {
        let row = if self.reverses_rows {
            rows - first.row - size.0
        } else {
            first.row
        };
        let col = if self.reverses_cols {
            cols - first.col - size.1
        } else {
            first.col
        };
        let first = if self.swaps {
            Cell::new(col, row)
        } else {
            Cell::new(row, col)
        };
        Block {
            first,
            size: self.size(size),
        }
    }
}
