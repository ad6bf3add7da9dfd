//! What kind of line this is. Every line that is no row must be one of the kinds here, or the file is refused.

use super::roles::Alphabet;
use super::settings::{Key, Stated};
use super::words::{
    cells, has_word, is_numeric, is_plain, is_separator, letters, lone_number, number, pair, tidy,
    width, words,
};
use super::{InputError, Job, Line, Lines, literal};

/// A comment block is sought this far. More lines than this that begin with `#` are a maze.
const LONGEST_COMMENT: usize = 64;

/// The keys of `Key: value` lines that cannot change a puzzle.
const REMARK_KEYS: [&str; 27] = [
    "author",
    "authors",
    "by",
    "case",
    "collection",
    "comment",
    "copyright",
    "created",
    "date",
    "description",
    "difficulty",
    "email",
    "id",
    "input",
    "level",
    "licence",
    "license",
    "name",
    "note",
    "notes",
    "problem",
    "puzzle",
    "rating",
    "solution",
    "source",
    "url",
    "website",
];

const SETTING_OR_CELLS: &str = "this line may be a setting or cells: write a setting as \"name = value\" with a known \
    name, or start a title with \"Title:\"";

const START_WORDS: [&str; 4] = ["start", "initial", "init", "begin"];
const GOAL_WORDS: [&str; 5] = ["goal", "target", "end", "final", "finish"];
const BOARD_WORDS: [&str; 7] = [
    "state",
    "board",
    "position",
    "configuration",
    "grid",
    "layout",
    "puzzle",
];

/// A line that is part of no puzzle, whatever stands around it.
#[derive(Debug, PartialEq)]
pub(crate) enum Remark {
    Blank,
    Comment,
    /// The edge of a Markdown code block or of a string of many lines. No grid goes across it.
    Fence,
    Title(String),
}

/// Which of a sliding-block puzzle's grids follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    Start,
    Goal,
}

/// A line that begins with a name.
pub(super) enum Label {
    Setting(Stated),
    /// With the byte from which the line is cells, if it goes on.
    Heading(Heading, Option<usize>),
    /// Such as an author's name.
    Remark,
    /// It could be a setting, so it must not be skipped.
    Unknown(InputError),
}

impl Line {
    pub fn remark(&self) -> Option<Remark> {
        // Spreadsheets save an empty row as its separators, and quote text.
        let text = self
            .text
            .trim_matches(|ch: char| is_separator(ch) && ch != ';');
        let code = self.text.trim().trim_end_matches('\\');
        if text.starts_with("```")
            || ["\"\"\"", "'''"]
                .iter()
                .any(|quotes| code.ends_with(quotes) && (code == *quotes || code.contains('=')))
        {
            return Some(Remark::Fence);
        } else if text.chars().all(is_separator) {
            return Some(if text == ";" {
                Remark::Comment
            } else {
                Remark::Blank
            });
        }
        // A spreadsheet's row begins with a semicolon if its first cell is empty.
        let is_table_row = || {
            text.matches(';').nth(1).is_some()
                && !text.starts_with("; ")
                && words(text).all(|word| word.len() <= 2)
        };
        if (text.starts_with(';') && !is_table_row())
            || text.starts_with("::")
            || text.starts_with("//")
        {
            return Some(Remark::Comment);
        }
        let key = text
            .get(..6)
            .filter(|key| key.eq_ignore_ascii_case("title:"))?;
        Some(Remark::Title(text[key.len()..].trim().to_owned()))
    }

    /// Whether it begins with the name of a setting, a heading or a remark.
    pub fn has_label(&self, job: Job) -> bool {
        self.label(job).is_some()
    }

    /// Whether nothing in the line itself rules out that it is a row.
    pub fn could_be_row(&self, job: Job) -> bool {
        self.remark().is_none() && !self.has_label(job) && literal::opening(&self.text).is_none()
    }

