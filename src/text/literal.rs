//! Grids as they are written in a program: `grid = [[0, 1], [0, 0]]`, `int[][] maze = {{0, 1}, {0, 0}};`, a list of
//! strings, JSON, and what NumPy prints.
//!
//! Brackets, braces, quotes and the declaration are punctuation. Each innermost list is a row, and so is each string of
//! several characters. Any other code is refused.

use super::block::{Block, Form};
use super::words::{has_word, is_plain, letters, tidy, without_comment, words};
use super::{InputError, Line, Lines};

/// Words that may stand between the `=` and the bracket, or before a row, and leave the cells as they are.
const CONSTRUCTORS: [&str; 17] = [
    "np",
    "numpy",
    "array",
    "Array",
    "matrix",
    "tensor",
    "torch",
    "vec",
    "new",
    "int",
    "char",
    "byte",
    "string",
    "String",
    "arrayOf",
    "intArrayOf",
    "listOf",
];

const OPENERS: [char; 3] = ['[', '{', '('];

/// Where a literal begins in a line.
pub(super) struct Opening<'a> {
    /// What stands before the `=`.
    pub declaration: &'a str,
    /// The byte of the first bracket.
    at: usize,
}

/// The literal that begins on a line, if one does. A lone list such as `[0, 1, 0]` is only a row.
pub(super) fn opening(text: &str) -> Option<Opening<'_>> {
    if is_plain(text) {
        return None;
    }
    let code = without_comment(text);
    let (declaration, value) = match code.split_once(['=', ':']) {
        Some((name, value))
            if name.trim_start().starts_with(char::is_alphabetic)
                && !name.contains(['"', '\'']) =>
        {
            (name, value)
        }
        _ => ("", code),
    };
    let list = value.trim_start_matches(|ch: char| ch.is_alphanumeric() || " \t.!_".contains(ch));
    let is_constructor = |word: &str| word.is_empty() || CONSTRUCTORS.contains(&word);
    if !value[..value.len() - list.len()]
        .split(|ch: char| !ch.is_alphanumeric())
        .all(is_constructor)
    {
        return None;
    }
    let is_called = list.len() < value.trim_start().len();
    let rest = list.strip_prefix(OPENERS)?.trim();
    let is_nested = rest.is_empty()
        || rest.starts_with(OPENERS) && rest.contains([',', ' ', '"', '\'', '0', '1']);
    let is_row_of_marks = |word: &str| letters(word).nth(1).is_some() && word != "-1";
    let has_strings = rest.starts_with(['"', '\''])
        && words(&tidy(code).replace('\'', "\"")).all(is_row_of_marks);
    let is_row = tidy(code) != code && !rest.contains(';');
    let is_literal = !declaration.is_empty()
        || is_nested
        || has_strings
        || (!is_row && rest.contains([',', ';', ':']));
    // Dots before a bracket are cells.
    let is_literal =
        is_literal && (!is_called || value.trim_start().starts_with(char::is_alphabetic));
    is_literal.then_some(Opening {
        declaration,
        at: code.len() - list.len(),
    })
}

/// Reads the literal that begins on the next line. After a fault the rest of the file is given up, since it is code.
pub(super) fn read(lines: &mut Lines<'_>, most_cells: usize) -> Result<Block, InputError> {
    let mut reader = Reader {
        block: None,
        depth: 0,
        row_depth: None,
        row: Vec::new(),
        most_cells,
    };
    reader
        .read_lines(lines)
        .map_err(|error| lines.abandon(error))
}

/// A number, a name or a string.
struct Item {
    text: String,
    is_string: bool,
    line: usize,
    column: usize,
}

struct Reader {
    block: Option<Block>,
    /// The brackets that are open.
    depth: usize,
    /// How many were open around the first item. Every item must lie as deep.
    row_depth: Option<usize>,
    row: Vec<Item>,
    most_cells: usize,
}

impl Reader {
    fn read_lines(&mut self, lines: &mut Lines<'_>) -> Result<Block, InputError> {
        let first = lines.next()?.expect("a literal begins on the next line");
        let mut is_open =
            self.scan(&first, opening(&first.text).map_or(0, |opening| opening.at))?;
        while is_open {
            let Some(line) = lines.next()? else {
                return Err(first.error(1, "this list is never closed"));
            };
            let rows = self.block.as_ref().map(Block::len);
            is_open = self.scan(&line, 0)?;
            if rows != self.block.as_ref().map(Block::len) {
                lines.mark_useful();
            }
        }
        self.block
            .take()
            .ok_or_else(|| first.error(1, "a grid needs at least one row and one column"))
    }

