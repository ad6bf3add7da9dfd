//! Makes Klotski-like and Rush Hour puzzles with a proven answer.
//!
//! A random board is nearly always either jammed or easy. But an arrangement of pieces stands for
//! all the positions that it reaches, and one of those may be hard. So the maker explores them all,
//! and rates the arrangement by the one that is farthest from the goal. A
//! [hill climb](crate::runtime::hill_climbing) then replaces a few pieces at a time.
//!
//! For example, take a wish for exactly 20 moves. The climb goes on until some arrangement has a
//! position that takes 20 or more, say 23. The maker plays the first 3 moves of a cheapest plan,
//! takes away each piece without which the minimum is still 20, and checks that the board is new.
//!
//! `climb.rs` does all that. `fill.rs` chooses the pieces, which `rectangle.rs` describes,
//! `duplicates.rs` recognises earlier boards, and `capped_search.rs` keeps each search small.

mod capped_search;
mod climb;
mod duplicates;
mod fill;
mod rectangle;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Metric, Notation, Puzzle, ReadOptions};
use crate::grid::Size;
use crate::runtime::hill_climbing::HillClimb;
use crate::{Cell, InputError, Limit, Limits};
use duplicates::EarlierBoard;
use rectangle::Rectangle;

/// The sides that a board may have. On a larger one, hardly any arrangement can be explored in the
/// time that a climb has for it.
const SIDES: RangeInclusive<usize> = 3..=8;

/// The names of the pieces, the first for the one that must reach the goal. The letters that could
/// be read as an empty cell, a wall or another red car are left out.
const PIECE_NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz";

/// What a made puzzle should be like. Moves are counted in the recipe's metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// As many moves as can be had in the time.
    #[default]
    MostMoves,
    /// Exactly this many. A board of 0 moves is solved already, and is never made.
    Exactly(u64),
    /// This many or more.
    AtLeast(u64),
}

/// How to make a puzzle. With one version of gridwit, the same recipe gives the same puzzles in the
/// same order.
///
/// ```
/// use gridwit::slide::{Recipe, Wish};
/// let made = Recipe::rush_hour(6, 6)?.wish(Wish::Exactly(12)).make(&Default::default())?;
/// assert_eq!(made.puzzle.solve(&Default::default()).cost(), Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    size: Size,
    /// Whether the pieces are the cars of Rush Hour, which move only lengthwise.
    is_rush: bool,
    metric: Metric,
    wish: Wish,
    climb: HillClimb,
    /// The boards that it must differ from. They are shared, because recipes are cloned often.
    earlier: Arc<Vec<EarlierBoard>>,
}

/// A puzzle with its proven answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// The puzzle, in the recipe's metric.
    pub puzzle: Puzzle,
    /// Its minimum, which is 1 or more.
    pub cost: u64,
    /// Whether it meets the wish. If not, it is the nearest puzzle found.
    pub meets_wish: bool,
    /// The limit that kept it from meeting the wish.
    pub limit: Option<Limit>,
    /// Whether it is proven that without any one piece the minimum is lower, as it is for every
    /// made puzzle.
    pub is_stripped: bool,
    /// The generations that were finished. Given to the same recipe's [`Recipe::generations`],
    /// they make this puzzle again.
    pub generations: u64,
}

impl Recipe {
    fn new(rows: usize, cols: usize, is_rush: bool) -> Result<Self, InputError> {
        if !SIDES.contains(&rows) || !SIDES.contains(&cols) {
            return Err(InputError::new(format!(
                "each side of a made board is from {} to {}",
                SIDES.start(),
                SIDES.end()
            )));
        }
        Ok(Self {
            size: (rows, cols),
            is_rush,
            metric: Metric::default(),
            wish: Wish::default(),
            climb: HillClimb::default(),
            earlier: Arc::default(),
        })
    }

    /// A 2 x 2 piece must reach the middle of the bottom, or of the right side if the board is
    /// wider than tall. Each side is from 3 to 8. The other pieces have one or two cells on a board
    /// of up to 28, two or three on one of up to 42, and three to six on a larger one.
    pub fn klotski(rows: usize, cols: usize) -> Result<Self, InputError> {
        Self::new(rows, cols, false)
    }

