//! Random maps, their children, and how near each comes to a wish.

use fastrand::Rng;

use super::edits::{drawn, mutated, turned};
use super::{Made, Recipe, Wish};
use crate::cave::solver::why::answer;
use crate::cave::solver::{Approach, Attempt};
use crate::cave::{Cave, Plan, Tile};
use crate::grid::Placement;
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Birth, PATIENCE, Rated, Rejection, Standing};
use crate::{Cell, Limit, Verdict};

/// The solver's steps that any child may take. One far harder than its parent is given up, lest it take all the time.
const STEPS_OF_ANY_CHILD: u64 = 100_000;

/// Where a climb puts the explorer and the treasure at first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ends {
    /// Any two cells.
    Anywhere,
    /// As often in opposite corners, where many pushes come sooner.
    Far,
    /// These, for good.
    Fixed([Cell; 2]),
}

/// The bottom left and the top right.
pub(super) fn corners((rows, cols): (usize, usize)) -> [Cell; 2] {
    [Cell::new(rows - 1, 0), Cell::new(0, cols - 1)]
}

/// A map that is solved.
#[derive(Clone)]
pub(super) struct Candidate {
    pub cave: Cave,
    pub pushes: Option<u64>,
    pub plan: Option<Plan>,
    steps: u64,
    is_plainly_impossible: bool,
}

impl Candidate {
    pub fn solved(
        cave: Cave,
        budget: &Budget,
        threads: usize,
        most_steps: u64,
    ) -> Result<Self, Limit> {
        let Attempt {
            verdict,
            effort,
            is_plainly_impossible,
            ..
        } = Attempt::new(
            &cave,
            budget,
            Approach {
                most_steps,
                ..Approach::new(threads)
            },
        );
        let pushes = answer(&verdict)?;
        let plan = if let Verdict::Solved { plan, .. } = verdict {
            Some(plan)
        } else {
            None
        };
        Ok(Self {
            cave,
            pushes,
            plan,
            steps: effort.steps(),
            is_plainly_impossible,
        })
    }

    /// Takes the steps of its easiest orientation, or of the first one that takes fewer than `steps_to_beat`.
    fn turn(&mut self, steps_to_beat: u64, budget: &Budget) -> Result<(), Limit> {
        for symmetry in 1..Placement::SYMMETRIES {
            if self.steps < steps_to_beat {
                break;
            }
            match Self::solved(turned(&self.cave, symmetry), budget, 1, self.steps) {
                Ok(other) => self.steps = self.steps.min(other.steps),
                // It takes more steps than the easiest so far.
                Err(Limit::Effort) => budget.check()?,
                Err(limit) => return Err(limit),
            }
        }
        Ok(())
    }

    /// A height of `None` is below all others.
    pub fn rated(self, standing: Standing, height: Option<i64>) -> Rated<Self> {
        // Few changes open a map that is shut so plainly.
        let patience = if self.is_plainly_impossible {
            PATIENCE / 20
        } else {
            PATIENCE
        };
        Rated {
            puzzle: self,
            standing,
            height: height.unwrap_or(i64::MIN),
            patience,
        }
    }

    /// As the outcome of one generation that met its wish.
    pub fn into_made(self) -> Made {
        Made {
            cave: self.cave,
            pushes: self.pushes,
            meets_wish: true,
            limit: None,
            is_stripped: false,
            generations: 1,
            difficulty: None,
        }
    }
}

impl Recipe {
    fn random_tile(&self, rng: &mut Rng) -> Tile {
        match rng.f64() {
            chance if chance < self.walls => Tile::Wall,
            chance if chance < self.walls + self.rocks => Tile::Rock,
            _ => Tile::Floor,
        }
    }

    pub(super) fn random_between(&self, [explorer, treasure]: [Cell; 2], rng: &mut Rng) -> Cave {
        let tile = |cell| match self.random_tile(rng) {
            _ if cell == explorer => Tile::Explorer,
            _ if cell == treasure => Tile::Treasure,
            tile => tile,
        };
        drawn(self.size, tile).expect("the ends are two cells of the map")
    }

