//! Moves and plans, and their text forms.

use std::fmt;
use std::str::FromStr;

use super::{Metric, Puzzle};
use crate::text::words::placed_words;
use crate::{Direction, InputError};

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
    /// The piece of that name, along those steps.
    pub fn new(piece: impl Into<String>, path: impl IntoIterator<Item = Direction>) -> Self {
        Self {
            piece: piece.into(),
            path: path.into_iter().collect(),
        }
    }

    pub(crate) fn letters(&self) -> String {
        self.path
            .iter()
            .map(|direction| direction.letter())
            .collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.piece, self.letters())
    }
}

/// Moves in order. As text, each is a name, a colon and steps: `I:r G:dl`.
///
/// Parsing also takes a name, a capital direction and a distance: `BD2`. For `B+2`, see [`Puzzle::read_plan`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    moves: Vec<Move>,
}

impl Plan {
    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What it costs. Steps that the metric takes as one count as one, however the plan groups them.
    pub fn cost(&self, metric: Metric) -> u64 {
        let mut steps: Vec<_> = self
            .moves
            .iter()
            .flat_map(|one| one.path.iter().map(|&direction| (&one.piece, direction)))
            .collect();
        steps.dedup_by(|second, first| first.0 == second.0 && metric.joins(first.1, second.1));
        steps.len() as u64
    }
}

impl FromIterator<Move> for Plan {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self {
            moves: moves.into_iter().collect(),
        }
    }
}

/// `G:dl`.
fn with_steps(word: &str) -> Option<Move> {
    let (piece, path) = word
        .rsplit_once(':')
        .filter(|(piece, path)| !piece.is_empty() && !path.is_empty())?;
    Some(Move {
        piece: piece.into(),
        path: path
            .chars()
            .map(Direction::from_letter)
            .collect::<Option<_>>()?,
    })
}

/// `BD2`, or `B+2` if `forwards` knows which way that is for the piece.
fn with_distance(word: &str, forwards: impl Fn(&str) -> Option<Direction>) -> Option<Move> {
    let front = word.trim_end_matches(|ch: char| ch.is_ascii_digit());
    let distance = word[front.len()..]
        .parse()
        .ok()
        .filter(|distance| (1..=Puzzle::MAX_CELLS).contains(distance))?;
    let (piece, sign) = front.split_at_checked(front.len().checked_sub(1).filter(|&at| at > 0)?)?;
    let direction = match sign {
        "+" => forwards(piece)?,
        "-" => forwards(piece)?.opposite(),
        _ => sign
            .chars()
            .next()
            .filter(char::is_ascii_uppercase)
            .and_then(Direction::from_letter)?,
    };
    Some(Move::new(piece, std::iter::repeat_n(direction, distance)))
}

fn read(text: &str, forwards: impl Fn(&str) -> Option<Direction>) -> Result<Plan, InputError> {
    let words = (1..)
        .zip(text.lines())
        .flat_map(|(line, text)| placed_words(text, ",").map(move |word| (line, word)));
    let read_move = |(line, (column, word)): (usize, (usize, &str))| {
        with_steps(word)
            .or_else(|| with_distance(word, &forwards))
            .ok_or_else(|| {
                let message = format!(
                    "{word:?} is no move: expected G:dl or GD2, or G+2 for a car of the puzzle"
                );
                InputError::at(line, column, message)
            })
    };
    words.map(read_move).collect()
}

impl Puzzle {
    /// Parses a plan that may also move cars as `B+2` (right or down) and `B-2`, which only the puzzle can explain.
    pub fn read_plan(&self, text: &str) -> Result<Plan, InputError> {
        read(text, |name| self.pieces[self.piece_called(name)?].axis())
    }
}

impl FromStr for Plan {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, |_| None)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .moves
                .iter()
                .map(Move::to_string)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}
