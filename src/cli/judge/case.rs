//! A test: one puzzle of any job, and its right answer.

use std::io::Read;
use std::path::Path;
use std::time::Duration;
use std::{fs, iter};

use clap::{Args, Parser};

use super::grade::Claim;
use crate::api::answer::Finding;
use crate::api::{AnyQuestion, Errand, Means, Question};
use crate::cli::{Arguments, terminal};
use crate::{Entry, InputError, Limits};

/// A test's own answer is checked for this long, which settles nearly all and keeps nobody waiting.
pub(super) const SECOND_OPINION: Duration = Duration::from_secs(1);

#[derive(Args)]
pub(super) struct JobOption {
    /// The job with its options, such as 'route --piece knight' or 'dominoes --mod 1e9+7'
    #[arg(long, default_value = "cave")]
    job: String,
}

impl JobOption {
    /// `needs_plan` says that an answer counts only with its plan, which not every job has.
    pub fn question(&self, needs_plan: bool) -> Result<AnyQuestion, String> {
        let arguments =
            Arguments::try_parse_from(iter::once("gridwit").chain(self.job.split_whitespace()));
        let first_line = |error: clap::Error| {
            error
                .to_string()
                .lines()
                .next()
                .unwrap_or_default()
                .replace("error:", "--job:")
        };
        let question = arguments.map_err(first_line)?.command.question();
        let mut flags = self
            .job
            .split_whitespace()
            .filter(|word| word.starts_with("--"));
        if let Some(flag) = flags.find(|flag| !self.takes(flag.split('=').next().unwrap_or(flag))) {
            return Err(format!(
                "--job takes the options that say what the puzzle is, and {flag} is none of them"
            ));
        }
        match question {
            None => Err("--job takes cave, route, slide, dominoes, cycles or paths, with options but no files".into()),
            Some(AnyQuestion::Dominoes(_) | AnyQuestion::Cycles(_) | AnyQuestion::Paths(_)) if needs_plan => {
                Err("--plan cannot be used with a job that counts, since a count has no plan".into())
            }
            Some(AnyQuestion::Route(route)) if needs_plan && route.distances => {
                Err("--plan cannot be used with --distances, since the largest distance has no plan".into())
            }
            Some(question) => Ok(question),
        }
    }

    /// Whether a flag says how to read a test, or which number is its answer. Any other would be ignored.
    fn takes(&self, flag: &str) -> bool {
        const OF_PUZZLE: [&str; 15] = [
            "--marks",
            "--free",
            "--sizes",
            "--piece",
            "--from",
            "--to",
            "--distances",
            "--metric",
            "--rush",
            "--goal",
            "--car",
            "--exit",
            "--mod",
            "--covers",
            "--exists",
        ];
        // For a count, a size is a puzzle in place of the tests.
        let reads_size = matches!(self.job.split_whitespace().next(), Some("route" | "slide"));
        OF_PUZZLE.contains(&flag) || (flag == "--size" && reads_size)
    }
}

/// A puzzle with the question that is asked of it.
trait Posed {
    fn text(&self) -> String;

    fn solve(&self, limits: &Limits) -> Result<Finding, InputError>;

    fn replay(&self, plan: &str) -> Result<Finding, InputError>;
}

impl<Q: Question> Posed for (&Q, &Q::Puzzle) {
    fn text(&self) -> String {
        Q::text(self.1)
    }

    fn solve(&self, limits: &Limits) -> Result<Finding, InputError> {
        self.0
            .answer(
                self.1,
                Means {
                    limits,
                    warn: &terminal::note,
                },
            )
            .map(|answer| answer.finding)
    }

    fn replay(&self, plan: &str) -> Result<Finding, InputError> {
        self.0.replay(self.1, plan)
    }
}

pub(super) struct Case<'a>(&'a dyn Posed);

impl Case<'_> {
    /// In the contest's format.
    pub fn text(&self) -> String {
        self.0.text()
    }

    pub fn solve(&self, limits: &Limits) -> Result<Finding, InputError> {
        self.0.solve(limits)
    }

    pub fn replay(&self, plan: &str) -> Result<Finding, InputError> {
        self.0.replay(plan)
    }

    /// Says why that is not the answer, if gridwit can prove it within the limits.
    pub fn refute(&self, claim: &Claim, limits: &Limits) -> Result<Option<String>, InputError> {
        Ok(match self.solve(limits)? {
            Finding::Unknown {
                lower_bound: Some(least),
                ..
            } if *claim < least.into() => Some(format!("at least {least}")),
            Finding::Unknown {
                upper_bound: Some(most),
                ..
            } if *claim > most.into() => Some(format!("at most {most}")),
            finding => Claim::of_finding(&finding)
                .filter(|proven| proven != claim)
                .map(|proven| proven.to_string()),
        }
        .map(|proven| format!("it says {claim}, but the answer is {proven}")))
    }
}

/// The answer in a test's file.
pub(super) fn read_answer(path: &Path) -> Result<Claim, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    Claim::first_of(&bytes).ok_or_else(|| "it does not begin with a number or X".into())
}

/// Shows `visit` each puzzle of a file, and whether it is the only one, until that says to stop.
pub(super) struct Visit<'a> {
    pub input: Box<dyn Read + 'a>,
    pub visit: &'a mut dyn FnMut(Entry<Case<'_>>, bool) -> bool,
}

impl Errand for Visit<'_> {
    type Output = ();

    fn run<Q: Question>(self, question: &Q) {
        let mut entries = question.read(self.input).enumerate().peekable();
        while let Some((
            number,
            Entry {
                title,
                puzzle,
                notes,
                settings,
            },
        )) = entries.next()
        {
            let posed = puzzle.as_ref().map(|puzzle| (question, puzzle));
            let case = posed
                .as_ref()
                .map(|posed| Case(posed))
                .map_err(|&error| error.clone());
            if !(self.visit)(
                Entry {
                    title,
                    puzzle: case,
                    notes,
                    settings,
                },
                number == 0 && entries.peek().is_none(),
            ) {
                break;
            }
        }
    }
}
