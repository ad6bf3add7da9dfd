//! Move pruning with a finite-state machine, after Taylor and Korf.
//!
//! IDA* stores no positions, so it cannot see that two paths lead to the same one, and searches
//! below it twice. But many such pairs of paths are known in advance, since what a sequence of the
//! blank's steps does to the tiles is the same wherever it happens.
//!
//! A sequence is *redundant* if another has the same effect, stays within its bounding box, and is
//! either shorter, or as long and earlier in the alphabet (up, right, down, left). This file finds
//! the short redundant sequences, and builds an automaton that bars any path which contains one.
//!
//! # Invariant
//!
//! The other sequence stays within the redundant one's bounding box, so it is legal wherever that
//! is. Putting it in makes a plan shorter, or earlier in the alphabet. So the alphabetically first
//! of the shortest plans contains no redundant sequence, and is never pruned.
//!
//! # Example
//!
//! Right and then left has the effect of no step at all, so it is redundant. Going three times
//! round a square of four cells changes nothing either. So six steps one way round do what six
//! steps the other way do:
//!
//! ```text
//! before                                   after
//! . a     right down left up right down    c b
//! b c     down right up left down right    a .
//! ```
//!
//! The second is later in the alphabet, so it is redundant. There are thousands of longer pairs.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::runtime::budget::Budget;
use crate::{Direction, Limit};

/// Longer sequences take more time to find than they save, and the automaton would no longer fit
/// the processor's second-level cache.
const MOST_STEPS: usize = 12;

/// Only sequences whose bounding box has at most this many rows and columns are tried. Wider ones
/// are many, and few of them are redundant.
const WIDEST_BOX: usize = 4;

/// The side of a square board on which every such sequence can start in the middle.
const SIDE: usize = 2 * WIDEST_BOX - 1;

/// The bytes that a sequence takes in its layer and in the table of effects, with their spare room.
const BYTES_PER_SEQUENCE: usize = 320;

/// A sequence of steps. Below a leading 1, it has two bits for each step, with the last step
/// lowest. So the order of the numbers is by length, and then by the alphabet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct StepSequence(u32);

impl StepSequence {
    const EMPTY: Self = Self(1);

    fn length(self) -> u32 {
        self.0.ilog2() / 2
    }

    fn followed_by(self, direction: Direction) -> Self {
        Self(self.0 << 2 | direction as u32)
    }

    /// All its endings, from itself down to the empty sequence.
    fn suffixes(self) -> impl Iterator<Item = Self> {
        (0..=self.length()).rev().map(move |length| {
            let leading_one = 1 << (2 * length);
            Self(leading_one | (self.0 & (leading_one - 1)))
        })
    }

    /// All its beginnings that are shorter than itself, down to the empty sequence.
    fn proper_prefixes(self) -> impl Iterator<Item = Self> {
        (1..=self.length()).map(move |dropped| Self(self.0 >> (2 * dropped)))
    }

    fn ends_with_any(self, sequences: &FxHashSet<Self>) -> bool {
        self.suffixes().any(|suffix| sequences.contains(&suffix))
    }
}

/// The rows and the columns that the blank has been in, as sets of bits.
#[derive(Clone, Copy)]
struct BoundingBox {
    rows: u8,
    cols: u8,
}

impl BoundingBox {
    fn is_within(self, other: Self) -> bool {
        self.rows & !other.rows == 0 && self.cols & !other.cols == 0
    }

    fn longer_side(self) -> usize {
        self.rows.count_ones().max(self.cols.count_ones()) as usize
    }
}

/// A sequence, played from the middle of the square board.
#[derive(Clone, Copy)]
struct PlayedSequence {
    steps: StepSequence,
    blank: usize,
    /// For each cell, the cell where its content began.
    effect: [u8; SIDE * SIDE],
    bounding_box: BoundingBox,
}

impl PlayedSequence {
    fn empty() -> Self {
        let middle_line = 1 << (SIDE / 2);
        Self {
            steps: StepSequence::EMPTY,
            blank: SIDE * SIDE / 2,
            effect: std::array::from_fn(|cell| cell as u8),
            bounding_box: BoundingBox {
                rows: middle_line,
                cols: middle_line,
            },
        }
    }

    /// The sequence with one more step, unless that makes its bounding box too wide.
    fn followed_by(mut self, direction: Direction) -> Option<Self> {
        let (down, right) = direction.delta();
        let row = (self.blank / SIDE).checked_add_signed(down)?;
        let col = (self.blank % SIDE).checked_add_signed(right)?;
        if row >= SIDE || col >= SIDE {
            return None;
        }
        let to = row * SIDE + col;
        self.steps = self.steps.followed_by(direction);
        self.effect.swap(self.blank, to);
        self.blank = to;
        self.bounding_box.rows |= 1 << row;
        self.bounding_box.cols |= 1 << col;
        (self.bounding_box.longer_side() <= WIDEST_BOX).then_some(self)
    }
}

