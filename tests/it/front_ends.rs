//! For random puzzles of every job, narrow ones too, an array and its text mean the same to the
//! library, the command and the server.
//!
//! Narrow boards are the danger: a row of two numbers looks like a size line.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use crate::common::{Server, assert_round_trips, gridwit};
use fastrand::Rng;
use gridwit::cave::Cave;
use gridwit::count::Board;
use gridwit::route::{Map, Piece};
use gridwit::slide::Puzzle;
use gridwit::{InputError, Limits};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Rows and columns.
const SIZES: [(usize, usize); 8] = [
    (2, 1),
    (4, 1),
    (1, 2),
    (2, 2),
    (3, 2),
    (4, 2),
    (2, 3),
    (1, 9),
];

type Grid = Vec<Vec<&'static str>>;

/// A grid with as many of the `fixed` marks as fit, and random ones of `filler`, in random order.
fn random_grid(
    rng: &mut Rng,
    (rows, cols): (usize, usize),
    fixed: &[&'static str],
    filler: &[&'static str],
) -> Grid {
    let mut cells = fixed.to_vec();
    cells.resize_with(rows * cols, || filler[rng.usize(..filler.len())]);
    rng.shuffle(&mut cells);
    cells.chunks(cols).map(<[_]>::to_vec).collect()
}

fn joined_rows(grid: &Grid, separator: &str) -> Vec<String> {
    grid.iter().map(|row| row.join(separator)).collect()
}

fn map_cells<T>(grid: &Grid, convert: impl Fn(&str) -> T) -> Vec<Vec<T>> {
    grid.iter()
        .map(|row| row.iter().map(|mark| convert(mark)).collect())
        .collect()
}

struct RandomPuzzle {
    job: &'static str,
    start: Grid,
    /// Only sliding blocks have one. For the other jobs it is empty.
    goal: Grid,
}

impl RandomPuzzle {
    fn new(job: &'static str, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let size = SIZES[seed as usize % SIZES.len()];
        let empty_cell = [".", "0"][rng.usize(..2)];
        let tiles = [empty_cell, "2", "1", "3", "14", "5", "6", "7", "8"];
        let start = match job {
            "cave" => random_grid(rng, size, &["2", "3"], &["0", "0", "1", "4"]),
            "route" => random_grid(rng, size, &["S", "T"], &[".", ".", "#"]),
            "slide" => random_grid(rng, size, &tiles, &[]),
            _ => random_grid(rng, size, &[], &[".", ".", ".", ".", ".", ".", ".", "#"]),
        };
        let goal = match job {
            "slide" => random_grid(rng, size, &tiles, &[]),
            _ => Grid::new(),
        };
        Self { job, start, goal }
    }

    /// The puzzle as in a file: each grid below a size line, with spaces between its cells.
    fn text(&self) -> String {
        // Among sliding blocks, two spaced numbers could be tiles.
        let times = if self.job == "slide" { "x" } else { " " };
        let print = |grid: &Grid| {
            let rows = joined_rows(grid, " ").join("\n");
            format!("{}{times}{}\n{rows}\n", grid.len(), grid[0].len())
        };
        let mut text = print(&self.start) + "\n";
        if !self.goal.is_empty() {
            text += &print(&self.goal);
        }
        text
    }

    /// The puzzle as the page sends it to the server.
    fn document(&self) -> Value {
        let separator = if self.job == "slide" { " " } else { "" };
        json!({
            "job": self.job,
            "rows": joined_rows(&self.start, separator),
            "goal": joined_rows(&self.goal, " "),
        })
    }

    /// Asserts that the text, the puzzle's own text and its JSON all give this puzzle.
    fn assert_reads_as<T>(&self, puzzle: &T)
    where
        T: Display + FromStr<Err = InputError> + Serialize + DeserializeOwned + PartialEq + Debug,
    {
        let text = self.text();
        assert_eq!(text.parse().as_ref(), Ok(puzzle), "{text}");
        assert_round_trips(puzzle);
    }

    /// The library's cost or count for the arrays, or `None` if there is no plan.
    fn solve_arrays(&self) -> Option<u64> {
        let limits = Limits::default();
        let is_free = map_cells(&self.start, |mark| mark != "#");
        match self.job {
            "cave" => {
                let digits = map_cells(&self.start, |digit| digit.parse().unwrap());
                let cave = Cave::from_rows(&digits).unwrap();
                self.assert_reads_as(&cave);
                cave.solve(&limits).cost()
            }
            "route" => {
                // An array has no marks for the ends, so they come from the text.
                let marked: Map = self.text().parse().unwrap();
                assert_round_trips(&marked);
                let map = Map::from_rows(&is_free).unwrap();
                let route = map.route(Piece::KING, marked.start(), marked.target());
                route.unwrap().solve(&limits).cost()
            }
            "slide" => {
                let puzzle = Puzzle::from_rows(&self.start, &self.goal).unwrap();
                self.assert_reads_as(&puzzle);
                puzzle.solve(&limits).cost()
            }
            counting_job => {
                let board = Board::from_rows(&is_free).unwrap();
                self.assert_reads_as(&board);
                let tally = match counting_job {
                    "dominoes" => board.count_dominoes(None, &limits),
                    _ => board.count_cycles(None, &limits),
                };
                tally.count.unwrap().to_u64()
            }
        }
    }
}

/// The cost or count of an answer in JSON, or `None` if there is no plan.
fn cost_or_count(reply: &Value) -> Option<u64> {
    let status = &reply["status"];
    assert!(status == "solved" || status == "impossible", "{reply}");
    match reply["count"].as_str() {
        Some(count) => Some(count.parse().unwrap()),
        None => reply["cost"].as_u64(),
    }
}

#[test]
fn arrays_and_text_agree_in_the_library_the_command_and_the_server() {
    let server = Server::start();
    for job in ["cave", "route", "slide", "dominoes", "cycles"] {
        let mut file = String::new();
        let mut answers = Vec::new();
        for seed in 0..150 {
            let puzzle = RandomPuzzle::new(job, seed);
            let answer = puzzle.solve_arrays();
            let document = puzzle.document();
            assert_eq!(
                cost_or_count(&server.solve(&document)),
                answer,
                "{document}"
            );
            file += &puzzle.text();
            file.push('\n');
            answers.push(answer);
        }

        let replies = gridwit(&[job, "--json"], file).json_lines();
        let by_command: Vec<_> = replies.iter().map(cost_or_count).collect();
        assert_eq!(by_command, answers, "{job}");

        // If all answers were equal, their agreement would show little.
        let distinct: HashSet<_> = answers.into_iter().collect();
        assert!(distinct.len() > 1, "{job}");
    }
}

/// Printed carelessly and read again, the first row of each grid would be taken for its size.
#[test]
fn an_array_two_wide_keeps_its_first_row() {
    let start = [["3", "2"], ["3", "8"], ["6", "."], ["7", "5"]];
    let goal = [["3", "2"], ["3", "7"], [".", "6"], ["5", "8"]];
    let puzzle = Puzzle::from_rows(&start, &goal).unwrap();
    assert_eq!(puzzle.solve(&Limits::default()).cost(), Some(41));
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
}
