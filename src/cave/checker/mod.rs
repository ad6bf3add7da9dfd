//! Checks a proof that some number of pushes is too few. It shares no code with the searches, and trusts none of them.

mod barriers;
mod bound;
mod lessons;
mod rooms;

pub(super) use barriers::Barrier;
#[cfg(test)]
pub(super) use bound::plain_bound;
pub(super) use lessons::{Lesson, Lessons};
pub(super) use rooms::{Crossing, Part, Region, Rooms};

use super::Cave;
use crate::Limit;
use crate::budget::Budget;

#[derive(Clone, Debug)]
pub(super) enum Proof {
    Lessons(Lessons),
    Barriers(Vec<Barrier>),
    Rooms(Rooms),
}

impl Proof {
    fn size(&self) -> usize {
        match self {
            Self::Lessons(proof) => proof.lessons.len(),
            Self::Barriers(proof) => proof.len(),
            Self::Rooms(proof) => {
                let rooms = proof.regions.iter().filter(|&&region| region == Region::Room).count();
                rooms + proof.parts.iter().map(|part| part.proof.size()).sum::<usize>()
            }
        }
    }
}

impl Default for Proof {
    /// The first-entry bound alone.
    fn default() -> Self {
        Self::Lessons(Lessons::default())
    }
}

/// What the independent checker made of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// The minimum or the impossibility is confirmed.
    #[non_exhaustive]
    Confirmed {
        /// The number of lessons, barriers and rooms in the proof. It is 0 when the first-entry bound is proof enough.
        size: usize,
    },
    /// A limit was reached before the search or the check was done.
    Unfinished(Limit),
    /// The proof is faulty, for this reason. That is a bug in gridwit, and the answer is not to be trusted.
    Rejected(String),
}

impl From<Limit> for Verification {
    fn from(limit: Limit) -> Self {
        Self::Unfinished(limit)
    }
}

/// Checks that `proof` shows `within` pushes to be too few; `None` stands for any number.
pub(super) fn check(cave: &Cave, proof: &Proof, within: Option<u64>, budget: &Budget) -> Verification {
    confirm(cave, proof, within, budget).err().unwrap_or(Verification::Confirmed { size: proof.size() })
}

fn confirm(cave: &Cave, proof: &Proof, within: Option<u64>, budget: &Budget) -> Result<(), Verification> {
    match proof {
        Proof::Lessons(proof) => lessons::check(cave, proof, within, budget),
        Proof::Barriers(proof) => barriers::check(cave, proof, within, budget),
        Proof::Rooms(proof) => rooms::check(cave, proof, within, budget),
    }
}
