//! Caves: made ones, yards, dungeons, and maps that were bred to be slow.

use std::time::Duration;

use fastrand::Rng;
use gridwit::cave::{Cave, Method, Recipe, Wish};
use gridwit::{Cell, Limits, Verdict};

use crate::{is_wanted, plain, race, timed};

const CONTEST_LIMIT: Duration = Duration::from_secs(10);

const BRED: [(&str, &str); 5] = [
    ("a", include_str!("bred/a.txt")),
    ("b", include_str!("bred/b.txt")),
    ("c", include_str!("bred/c.txt")),
    ("d", include_str!("bred/d.txt")),
    ("frontier", include_str!("../../puzzles/cave/frontier.txt")),
];

/// A walled room of two pushes in the middle of loose rocks.
fn yard(side: usize) -> Cave {
    let rng = &mut Rng::with_seed(0);
    let mut rows: Vec<Vec<u8>> = (0..side)
        .map(|_| {
            (0..side)
                .map(|_| if rng.u8(..7) == 0 { 4 } else { 0 })
                .collect()
        })
        .collect();
    for (row, text) in rows[side / 2..].iter_mut().zip([
        "01111111", "01101311", "01040401", "01001011", "00000001", "01111111",
    ]) {
        row[side / 2..]
            .iter_mut()
            .zip(text.bytes())
            .for_each(|(cell, digit)| *cell = digit - b'0');
    }
    rows[0][..3].copy_from_slice(&[2, 0, 0]);
    Cave::from_rows(&rows).unwrap()
}

/// Rows of different 7 x 7 rooms, each of five pushes or more. Passages lead from room to room, and some from row to row.
fn dungeon(down: usize, across: usize, limits: &Limits) -> Cave {
    const SIDE: usize = 7;
    const PITCH: usize = SIDE + 3;
    let (recipe, rng) = (Recipe::new(SIDE, SIDE).unwrap(), &mut Rng::with_seed(0));
    let made = (0..).map(|seed| recipe.clone().seed(seed).make(limits).unwrap());
    let mut rooms = made
        .filter(|made| made.pushes >= Some(5))
        .map(|made| made.cave);
    let mut rows = vec![vec![1; across * PITCH + 1]; down * PITCH];
    for (top, left) in
        (0..down).flat_map(|row| (0..across).map(move |col| (row * PITCH, col * PITCH + 2)))
    {
        let room = rooms.next().unwrap();
        for (row, col) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |col| (row, col))) {
            rows[top + row][left + col] =
                [0, 1, 0, 0, 4][room.tile(Cell::new(row, col)).unwrap() as usize];
        }
        (rows[top + SIDE - 1][left - 1], rows[top][left + SIDE]) = (0, 0);
        let length = if top + PITCH < rows.len() && rng.bool() {
            PITCH
        } else {
            SIDE
        };
        (top..top + length).for_each(|row| rows[row][left + SIDE + 1] = 0);
    }
    rows.iter_mut().for_each(|row| row[0] = 0);
    (
        rows[0][0],
        rows[(down - 1) * PITCH + SIDE - 1][across * PITCH],
    ) = (2, 3);
    Cave::from_rows(&rows).unwrap()
}

/// The answer, unless the contest's limit comes first, and the seconds.
fn attempt(cave: &Cave, methods: &[Method], limits: &Limits) -> (Option<Option<u64>>, f64) {
    let (outcome, seconds) = timed(|| cave.solve_by(methods, &limits.clone().time(CONTEST_LIMIT)));
    (
        (!matches!(outcome.verdict, Verdict::Unknown { .. })).then(|| outcome.cost()),
        seconds,
    )
}

/// The textbook method answers none of these, so the peer is the plain lesson search alone.
fn beside_fewer_methods(name: &str, make: impl FnOnce() -> Cave, limits: &Limits) {
    if is_wanted(name) {
        let cave = make();
        let ((answer, ours), (peer, theirs)) = (
            attempt(&cave, &Method::ALL, limits),
            attempt(&cave, &[Method::Lessons], limits),
        );
        assert!(
            answer.is_none() || peer.is_none() || answer == peer,
            "{name}"
        );
        let answer = answer.map_or("?".into(), |pushes| {
            pushes.map_or("X".into(), |pushes| pushes.to_string())
        });
        let more = if peer.is_none() { " or more" } else { "" };
        println!(
            "{name:<32} {:>10.3} ms, lessons {:>7.1} ms, {:>8.1}x{more}: {answer}",
            ours * 1e3,
            theirs * 1e3,
            theirs / ours
        );
    }
}

/// What each method is worth: how much longer the bred maps and a dungeon take without it.
fn without_each_method(limits: &Limits) {
    let caves: Vec<Cave> = BRED
        .iter()
        .map(|(_, text)| text.parse().unwrap())
        .chain([dungeon(1, 100, limits)])
        .collect();
    let seconds = |methods: &[Method]| {
        caves
            .iter()
            .map(|cave| attempt(cave, methods, limits).1)
            .collect::<Vec<_>>()
    };
    let with_all = seconds(&Method::ALL);
    for left_out in Method::ALL {
        let rest: Vec<Method> = Method::ALL
            .into_iter()
            .filter(|&method| method != left_out)
            .collect();
        let ratios: Vec<f64> = seconds(&rest)
            .iter()
            .zip(&with_all)
            .map(|(without, with)| without / with)
            .collect();
        println!(
            "{:<32} {ratios:>7.2?}",
            format!("cave without {left_out:?}")
        );
    }
}

pub fn run(limits: &Limits) {
    for (side, pushes) in [(7, 10), (9, 12), (10, 12)]
        .into_iter()
        .filter(|_| is_wanted("cave"))
    {
        let cave = Recipe::new(side, side)
            .unwrap()
            .wish(Wish::Exactly(pushes))
            .make(limits)
            .unwrap()
            .cave;
        race(
            &format!("cave {side}x{side}, {pushes} pushes"),
            || cave.solve(limits).cost(),
            || plain::cave(&cave),
        );
    }
    for side in [316, 1000, 3162]
        .into_iter()
        .filter(|_| is_wanted("cave yard"))
    {
        let stats = yard(side).solve(limits).stats;
        println!(
            "{:<32} {:>10.3} ms, {} KiB",
            format!("cave yard {side}x{side}"),
            stats.elapsed.as_secs_f64() * 1e3,
            stats.memory >> 10
        );
    }
    if is_wanted("cave with reading") {
        let small = |seed| {
            Recipe::new(8, 8)
                .unwrap()
                .seed(seed)
                .make(limits)
                .unwrap()
                .cave
                .to_string()
        };
        let texts: Vec<String> = (0..10_000).map(small).collect();
        let (_, seconds) = timed(|| {
            texts
                .iter()
                .filter_map(|text| text.parse::<Cave>().unwrap().solve(limits).cost())
                .count()
        });
        println!(
            "{:<32} {:>10.3} ms",
            "cave 10,000 of 8x8, with reading",
            seconds * 1e3
        );
    }
    for (down, across) in [(1, 10), (1, 100), (1, 1000), (10, 10), (30, 30)] {
        beside_fewer_methods(
            &format!("cave dungeon {down}x{across}"),
            || dungeon(down, across, limits),
            limits,
        );
    }
    for (name, text) in BRED {
        beside_fewer_methods(
            &format!("cave bred {name}"),
            || text.parse().unwrap(),
            limits,
        );
    }
    // Only on request, since it takes minutes.
    if std::env::args().any(|word| word == "without") {
        without_each_method(limits);
    }
}
