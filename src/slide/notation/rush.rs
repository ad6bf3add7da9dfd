//! Rush Hour: cars keep to their axis, and the red one must reach the exit.

use super::tokens::{MOST_CELLS, Names, Token};
use super::{Notation, ReadOptions, roles};
use crate::slide::Side;
use crate::slide::puzzle::{Demand, Piece, Puzzle};
use crate::text::words::{letters, placed_words, tidy};
use crate::text::{Job, Line, Lines, Role};
use crate::{Cell, Direction, InputError, Marks, Note, Setting};

/// The side of the usual board.
pub(super) const SIDE: usize = 6;

/// What files call the red car.
const RED_NAMES: [&str; 5] = ["X", "A", "R", "r", "a"];

/// What is said about a board besides its cells.
pub(super) struct Rules {
    pub car: Option<String>,
    pub exit: Side,
    /// Whether its size is stated, so that walls all round it are cells and no frame.
    pub is_sized: bool,
}

/// The square board that is written on a line. Numbers may stand beside it, as in the published databases.
pub(super) fn folded(line: &Line) -> Option<Names> {
    let text = tidy(&line.text);
    let mut words = placed_words(&text, ",;\"")
        .filter(|(_, word)| word.len() > 9 || word.parse::<i32>().is_err());
    let (column, word) = words.next().filter(|_| words.next().is_none())?;
    let token = |(column, name): (usize, &str)| Token {
        name: name.into(),
        line: line.number,
        column,
    };
    let tokens: Vec<Token> = (column..)
        .zip(letters(word))
        .take(MOST_CELLS + 1)
        .map(token)
        .collect();
    let side = tokens.len().isqrt();
    (side > 2
        && side * side == tokens.len()
        && tokens.iter().all(|token| token.check_name().is_ok()))
    .then_some(Names { cols: side, tokens })
}

/// Whether the line after `skip` is a board, rather than a row of a grid that is a square number wide.
pub(super) fn is_at_line(
    lines: &mut Lines<'_>,
    skip: usize,
    options: &ReadOptions,
    marks: &Marks,
) -> Result<bool, InputError> {
    let is_expected =
        options.notation == Notation::Rush || options.car.is_some() || options.exit.is_some();
    let is_line = |line: &Line| {
        let Some(names) = folded(line) else {
            return false;
        };
        let is_usual = |token: &Token| {
            token
                .name
                .chars()
                .all(|ch| ch.is_ascii_uppercase() || "ox.".contains(ch))
        };
        let board = lenient_cars(&names, marks);
        let has = |axis| {
            board
                .as_ref()
                .is_some_and(|board| board.pieces.iter().any(|car| car.axis() == Some(axis)))
        };
        // As one row, a standing car would be in pieces.
        let has_red_name = RED_NAMES.iter().any(|name| names.has(name));
        match names.cols {
            SIDE if names.has("o") && names.tokens.iter().all(is_usual) => true,
            SIDE => {
                has(Direction::Down) || (has(Direction::Right) && (is_expected || has_red_name))
            }
            side => {
                has(Direction::Down) && (is_expected || side > 4)
                    || (has(Direction::Right) && is_expected && side > 4)
            }
        }
    };
    let Some(width) = lines
        .peek(skip)?
        .filter(|line| is_line(line))
        .and_then(folded)
        .map(|names| names.tokens.len())
    else {
        return Ok(false);
    };
    let is_row = |below: &Line| {
        below.could_be_row(Job::Slide) && below.text.trim().len() == width && !is_line(below)
    };
    Ok(options.size.is_none_or(|(rows, cols)| rows == cols)
        && (width == SIDE * SIDE || !lines.peek(skip + 1)?.is_some_and(is_row)))
}

/// The cars of a board, with no doubts raised about its marks.
fn lenient_cars(names: &Names, marks: &Marks) -> Option<Puzzle> {
    let mut names = names.clone();
    translate(&mut names, None, marks);
    roles::assign(&mut names, None, None, marks, &mut Vec::new()).ok()?;
    cars(&names).ok()
}

/// Whether every piece is a car, and one of them could be the red one.
pub(super) fn is_board(names: &Names, marks: &Marks) -> bool {
    lenient_cars(names, marks).is_some_and(|board| {
        board
            .pieces
            .iter()
            .any(|car| car.axis() == Some(Direction::Right))
    })
}

/// Makes `o` empty and `x` a wall, unless marks or the red car's name say otherwise. Where one looks like a car, that is
/// the fault.
fn translate(names: &mut Names, red: Option<&str>, marks: &Marks) -> Option<InputError> {
    let mut fault = None;
    let has_small_names = names
        .tokens
        .iter()
        .any(|token| token.name.starts_with(char::is_lowercase) && !"ox".contains(&token.name));
    for (letter, role, usual) in [("o", Role::Empty, "."), ("x", Role::Wall, "#")] {
        if red == Some(letter) || marks.names(role) || marks.role_of(letter).is_some() {
            continue;
        }
        let groups = names.groups();
        let mut own = groups.iter().filter(|(token, _)| token.name == letter);
        let is_straight = |cells: &[Cell]| {
            cells.iter().all(|cell| cell.row == cells[0].row)
                || cells.iter().all(|cell| cell.col == cells[0].col)
        };
        let car = own.next().filter(|(_, cells)| {
            own.next().is_none() && (2..=3).contains(&cells.len()) && is_straight(cells)
        });
        let is_doubtful = match role {
            Role::Empty => names
                .tokens
                .iter()
                .any(|token| [".", "_", "-", "0"].contains(&token.name.as_str())),
            _ => {
                names.has(usual)
                    || has_small_names
                    || (red.is_none() && !RED_NAMES.iter().any(|name| names.has(name)))
            }
        };
        if let Some((token, _)) = car.filter(|_| is_doubtful) {
            let meaning = if role == Role::Empty {
                "an empty cell"
            } else {
                "a wall"
            };
            let message = format!(
                "{letter} is {meaning} in Rush Hour, but here it looks like a car: rename the car, or give that role its mark"
            );
            fault.get_or_insert(token.error(message).settled_by_marks(role.given_to(usual)));
        }
        names.rename(letter, usual);
    }
    fault
}

