//! `gridwit verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, file_error, ignore_closed_pipe};
use super::flags::{LimitFlags, report_with_hint};
use super::output::print_json;
use super::{input, signals, terminal};
use crate::api::cave::CaveQuestion;
use crate::api::{AnswerContext, Question};
use crate::text::only_entry;
use crate::{InputError, Marks};

pub(super) const EXAMPLE: &str = "It prints what is proven: the minimum, X, or \"at least N\".\n\
    Exit codes: 0 proven, 1 the proof is wrong or for another map, 2 it is no proof file, \
    3 a limit was reached.\n\n\
    Example:\n  gridwit cave map.txt --proof map.proof && gridwit verify map.txt map.proof";

#[derive(Args)]
pub(super) struct VerifyCommand {
    /// A file with one cave; - means standard input
    map: PathBuf,
    /// The file that cave --proof wrote
    proof: PathBuf,
    /// What the map's marks mean, as for cave
    #[arg(long, value_name = "ROLE=MARK,...")]
    marks: Option<Marks>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl VerifyCommand {
    pub fn run(&self) -> io::Result<Exit> {
        let question = CaveQuestion {
            marks: self.marks.clone().unwrap_or_default(),
            check_proof: Some(self.proof.clone()),
            ..CaveQuestion::default()
        };
        let map_file = input::open(&self.map).map_err(|error| file_error(&self.map, &error))?;
        let entry = only_entry(question.read(map_file));
        let cave = entry
            .puzzle
            .map_err(|error| self.report_error(input::name_in_errors(&self.map), &error))?;
        for note in &entry.notes {
            terminal::print_note(&format!("note: {note}"));
        }

        let context = AnswerContext {
            limits: &self.limits.limits(),
            warn: &terminal::print_note,
        };
        let answer = signals::defer_during(|| question.answer(&cave, context))
            .map_err(|error| self.report_error(&self.proof, &error))?;
        terminal::clear_progress();

        let printed = if self.json {
            print_json(&self.map.display().to_string(), &answer)
        } else {
            let status = terminal::printable(&answer.status.to_string());
            writeln!(io::stdout(), "{status}")
        };
        ignore_closed_pipe(printed)?;
        if let Some(limit) = answer.limit() {
            terminal::print_note(&format!("not verified: {limit}"));
        }
        Ok(Exit::of_answer(&answer))
    }

    /// Prints an error in a file as JSON if that is wanted, and gives the error that ends the run.
    fn report_error(&self, file: &Path, error: &InputError) -> io::Error {
        let report = report_with_hint(error);
        if self.json {
            let printed = print_json(&file.display().to_string(), &report);
            if let Err(failure) = ignore_closed_pipe(printed) {
                return failure;
            }
        }
        file_error(file, &report)
    }
}
