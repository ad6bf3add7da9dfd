//! Compares what a program printed with the right answer.

use std::fmt;

use super::case::Case;
use super::program::MOST_OUTPUT;
use crate::api::answer::Finding;
use crate::cli::search::read_text;
use crate::count::Count;

/// So much of a contestant's text is quoted.
const QUOTED: usize = 30;

/// An answer as programs print it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cli) enum Claim {
    Number(Count),
    /// It is above every minimum.
    Impossible,
}

impl Claim {
    fn of_word(word: &str) -> Option<Self> {
        match word {
            "X" => Some(Self::Impossible),
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                word.parse().ok().map(Count).map(Self::Number)
            }
            _ => None,
        }
    }

    /// What an output begins with.
    pub fn first_of(output: &[u8]) -> Option<Self> {
        Self::of_word(
            read_text(output, MOST_OUTPUT)
                .ok()?
                .split_whitespace()
                .next()?,
        )
    }

    pub fn of_finding(finding: &Finding) -> Option<Self> {
        Self::of_word(&finding.to_string())
    }
}

impl From<u64> for Claim {
    fn from(number: u64) -> Self {
        Self::Number(Count(number.into()))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Impossible => f.write_str("X"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grade {
    Right,
    Wrong,
    Unreadable,
    /// Its plan is legal, and cheaper than the right answer.
    BeatsTheTest,
}

fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(QUOTED)
        .map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// An output is the answer, a plan, or the answer and then a plan. With the grade comes its reason.
pub(super) fn grade(
    case: &Case<'_>,
    right: &Claim,
    output: &[u8],
    needs_plan: bool,
) -> (Grade, String) {
    let text = match read_text(output, MOST_OUTPUT) {
        Ok(text) if text.trim().is_empty() => {
            return (Grade::Unreadable, "nothing was printed".into());
        }
        Ok(text) => text,
        Err(error) => return (Grade::Unreadable, error.to_string()),
    };
    let (word, rest) = text
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((text.trim(), ""));
    let (is_claim, expected) = (
        word == "X" || word.bytes().all(|byte| byte.is_ascii_digit()),
        shortened(&right.to_string()),
    );
    if is_claim && rest.is_empty() {
        // As text, because parsing millions of digits would take minutes.
        if word.trim_start_matches('0') != right.to_string().trim_start_matches('0') {
            return (
                Grade::Wrong,
                format!("it says {}, and the answer is {expected}", shortened(word)),
            );
        } else if !needs_plan || word == "X" {
            return (Grade::Right, expected);
        }
    }
    // The answer may share a line with a plan of letters.
    let parted = (is_claim && rest.trim_start().starts_with(char::is_alphabetic))
        .then(|| format!("{word}\n{rest}"));
    match case.replay(parted.as_deref().unwrap_or(&text)) {
        Ok(Finding::Valid { cost }) => match Claim::from(cost).cmp(right) {
            std::cmp::Ordering::Equal => (Grade::Right, expected),
            std::cmp::Ordering::Greater => (
                Grade::Wrong,
                format!("its plan is legal, but costs {cost} and not {expected}"),
            ),
            std::cmp::Ordering::Less => (
                Grade::BeatsTheTest,
                format!("its plan is legal and costs {cost}, but the test says {expected}"),
            ),
        },
        Ok(_) if is_claim && rest.is_empty() => (Grade::Wrong, "the plan is missing".into()),
        Ok(fault) => (Grade::Wrong, fault.to_string()),
        Err(error) => (
            Grade::Unreadable,
            format!("{:?} is no answer: {error}", shortened(text.trim())),
        ),
    }
}
