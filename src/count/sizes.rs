//! Files in which each line is the size of a full board.

use std::io::Read;

use crate::grid::{Caption, CaseCount, Gap, Line, Lines, Remark, Source};
use crate::{InputError, Note};

/// Makes a puzzle of a full board's rows and columns.
pub(crate) type Full<P> = fn(usize, usize) -> Result<P, InputError>;

pub(super) struct Sizes<'a, P> {
    full: Full<P>,
    lines: Lines<'a>,
    case_count: Option<CaseCount>,
    /// Whether the first line could as well have been a square.
    is_count_in_doubt: bool,
    has_begun: bool,
}

fn size(line: &Line) -> Option<(usize, usize)> {
    line.size().or(line.lone_number().map(|side| (side, side)))
}

impl<'a, P> Sizes<'a, P> {
    pub fn new(input: impl Read + 'a, full: Full<P>) -> Self {
        Self { full, lines: Lines::new(input, 1 << 16), case_count: None, is_count_in_doubt: false, has_begun: false }
    }

    /// A first lone number is that of the cases if a pair follows it, or exactly that many squares.
    fn is_case_count(&mut self, cases: usize) -> Result<bool, InputError> {
        let (mut skip, mut squares) = (1, 0);
        while squares <= cases
            && let Some((at, line)) = self.lines.content_below(skip)?.filter(|(_, line)| size(line) != Some((0, 0)))
        {
            if line.size().is_some() && squares == 0 {
                return Ok(true);
            }
            (skip, squares) = (at + 1, squares + 1);
        }
        self.is_count_in_doubt = squares == cases;
        Ok(self.is_count_in_doubt)
    }
}

impl<P> Source for Sizes<'_, P> {
    type Puzzle = P;

    fn gap(&mut self, gap: &mut Gap) -> Result<bool, InputError> {
        while let Some(line) = self.lines.peek(0)? {
            let is_heading = !line.text.contains(|ch: char| ch.is_ascii_digit() || ch == '#' || ch == '.');
            let (is_first, line_number) = (!self.has_begun && self.case_count.is_none(), line.number);
            match (line.remark(), size(line), line.lone_number()) {
                (Some(Remark::Title(text)), ..) => gap.add(Caption::Marked, &text),
                (Some(Remark::Blank), ..) => gap.add_blank(),
                (Some(Remark::Comment), ..) => {}
                (None, Some((0, 0)), _) => return Ok(false),
                (None, _, Some(cases)) if is_first && self.is_case_count(cases)? => {
                    self.case_count = Some(CaseCount { line: line_number, cases });
                }
                (None, None, _) if !self.has_begun && is_heading => {}
                _ => return Ok(true),
            }
            self.lines.next()?;
        }
        Ok(false)
    }

    fn puzzle(&mut self, notes: &mut Vec<Note>) -> Result<P, InputError> {
        self.has_begun = true;
        if std::mem::take(&mut self.is_count_in_doubt) {
            notes.push(Note::new("the first number is taken as the number of cases, not as the side of a square"));
        }
        let line = self.lines.next()?.expect("the gap ended at a line");
        let (rows, cols) = size(&line).ok_or_else(|| line.error(1, "expected two numbers: rows and columns"))?;
        let board =
            (self.full)(rows, cols).map_err(|error| line.error(1, error.message()).settled_by(error.setting()))?;
        self.lines.mark_useful();
        Ok(board)
    }

    fn bytes_read(&self) -> usize {
        self.lines.bytes_read
    }

    fn case_count(&self) -> Option<CaseCount> {
        self.case_count
    }
}
