//! `gridwit make slide`.

use std::io;
use std::time::Duration;

use clap::Args;

use super::Series;
use crate::api::make::SlideOrder;
use crate::cli::exit::Exit;
use crate::cli::options::{LimitOptions, parse_size};
use crate::slide::{Metric, Notation, Puzzle, Wish};

pub(super) const EXAMPLE: &str = "Without a wish it climbs for 10 s towards the most moves. A wish gets up to 30 s.\n\n\
    Example:\n  gridwit make slide --rush --at-least 30";

#[derive(Args)]
pub(in crate::cli) struct MakeSlide {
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
    series: Series,
    #[command(flatten)]
    limits: LimitOptions,
}

impl MakeSlide {
    pub fn run(&self) -> io::Result<Exit> {
        let Self {
            rush, size, metric, ..
        } = *self;
        let wish = self
            .moves
            .map(Wish::Exactly)
            .or(self.at_least.map(Wish::AtLeast))
            .unwrap_or_default();
        let limits = self.series.limits(
            &self.limits,
            Duration::from_secs(if wish == Wish::MostMoves { 10 } else { 30 }),
        );
        let generations = self.series.generations;
        let order = |seed| SlideOrder {
            size,
            rush,
            metric,
            seed,
            wish,
            generations,
            unlike: Vec::new(),
        };
        let mut recipe = order(self.series.seed).recipe().map_err(io::Error::other)?;
        let mut outlet = self.series.outlet()?;
        let notation = if rush {
            Notation::Rush
        } else {
            Notation::default()
        };
        recipe = recipe.unlike(&outlet.earlier(|file| Puzzle::read_all(file, notation))?);
        for seed in self.series.seeds() {
            recipe = recipe.seed(seed);
            let made = recipe.make(&limits);
            recipe = recipe.unlike(made.iter().map(|made| &made.puzzle));
            outlet.take(
                &format!("seed {seed}"),
                made.map(|made| order(seed).deliver(&made)),
            )?;
        }
        Ok(outlet.exit())
    }
}
