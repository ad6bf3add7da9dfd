//! Ranked half-words, and tables of what each step does to them.
//!
//! A word is cut at the board's middle, and each half is read from the board's edge inwards, so that both are prefixes
//! of balanced words. They fit together if they end at the same *height*. The half in which the sweep is at work is the
//! *active* one, and the other is *resting*. An active word has a *tail* of two more symbols: the sideways edge, and how
//! many ends of a path the resting word holds.
//!
//! The *charge* of a half is its links at even places less those at odd places. Every link joins a black cell to a white
//! one, so at each step the charges of the two halves determine each other, but for a path's free ends. That leaves
//! about a third of the words.

use rustc_hash::FxHashMap;

use super::brackets::{
    CLOSE, LOOSE, NONE, OPEN, Word, height, partner, placed, relabelled, rise, symbol,
};
use super::turn::{Turn, ending, ends_behind, symbols, through};
use crate::Limit;
use crate::count::Pattern;
use crate::runtime::budget::Budget;

/// Tails are numbers below this.
pub(super) const TAILS: usize = 12;

/// A [`Turn`] without its symbols.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Dead,
    Fork,
    Pass,
    Meet,
    /// The symbol that changes is in the resting word.
    MeetAcross,
    /// With nothing else in the word.
    Finish,
}

/// What a cell makes of a word. It is no enum, so that it can be read without a branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub kind: Kind,
    /// Of the new word. Only a pass has two different ones, for the outer and the inner way out.
    pub ranks: [u32; 2],
    /// For a meeting across: the number of the open bracket that changes, and whether it becomes loose.
    pub bracket: u8,
    pub is_loosened: bool,
}

/// What becomes of a class when one open bracket changes: the new class, and the new column of each word.
pub(super) type Change = (u32, Vec<u32>);

/// Resting words of one height, group and number of ends: the columns of a row of counters.
#[derive(Clone, Default)]
pub(super) struct Class {
    pub group: u32,
    pub ends: u8,
    pub words: Vec<u32>,
    /// For each tail, the rank as an active word of each word with that tail; empty if it cannot have it.
    pub as_active: [Vec<u32>; TAILS],
    /// For each open bracket: if it becomes a closing one, and if it becomes loose.
    pub changes: Vec<[Change; 2]>,
}

/// One side of the board.
#[derive(Clone)]
pub(super) struct Half {
    pub width: usize,
    /// The active words, by rank. The empty one comes first.
    pub words: Vec<u32>,
    /// The ends of a path that lie behind the front, by rank.
    pub ends: Vec<u8>,
    /// By column, then rank: for a cell with two links, and with one.
    pub steps: Vec<[Vec<Step>; 2]>,
    /// For each active word, the class and the column of the resting word that it is without its tail.
    pub as_resting: Vec<(u32, u32)>,
    pub classes: Vec<Class>,
    /// No step changes a resting word's group, so groups can be swept apart from each other.
    pub groups: usize,
    /// The class and column of each resting word.
    pub places: FxHashMap<u32, (u32, u32)>,
    pub ranks: FxHashMap<u32, u32>,
}

/// All prefixes of a pattern's words, of this length. The empty one comes first.
fn prefixes(pattern: Pattern, length: usize) -> Vec<u32> {
    let mut words = vec![(0u32, 0)];
    for at in 0..length {
        let longer = |&(word, height): &(u32, isize)| {
            symbols(pattern)
                .iter()
                .map(move |&next| (word | u32::from(next) << (2 * at), height + rise(next)))
        };
        let is_prefix =
            |&(word, height): &(u32, isize)| height >= 0 && ends_behind(pattern, word.into()) <= 2;
        words = words.iter().flat_map(longer).filter(is_prefix).collect();
    }
    words.into_iter().map(|(word, _)| word).collect()
}

/// Roughly what the tables of a side take.
pub(super) fn bytes(pattern: Pattern, width: usize) -> f64 {
    let (side, steps) = (width as f64, 12.0 * width as f64);
    match pattern {
        Pattern::Tilings | Pattern::Covers => 2f64.powf(side + 1.0) * (steps + 64.0),
        Pattern::Cycles => 3f64.powf(side) * (steps + 64.0),
        Pattern::Paths { .. } => {
            3f64.powf(side) * (3.0 + side + side * side / 18.0) * (2.0 * steps + 96.0)
        }
    }
}

