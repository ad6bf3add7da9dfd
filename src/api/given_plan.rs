//! Checking a plan that the user gives.
//!
//! Users often paste all that gridwit printed for a puzzle, so a text may be any of these:
//!
//! - the plan alone, in the job's notation or as JSON;
//! - the output of `--plan`: a line with the cost, and then the plan;
//! - the output of `--json`.
//!
//! Where a cost is stated, it must be right as well.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::answer::{Answer, AnswerStatus};
use crate::{InputError, PlanError};

/// A plan to replay in place of a search. `P` is the job's type of plan.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GivenPlan<P> {
    /// Text in one of the forms above. It is parsed late, since that can depend on the puzzle.
    Text(String),
    Moves(P),
}

/// A plan with the cost that is stated for it. It deserialises from the command's JSON.
#[derive(Deserialize)]
struct StatedPlan<P> {
    #[serde(alias = "upper_bound")]
    cost: Option<u64>,
    plan: P,
}

impl<P> StatedPlan<P> {
    fn without_cost(plan: P) -> Self {
        Self { cost: None, plan }
    }
}

impl<P: Clone + DeserializeOwned> GivenPlan<P> {
    /// Replays the plan, and answers whether it is valid. A text that is no plan is an error.
    pub fn check<D>(
        &self,
        parse: impl Fn(&str) -> Result<P, InputError>,
        replay: impl Fn(&P) -> Result<u64, PlanError>,
        make_detail: impl FnOnce(Option<P>) -> D,
    ) -> Result<Answer<D>, InputError> {
        let stated = match self {
            Self::Text(text) => read_stated_plan(text, parse)
                .map_err(|error| InputError::new(format!("in the plan, {error}")))?,
            Self::Moves(plan) => StatedPlan::without_cost(plan.clone()),
        };
        let status = status_of_replay(replay(&stated.plan), stated.cost);
        Ok(Answer::new(status, make_detail(Some(stated.plan))))
    }
}

fn status_of_replay(replayed: Result<u64, PlanError>, stated_cost: Option<u64>) -> AnswerStatus {
    match (replayed, stated_cost) {
        (Ok(cost), Some(stated)) if stated != cost => AnswerStatus::invalid(format!(
            "the plan is said to cost {stated}, but it costs {cost}"
        )),
        (Ok(cost), _) => AnswerStatus::Valid { cost },
        (Err(error @ PlanError::Illegal { number, .. }), _) => AnswerStatus::Invalid {
            message: error.to_string(),
            illegal_move: Some(number),
        },
        (Err(error), _) => AnswerStatus::invalid(error.to_string()),
    }
}

fn read_stated_plan<P: DeserializeOwned>(
    text: &str,
    parse: impl Fn(&str) -> Result<P, InputError>,
) -> Result<StatedPlan<P>, InputError> {
    if text.trim_start().starts_with('{')
        && let Ok(stated) = serde_json::from_str(text)
    {
        return Ok(stated);
    }
    if let Ok(plan) = serde_json::from_str(text) {
        return Ok(StatedPlan::without_cost(plan));
    }

    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let first_line = lines.next().unwrap_or_default();
    let second_line = lines.next();
    let cost = match without_puzzle_name(first_line).trim() {
        "X" => {
            return Err(InputError::new(
                "X says that there is no plan, so there is nothing to replay",
            ));
        }
        "?" => None,
        // A route may be written one number to a line, and then the first number is no cost.
        answer if is_number(answer) && !second_line.is_some_and(is_number) => answer.parse().ok(),
        _ => return parse(text).map(StatedPlan::without_cost),
    };
    // The answer's line is left blank, so that errors still name the right lines.
    let plan = parse(&text.replacen(first_line, "", 1))?;
    Ok(StatedPlan { cost, plan })
}

/// When a file has several puzzles, the command prints a name and a tab before each answer.
fn without_puzzle_name(line: &str) -> &str {
    match line.split_once('\t') {
        Some((name, answer)) if name.contains(|ch: char| ch.is_alphabetic() || ch == '-') => answer,
        _ => line,
    }
}

fn is_number(line: &str) -> bool {
    line.trim().parse::<u64>().is_ok()
}
