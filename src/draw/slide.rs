//! Pictures of sliding blocks: the board at the start and at the end, side by side.

use super::Picture;
use super::palette::{FLOOR, GOLD, SKY, WALL};
use super::scene::{Scene, Subject};
use crate::runtime::budget::Budget;
use crate::slide::{Plan, Position, Puzzle};
use crate::{Cell, Limit};

impl Puzzle {
    /// The start, and beside it where a plan leads as far as it is legal. Gates and the exit's
    /// cell are shaded.
    pub fn picture<'a>(&'a self, plan: Option<&'a Plan>) -> Picture<'a> {
        Picture::new(PuzzleWithPlan { puzzle: self, plan })
    }
}

impl Position {
    /// The pieces where they are now.
    pub fn picture(&self) -> Picture<'_> {
        self.rest().picture(None)
    }
}

struct PuzzleWithPlan<'a> {
    puzzle: &'a Puzzle,
    plan: Option<&'a Plan>,
}

impl PuzzleWithPlan<'_> {
    /// The position after that many moves, or before the first illegal one.
    fn position_after(&self, moves: usize) -> Position {
        let mut position = Position::new(self.puzzle);
        for next_move in self.plan.into_iter().flat_map(Plan::moves).take(moves) {
            if position.play(next_move.clone()).is_err() {
                break;
            }
        }
        position
    }
}

/// Draws the pieces, gates and exit of a board whose first column is the scene's column `left`.
fn add_board(scene: &mut Scene, board: &Puzzle, left: usize) {
    let in_scene = |cell: &Cell| Cell::new(cell.row, cell.col + left);
    let exit = board.exit_cell();
    let shaded: Vec<Cell> = board.gates().iter().chain(&exit).map(in_scene).collect();
    scene.shade_region(&shaded);
    for (number, (name, cells)) in board.pieces().enumerate() {
        let cells: Vec<Cell> = cells.iter().map(in_scene).collect();
        // The pieces that the goal asks for stand out.
        let colour = if board.is_named(number) { GOLD } else { SKY };
        scene.piece(&cells, colour, name);
    }
}

/// Positions of one puzzle from left to right. A column of wall with an arrow parts each two.
fn side_by_side(boards: &[&Puzzle]) -> Scene {
    let (rows, cols) = boards[0].size();
    let pitch = cols + 1;
    let mut scene = Scene::new((rows, boards.len() * pitch - 1), |cell| {
        let col = cell.col % pitch;
        let is_wall = col == cols || boards[0].walls[cell.row * cols + col];
        if is_wall { WALL } else { FLOOR }
    });
    for (number, board) in boards.iter().enumerate() {
        let left = number * pitch;
        add_board(&mut scene, board, left);
        if number > 0 {
            scene.arrow(Cell::new(rows / 2, left - 1));
        }
    }
    scene
}

impl Subject for PuzzleWithPlan<'_> {
    fn summary(&self, _: &Budget) -> Result<Scene, Limit> {
        if self.plan.is_none() {
            return Ok(side_by_side(&[self.puzzle]));
        }
        let end = self.position_after(usize::MAX);
        Ok(side_by_side(&[self.puzzle, end.rest()]))
    }

    fn moves(&self) -> usize {
        self.plan.map_or(0, |plan| plan.moves().len())
    }

    fn frame(&self, moves: usize, _: &Budget) -> Result<Scene, Limit> {
        Ok(side_by_side(&[self.position_after(moves).rest()]))
    }
}
