//! The barrier search: forwards from the explorer, on bit planes, for maps of up to 64 x 64.
//!
//! It is the mirror image of the lesson search, and strong where that is weak: when much can be done on a map, but a few
//! rocks suffice to block it. It starts with no rocks and puts back those that spoil its plans, which is abstraction
//! refinement. Barriers hold for every map with the same walls and treasure, so none is lost on the way.

mod descent;
mod library;

use std::sync::Arc;

use gridwit_proof::Argument;

use descent::{Descent, Finding};

use crate::Limit;
use crate::cave::Tile;
use crate::cave::solver::first_entry::UNLIMITED;
use crate::cave::solver::planes::{self, BitRow, Ground, Plane, Push, bit};
use crate::cave::solver::problem::{Problem, Search};
use crate::cave::solver::terrain::Spot;
use crate::cave::solver::trail::{self, Trail};
use crate::runtime::budget::Reservation;

/// The search on the smallest planes that hold the map, if any do.
pub(in crate::cave) fn search<'a>(problem: &Arc<Problem<'a>>) -> Option<Box<dyn Search + 'a>> {
    let (rows, cols) = problem.cave.size();
    Some(match rows.max(cols) {
        ..=16 => Box::new(BarrierSearch::<u16, 16>::new(problem)),
        17..=32 => Box::new(BarrierSearch::<u32, 32>::new(problem)),
        33..=64 => Box::new(BarrierSearch::<u64, 64>::new(problem)),
        _ => return None,
    })
}

struct BarrierSearch<'a, L, const N: usize> {
    problem: Arc<Problem<'a>>,
    descent: Descent<L, N>,
    /// The rocks that were put back.
    rocks: Plane<L, N>,
    /// The number of pushes that it tries to show too few, and whether the descent has begun on that.
    claim: (u32, bool),
    memory: Reservation<'a>,
}

impl<'a, L: BitRow, const N: usize> BarrierSearch<'a, L, N> {
    fn new(problem: &Arc<Problem<'a>>) -> Self {
        let descent = Descent::new(Ground::new(&problem.cave));
        Self {
            problem: problem.clone(),
            descent,
            rocks: Plane::empty(),
            claim: (UNLIMITED, false),
            memory: problem.budget.reserve_nothing(),
        }
    }

    /// In steps of the lesson search, roughly.
    fn work(&self) -> u64 {
        self.descent.kernels * (N as u64 / 16).pow(3) / 2 + self.descent.library.visits / 128
    }

    fn try_plan(&mut self, pushes: &[Push]) -> Result<(), Limit> {
        let Problem {
            terrain, budget, ..
        } = &*self.problem;
        let pushes: Vec<_> = pushes
            .iter()
            .map(|&push| planes::on_terrain(terrain, push))
            .collect();
        let is_kept = |spot: Spot| {
            terrain.tile(spot) != Tile::Rock || self.rocks.has(bit(terrain.cell(spot)))
        };
        match trail::follow(terrain, &pushes, is_kept, budget)? {
            Trail::Plan(plan) => self.problem.offer(pushes.len() as u32, plan),
            Trail::Spoilt(spoilers) => {
                if let Some(&spot) = spoilers.last() {
                    self.rocks = self.rocks | Plane::only(bit(terrain.cell(spot)));
                }
            }
        }
        self.descent.kernels += 10 * (pushes.len() as u64 + 1);
        Ok(())
    }

    /// A barrier, and all that it leans on.
    fn proof(&self, root: u32, memory: &mut Reservation<'_>) -> Result<Argument, Limit> {
        let library = &self.descent.library;
        planes::export(root, self.problem.cave.cols, memory, |id| {
            let found = &library.barriers[id as usize];
            (
                found.rocks,
                found.zone,
                found.need,
                library.successors(id).map(<[u32]>::to_vec),
            )
        })
    }
}

impl<L: BitRow, const N: usize> Search for BarrierSearch<'_, L, N> {
    fn advance(&mut self, work: u64) -> Result<u64, Limit> {
        let (before, (lower, upper)) = (self.work(), self.problem.bounds());
        let too_few = if upper.is_some() {
            lower.min(UNLIMITED)
        } else {
            UNLIMITED
        };
        if too_few != self.claim.0 {
            // The rocks that spoil long plans are not those that spoil short ones.
            if self.claim.0 == UNLIMITED {
                self.rocks = Plane::empty();
            }
            self.claim = (too_few, false);
        }
        let mut finding = None;
        if !std::mem::replace(&mut self.claim.1, true) {
            finding = self
                .descent
                .begin(self.rocks, bit(self.problem.cave.explorer), too_few);
        }
        while finding.is_none() && self.work() < before + work {
            finding = self.descent.step();
        }
        self.claim.1 = finding.is_none();
        match finding {
            Some(Finding::Barrier(id)) => self
                .problem
                .raise(self.descent.library.barriers[id as usize].need, |memory| {
                    self.proof(id, memory)
                })?,
            Some(Finding::Plan(pushes)) => self.try_plan(&pushes)?,
            None => {}
        }
        self.memory.resize(self.descent.bytes())?;
        Ok(self.work() - before)
    }
}