    /// Takes a line from byte `start`, and says whether the literal goes on.
    fn scan(&mut self, line: &Line, start: usize) -> Result<bool, InputError> {
        let mut rest = &line.text[start..];
        let mut column = line.text[..start].chars().count() + 1;
        let mut previous = ' ';
        while let Some(ch) = rest.chars().next() {
            let mut length = ch.len_utf8();
            match ch {
                _ if rest.starts_with("//")
                    || rest.starts_with("# ") && has_word(rest, |_| false) =>
                {
                    break;
                }
                '[' | '{' | '(' if !self.row.is_empty() => {
                    return Err(line.error(column, "a list among cells"));
                }
                '[' | '{' | '(' if self.depth == 0 && self.block.is_some() => {
                    return Err(
                        line.error(column, "a second list: put each row on a line of its own")
                    );
                }
                '[' | '{' | '(' => self.depth += 1,
                ']' | '}' | ')' if self.depth == 0 => {
                    return Err(line.error(column, "this bracket closes nothing"));
                }
                ']' | '}' | ')' => {
                    self.end_row()?;
                    self.depth -= 1;
                }
                ',' if previous == ',' => return Err(line.error(column, "an empty cell")),
                // MATLAB ends a row so.
                ';' => self.end_row()?,
                ',' => {}
                ':' => {
                    return Err(line.error(
                        1,
                        "this is JSON with named fields, which is not read: give only the rows of the grid",
                    ));
                }
                _ if ch.is_whitespace() => {}
                _ => length = self.take_item(rest, line, column)?,
            }
            previous = if ch.is_whitespace() { previous } else { ch };
            column += rest[..length].chars().count();
            rest = &rest[length..];
        }
        // A flat list that is laid out as a grid has a row a line.
        if self.depth == 1 {
            self.end_row()?;
        }
        Ok(self.depth > 0 || self.block.is_none())
    }

    /// Takes the item with which `rest` begins, and gives its length.
    fn take_item(&mut self, rest: &str, line: &Line, column: usize) -> Result<usize, InputError> {
        let is_string = rest.starts_with(['"', '\'']);
        let length = if is_string {
            rest[1..]
                .find(&rest[..1])
                .ok_or_else(|| line.error(column, "this string is never closed"))?
                + 2
        } else {
            rest.find(|ch: char| ch.is_whitespace() || ",;:[]{}()\"'".contains(ch))
                .unwrap_or(rest.len())
        };
        let text = if is_string {
            &rest[1..length - 1]
        } else {
            &rest[..length]
        };
        let is_constructor = text
            .trim_end_matches('!')
            .split('.')
            .all(|word| CONSTRUCTORS.contains(&word));
        if rest[length..].trim_start().starts_with(':')
            || (!is_string && (is_constructor || text.starts_with("dtype=")))
        {
            return Ok(length);
        }
        if self.depth == 0
            || *self.row_depth.get_or_insert(self.depth) != self.depth
            || text.contains(',')
            || ["\\n", "\\r", "\\t", "\\u"]
                .iter()
                .any(|escape| text.contains(escape))
        {
            return Err(line.error(
                column,
                format!("{text:?} is no cell of this list: give only the rows of the grid"),
            ));
        }
        self.row.push(Item {
            text: text.into(),
            is_string,
            line: line.number,
            column: column + usize::from(is_string),
        });
        Ok(length)
    }

    fn end_row(&mut self) -> Result<(), InputError> {
        let items = std::mem::take(&mut self.row);
        let Some(first) = items.first() else {
            return Ok(());
        };
        let is_row = |item: &Item| item.is_string && letters(&item.text).nth(1).is_some();
        let are_rows = self.depth == 1 && items.iter().all(is_row);
        let block = self
            .block
            .get_or_insert_with(|| Block::new(if are_rows { Form::Strings } else { Form::Lists }));
        if block.form == Form::Strings {
            items
                .iter()
                .for_each(|item| block.push(item.line, item.column - 1, &item.text));
        } else {
            block.push(first.line, first.column - 1, &in_their_columns(&items));
        }
        let width = if block.form == Form::Strings {
            first.text.chars().count()
        } else {
            items.len()
        };
        block
            .check_growth(width, self.most_cells)
            .map_err(|cause| InputError::at(first.line, 1, cause))
    }
}

/// The items of a row with commas between them, each as near as can be to its column.
fn in_their_columns(items: &[Item]) -> String {
    let mut row = String::new();
    let mut next_column = items[0].column;
    for item in items {
        let padding = item.column.saturating_sub(next_column);
        row.extend(std::iter::repeat_n(' ', padding));
        row.push_str(&item.text);
        row.push(',');
        next_column += padding + item.text.chars().count() + 1;
    }
    row.pop();
    row
}
