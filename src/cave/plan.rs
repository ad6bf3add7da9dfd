//! Plans in LURD notation.

use std::fmt;
use std::str::FromStr;

use crate::cave::notation::run_length;
use crate::{Direction, InputError};

/// The explorer's steps, in LURD notation: `lurd` walk, `LURD` push.
///
/// Parsing also takes run lengths (`2d3L`, `2(ur)`), white space, and plans that mark no pushes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    letters: String,
}

impl Plan {
    const MAX_STEPS: usize = 1 << 26;

    /// Each step's direction, and whether it is marked as a push.
    pub fn steps(&self) -> impl Iterator<Item = (Direction, bool)> {
        self.letters.chars().filter_map(|letter| {
            Some((Direction::from_letter(letter)?, letter.is_ascii_uppercase()))
        })
    }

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
        steps
            .into_iter()
            .for_each(|(direction, is_push)| plan.add(direction, is_push));
        plan
    }
}

impl FromStr for Plan {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        // A long plan is wrapped anywhere, even inside a run length, so it is expanded without its white space.
        let placed = || {
            let line = |(number, line): (usize, _)| {
                (1..)
                    .zip(str::chars(line))
                    .map(move |(column, ch)| (number, column, ch))
            };
            (1..)
                .zip(text.lines())
                .flat_map(line)
                .filter(|&(_, _, ch)| !ch.is_whitespace())
        };
        let fault = |place: usize, cause: String| {
            let (line, column, _) = placed().nth(place - 1).unwrap_or((1, 1, ' '));
            InputError::at(line, column, cause)
        };
        let dense: String = placed().map(|(_, _, ch)| ch).collect();
        let mut plan = Self::default();
        for (place, ch) in run_length::expand(&dense, Self::MAX_STEPS)
            .map_err(|(place, cause)| fault(place, cause))?
        {
            let cause = match (Direction::from_letter(ch), ch) {
                (Some(direction), _) => {
                    plan.add(direction, ch.is_ascii_uppercase());
                    continue;
                }
                // Sokoban programs mark the current position so.
                (_, '*') => continue,
                (_, '[' | ']') => "[ ] is reverse play, and nothing is pulled in a cave".into(),
                (_, '{' | '}') => "{ } is for several players, and a cave has one".into(),
                _ => format!("a stray character {ch:?} in the plan: expected l, u, r or d"),
            };
            return Err(fault(place as usize, cause));
        }
        Ok(plan)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.letters)
    }
}