pub(super) fn puzzle(
    mut names: Names,
    rules: &Rules,
    marks: &Marks,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, InputError> {
    translate(&mut names, rules.car.as_deref(), marks).map_or(Ok(()), Err)?;
    roles::assign(&mut names, None, rules.car.as_deref(), marks, notes)?;
    let exit = rules.exit;
    let mut puzzle = Puzzle {
        exit,
        ..cars(&names)?
    };
    let (rows, cols) = names.size();
    let is_edge =
        |cell: Cell| cell.row == 0 || cell.col == 0 || cell.row + 1 == rows || cell.col + 1 == cols;
    if !rules.is_sized
        && (0..rows * cols).all(|index| puzzle.walls[index] || !is_edge(Cell::at(index, cols)))
    {
        return Err(names.tokens[0]
            .error("this frame has no gap for the exit: remove the frame, or draw the gap as an empty cell"));
    }
    let can_choose = puzzle
        .pieces
        .iter()
        .any(|car| car.axis() == Some(exit.axis()));
    let line = if exit.axis() == Direction::Right {
        "row"
    } else {
        "column"
    };
    if !can_choose {
        return Err(names.tokens[0].error(format!(
            "a car must lie along a {line}, since the exit is at the {exit}"
        )));
    }
    let refuse = |cell: Cell, message: String| {
        names.tokens[cell.index(cols)]
            .error(message)
            .settled_by(Setting::Car)
    };
    let red = match &rules.car {
        Some(name) => puzzle.piece_called(name).ok_or(format!(
            "there is no car {name}, which is the one that must reach the {exit} edge"
        )),
        None => usual_red_car(&puzzle).ok_or(format!(
            "it is not clear which car must reach the {exit} edge"
        )),
    };
    let red = red.map_err(|message| refuse(Cell::new(0, 0), message))?;
    let car = &puzzle.pieces[red];
    if car.axis() != Some(exit.axis()) {
        return Err(refuse(
            car.anchor,
            format!(
                "car {} must lie along a {line}, since the exit is at the {exit}",
                car.name
            ),
        ));
    }
    let (Cell { row, col }, length) = (car.anchor, car.shape.len());
    let anchor = match exit {
        Side::Top => Cell::new(0, col),
        Side::Right => Cell::new(row, cols - length),
        Side::Bottom => Cell::new(rows - length, col),
        Side::Left => Cell::new(row, 0),
    };
    puzzle.goal.push(Demand {
        piece: Some(red),
        shape: car.shape.clone(),
        anchor,
    });
    Ok(puzzle)
}

/// The one car with a red car's name in the middle lane, where the exit usually is. A board with none there may have
/// one elsewhere, unless it is the usual board and another car is in that lane.
fn usual_red_car(puzzle: &Puzzle) -> Option<usize> {
    let (rows, cols) = puzzle.size();
    let points_at_exit = |car: &Piece| car.axis() == Some(puzzle.exit.axis());
    // The usual exit is in the upper of two middle lanes. A board that is turned or mirrored may have it in either.
    let is_in_lane = |car: &Piece| match puzzle.exit {
        Side::Right => car.anchor.row == (rows - 1) / 2,
        Side::Left => [(rows - 1) / 2, rows / 2].contains(&car.anchor.row),
        Side::Top | Side::Bottom => [(cols - 1) / 2, cols / 2].contains(&car.anchor.col),
    };
    let named: Vec<usize> = RED_NAMES
        .iter()
        .filter_map(|name| puzzle.piece_called(name))
        .filter(|&car| points_at_exit(&puzzle.pieces[car]))
        .collect();
    let in_lane: Vec<usize> = named
        .iter()
        .copied()
        .filter(|&car| is_in_lane(&puzzle.pieces[car]))
        .collect();
    // Those who call the red car `A` go on through the alphabet, so their `X` follows a `W`.
    let special_x = puzzle
        .piece_called("X")
        .filter(|x| named.contains(x) && puzzle.piece_called("W").is_none());
    let is_lane_taken = (rows, cols) == (SIDE, SIDE)
        && puzzle
            .pieces
            .iter()
            .any(|car| points_at_exit(car) && is_in_lane(car));
    match (&in_lane[..], &named[..]) {
        (&[car], _) if special_x.is_none_or(|x| x == car) => Some(car),
        ([], &[car]) if !is_lane_taken && !"Ra".contains(&puzzle.pieces[car].name) => Some(car),
        _ => None,
    }
}

fn cars(names: &Names) -> Result<Puzzle, InputError> {
    let mut puzzle = Puzzle {
        is_rush: true,
        ..Puzzle::from_start(names).map_err(|error| error.settled_by(None))?
    };
    for car in &mut puzzle.pieces {
        let Some(axis) = car.axis() else {
            let message = format!(
                "{:?} is no car: a car is a straight line of two or more cells",
                car.name
            );
            return Err(names.tokens[car.anchor.index(names.cols)]
                .error(message)
                .settled_by_marks(Role::Wall.given_to(&car.name)));
        };
        car.freedom = 1 << axis as u8 | 1 << axis.opposite() as u8;
    }
    Ok(puzzle)
}
