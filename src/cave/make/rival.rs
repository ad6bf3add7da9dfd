//! Looks for a cave on which another program, the *rival*, fails.
//!
//! The rival *fails* if it answers wrongly or crashes. Being late is no failure, since that would
//! only say that the time was short. There are up to three phases:
//!
//! 1. For up to half of the time, the rival gets the small tests of a suite, with ever new seeds.
//! 2. If it fails none, a climb looks for maps on which it is slow. It may fail one on the way.
//! 3. A map that it fails is *shrunk*, as in property-based testing: it is simplified step by step
//!    for as long as the rival fails in the same way.

use std::mem::discriminant;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::solved::SolvedCave;
use super::suite::SMALL_TESTS;
use super::{Made, Recipe, edits};
use crate::cave::Cave;
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Candidate, ChildRequest, HillClimb, Rejection, Suitability};
use crate::{Limit, Limits};

/// The time for all the work, if the limits give none.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// The whole time divided by this is what one small test gets to be made, and again to be answered.
/// So a rival that hangs on one test leaves time for others.
const SMALL_TEST_TIME_DIVISOR: u32 = 10;

/// The whole time divided by this is kept back from the climb, for shrinking.
const SHRINKING_TIME_DIVISOR: u32 = 5;

/// On a simpler map, the rival may take this many times as long as on the map that it came from. A
/// simpler map is not always quicker, and the rival's times vary from run to run.
const SLOWDOWN_WHILE_SHRINKING: u32 = 4;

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
    /// It meets the wish if the rival answered wrongly or crashed. Its limit is the one that ended
    /// the search for such a map, or the shrinking.
    pub made: Made,
    /// What the rival made of it.
    pub response: Response,
    /// How long the rival ran.
    pub elapsed: Duration,
    /// Whether the rival fails on no [new](Recipe::unlike) map with a row, a column, a wall or a
    /// rock less, or with a wall for a rock.
    pub is_minimal: bool,
}

impl Challenge {
    fn score(&self) -> ChallengeScore {
        ChallengeScore {
            has_failed: self.made.meets_wish,
            elapsed: self.elapsed,
        }
    }
}

/// How badly the rival did on a map. A failure beats any slowness.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChallengeScore {
    has_failed: bool,
    elapsed: Duration,
}

impl Recipe {
    /// Looks for a cave of at most this size that `rival` gets wrong, and shrinks it. Failing that,
    /// it climbs towards one that the rival is slow on.
    ///
    /// `rival` is called for one cave at a time, with the time that it may take. The wish is not
    /// used. Without a time limit the work takes 10 s, and since it goes by the clock, a seed does
    /// not repeat it.
    ///
    /// ```
    /// use gridwit::cave::{Recipe, Response};
    /// let recipe = Recipe::new(6, 6)?;
    /// let challenge = recipe.against(|_, _| Response::Answer(Some(0)), &Default::default())?;
    /// assert!(challenge.made.meets_wish && challenge.made.pushes != Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn against(
        &self,
        rival: impl Fn(&Cave, Duration) -> Response + Sync,
        limits: &Limits,
    ) -> Result<Challenge, Limit> {
        let total_time = limits.time.unwrap_or(DEFAULT_TIME);
        let limits = &limits.clone().time(total_time);
        let tester = RivalTester {
            recipe: self,
            rival: &rival,
            limits,
            budget: &Budget::new(limits),
            total_time,
            best: Mutex::new(None),
        };
        tester.run()
    }
}

/// One run of [`Recipe::against`].
struct RivalTester<'a> {
    recipe: &'a Recipe,
    rival: &'a (dyn Fn(&Cave, Duration) -> Response + Sync),
    limits: &'a Limits,
    budget: &'a Budget<'a>,
    total_time: Duration,
    /// The challenge with the highest score so far. It has a lock because a climb's children may
    /// only share things, though here they are made on one thread.
    best: Mutex<Option<Challenge>>,
}

