//! Domino tilings.

pub(in crate::count) mod determinant;
mod diamond;
pub(in crate::count) mod matching;
pub(in crate::count) mod profile;
pub(in crate::count) mod shuffle;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::modular::{self, Reconstruction};
use super::{Board, Count, Modulus, Tally};
use crate::runtime::budget::{Budget, Reservation, StepCounter, ThreadNeeds};
use crate::runtime::thread_pool::ThreadPool;
use crate::{Cell, Limit, Limits};

/// A part's place in a list that may have doubled, and the least that the allocator gives it.
const BYTES_PER_PART: usize = 2 * size_of::<Board>() + 32;

pub(super) fn tally(board: &Board, modulus: Option<Modulus>, limits: &Limits) -> Tally {
    let (budget, mut residues) = (Budget::for_count(limits), 0);
    let count = count(board, modulus.map(Modulus::get), &budget, &mut residues).map(Count);
    Tally {
        count,
        stats: budget.stats(vec![("residues", residues)]),
    }
}

/// Primes whose residues determine the count.
pub(super) fn moduli(board: &Board, budget: &Budget) -> Result<Vec<u64>, Limit> {
    modular::list_primes(bits(board, budget)?, budget)
}

fn count(
    board: &Board,
    modulus: Option<u64>,
    budget: &Budget,
    residues: &mut u64,
) -> Result<BigUint, Limit> {
    let (rows, cols) = board.size();
    // For one residue of a narrow board, taking it apart would cost as much as it saves, and memory for every cell.
    if let Some(modulus) = modulus.filter(|_| rows.min(cols) <= 24) {
        let _memory = budget.reserve(if cols > rows { rows * cols } else { 0 })?;
        let turned = (cols > rows).then(|| board.transposed());
        let (board, meter) = (
            turned.as_ref().unwrap_or(board),
            Meter {
                budget,
                done: 0.into(),
                total: rows.max(cols),
            },
        );
        *residues = u64::from(board.surplus() == 0);
        return Ok(if *residues == 0 {
            0
        } else {
            residue(board, modulus, modular::is_odd_prime(modulus), &meter)?
        }
        .into());
    }
    let mut part_memory = budget.reserve_nothing();
    let Some(parts) = independent_parts(board, &mut part_memory, budget)? else {
        return Ok(0u8.into());
    };
    let moduli = |part: &Board| {
        modulus.map_or_else(|| bits(part, budget).map(modular::primes_needed), |_| Ok(1))
    };
    let mut steps = StepCounter::default();
    let mut total = 0;
    for part in &parts {
        steps.add(part.holes.len(), budget)?;
        total += part.size().0 * moduli(part)?;
    }
    let progress = Meter {
        budget,
        done: 0.into(),
        total,
    };
    let is_odd_prime = modulus.is_some_and(modular::is_odd_prime);
    let mut product = BigUint::from(modulus.map_or(1, |modulus| 1 % modulus));
    for part in &parts {
        steps.add(part.holes.len() * part.cols, budget)?;
        *residues += moduli(part)? as u64;
        product = match modulus {
            Some(modulus) => product * residue(part, modulus, is_odd_prime, &progress)? % modulus,
            None => product * exact(part, &progress)?,
        };
    }
    Ok(product)
}

/// Counts the rows swept, over all parts and residues.
pub(in crate::count) struct Meter<'a> {
    pub budget: &'a Budget<'a>,
    pub done: AtomicUsize,
    pub total: usize,
}

impl Meter<'_> {
    /// Call it for each row. It looks at the clock only when the rows since the last look amount to something.
    pub fn row(&self, row: usize, cols: usize) -> Result<(), Limit> {
        let every = if cols < 32 { 64 } else { 1 };
        if row % every == every - 1 {
            let done = self.done.fetch_add(every, Relaxed);
            self.budget
                .report(|progress| progress.fraction = Some(done as f64 / self.total as f64));
            return self.budget.check();
        }
        Ok(())
    }
}

