//! The solver's public face, and the choice of method.

pub(super) mod kinds;
mod packed;
mod plain;
mod tiles;
mod why;

use super::rules::Game;
use super::{Move, Plan, Puzzle};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit, Limits, Outcome, Verdict};

/// The last of this many parts of a time limit goes to finding any plan.
const SCOUTING_SHARE: u32 = 16;

/// A solution together with a survey of all positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// As from [`Puzzle::solve`].
    pub outcome: Outcome<Plan>,
    /// The survey, or the limit that cut it short.
    pub survey: Result<Survey, Limit>,
}

/// What can be reached from the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The number of positions. Equal pieces that the goal does not name are interchangeable; mirror images are distinct.
    pub positions: u64,
    /// The largest distance from the goal, and the puzzle that starts there; `None` if the goal cannot be reached.
    pub farthest: Option<(u64, Puzzle)>,
}

/// How to search. All but the first are for the tests, which hold each method against the plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(test), allow(dead_code))]
pub(super) enum Method {
    #[default]
    Any,
    Plain,
    FromStart,
    BothEnds,
    Relaxed,
    Scout,
    Tiles {
        group_size: usize,
    },
}

/// What a search does besides finding a plan, and how.
#[derive(Clone, Copy, Default)]
pub(super) struct Errand<'a> {
    pub explores: bool,
    /// The moves that cost nothing, one of which may open the plan.
    pub free_moves: &'a [Move],
    pub method: Method,
}

/// One puzzle's search: what every method is given, and what it has found out.
pub(super) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub budget: &'a Budget<'a>,
    pub method: Method,
    free_moves: &'a [Move],
    /// No plan is cheaper.
    pub lower_bound: u64,
    pub best: Option<(u64, Plan)>,
    /// Whether `best` is proven to be the cheapest, or that there is none.
    pub is_decided: bool,
    pub positions: u64,
}

impl<'a> Task<'a> {
    /// The positions that a search starts from: the puzzle's own, and that after each free move.
    pub fn openings(&self) -> impl Iterator<Item = (Option<&'a Move>, Game<'a>)> + use<'a> {
        let puzzle = self.puzzle;
        std::iter::once(None)
            .chain(self.free_moves.iter().map(Some))
            .map(move |opening| {
                let mut game = Game::new(puzzle);
                opening
                    .into_iter()
                    .for_each(|one| game.play(one).expect("a free move is legal"));
                (opening, game)
            })
    }

    pub fn raise_bound(&mut self, cost: u64) {
        self.lower_bound = self.lower_bound.max(cost);
        self.budget
            .report(|progress| progress.lower_bound = Some(self.lower_bound));
    }

    /// Takes a plan: an opening by its number, and then each piece that moves with where it goes.
    pub fn offer(&mut self, opening: usize, turns: impl IntoIterator<Item = (usize, Cell)>) {
        let (opening, mut game) = self
            .openings()
            .nth(opening)
            .expect("there is such an opening");
        let play = |(piece, anchor)| {
            let reach = game.reach(piece);
            let path = reach.path(
                reach
                    .anchors()
                    .position(|to| to == anchor)
                    .expect("a search makes only legal moves"),
            );
            game.place(piece, anchor);
            Move::new(&self.puzzle.pieces[piece].name, path)
        };
        let plan: Plan = opening
            .cloned()
            .into_iter()
            .chain(turns.into_iter().map(play))
            .collect();
        let cost = self
            .puzzle
            .replay(&plan)
            .expect("the solver's plan must obey the rules")
            - u64::from(opening.is_some());
        assert!(cost >= self.lower_bound, "no plan may beat a proven bound");
        self.best = Some((cost, plan));
    }

    fn solve(&mut self) -> Result<(), Limit> {
        if matches!(self.method, Method::Any | Method::Tiles { .. }) {
            self.is_decided = self.puzzle.why_not().is_some();
            if let Some(ending) = self
                .is_decided
                .then_some(Ok(()))
                .or_else(|| tiles::solve(self))
            {
                return ending;
            }
        }
        let _kept_tables = tiles::claim_kept_tables(self.budget);
        let packed = match self.method {
            Method::Plain => None,
            Method::Scout => Some(Err(Limit::Effort)),
            _ => packed::run(self, |solver| solver.solve()),
        };
        packed.unwrap_or_else(|| plain::solve(self))
    }

    fn survey(&mut self) -> Result<Survey, Limit> {
        // Where the goal is one position, solving is quick and spares the survey one of its two searches.
        if self.puzzle.goal.len() == self.puzzle.pieces.len() {
            self.solve()?;
        }
        let _kept_tables = tiles::claim_kept_tables(self.budget);
        let packed = if self.method == Method::Plain {
            None
        } else {
            packed::run(self, |solver| solver.survey())
        };
        packed.unwrap_or_else(|| plain::survey(self))
    }
}

impl Puzzle {
    /// Finds a cheapest plan in the puzzle's metric, or proves that there is none. At a limit it gives a lower bound, and
    /// a plan if a short search finds one.
    ///
    /// It chooses its method by the puzzle. Up to 40 MiB of tables for numbered tiles stay in the process, for the next
    /// puzzle of that size. With more than one thread, which of several cheapest plans comes back may vary.
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        self.search(limits, Errand::default()).0
    }

    /// Solves the puzzle, counts all positions that can be reached, and finds one that is farthest from the goal.
    pub fn explore(&self, limits: &Limits) -> Exploration {
        let (outcome, survey) = self.search(
            limits,
            Errand {
                explores: true,
                ..Errand::default()
            },
        );
        Exploration {
            outcome,
            survey: survey.map(|survey| survey.expect("it was asked for")),
        }
    }

    pub(super) fn search(
        &self,
        limits: &Limits,
        errand: Errand<'_>,
    ) -> (Outcome<Plan>, Result<Option<Survey>, Limit>) {
        let proving = limits.after(limits.time.unwrap_or_default() / SCOUTING_SHARE);
        let (
            budget,
            Errand {
                explores,
                free_moves,
                method,
            },
        ) = (Budget::new(&proving), errand);
        let scouting = Budget::new(limits);
        let mut task = Task {
            puzzle: self,
            budget: &budget,
            method,
            free_moves,
            lower_bound: 0,
            best: None,
            is_decided: false,
            positions: 0,
        };
        let survey = if explores {
            task.survey().map(Some)
        } else {
            task.solve().map(|()| None)
        };
        if !task.is_decided {
            task.budget = &scouting;
            task.raise_bound(0);
            let _kept_tables = tiles::claim_kept_tables(&scouting);
            packed::run(&mut task, |solver| solver.scout());
        }
        let Task {
            lower_bound,
            best,
            is_decided,
            positions,
            ..
        } = task;
        let verdict = match (best, &survey) {
            (Some((cost, plan)), _) if is_decided || cost == lower_bound => {
                Verdict::Solved { cost, plan }
            }
            (best, &Err(limit)) if !is_decided => Verdict::Unknown {
                lower_bound,
                best,
                limit,
            },
            _ => Verdict::Impossible,
        };
        let mut stats = budget.stats(vec![("positions", positions)]);
        stats.memory = stats.memory.max(scouting.stats(Vec::new()).memory);
        (Outcome { verdict, stats }, survey)
    }
}
