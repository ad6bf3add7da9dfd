//! Random arrangements, their children, and how far from the goal each can get.

use super::block::{Block, arrangement};
use super::trial::{MEMORY_OF_A_CHECK, MEMORY_OF_A_CHILD, Trial};
use super::{Recipe, Wish};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Birth, Rated, Rejection, Standing};
use crate::slide::Position;
use crate::{Limit, Verdict};

/// Starting again soon pays, because the pieces of a crowded board cannot be changed little by little.
const PATIENCE: u64 = 60;

/// A child lacks up to this many of its parent's pieces, and has new ones in their place.
const MOST_REPLACED: u32 = 3;

/// An arrangement with its proven minimum.
#[derive(Clone)]
pub(super) struct Candidate {
    pub blocks: Vec<Block>,
    pub cost: u64,
}

impl Recipe {
    /// A new arrangement, in the position that is farthest from the goal of all that it reaches.
    pub(super) fn child(&self, birth: Birth<'_, Candidate>) -> Result<Rated<Candidate>, Rejection> {
        let Birth {
            parent,
            mut rng,
            budget,
            ..
        } = birth;
        let mut blocks = match parent {
            // A change near the goal is likelier to keep it within reach, and one far from it to lengthen the way.
            Some(parent) if rng.bool() => {
                self.advanced(parent, rng.u64(..=parent.cost), budget)?
                    .blocks
            }
            Some(parent) => parent.blocks.clone(),
            None => vec![self.goal()],
        };
        for _ in 0..rng.u32(1..=MOST_REPLACED).min(blocks.len() as u32 - 1) {
            blocks.swap_remove(rng.u32(1..blocks.len() as u32) as usize);
        }
        self.fill(&mut blocks, &mut rng);
        let trial = Trial::new(budget, MEMORY_OF_A_CHILD);
        let survey = self
            .puzzle(&blocks)
            .explore(&trial.limits)
            .survey
            .map_err(|limit| trial.blame(limit))?;
        let (cost, farthest) = survey.farthest.ok_or(Rejection::PassedOver)?;
        let standing = match self.wish {
            // A board that is solved already is no puzzle.
            _ if cost == 0 => Standing::Unfit,
            Wish::Exactly(wanted) | Wish::AtLeast(wanted) if cost >= wanted => Standing::Ideal,
            _ => Standing::Short,
        };
        let blocks = arrangement(&farthest).expect("it has the same pieces and goal");
        Ok(Rated {
            puzzle: Candidate { blocks, cost },
            standing,
            height: cost as i64,
            patience: PATIENCE,
        })
    }

    /// The position on a cheapest plan from which `cost` is left. A cheaper way from there would make the plan cheaper.
    pub(super) fn advanced(
        &self,
        from: &Candidate,
        cost: u64,
        budget: &Budget,
    ) -> Result<Candidate, Limit> {
        if cost == from.cost {
            return Ok(from.clone());
        }
        let puzzle = self.puzzle(&from.blocks);
        let trial = Trial::new(budget, MEMORY_OF_A_CHECK);
        let plan = match puzzle.solve(&trial.limits).verdict {
            Verdict::Solved { plan, .. } => plan,
            Verdict::Unknown { limit, .. } => return Err(trial.blame(limit)),
            Verdict::Impossible => unreachable!("a candidate has a plan"),
        };
        let mut position = Position::new(&puzzle);
        for one in plan.moves().iter().take((from.cost - cost) as usize) {
            position
                .play(one.clone())
                .expect("the solver's plan is legal");
        }
        assert_eq!(
            position.cost() + cost,
            from.cost,
            "each move of the solver's plan costs 1"
        );
        let blocks = arrangement(position.rest()).expect("it has the same pieces and goal");
        Ok(Candidate { blocks, cost })
    }

    /// Takes away the pieces that the minimum does not depend on. One pass is enough, since fewer pieces never hurt.
    pub(super) fn strip(&self, candidate: &mut Candidate, budget: &Budget) -> Result<(), Limit> {
        for number in (1..candidate.blocks.len()).rev() {
            let mut without = candidate.blocks.clone();
            without.remove(number);
            if !self.has_plan_below(&without, candidate.cost, budget)? {
                candidate.blocks = without;
            }
        }
        Ok(())
    }

    fn has_plan_below(&self, blocks: &[Block], cost: u64, budget: &Budget) -> Result<bool, Limit> {
        let trial = Trial::new(budget, MEMORY_OF_A_CHECK);
        match self.puzzle(blocks).solve(&trial.limits).verdict {
            Verdict::Solved { cost: minimum, .. } => Ok(minimum < cost),
            Verdict::Impossible => Ok(false),
            Verdict::Unknown {
                best: Some((found, _)),
                ..
            } if found < cost => Ok(true),
            Verdict::Unknown { lower_bound, .. } if lower_bound >= cost => Ok(false),
            Verdict::Unknown { limit, .. } => Err(trial.blame(limit)),
        }
    }
}
