//! The solver's public face.

use super::best_first::{self, Dash};
use super::labels::Labels;
use super::map::START;
use super::wave::{self, Ending};
use super::{Map, Piece, Plan, Route};
use crate::runtime::budget::Budget;
use crate::{Cell, InputError, Limit, Limits, Outcome, Verdict};

impl Route {
    /// Finds the fewest moves, with the route, or proves that there is none.
    ///
    /// It takes time in proportion to the cells at most, and under a byte a cell besides the route, on one thread.
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        let budget = Budget::new(limits);
        let (rows, cols) = (
            self.start.row.abs_diff(self.target.row),
            self.start.col.abs_diff(self.target.col),
        );
        let mut lower_bound = self.piece.at_least(rows as u32, cols as u32) as usize;
        let verdict = match self.search(&budget, &mut lower_bound) {
            Ok(Some(plan)) => {
                let cost = self
                    .replay(&plan)
                    .expect("the solver's plan must obey the rules");
                Verdict::Solved { cost, plan }
            }
            Ok(None) => Verdict::Impossible,
            Err(limit) => Verdict::Unknown {
                lower_bound: lower_bound as u64,
                best: None,
                limit,
            },
        };
        Outcome {
            verdict,
            stats: budget.stats(Vec::new()),
        }
    }

    fn search(&self, budget: &Budget, lower_bound: &mut usize) -> Result<Option<Plan>, Limit> {
        // A small share of what the wave may take, but enough for a straight run.
        let allowance = (self.map.tile_count() / 32 + 2 * *lower_bound + 16).min(1 << 20);
        let _memory =
            budget.reserve(3 * self.map.tile_count() * size_of::<u64>() + 64 * allowance)?;
        budget.check()?;
        let mut labels = Labels::new(self.map.tile_count());
        *lower_bound = match best_first::search(self, &mut labels, allowance) {
            Dash::Arrived(distance) => distance,
            Dash::NoWay => return Ok(None),
            // The labels so far are true, so the wave can write over them.
            Dash::GaveUp(at_least) => {
                let Ending { layers, result } = wave::label(
                    &self.map,
                    self.piece,
                    [self.start, self.target],
                    &mut labels,
                    budget,
                );
                *lower_bound = at_least.max(layers);
                if !result? {
                    return Ok(None);
                }
                layers
            }
        };
        let _route = budget.reserve(size_of::<[u32; 2]>() * *lower_bound)?;
        Ok(Some(labels.trace(self, *lower_bound)))
    }
}

/// The fewest moves from one cell to every other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    pub(crate) cols: usize,
    /// One more than the distance; 0 where there is no route. Exactly one is 1.
    pub(crate) counts: Vec<u32>,
}

impl Distances {
    /// Rows and columns of the map.
    pub fn size(&self) -> (usize, usize) {
        (self.counts.len() / self.cols, self.cols)
    }

    /// The distance of `cell`; `None` if it cannot be reached, is forbidden, or is off the map.
    pub fn get(&self, cell: Cell) -> Option<u64> {
        let count = self
            .counts
            .get(cell.row.saturating_mul(self.cols).saturating_add(cell.col))
            .filter(|_| cell.col < self.cols)?;
        count.checked_sub(1).map(u64::from)
    }

    /// The cell that they are measured from.
    pub fn start(&self) -> Cell {
        Cell::at(
            self.counts
                .iter()
                .position(|&count| count == 1)
                .expect("the start has distance 0"),
            self.cols,
        )
    }

    /// The largest distance.
    pub fn farthest(&self) -> u64 {
        self.counts
            .iter()
            .max()
            .map_or(0, |&count| u64::from(count) - 1)
    }
}

impl Map {
    /// The distances of all cells from `from`, or from the cell marked `S`. The table takes four bytes a cell.
    ///
    /// The outer error says that the start is no free cell; the inner one, that a limit was reached.
    pub fn distances(
        &self,
        piece: Piece,
        from: Option<Cell>,
        limits: &Limits,
    ) -> Result<Result<Distances, Limit>, InputError> {
        let (start, (rows, cols), budget) =
            (self.end(START, from)?, self.size(), Budget::new(limits));
        Ok(budget
            .reserve(rows * cols * size_of::<u32>())
            .and_then(|_memory| {
                let mut counts = vec![0; rows * cols];
                let note = |distance: usize, tile, mut cells: u64| {
                    while cells != 0 {
                        counts[self.cell(tile, cells).index(cols)] = distance as u32 + 1;
                        cells &= cells - 1;
                    }
                    false
                };
                wave::run(self, piece, start, &budget, note)
                    .result
                    .map(|_| Distances { cols, counts })
            }))
    }
}
