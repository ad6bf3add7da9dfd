//! The answer of a job that counts.

use serde::{Deserialize, Serialize};

use crate::api::answer::{Answer, AnswerStatus};
use crate::count::{Recurrence, Solution, Tally};
use crate::{Limit, Reason};

/// The parts of a count's answer. Each is present only if it was asked for and found.
#[derive(Default, Serialize, Deserialize)]
pub struct CountDetail {
    /// Whether there is any solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exists: Option<bool>,
    /// One solution. `Some(None)`, which is `null` in JSON, says that there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Option<Solution>>,
    /// The seed from which the samples were drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<Vec<Solution>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recurrence: Option<Recurrence>,
    /// Moduli whose residues together determine the exact count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moduli: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Reason>,
}

impl CountDetail {
    /// The example, if there is one, and the samples.
    pub fn solutions(&self) -> impl Iterator<Item = &Solution> {
        let example = self.example.iter().flatten();
        let samples = self.samples.iter().flatten();
        example.chain(samples)
    }
}

pub(super) type CountAnswer = Answer<CountDetail>;

impl CountAnswer {
    pub(super) fn of_tally(tally: Tally) -> Self {
        let status = match tally.count {
            Ok(count) => AnswerStatus::Counted { count },
            Err(limit) => AnswerStatus::unknown(limit),
        };
        Self::new(status, CountDetail::default()).with_stats(tally.stats)
    }

    pub(super) fn of_limit(limit: Limit) -> Self {
        Self::new(AnswerStatus::unknown(limit), CountDetail::default())
    }
}
