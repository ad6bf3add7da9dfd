//! The examples that the page offers, from first steps to hard.

use include_dir::{Dir, include_dir};

use super::document::{Document, Kind};
use super::reading::entries;
use crate::ask::Question;
use crate::ask::slide::SlideQuestion;
use crate::slide::Puzzle;

static PUZZLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

const BOARDS: &[&str] = &["chessboard", "ring", "mutilated", "aztec", "courtyards"];

/// Each job's folder, and the files in it.
const SHELVES: [(Kind, &str, &[&str]); 6] = [
    (
        Kind::Cave,
        "cave",
        &["first-steps", "five-pushes", "ten-pushes", "no-way", "seven-rocks", "long-haul", "frontier", "pack"],
    ),
    (Kind::Route, "route", &["around-the-wall", "knights-corner", "maze"]),
    (Kind::Slide, "slide", &["first-slide", "rush-hour", "huarong-dao"]),
    (Kind::Dominoes, "board", BOARDS),
    (Kind::Cycles, "board", BOARDS),
    (Kind::Paths, "board", &["corner-to-corner", "ring", "chessboard", "mutilated"]),
];

pub(super) fn gallery() -> Vec<Document> {
    let mut documents = Vec::new();
    for (job, folder, names) in SHELVES {
        for name in names {
            let file = PUZZLES.get_file(format!("{folder}/{name}.txt")).expect("the examples exist");
            let piece = if name.starts_with("knight") { "knight" } else { "" };
            let examples = entries(file.contents(), &[job], usize::MAX).into_iter();
            let examples = examples.map(|entry| entry.puzzle.expect("the examples are valid"));
            documents.extend(examples.map(|document| Document { piece: piece.into(), ..document }));
        }
    }
    for name in Puzzle::names() {
        let puzzle = Puzzle::named(name).expect("the layouts are valid");
        documents.push(Document::new(Kind::Slide, name.into(), SlideQuestion::layout(&puzzle)));
    }
    documents
}
