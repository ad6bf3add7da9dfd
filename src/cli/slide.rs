//! `gridwit slide`.

use std::io::{self, Read, Write};

use clap::Args;
use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::batch::{self, Job};
use super::options::Common;
use super::reply::{Exit, Reply, raw_json};
use super::search::{PlanOptions, Search};
use super::terminal::styled;
use crate::draw::Format;
use crate::slide::{Game, Metric, Notation, Plan, Puzzle, Survey, lay_out};
use crate::{Entry, InputError, Limits, PlanError};

pub(super) const EXAMPLE: &str = "A puzzle is a start grid, a blank line and a goal grid: . is empty, # a wall, and any other \
    character names a piece. In the goal, ? is any piece of that shape. Rush Hour's 36-character lines are read too.\n\n\
    Example:\n  gridwit slide --puzzle klotski --plan";

#[derive(Args)]
pub(super) struct SlideCommand {
    /// What counts as 1: moves (along any path), slides (in a line) or steps (one cell)
    #[arg(long, default_value = "moves")]
    metric: Metric,
    /// Solve a well-known layout, in place of a file
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Puzzle::names()), conflicts_with_all = ["files", "rush"])]
    puzzle: Option<String>,
    /// Read lone grids by Rush Hour's rules
    #[arg(long)]
    rush: bool,
    /// Also count the reachable positions, and show the one farthest from the goal
    #[arg(long, conflicts_with = "check")]
    explore: bool,
    #[command(flatten)]
    plans: PlanOptions,
    #[command(flatten)]
    common: Common,
}

impl SlideCommand {
    pub fn run(&self) -> io::Result<Exit> {
        batch::run(self, &self.common)
    }

    fn add_survey(&self, reply: &mut Reply<'_>, Survey { positions, farthest }: Survey) {
        let metric = self.metric;
        reply.set("states", positions);
        if let Some((distance, puzzle)) = &farthest {
            reply.set("farthest", json!({"cost": distance, "puzzle": puzzle.to_string()}));
        }
        reply.details.push(Box::new(move |out| {
            writeln!(out, "{positions} positions can be reached")?;
            let Some((distance, puzzle)) = farthest else { return Ok(()) };
            writeln!(out, "the farthest from the goal needs {distance} {metric}:")?;
            print_board(&puzzle, "", out)
        }));
    }
}

impl Job for SlideCommand {
    type Puzzle = Puzzle;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Box<dyn Iterator<Item = Entry<Puzzle>> + 'a> {
        let (metric, notation) = (self.metric, if self.rush { Notation::Rush } else { Notation::StartAndGoal });
        Box::new(
            Puzzle::read_all(input, notation).map(move |Entry { title, puzzle }| Entry {
                title,
                puzzle: puzzle.map(|puzzle| puzzle.metric(metric)),
            }),
        )
    }

    fn given(&self) -> Option<(String, Result<Puzzle, InputError>)> {
        self.puzzle.as_ref().map(|name| (name.clone(), Puzzle::named(name).map(|puzzle| puzzle.metric(self.metric))))
    }

    fn answer<'a>(&'a self, puzzle: &'a Puzzle, limits: &Limits) -> Reply<'a> {
        let mut reply = if self.explore {
            let exploration = puzzle.explore(limits);
            let mut reply = self.plans.reply(puzzle, exploration.outcome, self.common.json);
            match exploration.survey {
                Ok(survey) => self.add_survey(&mut reply, survey),
                Err(limit) => reply.cut_short("the positions were not all explored", limit),
            }
            reply
        } else {
            self.plans
                .checked(puzzle)
                .unwrap_or_else(|| self.plans.reply(puzzle, puzzle.solve(limits), self.common.json))
        };
        reply.set("metric", self.metric.to_string());
        reply
    }
}

impl Search for Puzzle {
    type Plan = Plan;

    fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        Self::replay(self, plan)
    }

    fn draw(&self, plan: Option<&Plan>, format: Format, title: &str) -> io::Result<Vec<u8>> {
        format.render(&(self, plan), title)
    }

    fn plan_json(plan: &Plan) -> String {
        raw_json(plan.moves().iter().map(|one| json!({"piece": one.piece, "path": one.letters()})))
    }

    fn show(&self, plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
        let mut game = Game::new(self);
        writeln!(out, "\nstart")?;
        print_board(self, "", out)?;
        for (number, one) in (1..).zip(plan.moves()) {
            if game.play(&one.piece, &one.path).is_err() {
                break;
            }
            writeln!(out, "\n{number}. {one}")?;
            print_board(&game.to_puzzle(), &one.piece, out)?;
        }
        Ok(())
    }
}

fn print_board(puzzle: &Puzzle, moved: &str, out: &mut dyn Write) -> io::Result<()> {
    let paint = |name: &str| if name == moved { styled("1;36", name) } else { name.to_owned() };
    out.write_all(lay_out(&puzzle.start_grid(), paint).as_bytes())
}
