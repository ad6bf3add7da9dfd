//! `gridwit route`.

use std::io::{self, BufRead, IsTerminal, Write};

use clap::Args;

use super::batch::Job;
use super::options::{Common, parse_cell, parse_free, parse_size};
use super::output::as_io_error;
use super::search::PlanOptions;
use super::terminal::MOVER;
use crate::api::route::{Place, RouteDetail, RoutePuzzle, RouteQuestion};
use crate::draw::Format;
use crate::route::squares::is_square;
use crate::route::{Distances, Map, Piece, Plan, Route};
use crate::runtime::budget::Budget;
use crate::{Cell, FreeDigit, InputError};

pub(super) const EXAMPLE: &str = "A map is rows of . free, # forbidden, S start and T target, or a Moving AI .map file. Lines \
    such as \"e2 e4\" are routes on a chessboard.\n\n\
    Example:\n  gridwit route --size 8x8 --piece knight --from a1 --to h8 --plan";

#[derive(Args)]
pub(super) struct RouteCommand {
    /// king, knight, wazir (four directions), or any leaper as A,B [default: what the file says, or king]
    #[arg(long)]
    piece: Option<Piece>,
    /// Start here rather than on S: a row and a column from 1, or a chess square
    #[arg(long, value_name = "ROW,COL", value_parser = parse_place)]
    from: Option<Place>,
    /// End here rather than on T
    #[arg(long, value_name = "ROW,COL", value_parser = parse_place)]
    to: Option<Place>,
    /// Use an open board of this size: in place of a file, or for a file of chess squares
    #[arg(long, value_name = "RxC", value_parser = parse_size, conflicts_with = "marks")]
    size: Option<(usize, usize)>,
    /// Read grids of 0 and 1, in which this digit is free
    #[arg(long, value_name = "DIGIT", value_parser = parse_free, conflicts_with = "size")]
    free: Option<FreeDigit>,
    /// Print the distance of every cell from the start; with no target, the answer is the largest
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    distances: bool,
    /// If there is no route, say which region the piece is confined to
    #[arg(long, conflicts_with_all = ["check", "echo"])]
    why: bool,
    #[command(flatten)]
    plans: PlanOptions,
    #[command(flatten)]
    common: Common,
}

fn parse_place(text: &str) -> Result<Place, &'static str> {
    let cell = parse_cell(text).ok();
    let square = || is_square(text).then(|| Place::Square(text.to_owned()));
    cell.map(Place::Cell)
        .or_else(square)
        .ok_or("expected ROW,COL, both counted from 1, or a square such as e2")
}

impl Job for RouteCommand {
    type Question = RouteQuestion;

    fn question(&self) -> RouteQuestion {
        let Self {
            piece,
            size,
            free,
            distances,
            why,
            ..
        } = *self;
        let (start, target) = (self.from.clone(), self.to.clone());
        RouteQuestion {
            piece,
            start,
            target,
            free,
            marks: self.common.marks(),
            size,
            distances,
            why,
            check: self.plans.given(),
        }
    }

    fn common(&self) -> &Common {
        &self.common
    }

    fn plan_options(&self) -> Option<&PlanOptions> {
        Some(&self.plans)
    }

    fn has_distances(&self) -> bool {
        true
    }

    fn check_puzzle(&self, puzzle: &RoutePuzzle) -> Result<(), InputError> {
        if puzzle.map.target().is_none() {
            // --distances needs no target, but these flags are about the route to one.
            let needs_route = self.plans.plan || self.plans.show || self.why;
            return if needs_route {
                puzzle.route().map(drop)
            } else {
                Ok(())
            };
        }
        let is_animated = matches!(self.common.draw, Some((_, Format::Gif)));
        if is_animated && self.common.look.look().numbers {
            return Err(InputError::new(
                "--numbers needs a still picture: draw the route as .svg or .png",
            ));
        }
        Ok(())
    }

