//! A prover's closed set of lessons, restated in cells of the map for the checker.

use std::collections::HashMap;

use super::excerpt::Node;
use super::prover::Prover;
use crate::cave::checker::{Lesson, Lessons, Proof};
use crate::cave::first_entry::UNLIMITED;
use crate::cave::terrain::{Spot, Terrain};

/// The proven root, and all that it leans on.
pub(super) fn proof(prover: &Prover<'_>, terrain: &Terrain) -> Proof {
    let Prover { excerpt, store, .. } = prover;
    let cell = |node: &Node| terrain.cell(excerpt.place(*node).spot);
    let mut proof = Lessons::default();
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
    Proof::Lessons(proof)
}
