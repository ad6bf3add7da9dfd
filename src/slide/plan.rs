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

    /// The path as text, such as `dl`.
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
/// Parsing also takes a name, a capital direction and a distance: `BD2`. For `B+2`, see
/// [`Puzzle::read_plan`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    moves: Vec<Move>,
}

impl Plan {
    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What it costs. Steps that the metric takes as one count as one, however the plan groups
    /// them.
    pub fn cost(&self, metric: Metric) -> u64 {
        let mut cost = 0;
        let mut previous: Option<(&str, Direction)> = None;
        for Move { piece, path } in &self.moves {
            for &step in path {
                let is_same_move = previous.is_some_and(|(previous_piece, previous_step)| {
                    previous_piece == piece && metric.joins(previous_step, step)
                });
                if !is_same_move {
                    cost += 1;
                }
                previous = Some((piece, step));
            }
        }
        cost
    }
}

impl FromIterator<Move> for Plan {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self {
            moves: moves.into_iter().collect(),
        }
    }
}

/// Reads a move that lists its steps, such as `G:dl`.
fn read_move_with_steps(word: &str) -> Option<Move> {
    let (piece, letters) = word.rsplit_once(':')?;
    if piece.is_empty() || letters.is_empty() {
        return None;
    }
    let path: Option<Vec<Direction>> = letters.chars().map(Direction::from_letter).collect();
    Some(Move::new(piece, path?))
}

/// Reads a straight move with a distance, such as `BD2`. It also reads `B+2` and `B-2` if
/// `forwards` says which direction is `+` for that piece.
fn read_move_with_distance(
    word: &str,
    forwards: impl Fn(&str) -> Option<Direction>,
) -> Option<Move> {
    let before_digits = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let distance: usize = word[before_digits.len()..].parse().ok()?;
    let mut letters = before_digits.chars();
    let sign = letters.next_back()?;
    let piece = letters.as_str();
    if piece.is_empty() || !(1..=Puzzle::MAX_CELLS).contains(&distance) {
        return None;
    }
    let direction = match sign {
        '+' => forwards(piece)?,
        '-' => forwards(piece)?.opposite(),
        'A'..='Z' => Direction::from_letter(sign)?,
        _ => return None,
    };
    Some(Move::new(piece, std::iter::repeat_n(direction, distance)))
}

/// Reads moves that are parted by spaces, commas or line breaks.
fn read_plan(text: &str, forwards: impl Fn(&str) -> Option<Direction>) -> Result<Plan, InputError> {
    let mut moves = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        for (column, word) in placed_words(line, ",") {
            let next_move =
                read_move_with_steps(word).or_else(|| read_move_with_distance(word, &forwards));
            let Some(next_move) = next_move else {
                let message = format!(
                    "{word:?} is no move: expected G:dl or GD2, or G+2 for a car of the puzzle"
                );
                return Err(InputError::at(line_number, column, message));
            };
            moves.push(next_move);
        }
    }
    Ok(Plan { moves })
}

impl Puzzle {
    /// Parses a plan that may also move cars as `B+2` (right or down) and `B-2`. Only the puzzle
    /// can tell which directions those are.
    pub fn read_plan(&self, text: &str) -> Result<Plan, InputError> {
        read_plan(text, |name| self.pieces[self.piece_called(name)?].axis())
    }
}

impl FromStr for Plan {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read_plan(text, |_| None)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = self.moves.iter().map(Move::to_string).collect();
        f.write_str(&words.join(" "))
    }
}
