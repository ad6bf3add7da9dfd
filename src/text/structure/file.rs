//! The cursor through which a job reads the puzzles of a file.
//!
//! **The invariant:** between two calls, a [`PuzzleFile`] has read the whole preamble of the next
//! block, and nothing of that block. So the lines below a puzzle are read before the puzzle is
//! given out, and a setting among them cannot come too late. After `S.T / piece = king / / 2 2 / S.
//! / .T` has given its first block, that puzzle has its piece, and [`PuzzleFile::size`] is already
//! 2 x 2.

use std::io::Read;
use std::mem;

use super::literal;
use super::numbers::lone_number::{self, CaseCount, LoneNumber};
use super::numbers::{NumberLine, size_line};
use super::preamble::{Following, OwnNotationTest, Preamble, PreambleReader, Preceding};
use super::rows::{self, BlockBounds};
use super::setting_lines::{self, SettingLine};
use super::titles::Captions;
use crate::grid::Size;
use crate::text::words::{pair, tidy, width};
use crate::text::{
    Alphabet, Heading, InputError, Job, Lines, Marks, RowBlock, RowForm, Setting, SettingKey,
    Settings, SizeLine,
};

const FIRST_OR_ALL: &str =
    "this setting may be for the first puzzle or for all: put a blank line below it, or repeat it";

const ONE_GRID_OR_SEVERAL: &str = "rows with blank lines between them may be one grid or several: \
    remove those lines, or give size lines";

/// What a job tells the reader about its files.
pub(crate) struct Syntax<'a> {
    /// The jobs that a file may name. The first decides what marks mean.
    jobs: &'static [Job],
    /// What the caller says that marks mean.
    marks: Marks,
    most_cells: usize,
    starts_own_notation: OwnNotationTest<'a>,
    /// Whether a lone number above a grid may be its side or the number of cases. It may not where
    /// the caller gives the size, since the grid may then be a list with one tile to a line.
    pub takes_lone_numbers: bool,
}

impl<'a> Syntax<'a> {
    pub fn new(jobs: &'static [Job], marks: Marks, most_cells: usize) -> Self {
        Self {
            jobs,
            marks,
            most_cells,
            starts_own_notation: Box::new(|_, _, _| Ok(false)),
            takes_lone_numbers: true,
        }
    }

    /// The same with a notation that only this job knows. See [`OwnNotationTest`] for `starts`.
    pub fn with_own_notation(
        self,
        starts: impl Fn(&mut Lines<'_>, usize, &Marks) -> Result<bool, InputError> + 'a,
    ) -> Self {
        Self {
            starts_own_notation: Box::new(starts),
            ..self
        }
    }

    /// The most bytes of a line. One line may hold a whole grid, with a separator after each cell.
    fn longest_line(&self) -> usize {
        const MOST_CELLS_ON_A_LINE: usize = 1 << 24;
        const ROOM_FOR_PUNCTUATION: usize = 1024;
        // However small the job's boards are, a long line of prose must fit.
        const ROOM_FOR_PROSE: usize = 1 << 20;
        let cells = self.most_cells.min(MOST_CELLS_ON_A_LINE);
        (2 * cells + ROOM_FOR_PUNCTUATION).max(ROOM_FOR_PROSE)
    }
}

/// A file of puzzles that is being read. A puzzle is one block, or two for a start and a goal.
pub(crate) struct PuzzleFile<'a> {
    pub lines: Lines<'a>,
    syntax: Syntax<'a>,
    /// Tells rows from other lines. It has every mark that was given so far, for any puzzle.
    alphabet: Alphabet,
    /// The lines above the next block.
    preamble: Preamble,
    puzzles_read: usize,
    case_count: CaseCount,
    /// The settings that stand apart at the top, which hold for every puzzle.
    shared_settings: Settings,
    /// The line of a setting that touches the first puzzle, and so may have been meant for all.
    first_setting_line: Option<usize>,
    /// The settings of the puzzle that is being read.
    settings: Settings,
    /// That puzzle's first fault outside its rows. It is kept until the rows have been read, so
    /// that reading can go on with the next puzzle.
    fault: Option<InputError>,
    /// The title that its notation gives that puzzle.
    own_title: Option<String>,
}

