//! The searches for numbered tiles.

use fastrand::Rng;

use super::{METRICS, cost_by};
use crate::slide::{Method, Position, Puzzle};
use crate::{Limits, Verdict};

/// Tiles with a random goal. The start is that many random `steps` away from it; or, with no
/// `steps`, it is any order, which may be impossible to solve.
fn random_tiles(rng: &mut Rng, (rows, cols): (usize, usize), steps: Option<usize>) -> Puzzle {
    let mut names = vec![".".to_owned()];
    names.extend((1..rows * cols).map(|tile| format!("t{tile}")));
    let mut shuffled_rows = |rng: &mut Rng| -> Vec<Vec<String>> {
        rng.shuffle(&mut names);
        names.chunks(cols).map(<[String]>::to_vec).collect()
    };
    let goal = shuffled_rows(rng);
    let start = match steps {
        Some(_) => goal.clone(),
        None => shuffled_rows(rng),
    };
    let mut position = Position::new(&Puzzle::from_rows(&start, &goal).unwrap());
    for _ in 0..steps.unwrap_or(0) {
        let step = rng.choice(position.legal_moves()).unwrap();
        position.play(step).unwrap();
    }
    position.rest().clone()
}

#[test]
fn tiles_agree_with_breadth_first_search_for_every_size_of_group() {
    let sizes = [
        (2, 2),
        (2, 3),
        (4, 2),
        (3, 3),
        (2, 5),
        (3, 4),
        (4, 4),
        (5, 4),
        (6, 6),
        (9, 9),
    ];
    let limits = Limits::default().threads(2);
    let mut longest = 0;
    for seed in 0..240 {
        let (rows, cols) = sizes[seed as usize % sizes.len()];
        let cells = rows * cols;
        // Breadth-first search manages any order only on small boards.
        let steps = match cells {
            ..=10 => None,
            11..=20 => Some(80),
            _ => Some(12),
        };
        let metric = METRICS[seed as usize % 3];
        let puzzle = random_tiles(&mut Rng::with_seed(seed), (rows, cols), steps).metric(metric);
        let reference = if cells <= 8 || rows > 6 {
            Method::Plain
        } else {
            Method::Bidirectional
        };
        let expected = cost_by(reference, &puzzle, &limits);

        let largest_group = match cells {
            ..=10 => 5.min(cells - 1),
            11..=20 => 3,
            21..=64 => 2,
            _ => 1,
        };
        let fixed_sizes = (1..=largest_group).map(|group_size| Method::Tiles { group_size });
        for method in fixed_sizes.chain([Method::Automatic]) {
            let cost = cost_by(method, &puzzle, &limits);
            assert_eq!(cost, expected, "{method:?}\n{puzzle}");
        }
        longest = longest.max(expected.unwrap_or(0));
    }
    assert!(longest > 35, "{longest}");
}

#[test]
fn a_plan_for_tiles_depends_neither_on_tables_nor_on_threads() {
    let puzzle = random_tiles(&mut Rng::with_seed(1), (4, 4), Some(400));
    let plans = [(3, 1), (4, 1), (3, 3)].map(|(group_size, threads)| {
        let limits = Limits::default().threads(threads);
        let outcome = puzzle.solve_by(Method::Tiles { group_size }, &limits);
        // A smaller search would not be shared among threads.
        let (_, positions) = outcome.stats.counters[0];
        assert!(positions > 100_000, "{outcome:?}");
        outcome.plan().unwrap().clone()
    });
    assert!(plans.iter().all(|plan| *plan == plans[0]));
}

#[test]
fn at_a_limit_there_is_a_plan_as_well_as_a_bound() {
    let tiles = random_tiles(&mut Rng::with_seed(1), (5, 4), Some(3000));
    let outcome = tiles.solve_by(Method::Greedy, &Limits::default());
    let Verdict::Unknown {
        lower_bound, best, ..
    } = outcome.verdict
    else {
        panic!("a greedy search proves nothing")
    };
    let (cost, plan) = best.expect("it finds a plan");
    assert!(cost > lower_bound);
    assert_eq!(tiles.replay(&plan), Ok(cost));
}
