//! `gridwit slide`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::api::slide::{GivenGoal, SlideDetail, SlideQuestion};
use crate::cli::exit::file_error;
use crate::cli::flags::{CommonFlags, DEFINES_PUZZLE, PlanFlags, report_with_hint};
use crate::cli::subcommand::JobSubcommand;
use crate::cli::terminal::{MOVED_STYLE, styled};
use crate::cli::values::parse_size;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Bytes;
use crate::slide::{Goal, Metric, Plan, Position, Puzzle, Side};
use crate::text::lay_out;

pub(super) const EXAMPLE: &str = "A puzzle is a start grid, a blank line and a goal grid: . is \
    empty, # a wall, and any other character names a piece. In the goal, ? is any piece of that \
    shape. Rush Hour's boards on one line and lists of cars are read too. A line such as \
    \"gates = 6,2 6,3\" below a puzzle names cells that only the goal's pieces may cross.\n\n\
    Example:\n  gridwit slide --puzzle klotski --plan";

/// The most bytes in the file of a goal. No grid within the limit on cells comes near it.
const LONGEST_GOAL_FILE: u64 = 1 << 22;

#[derive(Args)]
pub(in crate::cli) struct SlideCommand {
    /// What counts as 1: moves (along any path), slides (in a line) or steps (one cell) [default:
    /// what the file says, or moves]
    #[arg(long, group = DEFINES_PUZZLE)]
    metric: Option<Metric>,
    /// Solve a well-known layout, in place of a file
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Puzzle::names()))]
    #[arg(conflicts_with_all = ["files", "rush", "goal", "car", "exit", "size", "marks"])]
    puzzle: Option<String>,
    /// Read lone grids by Rush Hour's rules
    #[arg(long, group = DEFINES_PUZZLE)]
    rush: bool,
    /// Read each grid as a lone start, with this goal: blank-last, blank-first, spiral,
    /// bottom-middle, or the grid in @FILE
    #[arg(long, value_parser = parse_goal, group = DEFINES_PUZZLE)]
    #[arg(conflicts_with_all = ["rush", "car", "exit"])]
    goal: Option<GoalArgument>,
    /// Rush Hour's red car [default: what the file says, or the A, X or R in the exit's lane]
    #[arg(long, value_name = "NAME", group = DEFINES_PUZZLE)]
    car: Option<String>,
    /// The side of Rush Hour's exit: left, right, top or bottom [default: what the file says, or
    /// right]
    #[arg(long, value_name = "SIDE", group = DEFINES_PUZZLE)]
    exit: Option<Side>,
    /// The board for a flat list of cells, or for a list of Rush Hour cars, which is otherwise 6x6
    #[arg(long, value_name = "RxC", value_parser = parse_size, group = DEFINES_PUZZLE)]
    size: Option<(usize, usize)>,
    /// Also count the reachable positions, and show the one farthest from the goal
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    explore: bool,
    /// If parity keeps numbered tiles from their goal, say so without a search
    #[arg(long, conflicts_with_all = ["check", "explore", "echo"])]
    why: bool,
    #[command(flatten)]
    plans: PlanFlags,
    #[command(flatten)]
    common: CommonFlags,
}

/// The value of `--goal`.
#[derive(Clone)]
struct GoalArgument {
    goal: GivenGoal,
    file: Option<PathBuf>,
}

fn parse_goal(argument: &str) -> Result<GoalArgument, String> {
    if let Some(path) = argument.strip_prefix('@') {
        let text = read_goal_file(path).map_err(|error| format!("{path}: {error}"))?;
        return Ok(GoalArgument {
            goal: GivenGoal::Text(text),
            file: Some(path.into()),
        });
    }
    let goal: Goal = argument
        .parse()
        .map_err(|error| format!("{error}, or @FILE"))?;
    Ok(GoalArgument {
        goal: GivenGoal::Usual(goal),
        file: None,
    })
}

fn read_goal_file(path: &str) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    File::open(path)?
        .take(LONGEST_GOAL_FILE + 1)
        .read_to_end(&mut text)?;
    if text.len() as u64 > LONGEST_GOAL_FILE {
        let limit = Bytes(LONGEST_GOAL_FILE);
        let message = format!("it is longer than the limit of {limit}");
        return Err(io::Error::other(message));
    }
    Ok(text)
}

impl SlideCommand {
    fn goal_file(&self) -> Option<&Path> {
        self.goal.as_ref()?.file.as_deref()
    }
}

impl JobSubcommand for SlideCommand {
    type Question = SlideQuestion;

    fn question(&self) -> SlideQuestion {
        SlideQuestion {
            metric: self.metric,
            marks: self.common.marks(),
            goal: self.goal.as_ref().map(|argument| argument.goal.clone()),
            rush: self.rush,
            car: self.car.clone(),
            exit: self.exit,
            size: self.size,
            named: self.puzzle.clone(),
            explore: self.explore,
            why: self.why,
            check: self.plans.given_plan(),
            ..SlideQuestion::default()
        }
    }

    fn common_flags(&self) -> &CommonFlags {
        &self.common
    }

    fn print_detail(
        &self,
        puzzle: &Puzzle,
        detail: &SlideDetail,
        _budget: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if self.plans.show
            && let Some(plan) = &detail.plan
        {
            show_plan(puzzle, plan, out)?;
        }
        if let Some(positions) = detail.states {
            writeln!(out, "{positions} positions can be reached")?;
        }
        if let Some(farthest) = &detail.farthest {
            let cost = farthest.cost;
            let metric = detail.metric;
            writeln!(out, "the farthest from the goal needs {cost} {metric}:")?;
            print_board(&farthest.puzzle, None, out)?;
        }
        Ok(())
    }

    fn plan_flags(&self) -> Option<&PlanFlags> {
        Some(&self.plans)
    }

    /// Reports an error in the goal's file once and under that file's name, not for every puzzle.
    fn check_flags(&self) -> io::Result<()> {
        if let Some(path) = self.goal_file()
            && let Err(error) = self.question().read_options()
        {
            return Err(file_error(path, &report_with_hint(&error)));
        }
        Ok(())
    }

    fn extra_input(&self) -> Option<&Path> {
        self.goal_file()
    }
}

/// Prints the board at the start and after each move, as far as the plan is legal.
fn show_plan(puzzle: &Puzzle, plan: &Plan, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\nstart")?;
    print_board(puzzle, None, out)?;
    let mut position = Position::new(puzzle);
    for (number, next_move) in (1..).zip(plan.moves()) {
        if position.play(next_move.clone()).is_err() {
            break;
        }
        writeln!(out, "\n{number}. {next_move}")?;
        print_board(position.rest(), Some(&next_move.piece), out)?;
    }
    Ok(())
}

/// Prints the puzzle's start, with the piece that has just moved in colour.
fn print_board(puzzle: &Puzzle, moved_piece: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    let paint = |name: &str| {
        if Some(name) == moved_piece {
            styled(MOVED_STYLE, name).to_string()
        } else {
            name.to_owned()
        }
    };
    out.write_all(lay_out(&puzzle.start_rows(), paint).as_bytes())
}
