//! The lines that lead up to a puzzle: titles, comments, settings, headings and headers.

use super::headers::{Header, header, is_at_closing};
use super::kinds::{Heading, Label, Remark, heading};
use super::roles::Alphabet;
use super::settings::{Key, Stated};
use super::titles::{Caption, Gap};
use super::words::{has_word, is_numeric, lone_number, pair, width};
use super::{InputError, Job, Line, Lines, Marks, literal};

/// Whether a puzzle in a notation that only one job knows begins after that many more lines. It takes none of them.
/// It is told the marks that are given.
pub(crate) type OwnNotation<'a> =
    Box<dyn Fn(&mut Lines<'_>, usize, &Marks) -> Result<bool, InputError> + 'a>;

/// A setting, or a line that could be one and is not understood.
pub(super) struct Statement {
    pub setting: Result<Stated, InputError>,
    /// The blank lines between it and the puzzle above.
    pub paragraph: usize,
}

/// What a lead ends in.
#[derive(Clone, Default)]
pub(super) enum Next {
    #[default]
    End,
    Rows,
    Literal,
    OwnNotation,
    /// The rest of the file cannot be read.
    Fault(InputError),
}

#[derive(Default)]
pub(super) struct Lead {
    pub gap: Gap,
    pub statements: Vec<Statement>,
    pub heading: Option<Heading>,
    /// Each with its line.
    pub headers: Vec<(Header, usize)>,
    /// The last line that was taken as a title or a remark without being marked so.
    pub last_text: Option<Line>,
    /// Whether there is more than comments between the puzzle above and the one below.
    pub is_parted: bool,
    pub next: Next,
}

/// What stands above a lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Above {
    Nothing,
    Rows { had_header: bool },
    OwnNotation,
}

pub(super) struct LeadReader<'a, 'input> {
    pub lines: &'a mut Lines<'input>,
    pub alphabet: &'a mut Alphabet,
    pub starts_own: &'a OwnNotation<'input>,
    pub above: Above,
    /// Whether a lone number may be a header. It is not where the caller gives the size of a flat list.
    pub takes_numbers: bool,
    pub lead: Lead,
}

impl LeadReader<'_, '_> {
    pub fn read(mut self) -> Lead {
        self.lead.next = loop {
            match self.step() {
                Ok(None) => {}
                Ok(Some(next)) => break next,
                Err(fault) => break Next::Fault(fault),
            }
        };
        self.lead
    }

    /// Takes the next line, or else says what begins there.
    fn step(&mut self) -> Result<Option<Next>, InputError> {
        let has_size = matches!(self.lead.headers.last(), Some((Header::Size(_), _)));
        let job = self.alphabet.job;
        let Some(line) = self.lines.peek(0)? else {
            return Ok(Some(Next::End));
        };
        let (remark, label) = (line.remark(), line.label(job));
        let declared = literal::opening(&line.text).map(|opening| opening.declaration.to_owned());
        if let Some(Label::Heading(heading, None)) = label {
            self.lead.heading = Some(heading);
        } else if let Some(remark) = remark {
            if remark == Remark::Blank && self.is_row_of_spaces()? {
                return Ok(Some(Next::Rows));
            }
            match remark {
                Remark::Comment => return self.lines.next().map(|_| None),
                Remark::Blank | Remark::Fence if has_size => {}
                Remark::Blank | Remark::Fence => self.lead.gap.add_blank(),
                Remark::Title(title) => self.lead.gap.add(Caption::Marked, &title),
            }
        } else if self.lines.is_at_hash_comment(self.alphabet)? || self.is_hash_below_comment()? {
            return self.lines.next().map(|_| None);
        } else if let Some(declaration) = declared
            && self.begins_literal(&declaration)?
        {
            return Ok(Some(Next::Literal));
        } else if let Some(label) = label {
            self.lead.is_parted = true;
            return self.take_label(label).map(|()| None);
        } else if self.above != Above::Nothing
            && !has_size
            && is_at_closing(self.lines, self.above != Above::Rows { had_header: false })?
        {
            return self.lines.next().map(|_| Some(Next::End));
        } else if self.is_at_own_notation(0)? || self.continues_list()? {
            return Ok(Some(Next::OwnNotation));
        } else if has_size || !self.take_header_or_text()? {
            return Ok(Some(Next::Rows));
        }
        self.lead.is_parted = true;
        self.lines.next().map(|_| None)
    }

