//! A tiling or a cycle.

use super::Picture;
use super::scene::{BLUE, DEPTHS, FLOOR, GOLD, NEAR, STONE, Scene, Subject, WALL};
use crate::budget::Budget;
use crate::count::Board;
use crate::{Cell, Limit};

impl Board {
    /// The board with these dominoes on it, which may be none.
    pub fn picture_tiling<'a>(&'a self, dominoes: &'a [[Cell; 2]]) -> Picture<'a> {
        Picture::new(Joined { board: self, cells: dominoes.as_flattened(), is_cycle: false })
    }

    /// The board with a cycle through these cells, in order.
    pub fn picture_cycle<'a>(&'a self, cells: &'a [Cell]) -> Picture<'a> {
        Picture::new(Joined { board: self, cells, is_cycle: true })
    }
}

/// A board with a cycle's cells in order, or a tiling's cells two by two.
struct Joined<'a> {
    board: &'a Board,
    cells: &'a [Cell],
    is_cycle: bool,
}

impl Joined<'_> {
    fn links(&self) -> impl ExactSizeIterator<Item = [Cell; 2]> {
        let cells = self.cells;
        (0..cells.len()).step_by(if self.is_cycle { 1 } else { 2 }).map(|at| [cells[at], cells[(at + 1) % cells.len()]])
    }
}

impl Subject for Joined<'_> {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        self.frame(usize::MAX, budget)
    }

    fn moves(&self) -> usize {
        self.links().len()
    }

    fn frame(&self, moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        let (shown, is_lying) = (|| self.links().take(moves), |[a, b]: &[Cell; 2]| a.row == b.row);
        let mut scene = Scene::new(self.board.size(), |cell| if self.board.is_free(cell) { FLOOR } else { WALL });
        if !scene.is_detailed() {
            // Too many to draw one by one, they shade their cells by the way they lie.
            for (step, pair) in shown().enumerate() {
                budget.check_at(step)?;
                pair.into_iter()
                    .for_each(|cell| scene.shade(cell, if is_lying(&pair) { NEAR + DEPTHS / 4 } else { STONE }));
            }
        } else if self.is_cycle {
            scene.bars(shown(), BLUE, 0.3);
        } else {
            scene.bars(shown().filter(is_lying), BLUE, 0.76);
            scene.bars(shown().filter(|pair| !is_lying(pair)), GOLD, 0.76);
        }
        Ok(scene)
    }
}
