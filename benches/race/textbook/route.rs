//! Breadth-first search over cells, which stops at the target.

use std::collections::VecDeque;

use gridwit::Cell;

/// Each move as rows down and columns to the right.
pub type Moves = [(isize, isize); 8];

pub const KING: Moves = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];
pub const KNIGHT: Moves = [
    (-2, -1),
    (-2, 1),
    (-1, -2),
    (-1, 2),
    (1, -2),
    (1, 2),
    (2, -1),
    (2, 1),
];

const UNSEEN: u32 = u32::MAX;

pub fn distance(is_free: &[Vec<bool>], moves: &Moves, start: Cell, target: Cell) -> Option<u64> {
    let rows = is_free.len();
    let cols = is_free[0].len();
    let mut distances = vec![vec![UNSEEN; cols]; rows];
    distances[start.row][start.col] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        let distance = distances[cell.row][cell.col];
        if cell == target {
            return Some(distance.into());
        }
        for &(down, right) in moves {
            let row = cell.row.wrapping_add_signed(down);
            let col = cell.col.wrapping_add_signed(right);
            if row < rows && col < cols && distances[row][col] == UNSEEN && is_free[row][col] {
                distances[row][col] = distance + 1;
                queue.push_back(Cell::new(row, col));
            }
        }
    }
    None
}
