//! The searches for pieces of any shape.

use fastrand::Rng;

use super::oracle::LetterPuzzle;
use super::{METRICS, cost_by};
use crate::slide::solver::kinds::piece_kinds;
use crate::slide::solver::mirror::Mirror;
use crate::slide::{Method, Metric, Notation, Puzzle, ReadOptions};
use crate::{Cell, Limits};

const PACKED_METHODS: [Method; 4] = [
    Method::Automatic,
    Method::Forward,
    Method::Bidirectional,
    Method::Abstraction,
];

/// What exploring a puzzle finds out, and every method must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Figures {
    cost: Option<u64>,
    positions: u64,
    farthest_distance: Option<u64>,
}

/// Explores by one method, and checks the farthest position's distance. Returns `None` at a limit.
fn figures_by(method: Method, puzzle: &Puzzle, limits: &Limits) -> Option<Figures> {
    let exploration = puzzle.explore_by(method, limits);
    let survey = exploration.survey.ok()?;
    if let Some((distance, hardest)) = &survey.farthest {
        let cost = hardest.solve(&Limits::default()).cost();
        assert_eq!(cost, Some(*distance), "{hardest}");
    }
    Some(Figures {
        cost: exploration.outcome.cost(),
        positions: survey.positions,
        farthest_distance: survey.farthest.map(|(distance, _)| distance),
    })
}

/// Returns `None` if the puzzle is too large for the oracle.
fn figures_by_oracle(puzzle: &LetterPuzzle, metric: Metric) -> Option<Figures> {
    let reachable = puzzle.distances(vec![puzzle.start.clone()], metric)?;
    let (goals, costs): (Vec<_>, Vec<u64>) = reachable
        .iter()
        .filter(|(grid, _)| puzzle.is_goal(grid))
        .cloned()
        .unzip();
    let from_goals = puzzle.distances(goals, metric).unwrap();
    Some(Figures {
        cost: costs.into_iter().min(),
        positions: reachable.len() as u64,
        farthest_distance: from_goals.into_iter().map(|(_, distance)| distance).max(),
    })
}

#[test]
fn all_methods_agree_with_the_oracle() {
    let sizes = [(1, 7), (2, 5), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5)];
    let limits = Limits::default();
    let mut solvable = 0;
    let mut impossible = 0;
    let mut with_mirror = 0;
    for seed in 0..2500 {
        let letters = LetterPuzzle::random(&mut Rng::with_seed(seed), &sizes);
        let metric = METRICS[seed as usize % 3];
        let Some(expected) = figures_by_oracle(&letters, metric) else {
            continue;
        };
        let puzzle = letters.to_puzzle().metric(metric);
        let read_back: Puzzle = puzzle.to_string().parse().unwrap();
        assert_eq!(read_back.metric(metric), puzzle);
        match expected.cost {
            Some(_) => solvable += 1,
            None => impossible += 1,
        }
        if Mirror::find(&puzzle, &piece_kinds(&puzzle)).is_some() {
            with_mirror += 1;
        }

        for method in PACKED_METHODS.into_iter().chain([Method::Plain]) {
            let cost = cost_by(method, &puzzle, &limits);
            assert_eq!(cost, expected.cost, "{method:?} {metric}\n{puzzle}");
        }
        for method in [Method::Plain, Method::Automatic, Method::Forward] {
            let figures = figures_by(method, &puzzle, &limits);
            assert_eq!(figures, Some(expected), "{method:?} {metric}\n{puzzle}");
        }
    }
    let tally = [solvable, impossible, with_mirror];
    assert!(tally.iter().all(|&count| count > 150), "{tally:?}");
}

/// Holds every method against the plain search, and returns the number of positions. If those are
/// more than `most_positions`, it compares nothing and returns 0.
fn compare_methods(puzzle: &Puzzle, most_positions: u64) -> u64 {
    let limits = Limits::default().threads(2);
    let little_memory = limits.clone().memory(4 << 20);
    let packed = match figures_by(Method::Forward, puzzle, &little_memory) {
        Some(figures) if figures.positions <= most_positions => figures,
        _ => return 0,
    };
    let plain = figures_by(Method::Plain, puzzle, &limits).unwrap();
    let metric = puzzle.metric;
    assert_eq!(packed, plain, "{metric}\n{puzzle}");
    for method in PACKED_METHODS {
        let cost = cost_by(method, puzzle, &limits);
        assert_eq!(cost, plain.cost, "{method:?} {metric}\n{puzzle}");
    }
    let has_greedy_plan = puzzle.solve_by(Method::Greedy, &limits).plan().is_some();
    assert_eq!(has_greedy_plan, plain.cost.is_some(), "{metric}\n{puzzle}");
    plain.positions
}

