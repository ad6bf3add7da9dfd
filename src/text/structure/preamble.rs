//! Reads a preamble: the lines before a block, or after the last one.
//!
//! Those are blank lines, comments, titles, settings, headings and lines of numbers. The preamble
//! ends at the first line that is none of these. [`PreambleReader::read_line`] has the order in
//! which the possibilities are tried.

use super::hash_comment;
use super::line_kind::{Label, SkippedLine};
use super::literal;
use super::numbers::{NumberLine, is_at_closing_zeros};
use super::prose::{self, Neighbour, is_prose};
use super::setting_lines::SettingLine;
use super::titles::{CaptionKind, Captions};
use crate::text::settings::StatedSetting;
use crate::text::words::{has_language, is_numeric, lone_number, pair, width};
use crate::text::{Alphabet, Heading, InputError, Job, Line, Lines, Marks, SettingKey, SizeLine};

/// Says whether a puzzle in a notation that only one job knows begins after that many more lines.
/// It takes no line. Its last argument is the marks that the caller and the file have given.
pub(super) type OwnNotationTest<'a> =
    Box<dyn Fn(&mut Lines<'_>, usize, &Marks) -> Result<bool, InputError> + 'a>;

/// What stands above a preamble.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Preceding {
    StartOfFile,
    /// A block. It is sized if it had numbers above it, or its size was known in another way.
    Rows {
        is_sized: bool,
    },
    OwnNotation,
}

/// What stands below a preamble.
#[derive(Default)]
pub(super) enum Following {
    #[default]
    EndOfFile,
    Rows,
    Literal,
    OwnNotation,
    /// The rest of the file cannot be read.
    Fault(InputError),
}

/// What the lines between two blocks say. The default has no lines and ends the file.
#[derive(Default)]
pub(super) struct Preamble {
    pub captions: Captions,
    pub setting_lines: Vec<SettingLine>,
    pub heading: Option<Heading>,
    /// From the top down. A size line can only be the last.
    pub number_lines: Vec<NumberLine>,
    /// The last line that was taken as prose, for the error if the file has nothing else.
    pub last_prose: Option<Line>,
    /// Whether it has anything but comments, and so parts the block above from the one below.
    pub parts_blocks: bool,
    pub following: Following,
}

impl Preamble {
    pub fn size_line(&self) -> Option<SizeLine> {
        match *self.number_lines.last()? {
            NumberLine::Size(size) => Some(size),
            NumberLine::Lone(_) => None,
        }
    }
}

/// Takes lines from a file and adds them to a [`Preamble`].
pub(super) struct PreambleReader<'a, 'input> {
    pub lines: &'a mut Lines<'input>,
    /// A `marks` setting is added to it at once, since the lines below are judged by their marks.
    pub alphabet: &'a mut Alphabet,
    pub starts_own_notation: &'a OwnNotationTest<'input>,
    pub preceding: Preceding,
    /// Whether a lone number may be anything but a row.
    pub takes_lone_numbers: bool,
    pub preamble: Preamble,
}

impl PreambleReader<'_, '_> {
    pub fn read(mut self) -> Preamble {
        self.preamble.following = loop {
            match self.read_line() {
                Ok(None) => {}
                Ok(Some(following)) => break following,
                Err(fault) => break Following::Fault(fault),
            }
        };
        self.preamble
    }

