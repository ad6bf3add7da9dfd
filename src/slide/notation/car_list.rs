//! Rush Hour as a table with a row for each car, such as `X,H,1,3,2` below `car,orientation,col,row,length`.

use super::tokens::{MOST_CELLS, Names, Token};
use crate::grid::check_size;
use crate::text::words::{placed_words, without_comment};
use crate::text::{Job, Line, Lines, Remark};
use crate::{InputError, Setting};

/// What the heading may call the name, the orientation, the row, the column and the length.
const HEADINGS: [&[&str]; 5] = [
    &["car", "id", "name", "vehicle", "letter"],
    &["orientation", "direction", "dir", "axis"],
    &["row", "y"],
    &["col", "column", "x"],
    &["length", "len", "size"],
];

/// For each of [`HEADINGS`], its column in the table.
fn columns(line: &Line) -> Option<[usize; 5]> {
    let words = fields(line);
    let find = |names: &&[&str]| {
        words
            .iter()
            .position(|word| names.contains(&word.name.to_lowercase().as_str()))
    };
    HEADINGS
        .iter()
        .map(find)
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

fn fields(line: &Line) -> Vec<Token> {
    /// A table has five columns, and perhaps a few more that are not read.
    const MOST_FIELDS: usize = 16;
    let words = placed_words(without_comment(&line.text), ",;\"").take(MOST_FIELDS);
    words
        .map(|(column, word)| Token {
            name: word.into(),
            line: line.number,
            column,
        })
        .collect()
}

/// Whether a car lies along a row.
fn is_lying(word: &Token) -> Option<bool> {
    match word.name.to_lowercase().as_str() {
        "h" | "horizontal" => Some(true),
        "v" | "vertical" => Some(false),
        _ => None,
    }
}

fn is_heading(line: &Line) -> bool {
    columns(line).is_some()
}

/// Whether such a table begins after `skip` lines, even without its heading.
pub(super) fn starts(lines: &mut Lines<'_>, skip: usize) -> Result<bool, InputError> {
    Ok(lines.peek(skip)?.is_some_and(is_heading)
        || (lines.peek(skip)?.is_some_and(is_car) && lines.peek(skip + 1)?.is_none_or(is_car)))
}

fn is_car(line: &Line) -> bool {
    let words = fields(line);
    words.len() == HEADINGS.len()
        && words.iter().filter(|word| word.number().is_some()).count() == 3
        && words[0].number().is_none()
        && words[1..].iter().any(|word| is_lying(word).is_some())
}

/// Reads the table whose heading is the next line, as a board of this size.
pub(super) fn read(
    lines: &mut Lines<'_>,
    (rows, cols): (usize, usize),
) -> Result<Names, InputError> {
    let heading = lines.next()?.expect("a table begins on the next line");
    let Some(columns) = columns(&heading) else {
        let message = "a list of cars needs a heading that says which number is which, such as car,orientation,col,row,length";
        return Err(lines.abandon(heading.error(1, message)));
    };
    check_size(rows, cols, MOST_CELLS).map_err(|cause| lines.abandon(heading.error(1, cause)))?;
    let empty = Token {
        name: ".".into(),
        line: heading.number,
        column: 1,
    };
    let mut board = Ok(Names {
        cols,
        tokens: vec![empty; rows * cols],
    });
    while let Some(line) = lines.next()? {
        match line.remark() {
            // Blank lines part nothing here: a table ends where the next begins.
            Some(Remark::Blank | Remark::Comment) => {}
            None if !is_heading(&line) && !line.has_label(Job::Slide) => {
                board = board.and_then(|board| park(board, &line, columns))
            }
            _ => {
                lines.put_back(line);
                break;
            }
        }
    }
    board
}

fn park(mut board: Names, line: &Line, columns: [usize; 5]) -> Result<Names, InputError> {
    if let Some(at) = line
        .text
        .trim_end_matches([',', ';'])
        .find(",,")
        .or(line.text.trim_end_matches(';').find(";;"))
    {
        return Err(line.error(at + 2, "an empty cell"));
    }
    let words = fields(line);
    let [
        Some(name),
        Some(orientation),
        Some(row),
        Some(col),
        Some(length),
    ] = columns.map(|column| words.get(column))
    else {
        return Err(line.error(
            1,
            "a car needs a name, an orientation, a row, a column and a length",
        ));
    };
    let counted = |word: &Token| {
        let number = word.number().filter(|&number| number > 0);
        number.ok_or_else(|| {
            word.error(format!(
                "{:?} is no row, column or length: they count from 1",
                word.name
            ))
        })
    };
    let is_lying = is_lying(orientation)
        .ok_or_else(|| orientation.error("expected H or V for the orientation"))?;
    let ((rows, cols), top, left, length) = (
        board.size(),
        counted(row)? - 1,
        counted(col)? - 1,
        counted(length)?,
    );
    name.check_name()?;
    if name.name == "#" || name.name == "." || board.has(&name.name) {
        return Err(name.error(format!(
            "{:?} is taken: each car needs a name of its own",
            name.name
        )));
    }
    for along in 0..length {
        let (row, col) = if is_lying {
            (top, left.saturating_add(along))
        } else {
            (top.saturating_add(along), left)
        };
        if row >= rows || col >= cols {
            let message = format!(
                "car {} lies outside the board of {rows} x {cols}",
                name.name
            );
            return Err(name.error(message).settled_by(Setting::Size));
        }
        let other = std::mem::replace(&mut board.tokens[row * cols + col], name.clone());
        if other.name != "." {
            return Err(name.error(format!("car {} overlaps car {}", name.name, other.name)));
        }
    }
    Ok(board)
}
