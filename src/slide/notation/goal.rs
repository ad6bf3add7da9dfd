//! The usual goals, for files that give only the start.

use std::fmt;
use std::str::FromStr;

use super::grids::{SQUARE, shape_of};
use super::tiles;
use super::tokens::{EMPTY, Token, TokenGrid};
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
    /// In the order of the variants.
    const NAMES: [(&str, Self); 4] = [
        ("blank-last", Self::BlankLast),
        ("blank-first", Self::BlankFirst),
        ("spiral", Self::Spiral),
        ("bottom-middle", Self::BottomMiddle),
    ];

    /// Whether any of the usual goals suits this start.
    pub(super) fn any_suits(start: &TokenGrid) -> bool {
        Self::NAMES
            .iter()
            .any(|(_, goal)| goal.grid_for(start).is_ok())
    }

    /// The goal grid for a start whose marks have their roles.
    pub(super) fn grid_for(self, start: &TokenGrid) -> Result<TokenGrid, InputError> {
        let cells = start.tokens.len();
        // The cell of tile 1, of tile 2, and so on.
        let homes: Vec<usize> = match self {
            Self::BlankLast => (0..cells).collect(),
            Self::BlankFirst => (1..cells).collect(),
            Self::Spiral => spiral(start.rows(), start.cols),
            Self::BottomMiddle => return square_at_bottom_middle(start),
        };
        if !tiles::is_full_set(&start.tokens, |name| name == EMPTY) {
            let last = cells - 1;
            return Err(start.error(format!(
                "the goal {self} needs one empty cell and each tile from 1 to {last} once"
            )));
        }
        let mut goal = empty_grid_like(start);
        for token in &start.tokens {
            if let Some(number) = token.number() {
                goal.tokens[homes[number - 1]] = token.clone();
            }
        }
        Ok(goal)
    }
}

/// A grid of empty cells. They have no place in the text, so errors point at the start's first
/// cell.
fn empty_grid_like(start: &TokenGrid) -> TokenGrid {
    let empty = Token {
        name: EMPTY.into(),
        ..start.tokens[0].clone()
    };
    TokenGrid {
        cols: start.cols,
        tokens: vec![empty; start.tokens.len()],
    }
}

fn square_at_bottom_middle(start: &TokenGrid) -> Result<TokenGrid, InputError> {
    let (rows, cols) = start.size();
    let mut squares = start.regions();
    squares.retain(|region| shape_of(&region.cells) == SQUARE);
    if squares.len() != 1 || !cols.is_multiple_of(2) {
        return Err(start.error(
            "the goal bottom-middle needs exactly one 2 x 2 piece and an even number of columns",
        ));
    }
    let mut goal = empty_grid_like(start);
    let top_left = Cell::new(rows - 2, cols / 2 - 1).index(cols);
    for offset in [0, 1, cols, cols + 1] {
        goal.tokens[top_left + offset] = squares[0].token.clone();
    }
    Ok(goal)
}

/// The indices of all cells, clockwise and inwards from the top left.
fn spiral(rows: usize, cols: usize) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_visited = vec![false; rows * cols];
    let mut direction = Direction::Right;
    let mut next = Some(Cell::new(0, 0));
    while let Some(cell) = next {
        order.push(cell.index(cols));
        is_visited[cell.index(cols)] = true;
        let unvisited_neighbour = |direction: Direction| {
            cell.shifted(direction.delta(), (rows, cols))
                .filter(|neighbour| !is_visited[neighbour.index(cols)])
        };
        if unvisited_neighbour(direction).is_none() {
            // The directions are listed clockwise, so this turns right.
            direction = Direction::ALL[(direction as usize + 1) % 4];
        }
        next = unvisited_neighbour(direction);
    }
    order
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
