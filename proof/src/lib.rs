//! Proofs about caves: the file format, and a checker that trusts nothing in it. `docs/proofs.md` describes both.
//!
//! gridwit depends on this crate, so Cargo does not let the checker use any of gridwit's searches.

mod barriers;
mod bound;
mod format;
mod lessons;
mod map;
mod meter;
mod rooms;

pub use format::*;
pub use meter::Watch;

use map::Map;
use meter::Meter;

/// Why a proof is not confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Rejected(String),
    /// The [`Watch`] said so.
    Stopped,
}

type Checked<T = ()> = Result<T, Fault>;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Fault::Rejected(fault()))
    }
}

/// A number of pushes in the checker. The file's numbers have 32 bits, so none comes near the two constants.
type Pushes = u64;

/// As an allowance, any number of pushes.
const UNLIMITED: Pushes = NEVER - 1;

/// As a need, more than any number.
const NEVER: Pushes = Pushes::MAX;

fn allowance(within: Option<u32>) -> Pushes {
    within.map_or(UNLIMITED, Pushes::from)
}

fn need(pushes: Option<u32>) -> Pushes {
    pushes.map_or(NEVER, Pushes::from)
}

/// What is left of an allowance after a push; `None` if it allows none.
fn after_push(within: Pushes) -> Option<Pushes> {
    if within == UNLIMITED {
        Some(within)
    } else {
        within.checked_sub(1)
    }
}

impl Document {
    /// Checks that the claim holds for the document's map.
    pub fn check(&self, watch: Watch<'_>) -> Checked {
        let meter = &Meter::new(watch);
        let map = Map::new(&self.map, meter)?;
        let needs = match &self.claim {
            Claim::Minimum { pushes, plan } => {
                let cost = map.replay(plan, meter)?;
                require(cost == Pushes::from(*pushes), || {
                    format!("the plan takes {cost} pushes, not {pushes}")
                })?;
                cost
            }
            Claim::Impossible => NEVER,
            Claim::AtLeast(pushes) => Pushes::from(*pushes),
        };
        confirm(&map, &self.argument, needs, meter)
    }
}

/// Checks that no plan has fewer pushes than `needs`.
fn confirm(map: &Map, argument: &Argument, needs: Pushes, meter: &Meter<'_>) -> Checked {
    let Some(too_few) = needs.checked_sub(1) else {
        return Ok(());
    };
    meter.scope(|| match argument {
        Argument::Lessons(proof) => lessons::check(map, proof, too_few, meter),
        Argument::Barriers(proof) => barriers::check(map, proof, too_few, meter),
        Argument::Rooms(proof) => rooms::check(map, proof, too_few, meter),
    })
}

/// The first-entry bound of each cell of a map, in reading order; `None` where no number of pushes will do.
pub fn first_entry_bound(rows: &[String]) -> Checked<Vec<Option<u64>>> {
    let meter = &Meter::new(&|_| true);
    let map = Map::new(rows, meter)?;
    let needs = bound::needs(&map, |cell| map.starts_with_rock(cell), map.explorer, meter)?;
    Ok(needs
        .into_iter()
        .map(|need| (need != NEVER).then_some(need))
        .collect())
}
