//! `gridwit slide`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::batch::Job;
use super::exit::naming;
use super::options::{Common, FLAGS, parse_size};
use super::search::PlanOptions;
use super::terminal::{MOVER, styled};
use crate::api::slide::{Farthest, GivenGoal, SlideDetail, SlideQuestion};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Bytes;
use crate::slide::{Goal, Metric, Position, Puzzle, Side};
use crate::text::lay_out;

pub(super) const EXAMPLE: &str = "A puzzle is a start grid, a blank line and a goal grid: . is empty, # a wall, and any other \
    character names a piece. In the goal, ? is any piece of that shape. Rush Hour's boards on one line and lists of cars are read too. \
    A line such as \"gates = 6,2 6,3\" below a puzzle names cells that only the goal's pieces may cross.\n\n\
    Example:\n  gridwit slide --puzzle klotski --plan";

#[derive(Args)]
pub(super) struct SlideCommand {
    /// What counts as 1: moves (along any path), slides (in a line) or steps (one cell) [default: what the file
    /// says, or moves]
    #[arg(long)]
    metric: Option<Metric>,
    /// Solve a well-known layout, in place of a file
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Puzzle::names()), conflicts_with_all = ["files", "rush", "goal", "car", "exit", "size", "marks"])]
    puzzle: Option<String>,
    /// Read lone grids by Rush Hour's rules
    #[arg(long)]
    rush: bool,
    /// Read each grid as a lone start, with this goal: blank-last, blank-first, spiral, bottom-middle, or the grid
    /// in @FILE
    #[arg(long, value_parser = parse_goal, conflicts_with_all = ["rush", "car", "exit"])]
    goal: Option<GoalArgument>,
    /// Rush Hour's red car [default: what the file says, or the A, X or R in the exit's lane]
    #[arg(long, value_name = "NAME")]
    car: Option<String>,
    /// The side of Rush Hour's exit: left, right, top or bottom [default: what the file says, or right]
    #[arg(long, value_name = "SIDE")]
    exit: Option<Side>,
    /// The board for a flat list of cells, or for a list of Rush Hour cars, which is otherwise 6x6
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// Also count the reachable positions, and show the one farthest from the goal
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    explore: bool,
    /// If parity keeps numbered tiles from their goal, say so without a search
    #[arg(long, conflicts_with_all = ["check", "explore", "echo"])]
    why: bool,
    #[command(flatten)]
    plans: PlanOptions,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone)]
struct GoalArgument {
    goal: GivenGoal,
    file: Option<PathBuf>,
}

fn parse_goal(argument: &str) -> Result<GoalArgument, String> {
    /// No grid within the limit on cells comes near it.
    const LONGEST_FILE: u64 = 1 << 22;
    let Some(path) = argument.strip_prefix('@') else {
        let goal = argument
            .parse::<Goal>()
            .map_err(|error| format!("{error}, or @FILE"))?;
        return Ok(GoalArgument {
            goal: GivenGoal::Usual(goal),
            file: None,
        });
    };
    let mut text = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LONGEST_FILE + 1).read_to_end(&mut text));
    if read.map_err(|error| format!("{path}: {error}"))? as u64 > LONGEST_FILE {
        return Err(format!(
            "{path}: it is longer than the limit of {}",
            Bytes(LONGEST_FILE)
        ));
    }
    Ok(GoalArgument {
        goal: GivenGoal::Text(text),
        file: Some(path.into()),
    })
}

impl SlideCommand {
    fn goal_file(&self) -> Option<&Path> {
        self.goal.as_ref()?.file.as_deref()
    }
}

impl Job for SlideCommand {
    type Question = SlideQuestion;

    fn question(&self) -> SlideQuestion {
        let Self {
            metric,
            rush,
            exit,
            size,
            explore,
            why,
            ..
        } = *self;
        let (goal, car, named) = (
            self.goal.as_ref().map(|argument| argument.goal.clone()),
            self.car.clone(),
            self.puzzle.clone(),
        );
        let check = self.plans.given();
        SlideQuestion {
            metric,
            marks: self.common.marks(),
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

    fn other_inputs(&self) -> Vec<&Path> {
        self.plans
            .file()
            .into_iter()
            .chain(self.goal_file())
            .collect()
    }

    fn check_flags(&self) -> io::Result<()> {
        match (self.question().options(), self.goal_file()) {
            (Err(error), Some(path)) => Err(naming(path, &FLAGS.refusal(&error))),
            _ => Ok(()),
        }
    }

    fn print_more(
        &self,
        puzzle: &Puzzle,
        detail: &SlideDetail,
        _: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()> {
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
            writeln!(
                out,
                "the farthest from the goal needs {cost} {}:",
                detail.metric
            )?;
            print_board(puzzle, "", out)?;
        }
        Ok(())
    }
}

fn print_board(puzzle: &Puzzle, moved: &str, out: &mut impl Write) -> io::Result<()> {
    let paint = |name: &str| {
        if name == moved {
            styled(MOVER, name).to_string()
        } else {
            name.to_owned()
        }
    };
    out.write_all(lay_out(&puzzle.start_rows(), paint).as_bytes())
}
