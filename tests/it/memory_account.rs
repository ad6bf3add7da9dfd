//! Holds each solver's own account of its memory against what it really allocates.

use std::process::Command;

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

/// Where a solver claims beforehand, it assumes the worst board. That may be this many times what it then allocates.
const MOST_OVERCOUNT: u64 = 4;

/// Set for a process that runs one test and no other.
const ALONE: &str = "GRIDWIT_TEST_RUNS_ALONE";

/// Says whether this process runs only the calling test. If not, this runs the test in a process
/// that does, and the caller has nothing left to do.
///
/// The allocator counts for the whole process, so other tests would disturb the measurement.
fn runs_alone() -> bool {
    if std::env::var_os(ALONE).is_some() {
        return true;
    }
    // The test harness names each thread after its test.
    let test = std::thread::current().name().unwrap().to_owned();
    let program = std::env::current_exe().unwrap();
    let output = Command::new(program)
        .args(["--exact", &test])
        .env(ALONE, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && report.contains("1 passed"),
        "{report}"
    );
    false
}

/// The result of `work`, and the most bytes that it had allocated at one time.
fn measured<T>(work: impl FnOnce() -> T) -> (T, u64) {
    ALLOCATOR.reset_peak_memory();
    let result = work();
    (result, ALLOCATOR.get_peak_memory() as u64)
}

/// A list is counted just after it has grown, so the account may be behind by a tenth.
#[track_caller]
fn assert_covers(name: &str, counted: u64, allocated: u64) {
    let figures = format!(
        "{name}: {} KiB counted, {} KiB allocated",
        counted >> 10,
        allocated >> 10
    );
    println!("{figures}");
    assert!(
        allocated > UNCOUNTED_BYTES,
        "too small to show anything: {figures}"
    );
    assert!(
        allocated <= counted + counted / 10 + UNCOUNTED_BYTES,
        "{figures}"
    );
}

/// The account must cover what was allocated. It must not be far above either, or limits would refuse work that fits.
#[track_caller]
fn assert_true_account(name: &str, solve: impl FnOnce() -> Stats) {
    let (stats, allocated) = measured(solve);
    assert_covers(name, stats.memory, allocated);
    assert!(
        stats.memory <= MOST_OVERCOUNT * allocated,
        "{name}: {} bytes counted for {allocated}",
        stats.memory
    );
}

/// For work that ends at the memory limit.
#[track_caller]
fn assert_stops_within(
    name: &str,
    limits: Limits,
    bytes: u64,
    solve: impl FnOnce(&Limits) -> Option<Limit>,
) {
    let (limit, allocated) = measured(|| solve(&limits.memory(bytes)));
    assert!(
        matches!(limit, Some(Limit::Memory { .. })),
        "{name} ended with {limit:?}"
    );
    assert_covers(name, bytes, allocated);
}

fn limit_of<P>(verdict: Verdict<P>) -> Option<Limit> {
    if let Verdict::Unknown { limit, .. } = verdict {
        Some(limit)
    } else {
        None
    }
}

fn threads(count: usize) -> Limits {
    Limits::default().threads(count)
}

fn board_where(side: usize, is_free: impl Fn(usize, usize) -> bool) -> Board {
    let rows: Vec<Vec<bool>> = (0..side)
        .map(|row| (0..side).map(|col| is_free(row, col)).collect())
        .collect();
    Board::from_rows(&rows).unwrap()
}

/// A diagonal band of blocks of 2 x 2 cells. Its board is too wide for the dense sweep.
fn band(side: usize, blocks_each_way: usize) -> Board {
    board_where(side, |row, col| {
        (row / 2).abs_diff(col / 2) <= blocks_each_way
    })
}

/// Each room takes two pushes, and a passage leads on to the next.
fn row_of_rooms(count: usize) -> String {
    let mut rows =
        ["11110000", "11010110", "10404010", "10010110", "00000010"].map(|row| row.repeat(count));
    rows[4].replace_range(..1, "2");
    rows[4].replace_range(8 * count - 1.., "3");
    rows.join("\n")
}

#[test]
fn cave_searches_count_what_they_allocate() {
    if !runs_alone() {
        return;
    }
    let bred: Cave = include_str!("../../benches/corpus/cave/hardest/c.txt")
        .parse()
        .unwrap();
    for count in [1, 4] {
        assert_true_account(&format!("all searches on {count} threads"), || {
            bred.solve(&threads(count)).stats
        });
    }
    assert_true_account("a search with its proof", || {
        bred.prove(&threads(1)).0.stats
    });

    let rooms: Cave = row_of_rooms(300).parse().unwrap();
    assert_true_account("a row of rooms", || {
        rooms
            .solve_by(&[Method::Rooms, Method::Lessons], &threads(1))
            .stats
    });
}

#[test]
fn cave_searches_stop_at_the_limit() {
    if !runs_alone() {
        return;
    }
    let frontier: Cave = include_str!("../../puzzles/cave/frontier.txt")
        .parse()
        .unwrap();
    for method in [Method::Lessons, Method::AStar] {
        let solve = |limits: &Limits| limit_of(frontier.solve_by(&[method], limits).verdict);
        assert_stops_within(&format!("{method:?}"), threads(1), 4 * MIB, solve);
    }
    let wide: Cave = crate::common::endless_cave().parse().unwrap();
    for count in [1, 32] {
        let solve = |limits: &Limits| limit_of(wide.solve(limits).verdict);
        assert_stops_within(
            &format!("a wide cave on {count} threads"),
            threads(count),
            12 * MIB,
            solve,
        );
    }
}

