//! What a job has to say about one puzzle, before it is printed as text or JSON.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use crate::draw::Format;
use crate::{Cell, InputError, Limit, Stats};

/// In rising order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    Limit,
    CheckFailed,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::CheckFailed => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
        }
    }
}

/// Prints what follows the answer's line. It may be far too long to hold in memory.
pub(super) type Details<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Draws the puzzle with its solution, under a title.
pub(super) type Painter<'a> = Box<dyn FnOnce(Format, &str) -> io::Result<Vec<u8>> + 'a>;

pub(super) struct Reply<'a> {
    pub exit: Exit,
    /// The line on standard output; `None` for an error.
    pub answer: Option<String>,
    pub json: Map<String, Value>,
    /// Further fields, already written out: a tree of values for a long plan would take many times its size.
    pub long_fields: Vec<(&'static str, String)>,
    /// Lines for standard error.
    pub notes: Vec<String>,
    pub stats: Option<Stats>,
    pub details: Vec<Details<'a>>,
    pub picture: Option<Painter<'a>>,
}

impl Reply<'_> {
    pub fn new(status: &str, answer: impl ToString) -> Self {
        let json = Map::from_iter([("status".to_owned(), status.into())]);
        Self {
            exit: Exit::Answered,
            answer: Some(answer.to_string()),
            json,
            long_fields: Vec::new(),
            notes: Vec::new(),
            stats: None,
            details: Vec::new(),
            picture: None,
        }
    }

    /// `?`, with what is known all the same.
    pub fn unknown(limit: Limit, known: &str) -> Self {
        let mut reply =
            Self { exit: Exit::Limit, notes: vec![format!("unknown{known} ({limit})")], ..Self::new("unknown", '?') };
        let name = match limit {
            Limit::Time => "time",
            Limit::Memory { .. } => "memory",
            Limit::Cancelled => "interrupted",
        };
        reply.set("limit", name);
        if let Limit::Memory { needed } = limit {
            reply.set("bytes_needed", needed);
        }
        reply
    }

    pub fn error(error: &InputError) -> Self {
        let mut reply =
            Self { exit: Exit::BadInput, answer: None, notes: vec![error.to_string()], ..Self::new("error", "") };
        reply.set("message", error.message());
        if let (Some(line), Some(column)) = (error.line(), error.column()) {
            reply.set("line", line);
            reply.set("column", column);
        }
        reply
    }

    /// Says that a limit ended some of the work, though not the answer.
    pub fn cut_short(&mut self, what: &str, limit: Limit) {
        self.exit = self.exit.max(Exit::Limit);
        self.notes.push(format!("{what}: {limit}"));
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let object = serde_json::to_string(&self.json)?;
        out.write_all(object.strip_suffix('}').unwrap_or(&object).as_bytes())?;
        self.long_fields.iter().try_for_each(|(name, value)| write!(out, ",\"{name}\":{value}"))?;
        writeln!(out, "}}")
    }

    pub fn set(&mut self, field: &str, value: impl Into<Value>) {
        self.json.insert(field.to_owned(), value.into());
    }

    pub fn set_stats(&mut self, stats: Stats) {
        self.set("seconds", stats.elapsed.as_secs_f64());
        self.stats = Some(stats);
    }
}

/// Pairs of row and column, counted from 1.
pub(super) fn cells_json(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| Value::from([cell.row + 1, cell.col + 1])).collect()
}

/// The items as a JSON array.
pub(super) fn raw_json(items: impl Iterator<Item = impl Serialize>) -> String {
    let mut bytes = Vec::new();
    serde_json::Serializer::new(&mut bytes).collect_seq(items).expect("numbers and strings always serialise");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// An error that says which file it is about.
pub(super) fn naming(path: &Path, error: &impl Display) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}
