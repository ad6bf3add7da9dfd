//! Every reader of puzzles and plans; the first byte chooses which. None may panic, what is read must print and read
//! back the same, and what is small must solve.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use gridwit::{Entry, Limits, cave, count, route, slide};

fn round_trip<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
}

fn each<T>(entries: impl Iterator<Item = Entry<T>>, check: impl Fn(T)) {
    entries.take(4).filter_map(|entry| entry.puzzle.ok()).for_each(check);
}

fn parsed<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(bytes: &[u8]) {
    String::from_utf8_lossy(bytes).parse::<T>().iter().for_each(round_trip);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else { return };
    let limits = Limits::default().time(Duration::from_millis(2)).memory(16 << 20).threads(1);
    let notations = [count::Notation::Marks, count::Notation::OneIsFree, count::Notation::Sizes];
    match usize::from(choice % 11) {
        0 => each(cave::Cave::read_all(text), |cave| {
            round_trip(&cave);
            cave.solve_verified(&limits);
        }),
        1 => each(route::Map::read_all(text), |map| {
            round_trip(&map);
            map.route(route::Piece::KNIGHT, None, None).iter().for_each(|route| drop(route.solve(&limits)));
        }),
        2 => each(slide::Puzzle::read_all(text, slide::Notation::StartAndGoal), |puzzle| drop(puzzle.explore(&limits))),
        3 => each(slide::Puzzle::read_all(text, slide::Notation::Rush), |puzzle| drop(puzzle.explore(&limits))),
        choice @ 4..=6 => each(count::Board::read_all(text, notations[choice - 4]), |board| {
            if board.size().0 * board.size().1 < 2000 {
                round_trip(&board);
                board.count_dominoes(None, &limits);
                board.count_cycles(None, &limits);
            }
        }),
        7 => parsed::<cave::Plan>(text),
        8 => parsed::<route::Plan>(text),
        9 => parsed::<slide::Plan>(text),
        _ => parsed::<count::Modulus>(text),
    }
});
