//! Bytes to numbered lines, whatever the encoding and line ending, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::InputError;

/// Lines that hold no puzzle may run this long, so that an endless stream of them ends in an error.
const MOST_IDLE_LINES: usize = 100_000;
const MOST_IDLE_BYTES: usize = 16 << 20;

const BUFFER: usize = 1 << 16;

pub(crate) struct Line {
    /// Counted from 1.
    pub number: usize,
    pub text: String,
}

/// A line that is part of no puzzle.
#[derive(Debug, PartialEq)]
pub(crate) enum Remark {
    Blank,
    Comment,
    Title(String),
}

impl Line {
    pub fn error(&self, column: usize, message: impl Into<String>) -> InputError {
        InputError::at(self.number, column, message)
    }

    pub fn remark(&self) -> Option<Remark> {
        // Spreadsheets save an empty row as its separators, and quote text.
        let is_padding = |ch: char| ch.is_whitespace() || ch == ',' || ch == '"';
        let text = self.text.trim_matches(is_padding);
        if text.chars().all(|ch| ch == ';' || is_padding(ch)) {
            return Some(if text == ";" { Remark::Comment } else { Remark::Blank });
        }
        if text.starts_with(';') || text.starts_with("::") || text.starts_with("```") {
            return Some(Remark::Comment);
        }
        let key = text.get(..6).filter(|key| key.eq_ignore_ascii_case("title:"))?;
        Some(Remark::Title(text[key.len()..].trim().to_owned()))
    }

    /// A spreadsheet's empty cell between two others would shift the rest of the row, unseen.
    pub fn refuse_empty_cells(&self) -> Result<(), InputError> {
        let cells = self.text.trim_end_matches([',', ';', ' ']);
        let start = cells.len() - cells.trim_start_matches([',', ';', ' ']).len();
        let row = &cells[start..];
        let gap =
            row.split(';').next().and_then(|row| row.find(",,")).or(row.find(";;").filter(|_| !row.contains(' ')));
        gap.map_or(Ok(()), |gap| Err(self.error(cells[..start + gap].chars().count() + 2, "an empty cell")))
    }

    /// Whether this is a `Key: value` note, such as an author's name.
    pub fn is_note(&self) -> bool {
        let text = self.text.trim_start();
        let key = text.bytes().take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'-' || byte == b' ').count();
        key >= 2 && text.starts_with(char::is_alphabetic) && text[key..].starts_with(':')
    }

    /// The number that is all there is on the line.
    pub fn lone_number(&self) -> Option<usize> {
        let text = self.text.split(';').next()?.trim_matches(|ch: char| ch.is_whitespace() || ch == ',' || ch == '"');
        text.starts_with(|ch: char| ch.is_ascii_digit()).then(|| text.parse().ok())?
    }

    /// The two numbers of a `rows cols` line. Numbers too large for any board saturate.
    pub fn size(&self) -> Option<(usize, usize)> {
        let is_gap = |ch: char| ch.is_whitespace() || matches!(ch, ',' | '"' | 'x' | '×');
        let number = |word: &str| word.bytes().all(|b| b.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX));
        let pair = |text: &str, gap: &dyn Fn(char) -> bool| {
            let mut words = text.split(gap).filter(|word| !word.is_empty());
            let size = (number(words.next()?)?, number(words.next()?)?);
            words.next().is_none().then_some(size)
        };
        let text = self.text.trim_start_matches(|ch: char| ch.is_whitespace() || ch == '"');
        if !text.starts_with(|ch: char| ch.is_ascii_digit()) {
            return None;
        }
        pair(text.split(';').next()?, &is_gap).or_else(|| pair(text, &|ch| ch == ';' || is_gap(ch)))
    }
}

pub(crate) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    ahead: VecDeque<Line>,
    count: usize,
    pub bytes_read: usize,
    longest: usize,
    /// Lines and bytes read since the last part of a puzzle.
    idle: (usize, usize),
    after_cr: bool,
    ended: bool,
}