    fn is_at_own_notation(&mut self, skip: usize) -> Result<bool, InputError> {
        (self.starts_own)(self.lines, skip, &self.alphabet.given)
    }

    /// What stands right below a puzzle of one line is meant as another, unless it is a title of several words.
    fn continues_list(&mut self) -> Result<bool, InputError> {
        let is_title =
            |line: &Line| has_word(&line.text, |_| false) && line.text.trim().contains(' ');
        let follows_own = self.above == Above::OwnNotation
            && self.alphabet.job != Job::Cave
            && !self.lead.is_parted;
        Ok(follows_own && !self.lines.peek(0)?.is_some_and(is_title))
    }

    /// Whether the next line, which is blank, could be a row of floor above the row below it.
    fn is_row_of_spaces(&mut self) -> Result<bool, InputError> {
        let Some(blank) = self
            .lines
            .peek(0)?
            .filter(|line| !line.text.is_empty())
            .map(|line| line.text.clone())
        else {
            return Ok(false);
        };
        let is_row =
            |line: &&Line| line.could_be_row(self.alphabet.job) && pair(&line.text).is_none();
        let below = self
            .lines
            .peek(1)?
            .filter(is_row)
            .filter(|line| !line.is_text(None, false, self.alphabet));
        Ok(below.is_some_and(|below| self.alphabet.is_row_of_spaces(&blank, &below.text)))
    }

    /// A bare `#` may close a block of comments.
    fn is_hash_below_comment(&mut self) -> Result<bool, InputError> {
        let is_bare = self
            .lines
            .peek(0)?
            .is_some_and(|line| line.text.trim() == "#");
        Ok(is_bare
            && self.lines.peek(1)?.is_some_and(|below| {
                width(&below.text) > 2
                    || below.remark().is_some() && self.alphabet.job == Job::Slide
            }))
    }

    /// `start = (0, 0)` beside a maze is no grid, and neither is `gates = (6, 2)`.
    fn begins_literal(&mut self, declaration: &str) -> Result<bool, InputError> {
        let name = declaration.split(|ch: char| !ch.is_alphanumeric() && ch != '_');
        let heading = name.filter_map(heading).next();
        if Key::called(declaration).is_some()
            || (heading.is_some() && self.alphabet.job != Job::Slide)
        {
            return Ok(false);
        }
        // Without a declaration, brackets may be a job's own.
        if declaration.is_empty() && self.is_at_own_notation(0)? {
            return Ok(false);
        }
        self.lead.heading = heading.or(self.lead.heading);
        Ok(true)
    }

    fn take_label(&mut self, label: Label) -> Result<(), InputError> {
        let line = self.lines.next()?.expect("the label was seen");
        match label {
            Label::Setting(stated) => {
                // The rows below are told from text by their marks.
                if let (Key::Marks, Ok(marks)) = (stated.key, stated.value.parse()) {
                    self.alphabet.given = self.alphabet.given.over(&marks);
                }
                self.state(Ok(stated));
            }
            Label::Heading(heading, cells_from) => {
                let (name, cells) = line.text.split_at(cells_from.unwrap_or(line.text.len()));
                self.lead.heading = Some(heading);
                self.lines.put_back(Line {
                    number: line.number,
                    text: " ".repeat(name.chars().count()) + cells,
                });
            }
            Label::Remark if line.text.trim().eq_ignore_ascii_case("comment:") => {
                self.skip_comment_block()?
            }
            Label::Remark => {}
            Label::Unknown(error) => self.state(Err(error)),
        }
        Ok(())
    }

    fn state(&mut self, setting: Result<Stated, InputError>) {
        self.lead.statements.push(Statement {
            setting,
            paragraph: self.lead.gap.blanks(),
        });
    }

    /// Sokoban collections have blocks from `Comment:` to `Comment-End:`.
    fn skip_comment_block(&mut self) -> Result<(), InputError> {
        let is_end = |line: &Line| {
            matches!(
                line.text.trim().to_lowercase().as_str(),
                "comment-end:" | "comment_end:"
            )
        };
        let mut length = 0;
        while let Some(line) = self.lines.peek(length)? {
            length += 1;
            if is_end(line) {
                return (0..length).try_for_each(|_| self.lines.next().map(drop));
            }
        }
        Ok(())
    }