    /// The map with new tiles in a square of three by three. The ends stay.
    pub(super) fn redrawn_around(&self, cave: &Cave, middle: Cell, rng: &mut Rng) -> Cave {
        let tile = |cell: Cell| match cave.tiles[cell.index(cave.cols)] {
            end @ (Tile::Explorer | Tile::Treasure) => end,
            _ if cell.king_distance(middle) <= 1 => self.random_tile(rng),
            old => old,
        };
        drawn(self.size, tile).expect("the ends stay")
    }

    pub(super) fn random(&self, rng: &mut Rng) -> Cave {
        let (cells, cols) = ((self.size.0 * self.size.1) as u32, self.size.1);
        match self.ends {
            Ends::Fixed(ends) => self.random_between(ends, rng),
            // The first four symmetries keep the size.
            Ends::Far if rng.bool() => {
                turned(&self.random_between(corners(self.size), rng), rng.u8(..4))
            }
            Ends::Far | Ends::Anywhere => {
                let explorer = rng.u32(..cells);
                let treasure = (explorer + rng.u32(1..cells)) % cells;
                self.random_between(
                    [explorer, treasure].map(|index| Cell::at(index as usize, cols)),
                    rng,
                )
            }
        }
    }

    /// A random map, or one much like the parent.
    pub(super) fn offspring(
        &self,
        birth: &mut Birth<'_, Candidate>,
    ) -> Result<Candidate, Rejection> {
        self.shaped_offspring(birth, std::convert::identity)
    }

    pub(super) fn shaped_offspring(
        &self,
        birth: &mut Birth<'_, Candidate>,
        shape: fn(Cave) -> Cave,
    ) -> Result<Candidate, Rejection> {
        let (cave, most_steps) = match birth.parent {
            Some(parent) => (
                mutated(parent.cave.clone(), &mut birth.rng),
                STEPS_OF_ANY_CHILD + 4 * parent.steps,
            ),
            None => (
                self.random(&mut birth.rng),
                STEPS_OF_ANY_CHILD << birth.stale.min(30),
            ),
        };
        if matches!(self.ends, Ends::Fixed(ends) if ends != [cave.explorer, cave.treasure]) {
            return Err(Rejection::PassedOver);
        }
        Ok(Candidate::solved(shape(cave), birth.budget, 1, most_steps)?)
    }

    pub(super) fn child(
        &self,
        mut birth: Birth<'_, Candidate>,
    ) -> Result<Rated<Candidate>, Rejection> {
        let mut child = self.offspring(&mut birth)?;
        if self.wish == Wish::Hardest {
            child.turn(birth.parent.map_or(0, |parent| parent.steps), birth.budget)?;
        }
        let is_met = self.is_met(&child);
        let pushes = child.pushes.map(|pushes| pushes as i64);
        let height = match self.wish {
            Wish::Exactly(wanted) => {
                pushes.map(|pushes| -(wanted.min(u32::MAX.into()) as i64 - pushes).abs())
            }
            Wish::Hardest => Some(child.steps as i64),
            Wish::Impossible if is_met => Some(child.steps as i64),
            // Impossible maps lie next to those with many pushes.
            _ => pushes,
        };
        let standing = match self.wish {
            _ if is_met => Standing::Ideal,
            // That is a property, and no map is nearly impossible.
            Wish::Impossible => Standing::Unfit,
            _ => Standing::Short,
        };
        Ok(child.rated(standing, height))
    }

    pub(super) fn is_met(&self, candidate: &Candidate) -> bool {
        match self.wish {
            Wish::Any => true,
            Wish::Exactly(pushes) => candidate.pushes == Some(pushes),
            Wish::AtLeast(pushes) => candidate.pushes >= Some(pushes),
            Wish::Impossible => candidate.pushes.is_none() && !candidate.is_plainly_impossible,
            Wish::MostPushes | Wish::Hardest => false,
        }
    }
}