/// What a job's reader calls.
impl<'a> PuzzleFile<'a> {
    pub fn new(input: impl Read + 'a, syntax: Syntax<'a>) -> Self {
        Self {
            lines: Lines::new(input, syntax.longest_line()),
            alphabet: Alphabet::new(syntax.jobs[0], syntax.marks.clone()),
            syntax,
            preamble: Preamble::default(),
            puzzles_read: 0,
            case_count: CaseCount::default(),
            shared_settings: Settings::default(),
            first_setting_line: None,
            settings: Settings::default(),
            fault: None,
            own_title: None,
        }
    }

    /// Whether the puzzle that is being read is the file's first.
    pub fn is_first(&self) -> bool {
        self.puzzles_read == 0
    }

    /// Whether anything follows the last block that was read.
    pub fn goes_on(&self) -> bool {
        !matches!(self.preamble.following, Following::EndOfFile)
    }

    /// Whether the next puzzle is in the job's own notation.
    pub fn is_at_own_notation(&self) -> bool {
        matches!(self.preamble.following, Following::OwnNotation)
    }

    /// Whether the next block follows the last with nothing but comments between them.
    pub fn is_touching(&self) -> bool {
        match self.preamble.following {
            Following::EndOfFile | Following::Fault(_) => false,
            _ => !self.preamble.parts_blocks,
        }
    }

    /// The heading above the next block.
    pub fn heading(&self) -> Option<Heading> {
        self.preamble.heading
    }

    /// The size line above the next block.
    pub fn size(&self) -> Option<SizeLine> {
        self.preamble.size_line()
    }

    /// The settings that the puzzle has so far. They are complete after its last block.
    pub fn settings(&mut self) -> Result<&Settings, InputError> {
        self.settings.inherit(&self.shared_settings);
        self.settings.check_for(self.syntax.jobs)?;
        Ok(&self.settings)
    }

    /// What the caller and the file say that the marks of this puzzle mean.
    pub fn marks(&mut self) -> Result<Marks, InputError> {
        let stated = self.settings()?.get(SettingKey::Marks)?.unwrap_or_default();
        Ok(self.syntax.marks.over(&stated))
    }

    /// Gives this puzzle a title, in place of any that stands near it.
    pub fn set_title(&mut self, title: String) {
        self.own_title = Some(title);
    }

    /// Reads the next block, and the preamble below it.
    ///
    /// The block has as many rows as `expected` says, unless it has a size line of its own. With
    /// `is_one_line`, its first row is the whole grid, as a line of tiles is.
    pub fn read_block(
        &mut self,
        expected: Option<Size>,
        is_one_line: bool,
    ) -> Result<RowBlock, InputError> {
        let job = self.alphabet.job;
        self.adopt_settings_above(false);
        let size = self.size();
        let number_lines = mem::take(&mut self.preamble.number_lines);
        if let Err(error) = self.check_that_block_follows(size) {
            // Otherwise a file of nothing but sizes would be refused once for every line.
            self.end_here();
            return Err(error);
        }

        let bounds = BlockBounds {
            size: size.map(|size| (size.rows, size.cols)).or(expected),
            side: possible_side(&number_lines).map(|side| side.value),
            is_one_line,
            most_cells: self.syntax.most_cells,
        };
        let block = self.read_rows(size, bounds);
        // The preamble below is read after faulty rows too, so that the next puzzle can be.
        let is_sized = !number_lines.is_empty() || expected.is_some();
        self.read_preamble_below(Preceding::Rows { is_sized }, false);

        let mut block = block?;
        block.size = size;
        let unexplained = self.take_side(&number_lines, &mut block)?;
        self.account_for_case_numbers(unexplained)?;
        if let Some(size) = size {
            size_line::check_rows(size, &block, job)?;
        }
        Ok(block)
    }

