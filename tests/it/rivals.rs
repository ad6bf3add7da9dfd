//! `make suite` and `make cave --against` must catch the wrong solvers of `tests/rivals/wrong.rs`.
//! gridwit runs other programs only on Unix.

use std::process::Command;
use std::sync::Once;

use crate::common::{CAVE, Folder, Run, command_line, run_line};
use crate::judge::{gridwit_as_solver, verdicts};

/// Each mistake of the wrong solver, and the group of a suite that is there to catch it.
const MISTAKES: [(&str, &str); 7] = [
    ("open-space", "open-space"),
    ("leave-lone-rocks", "open-space"),
    ("one-way", "one-way"),
    ("once", "one-way"),
    ("onto-treasure", "onto-treasure"),
    ("two-rocks", "two-rocks"),
    ("greedy", "greedy"),
];

/// The shell command of a solver that makes this mistake. With `none`, it is right.
///
/// The first call compiles the solver, because Cargo does not tell a test where an example is.
fn rival(mistake: &str) -> String {
    const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rivals/wrong.rs");
    const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/wrong");
    static COMPILE: Once = Once::new();

    COMPILE.call_once(|| {
        let mut rustc = Command::new("rustc");
        rustc.args(["-O", "--edition=2024", SOURCE, "-o", PROGRAM]);
        Run::of(&mut rustc).assert_code(0);
    });
    format!("{} {mistake}", shlex::try_quote(PROGRAM).unwrap())
}

fn make_cave_against(rival: &str, options: &str) -> Run {
    let mut make = command_line(&format!("make cave --json {options}"));
    Run::of(make.args(["--against", rival]))
}

/// One test checks all this, since making the suite is the slow part.
#[test]
fn a_suite_joins_the_tests_of_a_folder_and_catches_each_mistake() {
    let folder = Folder::new();
    folder.write("07.in", CAVE);
    let run = folder.run("make suite --size 8x8 --json --out .");
    run.assert_code(0);
    let suite = run.json_lines();

    // The folder's own test stays, and the suite is numbered on from it.
    assert_eq!(folder.read("07.in"), CAVE);
    assert_eq!(folder.read("08-rules.out"), "0\n");

    // gridwit itself passes every test.
    let mut judge = folder.command("judge --json --plan . --solver");
    judge.arg(format!("gridwit={}", gridwit_as_solver("cave --plan")));
    let run = Run::of(&mut judge);
    run.assert_code(0);
    let results = run.json_lines();
    assert_eq!(results.len(), suite.len() + 1);
    for result in results {
        assert_eq!(result["verdict"], "right", "{result}");
    }

    // Each group fails the solver with its mistake, and passes the same solver without it.
    for (mistake, group) in MISTAKES {
        let maps: String = suite
            .iter()
            .filter(|test| test["group"] == group)
            .map(|test| test["map"].as_str().unwrap())
            .collect();
        let verdicts = verdicts(&[], &[&rival(mistake), &rival("none")], &maps);
        assert!(verdicts.chunks(2).all(|pair| pair[1] == "right"), "{maps}");
        let is_caught = verdicts.iter().any(|verdict| verdict == "wrong");
        assert!(is_caught, "{mistake} passes\n{maps}");
    }
}

/// A file with a copy of the map for each wall and rock, in which that one is floor.
fn each_with_one_obstacle_less(map: &str) -> String {
    let size_line_end = map.find('\n').unwrap();
    let mut maps = String::new();
    for (at, _) in map.match_indices(['1', '4']) {
        if at > size_line_end {
            maps += &format!("{}0{}\n", &map[..at], &map[at + 1..]);
        }
    }
    maps
}

#[test]
fn a_rivals_wrong_answer_is_found_and_shrunk_until_no_rock_or_wall_can_go() {
    for (mistake, _) in MISTAKES {
        let rival = rival(mistake);
        let made = make_cave_against(&rival, "--time-limit 10m").json();
        let map = made["map"].as_str().unwrap();
        assert_eq!(verdicts(&[], &[&rival], map), ["wrong"], "{mistake}");

        for verdict in verdicts(&[], &[&rival], &each_with_one_obstacle_less(map)) {
            assert_eq!(verdict, "right", "{mistake}\n{map}");
        }
    }
}

#[test]
fn a_right_rival_gets_the_map_that_it_was_slowest_on() {
    let made = make_cave_against(&rival("none"), "--size 3x3 --time-limit 1s").json();
    let verdict = &made["rival"]["verdict"];
    assert!(verdict == "right" || verdict == "late", "{made}");
}

#[test]
fn a_rival_that_does_not_exist_is_refused() {
    run_line("make cave --against ./no-such-program", "").assert_refused("cannot run the rival");
}
