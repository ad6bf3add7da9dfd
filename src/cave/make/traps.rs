//! Traps: small caves on which a solver that takes a [`Shortcut`] gives a wrong answer.
//!
//! Nothing measures how near a cave is to being a trap. So the climb heads for caves with a fair
//! number of pushes, drifts among them, and tries the shortcut on each until one refutes it.

use super::random::solve_child;
use super::shortcuts::Shortcut;
use super::solved::SolvedCave;
use super::{Made, Recipe, edits};
use crate::cave::{Cave, Tile};
use crate::runtime::hill_climbing::{Candidate, ChildRequest, Rejection, Suitability};
use crate::{Cell, Limit, Limits};

/// Pushes beyond this number add no fitness. With more, a cave is no likelier to be a trap, only
/// slower to try.
const MOST_PUSHES_REWARDED: u64 = 8;

impl Recipe {
    /// A cave that has a plan, and that the shortcut gets wrong. It must fit on small bit planes.
    pub(super) fn make_trap(&self, shortcut: Shortcut, limits: &Limits) -> Result<Made, Limit> {
        let outcome = self.climb.run(
            limits,
            |request| self.trap_child(shortcut, request),
            |trap, budget| self.finish(trap.clone(), budget),
        )?;
        Ok(self.report(outcome))
    }

    fn trap_child(
        &self,
        shortcut: Shortcut,
        mut request: ChildRequest<'_, SolvedCave>,
    ) -> Result<Candidate<SolvedCave>, Rejection> {
        let mut cave = self.random.child(&mut request)?;
        if shortcut == Shortcut::DropLoneRocks {
            cave = with_lone_rock(&cave);
        }
        let child = solve_child(cave, &request)?;
        let Some(pushes) = child.pushes else {
            return Ok(child.into_candidate(Suitability::Infeasible, None));
        };
        let suitability = if shortcut.answer(&child.cave)? == Some(pushes) {
            Suitability::Infeasible
        } else {
            Suitability::Ideal
        };
        let fitness = pushes.min(MOST_PUSHES_REWARDED) as i64;
        Ok(child.into_candidate(suitability, Some(fitness)))
    }
}

/// The map with a rock in its middle and floor all around it, which chance would seldom give. The
/// ends stay where they are.
fn with_lone_rock(cave: &Cave) -> Cave {
    let (rows, cols) = cave.size();
    let middle = Cell::new(rows / 2, cols / 2);
    let tile_at = |cell: Cell| match cave.tile_at(cell) {
        end @ (Tile::Explorer | Tile::Treasure) => end,
        _ if cell == middle => Tile::Rock,
        _ if cell.king_distance(middle) == 1 => Tile::Floor,
        old => old,
    };
    edits::from_fn(cave.size(), tile_at).expect("the ends stay")
}
