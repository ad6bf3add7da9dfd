//! A grid of names, each with its place in the text.

use unicode_segmentation::UnicodeSegmentation;

use super::Puzzle;
use crate::grid::{Line, check_size, placed_words, uneven_row};
use crate::{Cell, Direction, InputError};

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
}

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
    let words = placed_words(text, ",;\"").take(Puzzle::MAX_CELLS + 1);
    words.map(|(column, word)| Token { name: word.into(), line: line.number, column }).collect()
}

/// Splits a word into what a reader sees as single characters.
pub(super) fn letters(word: &Token) -> Vec<Token> {
    let mut column = word.column;
    let token = |letter: &str| {
        column += letter.chars().count();
        Token { name: letter.into(), line: word.line, column: column - letter.chars().count() }
    };
    word.name.graphemes(true).take(Puzzle::MAX_CELLS + 1).map(token).collect()
}

/// The cells of a line, if it is the only one to go by.
pub(super) fn cells(line: &Line) -> Vec<Token> {
    match &words(line)[..] {
        [word] => letters(word),
        words => words.to_vec(),
    }
}

impl Names {
    pub fn new(lines: &[Line]) -> Result<Self, InputError> {
        let mut names = Self { cols: 0, tokens: Vec::new() };
        for line in lines {
            line.refuse_empty_cells()?;
            let row = cells(line);
            if let Some(bad) = row
                .iter()
                .find(|token| token.name.contains(|ch: char| ch.is_control() || ch == char::REPLACEMENT_CHARACTER))
            {
                return Err(bad.error("a control character, or bytes that are not UTF-8 or UTF-16 text"));
            }
            if names.tokens.is_empty() {
                names.cols = row.len();
            } else if row.len() != names.cols {
                let column = row.get(names.cols).map_or(line.text.trim_end().chars().count() + 1, |token| token.column);
                return Err(line.error(column, uneven_row(row.len(), names.cols)));
            }
            names.tokens.extend(row);
            check_size(1, names.tokens.len(), Puzzle::MAX_CELLS).map_err(|message| line.error(1, message))?;
        }
        Ok(names)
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
