//! Checking a plan that the caller brings, perhaps as gridwit printed it.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::answer::{Answer, Finding};
use crate::{InputError, PlanError};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GivenPlan<P> {
    /// A plan's text, or all that `--plan` or `--json` printed for one puzzle.
    Text(String),
    Moves(P),
}

/// A line of the command's JSON.
#[derive(Deserialize)]
struct Printed<P> {
    #[serde(alias = "upper_bound")]
    cost: Option<u64>,
    plan: P,
}

impl<P: Clone + DeserializeOwned> GivenPlan<P> {
    /// Replays it. A cost that it claims must be true as well.
    pub fn check<D>(
        &self,
        parse: impl Fn(&str) -> Result<P, InputError>,
        replay: impl Fn(&P) -> Result<u64, PlanError>,
        detail: impl FnOnce(Option<P>) -> D,
    ) -> Result<Answer<D>, InputError> {
        let (claim, plan) = match self {
            Self::Text(text) => read(text, parse)
                .map_err(|error| InputError::new(format!("in the plan, {error}")))?,
            Self::Moves(plan) => (None, plan.clone()),
        };
        let finding = match (replay(&plan), claim) {
            (Ok(cost), Some(claim)) if claim != cost => Finding::Invalid {
                message: format!("the plan is said to cost {claim}, but it costs {cost}"),
                illegal_move: None,
            },
            (Ok(cost), _) => Finding::Valid { cost },
            (Err(fault), _) => {
                let illegal_move = if let PlanError::Illegal { number, .. } = fault {
                    Some(number)
                } else {
                    None
                };
                Finding::Invalid {
                    message: fault.to_string(),
                    illegal_move,
                }
            }
        };
        Ok(Answer::new(finding, detail(Some(plan))))
    }
}

fn read<P: DeserializeOwned>(
    text: &str,
    parse: impl Fn(&str) -> Result<P, InputError>,
) -> Result<(Option<u64>, P), InputError> {
    if text.trim_start().starts_with('{')
        && let Ok(Printed { cost, plan }) = serde_json::from_str(text)
    {
        return Ok((cost, plan));
    } else if let Ok(plan) = serde_json::from_str(text) {
        return Ok((None, plan));
    }
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let (first, second) = (lines.next().unwrap_or_default(), lines.next());
    let is_number = |line: &str| line.trim().parse::<u64>().is_ok();
    // With several puzzles, a name and a tab stand before the answer.
    let named = first
        .split_once('\t')
        .filter(|(name, _)| name.contains(|ch: char| ch.is_alphabetic() || ch == '-'));
    let answer = named.map_or(first, |(_, answer)| answer).trim();
    let claim = match answer {
        "X" => {
            return Err(InputError::new(
                "X says that there is no plan, so there is nothing to replay",
            ));
        }
        "?" => None,
        // A route may be written a number a line.
        _ if is_number(answer) && !second.is_some_and(is_number) => answer.parse().ok(),
        _ => return parse(text).map(|plan| (None, plan)),
    };
    // The line is left blank, so that those after it keep their numbers.
    parse(&text.replacen(first, "", 1)).map(|plan| (claim, plan))
}
