//! `gridwit make cave` and `gridwit make suite`.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use clap::Args;

use super::{Outlet, Series};
use crate::api::make::CaveOrder;
use crate::cave::{Cave, Challenge, Recipe, Response, Wish};
use crate::cli::exit::Exit;
use crate::cli::judge::grade::Claim;
use crate::cli::judge::program::{Ending, Runner};
use crate::cli::options::{LimitOptions, parse_size};
use crate::cli::signals;
use crate::{Limit, Limits};

pub(super) const EXAMPLE: &str = "Without --time-limit or --generations, each map gets 10 s.\n\n\
    Examples:\n  gridwit make cave --size 10x10 --pushes 12 --strip --count 5 --out tests\n  \
    gridwit make cave --size 8x8 --pack --count 20\n  gridwit make cave --against 'python3 rival.py'";

pub(super) const SUITE_EXAMPLE: &str = "The groups are rules, easy, one for each tempting shortcut, many-pushes, impossible, \
    dungeon and hard.\n\nExample:\n  gridwit make suite --seed 1 --out tests";

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
pub(in crate::cli) struct MakeCave {
    /// Rows and columns
    #[arg(long, value_name = "RxC", value_parser = parse_size, default_value = "10x10")]
    size: (usize, usize),
    /// The chance that a cell is a wall
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, conflicts_with_all = ["unique", "pack"])]
    walls: f64,
    /// The chance that a cell is a rock
    #[arg(long, value_name = "SHARE", default_value_t = 0.38, conflicts_with_all = ["unique", "pack"])]
    rocks: f64,
    /// Take away the rocks that do not affect the answer
    #[arg(long)]
    strip: bool,
    /// A puzzle to play: one cheapest plan, with twists, no idle rock and no unused floor
    #[arg(long)]
    unique: bool,
    /// Unique caves of rising difficulty, as many as --count, with up to --pushes
    #[arg(long, requires = "count", conflicts_with_all = ["at_least", "impossible", "most_pushes", "hardest"])]
    pack: bool,
    #[command(flatten)]
    series: Series,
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
    /// A map that this shell command gets wrong, shrunk; or else one that it is slow on
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["unique", "pack", "strip", "generations"])]
    against: Option<String>,
}

impl WishOptions {
    fn wish(&self) -> Wish {
        let flags = [
            (self.impossible, Wish::Impossible),
            (self.most_pushes, Wish::MostPushes),
            (self.hardest, Wish::Hardest),
        ];
        let flagged = flags
            .into_iter()
            .find_map(|(is_set, wish)| is_set.then_some(wish));
        self.pushes
            .map(Wish::Exactly)
            .or(self.at_least.map(Wish::AtLeast))
            .or(flagged)
            .unwrap_or_default()
    }
}

impl MakeCave {
    fn order(&self, seed: u64) -> CaveOrder {
        CaveOrder {
            rows: self.size.0,
            cols: self.size.1,
            seed,
            densities: Some((self.walls, self.rocks)),
            wish: self.wish.wish(),
            strip: self.strip,
            unique: self.unique || self.pack,
            generations: self.series.generations,
            unlike: Vec::new(),
        }
    }

    pub fn run(&self) -> io::Result<Exit> {
        let limits = &self.series.limits(&self.limits, USUAL_TIME);
        let first = self.order(self.series.seed);
        let mut recipe = first.recipe().map_err(io::Error::other)?;
        let mut outlet = self.series.outlet()?;
        recipe = recipe.unlike(&outlet.earlier(Cave::read_all)?);
        if self.pack {
            for (number, made) in (1..).zip(recipe.pack(self.series.count, limits)) {
                outlet.take(
                    &format!("map {number}"),
                    made.map(|made| first.deliver(&made)),
                )?;
            }
            return Ok(outlet.exit());
        }
        for seed in self.series.seeds() {
            recipe = recipe.seed(seed);
            let order = self.order(seed);
            let result = match &self.wish.against {
                Some(command) => self
                    .against(command, &recipe, limits)?
                    .map(|challenge| (order.deliver_challenge(&challenge), challenge.made.cave)),
                None => recipe
                    .make(limits)
                    .map(|made| (order.deliver(&made), made.cave)),
            };
            recipe = recipe.unlike(result.iter().map(|(_, cave)| cave));
            outlet.take(
                &format!("seed {seed}"),
                result.map(|(delivery, _)| delivery),
            )?;
        }
        Ok(outlet.exit())
    }

    fn against(
        &self,
        command: &str,
        recipe: &Recipe,
        limits: &Limits,
    ) -> io::Result<Result<Challenge, Limit>> {
        let (runner, trouble) = (Runner::new(self.limits.memory_limit)?, OnceLock::new());
        let rival = |cave: &Cave, time| match runner
            .run(command, cave.to_string().as_bytes(), time)
            .map(|run| run.ending)
        {
            Ok(Ending::Printed(output)) => match Claim::first_of(&output) {
                Some(Claim::Impossible) => Response::Answer(None),
                Some(Claim::Number(number)) => number
                    .to_u64()
                    .map_or(Response::Nonsense, |cost| Response::Answer(Some(cost))),
                None => Response::Nonsense,
            },
            Ok(Ending::Flooded) => Response::Nonsense,
            Ok(Ending::Late) => Response::Late,
            Ok(Ending::Crashed(_)) => Response::Crashed,
            Ok(Ending::NotFound) => {
                trouble.get_or_init(|| {
                    io::Error::other(format!("the shell cannot run the rival: {command}"))
                });
                Response::Crashed
            }
            Err(error) => {
                trouble.get_or_init(|| error);
                Response::Crashed
            }
        };
        let challenge = recipe.against(rival, limits);
        trouble.into_inner().map_or(Ok(challenge), Err)
    }
}

#[derive(Args)]
pub(in crate::cli) struct MakeSuite {
    /// The rows and columns of the largest maps, each from 8 to 200
    #[arg(long, value_name = "RxC", value_parser = parse_size, default_value = "15x15")]
    size: (usize, usize),
    /// The same seed gives the same suite
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write 01-rules.in, 01-rules.out and so on into this folder, numbered after the tests that it holds
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Print one JSON object a map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl MakeSuite {
    pub fn run(&self) -> io::Result<Exit> {
        let order = CaveOrder {
            rows: self.size.0,
            cols: self.size.1,
            seed: self.seed,
            ..CaveOrder::default()
        };
        let recipe = order.recipe().map_err(io::Error::other)?;
        let limits = self.limits.interactive();
        let count = recipe.suite(&limits).map_err(io::Error::other)?.len();
        let mut outlet = Outlet::new(self.out.as_deref(), count as u64, true, self.json)?;
        let recipe = recipe.unlike(&outlet.earlier(Cave::read_all)?);
        let mut tests = recipe.suite(&limits).map_err(io::Error::other)?;
        while !signals::is_interrupted()
            && let Some((group, made)) = tests.next()
        {
            outlet.take(group, made.map(|made| order.deliver_test(group, &made)))?;
        }
        Ok(outlet.exit())
    }
}
