//! The lesson search: a prover on an excerpt of the map, which grows until its plans work on the whole.
//!
//! That loop is counterexample-guided abstraction refinement.

mod excerpt;
mod export;
mod prover;
mod store;
mod witnesses;

use excerpt::Excerpt;
use prover::{Prover, Step};

use super::first_entry::UNLIMITED;
use super::problem::{Problem, Search};
use super::terrain::Spot;
use super::trail::{self, Trail};
use crate::Limit;
use crate::budget::Claim;

/// Which claim the search works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// That the best plan so far is the cheapest, or, while there is none, that there is no plan.
    Down,
    /// That the lower bound is too few.
    Up,
}

/// How one search differs from the others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub aim: Aim,
    /// Varies the guesses.
    pub seed: u32,
    /// Start with the cells this near the treasure; `None` takes the whole map at once.
    pub radius: Option<usize>,
    /// Start with no rocks, and put back only those that spoil a plan.
    pub is_frugal: bool,
}

pub(super) struct LessonSearch<'a> {
    problem: &'a Problem<'a>,
    style: Style,
    /// The excerpt keeps the cells within the radius of these.
    centres: Vec<Spot>,
    /// For a frugal search, the rocks that were put back.
    rocks: Vec<Spot>,
    prover: Option<Prover<'a>>,
    memory: Claim<'a>,
}

impl<'a> LessonSearch<'a> {
    pub fn new(problem: &'a Problem<'a>, style: Style) -> Self {
        Self {
            problem,
            style,
            centres: vec![problem.terrain.treasure],
            rocks: Vec::new(),
            prover: None,
            memory: problem.budget.empty_claim(),
        }
    }

    fn start_prover(&mut self) -> Result<Prover<'a>, Limit> {
        /// The least that a prover holds for each node of its excerpt.
        const BYTES_PER_NODE: usize = 64;
        let Problem { terrain, needs, budget, .. } = self.problem;
        let spots = terrain.tiles.len();
        self.memory.resize(spots)?;
        let exact = match self.style.radius {
            Some(radius) => excerpt::surroundings(terrain, &self.centres, radius),
            None => vec![true; spots],
        };
        let mut excerpt = Excerpt::new(terrain, needs, &exact, budget)?;
        if self.style.is_frugal {
            excerpt.keep_rocks(&self.rocks);
        }
        self.memory.resize(excerpt.places.len() * BYTES_PER_NODE)?;
        Ok(Prover::new(excerpt, self.style.seed))
    }

    fn widen(&mut self, excerpt: &Excerpt<'_>, mut spoilers: Vec<Spot>) {
        if self.style.is_frugal {
            // The latest spoilers are the nearest to the treasure, where a barrier has the fewest ways round it.
            spoilers.drain(..spoilers.len().saturating_sub(1 + self.rocks.len() / 8));
            self.rocks.extend(&spoilers);
        }
        if spoilers.iter().any(|&spot| !excerpt.is_exact(spot)) {
            self.centres.extend(spoilers);
            self.style.radius = self.style.radius.map(|radius| radius * 2);
        }
    }
}

impl Search for LessonSearch<'_> {
    /// Raising the bound never shows that there is no plan, and leaving rocks out is best at showing just that.
    fn slowness(&self, has_plan: bool) -> Option<u64> {
        let Style { aim, is_frugal, .. } = self.style;
        Some(if (aim == Aim::Up && !has_plan) || (is_frugal && has_plan) { 4 } else { 1 })
    }

    fn advance(&mut self, work: u64) -> Result<u64, Limit> {
        let problem = self.problem;
        let is_fresh = self.prover.is_none();
        let mut prover = self.prover.take().map_or_else(|| self.start_prover(), Ok)?;
        // Setting up takes about as long as this many steps.
        let setup = if is_fresh { problem.needs.len() / 32 + prover.excerpt.places.len() / 8 } else { 0 };
        let (lower, upper) = problem.bounds();
        let too_few = match self.style.aim {
            Aim::Down => upper.map_or(UNLIMITED, |upper| upper.saturating_sub(1)),
            Aim::Up => lower.min(UNLIMITED),
        };
        if prover.within() != Some(too_few) {
            prover.aim(too_few);
        }
        let before = prover.work;
        let step = prover.advance(work);
        let done = prover.work - before + setup as u64;
        match step {
            Step::Unfinished => {}
            Step::Proven => problem.raise(too_few + 1, || export::proof(&prover, &problem.terrain)),
            Step::Refuted(pushes) => {
                let is_kept = |spot| prover.excerpt.is_kept(&problem.terrain, spot);
                match trail::follow(&problem.terrain, &pushes, is_kept, problem.budget)? {
                    Trail::Plan(plan) => problem.offer(pushes.len() as u32, plan),
                    Trail::Spoilt(spoilers) => {
                        self.widen(&prover.excerpt, spoilers);
                        return Ok(done);
                    }
                }
            }
        }
        self.memory.resize(prover.bytes())?;
        self.prover = Some(prover);
        Ok(done)
    }
}