    /// Takes the next line and gives `None`, or says what follows the preamble if that ends here.
    fn read_line(&mut self) -> Result<Option<Following>, InputError> {
        let job = self.alphabet.job;
        let Some(line) = self.lines.peek(0)? else {
            return Ok(Some(Following::EndOfFile));
        };
        let remark = line.remark();
        let label = line.label(job);
        let declaration = literal::opening(&line.text).map(|found| found.declaration.to_owned());

        // A heading comes first, because it may be written as a comment.
        if let Some(Label::Heading(heading)) = label {
            self.preamble.heading = Some(heading);
            return self.skip_parting_line();
        }
        if let Some(remark) = remark {
            return self.read_remark(remark);
        }
        if hash_comment::is_at_comment(self.lines, self.alphabet)?
            || hash_comment::is_at_closing_hash(self.lines, job)?
        {
            return self.skip_comment();
        }
        // A literal comes before a label, because `grid = [...]` looks like both.
        if let Some(declaration) = declaration
            && self.accept_literal(&declaration)?
        {
            return Ok(Some(Following::Literal));
        }
        if let Some(label) = label {
            self.take_label(label)?;
            return Ok(None);
        }
        if self.is_at_closing_zeros()? {
            self.lines.next()?;
            return Ok(Some(Following::EndOfFile));
        }
        if self.is_at_own_notation(0)? || self.continues_list_of_puzzles()? {
            return Ok(Some(Following::OwnNotation));
        }
        // Below a size line, whatever does not say what it is must be the first row.
        if !self.has_size_line() && self.note_numbers_or_prose()? {
            return self.skip_parting_line();
        }
        Ok(Some(Following::Rows))
    }

    fn has_size_line(&self) -> bool {
        self.preamble.size_line().is_some()
    }

    fn skip_comment(&mut self) -> Result<Option<Following>, InputError> {
        self.lines.next()?;
        Ok(None)
    }

    /// Takes a line that parts the block above from the one below, as a comment does not.
    fn skip_parting_line(&mut self) -> Result<Option<Following>, InputError> {
        self.preamble.parts_blocks = true;
        self.lines.next()?;
        Ok(None)
    }

    fn read_remark(&mut self, remark: SkippedLine) -> Result<Option<Following>, InputError> {
        match remark {
            SkippedLine::Comment => return self.skip_comment(),
            SkippedLine::Blank if self.is_at_row_of_spaces()? => return Ok(Some(Following::Rows)),
            // A size line is the top of its grid, so what touches it touches the puzzle.
            SkippedLine::Blank | SkippedLine::Fence if self.has_size_line() => {}
            SkippedLine::Blank | SkippedLine::Fence => self.preamble.captions.add_blank(),
            SkippedLine::Title(title) => self.preamble.captions.add(CaptionKind::Marked, &title),
        }
        self.skip_parting_line()
    }

    /// Whether the next line, which is blank, could be a row of spaces above the row below it.
    ///
    /// For a route whose first line is three spaces, above `S#T`. Not for the same above `S.T`,
    /// which has a mark for its floor.
    fn is_at_row_of_spaces(&mut self) -> Result<bool, InputError> {
        let spaces = match self.lines.peek(0)? {
            Some(line) if !line.text.is_empty() => line.text.clone(),
            _ => return Ok(false),
        };
        let Some(below) = self.lines.peek(1)? else {
            return Ok(false);
        };
        Ok(below.could_be_row(self.alphabet.job)
            && pair(&below.text).is_none()
            && !is_prose(below, None, self.alphabet)
            && self.alphabet.is_row_of_spaces(&spaces, &below.text))
    }

    /// Whether the list that opens on the next line is a grid, given the `declaration` before its
    /// equals sign. If that names a heading, as `goal = [...]` does, the heading is noted.
    ///
    /// For the route `maze = [[S, T]]`. Not for `start = (0, 0) / S.T`, nor for `gates = (6, 2)`.
    fn accept_literal(&mut self, declaration: &str) -> Result<bool, InputError> {
        let heading = declaration
            .split(|ch: char| !ch.is_alphanumeric() && ch != '_')
            .find_map(Heading::called);
        let names_an_end = heading.is_some() && self.alphabet.job != Job::Slide;
        if names_an_end || SettingKey::called(declaration).is_some() {
            return Ok(false);
        }
        // Without a declaration, the brackets may belong to a job's own notation.
        if declaration.is_empty() && self.is_at_own_notation(0)? {
            return Ok(false);
        }
        self.preamble.heading = heading.or(self.preamble.heading);
        Ok(true)
    }

