//! Reads a grid that is written as a literal in a program: `grid = [[0, 1], [0, 0]]`,
//! `int[][] maze = {{0, 1}, {0, 0}};`, a list of strings, JSON, or what NumPy prints.
//!
//! Brackets, braces, quotes and the declaration are punctuation. Each innermost list is a row, and
//! so is each string in a flat list of strings of several characters. Any other code is refused.

use crate::text::words::{has_language, is_plain, letters, tidy, without_comment, words};
use crate::text::{InputError, Line, Lines, RowBlock, RowForm};

/// Words that may stand between the `=` and the bracket, or before a row, and that leave the cells
/// as they are.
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

const OPENING_BRACKETS: [char; 3] = ['[', '{', '('];
const QUOTES: [char; 2] = ['"', '\''];

/// Escapes are not decoded, so a string that has one would be read as other cells than it means.
const ESCAPES: [&str; 4] = ["\\n", "\\r", "\\t", "\\u"];

const NAMED_FIELDS: &str =
    "this is JSON with named fields, which is not read: give only the rows of the grid";

/// Where a literal begins in a line.
pub(super) struct LiteralOpening<'a> {
    /// What stands before the `=`, such as `int[][] maze`. It may be empty.
    pub declaration: &'a str,
    /// The byte of the first bracket.
    bracket: usize,
}

/// The literal that begins on a line, if one does. A lone list such as `[0, 1, 0]` is only a row.
///
/// The line `grid = np.array([[0, 1],` has the declaration `grid `, the constructor ` np.array`,
/// and the contents `[0, 1],` after its first bracket.
pub(super) fn opening(text: &str) -> Option<LiteralOpening<'_>> {
    if is_plain(text) {
        return None;
    }
    let code = without_comment(text);
    let (declaration, value) = split_declaration(code);
    let list = value.trim_start_matches(|ch: char| ch.is_alphanumeric() || " \t.!_".contains(ch));
    let constructor = &value[..value.len() - list.len()];
    if !is_constructor_or_nothing(constructor) {
        return None;
    }
    let contents = list.strip_prefix(OPENING_BRACKETS)?.trim();
    let is_literal = !declaration.is_empty()
        || begins_nested_list(contents)
        || begins_list_of_rows(code, contents)
        || is_more_than_one_row(code, contents);
    is_literal.then_some(LiteralOpening {
        declaration,
        bracket: code.len() - list.len(),
    })
}

/// The text before and after the `=` or `:` of a declaration. Without one, all is the value.
fn split_declaration(code: &str) -> (&str, &str) {
    match code.split_once(['=', ':']) {
        Some((name, value))
            if name.trim_start().starts_with(char::is_alphabetic) && !name.contains(QUOTES) =>
        {
            (name, value)
        }
        _ => ("", code),
    }
}

/// Whether the text before a bracket is blank, or is known words such as `np.array` or `vec!`.
fn is_constructor_or_nothing(text: &str) -> bool {
    let text = text.trim_start();
    // Dots right before a bracket are cells, as in the sliding blocks `..[]`.
    let begins_well = text.is_empty() || text.starts_with(char::is_alphabetic);
    let is_known = |word: &str| word.is_empty() || CONSTRUCTORS.contains(&word);
    begins_well && text.split(|ch: char| !ch.is_alphanumeric()).all(is_known)
}

/// Whether the line ends after its first bracket, or goes on with an inner list that has cells.
fn begins_nested_list(contents: &str) -> bool {
    contents.is_empty()
        || (contents.starts_with(OPENING_BRACKETS)
            && contents.contains([',', ' ', '"', '\'', '0', '1']))
}

/// Whether the list holds strings of several marks, as `["S.", ".T"]` does and `["S", "."]` does
/// not.
fn begins_list_of_rows(code: &str, contents: &str) -> bool {
    let is_row = |word: &str| letters(word).nth(1).is_some() && word != "-1";
    contents.starts_with(QUOTES) && words(&tidy(code).replace('\'', "\"")).all(is_row)
}

/// Whether the list has several items and is not simply one row in brackets: it goes on in the next
/// line, or has MATLAB's semicolons between its rows.
fn is_more_than_one_row(code: &str, contents: &str) -> bool {
    let is_one_row = tidy(code) != code && !contents.contains(';');
    !is_one_row && contents.contains([',', ';', ':'])
}

/// Reads the literal that begins on the next line. After a fault the rest of the file is given up,
/// since it is code.
pub(super) fn read(lines: &mut Lines<'_>, most_cells: usize) -> Result<RowBlock, InputError> {
    let mut parser = LiteralParser {
        block: None,
        depth: 0,
        item_depth: None,
        row: Vec::new(),
        most_cells,
    };
    parser.parse(lines).map_err(|error| lines.abandon(error))
}

/// A number, a name or a string in a list.
struct ListItem {
    /// Without its quotes.
    text: String,
    is_string: bool,
    line: usize,
    column: usize,
}

struct LiteralParser {
    /// The rows so far. The first row decides whether they are strings or lists.
    block: Option<RowBlock>,
    /// The number of open brackets.
    depth: usize,
    /// How many were open around the first item. Every item must lie as deep.
    item_depth: Option<usize>,
    /// The items since the last row ended.
    row: Vec<ListItem>,
    most_cells: usize,
}

