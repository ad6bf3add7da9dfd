//! Weights on landmarks, in whole numbers, and the lower bound that they prove.
//!
//! A history's *load* is the sum of the weights of the landmarks that charge it. Every landmark
//! charges a history of every plan, so a plan's loads add up to at least the sum of all weights. A
//! push is worth `per_push` units of weight. A room's *excess* is the most by which the load of one
//! of its histories exceeds the worth of that history's pushes. A plan has one history in each room
//! at most, so:
//!
//! ```text
//! per_push * pushes  >=  sum of the weights - sum of the rooms' excesses
//! ```
//!
//! This holds for any weights at all. So the rounding errors of the linear programme can weaken the
//! bound, but never make it false. With `per_push` at 0 and the right side above 0, there is no
//! plan.
//!
//! In the example of `network.rs`, give {A} and {B} the weight 1 and {T} the weight 3, with 1 unit
//! for a push. No room has an excess, so a plan takes 5 pushes.

use num_integer::Integer;

use super::network::{Landmark, Network};
use crate::cave::solver::first_entry::NEVER;

/// The units of weight for a push, before they are cancelled down. Every number up to 12 divides
/// it, so the usual fractions come out exactly. A weight above 77,000 pushes is cut down to fit.
const UNITS_PER_PUSH: u32 = 55_440;

#[derive(Clone)]
pub(super) struct Weights {
    pub per_push: u32,
    pub landmarks: Vec<(Landmark, u32)>,
    /// No plan of the case has fewer pushes. It is [`NEVER`] if there is no such plan.
    pub bound: u32,
}

/// What fractional weights are meant to show.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// Their unit is a push.
    LowerBound,
    /// Any multiple of them would do, so pushes are worth nothing.
    NoPlan,
}

impl Weights {
    pub fn rounded(network: &Network, fractional: Vec<(Landmark, f64)>, aim: Aim) -> Self {
        let mut per_push = match aim {
            Aim::LowerBound => UNITS_PER_PUSH,
            Aim::NoPlan => 0,
        };
        let mut landmarks = Vec::new();
        let mut divisor = per_push;
        for (landmark, weight) in fractional {
            let units = (weight * f64::from(UNITS_PER_PUSH)).round() as u32;
            if units > 0 {
                landmarks.push((landmark, units));
                divisor = divisor.gcd(&units);
            }
        }
        if divisor > 1 {
            per_push /= divisor;
            for (_, units) in &mut landmarks {
                *units /= divisor;
            }
        }
        Self {
            bound: proven_bound(network, per_push, &landmarks),
            per_push,
            landmarks,
        }
    }

    /// Its memory, with room for the lists to have doubled.
    pub fn bytes(&self) -> usize {
        let mut bytes = size_of_val(&self.landmarks[..]);
        for (landmark, _) in &self.landmarks {
            bytes += size_of_val(&landmark.halls[..]) + size_of_val(&landmark.charged[..]);
        }
        2 * bytes
    }
}

fn proven_bound(network: &Network, per_push: u32, landmarks: &[(Landmark, u32)]) -> u32 {
    let mut loads = vec![0u64; network.histories.len()];
    let mut total = 0u64;
    for (landmark, weight) in landmarks {
        total += u64::from(*weight);
        for &history in &landmark.charged {
            loads[history as usize] += u64::from(*weight);
        }
    }

    let mut excesses = vec![0u64; network.area_count()];
    for (history, load) in network.histories.iter().zip(loads) {
        let worth = u64::from(per_push) * u64::from(history.pushes);
        let excess = &mut excesses[history.room as usize];
        *excess = load.saturating_sub(worth).max(*excess);
    }

    let net_weight = excesses.into_iter().fold(total, u64::saturating_sub);
    match (net_weight, per_push) {
        (0, _) => 0,
        (_, 0) => NEVER,
        _ => net_weight
            .div_ceil(per_push.into())
            .min(u64::from(NEVER - 1)) as u32,
    }
}
