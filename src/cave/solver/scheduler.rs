//! Runs several searches on one problem, in short turns, on one thread or many.
//!
//! Steady searches run beside lanes of searches that start afresh, and all share their bounds and plans. More threads
//! get more lanes. Turns are measured in steps, not seconds: on one thread every run is the same.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Limit;
use crate::cave::solver::barriers;
use crate::cave::solver::best_first;
use crate::cave::solver::lessons::LessonSearch;
use crate::cave::solver::method::{Effort, Method};
use crate::cave::solver::portfolio::{self, Lane, Lineup, Seat, Slowness};
use crate::cave::solver::problem::{Problem, Search};
use crate::runtime::budget::ThreadNeeds;

/// The shortest turn. Changing searches takes a small part of that.
const TURN: u64 = 500;

/// Most maps are answered within this many steps, which is sooner than a thread starts.
pub(in crate::cave) const STEPS_ALONE: u64 = 4_000;

struct Runner<'a> {
    method: Method,
    search: Box<dyn Search + 'a>,
    slowness: Slowness,
    /// Grows with its steps times its slowness. The runner with the lowest goes next.
    clock: u64,
    /// `None` for a steady search.
    run: Option<Run>,
}

/// One life of a search that starts afresh.
#[derive(Clone, Copy)]
struct Run {
    lane: Lane,
    steps_left: u64,
    /// Whether it ends once a plan is known: the rocks that spoil long plans are not those that spoil short ones.
    awaits_plan: bool,
}

#[derive(Default)]
struct Track<'a> {
    idle: Vec<Runner<'a>>,
    effort: Effort,
    /// Whether the searches that take longer to set up have joined.
    is_full: bool,
    /// How many searches the lanes of each kind have begun.
    runs: [u32; Lane::COUNT],
    /// Why a runner dropped out.
    setback: Option<Limit>,
}

pub(in crate::cave) struct Schedule<'a> {
    pub problem: Arc<Problem<'a>>,
    lineup: Lineup,
    track: Mutex<Track<'a>>,
}

impl<'a> Schedule<'a> {
    pub fn new(problem: Arc<Problem<'a>>) -> Self {
        let schedule = Self {
            lineup: Lineup::new(&problem.needs),
            problem,
            track: Mutex::default(),
        };
        for (style, seat) in schedule.lineup.steady() {
            schedule.enter(
                style.method(),
                Box::new(LessonSearch::new(&schedule.problem, style)),
                seat,
            );
        }
        if let Some(search) = best_first::search(&schedule.problem) {
            schedule.enter(Method::AStar, search, portfolio::A_STAR);
        }
        schedule
    }

    pub fn effort(&self) -> Effort {
        self.track().effort
    }

    /// Searches on for about that many steps, or until the problem is decided, and says how many it took.
    pub fn run(&self, threads: usize, steps: u64) -> Result<u64, Limit> {
        let (before, problem) = (self.effort().steps(), &self.problem);
        let end = before.saturating_add(steps);
        self.take_turns(STEPS_ALONE.min(end))?;
        if !problem.is_decided() && end > STEPS_ALONE {
            let (threads, _thread_memory) = problem
                .budget
                .reserve_threads(threads, ThreadNeeds::default());
            self.fill(threads);
            std::thread::scope(|scope| {
                for _ in 1..threads {
                    // If the system starts no more threads, those that run do the work.
                    std::thread::Builder::new()
                        .spawn_scoped(scope, || self.take_turns(end))
                        .ok();
                }
                self.take_turns(end)
            })?;
        }
        let mut track = self.track();
        if problem.is_decided() {
            track.idle.clear();
        } else {
            problem.budget.check()?;
            if track.idle.is_empty() {
                // Each search has run out of memory, or has found all that it can.
                return Err(track.setback.unwrap_or(Limit::Effort));
            }
        }
        Ok(track.effort.steps() - before)
    }

    fn track(&self) -> MutexGuard<'_, Track<'a>> {
        self.track.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn enter(&self, method: Method, search: Box<dyn Search + 'a>, Seat { slowness, delay }: Seat) {
        if self.problem.methods.contains(&method) {
            self.track().idle.push(Runner {
                method,
                search,
                slowness,
                clock: delay,
                run: None,
            });
        }
    }

    fn fill(&self, threads: usize) {
        if std::mem::replace(&mut self.track().is_full, true) {
            return;
        }
        if let Some(search) = barriers::search(&self.problem) {
            self.enter(Method::Barriers, search, portfolio::BARRIERS);
        }
        let mut track = self.track();
        for (lane, Seat { slowness, delay }) in self.lineup.lanes(threads) {
            let runner = self.next_in_lane(&mut track, lane, slowness, delay);
            track.idle.extend(runner);
        }
    }

    /// `None` if its method is switched off.
    fn next_in_lane(
        &self,
        track: &mut Track<'a>,
        lane: Lane,
        slowness: Slowness,
        clock: u64,
    ) -> Option<Runner<'a>> {
        let (number, has_plan) = (track.runs[lane as usize], self.problem.bounds().1.is_some());
        let (style, steps_left) = self
            .lineup
            .run(lane, number, has_plan, track.effort.steps());
        track.runs[lane as usize] += 1;
        track.effort.restarts += 1;
        let run = Some(Run {
            lane,
            steps_left,
            awaits_plan: lane == Lane::Short && !has_plan,
        });
        let (method, search) = (
            style.method(),
            Box::new(LessonSearch::new(&self.problem, style)),
        );
        self.problem.methods.contains(&method).then_some(Runner {
            method,
            search,
            slowness,
            clock,
            run,
        })
    }

    /// Gives turns until the problem is decided, `most_steps` are done, or no runner is left for this thread.
    fn take_turns(&self, most_steps: u64) -> Result<(), Limit> {
        let mut track = self.track();
        while !self.problem.is_decided() && track.effort.steps() < most_steps {
            let Some(next) = (0..track.idle.len()).min_by_key(|&at| track.idle[at].clock) else {
                break;
            };
            let mut runner = track.idle.swap_remove(next);
            // Long turns in long work keep a search's data in one core's cache.
            let turn = (track.effort.steps() / 16).clamp(TURN, 10 * TURN);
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
            track.effort.add(runner.method, steps);
            let Some(handicap) = runner.search.handicap() else {
                continue;
            };
            runner.clock +=
                steps * handicap * runner.slowness.after(track.effort.steps(), has_plan);
            if let Some(run) = &mut runner.run {
                run.steps_left = run.steps_left.saturating_sub(steps);
                if run.steps_left == 0 || (run.awaits_plan && has_plan) {
                    let next =
                        self.next_in_lane(&mut track, run.lane, runner.slowness, runner.clock);
                    track.idle.extend(next);
                    continue;
                }
            }
            track.idle.push(runner);
        }
        Ok(())
    }
}
