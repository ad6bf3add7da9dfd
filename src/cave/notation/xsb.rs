//! Caves in Sokoban's XSB notation, where the one goal is the treasure.

use crate::cave::notation::run_length::{self, Placed};
use crate::cave::puzzle::{Cave, Tile};
use crate::grid::check_size;
use crate::text::{Job, Line, Lines, Remark, Sheet};
use crate::{InputError, Note, Setting};

const LEGEND: &str = "XSB: # wall, @ explorer, . treasure, $ rock, and space, - or _ for floor";

const OTHER_GAME: &str = ": this looks like a Sokoban level, which is another game; a cave has one goal, for the explorer";
const OTHER_RULES: &str =
    "read as a cave, not by Sokoban's rules: the explorer must reach the goal, and no rock may";

const FLOOR: u8 = Tile::Floor as u8;
const WALL: u8 = Tile::Wall as u8;

fn tile(mark: char) -> Option<Tile> {
    match mark {
        ' ' | '-' | '_' => Some(Tile::Floor),
        '#' => Some(Tile::Wall),
        '@' | 'p' => Some(Tile::Explorer),
        '.' => Some(Tile::Treasure),
        '$' | 'b' => Some(Tile::Rock),
        _ => None,
    }
}

fn without_comment(line: &Line) -> &str {
    line.text.split(';').next().unwrap_or_default()
}

fn is_xsb(ch: char) -> bool {
    tile(ch).is_some() || "*+BP|()".contains(ch) || ch.is_ascii_digit()
}

/// A row, perhaps a mistyped one, as against a title such as `#12` or `# Easy ones`.
pub(in crate::cave) fn starts(line: &Line) -> bool {
    if !line.text.bytes().any(|byte| b"#@$-_.".contains(&byte)) {
        return false;
    }
    let text = without_comment(line).trim();
    let marks = text.chars().filter(|ch| "#@$".contains(*ch)).count();
    let foreign = text.chars().filter(|&ch| !is_xsb(ch)).count();
    let is_open_row = text.contains(['-', '_', '.'])
        && text.chars().all(|ch| "-_. ".contains(ch))
        && text.len() < 200;
    let is_rule = text.len() >= 3 && text.chars().all(|ch| ch == '-' || ch == '_');
    (marks > 2 * foreign && !text.ends_with(|ch: char| ch.is_ascii_digit()))
        || (is_open_row && !is_rule)
}

pub(in crate::cave) fn read(
    lines: &mut Lines<'_>,
    notes: &mut Vec<Note>,
) -> Result<Sheet, InputError> {
    let mut level = Level::default();
    let (mut first_line, mut fault) = (None, None);
    while let Some(line) = lines.next()? {
        let first = *first_line.get_or_insert(line.number);
        match line.remark() {
            Some(Remark::Comment) => continue,
            None if line.number == first || is_row_below(&line) => {}
            _ => {
                lines.put_back(line);
                break;
            }
        }
        if fault.is_none() {
            lines.mark_useful();
            fault = level.add(&line).err();
            check_size(
                level.row_ends.len().max(1),
                level.cols.max(1),
                Cave::MAX_CELLS,
            )
            .and_then(|()| check_size(1, level.cells.len().max(1), 2 * Cave::MAX_CELLS))
            .map_err(|message| lines.abandon(line.error(1, message)))?;
        }
    }
    notes.push(Note::new(OTHER_RULES));
    fault.map_or_else(|| Ok(level.into_sheet(first_line.unwrap_or(1))), Err)
}

/// Text right below a level is its notes, or a solution; anything with a wall in it is meant as a row.
fn is_row_below(line: &Line) -> bool {
    let text = without_comment(line).trim();
    // A run length has something after it, so `12` and `1-1` are titles, and `0 0` closes the file. No row of a
    // cave starts with `B` or `P`.
    let is_title = (text.ends_with(|ch: char| ch.is_ascii_digit()) || text.starts_with(['B', 'P']))
        && !text.contains('#');
    !line.has_label(Job::Cave)
        && !is_title
        && (text.chars().all(is_xsb)
            || text.starts_with('#')
            || text.ends_with('#')
            || starts(line))
}

/// Ragged rows, end to end.
#[derive(Default)]
struct Level {
    cells: Vec<u8>,
    row_ends: Vec<usize>,
    cols: usize,
    /// The explorer and the treasure, once they are seen.
    ends: Vec<Tile>,
}

impl Level {
    fn add(&mut self, line: &Line) -> Result<(), InputError> {
        let expanded = run_length::expand(
            without_comment(line).trim_end_matches(|ch: char| ch.is_whitespace() && ch != ' '),
            Cave::MAX_CELLS,
        )
        .map_err(|(column, cause)| line.error(column, cause))?;
        let is_blank = |row: &[Placed]| row.iter().all(|&(_, ch)| ch == ' ');
        expanded
            .split(|&(_, ch)| ch == '|')
            .filter(|row| !is_blank(row))
            .try_for_each(|row| self.add_row(line, row))
    }

    fn add_row(&mut self, line: &Line, row: &[Placed]) -> Result<(), InputError> {
        for &(column, ch) in row {
            let column = column as usize;
            let tile = tile(ch).ok_or_else(|| match ch {
                '*' | 'B' => line.error(
                    column,
                    format!("{ch:?} is a rock on the treasure{OTHER_GAME}"),
                ),
                '+' | 'P' => line.error(
                    column,
                    format!("{ch:?} is the explorer on the treasure{OTHER_GAME}"),
                ),
                char::REPLACEMENT_CHARACTER => line.error(
                    column,
                    "bytes that are not UTF-8 text: save the file as UTF-8",
                ),
                _ => line
                    .error(
                        column,
                        format!("a stray character {ch:?}: expected {LEGEND}"),
                    )
                    .settled_by(Setting::Marks),
            })?;
            match tile {
                Tile::Explorer if self.ends.contains(&tile) => {
                    return Err(line.error(column, "a second explorer"));
                }
                Tile::Treasure if self.ends.contains(&tile) => {
                    return Err(line.error(column, format!("a second treasure{OTHER_GAME}")));
                }
                Tile::Explorer | Tile::Treasure => self.ends.push(tile),
                _ => {}
            }
            self.cells.push(tile as u8);
        }
        // Editors keep or drop trailing spaces at will, so they do not widen the map.
        let trailing = row.iter().rev().take_while(|&&(_, ch)| ch == ' ').count();
        self.cols = self.cols.max(row.len() - trailing);
        self.row_ends.push(self.cells.len());
        Ok(())
    }

    /// Pads the rows with wall, and walls up the floor that lies outside a row's first or last wall.
    fn into_sheet(self, line: usize) -> Sheet {
        let mut sheet = Sheet {
            cols: self.cols,
            cells: Vec::new(),
            ends: [None; 2],
            line,
        };
        let mut start = 0;
        for end in self.row_ends {
            let at = sheet.cells.len();
            sheet
                .cells
                .extend_from_slice(&self.cells[start..end.min(start + self.cols)]);
            let row = &mut sheet.cells[at..];
            wall_up_outside(row);
            row.reverse();
            wall_up_outside(row);
            row.reverse();
            sheet.cells.resize(at + self.cols, WALL);
            start = end;
        }
        sheet.ends = [Tile::Explorer, Tile::Treasure]
            .map(|tile| sheet.cells.iter().position(|&code| code == tile as u8));
        sheet
    }
}

fn wall_up_outside(row: &mut [u8]) {
    if let Some(first) = row
        .iter()
        .position(|&code| code != FLOOR)
        .filter(|&first| row[first] == WALL)
    {
        row[..first].fill(WALL);
    }
}
