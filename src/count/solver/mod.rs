//! All the solutions of one pattern on one board, and what can be asked about them.

pub(super) mod dominoes;
pub(super) mod edges;
pub(super) mod modular;
pub(super) mod strip;
pub(super) mod sweep;
#[cfg(feature = "playground")]
pub(super) mod trace;
mod unwind;
mod why;

use std::io::{Read, Seek};

use fastrand::Rng;

use super::solution::{self, Links};
use super::{Board, Checkpoint, Count, Family, Modulus, Pattern, Solution, Strip, Tally, rules};
use crate::runtime::budget::{Budget, StepCounter};
use crate::{Cell, InputError, Limit, Limits};
use dominoes::{matching, shuffle};
use edges::Listing;
use sweep::Course;

impl Family<'_> {
    /// Counts them, exactly or modulo `modulus`.
    ///
    /// Tilings take polynomial time. For the others, time and memory grow with each column of the shorter side: twofold
    /// for covers, and threefold for cycles and paths. A board too wide for the memory limit is refused at once.
    pub fn count(&self, modulus: Option<Modulus>, limits: &Limits) -> Tally {
        match modulus.and_then(|modulus| Some((Strip::where_faster(self, modulus)?, modulus))) {
            Some((strip, modulus)) => strip.count(modulus, limits),
            None if self.pattern == Pattern::Tilings => {
                dominoes::tally(self.board, modulus, limits)
            }
            None => self
                .resume(modulus, None::<std::io::Empty>, limits, |_| {})
                .expect("there is no checkpoint"),
        }
    }

    /// Counts by sweeping, and goes on from the `saved` checkpoint if there is one. It offers `observe` a new one before
    /// each row of the work and when a limit ends it. The error says why `saved` cannot be used.
    ///
    /// ```
    /// use std::io::Cursor;
    /// use std::time::Duration;
    /// use gridwit::{Limits, count::{Board, Pattern}};
    ///
    /// let board = Board::full(6, 6)?;
    /// let cycles = board.family(Pattern::Cycles)?;
    /// let mut bytes = Vec::new();
    /// let no_time = Limits::default().time(Duration::ZERO);
    /// cycles.resume(None, None::<Cursor<&[u8]>>, &no_time, |checkpoint| {
    ///     if checkpoint.is_last() {
    ///         checkpoint.write(&mut bytes).unwrap();
    ///     }
    /// })?;
    /// let tally = cycles.resume(None, Some(Cursor::new(bytes)), &Limits::default(), |_| {})?;
    /// assert_eq!(tally.count?.to_u64(), Some(1072));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(
        &self,
        modulus: Option<Modulus>,
        saved: Option<impl Read + Seek>,
        limits: &Limits,
        mut observe: impl FnMut(&Checkpoint<'_>),
    ) -> Result<Tally, InputError> {
        sweep::count(self, modulus.map(Modulus::get), saved, limits, &mut observe)
    }

    /// One of them, without counting, or `None` if there is none. On a board too wide to count, the search for a cycle
    /// or a path may end in [`Limit::Effort`].
    pub fn example(&self, limits: &Limits) -> Result<Option<Solution>, Limit> {
        Ok(self
            .example_links(&Budget::new(limits))?
            .map(|links| self.checked(links)))
    }

    pub(super) fn example_links(&self, budget: &Budget) -> Result<Option<Links>, Limit> {
        if let links @ Some(_) = self.linkless() {
            return Ok(links);
        } else if !self.pattern.suits_colours(self.board) || self.board.cells().next().is_none() {
            return Ok(None);
        } else if self.pattern == Pattern::Tilings {
            let tiling = matching::tiling(self.board, budget)?.ok();
            return Ok(
                tiling.map(|dominoes| Links::of_pairs(self.board.size(), dominoes.into_iter()))
            );
        }
        match edges::example(self, budget) {
            Err(Limit::Effort) if self.reason(budget)?.is_some() => Ok(None),
            Err(Limit::Effort) => Course::new(self, budget)?
                .map_or(Ok(None), |course| sweep::beam::example(&course, budget)),
            decided => decided,
        }
    }

    /// That many, each drawn uniformly and independently; none if there is none. A seed gives the same ones whatever the
    /// limits, and with a larger `count` it only adds to them.
    pub fn samples(
        &self,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<Vec<Solution>, Limit> {
        let (budget, mut seeds) = (Budget::for_count(limits), Rng::with_seed(seed));
        // A sample is held as links on the whole board, and then as its cells.
        let cells = self.board.holes.iter().filter(|&&is_hole| !is_hole).count();
        let each = self.board.holes.len()
            + cells * size_of::<Cell>()
            + size_of::<(Links, Solution, Rng)>();
        let _memory = budget.reserve(count.saturating_mul(each))?;
        let rngs: Vec<Rng> = (0..count).map(|_| seeds.fork()).collect();
        let samples = match (self.linkless(), Course::new(self, &budget)?) {
            (Some(links), _) => vec![links; count],
            (_, None) => Vec::new(),
            (_, Some(course))
                if self.pattern == Pattern::Tilings
                    && shuffle::price(self.board) < course.price =>
            {
                shuffle::samples(self.board, rngs, &budget)?
            }
            (_, Some(course)) => sweep::samples(&course, rngs, &budget)?,
        };
        let mut steps = StepCounter::default();
        let checked = |links| {
            steps
                .add(self.board.holes.len(), &budget)
                .map(|()| self.checked(links))
        };
        samples.into_iter().map(checked).collect()
    }

    /// All of them, each once, found only as they are asked for. A limit is the last item.
    pub fn list(&self, limits: &Limits) -> impl Iterator<Item = Result<Solution, Limit>> + use<> {
        let (mut listing, limits, began) =
            (Listing::new(self), limits.clone(), web_time::Instant::now());
        std::iter::from_fn(move || {
            listing
                .next(&Budget::new(&limits.after(began.elapsed())))
                .transpose()
        })
    }

    /// Primes whose residues determine the count, so that those can be found on separate machines.
    pub(crate) fn moduli(&self, limits: &Limits) -> Result<Vec<u64>, Limit> {
        match self.pattern {
            Pattern::Tilings => dominoes::moduli(self.board, &Budget::for_count(limits)),
            _ => sweep::moduli(self, &Budget::for_count(limits)),
        }
    }

    /// The longest shorter side with which a full board could be swept within the memory limit.
    pub(crate) fn widest(&self, modulus: Option<Modulus>, limits: &Limits) -> Option<usize> {
        sweep::widest(self.pattern, modulus, limits)
    }

    /// The one solution of a board so small that it has no link.
    pub(super) fn linkless(&self) -> Option<Links> {
        let cells = self.board.cells().take(2).count();
        (self.pattern != Pattern::Cycles && cells == usize::from(self.pattern.is_paths()))
            .then(|| Links::new(self.board.size()))
    }

    pub(super) fn checked(&self, links: Links) -> Solution {
        let solution = links.solution(self.board, self.pattern);
        assert!(
            rules::is_solution(self, &solution),
            "a solution must obey the rules"
        );
        solution
    }
}

impl Tally {
    pub(crate) fn is_zero(&self) -> bool {
        self.count == Ok(Count(0u8.into()))
    }
}

impl Board {
    fn tilings(&self) -> Family<'_> {
        Family {
            board: self,
            pattern: Pattern::Tilings,
        }
    }

    fn cycles(&self) -> Family<'_> {
        Family {
            board: self,
            pattern: Pattern::Cycles,
        }
    }

    /// Counts the tilings of the free cells by dominoes, exactly or modulo `modulus`. No free cell has 1.
    ///
    /// One residue takes time in proportion to the cells times the square of the shorter side. The exact count takes one
    /// residue for every 124 cells.
    pub fn count_dominoes(&self, modulus: Option<Modulus>, limits: &Limits) -> Tally {
        self.tilings().count(modulus, limits)
    }

    /// Counts the cycles through every free cell, without direction or starting point, exactly or modulo `modulus`.
    ///
    /// Time and memory grow about threefold with each column of the shorter side, and time in proportion to the longer.
    /// A board too wide for the memory limit is refused before work starts.
    pub fn count_cycles(&self, modulus: Option<Modulus>, limits: &Limits) -> Tally {
        self.cycles().count(modulus, limits)
    }
}
