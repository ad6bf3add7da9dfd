//! Ways of the gap that no search needs, after Taylor and Korf. Three times round a square of four cells changes nothing,
//! so six steps one way round do what six the other way do, and there are thousands of longer pairs.
//!
//! A *detour* is a way whose effect another has that is shorter, or as long and earlier in the alphabet, and that stays
//! within the detour's bounding box. That other is legal wherever the detour is, so the first of the shortest plans in the
//! alphabet holds no detour.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::runtime::budget::Budget;
use crate::{Direction, Limit};

/// Longer ones take more time to find than they save, and their states would not fit the second cache.
const LONGEST: usize = 12;
/// Wider ways are many, and few of them are detours.
const WIDEST: usize = 4;
/// The side of a board on which such a way can start in the middle.
const SIDE: usize = 2 * WIDEST - 1;
/// For a way in its layer and in the table of effects, with the room that those keep spare.
const BYTES_PER_WAY: usize = 320;

/// Two bits a step, the last one lowest, below a leading 1.
type Word = u32;
const EMPTY: Word = 1;

/// Longest first, down to the empty word.
fn suffixes(word: Word) -> impl Iterator<Item = Word> {
    (0..=word.ilog2() / 2)
        .rev()
        .map(move |steps| 1 << (2 * steps) | word & ((1 << (2 * steps)) - 1))
}

#[derive(Clone, Copy)]
struct Way {
    word: Word,
    gap: usize,
    /// For each cell, where what is on it began.
    board: [u8; SIDE * SIDE],
    /// The rows that the gap has been in, and the columns, as sets.
    extent: [u8; 2],
}

impl Way {
    fn then(mut self, heading: usize) -> Option<Self> {
        let (down, right) = Direction::ALL[heading].delta();
        let row = (self.gap / SIDE)
            .checked_add_signed(down)
            .filter(|&row| row < SIDE)?;
        let col = (self.gap % SIDE)
            .checked_add_signed(right)
            .filter(|&col| col < SIDE)?;
        self.board.swap(self.gap, row * SIDE + col);
        let extent = [self.extent[0] | 1 << row, self.extent[1] | 1 << col];
        let way = Self {
            word: self.word << 2 | heading as Word,
            gap: row * SIDE + col,
            extent,
            ..self
        };
        extent
            .iter()
            .all(|lines| lines.count_ones() as usize <= WIDEST)
            .then_some(way)
    }
}

/// Those that hold no shorter one. Ways are tried by length, and then by the alphabet.
fn detours(longest: usize, budget: &Budget) -> Result<FxHashSet<Word>, Limit> {
    let board = std::array::from_fn(|cell| cell as u8);
    let start = Way {
        word: EMPTY,
        gap: SIDE * SIDE / 2,
        board,
        extent: [1 << (SIDE / 2); 2],
    };
    let (mut detours, mut extents) = (
        FxHashSet::default(),
        FxHashMap::from_iter([(board, vec![start.extent])]),
    );
    let (mut layer, mut memory) = (vec![start], budget.reserve_nothing());
    for _ in 0..longest {
        memory.resize((extents.len() + 3 * layer.len()) * BYTES_PER_WAY)?;
        for way in std::mem::take(&mut layer)
            .iter()
            .flat_map(|way| (0..4).filter_map(|heading| way.then(heading)))
        {
            if suffixes(way.word).any(|suffix| detours.contains(&suffix)) {
                continue;
            }
            let earlier = extents.entry(way.board).or_default();
            if earlier
                .iter()
                .any(|[rows, cols]| rows & !way.extent[0] == 0 && cols & !way.extent[1] == 0)
            {
                detours.insert(way.word);
            } else {
                earlier.push(way.extent);
                layer.push(way);
            }
        }
    }
    Ok(detours)
}

/// An automaton that reads the gap's steps. Its state is the longest end of the way that begins a detour; at first, 0.
pub(super) struct Detours {
    /// By the state and the heading.
    pub next: Vec<[u16; 4]>,
    /// By the state, the set of headings that complete no detour.
    pub open: Vec<u8>,
}

impl Detours {
    pub fn new(longest: usize, budget: &Budget) -> Result<Self, Limit> {
        let detours = detours(longest.min(LONGEST), budget)?;
        let beginnings =
            |&word: &Word| (1..=word.ilog2() / 2).map(move |steps| word >> (2 * steps));
        let mut words = Vec::from_iter(detours.iter().flat_map(beginnings));
        words.sort_unstable();
        words.dedup();
        let state = |(state, &word)| {
            (
                word,
                u16::try_from(state).expect("detours are short enough"),
            )
        };
        let states = FxHashMap::from_iter(words.iter().enumerate().map(state));
        let ends = |word: Word, heading: usize| suffixes(word << 2 | heading as Word);
        let next = |word, heading| {
            ends(word, heading)
                .find_map(|end| states.get(&end).copied())
                .unwrap_or(0)
        };
        let open = |word, heading| {
            u8::from(!ends(word, heading).any(|end| detours.contains(&end))) << heading
        };
        Ok(Self {
            next: words
                .iter()
                .map(|&word| std::array::from_fn(|heading| next(word, heading)))
                .collect(),
            open: words
                .iter()
                .map(|&word| (0..4).map(|heading| open(word, heading)).sum())
                .collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Limits};

    /// For each order, the fewest steps to it and the number of ways of that length, among those that are allowed.
    fn reached(
        (rows, cols): (usize, usize),
        gap: usize,
        detours: &Detours,
    ) -> FxHashMap<Vec<u8>, (usize, usize)> {
        let (mut reached, mut layer) = (
            FxHashMap::default(),
            vec![(Vec::from_iter(0..(rows * cols) as u8), gap, 0)],
        );
        for steps in 0..=LONGEST + 2 {
            for (order, gap, state) in std::mem::take(&mut layer) {
                let (fewest, ways) = reached.entry(order.clone()).or_insert((steps, 0));
                *ways += usize::from(*fewest == steps);
                for heading in (0..4).filter(|heading| detours.open[state] >> heading & 1 == 1) {
                    let Some(to) =
                        Cell::at(gap, cols).shifted(Direction::ALL[heading].delta(), (rows, cols))
                    else {
                        continue;
                    };
                    let mut order = order.clone();
                    order.swap(gap, to.index(cols));
                    layer.push((order, to.index(cols), detours.next[state][heading].into()));
                }
            }
        }
        reached
    }

    #[test]
    fn every_order_keeps_a_shortest_way_and_many_lose_the_others() {
        let limits = Limits::default();
        let [reversals, all] =
            [2, LONGEST].map(|longest| Detours::new(longest, &Budget::new(&limits)).unwrap());
        assert_eq!(reversals.open, [0b1111, 0b1011, 0b0111, 0b1110, 0b1101]);
        for (size, gap) in [
            ((2, 3), 0),
            ((2, 6), 8),
            ((6, 2), 5),
            ((3, 3), 4),
            ((3, 4), 11),
            ((4, 4), 6),
            ((5, 3), 1),
        ] {
            let (plain, pruned) = (reached(size, gap, &reversals), reached(size, gap, &all));
            assert!(
                plain
                    .iter()
                    .all(|(order, (fewest, _))| pruned[order].0 == *fewest),
                "{size:?}"
            );
            assert!(
                plain
                    .iter()
                    .any(|(order, (_, ways))| pruned[order].1 < *ways),
                "{size:?}"
            );
        }
    }
}
