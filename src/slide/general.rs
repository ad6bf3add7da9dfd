//! The space for any board: a position is a list of anchors, and its moves come straight from the rules.

use rustc_hash::FxHashSet;

use super::Puzzle;
use super::rules::Game;
use super::space::{History, Space, Turn};
use crate::budget::{Budget, Claim};
use crate::{Cell, Limit};

/// What the allocator adds to a block, at most.
const ALLOCATION: usize = 28;

#[derive(Clone)]
pub(super) struct Position {
    anchors: Box<[u16]>,
    is_goal: bool,
}

/// Each piece's first twin and its anchor, sorted.
type Key = Box<[(u16, u16)]>;

pub(super) struct General<'a> {
    puzzle: &'a Puzzle,
    /// For each piece, the first piece that it is interchangeable with.
    twins: Vec<u16>,
    /// The layer before, this one and the next.
    seen: [FxHashSet<Key>; 3],
    /// The positions of the current batch, which the search has not counted yet. One parent can have very many.
    fresh: usize,
    memory: Claim<'a>,
    budget: &'a Budget<'a>,
}

impl<'a> General<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        let is_named: Vec<bool> = (0..puzzle.pieces.len())
            .map(|piece| puzzle.goal.iter().any(|demand| demand.piece == Some(piece)))
            .collect();
        let look = |piece: usize| (&puzzle.pieces[piece].shape, is_named[piece].then_some(piece));
        let twins = (0..puzzle.pieces.len())
            .map(|piece| (0..piece).find(|&other| look(other) == look(piece)).unwrap_or(piece) as u16)
            .collect();
        Self { puzzle, twins, seen: Default::default(), fresh: 0, memory: budget.empty_claim(), budget }
    }

    /// Notes a position as part of the next layer, unless it is known.
    fn admit(&mut self, game: &Game<'_>) -> Result<Option<Position>, Limit> {
        let anchors: Box<[u16]> = game.anchors.iter().map(|anchor| anchor.index(self.puzzle.cols) as u16).collect();
        let mut key: Key = self.twins.iter().copied().zip(anchors.iter().copied()).collect();
        key.sort_unstable();
        if self.seen.iter().any(|layer| layer.contains(&key)) {
            return Ok(None);
        }
        // A table is at most seven eighths full, and the one that grows holds its old slots while it doubles.
        let slots = self.seen.iter().map(FxHashSet::capacity).sum::<usize>() + 2 * self.seen[2].len();
        let keys = self.seen.iter().map(FxHashSet::len).sum::<usize>() * (size_of_val(&*key) + ALLOCATION);
        self.fresh += 1;
        self.memory.resize(slots * (size_of::<Key>() + 1) * 8 / 7 + keys + self.fresh * self.position_bytes())?;
        self.seen[2].insert(key);
        Ok(Some(Position { anchors, is_goal: game.unmet().is_none() }))
    }
}

impl Space for General<'_> {
    type Position = Position;

    const BATCH: usize = 1;
    const BATCHES_PER_LOOK: usize = 1;

    fn root(&mut self, anchors: &[Cell]) -> Result<Option<Position>, Limit> {
        self.admit(&Game::at(self.puzzle, anchors.to_vec()))
    }

    fn forget(&mut self) {
        self.seen = Default::default();
    }

    fn next_layer(&mut self) {
        self.seen.rotate_left(1);
        self.seen[2].clear();
    }

    fn expand(
        &mut self,
        parents: &[Position],
        next: &mut Vec<Position>,
        (first, mut history): History<'_>,
    ) -> Result<(), Limit> {
        self.fresh = 0;
        for (parent, position) in (first..).zip(parents) {
            let mut game = Game::at(self.puzzle, self.anchors(position));
            for piece in 0..game.anchors.len() {
                let home = game.anchors[piece];
                for anchor in game.reach(piece).anchors() {
                    self.budget.check()?;
                    game.place(piece, anchor);
                    if let Some(new) = self.admit(&game)? {
                        if let Some(history) = &mut history {
                            history.push((parent, Turn { piece: piece as u16, place: new.anchors[piece] }));
                        }
                        next.push(new);
                    }
                    game.place(piece, home);
                }
            }
        }
        Ok(())
    }

    fn is_goal(position: &Position) -> bool {
        position.is_goal
    }

    fn as_exit(&self, position: &Position) -> Option<Position> {
        Some(position.clone())
    }

    fn distinct(&self, found: u64) -> u64 {
        found
    }

    fn anchor(&self, turn: Turn) -> Cell {
        Cell::at(turn.place.into(), self.puzzle.cols)
    }

    fn anchors(&self, position: &Position) -> Vec<Cell> {
        position.anchors.iter().map(|&index| Cell::at(index.into(), self.puzzle.cols)).collect()
    }

    fn position_bytes(&self) -> usize {
        size_of::<Position>() + 2 * self.twins.len() + ALLOCATION
    }
}
