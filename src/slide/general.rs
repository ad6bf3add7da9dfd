//! The space for any board: a position is a list of anchors, and its moves come straight from the rules.

use rustc_hash::FxHashSet;

use super::rules::Game;
use super::search::{History, Space, Turn};
use super::{Metric, Puzzle};
use crate::budget::{Budget, Claim};
use crate::{Cell, Direction, Limit};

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
    memory: Claim<'a>,
    budget: &'a Budget<'a>,
}

/// Where one move takes a piece, nearest first, each with the earlier entry and the step that lead there. The first entry
/// is where the piece stands.
pub(super) fn destinations(game: &Game<'_>, piece: usize, metric: Metric) -> Vec<(Cell, usize, Direction)> {
    let (mut reached, mut head) = (vec![(game.anchors[piece], 0, Direction::Up)], 0);
    let mut known = FxHashSet::default();
    while let Some(&(anchor, _, heading)) = reached.get(head) {
        let may_go = |&direction: &Direction| {
            head == 0 || metric == Metric::Moves || (metric == Metric::Slides && direction == heading)
        };
        for direction in Direction::ALL.into_iter().filter(may_go) {
            if let Ok(to) = game.try_step(piece, anchor, direction)
                && to != reached[0].0
                && known.insert(to)
            {
                reached.push((to, head, direction));
            }
        }
        head += 1;
    }
    reached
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
        Self { puzzle, twins, seen: Default::default(), memory: budget.empty_claim(), budget }
    }

    /// Notes a position as part of the next layer, unless it is known.
    fn admit(&mut self, game: &Game<'_>) -> Result<Option<Position>, Limit> {
        let anchors: Box<[u16]> = game.anchors.iter().map(|anchor| anchor.index(self.puzzle.cols) as u16).collect();
        let mut key: Key = self.twins.iter().copied().zip(anchors.iter().copied()).collect();
        key.sort_unstable();
        if self.seen.iter().any(|layer| layer.contains(&key)) {
            return Ok(None);
        }
        // A key, and its share of a table that is being doubled.
        let each = 4 * key.len() + 80;
        self.memory.resize(each * self.seen.iter().map(FxHashSet::len).sum::<usize>())?;
        self.seen[2].insert(key);
        Ok(Some(Position { anchors, is_goal: game.unmet().is_none() }))
    }
}

impl Space for General<'_> {
    type Position = Position;

    const BATCH: usize = 1;

    fn begin(&mut self) -> Result<Position, Limit> {
        self.admit(&Game::new(self.puzzle)).map(|start| start.expect("nothing is known yet"))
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
        for (parent, position) in (first..).zip(parents) {
            let mut game = Game::at(self.puzzle, self.anchors(position));
            for piece in 0..game.anchors.len() {
                let places = destinations(&game, piece, self.puzzle.metric);
                for &(anchor, ..) in &places[1..] {
                    self.budget.check()?;
                    game.place(piece, anchor);
                    if let Some(new) = self.admit(&game)? {
                        history.iter_mut().for_each(|history| {
                            history.push((parent, Turn { piece: piece as u16, place: new.anchors[piece] }))
                        });
                        next.push(new);
                    }
                    game.place(piece, places[0].0);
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
        size_of::<Position>() + 2 * self.twins.len() + 16
    }
}
