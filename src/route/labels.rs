//! Distances modulo 3, from which a route is read backwards.
//!
//! Moves can be undone, so a cell's neighbours are at most one move nearer or farther. The remainder tells which.

use super::{Map, Plan, Route};
use crate::Cell;

/// For each remainder and tile, the cells whose distance from the start is known and has that remainder.
pub(super) struct Labels(pub [Vec<u64>; 3]);

impl Labels {
    /// Zeroed memory costs nothing until it is touched, which suits a search that goes straight to its target.
    pub fn new(tiles: usize) -> Self {
        Self([(); 3].map(|()| vec![0; tiles]))
    }

    /// The way from the start to the target, which is `distance` moves away.
    pub fn trace(&self, route: &Route, distance: usize) -> Plan {
        let (map, moves) = (&route.map, route.piece.moves());
        let (mut cells, mut at, mut heading) = (vec![[0; 2]; distance + 1], route.target, moves[0]);
        let mut planes = [0, 1, 2].map(|back| &self.0[(distance + 2 - back) % 3][..]);
        for slot in cells[1..].iter_mut().rev() {
            *slot = [at.row as u32, at.col as u32];
            // Going straight on is the likeliest, and makes for a tidy route.
            if !is_labelled(map, planes[0], at, heading) {
                let is_back = |&step: &(isize, isize)| is_labelled(map, planes[0], at, step);
                heading = moves
                    .iter()
                    .copied()
                    .find(is_back)
                    .expect("each cell was reached from a nearer one");
            }
            at = Cell::new(
                at.row.wrapping_add_signed(heading.0),
                at.col.wrapping_add_signed(heading.1),
            );
            planes = [planes[1], planes[2], planes[0]];
        }
        cells[0] = [at.row as u32, at.col as u32];
        Plan { cells }
    }
}

#[inline(always)]
fn is_labelled(map: &Map, plane: &[u64], from: Cell, (down, right): (isize, isize)) -> bool {
    map.has(
        plane,
        Cell::new(
            from.row.wrapping_add_signed(down),
            from.col.wrapping_add_signed(right),
        ),
    )
}
