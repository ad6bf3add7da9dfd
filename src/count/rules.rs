//! What a tiling, a cycle, a cover and a path are. Every solution passes through here before it is returned.

use super::{Family, Pattern, Solution};
use crate::Cell;

fn are_neighbours([a, b]: [Cell; 2]) -> bool {
    a.side_distance(b) == 1
}

pub(super) fn is_solution(&Family { board, pattern }: &Family<'_>, solution: &Solution) -> bool {
    let has_its_shape = match (pattern, solution) {
        (Pattern::Tilings, Solution::Dominoes(_)) => true,
        (Pattern::Cycles, Solution::Cells(cycle)) => cycle.len() >= 4,
        (Pattern::Covers, Solution::Cycles(cycles)) => cycles.iter().all(|cycle| cycle.len() >= 4),
        (Pattern::Paths { from, to }, Solution::Cells(path)) => {
            let is_at = |end: Option<Cell>, cell: Option<&Cell>| {
                cell.is_some_and(|&cell| end.is_none_or(|end| end == cell))
            };
            is_at(from, path.first()) && is_at(to, path.last())
        }
        _ => false,
    };
    let mut is_taken = board.holes.clone();
    let take = |&cell: &Cell| {
        board.is_free(cell) && !std::mem::replace(&mut is_taken[cell.index(board.cols)], true)
    };
    has_its_shape
        && solution.links(pattern).all(are_neighbours)
        && solution.strands().flatten().all(take)
        && !is_taken.contains(&false)
}
