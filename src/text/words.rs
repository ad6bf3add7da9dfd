//! The tokenizer: what can be told from the text of one line alone.
//!
//! A *word* is a run of characters between separators, and a *letter* is what a reader sees as one
//! character. The *cells* of a line are its words, or the letters of its only word, so `0 1 -1` and
//! `S.#` both have three. That is a guess, which is good enough to tell rows from other lines. A
//! block is split for good in [`super::cells`], with all its rows in view.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use crate::grid::Size;

/// A word of a language has at least this many different letters that are no marks. A row with a
/// typo or two has fewer.
const LETTERS_OF_A_WORD: usize = 3;

/// Whether a character stands between cells, or pads a spreadsheet's row.
pub(super) fn is_separator(ch: char) -> bool {
    ch.is_whitespace() || matches!(ch, ',' | ';' | '"')
}

/// Whether text is nothing but cells of one byte each, with no separator or punctuation.
///
/// Most rows of most files are, and this is asked of every row. So the commonest marks are tried
/// first, and neither loop has a branch, which lets the compiler vectorise them.
pub(super) fn is_plain(text: &str) -> bool {
    let bytes = || text.bytes();
    bytes().fold(true, |so_far, byte| so_far & is_common_mark(byte))
        || bytes().fold(true, |so_far, byte| so_far & is_plain_cell(byte))
}

/// Whether a byte is `.`, `#` or a digit.
#[inline(always)]
fn is_common_mark(byte: u8) -> bool {
    (byte == b'.') | (byte == b'#') | (byte.wrapping_sub(b'0') < 10)
}

/// Whether a byte is one of the characters from `#` to `~`, and cannot be a separator or begin a
/// comment, a label or a list. That range leaves out the space, `!` and `"`.
#[inline(always)]
fn is_plain_cell(byte: u8) -> bool {
    let is_in_range = byte.wrapping_sub(b'#') <= b'~' - b'#';
    let is_punctuation =
        (byte == b',') | (byte == b'/') | (byte == b':') | (byte == b';') | (byte == b'=');
    // In ASCII, `'`, `(` and `)` follow each other, and `[` and `{` differ in one bit.
    let is_bracket_or_quote =
        (byte.wrapping_sub(b'\'') < 3) | (byte | 0x20 == b'{') | (byte == b'`');
    is_in_range & !is_punctuation & !is_bracket_or_quote
}

/// The words of a line, each after its column, counted from 1. White space and the characters of
/// `separators` part them.
pub(crate) fn placed_words<'a>(
    text: &'a str,
    separators: &'a str,
) -> impl Iterator<Item = (usize, &'a str)> {
    let mut next_column = 1;
    text.split(|ch: char| ch.is_whitespace() || separators.contains(ch))
        .filter_map(move |word| {
            let column = next_column;
            next_column += word.chars().count() + 1;
            (!word.is_empty()).then_some((column, word))
        })
}

/// The words of a row, between its separators and without their quotes.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator)
        .filter(|word| !word.is_empty())
        .map(unquoted)
}

pub(super) fn has_several_words(text: &str) -> bool {
    words(text).nth(1).is_some()
}

/// A word without the single quotes around it. Double quotes count as separators.
pub(super) fn unquoted(word: &str) -> &str {
    let inner = word
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    match inner {
        Some(mark) if !mark.is_empty() => mark,
        _ => word,
    }
}

/// What a reader sees as the single characters of a text: its grapheme clusters.
pub(crate) fn letters(text: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if text.is_ascii() {
        Box::new((0..text.len()).map(|at| &text[at..=at]))
    } else {
        Box::new(text.graphemes(true))
    }
}

/// The cells of a row as far as it alone tells: its words, or the letters of its only word.
pub(crate) fn cells(text: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    match (words(text).next(), words(text).nth(1)) {
        (Some(word), None) => letters(word),
        _ => Box::new(words(text)),
    }
}

/// The number of [`cells`].
pub(crate) fn width(text: &str) -> usize {
    if is_plain(text) {
        text.len()
    } else {
        cells(text).count()
    }
}

/// The value of a word of digits. One that is too large for a `usize` gives the largest.
pub(crate) fn number(word: &str) -> Option<usize> {
    let is_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| word.parse().unwrap_or(usize::MAX))
}

/// The number that is all there is on a line.
pub(crate) fn lone_number(text: &str) -> Option<usize> {
    let mut words = words(text);
    let value = number(words.next()?)?;
    words.next().is_none().then_some(value)
}

