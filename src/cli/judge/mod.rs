//! `gridwit judge`: programs against puzzles.

mod case;
pub(super) mod check;
#[cfg_attr(not(unix), path = "no_family.rs")]
mod family;
pub(super) mod grade;
pub(super) mod program;
mod table;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use clap::Args;

use super::batch::{open, puzzle_name};
use super::exit::{Exit, despite_closed_pipe, naming};
use super::options::{FLAGS, LimitOptions, parse_memory, parse_time};
use super::{signals, terminal};
use crate::api::AnyQuestion;
use crate::api::make::Ruling;
use crate::{Entry, Limits};
use case::{Case, JobOption, SECOND_OPINION, Visit, read_answer};
use grade::{Claim, Grade, grade};
use program::{Ending, Run, Runner};
use table::{Mark, Table};

pub(super) const EXAMPLE: &str = "Each program gets one puzzle on standard input, and prints the answer.\n\
    O is right, X wrong or crashed, and ? late. This is no sandbox: run only programs that you trust.\n\n\
    Example:\n  gridwit judge --solver mine=./a.out --solver 'gridwit=gridwit cave' tests";

#[derive(Args)]
pub(super) struct JudgeCommand {
    /// Files of puzzles, or folders of .in files. Where a.out lies beside a.in, it holds the right answer
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
    /// A program to judge, and the shell command that runs it
    #[arg(long = "solver", value_name = "NAME=COMMAND", required = true, value_parser = parse_solver)]
    solvers: Vec<(String, String)>,
    #[command(flatten)]
    job: JobOption,
    /// Give the programs each file as it is, rather than in the contest's format
    #[arg(long)]
    verbatim: bool,
    /// Accept a number only with its plan
    #[arg(long)]
    plan: bool,
    /// Print one JSON object for each puzzle and program
    #[arg(long)]
    json: bool,
    /// For each program on each puzzle, by the clock on the wall
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "10s")]
    time_limit: Duration,
    /// For the data of each of a program's processes [default: none]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
    /// For gridwit to find a right answer that no .out file gives
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "60s")]
    solve_limit: Duration,
}

fn parse_solver(text: &str) -> Result<(String, String), &'static str> {
    let solver = text
        .split_once('=')
        .filter(|(name, command)| !name.is_empty() && !command.trim().is_empty());
    solver
        .map(|(name, command)| (name.into(), command.into()))
        .ok_or("expected NAME=COMMAND, such as mine=./a.out")
}

/// The file itself, or a folder's `.in` files with shorter numbers first.
fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = fs::read_dir(path)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
    let digits = |file: &Path| {
        file.file_name().map(|name| {
            name.as_encoded_bytes()
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count()
        })
    };
    files.sort_by_cached_key(|file| (digits(file), file.clone()));
    if files.is_empty() {
        Err(io::Error::other("the folder holds no .in file"))
    } else {
        Ok(files)
    }
}

struct Contest<'a> {
    flags: &'a JudgeCommand,
    runner: Runner,
    limits: Limits,
    table: Table<'a>,
    exit: Exit,
}

/// Why a puzzle is left out.
type Omission = (Exit, String);

fn bad(place: &Path, fault: impl Display) -> Omission {
    (
        Exit::BadInput,
        format!("error: {}: {fault}", place.display()),
    )
}

/// A test whose answer is disproved gives no verdicts, for they would reward the wrong programs.
fn broken(test: &str, disproof: &str) -> Omission {
    (
        Exit::BadInput,
        format!("error: {test}: the test is broken, and is left out: {disproof}"),
    )
}

impl JudgeCommand {
    pub fn run(&self) -> io::Result<Exit> {
        let question = self.job.question(self.plan).map_err(io::Error::other)?;
        let names = self.solvers.iter().map(|(name, _)| &name[..]);
        if let Some(name) = names
            .clone()
            .find(|&name| names.clone().filter(|&other| other == name).count() > 1)
        {
            return Err(io::Error::other(format!("two solvers are called {name}")));
        }
        let files = self
            .maps
            .iter()
            .map(|path| files(path).map_err(|error| naming(path, &error)))
            .collect::<io::Result<Vec<_>>>()?;
        let files = files.concat();
        // A pattern such as tests/* names the answers too.
        let is_answer = |file: &PathBuf| {
            file.extension().is_some_and(|extension| extension == "out")
                && files.contains(&file.with_extension("in"))
        };
        let mut contest = Contest {
            flags: self,
            runner: Runner::new(self.memory_limit)?,
            limits: LimitOptions {
                time_limit: Some(self.solve_limit),
                memory_limit: None,
                threads: None,
            }
            .interactive(),
            table: Table::new(names.collect(), self.json),
            exit: Exit::Answered,
        };
        for file in files
            .iter()
            .filter(|file| !is_answer(file))
            .take_while(|_| !signals::is_interrupted())
        {
            if let Err(error) = contest.hold_on(file, &question) {
                return contest.exit.unfinished_by(error);
            }
        }
        if signals::is_interrupted() {
            contest.omit((
                Exit::Limit,
                "interrupted: the other puzzles were not tried".into(),
            ));
        }
        despite_closed_pipe(contest.table.finish()).map(|()| contest.exit)
    }
}

