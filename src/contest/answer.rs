//! Answers as programs print them, and as `.out` files state them.

use std::fmt;
use std::io::Read;

use crate::InputError;
use crate::api::answer::AnswerStatus;
use crate::count::Count;
use crate::runtime::limits::Bytes;
use crate::text::Lines;

/// The most bytes that a program may print. Messages call this "16 MiB".
pub const LONGEST_OUTPUT: usize = 16 << 20;

/// A minimum or a count, or `X`. Answers are ordered as costs are, with `X` above every number.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum ContestAnswer {
    Number(Count),
    Impossible,
}

impl ContestAnswer {
    /// Whether a word is `X` or digits. Unlike parsing it, this is quick however long it is.
    pub fn is_answer_word(word: &str) -> bool {
        word == "X" || word.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The answer that an output begins with, if it begins with one.
    pub fn at_start_of(output: &[u8]) -> Option<Self> {
        let text = read_without_comments(output, LONGEST_OUTPUT).ok()?;
        match text.split_whitespace().next()? {
            "X" => Some(Self::Impossible),
            word if Self::is_answer_word(word) => Some(Self::Number(Count(word.parse().ok()?))),
            _ => None,
        }
    }

    /// gridwit's own answer, if it has proven one.
    pub fn proven_by(status: AnswerStatus) -> Option<Self> {
        match status {
            AnswerStatus::Solved { cost, .. } | AnswerStatus::Valid { cost } => Some(cost.into()),
            AnswerStatus::Summarised { number } => Some(number.into()),
            AnswerStatus::Counted { count } => Some(Self::Number(count)),
            AnswerStatus::Impossible => Some(Self::Impossible),
            AnswerStatus::Described { .. }
            | AnswerStatus::Bounded { .. }
            | AnswerStatus::Unknown { .. }
            | AnswerStatus::Invalid { .. } => None,
        }
    }
}

impl From<u64> for ContestAnswer {
    fn from(number: u64) -> Self {
        Self::Number(Count(number.into()))
    }
}

impl fmt::Display for ContestAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Impossible => f.write_str("X"),
        }
    }
}

/// Decodes a program's output or a plan's file, of at most `longest` bytes. Comment lines are left
/// blank, so that errors still name the right lines.
pub fn read_without_comments(input: impl Read, longest: usize) -> Result<String, InputError> {
    let mut lines = Lines::new(input, longest);
    let mut text = String::new();
    while let Some(line) = lines.next()? {
        if line.remark().is_none() {
            lines.mark_useful();
            text.push_str(&line.text);
        }
        text.push('\n');
        if text.len() > longest {
            let limit = Bytes(longest as u64);
            let message = format!("it is longer than the limit of {limit}");
            return Err(InputError::new(message));
        }
    }
    Ok(text)
}
