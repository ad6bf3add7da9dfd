//! A grid as one byte a cell, with a list of the marks that it has.
//!
//! A board may have 2^28 cells, but it has few different marks, and nearly all its cells have one
//! of two: floor and wall. So both passes over the cells go in runs. A run that has only those two
//! marks is handled with vector instructions, and only the others cell by cell.

use crate::text::{CellGrid, InputError};

/// The cells of a run. Much shorter runs would leave the vector loops little to do, and much longer
/// ones would send more cells down the slow path with each rare mark.
const RUN_LENGTH: usize = 512;

/// An ASCII character other than NUL is its own code. Other marks are numbered from here, as they
/// turn up. So no mark has the code 0.
const FIRST_LONG_CODE: usize = 128;

/// One of the different marks of a grid, and where it stands.
pub(super) struct MarkUsage {
    pub mark: String,
    code: u8,
    /// The index of its first cell in reading order.
    pub first: usize,
    /// That of its second, if it stands more than once.
    pub second: Option<usize>,
}

impl MarkUsage {
    pub fn is_repeated(&self) -> bool {
        self.second.is_some()
    }

    /// Whether it is an ASCII letter that stands once, as the mark of an end does.
    pub fn is_lone_letter(&self) -> bool {
        let is_letter = matches!(self.mark.as_bytes(), [byte] if byte.is_ascii_alphabetic());
        is_letter && !self.is_repeated()
    }
}

/// The marks of a grid.
pub(super) struct MarkTable {
    /// Only its size and the places of its cells may be asked for, since its text may be gone.
    pub grid: CellGrid,
    /// The code of each cell's mark, in reading order.
    codes: Vec<u8>,
    /// In the order in which the marks first stand.
    pub usages: Vec<MarkUsage>,
}

impl MarkTable {
    pub fn new(mut grid: CellGrid) -> Result<Self, InputError> {
        let (_, cols) = grid.size();
        let mut long_marks = Vec::new();
        let codes = match grid.block.take_plain_cells(cols) {
            Some(codes) => codes,
            None => encode(&grid, &mut long_marks)?,
        };
        let usages = list_usages(&codes, &long_marks);
        Ok(Self {
            grid,
            codes,
            usages,
        })
    }

    /// An error at the cell that has this index in reading order.
    pub fn error(&self, index: usize, message: String) -> InputError {
        let (line, column) = self.grid.place(index);
        InputError::at(line, column, message)
    }

    /// The cells, each replaced by the value of its mark. `values` has one for each usage.
    pub fn into_cells(mut self, values: &[u8]) -> Vec<u8> {
        let mut value_of = [0; 256];
        for (usage, &value) in self.usages.iter().zip(values) {
            value_of[usize::from(usage.code)] = value;
        }
        let [first, second] = common_codes(&self.usages);
        let first_value = value_of[usize::from(first)];
        let second_value = value_of[usize::from(second)];
        for run in self.codes.chunks_mut(RUN_LENGTH) {
            if has_only(run, [first, second]) {
                for cell in run {
                    *cell = if *cell == first {
                        first_value
                    } else {
                        second_value
                    };
                }
            } else {
                for cell in run {
                    *cell = value_of[usize::from(*cell)];
                }
            }
        }
        self.codes
    }
}

/// The code of each cell. The marks that are not their own code are added to `long_marks`.
fn encode(grid: &CellGrid, long_marks: &mut Vec<String>) -> Result<Vec<u8>, InputError> {
    let (rows, cols) = grid.size();
    let mut codes = Vec::with_capacity(rows * cols);
    for (row, cells) in grid.rows() {
        for (column, mark) in cells {
            let Some(code) = code_of(&mark, long_marks) else {
                let message = "the grid has too many different marks";
                return Err(grid.block.error(row, column, message));
            };
            codes.push(code);
        }
    }
    Ok(codes)
}

/// The code of a mark, or `None` if it is new and the codes have run out.
fn code_of(mark: &str, long_marks: &mut Vec<String>) -> Option<u8> {
    if let [ascii @ 1..=127] = mark.as_bytes() {
        return Some(*ascii);
    }
    let index = match long_marks.iter().position(|known| known == mark) {
        Some(index) => index,
        None => {
            long_marks.push(mark.into());
            long_marks.len() - 1
        }
    };
    u8::try_from(FIRST_LONG_CODE + index).ok()
}

fn mark_of(code: u8, long_marks: &[String]) -> String {
    match usize::from(code).checked_sub(FIRST_LONG_CODE) {
        Some(index) => long_marks[index].clone(),
        None => char::from(code).into(),
    }
}

/// Whether a run has only these two codes. It never stops early, so that it can be vectorised.
fn has_only(run: &[u8], [first, second]: [u8; 2]) -> bool {
    run.iter().fold(true, |has_only, &code| {
        has_only & ((code == first) | (code == second))
    })
}

/// The codes of the first two marks that stand more than once. The code 0, which no mark has,
/// fills in for a missing one.
fn common_codes(usages: &[MarkUsage]) -> [u8; 2] {
    let mut repeated = usages
        .iter()
        .filter(|usage| usage.is_repeated())
        .map(|usage| usage.code);
    [repeated.next().unwrap_or(0), repeated.next().unwrap_or(0)]
}

/// Finds the first two cells of each mark.
fn list_usages(codes: &[u8], long_marks: &[String]) -> Vec<MarkUsage> {
    let mut usages: Vec<MarkUsage> = Vec::new();
    let mut is_repeated = [false; 256];
    let mut common = [0; 2];
    for (start, run) in (0..).step_by(RUN_LENGTH).zip(codes.chunks(RUN_LENGTH)) {
        if has_only(run, common) {
            continue;
        }
        for (index, &code) in (start..).zip(run) {
            if is_repeated[usize::from(code)] {
                continue;
            }
            if let Some(usage) = usages.iter_mut().find(|usage| usage.code == code) {
                usage.second = Some(index);
                is_repeated[usize::from(code)] = true;
            } else {
                usages.push(MarkUsage {
                    mark: mark_of(code, long_marks),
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
