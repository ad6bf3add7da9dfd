//! Sliding blocks: published optima, the reader, and the command.

use crate::common::{gridwit, utf16};
use gridwit::Limits;
use gridwit::slide::{Metric, Notation, Puzzle};
use proptest::prelude::*;
use serde_json::json;

const SMALL: &str = "AB\n..\n\n..\n.A\n";
const RUSH: &str = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";

#[test]
fn named_layouts_have_their_published_optima() {
    let published = [
        ("klotski", [81, 90, 116]),
        ("pennant", [59, 62, 83]),
        // Merging mirror images regardless of the goal makes this one look impossible.
        ("quzzle", [84, 93, 115]),
        ("century", [99, 111, 131]),
        ("super-century", [138, 150, 179]),
        ("mas", [23, 26, 36]),
        ("eight", [31, 31, 31]),
    ];
    assert!(Puzzle::names().eq(published.map(|(name, _)| name)));
    for (name, costs) in published {
        let cost = |metric| {
            Puzzle::named(name)
                .unwrap()
                .metric(metric)
                .solve(&Limits::default())
                .cost()
                .unwrap()
        };
        assert_eq!(
            [Metric::Moves, Metric::Slides, Metric::Steps].map(cost),
            costs,
            "{name}"
        );
    }
    for (name, positions) in [
        ("klotski", 25955),
        ("pennant", 1398),
        ("mas", 110_804),
        ("eight", 181_440),
    ] {
        assert_eq!(
            gridwit(&["slide", "--puzzle", name, "--explore", "--json"], "").json()["states"],
            positions
        );
    }
}

#[test]
fn pieces_keep_the_users_names() {
    let huarong =
        "张曹曹马\n张曹曹马\n黄关关赵\n黄甲乙赵\n丙..丁\n\n....\n....\n....\n.曹曹.\n.曹曹.\n";
    let run = gridwit(
        &["slide", "--plan"],
        utf16(
            &format!("\u{feff}横刀立马之局\n\n{huarong}"),
            u16::to_le_bytes,
        ),
    );
    let (cost, plan) = run.out.split_once('\n').unwrap();
    assert!(cost == "81" && plan.contains(" 曹:"), "{}", run.out);
    gridwit(&["slide", "--check", plan], huarong).assert(0, "81\n");
    let fifteen = gridwit(&["slide", "--json"], "1 2 3\n14 . 15\n\n1 2 3\n14 15 .").json();
    assert_eq!(fifteen["plan"], json!([{"piece": "15", "path": "l"}]));
    // Reported against fogleman/rush, which renames pieces: the first move is by a car that is free to make it.
    let plan = gridwit(&["slide", "--plan"], RUSH).out;
    gridwit(
        &["slide", "--check", plan.strip_prefix("60\n").unwrap()],
        RUSH,
    )
    .assert(0, "60\n");
}

/// Reported against an 8-puzzle solver: no check that the goal can be reached.
#[test]
fn an_odd_permutation_is_impossible() {
    gridwit(&["slide"], "812\n.43\n765\n\n123\n456\n78.").assert(0, "X\n");
}

#[test]
fn a_wildcard_takes_any_piece_of_its_shape() {
    gridwit(&["slide", "--plan"], "AB.\n\n..?").assert(0, "1\nB:r\n");
    gridwit(&["slide"], "AB.\n\n..A").assert(0, "X\n");
    gridwit(&["slide"], "AB.\n\n.?*").assert(0, "2\n");
    gridwit(&["slide"], "AB.\n\n.??").assert_refused("more pieces of this shape");
}

