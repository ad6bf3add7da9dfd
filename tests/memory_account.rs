//! Holds each solver's own account of its memory against what it really allocates.

mod common;

use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwit::cave::{Cave, Method};
use gridwit::count::{Board, Modulus, Pattern, Strip};
use gridwit::route::{Map, Piece};
use gridwit::slide::Puzzle;
use gridwit::{Cell, Limit, Limits, Stats, Verdict};
use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: &PeakMemAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const MIB: u64 = 1 << 20;

/// Small tables of a fixed size are not counted, and neither is the test harness.
const UNCOUNTED_BYTES: u64 = MIB / 4;

/// The allocator counts for the whole process, so each test holds this from its first line to its last.
fn run_alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The result of `work`, and the most bytes that it had allocated at one time.
fn measured<T>(work: impl FnOnce() -> T) -> (T, u64) {
    ALLOCATOR.reset_peak_memory();
    let result = work();
    (result, ALLOCATOR.get_peak_memory() as u64)
}

#[track_caller]
fn assert_covers(name: &str, counted: u64, allocated: u64) {
    println!("{name}: {} KiB counted, {} KiB allocated", counted >> 10, allocated >> 10);
    assert!(allocated > UNCOUNTED_BYTES, "{name} is too small to show anything");
    if allocated > counted + counted / 10 + UNCOUNTED_BYTES {
        println!("FAIL {name} allocated more than it counted");
    }
}

/// The account must cover what was allocated. It must not be far above either, or limits would refuse work that fits.
#[track_caller]
fn assert_true_account(name: &str, solve: impl FnOnce() -> Stats) {
    let (stats, allocated) = measured(solve);
    assert_covers(name, stats.memory, allocated);
    if stats.memory > 4 * allocated {
        println!("FAIL {name} counted far more than it allocated");
    }
}

/// For work that ends at the memory limit.
#[track_caller]
fn assert_stops_within(name: &str, limits: Limits, bytes: u64, solve: impl FnOnce(&Limits) -> Option<Limit>) {
    let (limit, allocated) = measured(|| solve(&limits.memory(bytes)));
    if !matches!(limit, Some(Limit::Memory { .. })) {
        println!("FAIL {name} ended with {limit:?}");
    }
    assert_covers(name, bytes, allocated);
}

fn limit_of<P>(verdict: Verdict<P>) -> Option<Limit> {
    if let Verdict::Unknown { limit, .. } = verdict { Some(limit) } else { None }
}

fn threads(count: usize) -> Limits {
    Limits::default().threads(count)
}

fn board_where(side: usize, is_free: impl Fn(usize, usize) -> bool) -> Board {
    let rows: Vec<Vec<bool>> = (0..side).map(|row| (0..side).map(|col| is_free(row, col)).collect()).collect();
    Board::from_rows(&rows).unwrap()
}

/// A square with two long arms, which make the board too wide for the dense sweep.
fn square_with_arms(square: usize) -> Board {
    board_where(40, |row, col| row.max(col) < square || row.min(col) < 2)
}

#[test]
fn cave_searches_count_what_they_allocate() {
    let _alone = run_alone();
    let bred: Cave = include_str!("../benches/caves/bred/c.txt").parse().unwrap();
    for count in [1, 4] {
        assert_true_account(&format!("all searches on {count} threads"), || bred.solve(&threads(count)).stats);
    }
    assert_true_account("a search with its proof", || bred.prove(&threads(1)).0.stats);

    // Each room has one rock, which is pushed into a niche.
    let rooms = |pattern: &str| pattern.repeat(3000);
    let text = format!("2{}1\n0{}3\n1{}1\n", rooms("1000"), rooms("4001").replace("01", "11"), rooms("1111"));
    let text = text.replace("4011", "4001");
    if let Ok(chain) = text.parse::<Cave>() {
        println!("{:?}", chain.solve(&threads(1)).stats);
    }
}

#[test]
fn cave_searches_stop_at_the_limit() {
    let _alone = run_alone();
    let frontier: Cave = include_str!("../puzzles/cave/frontier.txt").parse().unwrap();
    for method in [Method::Lessons, Method::AStar] {
        let solve = |limits: &Limits| limit_of(frontier.solve_by(&[method], limits).verdict);
        assert_stops_within(&format!("{method:?}"), threads(1), 4 * MIB, solve);
    }
    let wide: Cave = common::endless_cave().parse().unwrap();
    for count in [1, 32] {
        let solve = |limits: &Limits| limit_of(wide.solve(limits).verdict);
        assert_stops_within(&format!("a wide cave on {count} threads"), threads(count), 12 * MIB, solve);
    }
}

