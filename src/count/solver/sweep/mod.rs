//! Sweeping a front of words across the board, for every pattern.

pub(super) mod beam;
mod brackets;
mod checkpoint;
mod counter;
mod course;
mod dense;
mod group;
mod halves;
mod passes;
mod sample;
mod sparse;
mod stage;
mod states;
#[cfg(feature = "playground")]
mod trace;
mod transfer;
mod transpose;
mod turn;
mod visit;

use std::io::{Read, Seek};

pub use checkpoint::Checkpoint;
use checkpoint::Halt;
pub(in crate::count) use course::Course;
use passes::Passes;
pub(in crate::count) use sample::samples;
use states::States;
pub(super) use transfer::Transfer;

use super::{Count, Family, Modulus, Pattern, Tally, modular};
use crate::runtime::budget::Budget;
use crate::{InputError, Limit, Limits};

pub(super) fn count(
    family: &Family<'_>,
    modulus: Option<u64>,
    saved: Option<impl Read + Seek>,
    limits: &Limits,
    observe: &mut dyn FnMut(&Checkpoint<'_>),
) -> Result<Tally, InputError> {
    let (budget, mut counters) = (Budget::for_count(limits), Vec::new());
    let count = || -> Result<Count, Halt> {
        let mut course = Course::new(family, &budget)?.filter(|_| family.linkless().is_none());
        let saved = saved
            .map(|input| checkpoint::open(input, course.as_mut(), modulus, &budget))
            .transpose()?;
        let Some(course) = course else {
            return Ok(Count(
                u8::from(family.linkless().is_some() && modulus != Some(1)).into(),
            ));
        };
        let mut passes = Passes::new(&course, modulus, saved, &budget, observe)?;
        let count = passes.count();
        counters.push((
            if course.is_dense {
                "dense residues"
            } else {
                "sparse residues"
            },
            passes.residues_done(),
        ));
        count.map(Count)
    };
    let count = match count() {
        Ok(count) => Ok(count),
        Err(Halt::Limit(limit)) => Err(limit),
        Err(Halt::Unusable(error)) => return Err(error),
    };
    Ok(Tally {
        count,
        stats: budget.stats(counters),
    })
}

/// Primes whose residues determine the count.
pub(super) fn moduli(family: &Family<'_>, budget: &Budget) -> Result<Vec<u64>, Limit> {
    let Some(course) = Course::new(family, budget)? else {
        return Ok(modular::primes(0).collect());
    };
    match Passes::new(&course, None, None, budget, &mut |_| {})?.bits() {
        Ok(bits) => modular::list_primes(bits, budget),
        Err(Halt::Limit(limit)) => Err(limit),
        Err(Halt::Unusable(_)) => unreachable!("there is no checkpoint"),
    }
}

/// The longest shorter side with which a full board can be swept within the memory limit, wherever the ends are.
pub(super) fn widest(pattern: Pattern, modulus: Option<Modulus>, limits: &Limits) -> Option<usize> {
    let (bytes_each, states) = (
        passes::counter_size(modulus.map(Modulus::get)),
        States::new(pattern, 32),
    );
    let bytes = |cols: usize| {
        let counters = states.count(cols + 1, pattern.given_ends().count());
        dense::table_bytes(pattern, cols) + dense::COPIES * counters * bytes_each as f64
    };
    (2..)
        .take_while(|&cols| dense::takes(pattern, cols) && limits.allows_memory(bytes(cols) as u64))
        .last()
}

#[cfg(test)]
impl Course {
    /// With the method given, whichever is faster.
    pub(in crate::count) fn by(
        family: &Family<'_>,
        is_dense: bool,
        budget: &Budget,
    ) -> Option<Self> {
        let mut course = Self::new(family, budget).unwrap()?;
        course
            .follow(
                course.orientation,
                is_dense && course.board.cols > 1,
                budget,
            )
            .unwrap();
        Some(course)
    }
}

/// Counts by the method given, and always with a pass for the bound.
#[cfg(test)]
pub(in crate::count) fn count_by(
    family: &Family<'_>,
    modulus: Option<Modulus>,
    is_dense: bool,
    limits: &Limits,
) -> Count {
    let (budget, observe) = (Budget::new(limits), &mut |_: &Checkpoint<'_>| {});
    let Some(course) =
        Course::by(family, is_dense, &budget).filter(|_| family.linkless().is_none())
    else {
        return family.count(modulus, limits).count.unwrap();
    };
    let mut passes =
        Passes::new(&course, modulus.map(Modulus::get), None, &budget, observe).unwrap();
    passes.milestone.bits = None;
    Count(passes.count().unwrap())
}