impl<'a> Contest<'a> {
    fn omit(&mut self, (exit, message): Omission) {
        terminal::note(&message);
        self.exit = self.exit.max(exit);
    }

    fn hold_on(&mut self, file: &Path, question: &AnyQuestion) -> io::Result<()> {
        let (mut number, mut printed) = (0, Ok(()));
        match open(file) {
            Err(error) => self.omit(bad(file, format!("cannot be opened: {error}"))),
            Ok((input, _)) => {
                let visit = &mut |Entry {
                                      title,
                                      puzzle,
                                      notes,
                                      ..
                                  }: Entry<Case<'_>>,
                                  is_alone: bool| {
                    number += 1;
                    // A folder of tests goes by its files' names.
                    let name = puzzle_name(
                        title.filter(|_| !is_alone),
                        &file.display().to_string(),
                        number,
                    );
                    notes
                        .iter()
                        .for_each(|note| terminal::note(&format!("{name}: note: {}", note)));
                    printed = signals::working(|| match puzzle {
                        Ok(case) => self.round(&name, &case, file, is_alone),
                        Err(error) => {
                            self.omit(bad(file, FLAGS.refusal(&error)));
                            Ok(())
                        }
                    });
                    printed.is_ok() && !signals::is_interrupted()
                };
                question.run(Visit { input, visit });
            }
        }
        printed
    }

    /// What the programs get, and what they should answer.
    fn test(
        &self,
        name: &str,
        case: &Case<'_>,
        file: &Path,
        is_alone: bool,
    ) -> Result<(Vec<u8>, Claim), Omission> {
        let input = match self.flags.verbatim {
            false => case.text().into_bytes(),
            true if is_alone && file.is_file() => {
                fs::read(file).map_err(|error| bad(file, error))?
            }
            true => {
                return Err(bad(
                    file,
                    "--verbatim needs a file of its own for each puzzle",
                ));
            }
        };
        let (answers, refused) = (file.with_extension("out"), |error| {
            bad(file, FLAGS.refusal(&error))
        });
        if is_alone && answers != file && answers.is_file() {
            let right = read_answer(&answers).map_err(|fault| bad(&answers, fault))?;
            if let Some(fault) = case
                .refute(&right, &self.limits.clone().time(SECOND_OPINION))
                .map_err(refused)?
            {
                return Err(broken(&answers.display().to_string(), &fault));
            }
            return Ok((input, right));
        }
        let right = Claim::of_finding(&case.solve(&self.limits).map_err(refused)?);
        Ok((
            input,
            right.ok_or_else(|| {
                (
                    Exit::Limit,
                    format!("{name}: left out, since gridwit has no answer within --solve-limit"),
                )
            })?,
        ))
    }

    fn round(
        &mut self,
        name: &str,
        case: &Case<'_>,
        file: &Path,
        is_alone: bool,
    ) -> io::Result<()> {
        let test = self.test(name, case, file, is_alone);
        terminal::clear_progress();
        let Ok((input, right)) = test.map_err(|omission| self.omit(omission)) else {
            return Ok(());
        };
        let mut marks: Vec<Mark<'a>> = Vec::new();
        for (solver, command) in &self.flags.solvers {
            let Run { ending, elapsed } =
                self.runner.run(command, &input, self.flags.time_limit)?;
            let (verdict, message) = match ending {
                _ if signals::is_interrupted() => return Ok(()),
                Ending::Printed(output) => match grade(case, &right, &output, self.flags.plan) {
                    (Grade::Right, _) => (Ruling::Right, None),
                    (Grade::BeatsTheTest, reason) => {
                        self.omit(broken(name, &format!("{solver} disproves it: {reason}")));
                        return Ok(());
                    }
                    (Grade::Wrong | Grade::Unreadable, reason) => (Ruling::Wrong, Some(reason)),
                },
                Ending::Flooded => (Ruling::Wrong, Some("it printed more than 16 MiB".into())),
                Ending::Late => (Ruling::Late, None),
                Ending::Crashed(status) => (Ruling::Crashed, Some(status.to_string())),
                Ending::NotFound => (Ruling::Crashed, Some("the shell cannot run it".into())),
            };
            marks.push(Mark {
                solver,
                verdict,
                seconds: elapsed.as_secs_f64(),
                message,
            });
        }
        self.table.add(name, marks)
    }
}
