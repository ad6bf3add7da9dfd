//! Why a board has no solution.

use super::dominoes::matching;
use super::{Board, Family, Pattern, edges};
use crate::runtime::budget::{Budget, StepCounter};
use crate::runtime::reason::counted;
use crate::{Cell, Limit, Limits, Reason, ReasonKind};

/// A number, a place on the stack, and one in the reason.
const BYTES_PER_CELL: usize = 64;

/// Cells of one colour, their neighbours and their rivals, in lists that may have doubled.
const REASON_BYTES_PER_CELL: usize = 48;

impl Family<'_> {
    /// A short reason that there is none, if one is found. Only for tilings and covers does `None` mean that there is one.
    pub fn why_none(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        self.reason(&Budget::new(limits))
    }

    pub(super) fn reason(&self, budget: &Budget) -> Result<Option<Reason>, Limit> {
        let Self { board, pattern } = *self;
        if pattern == Pattern::Tilings {
            let Err(cells) = matching::tiling(board, budget)? else {
                return Ok(None);
            };
            let _memory = budget.reserve(board.holes.len() * REASON_BYTES_PER_CELL)?;
            return board
                .crowded(
                    board.with_rivals(cells, budget)?,
                    "every domino needs one of its own",
                    budget,
                )
                .map(Some);
        } else if self.linkless().is_some() {
            return Ok(None);
        }
        let memory = budget.reserve(board.holes.len() * BYTES_PER_CELL)?;
        if let reason @ Some(_) = self.colours(budget)? {
            return Ok(reason);
        } else if let reason @ Some(_) = self.dead_ends(budget)? {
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
            let _memory = budget.reserve(board.holes.len() * REASON_BYTES_PER_CELL)?;
            return board
                .crowded(cells, "a cycle leaves each for another one", budget)
                .map(Some);
        }
        if pattern.free_ends() == 0 {
            edges::reason(self, budget)
        } else {
            Ok(None)
        }
    }

    fn colours(&self, budget: &Budget) -> Result<Option<Reason>, Limit> {
        let Self { board, pattern } = *self;
        if pattern.suits_colours(board) {
            return Ok(None);
        }
        let commoner = if board.surplus() < 0 { -1 } else { 1 };
        let cells = board.cells_where(usize::MAX, budget, |cell| {
            Board::colour_sign(cell) == commoner
        })?;
        let most = counted(cells.len(), "cell");
        let fewest = cells.len() - board.surplus().unsigned_abs() as usize;
        let (thing, but) = match (pattern.is_paths(), cells.len() - fewest) {
            (true, 0) => (
                "path",
                format!("with {most} of each its ends must differ in colour"),
            ),
            (true, 1) => (
                "path",
                format!(
                    "with {most} of one and {fewest} of the other both ends must be on the first"
                ),
            ),
            (is_path, _) => (
                if is_path { "path" } else { "cycle" },
                format!("one has {most} and the other {fewest}"),
            ),
        };
        let text = format!("a {thing} alternates between a chessboard's colours, but {but}");
        Ok(Some(Reason::new(ReasonKind::Colours, text, cells)))
    }

    fn dead_ends(&self, budget: &Budget) -> Result<Option<Reason>, Limit> {
        let Self { board, pattern } = *self;
        let is_short =
            |cell: Cell| board.neighbours(cell).count() < usize::from(pattern.degree(cell));
        let cells = board.cells_where(pattern.free_ends() + 1, budget, is_short)?;
        match (cells.len() > pattern.free_ends(), pattern.is_paths()) {
            (false, _) => Ok(None),
            (true, false) => board.crowded(cells, "a cycle needs two", budget).map(Some),
            (true, true) if cells.len() == 1 => board
                .crowded(cells, "the path needs more there", budget)
                .map(Some),
            (true, true) => {
                let text = format!(
                    "{} cells are dead ends, which is more than the path has free ends",
                    cells.len()
                );
                Ok(Some(Reason::new(ReasonKind::TooFewNeighbours, text, cells)))
            }
        }
    }
}

