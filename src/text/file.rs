//! Splits a file into blocks of rows and the leads between them, and gives each setting and header to its puzzle.
//!
//! The lead below a puzzle is read before that puzzle is given out, so nothing that stands below it can come too late.

use std::io::Read;

use super::block::{Block, Form, SizeLine};
use super::headers::Header;
use super::kinds::Heading;
use super::lead::{Above, Lead, LeadReader, Next, OwnNotation, Statement};
use super::roles::Alphabet;
use super::rows::{self, Bounds};
use super::settings::{Key, Settings};
use super::titles::Gap;
use super::words::{pair, tidy, width};
use super::{InputError, Job, Lines, Marks, Setting, literal};
use crate::grid::{Size, check_size};

const NUMBERS_BELOW_SIZE: &str = "two numbers follow this size line in place of a row: if they are an end, write \
    \"from = ROW,COLUMN\" or \"to = ROW,COLUMN\", counted from 1, above the size line";

/// How a job's files are read.
pub(crate) struct Syntax<'a> {
    /// The jobs that its files may name. The first decides what marks mean.
    jobs: &'static [Job],
    /// What the caller says that marks mean.
    marks: Marks,
    most_cells: usize,
    starts_own: OwnNotation<'a>,
    /// Whether a lone number above a grid may be a header.
    pub takes_numbers: bool,
}

impl<'a> Syntax<'a> {
    pub fn new(jobs: &'static [Job], marks: Marks, most_cells: usize) -> Self {
        Self {
            jobs,
            marks,
            most_cells,
            starts_own: Box::new(|_, _, _| Ok(false)),
            takes_numbers: true,
        }
    }

    pub fn with_own_notation(
        self,
        starts: impl Fn(&mut Lines<'_>, usize, &Marks) -> Result<bool, InputError> + 'a,
    ) -> Self {
        Self {
            starts_own: Box::new(starts),
            ..self
        }
    }
}

pub(crate) struct File<'a> {
    pub lines: Lines<'a>,
    syntax: Syntax<'a>,
    /// For telling rows from text. It has every mark that was given so far.
    alphabet: Alphabet,
    lead: Lead,
    /// The puzzles that were read.
    count: usize,
    /// The number of cases that the file announces, and its line.
    case_count: Option<(usize, usize)>,
    /// The settings that stand apart at the top, for every puzzle.
    shared: Settings,
    /// The line of a setting right above the first puzzle, which may be meant for all.
    first_setting: Option<usize>,
    /// Those of the puzzle that is being read, and its first fault outside its rows.
    settings: Settings,
    fault: Option<InputError>,
    /// The title that its notation gives it.
    pub(super) title: Option<String>,
}

impl<'a> File<'a> {
    pub fn new(input: impl Read + 'a, syntax: Syntax<'a>) -> Self {
        // One line may hold a whole grid, each cell with a separator, and a line of prose must fit too.
        let longest_line = (syntax.most_cells.min(1 << 24) * 2 + 1024).max(1 << 20);
        Self {
            lines: Lines::new(input, longest_line),
            alphabet: Alphabet::new(syntax.jobs[0], syntax.marks.clone()),
            syntax,
            lead: Lead::default(),
            count: 0,
            case_count: None,
            shared: Settings::default(),
            first_setting: None,
            settings: Settings::default(),
            fault: None,
            title: None,
        }
    }

    /// Reads up to the first puzzle.
    pub(super) fn begin(&mut self) -> Gap {
        self.read_lead(Above::Nothing);
        let blanks = self.lead.gap.blanks();
        for statement in std::mem::take(&mut self.lead.statements) {
            match statement.setting {
                Ok(stated) if statement.paragraph < blanks => {
                    self.fault = self.fault.take().or(self.shared.add(stated).err())
                }
                _ => self.lead.statements.push(statement),
            }
        }
        self.first_setting = self
            .lead
            .statements
            .iter()
            .find_map(|statement| Some(statement.setting.as_ref().ok()?.line));
        self.take_gap()
    }

