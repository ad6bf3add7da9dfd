//! Ordinary caves: a random one, or one that a climb has brought to meet a [`Wish`].

use super::solved::SolvedCave;
use super::{Made, Recipe, Wish, edits};
use crate::grid::Placement;
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{
    CHILDREN_PER_GENERATION, Candidate, ChildRequest, DEFAULT_GENERATIONS, FinishSchedule,
    HillClimb, Rejection, Suitability,
};
use crate::{Limit, Limits};

/// The maps that a climb holds at once, at a byte a cell: the children, the parent and the best.
const MAPS_HELD: usize = CHILDREN_PER_GENERATION as usize + 2;

impl Recipe {
    /// Makes an ordinary cave. This is [`Self::make`] with no regard to [`Self::unique`].
    pub(crate) fn make_ordinary(&self, limits: &Limits) -> Result<Made, Limit> {
        let limits = &limits.holding(self.earlier.bytes());
        let budget = Budget::new(limits);
        if self.wish == Wish::Any {
            return self.first_new_random_cave(&budget);
        }
        let (rows, cols) = self.random.size;
        let memory_of_maps = budget.reserve(rows * cols * MAPS_HELD)?;
        // Stripping solves the map again for each rock, which is too slow for every improvement.
        let finish_schedule = if self.strips {
            FinishSchedule::AtPowersOfTwo
        } else {
            FinishSchedule::EveryGeneration
        };
        let climb = HillClimb {
            finish_schedule,
            ..self.climb
        };
        let outcome = climb.run(
            &limits.holding(memory_of_maps.bytes()),
            |request| self.ordinary_child(request),
            |solved, budget| self.finish(solved.clone(), budget),
        )?;
        Ok(self.report(outcome))
    }

    /// Draws maps until one is no duplicate. The draws count as generations, as a climb's would.
    fn first_new_random_cave(&self, budget: &Budget) -> Result<Made, Limit> {
        let most_generations = self.climb.generations.unwrap_or(DEFAULT_GENERATIONS);
        for number in 0..most_generations.saturating_mul(CHILDREN_PER_GENERATION) {
            let rng = &mut self.climb.rng(number);
            let cave = self.random.draw_corner_to_corner(rng);
            let solved = SolvedCave::with_all_threads(cave, budget)?;
            match self.finish(solved, budget) {
                Ok(made) => {
                    return Ok(Made {
                        generations: 1 + number / CHILDREN_PER_GENERATION,
                        ..made
                    });
                }
                Err(Rejection::Skipped) => budget.check()?,
                Err(Rejection::Stopped(limit)) => return Err(limit),
            }
        }
        Err(Limit::Generations)
    }

    fn ordinary_child(
        &self,
        mut request: ChildRequest<'_, SolvedCave>,
    ) -> Result<Candidate<SolvedCave>, Rejection> {
        let mut child = self.random.solved_child(&mut request)?;
        if self.wish == Wish::Hardest {
            let parents_steps = request.parent.map_or(0, |parent| parent.solver_steps);
            child.solver_steps = steps_when_easiest(&child, parents_steps, request.budget)?;
        }
        let suitability = suitability(self.wish, &child);
        let fitness = fitness(self.wish, &child);
        Ok(child.into_candidate(suitability, fitness))
    }
}

fn suitability(wish: Wish, solved: &SolvedCave) -> Suitability {
    if wish.is_met_by(solved) {
        Suitability::Ideal
    } else if wish == Wish::Impossible {
        // That is a property rather than a number, and no map is nearly impossible.
        Suitability::Infeasible
    } else {
        Suitability::MissesWish
    }
}

/// How near a cave comes to the wish. `None`, for an impossible cave of no use, is below all else.
fn fitness(wish: Wish, solved: &SolvedCave) -> Option<i64> {
    match wish {
        Wish::Exactly(wanted) => {
            // No answer needs more than 32 bits, and the cap keeps the difference from overflowing.
            let wanted = wanted.min(u32::MAX.into());
            Some(-(solved.pushes?.abs_diff(wanted) as i64))
        }
        Wish::Hardest => Some(solved.solver_steps as i64),
        Wish::Impossible if wish.is_met_by(solved) => Some(solved.solver_steps as i64),
        // Impossible maps lie next to those with many pushes, so the climb for them goes that way
        // too.
        Wish::Impossible | Wish::Any | Wish::AtLeast(_) | Wish::MostPushes => {
            Some(solved.pushes? as i64)
        }
    }
}

/// The solver's steps in the easiest of the cave's eight orientations. Otherwise the climb would
/// find maps that are hard only because of the order in which the solver happens to try things.
///
/// It stops at the first orientation that takes fewer than `steps_to_beat`, since the cave then
/// cannot replace its parent anyway.
fn steps_when_easiest(
    solved: &SolvedCave,
    steps_to_beat: u64,
    budget: &Budget,
) -> Result<u64, Limit> {
    let mut fewest_steps = solved.solver_steps;
    for symmetry in 1..Placement::SYMMETRIES {
        if fewest_steps < steps_to_beat {
            break;
        }
        let turned = edits::turned(&solved.cave, symmetry);
        match SolvedCave::within_steps(turned, fewest_steps, budget) {
            Ok(turned) => fewest_steps = fewest_steps.min(turned.solver_steps),
            // This orientation takes more steps than the easiest so far.
            Err(Limit::Effort) => budget.check()?,
            Err(limit) => return Err(limit),
        }
    }
    Ok(fewest_steps)
}