    pub(super) fn label(&self, job: Job) -> Option<Label> {
        if job == Job::Slide
            && let Some(heading) = heading(self.text.trim_start_matches(['#', ';', '/', ' ']))
        {
            return Some(Label::Heading(heading, None));
        } else if is_plain(&self.text) {
            return None;
        }
        let (name, rest) = self.text.split_once([':', '='])?;
        let has_colon = self.text[name.len()..].starts_with(':');
        let name = name.trim_start_matches(is_separator).trim_end();
        let is_name = name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|ch| ch.is_alphabetic() || " -_".contains(ch));
        if let Some(key) = Key::called(name) {
            return Some(match has_colon && key.takes_cells() {
                true => self.unknown(&format!(
                    "write it as \"{} = ROW,COLUMN\", counted from 1",
                    key.name()
                )),
                false => Label::Setting(Stated::new(key, self, rest)),
            });
        }
        // A colon or an equals sign may name a sliding block.
        if !is_name
            || name.split(' ').any(|word| word.len() == 1) && job == Job::Slide
            || !(has_word(name, |_| false) || rest.starts_with(' ') && name.len() > 1)
        {
            return None;
        }
        let is_remark_key = |word: &str| REMARK_KEYS.contains(&word.to_lowercase().as_str());
        Some(match (heading(name), job) {
            (Some(heading), Job::Slide) => Label::Heading(heading, Some(self.text.len() - rest.len())),
            (Some(_), Job::Route | Job::Paths) => self.unknown(
                "mark the ends with S and T, or write \"from = ROW,COLUMN\" and \"to = ROW,COLUMN\", counted from 1",
            ),
            _ if has_colon
                && (name.split([' ', '-', '_']).any(is_remark_key) || words(rest).next().is_none())
                && heading(name).is_none() =>
            {
                Label::Remark
            }
            _ => self.unknown("draw what it says into the grid"),
        })
    }

    fn unknown(&self, advice: &str) -> Label {
        Label::Unknown(self.error(
            1,
            format!(
                "this line is not understood: {advice}; if it is a remark, start it with \";\""
            ),
        ))
    }

    /// Refuses text that may be meant as a setting or as cells.
    pub(super) fn check_text(&self) -> Result<(), InputError> {
        let text = self.text.trim().to_lowercase();
        let first = words(&text).next().unwrap_or_default();
        let numbers = text
            .split(|ch: char| ch.is_whitespace() || ",()[]".contains(ch))
            .filter(|word| number(word).is_some())
            .count();
        let is_key = Key::called(first).is_some_and(|key| !matches!(key, Key::From | Key::To))
            || text.starts_with("red car");
        let has_cells = numbers > 2
            || (numbers == 2
                && (text.contains(',')
                    || heading(first).is_some()
                    || Key::called(first).is_some()));
        let has_value = text.split_once('=').is_some_and(|(name, value)| {
            name.trim_end().ends_with(char::is_alphabetic)
                && value.trim_start().starts_with(char::is_alphanumeric)
        });
        if (is_key && words(&text).nth(1).is_some()) || has_cells || has_value {
            return Err(self.error(1, SETTING_OR_CELLS));
        }
        Ok(())
    }

    /// Whether this line is a title or a remark, rather than a row, perhaps a mistyped one. `neighbour` is the nearest
    /// line that could be a row of the same grid, and `touches` says that no blank line parts them.
    pub(super) fn is_text(
        &self,
        neighbour: Option<&str>,
        touches: bool,
        alphabet: &Alphabet,
    ) -> bool {
        let text = tidy(&self.text);
        if touches && neighbour.is_some_and(|row| holds_row_like(&text, &tidy(row), alphabet)) {
            return false;
        }
        if alphabet.job == Job::Slide {
            is_text_among_names(&text, neighbour, touches)
        } else {
            is_text_among_marks(&text, neighbour, alphabet)
        }
    }
}

/// On a board of marks, text is what has few of them.
fn is_text_among_marks(text: &str, neighbour: Option<&str>, alphabet: &Alphabet) -> bool {
    if alphabet.has_only_marks(text) {
        return false;
    }
    let characters = || words(text).flat_map(letters);
    let total = characters().count();
    let marks = characters()
        .filter(|letter| alphabet.could_be_mark(letter))
        .count();
    let is_above_size_line = marks == 0 && neighbour.is_some_and(|row| pair(row).is_some());
    // A mistyped row is at most one cell off.
    let fits =
        !is_above_size_line && neighbour.is_some_and(|row| width(&tidy(row)).abs_diff(total) <= 1);
    let is_given = |ch: char| {
        alphabet
            .given
            .role_of(ch.encode_utf8(&mut [0; 4]))
            .is_some()
    };
    if !has_word(text, is_given) {
        // A label such as `A`, `1-1` or `No 5`.
        let is_label = words(text).count() <= 2 && 2 * marks <= total && !is_numeric(text);
        return is_above_size_line || (is_label && neighbour.is_some() && !fits);
    }
    let is_sign =
        |letter: &&str| !letter.contains(char::is_alphabetic) && alphabet.could_be_mark(letter);
    let is_mostly_signs = 2 * characters().filter(is_sign).count() >= total;
    let is_one_word = words(text).nth(1).is_none();
    let is_row_with_a_typo = fits && marks + 1 >= total;
    let is_row_with_letters = is_mostly_signs && (fits || is_one_word);
    !is_row_with_a_typo && !is_row_with_letters
}

/// Whether a text with a word in it is still a row like `row`, as `110101 top` and `#N/A,1,0,1` are.
fn holds_row_like(text: &str, row: &str, alphabet: &Alphabet) -> bool {
    if pair(row).is_some() || lone_number(row).is_some_and(|number| number < 10) {
        return false;
    }
    let is_cells = |word: &&str| match alphabet.job {
        Job::Slide => !word.contains(char::is_lowercase),
        _ => letters(word).all(|letter| alphabet.could_be_mark(letter)),
    };
    let all_words: Vec<&str> = words(text).collect();
    let cell_words = all_words.iter().copied().filter(is_cells);
    let is_spaced = words(row).nth(1).is_some();
    // Where cells are parted, the word may stand in place of one.
    let (found, wanted) = match is_spaced {
        true => (cell_words.count(), width(row) - 1),
        false => (cell_words.flat_map(letters).count(), width(row)),
    };
    all_words.len() > 1 && found >= wanted.max(2)
}