/// The two numbers of `3 4` or `3x4`.
pub(crate) fn pair(text: &str) -> Option<Size> {
    if !starts_with_digit(text.trim_start_matches(is_separator)) {
        return None;
    }
    let mut words = text
        .split(|ch| is_separator(ch) || ch == 'x' || ch == '×')
        .filter(|word| !word.is_empty());
    let size = (number(words.next()?)?, number(words.next()?)?);
    words.next().is_none().then_some(size)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|ch: char| ch.is_ascii_digit())
}

/// Whether a row is whole numbers, but for at most one character, which may be a blank.
pub(super) fn is_numeric(text: &str) -> bool {
    let is_number = |cell: &str| number(without_fraction(cell).trim_start_matches('-')).is_some();
    let mut others = cells(text).filter(|cell| !is_number(cell));
    others.next().is_none_or(|blank| blank.len() == 1)
        && others.next().is_none()
        && cells(text).any(is_number)
}

/// The digits of a whole number that is printed as a float, such as `1.`, `1.0` or `1.200e+01`. Any
/// other word stays as it is.
pub(crate) fn without_fraction(word: &str) -> Cow<'_, str> {
    let may_be_float = word.contains(['.', '+']) && starts_with_digit(word.trim_start_matches('-'));
    if may_be_float
        && let Ok(value) = word.parse::<f64>()
        && value.fract() == 0.0
    {
        return Cow::Owned(value.to_string());
    }
    Cow::Borrowed(word)
}

/// Whether a text has a word of some language, as `Room 12` has and `AAB.` has not.
pub(crate) fn has_language(text: &str) -> bool {
    has_word(text, |_| false)
}

/// Like [`has_language`], but the letters for which `is_mark` holds do not count towards a word.
pub(crate) fn has_word(text: &str, is_mark: impl Fn(char) -> bool) -> bool {
    text.split(|ch: char| !ch.is_alphabetic())
        .any(|run| has_different_letters(run, &is_mark) && has_two_small_letters(run))
}

fn has_different_letters(run: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let mut different = Vec::new();
    for letter in run.chars() {
        if !is_mark(letter) && !different.contains(&letter) {
            different.push(letter);
            if different.len() == LETTERS_OF_A_WORD {
                return true;
            }
        }
    }
    false
}

/// Whether at least two letters are no capitals. Rows of sliding blocks are mostly capitals.
fn has_two_small_letters(run: &str) -> bool {
    let mut small_letters = run.chars().filter(|letter| !letter.is_uppercase());
    small_letters.nth(1).is_some()
}

/// A row without its trailing comment, and without the brackets or quotes of `[0, 1, 0],` or
/// `"S..T",`. A space takes the place of the opening one, so the cells keep their columns.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return Cow::Borrowed(text);
    }
    let text = without_comment(text);
    let Some(cells) = inside_brackets(text) else {
        return Cow::Borrowed(text);
    };
    let indent = text.chars().take_while(|ch| ch.is_whitespace()).count();
    Cow::Owned(" ".repeat(indent + 1) + cells)
}

/// What stands between the brackets or quotes that enclose a whole row, if it has such.
fn inside_brackets(text: &str) -> Option<&str> {
    let row = text
        .trim_start()
        .trim_end_matches(|ch: char| ch.is_whitespace() || ch == ',' || ch == ';');
    let open = row.chars().next()?;
    let close = match open {
        '[' => ']',
        '{' => '}',
        '(' => ')',
        '\'' | '"' => open,
        _ => return None,
    };
    let inner = row.strip_prefix(open)?.strip_suffix(close)?;
    // In `'a', 'b'` the quotes are around cells, and `[]` may be the two halves of a sliding block.
    let encloses_row = !inner.contains(open) && (open == close || inner.contains(is_separator));
    encloses_row.then_some(inner)
}

/// A line without the comment after its cells. A comment must have language in it, since it could
/// otherwise be more cells.
pub(crate) fn without_comment(text: &str) -> &str {
    for sign in [";", "//", " #", "\t#"] {
        let Some((row, comment)) = text.split_once(sign) else {
            continue;
        };
        let is_comment = match sign {
            // A semicolon may also part cells, or two rows of equal length.
            ";" => !comment.contains(';') && row.trim().len() != comment.trim().len(),
            "//" => true,
            // Except after numbers or code, a `#` is a wall.
            _ => !comment.contains('#') && (is_numeric(row) || row.contains([']', '}', '\'', '"'])),
        };
        if is_comment && has_language(comment) {
            return row.trim_end();
        }
    }
    text
}