    /// Takes the next line, which is `label`.
    fn take_label(&mut self, label: Label) -> Result<(), InputError> {
        self.preamble.parts_blocks = true;
        let line = self.lines.next()?.expect("the label was seen");
        match label {
            Label::Setting(setting) => {
                if setting.key == SettingKey::Marks
                    && let Ok(marks) = setting.value.parse()
                {
                    self.alphabet.given = self.alphabet.given.over(&marks);
                }
                self.add_setting_line(Ok(setting));
            }
            Label::Heading(heading) => self.preamble.heading = Some(heading),
            Label::HeadingWithCells {
                heading,
                cells_from,
            } => {
                self.preamble.heading = Some(heading);
                // Spaces replace the heading, so that the cells keep their columns for errors.
                let (name, cells) = line.text.split_at(cells_from);
                self.lines.put_back(Line {
                    number: line.number,
                    text: " ".repeat(name.chars().count()) + cells,
                });
            }
            Label::Metadata if line.text.trim().eq_ignore_ascii_case("comment:") => {
                self.skip_long_comment()?
            }
            Label::Metadata => {}
            Label::Unknown(error) => self.add_setting_line(Err(error)),
        }
        Ok(())
    }

    fn add_setting_line(&mut self, setting: Result<StatedSetting, InputError>) {
        self.preamble.setting_lines.push(SettingLine {
            setting,
            blanks_above: self.preamble.captions.blanks(),
        });
    }

    /// Skips the lines up to `Comment-End:`, which closes a `Comment:` in Sokoban collections. If
    /// no such line comes, nothing is skipped.
    fn skip_long_comment(&mut self) -> Result<(), InputError> {
        let mut length = 0;
        while let Some(line) = self.lines.peek(length)? {
            length += 1;
            let text = line.text.trim().to_lowercase();
            if text == "comment-end:" || text == "comment_end:" {
                return self.lines.skip(length);
            }
        }
        Ok(())
    }

    fn is_at_closing_zeros(&mut self) -> Result<bool, InputError> {
        if self.preceding == Preceding::StartOfFile || self.has_size_line() {
            return Ok(false);
        }
        let may_be_one_zero = self.preceding != Preceding::Rows { is_sized: false };
        is_at_closing_zeros(self.lines, may_be_one_zero)
    }

    fn is_at_own_notation(&mut self, skip: usize) -> Result<bool, InputError> {
        (self.starts_own_notation)(self.lines, skip, &self.alphabet.given)
    }

    /// Whether the next line touches a puzzle in the job's own notation, and so is meant as another
    /// even if it is mistyped. A title of several words is not, nor is anything below XSB.
    ///
    /// For the routes `e2 e4 / 22 e4`. Not for `e2 e4 / Second round / a1 b3`.
    fn continues_list_of_puzzles(&mut self) -> Result<bool, InputError> {
        if self.preceding != Preceding::OwnNotation
            || self.alphabet.job == Job::Cave
            || self.preamble.parts_blocks
        {
            return Ok(false);
        }
        let is_title = |line: &Line| has_language(&line.text) && line.text.trim().contains(' ');
        Ok(!self.lines.peek(0)?.is_some_and(is_title))
    }

    /// Notes what the next line says if it is numbers or prose, and says whether it is. The line
    /// is not taken.
    fn note_numbers_or_prose(&mut self) -> Result<bool, InputError> {
        let is_among_xsb = self.is_caption_among_xsb()?;
        if !is_among_xsb {
            if self.note_numbers()? {
                return Ok(true);
            }
            if self.is_at_row_of_marks()? {
                return Ok(false);
            }
        }
        self.note_prose(is_among_xsb)
    }

    fn note_numbers(&mut self) -> Result<bool, InputError> {
        let Some(numbers) = NumberLine::recognise(self.lines, self.alphabet)? else {
            return Ok(false);
        };
        let is_lone = matches!(numbers, NumberLine::Lone(_));
        if is_lone && (!self.takes_lone_numbers || self.stands_between_titles()?) {
            return Ok(false);
        }
        self.preamble.number_lines.push(numbers);
        Ok(true)
    }

    /// Whether the next line is nothing but marks, as the first row of most grids is.
    fn is_at_row_of_marks(&mut self) -> Result<bool, InputError> {
        let line = self.lines.peek(0)?.expect("the line was seen");
        Ok(self.alphabet.job != Job::Slide && self.alphabet.has_only_marks(&line.text))
    }

