//! The blocks at the start and at the end, side by side.

use super::Picture;
use super::scene::{FLOOR, GOLD, SKY, Scene, Subject, WALL};
use crate::runtime::budget::Budget;
use crate::slide::{Plan, Position, Puzzle};
use crate::{Cell, Limit};

impl Puzzle {
    /// The start, and beside it where a plan leads as far as it is legal. Gates and the exit's cell are shaded.
    pub fn picture<'a>(&'a self, plan: Option<&'a Plan>) -> Picture<'a> {
        Picture::new(Played { puzzle: self, plan })
    }
}

impl Position {
    /// The pieces where they are now.
    pub fn picture(&self) -> Picture<'_> {
        self.rest().picture(None)
    }
}

struct Played<'a> {
    puzzle: &'a Puzzle,
    plan: Option<&'a Plan>,
}

impl Played<'_> {
    fn after(&self, moves: usize) -> Position {
        let mut position = Position::new(self.puzzle);
        self.plan
            .into_iter()
            .flat_map(Plan::moves)
            .take(moves)
            .try_for_each(|one| position.play(one.clone()))
            .ok();
        position
    }
}

fn scene(boards: &[&Puzzle]) -> Scene {
    let (rows, cols) = boards[0].size();
    let mut scene = Scene::new(
        (rows, boards.len() * (cols + 1) - 1),
        |Cell { row, col }| {
            if col % (cols + 1) == cols || boards[0].walls[row * cols + col % (cols + 1)] {
                WALL
            } else {
                FLOOR
            }
        },
    );
    for (board, left) in boards.iter().zip((0..).step_by(cols + 1)) {
        let shifted = |cell: &Cell| Cell::new(cell.row, cell.col + left);
        scene.shade_region(
            &board
                .gates()
                .iter()
                .chain(&board.exit_cell())
                .map(shifted)
                .collect::<Vec<_>>(),
        );
        for (number, (name, mut cells)) in board.pieces().enumerate() {
            cells.iter_mut().for_each(|cell| cell.col += left);
            let is_named = board.is_named(number);
            scene.block(&cells, if is_named { GOLD } else { SKY }, name);
        }
        if left > 0 {
            scene.arrow(Cell::new(rows / 2, left - 1));
        }
    }
    scene
}

impl Subject for Played<'_> {
    fn summary(&self, _: &Budget) -> Result<Scene, Limit> {
        Ok(if self.plan.is_some() {
            scene(&[self.puzzle, self.after(usize::MAX).rest()])
        } else {
            scene(&[self.puzzle])
        })
    }

    fn moves(&self) -> usize {
        self.plan.map_or(0, |plan| plan.moves().len())
    }

    fn frame(&self, moves: usize, _: &Budget) -> Result<Scene, Limit> {
        Ok(scene(&[self.after(moves).rest()]))
    }
}
