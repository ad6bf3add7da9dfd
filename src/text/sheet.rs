//! A board at a byte a cell: first as the marks that it was written in, and then as their roles.

use super::cells::{Grid, uneven_row};
use super::marks::Role;
use super::{InputError, Job};
use crate::grid::{Size, check_size};

/// Cells are compared with the common marks in runs of this many, which the compiler does with vector instructions.
const RUN: usize = 512;

/// Where a mark stands, in reading order.
pub(super) struct Usage {
    pub mark: String,
    code: u8,
    pub first: usize,
    pub second: Option<usize>,
}

impl Usage {
    pub fn is_lone_letter(&self) -> bool {
        self.second.is_none()
            && self
                .mark
                .parse::<char>()
                .is_ok_and(|ch| ch.is_ascii_alphabetic())
    }
}

/// The marks of a grid. An ASCII character is its own code, and other marks have the codes from 128.
pub(super) struct Table {
    pub grid: Grid,
    codes: Vec<u8>,
    /// In the order in which the marks first stand.
    pub usages: Vec<Usage>,
}

impl Table {
    pub fn new(mut grid: Grid) -> Result<Self, InputError> {
        let (rows, cols) = grid.size();
        let mut long_marks: Vec<String> = Vec::new();
        let mut codes = Vec::new();
        if grid.block.is_plain && grid.block.rows().all(|row| row.len() == cols) {
            // The text is the table, once any line feeds are gone.
            codes = std::mem::take(&mut grid.block.text).into_bytes();
            if codes.len() > rows * cols {
                (1..rows).for_each(|row| {
                    codes.copy_within(row * (cols + 1)..row * (cols + 1) + cols, row * cols)
                });
                codes.truncate(rows * cols);
            }
        } else {
            codes.reserve_exact(rows * cols);
            for (row, cells) in grid.rows() {
                for (column, mark) in cells {
                    let code = code_of(&mark, &mut long_marks);
                    codes.push(code.ok_or_else(|| {
                        grid.block
                            .error(row, column, "the grid has too many different marks")
                    })?);
                }
            }
        }
        let usages = census(&codes, &long_marks);
        Ok(Self {
            grid,
            codes,
            usages,
        })
    }

    pub fn error(&self, index: usize, message: String) -> InputError {
        let (line, column) = self.grid.place(index);
        InputError::at(line, column, message)
    }

    /// `roles` are those of the usages.
    pub fn into_sheet(mut self, roles: &[Role], job: Job) -> Result<Sheet, InputError> {
        self.grid
            .block
            .size
            .map_or(Ok(()), |stated| stated.check(self.grid.size()))?;
        let mut ends = [None; 2];
        let mut new_codes = [0; 256];
        for (usage, &role) in self.usages.iter().zip(roles) {
            new_codes[usize::from(usage.code)] = Sheet::code(role, job);
            let Some(end) = [Role::Start, Role::Target]
                .iter()
                .position(|&end| end == role)
            else {
                continue;
            };
            if let Some(second) = ends[end]
                .replace(usage.first)
                .map(|_| usage.first)
                .or(usage.second)
            {
                let names = if job == Job::Cave {
                    ["explorer", "treasure"]
                } else {
                    ["start", "target"]
                };
                return Err(self.error(second, format!("a second {}", names[end])));
            }
        }
        // Two boards that only a comment parts would have two starts. Without a start, nothing tells one from two.
        if let (Some(line), None, [None, None]) =
            (self.grid.block.inner_comment, self.grid.block.size, ends)
        {
            let message = "this comment may part two boards: put a blank line beside it, or a size line above one board";
            return Err(InputError::at(line, 1, message));
        }
        let [common, other] = common_codes(&self.usages);
        let (for_common, for_other) = (
            new_codes[usize::from(common)],
            new_codes[usize::from(other)],
        );
        for run in self.codes.chunks_mut(RUN) {
            if has_only(run, [common, other]) {
                run.iter_mut().for_each(|code| {
                    *code = if *code == common {
                        for_common
                    } else {
                        for_other
                    }
                });
            } else {
                run.iter_mut()
                    .for_each(|code| *code = new_codes[usize::from(*code)]);
            }
        }
        Ok(Sheet {
            cols: self.grid.size().1,
            cells: self.codes,
            ends,
            line: self.grid.block.place(0, 1).0,
        })
    }
}

