//! Lines to puzzles. Any text could be a row here, so titles and size lines need rules of their own.

use std::io::Read;
use std::str::FromStr;

use super::tokens::{self, Names};
use super::{Puzzle, rush};
use crate::grid::{Line, Lines, Remark, check_size, only_entry};
use crate::{Entry, InputError};

/// How a file writes its puzzles. Rush Hour's line of 36 characters is understood in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A start grid, a blank line, and a goal grid.
    #[default]
    StartAndGoal,
    /// One grid, by Rush Hour's rules.
    Rush,
}

impl Puzzle {
    /// The puzzles of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a, notation: Notation) -> impl Iterator<Item = Entry<Self>> {
        let mut reader = Reader { lines: Lines::new(input, 1 << 20), notation, title: None, last_rush_line: None };
        let mut is_first = true;
        std::iter::from_fn(move || {
            let nothing =
                std::mem::take(&mut is_first).then(|| Err(InputError::at(1, 1, "no puzzle: the input is empty")));
            let puzzle = reader.puzzle().transpose().or(nothing)?;
            if puzzle.is_ok() {
                reader.lines.mark_useful();
            }
            Some(Entry { title: reader.title.take().filter(|title| !title.is_empty()), puzzle })
        })
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes(), Notation::default()))
    }
}

type Size = (usize, usize);

struct Reader<'a> {
    lines: Lines<'a>,
    notation: Notation,
    title: Option<String>,
    last_rush_line: Option<usize>,
}

/// `Author: me`. A colon may name a piece, so the space after it is needed.
fn is_note(line: &Line) -> bool {
    line.is_note()
        && line.text.split_once(": ").is_some_and(|(key, _)| key.trim().split(' ').all(|word| word.len() > 1))
}

impl Reader<'_> {
    fn puzzle(&mut self) -> Result<Option<Puzzle>, InputError> {
        let mut first = match self.content()? {
            Some(line) => line,
            None => return Ok(None),
        };
        if self.is_title(&first)? {
            self.title.get_or_insert_with(|| first.text.trim().to_owned());
            first = self.content()?.ok_or_else(|| first.error(1, "a title with no puzzle below it"))?;
        }
        if rush::is_meant(&first) || self.last_rush_line == Some(first.number - 1) {
            self.last_rush_line = Some(first.number);
            let names = rush::one_line(&first).ok_or_else(|| first.error(1, "a Rush Hour line has 36 characters"))?;
            return rush::puzzle(names).map(Some);
        }
        let line = first.number;
        let (start, size) = self.grid(first, None)?;
        if self.notation == Notation::Rush {
            return rush::puzzle(start?).map(Some);
        }
        let Some(first) = self.content()? else {
            start?;
            let message =
                "no goal: a blank line and a goal grid must follow the start (a lone Rush Hour grid needs --rush)";
            return Err(InputError::at(line, 1, message));
        };
        let (goal, _) = self.grid(first, size)?;
        Puzzle::from_grids(&start?, &goal?).map(Some)
    }

    /// The next line that is no remark.
    fn content(&mut self) -> Result<Option<Line>, InputError> {
        while let Some(line) = self.lines.next()? {
            match line.remark() {
                Some(Remark::Title(title)) => self.title = Some(title),
                None if !is_note(&line) => return Ok(Some(line)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// An unmarked title needs a blank line after it, and another width than the grid's.
    fn is_title(&mut self, line: &Line) -> Result<bool, InputError> {
        let is_alone = self.lines.peek(0)?.is_some_and(|next| next.remark() == Some(Remark::Blank));
        if !is_alone || line.size().is_some() || rush::is_meant(line) || self.last_rush_line == Some(line.number - 1) {
            return Ok(false);
        }
        let Some((_, below)) = self.lines.content_below(0)? else { return Ok(false) };
        let is_spaced = tokens::words(below).len() > 1;
        let width = if is_spaced {
            tokens::cells(line).len()
        } else {
            tokens::words(line).iter().flat_map(tokens::letters).count()
        };
        // Two numbers are no goal for a row without any, so they are a size line.
        Ok(width != tokens::cells(below).len()
            || (below.size().is_some() && !line.text.contains(|ch: char| ch.is_ascii_digit())))
    }

    /// Two numbers are a size line, unless the rows below are two spaced cells wide and do not fit that size.
    fn is_size_line(&mut self, line: &Line) -> Result<bool, InputError> {
        let Some((rows, cols)) = line.size().filter(|_| tokens::words(line).len() == 2) else { return Ok(false) };
        let (mut skip, mut below) = (0, 0);
        while let Some(next) = self.lines.peek(skip)?.filter(|_| below <= Puzzle::MAX_CELLS) {
            match next.remark() {
                Some(Remark::Blank) if below > 0 => break,
                Some(_) => {}
                None if tokens::words(next).len() == 2 => below += 1,
                None => break,
            }
            skip += 1;
        }
        Ok(below == 0 || (below, 2) == (rows, cols))
    }

    /// Reads a grid whole, also a bad one, so that the next puzzle starts in the right place. It has `size` unless a
    /// size line of its own says otherwise. The outer error ends the file.
    fn grid(
        &mut self,
        first: Line,
        mut size: Option<Size>,
    ) -> Result<(Result<Names, InputError>, Option<Size>), InputError> {
        let (top, mut rows, is_goal) = (first.number, Vec::new(), size.is_some());
        if self.is_size_line(&first)? {
            size = first.size();
            let (rows, cols) = size.unwrap_or_default();
            check_size(rows, cols, Puzzle::MAX_CELLS).map_err(|message| self.lines.abandon(first.error(1, message)))?;
        } else {
            rows.push(first);
        }
        let mut bytes = 0;
        while let Some(line) = self.lines.next()? {
            let lacks_rows = size.is_some_and(|size| rows.len() < size.0);
            match line.remark() {
                Some(Remark::Comment) => {}
                Some(Remark::Blank) if lacks_rows => {}
                None if !is_note(&line) => {
                    bytes += line.text.len();
                    if rows.len() >= Puzzle::MAX_CELLS || bytes > 1 << 20 {
                        let message = format!("the grid is larger than the limit of {} cells", Puzzle::MAX_CELLS);
                        return Err(self.lines.abandon(line.error(1, message)));
                    }
                    rows.push(line);
                }
                _ => {
                    self.lines.put_back(line);
                    break;
                }
            }
        }
        let names = Names::new(&rows).and_then(|names| match size {
            Some(size) if rows.is_empty() || (names.size() != size && !is_goal) => {
                let (rows, cols) = (rows.len(), names.cols);
                let hint = if (cols, rows) == size { ": rows and columns look swapped" } else { "" };
                Err(InputError::at(
                    top,
                    1,
                    format!("the size line disagrees with the grid, which has {rows} rows of {cols}{hint}"),
                ))
            }
            _ => Ok(names),
        });
        Ok((names, size))
    }
}
