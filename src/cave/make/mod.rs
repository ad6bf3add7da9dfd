//! Makes caves with a proven answer: at random, or by hill-climbing towards a wish.

mod breed;
mod course;
mod design;
mod dungeon;
mod edits;
mod known;
mod rival;
mod shortcuts;
mod suite;

pub use rival::{Challenge, Response};

use std::sync::Arc;

use crate::cave::Cave;
use crate::grid::check_size;
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{
    BROOD, Climb, Finishing, Rejection, Summit, USUAL_GENERATIONS,
};
use crate::{InputError, Limit, Limits};
use breed::{Candidate, Ends};
use known::Known;

/// What a made cave should be like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// The first random map, whatever its answer.
    #[default]
    Any,
    /// Exactly this many pushes.
    Exactly(u64),
    /// This many pushes or more.
    AtLeast(u64),
    /// No plan, although the first-entry bound does not show that. Unlike a number, this is never missed: without such
    /// a map, [`Recipe::make`] fails.
    Impossible,
    /// As many pushes as can be had in the time.
    MostPushes,
    /// As much work for the solver as can be had in the time, in the easiest of the map's eight orientations.
    Hardest,
}

/// How to make a cave. With one version of gridwit, the same recipe gives the same maps in the same order.
///
/// ```
/// use gridwit::cave::{Recipe, Wish};
/// let made = Recipe::new(8, 8)?.wish(Wish::Exactly(6)).seed(1).make(&Default::default())?;
/// assert_eq!(made.pushes, Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    size: (usize, usize),
    walls: f64,
    rocks: f64,
    wish: Wish,
    climb: Climb,
    ends: Ends,
    strips: bool,
    is_unique: bool,
    known: Arc<Known>,
}

/// A cave with its proven answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// The map.
    pub cave: Cave,
    /// Its fewest pushes; `None` if it is impossible.
    pub pushes: Option<u64>,
    /// Whether it meets the wish. If not, it is the nearest map found.
    pub meets_wish: bool,
    /// The limit that kept it from meeting the wish.
    pub limit: Option<Limit>,
    /// Whether every rock is proven to affect the answer, as it is whenever the recipe strips or is unique.
    pub is_stripped: bool,
    /// The generations that were finished. Given to the same recipe's [`Recipe::generations`], they make this map again.
    pub generations: u64,
    /// For a unique cave, the positions that can be reached with no more pushes than the solution has.
    ///
    /// That is the room to go wrong. It has not been compared with what people find hard.
    pub difficulty: Option<u64>,
}

