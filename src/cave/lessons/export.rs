//! A prover's closed set of lessons, restated in cells of the map for the checker.

use std::collections::HashMap;

use super::excerpt::Node;
use super::prover::Prover;
use crate::budget::Claim;
use crate::cave::checker::{Lesson, Lessons, Proof};
use crate::cave::first_entry::UNLIMITED;
use crate::cave::terrain::{Spot, Terrain};
use crate::{Cell, Limit};

/// A lesson, its lists and its place in the numbering, without what the lists hold.
const BYTES_PER_LESSON: usize = 256;

/// The proven root, and all that it leans on.
pub(super) fn proof(prover: &Prover<'_>, terrain: &Terrain, memory: &mut Claim<'_>) -> Result<Proof, Limit> {
    let Prover { excerpt, store, .. } = prover;
    let cell = |node: &Node| terrain.cell(excerpt.place(*node).spot);
    let mut proof = Lessons::default();
    memory.grow(excerpt.nodes.iter().filter(|&&node| excerpt.is_hall(node)).count() * size_of::<Cell>())?;
    let mut hall_zones = HashMap::new();
    for (spot, &node) in (0 as Spot..).zip(&excerpt.nodes).filter(|&(_, &node)| excerpt.is_hall(node)) {
        let zone = *hall_zones.entry(node).or_insert_with(|| {
            proof.zones.push(Vec::new());
            proof.zones.len() - 1
        });
        proof.zones[zone].push(terrain.cell(spot));
    }
    let (mut order, mut numbers) = (vec![prover.root], HashMap::from([(prover.root, 0)]));
    while let Some(&id) = order.get(proof.lessons.len()) {
        let cells = store.nodes(id).len() + store.zone(id).len();
        memory.grow(BYTES_PER_LESSON + cells * size_of::<Cell>() + store.entries_of(id).len() * size_of::<usize>())?;
        let number_of = |support| {
            *numbers.entry(support).or_insert_with(|| {
                order.push(support);
                order.len() - 1
            })
        };
        let leans_on = store.entries[store.entries_of(id)].iter().map(|entry| entry.support).map(number_of).collect();
        let zone = store.zone(id).first().map(|first| {
            hall_zones.get(first).copied().unwrap_or_else(|| {
                proof.zones.push(store.zone(id).iter().map(cell).collect());
                proof.zones.len() - 1
            })
        });
        let free = store.nodes(id).iter().filter(|&&node| !excerpt.is_hall(node)).map(cell).collect();
        let within = Some(store.lesson(id).within).filter(|&within| within != UNLIMITED).map(u64::from);
        proof.lessons.push(Lesson { free, zone, within, leans_on });
    }
    Ok(Proof::Lessons(proof))
}
