//! The validated puzzle.

use std::fmt;

use super::Metric;
use super::tokens::{Names, Token};
use crate::{Cell, InputError};

/// A piece's cells, as rows down and columns right of its *anchor*: its first cell in reading order.
pub(crate) type Shape = Vec<(isize, isize)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub name: String,
    pub shape: Shape,
    pub anchor: Cell,
    /// A bit for the index of each direction in which it may move.
    pub freedom: u8,
}

/// A place that the goal asks to be filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Demand {
    /// `None` for any piece of the shape.
    pub piece: Option<usize>,
    pub shape: Shape,
    pub anchor: Cell,
}

/// A board with walls and pieces, a goal, and the metric in which to count.
///
/// It parses from a start grid, a blank line and a goal grid, or from Rush Hour's line of 36 characters. It displays as
/// the two grids; a Rush Hour puzzle, as its one grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) cols: usize,
    pub(crate) walls: Vec<bool>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) goal: Vec<Demand>,
    pub(crate) metric: Metric,
    pub(crate) is_rush: bool,
}

fn shape_of(cells: &[Cell]) -> Shape {
    cells
        .iter()
        .map(|cell| (cell.row as isize - cells[0].row as isize, cell.col as isize - cells[0].col as isize))
        .collect()
}

fn apart(token: &Token) -> InputError {
    token.error(format!("{:?} names two separate groups of cells: each piece needs a name of its own", token.name))
}

impl Puzzle {
    /// The most cells a board may have.
    pub const MAX_CELLS: usize = 4096;

    /// A puzzle whose goal asks nothing yet.
    pub(super) fn from_start(start: &Names) -> Result<Self, InputError> {
        let mut pieces: Vec<Piece> = Vec::new();
        for (token, cells) in start.groups() {
            if pieces.iter().any(|piece| piece.name == token.name) {
                return Err(apart(token));
            }
            pieces.push(Piece { name: token.name.clone(), shape: shape_of(&cells), anchor: cells[0], freedom: 0b1111 });
        }
        let walls = start.tokens.iter().map(|token| token.name == "#").collect();
        Ok(Self { cols: start.cols, walls, pieces, goal: Vec::new(), metric: Metric::default(), is_rush: false })
    }

    pub(super) fn from_grids(start: &Names, goal: &Names) -> Result<Self, InputError> {
        let mut puzzle = Self::from_start(start)?;
        let ((rows, cols), (goal_rows, goal_cols)) = (start.size(), goal.size());
        if start.size() != goal.size() {
            return Err(goal.tokens[0].error(format!(
                "the grids differ in size: the start is {rows} x {cols} and the goal {goal_rows} x {goal_cols}"
            )));
        }
        for (token, &is_wall) in goal.tokens.iter().zip(&puzzle.walls) {
            match (token.name.as_str(), is_wall) {
                ("#", false) => return Err(token.error("the goal has a wall that the start lacks")),
                (".", _) | ("#", _) | (_, false) => {}
                (name, true) => return Err(token.error(format!("the goal puts {name:?} on a wall"))),
            }
        }
        let groups = goal.groups();
        for (number, (token, cells)) in groups.iter().enumerate() {
            let (name, shape) = (&token.name, shape_of(cells));
            let piece = puzzle.pieces.iter().position(|piece| piece.name == *name);
            let twin = groups[number + 1..].iter().find(|(other, _)| other.name == *name);
            match (piece, twin) {
                (None, _) if name.starts_with('?') || name == "*" => {}
                (None, _) => {
                    return Err(token.error(format!(
                        "the goal names {name:?}, which the start lacks (? stands for any piece of a shape)"
                    )));
                }
                (_, Some((other, _))) => return Err(apart(other)),
                (Some(piece), _) if puzzle.pieces[piece].shape != shape => {
                    return Err(token.error(format!(
                        "{name:?} has another shape in the goal than at the start; pieces do not turn"
                    )));
                }
                _ => {}
            }
            puzzle.goal.push(Demand { piece, shape, anchor: cells[0] });
            let has_shape = |shape: &&Shape| **shape == puzzle.goal[number].shape;
            let wanted = puzzle.goal.iter().map(|demand| &demand.shape).filter(has_shape).count();
            if wanted > puzzle.pieces.iter().map(|piece| &piece.shape).filter(has_shape).count() {
                return Err(token.error("the goal asks for more pieces of this shape than the start has"));
            }
        }
        if puzzle.goal.is_empty() {
            return Err(goal.tokens[0].error("the goal names no piece"));
        }
        Ok(puzzle)
    }

    /// Counts in this metric rather than in moves.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.walls.len() / self.cols, self.cols)
    }

    /// The cells that a shape covers at `anchor`; `None` if it meets a wall or the edge.
    pub(crate) fn cover(&self, shape: &Shape, anchor: Cell) -> Option<Vec<usize>> {
        let index = |&offset: &(isize, isize)| anchor.shifted(offset, self.size()).map(|cell| cell.index(self.cols));
        shape.iter().map(|offset| index(offset).filter(|&index| !self.walls[index])).collect()
    }

    /// The rows of names for these things on the board, spaced if any name is longer than a character.
    pub(crate) fn grid<'a>(&self, things: impl Iterator<Item = (String, &'a Shape, Cell)>) -> Vec<Vec<String>> {
        let mut names: Vec<String> = self.walls.iter().map(|&is_wall| if is_wall { "#" } else { "." }.into()).collect();
        for (name, shape, anchor) in things {
            self.cover(shape, anchor).into_iter().flatten().for_each(|index| names[index].clone_from(&name));
        }
        names.chunks(self.cols).map(<[String]>::to_vec).collect()
    }

    pub(crate) fn start_grid(&self) -> Vec<Vec<String>> {
        self.grid(self.pieces.iter().map(|piece| (piece.name.clone(), &piece.shape, piece.anchor)))
    }

    pub(crate) fn goal_grid(&self) -> Vec<Vec<String>> {
        let mut wildcards =
            (1..).map(|number| format!("?{number}")).filter(|name| self.pieces.iter().all(|piece| piece.name != *name));
        let mut name =
            |demand: &Demand| demand.piece.map(|piece| self.pieces[piece].name.clone()).or_else(|| wildcards.next());
        self.grid(self.goal.iter().map(|demand| (name(demand).unwrap_or_default(), &demand.shape, demand.anchor)))
    }
}

/// Rows of names as text. They are spaced unless every name is one letter.
pub(crate) fn lay_out(grid: &[Vec<String>], paint: impl Fn(&str) -> String) -> String {
    let width = grid.iter().flatten().map(|name| name.chars().count()).max().unwrap_or(1);
    let is_plain =
        width == 1 && grid.iter().flatten().all(|name| name.chars().all(|ch| ch.is_ascii() || ch.is_alphanumeric()));
    let padded = |name: &String| " ".repeat(width - name.chars().count()) + &paint(name);
    grid.iter()
        .map(|row| row.iter().map(padded).collect::<Vec<_>>().join(if is_plain { "" } else { " " }) + "\n")
        .collect()
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&lay_out(&self.start_grid(), str::to_owned))?;
        if self.is_rush { Ok(()) } else { write!(f, "\n{}", lay_out(&self.goal_grid(), str::to_owned)) }
    }
}
