//! What a search comes back with.
//!
//! A *plan* is a legal sequence of moves that meets the puzzle's goal.

use std::time::Duration;

use crate::Limit;

/// The result of a search for a cheapest plan of type `P`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<P> {
    /// What was proven.
    pub verdict: Verdict<P>,
    /// What it took.
    pub stats: Stats,
}

/// What a search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<P> {
    /// The plan is a cheapest one.
    #[non_exhaustive]
    Solved {
        /// The minimum.
        cost: u64,
        /// A plan of that cost.
        plan: P,
    },
    /// No plan exists.
    Impossible,
    /// A limit ended the search first.
    #[non_exhaustive]
    Unknown {
        /// No plan is cheaper than this.
        lower_bound: u64,
        /// The cheapest plan found, with its cost.
        best: Option<(u64, P)>,
        /// The limit that was reached.
        limit: Limit,
    },
}

impl<P> Outcome<P> {
    /// The proven minimum; `None` both when there is no plan and when a limit was reached.
    pub fn cost(&self) -> Option<u64> {
        match self.verdict {
            Verdict::Solved { cost, .. } => Some(cost),
            _ => None,
        }
    }

    /// The cheapest plan known. It is proven cheapest only if [`Self::cost`] is `Some`.
    pub fn plan(&self) -> Option<&P> {
        match &self.verdict {
            Verdict::Solved { plan, .. }
            | Verdict::Unknown {
                best: Some((_, plan)),
                ..
            } => Some(plan),
            _ => None,
        }
    }

    /// Whether it is proven that no plan exists.
    pub fn is_impossible(&self) -> bool {
        matches!(self.verdict, Verdict::Impossible)
    }
}

/// The effort behind a result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Solving time.
    pub elapsed: Duration,
    /// The most bytes counted against the memory limit at one time.
    pub memory: u64,
    /// Named counts of the solver's work, for people to read. The names may change with the solver.
    pub counters: Vec<(&'static str, u64)>,
}

/// Why a plan does not solve its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// A move breaks the rules.
    #[error("move {number} is illegal: {reason}")]
    #[non_exhaustive]
    Illegal {
        /// Which move, counted from 1.
        number: usize,
        /// The rule it breaks.
        reason: String,
    },
    /// Every move is legal, but the goal is not reached at the end.
    #[error("the plan ends short of the goal: {reason}")]
    #[non_exhaustive]
    Unfinished {
        /// What is missing.
        reason: String,
    },
}

impl PlanError {
    /// The reason without the move that it begins with.
    #[cfg_attr(not(feature = "playground"), expect(dead_code))]
    pub(crate) fn rule(&self) -> &str {
        let (Self::Illegal { reason, .. } | Self::Unfinished { reason }) = self;
        reason.rsplit_once(": ").map_or(reason, |(_, rule)| rule)
    }
}
