//! Rush Hour: cars keep to their axis, and the red one must reach the exit.
//!
//! A board is a grid, or all its cells on one line, as in `IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM`.
//! By custom `o` is an empty cell and `x` a wall. Files seldom say which car is the red one, so
//! that is told by its name and its place. A car's *track* is the row or column that it moves in.

use super::options::{Notation, ReadOptions};
use super::tokens::{EMPTY, MOST_CELLS, Token, TokenGrid, WALL};
use super::{grids, roles};
use crate::slide::Side;
use crate::slide::puzzle::{GoalPlace, Piece, Puzzle};
use crate::text::words::{letters, placed_words, tidy};
use crate::text::{Job, Line, Lines, Role};
use crate::{Cell, Direction, InputError, Marks, Note, Setting};

/// The side of the usual board.
pub(super) const USUAL_SIDE: usize = 6;

/// The side of the smallest board that may be written on one line.
const SMALLEST_SIDE: usize = 3;

/// A line for a board with a smaller side than this is short enough to be a row of some other
/// puzzle, so it takes more evidence to read it as a board.
const SMALLEST_UNMISTAKABLE_SIDE: usize = 5;

/// A number beside a board has at most this many characters. A longer word of digits is a board.
const LONGEST_NUMBER: usize = 9;

/// What files call the red car.
const RED_NAMES: [&str; 5] = ["X", "A", "R", "r", "a"];

/// Those of the [`RED_NAMES`] that count only in the track where the exit usually is.
const WEAK_RED_NAMES: [&str; 2] = ["R", "a"];

/// What is said about a board besides its cells.
pub(super) struct RushSettings {
    pub red_car: Option<String>,
    pub exit: Side,
    /// Whether its size is stated, so that walls all round it are cells and not a frame.
    pub is_size_stated: bool,
}

/// The square board that is written on a line, if the line is one word of a square number of
/// letters. Numbers may stand beside it, as in the published databases.
pub(super) fn board_on_line(line: &Line) -> Option<TokenGrid> {
    let text = tidy(&line.text);
    let is_number = |word: &str| word.len() <= LONGEST_NUMBER && word.parse::<i32>().is_ok();
    let mut words = placed_words(&text, ",;\"").filter(|(_, word)| !is_number(word));
    let (first_column, word) = words.next()?;
    if words.next().is_some() {
        return None;
    }
    let mut tokens = Vec::new();
    for (column, letter) in (first_column..).zip(letters(word)).take(MOST_CELLS + 1) {
        let token = Token {
            name: letter.into(),
            line: line.number,
            column,
        };
        token.check_name().ok()?;
        tokens.push(token);
    }
    let side = tokens.len().isqrt();
    (side >= SMALLEST_SIDE && side * side == tokens.len())
        .then_some(TokenGrid { cols: side, tokens })
}

/// Whether the line after `skip` others is a whole board, rather than a row of a grid whose width
/// happens to be a square number.
pub(super) fn is_at_one_line_board(
    lines: &mut Lines<'_>,
    skip: usize,
    options: &ReadOptions,
    marks: &Marks,
) -> Result<bool, InputError> {
    let is_expected =
        options.notation == Notation::Rush || options.car.is_some() || options.exit.is_some();
    let plausible_board =
        |line: &Line| board_on_line(line).filter(|grid| is_plausible(grid, is_expected, marks));
    let Some(board) = lines.peek(skip)?.and_then(plausible_board) else {
        return Ok(false);
    };
    if options.size.is_some_and(|(rows, cols)| rows != cols) {
        return Ok(false);
    }
    if board.cols == USUAL_SIDE {
        return Ok(true);
    }
    let is_next_row = |below: &Line| {
        below.could_be_row(Job::Slide)
            && below.text.trim().len() == board.tokens.len()
            && plausible_board(below).is_none()
    };
    Ok(!lines.peek(skip + 1)?.is_some_and(is_next_row))
}

/// Whether a line that has been folded to this square looks like a Rush Hour board. `is_expected`
/// says that the caller has asked for Rush Hour.
///
/// An upright car is strong evidence, since as one row it would be in pieces. Level cars alone look
/// the same in one row, so they need more.
fn is_plausible(grid: &TokenGrid, is_expected: bool, marks: &Marks) -> bool {
    let is_database_mark = |token: &Token| {
        let mut letters = token.name.chars();
        letters.all(|letter| letter.is_ascii_uppercase() || "ox.".contains(letter))
    };
    if grid.cols == USUAL_SIDE && grid.has("o") && grid.tokens.iter().all(is_database_mark) {
        return true;
    }
    let Some(board) = cars_without_doubts(grid, marks) else {
        return false;
    };
    let has_upright_car = has_car_along(&board, Direction::Down);
    let has_level_car = has_car_along(&board, Direction::Right);
    match grid.cols {
        USUAL_SIDE => has_upright_car || (has_level_car && (is_expected || has_red_name(grid))),
        SMALLEST_UNMISTAKABLE_SIDE.. => has_upright_car || (has_level_car && is_expected),
        _ => has_upright_car && is_expected,
    }
}

