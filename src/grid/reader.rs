//! Lines to titled grids: the rules for size lines, titles, comments and blank lines.

use std::io::Read;

use super::alphabet::{Alphabet, tokens};
use super::lines::{Line, Lines, Remark};
use super::{InputError, Sheet, check_size, uneven_row};

/// One puzzle of a file, or the reason why it cannot be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<T> {
    /// The title that the file gives it.
    pub title: Option<String>,
    /// The puzzle.
    pub puzzle: Result<T, InputError>,
}

/// A second notation that a job reads besides its plain rows.
pub(crate) struct Dialect {
    /// Whether a grid in this notation starts at the line.
    pub starts: fn(&Line) -> bool,
    /// Reads that grid. It takes at least the first line, also when it fails.
    pub read: fn(&mut Lines<'_>) -> Result<Sheet, InputError>,
}

impl Dialect {
    pub const NONE: Self = Self { starts: |_| false, read: |_| unreachable!("no line starts it") };
}

/// Yields the grids of a file. After a bad one it goes on with the next, where it can tell where that is.
pub(crate) struct GridReader<'a> {
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
    dialect: Dialect,
    most_cells: usize,
    /// The title of the grid being read, and whether `Title:` marked it.
    title: Option<(String, bool)>,
    /// The width of the grid before, once there was one.
    last_width: Option<usize>,
}

impl<'a> GridReader<'a> {
    pub fn new(input: impl Read + 'a, alphabet: &'static Alphabet, dialect: Dialect, most_cells: usize) -> Self {
        // One row may hold a whole small grid, each cell with its separators.
        let lines = Lines::new(input, most_cells.min(1 << 24) * 2 + 1024);
        Self { lines, alphabet, dialect, most_cells, title: None, last_width: None }
    }

    /// Turns each grid into a puzzle.
    pub fn puzzles<T>(mut self, build: impl Fn(Sheet) -> Result<T, InputError>) -> impl Iterator<Item = Entry<T>> {
        std::iter::from_fn(move || {
            let sheet = self.next_sheet().transpose()?;
            self.last_width = Some(sheet.as_ref().map_or(0, |sheet| sheet.cols));
            let title = self.title.take().map(|(title, _)| title).filter(|title| !title.is_empty());
            Some(Entry { title, puzzle: sheet.and_then(&build) })
        })
    }

    fn next_sheet(&mut self) -> Result<Option<Sheet>, InputError> {
        let mut unmarked: Vec<Line> = Vec::new();
        let sheet = loop {
            let Some(line) = self.lines.next()? else {
                return self.end_of_input(&unmarked).map(|()| None);
            };
            match line.remark() {
                Some(Remark::Title(title)) => self.title = Some((title, true)),
                Some(_) => {}
                None if self.is_size_line(&line)? => {
                    // A line above a size line cannot be one of the rows.
                    self.adopt_title(&std::mem::take(&mut unmarked));
                    break self.sized_grid(&line);
                }
                None if (self.dialect.starts)(&line) => {
                    self.lines.put_back(line);
                    break (self.dialect.read)(&mut self.lines);
                }
                None if self.alphabet.is_row(&line.text) && !self.is_level_number(&line)? => {
                    break self.bare_grid(line);
                }
                None if line.text.trim().eq_ignore_ascii_case("comment:") => self.skip_comment_block()?,
                None if line.is_note() => {}
                None => unmarked.push(line),
            }
        }?;
        // Numbers above a grid in another notation are titles; `is_level_number` let them by.
        let is_suspect =
            |line: &&Line| !self.alphabet.is_row(&line.text) && self.alphabet.resembles_row(&line.text, sheet.cols);
        if let Some(line) = unmarked.iter().find(is_suspect) {
            let error = self.alphabet.first_stray(line);
            let message = format!("{} (if this line is a title, start it with \"Title:\")", error.message());
            return Err(line.error(error.column().unwrap_or(1), message));
        }
        self.adopt_title(&unmarked);
        self.notes_below()?;
        Ok(Some(sheet))
    }

    fn end_of_input(&self, unmarked: &[Line]) -> Result<(), InputError> {
        let own_width = |line: &Line| tokens(&line.text).count();
        let suspect = |width: Option<usize>| {
            unmarked
                .iter()
                .find(|line| self.alphabet.resembles_row(&line.text, width.unwrap_or_else(|| own_width(line))))
        };
        match (suspect(self.last_width).or(unmarked.last().filter(|_| self.last_width.is_none())), self.last_width) {
            (Some(line), _) => Err(self.alphabet.first_stray(line)),
            (None, None) => Err(InputError::at(1, 1, "no puzzle: the input is empty")),
            (None, Some(_)) => Ok(()),
        }
    }

