//! Sliding blocks: published optima, the reader, and the command.

use crate::common::{
    BLOCKS, LOYDS_PUZZLE, Run, assert_contains, assert_fault, assert_round_trips, gridwit,
    run_line, utf16,
};
use gridwit::Limits;
use gridwit::slide::{Metric, Notation, Puzzle};
use proptest::prelude::*;
use serde_json::json;

/// A Rush Hour board of 6 x 6 cells on one line. It takes 60 moves, or 103 steps.
const RUSH_LINE: &str = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";

#[test]
fn named_layouts_have_their_published_optima() {
    let metrics = [Metric::Moves, Metric::Slides, Metric::Steps];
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
        for (metric, cost) in metrics.into_iter().zip(costs) {
            let puzzle = Puzzle::named(name).unwrap().metric(metric);
            let outcome = puzzle.solve(&Limits::default());
            assert_eq!(outcome.cost(), Some(cost), "{name} in {metric}");
        }
    }
}

#[test]
fn named_layouts_have_their_known_numbers_of_positions() {
    for (name, positions) in [
        ("klotski", 25955),
        ("pennant", 1398),
        ("mas", 110_804),
        ("eight", 181_440),
    ] {
        let reply = run_line(&format!("slide --puzzle {name} --explore --json"), "").json();
        assert_eq!(reply["states"], positions, "{name}");
    }
}

#[test]
fn pieces_keep_their_chinese_names() {
    let huarong =
        "张曹曹马\n张曹曹马\n黄关关赵\n黄甲乙赵\n丙..丁\n\n....\n....\n....\n.曹曹.\n.曹曹.\n";
    let file = utf16(
        &format!("\u{feff}横刀立马之局\n\n{huarong}"),
        u16::to_le_bytes,
    );
    let run = gridwit(&["slide", "--plan"], file);
    let (cost, plan) = run.out.split_once('\n').unwrap();
    assert_eq!(cost, "81");
    assert_contains(plan, " 曹:");
    gridwit(&["slide", "--check", plan], huarong).assert(0, "81\n");
}

#[test]
fn tiles_keep_their_numbers() {
    let reply = gridwit(&["slide", "--json"], "1 2 3\n14 . 15\n\n1 2 3\n14 15 .").json();
    assert_eq!(reply["plan"], json!([{"piece": "15", "path": "l"}]));
}

/// fogleman/rush was reported to rename the cars, so that its plans do not fit the user's board.
#[test]
fn cars_keep_their_letters() {
    let run = gridwit(&["slide", "--plan"], RUSH_LINE);
    let plan = run.out.strip_prefix("60\n").unwrap();
    gridwit(&["slide", "--check", plan], RUSH_LINE).assert(0, "60\n");
}

/// An 8-puzzle solver was reported not to check that the goal can be reached.
#[test]
fn an_odd_permutation_is_impossible() {
    gridwit(&["slide"], "812\n.43\n765\n\n123\n456\n78.").assert(0, "X\n");
}

/// No search could visit all positions of this puzzle, so parity must be tried without `--why` too.
#[test]
fn parity_refutes_loyds_puzzle_unasked() {
    run_line("slide --goal blank-last", LOYDS_PUZZLE).assert(0, "X\n");
}

#[test]
fn a_wildcard_takes_any_piece_of_its_shape() {
    gridwit(&["slide", "--plan"], "AB.\n\n..?").assert(0, "1\nB:r\n");
    gridwit(&["slide"], "AB.\n\n..A").assert(0, "X\n");
    gridwit(&["slide"], "AB.\n\n.?*").assert(0, "2\n");
    gridwit(&["slide"], "AB.\n\n.??").assert_refused("more pieces of this shape");
}

#[test]
fn a_board_of_more_than_64_cells_is_solved() {
    let wide = format!("AB{0}\n..{0}\n\n..{0}\n{0}.A", ".".repeat(40));
    gridwit(&["slide", "--metric", "slides"], wide).assert(0, "2\n");
}

