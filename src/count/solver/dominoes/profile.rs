//! The broken-profile sweep: one count for each set of cells, along the front, that earlier dominoes cover.

use super::Meter;
use crate::Limit;
use crate::count::Board;

/// Takes 2^columns counters, and half as many additions a cell.
pub(in crate::count) fn count(board: &Board, modulus: u64, meter: &Meter) -> Result<u64, Limit> {
    let (rows, cols) = board.size();
    // Bit c of a profile: the next cell to be swept in column c is covered already.
    let mut ways = vec![0; 1 << cols];
    ways[0] = 1 % modulus;
    for row in 0..rows {
        meter.row(row, cols)?;
        for col in (0..cols).filter(|&col| board.has(row, col)) {
            let (here, can_stand, can_lie) =
                (1 << col, board.has(row + 1, col), board.has(row, col + 1));
            // Downwards, so that the profile which a lying domino leads to has had its turn.
            for open in (0..ways.len()).rev().filter(|profile| profile & here == 0) {
                let uncovered = ways[open];
                ways[open] = std::mem::replace(
                    &mut ways[open | here],
                    if can_stand { uncovered } else { 0 },
                );
                if can_lie && open & here << 1 == 0 {
                    let sum = ways[open | here << 1] + uncovered;
                    ways[open | here << 1] = sum.min(sum.wrapping_sub(modulus));
                }
            }
        }
    }
    Ok(ways[0])
}
