//! Builds a puzzle from a start grid and a goal grid whose marks have their roles.

use super::tokens::{EMPTY, Region, Token, TokenGrid, WALL};
use crate::slide::puzzle::{GoalPlace, Piece, Shape};
use crate::slide::{Metric, Puzzle, Side};
use crate::text::Role;
use crate::{Cell, InputError};

/// The shape of the 2 x 2 piece.
pub(super) const SQUARE: [(isize, isize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

/// The shape of these cells, which are in reading order.
pub(super) fn shape_of(cells: &[Cell]) -> Shape {
    let anchor = cells[0];
    let offset = |cell: &Cell| {
        let down = cell.row as isize - anchor.row as isize;
        let right = cell.col as isize - anchor.col as isize;
        (down, right)
    };
    cells.iter().map(offset).collect()
}

fn name_used_twice(token: &Token) -> InputError {
    token.error(format!(
        "{:?} names two separate groups of cells: each piece needs a name of its own",
        token.name
    ))
}

/// The error for a start in which this token begins a second region of its name.
fn piece_in_two_places(start: &TokenGrid, token: &Token) -> InputError {
    // Some files write a digit for each shape, and so give all pieces of a shape one name.
    let is_empty_or_digit =
        |token: &Token| token.name == EMPTY || (token.name.len() == 1 && token.number().is_some());
    let mut error = name_used_twice(token);
    if start.tokens.iter().all(is_empty_or_digit) {
        error = error.explained("; numbers that stand for shapes do not say where one piece ends");
    }
    error.settled_by_marks(Role::Single.given_to(&token.name))
}

/// The puzzle with this start, whose goal asks for nothing yet.
pub(super) fn puzzle_without_goal(start: &TokenGrid) -> Result<Puzzle, InputError> {
    let mut pieces: Vec<Piece> = Vec::new();
    for Region { token, cells } in start.regions() {
        if pieces.iter().any(|piece| piece.name == token.name) {
            return Err(piece_in_two_places(start, token));
        }
        pieces.push(Piece {
            name: token.name.clone(),
            shape: shape_of(&cells),
            anchor: cells[0],
            freedom: Piece::ALL_DIRECTIONS,
        });
    }
    Ok(Puzzle {
        cols: start.cols,
        walls: start
            .tokens
            .iter()
            .map(|token| token.name == WALL)
            .collect(),
        pieces,
        goal: Vec::new(),
        metric: Metric::default(),
        is_rush: false,
        exit: Side::default(),
        gates: Vec::new(),
    })
}

/// The puzzle with this start and this goal.
pub(super) fn puzzle(start: &TokenGrid, goal: &TokenGrid) -> Result<Puzzle, InputError> {
    let mut puzzle = puzzle_without_goal(start)?;
    check_same_board(start, goal)?;
    let regions = goal.regions();
    for (index, region) in regions.iter().enumerate() {
        let goal_place = demand_for(&puzzle, region, &regions[index + 1..])?;
        let has_its_shape = |shape: &Shape| *shape == goal_place.shape;
        let pieces = puzzle.pieces.iter();
        let available = pieces.filter(|piece| has_its_shape(&piece.shape)).count();
        let goal_places = puzzle.goal.iter();
        let taken = goal_places
            .filter(|other| has_its_shape(&other.shape))
            .count();
        if taken >= available {
            let message = "the goal asks for more pieces of this shape than the start has";
            return Err(region.token.error(message));
        }
        puzzle.goal.push(goal_place);
    }
    if puzzle.goal.is_empty() {
        return Err(goal.error("the goal names no piece"));
    }
    Ok(puzzle)
}

/// Refuses a goal whose size or walls contradict the start. The goal may leave walls out.
fn check_same_board(start: &TokenGrid, goal: &TokenGrid) -> Result<(), InputError> {
    if start.size() != goal.size() {
        let (rows, cols) = start.size();
        let (goal_rows, goal_cols) = goal.size();
        return Err(goal.error(format!(
            "the grids differ in size: the start is {rows} x {cols} and the goal {goal_rows} x {goal_cols}"
        )));
    }
    for (in_start, in_goal) in start.tokens.iter().zip(&goal.tokens) {
        let name = &in_goal.name;
        if name == WALL && in_start.name != WALL {
            return Err(in_goal.error("the goal has a wall that the start lacks"));
        }
        if in_start.name == WALL && name != WALL && name != EMPTY {
            return Err(in_goal.error(format!("the goal puts {name:?} on a wall")));
        }
    }
    Ok(())
}

/// What one region of the goal grid asks for. `later_regions` are those that follow it.
fn demand_for(
    puzzle: &Puzzle,
    region: &Region<'_>,
    later_regions: &[Region<'_>],
) -> Result<GoalPlace, InputError> {
    let name = &region.token.name;
    let shape = shape_of(&region.cells);
    let piece = puzzle.piece_called(name);
    if let Some(piece) = piece {
        if let Some(namesake) = later_regions.iter().find(|other| other.token.name == *name) {
            return Err(name_used_twice(namesake.token));
        }
        if puzzle.pieces[piece].shape != shape {
            return Err(region.token.error(format!(
                "{name:?} has another shape in the goal than at the start; pieces do not turn"
            )));
        }
    } else if !is_wildcard(name) {
        return Err(region.token.error(format!(
            "the goal names {name:?}, which the start lacks (? stands for any piece of a shape)"
        )));
    }
    Ok(GoalPlace {
        piece,
        shape,
        anchor: region.cells[0],
    })
}

/// Whether a name that no piece has stands, in a goal, for any piece of a shape.
fn is_wildcard(name: &str) -> bool {
    name.starts_with('?') || name == "*"
}
