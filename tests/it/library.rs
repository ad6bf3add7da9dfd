//! Positions, plans built from moves, pictures, serde and checkpoints, as a Rust program meets them.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use fastrand::Rng;
use gridwit::cave::{self, Cave, Recipe, Tile};
use gridwit::count::Pattern;
use gridwit::count::{Board, Checkpoint};
use gridwit::draw::{DrawError, Format, Picture};
use gridwit::route::{self, Map, Piece};
use gridwit::slide::{self, Metric, Move, Notation, Puzzle, ReadOptions};
use gridwit::{Cell, Direction, Limit, Limits, Outcome};
use serde_json::json;

const STEPS: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];

#[test]
fn a_cave_position_follows_the_rules_and_solves_from_anywhere() {
    let limits = Limits::default();
    for seed in 0..100 {
        let (cave, rng) = (
            Recipe::new(4, 5)
                .unwrap()
                .seed(seed)
                .make(&limits)
                .unwrap()
                .cave,
            &mut Rng::with_seed(seed),
        );
        let (mut position, mut played) = (cave::Position::new(&cave), Vec::new());
        for direction in (0..30).map(|_| STEPS[rng.usize(..4)]) {
            let is_legal = position.legal_moves().contains(&direction);
            assert_eq!(position.play(direction).is_ok(), is_legal);
            played.extend(is_legal.then_some(direction));
            let rest = position.solve(&limits);
            if let Some((cost, plan)) = rest.cost().zip(rest.plan()) {
                assert_eq!(
                    cave.replay(&position.plan().steps().chain(plan.steps()).collect()),
                    Ok(position.cost() + cost)
                );
            }
            assert_eq!(
                position.is_won(),
                cave.replay(&played.iter().copied().collect()).is_ok()
            );
        }
        assert!(std::iter::from_fn(|| position.undo()).eq(played.into_iter().rev()));
        let tiles: Vec<Tile> = (0..20)
            .filter_map(|at| position.tile(Cell::new(at / 5, at % 5)))
            .collect();
        assert_eq!(
            (tiles, position.cost()),
            (cave.rows().flatten().copied().collect(), 0)
        );
    }
}

#[test]
fn a_route_position_follows_the_rules() {
    let route = "S.#\n.#.\n..T"
        .parse::<Map>()
        .unwrap()
        .route(Piece::KING, None, None)
        .unwrap();
    let mut position = route::Position::new(&route);
    assert_eq!(position.legal_moves(), [Cell::new(0, 1), Cell::new(1, 0)]);
    assert_eq!(
        position.play(Cell::new(1, 1)).unwrap_err().to_string(),
        "move 1 is illegal: from 1,1 to 2,2: that cell is forbidden"
    );
    position.play(Cell::new(0, 1)).unwrap();
    let rest = position.solve(&Limits::default());
    rest.plan()
        .unwrap()
        .cells()
        .skip(1)
        .for_each(|cell| position.play(cell).unwrap());
    assert_eq!(
        (
            position.is_won(),
            rest.cost(),
            route.replay(&position.plan())
        ),
        (true, Some(2), Ok(3))
    );
    assert_eq!(
        (position.undo(), position.cost(), position.is_won()),
        (Some(route.target()), 2, false)
    );
}

/// The least further cost, by trying every single step and letting the whole plan say what it costs.
fn further_cost(from: &slide::Position) -> Option<u64> {
    let (mut queue, mut seen) = (VecDeque::from([from.clone()]), HashSet::new());
    while let Some(position) = queue.pop_front() {
        let last = position
            .plan()
            .moves()
            .last()
            .map(|one| (one.piece.clone(), one.path[one.path.len() - 1]));
        if position.is_won() {
            return Some(position.cost() - from.cost());
        } else if seen.insert((position.rest().start_rows(), last)) {
            for (piece, step) in position
                .rest()
                .pieces()
                .flat_map(|(name, _)| STEPS.map(|step| (name, step)))
            {
                let mut next = position.clone();
                match next.play(Move::new(piece, [step])) {
                    Ok(()) if next.cost() == position.cost() => queue.push_front(next),
                    Ok(()) => queue.push_back(next),
                    Err(_) => {}
                }
            }
        }
    }
    None
}

