//! The sweep over words, for people to follow.

use super::brackets::{Word, symbol};
use super::visit::visits;
use crate::Cell;
use crate::count::Family;
use crate::count::solver::trace::{SweptCell, Trace};

impl Family<'_> {
    /// A word has a symbol for each cut edge: `.` if no link takes it, and else a bracket or a `|`.
    pub(in crate::count) fn trace_words(&self) -> Vec<SweptCell> {
        let (Self { board, pattern }, size) = (*self, self.board.size());
        let (mut trace, mut front, last) = (
            Trace::<Word>::new(),
            Vec::<[Cell; 2]>::new(),
            board.cells().last(),
        );
        for mut visit in (0..size.0).flat_map(|row| visits(board, pattern, row)) {
            let cell = visit.cell;
            visit.is_last = Some(cell) == last;
            let edge = |way: crate::Direction| Some([cell, cell.shifted(way.delta(), size)?]);
            front.retain(|&[_, to]| to != cell);
            front.splice(
                visit.at..visit.at,
                visit.ways[..visit.exits].iter().copied().filter_map(edge),
            );
            let next = |word: Word| {
                let mut next = Vec::new();
                visit.step(pattern, word, |word| {
                    next.push((word, visit.ways_taken(word).filter_map(edge).collect()))
                });
                // A lone cell is a path without a link.
                next.extend(self.linkless().map(|_| (0, Vec::new())));
                next
            };
            trace.pass(cell, front.clone(), next, |word, at| {
                ['.', '(', ')', '|'][usize::from(symbol(word, at))]
            });
        }
        trace.cells
    }
}
