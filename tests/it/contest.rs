//! The judge, the checker and the makers, as a setter uses them.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use crate::common::{CAVE, Run, gridwit};
use serde_json::Value;

const GRIDWIT: &str = concat!("'", env!("CARGO_BIN_EXE_gridwit"), "'");

/// Each wrong solver, and the group of a suite that is there to catch it.
const SHORTCUTS: [(&str, &str); 7] = [
    ("open-space", "open-space"),
    ("leave-lone-rocks", "open-space"),
    ("one-way", "one-way"),
    ("once", "one-way"),
    ("onto-treasure", "onto-treasure"),
    ("two-rocks", "two-rocks"),
    ("greedy", "greedy"),
];

fn wrong_solver(shortcut: &str) -> String {
    const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/wrong");
    static IS_BUILT: LazyLock<bool> = LazyLock::new(|| {
        let arguments = [
            "-O",
            "--edition=2024",
            "tests/rivals/wrong.rs",
            "-o",
            PROGRAM,
        ];
        Command::new("rustc")
            .args(arguments)
            .status()
            .unwrap()
            .success()
    });
    assert!(*IS_BUILT);
    format!("'{PROGRAM}' {shortcut}")
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn objects(run: &Run) -> Vec<Value> {
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn verdicts(options: &[&str], commands: &[&str], input: &str) -> Vec<String> {
    let solvers: Vec<_> = commands
        .iter()
        .enumerate()
        .map(|(name, command)| format!("--solver={name}={command}"))
        .collect();
    let arguments = [
        &["judge", "--json", "-"],
        options,
        &solvers.iter().map(String::as_str).collect::<Vec<_>>(),
    ]
    .concat();
    objects(&gridwit(&arguments, input))
        .iter()
        .map(|mark| mark["verdict"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_suite_joins_the_tests_of_a_folder_and_catches_each_shortcut() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("07.in"), CAVE).unwrap();
    let made = objects(&gridwit(
        &[
            "make",
            "suite",
            "--size",
            "8x8",
            "--json",
            "--out",
            text(folder.path()),
        ],
        "",
    ));
    assert_eq!(
        fs::read_to_string(folder.path().join("07.in")).unwrap(),
        CAVE
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("08-rules.out")).unwrap(),
        "0\n"
    );
    let solver = format!("gridwit={GRIDWIT} cave --plan");
    let marks = objects(&gridwit(
        &[
            "judge",
            "--json",
            "--plan",
            "--solver",
            &solver,
            text(folder.path()),
        ],
        "",
    ));
    assert_eq!(marks.len(), made.len() + 1);
    assert!(
        marks.iter().all(|mark| mark["verdict"] == "right"),
        "{marks:?}"
    );
    for (shortcut, group) in SHORTCUTS {
        let maps: String = made
            .iter()
            .filter(|test| test["group"] == group)
            .map(|test| test["map"].as_str().unwrap())
            .collect();
        let verdicts = verdicts(
            &[],
            &[&wrong_solver(shortcut), &wrong_solver("none")],
            &maps,
        );
        assert!(verdicts.chunks(2).all(|pair| pair[1] == "right"), "{maps}");
        assert!(
            verdicts.contains(&"wrong".into()),
            "{shortcut} passes\n{maps}"
        );
    }
}

#[test]
fn a_rival_s_wrong_answer_is_found_and_shrunk_until_no_rock_or_wall_can_go() {
    for (shortcut, _) in SHORTCUTS {
        let rival = wrong_solver(shortcut);
        let made = gridwit(
            &[
                "make",
                "cave",
                "--json",
                "--time-limit",
                "10m",
                "--against",
                &rival,
            ],
            "",
        )
        .json();
        let map = made["map"].as_str().unwrap();
        assert_eq!(verdicts(&[], &[&rival], map), ["wrong"], "{shortcut}");
        let blocked = map
            .match_indices(['1', '4'])
            .skip_while(|&(at, _)| at < map.find('\n').unwrap());
        let simpler: String = blocked
            .map(|(at, _)| format!("{}0{}\n", &map[..at], &map[at + 1..]))
            .collect();
        assert!(
            verdicts(&[], &[&rival], &simpler)
                .iter()
                .all(|verdict| verdict == "right"),
            "{shortcut}\n{map}"
        );
    }
}

#[test]
fn a_right_rival_gets_the_map_that_it_was_slowest_on() {
    let arguments = [
        "make",
        "cave",
        "--json",
        "--size",
        "3x3",
        "--time-limit",
        "1s",
        "--against",
        &wrong_solver("none"),
    ];
    let made = gridwit(&arguments, "").json();
    assert!(
        made["rival"]["verdict"] == "right" || made["rival"]["verdict"] == "late",
        "{made}"
    );
    gridwit(&["make", "cave", "--against", "./no-such-program"], "")
        .assert_refused("cannot run the rival");
}

#[test]
fn programs_that_crash_or_flood_are_marked_and_the_rest_go_on() {
    let commands = [
        "echo 2; exit 1",
        "kill -SEGV $$",
        "yes",
        "./no-such-program",
        "true",
        "echo 3",
        "echo ?",
        "echo 2",
    ];
    assert_eq!(
        verdicts(&[], &commands, CAVE),
        [
            "crashed", "crashed", "wrong", "crashed", "wrong", "wrong", "late", "right"
        ]
    );
    let run = gridwit(
        &[
            "judge",
            "--solver",
            "good=echo 2",
            "--solver",
            "bad=echo X",
            "--solver",
            "shy=echo ?",
            "-",
        ],
        CAVE,
    );
    let marks: Vec<_> = run
        .out
        .lines()
        .nth(1)
        .unwrap()
        .split_whitespace()
        .step_by(3)
        .collect();
    assert_eq!(marks, ["O", "X", "?", "-"], "{}", run.out);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_hangs_or_forks_is_ended_with_all_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("children");
    let child = |launcher| format!("{launcher} sleep 600 & echo $! >> '{}'", list.display());
    let commands = [
        child("") + "; wait",
        child("") + "; echo 2",
        child("setsid") + "; sleep 0.1; echo 2",
    ];
    assert_eq!(
        verdicts(
            &["--time-limit", "3s"],
            &commands.each_ref().map(String::as_str),
            CAVE
        ),
        ["late", "right", "right"]
    );
    let is_alive = |id: &str| Path::new("/proc").join(id).exists();
    assert_eq!(
        fs::read_to_string(list)
            .unwrap()
            .lines()
            .map(is_alive)
            .collect::<Vec<_>>(),
        [false; 3]
    );
}

#[test]
fn the_judge_knows_every_job() {
    let cases = [
        ("route --piece knight", "S..\n..T", "1"),
        ("slide", "A..\n\n..A", "1"),
        ("dominoes --mod 7", "....\n....\n....", "4"),
        ("cycles", "....\n....\n....\n....", "6"),
        ("paths", "..\n..", "4"),
    ];
    for (job, puzzle, answer) in cases {
        let commands = [
            &format!("{GRIDWIT} {job}"),
            &format!("echo {answer}"),
            "echo 9",
        ];
        assert_eq!(
            verdicts(&["--job", job], &commands, puzzle),
            ["right", "right", "wrong"],
            "{job}"
        );
    }
}

#[test]
fn an_out_file_gives_the_answer_and_a_file_s_name_never_meets_the_shell() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("$(touch ran); 'a\".in");
    fs::write(&map, CAVE)
        .and_then(|()| fs::write(map.with_extension("out"), "\u{feff}2\r\n"))
        .unwrap();
    // Without the time to solve it, only the file can give the answer.
    let arguments = [
        "judge",
        "--json",
        "--solve-limit",
        "0",
        "--solver",
        "a=echo 2",
        ".",
    ];
    let output = crate::common::command(&arguments)
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["verdict"],
        "right"
    );
    let both = gridwit(
        &[
            "judge",
            "--json",
            "--solver",
            "a=echo 2",
            text(&map),
            text(&map.with_extension("out")),
        ],
        "",
    );
    assert_eq!(objects(&both).len(), 1);
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn a_test_that_gridwit_disproves_gives_no_verdict_and_the_others_go_on() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("1.in", CAVE),
        ("1.out", "5"),
        ("2.in", CAVE),
        ("2.out", "2"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = gridwit(
        &[
            "judge",
            "--json",
            "--solver",
            "a=echo 5",
            text(folder.path()),
        ],
        "",
    );
    run.assert_refused(
        "1.out: the test is broken, and is left out: it says 5, but the answer is 2",
    );
    let mark = run.json();
    assert!(
        mark["puzzle"].as_str().unwrap().ends_with("2.in") && mark["verdict"] == "wrong",
        "{mark}"
    );
}

#[test]
fn a_test_that_a_program_s_plan_disproves_gives_no_verdict_to_any_program() {
    // A scrambled board of 8 x 8 tiles is far beyond gridwit's own check, but the way back is known.
    let rng = &mut fastrand::Rng::with_seed(1);
    let goal: Vec<usize> = (0..64).collect();
    let mut tiles = goal.clone();
    let mut gap: usize = 0;
    let mut way_back = Vec::new();
    while way_back.len() < 2_000 {
        let col = gap % 8;
        let ways = [
            (col > 0, -1, 'l'),
            (col < 7, 1, 'r'),
            (gap >= 8, -8, 'u'),
            (gap < 56, 8, 'd'),
        ];
        if let (true, offset, letter) = ways[rng.usize(..4)] {
            let next = gap.wrapping_add_signed(offset);
            way_back.insert(0, format!("{}:{letter}", tiles[next]));
            tiles.swap(gap, next);
            gap = next;
        }
    }
    let grid = |tiles: &[usize]| -> String {
        let cell =
            |(at, tile): (usize, &usize)| format!("{tile}{}", if at % 8 == 7 { '\n' } else { ' ' });
        tiles.iter().enumerate().map(cell).collect()
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("1.in"),
        format!("{}\n{}", grid(&tiles), grid(&goal)),
    )
    .unwrap();
    fs::write(folder.path().join("1.out"), "2002").unwrap();
    let honest = format!("--solver=honest=echo {}", way_back.join(" "));
    let run = gridwit(
        &[
            "judge",
            "--job",
            "slide",
            "--solver=wrong=echo 2002",
            &honest,
            text(folder.path()),
        ],
        "",
    );
    run.assert_refused("the test is broken, and is left out: honest disproves it");
    assert_eq!(run.out, "");
}

#[test]
fn the_judge_refuses_to_ask_a_count_for_a_plan() {
    let run = gridwit(
        &[
            "judge", "--plan", "--job", "dominoes", "--solver", "a=echo 2", "-",
        ],
        "..\n..",
    );
    run.assert_refused("a count has no plan");
}

#[test]
fn the_checker_tells_a_contestant_s_fault_from_a_broken_test() {
    let (cave, shut) = ("2 4\n2400\n1030\n", "1 3\n243\n");
    let cases = [
        (cave, "1", "1", 0),
        (cave, "1\r\nRdr\r\n", "1", 0),
        (cave, "Rdr", "1", 0),
        (shut, "X", "X", 0),
        (cave, "X", "1", 1),
        (cave, "2", "1", 1),
        (cave, "RRd", "1", 1),
        (cave, "1\nRRd", "1", 1),
        (shut, "R", "X", 1),
        (cave, "", "1", 2),
        (cave, "one", "1", 2),
        (cave, "2", "2", 3),
        (cave, "1", "", 3),
        ("2 4\n2400\n", "1", "1", 3),
    ];
    let folder = tempfile::tempdir().unwrap();
    let paths = ["in", "output", "answer"].map(|name| folder.path().join(name));
    for (input, output, answer, code) in cases {
        paths
            .iter()
            .zip([input, output, answer])
            .for_each(|(path, text)| fs::write(path, text).unwrap());
        let run = gridwit(
            &["check", text(&paths[0]), text(&paths[1]), text(&paths[2])],
            "",
        );
        assert_eq!(run.code, code, "{output:?} for {answer:?}: {}", run.err);
    }
}

#[test]
fn a_user_s_map_gets_its_plans_counted_and_its_idle_rocks_stripped() {
    let reply = gridwit(
        &["cave", "--json", "--count-plans", "--strip"],
        "24000\n40004\n00300\n",
    )
    .json();
    assert_eq!(
        (&reply["plans"], &reply["stripped"]),
        (&"2".into(), &"3 5\n24000\n40000\n00300\n".into())
    );
}

#[test]
fn made_sliding_blocks_have_their_answer_and_no_idle_piece() {
    for options in [
        &["--rush", "--moves", "9"][..],
        &["--size", "4x4", "--moves", "12"],
        &["--moves", "9", "--metric", "steps"],
    ] {
        for made in objects(&gridwit(
            &[&["make", "slide", "--json", "--count", "3"], options].concat(),
            "",
        )) {
            let map = made["map"].as_str().unwrap();
            let (grid, _) = map.split_once("Red car").unwrap_or((map, ""));
            let solved = |map: &str| {
                gridwit(
                    &[
                        "slide",
                        "--json",
                        "--metric",
                        made["metric"].as_str().unwrap(),
                    ],
                    map,
                )
                .json()
            };
            assert_eq!(
                solved(map)["cost"].to_string(),
                options[options.iter().position(|&flag| flag == "--moves").unwrap() + 1]
            );
            for piece in ('B'..='Z').filter(|&piece| grid.contains(piece)) {
                assert!(
                    solved(&map.replace(piece, "."))["cost"].as_u64().unwrap()
                        < made["cost"].as_u64().unwrap(),
                    "{piece} in\n{map}"
                );
            }
        }
    }
}

#[test]
fn append_numbers_on_after_the_tests_of_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let make = |more: &[&str]| {
        gridwit(
            &[
                &[
                    "make",
                    "cave",
                    "--size",
                    "4x4",
                    "--count",
                    "2",
                    "--out",
                    text(folder.path()),
                ],
                more,
            ]
            .concat(),
            "",
        )
    };
    assert_eq!(
        (make(&[]).code, make(&[]).code, make(&["--append"]).code),
        (0, 2, 0)
    );
    assert!(folder.path().join("04.out").exists());
}
