//! Reasoning about single edges, which needs no front and so takes boards of any width.

mod cover;
mod forcing;
mod listing;

use std::sync::Arc;

use cover::Cover;
use forcing::{BYTES_PER_CELL, Edges};
pub(crate) use listing::Listing;

use super::solution::Links;
use super::{Board, Family, Pattern};
use crate::runtime::budget::Budget;
use crate::runtime::reason::counted;
use crate::{Cell, Direction, Limit, Reason, ReasonKind};

/// A search for a path tries this many pairs of ends. Where there is a path at all, most pairs have one.
const MOST_PAIRS: usize = 16;

/// On longer boards, forcing would take far more memory than the sweep that it helps.
const MOST_CELLS_FORCED: usize = 1 << 16;

/// The patterns with both ends given into which a pattern falls, less those that the colours or a dead end rule out.
fn with_fixed_ends(
    &Family { board, pattern }: &Family<'_>,
) -> Box<dyn Iterator<Item = Pattern> + Send + Sync> {
    if pattern.free_ends() == 0 {
        return Box::new(std::iter::once(pattern));
    }
    let is_dead_end =
        |&cell: &Cell| pattern.degree(cell) == 2 && board.neighbours(cell).nth(1).is_none();
    let forced: Vec<Cell> = pattern
        .given_ends()
        .chain(board.cells().filter(is_dead_end))
        .take(3)
        .collect();
    let signs = 2 * board.surplus();
    // A list of the free cells would take sixteen times the memory of the board.
    let board = Arc::new(board.clone());
    let free_from = move |first: usize| {
        let board = board.clone();
        let cols = board.cols;
        (first..board.holes.len())
            .filter(move |&at| !board.holes[at])
            .map(move |at| (at, Cell::at(at, cols)))
    };
    let pairs: Box<dyn Iterator<Item = [Cell; 2]> + Send + Sync> = match forced[..] {
        [] if signs.abs() <= 2 => Box::new(
            free_from(0)
                .flat_map(move |(at, from)| free_from(at + 1).map(move |(_, to)| [from, to])),
        ),
        [end] => Box::new(free_from(0).map(move |(_, other)| [end, other])),
        [from, to] => Box::new(std::iter::once([from, to])),
        _ => Box::new(std::iter::empty()),
    };
    let suits = move |&[from, to]: &[Cell; 2]| {
        from != to && Board::colour_sign(from) + Board::colour_sign(to) == signs
    };
    Box::new(pairs.filter(suits).map(|[from, to]| Pattern::Paths {
        from: Some(from),
        to: Some(to),
    }))
}

/// The links that every solution has, and those that are left to choose.
pub(super) struct Forced {
    taken: Links,
    open: Links,
    cols: usize,
}

impl Forced {
    /// `None` for a free end, after a conflict, or at a limit. The colours must suit the pattern.
    pub fn new(board: &Board, pattern: Pattern, budget: &Budget) -> Option<Self> {
        if pattern.free_ends() > 0 || board.holes.len() > MOST_CELLS_FORCED {
            return None;
        }
        let _memory = budget.reserve(BYTES_PER_CELL * board.holes.len()).ok()?;
        let Edges { taken, open, .. } = Edges::new(board, pattern, budget).ok()?.ok()?;
        Some(Self {
            taken,
            open,
            cols: board.cols,
        })
    }

    /// Whether an edge may be without a link, and with one.
    pub fn choices(&self, cell: Cell, way: Direction) -> [bool; 2] {
        let [is_taken, is_open] =
            [&self.taken, &self.open].map(|links| links.has(cell.index(self.cols), way));
        [!is_taken, is_taken || is_open]
    }
}

/// A solution, `None` if there is none, or [`Limit::Effort`]. The colours must suit the pattern.
pub(super) fn example(family: &Family<'_>, budget: &Budget) -> Result<Option<Links>, Limit> {
    let _memory = budget.reserve(2 * BYTES_PER_CELL * family.board.holes.len())?;
    let (mut patterns, mut has_given_up) = (with_fixed_ends(family), false);
    for pattern in patterns.by_ref().take(MOST_PAIRS) {
        let Ok(mut edges) = Edges::new(family.board, pattern, budget)? else {
            continue;
        };
        // Probing costs more than a search that succeeds, so it comes only after one that fails.
        for is_probed in [false, true] {
            if is_probed && edges.probe(budget)?.is_err() {
                break;
            }
            let Ok(mut cover) = Cover::new(&edges, budget)? else {
                break;
            };
            if !pattern.is_connected() || cover.join()? {
                return Ok(Some(cover.links));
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

/// For a pattern without a free end, which the colours suit.
pub(super) fn reason(
    &Family { board, pattern }: &Family<'_>,
    budget: &Budget,
) -> Result<Option<Reason>, Limit> {
    let _memory = budget.reserve(2 * BYTES_PER_CELL * board.holes.len())?;
    let forced = |at: usize, words: fn(Cell) -> String| {
        let cell = Cell::at(at, board.cols);
        Ok(Some(Reason::new(
            ReasonKind::ForcedLinks,
            words(cell),
            vec![cell],
        )))
    };
    let mut edges = match Edges::new(board, pattern, budget)? {
        Ok(edges) => edges,
        Err(at) => {
            return forced(at, |cell| {
                format!("cells with no choice force links, and those leave no way through {cell}")
            });
        }
    };
    if let Err(at) = edges.probe(budget)? {
        return forced(at, |cell| {
            format!(
                "with a link at {cell} and without it, the links that are forced lead to a dead end"
            )
        });
    }
    Ok(Cover::new(&edges, budget)?.err().map(|cells| {
        let text = format!(
            "{} cannot all get their links, not even from separate cycles",
            counted(cells.len(), "cell")
        );
        Reason::new(ReasonKind::NoCover, text, cells)
    }))
}
