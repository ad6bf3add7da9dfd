//! Each job beside the plain method that a contestant would write, on seeded inputs, on one thread, in the same run.
//! `cargo bench -- route` runs the cases whose names contain `route`.

mod caves;
mod plain;

use std::time::Instant;

use fastrand::Rng;
use gridwit::count::{Board, Modulus};
use gridwit::route::{Map, Piece};
use gridwit::slide::{Metric, Puzzle};
use gridwit::{Cell, Limits};

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

fn is_wanted(name: &str) -> bool {
    std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .all(|word| name.contains(&word))
}

/// Both must give the same answer.
fn race(name: &str, ours: impl FnOnce() -> Option<u64>, plain: impl FnOnce() -> Option<u64>) {
    if is_wanted(name) {
        let ((answer, ours), (expected, theirs)) = (timed(ours), timed(plain));
        assert_eq!(answer, expected, "{name}");
        println!(
            "{name:<32} {:>10.3} ms, plain {:>9.1} ms, {:>8.1}x",
            ours * 1e3,
            theirs * 1e3,
            theirs / ours
        );
    }
}

fn main() {
    let limits = &Limits::default().threads(1);
    caves::run(limits);
    for (name, holes) in [("open", 0.0), ("random", 0.3)] {
        let (side, rng) = (2000, &mut Rng::with_seed(1));
        let mut is_free = |row: usize, col: usize| {
            rng.f64() >= holes || !(8..2 * side - 8).contains(&(row + col))
        };
        let free: Vec<Vec<bool>> = (0..side)
            .map(|row| (0..side).map(|col| is_free(row, col)).collect())
            .collect();
        for (piece, leaps) in [
            (Piece::KING, &[(0, 1), (1, 1)][..]),
            (Piece::KNIGHT, &[(1, 2)]),
        ] {
            let ends = [0, side - 1].map(|at| Some(Cell::new(at, at)));
            let route = Map::from_rows(&free)
                .unwrap()
                .route(piece, ends[0], ends[1])
                .unwrap();
            race(
                &format!("route {name} {piece}"),
                || route.solve(limits).cost(),
                || plain::route(&free, leaps),
            );
        }
    }
    for name in ["klotski", "century", "eight"] {
        let puzzle = Puzzle::named(name).unwrap().metric(Metric::Steps);
        race(
            &format!("slide {name}"),
            || puzzle.solve(limits).cost(),
            || plain::slide(&puzzle.to_string()),
        );
    }
    let prime = Modulus::new(plain::PRIME).ok();
    for (rows, cols) in [(100, 12), (1000, 12), (100, 14)] {
        let board = Board::full(rows, cols).unwrap();
        race(
            &format!("dominoes {rows}x{cols}"),
            || board.count_dominoes(prime, limits).count.ok()?.to_u64(),
            || plain::dominoes(rows, cols),
        );
        race(
            &format!("cycles {rows}x{cols}"),
            || board.count_cycles(prime, limits).count.ok()?.to_u64(),
            || plain::cycles(rows, cols),
        );
    }
}
