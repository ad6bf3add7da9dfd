//! The blocks at the start and at the end, side by side.

use super::Picture;
use super::scene::{FLOOR, GOLD, SKY, Scene, WALL};
use crate::Cell;
use crate::slide::{Game, Plan, Puzzle};

fn after(puzzle: &Puzzle, plan: Option<&Plan>, moves: usize) -> Puzzle {
    let mut game = Game::new(puzzle);
    // A plan that is being checked is shown as far as it is legal.
    plan.into_iter().flat_map(Plan::moves).take(moves).try_for_each(|one| game.play(&one.piece, &one.path)).ok();
    game.to_puzzle()
}

fn scene(boards: &[&Puzzle]) -> Scene {
    let (rows, cols) = boards[0].size();
    let mut scene = Scene::new((rows, boards.len() * (cols + 1) - 1), |Cell { row, col }| {
        if col % (cols + 1) == cols || boards[0].walls[row * cols + col % (cols + 1)] { WALL } else { FLOOR }
    });
    for (board, left) in boards.iter().zip((0..).step_by(cols + 1)) {
        for (number, piece) in board.pieces.iter().enumerate() {
            let cover = board.cover(&piece.shape, piece.anchor).into_iter().flatten();
            let cells: Vec<Cell> = cover.map(|index| Cell::new(index / cols, left + index % cols)).collect();
            let is_named = board.goal.iter().any(|demand| demand.piece == Some(number));
            scene.block(&cells, if is_named { GOLD } else { SKY }, &piece.name);
        }
        if left > 0 {
            scene.arrow(Cell::new(rows / 2, left - 1));
        }
    }
    scene
}

impl Picture for (&Puzzle, Option<&Plan>) {
    fn summary(&self) -> Scene {
        if self.1.is_some() { scene(&[self.0, &after(self.0, self.1, usize::MAX)]) } else { scene(&[self.0]) }
    }

    fn moves(&self) -> usize {
        self.1.map_or(0, |plan| plan.moves().len())
    }

    fn frame(&self, moves: usize) -> Scene {
        scene(&[&after(self.0, self.1, moves)])
    }
}
