//! Every solution in turn, by deciding the edges depth first. The first way tried is that of a known solution, so the
//! search starts at one, and works outwards from it.

use super::forcing::{BYTES_PER_CELL, Edges};
use super::with_fixed_ends;
use crate::count::solution::{Links, directions};
use crate::count::{Board, Family, Pattern, Solution};
use crate::runtime::budget::Budget;
use crate::{Direction, Limit};

pub(crate) struct Listing {
    board: Board,
    pattern: Pattern,
    /// The pairs of ends that have not had their turn.
    waiting: Box<dyn Iterator<Item = Pattern> + Send + Sync>,
    search: Option<Search>,
}

struct Search {
    edges: Edges,
    guide: Links,
    /// The cells, across the shorter side first, so that a dead end soon shows.
    order: Vec<u32>,
    /// The decisions whose other way is still to be tried: the place in `order`, the edge, and the mark before.
    choices: Vec<(usize, Direction, usize)>,
    has_begun: bool,
}

impl Listing {
    pub fn new(family: &Family<'_>) -> Self {
        let (board, pattern) = (family.board.clone(), family.pattern);
        let waiting = if family.linkless().is_some() {
            Box::new([pattern].into_iter())
        } else {
            with_fixed_ends(family)
        };
        Self {
            board,
            pattern,
            waiting,
            search: None,
        }
    }

    /// After a limit there is none.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Solution>, Limit> {
        let links = self
            .next_links(budget)
            .inspect_err(|_| (self.waiting, self.search) = (Box::new(std::iter::empty()), None))?;
        Ok(links.map(|links| {
            Family {
                board: &self.board,
                pattern: self.pattern,
            }
            .checked(links)
        }))
    }

    fn next_links(&mut self, budget: &Budget) -> Result<Option<Links>, Limit> {
        loop {
            if let Some(search) = &mut self.search
                && search.advance(budget)?
            {
                return Ok(Some(search.edges.taken.clone()));
            }
            self.search = None;
            let Some(pattern) = self.waiting.next() else {
                return Ok(None);
            };
            budget.check()?;
            let (board, family) = (
                &self.board,
                Family {
                    board: &self.board,
                    pattern,
                },
            );
            if let links @ Some(_) = family.linkless() {
                return Ok(links);
            }
            let Some(guide) = family.example_links(budget)? else {
                continue;
            };
            drop(budget.reserve(2 * BYTES_PER_CELL * board.holes.len())?);
            let order = across_first(board, budget)?;
            let edges = Edges::new(board, pattern, budget)?.expect("there is a solution");
            self.search = Some(Search {
                edges,
                guide,
                order,
                choices: Vec::new(),
                has_begun: false,
            });
        }
    }
}

/// The places of the free cells, across the shorter side first.
fn across_first(board: &Board, budget: &Budget) -> Result<Vec<u32>, Limit> {
    let (rows, cols) = board.size();
    let mut order = Vec::new();
    for step in 0..rows * cols {
        budget.check_at(step)?;
        let at = if cols > rows {
            step % rows * cols + step / rows
        } else {
            step
        };
        if !board.holes[at] {
            order.push(at as u32);
        }
    }
    Ok(order)
}

impl Search {
    /// Says whether there is another solution.
    fn advance(&mut self, budget: &Budget) -> Result<bool, Limit> {
        budget.check()?;
        let (mut place, mut is_stuck) = (0, std::mem::replace(&mut self.has_begun, true));
        for step in 0.. {
            budget.check_at(step)?;
            if is_stuck {
                let Some((earlier, way, mark)) = self.choices.pop() else {
                    break;
                };
                let at = self.order[earlier] as usize;
                self.edges.undo(mark);
                place = earlier;
                is_stuck = self
                    .edges
                    .decide(at, way, !self.guide.has(at, way), budget)?
                    .is_err();
                continue;
            }
            let Some(at) = self.order.get(place).map(|&at| at as usize) else {
                return Ok(true);
            };
            match directions(self.edges.open.ways[at]).next() {
                Some(way) => {
                    self.choices.push((place, way, self.edges.mark()));
                    is_stuck = self
                        .edges
                        .decide(at, way, self.guide.has(at, way), budget)?
                        .is_err();
                }
                None => place += 1,
            }
        }
        Ok(false)
    }
}