#[test]
fn rush_hour_comes_as_lines_and_a_bad_one_hides_none() {
    let with_dots = RUSH_LINE.replace('o', ".");
    let lines = format!("60 {RUSH_LINE} 2332\n{with_dots}\nooo\n{RUSH_LINE}\n");
    let run = gridwit(&["slide", "--metric", "steps"], lines);
    run.assert(2, "-\t103\n-:2\t103\n-:4\t103\n");
    run.assert_refused("line 3, column 1: a Rush Hour line has a square number");
}

#[test]
fn rush_hour_comes_as_a_grid_with_its_flag() {
    run_line("slide --rush --plan", "..B.\nAAB.\n....\n....").assert(0, "2\nB:dd A:rr\n");
    run_line("slide --rush --check A:d", "AA.\n...")
        .assert(1, "move 1 is illegal: A:d: a car cannot move sideways\n");
    run_line("slide", "..B.\nAAB.").assert_refused("--rush");
    run_line("slide --rush", "AA.\nB..").assert_refused("line 2, column 1: \"B\" is no car");
}

fn turned_clockwise(rows: &[String]) -> Vec<String> {
    let mut turned = vec![String::new(); rows[0].len()];
    for row in rows.iter().rev() {
        for (col, cell) in row.chars().enumerate() {
            turned[col].push(cell);
        }
    }
    turned
}

#[test]
fn rush_hour_has_its_exit_on_any_side() {
    let mut rows: Vec<String> = (0..6).map(|row| RUSH_LINE[6 * row..][..6].into()).collect();
    for side in ["bottom", "left", "top", "right"] {
        rows = turned_clockwise(&rows);
        let grid = format!("{}\nexit = {side}\n", rows.join("\n"));
        let line = rows.concat();
        gridwit(&["slide"], &grid).assert(0, "60\n");
        gridwit(&["slide", "--exit", side], &line).assert(0, "60\n");
        gridwit(&["slide"], format!("{line}\nexit = {side}")).assert(0, "60\n");
        assert_round_trips(&grid.parse::<Puzzle>().unwrap());
    }
}

#[test]
fn a_list_of_cars_takes_an_exit() {
    let list = "car,orientation,col,row,length\nA,V,1,3,2\nexit = top\n";
    gridwit(&["slide"], list).assert(0, "1\n");
}

#[test]
fn the_red_car_must_point_at_the_exit() {
    run_line("slide --exit top", "AA.\n...").assert_refused("must lie along a column");
}

// B must leave A's way, and the quickest place for it is the cell 2,2.
const NARROW_START: &str = "AB.\n#.#\n";
const NARROW_GOAL: &str = "..A\n...\n";

/// The narrow puzzle with a setting below it, on line 6.
fn narrow_puzzle(setting: &str) -> String {
    format!("{NARROW_START}\n{NARROW_GOAL}{setting}")
}

fn solve_narrow_puzzle(setting: &str) -> Run {
    gridwit(&["slide"], narrow_puzzle(setting))
}

#[test]
fn only_the_goals_pieces_cross_a_gate() {
    solve_narrow_puzzle("").assert(0, "2\n");
    solve_narrow_puzzle("gates = 2,2\n").assert(0, "4\n");
    solve_narrow_puzzle("Gate=1,3 ; the door\r\n").assert(0, "2\n");

    let gate_after_the_start = format!("{NARROW_START}gates = 2,2\n\n{NARROW_GOAL}");
    gridwit(&["slide"], gate_after_the_start).assert(0, "4\n");

    let run = run_line("slide --check 'B:d A:rr'", narrow_puzzle("gates = 2,2"));
    assert_contains(run.out, "only the goal's pieces may cross a gate");
}