/// What is left after the forced dominoes, in connected parts, each turned upright. `None` if there is no tiling.
/// `memory` then holds the parts. Those of nested rings are together far larger than the board.
fn independent_parts(
    board: &Board,
    memory: &mut Reservation<'_>,
    budget: &Budget,
) -> Result<Option<Vec<Board>>, Limit> {
    let _scratch_memory = budget.reserve(board.bytes_to_take_apart())?;
    let (mut rest, cols) = (board.clone(), board.cols);
    // A cell with one free neighbour has to share a domino with it.
    let mut suspects = Vec::new();
    let mut steps = StepCounter::default();
    for cell in board.cells() {
        suspects.push(cell);
        while let Some(cell) = suspects.pop() {
            steps.add(1, budget)?;
            if rest.holes[cell.index(cols)] || rest.neighbours(cell).nth(1).is_some() {
                continue;
            }
            let Some(partner) = rest.neighbours(cell).next() else {
                return Ok(None);
            };
            (
                rest.holes[cell.index(cols)],
                rest.holes[partner.index(cols)],
            ) = (true, true);
            suspects.extend(rest.neighbours(partner));
        }
    }
    let mut parts = Vec::new();
    for index in 0..rest.holes.len() {
        budget.check_at(index)?;
        if !rest.holes[index] {
            let (part, _) = rest.take_part(Cell::at(index, cols), budget)?;
            steps.add(part.holes.len(), budget)?;
            memory.grow(part.holes.len() + BYTES_PER_PART)?;
            if part.surplus() != 0 {
                return Ok(None);
            }
            parts.push(if part.cols > part.size().0 {
                part.transposed()
            } else {
                part
            });
        }
    }
    Ok(Some(parts))
}

/// Hadamard's bound: a determinant is at most the product of its rows' lengths, and a black cell's row has a 1 or -1
/// for each neighbour. So the count is at most 2 to this power.
fn bits(part: &Board, budget: &Budget) -> Result<u64, Limit> {
    const THOUSANDTHS_OF_LOG_ROOT: [u64; 5] = [0, 0, 500, 793, 1000];
    let mut thousandths = 0u64;
    for (step, black) in part
        .cells()
        .filter(|cell| (cell.row + cell.col) % 2 == 0)
        .enumerate()
    {
        budget.check_at(step)?;
        thousandths += THOUSANDTHS_OF_LOG_ROOT[part.neighbours(black).count()];
    }
    Ok(thousandths.div_ceil(1000))
}

fn residue(part: &Board, modulus: u64, is_odd_prime: bool, meter: &Meter) -> Result<u64, Limit> {
    // The sweep's 2^width additions a cell beat the determinant's products on narrow boards, and its gcds on wider ones.
    match (part.cols, is_odd_prime) {
        (..=3, _) | (..=8, false) => profile::count(part, modulus, meter),
        (_, true) => determinant::count(part, determinant::Field::new(modulus), meter),
        (_, false) => determinant::count(part, determinant::Ring(modulus), meter),
    }
}

fn exact(part: &Board, meter: &Meter) -> Result<BigUint, Limit> {
    let budget = meter.budget;
    let bits = bits(part, budget)?;
    let is_long_work = part.holes.len() * part.cols * modular::primes_needed(bits) > 100_000;
    let threads = if is_long_work {
        budget.limits.thread_count()
    } else {
        1
    };
    let pool = ThreadPool::within(
        budget,
        threads,
        ThreadNeeds {
            shared: 0,
            buffers: determinant::bytes(part),
        },
    );
    let mut primes = modular::primes(bits).peekable();
    let mut number = Reconstruction::new();
    while primes.peek().is_some() {
        let batch: Vec<u64> = primes.by_ref().take(8 * pool.threads()).collect();
        for (prime, residue) in pool.map(batch, |prime| (prime, residue(part, prime, true, meter)))
        {
            number.add(residue?, prime);
        }
        budget.check()?;
    }
    Ok(number.value)
}
