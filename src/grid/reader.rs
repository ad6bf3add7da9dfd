//! A file of grids of single characters: tells the text between them from their first lines.

use std::io::Read;

use super::headers::{is_header, is_size_line, width};
use super::rows::RowReader;
use super::{Caption, CaseCount, Dialect, Gap, InputError, Line, Lines, Note, Remark, Sheet, Source, Syntax};

/// How a grid begins.
#[derive(Clone, Copy)]
enum Opening {
    SizeLine(Option<&'static Dialect>),
    Dialect(&'static Dialect),
    Row,
}

pub(crate) struct GridReader<'a> {
    lines: Lines<'a>,
    syntax: &'static Syntax,
    opening: Opening,
    /// The unmarked lines above the next grid. One of them could be a mistyped row.
    unmarked: Vec<Line>,
    /// A lone number above the next grid: its value, and its line if that could be a row and so is no title.
    header: Option<(usize, Option<usize>)>,
    case_count: Option<CaseCount>,
    /// The width of the grid before, once there was one; 0 if it was bad.
    last_width: Option<usize>,
}

impl Syntax {
    pub fn lines<'a>(&self, input: impl Read + 'a) -> Lines<'a> {
        // One line may hold a whole small grid, each cell with its separators.
        Lines::new(input, self.most_cells.min(1 << 24) * 2 + 1024)
    }
}

impl Source for GridReader<'_> {
    type Puzzle = Sheet;

    fn gap(&mut self, gap: &mut Gap) -> Result<bool, InputError> {
        self.unmarked.clear();
        let was_sized = self.header.take().is_some() || !matches!(self.opening, Opening::Row);
        while let Some(line) = self.lines.peek(0)? {
            match line.remark() {
                Some(Remark::Title(title)) => gap.add(Caption::Marked, &title),
                Some(Remark::Blank) => gap.add_blank(),
                Some(Remark::Comment) => {}
                None => {
                    if self.last_width.is_some() && self.is_at_closing(was_sized)? {
                        return self.lines.next().map(|_| false);
                    } else if let Some(opening) = self.opening()? {
                        self.opening = opening;
                        return self.title_below_size_line(gap).map(|()| true);
                    }
                    self.take_text(gap)?;
                    continue;
                }
            }
            self.lines.next()?;
        }
        self.end_of_input().map(|()| false)
    }

    fn puzzle(&mut self, notes: &mut Vec<Note>) -> Result<Sheet, InputError> {
        let is_first = self.last_width.replace(0).is_none();
        let mut rows = RowReader { lines: &mut self.lines, syntax: self.syntax };
        let mut sheet = match self.opening {
            Opening::SizeLine(dialect) => rows.sized_grid(dialect)?,
            Opening::Dialect(dialect) => (dialect.read)(&mut self.lines, self.syntax, None)?,
            Opening::Row => {
                let sheet = rows.bare_grid(self.header.map(|(side, _)| side))?;
                self.check_lines_above(&sheet, is_first)?;
                sheet
            }
        };
        self.last_width = Some(sheet.cols);
        notes.append(&mut sheet.notes);
        Ok(sheet)
    }

    fn bytes_read(&self) -> usize {
        self.lines.bytes_read
    }

    fn case_count(&self) -> Option<CaseCount> {
        self.case_count
    }
}

impl<'a> GridReader<'a> {
    pub fn new(lines: Lines<'a>, syntax: &'static Syntax) -> Self {
        let (opening, unmarked) = (Opening::Row, Vec::new());
        Self { lines, syntax, opening, unmarked, header: None, case_count: None, last_width: None }
    }

    /// A lone `0` closes only a file of sized grids: elsewhere it may be a grid.
    fn is_at_closing(&mut self, was_sized: bool) -> Result<bool, InputError> {
        let is_pair = self.lines.peek(0)?.is_some_and(|line| line.size().is_some());
        Ok((is_pair || was_sized) && self.lines.is_at_closing()?)
    }