    /// Lets `read` take a puzzle in the job's own notation, and reads the preamble below it.
    pub fn own_notation<T>(
        &mut self,
        read: impl FnOnce(&mut Lines<'a>) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let is_xsb = self.alphabet.job == Job::Cave;
        self.adopt_settings_above(is_xsb);
        let number_lines = mem::take(&mut self.preamble.number_lines);
        let puzzle = read(&mut self.lines);
        self.lines.mark_useful();
        self.read_preamble_below(Preceding::OwnNotation, is_xsb);
        self.account_for_case_numbers(&number_lines)?;
        puzzle
    }

    /// Takes the next line as announcing that many cases, and skips the remarks below it.
    pub fn take_case_count(&mut self, cases: usize) -> Result<(), InputError> {
        self.case_count.announced = self.lines.next()?.map(|line| LoneNumber {
            value: cases,
            line: line.number,
        });
        let remarks = self.lines.content_below(0)?.map_or(0, |(skip, _)| skip);
        self.lines.skip(remarks)
    }

    /// Ends the file here if the next line is `0 0`, as judges do.
    pub fn close_at_zeros(&mut self) {
        if let Ok(Some(line)) = self.lines.peek(0)
            && pair(&line.text) == Some((0, 0))
        {
            self.preamble.following = Following::EndOfFile;
        }
    }

    /// Gives up the rest of the file, and gives an error with `message` at its next line.
    pub fn abandon(&mut self, message: &str) -> InputError {
        self.end_here();
        match self.next_line_number() {
            Ok(line) => self.lines.abandon(InputError::at(line, 1, message)),
            Err(error) => error,
        }
    }

    /// Gives back `grid`, unless more rows touch it from below. Those are skipped even if `grid` is
    /// an error already, since the rest of a faulty grid is no puzzle of its own.
    ///
    /// For the route `2 3 / S.. / ..T / ...`. Not for `1 3 / S.T / 1 3 / T.S`.
    pub fn refuse_further_rows<T>(&mut self, grid: Result<T, InputError>) -> Result<T, InputError> {
        if !self.is_touching() || !matches!(self.preamble.following, Following::Rows) {
            return grid;
        }
        let line = self.next_line_number()?;
        // Whatever else is wrong with those rows matters less.
        self.read_block(None, false).ok();
        grid?;
        let message = "a row too many: the grid above is complete";
        Err(InputError::at(line, 1, message))
    }

    /// Refuses a block of one row if only blank lines part it from a line of the same width. The
    /// file may then be one grid that is double-spaced. The next puzzle is refused with it.
    ///
    /// For the count `... / / ...`. Not for `... / / ....`.
    pub fn refuse_double_spacing(&mut self, block: &RowBlock) -> Result<(), InputError> {
        let is_lone_row = block.len() == 1 && block.size.is_none() && block.form == RowForm::Lines;
        let has_only_blanks_below = self.preamble.captions.has_only_blanks()
            && self.preamble.number_lines.is_empty()
            && self.preamble.setting_lines.is_empty();
        if !is_lone_row || !has_only_blanks_below {
            return Ok(());
        }
        let width_below = self.lines.peek(0)?.map(|line| width(&tidy(&line.text)));
        if width_below != Some(block.first_row_width()) {
            return Ok(());
        }
        let error = block.error(0, 1, ONE_GRID_OR_SEVERAL);
        self.preamble.setting_lines.push(SettingLine {
            setting: Err(error.clone()),
            blanks_above: 0,
        });
        Err(error)
    }
}

/// What [`super::collection`] calls around a job's reader.
impl PuzzleFile<'_> {
    /// Reads up to the first puzzle, and gives the captions above it.
    pub(super) fn begin(&mut self) -> Captions {
        self.read_preamble(Preceding::StartOfFile);
        let blanks = self.preamble.captions.blanks();
        for line in mem::take(&mut self.preamble.setting_lines) {
            let touches_first_puzzle = line.blanks_above == blanks;
            match line.setting {
                Ok(setting) if !touches_first_puzzle => {
                    if let Err(error) = self.shared_settings.add(setting) {
                        self.note_fault(error);
                    }
                }
                _ => {
                    if let Ok(setting) = &line.setting {
                        self.first_setting_line.get_or_insert(setting.line);
                    }
                    self.preamble.setting_lines.push(line);
                }
            }
        }
        self.take_captions()
    }

