//! Full boards of any length, by the linear recurrence of their counts.

mod linear;
mod recurrence;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
pub use recurrence::Recurrence;

use super::modular::{self, Reconstruction};
use super::sweep::Transfer;
use super::{Board, Count, Family, Modulus, Pattern, Tally};
use crate::grid::check_size;
use crate::runtime::budget::{Budget, StepCounter, ThreadNeeds};
use crate::runtime::thread_pool::ThreadPool;
use crate::{Cell, InputError, Limit, Limits};

/// A pattern on a full board that may be far too long to hold. Its shorter side is its width.
///
/// ```
/// use gridwit::Limits;
/// use gridwit::count::{Modulus, Pattern, Strip};
///
/// let strip = Strip::new(2, 1 << 30, Pattern::Tilings)?;
/// assert_eq!(strip.count(Modulus::new(1000)?, &Limits::default()).count?.to_u64(), Some(325));
/// assert_eq!(strip.recurrence(&Limits::default())?.coefficients, ["1", "1"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    width: usize,
    length: usize,
    /// It stands upright, and has its ends as on the board of the head, one more row, and the tail.
    pattern: Pattern,
    /// The rows at either end that hold a given end, or lie beyond one. The tail has at least the last row.
    head: usize,
    tail: usize,
}

/// No memory holds the words of a wider front.
const WIDEST: usize = 40;

/// The recurrence has more than a thousand terms beyond this width, and then sweeping even the longest board is as fast.
const WIDEST_WHERE_FASTER: usize = 10;

/// What the work for one prime holds for each word between two rows: the counters, the terms, and Berlekamp and Massey's
/// polynomials, all in lists that may have doubled.
const RESIDUE_BYTES_PER_STATE: usize = 128;

impl Strip {
    /// The longest side.
    pub const MAX_LENGTH: u64 = 1_000_000_000_000_000_000;

    /// The most rows between a given end of a path and the nearer short side. It keeps that distance as the length varies.
    pub const MAX_END_DISTANCE: usize = 100;

    /// Fails past those limits or a width of 40, and for an end outside the board.
    pub fn new(rows: usize, cols: usize, pattern: Pattern) -> Result<Self, InputError> {
        Self::check_size(rows, cols)?;
        pattern.check_ends((rows, cols), |_| true)?;
        let (width, length) = (rows.min(cols), rows.max(cols));
        let upright = pattern.with_ends_moved(|end| {
            if rows > cols {
                end
            } else {
                Cell::new(end.col, end.row)
            }
        });
        let is_near = |end: &Cell| 2 * end.row < length;
        // A lone cell is a path without a link, which no sweep finds.
        let head = upright
            .given_ends()
            .filter(is_near)
            .map(|end| end.row + 1)
            .max();
        let head = head.unwrap_or(usize::from(width == 1 && pattern.is_paths()));
        let tail = upright
            .given_ends()
            .filter(|end| !is_near(end))
            .map(|end| length - end.row)
            .max()
            .unwrap_or(1);
        if head.max(tail) > Self::MAX_END_DISTANCE + 1 {
            let most = Self::MAX_END_DISTANCE;
            return Err(InputError::new(format!(
                "on a strip, an end must be within {most} cells of a short side"
            )));
        }
        let moved = |end: Cell| {
            if is_near(&end) {
                end
            } else {
                Cell::new(head + 1 + tail - (length - end.row), end.col)
            }
        };
        Ok(Self {
            width,
            length,
            pattern: upright.with_ends_moved(moved),
            head,
            tail,
        })
    }

    pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), InputError> {
        check_size(rows.min(cols), 1, usize::MAX).map_err(InputError::new)?;
        if rows.max(cols) as u64 > Self::MAX_LENGTH {
            return Err(InputError::new(
                "the board is longer than the limit of 10^18",
            ));
        } else if rows.min(cols) > WIDEST {
            let (cells, widest) = (Board::MAX_CELLS, WIDEST);
            return Err(InputError::new(format!(
                "a strip, which may pass the limit of {cells} cells, is at most {widest} wide"
            )));
        }
        Ok(())
    }

    /// For a full board so long that finding its recurrence beats sweeping it.
    pub(super) fn where_faster(
        &Family { board, pattern }: &Family<'_>,
        modulus: Modulus,
    ) -> Option<Self> {
        let strip = Self::new(board.size().0, board.cols, pattern)
            .ok()
            .filter(|strip| strip.width <= WIDEST_WHERE_FASTER)?;
        // About the rows that are swept for one prime. Any other modulus takes the recurrence in whole numbers.
        let rows = 3usize
            .pow((strip.width + 2 * pattern.free_ends()) as u32)
            .max(1000);
        let rows = if modular::is_odd_prime(modulus.get()) {
            rows
        } else {
            rows.saturating_mul(100)
        };
        (strip.length > rows && board.is_full()).then_some(strip)
    }

    /// Counts in time logarithmic in the length. A prime modulus is the fastest.
    pub fn count(&self, modulus: Modulus, limits: &Limits) -> Tally {
        let Some(index) = self.length.checked_sub(self.head + self.tail) else {
            // Only a lone cell is shorter than its head and tail, and it is a path.
            return Family {
                board: &Board {
                    cols: 1,
                    holes: vec![false],
                },
                pattern: self.pattern.with_ends_moved(|_| Cell::new(0, 0)),
            }
            .count(Some(modulus), limits);
        };
        let (budget, modulus, mut order) = (Budget::for_count(limits), modulus.get(), 0);
        let mut count = || {
            let transfer = self.transfer(&budget)?;
            let (first, coefficients) = if modular::is_odd_prime(modulus) {
                self.modulo(modulus, &transfer, &budget)?
            } else {
                let reduced = |number: BigInt| {
                    number
                        .mod_floor(&modulus.into())
                        .iter_u64_digits()
                        .next()
                        .unwrap_or(0)
                };
                let (first, coefficients) = self.exactly(&transfer, &budget)?;
                (
                    first.into_iter().map(|term| reduced(term.into())).collect(),
                    coefficients.into_iter().map(reduced).collect(),
                )
            };
            order = coefficients.len() as u64;
            linear::term(&first, &coefficients, index, modulus, &budget)
        };
        Tally {
            count: count().map(|count| Count(count.into())),
            stats: budget.stats(vec![("terms in the recurrence", order)]),
        }
    }

    /// The recurrence for this width.
    pub fn recurrence(&self, limits: &Limits) -> Result<Recurrence, Limit> {
        let budget = Budget::for_count(limits);
        let (first, coefficients) = self.exactly(&self.transfer(&budget)?, &budget)?;
        let used = coefficients
            .iter()
            .rposition(|coefficient| *coefficient != BigInt::ZERO)
            .map_or(0, |last| last + 1);
        Ok(Recurrence {
            width: self.width,
            first_length: self.head + self.tail,
            first_terms: first.into_iter().map(Count).collect(),
            coefficients: coefficients[..used].iter().map(BigInt::to_string).collect(),
        })
    }

    fn transfer<'a>(&self, budget: &'a Budget) -> Result<Transfer<'a>, Limit> {
        Transfer::new(self.width, self.pattern, [self.head, self.tail], budget)
    }

    /// The counts obey a recurrence of at most this order.
    fn order_bound(&self, transfer: &Transfer<'_>) -> usize {
        match self.pattern {
            // Stanley, "On dimer coverings of rectangles of fixed width" (1985), from Kasteleyn's product formula.
            Pattern::Tilings => transfer.states().min(1 << self.width.div_ceil(2)),
            _ => transfer.states(),
        }
    }

    /// The first terms and the coefficients modulo a prime. Twice the bound's number of terms determine them.
    fn modulo(
        &self,
        prime: u64,
        transfer: &Transfer<'_>,
        budget: &Budget,
    ) -> Result<(Vec<u64>, Vec<u64>), Limit> {
        let _memory = budget.reserve(transfer.states() * RESIDUE_BYTES_PER_STATE)?;
        let residues = transfer
            .residues(prime)
            .take(2 * self.order_bound(transfer));
        let mut terms = residues
            .map(|term| budget.check().map(|()| term))
            .collect::<Result<Vec<_>, _>>()?;
        let coefficients = linear::shortest_recurrence(&terms, prime, budget)?;
        terms.truncate(coefficients.len());
        Ok((terms, coefficients))
    }

    /// The same in whole numbers, from as many primes as prove them.
    ///
    /// Take what the recurrence misses each term by. That is a sequence with the bound's order too, so if it starts with
    /// that many zeros it stays 0. Those misses are multiples of every prime, and so are 0 once the primes' product is
    /// larger than they can be.
    fn exactly(
        &self,
        transfer: &Transfer<'_>,
        budget: &Budget,
    ) -> Result<(Vec<BigUint>, Vec<BigInt>), Limit> {
        let threads = if transfer.states() < 100 {
            1
        } else {
            budget.limits.thread_count()
        };
        let needs = ThreadNeeds {
            shared: 0,
            buffers: transfer.states() * RESIDUE_BYTES_PER_STATE,
        };
        let pool = ThreadPool::within(budget, threads, needs);
        let mut primes = modular::primes(u64::MAX);
        let mut memory = budget.reserve_nothing();
        let mut steps = StepCounter::default();
        let (mut first, mut coefficients, mut bits) = (
            Vec::<Reconstruction>::new(),
            Vec::<Reconstruction>::new(),
            0,
        );
        loop {
            let batch = pool.map(primes.by_ref().take(pool.threads()).collect(), |prime| {
                (prime, self.modulo(prime, transfer, budget))
            });
            for (prime, found) in batch {
                let (terms, residues) = found?;
                // Modulo a few primes the recurrence is shorter than in whole numbers. Those are of no use.
                if residues.len() > coefficients.len() {
                    [first, coefficients] =
                        [(); 2].map(|()| residues.iter().map(|_| Reconstruction::new()).collect());
                    bits = 0;
                }
                if residues.len() == coefficients.len() {
                    let numbers = first
                        .iter_mut()
                        .zip(terms)
                        .chain(coefficients.iter_mut().zip(residues));
                    for (number, residue) in numbers {
                        steps.add(bits as usize / 8, budget)?;
                        number.add(residue, prime);
                    }
                    bits += modular::BITS_PER_PRIME;
                }
            }
            memory.resize(coefficients.len() * bits as usize)?;
            let signed: Vec<BigInt> = coefficients.iter().map(Reconstruction::signed).collect();
            // For each pair of ends a board has at most 2^cells solutions; see `Course::most_bits`.
            let cells = (self.width
                * (self.head + self.tail + signed.len() + self.order_bound(transfer)))
                as u64;
            let count_bits = cells + 2 * u64::from(cells.ilog2() + 1);
            let needed =
                count_bits + (signed.iter().map(BigInt::magnitude).sum::<BigUint>() + 1u8).bits();
            if bits > needed {
                return Ok((
                    first.into_iter().map(|number| number.value).collect(),
                    signed,
                ));
            }
            budget.report(|progress| {
                progress.fraction = progress
                    .fraction
                    .map(|old| old.max(bits as f64 / needed as f64))
            });
        }
    }
}
