//! `gridwit make slide`.

use std::io;
use std::time::Duration;

use clap::Args;

use super::series::SeriesFlags;
use crate::api::make::SlideMakerOptions;
use crate::cli::exit::Exit;
use crate::cli::flags::LimitFlags;
use crate::cli::values::parse_size;
use crate::slide::{Metric, Notation, Puzzle, Wish};

pub(super) const EXAMPLE: &str = "Without a wish it climbs for 10 s towards the most moves. A wish \
    gets up to 30 s.\n\n\
    Example:\n  gridwit make slide --rush --at-least 30";

/// The time for each puzzle, unless the user sets a limit. [`EXAMPLE`] states both too. A climb
/// towards the most moves always uses all its time. A wish stops when it is met, so it gets longer.
const DEFAULT_TIME_FOR_MOST_MOVES: Duration = Duration::from_secs(10);
const DEFAULT_TIME_FOR_WISH: Duration = Duration::from_secs(30);

#[derive(Args)]
pub(in crate::cli) struct MakeSlideCommand {
    /// Make Rush Hour, rather than a board like Klotski's
    #[arg(long)]
    rush: bool,
    /// Rows and columns, each from 3 to 8 [default: 5x4, or 6x6 for Rush Hour]
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// Exactly N moves
    #[arg(long, value_name = "N", conflicts_with = "at_least")]
    moves: Option<u64>,
    /// N moves or more
    #[arg(long, value_name = "N")]
    at_least: Option<u64>,
    /// What counts as 1: moves (along any path), slides (in a line) or steps (one cell)
    #[arg(long, default_value = "moves")]
    metric: Metric,
    #[command(flatten)]
    series: SeriesFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl MakeSlideCommand {
    pub fn run(&self) -> io::Result<Exit> {
        let mut options = self.options();
        let default_time = if options.wish == Wish::MostMoves {
            DEFAULT_TIME_FOR_MOST_MOVES
        } else {
            DEFAULT_TIME_FOR_WISH
        };
        let limits = self.series.limits(&self.limits, default_time);
        let mut recipe = options.recipe().map_err(io::Error::other)?;
        let mut writer = self.series.writer()?;
        let notation = if self.rush {
            Notation::Rush
        } else {
            Notation::default()
        };
        recipe = recipe.unlike(&writer.earlier_puzzles(|file| Puzzle::read_all(file, notation))?);

        for seed in self.series.seeds() {
            options.seed = seed;
            recipe = recipe.seed(seed);
            let result = recipe.make(&limits);
            if let Ok(made) = &result {
                recipe = recipe.unlike([&made.puzzle]);
            }
            let described = result.map(|made| options.describe(&made));
            writer.write(&format!("seed {seed}"), described)?;
        }
        Ok(writer.exit())
    }

    fn options(&self) -> SlideMakerOptions {
        let wish = match (self.moves, self.at_least) {
            (Some(moves), _) => Wish::Exactly(moves),
            (None, Some(moves)) => Wish::AtLeast(moves),
            (None, None) => Wish::MostMoves,
        };
        SlideMakerOptions {
            size: self.size,
            rush: self.rush,
            metric: self.metric,
            seed: self.series.seed,
            wish,
            generations: self.series.generations,
            unlike: Vec::new(),
        }
    }
}