fn has_car_along(board: &Puzzle, axis: Direction) -> bool {
    board.pieces.iter().any(|car| car.axis() == Some(axis))
}

fn has_red_name(grid: &TokenGrid) -> bool {
    RED_NAMES.iter().any(|name| grid.has(name))
}

/// The cars of a board, with no doubts raised about its marks. Returns `None` if some piece is not
/// a car.
fn cars_without_doubts(grid: &TokenGrid, marks: &Marks) -> Option<Puzzle> {
    let mut grid = grid.clone();
    let _doubt = translate_letters(&mut grid, None, marks);
    roles::assign(&mut grid, None, None, marks, &mut Vec::new()).ok()?;
    cars(&grid).ok()
}

/// Whether every piece of a grid is a car, and one of them could be the red one.
pub(super) fn could_be_board(grid: &TokenGrid, marks: &Marks) -> bool {
    cars_without_doubts(grid, marks).is_some_and(|board| has_car_along(&board, Direction::Right))
}

/// A letter that has a role by Rush Hour's custom.
struct CustomaryLetter {
    letter: &'static str,
    role: Role,
    /// The name that it is translated to.
    name: &'static str,
    /// The role, as an error names it.
    meaning: &'static str,
}

const CUSTOMARY_LETTERS: [CustomaryLetter; 2] = [
    CustomaryLetter {
        letter: "o",
        role: Role::Empty,
        name: EMPTY,
        meaning: "an empty cell",
    },
    CustomaryLetter {
        letter: "x",
        role: Role::Wall,
        name: WALL,
        meaning: "a wall",
    },
];

/// Makes `o` empty and `x` a wall, unless the marks or the red car's name say otherwise.
///
/// Returns an error if one of them might be a car instead: it has a car's shape, and the rest of
/// the board does not follow the custom. The letters are translated even then.
fn translate_letters(
    grid: &mut TokenGrid,
    red_car: Option<&str>,
    marks: &Marks,
) -> Result<(), InputError> {
    let has_lowercase_cars = grid
        .tokens
        .iter()
        .any(|token| token.name.starts_with(char::is_lowercase) && !"ox".contains(&token.name));
    let mut first_doubt = None;
    for CustomaryLetter {
        letter,
        role,
        name,
        meaning,
    } in CUSTOMARY_LETTERS
    {
        if red_car == Some(letter) || marks.has_role(role) || marks.role_of(letter).is_some() {
            continue;
        }
        let breaks_custom = if role == Role::Empty {
            [EMPTY, "_", "-", "0"].iter().any(|mark| grid.has(mark))
        } else {
            // With no other red car in sight, `x` may be the red one.
            grid.has(WALL) || has_lowercase_cars || (red_car.is_none() && !has_red_name(grid))
        };
        if breaks_custom && let Some(token) = as_only_car(grid, letter) {
            let error = token.error(format!(
                "{letter} is {meaning} in Rush Hour, but here it looks like a car: rename the car, or give that role its mark"
            ));
            first_doubt.get_or_insert(error.settled_by_marks(role.given_to(name)));
        }
        grid.rename(letter, name);
    }
    first_doubt.map_or(Ok(()), Err)
}

/// The first token of a name, if its cells are one straight line of two or three, as a car's are.
fn as_only_car<'a>(grid: &'a TokenGrid, name: &str) -> Option<&'a Token> {
    let mut regions = grid.regions();
    regions.retain(|region| region.token.name == name);
    let [region] = &regions[..] else {
        return None;
    };
    let cells = &region.cells;
    let is_straight = cells.iter().all(|cell| cell.row == cells[0].row)
        || cells.iter().all(|cell| cell.col == cells[0].col);
    (is_straight && (2..=3).contains(&cells.len())).then_some(region.token)
}

