//! The lesson search: a prover on an excerpt of the map, which grows until its plans work on the whole.
//!
//! That loop is counterexample-guided abstraction refinement.

mod excerpt;
mod export;
mod index;
mod prover;
mod reach;
mod store;
mod style;
mod witnesses;

use std::cmp::Reverse;
use std::sync::Arc;

use excerpt::{Excerpt, Place};
use prover::{Prover, Step};
pub(in crate::cave) use reach::reach;
pub(in crate::cave) use style::{Aim, Order, Pick, Style};

use crate::Limit;
use crate::cave::Tile;
use crate::cave::solver::first_entry::UNLIMITED;
use crate::cave::solver::problem::{Problem, Search};
use crate::cave::solver::terrain::Spot;
use crate::cave::solver::trail::{self, Trail};
use crate::runtime::budget::Reservation;

/// Each needless rock multiplies the size of a proof, so a frugal search puts back one at a time. Only on maps of more
/// spots than this, where starting again is dear, it puts back an eighth more each time.
const MOST_SPOTS_ONE_BY_ONE: usize = 700;

/// A pass over this many spots of the map takes about as long as a step.
const SPOTS_PER_STEP: usize = 32;

/// A prover's memory is counted after it has grown. Within a turn that is done after this many steps, so that no thread
/// is far ahead of its account.
const STEPS_BETWEEN_COUNTS: u64 = 250;

/// A search that is stuck puts back at most so many rocks, each of them in the way of at least one witness in so many.
const ROCKS_WHEN_STUCK: usize = 2;
const RAREST_USE: u64 = 20;

pub(in crate::cave) struct LessonSearch<'a> {
    problem: Arc<Problem<'a>>,
    style: Style,
    /// The excerpt keeps the cells within the radius of these.
    centres: Vec<Spot>,
    /// For a frugal search, the rocks that were put back.
    rocks: Vec<Spot>,
    prover: Option<Prover<'a>>,
    /// The prover's work at which the search counts as stuck.
    stuck_at: u64,
    memory: Reservation<'a>,
}

impl<'a> LessonSearch<'a> {
    pub fn new(problem: &Arc<Problem<'a>>, style: Style) -> Self {
        Self {
            problem: problem.clone(),
            style,
            centres: vec![problem.terrain.treasure],
            rocks: Vec::new(),
            prover: None,
            stuck_at: style.patience.unwrap_or(u64::MAX),
            memory: problem.budget.reserve_nothing(),
        }
    }

