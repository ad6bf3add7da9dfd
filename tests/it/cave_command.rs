//! `gridwit cave`, as a user or a script meets it.

use crate::common::{CAVE, Folder, IMPOSSIBLE_CAVE, Run, assert_contains, gridwit, run_line};
use fastrand::Rng;
use gridwit::cave::Cave;
use serde_json::json;

#[test]
fn the_answer_is_all_that_is_printed() {
    gridwit(&["cave"], CAVE).assert(0, "2\n");
    gridwit(&["cave", "-"], IMPOSSIBLE_CAVE).assert(0, "X\n");
}

#[test]
fn a_plan_is_printed_or_shown_push_by_push() {
    gridwit(&["cave", "--plan"], CAVE).assert(0, "2\nrurUrRu\n");
    let shown = "2\n\n\
        start\n@$--\n##.#\n\n\
        push 1: R\n-@$-\n##.#\n\n\
        push 2: R\n--@$\n##.#\n\n\
        walk: d\n---$\n##@#\n";
    gridwit(&["cave", "--show"], "2400\n1131").assert(0, shown);
}

#[test]
fn statistics_and_verification_go_to_standard_error() {
    let run = run_line("cave --stats --verify", IMPOSSIBLE_CAVE);
    run.assert(0, "X\n");
    assert_contains(&run.err, "verified");
    assert_contains(&run.err, "steps");
}

#[test]
fn an_answer_in_json_has_the_promised_fields() {
    let mut solved = gridwit(&["cave", "--json"], CAVE).json();
    assert!(solved["seconds"].take().is_f64());
    let expected = json!({
        "puzzle": "-",
        "status": "solved",
        "cost": 2,
        "lower_bound": 2,
        "plan": "rurUrRu",
        "seconds": null,
    });
    assert_eq!(solved, expected);

    let impossible = gridwit(&["cave", "--json"], IMPOSSIBLE_CAVE).json();
    assert_eq!(impossible["status"], "impossible");
}

#[test]
fn an_error_in_json_has_the_promised_fields() {
    let two_explorers = CAVE.replace("200000", "200002");
    let expected = json!({
        "puzzle": "-",
        "status": "error",
        "message": "a second explorer",
        "line": 5,
        "column": 6,
    });
    assert_eq!(gridwit(&["cave", "--json"], two_explorers).json(), expected);
}

#[test]
fn several_puzzles_are_named_and_a_bad_one_stops_nothing() {
    let folder = Folder::new();
    // The title's tab would split the output's column, and its escape would reach the terminal.
    let title = "Title: t\tt\x1b[1m";
    folder.write("a", format!("{CAVE}\n{IMPOSSIBLE_CAVE}\n{title}\n{CAVE}"));
    folder.write("b", "23\n20");

    let run = folder.run("cave b missing a");
    run.assert(2, "a\t2\na:2\tX\nt t [1m\t2\n");
    assert_contains(&run.err, "b: line 2, column 1: a second explorer");
    assert_contains(&run.err, "missing: cannot be opened");
}

fn check_plan(plan: &str) -> Run {
    gridwit(&["cave", "--check", plan], CAVE)
}

#[test]
fn a_right_plan_gets_its_cost() {
    check_plan("rurUrRu").assert(0, "2\n");
    check_plan("r2(ur)ru").assert(0, "2\n");
}

#[test]
fn a_wrong_plan_gets_its_fault() {
    check_plan("rul").assert(1, "move 3 is illegal: l from 3,2: a wall is in the way\n");
    check_plan("R").assert(
        1,
        "move 1 is illegal: r from 4,1: a capital marks a push, but no rock is there\n",
    );
    check_plan("rrrruu").assert(
        1,
        "move 6 is illegal: u from 3,5: the rock would cover the treasure\n",
    );
    assert_contains(check_plan("r").out, "ends short");
    check_plan("rx").assert_refused("stray character 'x'");
}

#[test]
fn a_plan_to_check_may_come_from_a_file() {
    let folder = Folder::new();
    folder.write("plan", "\u{feff}rurU\r\nrRu\r\n");
    check_plan(&format!("@{}", folder.path("plan").display())).assert(0, "2\n");
}

#[test]
fn plans_are_counted_and_idle_rocks_stripped() {
    let reply = run_line("cave --json --count-plans --strip", "24000\n40004\n00300\n").json();
    assert_eq!(reply["plans"], "2");
    assert_eq!(reply["stripped"], "3 5\n24000\n40000\n00300\n");
}

/// The yard's many rocks do not matter, so the solver must not lose itself in their positions.
#[test]
fn a_small_hard_part_in_a_huge_yard_is_solved() {
    const YARD_SIDE: usize = 1000;
    const ROOM: [&str; 8] = [
        "000000000",
        "011111110",
        "011013110",
        "010404010",
        "010010110",
        "000000010",
        "011111110",
        "000000000",
    ];
    let mut rng = Rng::with_seed(0);
    let mut rows = vec![vec![0; YARD_SIDE]; YARD_SIDE];
    for cell in rows.iter_mut().flatten() {
        if rng.u8(..7) == 0 {
            *cell = 4;
        }
    }
    for (row, digits) in ROOM.iter().enumerate() {
        for (col, digit) in digits.bytes().enumerate() {
            rows[YARD_SIDE / 2 + row][YARD_SIDE / 2 + col] = digit - b'0';
        }
    }
    // The explorer starts in a corner, with room to step out.
    rows[0][..3].copy_from_slice(&[2, 0, 0]);

    let map = Cave::from_rows(&rows).unwrap().to_string();
    gridwit(&["cave", "--verify"], map).assert(0, "2\n");
}
