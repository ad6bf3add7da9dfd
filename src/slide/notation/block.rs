//! The lines of one grid of names, and the size line above them. Any text could be a row, so sizes need care.

use super::passages::is_passage;
use super::tiles;
use crate::InputError;
use crate::grid::{Line, Lines, Remark, check_size};
use crate::slide::tokens::{self, MOST_CELLS, Names};

type Size = (usize, usize);

/// More text than this holds no grid that fits the limit on cells.
const MOST_BYTES: usize = 1 << 20;

pub(super) struct Block {
    pub names: Names,
    /// The other reading, if the size line could as well be the first row of a grid two wide.
    pub with_size_line: Option<Names>,
    /// What a size line or an array says the size is.
    pub size: Option<Size>,
}

impl Block {
    pub fn exactly(names: Names) -> Self {
        Self { size: Some(names.size()), names, with_size_line: None }
    }
}

/// `Author: me`. A colon may name a piece, so the space after it is needed.
pub(super) fn is_note(line: &Line) -> bool {
    line.is_note()
        && line.text.split_once(": ").is_some_and(|(key, _)| key.trim().split(' ').all(|word| word.len() > 1))
}

/// The number that is all there is on a line.
pub(super) fn lone_number(line: &Line) -> Option<usize> {
    match &tokens::words(line)[..] {
        [word] => word.number(),
        _ => None,
    }
}

/// Whether the next line is a size line. Two numbers are one, unless the rows below are two spaced cells wide and do not
/// fit that size.
fn is_size_line(lines: &mut Lines<'_>, start: Option<&Block>) -> Result<bool, InputError> {
    let Some((rows, cols)) = lines.peek(0)?.filter(|line| tokens::words(line).len() == 2).and_then(Line::size) else {
        return Ok(false);
    };
    let (mut skip, mut below, mut is_above_other) = (1, 0, false);
    while let Some(next) = lines.peek(skip)?.filter(|_| below <= MOST_CELLS) {
        match next.remark() {
            Some(Remark::Blank) if below > 0 => break,
            Some(_) => {}
            None if below > 0 && is_passage(next) => break,
            None if below == rows && next.size() == Some((0, 0)) => break,
            None if tokens::words(next).len() == 2 && !is_note(next) => below += 1,
            None => {
                is_above_other = true;
                break;
            }
        }
        skip += 1;
    }
    let is_whole_goal = !is_above_other && start.is_some_and(|start| start.names.size() == (1, 2));
    Ok((below == 0 && !is_whole_goal) || (below, 2) == (rows, cols))
}

/// The side that the next line gives, if it is a lone number above a square of that side, whole or on one line.
pub(super) fn side_at(lines: &mut Lines<'_>) -> Result<Option<usize>, InputError> {
    let Some((Some(side), own_width)) = lines.peek(0)?.map(|line| (lone_number(line), tokens::cells(line).len()))
    else {
        return Ok(None);
    };
    let Some((at, below)) = lines.content_below(1)? else { return Ok(None) };
    let width = tokens::cells(below).len();
    let is_square = width == side || tiles::one_line(below).is_some_and(|line| line.square.cols == side);
    // Two numbers below a 2 begin its square only if just one more row of two follows. Otherwise they are a size.
    if below.size().is_some() {
        let is_pair =
            |line: &Line| line.remark().is_none() && tokens::words(line).len() == 2 && line.size() != Some((0, 0));
        if !lines.peek(at + 1)?.is_some_and(is_pair) || lines.peek(at + 2)?.is_some_and(is_pair) {
            return Ok(None);
        }
    }
    Ok((side > 1 && width != own_width && is_square).then_some(side))
}

/// Reads a grid whole, also a bad one, so that the next puzzle starts in the right place. A goal has the size of its
/// `start`, unless a size line of its own says otherwise. With `is_line_enough`, one line of tiles is a whole grid.
pub(super) fn read(lines: &mut Lines<'_>, start: Option<&Block>, is_line_enough: bool) -> Result<Block, InputError> {
    let (mut size, mut size_line, top) =
        (start.and_then(|start| start.size), None, lines.peek(0)?.map_or(1, |line| line.number));
    let side = side_at(lines)?;
    if let Some(side) = side {
        size = Some((side, side));
        lines.next()?;
    } else if is_size_line(lines, start)? {
        size_line = lines.next()?;
        size = size_line.as_ref().and_then(Line::size);
    }
    let has_own_size = side.is_some() || size_line.is_some();
    if let Some((rows, cols)) = size {
        check_size(rows, cols, MOST_CELLS).map_err(|message| lines.abandon(InputError::at(top, 1, message)))?;
    }
    let rows = read_rows(lines, size, side.is_some(), is_line_enough)?;
    let mut names = Names::new(&rows, size.is_some_and(|(_, cols)| cols == 1))?;
    if let [row] = &rows[..]
        && let Some(line) = tiles::one_line(row).filter(|line| size == Some(line.square.size()))
    {
        names = line.square;
    }
    if let Some(size) = size.filter(|&size| rows.is_empty() || (has_own_size && names.size() != size)) {
        let (rows, cols) = (rows.len(), names.cols);
        let hint = if (cols, rows) == size { ": rows and columns look swapped" } else { "" };
        return Err(InputError::at(
            top,
            1,
            format!("the size line disagrees with the grid, which has {rows} rows of {cols}{hint}"),
        ));
    }
    let is_spaced_pair = names.cols == 2 && tokens::words(&rows[0]).len() == 2;
    let with_size_line =
        size_line.filter(|_| is_spaced_pair).and_then(|line| Names::new([&line].into_iter().chain(&rows), false).ok());
    Ok(Block { names, with_size_line, size })
}

fn read_rows(
    lines: &mut Lines<'_>,
    size: Option<Size>,
    is_square: bool,
    is_line_enough: bool,
) -> Result<Vec<Line>, InputError> {
    let (mut rows, mut bytes) = (Vec::<Line>::new(), 0);
    loop {
        let lacks_rows = size.is_some_and(|size| rows.len() < size.0);
        if let Some(first) = rows.first() {
            let is_full = size.is_some() && !lacks_rows;
            let is_one_line =
                (is_line_enough || size.is_some_and(|size| size.0 > 1)) && tiles::one_line(first).is_some();
            let is_other_width =
                lines.peek(0)?.is_some_and(|line| tokens::cells(line).len() != tokens::cells(first).len());
            if is_one_line
                || lines.peek(0)?.is_some_and(is_passage)
                || (is_full && (is_square || side_at(lines)?.is_some()))
                || ((is_full || is_other_width) && lines.is_at_closing()?)
            {
                return Ok(rows);
            }
        }
        let is_comment = tiles::is_at_comment(lines)? && rows.iter().all(tiles::is_numbers);
        let Some(line) = lines.next()? else { return Ok(rows) };
        match line.remark() {
            Some(Remark::Comment) => {}
            Some(Remark::Blank) if lacks_rows => {}
            None if is_comment => {}
            None if !is_note(&line) => {
                bytes += line.text.len();
                if rows.len() >= MOST_CELLS || bytes > MOST_BYTES {
                    let message = format!("the grid is larger than the limit of {MOST_CELLS} cells");
                    return Err(lines.abandon(line.error(1, message)));
                }
                rows.push(line);
            }
            _ => {
                lines.put_back(line);
                return Ok(rows);
            }
        }
    }
}
