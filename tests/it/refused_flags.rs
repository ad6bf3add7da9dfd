//! No flag is silently ignored: one that would do nothing is refused, with the reason.

use std::net::TcpListener;

use crate::common::{Folder, assert_contains, run_line};

/// Asserts that the command exits with 2 and names the cause, before it prints any answer.
#[track_caller]
fn assert_refused(folder: &Folder, line: &str, cause: &str) {
    let run = folder.run(line);
    assert_eq!(run.code, 2, "{line}: {}", run.err);
    assert_eq!(run.out, "", "{line}: {}", run.err);
    assert!(run.err.contains(cause), "{line}: {}", run.err);
}

#[test]
fn a_strip_has_no_checkpoint() {
    let folder = Folder::new();
    for job in ["cycles", "paths"] {
        let line = format!("{job} --size 4x10^12 --mod 7 --checkpoint saved");
        assert_refused(&folder, &line, "without checkpoints");
    }
    assert!(!folder.has("saved"));
}

#[test]
fn a_strip_has_no_reason() {
    let folder = Folder::new();
    for job in ["cycles", "dominoes"] {
        let line = format!("{job} --size 4x10^12 --mod 7 --why");
        assert_refused(&folder, &line, "no reason is sought");
    }
}

#[test]
fn a_red_car_is_refused_for_a_puzzle_without_cars() {
    let folder = Folder::with_puzzles();
    assert_refused(&folder, "slide blocks --car A", "no cars");
    assert_refused(&folder, "slide --puzzle klotski --car A", "--car");
}

#[test]
fn the_judge_and_the_checker_refuse_a_job_that_they_cannot_grade() {
    let folder = Folder::with_puzzles();
    folder.write("answer", "2\n");
    let cases = [
        ("--job 'dominoes --list'", "--list"),
        ("--job 'dominoes --sample=1'", "--sample"),
        ("--job 'dominoes --size 4x4'", "--size"),
        ("--job 'cave --time-limit 1s'", "--time-limit"),
        ("--job dominoes --plan", "a count has no plan"),
        (
            "--job 'route --distances' --plan",
            "the largest distance has no plan",
        ),
    ];
    for (options, cause) in cases {
        let judge = format!("judge {options} --solver 'a=echo 2' board");
        assert_refused(&folder, &judge, cause);

        // For a checker, 3 says that the fault is not the contestant's.
        let run = folder.run(&format!("check {options} board answer answer"));
        assert_eq!(run.code, 3, "{options}: {}", run.err);
        assert_contains(&run.err, cause);
    }
}

/// Without process groups, a program could not be ended with its children.
#[cfg(not(unix))]
#[test]
fn other_programs_are_run_only_on_unix() {
    let folder = Folder::with_puzzles();
    let cause = "needs Linux, macOS or another Unix";
    assert_refused(&folder, "judge --solver 'a=echo 2' cave", cause);
    assert_refused(&folder, "make cave --against 'echo 2'", cause);
}

#[test]
fn a_seed_is_refused_without_samples() {
    let folder = Folder::with_puzzles();
    for other_flag in [
        "",
        "--mod 5",
        "--example",
        "--why",
        "--exists",
        "--list",
        "--recurrence",
        "--echo",
    ] {
        let line = format!("dominoes board --seed 1 {other_flag}");
        assert_refused(&folder, &line, "--sample");
    }
}

#[test]
fn the_flags_of_a_picture_are_refused_without_one() {
    let folder = Folder::with_puzzles();
    for flag in ["--unsolved", "--scale 9", "--numbers", "--chessboard"] {
        for job in [
            "route route",
            "route route --echo",
            "cycles board --list",
            "cycles board --recurrence",
        ] {
            assert_refused(&folder, &format!("{job} {flag}"), "--draw");
        }
    }
}

#[test]
fn numbers_are_only_for_the_still_picture_of_a_route() {
    let folder = Folder::with_puzzles();
    let cave = "cave cave --draw a.svg --numbers";
    assert_refused(&folder, cave, "only the picture of a route");
    let animation = "route route --draw a.gif --numbers";
    assert_refused(&folder, animation, "a still picture");
    assert!(!folder.has("a.svg"));
    assert!(!folder.has("a.gif"));
}

#[test]
fn output_that_would_be_empty_is_refused() {
    let folder = Folder::with_puzzles();
    assert_refused(&folder, "cave cave --check rurUrRu --stats", "--stats");
    assert_refused(&folder, "cave cave --show --json", "--show");
    assert_refused(&folder, "slide blocks --why --show --json", "--show");
}

#[test]
fn a_route_without_a_target_has_no_plan_and_no_reason() {
    let folder = Folder::new();
    folder.write("no-target", "S..\n...\n");
    for flag in ["--plan", "--show", "--why"] {
        let line = format!("route no-target --distances {flag}");
        assert_refused(&folder, &line, "no target");
    }
}

/// Two squares alone stand for an empty chessboard. With marks, a map is meant, and it is missing.
#[test]
fn marks_are_refused_without_a_map() {
    let folder = Folder::new();
    for flag in ["--free 0", "--marks wall=X"] {
        let line = format!("route --from a1 --to h8 {flag}");
        assert_refused(&folder, &line, "standard input");
    }
}

#[test]
fn a_maker_refuses_flags_that_would_do_nothing() {
    let cases = [
        ("cave --unique --walls 0.2", "--walls"),
        ("cave --pack --count 2 --rocks 0.2", "--rocks"),
        ("cave --pack --count 2 --hardest", "--hardest"),
        ("cave --against true --generations 5", "--generations"),
        ("cave --against true --strip", "--strip"),
        ("cave --append", "--out"),
        ("slide --moves 0", "solved already"),
    ];
    for (arguments, cause) in cases {
        run_line(&format!("make {arguments} --json"), "").assert_refused(cause);
    }
}

#[test]
fn the_playground_takes_a_job_only_with_a_file() {
    // The port is taken, so that a server which is wrongly started ends at once.
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let play = format!("play --no-open --port {port} --job cave");

    let folder = Folder::new();
    assert_refused(&folder, &play, "<FILE|LINK>");
    assert_refused(&folder, &format!("{play} '#v1.a'"), "--job is for a file");
}
