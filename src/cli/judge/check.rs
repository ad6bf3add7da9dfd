//! `gridwit check`: a checker for online judges.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::case::{Case, JobOption, SECOND_OPINION, Visit, read_answer};
use super::grade::{Grade, grade};
use super::program::MOST_OUTPUT;
use crate::cli::exit::Exit;
use crate::cli::options::FLAGS;
use crate::cli::terminal;
use crate::{Entry, Limits};

pub(in crate::cli) const EXAMPLE: &str = "The output is the answer, a plan, or both. Exit codes are testlib's:\n\
    0 right, 1 wrong, 2 unreadable output, 3 the test is broken.\n\n\
    Example:\n  gridwit check tests/01.in output.txt tests/01.out";

#[derive(Args)]
pub(in crate::cli) struct CheckCommand {
    /// The test's puzzle
    input: PathBuf,
    /// What the contestant printed
    output: PathBuf,
    /// The test's answer
    answer: PathBuf,
    /// Accept a number only with its plan
    #[arg(long)]
    plan: bool,
    #[command(flatten)]
    job: JobOption,
}

fn named(path: &Path, fault: impl Display) -> String {
    format!("{}: {fault}", path.display())
}

impl CheckCommand {
    pub fn run(&self) -> Exit {
        // Judges know these exits by their numbers, which mean other things here than in the other commands.
        let (exit, heading, reason) = match self.grade() {
            Ok((Grade::Right, reason)) => (Exit::Answered, "ok", reason),
            Ok((Grade::Wrong, reason)) => (Exit::CheckFailed, "wrong answer", reason),
            Ok((Grade::Unreadable, reason)) => (Exit::BadInput, "wrong output format", reason),
            Ok((Grade::BeatsTheTest, reason)) | Err(reason) => (Exit::Limit, "FAIL", reason),
        };
        terminal::note(&format!("{heading}: {reason}"));
        exit
    }

    /// An error is the test's fault.
    fn grade(&self) -> Result<(Grade, String), String> {
        let input = Box::new(File::open(&self.input).map_err(|error| named(&self.input, error))?);
        let mut graded = None;
        let visit = &mut |entry: Entry<Case<'_>>, is_alone: bool| {
            graded = Some(match entry.puzzle {
                Ok(case) if is_alone => self.grade_case(&case),
                Ok(_) => Err(named(
                    &self.input,
                    "a test is one puzzle, and this holds several",
                )),
                Err(error) => Err(named(&self.input, FLAGS.refusal(&error))),
            });
            false
        };
        self.job.question(self.plan)?.run(Visit { input, visit });
        graded.expect("every file has an entry")
    }

    fn grade_case(&self, case: &Case<'_>) -> Result<(Grade, String), String> {
        let right = read_answer(&self.answer).map_err(|fault| named(&self.answer, fault))?;
        let refutation = case.refute(&right, &Limits::default().time(SECOND_OPINION).threads(1));
        if let Some(fault) =
            refutation.map_err(|error| named(&self.input, FLAGS.refusal(&error)))?
        {
            return Err(named(&self.answer, fault));
        }
        let mut output = Vec::new();
        Ok(
            match File::open(&self.output)
                .and_then(|file| file.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut output))
            {
                Ok(length) if length > MOST_OUTPUT => (
                    Grade::Unreadable,
                    named(&self.output, "it is longer than 16 MiB"),
                ),
                Ok(_) => grade(case, &right, &output, self.plan),
                Err(error) => (Grade::Unreadable, named(&self.output, error)),
            },
        )
    }
}
