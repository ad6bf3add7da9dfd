//! `gridwit make`.

mod cave;
mod outlet;
mod slide;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::exit::Exit;
use super::options::LimitOptions;
use super::signals;
use crate::Limits;
use outlet::Outlet;

#[derive(Subcommand)]
pub(super) enum MakeCommand {
    /// Make caves: at random, with a given answer, to play, or to break a rival
    #[command(after_help = cave::EXAMPLE)]
    Cave(cave::MakeCave),
    /// Make a graded suite of caves for a contest
    #[command(after_help = cave::SUITE_EXAMPLE)]
    Suite(cave::MakeSuite),
    /// Make Klotski-like or Rush Hour puzzles with no idle piece
    #[command(after_help = slide::EXAMPLE)]
    Slide(slide::MakeSlide),
}

impl MakeCommand {
    pub fn run(&self) -> io::Result<Exit> {
        signals::working(|| match self {
            Self::Cave(command) => command.run(),
            Self::Suite(command) => command.run(),
            Self::Slide(command) => command.run(),
        })
    }
}

/// The options for a series of puzzles.
#[derive(Args)]
struct Series {
    /// The first puzzle's seed; each further one takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Make this many, no two of them the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Write 01.in, 01.out and so on into this folder, for a judge
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Number the files after those that the folder holds
    #[arg(long, requires = "out")]
    append: bool,
    /// Stop after this many generations, for a result that does not depend on the machine's speed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    generations: Option<u64>,
    /// Print one JSON object a puzzle
    #[arg(long)]
    json: bool,
}

impl Series {
    fn limits(&self, options: &LimitOptions, usual_time: Duration) -> Limits {
        let limits = options.interactive();
        if options.time_limit.is_none() && self.generations.is_none() {
            limits.time(usual_time)
        } else {
            limits
        }
    }

    fn outlet(&self) -> io::Result<Outlet<'_>> {
        Outlet::new(self.out.as_deref(), self.count, self.append, self.json)
    }

    /// The seed of each puzzle, until the user interrupts.
    fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.count)
            .map(|number| self.seed.wrapping_add(number))
            .take_while(|_| !signals::is_interrupted())
    }
}
