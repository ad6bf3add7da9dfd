//! Caves in Sokoban's XSB notation, where the one goal is the treasure.
//!
//! A level need not be a rectangle. Its rows may have any length, and spaces indent them. What
//! lies outside its walls becomes wall, as on the right:
//!
//! ```text
//!   ####       1111111
//! ###  ##      1110011
//! #@$  .#      1240031
//! #######      1111111
//! ```
//!
//! A row may use [run lengths](super::run_length), `|` separates rows on one line, and `;` begins a
//! comment. XSB does not mark where a level begins or ends, so [`looks_like_row`] and
//! [`continues_level`] tell its rows from the titles, notes and solutions around them.

use crate::cave::notation::run_length::{self, ExpandedChar};
use crate::cave::puzzle::{Cave, Tile};
use crate::grid::check_size;
use crate::text::{Job, Line, Lines, Sheet, SkippedLine};
use crate::{InputError, Note, Setting};

const LEGEND: &str = "XSB: # wall, @ explorer, . treasure, $ rock, and space, - or _ for floor";

const OTHER_GAME: &str = ": this looks like a Sokoban level, which is another game; a cave has one goal, for the explorer";
const OTHER_RULES: &str =
    "read as a cave, not by Sokoban's rules: the explorer must reach the goal, and no rock may";

/// The codes of a [`Sheet`].
const FLOOR: u8 = Tile::Floor as u8;
const WALL: u8 = Tile::Wall as u8;

/// A mistyped row has more than this many walls, rocks and explorers for each character that is
/// not XSB. A title such as `# Easy ones` has fewer.
const MARKS_PER_TYPO: usize = 2;

/// A line of nothing but floor and goals begins a level only if it is shorter than this. A longer
/// one is more likely decoration.
const TOO_LONG_FOR_OPEN_ROW: usize = 200;

/// A line of at least this many dashes or underscores is a rule between levels, not a row of floor.
const SHORTEST_RULE: usize = 3;

/// The cells that are read, with the trailing spaces that do not count towards a level's size.
const MOST_CELLS_READ: usize = 2 * Cave::MAX_CELLS;

fn tile_of(mark: char) -> Option<Tile> {
    match mark {
        ' ' | '-' | '_' => Some(Tile::Floor),
        '#' => Some(Tile::Wall),
        '@' | 'p' => Some(Tile::Explorer),
        '.' => Some(Tile::Treasure),
        '$' | 'b' => Some(Tile::Rock),
        _ => None,
    }
}

/// Whether XSB uses the character. That includes the marks for a rock or the explorer on a goal,
/// which no cave has, so that a Sokoban level is recognised and gets its own message.
fn is_xsb(ch: char) -> bool {
    tile_of(ch).is_some() || "*+BP|()".contains(ch) || ch.is_ascii_digit()
}

fn without_comment(line: &Line) -> &str {
    line.text.split(';').next().unwrap_or_default()
}

/// A run length has something after it, so a line that ends in a digit is no row.
fn ends_in_digit(text: &str) -> bool {
    text.ends_with(|ch: char| ch.is_ascii_digit())
}

/// Whether a line is a row, perhaps a mistyped one, as against a title such as `#12` or
/// `# Easy ones`. Such a line begins a level.
pub(super) fn looks_like_row(line: &Line) -> bool {
    // This turns away the rows of a large map of digits quickly.
    if !line.text.bytes().any(|byte| b"#@$-_.".contains(&byte)) {
        return false;
    }
    let text = without_comment(line).trim();
    is_mostly_marks(text) || is_open_row(text)
}

fn is_mostly_marks(text: &str) -> bool {
    let marks = text.chars().filter(|&ch| "#@$".contains(ch)).count();
    let typos = text.chars().filter(|&ch| !is_xsb(ch)).count();
    marks > MARKS_PER_TYPO * typos && !ends_in_digit(text)
}

/// Whether it is a row of only floor and goals, as the first row of a level without walls may be.
fn is_open_row(text: &str) -> bool {
    let is_rule = text.len() >= SHORTEST_RULE && text.chars().all(|ch| ch == '-' || ch == '_');
    text.contains(['-', '_', '.'])
        && text.chars().all(|ch| "-_. ".contains(ch))
        && text.len() < TOO_LONG_FOR_OPEN_ROW
        && !is_rule
}

/// Whether a line right below a row is a row too, rather than the level's notes or its solution.
/// A line that begins or ends with a wall is meant as a row, whatever else it holds.
fn continues_level(line: &Line) -> bool {
    let text = without_comment(line).trim();
    // `12` and `1-1` are titles, and `0 0` closes the file. No row of a cave starts with `B` or
    // `P`.
    let is_title = (ends_in_digit(text) || text.starts_with(['B', 'P'])) && !text.contains('#');
    if is_title || line.has_label(Job::Cave) {
        return false;
    }
    text.chars().all(is_xsb) || text.starts_with('#') || text.ends_with('#') || looks_like_row(line)
}