impl LiteralParser {
    fn parse(&mut self, lines: &mut Lines<'_>) -> Result<RowBlock, InputError> {
        let first = lines.next()?.expect("a literal begins on the next line");
        let bracket = opening(&first.text).map_or(0, |opening| opening.bracket);
        self.parse_line(&first, bracket)?;
        loop {
            if self.depth == 0
                && let Some(block) = self.block.take()
            {
                return Ok(block);
            }
            let Some(line) = lines.next()? else {
                return Err(first.error(1, "this list is never closed"));
            };
            let rows_before = self.row_count();
            self.parse_line(&line, 0)?;
            if self.row_count() > rows_before {
                lines.mark_useful();
            }
        }
    }

    fn row_count(&self) -> usize {
        self.block.as_ref().map_or(0, RowBlock::len)
    }

    /// Parses a line from byte `start`.
    fn parse_line(&mut self, line: &Line, start: usize) -> Result<(), InputError> {
        let mut rest = &line.text[start..];
        let mut column = line.text[..start].chars().count() + 1;
        let mut follows_comma = false;
        while let Some(ch) = rest.chars().next()
            && !is_comment(rest)
        {
            let mut length = ch.len_utf8();
            match ch {
                '[' | '{' | '(' => self.open_list(line, column)?,
                ']' | '}' | ')' => self.close_list(line, column)?,
                ',' if follows_comma => return Err(line.error(column, "an empty cell")),
                ',' => {}
                // MATLAB ends a row with a semicolon.
                ';' => self.end_row()?,
                ':' => return Err(line.error(1, NAMED_FIELDS)),
                _ if ch.is_whitespace() => {}
                _ => length = self.take_item(rest, line, column)?,
            }
            if !ch.is_whitespace() {
                follows_comma = ch == ',';
            }
            column += rest[..length].chars().count();
            rest = &rest[length..];
        }
        // A flat list that is laid out as a grid has one row to a line.
        if self.depth == 1 {
            self.end_row()?;
        }
        Ok(())
    }

    fn open_list(&mut self, line: &Line, column: usize) -> Result<(), InputError> {
        if !self.row.is_empty() {
            return Err(line.error(column, "a list among cells"));
        }
        if self.depth == 0 && self.block.is_some() {
            return Err(line.error(column, "a second list: put each row on a line of its own"));
        }
        self.depth += 1;
        Ok(())
    }

    fn close_list(&mut self, line: &Line, column: usize) -> Result<(), InputError> {
        if self.depth == 0 {
            return Err(line.error(column, "this bracket closes nothing"));
        }
        self.end_row()?;
        self.depth -= 1;
        Ok(())
    }

    /// Takes the item with which `rest` begins, and gives its length in bytes.
    fn take_item(&mut self, rest: &str, line: &Line, column: usize) -> Result<usize, InputError> {
        let is_string = rest.starts_with(QUOTES);
        let text = if is_string {
            let (quote, after_quote) = rest.split_at(1);
            let Some((text, _)) = after_quote.split_once(quote) else {
                return Err(line.error(column, "this string is never closed"));
            };
            text
        } else {
            let is_end = |ch: char| ch.is_whitespace() || ",;:[]{}()\"'".contains(ch);
            &rest[..rest.find(is_end).unwrap_or(rest.len())]
        };
        let quote_length = usize::from(is_string);
        let length = text.len() + 2 * quote_length;

        // The name of a field is skipped, so that its colon gets the error.
        let is_field_name = rest[length..].trim_start().starts_with(':');
        if is_field_name || (!is_string && is_harmless_code(text)) {
            return Ok(length);
        }
        let is_in_row = self.depth > 0 && *self.item_depth.get_or_insert(self.depth) == self.depth;
        if !is_in_row || text.contains(',') || ESCAPES.iter().any(|escape| text.contains(escape)) {
            let message =
                format!("{text:?} is no cell of this list: give only the rows of the grid");
            return Err(line.error(column, message));
        }
        self.row.push(ListItem {
            text: text.into(),
            is_string,
            line: line.number,
            column: column + quote_length,
        });
        Ok(length)
    }

    /// Adds the items since the last row to the block: as one row, or as a row each if they are
    /// strings of marks.
    fn end_row(&mut self) -> Result<(), InputError> {
        let items = std::mem::take(&mut self.row);
        let Some(first) = items.first() else {
            return Ok(());
        };
        let is_row = |item: &ListItem| item.is_string && letters(&item.text).nth(1).is_some();
        let form = if self.depth == 1 && items.iter().all(is_row) {
            RowForm::Strings
        } else {
            RowForm::Lists
        };
        let block = self.block.get_or_insert_with(|| RowBlock::new(form));
        let width = if block.form == RowForm::Strings {
            for item in &items {
                block.push(item.line, item.column - 1, &item.text);
            }
            first.text.chars().count()
        } else {
            block.push(first.line, first.column - 1, &in_their_columns(&items));
            items.len()
        };
        block
            .check_growth(width, self.most_cells)
            .map_err(|cause| InputError::at(first.line, 1, cause))
    }
}

fn is_comment(rest: &str) -> bool {
    rest.starts_with("//") || (rest.starts_with("# ") && has_language(rest))
}

/// Whether a word inside a literal is a constructor such as `np.array`, or NumPy's `dtype=...`.
fn is_harmless_code(word: &str) -> bool {
    let mut path = word.trim_end_matches('!').split('.');
    path.all(|name| CONSTRUCTORS.contains(&name)) || word.starts_with("dtype=")
}

/// The items of a row with commas between them. Each is padded to stand as near as it can to its
/// column in the file, so that an error about a cell points at it.
fn in_their_columns(items: &[ListItem]) -> String {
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
