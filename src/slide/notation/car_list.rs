//! Rush Hour as a table with a line for each car:
//!
//! ```text
//! car,orientation,col,row,length
//! X,H,1,3,2
//! ```
//!
//! Rows and columns count from 1. Files disagree on their order, so the heading is required.

use super::tokens::{EMPTY, MOST_CELLS, Token, TokenGrid, WALL};
use crate::grid::{Size, check_size};
use crate::text::words::{placed_words, without_comment};
use crate::text::{Job, Line, Lines, SkippedLine};
use crate::{InputError, Setting};

/// A car is described by its name, its orientation, and three numbers.
const FIELDS_OF_A_CAR: usize = 5;
const NUMBERS_OF_A_CAR: usize = 3;

/// A table may have further fields, which are not used. No more than this many are looked at.
const MOST_FIELDS: usize = 16;

/// What a heading says: which field of a line holds what.
#[derive(Clone, Copy)]
struct FieldIndices {
    name: usize,
    orientation: usize,
    row: usize,
    col: usize,
    length: usize,
}

impl FieldIndices {
    /// Returns `None` if the line is not a heading.
    fn from_heading(line: &Line) -> Option<Self> {
        let fields = fields(line);
        let index_of = |titles: &[&str]| {
            let has_title = |field: &Token| titles.contains(&field.name.to_lowercase().as_str());
            fields.iter().position(has_title)
        };
        Some(Self {
            name: index_of(&["car", "id", "name", "vehicle", "letter"])?,
            orientation: index_of(&["orientation", "direction", "dir", "axis"])?,
            row: index_of(&["row", "y"])?,
            col: index_of(&["col", "column", "x"])?,
            length: index_of(&["length", "len", "size"])?,
        })
    }
}

fn fields(line: &Line) -> Vec<Token> {
    placed_words(without_comment(&line.text), ",;\"")
        .take(MOST_FIELDS)
        .map(|(column, word)| Token {
            name: word.into(),
            line: line.number,
            column,
        })
        .collect()
}

#[derive(Clone, Copy)]
enum CarAxis {
    Horizontal,
    Vertical,
}

impl CarAxis {
    fn read(field: &Token) -> Option<Self> {
        match field.name.to_lowercase().as_str() {
            "h" | "horizontal" => Some(Self::Horizontal),
            "v" | "vertical" => Some(Self::Vertical),
            _ => None,
        }
    }
}

fn is_heading(line: &Line) -> bool {
    FieldIndices::from_heading(line).is_some()
}

/// Whether a line has a name, and then an orientation and three numbers in any order.
fn looks_like_car(line: &Line) -> bool {
    let fields = fields(line);
    let numbers = fields.iter().filter(|field| field.number().is_some());
    fields.len() == FIELDS_OF_A_CAR
        && numbers.count() == NUMBERS_OF_A_CAR
        && fields[0].number().is_none()
        && fields[1..]
            .iter()
            .any(|field| CarAxis::read(field).is_some())
}

/// Whether such a table begins after `skip` lines. One without its heading counts too, so that the
/// error can ask for the heading.
pub(super) fn is_at_table(lines: &mut Lines<'_>, skip: usize) -> Result<bool, InputError> {
    if lines.peek(skip)?.is_some_and(is_heading) {
        return Ok(true);
    }
    Ok(lines.peek(skip)?.is_some_and(looks_like_car)
        && lines.peek(skip + 1)?.is_none_or(looks_like_car))
}