/// The puzzle that a grid is by Rush Hour's rules.
pub(super) fn puzzle(
    mut grid: TokenGrid,
    settings: &RushSettings,
    marks: &Marks,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, InputError> {
    let stated_red_car = settings.red_car.as_deref();
    translate_letters(&mut grid, stated_red_car, marks)?;
    roles::assign(&mut grid, None, stated_red_car, marks, notes)?;
    let mut puzzle = cars(&grid)?;
    puzzle.exit = settings.exit;
    if !settings.is_size_stated && is_walled_in(&puzzle) {
        return Err(grid.error(
            "this frame has no gap for the exit: remove the frame, or draw the gap as an empty cell",
        ));
    }

    let red_car = choose_red_car(&puzzle, &grid, stated_red_car)?;
    let car = &puzzle.pieces[red_car];
    let (rows, cols) = puzzle.size();
    let length = car.shape.len();
    let anchor_at_exit = match puzzle.exit {
        Side::Top => Cell::new(0, car.anchor.col),
        Side::Right => Cell::new(car.anchor.row, cols - length),
        Side::Bottom => Cell::new(rows - length, car.anchor.col),
        Side::Left => Cell::new(car.anchor.row, 0),
    };
    puzzle.goal.push(GoalPlace {
        piece: Some(red_car),
        shape: car.shape.clone(),
        anchor: anchor_at_exit,
    });
    Ok(puzzle)
}

/// Whether every cell on the edge of the board is a wall.
fn is_walled_in(puzzle: &Puzzle) -> bool {
    let (rows, cols) = puzzle.size();
    puzzle.walls.iter().enumerate().all(|(index, &is_wall)| {
        let Cell { row, col } = Cell::at(index, cols);
        let is_on_edge = row == 0 || col == 0 || row + 1 == rows || col + 1 == cols;
        is_wall || !is_on_edge
    })
}

/// The index of the car that must reach the exit: the one that is stated, or else the usual one.
fn choose_red_car(
    puzzle: &Puzzle,
    grid: &TokenGrid,
    stated: Option<&str>,
) -> Result<usize, InputError> {
    let exit = puzzle.exit;
    let track = match exit.axis() {
        Direction::Right => "row",
        _ => "column",
    };
    if !has_car_along(puzzle, exit.axis()) {
        return Err(grid.error(format!(
            "a car must lie along a {track}, since the exit is at the {exit}"
        )));
    }
    let red_car = match stated {
        Some(name) => puzzle.piece_called(name),
        None => usual_red_car(puzzle),
    };
    let Some(red_car) = red_car else {
        let message = match stated {
            Some(name) => {
                format!("there is no car {name}, which is the one that must reach the {exit} edge")
            }
            None => format!("it is not clear which car must reach the {exit} edge"),
        };
        return Err(grid.error(message).settled_by(Setting::Car));
    };
    let car = &puzzle.pieces[red_car];
    if car.axis() != Some(exit.axis()) {
        let error = grid.token_at(car.anchor).error(format!(
            "car {} must lie along a {track}, since the exit is at the {exit}",
            car.name
        ));
        return Err(error.settled_by(Setting::Car));
    }
    Ok(red_car)
}

/// The red car by custom, if there is no doubt about it.
///
/// It is the one car with a red car's name in the middle track, where the exit usually is. If there
/// is none, it may be the only such car elsewhere, unless this is a board of the usual size and
/// another car is in the middle track.
fn usual_red_car(puzzle: &Puzzle) -> Option<usize> {
    let points_at_exit = |car: &Piece| car.axis() == Some(puzzle.exit.axis());
    let is_in_middle = |car: &Piece| points_at_exit(car) && is_in_middle_track(puzzle, car);
    let mut red_named: Vec<usize> = RED_NAMES
        .iter()
        .filter_map(|name| puzzle.piece_called(name))
        .collect();
    red_named.retain(|&car| points_at_exit(&puzzle.pieces[car]));
    let mut in_middle = red_named.clone();
    in_middle.retain(|&car| is_in_middle(&puzzle.pieces[car]));

    if let [car] = in_middle[..] {
        // Files that call the red car `A` go on through the alphabet, so their `X` follows a `W`.
        // Without a `W`, an `X` elsewhere may be the red car just as well.
        let has_rival_x = puzzle.piece_called("W").is_none()
            && puzzle
                .piece_called("X")
                .is_some_and(|rival| rival != car && red_named.contains(&rival));
        return (!has_rival_x).then_some(car);
    }
    let [car] = red_named[..] else {
        return None;
    };
    let is_middle_taken =
        puzzle.size() == (USUAL_SIDE, USUAL_SIDE) && puzzle.pieces.iter().any(is_in_middle);
    let has_weak_name = WEAK_RED_NAMES.contains(&puzzle.pieces[car].name.as_str());
    (!is_middle_taken && !has_weak_name).then_some(car)
}

/// Whether a car that points at the exit is in the track where the exit usually is. That is the
/// upper of two middle rows. A board that has been turned or mirrored may have it in either.
fn is_in_middle_track(puzzle: &Puzzle, car: &Piece) -> bool {
    let (rows, cols) = puzzle.size();
    match puzzle.exit {
        Side::Right => car.anchor.row == (rows - 1) / 2,
        Side::Left => [(rows - 1) / 2, rows / 2].contains(&car.anchor.row),
        Side::Top | Side::Bottom => [(cols - 1) / 2, cols / 2].contains(&car.anchor.col),
    }
}

/// The puzzle, still without a goal, in which each piece of the grid is a car.
fn cars(grid: &TokenGrid) -> Result<Puzzle, InputError> {
    // The usual advice for a name in two places is to make single pieces, which are no cars.
    let mut puzzle = grids::puzzle_without_goal(grid).map_err(|error| error.settled_by(None))?;
    puzzle.is_rush = true;
    for car in &mut puzzle.pieces {
        let Some(axis) = car.axis() else {
            let error = grid.token_at(car.anchor).error(format!(
                "{:?} is no car: a car is a straight line of two or more cells",
                car.name
            ));
            return Err(error.settled_by_marks(Role::Wall.given_to(&car.name)));
        };
        car.confine_to(axis);
    }
    Ok(puzzle)
}
