//! `gridwit dominoes`, `gridwit cycles` and `gridwit paths`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use super::batch::Job;
use super::options::{Common, parse_cell, parse_free, parse_size};
use super::output::as_io_error;
use crate::api::answer::{Answer, Finding};
use crate::api::count::{CountDetail, CountPuzzle, CountQuestion, Wanted};
use crate::count::{Count, Family, Links, Modulus, Pattern, Solution};
use crate::runtime::budget::Budget;
use crate::{Cell, FreeDigit, InputError, Limits, text};

pub(super) const DOMINOES_EXAMPLE: &str = "A board is rows of . free and # forbidden.\n\n\
    Example:\n  gridwit dominoes --size 8x8";
pub(super) const CYCLES_EXAMPLE: &str = "A board is rows of . free and # forbidden.\n\n\
    Example:\n  gridwit cycles --size 15x100 --mod 1e9+7";
pub(super) const PATHS_EXAMPLE: &str = "A board is rows of . free and # forbidden, and may mark ends with S and T.\n\n\
    Example:\n  gridwit paths --size 8x8 --from 1,1 --to 8,1";

/// A listing is shown this soon after it is found, unless the next one takes longer.
const FLUSH_EVERY: Duration = Duration::from_millis(10);

#[derive(Args)]
pub(super) struct CountCommand {
    /// Count modulo M, from 1 to 2^63 [default: what the file says, or exactly]
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<Modulus>,
    /// Count on a full board of this size, in place of a file; with --mod it may be up to 10^18 long
    #[arg(long, value_name = "RxC", value_parser = parse_size, conflicts_with_all = ["files", "sizes", "free", "marks"])]
    size: Option<(usize, usize)>,
    /// Read each line "rows cols", or the side of a square, as a full board, to the end or to "0 0"
    #[arg(long, conflicts_with_all = ["free", "marks"])]
    sizes: bool,
    /// Read grids of 0 and 1, in which this digit is free
    #[arg(long, value_name = "DIGIT", value_parser = parse_free)]
    free: Option<FreeDigit>,
    /// Print one of the things counted
    #[arg(long, conflicts_with = "echo")]
    example: bool,
    /// If there is none, give a short reason where one is found
    #[arg(long, conflicts_with = "echo")]
    why: bool,
    /// Do not count: print 1 and an example, or 0
    #[arg(long, group = "instead", conflicts_with_all = ["modulus", "echo"])]
    exists: bool,
    /// Do not count: print N of them, drawn uniformly at random
    #[arg(long, value_name = "N", group = "instead", conflicts_with_all = ["modulus", "echo", "example", "why"],
          value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// The same seed gives the same samples [default: random]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    /// Print every one as it is found, and then their number
    #[arg(long, group = "instead", conflicts_with_all = ["modulus", "echo", "example", "why", "draw"])]
    list: bool,
    /// Also print the linear recurrence for full boards of the same shorter side
    #[arg(long, group = "instead", conflicts_with_all = ["example", "draw", "echo"])]
    recurrence: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
struct SweepCommand {
    /// Save the work here every minute and at a limit, and go on from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sizes", "instead", "echo"])]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    count: CountCommand,
}

#[derive(Args)]
pub(super) struct CyclesCommand {
    /// Count sets of disjoint cycles that cover the free cells
    #[arg(long)]
    covers: bool,
    #[command(flatten)]
    sweep: SweepCommand,
}

#[derive(Args)]
pub(super) struct PathsCommand {
    /// One end, with its row and column from 1 [default: S, or else anywhere]
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    from: Option<Cell>,
    /// The other end [default: T, or else anywhere]
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    to: Option<Cell>,
    #[command(flatten)]
    sweep: SweepCommand,
}

pub(super) struct Counting<'a> {
    flags: &'a CountCommand,
    question: CountQuestion,
}

impl CountCommand {
    pub fn dominoes(&self) -> Counting<'_> {
        self.job(CountQuestion::default())
    }

    fn job(&self, question: CountQuestion) -> Counting<'_> {
        let Self {
            modulus,
            size,
            sizes,
            free,
            why,
            ..
        } = *self;
        let wanted = match self.sample {
            // Small enough for every reader of JSON.
            Some(count) => Wanted::Samples {
                count: count as usize,
                seed: self.seed.unwrap_or(fastrand::u32(..).into()),
            },
            None if self.exists || self.list => Wanted::Example,
            None if self.recurrence => Wanted::CountAndRecurrence,
            None if self.example || self.common.draw.is_some() => Wanted::CountAndExample,
            None => Wanted::Count,
        };
        Counting {
            flags: self,
            question: CountQuestion {
                wanted,
                why,
                modulus,
                free,
                marks: self.common.marks(),
                sizes,
                size,
                ..question
            },
        }
    }
}

impl SweepCommand {
    fn job(&self, question: CountQuestion) -> Counting<'_> {
        self.count.job(CountQuestion {
            checkpoint: self.checkpoint.clone(),
            ..question
        })
    }
}

impl CyclesCommand {
    pub fn job(&self) -> Counting<'_> {
        self.sweep.job(CountQuestion {
            job: text::Job::Cycles,
            covers: self.covers,
            ..CountQuestion::default()
        })
    }
}

