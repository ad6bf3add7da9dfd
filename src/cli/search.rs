//! The flags that the three searches share.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::InputError;
use crate::api::check::GivenPlan;
use crate::runtime::limits::Bytes;
use crate::text::Lines;

const LONGEST_PLAN: usize = 1 << 30;

#[derive(Args)]
pub(super) struct PlanOptions {
    /// Print the moves
    #[arg(long, conflicts_with = "echo")]
    pub plan: bool,
    /// Print the board move by move
    #[arg(long, conflicts_with = "echo")]
    pub show: bool,
    /// Replay this plan, or the one in @FILE, and print its cost or its first illegal move
    #[arg(long, value_name = "PLAN", value_parser = plan_text, conflicts_with_all = ["echo", "stats"])]
    check: Option<PlanText>,
}

#[derive(Clone)]
struct PlanText {
    text: String,
    file: Option<PathBuf>,
}

fn plan_text(argument: &str) -> Result<PlanText, String> {
    let Some(path) = argument.strip_prefix('@') else {
        return Ok(PlanText {
            text: argument.to_owned(),
            file: None,
        });
    };
    let file = File::open(path).map_err(|error| format!("{path}: {error}"))?;
    let text = read_text(file, LONGEST_PLAN).map_err(|error| format!("{path}: {error}"))?;
    Ok(PlanText {
        text,
        file: Some(path.into()),
    })
}

/// A file of at most `longest` bytes, with its comments left blank.
pub(super) fn read_text(input: impl Read, longest: usize) -> Result<String, InputError> {
    let (mut lines, mut text) = (Lines::new(input, longest), String::new());
    while let Some(line) = lines.next()? {
        if line.remark().is_none() {
            lines.mark_useful();
            text.push_str(&line.text);
        }
        text.push('\n');
        if text.len() > longest {
            return Err(InputError::new(format!(
                "it is longer than the limit of {}",
                Bytes(longest as u64)
            )));
        }
    }
    Ok(text)
}

impl PlanOptions {
    pub fn given<P>(&self) -> Option<GivenPlan<P>> {
        self.check
            .as_ref()
            .map(|check| GivenPlan::Text(check.text.clone()))
    }

    pub fn file(&self) -> Option<&Path> {
        self.check.as_ref()?.file.as_deref()
    }
}
