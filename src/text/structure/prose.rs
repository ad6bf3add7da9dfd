//! Tells prose, such as a title without `Title:`, from a row.
//!
//! The danger is a row with a typo in it. If that passed as a title, the puzzle would lose a row
//! unseen. So a line is compared with its *neighbour*, the nearest line that could be a row of the
//! same grid, and it counts as a row if it looks anything like that one.

use crate::text::words::{
    cells, has_language, has_several_words, has_word, is_numeric, letters, lone_number, number,
    pair, tidy, width, words,
};
use crate::text::{Alphabet, Heading, InputError, Job, Line, SettingKey};

const SETTING_OR_CELLS: &str = "this line may be a setting or cells: write a setting as \
    \"name = value\" with a known name, or start a title with \"Title:\"";

/// The nearest line that could be a row of the same grid as the line in question.
#[derive(Clone, Copy)]
pub(super) struct Neighbour<'a> {
    pub text: &'a str,
    /// Whether no blank line or other remark parts the two.
    pub touches: bool,
}

/// Whether `line` is prose, rather than a row that may be mistyped.
pub(super) fn is_prose(line: &Line, neighbour: Option<Neighbour<'_>>, alphabet: &Alphabet) -> bool {
    let text = tidy(&line.text);
    if let Some(row) = neighbour
        && row.touches
        && holds_row_like(&text, &tidy(row.text), alphabet)
    {
        return false;
    }
    if alphabet.job == Job::Slide {
        is_prose_among_names(&text, neighbour)
    } else {
        is_prose_among_marks(&text, neighbour, alphabet)
    }
}

/// Whether a line of several words has enough cells among them to be a row like `row`, as
/// `110101 top` and `#N/A,1,0,1` have.
///
/// For the cave `110101 top / 200003`. Not for the cave `Room 12 / 200003`.
pub(super) fn holds_row_like(text: &str, row: &str, alphabet: &Alphabet) -> bool {
    let may_be_size = pair(row).is_some() || lone_number(row).is_some_and(|number| number < 10);
    if may_be_size || !has_several_words(text) {
        return false;
    }
    let is_cells = |word: &&str| match alphabet.job {
        Job::Slide => !word.contains(char::is_lowercase),
        _ => letters(word).all(|letter| alphabet.could_be_mark(letter)),
    };
    let words_of_cells = words(text).filter(is_cells);
    // One cell proves nothing, since many titles have a digit.
    const FEWEST_CELLS: usize = 2;
    if has_several_words(row) {
        // Where separators part the cells, the odd word may stand in place of one.
        words_of_cells.count() >= (width(row) - 1).max(FEWEST_CELLS)
    } else {
        words_of_cells.flat_map(letters).count() >= width(row).max(FEWEST_CELLS)
    }
}

/// Decides for the jobs whose cells are marks from a small set. Prose is what has few of those.
fn is_prose_among_marks(text: &str, neighbour: Option<Neighbour<'_>>, alphabet: &Alphabet) -> bool {
    if alphabet.has_only_marks(text) {
        return false;
    }
    let tally = MarkTally::new(text, neighbour, alphabet);
    let is_given_mark = |ch: char| {
        let mut bytes = [0; 4];
        alphabet.given.role_of(ch.encode_utf8(&mut bytes)).is_some()
    };
    if has_word(text, is_given_mark) {
        !tally.is_row_with_one_typo() && !tally.is_row_with_letters()
    } else {
        tally.is_above_size_line || tally.is_short_title()
    }
}

/// How much a line looks like a row of marks.
struct MarkTally<'a> {
    text: &'a str,
    /// Its characters, without separators.
    characters: usize,
    /// Those that could be marks.
    marks: usize,
    /// Those marks that are no letters, such as `#` and `.`.
    signs: usize,
    has_neighbour: bool,
    /// Whether it has no mark and its neighbour is two numbers. It is then a title, however short.
    ///
    /// For the route `AB / 2 2 / S. / .T`. Not for `AB / S. / .T`.
    is_above_size_line: bool,
    /// Whether it is at most one cell wider or narrower than its neighbour, as a mistyped row is.
    fits_neighbour: bool,
}

impl<'a> MarkTally<'a> {
    fn new(text: &'a str, neighbour: Option<Neighbour<'_>>, alphabet: &Alphabet) -> Self {
        let mut characters = 0;
        let mut marks = 0;
        let mut signs = 0;
        for character in words(text).flat_map(letters) {
            characters += 1;
            if alphabet.could_be_mark(character) {
                marks += 1;
                signs += usize::from(!character.contains(char::is_alphabetic));
            }
        }
        let is_above_size_line =
            marks == 0 && neighbour.is_some_and(|row| pair(row.text).is_some());
        let is_about_as_wide =
            |row: Neighbour<'_>| width(&tidy(row.text)).abs_diff(characters) <= 1;
        Self {
            text,
            characters,
            marks,
            signs,
            has_neighbour: neighbour.is_some(),
            is_above_size_line,
            fits_neighbour: !is_above_size_line && neighbour.is_some_and(is_about_as_wide),
        }
    }