    /// The next puzzle as `read` gives it, unless something in the lines around it is wrong.
    pub(super) fn puzzle<P>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<P, InputError>,
    ) -> Result<P, InputError> {
        self.doubt_first_setting();
        let puzzle = match &self.preamble.following {
            Following::EndOfFile => Err(self.no_puzzle()),
            Following::Fault(error) => {
                let error = error.clone();
                self.end_here();
                Err(error)
            }
            _ => read(self),
        };
        self.puzzles_read += 1;
        match self.fault.take() {
            Some(fault) => Err(fault),
            None => puzzle,
        }
    }

    /// The settings of the puzzle that was just read.
    pub(super) fn take_settings(&mut self) -> Settings {
        self.settings.inherit(&self.shared_settings);
        mem::take(&mut self.settings)
    }

    /// The title that its notation gave the puzzle that was just read.
    pub(super) fn take_own_title(&mut self) -> Option<String> {
        self.own_title.take()
    }

    /// The captions below the puzzle that was just read.
    pub(super) fn take_captions(&mut self) -> Captions {
        mem::take(&mut self.preamble.captions)
    }

    /// At the end of the file, refuses it if it announced another number of cases than it has.
    pub(super) fn check_case_count(&self) -> Result<(), InputError> {
        self.case_count.check(self.puzzles_read)
    }
}

