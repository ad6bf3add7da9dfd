//! `gridwit cave` and `gridwit make cave`, as a user or a script meets them.

use std::fs;
use std::io::Write;

use crate::common::{CAVE, command, endless_cave, gridwit};
use gridwit::cave::Cave;
use serde_json::json;

fn blocked() -> String {
    CAVE.replace("110131", "111131")
}

#[test]
fn the_answer_stands_alone() {
    gridwit(&["cave"], CAVE).assert(0, "2\n");
    gridwit(&["cave", "-"], blocked()).assert(0, "X\n");
    gridwit(&["cave", "--plan"], CAVE).assert(0, "2\nrurUrRu\n");
    gridwit(&["cave", "--show"], "2400\n1131")
        .assert(0, "2\n\nstart\n@$--\n##.#\n\npush 1: R\n-@$-\n##.#\n\npush 2: R\n--@$\n##.#\n\nwalk: d\n---$\n##@#\n");
    let run = gridwit(&["cave", "--stats", "--verify"], blocked());
    run.assert(0, "X\n");
    assert!(
        run.err.contains("verified") && run.err.contains("steps"),
        "{}",
        run.err
    );
}

#[test]
fn json_has_the_promised_fields() {
    let mut solved = gridwit(&["cave", "--json"], CAVE).json();
    assert!(solved["seconds"].take().is_f64());
    assert_eq!(
        solved,
        json!({"puzzle": "-", "status": "solved", "cost": 2, "lower_bound": 2, "plan": "rurUrRu", "seconds": null})
    );
    assert_eq!(
        gridwit(&["cave", "--json"], blocked()).json()["status"],
        "impossible"
    );
    let error = gridwit(&["cave", "--json"], CAVE.replace("200000", "200002")).json();
    assert_eq!(
        error,
        json!({"puzzle": "-", "status": "error", "message": "a second explorer", "line": 5, "column": 6})
    );
}

#[test]
fn several_puzzles_are_named_and_a_bad_one_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a"),
        format!("{CAVE}\n{}\nTitle: t\tt\x1b[1m\n{CAVE}", blocked()),
    )
    .unwrap();
    fs::write(folder.path().join("b"), "23\n20").unwrap();
    let output = command(&["cave", "b", "missing", "a"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "a\t2\na:2\tX\nt t [1m\t2\n"
    );
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        errors.contains("b: line 2, column 1: a second explorer")
            && errors.contains("missing: cannot be opened"),
        "{errors}"
    );
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn plans_are_checked() {
    let check = |plan: &str| gridwit(&["cave", "--check", plan], CAVE);
    check("rurUrRu").assert(0, "2\n");
    check("r2(ur)ru").assert(0, "2\n");
    check("rul").assert(1, "move 3 is illegal: l from 3,2: a wall is in the way\n");
    check("R").assert(
        1,
        "move 1 is illegal: r from 4,1: a capital marks a push, but no rock is there\n",
    );
    check("rrrruu").assert(
        1,
        "move 6 is illegal: u from 3,5: the rock would cover the treasure\n",
    );
    assert!(check("r").out.contains("ends short"));
    check("rx").assert_refused("stray character 'x'");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "\u{feff}rurU\r\nrRu\r\n").unwrap();
    check(&format!("@{}", file.path().display())).assert(0, "2\n");
}

#[test]
fn limits_end_in_honest_bounds() {
    let text = endless_cave();
    let run = gridwit(&["cave", "--time-limit", "300ms"], &text);
    run.assert(3, "?\n");
    assert!(
        run.err.contains("at least") && run.err.contains("time limit"),
        "{}",
        run.err
    );
    let reply = gridwit(&["cave", "--json", "--memory-limit", "12MiB"], &text).json();
    assert_eq!(
        (&reply["status"], &reply["limit"]),
        (&json!("unknown"), &json!("memory"))
    );
    assert!(reply["lower_bound"].as_u64() > Some(10));
    assert_eq!(
        gridwit(&["cave", "--time-limit", "0"], format!("{text}\n22")).code,
        2
    );
    gridwit(&["cave", "--time-limit", "soon"], CAVE).assert_refused("expected a time");
}

