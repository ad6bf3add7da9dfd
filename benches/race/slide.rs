//! Sliding blocks, against breadth-first search.

use gridwit::slide::{Metric, Puzzle};

use crate::harness::{corpus_file, is_wanted, one_thread, race};
use crate::textbook::slide::Board;

const NAMED: [&str; 3] = ["klotski", "century", "eight"];

const IN_CORPUS: [&str; 7] = [
    "big-5x5-l",
    "big-5x5-a",
    "big-6x6-walls",
    "big-5x5-b",
    "mixed-a",
    "mixed-b",
    "mixed-c",
];

pub fn run() {
    for name in NAMED {
        race_on(name, Puzzle::named(name).unwrap());
    }
    for name in IN_CORPUS {
        let text = corpus_file(&format!("slide/{name}.txt"));
        race_on(name, text.parse().unwrap());
    }
}

fn race_on(puzzle_name: &str, puzzle: Puzzle) {
    let limits = one_thread();
    let puzzle = puzzle.metric(Metric::Steps);
    let board = Board::new(&puzzle.start_rows(), &puzzle.goal_rows());

    let name = format!("slide solve {puzzle_name}");
    if is_wanted(&name) {
        race(
            &name,
            || puzzle.solve(&limits).cost(),
            || board.fewest_steps(),
        );
    }
    let name = format!("slide explore {puzzle_name}");
    if is_wanted(&name) {
        race(
            &name,
            || puzzle.explore(&limits).survey.unwrap().positions,
            || board.count_positions(),
        );
    }
}
