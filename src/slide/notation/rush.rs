//! Rush Hour: cars keep to their axis, and the red one must reach the exit.

use super::{ReadOptions, empty_mark};
use crate::grid::Line;
use crate::slide::Side;
use crate::slide::puzzle::{Demand, Puzzle};
use crate::slide::tokens::{Names, Token, letters, words};
use crate::{Cell, Direction, InputError, Note, Setting};

pub(super) const SIDE: usize = 6;

/// Right below a grid, it says that Rush Hour's rules hold, and for which car.
pub(super) const RED_CAR_NOTE: &str = "Red car:";

/// The cells of a board on one line. Numbers may stand beside it, as in the published databases.
pub(super) fn one_line(line: &Line) -> Option<Names> {
    let mut words = words(line);
    words.retain(|word| word.name.len() > 9 || word.name.parse::<i32>().is_err());
    let [word] = &words[..] else { return None };
    let tokens = letters(word);
    (tokens.len() == SIDE * SIDE).then_some(Names { cols: SIDE, tokens })
}

/// Whether a line of 36 characters is meant so, rather than as a row of a grid 36 wide.
pub(super) fn is_meant(line: &Line, is_expected: bool) -> bool {
    one_line(line).is_some_and(|names| {
        let is_usual = |token: &Token| token.name.chars().all(|ch| ch.is_ascii_uppercase() || "ox.".contains(ch));
        (names.has("o") && names.tokens.iter().all(is_usual))
            || puzzle(names.clone(), &ReadOptions::default(), &mut Vec::new()).is_ok()
            || (is_expected && is_board(&names))
    })
}

/// Whether every piece is a car, and one of them could be the red one.
pub(super) fn is_board(names: &Names) -> bool {
    let cars = translated(names.clone(), None, &mut Vec::new()).and_then(|names| cars(&names));
    cars.is_ok_and(|board| board.pieces.iter().any(|car| car.axis() == Some(Direction::Right)))
}

/// For a grid in which `o` is empty and `x` a wall.
pub(super) fn puzzle(names: Names, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Puzzle, InputError> {
    from_plain_names(&translated(names, options.car.as_deref(), notes)?, options, notes)
}

fn translated(mut names: Names, red: Option<&str>, notes: &mut Vec<Note>) -> Result<Names, InputError> {
    for (letter, mark) in [("o", "."), ("x", "#")].into_iter().filter(|&(letter, _)| red != Some(letter)) {
        names.rename(letter, mark);
    }
    if red.is_none_or(|red| !empty_mark::MARKS.contains(&red)) {
        empty_mark::apply(&mut names, None, notes)?;
    }
    Ok(names)
}

/// For a grid in which only `.` and `#` name no car.
pub(super) fn from_plain_names(
    names: &Names,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, InputError> {
    let exit = options.exit.unwrap_or_default();
    let mut puzzle = Puzzle { exit, ..cars(names)? };
    let name = options.car.as_deref().unwrap_or_else(|| usual_red_car(&puzzle, notes));
    let can_choose = puzzle.pieces.iter().any(|car| car.axis() == Some(exit.axis()));
    let refuse = |cell: Cell, message: String| {
        Err(names.tokens[cell.index(names.cols)].error(message).settled_by(can_choose.then_some(Setting::Car)))
    };
    let Some(red) = puzzle.piece_called(name) else {
        return refuse(
            Cell::new(0, 0),
            format!("there is no car {name}, which is the one that must reach the {exit} edge"),
        );
    };
    let car = &puzzle.pieces[red];
    if car.axis() != Some(exit.axis()) {
        let line = if exit.axis() == Direction::Right { "row" } else { "column" };
        return refuse(car.anchor, format!("car {name} must lie along a {line}, since the exit is at the {exit}"));
    }
    let (Cell { row, col }, (rows, cols), length) = (car.anchor, names.size(), car.shape.len());
    let anchor = match exit {
        Side::Top => Cell::new(0, col),
        Side::Right => Cell::new(row, cols - length),
        Side::Bottom => Cell::new(rows - length, col),
        Side::Left => Cell::new(row, 0),
    };
    puzzle.goal.push(Demand { piece: Some(red), shape: car.shape.clone(), anchor });
    Ok(puzzle)
}

/// ThinkFun's cards call the red car `X`. Others call it `A` and go on through the alphabet, so their `X` follows a `W`.
fn usual_red_car(puzzle: &Puzzle, notes: &mut Vec<Note>) -> &'static str {
    let [a, w, x] = ["A", "W", "X"].map(|name| puzzle.piece_called(name));
    let is_x = w.is_none() && x.is_some_and(|x| puzzle.pieces[x].axis() == Some(puzzle.exit.axis()));
    let (taken, other) = if is_x { ("X", "A") } else { ("A", "X") };
    if a.is_some() && x.is_some() {
        notes.push(Note::new(format!("{taken} is taken as the red car, not {other}")).settled_by(Setting::Car));
    }
    taken
}

fn cars(names: &Names) -> Result<Puzzle, InputError> {
    let mut puzzle = Puzzle { is_rush: true, ..Puzzle::from_start(names)? };
    for car in &mut puzzle.pieces {
        let Some(axis) = car.axis() else {
            let message = format!("{:?} is no car: a car is a straight line of two or more cells", car.name);
            return Err(names.tokens[car.anchor.index(names.cols)].error(message));
        };
        car.freedom = 1 << axis as u8 | 1 << axis.opposite() as u8;
    }
    Ok(puzzle)
}
