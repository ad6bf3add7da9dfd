//! `gridwit dominoes` and `gridwit cycles`.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::Value;

use super::batch::{self, Job};
use super::options::{Common, parse_size};
use super::reply::{Exit, Reply, cells_json};
use crate::budget::Budget;
use crate::count::{Board, CycleCount, Modulus, Notation, Tally};
use crate::draw::{Joined, links};
use crate::{Cell, Direction, Entry, InputError, Limit, Limits};

pub(super) const DOMINOES_EXAMPLE: &str = "A board is rows of . free and # forbidden.\n\n\
    Example:\n  gridwit dominoes --size 8x8";
pub(super) const CYCLES_EXAMPLE: &str = "A board is rows of . free and # forbidden.\n\n\
    Example:\n  gridwit cycles --size 15x100 --mod 1e9+7";

#[derive(Args)]
pub(super) struct CountCommand {
    /// Count modulo M, from 1 to 2^63 [default: exactly]
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<Modulus>,
    /// Count on a full board of this size, in place of a file
    #[arg(long, value_name = "RxC", value_parser = parse_size, conflicts_with_all = ["files", "sizes", "free"])]
    size: Option<(usize, usize)>,
    /// Read each line "rows cols" as a full board, to the end or to "0 0"
    #[arg(long, conflicts_with = "free")]
    sizes: bool,
    /// Read grids of 0 and 1, in which this digit is free
    #[arg(long, value_name = "DIGIT", value_parser = ["0", "1"])]
    free: Option<String>,
    /// Print one of the things counted
    #[arg(long)]
    example: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub(super) struct CyclesCommand {
    /// Save the work here every minute and at a limit, and go on from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with = "sizes")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    count: CountCommand,
}

/// What to count, and what to give besides.
pub(super) struct Counter<'a> {
    pub counts_cycles: bool,
    pub modulus: Option<Modulus>,
    pub prints_example: bool,
    pub draws: bool,
    pub checkpoint: Option<&'a Path>,
}

struct Counting<'a> {
    options: &'a CountCommand,
    counter: Counter<'a>,
}

impl CountCommand {
    pub fn run_dominoes(&self) -> io::Result<Exit> {
        self.run(false, None)
    }

    fn run(&self, counts_cycles: bool, checkpoint: Option<&Path>) -> io::Result<Exit> {
        let counter = Counter {
            counts_cycles,
            modulus: self.modulus,
            prints_example: self.example,
            draws: self.common.draw.is_some(),
            checkpoint,
        };
        batch::run(&Counting { options: self, counter }, &self.common)
    }
}

impl CyclesCommand {
    pub fn run(&self) -> io::Result<Exit> {
        self.count.run(true, self.checkpoint.as_deref())
    }
}

impl Job for Counting<'_> {
    type Puzzle = Board;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Box<dyn Iterator<Item = Entry<Board>> + 'a> {
        let notation = match self.options.free.as_deref() {
            Some("0") => Notation::ZeroIsFree,
            Some(_) => Notation::OneIsFree,
            None if self.options.sizes => Notation::Sizes,
            None => Notation::Marks,
        };
        Box::new(Board::read_all(input, notation))
    }

    fn given(&self) -> Option<(String, Result<Board, InputError>)> {
        self.options.size.map(|(rows, cols)| (format!("{rows}x{cols}"), Board::full(rows, cols)))
    }

    fn single_puzzle_option(&self) -> Option<&'static str> {
        self.counter.checkpoint.map(|_| "--checkpoint")
    }

    fn answer<'a>(&'a self, board: &'a Board, limits: &Limits) -> Reply<'a> {
        self.counter.answer(board, limits)
    }
}

impl Counter<'_> {
    pub fn answer<'a>(&self, board: &'a Board, limits: &Limits) -> Reply<'a> {
        let (modulus, is_cycle) = (self.modulus, self.counts_cycles);
        let mut reply = match self.checkpoint {
            Some(path) => with_checkpoint(board, modulus, limits, path),
            None if is_cycle => tally_reply(board.count_cycles(modulus, limits)),
            None => tally_reply(board.count_dominoes(modulus, limits)),
        };
        let mut cells = Vec::new();
        if (self.prints_example || self.draws) && reply.exit == Exit::Answered {
            let is_zero = modulus.is_none() && reply.answer.as_deref() == Some("0");
            let left = limits.after(reply.stats.as_ref().map_or(Duration::ZERO, |stats| stats.elapsed));
            match if is_zero { Ok(None) } else { example(board, is_cycle, &left) } {
                Err(limit) => reply.cut_short("no example was found", limit),
                Ok(example) => {
                    cells = example.clone().unwrap_or_default();
                    if self.prints_example {
                        add_example(&mut reply, board, is_cycle, example);
                    }
                }
            }
        }
        reply.picture =
            Some(Box::new(move |format, title| format.render(&Joined { board, cells: &cells, is_cycle }, title)));
        reply
    }
}

