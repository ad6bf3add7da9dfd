//! `gridwit cave`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::Args;

use crate::Cell;
use crate::api::cave::{CaveDetail, CaveQuestion};
use crate::cave::{Cave, Plan, Position, Tile};
use crate::cli::flags::{CommonFlags, PlanFlags};
use crate::cli::output::limit_as_io_error;
use crate::cli::subcommand::JobSubcommand;
use crate::cli::terminal::{MOVED_STYLE, styled};
use crate::runtime::budget::Budget;
use crate::runtime::reason::counted;

pub(super) const EXAMPLE: &str = "A map is rows of 0 floor, 1 wall, 2 explorer, 3 treasure and \
    4 rock, or Sokoban's XSB.\n\n\
    Example:\n  printf '110131\\n104040\\n100101\\n200000\\n' | gridwit cave --plan";

#[derive(Args)]
pub(in crate::cli) struct CaveCommand {
    #[command(flatten)]
    plans: PlanFlags,
    /// Have an independent checker confirm the minimum or the X
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    verify: bool,
    /// Write the proof of the minimum, the X or the lower bound, for gridwit verify
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "echo"])]
    proof: Option<PathBuf>,
    /// Find rocks that alone force the answer, none of them idle; --show and --draw fade the others
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    why: bool,
    /// Count the cheapest plans that differ as sequences of pushes
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    count_plans: bool,
    /// Print the map without the rocks that do not affect the answer
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    strip: bool,
    #[command(flatten)]
    common: CommonFlags,
}

impl JobSubcommand for CaveCommand {
    type Question = CaveQuestion;

    fn question(&self) -> CaveQuestion {
        let shows_board = self.plans.show || self.common.draw.is_some();
        CaveQuestion {
            marks: self.common.marks(),
            verify: self.verify,
            proof: self.proof.clone(),
            why: self.why,
            reach: self.why && shows_board,
            strip: self.strip,
            count_plans: self.count_plans,
            check: self.plans.given_plan(),
            ..CaveQuestion::default()
        }
    }

    fn common_flags(&self) -> &CommonFlags {
        &self.common
    }

    fn print_detail(
        &self,
        cave: &Cave,
        detail: &CaveDetail,
        budget: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let Some(count) = &detail.plans {
            let is_one = count.to_u64() == Some(1);
            let noun = if is_one { "plan" } else { "plans" };
            writeln!(out, "{count} cheapest {noun}")?;
        }
        if let Some(map) = &detail.stripped {
            out.write_all(map.as_bytes())?;
        }
        if let Some(core) = &detail.core {
            list_core(core, out)?;
            if self.plans.show {
                show_core(cave, core, detail.reach.as_deref(), out)?;
            }
        }
        if self.plans.show
            && let Some(plan) = &detail.plan
        {
            show_plan(cave, plan, budget, out)?;
        }
        Ok(())
    }

    fn plan_flags(&self) -> Option<&PlanFlags> {
        Some(&self.plans)
    }

    fn single_puzzle_flag(&self) -> Option<&'static str> {
        self.proof.is_some().then_some("--proof")
    }

    /// With `--why`, `--show` adds the explorer's reach.
    fn shows_in_json(&self) -> bool {
        self.why
    }

    fn extra_output(&self) -> Option<&Path> {
        self.proof.as_deref()
    }
}

fn list_core(core: &[Cell], out: &mut impl Write) -> io::Result<()> {
    if core.is_empty() {
        return writeln!(out, "no rock matters");
    }
    write!(out, "forced by {}:", counted(core.len(), "rock"))?;
    for rock in core {
        write!(out, " {rock}")?;
    }
    writeln!(out)
}

/// Prints the map with the rocks outside the core faded. `core` and `reach` are sorted.
fn show_core(
    cave: &Cave,
    core: &[Cell],
    reach: Option<&[Cell]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let marks = TileMarks::new();
    let idle_rock = styled(Style::new().dimmed(), 'o').to_string();
    let reached_floor = styled(AnsiColor::Cyan.on_default(), '~').to_string();
    let reached_cells = reach.unwrap_or_default();
    let mark_at = |cell: Cell| match cave.tile(cell) {
        Some(Tile::Rock) if core.binary_search(&cell).is_err() => idle_rock.as_str(),
        Some(Tile::Floor) if reached_cells.binary_search(&cell).is_ok() => reached_floor.as_str(),
        tile => marks.of(tile),
    };
    let heading = match reach {
        Some(_) => "why: $ matters, o does not, ~ is floor that can be reached",
        None => "why: $ matters, o does not",
    };
    print_board(cave.size(), heading, mark_at, out)
}

/// Prints the board at the start, after each push and at the end, as far as the plan is legal.
fn show_plan(cave: &Cave, plan: &Plan, budget: &Budget, out: &mut impl Write) -> io::Result<()> {
    // The position copies the map, at a byte a cell. Its history and `steps` grow with the plan.
    const BYTES_PER_STEP: usize = 3;
    let (rows, cols) = cave.size();
    let _reservation = budget
        .reserve(rows * cols + BYTES_PER_STEP * plan.steps().count())
        .map_err(limit_as_io_error)?;

    let mut position = Position::new(cave);
    print_position(&position, "start", out)?;
    // The steps since the last board that was printed.
    let mut steps = String::new();
    for (direction, _) in plan.steps() {
        let pushes_before = position.cost();
        if position.play(direction).is_err() {
            break;
        }
        if position.cost() == pushes_before {
            steps.push(direction.letter());
        } else {
            steps.push(direction.letter().to_ascii_uppercase());
            let heading = format!("push {}: {steps}", position.cost());
            print_position(&position, &heading, out)?;
            steps.clear();
        }
    }
    if !steps.is_empty() {
        print_position(&position, &format!("walk: {steps}"), out)?;
    }
    Ok(())
}

fn print_position(position: &Position, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let marks = TileMarks::new();
    let mark_at = |cell| marks.of(position.tile(cell));
    print_board(position.size(), heading, mark_at, out)
}

fn print_board<'a>(
    (rows, cols): (usize, usize),
    heading: &str,
    mark_at: impl Fn(Cell) -> &'a str,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "\n{heading}")?;
    for row in 0..rows {
        for col in 0..cols {
            out.write_all(mark_at(Cell::new(row, col)).as_bytes())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Sokoban's marks with their colours, formatted once for a whole board.
struct TileMarks {
    floor: String,
    wall: String,
    explorer: String,
    treasure: String,
    rock: String,
}

impl TileMarks {
    fn new() -> Self {
        Self {
            floor: styled(Style::new().dimmed(), '-').to_string(),
            wall: "#".into(),
            explorer: styled(MOVED_STYLE, '@').to_string(),
            treasure: styled(AnsiColor::Yellow.on_default().bold(), '.').to_string(),
            rock: styled(AnsiColor::Red.on_default().bold(), '$').to_string(),
        }
    }

    fn of(&self, tile: Option<Tile>) -> &str {
        match tile {
            Some(Tile::Floor) => &self.floor,
            Some(Tile::Wall) => &self.wall,
            Some(Tile::Explorer) => &self.explorer,
            Some(Tile::Treasure) => &self.treasure,
            Some(Tile::Rock) => &self.rock,
            None => "",
        }
    }
}