impl PuzzleFile<'_> {
    fn next_line_number(&mut self) -> Result<usize, InputError> {
        Ok(self.lines.peek(0)?.map_or(1, |line| line.number))
    }

    /// Makes the puzzle that is being read the file's last.
    fn end_here(&mut self) {
        self.preamble = Preamble::default();
    }

    fn note_fault(&mut self, error: InputError) {
        self.fault.get_or_insert(error);
    }

    fn check_that_block_follows(&mut self, size: Option<SizeLine>) -> Result<(), InputError> {
        if let Some(size) = size {
            size_line::refuse_pair_below(&mut self.lines, size, self.alphabet.job)?;
        }
        match &self.preamble.following {
            Following::Fault(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    fn read_rows(
        &mut self,
        size: Option<SizeLine>,
        bounds: BlockBounds,
    ) -> Result<RowBlock, InputError> {
        if let Some(size) = size
            && let Err(error) = size_line::refuse_impossible_size(size, bounds.most_cells)
        {
            return Err(self.lines.abandon(error));
        }
        match self.preamble.following {
            Following::Literal => literal::read(&mut self.lines, bounds.most_cells),
            _ => rows::read(&mut self.lines, &self.alphabet, bounds),
        }
    }

    /// Takes the last of the lines above `block` as its side if it can be, and gives the others.
    fn take_side<'lines>(
        &self,
        number_lines: &'lines [NumberLine],
        block: &mut RowBlock,
    ) -> Result<&'lines [NumberLine], InputError> {
        let Some(number) = possible_side(number_lines) else {
            return Ok(number_lines);
        };
        number.refuse_if_short_row(block, &self.alphabet)?;
        if !number.is_side_of(block, self.alphabet.job) {
            return Ok(number_lines);
        }
        if lone_number::side_gives_size(block, self.alphabet.job) {
            block.size = Some(number.as_square());
        }
        Ok(&number_lines[..number_lines.len() - 1])
    }

    fn account_for_case_numbers(&mut self, number_lines: &[NumberLine]) -> Result<(), InputError> {
        for &line in number_lines {
            if let NumberLine::Lone(number) = line {
                self.case_count.account_for(number, self.puzzles_read)?;
            }
        }
        Ok(())
    }

    fn read_preamble(&mut self, preceding: Preceding) {
        let reader = PreambleReader {
            lines: &mut self.lines,
            alphabet: &mut self.alphabet,
            starts_own_notation: &self.syntax.starts_own_notation,
            preceding,
            takes_lone_numbers: self.syntax.takes_lone_numbers,
            preamble: Preamble::default(),
        };
        self.preamble = reader.read();
    }

    /// Reads the preamble below a block, and takes from it what is about that block.
    fn read_preamble_below(&mut self, preceding: Preceding, is_xsb: bool) {
        self.read_preamble(preceding);
        let lines = mem::take(&mut self.preamble.setting_lines);
        if self.goes_on() {
            let divided = setting_lines::divide(lines, self.preamble.captions.blanks());
            self.adopt_settings(divided.for_above, is_xsb);
            self.preamble.setting_lines = divided.for_below;
        } else {
            self.adopt_settings(lines, is_xsb);
            self.refuse_numbers_at_end(preceding);
        }
    }

    /// Refuses numbers that have no rows below them.
    ///
    /// A size line that stands apart below a sized block begins another puzzle, which is cut short.
    /// Other numbers may be about the last puzzle, as its ends would be, so that one is refused.
    fn refuse_numbers_at_end(&mut self, preceding: Preceding) {
        let Some(&numbers) = self.preamble.number_lines.last() else {
            return;
        };
        let error = numbers.without_rows(self.alphabet.job);
        let begins_another_puzzle = matches!(numbers, NumberLine::Size(_))
            && preceding == Preceding::Rows { is_sized: true }
            && self.preamble.captions.blanks() > 0;
        if begins_another_puzzle {
            self.preamble.following = Following::Fault(error);
        } else {
            self.note_fault(error);
        }
    }

    fn adopt_settings_above(&mut self, is_xsb: bool) {
        let lines = mem::take(&mut self.preamble.setting_lines);
        self.adopt_settings(lines, is_xsb);
    }

    /// Gives these lines to the puzzle that is being read. Collections in XSB have remarks of every
    /// kind and need no settings, so there a line that is not understood is skipped.
    fn adopt_settings(&mut self, lines: Vec<SettingLine>, is_xsb: bool) {
        for line in lines {
            let added = line.setting.and_then(|setting| self.settings.add(setting));
            if let Err(error) = added
                && !is_xsb
            {
                self.note_fault(error);
            }
        }
    }

    /// Refuses a later puzzle that has no settings above it, if the first had one. That setting
    /// touched the first puzzle, but it stood at the top and so may have been meant for all.
    ///
    /// For `piece = king / S.T / / T.S`. Not for `piece = king / / S.T / / T.S`.
    fn doubt_first_setting(&mut self) {
        if let Some(line) = self.first_setting_line
            && !self.is_first()
            && self.preamble.setting_lines.is_empty()
        {
            self.note_fault(InputError::at(line, 1, FIRST_OR_ALL));
        }
    }

    /// The error for a file that ends before its first block.
    fn no_puzzle(&self) -> InputError {
        if let Some(numbers) = self.preamble.number_lines.last() {
            numbers.without_rows(self.alphabet.job)
        } else if let Some(line) = &self.preamble.last_prose {
            line.error(1, "no puzzle: the file has only text")
                .settled_by(Setting::Marks)
        } else {
            InputError::at(1, 1, "no puzzle: the input is empty")
        }
    }
}

/// The lone number right above a block, which may be its side.
fn possible_side(number_lines: &[NumberLine]) -> Option<LoneNumber> {
    match *number_lines.last()? {
        NumberLine::Lone(number) => Some(number),
        NumberLine::Size(_) => None,
    }
}