impl PathsCommand {
    pub fn job(&self) -> Counting<'_> {
        self.sweep.job(CountQuestion {
            job: text::Job::Paths,
            start: self.from,
            target: self.to,
            ..CountQuestion::default()
        })
    }
}

impl Job for Counting<'_> {
    type Question = CountQuestion;

    fn question(&self) -> CountQuestion {
        self.question.clone()
    }

    fn common(&self) -> &Common {
        &self.flags.common
    }

    fn single_puzzle_flag(&self) -> Option<&'static str> {
        self.question.checkpoint.as_ref().map(|_| "--checkpoint")
    }

    fn check_flags(&self) -> io::Result<()> {
        // The parser waives a requirement if another flag excludes the required one, as --list does --sample.
        if self.flags.seed.is_some() && self.flags.sample.is_none() {
            return Err(io::Error::other(
                "--seed needs --sample, since nothing else is drawn at random",
            ));
        }
        Ok(())
    }

    fn other_inputs(&self) -> Vec<&Path> {
        self.question.checkpoint.as_deref().into_iter().collect()
    }

    fn stream(
        &self,
        name: &str,
        puzzle: &CountPuzzle,
        limits: &Limits,
        out: &mut impl Write,
    ) -> io::Result<Option<Result<Answer<CountDetail>, InputError>>> {
        match self.flags.list.then(|| puzzle.family()) {
            Some(Ok(family)) => list(&family, self.common().json.then_some(name), limits, out)
                .map(|answer| Some(Ok(answer))),
            Some(Err(error)) => Ok(Some(Err(error))),
            None => Ok(None),
        }
    }

    fn print_more(
        &self,
        puzzle: &CountPuzzle,
        detail: &CountDetail,
        budget: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let Some(recurrence) = &detail.recurrence {
            return writeln!(out, "{recurrence}");
        }
        let is_shown = self.flags.example || self.flags.exists || self.flags.sample.is_some();
        let Some(family) = puzzle.family().ok().filter(|_| is_shown) else {
            return Ok(());
        };
        if self.flags.example && detail.example == Some(None) {
            return writeln!(out, "there is no {}", family.pattern.noun());
        }
        let (rows, cols) = family.board.size();
        let _memory = budget.reserve(rows * cols).map_err(as_io_error)?;
        for (number, solution) in detail.solutions().enumerate() {
            out.write_all(if number > 0 { b"\n" } else { b"" })?;
            print_solution(&family, solution, out)?;
        }
        Ok(())
    }
}

/// A domino is `<>`, or `^` over `v`; anything else is drawn in box characters.
fn print_solution(
    family: &Family<'_>,
    solution: &Solution,
    out: &mut impl Write,
) -> io::Result<()> {
    // By the set of directions in which a cell is linked.
    const DOMINOES: [&str; 13] = ["", "v", "<", "", "^", "", "", "", ">", "", "", "", ""];
    const LINES: [&str; 13] = [
        "o", "╵", "╶", "└", "╷", "│", "┌", "", "╴", "┘", "─", "", "┐",
    ];
    let marks = if family.pattern == Pattern::Tilings {
        DOMINOES
    } else {
        LINES
    };
    let links = Links::of_pairs(family.board.size(), solution.links(family.pattern));
    for (row, sets) in links.ways.chunks(links.cols).enumerate() {
        for (col, &set) in sets.iter().enumerate() {
            let mark = if family.board.is_free(Cell::new(row, col)) {
                marks[usize::from(set)]
            } else {
                "#"
            };
            out.write_all(mark.as_bytes())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Prints the solutions as they are found, and then the answer. With the puzzle's name, it is all one line of JSON.
fn list(
    family: &Family<'_>,
    json: Option<&str>,
    limits: &Limits,
    out: &mut impl Write,
) -> io::Result<Answer<CountDetail>> {
    let (budget, mut flushed, mut count) = (Budget::new(limits), None::<Instant>, Ok(0u64));
    if let Some(name) = json {
        write!(
            out,
            "{{\"puzzle\":{},\"samples\":[",
            serde_json::Value::from(name)
        )?;
    }
    for solution in family.list(limits) {
        match (&solution, json) {
            (Ok(solution), Some(_)) => {
                out.write_all(if count == Ok(0) { b"" } else { b"," })?;
                serde_json::to_writer(&mut *out, solution)?;
            }
            (Ok(solution), None) => {
                print_solution(family, solution, out).and_then(|()| writeln!(out))?
            }
            (Err(_), _) => {}
        }
        count = solution.and(count.map(|count| count + 1));
        if flushed.is_none_or(|then| then.elapsed() > FLUSH_EVERY) {
            out.flush()?;
            flushed = Some(Instant::now());
        }
    }
    let finding = count.map_or_else(Finding::unknown, |count| Finding::Counted {
        count: Count(count.into()),
    });
    let answer = Answer {
        stats: Some(budget.stats(Vec::new())),
        ..Answer::new(finding, CountDetail::default())
    };
    if json.is_some() {
        writeln!(out, "],{}", &serde_json::to_string(&answer)?[1..])?;
    }
    out.flush().map(|()| answer)
}
