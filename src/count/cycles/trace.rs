//! The bracket sweep, for people to follow.

use super::brackets::{NONE, Word, symbol};
use super::sparse::visits;
use crate::Cell;
use crate::count::Board;
use crate::count::trace::{SweptCell, Trace};

impl Board {
    /// A word has a symbol for each cut edge: `.` if no path takes it, and else the bracket of that path's end.
    pub(crate) fn trace_brackets(&self) -> Vec<SweptCell> {
        let (mut trace, mut front, last) = (Trace::<Word>::new(), Vec::<[Cell; 2]>::new(), self.cells().last());
        for visit in (0..self.size().0).flat_map(|row| visits(self, row)) {
            let cell @ Cell { row, col } = visit.cell;
            let onward = [Cell::new(row + 1, col), Cell::new(row, col + 1)];
            let exits: Vec<_> = onward.into_iter().filter(|&to| self.is_free(to)).map(|to| [cell, to]).collect();
            front.retain(|&[_, to]| to != cell);
            front.splice(visit.at..visit.at, exits.iter().copied());
            let taken = |word: Word| {
                (visit.at..).zip(&exits).filter(|&(at, _)| symbol(word, at) != NONE).map(|(_, &edge)| edge).collect()
            };
            let next = |word: Word| {
                let mut next = Vec::new();
                visit.step(word, Some(cell) == last, |word| next.push((word, taken(word))));
                next
            };
            trace.pass(cell, front.clone(), next, |word, at| ['.', '(', ')'][usize::from(symbol(word, at))]);
        }
        trace.cells
    }
}
