//! `gridwit cave`.

use std::io::{self, Read, Write};

use clap::Args;

use super::batch::{self, Job};
use super::options::Common;
use super::reply::{Exit, Reply};
use super::search::{PlanOptions, Search};
use super::terminal::styled;
use crate::cave::{Cave, Game, Plan, Tile, Verification};
use crate::draw::Format;
use crate::{Cell, Entry, Limits, PlanError};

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

impl CaveCommand {
    pub fn run(&self) -> io::Result<Exit> {
        batch::run(self, &self.common)
    }
}

impl Job for CaveCommand {
    type Puzzle = Cave;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Box<dyn Iterator<Item = Entry<Cave>> + 'a> {
        Box::new(Cave::read_all(input))
    }

    fn answer<'a>(&'a self, cave: &'a Cave, limits: &Limits) -> Reply<'a> {
        if !self.verify {
            return self
                .plans
                .checked(cave)
                .unwrap_or_else(|| self.plans.reply(cave, cave.solve(limits), self.common.json));
        }
        let (outcome, verification) = cave.solve_verified(limits);
        let mut reply = self.plans.reply(cave, outcome, self.common.json);
        reply.set("verified", matches!(verification, Verification::Confirmed { .. }));
        let (exit, note) = match verification {
            Verification::Confirmed { size: 0 } => (Exit::Answered, "verified by the first-entry bound alone".into()),
            Verification::Confirmed { size } => (Exit::Answered, format!("verified: a proof of {size} lessons holds")),
            Verification::Unfinished(limit) => (Exit::Limit, format!("not verified: {limit}")),
            Verification::Rejected(fault) => {
                (Exit::CheckFailed, format!("NOT verified, which is a bug in gridwit: {fault}"))
            }
        };
        reply.exit = reply.exit.max(exit);
        reply.notes.push(note);
        reply
    }
}

impl Search for Cave {
    type Plan = Plan;

    fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        Self::replay(self, plan)
    }

    fn draw(&self, plan: Option<&Plan>, format: Format, title: &str) -> io::Result<Vec<u8>> {
        format.render(&(self, plan), title)
    }

    fn plan_json(plan: &Plan) -> String {
        format!("\"{plan}\"")
    }

    fn show(&self, plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
        let (mut game, mut steps, mut pushes) = (Game::new(self), String::new(), 0);
        print_board(self, &game, "start", out)?;
        for (direction, _) in plan.steps() {
            let Ok(is_push) = game.step(direction) else { break };
            steps.push(if is_push { direction.letter().to_ascii_uppercase() } else { direction.letter() });
            if is_push {
                pushes += 1;
                print_board(self, &game, &format!("push {pushes}: {}", std::mem::take(&mut steps)), out)?;
            }
        }
        if steps.is_empty() { Ok(()) } else { print_board(self, &game, &format!("walk: {steps}"), out) }
    }
}

fn print_board(cave: &Cave, game: &Game<'_>, heading: &str, out: &mut dyn Write) -> io::Result<()> {
    let marks =
        [("2", "-"), ("0", "#"), ("1;36", "@"), ("1;33", "."), ("1;31", "$")].map(|(style, mark)| styled(style, mark));
    let (rows, cols) = cave.size();
    writeln!(out, "\n{heading}")?;
    for row in 0..rows {
        let tiles = (0..cols).map(|col| game.tile(Cell::new(row, col)));
        writeln!(out, "{}", tiles.map(|tile: Tile| marks[tile as usize].as_str()).collect::<String>())?;
    }
    Ok(())
}
