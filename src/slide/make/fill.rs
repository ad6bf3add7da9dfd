//! Fills a board with random pieces.
//!
//! A climb explores all positions of each arrangement, which it can afford for about a dozen
//! pieces. With many more, a board either jams or has millions of positions. So the larger the
//! board, the larger its pieces.

use fastrand::Rng;

use super::rectangle::Rectangle;
use super::{PIECE_NAMES, Recipe};
use crate::Cell;
use crate::grid::Size;

/// The shapes for each kind of board. A shape that is listed twice is twice as likely.
const CARS: &[Size] = &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 3), (3, 1)];
const SMALL_PIECES: &[Size] = &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 1)];
const BARS: &[Size] = &[(1, 2), (2, 1), (1, 3), (3, 1)];
#[rustfmt::skip]
const LARGE_PIECES: &[Size] = &[(1, 3), (3, 1), (1, 4), (4, 1), (2, 2), (2, 2), (2, 3), (3, 2)];

/// The largest boards, in cells, for the small pieces and for the bars. Each is where the next
/// larger pieces began to give more moves in the same time.
const MOST_CELLS_FOR_SMALL_PIECES: usize = 28;
const MOST_CELLS_FOR_BARS: usize = 42;

/// Random places are tried this many times for each cell, after which few holes are left that a
/// piece would fit.
const TRIES_PER_CELL: usize = 8;

/// What a kind of board is filled with.
struct Filling {
    shapes: &'static [Size],
    /// How many cells stay free at least. Each child draws one of these numbers. With fewer free
    /// cells most boards jam, and with more they are easy or have too many positions.
    free_cells: Vec<usize>,
}

impl Recipe {
    fn filling(&self) -> Filling {
        let (rows, cols) = self.size;
        let cells = rows * cols;
        if self.is_rush {
            Filling {
                shapes: CARS,
                free_cells: (cells / 6..=cells / 3).collect(),
            }
        } else if cells <= MOST_CELLS_FOR_SMALL_PIECES {
            Filling {
                shapes: SMALL_PIECES,
                free_cells: vec![2, 2, 2, 3],
            }
        } else if cells <= MOST_CELLS_FOR_BARS {
            Filling {
                shapes: BARS,
                free_cells: vec![2, 3, 4],
            }
        } else {
            Filling {
                shapes: LARGE_PIECES,
                free_cells: (3..=8).collect(),
            }
        }
    }

    /// Adds random pieces to an arrangement, until it is as full as it may be or no more are found
    /// to fit.
    pub(super) fn fill(&self, pieces: &mut Vec<Rectangle>, rng: &mut Rng) {
        let (rows, cols) = self.size;
        let filling = self.filling();
        let fewest_free = filling.free_cells[draw_below(filling.free_cells.len(), rng)];
        let covered: usize = pieces.iter().map(|piece| piece.area()).sum();
        let mut free = rows * cols - covered;
        for _ in 0..TRIES_PER_CELL * rows * cols {
            let piece = self.draw_piece(filling.shapes, rng);
            if free >= fewest_free + piece.area() && self.may_add(piece, pieces) {
                free -= piece.area();
                pieces.push(piece);
            }
        }
    }

    /// One of these shapes, anywhere on the board.
    fn draw_piece(&self, shapes: &[Size], rng: &mut Rng) -> Rectangle {
        let (rows, cols) = self.size;
        let (height, width) = shapes[draw_below(shapes.len(), rng)];
        let row = draw_below(rows + 1 - height, rng);
        let col = draw_below(cols + 1 - width, rng);
        Rectangle {
            top_left: Cell::new(row, col),
            size: (height, width),
        }
    }

    fn may_add(&self, piece: Rectangle, pieces: &[Rectangle]) -> bool {
        // A car that moves in the red one's row is either in the way for ever, or hardly at all.
        let shares_red_cars_row =
            self.is_rush && piece.is_horizontal() && piece.top_left.row == pieces[0].top_left.row;
        !shares_red_cars_row
            && pieces.len() < PIECE_NAMES.len()
            && pieces.iter().all(|other| !other.overlaps(piece))
    }
}

/// A random number below `end`. It is drawn as a `u32`, so that a seed gives the same numbers
/// whatever the width of `usize`.
fn draw_below(end: usize, rng: &mut Rng) -> usize {
    rng.u32(..end as u32) as usize
}