    /// The red car must reach the right side, among cars of two and three cells. Each side is from
    /// 3 to 8.
    pub fn rush_hour(rows: usize, cols: usize) -> Result<Self, InputError> {
        Self::new(rows, cols, true)
    }

    /// Sets what the puzzle should be like.
    #[must_use]
    pub fn wish(self, wish: Wish) -> Self {
        Self { wish, ..self }
    }

    /// Counts in this metric rather than in moves.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.climb.seed = seed;
        self
    }

    /// Stops after this many generations of 16 boards. With neither this nor a time limit, it stops
    /// after 2,000.
    #[must_use]
    pub fn generations(mut self, count: u64) -> Self {
        self.climb.generations = Some(count.max(1));
        self
    }

    /// Asks for a puzzle that is no position of these, nor of those that were given before, however
    /// they are turned, mirrored or named.
    ///
    /// ```
    /// use gridwit::slide::{Recipe, Wish};
    /// let recipe = Recipe::klotski(4, 4)?.wish(Wish::Exactly(8));
    /// let first = recipe.make(&Default::default())?.puzzle;
    /// assert_ne!(recipe.unlike([&first]).make(&Default::default())?.puzzle, first);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn unlike<'a>(mut self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Self {
        for puzzle in puzzles {
            self.remember(puzzle);
        }
        self
    }

    /// Makes a puzzle that takes a move or more, has no idle piece, and is [unlike](Self::unlike)
    /// the others.
    ///
    /// It fails if a limit is reached before any board is all that. The wish may be missed, as
    /// [`Made::meets_wish`] tells.
    pub fn make(&self, limits: &Limits) -> Result<Made, Limit> {
        if self.wish == Wish::Exactly(0) {
            return Err(Limit::Effort);
        }
        let threads = capped_search::threads_that_fit(limits);
        let outcome = self.climb.run(
            &limits.clone().threads(threads),
            |request| self.make_child(request),
            |board, budget| self.finish(board, budget),
        )?;
        let is_open_ended = self.wish == Wish::MostMoves;
        let limit = outcome.limit_that_spoiled_wish(is_open_ended);
        Ok(Made {
            puzzle: self.puzzle(&outcome.puzzle.pieces),
            cost: outcome.puzzle.cost,
            meets_wish: limit.is_none(),
            limit,
            is_stripped: true,
            generations: outcome.generations,
        })
    }

    /// Where the first piece must come to: the middle of the right side, or of the bottom.
    fn goal(&self) -> Rectangle {
        let (rows, cols) = self.size;
        if self.is_rush {
            return Rectangle {
                top_left: Cell::new((rows - 1) / 2, cols - 2),
                size: (1, 2),
            };
        }
        let top_left = if cols > rows {
            Cell::new(rows / 2 - 1, cols - 2)
        } else {
            Cell::new(rows - 2, cols / 2 - 1)
        };
        Rectangle {
            top_left,
            size: (2, 2),
        }
    }

    /// The puzzle that starts from an arrangement.
    fn puzzle(&self, pieces: &[Rectangle]) -> Puzzle {
        let start = self.rows_of_names(pieces);
        let puzzle = if self.is_rush {
            let options = ReadOptions {
                notation: Notation::Rush,
                ..ReadOptions::default()
            };
            Puzzle::from_start_rows(&start, &options)
        } else {
            Puzzle::from_plain_rows(&start, &self.rows_of_names(&[self.goal()]))
        };
        puzzle
            .expect("the pieces lie apart on the board")
            .metric(self.metric)
    }

    /// The board as rows of cells, each with the name of its piece or `.` if it is free.
    fn rows_of_names(&self, pieces: &[Rectangle]) -> Vec<Vec<&'static str>> {
        let (rows, cols) = self.size;
        let name_at = |cell| match pieces.iter().position(|piece| piece.covers(cell)) {
            Some(number) => &PIECE_NAMES[number..=number],
            None => ".",
        };
        let names_in = |row| (0..cols).map(|col| name_at(Cell::new(row, col))).collect();
        (0..rows).map(names_in).collect()
    }
}
