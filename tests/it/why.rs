//! The reasons that `--why` gives. Each is checked as a sceptic would, against plain counting and
//! search, and through the command.

use std::collections::BTreeSet;

use crate::common::{CAVE, LOYDS_PUZZLE, assert_contains, random_free_cells, run_line};
use fastrand::Rng;
use gridwit::count::{Board, Pattern};
use gridwit::slide::Puzzle;
use gridwit::{Cell, Limits, Reason, ReasonKind};
use serde_json::json;

type CellSet = BTreeSet<Cell>;

fn are_adjacent(one: Cell, other: Cell) -> bool {
    one.row.abs_diff(other.row) + one.col.abs_diff(other.col) == 1
}

/// The cells of `among` that share a side with one of `cells`.
fn neighbours(cells: &CellSet, among: &CellSet) -> CellSet {
    let is_neighbour = |&candidate: &Cell| cells.iter().any(|&cell| are_adjacent(cell, candidate));
    among.iter().copied().filter(is_neighbour).collect()
}

fn is_connected(cells: &CellSet) -> bool {
    let mut unreached = cells.clone();
    let mut frontier = Vec::from_iter(unreached.pop_first());
    while let Some(cell) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |&other| are_adjacent(cell, other)));
    }
    unreached.is_empty()
}

/// Whether the walk can be led on through all free cells and closed, by backtracking.
fn extends_to_cycle(walk: &mut Vec<Cell>, free: &CellSet) -> bool {
    let last = walk[walk.len() - 1];
    if walk.len() == free.len() {
        return walk.len() > 2 && are_adjacent(last, walk[0]);
    }
    for &next in free {
        if are_adjacent(last, next) && !walk.contains(&next) {
            walk.push(next);
            if extends_to_cycle(walk, free) {
                return true;
            }
            walk.pop();
        }
    }
    false
}

/// The cells that a reason is about. They must be free, and there must be some.
fn cells_of(reason: &Reason, free: &CellSet) -> CellSet {
    let cells: CellSet = reason.cells.iter().copied().collect();
    assert!(!cells.is_empty(), "{reason:?}");
    assert!(cells.is_subset(free), "{reason:?}");
    cells
}

/// Whether all cells would have the same colour on a chessboard.
fn have_one_colour(cells: &CellSet) -> bool {
    let colours: BTreeSet<usize> = cells.iter().map(|cell| (cell.row + cell.col) % 2).collect();
    colours.len() == 1
}

/// Whether the reason's cells have one colour, and the neighbours that it lists, and whether those
/// are fewer than `needed`.
fn has_too_few_neighbours(reason: &Reason, free: &CellSet, needed: usize) -> bool {
    let cells = cells_of(reason, free);
    let neighbours = neighbours(&cells, free);
    have_one_colour(&cells) && neighbours.iter().eq(&reason.neighbours) && neighbours.len() < needed
}

/// Each cell's domino needs a neighbour of its own. This is the condition of Hall's theorem.
fn rules_out_tilings(reason: &Reason, free: &CellSet) -> bool {
    let needed = cells_of(reason, free).len();
    reason.kind == ReasonKind::TooFewNeighbours && has_too_few_neighbours(reason, free, needed)
}

fn rules_out_cycles(reason: &Reason, free: &CellSet) -> bool {
    let cells = cells_of(reason, free);
    match reason.kind {
        // On a cycle each cell is followed by a neighbour of its own, and a single cell has two.
        ReasonKind::TooFewNeighbours => has_too_few_neighbours(reason, free, cells.len().max(2)),
        // A cycle alternates between the colours, so neither has more than half of the cells.
        ReasonKind::Colours => have_one_colour(&cells) && 2 * cells.len() > free.len(),
        // A cycle without one of its cells is still connected.
        ReasonKind::CutCell => cells.len() == 1 && !is_connected(&(free - &cells)),
        // No step leads from these cells to the others.
        ReasonKind::Confined => neighbours(&cells, free).is_subset(&cells) && cells != *free,
        // These rest on a chain of steps that the reason does not hold, so a search confirms them.
        ReasonKind::ForcedLinks | ReasonKind::NoCover => {
            !extends_to_cycle(&mut vec![*free.first().unwrap()], free)
        }
        _ => false,
    }
}

/// Small boards with holes, each with its free cells.
fn random_boards() -> impl Iterator<Item = (Board, CellSet)> {
    (0..20_000).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let rows = rng.usize(1..6);
        let cols = rng.usize(1..9);
        let blocked = [0.1, 0.2, 0.3][rng.usize(..3)];
        let board = Board::from_rows(&random_free_cells(&mut rng, rows, cols, blocked)).unwrap();
        let cells = (0..rows * cols).map(|index| Cell::new(index / cols, index % cols));
        let free = cells.filter(|&cell| board.is_free(cell)).collect();
        (board, free)
    })
}

fn why_none(board: &Board, pattern: Pattern, limits: &Limits) -> Option<Reason> {
    board.family(pattern).unwrap().why_none(limits).unwrap()
}

#[test]
fn every_board_without_a_tiling_has_a_reason_that_holds() {
    let limits = Limits::default().threads(1);
    for (board, free) in random_boards() {
        let reason = why_none(&board, Pattern::Tilings, &limits);
        let tilings = board.count_dominoes(None, &limits).count.unwrap().to_u64();
        assert_eq!(reason.is_some(), tilings == Some(0), "{board}");
        if let Some(reason) = reason {
            assert!(rules_out_tilings(&reason, &free), "{reason:?}\n{board}");
        }
    }
}

