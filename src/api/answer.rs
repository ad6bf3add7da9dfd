//! The answer to a question. Serialised, it is the command's JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::count::Count;
use crate::{Limit, Outcome, Reason, Stats, Verdict};

/// Everything that was found out about one puzzle. `D` is the job's own type of detail.
#[derive(Serialize)]
pub struct Answer<D> {
    #[serde(flatten)]
    pub status: AnswerStatus,
    /// The JSON has only the time, as `seconds`.
    #[serde(
        rename = "seconds",
        serialize_with = "serialize_seconds",
        skip_serializing_if = "Option::is_none"
    )]
    pub stats: Option<Stats>,
    #[serde(flatten)]
    pub detail: D,
    #[serde(skip)]
    pub remarks: Vec<Remark>,
}

fn serialize_seconds<S: Serializer>(
    stats: &Option<Stats>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let seconds = stats.as_ref().map(|stats| stats.elapsed.as_secs_f64());
    seconds.serialize(serializer)
}

/// The main result. It displays as the line that the command prints for the puzzle.
#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum AnswerStatus {
    /// The minimum is proven. Build this with [`Self::solved`], since the two numbers are equal.
    Solved { cost: u64, lower_bound: u64 },
    /// The solutions were counted.
    #[serde(rename = "solved")]
    Counted { count: Count },
    /// The result is in the detail, and this number sums it up: for example, the largest entry
    /// of a table of distances.
    #[serde(rename = "solved")]
    Summarised {
        #[serde(skip)]
        number: u64,
    },
    /// The result is in the detail, and these words sum it up, because a bare number would be
    /// taken for a count: for example, "3 random tilings, seed 7".
    #[serde(rename = "solved")]
    Described {
        #[serde(skip)]
        text: String,
    },
    /// It is proven that no plan exists.
    Impossible,
    /// A proof file was checked, and it claims only this lower bound.
    Bounded { lower_bound: u64 },
    /// A limit ended the work. A search gives the bounds that it had reached.
    Unknown {
        #[serde(flatten)]
        limit: Limit,
        #[serde(skip_serializing_if = "Option::is_none")]
        lower_bound: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        upper_bound: Option<u64>,
    },
    /// The plan that the user gave is legal, and reaches the goal at this cost.
    Valid { cost: u64 },
    /// The plan or the proof that the user gave is wrong.
    Invalid {
        message: String,
        /// The number of the first illegal move, counted from 1.
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        illegal_move: Option<usize>,
    },
}

impl AnswerStatus {
    pub fn solved(cost: u64) -> Self {
        Self::Solved {
            cost,
            lower_bound: cost,
        }
    }

    pub fn counted(count: u64) -> Self {
        Self::Counted {
            count: Count(count.into()),
        }
    }

    /// A limit ended work that has no bounds to report.
    pub fn unknown(limit: Limit) -> Self {
        Self::Unknown {
            limit,
            lower_bound: None,
            upper_bound: None,
        }
    }

    /// A check failed, but not at one particular move.
    pub fn invalid(message: String) -> Self {
        Self::Invalid {
            message,
            illegal_move: None,
        }
    }
}

impl fmt::Display for AnswerStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved { cost, .. } | Self::Valid { cost } => cost.fmt(f),
            Self::Counted { count } => count.fmt(f),
            Self::Summarised { number } => number.fmt(f),
            Self::Described { text } => f.write_str(text),
            Self::Impossible => f.write_str("X"),
            Self::Bounded { lower_bound } => write!(f, "at least {lower_bound}"),
            Self::Unknown { .. } => f.write_str("?"),
            Self::Invalid { message, .. } => f.write_str(message),
        }
    }
}

/// A sentence for the user that goes beside the answer. Its kind decides the command's exit code.
pub enum Remark {
    /// Nothing went wrong.
    Information(String),
    /// A limit ended some extra work, and the main result stands. The words say what is missing,
    /// as in "the plans were not counted".
    CutShort(&'static str, Limit),
    /// The independent checker rejected gridwit's own answer, which is a bug.
    FailedCheck(String),
    /// A file that was asked for could not be written.
    UnwrittenFile(String),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Information(text) | Self::FailedCheck(text) | Self::UnwrittenFile(text) => {
                f.write_str(text)
            }
            Self::CutShort(missing, limit) => write!(f, "{missing}: {limit}"),
        }
    }
}

impl<D> Answer<D> {
    /// An answer with no statistics and no remarks.
    pub fn new(status: AnswerStatus, detail: D) -> Self {
        Self {
            status,
            stats: None,
            detail,
            remarks: Vec::new(),
        }
    }

    pub fn with_stats(self, stats: Stats) -> Self {
        Self {
            stats: Some(stats),
            ..self
        }
    }

    /// The answer of a search. `make_detail` gets the best plan that was found, if there is one.
    pub fn of_search<P>(outcome: Outcome<P>, make_detail: impl FnOnce(Option<P>) -> D) -> Self {
        let (status, plan) = match outcome.verdict {
            Verdict::Solved { cost, plan } => (AnswerStatus::solved(cost), Some(plan)),
            Verdict::Impossible => (AnswerStatus::Impossible, None),
            Verdict::Unknown {
                lower_bound,
                best,
                limit,
            } => {
                let (upper_bound, plan) = best.unzip();
                let status = AnswerStatus::Unknown {
                    limit,
                    lower_bound: Some(lower_bound),
                    upper_bound,
                };
                (status, plan)
            }
        };
        Self::new(status, make_detail(plan)).with_stats(outcome.stats)
    }

    pub fn is_impossible(&self) -> bool {
        matches!(self.status, AnswerStatus::Impossible)
    }

    /// The limit that ended the work, or any part of it.
    pub fn limit(&self) -> Option<Limit> {
        if let AnswerStatus::Unknown { limit, .. } = self.status {
            return Some(limit);
        }
        self.remarks.iter().find_map(|remark| match remark {
            Remark::CutShort(_, limit) => Some(*limit),
            _ => None,
        })
    }

    /// Takes the result of looking for a reason why there is no solution. It gives the reason if
    /// one was found, and otherwise adds a remark that says why there is none.
    pub fn reason_or_remark(&mut self, found: Result<Option<Reason>, Limit>) -> Option<Reason> {
        let remark = match found {
            Ok(Some(reason)) => return Some(reason),
            Ok(None) => Remark::Information("no short reason was found".into()),
            Err(limit) => Remark::CutShort("no reason was found", limit),
        };
        self.remarks.push(remark);
        None
    }
}
