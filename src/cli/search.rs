//! What the three searches share: `--plan`, `--show`, `--check`, and the reply to an outcome.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::rc::Rc;
use std::str::FromStr;

use clap::Args;

use super::reply::{Exit, Reply};
use crate::draw::Format;
use crate::grid::Lines;
use crate::{InputError, Outcome, PlanError, Verdict};

/// A puzzle whose answer is a cheapest plan.
pub(super) trait Search {
    type Plan: Display + FromStr<Err = InputError>;

    fn replay(&self, plan: &Self::Plan) -> Result<u64, PlanError>;

    fn plan_json(plan: &Self::Plan) -> String;

    fn draw(&self, plan: Option<&Self::Plan>, format: Format, title: &str) -> io::Result<Vec<u8>>;

    /// Prints the board move by move, as far as the plan is legal.
    fn show(&self, plan: &Self::Plan, out: &mut dyn Write) -> io::Result<()>;
}

#[derive(Args, Default)]
pub(super) struct PlanOptions {
    /// Print the moves
    #[arg(long)]
    plan: bool,
    /// Print the board move by move
    #[arg(long)]
    show: bool,
    /// Replay this plan, or the one in @FILE, and print its cost or its first illegal move
    #[arg(long, value_name = "PLAN", value_parser = plan_text)]
    check: Option<String>,
}

fn plan_text(argument: &str) -> Result<String, String> {
    const LONGEST: usize = 1 << 30;
    let Some(path) = argument.strip_prefix('@') else { return Ok(argument.to_owned()) };
    let mut lines = Lines::new(File::open(path).map_err(|error| format!("{path}: {error}"))?, LONGEST);
    let mut text = String::new();
    while let Some(line) = lines.next().map_err(|error| format!("{path}: {error}"))? {
        if line.remark().is_none() {
            lines.mark_useful();
            text.push_str(&line.text);
        }
        text.push('\n');
        if text.len() > LONGEST {
            return Err(format!("{path}: the plan is longer than the limit of 1 GiB"));
        }
    }
    Ok(text)
}

impl PlanOptions {
    /// The reply to `--check`, if it was asked for.
    pub fn checked<'a, S: Search>(&self, puzzle: &'a S) -> Option<Reply<'a>> {
        let plan: S::Plan = match self.check.as_ref()?.parse() {
            Ok(plan) => plan,
            Err(error) => return Some(Reply::error(&InputError::new(format!("in the plan, {error}")))),
        };
        let mut reply = match puzzle.replay(&plan) {
            Ok(cost) => {
                let mut reply = Reply::new("valid", cost);
                reply.set("cost", cost);
                reply
            }
            Err(fault) => {
                let mut reply = Reply {
                    exit: Exit::CheckFailed,
                    ..Reply::new("invalid", super::terminal::printable(&fault.to_string()))
                };
                reply.set("message", fault.to_string());
                if let PlanError::Illegal { number, .. } = fault {
                    reply.set("move", number);
                }
                reply
            }
        };
        self.add_details(&mut reply, puzzle, Some(plan));
        Some(reply)
    }

    /// The reply to a search. `json` says whether the plan is wanted as JSON, which is costly for a long one.
    pub fn reply<'a, S: Search>(&self, puzzle: &'a S, outcome: Outcome<S::Plan>, json: bool) -> Reply<'a> {
        let (mut reply, plan) = match outcome.verdict {
            Verdict::Solved { cost, plan } => {
                let mut reply = Reply::new("solved", cost);
                reply.set("cost", cost);
                reply.set("lower_bound", cost);
                (reply, Some(plan))
            }
            Verdict::Impossible => (Reply::new("impossible", 'X'), None),
            Verdict::Unknown { lower_bound, best, limit } => {
                let at_most = best.as_ref().map_or(String::new(), |(cost, _)| format!(", at most {cost}"));
                let mut reply = Reply::unknown(limit, &format!(", at least {lower_bound}{at_most}"));
                reply.set("lower_bound", lower_bound);
                if let Some((cost, _)) = best {
                    reply.set("upper_bound", cost);
                }
                (reply, best.map(|(_, plan)| plan))
            }
        };
        if let Some(plan) = plan.as_ref().filter(|_| json) {
            reply.long_fields.push(("plan", S::plan_json(plan)));
        }
        self.add_details(&mut reply, puzzle, plan);
        reply.set_stats(outcome.stats);
        reply
    }

    fn add_details<'a, S: Search>(&self, reply: &mut Reply<'a>, puzzle: &'a S, plan: Option<S::Plan>) {
        let (prints_plan, shows, plan) = (self.plan, self.show, plan.map(Rc::new));
        let drawn = plan.clone();
        reply.picture = Some(Box::new(move |format, title| puzzle.draw(drawn.as_deref(), format, title)));
        let Some(plan) = plan else { return };
        reply.details.push(Box::new(move |out| {
            if prints_plan {
                writeln!(out, "{plan}")?;
            }
            if shows { puzzle.show(&plan, out) } else { Ok(()) }
        }));
    }
}