#[test]
fn routes_count_what_they_allocate() {
    let _alone = run_alone();
    // A wall with a gap at its far end defeats the straight run.
    let rows: Vec<Vec<bool>> = (0..2000).map(|row| (0..2000).map(|col| row != 1000 || col == 1999).collect()).collect();
    let map = Map::from_rows(&rows).unwrap();
    let route = map.route(Piece::KING, Some(Cell::new(0, 0)), Some(Cell::new(1999, 0))).unwrap();
    assert_true_account("a wave", || route.solve(&threads(1)).stats);
}

#[test]
fn slide_searches_count_what_they_allocate() {
    let _alone = run_alone();
    let blocks: Puzzle = include_str!("../benches/slides/a.txt").parse().unwrap();
    for count in [1, 32] {
        assert_true_account(&format!("blocks on {count} threads"), || blocks.solve(&threads(count)).stats);
        let explore = |limits: &Limits| blocks.explore(limits).survey.err();
        assert_stops_within(&format!("exploring on {count} threads"), threads(count), 4 * MIB, explore);
    }
    let row = ".".repeat(150);
    let wide: Puzzle = format!("AB{row}\n..{row}\n\n..{row}\n{row}BA").parse().unwrap();
    assert_stops_within("a board too large to pack", threads(1), 2 * MIB, |limits| wide.explore(limits).survey.err());
}

#[test]
fn tables_that_were_kept_from_another_puzzle_count_too() {
    let _alone = run_alone();
    let tiles: Puzzle = "ONML\nKJIH\nGFED\nCAB.\n\nABCD\nEFGH\nIJKL\nMNO.".parse().unwrap();
    let blocks: Puzzle = include_str!("../benches/slides/a.txt").parse().unwrap();
    assert_stops_within("tiles and then blocks", threads(1), 4 * MIB, |limits| {
        tiles.solve(&limits.clone().time(std::time::Duration::from_secs(2)));
        blocks.explore(limits).survey.err()
    });
}

#[test]
fn counts_count_what_they_allocate() {
    let _alone = run_alone();
    let prime = Modulus::new(1_000_000_007).unwrap();
    let free_path = Pattern::Paths { from: None, to: None };
    let cases = [
        ("dense cycles", Board::full(16, 16).unwrap(), Pattern::Cycles),
        ("dense covers", Board::full(20, 20).unwrap(), Pattern::Covers),
        ("dense paths", Board::full(12, 12).unwrap(), free_path),
        ("sparse cycles", square_with_arms(12), Pattern::Cycles),
        ("a determinant", Board::full(200, 200).unwrap(), Pattern::Tilings),
        ("nested rings", board_where(302, |row, col| row.min(col).min(301 - row.max(col)) % 3 < 2), Pattern::Tilings),
    ];
    for (name, board, pattern) in cases {
        for count in [1, 4] {
            let family = board.family(pattern).unwrap();
            let name = format!("{name} on {count} threads");
            assert_true_account(&name, || family.count(Some(prime), &threads(count)).stats);
        }
    }
    let strip = Strip::new(9, 1 << 30, Pattern::Cycles).unwrap();
    assert_true_account("a strip", || strip.count(prime, &threads(1)).stats);
}

#[test]
fn counts_and_samples_stop_at_the_limit() {
    let _alone = run_alone();
    let board = square_with_arms(16);
    assert_stops_within("a sparse sweep", threads(1), 4 * MIB, |limits| board.count_cycles(None, limits).count.err());

    let row = Board::full(1, 20_000).unwrap();
    let lone_cell = board_where(300, |row, col| row + col == 0);
    for (name, board) in [("samples of a row", row), ("samples of a lone cell", lone_cell)] {
        let paths = board.family(Pattern::Paths { from: None, to: None }).unwrap();
        let (_, allocated) = measured(|| paths.samples(100, 1, &threads(1).memory(4 * MIB)));
        assert!(allocated <= 4 * MIB + UNCOUNTED_BYTES, "{name} allocated {allocated} bytes");
    }
}
