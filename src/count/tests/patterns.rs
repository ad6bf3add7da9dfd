//! Every pattern by every method, against brute force.

use std::collections::HashSet;
use std::io::Cursor;
use std::time::Duration;

use fastrand::Rng;

use super::{MODULI, number, random_board};
use crate::count::solver::sweep;
use crate::count::{Board, Count, Modulus, Pattern, Solution};
use crate::{Cell, Limit, Limits};

/// Walks on from `at` in every way, and sums what `ended` gives for each walk. Cells on the walk
/// are holes meanwhile.
fn walks(
    board: &mut Board,
    at: Cell,
    length: usize,
    ended: &dyn Fn(&mut Board, Cell, usize) -> u64,
) -> u64 {
    board.holes[at.index(board.cols)] = true;
    let onward: Vec<Cell> = board.free_neighbours(at).collect();
    let ways = ended(board, at, length)
        + onward
            .into_iter()
            .map(|next| walks(board, next, length + 1, ended))
            .sum::<u64>();
    board.holes[at.index(board.cols)] = false;
    ways
}

fn brute_covers(board: &mut Board) -> u64 {
    let Some(home) = board.free_cells().next() else {
        return 1;
    };
    // Each cycle through the first cell leaves it to the right, and comes back from below.
    let right = Cell::new(home.row, home.col + 1);
    let below = Cell::new(home.row + 1, home.col);
    board.holes[home.index(board.cols)] = true;
    let ended = |board: &mut Board, at, _| if at == below { brute_covers(board) } else { 0 };
    let ways = if board.is_free(right) {
        walks(board, right, 1, &ended)
    } else {
        0
    };
    board.holes[home.index(board.cols)] = false;
    ways
}

fn brute(board: &Board, pattern: Pattern) -> u64 {
    let cells: Vec<Cell> = board.free_cells().collect();
    let mut board = board.clone();
    match pattern {
        Pattern::Tilings => super::brute_tilings(&mut board),
        Pattern::Cycles => super::brute_cycles(&board),
        Pattern::Covers => brute_covers(&mut board),
        Pattern::Paths { from, to } => {
            let from_start = |&start: &Cell| {
                let suits = |first, last| {
                    from.is_none_or(|from| from == first) && to.is_none_or(|to| to == last)
                };
                let ended = |_: &mut Board, end, length| {
                    u64::from(
                        length == cells.len()
                            && start <= end
                            && (suits(start, end) || suits(end, start)),
                    )
                };
                walks(&mut board, start, 1, &ended)
            };
            cells.iter().map(from_start).sum()
        }
    }
}

/// Each pattern, and paths with each choice of given ends.
pub(super) fn patterns(board: &Board, rng: &mut Rng) -> [Pattern; 7] {
    let [from, to] = [(); 2].map(|()| rng.choice(board.free_cells().collect::<Vec<_>>()));
    let [free, first, second, both] = [(None, None), (from, None), (None, to), (from, to)]
        .map(|(from, to)| Pattern::Paths { from, to });
    [
        Pattern::Tilings,
        Pattern::Cycles,
        Pattern::Covers,
        free,
        first,
        second,
        both,
    ]
}

#[test]
fn every_method_agrees_with_brute_force() {
    let limits = Limits::default().threads(1);
    let mut solved = [0; 7];
    for seed in 0..1200 {
        let rng = &mut Rng::with_seed(seed);
        let rows = rng.usize(1..=5);
        let cols = rng.usize(1..=5);
        let hole_pairs = rng.usize(..3);
        let mut board = random_board(rng, rows, cols, hole_pairs);
        if rng.bool() {
            board.holes[rng.usize(..rows * cols)] ^= true;
        }
        for (pattern, solved) in patterns(&board, rng).into_iter().zip(&mut solved) {
            let family = board.family(pattern).unwrap();
            let count = brute(&board, pattern);
            let case = format!("{pattern:?}\n{board}");
            let modulus = MODULI[seed as usize % MODULI.len()];
            assert_eq!(
                family.count(None, &limits).count,
                Ok(number(count)),
                "{case}"
            );
            for is_dense in [false, true] {
                assert_eq!(
                    sweep::count_by(&family, None, is_dense, &limits),
                    number(count),
                    "{case}"
                );
                let residue =
                    sweep::count_by(&family, Modulus::new(modulus).ok(), is_dense, &limits);
                assert_eq!(residue, number(count % modulus), "{case}");
            }
            let listed: Vec<Solution> = family.list(&limits).map(Result::unwrap).collect();
            assert_eq!(
                [listed.len(), listed.iter().collect::<HashSet<_>>().len()],
                [count as usize; 2],
                "{case}"
            );
            assert_eq!(
                family.example(&limits).unwrap().is_some(),
                count > 0,
                "{case}"
            );
            assert_eq!(
                family.samples(2, seed, &limits).unwrap().len(),
                if count > 0 { 2 } else { 0 },
                "{case}"
            );
            let has_reason = family.why_none(&limits).unwrap().is_some();
            assert!(
                if pattern.is_connected() {
                    !has_reason || count == 0
                } else {
                    has_reason == (count == 0)
                },
                "{case}"
            );
            *solved += usize::from(count > 0);
        }
    }
    assert!(solved.iter().all(|&boards| boards > 80), "{solved:?}");
}

