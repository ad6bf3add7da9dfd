//! Output into a pipe that nobody reads, as when `head` has ended. The command must not complain,
//! and its exit code must be no better than the truth.

use std::io::{self, PipeWriter, Write};

use crate::common::{CAVE, Folder, Run, command_line};
use serde_json::json;

fn closed_pipe() -> PipeWriter {
    let (reader, mut writer) = io::pipe().unwrap();
    drop(reader);
    // A process that another test has just started may still hold a copy of the reading end. The
    // pipe is closed only once a write fails.
    while writer.write_all(b".").is_ok() {}
    writer
}

fn run_into_closed_pipe(folder: &Folder, line: &str) -> Run {
    Run::of(folder.command(line).stdout(closed_pipe()))
}

fn without_and_with_json(line: &str) -> [String; 2] {
    [line.to_owned(), format!("{line} --json")]
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in without_and_with_json("cave") {
        let mut child = command_line(&line).spawn().unwrap();
        drop(child.stdout.take());
        write!(child.stdin.take().unwrap(), "{CAVE}").unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        run.assert_code(0);
        assert_eq!(run.err, "");
    }
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_code_of_a_last_answer() {
    let folder = Folder::with_puzzles();
    folder.run("cave cave --proof right.proof").assert(0, "2\n");
    let mut proof = folder.read_json("right.proof");
    proof["claim"] = json!("impossible");
    folder.write("wrong.proof", proof.to_string());

    let cases = [
        ("cave cave", 0),
        ("cave cave --check rurUrRu", 0),
        ("verify cave right.proof", 0),
        ("verify cave wrong.proof", 1),
        ("cave cave --check rul", 1),
        ("route route --check 3,3", 1),
        ("slide blocks --check A:r", 1),
        ("verify cave board", 2),
        ("cave no-such-file", 2),
        ("cave cave --time-limit 0", 3),
        ("cycles --size 24x24 --memory-limit 1MiB", 3),
    ];
    for (line, code) in cases {
        for line in without_and_with_json(line) {
            assert_eq!(folder.run(&line).code, code, "{line}");
            let unread = run_into_closed_pipe(&folder, &line);
            assert_eq!(unread.code, code, "{line}, into a closed pipe");
        }
    }
}

#[test]
fn work_that_a_closed_pipe_leaves_undone_does_not_pass_for_proven() {
    let folder = Folder::with_puzzles();
    folder.write("two", format!("{CAVE}\n{CAVE}"));
    let cases = [
        ("cave two", 3),
        ("cave cave cave", 3),
        ("cave cave --draw a.svg", 3),
        ("dominoes --size 4x4 --list", 3),
        ("make cave --count 2", 3),
        // A wrong plan or bad input is worse than unfinished work, and keeps its own code.
        ("cave two --check rul", 1),
        ("cave no-such-file cave cave", 2),
    ];
    for (line, code) in cases {
        for line in without_and_with_json(line) {
            let run = run_into_closed_pipe(&folder, &line);
            assert_eq!(run.code, code, "{line}: {}", run.err);
            assert!(!run.err.contains("pipe"), "{line}: {}", run.err);
        }
    }
}

/// The judge runs programs only on Unix.
#[cfg(unix)]
#[test]
fn a_closed_pipe_does_not_hide_a_broken_test() {
    let folder = Folder::with_puzzles();
    folder.write("broken.in", CAVE);
    folder.write("broken.out", "5");
    run_into_closed_pipe(&folder, "judge --solver 'a=echo 2' cave cave").assert_code(3);
    run_into_closed_pipe(&folder, "judge --solver 'a=echo 2' broken.in cave").assert_code(2);
}

#[test]
fn a_closed_pipe_does_not_make_help_fail() {
    for line in ["--help", "notices", "completions bash"] {
        let run = Run::of(command_line(line).stdout(closed_pipe()));
        assert_eq!(run.code, 0, "{line}");
    }
}

#[test]
fn a_closed_standard_error_does_not_hide_bad_usage() {
    Run::of(command_line("cave --no-such-flag").stderr(closed_pipe())).assert_code(2);
}
