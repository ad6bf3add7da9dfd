//! Seeded random files through `--echo`: each is read as the puzzles that it was made from, or is
//! refused.
//!
//! `GRIDWIT_TEST_FILES=20000` tries that many files of each kind.

mod puzzles;
mod rules;
mod styles;

use fastrand::Rng;
use puzzles::{Grid, Puzzle, PuzzleKind};
use serde_json::Value;
use styles::Style;

const KINDS: [PuzzleKind; 8] = [
    PuzzleKind::Cave,
    PuzzleKind::Route,
    PuzzleKind::Dominoes,
    PuzzleKind::Cycles,
    PuzzleKind::Paths,
    PuzzleKind::Blocks,
    PuzzleKind::Tiles,
    PuzzleKind::RushHour,
];

/// Each file is a run of the command, which takes a few milliseconds.
const USUAL_FILES: u64 = 200;

/// What a typo may give: the marks of every job, and their neighbours on the keyboard.
const TYPOS: &str = "0123456789.#STXOoxAaBlZ*_-@$!";

fn seeds() -> std::ops::Range<u64> {
    match std::env::var("GRIDWIT_TEST_FILES") {
        Ok(count) => 0..count.parse().unwrap(),
        Err(_) => 0..USUAL_FILES,
    }
}

/// The random numbers for one file. Each kind and seed has its own.
fn rng_for(kind: PuzzleKind, seed: u64) -> Rng {
    Rng::with_seed(seed * KINDS.len() as u64 + kind as u64)
}

/// The puzzles that the command understood, and its complaint if it refused any.
struct Reading {
    puzzles: Vec<Puzzle>,
    refusal: Option<String>,
}

fn read(kind: PuzzleKind, style: &Style, text: &str) -> Reading {
    let mut arguments = [kind.arguments(), &["--echo", "--json"]].concat();
    if let Some(marks) = style.marks.given {
        arguments.extend(["--marks", marks]);
    }
    let run = crate::common::gridwit(&arguments, text);
    assert!(
        [0, 2].contains(&run.code),
        "exit {} on {text:?}: {}",
        run.code,
        run.err
    );
    Reading {
        puzzles: run
            .out
            .lines()
            .filter_map(|line| echoed_puzzle(kind, line))
            .collect(),
        refusal: (run.code == 2).then_some(run.err + &run.out),
    }
}

/// The puzzle in one line of `--echo --json`, unless that line is an error.
fn echoed_puzzle(kind: PuzzleKind, json: &str) -> Option<Puzzle> {
    let echo: Value = serde_json::from_str(json).unwrap();
    let mut puzzle = vec![grid(&echo["rows"])?];
    // In Rush Hour the goal follows from the board, and so do the walls of any goal.
    if kind != PuzzleKind::RushHour
        && let Some(mut goal) = grid(&echo["goal"])
    {
        for cell in goal.iter_mut().flatten() {
            if cell == "#" {
                *cell = ".".into();
            }
        }
        puzzle.push(goal);
    }
    Some(puzzle)
}

fn grid(rows: &Value) -> Option<Grid> {
    let cells = |row: &Value| match row.as_str() {
        Some(marks) => marks.chars().map(String::from).collect(),
        None => serde_json::from_value(row.clone()).unwrap(),
    };
    Some(rows.as_array()?.iter().map(cells).collect())
}

fn count(grid: &Grid, mark: &str) -> usize {
    grid.iter().flatten().filter(|cell| *cell == mark).count()
}

/// Whether a file must be read rather than refused. A single row and two columns may be in doubt,
/// and so may an unusual mark that is rare.
fn is_ordinary(kind: PuzzleKind, style: &Style, puzzles: &[Puzzle]) -> bool {
    let are_marks_plain = |board: &Grid| {
        let is_rare = |mark: &&str| style.mark(mark) != *mark && count(board, mark) == 1;
        let is_in_doubt = [".", "#"].iter().any(is_rare) || count(board, ".") == 0;
        style.has_usual_marks() || style.marks.given.is_some() || kind.is_slide() || !is_in_doubt
    };
    puzzles
        .iter()
        .all(|puzzle| puzzle[0].len() > 1 && puzzle[0][0].len() > 2 && are_marks_plain(&puzzle[0]))
}

