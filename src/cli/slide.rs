//! `gridwit slide`.

use std::io::{self, Write};

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::batch::Job;
use super::options::{Common, parse_size};
use super::search::PlanOptions;
use super::terminal::{MOVER, styled};
use crate::ask::slide::{Farthest, GivenGoal, SlideDetail, SlideQuestion};
use crate::budget::Budget;
use crate::slide::notation::print::lay_out;
use crate::slide::{Goal, Metric, Position, Puzzle, Side};

pub(super) const EXAMPLE: &str = "A puzzle is a start grid, a blank line and a goal grid: . is empty, # a wall, and any other \
    character names a piece. In the goal, ? is any piece of that shape. Rush Hour's 36-character lines and lists of cars are read too. \
    A line such as \"gates = 6,2 6,3\" below a puzzle names cells that only the goal's pieces may cross.\n\n\
    Example:\n  gridwit slide --puzzle klotski --plan";

#[derive(Args)]
pub(super) struct SlideCommand {
    /// What counts as 1: moves (along any path), slides (in a line) or steps (one cell)
    #[arg(long, default_value = "moves")]
    metric: Metric,
    /// Solve a well-known layout, in place of a file
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Puzzle::names()), conflicts_with_all = ["files", "rush", "goal", "car", "exit", "size"])]
    puzzle: Option<String>,
    /// Read lone grids by Rush Hour's rules
    #[arg(long)]
    rush: bool,
    /// Read each grid as a lone start, with this goal: blank-last, blank-first, spiral or bottom-middle
    #[arg(long, conflicts_with_all = ["rush", "car", "exit", "size"])]
    goal: Option<Goal>,
    /// Rush Hour's red car [default: X if that points at the exit and there is no W, otherwise A]
    #[arg(long, value_name = "NAME")]
    car: Option<String>,
    /// The side of Rush Hour's exit: left, right, top or bottom [default: what the file says, or right]
    #[arg(long, value_name = "SIDE")]
    exit: Option<Side>,
    /// The board for a list of Rush Hour cars [default: 6x6]
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// Also count the reachable positions, and show the one farthest from the goal
    #[arg(long, conflicts_with = "check")]
    explore: bool,
    /// If parity keeps numbered tiles from their goal, say so without a search
    #[arg(long, conflicts_with_all = ["check", "explore"])]
    why: bool,
    #[command(flatten)]
    plans: PlanOptions,
    #[command(flatten)]
    common: Common,
}

impl Job for SlideCommand {
    type Question = SlideQuestion;

    fn question(&self) -> SlideQuestion {
        let Self { metric, rush, exit, size, explore, why, .. } = *self;
        let (goal, car, named) = (self.goal.map(GivenGoal::Usual), self.car.clone(), self.puzzle.clone());
        let check = self.plans.given();
        SlideQuestion {
            metric,
            goal,
            rush,
            car,
            exit,
            gates: Vec::new(),
            size,
            named,
            explore,
            why,
            why_only: false,
            check,
        }
    }

    fn common(&self) -> &Common {
        &self.common
    }

    fn plan_options(&self) -> Option<&PlanOptions> {
        Some(&self.plans)
    }

    fn print_more(&self, puzzle: &Puzzle, detail: &SlideDetail, _: &Budget, out: &mut impl Write) -> io::Result<()> {
        if let Some(plan) = detail.plan.as_ref().filter(|_| self.plans.show) {
            let mut position = Position::new(puzzle);
            writeln!(out, "\nstart")?;
            print_board(puzzle, "", out)?;
            for (number, one) in (1..).zip(plan.moves()) {
                if position.play(one.clone()).is_err() {
                    break;
                }
                writeln!(out, "\n{number}. {one}")?;
                print_board(position.rest(), &one.piece, out)?;
            }
        }
        if let Some(positions) = detail.states {
            writeln!(out, "{positions} positions can be reached")?;
        }
        if let Some(Farthest { cost, puzzle }) = &detail.farthest {
            writeln!(out, "the farthest from the goal needs {cost} {}:", detail.metric)?;
            print_board(puzzle, "", out)?;
        }
        Ok(())
    }
}

fn print_board(puzzle: &Puzzle, moved: &str, out: &mut impl Write) -> io::Result<()> {
    let paint = |name: &str| if name == moved { styled(MOVER, name).to_string() } else { name.to_owned() };
    out.write_all(lay_out(&puzzle.start_rows(), paint).as_bytes())
}
