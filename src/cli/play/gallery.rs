//! The examples that the page offers, from first steps to hard.

use super::document::{Document, Kind};
use crate::slide::Puzzle;

macro_rules! files {
    ($($name:literal),*) => {
        &[$(include_str!(concat!("../../../puzzles/", $name, ".txt"))),*][..]
    };
}

pub(super) fn gallery() -> Vec<Document> {
    let boards = files!["board/chessboard", "board/ring", "board/mutilated", "board/aztec", "board/courtyards"];
    let files = [
        (
            Kind::Cave,
            files![
                "cave/first-steps",
                "cave/five-pushes",
                "cave/ten-pushes",
                "cave/no-way",
                "cave/long-haul",
                "cave/frontier"
            ],
        ),
        (Kind::Route, files!["route/around-the-wall", "route/knights-corner", "route/maze"]),
        (Kind::Slide, files!["slide/first-slide", "slide/rush-hour", "slide/huarong-dao"]),
        (Kind::Dominoes, boards),
        (Kind::Cycles, boards),
    ];
    let read = |(job, texts): (Kind, &'static [&'static str])| {
        texts.iter().map(move |text| Document::read(text.as_bytes(), job))
    };
    let named = Puzzle::names().map(|name| Puzzle::named(name).map(|puzzle| Document::of_slide(&puzzle, name.into())));
    let mut documents: Vec<Document> =
        files.into_iter().flat_map(read).chain(named).collect::<Result<_, _>>().expect("the examples are valid");
    documents
        .iter_mut()
        .filter(|document| document.title.contains("Knight"))
        .for_each(|document| document.piece = "knight".into());
    documents
}