    /// Notes the next line if it is a header or text, and says whether it is.
    fn take_header_or_text(&mut self) -> Result<bool, InputError> {
        let is_among_xsb = self.is_among_xsb()?;
        let line_number = self.lines.peek(0)?.map_or(0, |line| line.number);
        if !is_among_xsb
            && let Some(header) = header(self.lines, self.alphabet)?
            && (matches!(header, Header::Size(_))
                || (self.takes_numbers && !self.stands_between_titles()?))
        {
            self.lead.headers.push((header, line_number));
            return Ok(true);
        }
        let job = self.alphabet.job;
        let is_row = |line: &Line| job != Job::Slide && self.alphabet.has_only_marks(&line.text);
        if !is_among_xsb && self.lines.peek(0)?.is_some_and(is_row) {
            return Ok(false);
        }
        let below = self
            .lines
            .content_below(1)?
            .filter(|(_, below)| below.could_be_row(job));
        let below = below.map(|(skip, below)| (skip == 1, below.text.clone()));
        let line = self.lines.peek(0)?.expect("the line was seen");
        let is_moves = self.alphabet.job == Job::Cave && is_lurd(&line.text);
        let (touches, neighbour) = below.as_ref().map_or((false, None), |(touches, below)| {
            (*touches, Some(below.as_str()))
        });
        if !(is_among_xsb || is_moves || line.is_text(neighbour, touches, self.alphabet)) {
            return Ok(false);
        }
        self.lead.gap.add(
            if is_moves {
                Caption::Moves
            } else {
                Caption::Unmarked
            },
            &line.text,
        );
        self.lead.last_text = Some(Line {
            number: line.number,
            text: line.text.clone(),
        });
        if let Err(error) = line.check_text() {
            self.state(Err(error));
        }
        Ok(true)
    }

    /// Whether the next line has a title of its own, and another follows it. It is then meant as a puzzle.
    fn stands_between_titles(&mut self) -> Result<bool, InputError> {
        if self.above == Above::Nothing || !self.lead.gap.has_marked_title() {
            return Ok(false);
        }
        let remarks_end = self.lines.content_below(1)?.map_or(1, |(skip, _)| skip);
        for skip in 1..remarks_end {
            if let Some(Remark::Title(_)) = self.lines.peek(skip)?.and_then(Line::remark) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the next line stands among Sokoban levels, whose names may be `1171` or `7x7`, and begins no cave of digits.
    fn is_among_xsb(&mut self) -> Result<bool, InputError> {
        if self.alphabet.job != Job::Cave {
            return Ok(false);
        }
        let skip = self.lines.content_below(1)?.map(|(skip, _)| skip);
        let is_above_level = skip.map_or(Ok(false), |skip| self.is_at_own_notation(skip))?;
        if !is_above_level && self.above != Above::OwnNotation {
            return Ok(false);
        }
        let text = &self.lines.peek(0)?.expect("the line was seen").text;
        let is_size = pair(text).is_some() && !text.contains(['x', '×']);
        let is_parted = width(text) > 1 && text.contains([' ', ',']);
        let is_digits = is_numeric(text) && (lone_number(text).is_some() || is_parted);
        let has_ends = text.contains('2') && text.contains('3');
        let is_cave =
            is_digits && self.alphabet.has_only_marks(text) && has_ends && width(text) > 4;
        Ok(!is_size && !is_cave && (is_above_level || skip.is_none() || !is_digits))
    }
}

/// Whether a line could be the moves of a cave's solution, which name no puzzle.
fn is_lurd(text: &str) -> bool {
    let is_step = |ch: char| "lurdLURD".contains(ch);
    let steps = text.chars().filter(|&ch| is_step(ch)).count();
    // One letter among digits is a slip in a row.
    (steps > 1 || text.trim().len() == steps && steps > 0)
        && text
            .trim()
            .chars()
            .all(|ch| is_step(ch) || ch.is_ascii_digit() || "()*".contains(ch))
}
