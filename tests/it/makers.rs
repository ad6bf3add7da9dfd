//! What the makers print has the properties that were asked for, and they name the limit that stopped them.

use std::collections::BTreeSet;
use std::fs;

use crate::common::{Run, gridwit};
use serde_json::Value;

/// Runs `gridwit make` with these words and `--json`.
fn make(words: &str) -> Run {
    let arguments: Vec<&str> = ["make"]
        .into_iter()
        .chain(words.split(' '))
        .chain(["--json"])
        .collect();
    gridwit(&arguments, "")
}

fn objects(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn maps(run: &Run) -> Vec<String> {
    objects(&run.out)
        .iter()
        .map(|made| made["map"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_unique_cave_that_misses_its_pushes_still_has_one_plan_and_no_idle_rock() {
    let mut checked = 0;
    for options in [
        "--seed 12 --generations 30",
        "--count 8 --generations 3",
        "--pack --count 4 --generations 2",
    ] {
        let run = make(&format!("cave --size 8x8 --unique --pushes 14 {options}"));
        assert!(
            run.code == 3 && run.err.contains("generations"),
            "{}",
            run.err
        );
        for map in maps(&run) {
            let solved = gridwit(&["cave", "--json", "--count-plans", "--strip"], &map).json();
            assert_eq!(solved["plans"], "1", "{map}");
            assert_eq!(solved["stripped"], map);
            checked += 1;
        }
    }
    assert_eq!(checked, 13);
}

#[test]
fn no_cave_is_printed_that_lacks_a_property() {
    // No map of one row and two cells is impossible, and there is no time to strip any map.
    for words in [
        "cave --size 1x2 --impossible --generations 5",
        "cave --size 40x40 --strip --time-limit 0",
    ] {
        let run = make(words);
        run.assert(3, "");
        assert!(run.err.contains("nothing was made"), "{}", run.err);
    }
}

#[test]
fn a_stripped_cave_is_the_best_of_its_generations_and_comes_again_from_their_number() {
    let climb = "cave --size 6x6 --most-pushes";
    let plain = make(&format!("{climb} --generations 23")).json();
    let stripped = make(&format!("{climb} --strip --generations 23")).json();
    assert_eq!(
        (&stripped["cost"], &stripped["generations"]),
        (&plain["cost"], &23.into())
    );

    let run = make(&format!("{climb} --strip --time-limit 2s"));
    let map = &maps(&run)[0];
    assert_eq!(
        gridwit(&["cave", "--json", "--strip"], map).json()["stripped"],
        *map
    );
    make(&format!(
        "{climb} --strip --generations {}",
        run.json()["generations"]
    ))
    .assert(0, &run.out);
}

#[test]
fn a_missed_wish_names_the_limit_that_was_reached() {
    for words in [
        "slide --at-least 500 --generations 2",
        "cave --at-least 500 --generations 2",
    ] {
        let run = make(words);
        assert_eq!(run.code, 3);
        assert_eq!(run.json()["meets_wish"], false);
        assert!(
            run.err.contains("the limit of generations") && !run.err.contains("time"),
            "{}",
            run.err
        );
    }
    let run = make("slide --at-least 500 --time-limit 0");
    assert!(
        run.code == 3 && run.err.contains("the time limit"),
        "{}",
        run.err
    );
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let cases = [
        ("cave --unique --walls 0.2", "--walls"),
        ("cave --pack --count 2 --rocks 0.2", "--rocks"),
        ("cave --pack --count 2 --hardest", "--hardest"),
        ("cave --against true --generations 5", "--generations"),
        ("cave --against true --strip", "--strip"),
        ("cave --append", "--out"),
        ("slide --moves 0", "solved already"),
    ];
    for (words, cause) in cases {
        make(words).assert_refused(cause);
    }
}

#[test]
fn large_boards_climb_and_have_no_idle_piece() {
    let cost = |map: &str| {
        gridwit(&["slide", "--json"], map).json()["cost"]
            .as_u64()
            .unwrap()
    };
    for size in ["6x6", "7x7", "8x8", "4x8", "8x5"] {
        let run = make(&format!(
            "slide --size {size} --at-least 25 --generations 400"
        ));
        assert_eq!(run.code, 0, "{size}: {}", run.err);
        let map = &maps(&run)[0];
        let moves = cost(map);
        assert!(moves >= 25 && run.json()["cost"] == moves, "{map}");
        for piece in ('B'..='Z').filter(|&piece| map.contains(piece)) {
            assert!(cost(&map.replace(piece, ".")) < moves, "{piece} in\n{map}");
        }
    }
}

#[test]
fn a_board_that_is_solved_already_is_never_printed() {
    for size in ["3x3", "5x4", "6x6", "8x8"] {
        let run = make(&format!("slide --size {size} --count 4 --generations 1"));
        let made = objects(&run.out);
        assert!(
            made.iter().all(|made| made["cost"].as_u64().unwrap() > 0),
            "{}",
            run.out
        );
        assert_eq!(run.code == 0, made.len() == 4, "{}", run.err);
    }
}

/// The pieces of a board of 5 x 4 without their names: each as the set of its cells, in a bit mask.
type Pieces = BTreeSet<u32>;

/// The least of all positions that a board of 5 x 4 or its mirror image reaches. Equal puzzles have the same one.
fn least_position(map: &str) -> Pieces {
    const LEFT_COLUMN: u32 = 0x11111;
    const BOARD: u32 = 0xFFFFF;
    let rows = map.lines().filter(|line| line.len() == 4).take(5);
    let cells: Vec<char> = rows.flat_map(str::chars).collect();
    assert_eq!(cells.len(), 20, "{map}");
    let pieces = |mirror: usize| -> Pieces {
        let mask = |name| {
            (0..20)
                .filter(|&cell| cells[cell ^ mirror] == name)
                .map(|cell| 1 << cell)
                .sum()
        };
        cells
            .iter()
            .copied()
            .filter(|&name| name != '.')
            .map(mask)
            .collect()
    };
    let mut unvisited = vec![pieces(0), pieces(3)];
    let mut seen = BTreeSet::from_iter(unvisited.clone());
    while let Some(position) = unvisited.pop() {
        let taken: u32 = position.iter().sum();
        for &piece in &position {
            let left = (piece & !LEFT_COLUMN) >> 1;
            let right = (piece << 1) & !LEFT_COLUMN;
            for moved in [left, right, piece >> 4, piece << 4] {
                let free = BOARD & !(taken - piece);
                if (moved & free).count_ones() == piece.count_ones() {
                    let next: Pieces = position
                        .iter()
                        .map(|&other| if other == piece { moved } else { other })
                        .collect();
                    if seen.insert(next.clone()) {
                        unvisited.push(next);
                    }
                }
            }
        }
    }
    seen.pop_first().unwrap()
}

#[test]
fn no_two_boards_of_a_run_or_a_folder_are_positions_of_one_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let into_folder = |count: &str| {
        let path = folder.path().to_str().unwrap();
        let words = [
            "make",
            "slide",
            "--moves",
            "30",
            "--generations",
            "2000",
            "--json",
            "--append",
            "--out",
            path,
        ];
        let run = gridwit(&[&words[..], &["--count", count]].concat(), "");
        assert_eq!(run.code, 0, "{}", run.err);
        maps(&run)
    };
    // Both runs begin with the same seed.
    let boards = [into_folder("12"), into_folder("3")].concat();
    let puzzles: BTreeSet<_> = boards.iter().map(|board| least_position(board)).collect();
    assert_eq!(puzzles.len(), 15);
}

#[test]
fn a_run_ends_short_rather_than_repeat_a_cave() {
    // Between the two ends there is a floor, a wall or a rock.
    let run = make("cave --size 1x3 --count 5 --generations 20");
    assert_eq!(run.code, 3);
    let mut made = maps(&run);
    made.sort();
    assert_eq!(made, ["1 3\n203\n", "1 3\n213\n", "1 3\n243\n"]);
}

#[test]
fn many_caves_without_walls_are_told_apart() {
    // One generation is 16 random maps, so a seed fails if they are all taken for earlier ones.
    let run = make("cave --size 8x8 --walls 0 --count 1000 --generations 1");
    assert_eq!(run.code, 0, "{}", run.err);
    assert_eq!(BTreeSet::from_iter(maps(&run)).len(), 1000);
}

#[test]
fn an_appended_cave_is_no_turned_copy_of_one_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("01.in"), "3 1\n3\n0\n2\n").unwrap();
    fs::write(folder.path().join("own.in"), "1 3\n342\n").unwrap();
    let path = folder.path().to_str().unwrap();
    let run = gridwit(
        &["make", "cave", "--size", "1x3", "--append", "--out", path],
        "",
    );
    assert_eq!(run.code, 0, "{}", run.err);
    assert_eq!(
        fs::read_to_string(folder.path().join("02.in")).unwrap(),
        "1 3\n213\n"
    );
}

#[test]
fn a_second_pack_from_the_same_seed_has_other_caves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let words = [
        "make",
        "cave",
        "--size",
        "5x5",
        "--pack",
        "--count",
        "6",
        "--pushes",
        "3",
        "--generations",
        "2000",
    ];
    let pack = || {
        maps(&gridwit(
            &[&words[..], &["--json", "--append", "--out", path]].concat(),
            "",
        ))
    };
    let caves: BTreeSet<String> = pack().into_iter().chain(pack()).collect();
    assert_eq!(caves.len(), 12);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_pack_has_only_its_finished_caves() {
    // The first cave takes a moment, and the second is never found.
    let words = "make cave --size 4x4 --pack --count 2 --pushes 200 --time-limit 1h --json";
    let child = crate::common::command(&words.split(' ').collect::<Vec<_>>())
        .spawn()
        .unwrap();
    let processor_ticks = || {
        let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
    };
    while processor_ticks() < 100 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -s INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    let pack = objects(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(
        pack.iter()
            .map(|made| made["cost"].as_u64())
            .collect::<Vec<_>>(),
        [Some(3)]
    );
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.contains("interrupted") && !said.contains("time"),
        "{said}"
    );
}
