//! Domino tilings.

pub(super) mod determinant;
mod diamond;
pub(super) mod matching;
pub(super) mod profile;
pub(super) mod shuffle;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::modular::{self, Reconstruction};
use super::{Board, Count, Modulus, Tally};
use crate::budget::Budget;
use crate::crew::Crew;
use crate::{Cell, Limit, Limits};

pub(super) fn tally(board: &Board, modulus: Option<Modulus>, limits: &Limits) -> Tally {
    let (budget, mut residues) = (Budget::for_count(limits), 0);
    let count = count(board, modulus.map(Modulus::get), &budget, &mut residues).map(Count);
    Tally { count, stats: budget.stats(vec![("residues", residues)]) }
}

/// Primes whose residues determine the count.
pub(super) fn moduli(board: &Board) -> Vec<u64> {
    modular::primes(bits(board)).collect()
}

fn count(board: &Board, modulus: Option<u64>, budget: &Budget, residues: &mut u64) -> Result<BigUint, Limit> {
    let (rows, cols) = board.size();
    // For one residue of a narrow board, taking it apart would cost as much as it saves, and memory for every cell.
    if let Some(modulus) = modulus.filter(|_| rows.min(cols) <= 24) {
        let _memory = budget.claim(if cols > rows { rows * cols } else { 0 })?;
        let turned = (cols > rows).then(|| board.transposed());
        let (board, meter) =
            (turned.as_ref().unwrap_or(board), Meter { budget, done: 0.into(), total: rows.max(cols) });
        *residues = u64::from(board.surplus() == 0);
        return Ok(
            if *residues == 0 { 0 } else { residue(board, modulus, modular::is_odd_prime(modulus), &meter)? }.into()
        );
    }
    let _memory = budget.claim(board.bytes_to_take_apart())?;
    let Some(parts) = independent_parts(board, budget)? else { return Ok(0u8.into()) };
    let moduli = |part: &Board| modulus.map_or_else(|| modular::primes_needed(bits(part)), |_| 1);
    let progress = Meter { budget, done: 0.into(), total: parts.iter().map(|part| part.size().0 * moduli(part)).sum() };
    let mut product = BigUint::from(modulus.map_or(1, |modulus| 1 % modulus));
    for part in &parts {
        *residues += moduli(part) as u64;
        product = match modulus {
            Some(modulus) => product * residue(part, modulus, modular::is_odd_prime(modulus), &progress)? % modulus,
            None => product * exact(part, &progress)?,
        };
    }
    Ok(product)
}

/// Counts the rows swept, over all parts and residues.
pub(super) struct Meter<'a> {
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
            self.budget.report(|progress| progress.fraction = Some(done as f64 / self.total as f64));
            return self.budget.check();
        }
        Ok(())
    }
}

/// What is left after the forced dominoes, in connected parts, each turned upright. `None` if there is no tiling.
fn independent_parts(board: &Board, budget: &Budget) -> Result<Option<Vec<Board>>, Limit> {
    let (mut rest, cols) = (board.clone(), board.cols);
    // A cell with one free neighbour has to share a domino with it.
    let mut suspects = Vec::new();
    for (step, cell) in board.cells().enumerate() {
        budget.check_at(step)?;
        suspects.push(cell);
        while let Some(cell) = suspects.pop() {
            if rest.holes[cell.index(cols)] || rest.neighbours(cell).nth(1).is_some() {
                continue;
            }
            let Some(partner) = rest.neighbours(cell).next() else { return Ok(None) };
            (rest.holes[cell.index(cols)], rest.holes[partner.index(cols)]) = (true, true);
            suspects.extend(rest.neighbours(partner));
        }
    }
    let mut parts = Vec::new();
    for index in 0..rest.holes.len() {
        budget.check_at(index)?;
        if !rest.holes[index] {
            let (part, _) = rest.take_part(Cell::at(index, cols), budget)?;
            if part.surplus() != 0 {
                return Ok(None);
            }
            parts.push(if part.cols > part.size().0 { part.transposed() } else { part });
        }
    }
    Ok(Some(parts))
}

/// Hadamard's bound: a determinant is at most the product of its rows' lengths, and a black cell's row has a 1 or -1
/// for each neighbour. So the count is at most 2 to this power.
fn bits(part: &Board) -> u64 {
    const THOUSANDTHS_OF_LOG_ROOT: [u64; 5] = [0, 0, 500, 793, 1000];
    let blacks = part.cells().filter(|cell| (cell.row + cell.col) % 2 == 0);
    blacks.map(|cell| THOUSANDTHS_OF_LOG_ROOT[part.neighbours(cell).count()]).sum::<u64>().div_ceil(1000)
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
    let (bits, limits) = (bits(part), meter.budget.limits);
    let is_long_work = part.holes.len() * part.cols * modular::primes_needed(bits) > 100_000;
    let fitting = (1..=limits.thread_count())
        .take_while(|threads| limits.allows_memory((2 * threads * determinant::bytes(part)) as u64));
    let threads = if is_long_work { fitting.last().unwrap_or(1) } else { 1 };
    let (crew, mut primes, mut number) = (Crew::new(threads), modular::primes(bits).peekable(), Reconstruction::new());
    while primes.peek().is_some() {
        let batch: Vec<u64> = primes.by_ref().take(8 * threads).collect();
        for (prime, residue) in crew.map(batch, |prime| (prime, residue(part, prime, true, meter))) {
            number.add(residue?, prime);
        }
        meter.budget.check()?;
    }
    Ok(number.value)
}