/// Not every board without a cycle gets a reason. One that falls apart, or has a cut cell, must.
#[test]
fn the_reasons_against_cycles_hold() {
    let limits = Limits::default().threads(1);
    let mut kinds_seen = Vec::new();
    for (board, free) in random_boards() {
        if let Some(reason) = why_none(&board, Pattern::Cycles, &limits) {
            assert!(rules_out_cycles(&reason, &free), "{reason:?}\n{board}");
            kinds_seen.push(reason.kind);
        } else {
            assert!(is_connected(&free), "{board}");
            for &cell in &free {
                let others = &free - &CellSet::from([cell]);
                assert!(is_connected(&others), "{cell} cuts\n{board}");
            }
        }
    }
    for kind in [
        ReasonKind::TooFewNeighbours,
        ReasonKind::Colours,
        ReasonKind::CutCell,
        ReasonKind::Confined,
        ReasonKind::ForcedLinks,
    ] {
        assert!(kinds_seen.contains(&kind), "{kind:?}");
    }
}

/// Single tiles and one gap, in random order. A board of 3 x 3 has a wall in the middle, which
/// leaves a ring.
fn shuffled_tiles(rng: &mut Rng, rows: usize, cols: usize) -> String {
    let mut cells: Vec<char> = ".ABCDEFG".chars().take(rows * cols).collect();
    rng.shuffle(&mut cells);
    if rows * cols == 9 {
        cells.insert(4, '#');
    }
    let mut text = String::new();
    for row in cells.chunks(cols) {
        text.extend(row);
        text.push('\n');
    }
    text
}

#[test]
fn parity_decides_full_boards_and_never_denies_a_solution() {
    const SIZES: [(usize, usize); 6] = [(2, 2), (2, 3), (3, 2), (2, 4), (1, 4), (3, 3)];
    let limits = Limits::default();
    let mut reason_count = 0;
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols) = SIZES[seed as usize % SIZES.len()];
        let start = shuffled_tiles(&mut rng, rows, cols);
        let goal = shuffled_tiles(&mut rng, rows, cols);
        let puzzle: Puzzle = format!("{start}\n{goal}").parse().unwrap();
        let is_impossible = puzzle.solve(&limits).is_impossible();

        if puzzle.why_not().is_some() {
            assert!(is_impossible, "{puzzle}");
            reason_count += 1;
        } else {
            // On a line or a ring, and 2 x 2 is a ring, tiles cannot pass each other. So only on
            // the other boards is the right parity enough.
            let parity_is_enough = rows.min(cols) == 2 && rows * cols > 4;
            assert!(!(parity_is_enough && is_impossible), "{puzzle}");
        }
    }
    assert!(reason_count > 200, "{reason_count}");
}

#[test]
fn parity_says_nothing_with_two_gaps_or_with_tiles_that_the_goal_leaves_open() {
    for text in ["AB\n..\n\nBA\n..", "AB\nC.\n\nB.\n.."] {
        assert_eq!(text.parse::<Puzzle>().unwrap().why_not(), None);
    }
}

#[test]
fn loyds_puzzle_has_the_wrong_parity() {
    let reply = run_line("slide --why --json --goal blank-last", LOYDS_PUZZLE).json();
    assert_eq!(reply["status"], "impossible");
    assert_eq!(reply["why"]["kind"], "parity");
}

#[test]
fn a_cave_names_its_core() {
    run_line("cave --why", "4111\n2400\n1131").assert(0, "2\nforced by 1 rock: 2,2\n");
    run_line("cave --why", "423").assert(0, "0\nno rock matters\n");
    let reply = run_line("cave --why --json", CAVE).json();
    assert_eq!(reply["core"], json!([[2, 3], [2, 5]]));
    assert_eq!(reply["core_is_minimal"], true);
}

#[test]
fn show_adds_the_explorers_reach_to_a_caves_reason() {
    let shown = "why: $ matters, o does not, ~ is floor that can be reached\n\
        ~o~##\n\
        ~@~$.\n\
        ##~##\n";
    run_line("cave --why --show", "04011\n02043\n11011")
        .assert(0, &format!("X\nforced by 1 rock: 2,4\n\n{shown}"));

    let reply = run_line("cave --why --show --json", "20413\n").json();
    assert_eq!(reply["reach"], json!([[1, 1], [1, 2]]));
}

#[test]
fn only_an_impossible_route_has_a_reason() {
    let confined = "X\nthe piece can reach 2 cells, and the target lies outside\nS ~ # . T\n";
    run_line("route --why --show", "S.#.T").assert(0, confined);
    run_line("route --why", "S.T").assert(0, "2\n");
}

/// It lacks two opposite corners, which have the same colour.
#[test]
fn the_mutilated_chessboard_has_too_few_cells_of_one_colour() {
    let mutilated = format!("#.......\n{}.......#\n", "........\n".repeat(6));
    let why = &run_line("dominoes --why --json", &mutilated).json()["why"];
    assert_eq!(why["kind"], "too_few_neighbours");
    assert_eq!(why["cells"].as_array().unwrap().len(), 32);
    assert_eq!(why["neighbours"].as_array().unwrap().len(), 30);

    let run = run_line("cycles --why", &mutilated);
    assert_contains(run.out, "one has 32 cells and the other 30");
}

#[test]
fn a_count_that_is_zero_only_modulo_something_has_no_reason() {
    run_line("dominoes --why --mod 2", "..\n..").assert(0, "0\n");
}
