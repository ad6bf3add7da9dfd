//! The checkpoint format, which `docs/formats.md` describes. What one release writes, every later one must read.

use std::io::{self, Read, Write};

use super::brackets::Word;
use super::course::Course;
use super::{CycleCount, Milestone, Snapshot, dense};
use crate::InputError;
use crate::count::Board;

const MAGIC: &[u8; 16] = b"gridwit cycles\n\0";
const VERSION: u64 = 1;
const UNKNOWN: u64 = u64::MAX;

/// A reader or writer that keeps the checksum of what has passed.
struct Summed<T>(T, crc32fast::Hasher);

impl<W: Write> Summed<W> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.1.update(bytes);
        self.0.write_all(bytes)
    }

    fn put_numbers(&mut self, numbers: &[u64]) -> io::Result<()> {
        numbers.iter().try_for_each(|number| self.put(&number.to_le_bytes()))
    }
}

impl<R: Read> Summed<R> {
    fn take<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes)?;
        self.1.update(&bytes);
        Ok(bytes)
    }

    fn number(&mut self) -> io::Result<u64> {
        self.take().map(u64::from_le_bytes)
    }

    /// As many items as the next number says. A damaged length runs into the end of the file, not out of memory.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> io::Result<T>) -> io::Result<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }
}

impl Snapshot<'_> {
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let (Course { board, is_transposed, is_dense, .. }, milestone) = (self.course, self.milestone);
        let mut out = Summed(out, crc32fast::Hasher::new());
        out.put(MAGIC)?;
        out.put_numbers(&[VERSION, self.modulus.unwrap_or(0), u64::from(*is_transposed), u64::from(*is_dense)])?;
        out.put_numbers(&[milestone.bits.unwrap_or(UNKNOWN), milestone.stage as u64, milestone.halvings as u64])?;
        out.put_numbers(&[board.cols as u64, board.free.len() as u64])?;
        board.free.iter().try_for_each(|&free| out.put(&[free.into()]))?;
        out.put_numbers(&[milestone.residues.len() as u64])?;
        out.put_numbers(&milestone.residues)?;
        out.put_numbers(&[self.sweep.counters(milestone.stage).count() as u64])?;
        for (word, value) in self.sweep.counters(milestone.stage) {
            out.put([word as u64, (word >> 64) as u64, value].map(u64::to_le_bytes).as_flattened())?;
        }
        let sum = out.1.clone().finalize();
        out.put(&sum.to_le_bytes())?;
        out.0.flush()
    }
}

struct Saved {
    modulus: u64,
    is_transposed: bool,
    is_dense: bool,
    milestone: Milestone,
    board: Board,
    counters: Vec<(Word, u64)>,
}

fn read_body(input: &mut Summed<impl Read>) -> io::Result<Option<Saved>> {
    let (modulus, is_transposed, is_dense) = (input.number()?, input.number()? == 1, input.number()? == 1);
    let (bits, stage, halvings) =
        (Some(input.number()?).filter(|&bits| bits != UNKNOWN), input.number()? as usize, input.number()? as i64);
    let board = Board { cols: input.number()? as usize, free: input.list(|input| Ok(input.take()? == [1]))? };
    let milestone = Milestone { bits, residues: input.list(Summed::number)?, stage, halvings };
    let counters = input.list(|input| Ok((Word::from_le_bytes(input.take()?), input.number()?)))?;
    let sum = input.1.clone().finalize();
    let is_whole = input.take()? == sum.to_le_bytes() && input.0.read(&mut [0])? == 0;
    Ok(is_whole.then_some(Saved { modulus, is_transposed, is_dense, milestone, board, counters }))
}

impl CycleCount {
    /// Takes up the count where a checkpoint left it.
    pub fn resume(&mut self, input: impl Read) -> Result<(), InputError> {
        let refuse = |cause: &str| Err(InputError::new(cause));
        let mut input = Summed(input, crc32fast::Hasher::new());
        if input.take().ok().as_ref() != Some(MAGIC) {
            return refuse("it is not a checkpoint of gridwit cycles");
        }
        if input.number().is_ok_and(|version| version != VERSION) {
            return refuse("it is damaged, or from a newer version of gridwit");
        }
        let Ok(Some(saved)) = read_body(&mut input) else { return refuse("it is damaged or cut short") };
        // The checkpoint's way round and method count, whichever this version would choose.
        let swept = |course: &Course| {
            if course.is_transposed == saved.is_transposed { course.board.clone() } else { course.board.transposed() }
        };
        let Some(course) = self.course.as_mut().filter(|course| swept(course) == saved.board) else {
            return refuse("it is for another board");
        };
        if saved.modulus != self.modulus.unwrap_or(0) {
            return refuse("it is for another modulus");
        }
        if saved.milestone.stage > saved.board.size().0 || (saved.is_dense && saved.board.cols > dense::WIDEST) {
            return refuse("it is damaged");
        }
        (course.board, course.is_transposed, course.is_dense) = (saved.board, saved.is_transposed, saved.is_dense);
        (self.milestone, self.loaded) = (saved.milestone, saved.counters);
        Ok(())
    }
}
