//! Makes Klotski-like and Rush Hour puzzles with a proven answer.
//!
//! Any arrangement of pieces stands for all the positions that it reaches, and is rated by the farthest from the goal.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Metric, Notation, Position, Puzzle, ReadOptions};
use crate::budget::Budget;
use crate::climb::{Birth, Climb, Rated, Standing};
use crate::{Cell, InputError, Limit, Limits, Verdict};

/// On larger boards hardly any arrangement can be explored in the time that a climb has for it.
const SIDES: RangeInclusive<usize> = 3..=8;

/// The first is the piece that the goal names. None could be read as an empty cell, a wall or another red car.
const NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz";

/// An arrangement whose positions take more memory is passed over. Hard ones are seldom roomy.
const MEMORY_OF_A_CHILD: u64 = 1 << 20;

/// Starting again soon pays, because the pieces of a crowded board cannot be changed little by little.
const PATIENCE: u64 = 60;

/// The last of this many parts of a time limit is kept for taking idle pieces away.
const TIDYING_SHARE: u32 = 10;

/// What a made puzzle should be like. Moves are counted in the recipe's metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// As many moves as can be had in the time.
    #[default]
    MostMoves,
    /// Exactly this many.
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
    size: (usize, usize),
    is_rush: bool,
    metric: Metric,
    wish: Wish,
    climb: Climb,
}

/// A puzzle with its proven answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// The puzzle, in the recipe's metric.
    pub puzzle: Puzzle,
    /// Its minimum.
    pub cost: u64,
    /// Whether it meets the wish. If not, it is the nearest puzzle found.
    pub meets_wish: bool,
    /// Whether it is proven that without any one piece the minimum is lower.
    pub is_stripped: bool,
    /// The generations that were finished. Given to [`Recipe::generations`], they make this puzzle again.
    pub generations: u64,
}

/// A rectangular piece, by its first and last cell. In an arrangement, the goal's piece comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block(Cell, Cell);

impl Block {
    fn new(first: Cell, (rows, cols): (usize, usize)) -> Self {
        Self(first, Cell::new(first.row + rows - 1, first.col + cols - 1))
    }

    fn overlaps(self, other: Self) -> bool {
        self.0.row <= other.1.row && other.0.row <= self.1.row && self.0.col <= other.1.col && other.0.col <= self.1.col
    }

    fn area(self) -> usize {
        (self.1.row + 1 - self.0.row) * (self.1.col + 1 - self.0.col)
    }
}

fn arrangement(puzzle: &Puzzle) -> Vec<Block> {
    let mut named: Vec<_> =
        puzzle.pieces().map(|(name, cells)| (name != &NAMES[..1], Block(cells[0], cells[cells.len() - 1]))).collect();
    named.sort_unstable();
    named.into_iter().map(|(_, block)| block).collect()
}