/// Reads the level that begins on the next line.
///
/// After a fault it goes on to the end of the level, so that the remaining rows are not taken for
/// another one. Only a level that is too large makes it give up the rest of the file.
pub(super) fn read(lines: &mut Lines<'_>, notes: &mut Vec<Note>) -> Result<Sheet, InputError> {
    let mut level = Level::default();
    let mut first_line = None;
    let mut fault = None;
    while let Some(line) = lines.next()? {
        let is_first = first_line.is_none();
        first_line.get_or_insert(line.number);
        match line.remark() {
            Some(SkippedLine::Comment) => continue,
            None if is_first || continues_level(&line) => {}
            _ => {
                lines.put_back(line);
                break;
            }
        }
        if fault.is_none() {
            lines.mark_useful();
            fault = level.add_line(&line).err();
            if let Err(message) = level.check_size() {
                return Err(lines.abandon(line.error(1, message)));
            }
        }
    }
    notes.push(Note::new(OTHER_RULES));
    match fault {
        Some(fault) => Err(fault),
        None => Ok(level.into_sheet(first_line.unwrap_or(1))),
    }
}

/// The rows of a level that have been read so far, each with its own length.
#[derive(Default)]
struct Level {
    /// The codes of all rows, end to end.
    cells: Vec<u8>,
    /// Where each row ends in `cells`.
    row_ends: Vec<usize>,
    /// The length of the longest row.
    cols: usize,
    has_explorer: bool,
    has_treasure: bool,
}

impl Level {
    fn check_size(&self) -> Result<(), String> {
        // A level that is still empty is no fault here.
        let rows = self.row_ends.len().max(1);
        check_size(rows, self.cols.max(1), Cave::MAX_CELLS)?;
        check_size(1, self.cells.len().max(1), MOST_CELLS_READ)
    }

    /// Adds the rows of a line, which are several if it has `|`.
    fn add_line(&mut self, line: &Line) -> Result<(), InputError> {
        // A trailing space is floor, and may have a run length before it.
        let text =
            without_comment(line).trim_end_matches(|ch: char| ch.is_whitespace() && ch != ' ');
        let expanded = run_length::expand(text, Cave::MAX_CELLS)
            .map_err(|error| line.error(error.column, error.cause))?;
        for row in expanded.split(|mark| mark.ch == '|') {
            let is_blank = row.iter().all(|mark| mark.ch == ' ');
            if !is_blank {
                self.add_row(line, row)?;
            }
        }
        Ok(())
    }

    fn add_row(&mut self, line: &Line, row: &[ExpandedChar]) -> Result<(), InputError> {
        for &ExpandedChar { column, ch } in row {
            let column = column as usize;
            let tile = tile_of(ch).ok_or_else(|| unknown_mark_error(line, column, ch))?;
            match tile {
                Tile::Explorer if self.has_explorer => {
                    return Err(line.error(column, "a second explorer"));
                }
                Tile::Treasure if self.has_treasure => {
                    return Err(line.error(column, format!("a second treasure{OTHER_GAME}")));
                }
                Tile::Explorer => self.has_explorer = true,
                Tile::Treasure => self.has_treasure = true,
                _ => {}
            }
            self.cells.push(tile as u8);
        }
        // Editors keep or drop trailing spaces at will, so they do not widen the map.
        let trailing_spaces = row.iter().rev().take_while(|mark| mark.ch == ' ').count();
        self.cols = self.cols.max(row.len() - trailing_spaces);
        self.row_ends.push(self.cells.len());
        Ok(())
    }

    /// Makes the rows into a rectangle. It pads them with wall, and walls up the floor that lies
    /// outside a row's first or last wall.
    fn into_sheet(self, first_line: usize) -> Sheet {
        let mut cells = Vec::new();
        let mut row_start = 0;
        for row_end in self.row_ends {
            let length = self.cols.min(row_end - row_start);
            let start_in_sheet = cells.len();
            cells.extend_from_slice(&self.cells[row_start..row_start + length]);
            wall_up_outside(&mut cells[start_in_sheet..]);
            cells.resize(start_in_sheet + self.cols, WALL);
            row_start = row_end;
        }
        let place_of = |tile: Tile| cells.iter().position(|&code| code == tile as u8);
        Sheet {
            cols: self.cols,
            ends: [place_of(Tile::Explorer), place_of(Tile::Treasure)],
            cells,
            line: first_line,
        }
    }
}

/// The error for a character that is no tile of a cave.
fn unknown_mark_error(line: &Line, column: usize, ch: char) -> InputError {
    let error = |cause: String| line.error(column, cause);
    match ch {
        '*' | 'B' => error(format!("{ch:?} is a rock on the treasure{OTHER_GAME}")),
        '+' | 'P' => error(format!(
            "{ch:?} is the explorer on the treasure{OTHER_GAME}"
        )),
        char::REPLACEMENT_CHARACTER => {
            error("bytes that are not UTF-8 text: save the file as UTF-8".into())
        }
        _ => {
            error(format!("a stray character {ch:?}: expected {LEGEND}")).settled_by(Setting::Marks)
        }
    }
}

/// Turns the floor at either end of a row into wall, where the first thing beyond it is a wall.
fn wall_up_outside(row: &mut [u8]) {
    if let Some(first) = row.iter().position(|&code| code != FLOOR)
        && row[first] == WALL
    {
        row[..first].fill(WALL);
    }
    if let Some(last) = row.iter().rposition(|&code| code != FLOOR)
        && row[last] == WALL
    {
        row[last..].fill(WALL);
    }
}
