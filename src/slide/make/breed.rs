//! Random arrangements, their children, and how far from the goal each can get.

use fastrand::Rng;

use super::block::{Block, Size, arrangement};
use super::trial::{MEMORY_OF_A_CHECK, MEMORY_OF_A_CHILD, Trial};
use super::{NAMES, Recipe, Wish};
use crate::budget::Budget;
use crate::climb::{Birth, Rated, Rejection, Standing};
use crate::slide::Position;
use crate::{Cell, Limit, Verdict};

/// Starting again soon pays, because the pieces of a crowded board cannot be changed little by little.
const PATIENCE: u64 = 60;

/// A shape that is listed twice is twice as likely.
const CARS: &[Size] = &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 3), (3, 1)];
const SMALL_PIECES: &[Size] = &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 1)];

pub(super) fn env(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

/// An arrangement with its proven minimum.
#[derive(Clone)]
pub(super) struct Candidate {
    pub blocks: Vec<Block>,
    pub cost: u64,
}

impl Recipe {
    /// Adds random pieces while more than `gaps` cells are free.
    fn fill(&self, blocks: &mut Vec<Block>, gaps: usize, rng: &mut Rng) {
        let (rows, cols) = self.size;
        let custom: Option<Vec<Size>> = std::env::var("SHAPES").ok().map(|text| {
            text.split(',')
                .map(|s| ((s.as_bytes()[0] - 48) as usize, (s.as_bytes()[1] - 48) as usize))
                .flat_map(|(a, b)| [(a, b), (b, a)])
                .filter(|&(a, b)| a <= rows && b <= cols)
                .collect()
        });
        let shapes = custom.as_deref().unwrap_or(if self.is_rush { CARS } else { SMALL_PIECES });
        let most = env("MOST", NAMES.len());
        let sorted = env("SORTED", 0);
        let mut free = rows * cols - blocks.iter().map(|block| block.area()).sum::<usize>();
        let mut below = |end: usize| rng.u32(..end as u32) as usize;
        let tries = env("TRIES", 8) * rows * cols;
        for attempt in 0..tries {
            let size = shapes[below(shapes.len())];
            let block = Block { first: Cell::new(below(rows + 1 - size.0), below(cols + 1 - size.1)), size };
            // A car in the red one's lane is either in the way for ever, or hardly at all.
            let shares_lane = self.is_rush && size.0 == 1 && block.first.row == blocks[0].first.row;
            let fits = free >= gaps + block.area() && blocks.iter().all(|other| !other.overlaps(block));
            if sorted > 0 && block.area() * tries <= sorted * (tries - attempt - 1) {
                continue;
            }
            if fits && !shares_lane && blocks.len() < most {
                free -= block.area();
                blocks.push(block);
            }
        }
    }

    /// A new arrangement, in the position that is farthest from the goal of all that it reaches.
    pub(super) fn child(&self, birth: Birth<'_, Candidate>) -> Result<Rated<Candidate>, Rejection> {
        let Birth { parent, mut rng, budget, .. } = birth;
        let mut blocks = match parent {
            // A change near the goal is likelier to keep it within reach, and one far from it to lengthen the way.
            Some(parent) if rng.bool() => self.advanced(parent, rng.u64(..=parent.cost), budget)?.blocks,
            Some(parent) => parent.blocks.clone(),
            None => vec![self.goal()],
        };
        for _ in 0..rng.usize(1..=3).min(blocks.len() - 1) {
            blocks.swap_remove(rng.u32(1..blocks.len() as u32) as usize);
        }
        let cells = (self.size.0 * self.size.1) as u32;
        let mut gaps = if self.is_rush { rng.u32(cells / 6..=cells / 3) } else { 2 + rng.u32(..4) / 3 };
        if env("G1", 0) > 0 {
            gaps = rng.u32(env("G0", 0) as u32..=env("G1", 0) as u32);
        }
        self.fill(&mut blocks, gaps as usize, &mut rng);
        let trial = Trial::new(budget, env("MEM", MEMORY_OF_A_CHILD as usize) as u64);
        let survey = self.puzzle(&blocks).explore(&trial.limits).survey.map_err(|limit| trial.blame(limit))?;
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
            patience: env("PAT", PATIENCE as usize) as u64,
        })
    }

    /// The position on a cheapest plan from which `cost` is left. A cheaper way from there would make the plan cheaper.
    pub(super) fn advanced(&self, from: &Candidate, cost: u64, budget: &Budget) -> Result<Candidate, Limit> {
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
            position.play(one.clone()).expect("the solver's plan is legal");
        }
        assert_eq!(position.cost() + cost, from.cost, "each move of the solver's plan costs 1");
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
        let trial = Trial::new(budget, env("CHECK", MEMORY_OF_A_CHECK as usize) as u64);
        match self.puzzle(blocks).solve(&trial.limits).verdict {
            Verdict::Solved { cost: minimum, .. } => Ok(minimum < cost),
            Verdict::Impossible => Ok(false),
            Verdict::Unknown { best: Some((found, _)), .. } if found < cost => Ok(true),
            Verdict::Unknown { lower_bound, .. } if lower_bound >= cost => Ok(false),
            Verdict::Unknown { limit, .. } => Err(trial.blame(limit)),
        }
    }
}
