//! Verdicts, limits and progress.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Limit, Outcome, Progress, Stats, Verdict};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Limit", tag = "limit", rename_all = "lowercase")]
enum LimitForm {
    Time,
    Memory {
        #[serde(rename = "bytes_needed")]
        needed: u64,
    },
    #[serde(rename = "interrupted")]
    Cancelled,
    Effort,
    Generations,
}

impl Serialize for Limit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LimitForm::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Limit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        LimitForm::deserialize(deserializer)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum VerdictForm<P> {
    Solved {
        cost: u64,
        plan: P,
    },
    Impossible,
    Unknown {
        #[serde(flatten)]
        limit: Limit,
        lower_bound: u64,
        upper_bound: Option<u64>,
        plan: Option<P>,
    },
}

impl<P: Serialize> Serialize for Verdict<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = match *self {
            Self::Solved { cost, ref plan } => VerdictForm::Solved { cost, plan },
            Self::Impossible => VerdictForm::Impossible,
            Self::Unknown {
                lower_bound,
                ref best,
                limit,
            } => {
                let (upper_bound, plan) = best.as_ref().map(|(cost, plan)| (*cost, plan)).unzip();
                VerdictForm::Unknown {
                    limit,
                    lower_bound,
                    upper_bound,
                    plan,
                }
            }
        };
        form.serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Verdict<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match VerdictForm::deserialize(deserializer)? {
            VerdictForm::Solved { cost, plan } => Self::Solved { cost, plan },
            VerdictForm::Impossible => Self::Impossible,
            VerdictForm::Unknown {
                limit,
                lower_bound,
                upper_bound,
                plan,
            } => Self::Unknown {
                lower_bound,
                best: upper_bound.zip(plan),
                limit,
            },
        })
    }
}

/// Of the statistics only the time is kept: the counters change with the solver.
#[derive(Serialize, Deserialize)]
struct OutcomeForm<V> {
    #[serde(flatten)]
    verdict: V,
    seconds: f64,
}

impl<P: Serialize> Serialize for Outcome<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        OutcomeForm {
            verdict: &self.verdict,
            seconds: self.stats.elapsed.as_secs_f64(),
        }
        .serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Outcome<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let OutcomeForm { verdict, seconds } = OutcomeForm::deserialize(deserializer)?;
        let elapsed = Duration::try_from_secs_f64(seconds).map_err(D::Error::custom)?;
        Ok(Self {
            verdict,
            stats: Stats {
                elapsed,
                ..Stats::default()
            },
        })
    }
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "running")]
struct ProgressForm {
    seconds: f64,
    lower_bound: Option<u64>,
    upper_bound: Option<u64>,
    fraction: Option<f64>,
}

impl Serialize for Progress {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            elapsed,
            lower_bound,
            upper_bound,
            fraction,
        } = *self;
        ProgressForm {
            seconds: elapsed.as_secs_f64(),
            lower_bound,
            upper_bound,
            fraction,
        }
        .serialize(serializer)
    }
}