/// Among sliding blocks any text could be a row, so it goes by the shape of the row beside it.
fn is_text_among_names(text: &str, neighbour: Option<&str>, touches: bool) -> bool {
    let is_language = has_word(text, |_| false);
    let has_cell = |marks: &[&str]| cells(text).any(|cell| marks.contains(&cell));
    if is_numeric(text) || has_cell(&[".", "#"]) && (!is_language || words(text).nth(1).is_none()) {
        return false;
    }
    let Some(row) = neighbour.map(tidy) else {
        return is_language;
    };
    let fits = width(text).abs_diff(width(&row)) <= 1 && pair(&row).is_none();
    let is_spaced = |text: &str| words(text).nth(1).is_some();
    if fits && has_cell(&[".", "#", "0", "_", "-", "*", "@"]) && is_spaced(text) == is_spaced(&row)
    {
        return false;
    } else if !touches {
        return is_language || !fits;
    }
    let has_other_style = match (is_spaced(text), is_spaced(&row)) {
        (true, true) => width(text) != width(&row) && !has_word(&row, |_| false),
        (true, false) => text.trim().len() != row.trim().len(),
        (false, is_spaced) => is_spaced,
    };
    is_language && (!fits || has_other_style || is_numeric(&row))
}

/// The heading that a name such as `Goal`, `Initial state:` or `goal_board` is.
pub(super) fn heading(name: &str) -> Option<Heading> {
    /// No heading is longer, and a row may be.
    const LONGEST: usize = 32;
    let name = Some(name.trim_matches(|ch| is_separator(ch) || ch == ':'))
        .filter(|name| name.len() <= LONGEST)?
        .to_lowercase();
    let rest_is_board = |word: &&str| {
        name.strip_prefix(word)
            .map(|rest| rest.trim_start_matches([' ', '_']))
            .is_some_and(|rest| rest.is_empty() || BOARD_WORDS.contains(&rest))
    };
    let is_start = START_WORDS.iter().any(rest_is_board);
    if is_start {
        Some(Heading::Start)
    } else {
        GOAL_WORDS
            .iter()
            .any(rest_is_board)
            .then_some(Heading::Goal)
    }
}

impl Lines<'_> {
    /// The nearest line below the next `skip` ones that is no remark, and how many lines lie before it.
    pub fn content_below(&mut self, mut skip: usize) -> Result<Option<(usize, &Line)>, InputError> {
        while self.peek(skip)?.is_some_and(|line| line.remark().is_some()) {
            skip += 1;
        }
        Ok(self.peek(skip)?.map(|line| (skip, line)))
    }

    /// Whether the next line starts with a `#` that cannot be a cell: it is language, or stands with language, or
    /// stands above numbers of another width.
    pub(super) fn is_at_hash_comment(&mut self, alphabet: &Alphabet) -> Result<bool, InputError> {
        let Some(line) = self.peek(0)?.filter(|line| line.begins_with_hash()) else {
            return Ok(false);
        };
        if alphabet.given.role_of("#").is_none() && line.is_hash_prose() {
            return Ok(true);
        }
        let is_bare = line.text.trim() == "#";
        let has_digits = alphabet.job == Job::Slide || alphabet.could_be_mark("0");
        if !(has_digits || is_bare) || line.has_inner_wall() {
            return Ok(false);
        }
        let own_text = line.text.clone();
        let mut has_prose = false;
        for skip in 1..LONGEST_COMMENT {
            let Some(below) = self.peek(skip)? else { break };
            if below.begins_with_hash() && !below.has_inner_wall() {
                has_prose |= below.is_hash_prose();
            } else if has_digits && !below.text.contains('#') && is_numeric(&tidy(&below.text)) {
                // Among sliding blocks `#` is a wall, so a row that is one cell off may be a mistyped one.
                let slack = usize::from(alphabet.job == Job::Slide);
                let row = tidy(&below.text);
                let has_other_width = width(&row).abs_diff(width(&own_text)) > slack;
                let is_no_row =
                    alphabet.job == Job::Cave && !holds_row_like(&own_text, &row, alphabet);
                return Ok(has_prose || has_other_width || is_no_row);
            } else if !has_prose || below.remark().is_none() {
                break;
            }
        }
        Ok(is_bare && has_prose)
    }
}

impl Line {
    fn begins_with_hash(&self) -> bool {
        self.text.trim_start().starts_with('#')
    }

    /// Whether language follows its `#` signs, after a space.
    fn is_hash_prose(&self) -> bool {
        let text = self.text.trim().trim_matches('#');
        let has_cells = words(text).any(|word| word == "." || word == "#");
        !is_plain(&self.text) && text.starts_with(' ') && !has_cells && has_word(text, |_| false)
    }

    /// Whether a `#` follows something else, as in a row between walls. A comment has its signs at the start.
    fn has_inner_wall(&self) -> bool {
        self.text.trim_start().trim_start_matches('#').contains('#') && !self.is_hash_prose()
    }
}
