//! The exit code is never better than the truth, what is said about an answer is true, and no flag is silently ignored.

use std::fs;
use std::io::{self, PipeWriter};
use std::process::Command;

use crate::common::{CAVE, Run, command, gridwit};
use serde_json::{Value, json};
use tempfile::TempDir;

const ROUTE: &str = "S..\n...\n..T\n";
const BLOCKS: &str = "AB\n..\n\n..\n.A\n";

/// Two rooms, one behind the other.
const TWO_ROOMS: &str = "\
    20111111111000011111111103\n\
    10100140011011014044000101\n\
    10141444011011010141410101\n\
    10040410401011000004044101\n\
    11104114041011114444040101\n\
    11144004400011110041440001\n\
    11104400001111110440000111\n\
    11100400111111110000114111\n";

/// A pipe that nobody reads, as when `head` has ended.
fn closed_pipe() -> PipeWriter {
    let (_, writer) = io::pipe().unwrap();
    writer
}

/// A temporary folder with some puzzles, to run the command in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("cave", CAVE);
        folder.write("route", ROUTE);
        folder.write("no-target", "S..\n...\n");
        folder.write("blocks", BLOCKS);
        folder.write("board", "..\n..\n");
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    /// `words` are split as a shell does.
    fn command(&self, words: &str) -> Command {
        let mut command = command(&[]);
        command
            .args(shlex::split(words).unwrap())
            .current_dir(&self.0);
        command
    }

    fn run(&self, words: &str) -> Run {
        finish(&mut self.command(words))
    }

    fn run_unread(&self, words: &str) -> Run {
        finish(self.command(words).stdout(closed_pipe()))
    }

    /// Each command must exit with 2 and name its cause, before it prints any answer.
    #[track_caller]
    fn assert_all_refused(&self, cases: &[(&str, &str)]) {
        for (words, cause) in cases {
            let run = self.run(words);
            assert_eq!(
                (run.code, run.out.as_str()),
                (2, ""),
                "{words}: {}",
                run.err
            );
            assert!(run.err.contains(cause), "{words}: {}", run.err);
        }
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_code_of_a_last_answer() {
    let folder = Folder::new();
    folder.run("cave cave --proof right.proof").assert(0, "2\n");
    let mut proof: Value = serde_json::from_str(&folder.read("right.proof")).unwrap();
    proof["claim"] = json!("impossible");
    folder.write("wrong.proof", &proof.to_string());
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
    for (words, code) in cases {
        for words in [words.to_owned(), format!("{words} --json")] {
            assert_eq!(folder.run(&words).code, code, "{words}");
            assert_eq!(
                folder.run_unread(&words).code,
                code,
                "{words}, into a closed pipe"
            );
        }
    }
}

#[test]
fn work_that_a_closed_pipe_leaves_undone_does_not_pass_for_proven() {
    let folder = Folder::new();
    folder.write("two", &format!("{CAVE}\n{CAVE}"));
    let cases = [
        ("cave two", 3),
        ("cave cave cave", 3),
        ("cave cave --draw a.svg", 3),
        ("dominoes --size 4x4 --list", 3),
        ("make cave --count 2", 3),
        // What is known to be worse than unfinished stays so.
        ("cave two --check rul", 1),
        ("cave no-such-file cave cave", 2),
    ];
    for (words, code) in cases {
        for words in [words.to_owned(), format!("{words} --json")] {
            let run = folder.run_unread(&words);
            assert_eq!(run.code, code, "{words}: {}", run.err);
            assert!(!run.err.contains("pipe"), "{words}: {}", run.err);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_does_not_hide_a_broken_test() {
    let folder = Folder::new();
    folder.write("broken.in", CAVE);
    folder.write("broken.out", "5");
    assert_eq!(
        folder
            .run_unread("judge --solver 'a=echo 2' cave cave")
            .code,
        3
    );
    assert_eq!(
        folder
            .run_unread("judge --solver 'a=echo 2' broken.in cave")
            .code,
        2
    );
}

#[test]
fn a_closed_pipe_changes_neither_help_nor_bad_usage() {
    let folder = Folder::new();
    for words in ["--help", "notices", "completions bash"] {
        assert_eq!(folder.run_unread(words).code, 0, "{words}");
    }
    assert_eq!(
        finish(folder.command("cave --no-such-flag").stderr(closed_pipe())).code,
        2
    );
}

#[test]
fn a_verified_proof_is_described_by_what_it_holds() {
    let folder = Folder::new();
    // What `--verify` says, and the argument of the same proof. On one thread every run finds the same one.
    let verified = |map: &str| {
        folder.write("map", map);
        let run = folder.run("cave map --verify --proof a.proof --threads 1");
        let mut proof: Value = serde_json::from_str(&folder.read("a.proof")).unwrap();
        (run.err, proof["argument"].take())
    };
    let length = |list: &Value| list.as_array().unwrap().len();

    let (said, argument) = verified(include_str!("../../puzzles/cave/no-way.txt"));
    let lessons = length(&argument["lessons"]["lessons"]);
    assert_eq!(
        said,
        format!("verified: a proof of {lessons} lessons holds\n")
    );

    let (said, argument) = verified(include_str!("../../puzzles/cave/five-pushes.txt"));
    let barriers = length(&argument["barriers"]);
    assert_eq!(
        said,
        format!("verified: a proof of {barriers} barriers holds\n")
    );

    let (said, argument) = verified(TWO_ROOMS);
    let halls = length(&argument["rooms"]["arrivals"]);
    let parts = argument["rooms"]["parts"].as_array().unwrap();
    let barriers: usize = parts
        .iter()
        .map(|part| length(&part["argument"]["barriers"]))
        .sum();
    assert_eq!(
        said,
        format!("verified: a proof of {halls} halls and {barriers} barriers holds\n")
    );

    assert_eq!(
        verified(CAVE).0,
        "verified by the first-entry bound alone\n"
    );
}

#[test]
fn a_proven_route_outlasts_the_limit_that_ends_its_table() {
    let folder = Folder::new();
    let table = "route --size 3000x3000 --from 1,1 --distances --memory-limit 16MiB";
    let run = folder.run(&format!("{table} --to 1,2 --plan"));
    run.assert(3, "1\n1,1 1,2\n");
    assert!(
        run.err
            .contains("the distances were not found: the memory limit"),
        "{}",
        run.err
    );

    let reply = folder.run(&format!("{table} --to 1,2 --json")).json();
    assert_eq!(reply["status"], "solved");
    assert_eq!(reply["plan"], json!([[1, 1], [1, 2]]));
    assert_eq!(reply["distances"], Value::Null);

    // Without a target the table is the answer.
    folder.run(table).assert(3, "?\n");
}

#[test]
fn a_strip_refuses_what_only_a_board_can_have() {
    let folder = Folder::new();
    folder.assert_all_refused(&[
        (
            "cycles --size 4x10^12 --mod 7 --checkpoint saved",
            "without checkpoints",
        ),
        (
            "paths --size 4x10^12 --mod 7 --checkpoint saved",
            "without checkpoints",
        ),
        ("cycles --size 4x10^12 --mod 7 --why", "no reason is sought"),
        (
            "dominoes --size 4x10^12 --mod 7 --why",
            "no reason is sought",
        ),
    ]);
    assert!(!folder.has("saved"));
}

#[test]
fn a_red_car_is_refused_for_a_puzzle_without_cars() {
    Folder::new().assert_all_refused(&[
        ("slide blocks --car A", "no cars"),
        ("slide --puzzle klotski --car A", "--car"),
    ]);
}

#[test]
fn the_judge_and_the_checker_refuse_a_job_that_they_cannot_grade() {
    let folder = Folder::new();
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
        folder
            .assert_all_refused(&[(&format!("judge {options} --solver 'a=echo 2' board"), cause)]);
        // For a checker, 3 says that the fault is not the contestant's.
        let run = folder.run(&format!("check {options} board answer answer"));
        assert!(
            run.code == 3 && run.err.contains(cause),
            "{options}: exit {}: {}",
            run.code,
            run.err
        );
    }
}

#[test]
fn a_flag_is_refused_without_the_one_that_it_serves() {
    let folder = Folder::new();
    for other in [
        "",
        "--mod 5",
        "--example",
        "--why",
        "--exists",
        "--list",
        "--recurrence",
        "--echo",
    ] {
        folder.assert_all_refused(&[(&format!("dominoes board --seed 1 {other}"), "--sample")]);
    }
    for look in ["--unsolved", "--scale 9", "--numbers", "--chessboard"] {
        for job in [
            "route route",
            "route route --echo",
            "cycles board --list",
            "cycles board --recurrence",
        ] {
            folder.assert_all_refused(&[(&format!("{job} {look}"), "--draw")]);
        }
    }
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let folder = Folder::new();
    folder.assert_all_refused(&[
        ("cave cave --check rurUrRu --stats", "--stats"),
        ("cave cave --show --json", "--show"),
        ("slide blocks --why --show --json", "--show"),
        (
            "cave cave --draw a.svg --numbers",
            "only the picture of a route",
        ),
        ("route route --draw a.gif --numbers", "a still picture"),
        ("route no-target --distances --plan", "no target"),
        ("route no-target --distances --show", "no target"),
        ("route no-target --distances --why", "no target"),
        // Marks are for a map, so the squares do not stand for an empty chessboard.
        ("route --from a1 --to h8 --free 0", "standard input"),
        ("route --from a1 --to h8 --marks wall=X", "standard input"),
    ]);
    assert!(!folder.has("a.svg") && !folder.has("a.gif"));
}

#[test]
fn the_playground_takes_a_job_only_with_a_file() {
    // The port is taken, so that a server which is wrongly started ends at once.
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let play = format!(
        "play --no-open --port {} --job cave",
        taken.local_addr().unwrap().port()
    );
    Folder::new().assert_all_refused(&[
        (&play, "<FILE|LINK>"),
        (&format!("{play} '#v1.a'"), "--job is for a file"),
    ]);
}

#[test]
fn a_route_s_picture_takes_numbers_without_the_printed_table() {
    let folder = Folder::new();
    folder.run("route route --draw plain.svg").assert(0, "2\n");
    folder
        .run("route route --draw numbered.svg --numbers")
        .assert(0, "2\n");
    assert_ne!(folder.read("numbered.svg"), folder.read("plain.svg"));
    assert_eq!(
        folder
            .run("route route --draw with-table.svg --numbers --distances")
            .code,
        0
    );
    assert_eq!(folder.read("numbered.svg"), folder.read("with-table.svg"));
}

#[test]
fn show_adds_the_explorer_s_reach_to_a_reason_in_json() {
    let reply = gridwit(&["cave", "--why", "--show", "--json"], "20413\n").json();
    assert_eq!(reply["reach"], json!([[1, 1], [1, 2]]));
}
