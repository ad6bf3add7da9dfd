//! The call `gallery`: the examples that the page offers, from first steps to hard.

use include_dir::{Dir, include_dir};

use super::document::Document;
use super::reading::FileReading;
use crate::api::Question;
use crate::api::slide::SlideQuestion;
use crate::slide::Puzzle;
use crate::text::Job;

static PUZZLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

/// A job's examples in the order shown, as paths within `puzzles/` without `.txt`.
fn example_files(job: Job) -> &'static [&'static str] {
    match job {
        Job::Cave => &[
            "cave/first-steps",
            "cave/five-pushes",
            "cave/ten-pushes",
            "cave/no-way",
            "cave/seven-rocks",
            "cave/long-haul",
            "cave/frontier",
            "cave/pack",
        ],
        Job::Route => &[
            "route/around-the-wall",
            "route/knights-corner",
            "route/maze",
        ],
        Job::Slide => &["slide/first-slide", "slide/rush-hour", "slide/huarong-dao"],
        Job::Dominoes | Job::Cycles => &[
            "board/chessboard",
            "board/ring",
            "board/mutilated",
            "board/aztec",
            "board/courtyards",
        ],
        Job::Paths => &[
            "board/corner-to-corner",
            "board/ring",
            "board/chessboard",
            "board/mutilated",
        ],
    }
}

/// The puzzles of every job's example files, and then the well-known sliding-block layouts.
pub(super) fn gallery() -> Vec<Document> {
    let mut documents = Vec::new();
    for job in Job::ALL {
        for name in example_files(job) {
            let file = PUZZLES
                .get_file(format!("{name}.txt"))
                .expect("the examples exist");
            for entry in FileReading::for_job(file.contents(), job).entries {
                documents.push(entry.puzzle.expect("the examples are valid"));
            }
        }
    }
    documents.extend(Puzzle::names().map(named_layout));
    documents
}

fn named_layout(name: &str) -> Document {
    let question = SlideQuestion {
        named: Some(name.into()),
        ..SlideQuestion::default()
    };
    let entry = question.own_puzzle().expect("the question names a layout");
    let puzzle = entry.puzzle.expect("the layouts are valid");
    Document::new(question.whole_data(&puzzle, entry.title)).expect("the layouts are small")
}
