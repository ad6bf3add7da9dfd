//! Why a board has no tiling, or no cycle.

use super::Board;
use super::dominoes::matching;
use crate::budget::Budget;
use crate::reason::counted;
use crate::{Cell, Limit, Limits, Reason, ReasonKind};

/// A number, a place on the stack, and one in the reason.
const BYTES_PER_CELL: usize = 64;

impl Board {
    /// Cells of one colour with fewer neighbours than they need. By Hall's theorem there are such cells on every board
    /// without a tiling, so `None` means that there is one.
    pub fn why_no_tiling(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        let cells = matching::tiling(self, &Budget::new(limits))?.err();
        Ok(cells.map(|cells| self.crowded(self.with_rivals(&cells), "every domino needs one of its own")))
    }

    /// A short reason that there is no Hamiltonian cycle, if one is found. `None` does not mean that there is a cycle.
    pub fn why_no_cycle(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        let budget = Budget::new(limits);
        let memory = budget.claim(self.holes.len() * BYTES_PER_CELL)?;
        let of_colour = |colour: usize| self.cells().filter(move |cell| (cell.row + cell.col) % 2 == colour);
        let counts = [0, 1].map(|colour| of_colour(colour).count());
        if counts[0] != counts[1] {
            let (more, [most, fewest]) = if counts[0] > counts[1] { (0, counts) } else { (1, [counts[1], counts[0]]) };
            let most = counted(most, "cell");
            let text =
                format!("a cycle alternates between a chessboard's colours, but one has {most} and the other {fewest}");
            return Ok(Some(Reason::new(ReasonKind::Colours, text, of_colour(more).collect())));
        } else if let Some(cell) = self.cells().find(|&cell| self.neighbours(cell).count() < 2) {
            return Ok(Some(self.crowded(vec![cell], "a cycle needs two")));
        } else if let Some(reason) = self.weak_point(&budget)? {
            return Ok(Some(reason));
        }
        drop(memory);
        // The board is balanced, so every other step of a cycle would be a domino of a tiling.
        Ok(matching::tiling(self, &budget)?
            .err()
            .map(|cells| self.crowded(cells, "a cycle leaves each for another one")))
    }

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

    /// A cut cell, by Hopcroft and Tarjan's depth-first search, or else a part that is cut off already.
    fn weak_point(&self, budget: &Budget) -> Result<Option<Reason>, Limit> {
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
            if if *parent == root { root_children > 1 } else { earliest >= number_of(*parent) } {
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