    fn adopt_title(&mut self, unmarked: &[Line]) {
        if let (None, Some(line)) = (&self.title, unmarked.last()) {
            let is_padding = |ch: char| ch.is_whitespace() || ",;\"".contains(ch);
            self.title = Some((line.text.trim_matches(is_padding).to_owned(), false));
        }
    }

    /// Notes right below a grid belong to it, and `Title:` among them names it if none above did.
    fn notes_below(&mut self) -> Result<(), InputError> {
        while let Some(line) = self.lines.peek(0)? {
            match line.remark() {
                Some(Remark::Title(title)) if !matches!(self.title, Some((_, true))) => {
                    // Directly above further rows it may as well be theirs.
                    if self.lines.peek(1)?.is_some_and(|next| next.remark().is_none() && !next.is_note()) {
                        break;
                    }
                    self.title = Some((title, true));
                }
                None if line.is_note() && !line.text.trim().eq_ignore_ascii_case("comment:") => {}
                _ => break,
            }
            self.lines.next()?;
        }
        Ok(())
    }

    fn skip_comment_block(&mut self) -> Result<(), InputError> {
        let is_end = |line: &Line| matches!(line.text.trim().to_lowercase().as_str(), "comment-end:" | "comment_end:");
        let mut length = 0;
        while let Some(line) = self.lines.peek(length)? {
            length += 1;
            if is_end(line) {
                return (0..length).try_for_each(|_| self.lines.next().map(drop));
            }
        }
        Ok(())
    }

    /// Whether a line of digits numbers a level in another notation, and so is no row.
    fn is_level_number(&mut self, line: &Line) -> Result<bool, InputError> {
        let starts = self.dialect.starts;
        let is_number = line.text.len() <= 4 && line.text.trim().parse::<u16>().is_ok();
        Ok(is_number && self.lines.content_below(0)?.is_some_and(|(_, below)| starts(below)))
    }

    /// Two numbers are a size line, unless the rows below are two spaced cells wide and do not fit that size.
    fn is_size_line(&mut self, line: &Line) -> Result<bool, InputError> {
        let alphabet = self.alphabet;
        let is_spaced_pair =
            |line: &Line| line.size().is_some() && tokens(&line.text).count() == 2 && alphabet.is_row(&line.text);
        let Some((rows, cols)) = line.size() else { return Ok(false) };
        if !is_spaced_pair(line) {
            return Ok(true);
        }
        let (mut below, mut skip) = (0, 0);
        while below <= rows
            && let Some((before, next)) = self.lines.content_below(skip)?
            && is_spaced_pair(next)
            && (below < rows || before == skip)
        {
            (below, skip) = (below + 1, before + 1);
        }
        Ok(below == 0 || (below, 2) == (rows, cols))
    }

    fn sized_grid(&mut self, header: &Line) -> Result<Sheet, InputError> {
        let (rows, cols) = header.size().unwrap_or_default();
        check_size(rows, cols, self.most_cells).map_err(|message| self.lines.abandon(header.error(1, message)))?;
        let (alphabet, starts) = (self.alphabet, self.dialect.starts);
        let in_dialect = |(_, line): (usize, &Line)| starts(line);
        if self.lines.content_below(0)?.is_some_and(in_dialect) {
            return self.sized_dialect(header, (rows, cols));
        }
        let mut sheet = Sheet { cols, ..Sheet::new(header.number) };
        let (mut fault, mut read) = (None, 0);
        while read < rows {
            let Some(line) = self.lines.next()? else { break };
            match line.remark() {
                Some(Remark::Title(title)) if read == 0 => self.title = Some((title, true)),
                Some(_) => {}
                None if read > 0 && line.size().is_some() && !(cols == 2 && alphabet.is_row(&line.text)) => {
                    self.lines.put_back(line);
                    break;
                }
                None => {
                    read += 1;
                    self.lines.mark_useful();
                    if fault.is_none() {
                        fault = self.sized_row(&line, &mut sheet, rows).err();
                    }
                }
            }
        }
        let extra =
            self.rest_of_block(|line| line.size().is_none() || (cols == 2 && alphabet.is_row(&line.text)), cols)?;
        match (fault, extra) {
            (Some(error), _) => Err(error),
            (_, Some(line)) => Err(InputError::at(line, 1, format!("a row too many: the size line says {rows} rows"))),
            _ if read < rows => {
                Err(header
                    .error(1, format!("the size line says {rows} rows, but {read} follow: is the file cut short?")))
            }
            _ => Ok(sheet),
        }
    }

