//! `gridwit cave`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::Args;

use super::batch::Job;
use super::options::Common;
use super::output::as_io_error;
use super::search::PlanOptions;
use super::terminal::{MOVER, styled};
use crate::Cell;
use crate::api::cave::{CaveDetail, CaveQuestion};
use crate::cave::{Cave, Position, Tile};
use crate::runtime::budget::Budget;
use crate::runtime::reason::counted;

pub(super) const EXAMPLE: &str = "A map is rows of 0 floor, 1 wall, 2 explorer, 3 treasure and 4 rock, or Sokoban's XSB.\n\n\
    Example:\n  printf '110131\\n104040\\n100101\\n200000\\n' | gridwit cave --plan";

#[derive(Args)]
pub(super) struct CaveCommand {
    #[command(flatten)]
    plans: PlanOptions,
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
    common: Common,
}

impl Job for CaveCommand {
    type Question = CaveQuestion;

    fn question(&self) -> CaveQuestion {
        let Self {
            verify,
            why,
            strip,
            count_plans,
            ..
        } = *self;
        let reach = why && (self.plans.show || self.common.draw.is_some());
        let (proof, check) = (self.proof.clone(), self.plans.given());
        CaveQuestion {
            marks: self.common.marks(),
            verify,
            proof,
            why,
            reach,
            strip,
            count_plans,
            check_proof: None,
            check,
        }
    }

    fn single_puzzle_flag(&self) -> Option<&'static str> {
        self.proof.as_ref().map(|_| "--proof")
    }

    fn other_output(&self) -> Option<&Path> {
        self.proof.as_deref()
    }

    fn common(&self) -> &Common {
        &self.common
    }

    fn plan_options(&self) -> Option<&PlanOptions> {
        Some(&self.plans)
    }

    /// It adds the explorer's reach.
    fn shows_in_json(&self) -> bool {
        self.why
    }

    /// The board after each push, as far as the plan is legal.
    fn print_more(
        &self,
        cave: &Cave,
        detail: &CaveDetail,
        budget: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let Some(plans) = &detail.plans {
            writeln!(
                out,
                "{plans} cheapest {}",
                if plans.to_u64() == Some(1) {
                    "plan"
                } else {
                    "plans"
                }
            )?;
        }
        if let Some(map) = &detail.stripped {
            out.write_all(map.as_bytes())?;
        }
        if let Some(core) = &detail.core {
            print_core(core, out)?;
            if self.plans.show {
                print_why(cave, core, detail.reach.as_deref(), out)?;
            }
        }
        let Some(plan) = detail.plan.as_ref().filter(|_| self.plans.show) else {
            return Ok(());
        };
        let _memory = budget
            .reserve(cave.size().0 * cave.size().1 + 3 * plan.steps().count())
            .map_err(as_io_error)?;
        let (mut position, mut steps) = (Position::new(cave), String::new());
        print_board(&position, "start", out)?;
        for (direction, _) in plan.steps() {
            let pushes = position.cost();
            if position.play(direction).is_err() {
                break;
            } else if position.cost() == pushes {
                steps.push(direction.letter());
            } else {
                steps.push(direction.letter().to_ascii_uppercase());
                print_board(
                    &position,
                    &format!("push {}: {}", position.cost(), std::mem::take(&mut steps)),
                    out,
                )?;
            }
        }
        if steps.is_empty() {
            Ok(())
        } else {
            print_board(&position, &format!("walk: {steps}"), out)
        }
    }
}

fn print_core(core: &[Cell], out: &mut impl Write) -> io::Result<()> {
    if core.is_empty() {
        return writeln!(out, "no rock matters");
    }
    write!(out, "forced by {}:", counted(core.len(), "rock"))?;
    core.iter().try_for_each(|rock| write!(out, " {rock}"))?;
    writeln!(out)
}

/// In the order of the tiles.
fn tile_marks() -> [String; 5] {
    let (treasure, rock) = (
        AnsiColor::Yellow.on_default().bold(),
        AnsiColor::Red.on_default().bold(),
    );
    let marks = [
        (Style::new().dimmed(), '-'),
        (Style::new(), '#'),
        (MOVER, '@'),
        (treasure, '.'),
        (rock, '$'),
    ];
    marks.map(|(style, mark)| styled(style, mark).to_string())
}

fn print_marks<'a>(
    (rows, cols): (usize, usize),
    heading: &str,
    mark: impl Fn(Cell) -> &'a str,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "\n{heading}")?;
    for row in 0..rows {
        (0..cols).try_for_each(|col| out.write_all(mark(Cell::new(row, col)).as_bytes()))?;
        writeln!(out)?;
    }
    Ok(())
}

fn print_board(position: &Position, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let marks = tile_marks();
    print_marks(
        position.size(),
        heading,
        |cell| position.tile(cell).map_or("", |tile| &marks[tile as usize]),
        out,
    )
}

fn print_why(
    cave: &Cave,
    core: &[Cell],
    reach: Option<&[Cell]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (marks, idle) = (tile_marks(), styled(Style::new().dimmed(), 'o').to_string());
    let reached = styled(AnsiColor::Cyan.on_default(), '~').to_string();
    let mark = |cell: Cell| match cave.tile(cell) {
        Some(Tile::Rock) if core.binary_search(&cell).is_err() => &idle[..],
        Some(Tile::Floor) if reach.is_some_and(|reach| reach.binary_search(&cell).is_ok()) => {
            &reached
        }
        tile => tile.map_or("", |tile| &marks[tile as usize]),
    };
    let heading = format!(
        "why: $ matters, o does not{}",
        reach.map_or("", |_| ", ~ is floor that can be reached")
    );
    print_marks(cave.size(), &heading, mark, out)
}
