//! For random puzzles of every job, narrow ones too, an array and its text mean the same to every front end.

use crate::common::{Server, gridwit};
use fastrand::Rng;
use gridwit::Limits;
use gridwit::cave::Cave;
use gridwit::count::Board;
use gridwit::route::{Map, Piece};
use gridwit::slide::Puzzle;
use serde_json::{Value, json};

type Grid = Vec<Vec<String>>;

/// The cells `fixed`, and others from `filler`, in random order.
fn grid(rng: &mut Rng, (rows, cols): (usize, usize), fixed: &[&str], filler: &[&str]) -> Grid {
    let mut cells: Vec<String> = (0..rows * cols)
        .map(|at| {
            fixed
                .get(at)
                .copied()
                .unwrap_or_else(|| filler[rng.usize(..filler.len())])
                .into()
        })
        .collect();
    rng.shuffle(&mut cells);
    cells.chunks(cols).map(<[String]>::to_vec).collect()
}

fn joined(grid: &Grid, gap: &str) -> Vec<String> {
    grid.iter().map(|row| row.join(gap)).collect()
}

fn text(grid: &Grid, job: &str) -> String {
    // Among sliding blocks, two spaced numbers could be tiles.
    let times = if job == "slide" { "x" } else { " " };
    format!(
        "{}{times}{}\n{}\n",
        grid.len(),
        grid[0].len(),
        joined(grid, " ").join("\n")
    )
}

fn mapped<T>(grid: &Grid, cell: impl Fn(&str) -> T) -> Vec<Vec<T>> {
    grid.iter()
        .map(|row| row.iter().map(|mark| cell(mark)).collect())
        .collect()
}

fn gist(reply: &Value) -> Option<u64> {
    assert!(
        reply["status"] == "solved" || reply["status"] == "impossible",
        "{reply}"
    );
    reply["cost"]
        .as_u64()
        .or(reply["count"].as_str().map(|count| count.parse().unwrap()))
}

/// The library's answer from the arrays, once it has seen that the text and serde give the same puzzle.
fn by_library(job: &str, start: &Grid, goal: &Grid, text: &str) -> Option<u64> {
    fn same<
        T: std::str::FromStr
            + ToString
            + PartialEq
            + std::fmt::Debug
            + serde::Serialize
            + serde::de::DeserializeOwned,
    >(
        puzzle: T,
        text: &str,
    ) -> T {
        for text in [text, &puzzle.to_string()] {
            assert_eq!(text.parse::<T>().ok().as_ref(), Some(&puzzle), "{text}");
        }
        serde_json::from_value::<T>(json!(puzzle))
            .ok()
            .filter(|copy| *copy == puzzle)
            .unwrap()
    }
    let (limits, is_free) = (Limits::default(), mapped(start, |mark| mark != "#"));
    match job {
        "cave" => same(
            Cave::from_rows(&mapped(start, |digit| digit.parse().unwrap())).unwrap(),
            text,
        )
        .solve(&limits)
        .cost(),
        "route" => {
            let marked = same(text.parse::<Map>().unwrap(), text);
            Map::from_rows(&is_free)
                .unwrap()
                .route(Piece::KING, marked.start(), marked.target())
                .unwrap()
                .solve(&limits)
                .cost()
        }
        "slide" => same(Puzzle::from_rows(start, goal).unwrap(), text)
            .solve(&limits)
            .cost(),
        "dominoes" => same(Board::from_rows(&is_free).unwrap(), text)
            .count_dominoes(None, &limits)
            .count
            .unwrap()
            .to_u64(),
        _ => same(Board::from_rows(&is_free).unwrap(), text)
            .count_cycles(None, &limits)
            .count
            .unwrap()
            .to_u64(),
    }
}

#[test]
fn arrays_and_text_agree_in_the_library_the_command_and_the_server() {
    let server = Server::start();
    for job in ["cave", "route", "slide", "dominoes", "cycles"] {
        let (mut file, mut expected) = (String::new(), Vec::new());
        for seed in 0..150 {
            let rng = &mut Rng::with_seed(seed);
            let size = [
                (2, 1),
                (4, 1),
                (1, 2),
                (2, 2),
                (3, 2),
                (4, 2),
                (2, 3),
                (1, 9),
            ][seed as usize % 8];
            let tiles = [
                [".", "0"][rng.usize(..2)],
                "2",
                "1",
                "3",
                "14",
                "5",
                "6",
                "7",
                "8",
            ];
            let start = match job {
                "cave" => grid(rng, size, &["2", "3"], &["0", "0", "1", "4"]),
                "route" => grid(rng, size, &["S", "T"], &[".", ".", "#"]),
                "slide" => grid(rng, size, &tiles, &[]),
                _ => grid(rng, size, &[], &[".", ".", ".", ".", ".", ".", ".", "#"]),
            };
            let goal = if job == "slide" {
                grid(rng, size, &tiles, &[])
            } else {
                Vec::new()
            };
            let text = text(&start, job)
                + "\n"
                + &if goal.is_empty() {
                    String::new()
                } else {
                    text(&goal, job)
                };
            let answer = by_library(job, &start, &goal, &text);
            let document = json!({"job": job, "rows": joined(&start, if job == "slide" { " " } else { "" }), "goal": joined(&goal, " ")});
            assert_eq!(gist(&server.solve(&document)), answer, "{document}");
            file += &format!("{text}\n");
            expected.push(answer);
        }
        let run = gridwit(&[job, "--json"], file);
        assert_eq!(
            run.out
                .lines()
                .map(|line| gist(&serde_json::from_str(line).unwrap()))
                .collect::<Vec<_>>(),
            expected,
            "{job}"
        );
        assert!(
            expected
                .iter()
                .collect::<std::collections::HashSet<_>>()
                .len()
                > 1,
            "{job}"
        );
    }
}

/// Printed and read again, its first rows would be size lines.
#[test]
fn an_array_two_wide_keeps_its_first_row() {
    let puzzle = Puzzle::from_rows(
        &[["3", "2"], ["3", "8"], ["6", "."], ["7", "5"]],
        &[["3", "2"], ["3", "7"], [".", "6"], ["5", "8"]],
    )
    .unwrap();
    assert_eq!(puzzle.solve(&Limits::default()).cost(), Some(41));
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
}
