//! Listing every solution, by backtracking with constraint propagation.
//!
//! The search decides one edge after another, depth first. For each edge it first tries what a
//! known solution does there. So it goes straight to that solution, and works outwards from it,
//! where a blind search on a large board might never find its first.

use super::edges::{self, BYTES_PER_CELL, EdgePropagator, FixedEndPatterns};
use super::example;
use crate::count::links::{Links, directions_in};
use crate::count::{Board, Family, Pattern, Solution, rules};
use crate::runtime::budget::Budget;
use crate::{Direction, Limit};

/// A listing under way. Paths with an unfixed end are listed for one pair of ends after another.
pub(crate) struct Listing {
    board: Board,
    pattern: Pattern,
    /// The patterns with fixed ends that have not had their turn.
    waiting: FixedEndPatterns,
    /// The search for the one whose turn it is.
    search: Option<BacktrackingSearch>,
}

impl Listing {
    pub fn new(family: &Family<'_>) -> Self {
        let waiting = if family.linkless_solution().is_some() {
            Box::new([family.pattern].into_iter())
        } else {
            edges::with_fixed_ends(family)
        };
        Self {
            board: family.board.clone(),
            pattern: family.pattern,
            waiting,
            search: None,
        }
    }

    /// The next solution. After a limit has been reached, there is none.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Solution>, Limit> {
        let links = self.next_links(budget);
        if links.is_err() {
            self.waiting = Box::new(std::iter::empty());
            self.search = None;
        }
        let family = Family {
            board: &self.board,
            pattern: self.pattern,
        };
        Ok(links?.map(|links| rules::checked_solution(&family, links)))
    }

    fn next_links(&mut self, budget: &Budget) -> Result<Option<Links>, Limit> {
        loop {
            if let Some(search) = &mut self.search
                && search.find_next(budget)?
            {
                return Ok(Some(search.propagator.taken.clone()));
            }
            self.search = None;
            let Some(pattern) = self.waiting.next() else {
                return Ok(None);
            };
            budget.check()?;
            let family = Family {
                board: &self.board,
                pattern,
            };
            if let Some(links) = family.linkless_solution() {
                return Ok(Some(links));
            }
            if let Some(guide) = example::find(&family, budget)? {
                self.search = Some(BacktrackingSearch::new(&family, guide, budget)?);
            }
        }
    }
}

/// A depth-first search through the solutions of a pattern that has no unfixed end.
struct BacktrackingSearch {
    propagator: EdgePropagator,
    /// A known solution, whose choices are tried first.
    guide: Links,
    /// The indices of the free cells, in the order in which their edges are decided.
    order: Vec<u32>,
    choice_points: Vec<ChoicePoint>,
    has_begun: bool,
}

/// An edge that was decided as in the guide, and is still to be tried the other way.
struct ChoicePoint {
    /// The edge's cell, as an index into [`BacktrackingSearch::order`].
    order_index: usize,
    direction: Direction,
    /// The length of the propagator's trail before the decision.
    trail_length: usize,
}

impl BacktrackingSearch {
    fn new(family: &Family<'_>, guide: Links, budget: &Budget) -> Result<Self, Limit> {
        let Family { board, pattern } = *family;
        // The search outlives this budget, so its memory can only be checked, and not kept
        // reserved.
        drop(budget.reserve(2 * BYTES_PER_CELL * board.holes.len())?);
        let order = across_shorter_side(board, budget)?;
        let propagator = EdgePropagator::new(board, pattern, budget)?;
        Ok(Self {
            propagator: propagator.expect("there is a solution"),
            guide,
            order,
            choice_points: Vec::new(),
            has_begun: false,
        })
    }

    /// Says whether there is another solution. If so, it is the propagator's taken links.
    fn find_next(&mut self, budget: &Budget) -> Result<bool, Limit> {
        budget.check()?;
        let mut order_index = 0;
        // The search goes on from a solution as it does from a conflict.
        let mut must_backtrack = std::mem::replace(&mut self.has_begun, true);
        for steps_done in 0.. {
            budget.check_at(steps_done)?;
            if must_backtrack {
                let Some(choice) = self.choice_points.pop() else {
                    break;
                };
                self.propagator.undo(choice.trail_length);
                order_index = choice.order_index;
                let index = self.order[order_index] as usize;
                let is_taken = !self.guide.has(index, choice.direction);
                let outcome = self
                    .propagator
                    .decide(index, choice.direction, is_taken, budget)?;
                must_backtrack = outcome.is_err();
                continue;
            }

            let Some(&index) = self.order.get(order_index) else {
                return Ok(true);
            };
            let index = index as usize;
            let Some(direction) =
                directions_in(self.propagator.undecided.direction_bits[index]).next()
            else {
                order_index += 1;
                continue;
            };
            self.choice_points.push(ChoicePoint {
                order_index,
                direction,
                trail_length: self.propagator.trail_length(),
            });
            let is_taken = self.guide.has(index, direction);
            let outcome = self.propagator.decide(index, direction, is_taken, budget)?;
            must_backtrack = outcome.is_err();
        }
        Ok(false)
    }
}

/// The indices of the free cells, in lines across the shorter side. In that order a wrong decision
/// soon leads to a conflict.
fn across_shorter_side(board: &Board, budget: &Budget) -> Result<Vec<u32>, Limit> {
    let (rows, cols) = board.size();
    let mut order = Vec::new();
    for number in 0..rows * cols {
        budget.check_at(number)?;
        let index = if cols > rows {
            number % rows * cols + number / rows
        } else {
            number
        };
        if !board.holes[index] {
            order.push(index as u32);
        }
    }
    Ok(order)
}
