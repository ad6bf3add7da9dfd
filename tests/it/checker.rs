//! `gridwit check`, which grades one contestant's output for an online judge.

use crate::common::Folder;

// The exit codes, which are those of the checker library testlib.
const RIGHT: i32 = 0;
const WRONG: i32 = 1;
const UNREADABLE: i32 = 2;
const BROKEN_TEST: i32 = 3;

/// It takes one push, with the plan `Rdr`.
const ONE_PUSH: &str = "2 4\n2400\n1030\n";
const IMPOSSIBLE: &str = "1 3\n243\n";

/// Asserts the exit code for a test's `input` and `answer`, and a contestant's `output`.
#[track_caller]
fn assert_grade(input: &str, output: &str, answer: &str, code: i32) {
    let folder = Folder::new();
    folder.write("in", input);
    folder.write("output", output);
    folder.write("answer", answer);
    folder.run("check in output answer").assert_code(code);
}

#[test]
fn the_answer_a_cheapest_plan_or_both_are_right() {
    assert_grade(ONE_PUSH, "1", "1", RIGHT);
    assert_grade(ONE_PUSH, "1\r\nRdr\r\n", "1", RIGHT);
    assert_grade(ONE_PUSH, "Rdr", "1", RIGHT);
    assert_grade(IMPOSSIBLE, "X", "X", RIGHT);
}

#[test]
fn another_answer_or_a_dearer_or_illegal_plan_is_wrong() {
    assert_grade(ONE_PUSH, "X", "1", WRONG);
    assert_grade(ONE_PUSH, "2", "1", WRONG);
    assert_grade(ONE_PUSH, "RRd", "1", WRONG);
    assert_grade(ONE_PUSH, "1\nRRd", "1", WRONG);
    assert_grade(IMPOSSIBLE, "R", "X", WRONG);
}

#[test]
fn an_output_without_an_answer_is_unreadable() {
    assert_grade(ONE_PUSH, "", "1", UNREADABLE);
    assert_grade(ONE_PUSH, "one", "1", UNREADABLE);
}

#[test]
fn a_broken_test_is_not_the_contestants_fault() {
    assert_grade(ONE_PUSH, "2", "2", BROKEN_TEST);
    assert_grade(ONE_PUSH, "1", "", BROKEN_TEST);
    assert_grade("2 4\n2400\n", "1", "1", BROKEN_TEST);
}
