//! The validated puzzle.

use super::notation::tokens::{MOST_CELLS, Names, Token};
use super::{Metric, Side};
use crate::text::Role;
use crate::{Cell, Direction, InputError};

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

impl Piece {
    /// Right or down, if the piece is a straight line of two or more cells.
    pub(super) fn axis(&self) -> Option<Direction> {
        match (
            self.shape.iter().all(|&(down, _)| down == 0),
            self.shape.iter().all(|&(_, right)| right == 0),
        ) {
            (true, false) => Some(Direction::Right),
            (false, true) => Some(Direction::Down),
            _ => None,
        }
    }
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
/// It parses from a start grid, a blank line and a goal grid, or from Rush Hour's line of 36 characters. It displays in
/// a form that parses back: the two grids, or Rush Hour's one grid and a line that names the red car.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) cols: usize,
    pub(crate) walls: Vec<bool>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) goal: Vec<Demand>,
    pub(crate) metric: Metric,
    pub(crate) is_rush: bool,
    /// Only Rush Hour has a use for it.
    pub(super) exit: Side,
    /// In reading order.
    pub(super) gates: Vec<Cell>,
}

fn shape_of(cells: &[Cell]) -> Shape {
    cells
        .iter()
        .map(|cell| {
            (
                cell.row as isize - cells[0].row as isize,
                cell.col as isize - cells[0].col as isize,
            )
        })
        .collect()
}

fn apart(token: &Token) -> InputError {
    token.error(format!(
        "{:?} names two separate groups of cells: each piece needs a name of its own",
        token.name
    ))
}

impl Puzzle {
    /// The most cells a board may have.
    pub const MAX_CELLS: usize = MOST_CELLS;

