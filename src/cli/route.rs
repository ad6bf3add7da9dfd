//! `gridwit route`.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::time::Instant;

use clap::Args;

use super::batch::{self, Job};
use super::options::{Common, pair, parse_size};
use super::reply::{Exit, Reply, raw_json};
use super::search::{PlanOptions, Search};
use super::terminal::styled;
use crate::draw::Format;
use crate::route::{Distances, Map, Piece, Plan, Route};
use crate::{Cell, Entry, InputError, Limits, PlanError, Stats};

pub(super) const EXAMPLE: &str = "A map is rows of . free, # forbidden, S start and T target, or a Moving AI .map file.\n\n\
    Example:\n  gridwit route --size 8x8 --piece knight --from 1,1 --to 8,8 --plan";

#[derive(Args)]
pub(super) struct RouteCommand {
    /// king, knight, wazir (four directions), or any leaper as A,B
    #[arg(long, default_value = "king")]
    piece: Piece,
    /// Start here rather than on S; rows and columns count from 1
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    from: Option<Cell>,
    /// End here rather than on T
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    to: Option<Cell>,
    /// Use an open board of this size, in place of a file
    #[arg(long, value_name = "RxC", value_parser = parse_size, conflicts_with = "files")]
    size: Option<(usize, usize)>,
    /// Print the distance of every cell from the start; with no target, the answer is the largest
    #[arg(long, conflicts_with = "check")]
    distances: bool,
    #[command(flatten)]
    plans: PlanOptions,
    #[command(flatten)]
    common: Common,
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = pair(text, &[',']).and_then(|(row, col)| Some(Cell::new(row.checked_sub(1)?, col.checked_sub(1)?)));
    cell.ok_or("expected ROW,COL, both counted from 1")
}

pub(super) enum Question {
    Route(Route),
    /// Only the table, for a map without a target.
    Distances(Map),
}

impl RouteCommand {
    pub fn run(&self) -> io::Result<Exit> {
        batch::run(self, &self.common)
    }

    fn asker(&self) -> impl Fn(Map) -> Result<Question, InputError> + use<> {
        let Self { piece, from, to, distances, .. } = *self;
        move |map| {
            if distances && to.is_none() && !map.has_target() {
                Ok(Question::Distances(map))
            } else {
                map.route(piece, from, to).map(Question::Route)
            }
        }
    }

    fn add_table<'a>(&self, reply: &mut Reply<'a>, map: &'a Map, table: Distances) {
        let (rows, cols) = map.size();
        let row_of = move |row: usize| (0..cols).map(move |col| Cell::new(row, col));
        if self.common.json {
            let numbers = |row| row_of(row).map(|cell| table.get(cell)).collect::<Vec<_>>();
            return reply.long_fields.push(("distances", raw_json((0..rows).map(numbers))));
        }
        let width = table.farthest().to_string().len();
        reply.details.push(Box::new(move |out| {
            let entry = |cell: Cell| match table.get(cell) {
                Some(distance) => format!("{distance:>width$}"),
                None => format!("{:>width$}", if map.is_free(cell) { 'X' } else { '#' }),
            };
            (0..rows).try_for_each(|row| writeln!(out, "{}", row_of(row).map(entry).collect::<Vec<_>>().join(" ")))
        }));
    }
}

impl Job for RouteCommand {
    type Puzzle = Question;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Box<dyn Iterator<Item = Entry<Question>> + 'a> {
        let ask = self.asker();
        Box::new(
            Map::read_all(input).map(move |Entry { title, puzzle }| Entry { title, puzzle: puzzle.and_then(&ask) }),
        )
    }

    fn given(&self) -> Option<(String, Result<Question, InputError>)> {
        self.size.map(|(rows, cols)| (format!("{rows}x{cols}"), Map::open(rows, cols).and_then(self.asker())))
    }

    fn answer<'a>(&'a self, question: &'a Question, limits: &Limits) -> Reply<'a> {
        let began = Instant::now();
        let (map, reply) = match question {
            Question::Route(route) => {
                let solved = || self.plans.reply(route, route.solve(limits), self.common.json);
                (&route.map, Some(self.plans.checked(route).unwrap_or_else(solved)))
            }
            Question::Distances(map) => (map, None),
        };
        let reply = match reply {
            Some(reply) if !self.distances || reply.exit != Exit::Answered => return reply,
            other => other,
        };
        match map.distances(self.piece, self.from, &limits.after(began.elapsed())) {
            Err(error) => Reply::error(&error),
            Ok(Err(limit)) => Reply::unknown(limit, " distances"),
            Ok(Ok(table)) => {
                let mut reply = reply.unwrap_or_else(|| Reply::new("solved", table.farthest()));
                reply.set("farthest", table.farthest());
                reply.set_stats(Stats { elapsed: began.elapsed(), ..reply.stats.clone().unwrap_or_default() });
                self.add_table(&mut reply, map, table);
                reply
            }
        }
    }
}

impl Search for Route {
    type Plan = Plan;

    fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        Self::replay(self, plan)
    }

    fn draw(&self, plan: Option<&Plan>, format: Format, title: &str) -> io::Result<Vec<u8>> {
        format.render(&(self, plan), title)
    }

    fn plan_json(plan: &Plan) -> String {
        raw_json(plan.cells().map(|cell| [cell.row + 1, cell.col + 1]))
    }

    /// Nothing but the piece moves, so one board with the moves numbered shows them all.
    fn show(&self, plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
        let skipped = usize::from(plan.cells().next() != Some(self.start));
        let numbers: HashMap<Cell, usize> = plan.cells().zip(skipped..).chain([(self.start, 0)]).collect();
        let (width, (rows, cols)) = (numbers.len().to_string().len(), self.map.size());
        let entry = |cell: Cell| match numbers.get(&cell) {
            Some(number) => styled("1;36", &format!("{number:>width$}")),
            None => format!(
                "{:>width$}",
                if cell == self.target {
                    'T'
                } else if self.map.is_free(cell) {
                    '.'
                } else {
                    '#'
                }
            ),
        };
        (0..rows).try_for_each(|row| {
            writeln!(out, "{}", (0..cols).map(|col| entry(Cell::new(row, col))).collect::<Vec<_>>().join(" "))
        })
    }
}
