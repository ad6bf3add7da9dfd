//! The rules of sliding, stated once and plainly. Every plan is replayed by them before it is
//! returned, and the faster searches are tested against them.

use rustc_hash::FxHashSet;

use super::puzzle::GoalPlace;
use super::{Move, Plan, Puzzle};
use crate::{Cell, Direction, PlanError};

/// A puzzle with its pieces at some anchors. Unlike a [`super::Position`], it borrows the puzzle
/// and keeps no history.
#[derive(Clone)]
pub(super) struct Game<'a> {
    puzzle: &'a Puzzle,
    /// For each piece, its first cell in reading order.
    pub anchors: Vec<Cell>,
    /// For each cell, the piece that covers it.
    owners: Vec<Option<u16>>,
}

/// The anchors to which one move can take a piece, nearest first, with a shortest path to each.
pub(super) struct Destinations(Vec<Destination>);

struct Destination {
    anchor: Cell,
    /// The index of the destination one step before, or `None` if that is where the piece stands.
    previous: Option<usize>,
    /// The step from there.
    last_step: Direction,
}

impl Destinations {
    pub fn anchors(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.0.iter().map(|destination| destination.anchor)
    }

    /// A shortest path to the destination with this index.
    pub fn path(&self, index: usize) -> Vec<Direction> {
        let mut path = Vec::new();
        let mut next = Some(index);
        while let Some(index) = next {
            path.push(self.0[index].last_step);
            next = self.0[index].previous;
        }
        path.reverse();
        path
    }
}

impl<'a> Game<'a> {
    /// The puzzle at its start.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let anchors = puzzle.pieces.iter().map(|piece| piece.anchor).collect();
        Self::at(puzzle, anchors)
    }

    /// The puzzle with its pieces at these anchors.
    pub fn at(puzzle: &'a Puzzle, anchors: Vec<Cell>) -> Self {
        let mut game = Self {
            puzzle,
            anchors,
            owners: vec![None; puzzle.walls.len()],
        };
        for piece in 0..puzzle.pieces.len() {
            game.set_owner_under(piece, Some(piece as u16));
        }
        game
    }

    /// Sets the owner of each cell that a piece covers.
    fn set_owner_under(&mut self, piece: usize, owner: Option<u16>) {
        let shape = &self.puzzle.pieces[piece].shape;
        let cover = self.puzzle.cover(shape, self.anchors[piece]);
        for cell in cover.unwrap_or_default() {
            self.owners[cell] = owner;
        }
    }

    /// The anchor that a piece would have after a step from `anchor`, while the other pieces stay
    /// where they are. The error says why the step is illegal.
    fn try_step(
        &self,
        piece: usize,
        anchor: Cell,
        direction: Direction,
    ) -> Result<Cell, &'static str> {
        const OFF_THE_BOARD: &str = "it would leave the board";
        let puzzle = self.puzzle;
        if !puzzle.pieces[piece].may_move(direction) {
            return Err("a car cannot move sideways");
        }
        let to = anchor
            .shifted(direction.delta(), puzzle.size())
            .ok_or(OFF_THE_BOARD)?;
        for &offset in &puzzle.pieces[piece].shape {
            let cell = to.shifted(offset, puzzle.size()).ok_or(OFF_THE_BOARD)?;
            let cell = cell.index(puzzle.cols);
            if puzzle.walls[cell] {
                return Err("a wall is in the way");
            } else if puzzle.is_barred(piece, cell) {
                return Err("only the goal's pieces may cross a gate");
            } else if self.owners[cell].is_some_and(|owner| usize::from(owner) != piece) {
                return Err("another piece is in the way");
            }
        }
        Ok(to)
    }

    /// Puts a piece at an anchor that it is known to be able to reach.
    pub fn place(&mut self, piece: usize, anchor: Cell) {
        self.set_owner_under(piece, None);
        self.anchors[piece] = anchor;
        self.set_owner_under(piece, Some(piece as u16));
    }

    /// Where one move in the puzzle's metric can take a piece. It is a breadth-first search, with
    /// the list of destinations as its queue.
    pub fn destinations(&self, piece: usize) -> Destinations {
        let origin = self.anchors[piece];
        let mut found: Vec<Destination> = Vec::new();
        let mut seen = FxHashSet::default();
        // The index of the destination to go on from. The first round starts from the origin.
        let mut current: Option<usize> = None;
        loop {
            let from = current.map_or(origin, |index| found[index].anchor);
            let last_step = current.map(|index| found[index].last_step);
            for step in Direction::ALL {
                let is_same_move =
                    last_step.is_none_or(|last| self.puzzle.metric.joins(last, step));
                if is_same_move
                    && let Ok(anchor) = self.try_step(piece, from, step)
                    && anchor != origin
                    && seen.insert(anchor)
                {
                    found.push(Destination {
                        anchor,
                        previous: current,
                        last_step: step,
                    });
                }
            }
            let next = current.map_or(0, |index| index + 1);
            if next == found.len() {
                return Destinations(found);
            }
            current = Some(next);
        }
    }

    /// Takes a piece along a path. An illegal move changes nothing, and the error says why it is
    /// illegal.
    pub fn play(&mut self, next_move: &Move) -> Result<(), &'static str> {
        let piece = self
            .puzzle
            .piece_called(&next_move.piece)
            .ok_or("no piece has that name")?;
        let mut anchor = self.anchors[piece];
        for &direction in &next_move.path {
            anchor = self.try_step(piece, anchor, direction)?;
        }
        self.place(piece, anchor);
        Ok(())
    }

    fn is_met(&self, goal_place: &GoalPlace) -> bool {
        let mut pieces = self.puzzle.pieces.iter().zip(&self.anchors).enumerate();
        pieces.any(|(index, (piece, &anchor))| {
            anchor == goal_place.anchor
                && piece.shape == goal_place.shape
                && goal_place.piece.is_none_or(|named| named == index)
        })
    }

    /// The first place of the goal that is not filled.
    fn unmet_demand(&self) -> Option<&'a GoalPlace> {
        self.puzzle
            .goal
            .iter()
            .find(|goal_place| !self.is_met(goal_place))
    }

    pub fn is_won(&self) -> bool {
        self.unmet_demand().is_none()
    }

    /// The same puzzle, starting from here.
    pub fn to_puzzle(&self) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.set_start(&self.anchors);
        puzzle
    }
}

/// The error for the move with this number, counting from 1.
pub(super) fn illegal_move(number: usize, illegal: &Move, reason: &str) -> PlanError {
    PlanError::Illegal {
        number,
        reason: format!("{illegal}: {reason}"),
    }
}

impl Puzzle {
    /// Plays `plan` by the rules, and gives its cost in the puzzle's metric if it ends in the goal.
    pub fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        let mut game = Game::new(self);
        for (number, next_move) in (1..).zip(plan.moves()) {
            game.play(next_move)
                .map_err(|reason| illegal_move(number, next_move, reason))?;
        }
        match game.unmet_demand() {
            Some(goal_place) => Err(PlanError::Unfinished {
                reason: format!("the goal's piece at {} is not in place", goal_place.anchor),
            }),
            None => Ok(plan.cost(self.metric)),
        }
    }
}