    /// A size with an end is a whole question. A size alone, or squares alone, are one only if no input comes.
    fn prefers_input(&self) -> bool {
        // These say how to read a map, so there must be one.
        if self.free.is_some() || !self.common.marks().is_empty() {
            return true;
        }
        let is_whole = self.size.is_some() && (self.from.is_some() || self.to.is_some());
        !is_whole
            && !io::stdin().is_terminal()
            && io::stdin()
                .lock()
                .fill_buf()
                .is_ok_and(|bytes| !bytes.is_empty())
    }

    fn print_more(
        &self,
        puzzle: &RoutePuzzle,
        detail: &RouteDetail,
        budget: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let Some(plan) = detail.plan.as_ref().filter(|_| self.plans.show) {
            show(
                &puzzle.route().map_err(io::Error::other)?,
                plan,
                budget,
                out,
            )?;
        }
        if let Some(reason) = detail.why.as_ref().filter(|_| self.plans.show) {
            show_region(
                &puzzle.route().map_err(io::Error::other)?,
                &reason.cells,
                out,
            )?;
        }
        detail
            .distances
            .as_ref()
            .map_or(Ok(()), |table| print_table(&puzzle.map, table, out))
    }
}

fn print_cells<W: Write>(
    map: &Map,
    out: &mut W,
    mut print: impl FnMut(Cell, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    let (rows, cols) = map.size();
    for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
        print(cell, out)?;
        out.write_all(if cell.col + 1 == cols { b"\n" } else { b" " })?;
    }
    Ok(())
}

/// Several times as fast as `{number:>width$}`, which shows in a table of millions.
fn print_number(number: u64, width: usize, out: &mut impl Write) -> io::Result<()> {
    const SPACES: [u8; 20] = [b' '; 20];
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    out.write_all(&SPACES[..width.saturating_sub(digits.len())])?;
    out.write_all(digits)
}

fn print_table(map: &Map, table: &Distances, out: &mut impl Write) -> io::Result<()> {
    let width = table.farthest().to_string().len();
    let [unreached, forbidden] = ['X', '#'].map(|mark| format!("{mark:>width$}"));
    print_cells(map, out, |cell, out| match table.get(cell) {
        Some(distance) => print_number(distance, width, out),
        None => out.write_all(
            if map.is_free(cell) {
                &unreached
            } else {
                &forbidden
            }
            .as_bytes(),
        ),
    })
}

fn show_region(route: &Route, region: &[Cell], out: &mut impl Write) -> io::Result<()> {
    print_cells(route.map(), out, |cell, out| {
        out.write_all(match cell {
            _ if cell == route.start() => b"S",
            _ if cell == route.target() => b"T",
            _ if region.binary_search(&cell).is_ok() => b"~",
            _ if route.map().is_free(cell) => b".",
            _ => b"#",
        })
    })
}

/// Nothing but the piece moves, so one board with the moves numbered shows them all.
fn show(route: &Route, plan: &Plan, budget: &Budget, out: &mut impl Write) -> io::Result<()> {
    const UNVISITED: u32 = 0;
    let (map, mut visited) = (route.map(), 0);
    let (rows, cols) = map.size();
    let _memory = budget
        .reserve(rows * cols * size_of::<u32>())
        .map_err(as_io_error)?;
    // One more than each cell's number. The last visit counts, but the start stays 0.
    let mut counts = vec![UNVISITED; rows * cols];
    for (cell, count) in route.moves_of(plan).zip(2..).chain([(route.start(), 1)]) {
        if cell.row < rows && cell.col < cols {
            visited +=
                usize::from(std::mem::replace(&mut counts[cell.index(cols)], count) == UNVISITED);
        }
    }
    let (width, style, reset) = (
        visited.to_string().len(),
        MOVER.to_string(),
        format!("{MOVER:#}"),
    );
    let [target, free, forbidden] = ['T', '.', '#'].map(|mark| format!("{mark:>width$}"));
    print_cells(map, out, |cell, out| match counts[cell.index(cols)] {
        UNVISITED if cell == route.target() => out.write_all(target.as_bytes()),
        UNVISITED => out.write_all(if map.is_free(cell) { &free } else { &forbidden }.as_bytes()),
        count => {
            out.write_all(style.as_bytes())?;
            print_number((count - 1).into(), width, out)?;
            out.write_all(reset.as_bytes())
        }
    })
}