fn code_of(mark: &str, long_marks: &mut Vec<String>) -> Option<u8> {
    if let [ascii] = mark.as_bytes() {
        return Some(*ascii);
    }
    let at = long_marks
        .iter()
        .position(|known| known == mark)
        .unwrap_or_else(|| {
            long_marks.push(mark.into());
            long_marks.len() - 1
        });
    u8::try_from(128 + at).ok()
}

fn has_only(run: &[u8], [first, second]: [u8; 2]) -> bool {
    run.iter().fold(true, |has_only, &code| {
        has_only & ((code == first) | (code == second))
    })
}

/// The first two marks that stand more than once. No mark has the code 0, which fills in for a missing one.
fn common_codes(usages: &[Usage]) -> [u8; 2] {
    let mut repeated = usages
        .iter()
        .filter(|usage| usage.second.is_some())
        .map(|usage| usage.code);
    [repeated.next().unwrap_or(0), repeated.next().unwrap_or(0)]
}

fn census(codes: &[u8], long_marks: &[String]) -> Vec<Usage> {
    let mut usages: Vec<Usage> = Vec::new();
    let mut is_repeated = [false; 256];
    let mut common = [0; 2];
    for (start, run) in (0..).step_by(RUN).zip(codes.chunks(RUN)) {
        if has_only(run, common) {
            continue;
        }
        for (index, &code) in (start..).zip(run) {
            if is_repeated[usize::from(code)] {
                continue;
            } else if let Some(usage) = usages.iter_mut().find(|usage| usage.code == code) {
                usage.second = Some(index);
                is_repeated[usize::from(code)] = true;
            } else {
                let long_mark = usize::from(code)
                    .checked_sub(128)
                    .map(|at| long_marks[at].clone());
                let mark = long_mark.unwrap_or_else(|| char::from(code).into());
                usages.push(Usage {
                    mark,
                    code,
                    first: index,
                    second: None,
                });
            }
        }
        common = common_codes(&usages);
    }
    usages
}

/// A rectangle of roles, not yet checked against a job's rules.
pub(crate) struct Sheet {
    pub cols: usize,
    /// In a cave, the digits of its text. Elsewhere 1 is a free cell, and 0 a forbidden one.
    pub cells: Vec<u8>,
    /// Where the start and the target are, in reading order.
    pub ends: [Option<usize>; 2],
    /// The line on which it starts.
    pub line: usize,
}

impl Sheet {
    fn code(role: Role, job: Job) -> u8 {
        match (job, role) {
            (Job::Cave, Role::Wall) => 1,
            (Job::Cave, Role::Start) => 2,
            (Job::Cave, Role::Target) => 3,
            (Job::Cave, Role::Rock) => 4,
            (Job::Cave, _) | (_, Role::Wall) => 0,
            _ => 1,
        }
    }

    pub fn size(&self) -> Size {
        (self.cells.len() / self.cols.max(1), self.cols)
    }

    /// Copies rows in which `true` is free.
    pub fn from_flags<R: AsRef<[bool]>>(rows: &[R], most_cells: usize) -> Result<Self, InputError> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        check_size(rows.len(), cols, most_cells).map_err(InputError::new)?;
        let mut cells = Vec::new();
        for (line, row) in (1..).zip(rows) {
            let row = row.as_ref();
            if row.len() != cols {
                return Err(InputError::at(
                    line,
                    row.len().min(cols) + 1,
                    uneven_row(row.len(), cols, false),
                ));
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
}