fn tally_reply<'a>(tally: Tally) -> Reply<'a> {
    let mut reply = match tally.count.map(|count| count.to_string()) {
        Ok(count) => {
            let mut reply = Reply::new("solved", &count);
            reply.set("count", count);
            reply
        }
        Err(limit) => Reply::unknown(limit, ""),
    };
    reply.set_stats(tally.stats);
    reply
}

/// A cycle's cells in order, or a tiling's cells two by two.
fn example(board: &Board, is_cycle: bool, limits: &Limits) -> Result<Option<Vec<Cell>>, Limit> {
    if is_cycle { board.example_cycle(limits) } else { Ok(board.example_tiling(limits)?.map(Vec::into_flattened)) }
}

fn add_example<'a>(reply: &mut Reply<'a>, board: &'a Board, is_cycle: bool, example: Option<Vec<Cell>>) {
    match example {
        None => {
            reply.set("example", Value::Null);
            reply
                .details
                .push(Box::new(move |out| writeln!(out, "there is no {}", if is_cycle { "cycle" } else { "tiling" })));
        }
        Some(cells) => {
            reply.set("example", if is_cycle { cells_json(&cells) } else { cells.chunks(2).map(cells_json).collect() });
            reply.details.push(Box::new(move |out| print_links(board, links(&cells, is_cycle), out)));
        }
    }
}

/// A domino is `<>`, or `^` over `v`; a cycle is drawn in box characters.
fn print_links(board: &Board, links: impl Iterator<Item = [Cell; 2]>, out: &mut dyn Write) -> io::Result<()> {
    // By the set of directions in which a cell is joined.
    const MARKS: [char; 13] = ['#', 'v', '<', '└', '^', '│', '┌', ' ', '>', '┘', '─', ' ', '┐'];
    let (rows, cols) = board.size();
    let mut joined = vec![0u8; rows * cols];
    for (from, to) in links.flat_map(|[a, b]| [(a, b), (b, a)]) {
        let leads = |direction: &Direction| from.shifted(direction.delta(), (rows, cols)) == Some(to);
        joined[from.index(cols)] |= Direction::ALL.iter().position(leads).map_or(0, |direction| 1 << direction);
    }
    joined
        .chunks(cols)
        .try_for_each(|row| writeln!(out, "{}", row.iter().map(|&set| MARKS[usize::from(set)]).collect::<String>()))
}

fn with_checkpoint<'a>(board: &Board, modulus: Option<Modulus>, limits: &Limits, path: &Path) -> Reply<'a> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Reply::error(&InputError::new(format!("checkpoint {}: {cause}", path.display())))
    };
    let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let mut count = CycleCount::new(board, modulus);
    // Better to learn now than after hours that the file cannot be written.
    let ready = tempfile::NamedTempFile::new_in(folder).and_then(|_| match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        opened => count.resume(BufReader::new(opened?)).map_err(io::Error::other),
    });
    if let Err(error) = ready {
        return refuse(&error);
    }
    let (mut due, mut saved) = (Instant::now() + Duration::from_secs(60), None);
    let tally = count.run(&Budget::new(limits), &mut |snapshot, is_final| {
        let began = Instant::now();
        if is_final || began >= due {
            saved = Some(tempfile::NamedTempFile::new_in(folder).and_then(|file| {
                snapshot.write(BufWriter::new(&file))?;
                file.as_file().sync_all()?;
                Ok(file.persist(path).map(drop)?)
            }));
            due = Instant::now() + Duration::from_secs(60).max(10 * began.elapsed());
        }
    });
    let mut reply = tally_reply(tally);
    match saved {
        _ if reply.exit == Exit::Answered => drop(fs::remove_file(path)),
        Some(Ok(())) => reply.notes.push(format!("saved in {}: the same command goes on from there", path.display())),
        Some(Err(error)) => reply.notes.push(format!("the checkpoint {} could NOT be saved: {error}", path.display())),
        None => {}
    }
    reply
}
