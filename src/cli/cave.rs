//! `gridwit cave`.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use clap::Args;

use super::batch::Job;
use super::options::Common;
use super::output::as_io_error;
use super::search::PlanOptions;
use super::terminal::{MOVER, styled};
use crate::Cell;
use crate::ask::cave::{CaveDetail, CaveQuestion};
use crate::budget::Budget;
use crate::cave::{Cave, Position};

pub(super) const EXAMPLE: &str = "A map is rows of 0 floor, 1 wall, 2 explorer, 3 treasure and 4 rock, or Sokoban's XSB.\n\n\
    Example:\n  printf '110131\\n104040\\n100101\\n200000\\n' | gridwit cave --plan";

#[derive(Args)]
pub(super) struct CaveCommand {
    #[command(flatten)]
    plans: PlanOptions,
    /// Have an independent checker confirm the minimum or the X
    #[arg(long, conflicts_with = "check")]
    verify: bool,
    #[command(flatten)]
    common: Common,
}

impl Job for CaveCommand {
    type Question = CaveQuestion;

    fn question(&self) -> CaveQuestion {
        CaveQuestion { verify: self.verify, check: self.plans.given() }
    }

    fn common(&self) -> &Common {
        &self.common
    }

    fn plan_options(&self) -> Option<&PlanOptions> {
        Some(&self.plans)
    }

    /// The board after each push, as far as the plan is legal.
    fn print_more(&self, cave: &Cave, detail: &CaveDetail, budget: &Budget, out: &mut impl Write) -> io::Result<()> {
        let Some(plan) = detail.plan.as_ref().filter(|_| self.plans.show) else { return Ok(()) };
        let _memory = budget.claim(cave.size().0 * cave.size().1 + 3 * plan.steps().count()).map_err(as_io_error)?;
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
                print_board(&position, &format!("push {}: {}", position.cost(), std::mem::take(&mut steps)), out)?;
            }
        }
        if steps.is_empty() { Ok(()) } else { print_board(&position, &format!("walk: {steps}"), out) }
    }
}

fn print_board(position: &Position, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let (treasure, rock) = (AnsiColor::Yellow.on_default().bold(), AnsiColor::Red.on_default().bold());
    // In the order of the tiles.
    let marks = [(Style::new().dimmed(), '-'), (Style::new(), '#'), (MOVER, '@'), (treasure, '.'), (rock, '$')];
    let (marks, (rows, cols)) = (marks.map(|(style, mark)| styled(style, mark).to_string()), position.size());
    writeln!(out, "\n{heading}")?;
    for row in 0..rows {
        let mut tiles = (0..cols).filter_map(|col| position.tile(Cell::new(row, col)));
        tiles.try_for_each(|tile| out.write_all(marks[tile as usize].as_bytes()))?;
        writeln!(out)?;
    }
    Ok(())
}