/// The redundant sequences of up to `most_steps` that contain no shorter one. A breadth-first
/// search tries all sequences by length and then by the alphabet, so the one that stays comes
/// first.
fn redundant_sequences(
    most_steps: usize,
    budget: &Budget,
) -> Result<FxHashSet<StepSequence>, Limit> {
    /// A sequence has at most this many extensions that do not step straight back.
    const BRANCHING: usize = 3;
    let empty = PlayedSequence::empty();
    let mut redundant = FxHashSet::default();
    // For each effect, the bounding boxes of the sequences that have it and are not redundant.
    let mut boxes_by_effect = FxHashMap::from_iter([(empty.effect, vec![empty.bounding_box])]);
    let mut layer = vec![empty];
    let mut memory = budget.reserve_nothing();
    for _ in 0..most_steps {
        memory.resize((boxes_by_effect.len() + BRANCHING * layer.len()) * BYTES_PER_SEQUENCE)?;
        for shorter in std::mem::take(&mut layer) {
            for direction in Direction::ALL {
                let Some(sequence) = shorter.followed_by(direction) else {
                    continue;
                };
                if sequence.steps.ends_with_any(&redundant) {
                    continue;
                }
                let own_box = sequence.bounding_box;
                let earlier_boxes = boxes_by_effect.entry(sequence.effect).or_default();
                if earlier_boxes.iter().any(|other| other.is_within(own_box)) {
                    redundant.insert(sequence.steps);
                } else {
                    earlier_boxes.push(own_box);
                    layer.push(sequence);
                }
            }
        }
    }
    Ok(redundant)
}

/// An automaton that reads the directions of the blank's steps, as in Aho-Corasick string matching.
///
/// A state stands for the longest ending of the path so far that begins some redundant sequence.
/// State 0 is the empty ending, in which every path starts.
pub(super) struct PruningAutomaton {
    /// For each state and direction, the state after that step.
    pub next_state: Vec<[u16; 4]>,
    /// For each state, the directions that complete no redundant sequence, as a set of bits.
    pub allowed_directions: Vec<u8>,
}

impl PruningAutomaton {
    /// An automaton that bars the redundant sequences of up to `most_steps`, or [`MOST_STEPS`] if
    /// that is less.
    pub fn new(most_steps: usize, budget: &Budget) -> Result<Self, Limit> {
        let redundant = redundant_sequences(most_steps.min(MOST_STEPS), budget)?;
        let mut prefixes: Vec<StepSequence> = redundant
            .iter()
            .flat_map(|sequence| sequence.proper_prefixes())
            .collect();
        prefixes.sort_unstable();
        prefixes.dedup();
        let mut state_of_prefix = FxHashMap::default();
        for (state, &prefix) in prefixes.iter().enumerate() {
            let state = u16::try_from(state).expect("the sequences are short enough");
            state_of_prefix.insert(prefix, state);
        }

        let mut automaton = Self {
            next_state: vec![[0; 4]; prefixes.len()],
            allowed_directions: vec![0; prefixes.len()],
        };
        for (state, prefix) in prefixes.into_iter().enumerate() {
            for direction in Direction::ALL {
                let path = prefix.followed_by(direction);
                let next_state = path
                    .suffixes()
                    .find_map(|suffix| state_of_prefix.get(&suffix).copied());
                automaton.next_state[state][direction as usize] = next_state.unwrap_or(0);
                if !path.ends_with_any(&redundant) {
                    automaton.allowed_directions[state] |= 1 << direction as u8;
                }
            }
        }
        Ok(automaton)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Limits};

    /// For each order of the tiles, the fewest steps to it and the number of paths of that length,
    /// among the paths that the automaton allows.
    fn reached(
        (rows, cols): (usize, usize),
        blank: usize,
        automaton: &PruningAutomaton,
    ) -> FxHashMap<Vec<u8>, (usize, usize)> {
        let mut reached = FxHashMap::default();
        let mut layer = vec![(Vec::from_iter(0..(rows * cols) as u8), blank, 0)];
        for steps in 0..=MOST_STEPS + 2 {
            for (order, blank, state) in std::mem::take(&mut layer) {
                let (fewest, paths) = reached.entry(order.clone()).or_insert((steps, 0));
                *paths += usize::from(*fewest == steps);
                for direction in Direction::ALL {
                    let is_allowed =
                        automaton.allowed_directions[state] >> direction as u8 & 1 == 1;
                    let to = Cell::at(blank, cols).shifted(direction.delta(), (rows, cols));
                    if is_allowed && let Some(to) = to {
                        let mut order = order.clone();
                        order.swap(blank, to.index(cols));
                        let state = automaton.next_state[state][direction as usize];
                        layer.push((order, to.index(cols), state.into()));
                    }
                }
            }
        }
        reached
    }

    #[test]
    fn every_order_keeps_a_shortest_path_and_many_lose_the_others() {
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let reversals = PruningAutomaton::new(2, &budget).unwrap();
        let all = PruningAutomaton::new(MOST_STEPS, &budget).unwrap();
        assert_eq!(
            reversals.allowed_directions,
            [0b1111, 0b1011, 0b0111, 0b1110, 0b1101]
        );
        for (size, blank) in [
            ((2, 3), 0),
            ((2, 6), 8),
            ((6, 2), 5),
            ((3, 3), 4),
            ((3, 4), 11),
            ((4, 4), 6),
            ((5, 3), 1),
        ] {
            let plain = reached(size, blank, &reversals);
            let pruned = reached(size, blank, &all);
            assert!(
                plain
                    .iter()
                    .all(|(order, (fewest, _))| pruned[order].0 == *fewest),
                "{size:?}"
            );
            assert!(
                plain
                    .iter()
                    .any(|(order, (_, paths))| pruned[order].1 < *paths),
                "{size:?}"
            );
        }
    }

    #[test]
    fn of_the_two_ways_round_a_square_only_the_later_is_redundant() {
        use Direction::{Down, Left, Right, Up};
        let limits = Limits::default();
        let redundant = redundant_sequences(6, &Budget::new(&limits)).unwrap();
        let is_redundant = |steps: [Direction; 6]| {
            let sequence = steps
                .into_iter()
                .fold(StepSequence::EMPTY, StepSequence::followed_by);
            redundant.contains(&sequence)
        };
        assert!(!is_redundant([Right, Down, Left, Up, Right, Down]));
        assert!(is_redundant([Down, Right, Up, Left, Down, Right]));
    }
}
