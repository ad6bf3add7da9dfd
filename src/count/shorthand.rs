//! Tilings and cycles, asked of the board itself.

use super::{Board, Family, Modulus, Pattern, Tally};
use crate::Limits;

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
