//! Positions, plans built from moves, pictures, serde and checkpoints, as a Rust program meets
//! them.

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

const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];

#[test]
fn a_cave_position_follows_the_rules_and_solves_from_anywhere() {
    const ROWS: usize = 4;
    const COLS: usize = 5;
    let limits = Limits::default();
    for seed in 0..100 {
        let recipe = Recipe::new(ROWS, COLS).unwrap().seed(seed);
        let cave = recipe.make(&limits).unwrap().cave;
        let mut rng = Rng::with_seed(seed);
        let mut position = cave::Position::new(&cave);
        let mut played = Vec::new();
        for _ in 0..30 {
            let direction = DIRECTIONS[rng.usize(..4)];
            let is_legal = position.legal_moves().contains(&direction);
            assert_eq!(position.play(direction).is_ok(), is_legal);
            if is_legal {
                played.push(direction);
            }

            // The moves so far and a solution from here make a plan for the whole cave.
            let rest = position.solve(&limits);
            if let Some((cost, plan)) = rest.cost().zip(rest.plan()) {
                let whole: cave::Plan = position.plan().steps().chain(plan.steps()).collect();
                assert_eq!(cave.replay(&whole), Ok(position.cost() + cost));
            }

            let so_far: cave::Plan = played.iter().copied().collect();
            assert_eq!(position.is_won(), cave.replay(&so_far).is_ok());
        }

        // Undoing gives the moves back, last first, and ends at the start.
        while let Some(direction) = played.pop() {
            assert_eq!(position.undo(), Some(direction));
        }
        assert_eq!(position.undo(), None);
        assert_eq!(position.cost(), 0);
        let start: Vec<Tile> = cave.rows().flatten().copied().collect();
        for (index, tile) in start.into_iter().enumerate() {
            let cell = Cell::new(index / COLS, index % COLS);
            assert_eq!(position.tile(cell), Some(tile));
        }
    }
}

#[test]
fn a_route_position_follows_the_rules() {
    let map: Map = "S.#\n.#.\n..T".parse().unwrap();
    let route = map.route(Piece::KING, None, None).unwrap();
    let mut position = route::Position::new(&route);
    assert_eq!(position.legal_moves(), [Cell::new(0, 1), Cell::new(1, 0)]);
    assert_eq!(
        position.play(Cell::new(1, 1)).unwrap_err().to_string(),
        "move 1 is illegal: from 1,1 to 2,2: that cell is forbidden"
    );

    position.play(Cell::new(0, 1)).unwrap();
    let rest = position.solve(&Limits::default());
    assert_eq!(rest.cost(), Some(2));
    // A route's plan begins with the cell that the piece stands on.
    for cell in rest.plan().unwrap().cells().skip(1) {
        position.play(cell).unwrap();
    }
    assert!(position.is_won());
    assert_eq!(route.replay(&position.plan()), Ok(3));

    assert_eq!(position.undo(), Some(route.target()));
    assert_eq!(position.cost(), 2);
    assert!(!position.is_won());
}

/// The piece that moved last, and its last direction. They decide which next steps are free.
fn last_step(position: &slide::Position) -> Option<(String, Direction)> {
    let plan = position.plan();
    let last_move = plan.moves().last()?;
    Some((last_move.piece.clone(), *last_move.path.last()?))
}

/// The least further cost, by 0-1 breadth-first search over single steps. It knows no metric: the
/// position says what each step has cost.
fn further_cost(from: &slide::Position) -> Option<u64> {
    let mut queue = VecDeque::from([from.clone()]);
    let mut seen = HashSet::new();
    while let Some(position) = queue.pop_front() {
        if position.is_won() {
            return Some(position.cost() - from.cost());
        }
        if !seen.insert((position.rest().start_rows(), last_step(&position))) {
            continue;
        }
        for (piece, _) in position.rest().pieces() {
            for direction in DIRECTIONS {
                let mut next = position.clone();
                match next.play(Move::new(piece, [direction])) {
                    Ok(()) if next.cost() == position.cost() => queue.push_front(next),
                    Ok(()) => queue.push_back(next),
                    Err(_) => {}
                }
            }
        }
    }
    None
}

