//! The checkpoint format, which `docs/formats.md` describes. What one release writes, every later one must read.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use super::brackets::Word;
use super::counter::Counter;
use super::course::{Course, Orientation};
use super::dense;
use super::stage::Sweep;
use crate::count::Pattern;
use crate::count::solver::modular;
use crate::runtime::budget::Budget;
use crate::{InputError, Limit};

const MAGIC: &[u8; 16] = b"gridwit cycles\n\0";
/// The second version names its pattern. Cycles are written in the first, which every release reads.
const VERSIONS: [u64; 2] = [1, 2];
const UNKNOWN: u64 = u64::MAX;
const CHECKSUM_BYTES: u64 = 4;
const BUFFER: usize = 1 << 16;

/// Why a count ended early.
#[derive(Debug)]
pub(super) enum Halt {
    Limit(Limit),
    /// The checkpoint is at fault.
    Unusable(InputError),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            damaged()
        } else {
            unusable(&format!("it cannot be read: {error}"))
        }
    }
}

fn unusable(cause: &str) -> Halt {
    Halt::Unusable(InputError::new(cause))
}

fn damaged() -> Halt {
    unusable("it is damaged or cut short")
}

/// How far a count has come.
#[derive(Clone, Default)]
pub(super) struct Milestone {
    /// For an exact count, once known: it is at most 2 to this power. Until then the pass under way finds that out.
    pub bits: Option<u64>,
    /// The results of the passes that are over.
    pub residues: Vec<u64>,
    /// The next stage of the pass under way, and its halvings so far.
    pub stage: usize,
    pub halvings: i64,
}

/// A count between two rows, as [`Family::resume`](crate::count::Family::resume) offers it.
pub struct Checkpoint<'a> {
    pub(super) course: &'a Course,
    pub(super) modulus: Option<u64>,
    pub(super) milestone: &'a Milestone,
    pub(super) counters: &'a dyn Fn() -> Box<dyn Iterator<Item = (Word, u64)> + 'a>,
    pub(super) is_last: bool,
}

/// A writer that keeps the checksum of what has passed.
struct Summed<W>(W, crc32fast::Hasher);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .write(bytes)
            .inspect(|&length| self.1.update(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn put(out: &mut impl Write, numbers: &[u64]) -> io::Result<()> {
    numbers
        .iter()
        .try_for_each(|number| out.write_all(&number.to_le_bytes()))
}

/// The pattern's number, and the places of the given ends in rising order.
fn name_of(pattern: Pattern, cols: usize) -> [u64; 3] {
    let [from, to] = pattern
        .ends()
        .map(|end| end.map_or(UNKNOWN, |end| end.index(cols) as u64));
    let number = match pattern {
        Pattern::Cycles => 0,
        Pattern::Covers => 1,
        Pattern::Paths { .. } => 2,
        Pattern::Tilings => 3,
    };
    [number, from.min(to), from.max(to)]
}

impl Checkpoint<'_> {
    /// Whether a limit has ended the work, so that this is the last chance to save it.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Writes it, in a format that every later release reads. That takes up to 24 bytes for each state of the front.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let (
            Course {
                board,
                pattern,
                orientation,
                is_dense,
                ..
            },
            milestone,
        ) = (self.course, self.milestone);
        let mut out = BufWriter::with_capacity(BUFFER, Summed(out, crc32fast::Hasher::new()));
        out.write_all(MAGIC)?;
        let way_round =
            u64::from(orientation.is_transposed) + 2 * u64::from(orientation.is_flipped);
        let (version, name) = (
            VERSIONS[usize::from(*pattern != Pattern::Cycles)],
            name_of(*pattern, board.cols),
        );
        put(&mut out, &[version])?;
        put(&mut out, if version == 1 { &[] } else { &name })?;
        put(
            &mut out,
            &[self.modulus.unwrap_or(0), way_round, u64::from(*is_dense)],
        )?;
        put(
            &mut out,
            &[
                milestone.bits.unwrap_or(UNKNOWN),
                milestone.stage as u64,
                milestone.halvings as u64,
            ],
        )?;
        put(&mut out, &[board.cols as u64, board.holes.len() as u64])?;
        board
            .holes
            .iter()
            .try_for_each(|&is_hole| out.write_all(&[u8::from(!is_hole)]))?;
        put(&mut out, &[milestone.residues.len() as u64])?;
        put(&mut out, &milestone.residues)?;
        put(&mut out, &[(self.counters)().count() as u64])?;
        (self.counters)().try_for_each(|(word, value)| {
            put(&mut out, &[word as u64, (word >> 64) as u64, value])
        })?;
        let Summed(mut out, sum) = out.into_inner()?;
        out.write_all(&sum.finalize().to_le_bytes())?;
        out.flush()
    }
}

/// A checkpoint that suits the count, read up to its counters.
pub(super) struct Saved<'a> {
    pub milestone: Milestone,
    pub counters: Counters<'a>,
}

/// They go straight from the file into a sweep, so that resuming takes no more memory than counting.
pub(super) struct Counters<'a>(Box<dyn Read + 'a>);

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

fn number(input: &mut impl Read) -> io::Result<u64> {
    take(input).map(u64::from_le_bytes)
}