#[test]
fn taking_a_cave_apart_into_rooms_stays_within_the_limit() {
    const FIELD_SIDE: usize = 520;
    if !runs_alone() {
        return;
    }
    // A hard cave keeps the searches busy until rooms are tried. A field of rocks behind a wall is then one huge room.
    let hard: Cave = include_str!("../../benches/corpus/cave/hardest/c.txt")
        .parse()
        .unwrap();
    let mut rows: Vec<String> = hard
        .to_string()
        .lines()
        .skip(1)
        .map(|row| format!("{row:1<FIELD_SIDE$}"))
        .collect();
    rows.push("1".repeat(FIELD_SIDE));
    rows.extend(vec!["4".repeat(FIELD_SIDE); FIELD_SIDE]);
    let cave: Cave = rows.join("\n").parse().unwrap();
    // The floor plan only just fits beside the searches.
    assert_stops_within("a field of rocks", threads(1), 16 * MIB, |limits| {
        limit_of(cave.solve(limits).verdict)
    });
}

#[test]
fn routes_count_what_they_allocate() {
    if !runs_alone() {
        return;
    }
    // A wall with a gap at its far end defeats the straight run.
    let rows: Vec<Vec<bool>> = (0..2000)
        .map(|row| (0..2000).map(|col| row != 1000 || col == 1999).collect())
        .collect();
    let map = Map::from_rows(&rows).unwrap();
    let route = map
        .route(Piece::KING, Some(Cell::new(0, 0)), Some(Cell::new(1999, 0)))
        .unwrap();
    assert_true_account("a wave", || route.solve(&threads(1)).stats);
}

#[test]
fn slide_searches_count_what_they_allocate() {
    if !runs_alone() {
        return;
    }
    let blocks: Puzzle = include_str!("../../benches/corpus/slide/mixed-a.txt")
        .parse()
        .unwrap();
    for count in [1, 32] {
        assert_true_account(&format!("blocks on {count} threads"), || {
            blocks.solve(&threads(count)).stats
        });
        let explore = |limits: &Limits| blocks.explore(limits).survey.err();
        assert_stops_within(
            &format!("exploring on {count} threads"),
            threads(count),
            4 * MIB,
            explore,
        );
    }
    let row = ".".repeat(150);
    let wide: Puzzle = format!("AB{row}\n..{row}\n\n..{row}\n{row}BA")
        .parse()
        .unwrap();
    assert_stops_within("a board too large to pack", threads(1), 2 * MIB, |limits| {
        wide.explore(limits).survey.err()
    });

    // The tiles come last, since their tables stay in the process. Those then count against the next puzzle's limit.
    let tiles: Puzzle = "NMOG\nKLIE\nF.BA\nDHJC\n\n.ABC\nDEFG\nHIJK\nLMNO"
        .parse()
        .unwrap();
    assert_stops_within("tiles and then blocks", threads(1), 4 * MIB, |limits| {
        let outcome = tiles.solve(limits);
        assert_eq!(outcome.cost(), Some(57));
        assert_covers(
            "tiles",
            outcome.stats.memory,
            ALLOCATOR.get_peak_memory() as u64,
        );
        blocks.explore(limits).survey.err()
    });
}

#[test]
fn counts_count_what_they_allocate() {
    if !runs_alone() {
        return;
    }
    let prime = Modulus::new(1_000_000_007).unwrap();
    let free_path = Pattern::Paths {
        from: None,
        to: None,
    };
    let cases = [
        (
            "dense cycles",
            Board::full(16, 16).unwrap(),
            Pattern::Cycles,
        ),
        (
            "dense covers",
            Board::full(20, 20).unwrap(),
            Pattern::Covers,
        ),
        ("dense paths", Board::full(12, 12).unwrap(), free_path),
        ("sparse cycles", band(40, 3), Pattern::Cycles),
        (
            "a determinant",
            Board::full(200, 200).unwrap(),
            Pattern::Tilings,
        ),
        (
            "nested rings",
            board_where(302, |row, col| row.min(col).min(301 - row.max(col)) % 3 < 2),
            Pattern::Tilings,
        ),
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
    if !runs_alone() {
        return;
    }
    let board = band(40, 4);
    assert_stops_within("a sparse sweep", threads(1), 4 * MIB, |limits| {
        board.count_cycles(None, limits).count.err()
    });

    let row = Board::full(1, 20_000).unwrap();
    let lone_cell = board_where(300, |row, col| row + col == 0);
    for (name, board) in [
        ("samples of a row", row),
        ("samples of a lone cell", lone_cell),
    ] {
        let paths = board
            .family(Pattern::Paths {
                from: None,
                to: None,
            })
            .unwrap();
        let (_, allocated) = measured(|| paths.samples(100, 1, &threads(1).memory(4 * MIB)));
        assert!(
            allocated <= 4 * MIB + UNCOUNTED_BYTES,
            "{name} allocated {allocated} bytes"
        );
    }
}