    /// Notes the next line as a caption if it is prose, which it is for certain `is_among_xsb`.
    fn note_prose(&mut self, is_among_xsb: bool) -> Result<bool, InputError> {
        let job = self.alphabet.job;
        let row_below = match self.lines.content_below(1)? {
            Some((skip, below)) if below.could_be_row(job) => Some((skip, below.text.clone())),
            _ => None,
        };
        let neighbour = row_below.as_ref().map(|(skip, text)| Neighbour {
            text,
            touches: *skip == 1,
        });
        let line = self.lines.peek(0)?.expect("the line was seen");
        let kind = if job == Job::Cave && could_be_moves(&line.text) {
            CaptionKind::Moves
        } else if is_among_xsb || is_prose(line, neighbour, self.alphabet) {
            CaptionKind::Unmarked
        } else {
            return Ok(false);
        };
        self.preamble.captions.add(kind, &line.text);
        self.preamble.last_prose = Some(line.clone());
        if let Err(error) = prose::refuse_if_meaningful(line) {
            self.add_setting_line(Err(error));
        }
        Ok(true)
    }

    /// Whether the next line has a `Title:` above it and another below it. It is then meant as a
    /// puzzle, even if it looks like a number.
    ///
    /// For the `20` in the caves `23 / / Title: b / 20 / / Title: c / 203`. Not for the `2` in
    /// `23 / / Title: b / 2 / 20 / 03`.
    fn stands_between_titles(&mut self) -> Result<bool, InputError> {
        if self.preceding == Preceding::StartOfFile || !self.preamble.captions.has_marked_title() {
            return Ok(false);
        }
        let Some((end_of_remarks, _)) = self.lines.content_below(1)? else {
            return Ok(false);
        };
        for skip in 1..end_of_remarks {
            if let Some(SkippedLine::Title(_)) = self.lines.peek(skip)?.and_then(Line::remark) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the next line stands next to a level in XSB, and is neither a size line nor the
    /// start of a cave of digits. Collections give their levels names such as `1171` and `7x7`.
    ///
    /// For `1171 / #@ .#`. Not for `20003 / / #@ .#`.
    fn is_caption_among_xsb(&mut self) -> Result<bool, InputError> {
        /// A number with fewer digits is a level's name even if it has a `2` and a `3`.
        const NARROWEST_CAVE: usize = 5;

        if self.alphabet.job != Job::Cave {
            return Ok(false);
        }
        let content_below = self.lines.content_below(1)?.map(|(skip, _)| skip);
        let is_above_level = match content_below {
            Some(skip) => self.is_at_own_notation(skip)?,
            None => false,
        };
        let is_below_level = self.preceding == Preceding::OwnNotation;
        if !is_above_level && !is_below_level {
            return Ok(false);
        }

        let text = &self.lines.peek(0)?.expect("the line was seen").text;
        let is_size_line = pair(text).is_some() && !text.contains(['x', '×']);
        if is_size_line {
            return Ok(false);
        }
        let has_separators = width(text) > 1 && text.contains([' ', ',']);
        let is_digits = is_numeric(text) && (lone_number(text).is_some() || has_separators);
        if !is_digits {
            return Ok(true);
        }
        let is_whole_cave = self.alphabet.has_only_marks(text)
            && text.contains('2')
            && text.contains('3')
            && width(text) >= NARROWEST_CAVE;
        let may_be_first_row = content_below.is_some() && !is_above_level;
        Ok(!is_whole_cave && !may_be_first_row)
    }
}

/// Whether a line could be a cave's solution in LURD, which names no puzzle.
///
/// For `rr` and `2(ur)3L`. Not for `20l3`: one letter among digits is a typo in a row.
fn could_be_moves(text: &str) -> bool {
    let text = text.trim();
    let is_step = |ch: char| "lurdLURD".contains(ch);
    let is_run_length = |ch: char| ch.is_ascii_digit() || "()*".contains(ch);
    let has_enough_steps = match text.chars().filter(|&ch| is_step(ch)).count() {
        0 => false,
        1 => text.len() == 1,
        _ => true,
    };
    has_enough_steps && text.chars().all(|ch| is_step(ch) || is_run_length(ch))
}
