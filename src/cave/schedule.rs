//! Runs several searches on one problem, in short turns, on one thread or many.
//!
//! No search is best on every map, and the time of each is heavy-tailed. So A*, the barrier search and three steady lesson
//! searches (from above, from below, and with few rocks) run beside others that start afresh, each time in another style
//! and for longer.
//! Turns are measured in steps, not seconds: on one thread every run is the same.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::lessons::{Aim, LessonSearch, Style};
use super::problem::{Problem, Search};
use super::{barriers, best_first};
use crate::Limit;

const TURN: u64 = 500;

/// Most maps are answered within this many steps, which is sooner than a thread starts.
const STEPS_ALONE: u64 = 3_000;

const STEPS_BEFORE_RESTARTS: u64 = 20_000;

struct Runner<'a> {
    search: Box<dyn Search + 'a>,
    /// Grows with its steps, faster if it has a small share. The runner with the lowest goes next.
    clock: u64,
    /// The steps until it starts afresh; `None` for a steady search.
    allowance: Option<u64>,
}

#[derive(Default)]
struct Track<'a> {
    idle: Vec<Runner<'a>>,
    effort: Effort,
    /// Why a runner dropped out.
    setback: Option<Limit>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub steps: u64,
    pub restarts: u32,
}

struct Schedule<'a> {
    problem: &'a Problem<'a>,
    /// The radius of the first excerpt, where the whole map is too wide to start with.
    radius: Option<usize>,
    track: Mutex<Track<'a>>,
}

/// Searches until the problem is decided or a limit is reached. Reaching `most_steps` counts as running out of time.
pub(super) fn run<'a>(problem: &'a Problem<'a>, threads: usize, most_steps: u64) -> (Effort, Result<(), Limit>) {
    let schedule = Schedule { problem, radius: first_radius(problem), track: Mutex::default() };
    // Finding any plan comes first: that also settles most maps that have none.
    for (aim, is_frugal, clock) in [(Aim::Down, false, 0), (Aim::Up, false, 2 * TURN), (Aim::Down, true, 6 * TURN)] {
        let search = LessonSearch::new(problem, Style { aim, seed: 0, radius: schedule.radius, is_frugal });
        schedule.track().idle.push(Runner { search: Box::new(search), clock, allowance: None });
    }
    schedule.track().idle.extend(best_first::search(problem).map(|search| Runner {
        search,
        clock: 1,
        allowance: None,
    }));
    let mut result = schedule.take_turns(STEPS_ALONE.min(most_steps));
    if result.is_ok() && !problem.is_decided() {
        schedule.track().idle.extend(barriers::search(problem).map(|search| Runner {
            search,
            clock: 6 * TURN,
            allowance: None,
        }));
        for _ in 0..threads.saturating_sub(4).max(1) {
            let mut track = schedule.track();
            let runner = schedule.fresh_runner(&mut track, if threads > 4 { 0 } else { STEPS_BEFORE_RESTARTS });
            track.idle.push(runner);
        }
        result = std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system starts no more threads, those that run do the work.
                std::thread::Builder::new().spawn_scoped(scope, || schedule.take_turns(most_steps)).ok();
            }
            schedule.take_turns(most_steps)
        });
    }
    let track = schedule.track();
    let ending = result.and_then(|()| problem.budget.check()).and(Err(track.setback.unwrap_or(Limit::Time)));
    (track.effort, if problem.is_decided() { Ok(()) } else { ending })
}

/// A lesson with a zone costs a step for every cell that the explorer may walk to, so open ground is left out at first.
fn first_radius(problem: &Problem<'_>) -> Option<usize> {
    let is_wide = problem.needs.len() > 5_000 || problem.needs.iter().filter(|&&need| need == 0).count() > 400;
    is_wide.then_some(4)
}

impl<'a> Schedule<'a> {
    fn track(&self) -> MutexGuard<'_, Track<'a>> {
        self.track.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fresh_runner(&self, track: &mut Track<'a>, clock: u64) -> Runner<'a> {
        track.effort.restarts += 1;
        let number = track.effort.restarts;
        let has_plan = self.problem.bounds().1.is_some();
        let aim = if has_plan && number % 4 < 2 { Aim::Up } else { Aim::Down };
        let radius = if number % 2 == 1 { Some(3 + number as usize / 2 % 3) } else { self.radius };
        let search = LessonSearch::new(
            self.problem,
            Style { aim, seed: number.wrapping_mul(0x85EB_CA6B) | 1, radius, is_frugal: number.is_multiple_of(3) },
        );
        // A fixed share of all steps so far, so that the runs grow without end.
        Runner { search: Box::new(search), clock, allowance: Some(STEPS_BEFORE_RESTARTS + track.effort.steps / 8) }
    }

    /// Gives turns until the problem is decided, `most_steps` are done, or no runner is left for this thread.
    fn take_turns(&self, most_steps: u64) -> Result<(), Limit> {
        let mut track = self.track();
        while !self.problem.is_decided() && track.effort.steps < most_steps {
            let Some(next) = (0..track.idle.len()).min_by_key(|&at| track.idle[at].clock) else { break };
            let mut runner = track.idle.swap_remove(next);
            // Long turns in long work keep a search's data in one core's cache.
            let turn = (track.effort.steps / 16).clamp(TURN, 10 * TURN);
            drop(track);
            self.problem.budget.check()?;
            let result = runner.search.advance(turn);
            let has_plan = self.problem.bounds().1.is_some();
            track = self.track();
            let steps = match result {
                Ok(steps) => steps + 1,
                // Its memory goes to the others.
                Err(limit @ Limit::Memory { .. }) => {
                    track.setback = Some(limit);
                    continue;
                }
                Err(limit) => return Err(limit),
            };
            track.effort.steps += steps;
            let Some(slowness) = runner.search.slowness(has_plan) else { continue };
            runner.clock += steps * slowness;
            runner.allowance = runner.allowance.map(|left| left.saturating_sub(steps));
            if runner.allowance == Some(0) {
                runner = self.fresh_runner(&mut track, runner.clock);
            }
            track.idle.push(runner);
        }
        Ok(())
    }
}
