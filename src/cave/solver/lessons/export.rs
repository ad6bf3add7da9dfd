//! A prover's closed set of lessons, restated in cells of the map for the checker.

use gridwit_proof::{Argument, Lesson, Lessons, runs};
use rustc_hash::FxHashMap;

use super::excerpt::Node;
use super::prover::Prover;
use crate::Limit;
use crate::cave::solver::first_entry::UNLIMITED;
use crate::cave::solver::problem::Problem;
use crate::cave::solver::terrain::Spot;
use crate::runtime::budget::Reservation;

/// A lesson, its lists and its place in the numbering, without what the lists hold.
const BYTES_PER_LESSON: usize = 256;

/// The proven root, and all that it leans on.
pub(super) fn argument(
    prover: &Prover<'_>,
    problem: &Problem<'_>,
    memory: &mut Reservation<'_>,
) -> Result<Argument, Limit> {
    let Prover { excerpt, store, .. } = prover;
    let cell = |node: &Node| problem.number(excerpt.place(*node).spot);
    let in_halls = || {
        (0 as Spot..)
            .zip(&excerpt.nodes)
            .filter(|&(_, &node)| excerpt.is_hall(node))
    };
    let _hall_memory = problem
        .budget
        .reserve(in_halls().count() * 2 * size_of::<u32>())?;
    let mut halls = FxHashMap::<Node, Vec<u32>>::default();
    in_halls().for_each(|(spot, &hall)| halls.entry(hall).or_default().push(problem.number(spot)));
    let (mut proof, mut zone_numbers) =
        (Lessons::default(), FxHashMap::<Vec<Node>, u32>::default());
    let (mut order, mut numbers) = (vec![prover.root], FxHashMap::from_iter([(prover.root, 0)]));
    while let Some(&id) = order.get(proof.lessons.len()) {
        memory.grow(
            BYTES_PER_LESSON
                + (store.nodes(id).len() + store.entries_of(id).len()) * size_of::<u32>(),
        )?;
        let number_of = |support| {
            *numbers.entry(support).or_insert_with(|| {
                order.push(support);
                order.len() as u32 - 1
            })
        };
        let mut leans_on: Vec<u32> = store.entries[store.entries_of(id)]
            .iter()
            .map(|entry| entry.support)
            .map(number_of)
            .collect();
        leans_on.sort_unstable();
        leans_on.dedup();
        // Nodes are numbered in reading order, so these are the cells in that order too.
        let mut nodes = store.zone(id).to_vec();
        nodes.sort_unstable();
        let known = proof.zones.len();
        let zone = nodes.first().copied().map(|first| {
            *zone_numbers.entry(nodes).or_insert_with_key(|nodes| {
                proof.zones.push(
                    halls
                        .remove(&first)
                        .map_or_else(|| runs(nodes.iter().map(cell)), runs),
                );
                known as u32
            })
        });
        memory.grow(
            proof.zones[known..]
                .iter()
                .map(|zone| 2 * size_of_val(&zone[..]))
                .sum(),
        )?;
        let free = store
            .nodes(id)
            .iter()
            .filter(|&&node| !excerpt.is_hall(node))
            .map(cell)
            .collect();
        let within = Some(store.lesson(id).within).filter(|&within| within != UNLIMITED);
        proof.lessons.push(Lesson {
            within,
            free,
            zone,
            leans_on,
        });
    }
    Ok(Argument::Lessons(proof))
}