/// A position that is as far from the goal as any that it reaches.
#[derive(Clone)]
struct Candidate {
    blocks: Vec<Block>,
    cost: u64,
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
        })
    }

    /// A 2 x 2 piece must reach the middle of the bottom, or of the right side if the board is wider than tall. The other
    /// pieces have one or two cells. Each side is from 3 to 8.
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
        Self { climb: Climb { seed, ..self.climb }, ..self }
    }

    /// Stops after this many generations of 16 boards. With neither this nor a time limit, it stops after 2,000.
    #[must_use]
    pub fn generations(self, count: u64) -> Self {
        Self { climb: Climb { generations: Some(count.max(1)), ..self.climb }, ..self }
    }

    /// Makes a puzzle. It fails only if a limit is reached before any board has a proven answer.
    pub fn make(&self, limits: &Limits) -> Result<Made, Limit> {
        let budget = &Budget::new(limits);
        let climbing = limits.after(limits.time.unwrap_or_default() / TIDYING_SHARE);
        let (Rated { puzzle: mut best, standing, .. }, generations) =
            self.climb.run(&climbing, |birth| self.child(birth))?;
        let mut meets_wish = standing == Standing::Ideal || self.wish == Wish::MostMoves;
        let wanted = match self.wish {
            Wish::MostMoves => None,
            _ if !meets_wish => None,
            Wish::Exactly(cost) => Some(cost),
            // A small board has few hardest positions, on which all seeds would end.
            Wish::AtLeast(cost) => Some(self.climb.rng(u64::MAX).u64(cost.midpoint(best.cost)..=best.cost)),
        };
        if let Some(cost) = wanted {
            meets_wish = self.advanced(&best, cost, budget).map(|nearer| best = nearer).is_ok();
        }
        let is_stripped = self.strip(&mut best, budget).is_ok();
        Ok(Made { puzzle: self.puzzle(&best.blocks), cost: best.cost, meets_wish, is_stripped, generations })
    }

    /// Where the goal's piece must come to.
    fn goal(&self) -> Block {
        match self.size {
            (rows, cols) if self.is_rush => Block::new(Cell::new((rows - 1) / 2, cols - 2), (1, 2)),
            (rows, cols) if cols > rows => Block::new(Cell::new(rows / 2 - 1, cols - 2), (2, 2)),
            (rows, cols) => Block::new(Cell::new(rows - 2, cols / 2 - 1), (2, 2)),
        }
    }

    fn puzzle(&self, blocks: &[Block]) -> Puzzle {
        let grid = |blocks: &[Block]| -> Vec<Vec<&str>> {
            let name = |cell| {
                blocks.iter().position(|block| block.overlaps(Block(cell, cell))).map_or(".", |at| &NAMES[at..=at])
            };
            (0..self.size.0).map(|row| (0..self.size.1).map(|col| name(Cell::new(row, col))).collect()).collect()
        };
        let puzzle = if self.is_rush {
            Puzzle::from_start_rows(&grid(blocks), &ReadOptions { notation: Notation::Rush, ..ReadOptions::default() })
        } else {
            Puzzle::from_plain_rows(&grid(blocks), &grid(&[self.goal()]))
        };
        puzzle.expect("the blocks lie apart on the board").metric(self.metric)
    }

    /// Adds random pieces while more than `gaps` cells are free.
    fn fill(&self, blocks: &mut Vec<Block>, gaps: usize, rng: &mut Rng) {
        const CARS: &[(usize, usize)] = &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 3), (3, 1)];
        const PIECES: &[(usize, usize)] = &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 1)];
        let ((rows, cols), shapes) = (self.size, if self.is_rush { CARS } else { PIECES });
        let mut free = rows * cols - blocks.iter().map(|block| block.area()).sum::<usize>();
        let mut below = |end: usize| rng.u32(..end as u32) as usize;
        for _ in 0..8 * rows * cols {
            let shape = shapes[below(shapes.len())];
            let block = Block::new(Cell::new(below(rows + 1 - shape.0), below(cols + 1 - shape.1)), shape);
            // A car in the red one's lane is either in the way for ever, or hardly at all.
            let shares_lane = self.is_rush && shape.0 == 1 && block.0.row == blocks[0].0.row;
            let fits = free >= gaps + block.area() && blocks.iter().all(|other| !other.overlaps(block));
            if fits && !shares_lane && blocks.len() < NAMES.len() {
                free -= block.area();
                blocks.push(block);
            }
        }
    }

    fn child(&self, Birth { parent, mut rng, budget, .. }: Birth<'_, Candidate>) -> Result<Rated<Candidate>, Limit> {
        let mut blocks = match parent {
            // A change near the goal is likelier to keep it within reach, and one far from it to lengthen the way.
            Some(parent) if rng.bool() => self.advanced(parent, rng.u64(..=parent.cost), budget)?.blocks,
            Some(parent) => parent.blocks.clone(),
            None => vec![self.goal()],
        };
        for _ in 0..rng.usize(1..=3).min(blocks.len() - 1) {
            blocks.swap_remove(rng.u32(1..blocks.len() as u32) as usize);
        }
        let cells = (self.size.0 * self.size.1) as u32;
        let gaps = if self.is_rush { rng.u32(cells / 6..=cells / 3) } else { 2 + rng.u32(..4) / 3 };
        self.fill(&mut blocks, gaps as usize, &mut rng);
        let limits = left(budget);
        let is_capped = limits.allows_memory(MEMORY_OF_A_CHILD);
        let survey =
            self.puzzle(&blocks).explore(&if is_capped { limits.memory(MEMORY_OF_A_CHILD) } else { limits }).survey;
        let survey = survey
            .map_err(|limit| if is_capped && matches!(limit, Limit::Memory { .. }) { Limit::Time } else { limit })?;
        let (cost, farthest) = survey.farthest.ok_or(Limit::Time)?;
        let is_met = matches!(self.wish, Wish::Exactly(wanted) | Wish::AtLeast(wanted) if cost >= wanted);
        Ok(Rated {
            patience: PATIENCE,
            ..Rated::new(Candidate { blocks: arrangement(&farthest), cost }, is_met, cost as i64)
        })
    }

    /// The position on a cheapest plan from which `cost` is left. A cheaper way from there would make the plan cheaper.
    fn advanced(&self, from: &Candidate, cost: u64, budget: &Budget) -> Result<Candidate, Limit> {
        let puzzle = self.puzzle(&from.blocks);
        let (_, plan) = solved(&puzzle, budget)?;
        let mut position = Position::new(&puzzle);
        for one in plan.moves().iter().take((from.cost - cost) as usize) {
            position.play(one.clone()).expect("the solver's plan is legal");
        }
        assert_eq!(position.cost() + cost, from.cost, "each move of the solver's plan costs 1");
        Ok(Candidate { blocks: arrangement(position.rest()), cost })
    }

    /// Takes away the pieces that the minimum does not depend on. One pass is enough, since fewer pieces never hurt.
    fn strip(&self, candidate: &mut Candidate, budget: &Budget) -> Result<(), Limit> {
        for number in (1..candidate.blocks.len()).rev() {
            let mut without = candidate.blocks.clone();
            without.remove(number);
            if solved(&self.puzzle(&without), budget)?.0 == candidate.cost {
                candidate.blocks = without;
            }
        }
        Ok(())
    }
}

/// On one thread, so that the plan is always the same.
fn left(budget: &Budget) -> Limits {
    Limits::clone(budget.limits).after(budget.elapsed()).threads(1).on_progress(|_| {})
}

fn solved(puzzle: &Puzzle, budget: &Budget) -> Result<(u64, super::Plan), Limit> {
    match puzzle.solve(&left(budget)).verdict {
        Verdict::Solved { cost, plan } => Ok((cost, plan)),
        Verdict::Unknown { limit, .. } => Err(limit),
        Verdict::Impossible => unreachable!("it has no more pieces than a puzzle with a plan"),
    }
}
