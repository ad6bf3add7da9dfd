//! `gridwit dominoes` and `gridwit cycles`.

use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use clap::Args;

use super::batch::{self, Job};
use super::exit::Exit;
use super::options::{Common, parse_free, parse_size};
use super::output::as_io_error;
use crate::ask::count::{CountDetail, CountQuestion, Counted, Cycles, Dominoes, Wanted};
use crate::budget::Budget;
use crate::count::{Board, Modulus};
use crate::{Direction, FreeDigit};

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
    /// Read each line "rows cols", or the side of a square, as a full board, to the end or to "0 0"
    #[arg(long, conflicts_with = "free")]
    sizes: bool,
    /// Read grids of 0 and 1, in which this digit is free
    #[arg(long, value_name = "DIGIT", value_parser = parse_free)]
    free: Option<FreeDigit>,
    /// Print one of the things counted
    #[arg(long)]
    example: bool,
    /// If there is none, give a short reason where one is found
    #[arg(long)]
    why: bool,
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

struct Counting<'a, C> {
    flags: &'a CountCommand,
    checkpoint: Option<&'a Path>,
    counted: PhantomData<C>,
}

impl CountCommand {
    pub fn run_dominoes(&self) -> io::Result<Exit> {
        batch::run(&Counting::<Dominoes> { flags: self, checkpoint: None, counted: PhantomData })
    }
}

impl CyclesCommand {
    pub fn run(&self) -> io::Result<Exit> {
        batch::run(&Counting::<Cycles> {
            flags: &self.count,
            checkpoint: self.checkpoint.as_deref(),
            counted: PhantomData,
        })
    }
}

impl<C: Counted> Job for Counting<'_, C> {
    type Question = CountQuestion<C>;

    fn question(&self) -> CountQuestion<C> {
        let CountCommand { modulus, size, sizes, free, example, why, ref common } = *self.flags;
        let wanted = if example || common.draw.is_some() { Wanted::CountAndExample } else { Wanted::Count };
        CountQuestion {
            wanted,
            why,
            modulus,
            free,
            sizes,
            size,
            checkpoint: self.checkpoint.map(Path::to_owned),
            counted: PhantomData,
        }
    }

    fn common(&self) -> &Common {
        &self.flags.common
    }

    fn single_puzzle_flag(&self) -> Option<&'static str> {
        self.checkpoint.map(|_| "--checkpoint")
    }

    fn other_input(&self) -> Option<&Path> {
        self.checkpoint
    }

    /// A domino is `<>`, or `^` over `v`; a cycle is drawn in box characters.
    fn print_more(
        &self,
        board: &Board,
        detail: &CountDetail<C::Part>,
        budget: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()> {
        // By the set of directions in which a cell is joined.
        const MARKS: [&str; 13] = ["#", "v", "<", "└", "^", "│", "┌", " ", ">", "┘", "─", " ", "┐"];
        let example = match detail.example.as_ref().filter(|_| self.flags.example) {
            None => return Ok(()),
            Some(None) => return writeln!(out, "there is no {}", C::NAME),
            Some(Some(example)) => example,
        };
        let (rows, cols) = board.size();
        let _memory = budget.claim(rows * cols).map_err(as_io_error)?;
        let mut joined = vec![0u8; rows * cols];
        for (from, to) in C::links(example).flat_map(|[a, b]| [(a, b), (b, a)]) {
            let leads = |direction: &Direction| from.shifted(direction.delta(), (rows, cols)) == Some(to);
            joined[from.index(cols)] |= Direction::ALL.iter().position(leads).map_or(0, |direction| 1 << direction);
        }
        for row in joined.chunks(cols) {
            row.iter().try_for_each(|&set| out.write_all(MARKS[usize::from(set)].as_bytes()))?;
            writeln!(out)?;
        }
        Ok(())
    }
}
