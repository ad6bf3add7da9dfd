//! Rush Hour: cars keep to their axis, and `A` must reach the right edge.

use super::puzzle::{Demand, Puzzle};
use super::tokens::{Names, Token, letters, words};
use crate::grid::Line;
use crate::{Cell, InputError};

const SIDE: usize = 6;

/// The cells of a board on one line. Numbers may stand beside it, as in the published databases.
pub(super) fn one_line(line: &Line) -> Option<Names> {
    let mut words = words(line);
    words.retain(|word| word.name.len() > 9 || word.name.parse::<i32>().is_err());
    let [word] = &words[..] else { return None };
    let tokens = letters(word);
    (tokens.len() == SIDE * SIDE).then_some(Names { cols: SIDE, tokens })
}

/// Whether a line of 36 characters is meant so, rather than as a row of a grid 36 wide.
pub(super) fn is_meant(line: &Line) -> bool {
    one_line(line).is_some_and(|names| {
        let is_usual = |token: &Token| token.name.chars().all(|ch| ch.is_ascii_uppercase() || "ox.".contains(ch));
        let has_empty_mark = names.tokens.iter().any(|token| token.name == "o");
        (has_empty_mark && names.tokens.iter().all(is_usual)) || puzzle(names).is_ok()
    })
}

pub(super) fn puzzle(mut names: Names) -> Result<Puzzle, InputError> {
    for token in &mut names.tokens {
        match token.name.as_str() {
            "o" => token.name = ".".into(),
            "x" => token.name = "#".into(),
            _ => {}
        }
    }
    let mut puzzle = Puzzle { is_rush: true, ..Puzzle::from_start(&names)? };
    let at = |cell: Cell| &names.tokens[cell.index(names.cols)];
    for car in &mut puzzle.pieces {
        let is_along = |axis: fn(&(isize, isize)) -> bool| car.shape.iter().all(axis);
        car.freedom = match (is_along(|&(down, _)| down == 0), is_along(|&(_, right)| right == 0)) {
            (true, false) => 0b1010,
            (false, true) => 0b0101,
            _ => {
                return Err(at(car.anchor)
                    .error(format!("{:?} is no car: a car is a straight line of two or more cells", car.name)));
            }
        };
    }
    let red = puzzle.pieces.iter().position(|car| car.name == "A");
    let red =
        red.ok_or_else(|| names.tokens[0].error("there is no car A, which is the one that must reach the right edge"))?;
    let car = &puzzle.pieces[red];
    if car.freedom != 0b1010 {
        return Err(at(car.anchor).error("car A must lie along a row"));
    }
    let anchor = Cell::new(car.anchor.row, names.cols - car.shape.len());
    puzzle.goal.push(Demand { piece: Some(red), shape: car.shape.clone(), anchor });
    Ok(puzzle)
}
