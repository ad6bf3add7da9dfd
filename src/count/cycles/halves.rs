//! Ranked half-words, and tables of what each step does to them.
//!
//! A word is cut at the board's middle, and each half is read from the board's edge inwards, so that both are prefixes
//! of balanced words. They fit together if they end at the same *height*. The half in which the sweep is at work is the
//! *active* one, and has one more symbol: the sideways edge. The other is *resting*.
//!
//! The *charge* of a half is its brackets at even places less those at odd places. Every cell has two path edges and
//! every edge joins a black cell to a white one, so at each step the charges of the two halves determine each other.
//! That leaves about a third of the words.

use rustc_hash::FxHashMap;

use super::brackets::{CLOSE, NONE, OPEN, Word, height, joined, partner, placed, rise, symbol};

/// What a cell does to an active word, by the two symbols that lead into it.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// None does: a new path starts, giving this word.
    Start(u32),
    /// One does, and goes on by either way out: the words for the outer and the inner way.
    Continue([u32; 2]),
    /// Two paths are joined, giving this word.
    Join(u32),
    /// Two paths are joined whose far ends are both resting. The resting word's open bracket of this number flips.
    JoinAcross(u32, u8),
    /// A path meets itself. That is a whole cycle if the word holds nothing else.
    Loop { is_alone: bool },
}

/// Resting words of one height and group: the columns of a row of counters.
pub(super) struct Class {
    pub group: u32,
    pub words: Vec<u32>,
    /// For each last symbol, the rank as an active word of each word with that symbol added; empty if it cannot be.
    pub as_active: [Vec<u32>; 3],
    /// For each open bracket but the first, the column of each word once that bracket flips, and the class of those.
    pub flips: Vec<(u32, Vec<u32>)>,
}

/// One side of the board.
pub(super) struct Half {
    pub width: usize,
    /// The active words, by rank.
    pub words: Vec<u32>,
    /// By column, then rank.
    pub steps: Vec<Vec<Step>>,
    /// For each active word, the class and the column of the resting word that it is without its last symbol.
    pub as_resting: Vec<(u32, u32)>,
    pub classes: Vec<Class>,
    /// No step changes a resting word's group, so groups can be swept apart from each other.
    pub groups: usize,
    /// The class and column of each resting word.
    pub places: FxHashMap<u32, (u32, u32)>,
    pub ranks: FxHashMap<u32, u32>,
}

/// All prefixes of balanced words, of this length. The empty one comes first.
fn prefixes(length: usize) -> Vec<u32> {
    let mut words = vec![(0u32, 0)];
    for at in 0..length {
        let longer = |&(word, height): &(u32, isize)| {
            [NONE, OPEN, CLOSE].map(|next| (word | u32::from(next) << (2 * at), height + rise(next)))
        };
        words = words.iter().flat_map(longer).filter(|&(_, height)| height >= 0).collect();
    }
    words.into_iter().map(|(word, _)| word).collect()
}

/// Roughly what the tables of a side take.
pub(super) fn bytes(width: usize) -> f64 {
    3f64.powi(width as i32 + 1) / 3.0 * (12 * width + 64) as f64
}

impl Half {
    /// `marked` symbols at the edge split the groups further, by whether they are brackets.
    pub fn new(width: usize, marked: usize) -> Self {
        let words = prefixes(width + 1);
        let ranks: FxHashMap<u32, u32> = words.iter().copied().zip(0..).collect();
        let rank = |word: Word| ranks[&(word as u32)];
        let steps = (0..width).map(|col| words.iter().map(|&word| step(word.into(), col, rank)).collect()).collect();

        let (mut groups, mut numbers) = (FxHashMap::default(), FxHashMap::default());
        let (mut classes, mut places) = (Vec::<Class>::new(), FxHashMap::default());
        for word in prefixes(width) {
            let brackets = (word | word >> 1) & 0x5555_5555;
            let charge = (brackets & 0x1111_1111).count_ones() as i32 - (brackets & 0x4444_4444).count_ones() as i32;
            let next_group = groups.len() as u32;
            let group = *groups.entry((charge, brackets & ((1 << (2 * marked)) - 1))).or_insert(next_group);
            let class = *numbers.entry((group, height(word.into(), width))).or_insert_with(|| {
                classes.push(Class { group, words: Vec::new(), as_active: Default::default(), flips: Vec::new() });
                classes.len() - 1
            });
            places.insert(word, (class as u32, classes[class].words.len() as u32));
            classes[class].words.push(word);
        }
        for class in &mut classes {
            let with_last = |last: u8| {
                class
                    .words
                    .iter()
                    .filter_map(|word| ranks.get(&(word | u32::from(last) << (2 * width))).copied())
                    .collect()
            };
            class.as_active = [NONE, OPEN, CLOSE].map(with_last);
            class.flips = vec![(0, Vec::new()); (height(class.words[0].into(), width) as usize).saturating_sub(1)];
            for word in class.words.iter().map(|&word| Word::from(word)) {
                let unmatched = (0..width).filter(|&at| symbol(word, at) == OPEN && partner(word, at).is_none());
                for ((target, columns), at) in class.flips.iter_mut().zip(unmatched.skip(1)) {
                    let (flipped_class, column) = places[&((word ^ placed(3, at)) as u32)];
                    *target = flipped_class;
                    columns.push(column);
                }
            }
        }
        let as_resting = words.iter().map(|word| places[&(word & ((1 << (2 * width)) - 1))]).collect();
        Self { width, words, steps, as_resting, classes, groups: groups.len(), places, ranks }
    }
}

fn step(word: Word, col: usize, rank: impl Fn(Word) -> u32) -> Step {
    let rest = word & !(15 << (2 * col));
    match (symbol(word, col), symbol(word, col + 1)) {
        (NONE, NONE) => Step::Start(rank(rest | placed(OPEN, col) | placed(CLOSE, col + 1))),
        (NONE, end) | (end, NONE) => Step::Continue([col, col + 1].map(|at| rank(rest | placed(end, at)))),
        (OPEN, CLOSE) => Step::Loop { is_alone: rest == 0 },
        _ => match joined(word, col) {
            Some(word) => Step::Join(rank(word)),
            // Every bracket still open before these two is open to the end, so the height is their number.
            None => Step::JoinAcross(rank(rest), height(word, col) as u8),
        },
    }
}