    /// The dialect of the first line after `skip` that is no remark.
    fn dialect_below(&mut self, skip: usize) -> Result<Option<&'static Dialect>, InputError> {
        let Some((skip, _)) = self.lines.content_below(skip)? else { return Ok(None) };
        for dialect in self.syntax.dialects {
            if (dialect.starts)(&mut self.lines, skip)? {
                return Ok(Some(dialect));
            }
        }
        Ok(None)
    }

    /// How a grid begins at the next line, if one does.
    fn opening(&mut self) -> Result<Option<Opening>, InputError> {
        let alphabet = self.syntax.alphabet;
        if self.is_level_name()? {
            return Ok(None);
        } else if is_size_line(&mut self.lines, 0, alphabet)? {
            self.expect_cases();
            return Ok(Some(Opening::SizeLine(self.dialect_below(1)?)));
        } else if let Some(dialect) = self.dialect_below(0)? {
            return Ok(Some(Opening::Dialect(dialect)));
        }
        let Some(line) = self.lines.peek(0)? else { return Ok(None) };
        let (is_row, number, line_number) = (alphabet.is_row(&line.text), line.lone_number(), line.number);
        let is_first = self.last_width.is_none() && self.header.is_none();
        if let Some(number) = number
            && (!is_row || is_header(&mut self.lines, number, is_first, alphabet)?)
        {
            self.expect_cases();
            self.header = Some((number, is_row.then_some(line_number)));
            return Ok(None);
        }
        Ok((is_row || self.starts_lettered_grid()?).then_some(Opening::Row))
    }

    /// A number above another header is that of the cases.
    fn expect_cases(&mut self) {
        if let (Some((cases, Some(line))), None) = (self.header.take(), self.last_width) {
            self.case_count = Some(CaseCount { line, cases });
        }
    }

    /// Whether the next line is a name such as `1171` or `7x7` among grids in a dialect, and so no row or size.
    fn is_level_name(&mut self) -> Result<bool, InputError> {
        let alphabet = self.syntax.alphabet;
        let Some(line) = self.lines.peek(0)? else { return Ok(false) };
        let is_number = line.lone_number().is_some() && (width(line) <= 4 || !alphabet.has_all_unique(&line.text));
        let may_be_grid = alphabet.has_all_unique(&line.text);
        if !(is_number || line.size().is_some() && line.text.contains(['x', '×'])) {
            return Ok(false);
        }
        let is_last = self.lines.content_below(1)?.is_none();
        let follows_dialect = matches!(self.opening, Opening::Dialect(_));
        Ok((is_last && follows_dialect && !may_be_grid) || self.dialect_below(1)?.is_some())
    }

    /// A row with letters differs from a title by the rows below it, or, if it is the only row, by its other cells.
    fn starts_lettered_grid(&mut self) -> Result<bool, InputError> {
        let alphabet = self.syntax.alphabet;
        let Some(line) = self.lines.peek(0)?.filter(|line| alphabet.is_lettered_row(&line.text)) else {
            return Ok(false);
        };
        let (own_width, letters) = (width(line), line.text.chars().filter(char::is_ascii_alphabetic).count());
        Ok(match self.lines.content_below(1)? {
            Some((1, below)) => width(below) == own_width && alphabet.is_lettered_row(&below.text),
            Some(_) => letters == 2 && own_width >= 2 * letters,
            None => letters == 2,
        })
    }

    fn take_text(&mut self, gap: &mut Gap) -> Result<(), InputError> {
        let Some(line) = self.lines.next()? else { return Ok(()) };
        if line.text.trim().eq_ignore_ascii_case("comment:") {
            return self.skip_comment_block();
        } else if (self.syntax.is_solution)(&line.text) {
            gap.add(Caption::Moves, &line.text);
        } else if !line.is_note() && !matches!(self.header, Some((_, Some(header))) if header == line.number) {
            gap.add(Caption::Unmarked, &line.text);
            self.unmarked.push(line);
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

    fn title_below_size_line(&mut self, gap: &mut Gap) -> Result<(), InputError> {
        let mut skip = 1;
        while matches!(self.opening, Opening::SizeLine(_))
            && let Some(remark) = self.lines.peek(skip)?.and_then(Line::remark)
        {
            if let Remark::Title(title) = remark {
                gap.add(Caption::Marked, &title);
            }
            skip += 1;
        }
        Ok(())
    }

    fn end_of_input(&mut self) -> Result<(), InputError> {
        let (alphabet, is_first) = (self.syntax.alphabet, self.last_width.is_none());
        let is_suspect = |line: &&Line| {
            !matches!(self.opening, Opening::Dialect(_))
                && alphabet.resembles_row(&line.text, self.last_width.unwrap_or_else(|| width(line)))
        };
        let suspect = self.unmarked.iter().find(is_suspect).or(self.unmarked.last().filter(|_| is_first));
        let error = suspect.map(|line| match line.lone_number() {
            Some(_) if alphabet.first_stray(line).setting().is_none() => {
                alphabet.first_stray(line).settled_by(alphabet.bare_size)
            }
            _ => alphabet.first_stray(line),
        });
        self.last_width.get_or_insert(0);
        error.map_or(Ok(()), Err)
    }

    /// What stands above a grid without a size line could be its first row, gone wrong.
    fn check_lines_above(&mut self, sheet: &Sheet, is_first: bool) -> Result<(), InputError> {
        let alphabet = self.syntax.alphabet;
        match self.header {
            Some((side, _)) if (sheet.rows(), sheet.cols) == (side, side) => {
                self.unmarked.retain(|line| line.lone_number().is_none())
            }
            Some((cases, Some(line))) if is_first && self.case_count.is_none() => {
                self.case_count = Some(CaseCount { line, cases })
            }
            Some((side, Some(line))) => {
                let message = format!("the size line says {side} rows of {side}, but {} follow", sheet.rows());
                return Err(InputError::at(line, 1, message));
            }
            _ => {}
        }
        match self.unmarked.iter().find(|line| alphabet.resembles_row(&line.text, sheet.cols)) {
            Some(line) => {
                Err(alphabet.first_stray(line).explained(" (if this line is a title, start it with \"Title:\")"))
            }
            None => Ok(()),
        }
    }
}
