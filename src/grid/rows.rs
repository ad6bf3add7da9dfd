//! The rows of one grid of single characters, with or without a size line.

use super::alphabet::tokens;
use super::headers::width;
use super::{Dialect, InputError, Line, Lines, Remark, Sheet, Syntax, check_size, uneven_row};

pub(super) struct RowReader<'a, 'input> {
    pub lines: &'a mut Lines<'input>,
    pub syntax: &'a Syntax,
}

impl RowReader<'_, '_> {
    pub fn sized_grid(&mut self, dialect: Option<&Dialect>) -> Result<Sheet, InputError> {
        let header = self.lines.next()?.expect("the gap ended at a size line");
        let ((rows, cols), alphabet) = (header.size().unwrap_or_default(), self.syntax.alphabet);
        check_size(rows, cols, self.syntax.most_cells).map_err(|cause| self.lines.abandon(header.error(1, cause)))?;
        if let Some(dialect) = dialect {
            return self.sized_dialect(dialect, &header, (rows, cols));
        }
        // What begins the next grid, or ends the file.
        let is_header = |line: &Line| {
            (line.size().is_some() || line.text.trim() == "0") && !(width(line) == cols && alphabet.is_row(&line.text))
        };
        let mut sheet = Sheet { cols, ..Sheet::new(header.number) };
        let (mut fault, mut read) = (None, 0);
        while read < rows
            && let Some(line) = self.lines.next()?
        {
            if is_header(&line) {
                self.lines.put_back(line);
                break;
            } else if line.remark().is_none() {
                read += 1;
                self.lines.mark_useful();
                fault = fault.or_else(|| self.sized_row(&line, &mut sheet, rows).err());
            }
        }
        let extra = self.rest_of_block(|line| !is_header(line), cols)?;
        match (fault, extra) {
            (Some(error), _) => Err(error),
            (_, Some(line)) => Err(InputError::at(line, 1, format!("a row too many: the size line says {rows} rows"))),
            _ if read < rows => {
                let message = format!("the size line says {rows} rows, but {read} follow: is the file cut short?");
                Err(header.error(1, message).settled_by(alphabet.bare_size.filter(|_| read == 0)))
            }
            _ => Ok(sheet),
        }
    }

    fn sized_dialect(&mut self, dialect: &Dialect, header: &Line, size: (usize, usize)) -> Result<Sheet, InputError> {
        while self.lines.peek(0)?.is_some_and(|line| line.remark().is_some()) {
            self.lines.next()?;
        }
        let sheet = (dialect.read)(self.lines, self.syntax, Some(size))?;
        if (sheet.rows(), sheet.cols) != size {
            let message =
                format!("the size line disagrees with the grid, which has {} rows of {}", sheet.rows(), sheet.cols);
            return Err(header.error(1, message));
        }
        Ok(sheet)
    }

    fn sized_row(&self, line: &Line, sheet: &mut Sheet, rows: usize) -> Result<(), InputError> {
        let (before, cols) = (sheet.cells.len(), sheet.cols);
        self.syntax.alphabet.decode(line, sheet)?;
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
        let (alphabet, mut first) = (self.syntax.alphabet, None);
        while !self.lines.is_at_closing()?
            && !self.is_at_square(cols)?
            && let Some(line) = self.lines.peek(0)?
        {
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

    /// Whether the next line is no row of a grid `cols` wide, but the side of the square below it.
    fn is_at_square(&mut self, cols: usize) -> Result<bool, InputError> {
        let side =
            self.lines.peek(0)?.filter(|line| line.text.len() < 20 && width(line) != cols).and_then(Line::lone_number);
        Ok(side.is_some() && side == self.lines.peek(1)?.map(width))
    }

    /// `side` is a lone number above the grid.
    pub fn bare_grid(&mut self, side: Option<usize>) -> Result<Sheet, InputError> {
        let mut sheet = Sheet::new(self.lines.peek(0)?.map_or(1, |line| line.number));
        while !self.is_at_end_of(&sheet, side)?
            && let Some(line) = self.lines.next()?
        {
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

    /// Whether the next line, with no blank line before it, closes the file or begins the next square.
    fn is_at_end_of(&mut self, sheet: &Sheet, side: Option<usize>) -> Result<bool, InputError> {
        let is_full = side.is_some_and(|side| (sheet.rows(), sheet.cols) == (side, side));
        let alphabet = self.syntax.alphabet;
        let is_other = |line: &Line| !alphabet.is_row(&line.text) || width(line) != sheet.cols;
        Ok(sheet.cols > 0
            && ((is_full && self.is_at_square(sheet.cols)?)
                || (self.lines.is_at_closing()?
                    && self.lines.peek(0)?.is_some_and(|line| is_other(line) && (is_full || line.size().is_some())))))
    }

    fn bare_row(&mut self, line: &Line, sheet: &mut Sheet) -> Result<(), InputError> {
        let before = sheet.cells.len();
        self.syntax.alphabet.decode(line, sheet)?;
        let width = sheet.cells.len() - before;
        check_size(1, sheet.cells.len(), self.syntax.most_cells)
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
