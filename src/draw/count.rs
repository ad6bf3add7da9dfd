//! A tiling or a cycle.

use super::Picture;
use super::scene::{BLUE, DEPTHS, FLOOR, GOLD, NEAR, STONE, Scene, WALL};
use crate::Cell;
use crate::count::Board;

/// A board with an example: a cycle's cells in order, or a tiling's cells two by two.
pub(crate) struct Joined<'a> {
    pub board: &'a Board,
    pub cells: &'a [Cell],
    pub is_cycle: bool,
}

/// The pairs of cells that an example joins.
pub(crate) fn links(cells: &[Cell], is_cycle: bool) -> impl Iterator<Item = [Cell; 2]> {
    (0..cells.len()).step_by(if is_cycle { 1 } else { 2 }).map(|at| [cells[at], cells[(at + 1) % cells.len()]])
}

impl Picture for Joined<'_> {
    fn summary(&self) -> Scene {
        self.frame(usize::MAX)
    }

    fn moves(&self) -> usize {
        links(self.cells, self.is_cycle).count()
    }

    fn frame(&self, moves: usize) -> Scene {
        let ((rows, cols), shown) = (self.board.size(), || links(self.cells, self.is_cycle).take(moves));
        let is_lying = |[a, b]: &[Cell; 2]| a.row == b.row;
        // Too many to draw one by one, they shade their cells by the way they lie.
        let (is_detailed, mut shades) = (Scene::is_detailed((rows, cols)), vec![FLOOR; rows * cols]);
        for pair in shown().filter(|_| !is_detailed) {
            pair.iter()
                .for_each(|cell| shades[cell.index(cols)] = if is_lying(&pair) { NEAR + DEPTHS / 4 } else { STONE });
        }
        let mut scene =
            Scene::new((rows, cols), |cell| if self.board.is_free(cell) { shades[cell.index(cols)] } else { WALL });
        if is_detailed && self.is_cycle {
            scene.bars(shown(), BLUE, 0.3);
        } else if is_detailed {
            scene.bars(shown().filter(is_lying), BLUE, 0.76);
            scene.bars(shown().filter(|pair| !is_lying(pair)), GOLD, 0.76);
        }
        scene
    }
}