fn report(faults: &[String]) {
    assert!(
        faults.is_empty(),
        "{} files are misread:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn a_puzzle_in_any_style_is_read_as_itself_or_refused() {
    let mut faults = Vec::new();
    for kind in KINDS {
        for seed in seeds() {
            let rng = &mut rng_for(kind, seed);
            let style = Style::random(kind, rng);
            let puzzle_count = [1, 1, 2, 3][rng.usize(..4)];
            let meant: Vec<Puzzle> = (0..puzzle_count)
                .map(|_| puzzles::random(kind, rng))
                .collect();
            let marked: Vec<Puzzle> = meant.iter().map(|puzzle| style.marked(puzzle)).collect();
            let text = style.file(&marked);
            let reading = read(kind, &style, &text);
            let has_other = reading.puzzles.iter().any(|puzzle| !meant.contains(puzzle));
            let file = format!("{kind:?} {:?} {text:?}", style.marks.given);
            match reading.refusal {
                _ if has_other => faults.push(format!("another puzzle: {file}")),
                None if reading.puzzles != meant => {
                    faults.push(format!("a puzzle is lost: {file}"))
                }
                Some(refusal) if is_ordinary(kind, &style, &meant) => {
                    faults.push(format!("refused: {file} {refusal:?}"))
                }
                _ => {}
            }
        }
    }
    report(&faults);
}

/// Mistypes, adds or deletes a cell. Gives the grid, the row and the column of that cell.
fn make_typo(puzzle: &mut Puzzle, rng: &mut Rng) -> [usize; 3] {
    let grid = rng.usize(..puzzle.len());
    let row = rng.usize(..puzzle[grid].len());
    let col = rng.usize(..puzzle[grid][row].len());
    let cells = &mut puzzle[grid][row];
    let typo = rng.choice(TYPOS.chars().collect::<Vec<_>>()).unwrap();
    match rng.u8(..4) {
        0 => cells.insert(col, typo.into()),
        1 => drop(cells.remove(col)),
        _ => cells[col] = typo.into(),
    }
    [grid, row, col]
}

/// Whether two puzzles are the same but for one cell.
fn differs_only_at(read: &Puzzle, meant: &Puzzle, [grid, row, col]: [usize; 3]) -> bool {
    let mut mended = read.clone();
    let cell = mended
        .get_mut(grid)
        .and_then(|rows| rows.get_mut(row))
        .and_then(|cells| cells.get_mut(col));
    if let Some(cell) = cell {
        cell.clone_from(&meant[grid][row][col]);
    }
    mended == *meant
}

#[test]
fn a_typo_is_refused_or_changes_only_its_cell() {
    let mut faults = Vec::new();
    for kind in KINDS {
        for seed in seeds() {
            let rng = &mut rng_for(kind, seed);
            let style = Style::random(kind, rng);
            let meant = puzzles::random(kind, rng);
            let mut marked = style.marked(&meant);
            // Nothing says how long a single row should be. A typo in a 2 x 2 board may give `1 1`
            // above `1`, which is a whole board with its size.
            let is_too_small = meant[0].len() == 1 || (meant[0].len(), meant[0][0].len()) == (2, 2);
            if is_too_small
                || read(kind, &style, &style.file(std::slice::from_ref(&marked)))
                    .refusal
                    .is_some()
            {
                continue;
            }
            let place = make_typo(&mut marked, rng);
            let text = style.file(&[marked]);
            let reading = read(kind, &style, &text);
            let is_right = match &reading.puzzles[..] {
                [] => reading.refusal.is_some(),
                [read] => differs_only_at(read, &meant, place),
                _ => false,
            };
            if !is_right {
                faults.push(format!(
                    "{kind:?} {:?} {place:?} {text:?}",
                    style.marks.given
                ));
            }
        }
    }
    report(&faults);
}

/// Names that could be taken for a size, a blank, a comment, a heading or punctuation.
const AWKWARD_NAMES: [&str; 24] = [
    "0", "1", "2", "3", "12", "00", "-1", "1.0", "x", "o", "X", "A", "-", "_", "@", "[", "]", "=",
    ":", "/", "×", "é", "Goal", "small",
];

#[test]
fn a_printed_puzzle_reads_back_whatever_its_names() {
    let mut faults = Vec::new();
    for seed in 0..seeds().end * 20 {
        let rng = &mut Rng::with_seed(seed);
        let rows = rng.usize(1..=3);
        let cols = rng.usize(1..=4);
        let mut names = AWKWARD_NAMES.to_vec();
        if rng.bool() {
            names.retain(|name| name.chars().count() == 1);
        }
        rng.shuffle(&mut names);
        names.truncate(rows * cols);
        names[0] = ".";
        let mut shuffled = || {
            rng.shuffle(&mut names);
            names.chunks(cols).map(<[&str]>::to_vec).collect::<Vec<_>>()
        };
        let Ok(puzzle) = gridwit::slide::Puzzle::from_rows(&shuffled(), &shuffled()) else {
            continue;
        };
        let text = puzzle.to_string();
        let read = text.parse::<gridwit::slide::Puzzle>();
        if read.as_ref() != Ok(&puzzle) {
            faults.push(format!(
                "{text:?} {:?}",
                read.map(|other| other.to_string())
                    .map_err(|error| error.to_string())
            ));
        }
    }
    report(&faults);
}

#[test]
#[cfg(feature = "serde")]
fn a_nul_in_an_array_is_a_stray_character() {
    let long_row = ".".repeat(600) + "\0";
    for row in ["\0\0", &long_row] {
        let read = serde_json::from_value::<gridwit::route::Map>(serde_json::json!([row]));
        let message = read.unwrap_err().to_string();
        assert!(message.contains("a stray character '\\0'"), "{message}");
    }
}
