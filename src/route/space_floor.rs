//! Mazes drawn with `#` and spaces, in which a space is a free cell rather than a gap between cells.

use crate::grid::{Dialect, Line, Lines, Remark, Sheet, Syntax, check_size};
use crate::{InputError, Note};

pub(super) const SPACE_FLOOR: Dialect = Dialect { starts, read };

/// Rows are held until their kind is clear. Counting each as at least this wide bounds their number as well.
const NARROWEST: usize = 1 << 10;

fn is_row(line: &Line) -> bool {
    let letters = line.text.bytes().filter(u8::is_ascii_alphabetic).take(3).count();
    line.remark().is_none()
        && line.text.trim_end().bytes().all(|byte| byte == b'#' || byte == b' ' || byte.is_ascii_alphabetic())
        && (letters <= 2 || line.text.contains("##"))
}

/// The number of rows after `skip` lines. A row of nothing but floor counts if it is as wide as its neighbours.
fn height(lines: &mut Lines<'_>, skip: usize, most_cells: usize) -> Result<usize, InputError> {
    let (mut height, mut width, mut cells) = (0, 0, 0);
    for ahead in 0.. {
        match lines.peek(skip + ahead)? {
            Some(line) if is_row(line) && cells <= most_cells => {
                (height, width, cells) = (ahead + 1, line.text.len(), cells + line.text.len().max(NARROWEST));
                lines.mark_useful();
            }
            Some(line) if width > 0 && line.remark() == Some(Remark::Blank) && line.text.len() == width => {}
            _ => break,
        }
    }
    Ok(height)
}

fn marked_columns(line: &Line) -> Vec<usize> {
    line.text.trim_end().bytes().enumerate().filter(|&(_, byte)| byte != b' ').map(|(column, _)| column).collect()
}

/// Spaces are floor in a grid that has no `.`, unless they part the cells evenly and alike in every row.
fn starts(lines: &mut Lines<'_>, skip: usize) -> Result<bool, InputError> {
    let letters = lines.peek(skip)?.map_or(0, |line| line.text.bytes().filter(u8::is_ascii_alphabetic).count());
    // `## My maze` is a heading, and so is a lone `# A`.
    if letters > 2 || lines.peek(skip)?.is_none_or(|line| !line.text.contains(['#', ' '])) {
        return Ok(false);
    }
    let height = height(lines, skip, super::Map::MAX_CELLS)?;
    let goes_on = |line: &Line| line.remark().is_none() && line.text.contains(['.', '#']);
    if height == 0 || lines.peek(skip + height)?.is_some_and(goes_on) {
        return Ok(false);
    }
    let Some(first) = lines.peek(skip)? else { return Ok(false) };
    let (columns, is_heading) =
        (marked_columns(first), height == 1 && (letters != 2 || !first.text.trim_end().ends_with('#')));
    let mut is_even = columns.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
    for row in 1..height {
        is_even = is_even && lines.peek(skip + row)?.is_some_and(|line| marked_columns(line) == columns);
    }
    Ok(!is_even && !is_heading)
}

fn read(lines: &mut Lines<'_>, syntax: &Syntax, size: Option<(usize, usize)>) -> Result<Sheet, InputError> {
    let mut rows = Vec::new();
    for _ in 0..height(lines, 0, syntax.most_cells)? {
        rows.extend(lines.next()?);
    }
    let drawn = || rows.iter().map(|row| row.text.trim_end()).filter(|row| !row.is_empty());
    let indent = drawn().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let end = drawn().map(str::len).max().unwrap_or(0);
    // Editors drop trailing spaces and documents add leading ones, so only a size line can put floor in the margins.
    let columns = match size {
        Some((_, cols)) if cols >= end => 0..cols,
        _ => indent..end,
    };
    let mut sheet = Sheet { cols: columns.len(), ..Sheet::new(rows[0].number) };
    check_size(rows.len(), sheet.cols, syntax.most_cells).map_err(|cause| lines.abandon(rows[0].error(1, cause)))?;
    for row in &rows {
        let marks = row.text.trim_end().as_bytes();
        for column in columns.clone() {
            let mark = marks.get(column).map_or('.', |&mark| if mark == b' ' { '.' } else { mark.into() });
            syntax.alphabet.add_cell(mark, (row.number, column + 1), &mut sheet)?;
        }
    }
    let marks = |row: &str| row.bytes().filter(|&byte| byte != b' ').count();
    if drawn().all(|row| marks(row) == marks(rows[0].text.trim_end())) {
        sheet.notes.push(Note::new("spaces are taken as free cells, not as gaps between cells"));
    }
    Ok(sheet)
}