impl<'a> Lines<'a> {
    /// Reads `input`, refusing any line of more than `longest` bytes.
    pub fn new(input: impl Read + 'a, longest: usize) -> Self {
        let source = BufReader::with_capacity(0, Box::new(input) as Box<dyn Read>);
        Self {
            source,
            ahead: VecDeque::new(),
            count: 0,
            bytes_read: 0,
            longest,
            idle: (0, 0),
            after_cr: false,
            ended: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Line>, InputError> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// Whether the next line is the last that holds anything, and is the `0 0` or `0` with which judges end their input.
    pub fn is_at_closing(&mut self) -> Result<bool, InputError> {
        let is_zeros = |line: &Line| {
            let is_short = || line.text.bytes().filter(u8::is_ascii_digit).nth(2).is_none();
            line.text.trim_start().starts_with(['0', '"'])
                && is_short()
                && (line.size() == Some((0, 0)) || line.text.trim() == "0")
        };
        Ok(self.peek(0)?.is_some_and(is_zeros) && self.content_below(1)?.is_none())
    }

    /// The line that follows the next `skip` lines.
    pub fn peek(&mut self, skip: usize) -> Result<Option<&Line>, InputError> {
        while self.ahead.len() <= skip && !self.ended {
            match self.read_line() {
                Ok(Some(line)) => self.ahead.push_back(line),
                Ok(None) => self.ended = true,
                Err(error) => return Err(self.abandon(error)),
            }
        }
        Ok(self.ahead.get(skip))
    }

    /// The nearest line below the next `skip` ones that is no remark, and how many lines lie before it.
    pub fn content_below(&mut self, mut skip: usize) -> Result<Option<(usize, &Line)>, InputError> {
        while self.peek(skip)?.is_some_and(|line| line.remark().is_some()) {
            skip += 1;
        }
        Ok(self.peek(skip)?.map(|line| (skip, line)))
    }

    /// Notes that the last line was part of a puzzle.
    pub fn mark_useful(&mut self) {
        self.idle = (0, 0);
    }

    /// Gives up the rest of the input because of `error`.
    pub fn abandon(&mut self, error: InputError) -> InputError {
        self.ended = true;
        self.ahead.clear();
        error
    }

    fn read_line(&mut self) -> Result<Option<Line>, InputError> {
        let number = self.count + 1;
        let failed = |error: io::Error| InputError::at(number, 1, format!("cannot be read: {error}"));
        if self.count == 0 {
            self.decode().map_err(failed)?;
        }
        if self.idle.0 > MOST_IDLE_LINES || self.idle.1 > MOST_IDLE_BYTES {
            return Err(InputError::at(number, 1, "no puzzle in the last 100,000 lines or 16 MiB of text"));
        }
        let mut bytes = Vec::new();
        loop {
            let chunk = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other.map_err(failed)?,
            };
            if chunk.is_empty() {
                self.ended = true;
                if bytes.is_empty() {
                    return Ok(None);
                }
                break;
            }
            if std::mem::take(&mut self.after_cr) && chunk[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, chunk);
            let (length, ending) = (end.unwrap_or(chunk.len()), end.map(|end| chunk[end]));
            if ending == Some(0) {
                return Err(InputError::at(
                    number,
                    bytes.len() + length + 1,
                    "a NUL byte: this is a binary file, not text",
                ));
            }
            if bytes.len() + length > self.longest {
                let message = format!("the line is longer than the limit of {} bytes", self.longest);
                return Err(InputError::at(number, self.longest + 1, message));
            }
            bytes.extend_from_slice(&chunk[..length]);
            self.source.consume(length + usize::from(ending.is_some()));
            self.after_cr = ending == Some(b'\r');
            if ending.is_some() {
                break;
            }
        }
        self.count = number;
        self.bytes_read += bytes.len() + 1;
        self.idle = (self.idle.0 + 1, self.idle.1 + bytes.len());
        let mut text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        // Files joined with `cat` have marks in their midst, where a decoder keeps them; DOS ends a file with Ctrl-Z.
        if text.starts_with(['\u{feff}', '\u{1a}']) {
            text.remove(0);
        }
        Ok(Some(Line { number, text }))
    }

    /// Puts the decoder in front of the input. UTF-16 without a mark shows by the zero half of an ASCII character.
    fn decode(&mut self) -> io::Result<()> {
        let mut head = Vec::new();
        self.source.by_ref().take(2).read_to_end(&mut head)?;
        let unmarked = match head[..] {
            [1..0x80, 0] => Some(encoding_rs::UTF_16LE),
            [0, 1..0x80] => Some(encoding_rs::UTF_16BE),
            _ => None,
        };
        let rest = std::mem::replace(&mut self.source, BufReader::with_capacity(0, Box::new(io::empty())));
        let text = DecodeReaderBytesBuilder::new().encoding(unmarked).build(io::Cursor::new(head).chain(rest));
        self.source = BufReader::with_capacity(BUFFER, Box::new(text));
        Ok(())
    }
}

/// The words of a line between `gaps` or white space, each after its column.
pub(crate) fn placed_words<'a>(text: &'a str, gaps: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let pieces = text.split(|ch: char| ch.is_whitespace() || gaps.contains(ch));
    let place =
        |column: &mut usize, word: &'a str| Some((std::mem::replace(column, *column + word.chars().count() + 1), word));
    pieces.scan(1, place).filter(|(_, word)| !word.is_empty())
}