impl RivalTester<'_> {
    fn run(&self) -> Result<Challenge, Limit> {
        let limit_of_climb = if self.fails_a_small_test() {
            None
        } else {
            self.climb_towards_slow_maps()
        };
        let best = self
            .best
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        let Some(mut best) = best else {
            return Err(
                limit_of_climb.expect("only a limit ends the climb before the rival has had a map")
            );
        };
        if best.score().has_failed {
            best.made.limit = self.shrink(&mut best).err();
            best.is_minimal = best.made.limit.is_none();
        } else {
            best.made.limit = limit_of_climb;
        }
        Ok(best)
    }

    fn time_left(&self) -> Duration {
        self.total_time.saturating_sub(self.budget.elapsed())
    }

    fn small_test_time(&self) -> Duration {
        self.total_time / SMALL_TEST_TIME_DIVISOR
    }

    /// Runs the rival on one map.
    fn challenge(&self, made: Made, time_allowed: Duration) -> Challenge {
        let began = Instant::now();
        let response = (self.rival)(&made.cave, time_allowed);
        let has_failed = response != Response::Late && response != Response::Answer(made.pushes);
        Challenge {
            made: Made {
                meets_wish: has_failed,
                ..made
            },
            response,
            elapsed: began.elapsed(),
            is_minimal: false,
        }
    }

    /// Runs the rival on one map, and keeps that if it is the best so far.
    fn challenge_and_record(&self, made: Made, time_allowed: Duration) -> ChallengeScore {
        let challenge = self.challenge(made, time_allowed);
        let score = challenge.score();
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|best| best.score() < score) {
            *best = Some(challenge);
        }
        score
    }

    /// Phase 1.
    fn fails_a_small_test(&self) -> bool {
        let test_limits = self.limits.clone().time(self.small_test_time());
        let mut number = self.recipe.first_test_number(self.limits);
        while self.budget.elapsed() < self.total_time / 2 && self.budget.check().is_ok() {
            let (_, test) = SMALL_TESTS[number % SMALL_TESTS.len()];
            // A test that cannot be made in its time is left out.
            if let Ok(made) = self.recipe.make_test(number, test, &test_limits) {
                let score = self.challenge_and_record(made, self.small_test_time());
                if score.has_failed {
                    return true;
                }
            }
            number += 1;
        }
        false
    }

    /// Phase 2. It gives the limit that ended the climb, or `None` if the rival failed.
    fn climb_towards_slow_maps(&self) -> Option<Limit> {
        let shrinking_time = self.total_time / SHRINKING_TIME_DIVISOR;
        // On one thread, because the rival is promised one cave at a time.
        let limits = self
            .limits
            .after(self.budget.elapsed() + shrinking_time)
            .threads(1);
        let climb = HillClimb {
            generations: None,
            ..self.recipe.climb
        };
        // The best challenge is recorded as the children are made, so there is nothing to finish.
        match climb.run(&limits, |request| self.timed_child(request), |_, _| Ok(())) {
            Ok(outcome) => outcome.limit,
            Err(limit) => Some(limit),
        }
    }

    /// A child whose fitness is the time that the rival takes on it.
    fn timed_child(
        &self,
        mut request: ChildRequest<'_, SolvedCave>,
    ) -> Result<Candidate<SolvedCave>, Rejection> {
        request.budget.check()?;
        let child = self.recipe.random.solved_child(&mut request)?;
        self.recipe.skip_duplicate(&child.cave, request.budget)?;
        let score = self.challenge_and_record(Made::from_solved(child.clone()), self.time_left());
        let suitability = if score.has_failed {
            Suitability::Ideal
        } else {
            Suitability::MissesWish
        };
        Ok(child.into_candidate(suitability, Some(score.elapsed.as_micros() as i64)))
    }

    /// Phase 3. If a limit ends it, `failure` is the simplest so far.
    fn shrink(&self, failure: &mut Challenge) -> Result<(), Limit> {
        let mut first_to_try = 0;
        while let Some((number, simpler)) = self.find_simpler_failure(failure, first_to_try)? {
            *failure = simpler;
            first_to_try = number;
        }
        // If the time ran out, the rival may have been late on a map that it would have failed.
        self.budget.check()
    }

    /// A simplification that the rival fails in the same way, and its number among them all.
    ///
    /// They are tried in a circle from `first_to_try`, because those before it have just been tried
    /// in vain, and are the least likely to work now.
    fn find_simpler_failure(
        &self,
        failure: &Challenge,
        first_to_try: usize,
    ) -> Result<Option<(usize, Challenge)>, Limit> {
        let numbered = || edits::simplifications(&failure.made.cave).enumerate();
        let in_a_circle = numbered()
            .skip(first_to_try)
            .chain(numbered().take(first_to_try));
        for (number, cave) in in_a_circle {
            self.budget.check()?;
            if self.recipe.earlier.contains(&cave, self.budget)? {
                continue;
            }
            let solved = SolvedCave::within_steps(cave, u64::MAX, self.budget)?;
            let made = Made {
                generations: failure.made.generations,
                ..Made::from_solved(solved)
            };
            let time_allowed = (SLOWDOWN_WHILE_SHRINKING * failure.elapsed)
                .max(self.small_test_time())
                .min(self.time_left());
            let simpler = self.challenge(made, time_allowed);
            // A wrong answer must stay one. A crash on some odd small map would be another fault.
            let is_same_kind = discriminant(&simpler.response) == discriminant(&failure.response);
            if simpler.score().has_failed && is_same_kind {
                return Ok(Some((number, simpler)));
            }
        }
        Ok(None)
    }
}
