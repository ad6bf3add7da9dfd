//! Tilings and cycles, asked of the board itself.

use std::io::{Read, Seek};

use super::{Board, Checkpoint, Family, Modulus, Pattern, Solution, Tally};
use crate::{Cell, InputError, Limit, Limits, Reason};

impl Board {
    fn tilings(&self) -> Family<'_> {
        Family { board: self, pattern: Pattern::Tilings }
    }

    fn cycles(&self) -> Family<'_> {
        Family { board: self, pattern: Pattern::Cycles }
    }

    /// Counts the tilings of the free cells by dominoes, exactly or modulo `modulus`. No free cell has 1.
    ///
    /// One residue takes time in proportion to the cells times the square of the shorter side. The exact count takes one
    /// residue for every 124 cells.
    pub fn count_dominoes(&self, modulus: Option<Modulus>, limits: &Limits) -> Tally {
        self.tilings().count(modulus, limits)
    }

    /// One tiling, or `None` if there is none.
    pub fn example_tiling(&self, limits: &Limits) -> Result<Option<Vec<[Cell; 2]>>, Limit> {
        Ok(if let Some(Solution::Dominoes(dominoes)) = self.tilings().example(limits)? { Some(dominoes) } else { None })
    }

    /// Cells of one colour with fewer neighbours than they need. By Hall's theorem there are such cells on every board
    /// without a tiling, so `None` means that there is one.
    pub fn why_no_tiling(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        self.tilings().why_none(limits)
    }

    /// Counts the cycles through every free cell, without direction or starting point, exactly or modulo `modulus`.
    ///
    /// Time and memory grow about threefold with each column of the shorter side, and time in proportion to the longer.
    /// A board too wide for the memory limit is refused before work starts.
    pub fn count_cycles(&self, modulus: Option<Modulus>, limits: &Limits) -> Tally {
        self.cycles().count(modulus, limits)
    }

    /// Like [`Self::count_cycles`], but goes on from the `saved` checkpoint if there is one, and offers `observe` a new one
    /// before each row of the work and when a limit ends it. The error says why `saved` cannot be used.
    ///
    /// ```
    /// use std::io::Cursor;
    /// use std::time::Duration;
    /// use gridwit::{Limits, count::Board};
    ///
    /// let (board, mut bytes) = (Board::full(6, 6)?, Vec::new());
    /// let no_time = Limits::default().time(Duration::ZERO);
    /// board.resume_cycles(None, None::<Cursor<&[u8]>>, &no_time, |checkpoint| {
    ///     if checkpoint.is_last() {
    ///         checkpoint.write(&mut bytes).unwrap();
    ///     }
    /// })?;
    /// let tally = board.resume_cycles(None, Some(Cursor::new(bytes)), &Limits::default(), |_| {})?;
    /// assert_eq!(tally.count?.to_u64(), Some(1072));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume_cycles(
        &self,
        modulus: Option<Modulus>,
        saved: Option<impl Read + Seek>,
        limits: &Limits,
        observe: impl FnMut(&Checkpoint<'_>),
    ) -> Result<Tally, InputError> {
        self.cycles().resume(modulus, saved, limits, observe)
    }

    /// The cells of one such cycle in order, or `None` if there is none.
    pub fn example_cycle(&self, limits: &Limits) -> Result<Option<Vec<Cell>>, Limit> {
        Ok(if let Some(Solution::Cells(cells)) = self.cycles().example(limits)? { Some(cells) } else { None })
    }

    /// A short reason that there is no Hamiltonian cycle, if one is found. `None` does not mean that there is a cycle.
    pub fn why_no_cycle(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        self.cycles().why_none(limits)
    }
}
