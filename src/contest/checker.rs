//! A checker for online judges: it grades one output, given the test's input and answer.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::answer::LONGEST_OUTPUT;
use super::grade::{Grade, GradeKind, grade};
use super::test_case::{TestFault, read_stated_answer, read_test_cases};
use crate::Limits;
use crate::api::AnyQuestion;

/// The three files that an online judge passes to a checker.
pub struct CheckerFiles<'a> {
    /// The test's puzzle.
    pub input: &'a Path,
    /// What the contestant printed.
    pub output: &'a Path,
    /// The test's answer.
    pub answer: &'a Path,
}

/// Grades the output. With `needs_plan`, a number is accepted only together with its plan.
pub fn check(
    question: &AnyQuestion,
    files: &CheckerFiles<'_>,
    needs_plan: bool,
) -> Result<Grade, TestFault> {
    let input = File::open(files.input).map_err(|error| TestFault::bad_file(files.input, error))?;
    let mut entries = read_test_cases(question, Box::new(input));
    let first_entry = entries.next().expect("every file has an entry");
    let test = first_entry
        .puzzle
        .map_err(|error| TestFault::bad_input(files.input, error))?;
    if entries.next().is_some() {
        let path = files.input.into();
        return Err(TestFault::NoFileOfItsOwn { path });
    }

    let limits = Limits::default().threads(1);
    let right_answer = read_stated_answer(&*test, files.input, files.answer, &limits)?;
    Ok(match read_output(files.output) {
        Ok(output) => grade(&*test, &right_answer, &output, needs_plan),
        Err(cause) => {
            let reason = format!("{}: {cause}", files.output.display());
            Grade::new(GradeKind::Unreadable, reason)
        }
    })
}

fn read_output(path: &Path) -> io::Result<Vec<u8>> {
    let mut output = Vec::new();
    File::open(path)?
        .take(LONGEST_OUTPUT as u64 + 1)
        .read_to_end(&mut output)?;
    if output.len() > LONGEST_OUTPUT {
        return Err(io::Error::other("it is longer than 16 MiB"));
    }
    Ok(output)
}
