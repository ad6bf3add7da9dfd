//! Moves, plans, and the ways to count them.

use std::fmt;
use std::str::FromStr;

use crate::grid::placed_words;
use crate::{Direction, InputError};

/// What counts as 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One piece along any path.
    #[default]
    Moves,
    /// One piece any distance in a line.
    Slides,
    /// One piece by one cell.
    Steps,
}

impl Metric {
    const NAMES: [(&str, Self); 3] = [("moves", Self::Moves), ("slides", Self::Slides), ("steps", Self::Steps)];
}

impl FromStr for Metric {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let named = Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, metric)| metric).ok_or_else(|| InputError::new("expected moves, slides or steps"))
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}

/// One piece and its path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The piece's name in the puzzle.
    pub piece: String,
    /// Its steps.
    pub path: Vec<Direction>,
}

impl Move {
    pub(crate) fn letters(&self) -> String {
        self.path.iter().map(|direction| direction.letter()).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.piece, self.letters())
    }
}

/// Moves in order. As text, each is a name, a colon and steps: `I:r G:dl`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    pub(super) moves: Vec<Move>,
}

impl Plan {
    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What it costs. Steps that the metric takes as one count as one, however the plan groups them.
    pub fn cost(&self, metric: Metric) -> u64 {
        let mut steps: Vec<_> =
            self.moves.iter().flat_map(|one| one.path.iter().map(|&direction| (&one.piece, direction))).collect();
        match metric {
            Metric::Moves => steps.dedup_by_key(|&mut (piece, _)| piece),
            Metric::Slides => steps.dedup(),
            Metric::Steps => {}
        }
        steps.len() as u64
    }
}

impl FromStr for Plan {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut moves = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            for (column, word) in placed_words(text, ",") {
                let parts = word.rsplit_once(':').filter(|(piece, path)| !piece.is_empty() && !path.is_empty());
                let parsed = parts.and_then(|(piece, path)| {
                    Some(Move {
                        piece: piece.into(),
                        path: path.chars().map(Direction::from_letter).collect::<Option<_>>()?,
                    })
                });
                let fault = || {
                    InputError::at(
                        line,
                        column,
                        format!("{word:?} is no move: expected a name, a colon and steps, as in G:dl"),
                    )
                };
                moves.push(parsed.ok_or_else(fault)?);
            }
        }
        Ok(Self { moves })
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
    }
}
