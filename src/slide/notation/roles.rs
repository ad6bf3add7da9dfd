//! Gives the marks of a sliding-block puzzle their roles. Afterwards `.` is an empty cell, `#` is a
//! wall, and everything else is the name of a piece.

use super::grids::SQUARE;
use super::tiles;
use super::tokens::{EMPTY, Token, TokenGrid, WALL};
use crate::slide::Puzzle;
use crate::text::{OTHER_EMPTY_CELLS, Role, SPACE};
use crate::{InputError, Marks, Note};

/// With these marks no other is taken for an empty cell or a wall, so names stay as they are.
pub(crate) const PLAIN_MARKS: &str = "empty=.,wall=#";

/// Applies the roles that `marks` give. If the start then has no empty cell, another of its marks
/// is taken for it, and a note says so. `red_car` is never taken, even if it is a usual mark of the
/// empty cell.
pub(super) fn assign(
    start: &mut TokenGrid,
    mut goal: Option<&mut TokenGrid>,
    red_car: Option<&str>,
    marks: &Marks,
    notes: &mut Vec<Note>,
) -> Result<(), InputError> {
    apply_marks(start, marks, Singles::BecomePieces);
    if let Some(goal) = &mut goal {
        apply_marks(goal, marks, Singles::BecomeWildcards);
    }
    if !marks.has_role(Role::Empty) && !start.has(EMPTY) {
        let mark = find_empty_mark(start, red_car)?;
        let shown = if mark == SPACE { "a space" } else { &mark };
        notes.push(Note::new(format!("{shown} is taken as the empty cell")));
        start.rename(&mark, EMPTY);
        if let Some(goal) = &mut goal {
            goal.rename(&mark, EMPTY);
        }
    }
    refuse_spaces(start)?;
    goal.map_or(Ok(()), |goal| refuse_spaces(goal))
}

fn refuse_spaces(grid: &TokenGrid) -> Result<(), InputError> {
    match grid.tokens.iter().find(|token| token.name == SPACE) {
        Some(space) => Err(space
            .error("a space where a cell should be")
            .settled_by_marks(Role::Empty.given_to(SPACE))),
        None => Ok(()),
    }
}

/// What becomes of the cells whose mark has the role `single`, such as `7`. Each gets its own name.
#[derive(Clone, Copy)]
enum Singles {
    /// In a start: `7a`, `7b` and so on.
    BecomePieces,
    /// In a goal: `?a`, `?b` and so on.
    BecomeWildcards,
}

fn apply_marks(grid: &mut TokenGrid, marks: &Marks, singles: Singles) {
    // After `z`, the 26th suffix, they go on as `-27`, `-28` and so on.
    let letters = ('a'..='z').map(String::from);
    let mut suffixes = letters.chain((27..).map(|number: usize| format!("-{number}")));
    for index in 0..grid.tokens.len() {
        let mark = &grid.tokens[index].name;
        grid.tokens[index].name = match marks.role_of(mark) {
            None => continue,
            Some(Role::Empty) => EMPTY.into(),
            Some(Role::Wall) => WALL.into(),
            Some(_) => {
                let stem = match singles {
                    Singles::BecomePieces => mark,
                    Singles::BecomeWildcards => "?",
                };
                let mut names = suffixes.by_ref().map(|suffix| format!("{stem}{suffix}"));
                let unused = names.find(|name| !grid.has(name));
                unused.expect("the suffixes never run out")
            }
        };
    }
}

/// The mark of the empty cell on a board without `.`. It is the one usual mark for it that the
/// board has, or else the one mark that is not a number in a full set of numbered tiles.
fn find_empty_mark(start: &TokenGrid, red_car: Option<&str>) -> Result<String, InputError> {
    let is_usual = |name: &str| OTHER_EMPTY_CELLS.contains(&name) && red_car != Some(name);
    let mut usual = start.tokens.iter().filter(|token| is_usual(&token.name));
    if let Some(first) = usual.next() {
        let Some(other) = usual.find(|other| other.name != first.name) else {
            return Ok(first.name.clone());
        };
        let error = other.error(format!(
            "both {:?} and {:?} could be the empty cell",
            first.name, other.name
        ));
        return Err(error.settled_by_marks(Role::Empty.given_to(&first.name)));
    }

    if let Some(odd_one) = start.tokens.iter().find(|token| token.number().is_none())
        && start.tokens.len() >= tiles::FEWEST_CELLS
        && tiles::is_full_set(&start.tokens, |name| name == odd_one.name)
    {
        return Ok(odd_one.name.clone());
    }
    let error = start.error("the board has no empty cell, so nothing could move");
    Err(error.settled_by_marks(Role::Empty.given_to(likeliest_empty_mark(start))))
}

/// The mark that an error suggests for the empty cell: one that is scattered over the board, or
/// else the highest number of a board that is all numbers.
fn likeliest_empty_mark(start: &TokenGrid) -> &str {
    let regions = start.regions();
    let is_scattered = |token: &&Token| {
        let namesakes = regions
            .iter()
            .filter(|region| region.token.name == token.name);
        namesakes.count() > 1
    };
    if let Some(token) = start.tokens.iter().find(is_scattered) {
        return &token.name;
    }
    if start.tokens.iter().all(|token| token.number().is_some())
        && let Some(highest) = start.tokens.iter().max_by_key(|token| token.number())
    {
        return &highest.name;
    }
    EMPTY
}

/// Klotski's files often give all single pieces one mark. Where those touch, they look like one
/// larger piece. So, unless marks are given, this refuses a board of Klotski's size that has the
/// square, pieces of two cells, and just one more piece, of three or more cells.
pub(super) fn refuse_merged_singles(
    puzzle: &Puzzle,
    start: &TokenGrid,
    marks: &Marks,
) -> Result<(), InputError> {
    const KLOTSKI_CELLS: usize = 20;
    const KLOTSKI_EMPTY_CELLS: usize = 2;
    let floor_cells = puzzle.walls.iter().filter(|&&is_wall| !is_wall).count();
    let covered_cells: usize = puzzle.pieces.iter().map(|piece| piece.shape.len()).sum();
    let is_klotski_sized =
        floor_cells == KLOTSKI_CELLS && covered_cells + KLOTSKI_EMPTY_CELLS == KLOTSKI_CELLS;
    if !is_klotski_sized || !marks.is_empty() {
        return Ok(());
    }

    let pieces = puzzle.pieces.iter();
    let not_dominoes: Vec<_> = pieces.filter(|piece| piece.shape.len() != 2).collect();
    let suspect = match not_dominoes[..] {
        [square, other] if square.shape == SQUARE => other,
        [other, square] if square.shape == SQUARE => other,
        _ => return Ok(()),
    };
    if suspect.shape.len() == 1 {
        return Ok(());
    }
    let error = start.token_at(suspect.anchor).error(format!(
        "{:?} may be one piece or Klotski's single ones (if it is one, give the mark of the empty cell)",
        suspect.name
    ));
    Err(error.settled_by_marks(Role::Single.given_to(&suspect.name)))
}