#[test]
fn rush_hour_comes_as_lines_and_grids() {
    let lines = format!("60 {RUSH} 2332\n{}\nooo\n{RUSH}\n", RUSH.replace('o', "."));
    let run = gridwit(&["slide", "--metric", "steps"], lines);
    run.assert(2, "-\t103\n-:2\t103\n-:4\t103\n");
    assert!(
        run.err
            .contains("line 3, column 1: a Rush Hour line has a square number"),
        "{}",
        run.err
    );
    gridwit(&["slide", "--rush", "--plan"], "..B.\nAAB.\n....\n....").assert(0, "2\nB:dd A:rr\n");
    gridwit(&["slide", "--rush", "--check", "A:d"], "AA.\n...")
        .assert(1, "move 1 is illegal: A:d: a car cannot move sideways\n");
    gridwit(&["slide"], "..B.\nAAB.").assert_refused("--rush");
    gridwit(&["slide", "--rush"], "AA.\nB..").assert_refused("line 2, column 1: \"B\" is no car");
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let texts = [
        SMALL.replace('\n', "\r\n"),
        SMALL.replace('\n', "  \n"),
        format!("\u{feff}\n\nMy puzzle\n\n{SMALL}\n\n"),
        format!("Title: AB\n; AB\nAuthor: me\n{SMALL}"),
        format!("2 2\n{}", SMALL.replace('\n', "\n\n")),
        "2 2\nA B\n. .\n\n2 2\n. .\n. A".into(),
        "A,B\n.,.\n,\n.,.\n.,A".into(),
        "A;B\n.;.\n\n.;.\n.;A".into(),
    ];
    for text in texts {
        assert_eq!(text.parse::<Puzzle>(), SMALL.parse(), "{text:?}");
    }
    // Two numbers are a row if the rows below do not fit them as a size, or if they complete the set of tiles.
    assert_eq!(
        "2 1\n3 .\n\n2 1\n. 3".parse::<Puzzle>().unwrap().size(),
        (2, 2)
    );
    assert_eq!(
        "1 2\n3 .\n\n1 2\n. 3".parse::<Puzzle>().unwrap().size(),
        (2, 2)
    );
}

