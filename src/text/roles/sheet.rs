//! What the reader gives a job: a rectangle of roles, at one byte a cell.

use super::mark_table::MarkTable;
use crate::grid::{Size, check_size};
use crate::text::cells::uneven_row_message;
use crate::text::{InputError, Job, Role};

const COMMENT_BETWEEN_BOARDS: &str = "this comment may part two boards: put a blank line beside \
    it, or a size line above one board";

/// A rectangle of roles, not yet checked against a job's rules.
pub(crate) struct Sheet {
    pub cols: usize,
    /// In reading order. A cave has the digits of its text. Elsewhere 1 is a free cell, and 0 a
    /// forbidden one.
    pub cells: Vec<u8>,
    /// The indices of the start and the target among the cells.
    pub ends: [Option<usize>; 2],
    /// The line of the file on which it starts.
    pub line: usize,
}

impl Sheet {
    /// The sheet of a table whose marks have these `roles`, one for each usage.
    pub(super) fn from_table(
        table: MarkTable,
        roles: &[Role],
        job: Job,
    ) -> Result<Self, InputError> {
        let block = &table.grid.block;
        if let Some(size_line) = block.size {
            size_line.check(table.grid.size())?;
        }
        let ends = find_ends(&table, roles, job)?;
        // Two boards that only a comment parts would have two starts, and so be refused above.
        // Without ends or a size line, nothing tells two such boards from one.
        if let Some(line) = block.inner_comment
            && block.size.is_none()
            && ends == [None, None]
        {
            return Err(InputError::at(line, 1, COMMENT_BETWEEN_BOARDS));
        }
        let (line, _) = block.place(0, 1);
        let (_, cols) = table.grid.size();
        let values: Vec<u8> = roles.iter().map(|&role| cell_value(role, job)).collect();
        Ok(Self {
            cols,
            cells: table.into_cells(&values),
            ends,
            line,
        })
    }

    /// The sheet of rows in which `true` is free.
    pub fn from_flags<R: AsRef<[bool]>>(rows: &[R], most_cells: usize) -> Result<Self, InputError> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        check_size(rows.len(), cols, most_cells).map_err(InputError::new)?;
        let mut cells = Vec::new();
        for (line, row) in (1..).zip(rows) {
            let row = row.as_ref();
            if row.len() != cols {
                let message = uneven_row_message(row.len(), cols, false);
                return Err(InputError::at(line, row.len().min(cols) + 1, message));
            }
            cells.extend(row.iter().map(|&is_free| u8::from(is_free)));
        }
        Ok(Self {
            cols,
            cells,
            ends: [None; 2],
            line: 1,
        })
    }

    pub fn size(&self) -> Size {
        (self.cells.len() / self.cols.max(1), self.cols)
    }
}

/// What stands for a role in [`Sheet::cells`].
fn cell_value(role: Role, job: Job) -> u8 {
    if job != Job::Cave {
        return u8::from(role != Role::Wall);
    }
    match role {
        Role::Wall => 1,
        Role::Start => 2,
        Role::Target => 3,
        Role::Rock => 4,
        _ => 0,
    }
}

/// The cells of the start and the target. Refuses a board that has two of either.
fn find_ends(
    table: &MarkTable,
    roles: &[Role],
    job: Job,
) -> Result<[Option<usize>; 2], InputError> {
    let mut start = None;
    let mut target = None;
    for (usage, role) in table.usages.iter().zip(roles) {
        let (end, name) = match (role, job) {
            (Role::Start, Job::Cave) => (&mut start, "explorer"),
            (Role::Start, _) => (&mut start, "start"),
            (Role::Target, Job::Cave) => (&mut target, "treasure"),
            (Role::Target, _) => (&mut target, "target"),
            _ => continue,
        };
        // Another mark may have the same role, or this one may stand twice.
        let second = if end.is_some() {
            Some(usage.first)
        } else {
            usage.second
        };
        if let Some(index) = second {
            return Err(table.error(index, format!("a second {name}")));
        }
        *end = Some(usage.first);
    }
    Ok([start, target])
}
