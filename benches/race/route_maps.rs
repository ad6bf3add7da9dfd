//! Square maps for routes. The start is always the top left corner.

use fastrand::Rng;
use gridwit::Cell;

/// The share of forbidden cells on a random map. A king still crosses such a map, but not straight.
const FORBIDDEN_SHARE: f64 = 0.3;

/// Squares of this side stay free in the corners of a random map, so that no end is shut in.
const FREE_CORNER_SIDE: usize = 4;

/// Right, down, left and up.
const CLOCKWISE: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub struct RouteMap {
    pub is_free: Vec<Vec<bool>>,
    pub target: Cell,
}

/// The cell that many steps away, if a map with this side has it.
fn moved(cell: Cell, (down, right): (isize, isize), steps: isize, side: usize) -> Option<Cell> {
    let row = cell.row.checked_add_signed(down * steps)?;
    let col = cell.col.checked_add_signed(right * steps)?;
    (row < side && col < side).then_some(Cell::new(row, col))
}

/// No cell is forbidden.
pub fn open(side: usize) -> RouteMap {
    RouteMap {
        is_free: vec![vec![true; side]; side],
        target: Cell::new(side - 1, side - 1),
    }
}

pub fn random(side: usize) -> RouteMap {
    let mut rng = Rng::with_seed(1);
    let mut map = open(side);
    for (row, cells) in map.is_free.iter_mut().enumerate() {
        for (col, is_free) in cells.iter_mut().enumerate() {
            let is_near_start = row.max(col) < FREE_CORNER_SIDE;
            let is_near_target = row.min(col) >= side - FREE_CORNER_SIDE;
            *is_free = is_near_start || is_near_target || rng.f64() >= FORBIDDEN_SHARE;
        }
    }
    map
}

/// A maze without loops, dug depth first. Its corridors and walls are one cell wide.
pub fn maze(side: usize) -> RouteMap {
    let mut rng = Rng::with_seed(1);
    let mut is_free = vec![vec![false; side]; side];
    is_free[0][0] = true;
    let mut stack = vec![Cell::new(0, 0)];
    while let Some(&cell) = stack.last() {
        let neighbours = CLOCKWISE
            .into_iter()
            .filter_map(|step| moved(cell, step, 2, side));
        let undug: Vec<Cell> = neighbours
            .filter(|next| !is_free[next.row][next.col])
            .collect();
        let Some(next) = rng.choice(undug) else {
            stack.pop();
            continue;
        };
        is_free[cell.row.midpoint(next.row)][cell.col.midpoint(next.col)] = true;
        is_free[next.row][next.col] = true;
        stack.push(next);
    }
    let last_even = (side - 1) / 2 * 2;
    RouteMap {
        is_free,
        target: Cell::new(last_even, last_even),
    }
}

/// One corridor, one cell wide, that winds from the corner to the centre.
pub fn spiral(side: usize) -> RouteMap {
    let mut is_free = vec![vec![false; side]; side];
    is_free[0][0] = true;
    let mut cell = Cell::new(0, 0);
    for (leg, step) in CLOCKWISE.into_iter().cycle().enumerate() {
        // The first three legs run along the border. Each further pair is two cells shorter.
        let length = (side - 1).saturating_sub(leg.saturating_sub(1) / 2 * 2);
        for _ in 0..length {
            cell = moved(cell, step, 1, side).unwrap();
            is_free[cell.row][cell.col] = true;
        }
        if length <= 1 {
            break;
        }
    }
    RouteMap {
        is_free,
        target: cell,
    }
}
