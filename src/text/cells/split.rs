//! Splits one row into its cells, once the style of the block is known.

use std::borrow::Cow;

use crate::text::SPACE;
use crate::text::words::{letters, placed_words, unquoted, without_fraction};

/// The characters besides white space that part the words of a row.
pub(super) const WORD_SEPARATORS: &str = ",;\"";

/// The column of a cell in its row, counted from 1, and its mark.
pub(crate) type PlacedMark<'a> = (usize, Cow<'a, str>);

/// How the rows of a block part their cells.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum RowStyle {
    /// The cells are a row's words, or the letters of its only word: `0 1 -1` or `S.#`.
    WordsOrLetters,
    /// The cells are a row's words, even if it has only one.
    Words,
    /// The cells are the fields between commas, semicolons or tabs. An empty field is a space.
    Delimited(char),
    /// The cells are those of an array, joined by commas. Their columns count cells.
    Array,
    /// Every `stride`th character from the `first` is a cell, spaces included.
    Drawn { first: usize, stride: usize },
    /// The cells are words that are aligned in these columns. A missing word is a space.
    Aligned {
        columns: Vec<usize>,
        alignment: Alignment,
    },
}

/// Which end of its words a table lines up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alignment {
    Left,
    Right,
}

impl Alignment {
    /// The column in which a word begins, or for the right the one after its end.
    pub fn edge(self, (column, word): (usize, &str)) -> usize {
        match self {
            Self::Left => column,
            Self::Right => column + word.chars().count(),
        }
    }
}

impl RowStyle {
    /// Every character is a cell: `#S T#`.
    pub const EVERY_CHARACTER: Self = Self::Drawn {
        first: 0,
        stride: 1,
    };

    pub fn split<'a>(&self, text: &'a str) -> Vec<PlacedMark<'a>> {
        match self {
            Self::WordsOrLetters | Self::Words => {
                let words: Vec<_> = placed_words(text, WORD_SEPARATORS).collect();
                match words[..] {
                    [(column, word)] if *self == Self::WordsOrLetters => {
                        placed_letters(word, column).map(letter_as_mark).collect()
                    }
                    _ => words.into_iter().map(word_as_mark).collect(),
                }
            }
            Self::Delimited(delimiter) => fields(text, *delimiter).map(word_as_mark).collect(),
            Self::Array => (1..).zip(text.split(',').map(without_fraction)).collect(),
            Self::Drawn { first, stride } => placed_letters(text, 1)
                .skip(*first)
                .step_by(*stride)
                .map(letter_as_mark)
                .collect(),
            Self::Aligned { columns, alignment } => split_aligned(text, columns, *alignment),
        }
    }
}

fn letter_as_mark((column, letter): (usize, &str)) -> PlacedMark<'_> {
    (column, Cow::Borrowed(letter))
}

/// The mark that a word stands for: `'1'` and `1.0` are both `1`.
fn word_as_mark((column, word): (usize, &str)) -> PlacedMark<'_> {
    (column, without_fraction(unquoted(word)))
}

fn split_aligned<'a>(
    text: &'a str,
    columns: &[usize],
    alignment: Alignment,
) -> Vec<PlacedMark<'a>> {
    let mut cells: Vec<PlacedMark<'a>> = columns
        .iter()
        .map(|&column| (column, Cow::Borrowed(SPACE)))
        .collect();
    for word in placed_words(text, "") {
        let col = columns
            .binary_search(&alignment.edge(word))
            .expect("the columns are those of the words");
        cells[col] = word_as_mark(word);
    }
    cells
}

/// The letters of a text that begins in `first_column`, each after its column.
fn placed_letters(text: &str, first_column: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut next_column = first_column;
    letters(text).map(move |letter| {
        let column = next_column;
        next_column += letter.chars().count();
        (column, letter)
    })
}

/// The trimmed fields of a row, each after its column. An empty one is a space.
pub(super) fn fields(text: &str, delimiter: char) -> impl Iterator<Item = (usize, &str)> {
    let is_padding = |ch: char| ch.is_whitespace() || ch == '"';
    let mut next_column = 1;
    text.split(delimiter).map(move |field| {
        let column = next_column;
        next_column += field.chars().count() + 1;
        let mark = field.trim_matches(is_padding);
        if mark.is_empty() {
            return (column, SPACE);
        }
        let padding = field.chars().take_while(|&ch| is_padding(ch)).count();
        (column + padding, mark)
    })
}
