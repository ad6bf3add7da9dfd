//! The pieces that a board is filled with.
//!
//! A climb explores all positions of each arrangement, which it can afford for about a dozen pieces. With many more, a
//! board either jams or has millions of positions. So the larger the board, the larger its pieces.

use fastrand::Rng;

use super::block::{Block, Size};
use super::{NAMES, Recipe};
use crate::Cell;

/// The largest boards, in cells, for the small pieces and for the bars. Each is where the next larger pieces began to give
/// more moves in the same time.
const MOST_CELLS_FOR_SMALL_PIECES: usize = 28;
const MOST_CELLS_FOR_BARS: usize = 42;

/// Random places are tried so many times a cell, after which few holes are left that a piece would fit.
const TRIES_PER_CELL: usize = 8;

struct Style {
    /// A shape that is listed twice is twice as likely.
    shapes: &'static [Size],
    /// How many cells stay free at least. Each arrangement draws one of these numbers.
    gaps: Vec<usize>,
}

impl Recipe {
    fn style(&self) -> Style {
        match self.size.0 * self.size.1 {
            cells if self.is_rush => Style {
                shapes: &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 3), (3, 1)],
                gaps: (cells / 6..=cells / 3).collect(),
            },
            cells if cells <= MOST_CELLS_FOR_SMALL_PIECES => Style {
                shapes: &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 1)],
                gaps: vec![2, 2, 2, 3],
            },
            cells if cells <= MOST_CELLS_FOR_BARS => Style {
                shapes: &[(1, 2), (2, 1), (1, 3), (3, 1)],
                gaps: vec![2, 3, 4],
            },
            _ => Style {
                shapes: &[
                    (1, 3),
                    (3, 1),
                    (1, 4),
                    (4, 1),
                    (2, 2),
                    (2, 2),
                    (2, 3),
                    (3, 2),
                ],
                gaps: (3..=8).collect(),
            },
        }
    }

    /// Adds random pieces until only the gaps are free, or no more are found to fit.
    pub(super) fn fill(&self, blocks: &mut Vec<Block>, rng: &mut Rng) {
        let (rows, cols) = self.size;
        let style = self.style();
        // Numbers are drawn as u32, so that a seed gives the same ones whatever the width of usize.
        let mut below = |end: usize| rng.u32(..end as u32) as usize;
        let gaps = style.gaps[below(style.gaps.len())];
        let mut free = rows * cols - blocks.iter().map(|block| block.area()).sum::<usize>();
        for _ in 0..TRIES_PER_CELL * rows * cols {
            let size = style.shapes[below(style.shapes.len())];
            let block = Block {
                first: Cell::new(below(rows + 1 - size.0), below(cols + 1 - size.1)),
                size,
            };
            // A car in the red one's lane is either in the way for ever, or hardly at all.
            let shares_lane = self.is_rush && size.0 == 1 && block.first.row == blocks[0].first.row;
            let fits =
                free >= gaps + block.area() && blocks.iter().all(|other| !other.overlaps(block));
            if fits && !shares_lane && blocks.len() < NAMES.len() {
                free -= block.area();
                blocks.push(block);
            }
        }
    }
}
