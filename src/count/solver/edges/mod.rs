//! Reasoning about single edges. It needs no frontier, and so takes boards of any width.
//!
//! [`forcing`] finds the links that a board forces. [`cover`] completes those to a set of cycles
//! that covers the board, and tries to join the cycles into one. If either of the first two steps
//! fails, that proves that there is no solution. If the joining fails, nothing is proven: to decide
//! whether a board has a Hamiltonian cycle is NP-complete.

mod cover;
mod forcing;

use std::sync::Arc;

use cover::CoverSearch;
pub(super) use forcing::{BYTES_PER_CELL, EdgePropagator};

use crate::count::links::Links;
use crate::count::{Board, Family, Pattern};
use crate::runtime::budget::Budget;
use crate::runtime::reason::counted;
use crate::{Cell, Direction, Limit, Reason, ReasonKind};

/// The search for a path tries this many pairs of ends. Where there is a path at all, most pairs
/// have one.
const MOST_PAIRS_OF_ENDS: usize = 16;

/// On boards with more cells, finding the forced links would take far more memory than the sweep
/// that they help.
const MOST_CELLS_FOR_FORCED_LINKS: usize = 1 << 16;

/// Patterns without an unfixed end, made as they are needed.
pub(super) type FixedEndPatterns = Box<dyn Iterator<Item = Pattern> + Send + Sync>;

/// Splits a pattern into patterns without an unfixed end, so that each solution belongs to exactly
/// one. Pairs of ends that the colours or a dead end rule out are left out.
pub(super) fn with_fixed_ends(family: &Family<'_>) -> FixedEndPatterns {
    let Family { board, pattern } = *family;
    if pattern.unfixed_end_count() == 0 {
        return Box::new(std::iter::once(pattern));
    }

    // A cell with fewer than two neighbours must be an end. Three such ends are already too many.
    let is_dead_end =
        |&cell: &Cell| pattern.degree(cell) == 2 && board.free_neighbours(cell).nth(1).is_none();
    let dead_ends = board.free_cells().filter(is_dead_end);
    let known_ends: Vec<Cell> = pattern.given_ends().chain(dead_ends).take(3).collect();
    // The colour signs of the two ends must add up to this.
    let sign_sum = 2 * board.colour_surplus();

    // The iterators share a copy of the board. A list of its free cells would take sixteen times
    // the memory.
    let board = Arc::new(board.clone());
    let pairs: Box<dyn Iterator<Item = [Cell; 2]> + Send + Sync> = match known_ends[..] {
        [] if sign_sum.abs() <= 2 => {
            Box::new(free_cells_from(board.clone(), 0).flat_map(move |from| {
                let later_cells = free_cells_from(board.clone(), from.index(board.cols) + 1);
                later_cells.map(move |to| [from, to])
            }))
        }
        [end] => Box::new(free_cells_from(board, 0).map(move |other| [end, other])),
        [from, to] => Box::new(std::iter::once([from, to])),
        _ => Box::new(std::iter::empty()),
    };
    let suits_colours = move |&[from, to]: &[Cell; 2]| {
        from != to && Board::colour_sign(from) + Board::colour_sign(to) == sign_sum
    };
    Box::new(
        pairs
            .filter(suits_colours)
            .map(|[from, to]| Pattern::Paths {
                from: Some(from),
                to: Some(to),
            }),
    )
}

/// The free cells in reading order, from the one with the index `first` on.
fn free_cells_from(board: Arc<Board>, first: usize) -> impl Iterator<Item = Cell> {
    let cols = board.cols;
    (first..board.holes.len())
        .filter(move |&index| !board.holes[index])
        .map(move |index| Cell::at(index, cols))
}

/// What constraint propagation alone shows about the edges of a board: some have a link in every
/// solution, and some in none.
pub(super) struct ForcedLinks {
    taken: Links,
    undecided: Links,
}

impl ForcedLinks {
    /// The colours must suit the pattern. `None` if nothing is known: for a pattern with a free
    /// end, on a very large board, after a conflict, or at a limit.
    pub fn new(board: &Board, pattern: Pattern, budget: &Budget) -> Option<Self> {
        if pattern.unfixed_end_count() > 0 || board.holes.len() > MOST_CELLS_FOR_FORCED_LINKS {
            return None;
        }
        let _memory = budget.reserve(BYTES_PER_CELL * board.holes.len()).ok()?;
        let propagator = EdgePropagator::new(board, pattern, budget).ok()?.ok()?;
        Some(Self {
            taken: propagator.taken,
            undecided: propagator.undecided,
        })
    }

    /// Whether every solution has a link on this edge.
    pub fn has_link(&self, cell: Cell, direction: Direction) -> bool {
        self.taken.has(cell.index(self.taken.cols), direction)
    }

    /// Whether a link on this edge has not been ruled out.
    pub fn may_have_link(&self, cell: Cell, direction: Direction) -> bool {
        let index = cell.index(self.taken.cols);
        self.taken.has(index, direction) || self.undecided.has(index, direction)
    }
}

/// A solution, `None` if there is none, or [`Limit::Effort`] if the search gives up. The colours
/// must suit the pattern.
pub(super) fn example(family: &Family<'_>, budget: &Budget) -> Result<Option<Links>, Limit> {
    let _memory = budget.reserve(2 * BYTES_PER_CELL * family.board.holes.len())?;
    let mut patterns = with_fixed_ends(family);
    let mut has_given_up = false;
    for pattern in patterns.by_ref().take(MOST_PAIRS_OF_ENDS) {
        let Ok(mut propagator) = EdgePropagator::new(family.board, pattern, budget)? else {
            continue;
        };
        // Probing costs more than a search that succeeds, so it comes only after one that fails.
        for is_probed in [false, true] {
            if is_probed && propagator.probe(budget)?.is_err() {
                break;
            }
            let Ok(mut search) = CoverSearch::new(&propagator, budget)? else {
                break;
            };
            if !pattern.is_connected() || search.join_pieces()? {
                return Ok(Some(search.links));
            }
            has_given_up |= is_probed;
        }
    }
    if has_given_up || patterns.next().is_some() {
        Err(Limit::Effort)
    } else {
        Ok(None)
    }
}

/// A reason that there is no solution, if forced links or the lack of a cover give one. The pattern
/// must have no unfixed end, and the colours must suit it.
pub(super) fn reason(family: &Family<'_>, budget: &Budget) -> Result<Option<Reason>, Limit> {
    let Family { board, pattern } = *family;
    let _memory = budget.reserve(2 * BYTES_PER_CELL * board.holes.len())?;

    let mut propagator = match EdgePropagator::new(board, pattern, budget)? {
        Ok(propagator) => propagator,
        Err(conflict) => {
            let cell = Cell::at(conflict, board.cols);
            let text =
                format!("cells with no choice force links, and those leave no way through {cell}");
            return Ok(Some(Reason::new(ReasonKind::ForcedLinks, text, vec![cell])));
        }
    };
    if let Err(conflict) = propagator.probe(budget)? {
        let cell = Cell::at(conflict, board.cols);
        let text = format!(
            "with a link at {cell} and without it, the links that are forced lead to a dead end"
        );
        return Ok(Some(Reason::new(ReasonKind::ForcedLinks, text, vec![cell])));
    }
    if let Err(cells) = CoverSearch::new(&propagator, budget)? {
        let text = format!(
            "{} cannot all get their links, not even from separate cycles",
            counted(cells.len(), "cell")
        );
        return Ok(Some(Reason::new(ReasonKind::NoCover, text, cells)));
    }
    Ok(None)
}
