//! Writes a prover's closed set of lessons as a proof, in cells of the real map.
//!
//! A lesson that is true on the excerpt is true on the map. A zone that is a hall becomes all the
//! hall's cells. `docs/proofs.md` describes the format.

use gridwit_proof::{Argument, Lesson, Lessons, runs};
use rustc_hash::FxHashMap;

use super::excerpt::NodeId;
use super::prover::Prover;
use crate::Limit;
use crate::cave::solver::first_entry::UNLIMITED;
use crate::cave::solver::problem::Problem;
use crate::cave::solver::terrain::Spot;
use crate::runtime::budget::Reservation;

/// The memory of a lesson, its lists and its place in the numbering, without the lists' items.
const BYTES_PER_LESSON: usize = 256;

/// The argument made of the root, which must be proven, and all that it leans on. Its memory is
/// added to `memory`.
pub(super) fn argument(
    prover: &Prover<'_>,
    problem: &Problem<'_>,
    memory: &mut Reservation<'_>,
) -> Result<Argument, Limit> {
    let Prover { excerpt, store, .. } = prover;
    let cell_number = |node: &NodeId| problem.cell_number(excerpt.node(*node).spot);

    let spots_in_halls = || {
        (0 as Spot..)
            .zip(&excerpt.node_of_spot)
            .filter(|&(_, &node)| excerpt.is_hall(node))
    };
    // Each cell is in a list that may have doubled.
    let hall_bytes = spots_in_halls().count() * 2 * size_of::<u32>();
    let _hall_memory = problem.budget.reserve(hall_bytes)?;
    let mut cells_of_hall = FxHashMap::<NodeId, Vec<u32>>::default();
    for (spot, &hall) in spots_in_halls() {
        let cells = cells_of_hall.entry(hall).or_default();
        cells.push(problem.cell_number(spot));
    }

    // The lessons are numbered breadth first from the root. Equal zones are written once.
    let mut proof = Lessons::default();
    let mut ids_in_order = vec![prover.root];
    let mut lesson_numbers = FxHashMap::from_iter([(prover.root, 0)]);
    let mut zone_numbers = FxHashMap::<Vec<NodeId>, u32>::default();
    while let Some(&id) = ids_in_order.get(proof.lessons.len()) {
        let obligations = &store.obligations[store.obligations_of(id)];
        let items = store.nodes(id).len() + obligations.len();
        memory.grow(BYTES_PER_LESSON + items * size_of::<u32>())?;

        let mut leans_on = Vec::with_capacity(obligations.len());
        for obligation in obligations {
            let number = lesson_numbers.entry(obligation.support).or_insert_with(|| {
                ids_in_order.push(obligation.support);
                ids_in_order.len() as u32 - 1
            });
            leans_on.push(*number);
        }
        leans_on.sort_unstable();
        leans_on.dedup();

        // Nodes are numbered in reading order, so this sorts the cells too.
        let mut zone_nodes = store.zone(id).to_vec();
        zone_nodes.sort_unstable();
        let zone = if zone_nodes.is_empty() {
            None
        } else if let Some(&number) = zone_numbers.get(&zone_nodes) {
            Some(number)
        } else {
            let cells = match cells_of_hall.remove(&zone_nodes[0]) {
                Some(hall_cells) => runs(hall_cells),
                None => runs(zone_nodes.iter().map(cell_number)),
            };
            memory.grow(2 * size_of_val(&cells[..]))?;
            let number = proof.zones.len() as u32;
            proof.zones.push(cells);
            zone_numbers.insert(zone_nodes, number);
            Some(number)
        };

        let nodes = store.nodes(id).iter();
        let exact_nodes = nodes.filter(|&&node| !excerpt.is_hall(node));
        let within = store.lesson(id).within;
        proof.lessons.push(Lesson {
            within: (within != UNLIMITED).then_some(within),
            free: exact_nodes.map(cell_number).collect(),
            zone,
            leans_on,
        });
    }
    Ok(Argument::Lessons(proof))
}
