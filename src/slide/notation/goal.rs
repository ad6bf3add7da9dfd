//! The usual goals, for files that give only the start.

use std::fmt;
use std::str::FromStr;

use super::tiles;
use super::tokens::{Names, Token};
use crate::{Cell, Direction, InputError};

/// The goal of a lone start grid. It parses from, and displays as, `blank-last` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Numbered tiles in reading order, then the blank.
    BlankLast,
    /// The blank, then numbered tiles in reading order.
    BlankFirst,
    /// Numbered tiles clockwise and inwards from the top left, then the blank.
    Spiral,
    /// The one 2 x 2 piece in the middle of the bottom edge, as in Klotski.
    BottomMiddle,
}

impl Goal {
    const NAMES: [(&str, Self); 4] = [
        ("blank-last", Self::BlankLast),
        ("blank-first", Self::BlankFirst),
        ("spiral", Self::Spiral),
        ("bottom-middle", Self::BottomMiddle),
    ];

    /// Whether any goal suits this start.
    pub(super) fn is_possible(start: &Names) -> bool {
        Self::NAMES.iter().any(|(_, goal)| goal.grid(start).is_ok())
    }

    /// The goal grid for a start whose empty cells are `.`.
    pub(super) fn grid(self, start: &Names) -> Result<Names, InputError> {
        let (first, (rows, cols)) = (&start.tokens[0], start.size());
        let mut goal = Names {
            cols,
            tokens: vec![
                Token {
                    name: ".".into(),
                    ..first.clone()
                };
                rows * cols
            ],
        };
        let places: Vec<usize> = match self {
            Self::BlankLast => (0..rows * cols).collect(),
            Self::BlankFirst => (1..rows * cols).collect(),
            Self::Spiral => spiral(rows, cols),
            Self::BottomMiddle => {
                let (square, corner) = (only_square(start)?, (rows - 2) * cols + cols / 2 - 1);
                [0, 1, cols, cols + 1]
                    .into_iter()
                    .for_each(|offset| goal.tokens[corner + offset] = square.clone());
                return Ok(goal);
            }
        };
        if !tiles::is_complete(&start.tokens, |name| name == ".") {
            let last = rows * cols - 1;
            return Err(first.error(format!(
                "the goal {self} needs one empty cell and each tile from 1 to {last} once"
            )));
        }
        for (token, number) in start
            .tokens
            .iter()
            .filter_map(|token| Some((token, token.number()?)))
        {
            goal.tokens[places[number - 1]] = token.clone();
        }
        Ok(goal)
    }
}

fn only_square(start: &Names) -> Result<&Token, InputError> {
    let is_square = |cells: &[Cell]| {
        let Cell { row, col } = cells[0];
        cells
            == [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(down, right)| Cell::new(row + down, col + right))
    };
    let squares: Vec<&Token> = start
        .groups()
        .into_iter()
        .filter(|(_, cells)| is_square(cells))
        .map(|(token, _)| token)
        .collect();
    match squares[..] {
        [square] if start.cols.is_multiple_of(2) => Ok(square),
        _ => Err(start.tokens[0].error(
            "the goal bottom-middle needs exactly one 2 x 2 piece and an even number of columns",
        )),
    }
}

fn spiral(rows: usize, cols: usize) -> Vec<usize> {
    let (mut places, mut is_taken) = (Vec::new(), vec![false; rows * cols]);
    let (mut at, mut heading) = (Some(Cell::new(0, 0)), Direction::Right);
    while let Some(cell) = at {
        places.push(cell.index(cols));
        is_taken[cell.index(cols)] = true;
        let ahead = |heading: Direction| {
            cell.shifted(heading.delta(), (rows, cols))
                .filter(|next| !is_taken[next.index(cols)])
        };
        if ahead(heading).is_none() {
            heading = Direction::ALL[(heading as usize + 1) % 4];
        }
        at = ahead(heading);
    }
    places
}

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let named = Self::NAMES
            .into_iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, goal)| goal).ok_or_else(|| {
            InputError::new("expected blank-last, blank-first, spiral or bottom-middle")
        })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}
