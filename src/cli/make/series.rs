//! The flags for making a series of puzzles from consecutive seeds.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::writer::PuzzleWriter;
use crate::Limits;
use crate::cli::flags::LimitFlags;
use crate::cli::signals;

#[derive(Args)]
pub(super) struct SeriesFlags {
    /// The first puzzle's seed; each further one takes the next
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Make this many, no two of them the same
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub count: u64,
    /// Write 01.in, 01.out and so on into this folder, for a judge
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Number the files after those that the folder holds
    #[arg(long, requires = "out")]
    append: bool,
    /// Stop after this many generations, for a result that does not depend on the machine's speed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub generations: Option<u64>,
    /// Print one JSON object a puzzle
    #[arg(long)]
    json: bool,
}

impl SeriesFlags {
    /// The limits for each puzzle. A maker may go on for ever, so it gets `default_time` unless
    /// the user has limited its time or its generations.
    pub fn limits(&self, flags: &LimitFlags, default_time: Duration) -> Limits {
        if flags.time_limit.is_none() && self.generations.is_none() {
            flags.limits().time(default_time)
        } else {
            flags.limits()
        }
    }

    pub fn writer(&self) -> io::Result<PuzzleWriter> {
        PuzzleWriter::new(self.out.as_deref(), self.count, self.append, self.json)
    }

    /// The seed of each puzzle, until the user interrupts.
    pub fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.count)
            .map(|index| self.seed.wrapping_add(index))
            .take_while(|_| !signals::is_interrupted())
    }
}
