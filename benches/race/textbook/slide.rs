//! Breadth-first search by single steps, on boards of up to 64 cells and 16 pieces.
//!
//! A position lists the *anchor* of each piece, which is its first cell in reading order. Pieces of
//! one shape that the goal does not name are interchangeable, so their anchors are kept sorted.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashSet;

const MOST_CELLS: usize = 64;
const MOST_PIECES: usize = 16;

type Position = [u8; MOST_PIECES];
type Rows = [Vec<String>];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    /// The anchor that the goal asks for, if it names the piece.
    goal: Option<u8>,
    /// For each anchor, the cells that the piece covers there, as bits; 0 where it does not fit.
    cells_at: [u64; MOST_CELLS],
    start: u8,
}

pub struct Board {
    /// Sorted, so that interchangeable pieces are neighbours.
    pieces: Vec<Piece>,
    /// For each piece, those that are interchangeable with it.
    equals: Vec<Range<usize>>,
    /// For each cell, the cells beside it.
    neighbours: Vec<Vec<u8>>,
}

/// The rows and columns of each piece's cells, by its name.
fn cells_by_name(rows: &Rows) -> BTreeMap<&str, Vec<(usize, usize)>> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (row, names) in rows.iter().enumerate() {
        for (col, name) in names.iter().enumerate() {
            if name != "." && name != "#" {
                cells.entry(name.as_str()).or_default().push((row, col));
            }
        }
    }
    cells
}

/// The cells that a piece covers when it is moved to `anchor`, if it fits there.
fn placed(cells: &[(usize, usize)], anchor: usize, rows: &Rows) -> Option<u64> {
    let width = rows[0].len();
    let (first_row, first_col) = cells[0];
    let mut covered = 0;
    for &(row, col) in cells {
        let row = row - first_row + anchor / width;
        let col = (col + anchor % width).checked_sub(first_col)?;
        if rows.get(row)?.get(col)? == "#" {
            return None;
        }
        covered |= 1 << (row * width + col);
    }
    Some(covered)
}

fn neighbours(cell: usize, height: usize, width: usize) -> Vec<u8> {
    let is_beside = |&other: &usize| {
        let rows_apart = (cell / width).abs_diff(other / width);
        let cols_apart = (cell % width).abs_diff(other % width);
        rows_apart + cols_apart == 1
    };
    (0..height * width)
        .filter(is_beside)
        .map(|other| other as u8)
        .collect()
}

impl Board {
    pub fn new(start: &Rows, goal: &Rows) -> Self {
        let height = start.len();
        let width = start[0].len();
        let anchor_of = |cells: &[(usize, usize)]| (cells[0].0 * width + cells[0].1) as u8;
        let goal_cells = cells_by_name(goal);
        let mut pieces = Vec::new();
        for (name, cells) in cells_by_name(start) {
            pieces.push(Piece {
                goal: goal_cells.get(name).map(|cells| anchor_of(cells)),
                cells_at: std::array::from_fn(|anchor| placed(&cells, anchor, start).unwrap_or(0)),
                start: anchor_of(&cells),
            });
        }
        pieces.sort();

        let mut equals = Vec::new();
        for run in
            pieces.chunk_by(|one, other| one.goal == other.goal && one.cells_at == other.cells_at)
        {
            let range = equals.len()..equals.len() + run.len();
            equals.resize(range.end, range);
        }
        let neighbours = (0..height * width)
            .map(|cell| neighbours(cell, height, width))
            .collect();
        Self {
            pieces,
            equals,
            neighbours,
        }
    }

    pub fn fewest_steps(&self) -> Option<u64> {
        self.search(|position| {
            let mut anchors = self.pieces.iter().zip(position);
            anchors.all(|(piece, &anchor)| piece.goal.is_none_or(|goal| goal == anchor))
        })
    }

    /// How many positions can be reached from the start.
    pub fn count_positions(&self) -> u64 {
        let mut count = 0;
        self.search(|_| {
            count += 1;
            false
        });
        count
    }

    /// The steps to the nearest position that is wanted.
    fn search(&self, mut is_wanted: impl FnMut(&Position) -> bool) -> Option<u64> {
        let mut start = [0; MOST_PIECES];
        for (number, piece) in self.pieces.iter().enumerate() {
            start[number] = piece.start;
        }
        let mut seen = FxHashSet::from_iter([u128::from_le_bytes(start)]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((position, steps)) = queue.pop_front() {
            if is_wanted(&position) {
                return Some(steps);
            }
            self.for_each_step(&position, |next| {
                if seen.insert(u128::from_le_bytes(next)) {
                    queue.push_back((next, steps + 1));
                }
            });
        }
        None
    }

    fn for_each_step(&self, position: &Position, mut visit: impl FnMut(Position)) {
        let mut occupied = 0;
        for (piece, &anchor) in self.pieces.iter().zip(position) {
            occupied |= piece.cells_at[usize::from(anchor)];
        }
        for (number, piece) in self.pieces.iter().enumerate() {
            let anchor = usize::from(position[number]);
            let other_pieces = occupied ^ piece.cells_at[anchor];
            for &next_anchor in &self.neighbours[anchor] {
                let covered = piece.cells_at[usize::from(next_anchor)];
                if covered != 0 && covered & other_pieces == 0 {
                    let mut next = *position;
                    next[number] = next_anchor;
                    next[self.equals[number].clone()].sort_unstable();
                    visit(next);
                }
            }
        }
    }
}