    /// A puzzle whose goal asks nothing yet.
    pub(super) fn from_start(start: &Names) -> Result<Self, InputError> {
        let mut pieces: Vec<Piece> = Vec::new();
        for (token, cells) in start.groups() {
            if pieces.iter().any(|piece| piece.name == token.name) {
                let is_code = |token: &Token| {
                    token.name == "." || token.name.len() == 1 && token.number().is_some()
                };
                let hint = "; numbers that stand for shapes do not say where one piece ends";
                let error = apart(token).explained(if start.tokens.iter().all(is_code) {
                    hint
                } else {
                    ""
                });
                return Err(error.settled_by_marks(Role::Single.given_to(&token.name)));
            }
            pieces.push(Piece {
                name: token.name.clone(),
                shape: shape_of(&cells),
                anchor: cells[0],
                freedom: 0b1111,
            });
        }
        let walls = start.tokens.iter().map(|token| token.name == "#").collect();
        let (metric, exit) = Default::default();
        Ok(Self {
            cols: start.cols,
            walls,
            pieces,
            goal: Vec::new(),
            metric,
            is_rush: false,
            exit,
            gates: Vec::new(),
        })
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
                (name, true) => {
                    return Err(token.error(format!("the goal puts {name:?} on a wall")));
                }
            }
        }
        let groups = goal.groups();
        for (number, (token, cells)) in groups.iter().enumerate() {
            let (name, shape) = (&token.name, shape_of(cells));
            let piece = puzzle.piece_called(name);
            let twin = groups[number + 1..]
                .iter()
                .find(|(other, _)| other.name == *name);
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
            puzzle.goal.push(Demand {
                piece,
                shape,
                anchor: cells[0],
            });
            let has_shape = |shape: &&Shape| **shape == puzzle.goal[number].shape;
            let wanted = puzzle
                .goal
                .iter()
                .map(|demand| &demand.shape)
                .filter(has_shape)
                .count();
            if wanted
                > puzzle
                    .pieces
                    .iter()
                    .map(|piece| &piece.shape)
                    .filter(has_shape)
                    .count()
            {
                return Err(
                    token.error("the goal asks for more pieces of this shape than the start has")
                );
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

    /// The metric that it counts in.
    pub fn counts_in(&self) -> Metric {
        self.metric
    }

    /// Each piece's name and cells, in the order in which the start grid names them.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (&str, Vec<Cell>)> {
        self.pieces.iter().map(|piece| {
            let cells = piece
                .shape
                .iter()
                .filter_map(|&offset| piece.anchor.shifted(offset, self.size()));
            (piece.name.as_str(), cells.collect())
        })
    }

    /// The car that must reach the exit, if Rush Hour's rules hold.
    pub fn red_car(&self) -> Option<&str> {
        let red = self.goal.first().filter(|_| self.is_rush)?.piece?;
        Some(&self.pieces[red].name)
    }

    /// The side of the red car's exit, if Rush Hour's rules hold.
    pub fn exit(&self) -> Option<Side> {
        self.is_rush.then_some(self.exit)
    }

    /// The cell of the edge that the red car must reach.
    pub(crate) fn exit_cell(&self) -> Option<Cell> {
        let Demand { shape, anchor, .. } = self.goal.first().filter(|_| self.is_rush)?;
        anchor.shifted(
            *if matches!(self.exit, Side::Top | Side::Left) {
                shape.first()?
            } else {
                shape.last()?
            },
            self.size(),
        )
    }

    /// The cells that only the pieces which the goal names may cover, in reading order.
    pub fn gates(&self) -> &[Cell] {
        &self.gates
    }

    /// Makes these cells gates as well. None may be a wall, or lie under a piece that could not have come there.
    ///
    /// ```
    /// use gridwit::{Cell, slide::Puzzle};
    ///
    /// let puzzle: Puzzle = "AB.\n#.#\n\n..A\n...".parse()?;
    /// assert_eq!(puzzle.solve(&Default::default()).cost(), Some(2));
    /// assert_eq!(puzzle.with_gates([Cell::new(1, 1)])?.solve(&Default::default()).cost(), Some(4));
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn with_gates(mut self, gates: impl IntoIterator<Item = Cell>) -> Result<Self, InputError> {
        for gate in gates {
            let is_under = |shape: &Shape, anchor: Cell| {
                shape
                    .iter()
                    .any(|&offset| anchor.shifted(offset, self.size()) == Some(gate))
            };
            let is_stray = |(number, piece): (usize, &Piece)| {
                is_under(&piece.shape, piece.anchor) && !self.is_named(number)
            };
            let fault = if gate.shifted((0, 0), self.size()).is_none() {
                "is off the board"
            } else if self.walls[gate.index(self.cols)] {
                "is a wall: draw it as an empty cell"
            } else if self.pieces.iter().enumerate().any(is_stray) {
                "lies under a piece that the goal does not name"
            } else if self
                .goal
                .iter()
                .any(|demand| demand.piece.is_none() && is_under(&demand.shape, demand.anchor))
            {
                "lies where the goal wants any piece, but only named ones may pass"
            } else {
                if let Err(at) = self.gates.binary_search(&gate) {
                    self.gates.insert(at, gate);
                }
                continue;
            };
            return Err(InputError::new(format!("the gate at {gate} {fault}")));
        }
        Ok(self)
    }

    /// Whether a gate keeps that piece off that cell.
    pub(super) fn is_barred(&self, piece: usize, index: usize) -> bool {
        !self.gates.is_empty()
            && self
                .gates
                .binary_search(&Cell::at(index, self.cols))
                .is_ok()
            && !self.is_named(piece)
    }

    /// Whether the goal asks for that very piece.
    pub(crate) fn is_named(&self, piece: usize) -> bool {
        self.goal.iter().any(|demand| demand.piece == Some(piece))
    }

    pub(super) fn piece_called(&self, name: &str) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.name == name)
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.walls.len() / self.cols, self.cols)
    }

    /// The cells that a shape covers at `anchor`; `None` if it meets a wall or the edge.
    pub(crate) fn cover(&self, shape: &Shape, anchor: Cell) -> Option<Vec<usize>> {
        let index = |&offset: &(isize, isize)| {
            anchor
                .shifted(offset, self.size())
                .map(|cell| cell.index(self.cols))
        };
        shape
            .iter()
            .map(|offset| index(offset).filter(|&index| !self.walls[index]))
            .collect()
    }

    /// The rows of names for these things on the board.
    fn grid<'a>(
        &self,
        things: impl Iterator<Item = (String, &'a Shape, Cell)>,
    ) -> Vec<Vec<String>> {
        let mut names: Vec<String> = self
            .walls
            .iter()
            .map(|&is_wall| if is_wall { "#" } else { "." }.into())
            .collect();
        for (name, shape, anchor) in things {
            self.cover(shape, anchor)
                .into_iter()
                .flatten()
                .for_each(|index| names[index].clone_from(&name));
        }
        names.chunks(self.cols).map(<[String]>::to_vec).collect()
    }

    /// The start, as [`Self::from_rows`] takes it.
    pub fn start_rows(&self) -> Vec<Vec<String>> {
        self.grid(
            self.pieces
                .iter()
                .map(|piece| (piece.name.clone(), &piece.shape, piece.anchor)),
        )
    }

    /// The goal, as [`Self::from_rows`] takes it. Any piece of a shape is `?1`, `?2` and so on.
    pub fn goal_rows(&self) -> Vec<Vec<String>> {
        let mut wildcards = (1..)
            .map(|number| format!("?{number}"))
            .filter(|name| self.pieces.iter().all(|piece| piece.name != *name));
        let mut name = |demand: &Demand| {
            demand
                .piece
                .map(|piece| self.pieces[piece].name.clone())
                .or_else(|| wildcards.next())
        };
        self.grid(self.goal.iter().map(|demand| {
            (
                name(demand).unwrap_or_default(),
                &demand.shape,
                demand.anchor,
            )
        }))
    }
}
