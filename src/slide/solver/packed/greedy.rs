//! Greedy best-first search with novelty: any plan, quickly, when a cheapest one is out of reach.
//!
//! A position's *estimate* is the number of steps that the pieces of the goal's kinds would still
//! have to take on an empty board. Most moves leave it as it is, so a search by the estimate alone
//! would get lost among positions that differ in nothing that matters.
//!
//! Therefore *novel* positions go first, as in best-first width search. A position is novel if the
//! piece that has just moved and some other piece fill a pair of places (see `board.rs`) that no
//! move has produced before at this estimate. There are only so many pairs, so novel positions are
//! few. The others are put off rather than dropped.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::PackedBoard;
use super::key::Key;
use super::moves::{PlaceChange, place_changes};
use super::solver::PackedSolver;
use crate::Limit;
use crate::runtime::budget::HashTable;

/// The search may visit one position for this many that the exact search found. It is slower for
/// each, so it gives up after about the time that the exact search took.
const EXACT_POSITIONS_PER_GREEDY_POSITION: u64 = 8;

/// It may always visit this many positions, which takes about a second.
const LEAST_POSITIONS: u64 = 1 << 20;

/// A position that waits to be expanded. The least goes first, by the order of the fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenPosition<const KEY_WORDS: usize> {
    /// Whether it is neither novel nor a goal position.
    is_put_off: bool,
    estimate: u32,
    depth: u32,
    key: Key<KEY_WORDS>,
}

/// Records the first plan that it finds from the puzzle's start, unless it gives up first.
pub(super) fn find_any_plan<const CELL_WORDS: usize, const KEY_WORDS: usize>(
    solver: &mut PackedSolver<'_, '_, CELL_WORDS, KEY_WORDS>,
) -> Result<(), Limit> {
    let board = solver.board.without_mirror();
    let budget = solver.attempt.budget;
    let root = solver.root_keys[0].own;
    let most_positions =
        LEAST_POSITIONS.max(solver.attempt.positions / EXACT_POSITIONS_PER_GREEDY_POSITION);
    let distances = distances_to_goal_places(&board);
    let distance = |place: u16| distances[usize::from(place)];

    // The root is its own predecessor.
    let mut predecessors = FxHashMap::from_iter([(root, root)]);
    // An estimate, and two places in rising order.
    let mut seen_pairs = FxHashSet::default();
    let mut table_memory = budget.reserve(predecessors.bytes())?;
    let mut queue_memory = budget.reserve_nothing();
    let mut queue = BinaryHeap::from([Reverse(OpenPosition {
        is_put_off: false,
        estimate: 0,
        depth: 0,
        key: root,
    })]);
    while let Some(Reverse(OpenPosition { key, depth, .. })) = queue.pop() {
        if board.is_goal(key) {
            solver.record_path(&path_to(key, &predecessors));
            break;
        }
        if predecessors.len() as u64 > most_positions {
            break;
        }
        budget.check()?;
        queue_memory.resize(queue.capacity() * size_of::<OpenPosition<KEY_WORDS>>())?;

        let places = board.places_of(key);
        let estimate: u32 = places.iter().map(|&place| distance(place)).sum();
        for PlaceChange { from, to } in place_changes(&board, key) {
            let next_key = key ^ board.place(from).codes.own ^ board.place(to).codes.own;
            table_memory.make_room_in(&mut predecessors, 1)?;
            let predecessor = *predecessors.entry(next_key).or_insert(key);
            let was_reached_before = predecessor != key || next_key == root;
            if was_reached_before {
                continue;
            }

            let next_estimate = estimate + distance(to) - distance(from);
            table_memory.make_room_in(&mut seen_pairs, places.len())?;
            let mut is_novel = false;
            for &other in places.iter().filter(|&&place| place != from) {
                is_novel |= seen_pairs.insert((next_estimate, to.min(other), to.max(other)));
            }
            queue.push(Reverse(OpenPosition {
                is_put_off: !is_novel && !board.is_goal(next_key),
                estimate: next_estimate,
                depth: depth + 1,
                key: next_key,
            }));
        }
    }
    Ok(())
}

/// For each place, the steps on an empty board to the nearest goal place of its kind. It is 0 for
/// the kinds that have no goal place.
fn distances_to_goal_places<const CELL_WORDS: usize, const KEY_WORDS: usize>(
    board: &PackedBoard<CELL_WORDS, KEY_WORDS>,
) -> Vec<u32> {
    let mut distances = vec![None; board.places.len()];
    let mut queue: VecDeque<_> = board.goal_places().map(|place| (place, 0)).collect();
    while let Some((place, steps)) = queue.pop_front() {
        if distances[place].is_none() {
            distances[place] = Some(steps);
            for next in board.places[place].next {
                queue.push_back((usize::from(next), steps + 1));
            }
        }
    }
    distances
        .into_iter()
        .map(Option::unwrap_or_default)
        .collect()
}

/// The keys from the root to a position.
fn path_to<const KEY_WORDS: usize>(
    mut key: Key<KEY_WORDS>,
    predecessors: &FxHashMap<Key<KEY_WORDS>, Key<KEY_WORDS>>,
) -> Vec<Key<KEY_WORDS>> {
    let mut path = vec![key];
    while predecessors[&key] != key {
        key = predecessors[&key];
        path.push(key);
    }
    path.reverse();
    path
}