    /// The next puzzle, as `read` gives it, unless something around it is wrong.
    pub(super) fn puzzle<P>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<P, InputError>,
    ) -> Result<P, InputError> {
        if let Some(line) = self
            .first_setting
            .filter(|_| self.count > 0 && self.lead.statements.is_empty())
        {
            let message = "this setting may be for the first puzzle or for all: put a blank line below it, or repeat it";
            self.note_fault(InputError::at(line, 1, message));
        }
        let puzzle = match self.lead.next.clone() {
            Next::End => Err(self.no_puzzle()),
            Next::Fault(error) => {
                self.lead = Lead::default();
                Err(error)
            }
            _ => read(self),
        };
        self.count += 1;
        self.fault.take().map_or(puzzle, Err)
    }

    pub(super) fn take_settings(&mut self) -> Settings {
        self.settings.inherit(&self.shared);
        std::mem::take(&mut self.settings)
    }

    pub(super) fn take_gap(&mut self) -> Gap {
        std::mem::take(&mut self.lead.gap)
    }

    /// Whether anything follows the last block.
    pub fn goes_on(&self) -> bool {
        !matches!(self.lead.next, Next::End)
    }

    pub(super) fn miscount(&self, count: usize) -> Option<InputError> {
        let (cases, line) = self.case_count.filter(|&(cases, _)| cases != count)?;
        let hint = if count < cases {
            ": is the file cut short?"
        } else {
            ""
        };
        Some(InputError::at(
            line,
            1,
            format!("this line says {cases} cases, but {count} follow{hint}"),
        ))
    }

    pub fn is_first(&self) -> bool {
        self.count == 0
    }

    /// Takes the next line as the number of cases, and goes on to the next that is no remark.
    pub fn take_case_count(&mut self, cases: usize) -> Result<(), InputError> {
        self.case_count = self.lines.next()?.map(|line| (cases, line.number));
        let remarks = self.lines.content_below(0)?.map_or(0, |(skip, _)| skip);
        (0..remarks).try_for_each(|_| self.lines.next().map(drop))
    }

    pub fn set_title(&mut self, title: String) {
        self.title = Some(title);
    }

    /// Gives up the rest of the file, because of what is wrong with its next line.
    pub fn abandon(&mut self, message: &str) -> InputError {
        self.lead = Lead::default();
        match self
            .lines
            .peek(0)
            .map(|line| line.map_or(1, |line| line.number))
        {
            Ok(line) => self.lines.abandon(InputError::at(line, 1, message)),
            Err(error) => error,
        }
    }

    /// Ends the file here if the next line is `0 0`, as judges do.
    pub fn close_at_zeros(&mut self) {
        if self
            .lines
            .peek(0)
            .is_ok_and(|line| line.is_some_and(|line| pair(&line.text) == Some((0, 0))))
        {
            self.lead.next = Next::End;
        }
    }

    /// Whether the next puzzle is in the job's own notation.
    pub fn is_at_own_notation(&self) -> bool {
        matches!(self.lead.next, Next::OwnNotation)
    }

    /// Whether the next block follows the last with nothing but comments between them.
    pub fn is_touching(&self) -> bool {
        !self.lead.is_parted && self.goes_on() && !matches!(self.lead.next, Next::Fault(_))
    }

    pub fn heading(&self) -> Option<Heading> {
        self.lead.heading
    }

    /// What the size line above the next block says.
    pub fn size(&self) -> Option<SizeLine> {
        match *self.lead.headers.last()? {
            (Header::Size((rows, cols)), line) => Some(SizeLine { rows, cols, line }),
            (Header::Number(_), _) => None,
        }
    }

    /// The settings of the puzzle that is being read, so far.
    pub fn settings(&mut self) -> Result<&Settings, InputError> {
        self.settings.inherit(&self.shared);
        self.settings.check_for(self.syntax.jobs)?;
        Ok(&self.settings)
    }

    /// What the caller and the file say that the marks of this puzzle mean.
    pub fn marks(&mut self) -> Result<Marks, InputError> {
        let stated = self.settings()?.get(Key::Marks)?.unwrap_or_default();
        Ok(self.syntax.marks.over(&stated))
    }

    /// Lets `read` take a puzzle in the job's own notation, or one that is a single line.
    pub fn own_notation<T>(
        &mut self,
        read: impl FnOnce(&mut Lines<'a>) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let is_xsb = self.syntax.jobs[0] == Job::Cave;
        self.take_statements(is_xsb);
        let headers = std::mem::take(&mut self.lead.headers);
        let puzzle = read(&mut self.lines);
        self.lines.mark_useful();
        self.read_below(Above::OwnNotation, is_xsb);
        self.settle_headers(&headers, false)?;
        puzzle
    }

    /// Reads the next block of rows. It has as many as `expected` says, unless it has a size line of its own.
    ///
    /// With `is_one_line`, its first row is the whole grid, as a line of tiles is.
    pub fn block(
        &mut self,
        expected: Option<Size>,
        is_one_line: bool,
    ) -> Result<Block, InputError> {
        self.take_statements(false);
        let stated = self.size();
        let headers = std::mem::take(&mut self.lead.headers);
        let square = match headers.last() {
            Some(&(Header::Number(side), line)) => Some(SizeLine {
                rows: side,
                cols: side,
                line,
            }),
            _ => None,
        };
        let side = square.map(|square| square.rows);
        let size = stated.map(|size| (size.rows, size.cols)).or(expected);
        if let Some(SizeLine { rows, cols, line }) =
            stated.filter(|size| rows::is_at_size_line(&mut self.lines, size.cols))
        {
            let error = match check_size(rows, cols, usize::MAX) {
                Err(cause) => InputError::at(line, 1, cause),
                Ok(()) if self.alphabet.job == Job::Route => {
                    InputError::at(line, 1, NUMBERS_BELOW_SIZE)
                }
                Ok(()) => self.cut_short(rows, 0, line),
            };
            // The rest is given up, or else a file of sizes alone would be refused line by line.
            self.lead = Lead::default();
            return Err(error);
        }
        let block = match (stated, self.lead.next.clone()) {
            (_, Next::Fault(error)) => {
                self.lead = Lead::default();
                return Err(error);
            }
            (Some(SizeLine { rows, cols, line }), _)
                if let Err(cause) = check_size(rows, cols, self.syntax.most_cells) =>
            {
                Err(self.lines.abandon(InputError::at(line, 1, cause)))
            }
            (_, Next::Literal) => literal::read(&mut self.lines, self.syntax.most_cells),
            _ => {
                let bounds = Bounds {
                    size,
                    side,
                    is_one_line,
                    most_cells: self.syntax.most_cells,
                };
                rows::read(&mut self.lines, &self.alphabet, bounds)
            }
        };
        self.read_below(
            Above::Rows {
                had_header: !headers.is_empty() || expected.is_some(),
            },
            false,
        );
        let mut block = block?;
        block.size = stated;
        let first_width = block.rows().next().map_or(0, width);
        let is_flat_square = |side: usize| {
            self.alphabet.job == Job::Slide
                && block.len() == 1
                && side.checked_mul(side) == Some(first_width)
        };
        let is_side = |side: usize| {
            (side == block.len() && (side > 1 || first_width == 1)) || is_flat_square(side)
        };
        if let Some(SizeLine { rows: 1, line, .. }) = square
            && first_width == 2
            && self.alphabet.could_be_mark("1")
        {
            let message =
                "this 1 may be the number of cases or a short row: remove it, or give a size line";
            return Err(InputError::at(line, 1, message));
        }
        let has_side = side.is_some_and(is_side);
        let is_square_of_blocks =
            self.alphabet.job == Job::Slide && (block.len() == 1 || first_width == block.len());
        if has_side && is_square_of_blocks {
            block.size = square;
        }
        self.settle_headers(&headers, has_side)?;
        match stated {
            Some(size) if (size.cols, size.rows) == (block.len(), first_width) => {
                size.check((block.len(), first_width)).map(|()| block)
            }
            Some(SizeLine { rows, line, .. })
                if block.len() < rows && !(self.alphabet.job == Job::Slide && block.len() == 1) =>
            {
                Err(self.cut_short(rows, block.len(), line))
            }
            _ => Ok(block),
        }
    }

    /// Gives back what was read of a grid, unless rows go on below it. Those are skipped also after a fault, since the
    /// rest of a faulty grid is no puzzle of its own.
    pub fn refuse_further_rows<T>(&mut self, grid: Result<T, InputError>) -> Result<T, InputError> {
        if !self.is_touching() || !matches!(self.lead.next, Next::Rows) {
            return grid;
        }
        let line = self.lines.peek(0)?.map_or(1, |line| line.number);
        // Whatever is wrong with those rows matters less.
        self.block(None, false).ok();
        grid.and(Err(InputError::at(
            line,
            1,
            "a row too many: the grid above is complete",
        )))
    }

    /// Refuses a row alone if another as wide follows a blank line: the file may be one grid, double-spaced.
    pub fn refuse_double_spacing(&mut self, block: &Block) -> Result<(), InputError> {
        let is_lone_row = block.len() == 1 && block.size.is_none() && block.form == Form::Lines;
        let is_bare = self.lead.gap.is_only_blank()
            && self.lead.headers.is_empty()
            && self.lead.statements.is_empty();
        let row = block.rows().next().unwrap_or_default();
        if !is_lone_row
            || !is_bare
            || self
                .lines
                .peek(0)?
                .is_none_or(|line| width(&tidy(&line.text)) != width(row))
        {
            return Ok(());
        }
        let error = block.error(
            0,
            1,
            "rows with blank lines between them may be one grid or several: remove those lines, or give size lines",
        );
        self.lead.statements.push(Statement {
            setting: Err(error.clone()),
            paragraph: 0,
        });
        Err(error)
    }

    fn note_fault(&mut self, error: InputError) {
        self.fault.get_or_insert(error);
    }

    fn read_lead(&mut self, above: Above) {
        let Syntax {
            starts_own,
            takes_numbers,
            ..
        } = &self.syntax;
        let (lines, alphabet) = (&mut self.lines, &mut self.alphabet);
        self.lead = LeadReader {
            lines,
            alphabet,
            starts_own,
            above,
            takes_numbers: *takes_numbers,
            lead: Lead::default(),
        }
        .read();
    }

    /// Gives the puzzle that is being read what is left of the lead's statements. Sokoban collections have notes of
    /// every kind, and no settings, so among those a note that is not understood is skipped.
    fn take_statements(&mut self, is_xsb: bool) {
        for statement in std::mem::take(&mut self.lead.statements) {
            match statement
                .setting
                .and_then(|stated| self.settings.add(stated))
            {
                Err(error) if !is_xsb => self.note_fault(error),
                _ => {}
            }
        }
    }

    /// Reads the lead below a block, and takes from it the statements that are about that block.
    fn read_below(&mut self, above: Above, is_xsb: bool) {
        self.read_lead(above);
        let blanks = self.lead.gap.blanks();
        let mut for_next = Vec::new();
        for statement in std::mem::take(&mut self.lead.statements) {
            let (touches_above, touches_below) =
                (statement.paragraph == 0, statement.paragraph == blanks);
            let stands_below = statement
                .setting
                .as_ref()
                .is_ok_and(|stated| stated.key.stands_below());
            if !self.goes_on()
                || (touches_above && !touches_below)
                || (stands_below && touches_above == touches_below)
            {
                self.lead.statements.push(statement);
            } else if touches_below && !touches_above {
                for_next.push(statement);
            } else {
                let message = "this setting may be for the puzzle above or the one below: let it touch only one of them";
                let error = statement.setting.map_or_else(
                    |error| error,
                    |stated| InputError::at(stated.line, 1, message),
                );
                self.lead.statements.push(Statement {
                    setting: Err(error.clone()),
                    ..statement
                });
                for_next.push(Statement {
                    setting: Err(error),
                    ..statement
                });
            }
        }
        self.take_statements(is_xsb);
        self.lead.statements = for_next;
        // Numbers with no rows below are about this puzzle, as its ends may be, or else the file is cut short.
        if let (Next::End, Some(&(header, line))) = (&self.lead.next, self.lead.headers.last()) {
            let error = self.header_alone(header, line);
            match header {
                Header::Size(_) if above == (Above::Rows { had_header: true }) && blanks > 0 => {
                    self.lead.next = Next::Fault(error)
                }
                _ => self.note_fault(error),
            }
        }
    }

    /// Accounts for the lone numbers above a block. The last may be its side.
    fn settle_headers(
        &mut self,
        headers: &[(Header, usize)],
        is_last_side: bool,
    ) -> Result<(), InputError> {
        for (at, &(header, line)) in headers.iter().enumerate() {
            match header {
                Header::Size(_) => {}
                Header::Number(_) if is_last_side && at + 1 == headers.len() => {}
                Header::Number(number)
                    if number == self.count + 1
                        && (self.count > 0 || self.case_count.is_some()) =>
                {
                    // The cases are numbered, so a first 1 did not count them.
                    self.case_count.take_if(|(cases, _)| *cases == 1);
                }
                Header::Number(cases) if self.count == 0 && self.case_count.is_none() => {
                    self.case_count = Some((cases, line))
                }
                Header::Number(number) => {
                    let message = format!(
                        "{number} is not the size of the grid below: if it is a title, start it with \"Title:\""
                    );
                    return Err(InputError::at(line, 1, message));
                }
            }
        }
        Ok(())
    }

    fn no_puzzle(&self) -> InputError {
        match (self.lead.headers.last(), &self.lead.last_text) {
            (Some(&(header, line)), _) => self.header_alone(header, line),
            (None, Some(line)) => line
                .error(1, "no puzzle: the file has only text")
                .settled_by(Setting::Marks),
            (None, None) => InputError::at(1, 1, "no puzzle: the input is empty"),
        }
    }

    fn header_alone(&self, header: Header, line: usize) -> InputError {
        match header {
            Header::Size((rows, _)) | Header::Number(rows) => self.cut_short(rows, 0, line),
        }
    }

    fn cut_short(&self, rows: usize, found: usize, line: usize) -> InputError {
        let is_count = matches!(self.alphabet.job, Job::Dominoes | Job::Cycles | Job::Paths);
        let message =
            format!("the size line says {rows} rows, but {found} follow: is the file cut short?");
        InputError::at(line, 1, message)
            .settled_by((is_count && found == 0).then_some(Setting::Sizes))
    }
}
