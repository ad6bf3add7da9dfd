//! `gridwit make suite`.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::writer::PuzzleWriter;
use crate::api::make::CaveMakerOptions;
use crate::cave::Cave;
use crate::cli::exit::Exit;
use crate::cli::flags::LimitFlags;
use crate::cli::signals;
use crate::cli::values::parse_size;

pub(super) const EXAMPLE: &str = "The groups are rules, easy, one for each tempting shortcut, \
    many-pushes, impossible, dungeon and hard.\n\n\
    Example:\n  gridwit make suite --seed 1 --out tests";

#[derive(Args)]
pub(in crate::cli) struct MakeSuiteCommand {
    /// The rows and columns of the largest maps, each from 8 to 200
    #[arg(long, value_name = "RxC", value_parser = parse_size, default_value = "15x15")]
    size: (usize, usize),
    /// The same seed gives the same suite
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write 01-rules.in, 01-rules.out and so on into this folder, numbered after the tests that it
    /// holds
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Print one JSON object a map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl MakeSuiteCommand {
    pub fn run(&self) -> io::Result<Exit> {
        let (rows, cols) = self.size;
        let options = CaveMakerOptions {
            rows,
            cols,
            seed: self.seed,
            ..CaveMakerOptions::default()
        };
        let recipe = options.recipe().map_err(io::Error::other)?;
        let limits = self.limits.limits();

        // A suite is made lazily, so asking for its length makes no map.
        let count = recipe.suite(&limits).map_err(io::Error::other)?.len();
        let append = true;
        let mut writer = PuzzleWriter::new(self.out.as_deref(), count as u64, append, self.json)?;

        let recipe = recipe.unlike(&writer.earlier_puzzles(Cave::read_all)?);
        let mut tests = recipe.suite(&limits).map_err(io::Error::other)?;
        while !signals::is_interrupted()
            && let Some((group, made)) = tests.next()
        {
            writer.write(group, made.map(|made| options.describe_test(group, &made)))?;
        }
        Ok(writer.exit())
    }
}