#[test]
fn moving_the_last_block_on_is_free() {
    let wide = format!("A.B#{0}\n...#{0}\n\n...#{0}\n.BA#{0}", ".".repeat(33));
    let (limits, mut free_openings) = (Limits::default(), 0);
    for (seed, text) in (0..120).zip(
        [
            "BAC\n...\n\n...\n.A.",
            "AB.\nC..\n\n.BA\n...",
            "AAB.\n.CC.\n\n....\n..AA",
            &wide,
        ]
        .iter()
        .cycle(),
    ) {
        let (metric, rng) = (
            [Metric::Moves, Metric::Slides, Metric::Steps][seed as usize % 3],
            &mut Rng::with_seed(seed),
        );
        let puzzle = text.parse::<Puzzle>().unwrap().metric(metric);
        let mut position = slide::Position::new(&puzzle);
        for _ in 0..4 {
            let one = rng.choice(position.legal_moves()).unwrap();
            assert_eq!(
                [one.clone()]
                    .into_iter()
                    .collect::<slide::Plan>()
                    .cost(metric),
                1
            );
            position
                .play(Move::new(one.piece, one.path.into_iter().take(1)))
                .unwrap();
            let (rest, mut finished) = (position.solve(&limits), position.clone());
            assert_eq!(
                rest.cost(),
                further_cost(&position),
                "{metric}, after {}\n{puzzle}",
                position.plan()
            );
            if let Some((cost, plan)) = rest.cost().zip(rest.plan()) {
                plan.moves()
                    .iter()
                    .for_each(|one| finished.play(one.clone()).unwrap());
                assert_eq!(puzzle.replay(&finished.plan()), Ok(position.cost() + cost));
                free_openings += plan.moves().len() as u64 - cost;
            }
        }
        while position.undo().is_some() {}
        assert_eq!(position.rest(), &puzzle);
    }
    assert!(free_openings > 30, "{free_openings}");
}

#[test]
fn rush_hour_prints_in_a_form_that_parses_back() {
    let mut options = ReadOptions::default();
    options.notation = Notation::Rush;
    for (rows, car) in [
        (&[["A", "A", "."], ["X", "X", "."]][..], "A"),
        (&[["1", "1", "."], ["R2", "R2", "."]], "R2"),
        (&[["x", "x", "."]], "x"),
    ] {
        options.car = Some(car.into());
        let puzzle = Puzzle::from_start_rows(rows, &options).unwrap();
        assert_eq!(
            (puzzle.red_car(), puzzle.to_string().parse()),
            (Some(car), Ok(puzzle.clone()))
        );
        assert_eq!(
            Puzzle::read_all(puzzle.to_string().as_bytes(), Notation::Rush)
                .next()
                .unwrap()
                .puzzle
                .as_ref(),
            Ok(&puzzle)
        );
        assert_eq!(
            serde_json::from_value::<Puzzle>(json!(puzzle)).unwrap(),
            puzzle
        );
    }
}

#[test]
fn serde_has_the_commands_forms_and_validates() {
    let route = Map::open(2, 2)
        .unwrap()
        .route(Piece::KING, Some(Cell::new(0, 0)), Some(Cell::new(1, 1)))
        .unwrap();
    assert_eq!(
        json!(route),
        json!({"map": ["..", ".."], "piece": "king", "start": [1, 1], "target": [2, 2]})
    );
    for limits in [Limits::default(), Limits::default().memory(1)] {
        let outcome = route.solve(&limits);
        assert_eq!(
            serde_json::from_value::<Outcome<route::Plan>>(json!(outcome))
                .unwrap()
                .verdict,
            outcome.verdict
        );
    }
    assert_eq!(
        json!(route.solve(&Limits::default()).verdict),
        json!({"status": "solved", "cost": 1, "plan": [[1, 1], [2, 2]]})
    );
    assert_eq!(
        json!("A:dr".parse::<slide::Plan>().unwrap()),
        json!([{"piece": "A", "path": "dr"}])
    );
    assert!(
        serde_json::from_value::<Cave>(json!(["22"]))
            .unwrap_err()
            .to_string()
            .contains("a second explorer")
    );
    assert!(serde_json::from_value::<Cell>(json!([0, 1])).is_err());
    assert!(serde_json::from_value::<route::Distances>(json!([[1, 2]])).is_err());
}

#[test]
fn a_position_is_drawn_as_it_stands() {
    let svg = |picture: Picture<'_>| {
        String::from_utf8(picture.render(Format::Svg, &Limits::default()).unwrap()).unwrap()
    };
    let mut position = cave::Position::new(&"2400\n1131".parse().unwrap());
    position.play(Direction::Right).unwrap();
    assert_eq!(
        svg(position.picture()),
        svg("0240\n1131".parse::<Cave>().unwrap().picture(None))
    );
    let mut position = slide::Position::new(&"A..\n\n..A".parse().unwrap());
    position.play(Move::new("A", [Direction::Right])).unwrap();
    assert_eq!(
        svg(position.picture()),
        svg(".A.\n\n..A".parse::<Puzzle>().unwrap().picture(None))
    );
    let plan = "A:r".parse().unwrap();
    let late = position
        .rest()
        .picture(Some(&plan))
        .render(Format::Gif, &Limits::default().time(Duration::ZERO));
    assert!(matches!(late, Err(DrawError::Limit(Limit::Time))));
}

