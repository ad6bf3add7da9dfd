//! Why a board has no solution.

use super::dominoes::matching;
use super::{Board, Family, Pattern, edges};
use crate::budget::Budget;
use crate::reason::counted;
use crate::{Cell, Limit, Limits, Reason, ReasonKind};

/// A number, a place on the stack, and one in the reason.
const BYTES_PER_CELL: usize = 64;

impl Family<'_> {
    /// A short reason that there is none, if one is found. Only for tilings and covers does `None` mean that there is one.
    pub fn why_none(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        self.reason(&Budget::new(limits))
    }

    pub(super) fn reason(&self, budget: &Budget) -> Result<Option<Reason>, Limit> {
        let Self { board, pattern } = *self;
        if pattern == Pattern::Tilings {
            let cells = matching::tiling(board, budget)?.err();
            return Ok(cells.map(|cells| board.crowded(board.with_rivals(&cells), "every domino needs one of its own")));
        } else if self.linkless().is_some() {
            return Ok(None);
        }
        let memory = budget.claim(board.holes.len() * BYTES_PER_CELL)?;
        if let reason @ Some(_) = self.colours().or_else(|| self.dead_ends()) {
            return Ok(reason);
        } else if pattern.is_connected()
            && let reason @ Some(_) = board.weak_point(pattern == Pattern::Cycles, budget)?
        {
            return Ok(reason);
        }
        drop(memory);
        // The board is balanced, so every other step of a cycle would be a domino of a tiling.
        if !pattern.is_paths()
            && let Err(cells) = matching::tiling(board, budget)?
        {
            return Ok(Some(board.crowded(cells, "a cycle leaves each for another one")));
        }
        if pattern.free_ends() == 0 { edges::reason(self, budget) } else { Ok(None) }
    }

    fn colours(&self) -> Option<Reason> {
        let Self { board, pattern } = *self;
        if pattern.suits_colours(board) {
            return None;
        }
        let commoner = if board.surplus() < 0 { -1 } else { 1 };
        let cells: Vec<Cell> = board.cells().filter(|&cell| Board::colour_sign(cell) == commoner).collect();
        let (most, fewest) = (counted(cells.len(), "cell"), board.cells().count() - cells.len());
        let (thing, but) = match (pattern.is_paths(), cells.len() - fewest) {
            (true, 0) => ("path", format!("with {most} of each its ends must differ in colour")),
            (true, 1) => {
                ("path", format!("with {most} of one and {fewest} of the other both ends must be on the first"))
            }
            (is_path, _) => (if is_path { "path" } else { "cycle" }, format!("one has {most} and the other {fewest}")),
        };
        let text = format!("a {thing} alternates between a chessboard's colours, but {but}");
        Some(Reason::new(ReasonKind::Colours, text, cells))
    }

    fn dead_ends(&self) -> Option<Reason> {
        let Self { board, pattern } = *self;
        let is_short = |&cell: &Cell| board.neighbours(cell).count() < usize::from(pattern.degree(cell));
        let cells: Vec<Cell> = board.cells().filter(is_short).take(pattern.free_ends() + 1).collect();
        match (cells.len() > pattern.free_ends(), pattern.is_paths()) {
            (false, _) => None,
            (true, false) => Some(board.crowded(cells, "a cycle needs two")),
            (true, true) if cells.len() == 1 => Some(board.crowded(cells, "the path needs more there")),
            (true, true) => {
                let text = format!("{} cells are dead ends, which is more than the path has free ends", cells.len());
                Some(Reason::new(ReasonKind::TooFewNeighbours, text, cells))
            }
        }
    }
}

impl Board {
    /// In reading order.
    fn beside(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut neighbours: Vec<Cell> = cells.iter().flat_map(|&cell| self.neighbours(cell)).collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }

    /// Adds the cells that compete for the same neighbours, so that the mutilated chessboard has its 32 against 30.
    fn with_rivals(&self, cells: &[Cell]) -> Vec<Cell> {
        let neighbours = self.beside(cells);
        let mut rivals = self.beside(&neighbours);
        rivals.retain(|&rival| self.neighbours(rival).all(|cell| neighbours.binary_search(&cell).is_ok()));
        // A cell with no neighbour at all is beside nothing.
        if rivals.is_empty() { cells.to_vec() } else { rivals }
    }

    fn crowded(&self, cells: Vec<Cell>, need: &str) -> Reason {
        let neighbours = self.beside(&cells);
        let beside = counted(neighbours.len(), "free neighbour");
        let text = match cells[..] {
            [cell] => format!("the cell at {cell} has {beside}, and {need}"),
            _ => format!("{} cells of one colour have only {beside}, and {need}", cells.len()),
        };
        let mut reason = Reason::new(ReasonKind::TooFewNeighbours, text, cells);
        reason.neighbours = neighbours;
        reason
    }

    /// A cut cell if one is wanted, by Hopcroft and Tarjan's depth-first search, or else a part that is cut off already.
    fn weak_point(&self, wants_cut_cell: bool, budget: &Budget) -> Result<Option<Reason>, Limit> {
        let Some(root) = self.cells().next() else { return Ok(None) };
        // The order of discovery, from 1. The stack has each open cell with the earliest one that its subtree touches.
        let (mut number, mut found) = (vec![0u32; self.holes.len()], 1);
        number[root.index(self.cols)] = found;
        let (mut stack, mut root_children) = (vec![(root, found)], 0);
        while let Some(&(cell, earliest)) = stack.last() {
            budget.check_at(found as usize)?;
            let number_of = |cell: Cell| number[cell.index(self.cols)];
            if let Some(next) = self.neighbours(cell).find(|&next| number_of(next) == 0) {
                root_children += usize::from(cell == root);
                found += 1;
                number[next.index(self.cols)] = found;
                stack.push((next, found));
                continue;
            }
            stack.pop();
            let earliest = self.neighbours(cell).map(number_of).fold(earliest, u32::min);
            let Some((parent, its_earliest)) = stack.last_mut() else { break };
            if wants_cut_cell && if *parent == root { root_children > 1 } else { earliest >= number_of(*parent) } {
                let text =
                    format!("without the cell at {parent} the board falls apart, so a cycle would pass it twice");
                return Ok(Some(Reason::new(ReasonKind::CutCell, text, vec![*parent])));
            }
            *its_earliest = earliest.min(*its_earliest);
        }
        let part = || self.cells().filter(|cell| number[cell.index(self.cols)] > 0).collect();
        let text = format!("{} are cut off from the rest", counted(found as usize, "cell"));
        Ok((self.cells().count() > found as usize).then(|| Reason::new(ReasonKind::Confined, text, part())))
    }
}
