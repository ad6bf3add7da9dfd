//! Plans in Sokoban's LURD notation: a letter for each step, in capitals for a push.

use std::fmt;
use std::str::FromStr;

use crate::cave::notation::run_length::{self, ExpandedChar};
use crate::{Direction, InputError};

/// The explorer's steps, in LURD notation: `lurd` walk, `LURD` push.
///
/// Parsing also takes run lengths (`2d3L`, `2(ur)`), white space, and plans that mark no pushes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// One of `lurdLURD` for each step.
    letters: String,
}

impl Plan {
    /// The longest plan that is parsed. Without a limit, a few run lengths could ask for all
    /// memory.
    const MAX_STEPS: usize = 1 << 26;

    /// Each step's direction, and whether it is marked as a push.
    pub fn steps(&self) -> impl Iterator<Item = (Direction, bool)> {
        self.letters.chars().filter_map(|letter| {
            let direction = Direction::from_letter(letter)?;
            Some((direction, letter.is_ascii_uppercase()))
        })
    }

    /// Adds a step at the end.
    pub(super) fn add(&mut self, direction: Direction, is_push: bool) {
        let letter = direction.letter();
        self.letters.push(if is_push {
            letter.to_ascii_uppercase()
        } else {
            letter
        });
    }
}

/// Steps that mark no pushes.
impl FromIterator<Direction> for Plan {
    fn from_iter<I: IntoIterator<Item = Direction>>(steps: I) -> Self {
        steps
            .into_iter()
            .map(|direction| (direction, false))
            .collect()
    }
}

/// Steps as [`Plan::steps`] gives them.
impl FromIterator<(Direction, bool)> for Plan {
    fn from_iter<I: IntoIterator<Item = (Direction, bool)>>(steps: I) -> Self {
        let mut plan = Self::default();
        for (direction, is_push) in steps {
            plan.add(direction, is_push);
        }
        plan
    }
}

impl FromStr for Plan {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        // A long plan may be wrapped anywhere, even inside a run length. So the white space goes
        // before the runs are expanded.
        let compact: String = text.chars().filter(|ch| !ch.is_whitespace()).collect();
        let expanded = run_length::expand(&compact, Self::MAX_STEPS)
            .map_err(|error| error_at(text, error.column, error.cause))?;
        let mut plan = Self::default();
        for ExpandedChar { column, ch } in expanded {
            match Direction::from_letter(ch) {
                Some(direction) => plan.add(direction, ch.is_ascii_uppercase()),
                // Sokoban programs mark the current position with a star.
                None if ch == '*' => {}
                None => return Err(error_at(text, column as usize, why_no_step(ch))),
            }
        }
        Ok(plan)
    }
}

/// What to say of a character that is no step.
fn why_no_step(ch: char) -> String {
    match ch {
        '[' | ']' => "[ ] is reverse play, and nothing is pulled in a cave".into(),
        '{' | '}' => "{ } is for several players, and a cave has one".into(),
        _ => format!("a stray character {ch:?} in the plan: expected l, u, r or d"),
    }
}

/// An error with the line and the column of a character of `text`. `compact_column` counts from 1,
/// and leaves out white space.
fn error_at(text: &str, compact_column: usize, cause: String) -> InputError {
    let mut counted = 0;
    for (line_number, line) in (1..).zip(text.lines()) {
        for (column, ch) in (1..).zip(line.chars()) {
            counted += usize::from(!ch.is_whitespace());
            if counted == compact_column {
                return InputError::at(line_number, column, cause);
            }
        }
    }
    InputError::at(1, 1, cause)
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.letters)
    }
}
