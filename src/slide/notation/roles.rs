//! Gives the marks of a sliding-block puzzle their roles. Afterwards `.` is empty, `#` is a wall, and the rest are names.

use super::tiles;
use super::tokens::{Names, Token};
use crate::slide::Puzzle;
use crate::text::{OTHER_EMPTY_CELLS, Role, SPACE};
use crate::{InputError, Marks, Note};

/// `red_car` is a name, even if it is a usual mark of the empty cell.
pub(super) fn assign(
    start: &mut Names,
    mut goal: Option<&mut Names>,
    red_car: Option<&str>,
    marks: &Marks,
    notes: &mut Vec<Note>,
) -> Result<(), InputError> {
    apply(start, marks, false);
    if let Some(goal) = &mut goal {
        apply(goal, marks, true);
    }
    if !marks.names(Role::Empty) && !start.has(".") {
        let mark = other_empty_mark(start, red_car)?;
        notes.push(Note::new(format!(
            "{} is taken as the empty cell",
            if mark == SPACE { "a space" } else { &mark }
        )));
        start.rename(&mark, ".");
        if let Some(goal) = &mut goal {
            goal.rename(&mark, ".");
        }
    }
    let mut tokens = start
        .tokens
        .iter()
        .chain(goal.iter().flat_map(|goal| &goal.tokens));
    match tokens.find(|token| token.name == SPACE) {
        Some(space) => Err(space
            .error("a space where a cell should be")
            .settled_by_marks(Role::Empty.given_to(SPACE))),
        None => Ok(()),
    }
}

/// Applies the roles that are given. The cells of a `single` mark such as `7` become `7a`, `7b` and so on, and in a goal
/// they become wildcards.
fn apply(names: &mut Names, marks: &Marks, is_goal: bool) {
    let suffixes = ('a'..='z')
        .map(String::from)
        .chain((27..).map(|number: usize| format!("-{number}")));
    let mut suffixes = suffixes.into_iter();
    for at in 0..names.tokens.len() {
        let name = &names.tokens[at].name;
        names.tokens[at].name = match marks.role_of(name) {
            Some(Role::Empty) => ".".into(),
            Some(Role::Wall) => "#".into(),
            Some(_) => {
                let stem = if is_goal { "?" } else { name };
                suffixes
                    .by_ref()
                    .map(|suffix| format!("{stem}{suffix}"))
                    .find(|name| !names.has(name))
                    .unwrap_or_default()
            }
            None => continue,
        };
    }
}

/// The mark of the empty cell on a board without `.`: the one usual mark that it has, or the odd one among its tiles.
fn other_empty_mark(start: &Names, red_car: Option<&str>) -> Result<String, InputError> {
    let is_usual = |name: &str| OTHER_EMPTY_CELLS.contains(&name) && red_car != Some(name);
    let mut marked = start.tokens.iter().filter(|token| is_usual(&token.name));
    if let Some(first) = marked.next() {
        return match marked.find(|other| other.name != first.name) {
            None => Ok(first.name.clone()),
            Some(other) => {
                let error = other.error(format!(
                    "both {:?} and {:?} could be the empty cell",
                    first.name, other.name
                ));
                Err(error.settled_by_marks(Role::Empty.given_to(&first.name)))
            }
        };
    }
    let odd = start.tokens.iter().find(|token| token.number().is_none());
    if let Some(odd) = odd.filter(|odd| {
        start.tokens.len() > 3 && tiles::is_complete(&start.tokens, |name| name == odd.name)
    }) {
        return Ok(odd.name.clone());
    }
    let groups = start.groups();
    let is_scattered = |token: &&Token| {
        groups
            .iter()
            .filter(|(other, _)| other.name == token.name)
            .nth(1)
            .is_some()
    };
    let highest = start
        .tokens
        .iter()
        .filter(|_| odd.is_none())
        .max_by_key(|token| token.number());
    let likeliest = start
        .tokens
        .iter()
        .find(is_scattered)
        .or(highest)
        .map_or(".", |token| &token.name);
    let error = start.tokens[0].error("the board has no empty cell, so nothing could move");
    Err(error.settled_by_marks(Role::Empty.given_to(likeliest)))
}

/// Klotski's files often give all single pieces one mark. Where those touch, they look like one larger piece. So a
/// board of Klotski's size, with its square and dominoes, no single piece and one other, is refused unless marks are given.
pub(super) fn refuse_merged_singles(
    puzzle: &Puzzle,
    start: &Names,
    marks: &Marks,
) -> Result<(), InputError> {
    /// The cells of Klotski's board, and how many of them are empty.
    const CELLS: usize = 20;
    const EMPTY_CELLS: usize = 2;
    let open_cells = start
        .tokens
        .iter()
        .filter(|token| token.name != "#")
        .count();
    let covered: usize = puzzle.pieces.iter().map(|piece| piece.shape.len()).sum();
    let others: Vec<_> = puzzle
        .pieces
        .iter()
        .filter(|piece| piece.shape.len() != 2)
        .collect();
    let square = others
        .iter()
        .position(|piece| piece.shape == [(0, 0), (0, 1), (1, 0), (1, 1)]);
    let is_klotski = open_cells == CELLS && covered + EMPTY_CELLS == CELLS && others.len() == 2;
    match square
        .filter(|_| is_klotski && marks.is_empty())
        .map(|square| others[1 - square])
    {
        Some(other) if other.shape.len() > 2 => {
            let message = format!(
                "{:?} may be one piece or Klotski's single ones (if it is one, give the mark of the empty cell)",
                other.name
            );
            let error = start.tokens[other.anchor.index(start.cols)].error(message);
            Err(error.settled_by_marks(Role::Single.given_to(&other.name)))
        }
        _ => Ok(()),
    }
}
