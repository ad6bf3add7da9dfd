//! Rectangular pieces, which are all that a made board holds.
//!
//! An *arrangement* is a list of rectangles that do not overlap. Its first one is the piece that
//! must reach the goal.

use crate::Cell;
use crate::grid::{Placement, Size};
use crate::slide::Puzzle;

/// A piece in its place on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rectangle {
    pub top_left: Cell,
    pub size: Size,
}

impl Rectangle {
    /// The rectangle that a piece fills, if it is one. The shape lists its cells in reading order,
    /// as offsets from the first, which lies on `anchor`.
    fn of_shape(shape: &[(isize, isize)], anchor: Cell) -> Option<Self> {
        let &(last_row, last_col) = shape.last()?;
        let full_shape = (0..=last_row).flat_map(|row| (0..=last_col).map(move |col| (row, col)));
        let is_rectangle = full_shape.eq(shape.iter().copied());
        is_rectangle.then(|| Self {
            top_left: anchor,
            size: (last_row as usize + 1, last_col as usize + 1),
        })
    }

    fn bottom_right(self) -> Cell {
        let (rows, cols) = self.size;
        Cell::new(self.top_left.row + rows - 1, self.top_left.col + cols - 1)
    }

    pub fn area(self) -> usize {
        let (rows, cols) = self.size;
        rows * cols
    }

    /// Whether it is one row high. As a car, it then moves along that row.
    pub fn is_horizontal(self) -> bool {
        let (rows, _) = self.size;
        rows == 1
    }

    pub fn covers(self, cell: Cell) -> bool {
        self.overlaps(Self {
            top_left: cell,
            size: (1, 1),
        })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.top_left.row <= other.bottom_right().row
            && other.top_left.row <= self.bottom_right().row
            && self.top_left.col <= other.bottom_right().col
            && other.top_left.col <= self.bottom_right().col
    }

    /// What becomes of it when its whole board is turned or mirrored.
    pub fn image(self, board: Placement) -> Self {
        let image_of = |cell| board.image(cell).expect("the piece lies on the board");
        // Opposite corners stay opposite, but either may end up at the top or on the left.
        let one = image_of(self.top_left);
        let other = image_of(self.bottom_right());
        let rows = one.row.abs_diff(other.row) + 1;
        let cols = one.col.abs_diff(other.col) + 1;
        Self {
            top_left: Cell::new(one.row.min(other.row), one.col.min(other.col)),
            size: (rows, cols),
        }
    }
}

/// The arrangement of a puzzle's pieces. It is `None` unless all are rectangles and the goal names
/// just one of them. The others are sorted, so that their names make no difference.
pub(super) fn arrangement_of(puzzle: &Puzzle) -> Option<Vec<Rectangle>> {
    let [goal_place] = &puzzle.goal[..] else {
        return None;
    };
    let mut pieces = Vec::new();
    for piece in &puzzle.pieces {
        pieces.push(Rectangle::of_shape(&piece.shape, piece.anchor)?);
    }
    pieces.swap(0, goal_place.piece?);
    pieces[1..].sort_unstable();
    Some(pieces)
}