/// Checks the magic, the version and the checksum, and gives the version and the body after it.
fn whole_body<R: Read + Seek>(
    mut input: R,
    budget: &Budget,
) -> Result<(u64, impl Read + use<R>), Halt> {
    let (start, end) = (input.stream_position()?, input.seek(SeekFrom::End(0))?);
    input.seek(SeekFrom::Start(start))?;
    if take(&mut input).ok().as_ref() != Some(MAGIC) {
        return Err(unusable("it is not a checkpoint of gridwit"));
    }
    let version = number(&mut input)?;
    if !VERSIONS.contains(&version) {
        return Err(unusable(
            "it is damaged, or from a newer version of gridwit",
        ));
    }
    let body_start = input.stream_position()?;
    let length = end
        .checked_sub(body_start + CHECKSUM_BYTES)
        .ok_or_else(damaged)?;
    let (mut body, mut sum) = (
        BufReader::with_capacity(BUFFER, input.by_ref().take(length)),
        crc32fast::Hasher::new(),
    );
    sum.update(MAGIC);
    sum.update(&version.to_le_bytes());
    while let chunk @ [_, ..] = body.fill_buf()? {
        let length = chunk.len();
        sum.update(chunk);
        body.consume(length);
        if length == BUFFER {
            budget.check()?;
        }
    }
    if take(&mut input)? != sum.finalize().to_le_bytes() {
        return Err(damaged());
    }
    input.seek(SeekFrom::Start(body_start))?;
    Ok((
        version,
        BufReader::with_capacity(BUFFER, input.take(length)),
    ))
}

/// Opens a checkpoint for the count of `course`, which then follows it. A board without a course has none.
pub(super) fn open<'a>(
    input: impl Read + Seek + 'a,
    course: Option<&mut Course>,
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Saved<'a>, Halt> {
    let (version, mut input) = whole_body(input, budget)?;
    let (mut name, mut header) = (name_of(Pattern::Cycles, 0), [0; 8]);
    let mut fields = name.iter_mut().filter(|_| version > 1).chain(&mut header);
    fields.try_for_each(|field| number(&mut input).map(|value| *field = value))?;
    let [
        saved_modulus,
        way_round,
        is_dense,
        bits,
        stage,
        halvings,
        cols,
        cells,
    ] = header;
    let other_board = || unusable("it is for another board");
    let course = course.ok_or_else(other_board)?;
    course.follow(
        Orientation {
            is_transposed: way_round & 1 == 1,
            is_flipped: way_round >= 2,
        },
        is_dense == 1,
        budget,
    )?;
    let board = &course.board;
    if (cols, cells) != (board.cols as u64, board.holes.len() as u64) {
        return Err(other_board());
    }
    for &is_hole in &board.holes {
        if take(&mut input)? != [u8::from(!is_hole)] {
            return Err(other_board());
        }
    }
    if name != name_of(course.pattern, board.cols) {
        return Err(unusable(
            "it is for another kind of count, or for other ends",
        ));
    } else if saved_modulus != modulus.unwrap_or(0) {
        return Err(unusable("it is for another modulus"));
    }
    // The checksum guards against accidents only, so everything is held to what a count can come to.
    let (bits, residues) = (
        Some(bits).filter(|&bits| bits != UNKNOWN),
        number(&mut input)?,
    );
    let passes = if modulus.is_some() {
        1
    } else {
        bits.map_or(1, modular::primes_needed)
    };
    let fits_method = !course.is_dense || dense::takes(course.pattern, board.cols);
    let stages = (board.size().0 + usize::from(course.is_dense)) as u64;
    if !fits_method
        || stage >= stages
        || bits > Some(2 * cells + u64::from(u64::BITS))
        || halvings > 2 * cells
        || residues >= passes as u64
    {
        return Err(damaged());
    }
    let residues = (0..residues)
        .map(|_| number(&mut input))
        .collect::<io::Result<Vec<u64>>>()?;
    if modular::primes(bits.unwrap_or(0))
        .zip(&residues)
        .any(|(prime, &residue)| residue >= prime)
    {
        return Err(damaged());
    }
    let milestone = Milestone {
        bits,
        residues,
        stage: stage as usize,
        halvings: halvings as i64,
    };
    Ok(Saved {
        milestone,
        counters: Counters(Box::new(input)),
    })
}

impl Counters<'_> {
    pub fn load<C: Counter>(
        mut self,
        sweep: &mut dyn Sweep<C>,
        stage: usize,
        modulus: C,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (count, mut halt) = (number(&mut self.0)?, None);
        let mut next = |step: u64| -> Result<(Word, C), Halt> {
            budget.check_at(step as usize)?;
            let word = Word::from_le_bytes(take(&mut self.0)?);
            Ok((
                word,
                C::from_stored(number(&mut self.0)?, modulus).ok_or_else(damaged)?,
            ))
        };
        let fits = sweep.load(
            stage,
            &mut (0..count).map_while(|step| next(step).map_err(|cause| halt = Some(cause)).ok()),
        )?;
        match halt {
            Some(halt) => Err(halt),
            None if fits && self.0.read(&mut [0])? == 0 => Ok(()),
            None => Err(damaged()),
        }
    }
}