#[test]
fn each_fault_is_named_with_its_place() {
    let faults = [
        ("", (1, 1), "empty"),
        ("A.A\n\n..A", (1, 3), "two separate groups"),
        ("AA.\n\n..B", (3, 3), "which the start lacks"),
        ("AA\n..\n\nA.\nA.", (4, 1), "another shape"),
        ("A.\n..\n\n..A\n...", (4, 1), "differ in size"),
        ("A..\n..\n\n..A\n...", (2, 3), "a short row"),
        ("A.\n\n#A", (3, 1), "a wall that the start lacks"),
        ("A#.\n\n.A.", (3, 2), "on a wall"),
        ("A.\n\n..", (3, 1), "names no piece"),
        ("3 2\nA..\n...\n\n", (1, 1), "swapped"),
        ("100 100\nA.", (1, 1), "limit"),
        // Reported against a Huarong Dao page, which let a piece of this layout stick out of the board.
        (
            "3414\n1513\n3111\n1234\n0210\n\n....\n....\n....\n.55.\n.55.",
            (1, 4),
            "two separate groups",
        ),
    ];
    for (text, (line, column), cause) in faults {
        let error = text.parse::<Puzzle>().expect_err(text);
        assert!(error.message().contains(cause), "{text:?}: {error}");
        assert_eq!(
            (error.line(), error.column()),
            (Some(line), Some(column)),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn plans_are_shown_and_checked_in_each_metric() {
    gridwit(&["slide", "--show"], SMALL).assert(0, "1\n\nstart\nAB\n..\n\n1. A:dr\n.B\n.A\n");
    for (metric, cost) in [("moves", "1\n"), ("slides", "2\n"), ("steps", "3\n")] {
        gridwit(
            &["slide", "--metric", metric, "--check", "A:d A:rr"],
            "A#.\n...\n\n...\n..A",
        )
        .assert(0, cost);
    }
    gridwit(&["slide", "--check", "A:r"], SMALL)
        .assert(1, "move 1 is illegal: A:r: another piece is in the way\n");
    gridwit(&["slide", "--check", "Adr"], SMALL).assert_refused("no move");
}

#[test]
fn boards_of_any_size_work_and_a_space_too_large_ends_in_a_bound() {
    let wide = format!("AB{0}\n..{0}\n\n..{0}\n{0}.A", ".".repeat(40));
    gridwit(&["slide", "--metric", "slides"], wide).assert(0, "2\n");
    let fifteen = "ONML\nKJIH\nGFED\nCAB.\n\nABCD\nEFGH\nIJKL\nMNO.";
    let reply = gridwit(
        &[
            "slide",
            "--json",
            "--memory-limit",
            "8MiB",
            "--time-limit",
            "1s",
        ],
        fifteen,
    )
    .json();
    assert!(
        reply["status"] == "unknown" && reply["lower_bound"].as_u64() > Some(10),
        "{reply}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_reader_never_panics(text in "([AB?.#ox ,;\n\"é2]|\n\n|A\\.\n|2 2\n|Title:){0,24}", is_rush: bool) {
        let notation = if is_rush { Notation::Rush } else { Notation::StartAndGoal };
        for puzzle in Puzzle::read_all(text.as_bytes(), notation).filter_map(|entry| entry.puzzle.ok()) {
            let outcome = puzzle.solve(&Limits::default().memory(1 << 20));
            prop_assert_eq!(outcome.plan().map(|plan| puzzle.replay(plan).unwrap()), outcome.cost());
        }
    }
}

#[test]
fn only_the_goals_pieces_cross_a_gate() {
    let (start, goal) = ("AB.\n#.#\n", "..A\n...\n");
    let run = |more: &str, flags: &[&str]| {
        gridwit(
            &[&["slide"], flags].concat(),
            format!("{start}\n{goal}{more}"),
        )
    };
    run("", &[]).assert(0, "2\n");
    run("gates = 2,2\n", &[]).assert(0, "4\n");
    run("Gate=1,3 ; the door\r\n", &[]).assert(0, "2\n");
    gridwit(&["slide"], format!("{start}gates = 2,2\n\n{goal}")).assert(0, "4\n");
    assert!(
        run("gates = 2,2", &["--check", "B:d A:rr"])
            .out
            .contains("only the goal's pieces may cross a gate")
    );
    run("Gates: 2,2", &[]).assert_refused("gates = ROW,COLUMN");
    for (line, cause) in [
        ("gates = 2,1", "is a wall"),
        ("gates = 1,2", "does not name"),
        ("gates = 3,1", "off the board"),
        ("gates = 0,1", "counted from 1"),
        ("gates = 2", "row,column"),
        ("gates =", "row,column"),
        ("exit = left", "only Rush Hour"),
        ("exit = up", "left, right, top or bottom"),
    ] {
        run(line, &[]).assert_refused(cause);
        run(line, &[]).assert_refused("line 6");
    }
    let puzzle: gridwit::slide::Puzzle = format!("{start}\n{goal}gates = 2,2 1,1").parse().unwrap();
    assert_eq!(puzzle.to_string().parse().ok().as_ref(), Some(&puzzle));
    assert_eq!(
        serde_json::from_value(serde_json::json!(puzzle)).ok(),
        Some(puzzle)
    );
}

#[test]
fn rush_hour_has_its_exit_on_any_side() {
    let mut rows: Vec<Vec<char>> = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
        .chars()
        .collect::<Vec<_>>()
        .chunks(6)
        .map(<[char]>::to_vec)
        .collect();
    for side in ["bottom", "left", "top", "right"] {
        rows = (0..6)
            .map(|col| rows.iter().rev().map(|row| row[col]).collect())
            .collect();
        let grid: String = rows
            .iter()
            .flat_map(|row| row.iter().chain(&['\n']))
            .collect();
        let text = format!("{grid}exit = {side}\n");
        gridwit(&["slide"], &text).assert(0, "60\n");
        gridwit(&["slide", "--exit", side], grid.replace('\n', "")).assert(0, "60\n");
        gridwit(
            &["slide"],
            format!("{}\nexit = {side}", grid.replace('\n', "")),
        )
        .assert(0, "60\n");
        let puzzle: gridwit::slide::Puzzle = text.parse().unwrap();
        assert_eq!(puzzle.to_string().parse().ok().as_ref(), Some(&puzzle));
        assert_eq!(
            serde_json::from_value(serde_json::json!(puzzle)).ok(),
            Some(puzzle)
        );
    }
    gridwit(
        &["slide"],
        "car,orientation,col,row,length\nA,V,1,3,2\nexit = top\n",
    )
    .assert(0, "1\n");
    gridwit(&["slide", "--exit", "top"], "AA.\n...").assert_refused("must lie along a column");
}

#[test]
fn parity_refutes_loyds_puzzle_unasked() {
    gridwit(
        &["slide", "--goal", "blank-last"],
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0",
    )
    .assert(0, "X\n");
}
