//! Uniform tilings of wide boards, by domino shuffling.
//!
//! A weighted Aztec diamond reduces to the next smaller one, square by square, and a random tiling of that one grows
//! into a random tiling of this (Propp, "Generalized domino-shuffling"). Only positive numbers are added, so no digits
//! cancel. An edge that does not exist weighs an infinitesimal, and each weight is kept as its leading term.

use fastrand::Rng;

use super::diamond::Diamond;
use super::matching;
use crate::Limit;
use crate::count::Board;
use crate::count::solution::Links;
use crate::count::solver::unwind::Unwind;
use crate::runtime::budget::{Budget, StepCounter};

/// On the scale of a sweep's price: what a diamond of order n takes, over n cubed.
const PRICE: f64 = 2.0;

/// An infinitesimal to this power, times a number with this logarithm.
#[derive(Clone, Copy)]
struct Term {
    power: i64,
    log: f64,
}

impl Term {
    fn times(self, other: Self) -> Self {
        Self {
            power: self.power + other.power,
            log: self.log + other.log,
        }
    }

    fn over(self, other: Self) -> Self {
        Self {
            power: self.power - other.power,
            log: self.log - other.log,
        }
    }

    fn plus(self, other: Self) -> Self {
        match self.power.cmp(&other.power) {
            std::cmp::Ordering::Less => self,
            std::cmp::Ordering::Greater => other,
            _ => Self {
                log: self.log.max(other.log) + (-(self.log - other.log).abs()).exp().ln_1p(),
                ..self
            },
        }
    }
}

/// The weights of a diamond's edges: a matrix with two rows and two columns for each square.
struct Weights {
    side: usize,
    terms: Vec<Term>,
}

impl Weights {
    /// The weights of a square's two tilings: by its top left and bottom right edges, and by the others.
    fn pairs(&self, row: usize, col: usize) -> [Term; 2] {
        let at = |down: usize, right: usize| self.terms[(row + down) * self.side + col + right];
        [at(0, 0).times(at(1, 1)), at(0, 1).times(at(1, 0))]
    }

    /// Each edge gets the weight of the opposite one over that of its square, and the outermost edges go.
    fn reduced(&self, budget: &Budget) -> Result<Self, Limit> {
        let (side, mut terms, mut wholes) = (
            self.side - 2,
            Vec::with_capacity((self.side - 2).pow(2)),
            Vec::new(),
        );
        let mut steps = StepCounter::default();
        for row in 1..=side {
            steps.add(side, budget)?;
            if row == 1 || row % 2 == 0 {
                let pairs = (0..self.side)
                    .step_by(2)
                    .map(|col| self.pairs(row & !1, col));
                wholes = pairs
                    .map(|[falling, rising]| falling.plus(rising))
                    .collect();
            }
            terms
                .extend((1..=side).map(|col| {
                    self.terms[(row ^ 1) * self.side + (col ^ 1)].over(wholes[col / 2])
                }));
        }
        Ok(Self { side, terms })
    }

    /// Grows a tiling of the reduced diamond, which lies in the middle of a matrix of `whole` columns.
    fn grow(&self, chances: &[f64], is_used: &mut [bool], whole: usize, rng: &mut Rng) {
        let margin = (whole - self.side) / 2;
        let strips = is_used[margin * whole..]
            .chunks_mut(2 * whole)
            .zip(chances.chunks(self.side / 2));
        for (strip, chances) in strips {
            let (upper, lower) = strip.split_at_mut(whole);
            for ((upper, lower), &chance) in upper[margin..]
                .chunks_mut(2)
                .zip(lower[margin..].chunks_mut(2))
                .zip(chances)
            {
                let [a, b, c, d] = [upper[0], upper[1], lower[0], lower[1]];
                [upper[0], upper[1], lower[0], lower[1]] =
                    match [a, b, c, d].into_iter().filter(|&edge| edge).count() {
                        0 if rng.f64() < chance => [true, false, false, true],
                        0 => [false, true, true, false],
                        1 => [d, c, b, a],
                        _ => [false; 4],
                    };
            }
        }
    }

    /// For each square, the chance of the first of its pairs.
    fn chances(&self, budget: &Budget) -> Result<Vec<f64>, Limit> {
        let squares = (0..self.side)
            .step_by(2)
            .flat_map(|row| (0..self.side).step_by(2).map(move |col| (row, col)));
        let chance = |[falling, rising]: [Term; 2]| match rising.over(falling) {
            Term { power: 0, log } => 1.0 / (1.0 + log.exp()),
            Term { power, .. } => f64::from(power > 0),
        };
        let mut chances = Vec::with_capacity((self.side / 2).pow(2));
        for (row, col) in squares {
            budget.check_at(chances.len())?;
            chances.push(chance(self.pairs(row, col)));
        }
        Ok(chances)
    }
}

/// As if the board had no holes.
pub(in crate::count) fn price(board: &Board) -> f64 {
    PRICE * ((board.size().0 + board.cols) as f64 / 2.0).powi(3)
}

/// One sample for each generator, or none if there is no tiling. The board has a free cell.
pub(in crate::count) fn samples(
    board: &Board,
    rngs: Vec<Rng>,
    budget: &Budget,
) -> Result<Vec<Links>, Limit> {
    if matching::tiling(board, budget)?.is_err() {
        return Ok(Vec::new());
    }
    let diamond = Diamond::around(board, budget)?;
    let whole = 2 * diamond.order();
    let bytes = (whole * whole).saturating_mul(size_of::<Term>());
    let _memory = budget.reserve(
        bytes
            .saturating_mul(2)
            .saturating_add(rngs.len().saturating_mul(whole * whole)),
    )?;
    let mut steps = StepCounter::default();
    let mut terms = Vec::with_capacity(whole * whole);
    for row in 0..whole {
        steps.add(whole, budget)?;
        terms.extend((0..whole).map(|col| Term {
            power: i64::from(!diamond.has_edge(row, col)),
            log: 0.0,
        }));
    }
    let first = (Weights { side: whole, terms }, budget.reserve_nothing());
    let mut tilings: Vec<_> = rngs
        .into_iter()
        .map(|rng| (vec![false; whole * whole], rng))
        .collect();
    let advance = |(weights, _): &(Weights, _), steps: std::ops::Range<usize>| {
        let memory = budget.reserve(size_of_val(&weights.terms[..]))?;
        let mut later = weights.reduced(budget)?;
        for _ in steps.skip(1) {
            budget.check()?;
            later = later.reduced(budget)?;
        }
        Ok((later, memory))
    };
    let grow = |(weights, _): &(Weights, _), _| {
        let chances = weights.chances(budget)?;
        for (is_used, rng) in &mut tilings {
            budget.check()?;
            weights.grow(&chances, is_used, whole, rng);
        }
        Ok(true)
    };
    Unwind::new(advance, grow, bytes, budget).run(&first, diamond.order())?;
    let links = |(is_used, _): (Vec<bool>, Rng)| {
        steps.add(whole * whole, budget)?;
        let used = (0..whole * whole).filter(|&at| is_used[at]);
        Ok(Links::of_pairs(
            board.size(),
            used.filter_map(|at| diamond.domino(at / whole, at % whole)),
        ))
    };
    tilings.into_iter().map(links).collect()
}
