//! Breadth-first search for any board: a position is a list of anchors, and its moves come straight from the rules. It is
//! what the packed searches are tested against, and takes the puzzles that are too large for them.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Survey;
use super::Task;
use crate::runtime::budget::Reservation;
use crate::slide::rules::Game;
use crate::{Cell, Limit};

/// What a position takes besides its anchors: in the table, while that doubles, and in the list, with the allocator's share.
const OVERHEAD: usize = 150;

struct Found {
    anchors: Box<[u16]>,
    /// Its number in the list. A root is its own parent.
    parent: usize,
}

struct Walk<'a, 't> {
    task: &'t mut Task<'a>,
    /// For each piece, the first piece that it is interchangeable with.
    twins: Vec<u16>,
    /// Each piece's first twin and its anchor, sorted.
    seen: FxHashSet<Box<[(u16, u16)]>>,
    found: Vec<Found>,
    goals: Vec<usize>,
    memory: Reservation<'a>,
}

impl<'a, 't> Walk<'a, 't> {
    fn new(task: &'t mut Task<'a>) -> Self {
        let (puzzle, memory) = (task.puzzle, task.budget.reserve_nothing());
        let looks: Vec<_> = (0..)
            .zip(&puzzle.pieces)
            .map(|(at, piece)| (&piece.shape, puzzle.is_named(at).then_some(at)))
            .collect();
        let twins = looks
            .iter()
            .filter_map(|look| Some(looks.iter().position(|other| other == look)? as u16))
            .collect();
        Self {
            task,
            twins,
            seen: FxHashSet::default(),
            found: Vec::new(),
            goals: Vec::new(),
            memory,
        }
    }

    fn game(&self, number: usize) -> Game<'a> {
        let puzzle = self.task.puzzle;
        Game::at(
            puzzle,
            self.found[number]
                .anchors
                .iter()
                .map(|&index| Cell::at(index.into(), puzzle.cols))
                .collect(),
        )
    }

    /// Says whether the position is new.
    fn admit(&mut self, game: &Game<'_>, parent: Option<usize>) -> Result<bool, Limit> {
        let anchors: Box<[u16]> = game
            .anchors
            .iter()
            .map(|anchor| anchor.index(self.task.puzzle.cols) as u16)
            .collect();
        let mut key: Box<[_]> = self
            .twins
            .iter()
            .copied()
            .zip(anchors.iter().copied())
            .collect();
        key.sort_unstable();
        if !self.seen.insert(key) {
            return Ok(false);
        }
        self.memory.grow(OVERHEAD + 3 * size_of_val(&*anchors))?;
        self.goals
            .extend(game.unmet().is_none().then_some(self.found.len()));
        self.found.push(Found {
            anchors,
            parent: parent.unwrap_or(self.found.len()),
        });
        self.task.positions += 1;
        Ok(true)
    }

    /// The next layer. It is left unfinished at a goal, unless it has to be `whole`.
    fn after(&mut self, layer: Range<usize>, is_whole: bool) -> Result<Range<usize>, Limit> {
        for parent in layer.clone() {
            if !is_whole && !self.goals.is_empty() {
                break;
            }
            let mut game = self.game(parent);
            for piece in 0..game.anchors.len() {
                let home = game.anchors[piece];
                for anchor in game.reach(piece).anchors() {
                    self.task.budget.check()?;
                    game.place(piece, anchor);
                    self.admit(&game, Some(parent))?;
                    game.place(piece, home);
                }
            }
        }
        Ok(layer.end..self.found.len())
    }

    /// From the start until the goal, or to the end.
    fn spread(&mut self, to_the_end: bool) -> Result<(), Limit> {
        let mut openings = Vec::new();
        for (opening, (_, game)) in self.task.openings().enumerate() {
            openings.extend(self.admit(&game, None)?.then_some(opening));
        }
        let mut layer = 0..self.found.len();
        for depth in 1.. {
            if !self.task.is_decided {
                match self.goals.first() {
                    Some(&goal) => self.offer(goal, &openings),
                    None => self.task.raise_bound(depth),
                }
                self.task.is_decided = !self.goals.is_empty() || layer.is_empty();
            }
            if layer.is_empty() || (self.task.is_decided && !to_the_end) {
                break;
            }
            layer = self.after(layer, to_the_end)?;
        }
        Ok(())
    }

    fn offer(&mut self, mut at: usize, openings: &[usize]) {
        let mut turns = Vec::new();
        while self.found[at].parent != at {
            let (before, after) = (
                self.game(self.found[at].parent).anchors,
                self.game(at).anchors,
            );
            turns.extend(
                (0..after.len())
                    .find(|&piece| before[piece] != after[piece])
                    .map(|piece| (piece, after[piece])),
            );
            at = self.found[at].parent;
        }
        self.task.offer(openings[at], turns.into_iter().rev());
    }
}

pub(super) fn solve(task: &mut Task<'_>) -> Result<(), Limit> {
    Walk::new(task).spread(false)
}

/// Counts the positions, and then searches outwards from all goal positions at once.
pub(super) fn survey(task: &mut Task<'_>) -> Result<Survey, Limit> {
    let mut walk = Walk::new(task);
    walk.spread(true)?;
    let (positions, mut farthest) = (walk.found.len() as u64, None);
    let first_pass = (walk.found.len(), std::mem::take(&mut walk.goals));
    walk.seen.clear();
    for &goal in &first_pass.1 {
        walk.admit(&walk.game(goal), None)?;
    }
    let mut layer = first_pass.0..walk.found.len();
    for distance in 0.. {
        if layer.is_empty() {
            break;
        }
        farthest = Some((distance, walk.game(layer.start).to_puzzle()));
        layer = walk.after(layer, true)?;
    }
    Ok(Survey {
        positions,
        farthest,
    })
}