#[test]
fn a_bad_gate_or_exit_is_refused() {
    solve_narrow_puzzle("Gates: 2,2").assert_refused("gates = ROW,COLUMN");
    for (setting, cause) in [
        ("gates = 2,1", "is a wall"),
        ("gates = 1,2", "does not name"),
        ("gates = 3,1", "off the board"),
        ("gates = 0,1", "counted from 1"),
        ("gates = 2", "row,column"),
        ("gates =", "row,column"),
        ("exit = left", "only Rush Hour"),
        ("exit = up", "left, right, top or bottom"),
    ] {
        let run = solve_narrow_puzzle(setting);
        run.assert_refused(cause);
        run.assert_refused("line 6");
    }
}

#[test]
fn gates_are_kept_in_text_and_in_json() {
    assert_round_trips(&narrow_puzzle("gates = 2,2 1,1").parse::<Puzzle>().unwrap());
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let texts = [
        BLOCKS.replace('\n', "\r\n"),
        BLOCKS.replace('\n', "  \n"),
        format!("\u{feff}\n\nMy puzzle\n\n{BLOCKS}\n\n"),
        format!("Title: AB\n; AB\nAuthor: me\n{BLOCKS}"),
        format!("2 2\n{}", BLOCKS.replace('\n', "\n\n")),
        "2 2\nA B\n. .\n\n2 2\n. .\n. A".into(),
        "A,B\n.,.\n,\n.,.\n.,A".into(),
        "A;B\n.;.\n\n.;.\n.;A".into(),
    ];
    for text in texts {
        assert_eq!(text.parse::<Puzzle>(), BLOCKS.parse(), "{text:?}");
    }
}

/// They are a row if the rows below do not fit them as a size, or if they complete the tiles.
#[test]
fn two_numbers_can_be_a_row_of_tiles() {
    for text in ["2 1\n3 .\n\n2 1\n. 3", "1 2\n3 .\n\n1 2\n. 3"] {
        assert_eq!(text.parse::<Puzzle>().unwrap().size(), (2, 2), "{text:?}");
    }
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
        // A Huarong Dao web page was reported to let a piece of this layout stick out of the board.
        (
            "3414\n1513\n3111\n1234\n0210\n\n....\n....\n....\n.55.\n.55.",
            (1, 4),
            "two separate groups",
        ),
    ];
    for (text, place, cause) in faults {
        assert_fault::<Puzzle>(text, place, cause);
    }
}

#[test]
fn a_plan_is_shown_move_by_move() {
    gridwit(&["slide", "--show"], BLOCKS).assert(0, "1\n\nstart\nAB\n..\n\n1. A:dr\n.B\n.A\n");
}

#[test]
fn a_checked_plan_gets_its_cost_in_each_metric() {
    for (metric, cost) in [("moves", "1\n"), ("slides", "2\n"), ("steps", "3\n")] {
        let line = format!("slide --metric {metric} --check 'A:d A:rr'");
        run_line(&line, "A#.\n...\n\n...\n..A").assert(0, cost);
    }
}

#[test]
fn a_wrong_plan_gets_its_fault() {
    gridwit(&["slide", "--check", "A:r"], BLOCKS)
        .assert(1, "move 1 is illegal: A:r: another piece is in the way\n");
    gridwit(&["slide", "--check", "Adr"], BLOCKS).assert_refused("no move");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_reader_never_panics(
        text in "([AB?.#ox ,;\n\"é2]|\n\n|A\\.\n|2 2\n|Title:){0,24}",
        is_rush: bool,
    ) {
        let notation = if is_rush { Notation::Rush } else { Notation::StartAndGoal };
        let entries = Puzzle::read_all(text.as_bytes(), notation);
        for puzzle in entries.filter_map(|entry| entry.puzzle.ok()) {
            let outcome = puzzle.solve(&Limits::default().memory(1 << 20));
            let replayed_cost = outcome.plan().map(|plan| puzzle.replay(plan).unwrap());
            prop_assert_eq!(replayed_cost, outcome.cost());
        }
    }
}
