//! Barriers on planes, restated in cells of the map for the checker.

use std::collections::HashMap;

use gridwit_proof::{Argument, Barrier};

use super::{BitRow, Plane, cell};
use crate::Limit;
use crate::cave::solver::first_entry::UNLIMITED;
use crate::runtime::budget::Reservation;

/// A barrier, its lists and its place in the numbering, without what the lists hold.
const BYTES_PER_BARRIER: usize = 192;

/// The barrier `root` and all that it leads to. `describe` gives each one's rocks, its zone, the pushes that it needs, and
/// the barriers that its pushes lead to, or `None` if the bound proves it.
pub(in crate::cave) fn export<L: BitRow, const N: usize>(
    root: u32,
    cols: usize,
    memory: &mut Reservation<'_>,
    describe: impl Fn(u32) -> (Plane<L, N>, Plane<L, N>, u32, Option<Vec<u32>>),
) -> Result<Argument, Limit> {
    let (mut barriers, mut order, mut numbers) =
        (Vec::new(), vec![root], HashMap::from([(root, 0)]));
    while let Some(&id) = order.get(barriers.len()) {
        let (rocks, zone, need, successors) = describe(id);
        let number_of = |successor: u32| {
            *numbers.entry(successor).or_insert_with(|| {
                order.push(successor);
                order.len() as u32 - 1
            })
        };
        let leads_to: Option<Vec<u32>> =
            successors.map(|successors| successors.into_iter().map(number_of).collect());
        let number = |bit| cell(bit).index(cols) as u32;
        let mut rocks: Vec<u32> = rocks.bits().map(number).collect();
        rocks.shrink_to_fit();
        memory.grow(
            BYTES_PER_BARRIER
                + size_of_val(&rocks[..])
                + leads_to.as_deref().map_or(0, size_of_val),
        )?;
        let inside = zone
            .bits()
            .next()
            .map(number)
            .expect("a zone holds the explorer");
        barriers.push(Barrier {
            rocks,
            inside,
            within: (need <= UNLIMITED).then(|| need - 1),
            leads_to,
        });
    }
    Ok(Argument::Barriers(barriers))
}
