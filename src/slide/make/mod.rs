//! Makes Klotski-like and Rush Hour puzzles with a proven answer.
//!
//! Any arrangement of pieces stands for all the positions that it reaches, and is rated by the farthest from the goal.

mod block;
mod breed;
mod known;
mod style;
mod trial;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Metric, Notation, Puzzle, ReadOptions};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Climb, Rejection};
use crate::{Cell, InputError, Limit, Limits};
use block::{Block, Size};
use breed::Candidate;
use known::Known;

/// On larger boards hardly any arrangement can be explored in the time that a climb has for it.
const SIDES: RangeInclusive<usize> = 3..=8;

/// The first is the piece that the goal names. None could be read as an empty cell, a wall or another red car.
const NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz";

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

/// How to make a puzzle. With one version of gridwit, the same recipe gives the same puzzles in the same order.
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
    is_rush: bool,
    metric: Metric,
    wish: Wish,
    climb: Climb,
    known: Arc<Vec<Known>>,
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
    /// Whether it is proven that without any one piece the minimum is lower, as it is for every made puzzle.
    pub is_stripped: bool,
    /// The generations that were finished. Given to the same recipe's [`Recipe::generations`], they make this puzzle again.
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
            climb: Climb::default(),
            known: Arc::default(),
        })
    }

    /// A 2 x 2 piece must reach the middle of the bottom, or of the right side if the board is wider than tall. Each side
    /// is from 3 to 8. The other pieces have one or two cells on a board of up to 28, two or three on one of up to 42, and
    /// three to six on a larger one.
    pub fn klotski(rows: usize, cols: usize) -> Result<Self, InputError> {
        Self::new(rows, cols, false)
    }

    /// The red car must reach the right side, among cars of two and three cells. Each side is from 3 to 8.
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
    pub fn seed(self, seed: u64) -> Self {
        Self {
            climb: Climb { seed, ..self.climb },
            ..self
        }
    }

    /// Stops after this many generations of 16 boards. With neither this nor a time limit, it stops after 2,000.
    #[must_use]
    pub fn generations(self, count: u64) -> Self {
        Self {
            climb: Climb {
                generations: Some(count.max(1)),
                ..self.climb
            },
            ..self
        }
    }

    /// Asks for a puzzle that is no position of these, nor of those that were given before, however they are turned,
    /// mirrored or named.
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
        puzzles.into_iter().for_each(|puzzle| self.remember(puzzle));
        self
    }

    /// Makes a puzzle that takes a move or more, has no idle piece, and is [unlike](Self::unlike) the others.
    ///
    /// It fails if a limit is reached before any board is all that. The wish may be missed, as [`Made::meets_wish`] tells.
    pub fn make(&self, limits: &Limits) -> Result<Made, Limit> {
        if self.wish == Wish::Exactly(0) {
            return Err(Limit::Effort);
        }
        let limits = &limits.clone().threads(trial::threads_that_fit(limits));
        let summit = self.climb.run(
            limits,
            |birth| self.child(birth),
            |child, budget| self.finish(&child.puzzle, budget),
        )?;
        let limit = summit.shortfall(self.wish == Wish::MostMoves);
        Ok(Made {
            puzzle: self.puzzle(&summit.puzzle.blocks),
            cost: summit.puzzle.cost,
            meets_wish: limit.is_none(),
            limit,
            is_stripped: true,
            generations: summit.generations,
        })
    }

    /// Plays a child on to the moves that are wished for, strips it, and passes it over unless it is new.
    fn finish(&self, farthest: &Candidate, budget: &Budget) -> Result<Candidate, Rejection> {
        // A climb comes upon the same good arrangement again and again, and this spares stripping it each time.
        self.check_new(&farthest.blocks, budget)?;
        let cost = match self.wish {
            Wish::Exactly(wanted) => wanted.min(farthest.cost),
            // A small board has few hardest positions, on which all seeds would end.
            Wish::AtLeast(wanted) if wanted < farthest.cost => self
                .climb
                .rng(u64::MAX)
                .u64(wanted.max(1).midpoint(farthest.cost)..=farthest.cost),
            _ => farthest.cost,
        };
        let mut candidate = self.advanced(farthest, cost, budget)?;
        self.strip(&mut candidate, budget)?;
        if candidate.blocks.len() < farthest.blocks.len() {
            self.check_new(&candidate.blocks, budget)?;
        }
        Ok(candidate)
    }

    /// Where the goal's piece must come to.
    fn goal(&self) -> Block {
        match self.size {
            (rows, cols) if self.is_rush => Block {
                first: Cell::new((rows - 1) / 2, cols - 2),
                size: (1, 2),
            },
            (rows, cols) if cols > rows => Block {
                first: Cell::new(rows / 2 - 1, cols - 2),
                size: (2, 2),
            },
            (rows, cols) => Block {
                first: Cell::new(rows - 2, cols / 2 - 1),
                size: (2, 2),
            },
        }
    }

    fn puzzle(&self, blocks: &[Block]) -> Puzzle {
        let grid = |blocks: &[Block]| -> Vec<Vec<&str>> {
            let name = |cell| {
                blocks
                    .iter()
                    .position(|block| block.covers(cell))
                    .map_or(".", |at| &NAMES[at..=at])
            };
            (0..self.size.0)
                .map(|row| {
                    (0..self.size.1)
                        .map(|col| name(Cell::new(row, col)))
                        .collect()
                })
                .collect()
        };
        let puzzle = if self.is_rush {
            Puzzle::from_start_rows(
                &grid(blocks),
                &ReadOptions {
                    notation: Notation::Rush,
                    ..ReadOptions::default()
                },
            )
        } else {
            Puzzle::from_plain_rows(&grid(blocks), &grid(&[self.goal()]))
        };
        puzzle
            .expect("the blocks lie apart on the board")
            .metric(self.metric)
    }
}