#[test]
fn the_sweeps_and_the_search_agree_on_wider_boards() {
    let mut solved = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let rows = rng.usize(8..14);
        let cols = rng.usize(6..=9);
        let hole_pairs = rng.usize(..4);
        let board = random_board(rng, rows, cols, hole_pairs);
        let limits = Limits::default();
        for pattern in patterns(&board, rng) {
            let family = board.family(pattern).unwrap();
            let count = sweep::count_by(&family, None, true, &limits);
            let residue = sweep::count_by(&family, Modulus::new(1 << 63).ok(), false, &limits);
            assert_eq!(
                residue,
                Count(&count.0 % (1u64 << 63)),
                "{pattern:?}\n{board}"
            );
            assert_eq!(
                family.example(&limits).unwrap().is_some(),
                count != number(0),
                "{pattern:?}\n{board}"
            );
            solved += usize::from(count != number(0));
        }
    }
    assert!(solved > 200, "{solved}");
}

/// A000532, A120443 and A222202 of the On-Line Encyclopedia of Integer Sequences.
#[test]
fn square_boards_give_the_published_values() {
    let count = |side: usize, pattern| {
        Board::full(side, side)
            .unwrap()
            .family(pattern)
            .unwrap()
            .count(None, &Limits::default())
            .count
            .unwrap()
    };
    let corners = |side: usize| Pattern::Paths {
        from: Some(Cell::new(0, 0)),
        to: Some(Cell::new(side - 1, 0)),
    };
    for (side, paths) in (1..).zip([
        1,
        1,
        2,
        8,
        86,
        1770,
        88418,
        8934966,
        2087813834,
        1013346943033,
    ]) {
        assert_eq!(count(side, corners(side)), number(paths));
    }
    assert_eq!(
        count(16, corners(16)).to_string(),
        "182653259988707123426135593460533473"
    );
    for (side, paths) in (1..).zip([
        1,
        4,
        20,
        276,
        4324,
        229348,
        13535280,
        3023313284,
        745416341496,
    ]) {
        assert_eq!(
            count(
                side,
                Pattern::Paths {
                    from: None,
                    to: None
                }
            ),
            number(paths)
        );
    }
    for (side, covers) in [(2, 1), (4, 18), (6, 13903), (8, 360783593)] {
        assert_eq!(count(side, Pattern::Covers), number(covers));
    }
}

#[test]
fn every_pattern_goes_on_from_each_checkpoint() {
    for (rows, cols) in [(30, 3), (20, 9)] {
        let rng = &mut Rng::with_seed(3);
        let limits = Limits::default();
        let board = Board::full(rows, cols).unwrap();
        let upside_down = Pattern::Paths {
            from: Some(Cell::new(0, 0)),
            to: Some(Cell::new(1, 0)),
        };
        for pattern in patterns(&board, rng)
            .into_iter()
            .skip(2)
            .chain([upside_down])
        {
            let family = board.family(pattern).unwrap();
            let mut saved = Vec::new();
            let save = |checkpoint: &crate::count::Checkpoint<'_>| {
                saved.push(Vec::new());
                checkpoint.write(saved.last_mut().unwrap()).unwrap();
            };
            let count = family
                .resume(None, None::<Cursor<&[u8]>>, &limits, save)
                .unwrap()
                .count;
            for bytes in saved.iter().step_by(7) {
                assert_eq!(
                    family
                        .resume(None, Some(Cursor::new(bytes)), &limits, |_| {})
                        .unwrap()
                        .count,
                    count
                );
                assert!(
                    board
                        .family(Pattern::Cycles)
                        .unwrap()
                        .resume(None, Some(Cursor::new(bytes)), &limits, |_| {})
                        .is_err()
                );
            }
        }
    }
}

#[test]
fn boards_too_wide_to_count_are_decided() {
    let limits = Limits::default();
    let mut found = 0;
    for seed in 0..20 {
        let board = random_board(&mut Rng::with_seed(seed), 70, 70, 20);
        found += usize::from(
            board
                .family(Pattern::Cycles)
                .unwrap()
                .example(&limits)
                .unwrap()
                .is_some(),
        );
    }
    assert!(found > 10, "{found}");
    let board = Board::full(101, 99).unwrap();
    let paths = Pattern::Paths {
        from: Some(Cell::new(50, 50)),
        to: None,
    };
    assert_eq!(
        board
            .family(paths)
            .unwrap()
            .list(&limits)
            .take(50)
            .flatten()
            .count(),
        50
    );
    let late: Vec<_> = board
        .family(paths)
        .unwrap()
        .list(&limits.time(Duration::ZERO))
        .collect();
    assert_eq!(late, [Err(Limit::Time)]);
}