#[cfg(unix)]
#[test]
fn ctrl_c_acts_like_a_limit() {
    use std::io::{BufRead, BufReader};
    let mut child = command(&["cave"]).spawn().unwrap();
    write!(child.stdin.take().unwrap(), "{CAVE}\n{}", endless_cave()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "-\t2");
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(lines.next().unwrap().unwrap(), "-:2\t?");
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [&["cave"][..], &["cave", "--json"]] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(CAVE.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..])
        );
    }
}

#[test]
fn a_small_hard_part_in_a_huge_yard_is_solved() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let mut rows: Vec<Vec<u8>> = (0..1000)
        .map(|_| {
            (0..1000)
                .map(|_| if rng.u8(..7) == 0 { 4 } else { 0 })
                .collect()
        })
        .collect();
    let room = [
        "000000000",
        "011111110",
        "011013110",
        "010404010",
        "010010110",
        "000000010",
        "011111110",
        "000000000",
    ];
    for (row, text) in rows[500..].iter_mut().zip(room) {
        row[500..509]
            .iter_mut()
            .zip(text.bytes())
            .for_each(|(cell, digit)| *cell = digit - b'0');
    }
    rows[0][..3].copy_from_slice(&[2, 0, 0]);
    let run = gridwit(
        &["cave", "--verify"],
        Cave::from_rows(&rows).unwrap().to_string(),
    );
    run.assert(0, "2\n");
}

#[test]
fn made_maps_meet_their_wishes_on_any_number_of_threads() {
    for (wish, answer) in [
        (&["--pushes", "7"][..], "7\n"),
        (&["--impossible"], "X\n"),
        (&["--pushes", "4", "--strip"], "4\n"),
    ] {
        let make = |threads| {
            gridwit(
                &[
                    &[
                        "make",
                        "cave",
                        "--size",
                        "7x9",
                        "--generations",
                        "3000",
                        "--threads",
                        threads,
                    ],
                    wish,
                ]
                .concat(),
                "",
            )
        };
        let made = make("1");
        make("3").assert(0, &made.out);
        assert_eq!(made.out.parse::<Cave>().unwrap().size(), (7, 9));
        let run = gridwit(&["cave", "--verify"], &made.out);
        run.assert(0, answer);
        assert!(answer != "X\n" || run.err.contains("lessons"));
        let map = made.out.parse::<Cave>().unwrap().to_string();
        for (rock, _) in map.match_indices('4').filter(|_| wish.contains(&"--strip")) {
            assert_ne!(
                gridwit(&["cave"], format!("{}0{}", &map[..rock], &map[rock + 1..])).out,
                answer
            );
        }
    }
}

#[test]
fn an_unmet_wish_gives_the_nearest_map() {
    let run = gridwit(
        &[
            "make",
            "cave",
            "--size",
            "3x3",
            "--at-least",
            "50",
            "--generations",
            "50",
        ],
        "",
    );
    assert!(run.code == 3 && run.err.contains("not met"), "{}", run.err);
    assert!(run.out.parse::<Cave>().is_ok());
    gridwit(&["make", "cave", "--rocks", "2"], "").assert_refused("at most 1");
    gridwit(&["make", "cave", "--size", "1x1"], "").assert_refused("two cells");
}

#[test]
fn a_judges_folder_is_written_once() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = [
        "make",
        "cave",
        "--size",
        "6x6",
        "--most-pushes",
        "--generations",
        "20",
        "--count",
        "3",
        "--out",
        folder.path().to_str().unwrap(),
    ];
    assert_eq!(gridwit(&arguments, "").code, 0);
    for number in 1..=3 {
        let text = |extension| {
            fs::read_to_string(folder.path().join(format!("0{number}.{extension}"))).unwrap()
        };
        gridwit(&["cave"], text("in")).assert(0, &text("out"));
    }
    gridwit(&arguments, "").assert_refused("exists already");
}
