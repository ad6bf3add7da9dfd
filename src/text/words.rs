//! What can be told from the text of one line: its words, its numbers, and whether it is language.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use crate::grid::Size;

/// A word of a language has at least this many different letters. A mistyped row has fewer that are no marks.
const LETTERS_OF_A_WORD: usize = 3;

/// Whether a character stands between cells, or pads a spreadsheet's row.
pub(super) fn is_separator(ch: char) -> bool {
    ch.is_whitespace() || matches!(ch, ',' | ';' | '"')
}

/// Whether text is nothing but cells of one byte each, with no separator or punctuation. Most rows of most files are,
/// so the commonest marks are tried first, and both tests are vectorised.
pub(super) fn is_plain(text: &str) -> bool {
    let is_common = |byte: u8| (byte == b'.') | (byte == b'#') | (byte.wrapping_sub(b'0') < 10);
    if text
        .bytes()
        .fold(true, |are_common, byte| are_common & is_common(byte))
    {
        return true;
    }
    text.bytes().fold(true, |is_plain, byte| {
        let is_punctuation =
            (byte == b',') | (byte == b'/') | (byte == b':') | (byte == b';') | (byte == b'=');
        let is_bracket = (byte.wrapping_sub(b'\'') < 3) | (byte | 0x20 == b'{') | (byte == b'`');
        is_plain & (byte.wrapping_sub(b'#') < 0x7f - b'#') & !is_punctuation & !is_bracket
    })
}

/// The words of a line between `gaps` or white space, each after its column.
pub(crate) fn placed_words<'a>(
    text: &'a str,
    gaps: &'a str,
) -> impl Iterator<Item = (usize, &'a str)> {
    let mut next_column = 1;
    text.split(|ch: char| ch.is_whitespace() || gaps.contains(ch))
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

pub(super) fn unquoted(word: &str) -> &str {
    word.strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''))
        .filter(|mark| !mark.is_empty())
        .unwrap_or(word)
}

/// What a reader sees as the single characters of a text.
pub(crate) fn letters(text: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if text.is_ascii() {
        Box::new((0..text.len()).map(|at| &text[at..=at]))
    } else {
        Box::new(text.graphemes(true))
    }
}

/// The cells of a row, if it is the only one to go by: its words, or the letters of its only word.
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

/// A word of digits. Numbers too large for any board saturate.
pub(crate) fn number(word: &str) -> Option<usize> {
    let is_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| word.parse().unwrap_or(usize::MAX))
}

/// The number that is all there is on a line.
pub(crate) fn lone_number(text: &str) -> Option<usize> {
    let mut words = words(text);
    number(words.next()?).filter(|_| words.next().is_none())
}

/// The two numbers of `3 4` or `3x4`.
pub(crate) fn pair(text: &str) -> Option<Size> {
    if !text
        .trim_start_matches(is_separator)
        .starts_with(|ch: char| ch.is_ascii_digit())
    {
        return None;
    }
    let mut words = text
        .split(|ch| is_separator(ch) || ch == 'x' || ch == '×')
        .filter(|word| !word.is_empty());
    let size = (number(words.next()?)?, number(words.next()?)?);
    words.next().is_none().then_some(size)
}

/// Whether a row is numbers, but for one character that may be a blank.
pub(super) fn is_numeric(text: &str) -> bool {
    let is_number = |cell: &&str| number(without_fraction(cell).trim_start_matches('-')).is_some();
    let mut others = cells(text).filter(|cell| !is_number(cell));
    others.next().is_none_or(|blank| blank.len() == 1)
        && others.next().is_none()
        && cells(text).any(|cell| is_number(&cell))
}

/// A whole number that is printed as a float, such as `1.`, `1.0` or `1.200e+01`, as its digits. Any other word stays as
/// it is.
pub(crate) fn without_fraction(word: &str) -> Cow<'_, str> {
    let is_float = word.contains(['.', '+'])
        && word
            .trim_start_matches('-')
            .starts_with(|ch: char| ch.is_ascii_digit());
    match is_float.then(|| word.parse::<f64>()) {
        Some(Ok(value)) if value.fract() == 0.0 => Cow::Owned(value.to_string()),
        _ => Cow::Borrowed(word),
    }
}

/// Whether a text has a word of some language: a run of letters, not all capitals, of which several are no marks.
pub(crate) fn has_word(text: &str, is_mark: impl Fn(char) -> bool) -> bool {
    text.split(|ch: char| !ch.is_alphabetic()).any(|run| {
        let mut different = Vec::new();
        for letter in run.chars().filter(|&letter| !is_mark(letter)) {
            if different.len() < LETTERS_OF_A_WORD && !different.contains(&letter) {
                different.push(letter);
            }
        }
        different.len() == LETTERS_OF_A_WORD
            && run
                .chars()
                .filter(|letter| !letter.is_uppercase())
                .nth(1)
                .is_some()
    })
}

/// A row without its trailing comment, and with a space for the opening of `[0, 1, 0],` or `"S..T",`. Columns stay as
/// they are.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return Cow::Borrowed(text);
    }
    let text = without_comment(text);
    let wrapped = text
        .trim_start()
        .trim_end_matches(|ch: char| ch.is_whitespace() || ch == ',' || ch == ';');
    for (open, close) in [('[', ']'), ('{', '}'), ('(', ')'), ('\'', '\''), ('"', '"')] {
        let Some(inner) = wrapped
            .strip_prefix(open)
            .and_then(|rest| rest.strip_suffix(close))
        else {
            continue;
        };
        // `[]` may be the halves of a sliding block, and `'a', 'b'` has its quotes around cells.
        if !inner.contains(open) && (open == close || inner.contains(is_separator)) {
            let indent = text.chars().count() - text.trim_start().chars().count();
            return Cow::Owned(" ".repeat(indent + 1) + inner);
        }
    }
    Cow::Borrowed(text)
}

/// A line without the comment after its cells. That must be language, or else it could be more cells.
pub(crate) fn without_comment(text: &str) -> &str {
    for sign in [";", "//", " #", "\t#"] {
        let Some((row, comment)) = text.split_once(sign) else {
            continue;
        };
        let is_comment = match sign {
            ";" => !comment.contains(';') && row.trim().len() != comment.trim().len(),
            "//" => true,
            // Elsewhere a `#` is a wall.
            _ => !comment.contains('#') && (is_numeric(row) || row.contains([']', '}', '\'', '"'])),
        };
        if is_comment && has_word(comment, |_| false) {
            return row.trim_end();
        }
    }
    text
}