impl Half {
    /// `marked` symbols at the edge split the groups further, by whether they are links.
    pub fn new(
        pattern: Pattern,
        width: usize,
        marked: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (mut words, mut ends) = (Vec::new(), Vec::new());
        for word in prefixes(pattern, width + 1) {
            let own = ends_behind(pattern, word.into());
            for resting in 0..=if pattern.is_paths() { 2 - own } else { 0 } {
                words.push(word | placed(resting, width + 1) as u32);
                ends.push(own + resting);
            }
        }
        let ranks = words.iter().copied().zip(0..).collect();
        let (steps, as_resting, classes, places) = Default::default();
        let mut half = Self {
            width,
            words,
            ends,
            steps,
            as_resting,
            classes,
            groups: 0,
            places,
            ranks,
        };
        let table = |col, is_needed: bool, turn: fn(Pattern, [u8; 2]) -> Turn| {
            let step = |word: Word| {
                half.step(
                    turn(pattern, [symbol(word, col), symbol(word, col + 1)]),
                    word,
                    col,
                )
            };
            half.words
                .iter()
                .filter(|_| is_needed)
                .map(|&word| step(word.into()).unwrap_or_default())
                .collect()
        };
        let is_tiling = pattern == Pattern::Tilings;
        let column = |col| {
            budget.check_after(half.words.len())?;
            Ok([
                table(col, !is_tiling, through),
                table(col, is_tiling || pattern.is_paths(), ending),
            ])
        };
        half.steps = (0..width).map(column).collect::<Result<_, Limit>>()?;
        half.classify(pattern, marked);
        half.as_resting = half
            .words
            .iter()
            .map(|word| half.places[&(word & ((1 << (2 * width)) - 1))])
            .collect();
        Ok(half)
    }

    /// `None` where it is dead, or would give a path a third end.
    fn step(&self, turn: Turn, word: Word, col: usize) -> Option<Step> {
        let rank = |word: Word| self.ranks.get(&(word as u32)).copied();
        let (pair, edges) = (placed(15, col), word & (placed(1, self.width + 1) - 1));
        let rest = word & !pair;
        let to = |kind, word| {
            Some(Step {
                kind,
                ranks: [rank(word)?; 2],
                ..Step::default()
            })
        };
        match turn {
            Turn::Fork([outer, inner]) => to(
                Kind::Fork,
                rest | placed(outer, col) | placed(inner, col + 1),
            ),
            Turn::Pass(end) => {
                let ranks = [
                    rank(rest | placed(end, col))?,
                    rank(rest | placed(end, col + 1))?,
                ];
                Some(Step {
                    kind: Kind::Pass,
                    ranks,
                    ..Step::default()
                })
            }
            Turn::Meet => to(Kind::Meet, rest),
            Turn::Relabel { entry, to: symbol } => match relabelled(edges, col + entry, symbol) {
                Some(changed) => to(Kind::Meet, (word ^ edges ^ changed) & !pair),
                // Every bracket still open before this one is open to the end, so the height is its number.
                None => Some(Step {
                    bracket: height(word, col + entry) as u8,
                    is_loosened: symbol == LOOSE,
                    ..to(
                        Kind::MeetAcross,
                        rest + placed(u8::from(symbol == LOOSE), self.width + 1),
                    )?
                }),
            },
            Turn::Finish if rest == 0 => to(Kind::Finish, 0),
            Turn::Finish | Turn::Dead => None,
        }
    }

    fn classify(&mut self, pattern: Pattern, marked: usize) {
        let Self {
            width,
            ref mut classes,
            ref mut places,
            ref ranks,
            ..
        } = *self;
        let (mut groups, mut numbers) = (FxHashMap::default(), FxHashMap::default());
        for word in prefixes(pattern, width) {
            let links = (word | word >> 1) & 0x5555_5555;
            let charge = (links & 0x1111_1111).count_ones() as i32
                - (links & 0x4444_4444).count_ones() as i32;
            let (next_group, ends) = (groups.len() as u32, ends_behind(pattern, word.into()));
            let group = *groups
                .entry((charge, links & ((1 << (2 * marked)) - 1)))
                .or_insert(next_group);
            let class = *numbers
                .entry((group, height(word.into(), width), ends))
                .or_insert_with(|| {
                    classes.push(Class {
                        group,
                        ends,
                        ..Class::default()
                    });
                    classes.len() - 1
                });
            places.insert(word, (class as u32, classes[class].words.len() as u32));
            classes[class].words.push(word);
        }
        for class in classes {
            for (tail, with_tail) in class.as_active.iter_mut().enumerate() {
                let rank = |&word: &u32| {
                    ranks.get(&u32::try_from(Word::from(word) | placed(tail as u8, width)).ok()?)
                };
                *with_tail = class.words.iter().map_while(rank).copied().collect();
            }
            class.changes.resize_with(
                height(class.words[0].into(), width) as usize,
                Default::default,
            );
            for word in class.words.iter().map(|&word| Word::from(word)) {
                let unmatched = (0..width)
                    .filter(|&at| symbol(word, at) == OPEN && partner(word, at).is_none());
                for (changes, at) in class.changes.iter_mut().zip(unmatched) {
                    for ((target, columns), to) in changes.iter_mut().zip([CLOSE, LOOSE]) {
                        if let Some(&(class, column)) =
                            places.get(&((word ^ placed(OPEN ^ to, at)) as u32))
                        {
                            *target = class;
                            columns.push(column);
                        }
                    }
                }
            }
        }
        self.groups = groups.len();
    }

    pub fn tail(&self, rank: u32) -> usize {
        (self.words[rank as usize] >> (2 * self.width)) as usize
    }
}

/// A symbol as the other side sees it.
pub(super) fn mirrored(symbol: u8) -> u8 {
    [NONE, CLOSE, OPEN, LOOSE][usize::from(symbol)]
}
