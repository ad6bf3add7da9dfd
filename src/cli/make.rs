//! `gridwit make`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::exit::{Exit, naming};
use super::options::{LimitOptions, parse_size};
use super::{signals, terminal};
use crate::ask::make::{Delivery, Order};
use crate::ask::write_whole;
use crate::cave::Wish;

#[derive(Subcommand)]
pub(super) enum MakeCommand {
    /// Make caves: at random, with a given answer, or as hard as can be found
    #[command(after_help = EXAMPLE)]
    Cave(MakeCave),
}

const EXAMPLE: &str = "Without --time-limit or --generations, each map gets 10 s.\n\n\
    Example:\n  gridwit make cave --size 10x10 --pushes 12 --strip --count 5 --out tests";

#[derive(Args)]
pub(super) struct MakeCave {
    /// Rows and columns
    #[arg(long, value_name = "RxC", value_parser = parse_size, default_value = "10x10")]
    size: (usize, usize),
    /// The first map's seed; each further map takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The chance that a cell is a wall
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    walls: f64,
    /// The chance that a cell is a rock
    #[arg(long, value_name = "SHARE", default_value_t = 0.38)]
    rocks: f64,
    /// Take away the rocks that do not affect the answer
    #[arg(long)]
    strip: bool,
    /// Make this many maps
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Write 01.in, 01.out and so on into this folder, for a judge
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Stop after this many generations, for a result that does not depend on the machine's speed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    generations: Option<u64>,
    /// Print one JSON object a map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    wish: WishOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Wishes (at most one)")]
struct WishOptions {
    /// Exactly N pushes
    #[arg(long, value_name = "N")]
    pushes: Option<u64>,
    /// N pushes or more
    #[arg(long, value_name = "N")]
    at_least: Option<u64>,
    /// Impossible, but not at a glance
    #[arg(long)]
    impossible: bool,
    /// As many pushes as can be found in the time
    #[arg(long)]
    most_pushes: bool,
    /// As hard for the solver as can be found in the time
    #[arg(long)]
    hardest: bool,
}

impl WishOptions {
    fn wish(&self) -> Wish {
        let flags =
            [(self.impossible, Wish::Impossible), (self.most_pushes, Wish::MostPushes), (self.hardest, Wish::Hardest)];
        let flagged = flags.into_iter().find_map(|(is_set, wish)| is_set.then_some(wish));
        self.pushes.map(Wish::Exactly).or(self.at_least.map(Wish::AtLeast)).or(flagged).unwrap_or_default()
    }
}

impl MakeCommand {
    pub fn run(&self) -> io::Result<Exit> {
        let Self::Cave(command) = self;
        signals::working(|| command.run())
    }
}

impl MakeCave {
    fn order(&self, seed: u64) -> Order {
        let Self { size: (rows, cols), walls, rocks, strip, generations, .. } = *self;
        Order { rows, cols, seed, densities: Some((walls, rocks)), wish: self.wish.wish(), strip, generations }
    }

    fn run(&self) -> io::Result<Exit> {
        let mut limits = self.limits.interactive();
        if self.limits.time_limit.is_none() && self.generations.is_none() {
            limits = limits.time(Duration::from_secs(10));
        }
        let mut exit = Exit::Answered;
        for number in (1..=self.count).take_while(|_| !signals::is_interrupted()) {
            let seed = self.seed.wrapping_add(number - 1);
            let files = self.judge_files(number)?;
            let shortfall = match self.order(seed).make(&limits).map_err(io::Error::other)? {
                Err(limit) => Some(format!("no map with a proven answer: {limit}")),
                Ok(made) => {
                    self.deliver(&made, seed, files)?;
                    let unmet = (!made.meets_wish)
                        .then(|| format!("the wish was not met in time; the nearest map has answer {}", answer(&made)));
                    unmet.or(made.has_idle_rocks.then(|| "the time ran out before every idle rock was stripped".into()))
                }
            };
            if let Some(shortfall) = shortfall {
                terminal::note(&format!("seed {seed}: {shortfall}"));
                exit = Exit::Limit;
            }
        }
        Ok(if signals::is_interrupted() { Exit::Limit } else { exit })
    }

    /// The paths of a map's input and expected output. It refuses, before the work is done, to replace any.
    fn judge_files(&self, number: u64) -> io::Result<Option<[PathBuf; 2]>> {
        let Some(folder) = &self.out else { return Ok(None) };
        fs::create_dir_all(folder).map_err(|error| naming(folder, &error))?;
        let digits = self.count.to_string().len().max(2);
        let paths = ["in", "out"].map(|extension| folder.join(format!("{number:0digits$}.{extension}")));
        match paths.iter().find(|path| path.exists()) {
            Some(path) => Err(io::Error::other(format!("{}: it exists already, and is not replaced", path.display()))),
            None => Ok(Some(paths)),
        }
    }

    fn deliver(&self, made: &Delivery, seed: u64, files: Option<[PathBuf; 2]>) -> io::Result<()> {
        terminal::clear_progress();
        let (map, answer, mut out) = (&made.map, answer(made), io::stdout());
        for (path, text) in files.iter().flatten().zip([map, &format!("{answer}\n")]) {
            write_whole(path, |file| file.write_all(text.as_bytes())).map_err(|error| naming(path, &error))?;
        }
        if self.json {
            writeln!(out, "{}", serde_json::to_string(made)?)
        } else if let Some([input, _]) = files {
            writeln!(out, "{}\t{answer}", input.display())
        } else {
            writeln!(out, "; answer {answer}, seed {seed}, generations {}\n{map}", made.generations)
        }
    }
}

fn answer(made: &Delivery) -> String {
    made.cost.map_or("X".into(), |pushes| pushes.to_string())
}
