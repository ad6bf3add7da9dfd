//! `gridwit check`: a checker for online judges.

use std::path::PathBuf;

use clap::Args;

use super::job_flag::JobFlag;
use crate::cli::flags::report_with_hint;
use crate::cli::terminal;
use crate::contest::checker::{CheckerFiles, check};
use crate::contest::{Grade, GradeKind, TestFault};

pub(in crate::cli) const EXAMPLE: &str = "The output is the answer, a plan, or both. Exit codes \
    are testlib's:\n\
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
    job: JobFlag,
}

/// The results of a checker in testlib, the library whose conventions online judges follow. Each
/// has its exit code as its value.
#[derive(Clone, Copy)]
enum TestlibResult {
    Ok = 0,
    WrongAnswer = 1,
    WrongOutputFormat = 2,
    /// The fault is not the contestant's.
    Fail = 3,
}

impl TestlibResult {
    fn of_grade(kind: GradeKind) -> Self {
        match kind {
            GradeKind::Right => Self::Ok,
            GradeKind::Wrong => Self::WrongAnswer,
            GradeKind::Unreadable => Self::WrongOutputFormat,
            GradeKind::BeatsTheTest => Self::Fail,
        }
    }

    /// Prints the result with its reason, and gives the exit code.
    fn report(self, reason: &str) -> u8 {
        let heading = match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::WrongOutputFormat => "wrong output format",
            Self::Fail => "FAIL",
        };
        terminal::print_note(&format!("{heading}: {reason}"));
        self as u8
    }
}

impl CheckCommand {
    /// Gives the exit code.
    pub fn run(&self) -> u8 {
        match self.grade() {
            Ok(grade) => TestlibResult::of_grade(grade.kind).report(&grade.reason),
            Err(message) => TestlibResult::Fail.report(&message),
        }
    }

    fn grade(&self) -> Result<Grade, String> {
        let question = self.job.question(self.plan)?;
        let files = CheckerFiles {
            input: &self.input,
            output: &self.output,
            answer: &self.answer,
        };
        check(&question, &files, self.plan).map_err(describe_fault)
    }
}

fn describe_fault(fault: TestFault) -> String {
    let (path, cause) = match fault {
        TestFault::BadFile { path, error } => (path, report_with_hint(&error).to_string()),
        TestFault::NoFileOfItsOwn { path } => {
            (path, "a test is one puzzle, and this holds several".into())
        }
        TestFault::WrongAnswer { path, disproof } => (path, disproof),
    };
    format!("{}: {cause}", path.display())
}