/// Reads the table whose heading is the next line, as a board of this size.
pub(super) fn read(lines: &mut Lines<'_>, (rows, cols): Size) -> Result<TokenGrid, InputError> {
    let heading = lines.next()?.expect("a table begins on the next line");
    let Some(indices) = FieldIndices::from_heading(&heading) else {
        let message = "a list of cars needs a heading that says which number is which, such as car,orientation,col,row,length";
        return Err(lines.abandon(heading.error(1, message)));
    };
    check_size(rows, cols, MOST_CELLS).map_err(|cause| lines.abandon(heading.error(1, cause)))?;
    let empty = Token {
        name: EMPTY.into(),
        line: heading.number,
        column: 1,
    };
    let mut board = TokenGrid {
        cols,
        tokens: vec![empty; rows * cols],
    };

    // After a fault the rest of the table is still consumed, or it would pass for the next puzzle.
    let mut result = Ok(());
    while let Some(line) = lines.next()? {
        match line.remark() {
            // Blank lines part nothing here: a table ends where the next puzzle begins.
            Some(SkippedLine::Blank | SkippedLine::Comment) => {}
            None if !is_heading(&line) && !line.has_label(Job::Slide) => {
                if result.is_ok() {
                    result = ListedCar::read(&line, indices).and_then(|car| car.put_on(&mut board));
                }
            }
            _ => {
                lines.put_back(line);
                break;
            }
        }
    }
    result.map(|()| board)
}

/// One line of the table.
struct ListedCar {
    name: Token,
    orientation: CarAxis,
    /// The row and the column of its first cell, counted from 0.
    top: usize,
    left: usize,
    length: usize,
}

impl ListedCar {
    fn read(line: &Line, indices: FieldIndices) -> Result<Self, InputError> {
        refuse_empty_field(line)?;
        let fields = fields(line);
        let field = |index: usize| {
            let message = "a car needs a name, an orientation, a row, a column and a length";
            fields.get(index).ok_or_else(|| line.error(1, message))
        };
        let name = field(indices.name)?;
        let orientation = field(indices.orientation)?;
        let row = field(indices.row)?;
        let col = field(indices.col)?;
        let length = field(indices.length)?;
        let car = Self {
            name: name.clone(),
            orientation: CarAxis::read(orientation)
                .ok_or_else(|| orientation.error("expected H or V for the orientation"))?,
            top: positive_number(row)? - 1,
            left: positive_number(col)? - 1,
            length: positive_number(length)?,
        };
        name.check_name()?;
        Ok(car)
    }

    fn put_on(&self, board: &mut TokenGrid) -> Result<(), InputError> {
        let name = &self.name.name;
        if name == WALL || name == EMPTY || board.has(name) {
            let message = format!("{name:?} is taken: each car needs a name of its own");
            return Err(self.name.error(message));
        }
        let (rows, cols) = board.size();
        for offset in 0..self.length {
            let (row, col) = match self.orientation {
                CarAxis::Horizontal => (self.top, self.left.saturating_add(offset)),
                CarAxis::Vertical => (self.top.saturating_add(offset), self.left),
            };
            if row >= rows || col >= cols {
                let message = format!("car {name} lies outside the board of {rows} x {cols}");
                return Err(self.name.error(message).settled_by(Setting::Size));
            }
            let cell = &mut board.tokens[row * cols + col];
            if cell.name != EMPTY {
                let message = format!("car {name} overlaps car {}", cell.name);
                return Err(self.name.error(message));
            }
            *cell = self.name.clone();
        }
        Ok(())
    }
}

/// An empty field would shift those after it, since fields are counted as words. Separators at the
/// end of a line only pad it.
fn refuse_empty_field(line: &Line) -> Result<(), InputError> {
    let between_commas = line.text.trim_end_matches([',', ';']).find(",,");
    let between_semicolons = line.text.trim_end_matches(';').find(";;");
    match between_commas.or(between_semicolons) {
        // Columns count from 1, and the field is after the first separator.
        Some(offset) => Err(line.error(offset + 2, "an empty cell")),
        None => Ok(()),
    }
}

fn positive_number(field: &Token) -> Result<usize, InputError> {
    match field.number() {
        Some(number @ 1..) => Ok(number),
        _ => Err(field.error(format!(
            "{:?} is no row, column or length: they count from 1",
            field.name
        ))),
    }
}