/// A player may stop in the middle of a move. Going on with it then costs nothing more, and a
/// solution from that position must know so.
#[test]
fn moving_the_last_block_on_is_free() {
    // The last board has more free cells than one 64-bit word can hold.
    let wide = format!("A.B#{0}\n...#{0}\n\n...#{0}\n.BA#{0}", ".".repeat(33));
    let boards = [
        "BAC\n...\n\n...\n.A.",
        "AB.\nC..\n\n.BA\n...",
        "AAB.\n.CC.\n\n....\n..AA",
        &wide,
    ];
    let metrics = [Metric::Moves, Metric::Slides, Metric::Steps];
    let limits = Limits::default();
    let mut free_moves = 0;
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed as u64);
        let metric = metrics[seed % metrics.len()];
        let puzzle: Puzzle = boards[seed % boards.len()].parse().unwrap();
        let puzzle = puzzle.metric(metric);
        let mut position = slide::Position::new(&puzzle);
        for _ in 0..4 {
            let whole_move = rng.choice(position.legal_moves()).unwrap();
            let alone = slide::Plan::from_iter([whole_move.clone()]);
            assert_eq!(alone.cost(metric), 1);
            let first_step = Move::new(whole_move.piece, [whole_move.path[0]]);
            position.play(first_step).unwrap();

            let rest = position.solve(&limits);
            assert_eq!(
                rest.cost(),
                further_cost(&position),
                "{metric}, after {}\n{puzzle}",
                position.plan()
            );
            if let Some((cost, plan)) = rest.cost().zip(rest.plan()) {
                let mut finished = position.clone();
                for next_move in plan.moves() {
                    finished.play(next_move.clone()).unwrap();
                }
                assert_eq!(puzzle.replay(&finished.plan()), Ok(position.cost() + cost));
                free_moves += plan.moves().len() as u64 - cost;
            }
        }
        while position.undo().is_some() {}
        assert_eq!(position.rest(), &puzzle);
    }
    // Otherwise the seeds would hardly have tried what this test is for.
    assert!(free_moves > 30, "{free_moves}");
}

#[test]
fn rush_hour_prints_in_a_form_that_parses_back() {
    let mut options = ReadOptions::default();
    options.notation = Notation::Rush;
    // None of these red cars would be found by its name, so the text must say which it is.
    for (rows, red_car) in [
        (&[["A", "A", "."], ["X", "X", "."]][..], "A"),
        (&[["1", "1", "."], ["R2", "R2", "."]], "R2"),
        (&[["x", "x", "."]], "x"),
    ] {
        options.car = Some(red_car.into());
        let puzzle = Puzzle::from_start_rows(rows, &options).unwrap();
        assert_eq!(puzzle.red_car(), Some(red_car));
        crate::common::assert_round_trips(&puzzle);

        let text = puzzle.to_string();
        let mut entries = Puzzle::read_all(text.as_bytes(), Notation::Rush);
        assert_eq!(entries.next().unwrap().puzzle, Ok(puzzle));
    }
}

/// A king's single move across a board of 2 x 2 cells.
fn diagonal_route() -> route::Route {
    let start = Cell::new(0, 0);
    let target = Cell::new(1, 1);
    let map = Map::open(2, 2).unwrap();
    map.route(Piece::KING, Some(start), Some(target)).unwrap()
}

#[test]
fn serde_writes_the_forms_of_the_commands_json() {
    let route = diagonal_route();
    assert_eq!(
        json!(route),
        json!({"map": ["..", ".."], "piece": "king", "start": [1, 1], "target": [2, 2]})
    );
    assert_eq!(
        json!(route.solve(&Limits::default()).verdict),
        json!({"status": "solved", "cost": 1, "plan": [[1, 1], [2, 2]]})
    );
    let plan: slide::Plan = "A:dr".parse().unwrap();
    assert_eq!(json!(plan), json!([{"piece": "A", "path": "dr"}]));
}

#[test]
fn serde_reads_back_a_solved_outcome_and_a_stopped_one() {
    for limits in [Limits::default(), Limits::default().memory(1)] {
        let outcome = diagonal_route().solve(&limits);
        let copy: Outcome<route::Plan> = serde_json::from_value(json!(outcome)).unwrap();
        assert_eq!(copy.verdict, outcome.verdict);
    }
}

#[test]
fn serde_validates_what_it_reads() {
    let error = serde_json::from_value::<Cave>(json!(["22"])).unwrap_err();
    assert!(error.to_string().contains("a second explorer"), "{error}");
    // In JSON, rows and columns are counted from 1.
    assert!(serde_json::from_value::<Cell>(json!([0, 1])).is_err());
    // A table of distances has a start, at distance 0.
    assert!(serde_json::from_value::<route::Distances>(json!([[1, 2]])).is_err());
}

fn svg(picture: Picture<'_>) -> String {
    let bytes = picture.render(Format::Svg, &Limits::default()).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_cave_position_is_drawn_as_it_stands() {
    let mut position = cave::Position::new(&"2400\n1131".parse().unwrap());
    position.play(Direction::Right).unwrap();
    let after_the_push: Cave = "0240\n1131".parse().unwrap();
    assert_eq!(svg(position.picture()), svg(after_the_push.picture(None)));
}

#[test]
fn a_slide_position_is_drawn_as_it_stands() {
    let mut position = slide::Position::new(&"A..\n\n..A".parse().unwrap());
    position.play(Move::new("A", [Direction::Right])).unwrap();
    let after_the_move: Puzzle = ".A.\n\n..A".parse().unwrap();
    assert_eq!(svg(position.picture()), svg(after_the_move.picture(None)));
}

#[test]
fn an_animation_stops_at_the_time_limit() {
    let puzzle: Puzzle = ".A.\n\n..A".parse().unwrap();
    let plan = "A:r".parse().unwrap();
    let no_time = Limits::default().time(Duration::ZERO);
    let result = puzzle.picture(Some(&plan)).render(Format::Gif, &no_time);
    assert!(matches!(result, Err(DrawError::Limit(Limit::Time))));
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
