//! `gridwit verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::batch::{open, print_json};
use super::exit::{Exit, despite_closed_pipe, naming};
use super::options::{FLAGS, LimitOptions};
use super::{signals, terminal};
use crate::api::proof;
use crate::cave::Cave;
use crate::text::only_entry;
use crate::{Entry, InputError, Marks};

pub(super) const EXAMPLE: &str = "It prints what is proven: the minimum, X, or \"at least N\".\n\
    Exit codes: 0 proven, 1 the proof is wrong or for another map, 2 it is no proof file, 3 a limit was reached.\n\n\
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
    limits: LimitOptions,
}

impl VerifyCommand {
    pub fn run(&self) -> io::Result<Exit> {
        let (input, place) = open(&self.map).map_err(|error| naming(&self.map, &error))?;
        let Entry { puzzle, notes, .. } = only_entry(Cave::read_with(
            input,
            self.marks.clone().unwrap_or_default(),
        ));
        let cave = puzzle.map_err(|error| self.refusal(place, &error))?;
        notes
            .iter()
            .for_each(|note| terminal::note(&format!("note: {note}")));
        let limits = self.limits.interactive();
        let answer = signals::working(|| proof::verify(&cave, &self.proof, &limits));
        let answer = answer.map_err(|error| self.refusal(&self.proof, &error))?;
        terminal::clear_progress();
        let printed = if self.json {
            print_json(&self.map.display().to_string(), &answer)
        } else {
            writeln!(
                io::stdout(),
                "{}",
                terminal::printable(&answer.finding.to_string())
            )
        };
        despite_closed_pipe(printed)?;
        if let Some(limit) = answer.limit() {
            terminal::note(&format!("not verified: {limit}"));
        }
        Ok(Exit::of(&answer))
    }

    fn refusal(&self, file: &Path, error: &InputError) -> io::Error {
        let refusal = FLAGS.refusal(error);
        let printed = if self.json {
            print_json(&file.display().to_string(), &refusal)
        } else {
            Ok(())
        };
        despite_closed_pipe(printed)
            .err()
            .unwrap_or_else(|| naming(file, &refusal))
    }
}
