//! Uniform samples from a sweep. A counter says how many ways lead to its word. So a walk that starts at the end, and
//! steps back to each earlier word in proportion to its counter, takes every way equally often.

use fastrand::Rng;

use super::brackets::Word;
use super::counter::Weight;
use super::course::Course;
use super::dense::{self, Dense};
use super::sparse::Sparse;
use super::stage::Sweep;
use super::visit::Visit;
use crate::Limit;
use crate::count::Pattern;
use crate::count::solution::Links;
use crate::count::solver::unwind::Unwind;
use crate::runtime::budget::{Budget, StepCounter};

/// A walk's step back tries many words, and takes about as long as this many simple steps.
const STEPS_PER_STEP_BACK: usize = 32;

/// One sample, as far back as it is drawn.
pub(super) struct Walk {
    pub word: Word,
    links: Links,
    rng: Rng,
    /// No way leads to its word. Only the last word can be such, on a board without a solution.
    is_lost: bool,
}

/// A sweep that walks can follow back.
pub(super) trait Retrace: Sweep<Weight> + Sized {
    fn snapshot(&self) -> Result<Self, Limit>;

    /// Takes the walks from the end of the stage that comes next to its start.
    fn retrace(&self, stage: usize, walks: &mut [Walk]) -> Result<(), Limit>;
}

impl Walk {
    /// `weight` gives the counters before the visit.
    pub fn step_back_all<'a>(
        walks: impl Iterator<Item = &'a mut Self>,
        visit: &Visit,
        pattern: Pattern,
        weight: impl Fn(Word) -> Weight,
        steps: &mut StepCounter,
        budget: &Budget,
    ) -> Result<(), Limit> {
        for walk in walks {
            steps.add(STEPS_PER_STEP_BACK, budget)?;
            visit.link(walk.word, &mut walk.links);
            let origins = visit.origins(pattern, walk.word);
            match Weight::choose(
                &origins.iter().map(|&word| weight(word)).collect::<Vec<_>>(),
                &mut walk.rng,
            ) {
                Some(choice) => walk.word = origins[choice],
                None => walk.is_lost = true,
            }
        }
        Ok(())
    }
}

/// One sample for each generator, or none if there is no solution.
pub(in crate::count) fn samples(
    course: &Course,
    rngs: Vec<Rng>,
    budget: &Budget,
) -> Result<Vec<Links>, Limit> {
    let (bytes, _tables) = course.admit(size_of::<Weight>(), budget)?;
    let _memory = budget.reserve(
        rngs.len()
            .saturating_mul(course.board.holes.len() + size_of::<Walk>()),
    )?;
    let walk = |rng| Walk {
        word: 0,
        links: Links::new(course.board.size()),
        rng,
        is_lost: false,
    };
    let mut walks: Vec<Walk> = rngs.into_iter().map(walk).collect();
    if course.is_dense {
        let halves = dense::halves(course, budget)?;
        let pool = course.pool(&halves, bytes, budget);
        walk_back(
            Dense::new(course, &halves, Weight::ONE, &pool, budget),
            bytes,
            &mut walks,
            budget,
        )?;
    } else {
        walk_back(
            Sparse::new(course, Weight::ONE, budget),
            bytes,
            &mut walks,
            budget,
        )?;
    }
    let mut steps = StepCounter::default();
    let links = |walk: Walk| {
        steps
            .add(walk.links.ways.len(), budget)
            .map(|()| course.original_links(&walk.links))
    };
    walks
        .into_iter()
        .filter(|walk| !walk.is_lost)
        .map(links)
        .collect()
}

fn walk_back<S: Retrace>(
    mut sweep: S,
    bytes: usize,
    walks: &mut [Walk],
    budget: &Budget,
) -> Result<(), Limit> {
    sweep.load(0, &mut [(0, Weight::ONE)].into_iter())?;
    let advance = |sweep: &S, stages: std::ops::Range<usize>| {
        let mut later = sweep.snapshot()?;
        stages
            .into_iter()
            .try_for_each(|stage| budget.check().and_then(|()| later.advance(stage)).map(drop))?;
        later.snapshot()
    };
    let retrace = |sweep: &S, stage| {
        sweep
            .retrace(stage, walks)
            .map(|()| !walks.iter().any(|walk| walk.is_lost))
    };
    Unwind::new(advance, retrace, bytes, budget).run(&sweep, sweep.stages())
}
