//! What a tiling and a cycle are. Every example passes through here before it is returned.

use super::Board;
use crate::Cell;

fn are_neighbours(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1
}

fn is_each_free_cell_once(board: &Board, cells: &[Cell]) -> bool {
    let mut is_taken = board.holes.clone();
    let mut take =
        |&cell: &Cell| board.is_free(cell) && !std::mem::replace(&mut is_taken[cell.index(board.cols)], true);
    cells.iter().all(&mut take) && cells.len() == board.cells().count()
}

pub(super) fn is_tiling(board: &Board, dominoes: &[[Cell; 2]]) -> bool {
    dominoes.iter().all(|&[a, b]| are_neighbours(a, b)) && is_each_free_cell_once(board, dominoes.as_flattened())
}

pub(super) fn is_cycle(board: &Board, cycle: &[Cell]) -> bool {
    let mut steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
    cycle.len() >= 4 && steps.all(|(&a, &b)| are_neighbours(a, b)) && is_each_free_cell_once(board, cycle)
}
