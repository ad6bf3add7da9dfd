//! What a job has to say about one puzzle, before it is printed as text or JSON.

use std::io::{self, Write};

use serde_json::{Map, Value};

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

pub(super) struct Reply<'a> {
    pub exit: Exit,
    /// The line on standard output; `None` for an error.
    pub answer: Option<String>,
    pub json: Map<String, Value>,
    /// Lines for standard error.
    pub notes: Vec<String>,
    pub stats: Option<Stats>,
    pub details: Vec<Details<'a>>,
}

impl Reply<'_> {
    pub fn new(status: &str, answer: impl ToString) -> Self {
        let json = Map::from_iter([("status".to_owned(), status.into())]);
        Self {
            exit: Exit::Answered,
            answer: Some(answer.to_string()),
            json,
            notes: Vec::new(),
            stats: None,
            details: Vec::new(),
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
