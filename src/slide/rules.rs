//! The rules of sliding, stated once and plainly.

use super::{Plan, Puzzle};
use crate::{Cell, Direction, PlanError};

/// A puzzle in play.
#[derive(Clone)]
pub(crate) struct Game<'a> {
    puzzle: &'a Puzzle,
    pub anchors: Vec<Cell>,
    /// The piece on each cell.
    owners: Vec<Option<u16>>,
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::at(puzzle, puzzle.pieces.iter().map(|piece| piece.anchor).collect())
    }

    pub fn at(puzzle: &'a Puzzle, anchors: Vec<Cell>) -> Self {
        let mut game = Self { puzzle, anchors, owners: vec![None; puzzle.walls.len()] };
        (0..puzzle.pieces.len()).for_each(|piece| game.mark(piece, Some(piece as u16)));
        game
    }

    fn mark(&mut self, piece: usize, owner: Option<u16>) {
        for index in self.puzzle.cover(&self.puzzle.pieces[piece].shape, self.anchors[piece]).into_iter().flatten() {
            self.owners[index] = owner;
        }
    }

    /// Where a piece would be after a step from `anchor`, with the others staying put.
    pub fn try_step(&self, piece: usize, anchor: Cell, direction: Direction) -> Result<Cell, &'static str> {
        let (puzzle, moving) = (self.puzzle, &self.puzzle.pieces[piece]);
        if moving.freedom >> direction as u8 & 1 == 0 {
            return Err("a car cannot move sideways");
        }
        let shifted = |cell: Cell, offset| cell.shifted(offset, puzzle.size()).ok_or("it would leave the board");
        let to = shifted(anchor, direction.delta())?;
        for &offset in &moving.shape {
            let index = shifted(to, offset)?.index(puzzle.cols);
            if puzzle.walls[index] {
                return Err("a wall is in the way");
            } else if self.owners[index].is_some_and(|owner| usize::from(owner) != piece) {
                return Err("another piece is in the way");
            }
        }
        Ok(to)
    }

    /// Puts a piece where [`Self::try_step`] has led it.
    pub fn place(&mut self, piece: usize, anchor: Cell) {
        self.mark(piece, None);
        self.anchors[piece] = anchor;
        self.mark(piece, Some(piece as u16));
    }

    /// Takes the piece of that name along a path. An illegal move changes nothing.
    pub fn play(&mut self, name: &str, path: &[Direction]) -> Result<(), &'static str> {
        let piece = self.puzzle.pieces.iter().position(|piece| piece.name == name).ok_or("no piece has that name")?;
        let anchor =
            path.iter().try_fold(self.anchors[piece], |anchor, &direction| self.try_step(piece, anchor, direction))?;
        self.place(piece, anchor);
        Ok(())
    }

    /// The anchor of a place in the goal that is not filled.
    pub fn unmet(&self) -> Option<Cell> {
        let pieces = || self.puzzle.pieces.iter().zip(&self.anchors).enumerate();
        let is_met = |demand: &&super::puzzle::Demand| {
            pieces().any(|(number, (piece, &anchor))| {
                anchor == demand.anchor
                    && piece.shape == demand.shape
                    && demand.piece.is_none_or(|named| named == number)
            })
        };
        self.puzzle.goal.iter().find(|demand| !is_met(demand)).map(|demand| demand.anchor)
    }

    /// The same puzzle, starting from here.
    pub fn to_puzzle(&self) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.pieces.iter_mut().zip(&self.anchors).for_each(|(piece, &anchor)| piece.anchor = anchor);
        puzzle
    }
}

impl Puzzle {
    /// Plays `plan` by the rules, and gives its cost in the puzzle's metric if it ends in the goal.
    pub fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        let mut game = Game::new(self);
        for (number, one) in (1..).zip(plan.moves()) {
            game.play(&one.piece, &one.path)
                .map_err(|fault| PlanError::Illegal { number, reason: format!("{one}: {fault}") })?;
        }
        match game.unmet() {
            Some(cell) => Err(PlanError::Unfinished { reason: format!("the goal's piece at {cell} is not in place") }),
            None => Ok(plan.cost(self.metric)),
        }
    }
}
