//! Dynamic programming over the cells in reading order, modulo a prime.

use gridwit::Cell;
use gridwit::count::Board;
use rustc_hash::FxHashMap;

pub const PRIME: u64 = 1_000_000_007;

/// A free cell, as the dynamic programmes see it.
struct FreeCell {
    col: usize,
    has_right: bool,
    has_below: bool,
}

/// The board's free cells row by row, after it is turned so that its rows are the short side; and
/// the length of those rows.
fn free_cells(board: &Board) -> (Vec<Vec<FreeCell>>, usize) {
    let (rows, cols) = board.size();
    let is_turned = cols > rows;
    let is_free = |row, col| {
        let cell = if is_turned {
            Cell::new(col, row)
        } else {
            Cell::new(row, col)
        };
        board.is_free(cell)
    };
    let width = rows.min(cols);
    let mut free_rows = Vec::new();
    for row in 0..rows.max(cols) {
        let free_cols = (0..width).filter(|&col| is_free(row, col));
        let cells = free_cols.map(|col| FreeCell {
            col,
            has_right: is_free(row, col + 1),
            has_below: is_free(row + 1, col),
        });
        free_rows.push(cells.collect());
    }
    (free_rows, width)
}

fn add_modulo(sum: &mut u64, ways: u64) {
    *sum += ways;
    if *sum >= PRIME {
        *sum -= PRIME;
    }
}

/// The broken profile: a bit for each column says whether its next cell is covered already.
pub fn tilings(board: &Board) -> u64 {
    let (free_rows, width) = free_cells(board);
    let mut ways_to = vec![0; 1 << width];
    let mut next_ways_to = ways_to.clone();
    ways_to[0] = 1;
    for cell in free_rows.iter().flatten() {
        let here = 1 << cell.col;
        let right = here << 1;
        next_ways_to.fill(0);
        for (profile, &ways) in ways_to.iter().enumerate() {
            if ways == 0 {
                continue;
            }
            if profile & here != 0 {
                add_modulo(&mut next_ways_to[profile ^ here], ways);
                continue;
            }
            if cell.has_below {
                add_modulo(&mut next_ways_to[profile | here], ways);
            }
            if cell.has_right && profile & right == 0 {
                add_modulo(&mut next_ways_to[profile | right], ways);
            }
        }
        std::mem::swap(&mut ways_to, &mut next_ways_to);
    }
    ways_to[0]
}

// A state of the cycles' programme has a plug of two bits for each edge that the frontier cuts.
// The two ends of each unfinished path are a pair of brackets.
const NO_PLUG: u64 = 0;
const OPENS: u64 = 1;
const CLOSES: u64 = 2;
const PLUG_MASK: u64 = 3;

fn plug_at(state: u64, place: usize) -> u64 {
    (state >> (2 * place)) & PLUG_MASK
}

fn placed(plug: u64, place: usize) -> u64 {
    plug << (2 * place)
}

/// The place of the bracket that matches the one at `place`.
fn partner(state: u64, mut place: usize) -> usize {
    let step = if plug_at(state, place) == OPENS {
        1
    } else {
        -1
    };
    let mut depth = 0;
    loop {
        depth += i32::from(plug_at(state, place) == OPENS);
        depth -= i32::from(plug_at(state, place) == CLOSES);
        if depth == 0 {
            return place;
        }
        place = place.wrapping_add_signed(step);
    }
}

/// Calls `visit` with each state that a cell can make of `state`, without closing a cycle.
fn for_each_successor(state: u64, cell: &FreeCell, mut visit: impl FnMut(u64)) {
    let col = cell.col;
    let from_left = plug_at(state, col);
    let from_above = plug_at(state, col + 1);
    let rest = state ^ placed(from_left, col) ^ placed(from_above, col + 1);
    match (from_left, from_above) {
        // A new path starts.
        (NO_PLUG, NO_PLUG) if cell.has_below && cell.has_right => {
            visit(rest | placed(OPENS, col) | placed(CLOSES, col + 1));
        }
        (NO_PLUG, NO_PLUG) => {}
        // A path goes on.
        (NO_PLUG, plug) | (plug, NO_PLUG) => {
            if cell.has_below {
                visit(rest | placed(plug, col));
            }
            if cell.has_right {
                visit(rest | placed(plug, col + 1));
            }
        }
        // Two nested paths join, and the inner one's far bracket turns round.
        (OPENS, OPENS) => visit(rest ^ placed(PLUG_MASK, partner(state, col + 1))),
        (CLOSES, CLOSES) => visit(rest ^ placed(PLUG_MASK, partner(state, col))),
        // Two paths join that lie side by side.
        (CLOSES, _) => visit(rest),
        // The two ends of one path meet, which would close a cycle too early.
        _ => {}
    }
}

/// The plug programme, with its states in a hash table.
pub fn cycles(board: &Board) -> u64 {
    let (free_rows, _) = free_cells(board);
    let mut cells_left = free_rows.iter().flatten().count();
    let mut ways_to = FxHashMap::from_iter([(0, 1)]);
    let mut next_ways_to = FxHashMap::default();
    for cells in &free_rows {
        // In a new row every plug moves up by one place, to make room for the one from the left.
        next_ways_to.extend(ways_to.drain().map(|(state, ways)| (state << 2, ways)));
        std::mem::swap(&mut ways_to, &mut next_ways_to);
        for cell in cells {
            cells_left -= 1;
            if cells_left == 0 {
                let one_path = placed(OPENS, cell.col) | placed(CLOSES, cell.col + 1);
                return ways_to.get(&one_path).copied().unwrap_or(0);
            }
            for (state, ways) in ways_to.drain() {
                for_each_successor(state, cell, |next| {
                    add_modulo(next_ways_to.entry(next).or_default(), ways);
                });
            }
            std::mem::swap(&mut ways_to, &mut next_ways_to);
        }
    }
    0
}
