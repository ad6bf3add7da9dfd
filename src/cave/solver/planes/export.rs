//! Writes barriers on planes as a proof, in cells of the map. `docs/proofs.md` has the format.

use std::collections::HashMap;

use gridwit_proof::{Argument, Barrier};

use super::{Plane, cell};
use crate::Limit;
use crate::cave::solver::first_entry::NEVER;
use crate::grid::BitRow;
use crate::runtime::budget::Reservation;

/// The memory of a barrier, its lists and its place in the numbering, without the lists' items.
const BYTES_PER_BARRIER: usize = 192;

/// "With at least these rocks, from anywhere in this zone, a plan takes `need` pushes or more."
pub(in crate::cave::solver) struct PlaneBarrier<Row, const SIDE: usize> {
    pub rocks: Plane<Row, SIDE>,
    pub zone: Plane<Row, SIDE>,
    pub need: u32,
    /// The ids of the barriers that its pushes lead to, or `None` if the first-entry bound proves
    /// it.
    pub leads_to: Option<Vec<u32>>,
}

/// The argument made of the barrier `root` and all that it leads to, for a map with `cols` columns.
/// `barrier_by_id` describes each of them. The argument's memory is added to `memory`.
pub(in crate::cave::solver) fn export<Row: BitRow, const SIDE: usize>(
    root: u32,
    cols: usize,
    memory: &mut Reservation<'_>,
    barrier_by_id: impl Fn(u32) -> PlaneBarrier<Row, SIDE>,
) -> Result<Argument, Limit> {
    let cell_number = |bit| cell(bit).index(cols) as u32;
    // The barriers are numbered breadth first from the root.
    let mut barriers = Vec::new();
    let mut ids_in_order = vec![root];
    let mut numbers = HashMap::from([(root, 0)]);
    while let Some(&id) = ids_in_order.get(barriers.len()) {
        let barrier = barrier_by_id(id);
        let mut leads_to = barrier.leads_to;
        for successor in leads_to.iter_mut().flatten() {
            let successor_id = *successor;
            *successor = *numbers.entry(successor_id).or_insert_with(|| {
                ids_in_order.push(successor_id);
                ids_in_order.len() as u32 - 1
            });
        }
        let mut rocks: Vec<u32> = barrier.rocks.bits().map(cell_number).collect();
        rocks.shrink_to_fit();
        let list_bytes = size_of_val(&rocks[..]) + leads_to.as_deref().map_or(0, size_of_val);
        memory.grow(BYTES_PER_BARRIER + list_bytes)?;

        let inside = barrier.zone.bits().next();
        barriers.push(Barrier {
            rocks,
            inside: cell_number(inside.expect("a zone holds the explorer")),
            within: (barrier.need != NEVER).then(|| barrier.need - 1),
            leads_to,
        });
    }
    Ok(Argument::Barriers(barriers))
}