/// Resumes a count of cycles from `saved` with no time to work, and gives the checkpoint that it
/// then writes.
fn saved_again(board: &Board, saved: &[u8]) -> Result<Vec<u8>, gridwit::InputError> {
    let mut bytes = Vec::new();
    let no_time = Limits::default().time(Duration::ZERO);
    let save = |checkpoint: &Checkpoint<'_>| {
        if checkpoint.is_last() {
            checkpoint.write(&mut bytes).unwrap();
        }
    };
    let cycles = board.family(Pattern::Cycles).unwrap();
    cycles.resume(None, Some(Cursor::new(saved)), &no_time, save)?;
    Ok(bytes)
}

#[test]
fn version_1_checkpoints_are_saved_again_as_version_2_and_unusable_ones_refused() {
    // Where things are in version 1. Version 2 has the pattern between the version and the header.
    const MAGIC: std::ops::Range<usize> = 0..16;
    const HEADER: std::ops::Range<usize> = 24..88;
    const STAGE: std::ops::Range<usize> = 56..64;
    const PATTERN_BYTES: usize = 24;
    const COUNTER_BYTES: usize = 24;
    const CHECKSUM_BYTES: usize = 4;

    let dense = (
        Board::full(8, 400).unwrap(),
        &include_bytes!("../stored/checkpoint-1-dense.bin")[..],
    );
    let narrow = (
        Board::full(3, 9000).unwrap(),
        &include_bytes!("../stored/checkpoint-1-dense-narrow.bin")[..],
    );
    for (board, saved) in [dense, narrow] {
        assert_ne!(saved[STAGE], [0; 8]);
        let version_and_pattern = [2, 0, u64::MAX, u64::MAX].map(u64::to_le_bytes).concat();
        let expected_start = [&saved[MAGIC], &version_and_pattern, &saved[HEADER]].concat();
        let mut again = saved.to_vec();
        // The second time, it reads what it has written itself.
        for _ in 0..2 {
            again = saved_again(&board, &again).unwrap();
            assert_eq!(again.len(), saved.len() + PATTERN_BYTES);
            assert_eq!(again[..expected_start.len()], expected_start);
        }

        // Two kinds of damage that the checksum does not show: a stage past the end, and a last
        // word whose brackets do not match.
        let checksum_start = saved.len() - CHECKSUM_BYTES;
        for (offset, byte) in [(STAGE.end - 2, 1), (checksum_start - COUNTER_BYTES, 0xFF)] {
            let mut damaged = saved[..checksum_start].to_vec();
            damaged[offset] = byte;
            damaged.extend(crc32fast::hash(&damaged).to_le_bytes());
            let error = saved_again(&board, &damaged).unwrap_err();
            assert!(error.message().contains("damaged"));
        }
    }
}

/// A file on a disk so slow that a report falls due before anything is counted.
struct SlowFile(Cursor<Vec<u8>>);

impl Read for SlowFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == 0 {
            std::thread::sleep(Duration::from_millis(150));
        }
        self.0.read(buffer)
    }
}

impl Seek for SlowFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_count_reports_a_fraction_while_it_reads_its_checkpoint() {
    let board = Board::full(30_000, 4).unwrap();
    let mut saved = Vec::new();
    let is_cancelled = Arc::<AtomicBool>::default();
    let (reports, heard) = mpsc::channel();
    let limits = Limits::default().cancel_on(is_cancelled.clone());
    let save_and_stop = |checkpoint: &Checkpoint<'_>| {
        if !is_cancelled.swap(true, Ordering::SeqCst) {
            checkpoint.write(&mut saved).unwrap();
        }
    };
    board
        .family(Pattern::Cycles)
        .unwrap()
        .resume(None, None::<SlowFile>, &limits, save_and_stop)
        .unwrap();
    is_cancelled.store(false, Ordering::SeqCst);
    let limits = limits.on_progress(move |progress| {
        reports.send(progress.fraction).unwrap();
        is_cancelled.store(true, Ordering::SeqCst);
    });
    board
        .family(Pattern::Cycles)
        .unwrap()
        .resume(None, Some(SlowFile(Cursor::new(saved))), &limits, |_| {})
        .unwrap();
    assert_eq!(heard.try_recv(), Ok(Some(0.0)));
}
