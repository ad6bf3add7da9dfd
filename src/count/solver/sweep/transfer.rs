//! The sweep over a full board of any length, as lists of which counter is added to which.

use rustc_hash::FxHashMap;

use super::brackets::{LONGEST, Word};
use super::counter::Counter;
use super::states::States;
use super::visit::{Visit, visits};
use crate::Limit;
use crate::count::{Board, Pattern};
use crate::runtime::budget::{Budget, Reservation};

/// A word, its place in a table, and its additions.
const BYTES_PER_STATE: usize = 96;

/// What a cell does.
struct Additions {
    pairs: Vec<[u32; 2]>,
    /// How many counters there are before it and after it.
    lengths: [usize; 2],
}

/// Rows of a fixed head, one row that is repeated any number of times, and rows of a fixed tail.
pub(in crate::count) struct Transfer<'a> {
    head: Vec<Additions>,
    repeated: Vec<Additions>,
    tail: Vec<Additions>,
    _memory: Reservation<'a>,
}

#[derive(Default)]
struct Layer {
    words: Vec<Word>,
    numbers: FxHashMap<Word, u32>,
    /// How many of the words have their additions listed.
    done: usize,
    pairs: Vec<[u32; 2]>,
}

impl Layer {
    fn number(&mut self, word: Word) -> u32 {
        *self.numbers.entry(word).or_insert_with(|| {
            self.words.push(word);
            self.words.len() as u32 - 1
        })
    }
}

impl<'a> Transfer<'a> {
    /// The ends are on a board of the head, the repeated row once, and the tail, which has at least one row.
    pub fn new(
        cols: usize,
        pattern: Pattern,
        [head, tail]: [usize; 2],
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let states = States::new(pattern, (cols + 1).min(LONGEST));
        let bytes = states.count(cols + 1, 0) * (cols * BYTES_PER_STATE) as f64;
        if !budget.limits.allows_memory(bytes as u64) {
            return Err(Limit::Memory {
                needed: bytes as u64,
            });
        }
        // One more row above is never swept. It makes the first like any other, with no link coming in.
        let board = Board {
            cols,
            holes: vec![false; (head + tail + 2) * cols],
        };
        let pattern = pattern.with_ends_moved(|end| crate::Cell::new(end.row + 1, end.col));
        let (mut words, mut memory) = (vec![0], budget.reserve_nothing());
        let mut part = |rows: std::ops::Range<usize>, is_repeated| {
            let visits: Vec<Visit> = rows
                .flat_map(|row| visits(&board, pattern, row + 1))
                .collect();
            additions(
                &visits,
                pattern,
                &mut words,
                is_repeated,
                &mut memory,
                budget,
            )
        };
        let (first, repeated) = (part(0..head, false)?, part(head..head + 1, true)?);
        Ok(Self {
            head: first,
            repeated,
            tail: part(head + 1..head + 1 + tail, false)?,
            _memory: memory,
        })
    }

    /// The words between two repeated rows. A row is a square matrix of this size, so by the theorem of Cayley and
    /// Hamilton the counts obey a linear recurrence of at most this order.
    pub fn states(&self) -> usize {
        self.repeated[0].lengths[0]
    }

    /// The counts with the row repeated 0, 1, 2 ... times.
    pub fn residues(&self, modulus: u64) -> impl Iterator<Item = u64> {
        let mut spare = Vec::new();
        let mut apply = move |cell: &Additions, counters: &mut Vec<u64>, target: usize| {
            spare.clear();
            spare.resize(cell.lengths[target], 0u64);
            for pair in &cell.pairs {
                let sum = &mut spare[pair[target] as usize];
                *sum = sum.add(counters[pair[1 - target] as usize], modulus);
            }
            std::mem::swap(counters, &mut spare);
        };
        let (mut counters, mut endings) = (vec![1 % modulus], vec![1 % modulus]);
        self.head
            .iter()
            .for_each(|cell| apply(cell, &mut counters, 1));
        counters.resize(self.states(), 0);
        // The tail is swept once, backwards, for the ways in which each word can end.
        self.tail
            .iter()
            .rev()
            .for_each(|cell| apply(cell, &mut endings, 0));
        std::iter::repeat_with(move || {
            let count = crate::count::solver::modular::dot(counters.iter().zip(&endings), modulus);
            self.repeated
                .iter()
                .for_each(|cell| apply(cell, &mut counters, 1));
            count
        })
    }
}

/// Follows `words` through the visits, and leaves in it those that come out. If the visits are repeated, it goes round
/// until no new word appears. The first words keep their numbers.
fn additions(
    visits: &[Visit],
    pattern: Pattern,
    words: &mut Vec<Word>,
    is_repeated: bool,
    memory: &mut Reservation<'_>,
    budget: &Budget,
) -> Result<Vec<Additions>, Limit> {
    let count = visits.len() + usize::from(!is_repeated);
    let mut layers: Vec<Layer> = (0..count).map(|_| Layer::default()).collect();
    words.iter().for_each(|&word| _ = layers[0].number(word));
    loop {
        for (here, visit) in visits.iter().enumerate() {
            memory.grow((layers[here].words.len() - layers[here].done) * BYTES_PER_STATE)?;
            budget.check()?;
            for from in layers[here].done..layers[here].words.len() {
                budget.check_at(from)?;
                visit.step(pattern, layers[here].words[from], |word| {
                    let to = layers[(here + 1) % count].number(word);
                    layers[here].pairs.push([from as u32, to]);
                });
                layers[here].done += 1;
            }
        }
        if !is_repeated || layers[0].done == layers[0].words.len() {
            break;
        }
    }
    *words = layers[visits.len() % count].words.clone();
    let cell = |here: usize| Additions {
        lengths: [here, (here + 1) % count].map(|layer| layers[layer].words.len()),
        pairs: std::mem::take(&mut layers[here].pairs),
    };
    Ok((0..visits.len()).map(cell).collect())
}
