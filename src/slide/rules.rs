//! The rules of sliding, stated once and plainly.

use rustc_hash::FxHashSet;

use super::{Move, Plan, Puzzle};
use crate::{Cell, Direction, PlanError};

/// A puzzle in play.
#[derive(Clone)]
pub(super) struct Game<'a> {
    puzzle: &'a Puzzle,
    pub anchors: Vec<Cell>,
    /// The piece on each cell.
    owners: Vec<Option<u16>>,
}

/// Where one move can take a piece, nearest first.
pub(super) struct Reach(Vec<Stop>);

struct Stop {
    anchor: Cell,
    /// The stop before, unless that is where the piece stands, and the step from there.
    before: Option<usize>,
    step: Direction,
}

impl Reach {
    pub fn anchors(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.0.iter().map(|stop| stop.anchor)
    }

    /// A shortest path to the anchor of that number.
    pub fn path(&self, number: usize) -> Vec<Direction> {
        let way_back = std::iter::successors(Some(number), |&at| self.0[at].before);
        let mut path: Vec<Direction> = way_back.map(|at| self.0[at].step).collect();
        path.reverse();
        path
    }
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::at(
            puzzle,
            puzzle.pieces.iter().map(|piece| piece.anchor).collect(),
        )
    }

    pub fn at(puzzle: &'a Puzzle, anchors: Vec<Cell>) -> Self {
        let mut game = Self {
            puzzle,
            anchors,
            owners: vec![None; puzzle.walls.len()],
        };
        (0..puzzle.pieces.len()).for_each(|piece| game.mark(piece, Some(piece as u16)));
        game
    }

    fn mark(&mut self, piece: usize, owner: Option<u16>) {
        for index in self
            .puzzle
            .cover(&self.puzzle.pieces[piece].shape, self.anchors[piece])
            .into_iter()
            .flatten()
        {
            self.owners[index] = owner;
        }
    }

    /// Where a piece would be after a step from `anchor`, with the others staying put.
    pub fn try_step(
        &self,
        piece: usize,
        anchor: Cell,
        direction: Direction,
    ) -> Result<Cell, &'static str> {
        let (puzzle, moving) = (self.puzzle, &self.puzzle.pieces[piece]);
        if moving.freedom >> direction as u8 & 1 == 0 {
            return Err("a car cannot move sideways");
        }
        let shifted = |cell: Cell, offset| {
            cell.shifted(offset, puzzle.size())
                .ok_or("it would leave the board")
        };
        let to = shifted(anchor, direction.delta())?;
        for &offset in &moving.shape {
            let index = shifted(to, offset)?.index(puzzle.cols);
            if puzzle.walls[index] {
                return Err("a wall is in the way");
            } else if puzzle.is_barred(piece, index) {
                return Err("only the goal's pieces may cross a gate");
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

    /// Where one move in the puzzle's metric can take a piece.
    pub fn reach(&self, piece: usize) -> Reach {
        let (home, metric) = (self.anchors[piece], self.puzzle.metric);
        let (mut stops, mut known, mut before) = (Vec::<Stop>::new(), FxHashSet::default(), None);
        loop {
            let (from, heading) = before.map_or((home, None), |at: usize| {
                (stops[at].anchor, Some(stops[at].step))
            });
            let may_go =
                |&step: &Direction| heading.is_none_or(|heading| metric.joins(heading, step));
            for step in Direction::ALL.into_iter().filter(may_go) {
                if let Ok(anchor) = self.try_step(piece, from, step)
                    && anchor != home
                    && known.insert(anchor)
                {
                    stops.push(Stop {
                        anchor,
                        before,
                        step,
                    });
                }
            }
            before = Some(before.map_or(0, |at| at + 1));
            if before == Some(stops.len()) {
                return Reach(stops);
            }
        }
    }

    /// Takes a piece along a path. An illegal move changes nothing.
    pub fn play(&mut self, one: &Move) -> Result<(), &'static str> {
        let piece = self
            .puzzle
            .piece_called(&one.piece)
            .ok_or("no piece has that name")?;
        let anchor = one
            .path
            .iter()
            .try_fold(self.anchors[piece], |anchor, &direction| {
                self.try_step(piece, anchor, direction)
            })?;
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
        self.puzzle
            .goal
            .iter()
            .find(|demand| !is_met(demand))
            .map(|demand| demand.anchor)
    }

    /// The same puzzle, starting from here.
    pub fn to_puzzle(&self) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle
            .pieces
            .iter_mut()
            .zip(&self.anchors)
            .for_each(|(piece, &anchor)| piece.anchor = anchor);
        puzzle
    }
}

pub(super) fn illegal(number: usize, one: &Move, fault: &str) -> PlanError {
    PlanError::Illegal {
        number,
        reason: format!("{one}: {fault}"),
    }
}

impl Puzzle {
    /// Plays `plan` by the rules, and gives its cost in the puzzle's metric if it ends in the goal.
    pub fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        let mut game = Game::new(self);
        for (number, one) in (1..).zip(plan.moves()) {
            game.play(one)
                .map_err(|fault| illegal(number, one, fault))?;
        }
        match game.unmet() {
            Some(cell) => Err(PlanError::Unfinished {
                reason: format!("the goal's piece at {cell} is not in place"),
            }),
            None => Ok(plan.cost(self.metric)),
        }
    }
}
