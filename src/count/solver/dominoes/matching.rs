//! One tiling, as a perfect matching of black and white cells found by augmenting paths.

use crate::count::Board;
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

pub(super) const NONE: u32 = u32::MAX;

/// A tiling, or else cells of one colour that have one neighbour fewer than they are.
pub(in crate::count) fn tiling(
    board: &Board,
    budget: &Budget,
) -> Result<Result<Vec<[Cell; 2]>, Vec<Cell>>, Limit> {
    let _memory = budget.reserve(board.holes.len() * 48)?;
    Ok(partners(board, false, budget)?.map(|partner| {
        let pairs = board.cells().map(|first| {
            [
                first,
                Cell::at(partner[first.index(board.cols)] as usize, board.cols),
            ]
        });
        pairs.filter(|[first, second]| first < second).collect()
    }))
}

/// As many dominoes as fit: the place of each cell's partner, or [`NONE`].
pub(super) fn most_dominoes(board: &Board, budget: &Budget) -> Result<Vec<u32>, Limit> {
    Ok(partners(board, true, budget)?.expect("bare cells are allowed"))
}

fn partners(
    board: &Board,
    allows_bare: bool,
    budget: &Budget,
) -> Result<Result<Vec<u32>, Vec<Cell>>, Limit> {
    let (cell, index) = (
        |index: u32| Cell::at(index as usize, board.cols),
        |cell: Cell| cell.index(board.cols) as u32,
    );
    let (mut partner, mut came_from) =
        (vec![NONE; board.holes.len()], vec![NONE; board.holes.len()]);
    let mut steps = 0;
    'cells: for start in board.cells().map(index) {
        if partner[start as usize] != NONE {
            continue;
        }
        // Breadth first along dominoes, to a bare cell of the other colour. If there is none, no tiling covers `start`.
        let (mut reached, mut head, mut from) = (Vec::new(), 0, start);
        let mut end = loop {
            steps += 1;
            budget.check_at(steps)?;
            let fresh = reached.len();
            for next in board.neighbours(cell(from)).map(index) {
                if came_from[next as usize] == NONE {
                    came_from[next as usize] = from;
                    reached.push(next);
                }
            }
            if let Some(&bare) = reached[fresh..]
                .iter()
                .find(|&&next| partner[next as usize] == NONE)
            {
                break bare;
            }
            let Some(&next) = reached.get(head) else {
                if allows_bare {
                    // What was reached stays marked, since no later search could get on from there either.
                    continue 'cells;
                }
                return Ok(Err(reached
                    .iter()
                    .map(|&next| partner[next as usize])
                    .chain([start])
                    .map(cell)
                    .collect()));
            };
            (head, from) = (head + 1, partner[next as usize]);
        };
        while end != NONE {
            let from = came_from[end as usize];
            partner[end as usize] = from;
            end = std::mem::replace(&mut partner[from as usize], end);
        }
        reached
            .into_iter()
            .for_each(|next| came_from[next as usize] = NONE);
    }
    Ok(Ok(partner))
}
