//! Decodes bytes into numbered lines, with as much look-ahead as the reader asks for.
//!
//! The input may be endless or no text at all, so memory is bounded in two ways: a line has a
//! greatest length, and only so many *idle* lines may follow each other, which are those that are
//! not known to be part of a puzzle. Lines that are only looked at count as idle.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::InputError;

/// How long a run of idle lines may be, in lines and in bytes.
const MOST_IDLE_LINES: usize = 100_000;
const MOST_IDLE_BYTES: usize = 16 << 20;

/// Large enough that a long file takes few system calls, and small enough to stay in the cache.
const BUFFER_BYTES: usize = 1 << 15;

const NUL_BYTE: &str =
    "a NUL byte: this is no text, or UTF-16 without a byte order mark; save it as UTF-8";

/// A line of the input, without its ending.
#[derive(Clone)]
pub(crate) struct Line {
    /// Counted from 1.
    pub number: usize,
    pub text: String,
}

impl Line {
    /// An error at a column of this line, counted from 1.
    pub fn error(&self, column: usize, message: impl Into<String>) -> InputError {
        InputError::at(self.number, column, message)
    }
}

/// The lines of an input. After an error it has no more.
pub(crate) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// The lines that were looked at or put back, and are not yet taken.
    ahead: VecDeque<Line>,
    lines_read: usize,
    bytes_read: usize,
    /// The most bytes of a line.
    longest: usize,
    /// What was read since the last part of a puzzle.
    idle_lines: usize,
    idle_bytes: usize,
    /// Empty lines that were ended by lone carriage returns, and are not yet given out.
    owed_empty_lines: usize,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    /// Reads `input` as UTF-8, or as its byte order mark says. A line may have `longest` bytes.
    pub fn new(input: impl Read + 'a, longest: usize) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(input, vec![0; BUFFER_BYTES])
            .expect("the buffer has more than four bytes");
        Self {
            source: BufReader::with_capacity(BUFFER_BYTES, Box::new(decoded)),
            ahead: VecDeque::new(),
            lines_read: 0,
            bytes_read: 0,
            longest,
            idle_lines: 0,
            idle_bytes: 0,
            owed_empty_lines: 0,
            has_ended: false,
        }
    }

    /// Takes the next line.
    pub fn next(&mut self) -> Result<Option<Line>, InputError> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// Takes the next `count` lines and drops them.
    pub(super) fn skip(&mut self, count: usize) -> Result<(), InputError> {
        for _ in 0..count {
            self.next()?;
        }
        Ok(())
    }

    /// Makes `line` the next one.
    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// Looks at the line that follows the next `skip` lines, and takes none.
    pub fn peek(&mut self, skip: usize) -> Result<Option<&Line>, InputError> {
        while self.ahead.len() <= skip && !self.has_ended {
            match self.read_line() {
                Ok(Some(line)) => self.ahead.push_back(line),
                Ok(None) => self.has_ended = true,
                Err(error) => return Err(self.abandon(error)),
            }
        }
        Ok(self.ahead.get(skip))
    }

    /// About how much of the input was read, with the lines that were only looked at.
    pub(super) fn bytes_read(&self) -> usize {
        self.bytes_read
    }

    /// Notes that the last line was part of a puzzle, which ends the run of idle lines.
    pub fn mark_useful(&mut self) {
        self.idle_lines = 0;
        self.idle_bytes = 0;
    }

    /// Gives up the rest of the input because of `error`, and gives that back.
    pub fn abandon(&mut self, error: InputError) -> InputError {
        self.has_ended = true;
        self.ahead.clear();
        error
    }

    fn read_line(&mut self) -> Result<Option<Line>, InputError> {
        if self.idle_lines > MOST_IDLE_LINES || self.idle_bytes > MOST_IDLE_BYTES {
            return Err(self.error(1, "no puzzle in the last 100,000 lines or 16 MiB of text"));
        }
        let mut bytes = Vec::new();
        if self.owed_empty_lines > 0 {
            self.owed_empty_lines -= 1;
        } else {
            let has_ending = self.read_to_line_end(&mut bytes)?;
            if !has_ending && bytes.is_empty() {
                return Ok(None);
            }
        }
        self.lines_read += 1;
        self.bytes_read += bytes.len() + 1;
        self.idle_lines += 1;
        self.idle_bytes += bytes.len();
        let mut text = String::from_utf8(bytes).expect("the decoder gives UTF-8");
        // Files joined with `cat` have byte order marks inside, and DOS ends a file with Ctrl-Z.
        if text.starts_with(['\u{feff}', '\u{1a}']) {
            text.remove(0);
        }
        Ok(Some(Line {
            number: self.lines_read,
            text,
        }))
    }

    /// Reads a line into `bytes`, and says whether it has an ending, which the last may lack.
    fn read_to_line_end(&mut self, bytes: &mut Vec<u8>) -> Result<bool, InputError> {
        while self.peek_byte()?.is_some() {
            let chunk = self.source.buffer();
            let end = memchr::memchr3(b'\n', b'\r', 0, chunk);
            let length = end.unwrap_or(chunk.len());
            if bytes.len() + length > self.longest {
                let message = format!(
                    "the line is longer than the limit of {} bytes",
                    self.longest
                );
                return Err(self.error(self.longest + 1, &message));
            }
            bytes.extend_from_slice(&chunk[..length]);
            let ending = end.map(|end| chunk[end]);
            self.source.consume(length + usize::from(ending.is_some()));
            match ending {
                None => continue,
                Some(0) => return Err(self.error(bytes.len() + 1, NUL_BYTE)),
                Some(b'\r') => self.finish_carriage_returns()?,
                Some(_) => {}
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Reads the rest of an ending that began with a carriage return. Several before a line feed
    /// are one ending with it, since text that is converted twice ends in CR CR LF. Without a line
    /// feed, each ends a line.
    fn finish_carriage_returns(&mut self) -> Result<(), InputError> {
        let mut further_returns = 0;
        while further_returns <= MOST_IDLE_LINES && self.peek_byte()? == Some(b'\r') {
            self.source.consume(1);
            further_returns += 1;
        }
        if self.peek_byte()? == Some(b'\n') {
            self.source.consume(1);
        } else {
            self.owed_empty_lines = further_returns;
        }
        Ok(())
    }

    /// Fills the buffer, and gives its first byte without taking it.
    fn peek_byte(&mut self) -> Result<Option<u8>, InputError> {
        loop {
            match self.source.fill_buf() {
                Ok(chunk) => return Ok(chunk.first().copied()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(self.error(1, &format!("cannot be read: {error}"))),
            }
        }
    }

    /// A fault of the line that is being read.
    fn error(&self, column: usize, message: &str) -> InputError {
        InputError::at(self.lines_read + 1, column, message)
    }
}