impl Board {
    /// The first `most` free cells that are wanted, in reading order.
    fn cells_where(
        &self,
        most: usize,
        budget: &Budget,
        is_wanted: impl Fn(Cell) -> bool,
    ) -> Result<Vec<Cell>, Limit> {
        let mut cells = Vec::new();
        for (step, cell) in self.cells().enumerate() {
            budget.check_at(step)?;
            cells.extend(is_wanted(cell).then_some(cell));
            if cells.len() == most {
                break;
            }
        }
        Ok(cells)
    }

    /// For each place, whether it is a free neighbour of one of these cells.
    fn mark_beside(&self, cells: &[Cell], budget: &Budget) -> Result<Vec<bool>, Limit> {
        let mut is_beside = vec![false; self.holes.len()];
        for (step, &cell) in cells.iter().enumerate() {
            budget.check_at(step)?;
            self.neighbours(cell)
                .for_each(|next| is_beside[next.index(self.cols)] = true);
        }
        Ok(is_beside)
    }

    /// Adds the cells that compete for the same neighbours, so that the mutilated chessboard has its 32 against 30.
    fn with_rivals(&self, cells: Vec<Cell>, budget: &Budget) -> Result<Vec<Cell>, Limit> {
        let is_beside = self.mark_beside(&cells, budget)?;
        let is_rival = |cell: Cell| {
            self.neighbours(cell).next().is_some()
                && self
                    .neighbours(cell)
                    .all(|next| is_beside[next.index(self.cols)])
        };
        let rivals = self.cells_where(usize::MAX, budget, is_rival)?;
        // A cell with no neighbour at all is beside nothing.
        Ok(if rivals.is_empty() { cells } else { rivals })
    }

    fn crowded(&self, cells: Vec<Cell>, need: &str, budget: &Budget) -> Result<Reason, Limit> {
        let is_beside = self.mark_beside(&cells, budget)?;
        let neighbours =
            self.cells_where(usize::MAX, budget, |cell| is_beside[cell.index(self.cols)])?;
        let beside = counted(neighbours.len(), "free neighbour");
        let text = match cells[..] {
            [cell] => format!("the cell at {cell} has {beside}, and {need}"),
            _ => format!(
                "{} cells of one colour have only {beside}, and {need}",
                cells.len()
            ),
        };
        let mut reason = Reason::new(ReasonKind::TooFewNeighbours, text, cells);
        reason.neighbours = neighbours;
        Ok(reason)
    }

    /// A cut cell if one is wanted, by Hopcroft and Tarjan's depth-first search, or else a part that is cut off already.
    fn weak_point(&self, wants_cut_cell: bool, budget: &Budget) -> Result<Option<Reason>, Limit> {
        let Some(root) = self.cells().next() else {
            return Ok(None);
        };
        // The order of discovery, from 1. The stack has each open cell with the earliest one that its subtree touches.
        let (mut number, mut found) = (vec![0u32; self.holes.len()], 1);
        number[root.index(self.cols)] = found;
        let (mut stack, mut root_children) = (vec![(root, found)], 0);
        let mut steps = StepCounter::default();
        while let Some(&(cell, earliest)) = stack.last() {
            steps.add(1, budget)?;
            let number_of = |cell: Cell| number[cell.index(self.cols)];
            if let Some(next) = self.neighbours(cell).find(|&next| number_of(next) == 0) {
                root_children += usize::from(cell == root);
                found += 1;
                number[next.index(self.cols)] = found;
                stack.push((next, found));
                continue;
            }
            stack.pop();
            let earliest = self
                .neighbours(cell)
                .map(number_of)
                .fold(earliest, u32::min);
            let Some((parent, its_earliest)) = stack.last_mut() else {
                break;
            };
            if wants_cut_cell
                && if *parent == root {
                    root_children > 1
                } else {
                    earliest >= number_of(*parent)
                }
            {
                let text = format!(
                    "without the cell at {parent} the board falls apart, so a cycle would pass it twice"
                );
                return Ok(Some(Reason::new(ReasonKind::CutCell, text, vec![*parent])));
            }
            *its_earliest = earliest.min(*its_earliest);
        }
        let part = || {
            self.cells()
                .filter(|cell| number[cell.index(self.cols)] > 0)
                .collect()
        };
        let text = format!(
            "{} are cut off from the rest",
            counted(found as usize, "cell")
        );
        Ok((self.cells().count() > found as usize)
            .then(|| Reason::new(ReasonKind::Confined, text, part())))
    }
}
