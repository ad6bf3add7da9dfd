//! Finding one tiling, as a *perfect matching* of the black cells with the white ones.
//!
//! Each cell that is not covered yet looks for an *augmenting path*: one that leads by way of
//! dominoes to an uncovered cell of the other colour. Shifting the dominoes along it covers both of
//! its ends. If there is no such path, the cells of its own colour that the search reached have too
//! few neighbours, which by Hall's theorem is the only thing that can prevent a tiling.

use crate::count::Board;
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// Stands where the index of a cell is expected, and there is none.
pub(super) const NO_CELL: u32 = u32::MAX;

/// The lists of the search, and the dominoes or cells that it returns.
const BYTES_PER_CELL: usize = 48;

/// Cells of one colour that have one neighbour fewer than their own number.
pub(in crate::count) type CrowdedCells = Vec<Cell>;

/// The dominoes of a tiling, or else cells which prove that there is none.
pub(in crate::count) fn tiling(
    board: &Board,
    budget: &Budget,
) -> Result<Result<Vec<[Cell; 2]>, CrowdedCells>, Limit> {
    let _memory = budget.reserve(board.holes.len() * BYTES_PER_CELL)?;
    let partners = match find_partners(board, false, budget)? {
        Ok(partners) => partners,
        Err(crowded) => return Ok(Err(crowded)),
    };
    let mut dominoes = Vec::new();
    for cell in board.free_cells() {
        let partner = Cell::at(partners[cell.index(board.cols)] as usize, board.cols);
        if cell < partner {
            dominoes.push([cell, partner]);
        }
    }
    Ok(Ok(dominoes))
}

/// Lays as many dominoes as fit. Gives, for each cell, the index of its partner or [`NO_CELL`].
pub(super) fn maximum_matching(board: &Board, budget: &Budget) -> Result<Vec<u32>, Limit> {
    Ok(find_partners(board, true, budget)?.expect("cells may stay uncovered"))
}

/// The index of each cell's partner. Unless it `allows_uncovered`, it stops at the first cell that
/// cannot be covered.
fn find_partners(
    board: &Board,
    allows_uncovered: bool,
    budget: &Budget,
) -> Result<Result<Vec<u32>, CrowdedCells>, Limit> {
    let cell_at = |index: u32| Cell::at(index as usize, board.cols);
    let index_of = |cell: Cell| cell.index(board.cols) as u32;
    let mut partners = vec![NO_CELL; board.holes.len()];
    // For each cell of the other colour that the search has reached, the cell that it came from.
    let mut came_from = vec![NO_CELL; board.holes.len()];
    let mut steps_done = 0;

    'cells: for start in board.free_cells().map(index_of) {
        if partners[start as usize] != NO_CELL {
            continue;
        }
        // Search breadth first. `reached` has the cells of the other colour, and the search goes on
        // from the partner of each.
        let mut reached = Vec::new();
        let mut expanded = 0;
        let mut current = start;
        let path_end = loop {
            steps_done += 1;
            budget.check_at(steps_done)?;
            let reached_before = reached.len();
            for next in board.free_neighbours(cell_at(current)).map(index_of) {
                if came_from[next as usize] == NO_CELL {
                    came_from[next as usize] = current;
                    reached.push(next);
                }
            }
            let is_uncovered = |&&next: &&u32| partners[next as usize] == NO_CELL;
            if let Some(&uncovered) = reached[reached_before..].iter().find(is_uncovered) {
                break uncovered;
            }
            if let Some(&next) = reached.get(expanded) {
                expanded += 1;
                current = partners[next as usize];
            } else if allows_uncovered {
                // The reached cells stay marked, since no later search could get on from them
                // either.
                continue 'cells;
            } else {
                let crowded = reached.iter().map(|&next| partners[next as usize]);
                return Ok(Err(crowded.chain([start]).map(cell_at).collect()));
            }
        };

        // Shift the dominoes along the path, from its end back to `start`, which had no partner.
        let mut uncovered = path_end;
        while uncovered != NO_CELL {
            let new_partner = came_from[uncovered as usize];
            partners[uncovered as usize] = new_partner;
            uncovered = std::mem::replace(&mut partners[new_partner as usize], uncovered);
        }
        for index in reached {
            came_from[index as usize] = NO_CELL;
        }
    }
    Ok(Ok(partners))
}
