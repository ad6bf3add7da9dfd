//! A grid of names, each with its place in the text.

use unicode_segmentation::UnicodeSegmentation;

use crate::grid::{Line, check_size, placed_words, uneven_row};
use crate::{Cell, Direction, InputError};

pub(super) const MOST_CELLS: usize = 4096;

#[derive(Clone)]
pub(super) struct Token {
    pub name: String,
    pub line: usize,
    pub column: usize,
}

impl Token {
    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError::at(self.line, self.column, message)
    }

    pub fn number(&self) -> Option<usize> {
        self.name.starts_with(|ch: char| ch.is_ascii_digit()).then(|| self.name.parse().ok())?
    }
}

#[derive(Clone)]
pub(super) struct Names {
    pub cols: usize,
    pub tokens: Vec<Token>,
}

/// The words of a line, up to its comment.
pub(super) fn words(line: &Line) -> Vec<Token> {
    let text = line.text.trim_end();
    // Semicolons with no space anywhere part cells, as in a spreadsheet's file; otherwise one starts a comment.
    let is_table = !text.contains(char::is_whitespace)
        && (text.matches(';').count() > 1 || text.split(';').all(|field| field.chars().count() == 1));
    let text = if is_table { text } else { text.split(';').next().unwrap_or(text) };
    // More than any grid may have is enough to refuse it.
    let words = placed_words(text, ",;\"").take(MOST_CELLS + 1);
    let mut words: Vec<Token> =
        words.map(|(column, word)| Token { name: word.into(), line: line.number, column }).collect();
    // After numbers, a `#` with words behind it is no wall.
    let numbers = words.iter().take_while(|word| word.number().is_some()).count();
    if numbers > 0 && is_prose(&words[numbers..]) {
        words.truncate(numbers);
    }
    words
}

/// Whether these words are a `#` and a remark, rather than a wall and names.
pub(super) fn is_prose(words: &[Token]) -> bool {
    let is_long = |word: &Token| word.name.chars().filter(|ch| ch.is_alphabetic()).count() >= 3;
    let has_empty_cell = words.iter().any(|word| word.name == ".");
    words.len() > 1 && words[0].name.starts_with('#') && words.iter().any(is_long) && !has_empty_cell
}

/// Splits a word into what a reader sees as single characters.
pub(super) fn letters(word: &Token) -> Vec<Token> {
    let mut column = word.column;
    let token = |letter: &str| {
        column += letter.chars().count();
        Token { name: letter.into(), line: word.line, column: column - letter.chars().count() }
    };
    word.name.graphemes(true).take(MOST_CELLS + 1).map(token).collect()
}

/// The cells of a line, if it is the only one to go by.
pub(super) fn cells(line: &Line) -> Vec<Token> {
    match &words(line)[..] {
        [word] => letters(word),
        words => words.to_vec(),
    }
}

impl Names {
    /// With `is_one_column`, a lone word is one name rather than a name a letter.
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a Line>, is_one_column: bool) -> Result<Self, InputError> {
        let mut names = Self { cols: 0, tokens: Vec::new() };
        for line in lines {
            line.refuse_empty_cells()?;
            let row = if is_one_column { words(line) } else { cells(line) };
            names.add_row(row, (line.number, line.text.trim_end().chars().count() + 1))?;
        }
        Ok(names)
    }

    /// Takes an array. An error's line and column are those of the array, whose first row is line `top`.
    pub fn from_rows<R: AsRef<[S]>, S: AsRef<str>>(rows: &[R], top: usize) -> Result<Self, InputError> {
        check_size(rows.len(), rows.first().map_or(0, |row| row.as_ref().len()), MOST_CELLS)
            .map_err(InputError::new)?;
        let mut names = Self { cols: 0, tokens: Vec::new() };
        for (line, row) in (top..).zip(rows) {
            let token = |(column, name): (usize, &S)| Token { name: name.as_ref().into(), line, column };
            let row: Vec<Token> = (1..).zip(row.as_ref()).map(token).collect();
            // A plan could not spell such a name.
            let is_unfit = |ch: char| ch.is_whitespace() || ",;\"".contains(ch);
            if let Some(bad) = row.iter().find(|token| token.name.is_empty() || token.name.contains(is_unfit)) {
                return Err(bad.error(format!(
                    "a stray value {:?}: expected . # or a name without spaces, commas, semicolons or quotes",
                    bad.name
                )));
            }
            let end = (line, row.len() + 1);
            names.add_row(row, end)?;
        }
        Ok(names)
    }

    /// `end` is the line and the column after the row's last cell.
    fn add_row(&mut self, row: Vec<Token>, (line, end): (usize, usize)) -> Result<(), InputError> {
        if let Some(bad) = row
            .iter()
            .find(|token| token.name.contains(|ch: char| ch.is_control() || ch == char::REPLACEMENT_CHARACTER))
        {
            return Err(bad.error("a control character, or bytes that are not UTF-8 or UTF-16 text"));
        }
        if self.tokens.is_empty() {
            self.cols = row.len();
        } else if row.len() != self.cols {
            let column = row.get(self.cols).map_or(end, |token| token.column);
            return Err(InputError::at(line, column, uneven_row(row.len(), self.cols)));
        }
        self.tokens.extend(row);
        check_size(1, self.tokens.len(), MOST_CELLS).map_err(|message| InputError::at(line, 1, message))
    }

    pub fn has(&self, name: &str) -> bool {
        self.tokens.iter().any(|token| token.name == name)
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        self.tokens.iter_mut().filter(|token| token.name == old).for_each(|token| token.name = new.into());
    }

    pub fn size(&self) -> (usize, usize) {
        (self.tokens.len() / self.cols, self.cols)
    }

    /// The connected groups of cells with one name, but for `.` and `#`. Groups and their cells are in reading order.
    pub fn groups(&self) -> Vec<(&Token, Vec<Cell>)> {
        let mut is_taken: Vec<bool> = self.tokens.iter().map(|token| token.name == "." || token.name == "#").collect();
        let mut groups = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            let (mut cells, mut stack) = (Vec::new(), vec![Cell::at(index, self.cols)]);
            while let Some(cell) = stack.pop() {
                let index = cell.index(self.cols);
                if !is_taken[index] && self.tokens[index].name == token.name {
                    is_taken[index] = true;
                    cells.push(cell);
                    stack.extend(
                        Direction::ALL.iter().filter_map(|direction| cell.shifted(direction.delta(), self.size())),
                    );
                }
            }
            cells.sort_unstable();
            groups.extend((!cells.is_empty()).then_some((token, cells)));
        }
        groups
    }
}