    fn start_prover(&mut self) -> Result<Prover<'a>, Limit> {
        /// The least that a prover holds for each node of its excerpt.
        const BYTES_PER_NODE: usize = 64;
        /// What it holds besides for a node that the first witness can walk to.
        const BYTES_PER_OPEN_NODE: usize = 72;
        let Problem {
            terrain,
            needs,
            budget,
            ..
        } = &*self.problem;
        let spots = terrain.tiles.len();
        self.memory.resize(spots)?;
        let mut exact = match self.style.radius {
            Some(radius) => excerpt::surroundings(terrain, &self.centres, radius),
            None => vec![true; spots],
        };
        if self.style.radius.is_none()
            && let Some(tracks) = self.problem.tracks()?
        {
            exact
                .iter_mut()
                .zip(tracks)
                .for_each(|(is_exact, can_hold_rock)| *is_exact &= can_hold_rock);
            exact[terrain.treasure as usize] = true;
        }
        let mut excerpt = Excerpt::new(terrain, needs, &exact, budget)?;
        if self.style.frugal.is_some() {
            excerpt.take_rocks_away();
            excerpt.put_back(&self.rocks);
        }
        let is_open = |place: &&Place| place.need == 0 || self.style.frugal.is_some();
        let open_nodes = excerpt.places.iter().filter(is_open).count();
        self.memory
            .resize(excerpt.places.len() * BYTES_PER_NODE + open_nodes * BYTES_PER_OPEN_NODE)?;
        Ok(Prover::new(excerpt, self.style))
    }

    /// Advances the prover by about `work` steps, and counts its memory as it grows.
    fn work_on(&mut self, prover: &mut Prover<'a>, work: u64) -> Result<Step, Limit> {
        let end = prover.work + work;
        loop {
            let step = prover.advance(STEPS_BETWEEN_COUNTS.min(end - prover.work));
            if !matches!(step, Step::Unfinished) || prover.work >= end {
                return Ok(step);
            }
            self.memory.resize(prover.bytes())?;
        }
    }

    /// Of the spots where left-out rocks spoilt a plan, those that a frugal search takes into account from now on.
    fn choose(&self, pick: Pick, mut spoilers: Vec<Spot>) -> Vec<Spot> {
        let terrain = &self.problem.terrain;
        let squared_distance = |a: Spot, b: Spot| {
            let (a, b) = (terrain.cell(a), terrain.cell(b));
            a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)
        };
        // Within a knight's move.
        let crowd = |spot: Spot| {
            self.rocks
                .iter()
                .filter(|&&rock| squared_distance(rock, spot) <= 5)
                .count()
        };
        match pick {
            Pick::Last => {}
            Pick::First => spoilers.reverse(),
            Pick::Crowded => spoilers.sort_by_cached_key(|&spot| crowd(spot)),
            Pick::NearestTreasure => {
                spoilers.sort_by_key(|&spot| Reverse(squared_distance(spot, terrain.treasure)))
            }
        }
        let more = if terrain.tiles.len() > MOST_SPOTS_ONE_BY_ONE {
            self.rocks.len() / 8
        } else {
            0
        };
        spoilers.split_off(spoilers.len().saturating_sub(1 + more))
    }

    /// Takes in what spoilt a plan. The prover goes on if that is only more rocks; a wider excerpt needs a new one.
    fn refine(&mut self, mut prover: Prover<'a>, mut spoilers: Vec<Spot>) -> Option<Prover<'a>> {
        if let Some(pick) = self.style.frugal {
            spoilers = self.choose(pick, spoilers);
            let is_rock = |spot: &&Spot| self.problem.terrain.tile(**spot) == Tile::Rock;
            self.rocks.extend(spoilers.iter().filter(is_rock));
        }
        if spoilers.iter().any(|&spot| !prover.excerpt.is_exact(spot)) {
            self.centres.extend(spoilers);
            self.style.radius = self.style.radius.map(|radius| radius * 2);
            return None;
        }
        prover.put_back(&self.rocks);
        Some(prover)
    }

    /// With too few rocks a plan may exist and yet be hard to find, so that nothing ever spoils it.
    fn unstick(&mut self, prover: &mut Prover<'a>) {
        self.stuck_at = prover.work + prover.work / 4 + self.style.patience.unwrap_or(0);
        let uses = prover
            .witnesses
            .uses(&prover.excerpt)
            .into_iter()
            .zip(&prover.excerpt.places)
            .skip(1);
        let mut missed: Vec<_> = uses
            .filter(|&(uses, _)| uses * RAREST_USE > prover.witnesses.len() as u64)
            .filter(|(_, place)| {
                prover.excerpt.is_exact(place.spot)
                    && !prover.excerpt.is_kept(&self.problem.terrain, place.spot)
            })
            .map(|(uses, place)| (Reverse(uses), place.spot))
            .collect();
        if !missed.is_empty() {
            missed.sort_unstable();
            self.rocks
                .extend(missed.iter().take(ROCKS_WHEN_STUCK).map(|&(_, spot)| spot));
            prover.put_back(&self.rocks);
        }
    }
}

impl Search for LessonSearch<'_> {
    fn advance(&mut self, work: u64) -> Result<u64, Limit> {
        let problem = self.problem.clone();
        let is_fresh = self.prover.is_none();
        let mut prover = self.prover.take().map_or_else(|| self.start_prover(), Ok)?;
        // Setting up takes about as long as this many steps.
        let setup = if is_fresh {
            problem.needs.len() / SPOTS_PER_STEP + prover.excerpt.places.len() / 8
        } else {
            0
        };
        let (lower, upper) = problem.bounds();
        let too_few = match self.style.aim {
            Aim::Down => upper.map_or(UNLIMITED, |upper| upper.saturating_sub(1)),
            Aim::Up => lower.min(UNLIMITED),
        };
        if prover.within() != Some(too_few) {
            prover.aim(prover.excerpt.treasure, too_few);
        }
        let before = prover.work;
        let step = self.work_on(&mut prover, work)?;
        let mut done = setup as u64 + (prover.work - before) * prover.cost_in_64ths() / 64;
        match step {
            Step::Unfinished if prover.work > self.stuck_at => self.unstick(&mut prover),
            Step::Unfinished => {}
            Step::Proven => problem.raise(too_few + 1, |memory| {
                export::argument(&prover, &problem, memory)
            })?,
            Step::Refuted(pushes) => {
                let is_kept = |spot| prover.excerpt.is_kept(&problem.terrain, spot);
                done += (problem.needs.len() / SPOTS_PER_STEP) as u64;
                match trail::follow(&problem.terrain, &pushes, is_kept, problem.budget)? {
                    Trail::Plan(plan) => problem.offer(pushes.len() as u32, plan),
                    Trail::Spoilt(spoilers) => {
                        let Some(refined) = self.refine(prover, spoilers) else {
                            return Ok(done);
                        };
                        done += (refined.store.lessons.len() + refined.witnesses.len()) as u64;
                        prover = refined;
                    }
                }
            }
        }
        self.memory.resize(prover.bytes())?;
        self.prover = Some(prover);
        Ok(done)
    }
}
