//! The sweeps, cell by cell and with every state, for people to follow. Only small boards can be traced.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Board, Count, Family, Pattern};
use crate::Cell;

/// The front, just after it has passed a free cell.
#[derive(Serialize)]
pub(crate) struct SweptCell {
    cell: Cell,
    /// What each symbol of a word speaks of: a cell ahead, or an edge that the front cuts.
    front: Vec<[Cell; 2]>,
    states: Vec<State>,
}

#[derive(Serialize)]
struct State {
    word: String,
    /// The ways to fill the cells so far that lead to this word.
    count: Count,
    /// One of those ways: a state of the cell before, and the links that this cell adds to it.
    parent: usize,
    links: Vec<[Cell; 2]>,
}

/// A sweep under way, whose states are keyed by `W`.
pub(super) struct Trace<W> {
    words: Vec<W>,
    pub cells: Vec<SweptCell>,
}

impl<W: Copy + Ord + Default> Trace<W> {
    pub fn new() -> Self {
        Self {
            words: vec![W::default()],
            cells: Vec::new(),
        }
    }

    /// `next` gives what a word can become, each with the links that this takes.
    pub fn pass(
        &mut self,
        cell: Cell,
        front: Vec<[Cell; 2]>,
        next: impl Fn(W) -> Vec<(W, Vec<[Cell; 2]>)>,
        symbol: impl Fn(W, usize) -> char,
    ) {
        let mut states = BTreeMap::new();
        for (parent, &before) in self.words.iter().enumerate() {
            let ways = self
                .cells
                .last()
                .map_or(1u8.into(), |last| last.states[parent].count.0.clone());
            for (word, links) in next(before) {
                let symbols = (0..front.len()).map(|at| symbol(word, at)).collect();
                states
                    .entry(word)
                    .or_insert(State {
                        word: symbols,
                        count: Count(0u8.into()),
                        parent,
                        links,
                    })
                    .count
                    .0 += &ways;
            }
        }
        self.words = states.keys().copied().collect();
        self.cells.push(SweptCell {
            cell,
            front,
            states: states.into_values().collect(),
        });
    }
}

impl Family<'_> {
    pub(crate) fn trace(&self) -> Vec<SweptCell> {
        if self.pattern == Pattern::Tilings {
            self.board.trace_profiles()
        } else {
            self.trace_words()
        }
    }
}

impl Board {
    /// The broken-profile sweep. A word has a symbol for each column: 1 if its next cell is covered already.
    fn trace_profiles(&self) -> Vec<SweptCell> {
        let mut trace = Trace::<u64>::new();
        for cell @ Cell { row, col } in self.cells() {
            let next = |profile: u64| {
                let (here, mut next) = (1 << col, Vec::new());
                if profile & here != 0 {
                    return vec![(profile ^ here, Vec::new())];
                }
                if self.has(row, col + 1) && profile & here << 1 == 0 {
                    next.push((profile | here << 1, vec![[cell, Cell::new(row, col + 1)]]));
                }
                if self.has(row + 1, col) {
                    next.push((profile | here, vec![[cell, Cell::new(row + 1, col)]]));
                }
                next
            };
            let front = (0..self.cols)
                .map(|at| [Cell::new(row + usize::from(at <= col), at); 2])
                .collect();
            trace.pass(cell, front, next, |profile, at| {
                if profile >> at & 1 == 1 { '1' } else { '0' }
            });
        }
        trace.cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::count::rules;
    use crate::count::solution::Links;

    /// The count, and the links of the one way that the trace keeps.
    fn ending(cells: &[SweptCell]) -> (Count, Vec<[Cell; 2]>) {
        let Some(last) = cells.last().unwrap().states.first() else {
            return (Count(0u8.into()), Vec::new());
        };
        let mut at = 0;
        let links = cells.iter().rev().flat_map(|cell| {
            let state = &cell.states[at];
            at = state.parent;
            state.links.clone()
        });
        (last.count.clone(), links.collect())
    }

    #[test]
    fn a_trace_ends_in_the_count_and_keeps_a_true_example() {
        let (mut rng, limits, mut nonzero) = (fastrand::Rng::with_seed(1), Limits::default(), 0);
        for _ in 0..1500 {
            let (rows, cols) = (rng.usize(1..7), rng.usize(1..7));
            let mut board = Board {
                cols,
                holes: (0..rows * cols).map(|_| rng.u8(..10) == 0).collect(),
            };
            board.holes[0] = false;
            let paths = Pattern::Paths {
                from: rng.bool().then_some(Cell::new(0, 0)),
                to: None,
            };
            for pattern in [Pattern::Tilings, Pattern::Cycles, Pattern::Covers, paths] {
                let family = board.family(pattern).unwrap();
                let (count, links) = ending(&family.trace());
                assert_eq!(
                    Ok(count),
                    family.count(None, &limits).count,
                    "{pattern:?}\n{board}"
                );
                if !links.is_empty() {
                    let solution =
                        Links::of_pairs(board.size(), links.into_iter()).solution(&board, pattern);
                    assert!(rules::is_solution(&family, &solution), "{board}");
                    nonzero += usize::from(pattern == Pattern::Cycles);
                }
            }
        }
        assert!(nonzero > 100, "{nonzero}");
    }
}