#[test]
fn all_methods_agree_on_tens_of_thousands_of_positions() {
    let sizes = [(4, 4), (4, 5), (5, 4), (3, 6), (5, 5)];
    let mut large_puzzles = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = LetterPuzzle::random(rng, &sizes).to_puzzle();
        // Every fourth puzzle gets two gates, if those cells can be gates.
        let gate_count = if seed % 4 == 3 { 2 } else { 0 };
        let gates = (0..gate_count).map(|_| Cell::at(rng.usize(..puzzle.walls.len()), puzzle.cols));
        let puzzle = puzzle.clone().with_gates(gates).unwrap_or(puzzle);
        if compare_methods(&puzzle.metric(METRICS[seed as usize % 3]), 60_000) > 10_000 {
            large_puzzles += 1;
        }
    }
    assert!(large_puzzles >= 10);
}

/// A square Rush Hour board, from that many tries to put a car down. The red car is `c0`.
fn random_cars(rng: &mut Rng, side: usize, tries: usize) -> Puzzle {
    let mut rows = vec![vec![".".to_owned(); side]; side];
    for car in 0..tries {
        let is_red = car == 0;
        let length = rng.usize(2..4);
        let is_horizontal = is_red || rng.bool();
        let first = rng.usize(..=if is_red { 1 } else { side - length });
        let track = rng.usize(..side);
        let cells: Vec<(usize, usize)> = (first..first + length)
            .map(|along| {
                if is_horizontal {
                    (track, along)
                } else {
                    (along, track)
                }
            })
            .collect();
        if cells.iter().all(|&(row, col)| rows[row][col] == ".") {
            for (row, col) in cells {
                rows[row][col] = format!("c{car}");
            }
        }
    }
    // Walls on some empty cells keep the positions few.
    for name in rows.iter_mut().flatten() {
        if name == "." && rng.usize(..16) < side - 5 {
            *name = "#".into();
        }
    }
    let options = ReadOptions {
        notation: Notation::Rush,
        car: Some("c0".into()),
        // A board with no empty cell left is read only if the empty cell's mark is given.
        marks: "empty=.".parse().unwrap(),
        ..ReadOptions::default()
    };
    Puzzle::from_start_rows(&rows, &options).unwrap()
}

/// The larger boards take the wider sets of cells, and the longer keys.
#[test]
fn all_methods_agree_on_cars() {
    let sides_and_tries = [(6, 40), (9, 400), (12, 4000)];
    let mut compared_by_size = [0; 3];
    for seed in 0..150 {
        let size_index = seed as usize % 3;
        let (side, tries) = sides_and_tries[size_index];
        let metric = METRICS[seed as usize / 3 % 3];
        let puzzle = random_cars(&mut Rng::with_seed(seed), side, tries).metric(metric);
        if compare_methods(&puzzle, 5_000) > 20 {
            compared_by_size[size_index] += 1;
        }
    }
    assert!(
        compared_by_size.iter().all(|&count| count >= 10),
        "{compared_by_size:?}"
    );
}

#[test]
fn all_methods_agree_on_many_pieces_and_on_well_known_boards() {
    let crowded = "ABCDE\nFGHIJ\nKLMNO\nPQRS.\nTTUV.\n\n....V\n.....\n.....\n.....\n..TT.";
    for text in [
        crowded,
        "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
        "oGoBBooGCCDDAAHoooooHoIoEEFFIooooooo",
    ] {
        for metric in METRICS {
            let puzzle = text.parse::<Puzzle>().unwrap().metric(metric);
            assert!(compare_methods(&puzzle, u64::MAX) > 0, "{text}");
        }
    }
}

/// Only layers of many thousands of positions are shared among threads, so these puzzles are large.
#[test]
fn threads_change_no_answer() {
    let one_thread = Limits::default().threads(1);
    let three_threads = Limits::default().threads(3);
    for text in [
        "AAB.C\nAADEF\nGGDHH\nI.JK.\n\n.....\n.....\n...AA\n...AA",
        "AB..\nCD..\nEF..\n\n..FE\n..DC\n..BA",
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let expected = figures_by(Method::Forward, &puzzle, &one_thread).unwrap();
        let with_threads = figures_by(Method::Forward, &puzzle, &three_threads);
        assert_eq!(with_threads, Some(expected));
        for method in PACKED_METHODS {
            assert_eq!(cost_by(method, &puzzle, &three_threads), expected.cost);
        }
    }
}