impl Recipe {
    /// A recipe for any map of this size, with 10% walls, 38% rocks and seed 0.
    pub fn new(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols, Cave::MAX_CELLS).map_err(InputError::new)?;
        if rows * cols < 2 {
            return Err(InputError::new("a cave needs at least two cells"));
        }
        Ok(Self {
            size: (rows, cols),
            walls: 0.1,
            rocks: 0.38,
            wish: Wish::Any,
            climb: Climb::default(),
            ends: Ends::Far,
            strips: false,
            is_unique: false,
            known: Arc::default(),
        })
    }

    /// Sets the chances that a cell is a wall or a rock. Climbing towards a wish may drift from them.
    pub fn densities(self, walls: f64, rocks: f64) -> Result<Self, InputError> {
        if !(walls >= 0.0 && rocks >= 0.0 && walls + rocks <= 1.0) {
            return Err(InputError::new(
                "the shares of walls and rocks must be 0 or more, and at most 1 together",
            ));
        }
        Ok(Self {
            walls,
            rocks,
            ..self
        })
    }

    /// Sets what the map should be like.
    #[must_use]
    pub fn wish(self, wish: Wish) -> Self {
        Self { wish, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self {
            climb: Climb { seed, ..self.climb },
            ..self
        }
    }

    /// Stops after this many generations of 16 maps. With neither this nor a time limit, it stops after 2,000.
    #[must_use]
    pub fn generations(self, count: u64) -> Self {
        Self {
            climb: Climb {
                generations: Some(count.max(1)),
                ..self.climb
            },
            ..self
        }
    }

    /// Takes away the rocks that do not affect the answer.
    #[must_use]
    pub fn strip(self, strips: bool) -> Self {
        Self { strips, ..self }
    }

    /// Asks for a puzzle to play: one cheapest plan, which pushes every rock and needs every cell of floor.
    ///
    /// Where it can, the plan also doubles back and returns to rocks. Without a wish the size sets the least number of
    /// pushes. The puzzle takes up at most 16 x 16 cells of the map, the densities are not used, and with
    /// [`Wish::Impossible`] no map is made.
    ///
    /// ```
    /// let (recipe, limits) = (gridwit::cave::Recipe::new(6, 6)?.unique(true), Default::default());
    /// assert_eq!(recipe.make(&limits)?.cave.count_plans(&limits)?.to_u64(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn unique(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
    }

    /// Asks for a cave that is none of these, nor of those that were given before.
    ///
    /// A cave stays the same if it is turned, mirrored or framed in walls. It also does if it is played on for at most the
    /// pushes of its answer, or for any number if it is impossible.
    ///
    /// ```
    /// let (recipe, limits) = (gridwit::cave::Recipe::new(6, 6)?, Default::default());
    /// let first = recipe.make(&limits)?.cave;
    /// assert_ne!(recipe.unlike([&first]).make(&limits)?.cave, first);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn unlike<'a>(mut self, caves: impl IntoIterator<Item = &'a Cave>) -> Self {
        caves.into_iter().for_each(|cave| self.remember(cave));
        self
    }

    fn remember(&mut self, cave: &Cave) {
        Arc::make_mut(&mut self.known).insert(cave);
    }

    /// Makes a cave that has every property asked for: stripped, unique, impossible, or unlike others.
    ///
    /// It fails if a limit is reached before any map has them. A wish for a number may be missed, as [`Made::meets_wish`] tells.
    pub fn make(&self, limits: &Limits) -> Result<Made, Limit> {
        if self.is_unique {
            self.design(limits)
        } else {
            self.breed(limits)
        }
    }

    /// Makes a cave with no regard to [`Self::unique`].
    pub(crate) fn breed(&self, limits: &Limits) -> Result<Made, Limit> {
        let limits = &limits.holding(self.known.bytes);
        let budget = Budget::new(limits);
        if self.wish == Wish::Any {
            return self.draw(&budget);
        }
        let brood = budget.reserve(self.size.0 * self.size.1 * (BROOD as usize + 2))?;
        // Stripping solves the map again for each rock.
        let finishing = if self.strips {
            Finishing::AtDoublings
        } else {
            Finishing::AtOnce
        };
        let summit = Climb {
            finishing,
            ..self.climb
        }
        .run(
            &limits.holding(brood.bytes()),
            |birth| self.child(birth),
            |child, budget| self.finish(child.puzzle.clone(), budget),
        )?;
        Ok(self.conclude(summit))
    }

    /// The first random map that is new.
    fn draw(&self, budget: &Budget) -> Result<Made, Limit> {
        let draws = self
            .climb
            .generations
            .unwrap_or(USUAL_GENERATIONS)
            .saturating_mul(BROOD);
        for number in 0..draws {
            let cave = self.random_between(breed::corners(self.size), &mut self.climb.rng(number));
            let candidate =
                Candidate::solved(cave, budget, budget.limits.thread_count(), u64::MAX)?;
            match self.finish(candidate, budget) {
                Ok(made) => {
                    return Ok(Made {
                        generations: 1 + number / BROOD,
                        ..made
                    });
                }
                Err(Rejection::PassedOver) => budget.check()?,
                Err(Rejection::Stopped(limit)) => return Err(limit),
            }
        }
        Err(Limit::Generations)
    }

    /// Strips the map if that is asked for, and passes it over unless it is new then.
    fn finish(&self, candidate: Candidate, budget: &Budget) -> Result<Made, Rejection> {
        let mut made = candidate.into_made();
        if self.strips {
            made.cave.strip(made.pushes, budget)?;
            made.is_stripped = true;
        }
        self.if_new(made, budget)
    }

    fn if_new(&self, made: Made, budget: &Budget) -> Result<Made, Rejection> {
        if self.known.contains(&made.cave, budget)? {
            Err(Rejection::PassedOver)
        } else {
            Ok(made)
        }
    }

    /// The best map of a climb, with how that climb ended.
    fn conclude(&self, summit: Summit<Made>) -> Made {
        let limit = summit.shortfall(self.is_open_ended(summit.puzzle.pushes));
        Made {
            meets_wish: limit.is_none(),
            limit,
            generations: summit.generations,
            ..summit.puzzle
        }
    }

    /// Whether the wish is for as much as can be had, and a map with this answer has some of it.
    fn is_open_ended(&self, pushes: Option<u64>) -> bool {
        (self.wish == Wish::MostPushes && pushes.is_some()) || self.wish == Wish::Hardest
    }

    /// The size, with no side longer than this.
    fn size_within(&self, side: usize) -> (usize, usize) {
        (self.size.0.min(side), self.size.1.min(side))
    }

    /// A plain recipe for one of several maps, with a seed of its own.
    fn part(&self, number: u64, size: (usize, usize), wish: Wish) -> Self {
        let climb = Climb {
            seed: self.climb.rng(number).u64(..),
            ..self.climb
        };
        Self {
            size,
            wish,
            climb,
            ends: Ends::Far,
            strips: false,
            is_unique: false,
            ..self.clone()
        }
    }

    /// Takes the next map of a pack or a suite, which later ones must differ from. One that was interrupted is dropped,
    /// because it is not the map that its place calls for.
    fn admit(&mut self, made: Result<Made, Limit>, limits: &Limits) -> Result<Made, Limit> {
        if limits.is_cancelled() {
            return Err(Limit::Cancelled);
        }
        made.inspect(|made| self.remember(&made.cave))
    }
}
