//! What a question comes back with. Serialised, it is the command's JSON.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::count::Count;
use crate::{InputError, Limit, Limits, Outcome, Reason, Setting, Stats, Verdict};

#[derive(Serialize)]
pub struct Answer<D> {
    #[serde(flatten)]
    pub finding: Finding,
    #[serde(
        rename = "seconds",
        serialize_with = "seconds",
        skip_serializing_if = "Option::is_none"
    )]
    pub stats: Option<Stats>,
    #[serde(flatten)]
    pub detail: D,
    #[serde(skip)]
    pub remarks: Vec<Remark>,
}

fn seconds<S: Serializer>(stats: &Option<Stats>, serializer: S) -> Result<S::Ok, S::Error> {
    stats
        .as_ref()
        .map(|stats| stats.elapsed.as_secs_f64())
        .serialize(serializer)
}

/// The answer proper. It displays as the command's line of output.
#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Finding {
    Solved {
        cost: u64,
        lower_bound: u64,
    },
    #[serde(rename = "solved")]
    Counted {
        count: Count,
    },
    /// What was asked for is all in the detail, of which this number is the gist.
    #[serde(rename = "solved")]
    Detailed {
        #[serde(skip)]
        gist: u64,
    },
    /// The same, where a number could be taken for a count.
    #[serde(rename = "solved")]
    Described {
        #[serde(skip)]
        text: String,
    },
    Impossible,
    /// All that a proof claims is a lower bound, and that holds.
    Bounded {
        lower_bound: u64,
    },
    Unknown {
        #[serde(flatten)]
        limit: Limit,
        #[serde(skip_serializing_if = "Option::is_none")]
        lower_bound: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        upper_bound: Option<u64>,
    },
    /// A plan that was given is right.
    Valid {
        cost: u64,
    },
    Invalid {
        message: String,
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        illegal_move: Option<usize>,
    },
}

/// Something to say beside the answer.
pub enum Remark {
    Plain(String),
    /// A limit ended this part of the work, though not the answer.
    CutShort(&'static str, Limit),
    /// The answer failed a check.
    Alarm(String),
    /// A file that was asked for could not be written.
    Unwritten(String),
}

impl Finding {
    pub fn unknown(limit: Limit) -> Self {
        Self::Unknown {
            limit,
            lower_bound: None,
            upper_bound: None,
        }
    }
}

impl<D> Answer<D> {
    pub fn new(finding: Finding, detail: D) -> Self {
        Self {
            finding,
            stats: None,
            detail,
            remarks: Vec::new(),
        }
    }

    pub fn of_search<P>(outcome: Outcome<P>, detail: impl FnOnce(Option<P>) -> D) -> Self {
        let (finding, plan) = match outcome.verdict {
            Verdict::Solved { cost, plan } => (
                Finding::Solved {
                    cost,
                    lower_bound: cost,
                },
                Some(plan),
            ),
            Verdict::Impossible => (Finding::Impossible, None),
            Verdict::Unknown {
                lower_bound,
                best,
                limit,
            } => {
                let (upper_bound, plan) = best.unzip();
                (
                    Finding::Unknown {
                        limit,
                        lower_bound: Some(lower_bound),
                        upper_bound,
                    },
                    plan,
                )
            }
        };
        Self {
            stats: Some(outcome.stats),
            ..Self::new(finding, detail(plan))
        }
    }

    /// The limit that ended the work, or some of it.
    pub fn limit(&self) -> Option<Limit> {
        match self.finding {
            Finding::Unknown { limit, .. } => Some(limit),
            _ => self.remarks.iter().find_map(|remark| {
                if let Remark::CutShort(_, limit) = remark {
                    Some(*limit)
                } else {
                    None
                }
            }),
        }
    }

    /// Adds a reason for there being no solution, or says why it has none to add.
    pub fn explain(
        &mut self,
        found: Result<Option<Reason>, Limit>,
        place: fn(&mut D) -> &mut Option<Reason>,
    ) {
        match found {
            Ok(Some(reason)) => *place(&mut self.detail) = Some(reason),
            Ok(None) => self
                .remarks
                .push(Remark::Plain("no short reason was found".into())),
            Err(limit) => self
                .remarks
                .push(Remark::CutShort("no reason was found", limit)),
        }
    }

    /// What is left of `limits` after the work so far.
    pub fn left_of(&self, limits: &Limits) -> Limits {
        limits.after(
            self.stats
                .as_ref()
                .map_or(Duration::ZERO, |stats| stats.elapsed),
        )
    }

    /// Why a file that was asked for is missing.
    pub fn unwritten(&self) -> Option<&str> {
        self.remarks.iter().find_map(|remark| {
            if let Remark::Unwritten(text) = remark {
                Some(&text[..])
            } else {
                None
            }
        })
    }

    pub fn has_alarm(&self) -> bool {
        self.remarks
            .iter()
            .any(|remark| matches!(remark, Remark::Alarm(_)))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved { cost: number, .. }
            | Self::Valid { cost: number }
            | Self::Detailed { gist: number } => number.fmt(f),
            Self::Counted { count } => count.fmt(f),
            Self::Impossible => f.write_str("X"),
            Self::Bounded { lower_bound } => write!(f, "at least {lower_bound}"),
            Self::Unknown { .. } => f.write_str("?"),
            Self::Invalid { message: text, .. } | Self::Described { text } => f.write_str(text),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(text) | Self::Alarm(text) | Self::Unwritten(text) => f.write_str(text),
            Self::CutShort(what, limit) => write!(f, "{what}: {limit}"),
        }
    }
}

/// How a front end tells its users to make a setting; `None` where they have no way to. It is told marks that
/// may be the right ones, such as `wall=X`.
#[derive(Clone, Copy)]
pub struct Wording(pub fn(Setting, &str) -> Option<String>);

impl Wording {
    pub fn refusal(self, error: &InputError) -> Refusal {
        let marks = error.example().unwrap_or("wall=X,floor=O");
        let message = match error.setting().and_then(|setting| self.0(setting, marks)) {
            Some(advice) => format!("{} ({advice})", error.message()),
            None => error.message().into(),
        };
        Refusal {
            message,
            line: error.line(),
            column: error.column(),
        }
    }
}

/// Bad input, in a front end's words.
#[derive(Serialize)]
#[serde(tag = "status", rename = "error")]
pub struct Refusal {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line.zip(self.column) {
            Some((line, column)) => InputError::at(line, column, &self.message).fmt(f),
            None => f.write_str(&self.message),
        }
    }
}
