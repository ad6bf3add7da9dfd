//! Chess squares, and files whose every line is a pair of them on an open board.

use super::Map;
use crate::grid::{Caption, CaseCount, Gap, Line, Lines, Remark, Source, placed_words};
use crate::{Cell, InputError, Note, Setting};

pub(crate) const CHESSBOARD: (usize, usize) = (8, 8);

/// The file from 0, and the rank from 1, of a name such as `e2`.
fn file_and_rank(name: &str) -> Option<(usize, usize)> {
    let (file, rank) = name.split_at_checked(1)?;
    let file = file.chars().next()?.to_digit(36)?.checked_sub(10)?;
    rank.starts_with(|ch: char| ch.is_ascii_digit()).then(|| Some((file as usize, rank.parse().ok()?)))?
}

pub(crate) fn is_square(name: &str) -> bool {
    file_and_rank(name).is_some_and(|(_, rank)| rank > 0)
}

impl Map {
    /// The cell of a chess square such as `e2`. Files run from `a` on the left, and ranks from 1 at the bottom.
    pub fn square(&self, name: &str) -> Result<Cell, InputError> {
        let (rows, cols) = self.size();
        match file_and_rank(name) {
            Some((file, rank @ 1..)) if file < cols && rank <= rows => Ok(Cell::new(rows - rank, file)),
            Some((_, 1..)) => {
                Err(InputError::new(format!("{name} is off the board, which has {rows} rows and {cols} columns")))
            }
            _ => Err(InputError::new(format!("{name:?} is no square: expected a letter and a number, as in e2"))),
        }
    }
}

/// The two squares of `e2 e4`, `e2-e4` or `e2e4`, each after its column.
fn pair(line: &Line) -> Option<[(usize, &str); 2]> {
    let words: Vec<_> = placed_words(&line.text, ",;-\"").take(3).collect();
    let pair = match words[..] {
        [from, to] => [from, to],
        [(column, both)] => {
            let middle = both.rfind(|ch: char| ch.is_ascii_alphabetic())?;
            [(column, &both[..middle]), (column + middle, &both[middle..])]
        }
        _ => return None,
    };
    pair.iter().all(|(_, name)| file_and_rank(name).is_some()).then_some(pair)
}

/// Whether the file holds pairs: the first comes within its first lines, and no grid comes before or right after it.
pub(super) fn is_meant(lines: &mut Lines<'_>) -> Result<bool, InputError> {
    /// Room for a title, a table's heading and a number of cases.
    const HEADINGS: usize = 3;
    let is_drawn = |line: &Line| line.text.trim_start().starts_with(['.', '#', '[']) || line.size().is_some();
    let mut skip = 0;
    for _ in 0..=HEADINGS {
        match lines.content_below(skip)? {
            Some((at, line)) if pair(line).is_some() => {
                let is_more = |(_, next): (usize, &Line)| pair(next).is_some() || !next.text.contains(['.', '#']);
                return Ok(lines.content_below(at + 1)?.is_none_or(is_more));
            }
            Some((at, line)) if !is_drawn(line) => skip = at + 1,
            _ => break,
        }
    }
    Ok(false)
}

pub(super) struct Pairs<'a> {
    lines: Lines<'a>,
    size: (usize, usize),
    case_count: Option<CaseCount>,
    has_begun: bool,
}

impl<'a> Pairs<'a> {
    pub fn new(lines: Lines<'a>, size: (usize, usize)) -> Self {
        Self { lines, size, case_count: None, has_begun: false }
    }
}

impl Source for Pairs<'_> {
    type Puzzle = Map;

    /// A pair is its own title.
    fn gap(&mut self, gap: &mut Gap) -> Result<bool, InputError> {
        while !self.lines.is_at_closing()?
            && let Some(line) = self.lines.peek(0)?
        {
            match (line.remark(), pair(line), line.lone_number()) {
                (None, Some([(_, from), (_, to)]), _) => {
                    gap.add_blank();
                    gap.add(Caption::Marked, &format!("{from} {to}"));
                    return Ok(true);
                }
                (Some(Remark::Blank | Remark::Comment | Remark::Title(_)), ..) => {}
                _ if self.has_begun => return Ok(true),
                (.., cases) => {
                    self.case_count = cases.map(|cases| CaseCount { line: line.number, cases }).or(self.case_count)
                }
            }
            self.lines.next()?;
        }
        Ok(false)
    }

    fn puzzle(&mut self, _: &mut Vec<Note>) -> Result<Map, InputError> {
        self.has_begun = true;
        let line = self.lines.next()?.expect("the gap ended at a line");
        let [from, to] = pair(&line).ok_or_else(|| line.error(1, "expected two squares, such as e2 e4"))?;
        let mut map = Map::open(self.size.0, self.size.1)?;
        let end = |(column, name): (usize, &str)| {
            map.square(name).map_err(|error| {
                line.error(column, error.message()).settled_by(is_square(name).then_some(Setting::Size))
            })
        };
        map.marks = [Some(end(from)?), Some(end(to)?)];
        self.lines.mark_useful();
        Ok(map)
    }

    fn bytes_read(&self) -> usize {
        self.lines.bytes_read
    }

    fn case_count(&self) -> Option<CaseCount> {
        self.case_count
    }
}