    fn sized_dialect(&mut self, header: &Line, size: (usize, usize)) -> Result<Sheet, InputError> {
        while self.lines.peek(0)?.is_some_and(|line| line.remark().is_some()) {
            self.lines.next()?;
        }
        let sheet = (self.dialect.read)(&mut self.lines)?;
        if (sheet.rows(), sheet.cols) != size {
            let message =
                format!("the size line disagrees with the grid, which has {} rows of {}", sheet.rows(), sheet.cols);
            return Err(header.error(1, message));
        }
        Ok(sheet)
    }

    fn sized_row(&self, line: &Line, sheet: &mut Sheet, rows: usize) -> Result<(), InputError> {
        let (before, cols) = (sheet.cells.len(), sheet.cols);
        self.alphabet.decode(line, &mut sheet.cells, &mut sheet.found)?;
        let message = match sheet.cells.len() - before {
            width if width == cols => return Ok(()),
            width if before > 0 => uneven_row(width, cols),
            width if width == rows => format!(
                "this row has {width} cells, but the size line says {rows} rows of {cols}: rows and columns look swapped"
            ),
            width => format!("this row has {width} cells, but the size line says {cols} columns"),
        };
        Err(line.error(column_past(line, cols), message))
    }

    /// Skips what looks like further rows, up to a blank line, and gives the number of the first.
    fn rest_of_block(&mut self, may_be_row: impl Fn(&Line) -> bool, cols: usize) -> Result<Option<usize>, InputError> {
        let (alphabet, mut first) = (self.alphabet, None);
        while let Some(line) = self.lines.peek(0)? {
            match line.remark() {
                Some(Remark::Comment) => {}
                None if may_be_row(line)
                    && (alphabet.is_row(&line.text) || alphabet.resembles_row(&line.text, cols)) =>
                {
                    first = first.or(Some(line.number));
                }
                _ => break,
            }
            self.lines.next()?;
        }
        Ok(first)
    }

    fn bare_grid(&mut self, first: Line) -> Result<Sheet, InputError> {
        let mut sheet = Sheet::new(first.number);
        self.lines.put_back(first);
        while let Some(line) = self.lines.next()? {
            match line.remark() {
                Some(Remark::Comment) => continue,
                None if !line.is_note() => {}
                _ => {
                    self.lines.put_back(line);
                    break;
                }
            }
            self.lines.mark_useful();
            if let Err(error) = self.bare_row(&line, &mut sheet) {
                // The fault is worth more than whatever is wrong with the rest.
                self.rest_of_block(|_| true, sheet.cols).ok();
                return Err(error);
            }
        }
        Ok(sheet)
    }

    fn bare_row(&mut self, line: &Line, sheet: &mut Sheet) -> Result<(), InputError> {
        let before = sheet.cells.len();
        self.alphabet.decode(line, &mut sheet.cells, &mut sheet.found)?;
        let width = sheet.cells.len() - before;
        check_size(1, sheet.cells.len(), self.most_cells)
            .map_err(|message| self.lines.abandon(line.error(1, message)))?;
        if before == 0 {
            sheet.cols = width;
        } else if width != sheet.cols {
            return Err(line.error(column_past(line, sheet.cols), uneven_row(width, sheet.cols)));
        }
        Ok(())
    }
}

/// The column of the first cell past `width`, or where a shorter row ends.
fn column_past(line: &Line, width: usize) -> usize {
    let end = || tokens(&line.text).last().map_or(1, |(column, _)| column + 1);
    tokens(&line.text).nth(width).map_or_else(end, |(column, _)| column)
}

/// The puzzle of a text that must hold exactly one.
pub(crate) fn only_entry<T>(mut entries: impl Iterator<Item = Entry<T>>) -> Result<T, InputError> {
    let first = entries.next().ok_or_else(|| InputError::at(1, 1, "no puzzle: the input is empty"))?.puzzle?;
    match entries.next() {
        None => Ok(first),
        Some(second) => {
            Err(second.puzzle.err().unwrap_or_else(|| InputError::new("several puzzles where one is expected")))
        }
    }
}
