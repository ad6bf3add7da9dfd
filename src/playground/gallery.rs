//! The examples that the page offers, from first steps to hard.

use include_dir::{Dir, include_dir};

use super::document::Document;
use super::reading::Reading;
use crate::api::Question;
use crate::api::slide::SlideQuestion;
use crate::slide::Puzzle;
use crate::text::Job;

static PUZZLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

const BOARDS: &[&str] = &["chessboard", "ring", "mutilated", "aztec", "courtyards"];

/// Each job's folder, and the files in it.
const SHELVES: [(Job, &str, &[&str]); 6] = [
    (
        Job::Cave,
        "cave",
        &[
            "first-steps",
            "five-pushes",
            "ten-pushes",
            "no-way",
            "seven-rocks",
            "long-haul",
            "frontier",
            "pack",
        ],
    ),
    (
        Job::Route,
        "route",
        &["around-the-wall", "knights-corner", "maze"],
    ),
    (
        Job::Slide,
        "slide",
        &["first-slide", "rush-hour", "huarong-dao"],
    ),
    (Job::Dominoes, "board", BOARDS),
    (Job::Cycles, "board", BOARDS),
    (
        Job::Paths,
        "board",
        &["corner-to-corner", "ring", "chessboard", "mutilated"],
    ),
];

pub(super) fn gallery() -> Vec<Document> {
    let mut documents = Vec::new();
    for (job, folder, names) in SHELVES {
        for name in names {
            let file = PUZZLES
                .get_file(format!("{folder}/{name}.txt"))
                .expect("the examples exist");
            let examples = Reading::new(file.contents(), job).entries.into_iter();
            documents.extend(examples.map(|entry| entry.puzzle.expect("the examples are valid")));
        }
    }
    for name in Puzzle::names() {
        let puzzle = Puzzle::named(name).expect("the layouts are valid");
        let data = SlideQuestion::default().whole_data(&puzzle, Some(name.into()));
        documents.push(Document::new(data).expect("the layouts are small"));
    }
    documents
}
