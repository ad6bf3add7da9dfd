//! A*, cell by cell. On open ground it walks straight to the target, which no wave can match.

use super::Route;
use super::labels::Labels;
use crate::Cell;

pub(super) enum Dash {
    Arrived(usize),
    NoWay,
    /// It met too many cells. The distance is at least this.
    GaveUp(usize),
}

/// Labels at most `allowance` cells. The estimate is consistent, so each is labelled with its true distance.
pub(super) fn search(route: &Route, labels: &mut Labels, allowance: usize) -> Dash {
    let Route {
        map,
        piece,
        start,
        target,
    } = route;
    let estimate = |cell: Cell| {
        piece.at_least(
            cell.row.abs_diff(target.row) as u32,
            cell.col.abs_diff(target.col) as u32,
        ) as usize
    };
    let is_labelled = |labels: &Labels, (tile, bit): (usize, u64)| {
        labels.0.iter().any(|plane| plane[tile] & bit != 0)
    };
    // A move raises distance plus estimate by 0, 1 or 2. The newest cell goes first, which is the deepest.
    let mut stacks = [
        vec![[start.row as u32, start.col as u32]],
        Vec::new(),
        Vec::new(),
    ];
    let (moves, mut total, mut labelled) = (piece.moves(), estimate(*start), 0);
    while stacks.iter().any(|stack| !stack.is_empty()) {
        while let Some([row, col]) = stacks[0].pop() {
            let cell = Cell::new(row as usize, col as usize);
            let (tile, bit) = map.locate(cell);
            if is_labelled(labels, (tile, bit)) {
                continue;
            }
            let distance = total - estimate(cell);
            labels.0[distance % 3][tile] |= bit;
            labelled += 1;
            if cell == *target {
                return Dash::Arrived(distance);
            } else if labelled > allowance {
                return Dash::GaveUp(total);
            }
            for next in moves
                .iter()
                .filter_map(|&step| cell.shifted(step, map.size()))
            {
                if map.is_free(next) {
                    stacks[distance + 1 + estimate(next) - total]
                        .push([next.row as u32, next.col as u32]);
                }
            }
        }
        stacks.rotate_left(1);
        total += 1;
    }
    Dash::NoWay
}
