//! Maps on which another program fails.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::breed::Candidate;
use super::edits::simpler;
use super::known::Known;
use super::suite::SMALL_TESTS;
use super::{Made, Recipe};
use crate::cave::Cave;
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Birth, Climb, Rejection, Standing};
use crate::{Limit, Limits};

/// The time for all the work, if the limits give none.
const USUAL_TIME: Duration = Duration::from_secs(10);

/// One small test gets this share of the time to be made, and as much to be answered.
const SMALL_TEST_SHARE: u32 = 10;

/// The last of this many parts of the time is kept for shrinking a map that the rival fails.
const SHRINKING_SHARE: u32 = 5;

/// What a rival made of a cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// These fewest pushes; `None` for impossible.
    Answer(Option<u64>),
    /// Something that is no answer.
    Nonsense,
    /// Nothing in the time.
    Late,
    /// It ended abnormally.
    Crashed,
}

/// A cave that a rival failed, or else the one that it was slowest on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Challenge {
    /// It meets the wish if the rival answered wrongly or crashed. Its limit is the one that ended the search for such a
    /// map, or the shrinking.
    pub made: Made,
    /// What the rival made of it.
    pub response: Response,
    /// How long the rival ran.
    pub elapsed: Duration,
    /// Whether the rival fails on no [new](Recipe::unlike) map with a row, a column, a wall or a rock less, or with a
    /// wall for a rock.
    pub is_minimal: bool,
}

type Rival<'a> = &'a (dyn Fn(&Cave, Duration) -> Response + Sync);

impl Challenge {
    fn new(made: Made, rival: Rival<'_>, allowed: Duration) -> Self {
        let (began, response) = (Instant::now(), rival(&made.cave, allowed));
        let meets_wish = response != Response::Late && response != Response::Answer(made.pushes);
        Self {
            made: Made { meets_wish, ..made },
            response,
            elapsed: began.elapsed(),
            is_minimal: false,
        }
    }

    /// A wrong answer stays one, for a crash on some odd small map would be another fault.
    fn shrink(
        &mut self,
        rival: Rival<'_>,
        known: &Known,
        budget: &Budget,
        time: Duration,
    ) -> Result<(), Limit> {
        // The changes are tried in a circle, since those that have just failed are the least likely to work next.
        let mut first = 0;
        'smaller: loop {
            let cave = self.made.cave.clone();
            let changes = || simpler(&cave).enumerate();
            for (number, simple) in changes().skip(first).chain(changes().take(first)) {
                budget.check()?;
                if known.contains(&simple, budget)? {
                    continue;
                }
                let solved = Candidate::solved(simple, budget, 1, u64::MAX)?;
                let made = Made {
                    generations: self.made.generations,
                    ..solved.into_made()
                };
                let allowed = (4 * self.elapsed)
                    .max(time / SMALL_TEST_SHARE)
                    .min(time.saturating_sub(budget.elapsed()));
                let trial = Self::new(made, rival, allowed);
                if trial.made.meets_wish
                    && std::mem::discriminant(&trial.response)
                        == std::mem::discriminant(&self.response)
                {
                    (*self, first) = (trial, number);
                    continue 'smaller;
                }
            }
            return budget.check();
        }
    }
}

impl Recipe {
    /// Looks for a cave of at most this size that `rival` gets wrong, and shrinks it. Failing that, breeds one that it is slow on.
    ///
    /// `rival` is called for one cave at a time, with the time that it may take. The wish is not used. Without a time limit
    /// the work takes 10 s, and since it goes by the clock, a seed does not repeat it.
    ///
    /// ```
    /// use gridwit::cave::{Recipe, Response};
    /// let challenge = Recipe::new(6, 6)?.against(|_, _| Response::Answer(Some(0)), &Default::default())?;
    /// assert!(challenge.made.meets_wish && challenge.made.pushes != Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn against(
        &self,
        rival: impl Fn(&Cave, Duration) -> Response + Sync,
        limits: &Limits,
    ) -> Result<Challenge, Limit> {
        let time = limits.time.unwrap_or(USUAL_TIME);
        let limits = &limits.clone().time(time);
        let (budget, best) = (&Budget::new(limits), Mutex::new(None::<Challenge>));
        // Says whether the rival failed, and how long it took.
        let challenge = |made: Made, allowed: Duration| {
            let (trial, mut best) = (
                Challenge::new(made, &rival, allowed),
                best.lock().unwrap_or_else(PoisonError::into_inner),
            );
            let rank = |challenge: &Challenge| (challenge.made.meets_wish, challenge.elapsed);
            let (has_failed, elapsed) = rank(&trial);
            if best
                .as_ref()
                .is_none_or(|best| rank(best) < (has_failed, elapsed))
            {
                *best = Some(trial);
            }
            (has_failed, elapsed)
        };
        let share = time / SMALL_TEST_SHARE;
        let tests = (0..)
            .zip(SMALL_TESTS.iter().cycle())
            .take_while(|_| budget.elapsed() < time / 2 && budget.check().is_ok());
        let tests = tests.skip(usize::from(self.knows_smallest_map(limits)));
        let mut small_maps = tests.filter_map(|(number, &(_, test))| {
            self.test(number, test, &limits.clone().time(share)).ok()
        });
        let mut search_limit = None;
        if !small_maps.any(|made| challenge(made, share).0) {
            let climbing = limits
                .after(time / SHRINKING_SHARE + budget.elapsed())
                .threads(1);
            let child = |mut birth: Birth<'_, Candidate>| {
                birth.budget.check()?;
                let child = self.offspring(&mut birth)?;
                let made = self.if_new(child.clone().into_made(), birth.budget)?;
                let (has_failed, elapsed) = challenge(made, time.saturating_sub(budget.elapsed()));
                let standing = if has_failed {
                    Standing::Ideal
                } else {
                    Standing::Short
                };
                Ok::<_, Rejection>(child.rated(standing, Some(elapsed.as_micros() as i64)))
            };
            // The best challenge is kept above, so there is nothing to finish.
            let summit = Climb {
                generations: None,
                ..self.climb
            }
            .run(&climbing, child, |_, _| Ok(()));
            search_limit = summit.map_or_else(Some, |summit| summit.limit);
        }
        let Some(mut best) = best.into_inner().unwrap_or_else(PoisonError::into_inner) else {
            return Err(
                search_limit.expect("only a limit ends the search before the rival has had a map")
            );
        };
        if best.made.meets_wish {
            best.made.limit = best.shrink(&rival, &self.known, budget, time).err();
            best.is_minimal = best.made.limit.is_none();
        } else {
            best.made.limit = search_limit;
        }
        Ok(best)
    }
}
