//! Searches that go to the end: all that the start reaches, and how far from the goal that lies.

use super::layers::{Layers, Watch};
use super::moves::Entry;
use super::solver::Solver;
use crate::Limit;
use crate::slide::Survey;
use crate::slide::rules::Game;

impl<const C: usize, const W: usize> Solver<'_, '_, C, W> {
    /// Counts what the start reaches. If the puzzle is not solved yet, this solves it on the way.
    pub(super) fn survey(&mut self) -> Result<Survey, Limit> {
        let (board, puzzle) = (self.board, self.task.puzzle);
        // With only one goal position, the search from there finds all that the start reaches, so it is the only one.
        if puzzle.goal.len() == puzzle.pieces.len() && self.task.best.is_some() {
            return self.farthest(
                vec![Entry::fresh(board.shared_key(board.wanted_keys()))],
                None,
            );
        }
        let mut all = Layers::new(board, self.roots(), !self.task.is_decided, &mut self.hands)?;
        while all.len() > 0 {
            if !self.task.is_decided {
                let goal = all.keys().find(|&key| board.is_goal(key));
                match goal {
                    Some(goal) => self.conclude(self.way_to(&all, goal)),
                    None => self.task.raise_bound(all.depth + 1),
                }
                all.trail.take_if(|_| goal.is_some());
            }
            all.advance(
                Watch {
                    gathers_exits: true,
                    ..Watch::default()
                },
                &mut self.hands,
            )?;
        }
        self.task.is_decided = true;
        let (positions, exits) = (all.distinct(), std::mem::take(&mut all.exits));
        drop(all);
        if self.task.best.is_none() {
            Ok(Survey {
                positions,
                farthest: None,
            })
        } else {
            self.farthest(exits, Some(positions))
        }
    }

    fn farthest(&mut self, exits: Vec<Entry<W>>, positions: Option<u64>) -> Result<Survey, Limit> {
        let (mut outwards, mut last) = (
            Layers::new(self.board, exits, false, &mut self.hands)?,
            None,
        );
        while outwards.len() > 0 {
            outwards.advance_outwards(None, &mut self.hands)?;
            // The greatest key, so that the threads do not choose.
            let first_shard = outwards.now.iter().find(|shard| !shard.is_empty());
            let key = first_shard.and_then(|shard| shard.iter().map(|entry| entry.key).max());
            last = key.map(|key| (outwards.depth, key)).or(last);
        }
        let puzzle = self.task.puzzle;
        let hardest = |(distance, key)| {
            (
                distance,
                Game::at(puzzle, self.board.anchors_of(key)).to_puzzle(),
            )
        };
        let farthest = Some(last.map_or_else(|| (0, puzzle.clone()), hardest));
        Ok(Survey {
            positions: positions.unwrap_or(outwards.distinct()),
            farthest,
        })
    }
}