    /// Prose, although it has no word of a language: it is at most two words, at most half of it
    /// is marks, and the row beside it has another width.
    ///
    /// For the route `No 5 / S.... / ....T`. Not for `S.A / ..T`.
    fn is_short_title(&self) -> bool {
        words(self.text).count() <= 2
            && 2 * self.marks <= self.characters
            && !is_numeric(self.text)
            && self.has_neighbour
            && !self.fits_neighbour
    }

    /// A row, although its letters spell a word: it fits, and at most one character is no mark.
    ///
    /// For the route `Soxa / ...T`. Not for `Room / S... / ...T`.
    fn is_row_with_one_typo(&self) -> bool {
        self.fits_neighbour && self.marks + 1 >= self.characters
    }

    /// A row, although its letters spell a word: at least half of it is signs, and it fits or is
    /// all one word.
    ///
    /// For the route `Sabc.... / .......T`. Not for `Room / S... / ...T`.
    fn is_row_with_letters(&self) -> bool {
        let is_mostly_signs = 2 * self.signs >= self.characters;
        is_mostly_signs && (self.fits_neighbour || !has_several_words(self.text))
    }
}

/// Decides for sliding blocks. Any word may name a piece, so any line could be a row, and only its
/// likeness to the neighbour tells.
fn is_prose_among_names(text: &str, neighbour: Option<Neighbour<'_>>) -> bool {
    let is_language = has_language(text);
    if is_plainly_row_of_names(text, is_language) {
        return false;
    }
    let Some(neighbour) = neighbour else {
        return is_language;
    };
    let row = tidy(neighbour.text);
    let fits = width(text).abs_diff(width(&row)) <= 1 && pair(&row).is_none();
    if fits && is_like_row_with_blank(text, &row) {
        return false;
    }
    if neighbour.touches {
        // For `Easy one / AB. / / .AB`. Not for `red blue / tan . / / red blue / . tan`.
        is_language && (!fits || is_spaced_differently(text, &row) || is_numeric(&row))
    } else {
        // For `Puzzle / / AB. / / .AB`. Not for `ABC / / AB.`.
        is_language || !fits
    }
}

/// A row whatever its neighbour: it is numbers, or it has a `.` or a `#` as a cell and is no
/// sentence.
///
/// For `abc. / / .abc`. Not for `Puzzle # 3 / AB. / / .AB`.
fn is_plainly_row_of_names(text: &str, is_language: bool) -> bool {
    let is_sentence = is_language && has_several_words(text);
    is_numeric(text) || (has_any_cell(text, &[".", "#"]) && !is_sentence)
}

/// A row, given that it fits `row`: it has a mark for an empty cell or a wall, and is spaced alike.
///
/// For `big 0 small / 1 2 3`. Not for `Level 0 / AB. / / .AB`.
fn is_like_row_with_blank(text: &str, row: &str) -> bool {
    has_any_cell(text, &[".", "#", "0", "_", "-", "*", "@"])
        && has_several_words(text) == has_several_words(row)
}

/// Whether the spaces of `text` show that it does not belong to the same grid as `row`.
fn is_spaced_differently(text: &str, row: &str) -> bool {
    match (has_several_words(text), has_several_words(row)) {
        (true, true) => width(text) != width(row) && !has_language(row),
        // In a row of the same length, the space may be the empty cell.
        (true, false) => text.trim().len() != row.trim().len(),
        (false, true) => true,
        (false, false) => false,
    }
}

fn has_any_cell(text: &str, marks: &[&str]) -> bool {
    cells(text).any(|cell| marks.contains(&cell))
}

/// Refuses prose that may be meant to change the puzzle, and so must not pass as a title.
pub(super) fn refuse_if_meaningful(line: &Line) -> Result<(), InputError> {
    let text = line.text.trim().to_lowercase();
    if is_setting_without_sign(&text) || has_coordinates(&text) || has_assignment(&text) {
        return Err(line.error(1, SETTING_OR_CELLS));
    }
    Ok(())
}

/// Whether lowercase text is a setting's name and more. Too many titles begin with "from" or "to"
/// for those to count.
///
/// For `piece knight / S.T`. Not for `From here on / S.T`.
fn is_setting_without_sign(text: &str) -> bool {
    let first_word = words(text).next().unwrap_or_default();
    let begins_with_key = match SettingKey::called(first_word) {
        Some(key) => !matches!(key, SettingKey::From | SettingKey::To),
        None => text.starts_with("red car"),
    };
    begins_with_key && has_several_words(text)
}

/// Whether text has three numbers, or two that look like a row and a column.
///
/// For `Start at 1,2 / S.T`. Not for `Room 12 of 40 / S.T`.
fn has_coordinates(text: &str) -> bool {
    let first_word = words(text).next().unwrap_or_default();
    let numbers = text
        .split(|ch: char| ch.is_whitespace() || ",()[]".contains(ch))
        .filter_map(number);
    match numbers.count() {
        0 | 1 => false,
        2 => {
            text.contains(',')
                || Heading::called(first_word).is_some()
                || SettingKey::called(first_word).is_some()
        }
        _ => true,
    }
}

/// Whether text gives a name a value.
///
/// For `Level 2 with k=3 / S.T`. Not for `== Room == / S.T`.
fn has_assignment(text: &str) -> bool {
    let Some((name, value)) = text.split_once('=') else {
        return false;
    };
    name.trim_end().ends_with(char::is_alphabetic)
        && value.trim_start().starts_with(char::is_alphanumeric)
}
