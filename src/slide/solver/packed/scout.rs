//! Any plan, quickly, for when a cheapest one is out of reach.
//!
//! Best first by the steps that the goal's pieces have still to take on an empty board. That alone would drown in moves
//! that change nothing of note, so a position goes first if it is *novel*: at its estimate, no position before it had
//! the piece that has just moved together with some other piece, each in its place.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Board;
use super::solver::Solver;
use crate::Limit;
use crate::runtime::budget::HashTable;

/// It gives up after about the time that the search before it took, but not before about a second.
const POSITIONS_PER_SCOUTED: u64 = 8;
const LEAST_POSITIONS: u64 = 1 << 20;

/// For each place, the steps to the nearest one that the goal wants of its kind; 0 if there is none.
fn pulls<const C: usize, const W: usize>(board: &Board<C, W>) -> Vec<u32> {
    let mut pulls = vec![None; board.places.len()];
    let mut queue: VecDeque<_> = board.wanted().map(|place| (place, 0)).collect();
    while let Some((place, steps)) = queue.pop_front() {
        if pulls[place].is_none() {
            pulls[place] = Some(steps);
            queue.extend(
                board.places[place]
                    .next
                    .map(|next| (usize::from(next), steps + 1)),
            );
        }
    }
    pulls.into_iter().map(Option::unwrap_or_default).collect()
}

impl<const C: usize, const W: usize> Solver<'_, '_, C, W> {
    /// Offers the first plan that it finds.
    pub(super) fn scout(&mut self) -> Result<(), Limit> {
        let (board, budget, root) = (
            self.board.keeping(|_| true),
            self.task.budget,
            self.starts[0][0],
        );
        let pulls = pulls(&board);
        let mut parents = FxHashMap::from_iter([(root, root)]);
        let mut pairs = FxHashSet::default();
        let mut table_memory = budget.reserve(parents.bytes())?;
        let mut queue_memory = budget.reserve_nothing();
        let mut open = BinaryHeap::from([Reverse(((false, 0, 0), root))]);
        while let Some(first @ Reverse(((_, _, depth), key))) = open.pop() {
            if board.is_goal(key) {
                let back = std::iter::successors(Some(key), |key| {
                    Some(parents[key]).filter(|parent| parent != key)
                });
                self.offer(
                    &back
                        .collect::<Vec<_>>()
                        .into_iter()
                        .rev()
                        .collect::<Vec<_>>(),
                );
                break;
            }
            if parents.len() as u64
                > LEAST_POSITIONS.max(self.task.positions / POSITIONS_PER_SCOUTED)
            {
                break;
            }
            budget.check()?;
            queue_memory.resize(open.capacity() * size_of_val(&first))?;
            let places = board.places_of(key);
            let estimate: u32 = places.iter().map(|&place| pulls[usize::from(place)]).sum();
            for (from, to) in board.turns(key) {
                let next = key
                    ^ board.places[usize::from(from)].codes[0]
                    ^ board.places[usize::from(to)].codes[0];
                table_memory.make_room_in(&mut parents, 1)?;
                if *parents.entry(next).or_insert(key) != key || next == root {
                    continue;
                }
                let estimate = estimate + pulls[usize::from(to)] - pulls[usize::from(from)];
                table_memory.make_room_in(&mut pairs, places.len())?;
                let others = places.iter().filter(|&&place| place != from);
                let new_pairs = others
                    .filter(|&&other| pairs.insert((estimate, to.min(other), to.max(other))))
                    .count();
                open.push(Reverse((
                    (new_pairs == 0 && !board.is_goal(next), estimate, depth + 1),
                    next,
                )));
            }
        }
        Ok(())
    }
}
