//! Caves in Sokoban's XSB notation, where the one goal is the treasure.

use super::map::{Cave, Tile, UNIQUE};
use super::run_length::{self, Placed};
use crate::grid::{Alphabet, Dialect, Line, Lines, Remark, Sheet, Syntax, check_size};
use crate::{InputError, Note};

pub(super) const XSB: Dialect = Dialect { starts: |lines, skip| Ok(lines.peek(skip)?.is_some_and(starts)), read };

const MARKS: Alphabet = Alphabet::new(
    &[(b' ', 0), (b'#', 1), (b'-', 0), (b'_', 0), (b'@', 2), (b'p', 2), (b'.', 3), (b'$', 4), (b'b', 4)],
    UNIQUE,
    "XSB: # wall, @ explorer, . treasure, $ rock, and space, - or _ for floor",
);

const OTHER_GAME: &str =
    ": this looks like a Sokoban level, which is another game; a cave has one goal, for the explorer";
const OTHER_RULES: &str = "read as a cave, not by Sokoban's rules: the explorer must reach the goal, and no rock may";

const FLOOR: u8 = Tile::Floor as u8;
const WALL: u8 = Tile::Wall as u8;

fn without_comment(line: &Line) -> &str {
    line.text.split(';').next().unwrap_or_default()
}

fn is_xsb(ch: char) -> bool {
    MARKS.code(ch).is_some() || "*+BP|()".contains(ch) || ch.is_ascii_digit()
}

/// A row, perhaps a mistyped one, as against a title such as `#12` or `# Easy ones`.
fn starts(line: &Line) -> bool {
    let text = without_comment(line).trim();
    let marks = text.chars().filter(|ch| "#@$".contains(*ch)).count();
    let foreign = text.chars().filter(|&ch| !is_xsb(ch)).count();
    let is_open_row = text.contains(['-', '_', '.']) && text.chars().all(|ch| "-_. ".contains(ch)) && text.len() < 200;
    let is_rule = text.len() >= 3 && text.chars().all(|ch| ch == '-' || ch == '_');
    (marks > 2 * foreign && !text.ends_with(|ch: char| ch.is_ascii_digit())) || (is_open_row && !is_rule)
}

fn read(lines: &mut Lines<'_>, _: &Syntax, _: Option<(usize, usize)>) -> Result<Sheet, InputError> {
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
            check_size(level.row_ends.len().max(1), level.cols.max(1), Cave::MAX_CELLS)
                .and_then(|()| check_size(1, level.cells.len().max(1), 2 * Cave::MAX_CELLS))
                .map_err(|message| lines.abandon(line.error(1, message)))?;
        }
    }
    fault.map_or_else(|| Ok(level.into_sheet(first_line.unwrap_or(1))), Err)
}

/// Text right below a level is its notes, or a solution; anything with a wall in it is meant as a row.
fn is_row_below(line: &Line) -> bool {
    let text = without_comment(line).trim();
    // A run length has something after it, so `12` and `1-1` are titles, and `0 0` closes the file. No row of a
    // cave starts with `B` or `P`.
    let is_title =
        (text.ends_with(|ch: char| ch.is_ascii_digit()) || text.starts_with(['B', 'P'])) && !text.contains('#');
    !line.is_note()
        && !is_title
        && (text.chars().all(is_xsb) || text.starts_with('#') || text.ends_with('#') || starts(line))
}

/// Ragged rows, end to end.
#[derive(Default)]
struct Level {
    cells: Vec<u8>,
    row_ends: Vec<usize>,
    cols: usize,
    found: [Option<usize>; 2],
}

impl Level {
    fn add(&mut self, line: &Line) -> Result<(), InputError> {
        let expanded = run_length::expand(
            without_comment(line).trim_end_matches(|ch: char| ch.is_whitespace() && ch != ' '),
            Cave::MAX_CELLS,
        )
        .map_err(|(column, cause)| line.error(column, cause))?;
        let is_blank = |row: &[Placed]| row.iter().all(|&(_, ch)| ch == ' ');
        expanded.split(|&(_, ch)| ch == '|').filter(|row| !is_blank(row)).try_for_each(|row| self.add_row(line, row))
    }

    fn add_row(&mut self, line: &Line, row: &[Placed]) -> Result<(), InputError> {
        for &(column, ch) in row {
            let column = column as usize;
            let code = MARKS.code(ch).ok_or_else(|| match ch {
                '*' | 'B' => line.error(column, format!("{ch:?} is a rock on the treasure{OTHER_GAME}")),
                '+' | 'P' => line.error(column, format!("{ch:?} is the explorer on the treasure{OTHER_GAME}")),
                _ => MARKS.stray(line.number, column, ch),
            })?;
            MARKS.note_unique(code, self.cells.len(), &mut self.found).map_err(|message| {
                line.error(column, message).explained(if code == Tile::Treasure as u8 { OTHER_GAME } else { "" })
            })?;
            self.cells.push(code);
        }
        // Editors keep or drop trailing spaces at will, so they do not widen the map.
        let trailing = row.iter().rev().take_while(|&&(_, ch)| ch == ' ').count();
        self.cols = self.cols.max(row.len() - trailing);
        self.row_ends.push(self.cells.len());
        Ok(())
    }

    /// Pads the rows with wall, and walls up the floor that lies outside a row's first or last wall.
    fn into_sheet(self, line: usize) -> Sheet {
        let mut sheet = Sheet { cols: self.cols, notes: vec![Note::new(OTHER_RULES)], ..Sheet::new(line) };
        let mut start = 0;
        for end in self.row_ends {
            let at = sheet.cells.len();
            sheet.cells.extend_from_slice(&self.cells[start..end.min(start + self.cols)]);
            let row = &mut sheet.cells[at..];
            wall_up_outside(row);
            row.reverse();
            wall_up_outside(row);
            row.reverse();
            sheet.cells.resize(at + self.cols, WALL);
            start = end;
        }
        sheet.found =
            [Tile::Explorer, Tile::Treasure].map(|tile| sheet.cells.iter().position(|&code| code == tile as u8));
        sheet
    }
}

fn wall_up_outside(row: &mut [u8]) {
    if let Some(first) = row.iter().position(|&code| code != FLOOR).filter(|&first| row[first] == WALL) {
        row[..first].fill(WALL);
    }
}
