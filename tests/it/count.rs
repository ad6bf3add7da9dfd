//! `gridwit dominoes`, `gridwit cycles` and `gridwit paths`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::common::gridwit;
use serde_json::json;

#[test]
fn boards_come_as_grids_sizes_and_digits() {
    gridwit(&["dominoes", "--size", "8x8"], "").assert(0, "12988816\n");
    gridwit(&["cycles"], "4 4\n**..\n....\n....\n....\n").assert(0, "2\n");
    gridwit(&["dominoes", "--sizes"], "2 11\n4 11\n1 3\n0 0\n5 5\n")
        .assert(0, "-\t144\n-:2\t51205\n-:3\t0\n");
    gridwit(&["dominoes", "--sizes", "--mod", "1e9+7"], "4 7").assert(0, "781\n");
    gridwit(&["dominoes"], "4 7").assert_refused("cut short");
    gridwit(&["cycles", "--free", "1"], "1 1 1\n1 0 1\n1 1 1").assert(0, "1\n");
    gridwit(&["dominoes", "--free", "0"], "111\n101\n101").assert(0, "1\n");
    gridwit(&["dominoes"], "111\n101\n111").assert_refused("--free");
    gridwit(&["dominoes", "--size", "2x2", "--mod", "0"], "").assert_refused("from 1 to 2^63");
    assert_eq!(
        gridwit(&["cycles", "--size", "4x4", "--json"], "").json()["count"],
        "6"
    );
}

/// The first three are the nearest to what users reported against Graphillion.
#[test]
fn odd_and_split_boards_are_seen_at_once() {
    gridwit(&["cycles", "--size", "5x5"], "").assert(0, "0\n");
    gridwit(&["dominoes"], "1 5\n..#..").assert(0, "1\n");
    gridwit(&["cycles"], "1 5\n..#..").assert(0, "0\n");
    gridwit(&["cycles", "--size", "999x999"], "").assert(0, "0\n");
    gridwit(&["dominoes"], "##\n##").assert(0, "1\n");
    gridwit(&["dominoes"], "...\n.#.\n...").assert(0, "2\n");
}

#[test]
fn examples_are_drawn_or_denied() {
    gridwit(&["cycles", "--example"], "...\n.#.\n...").assert(0, "1\n┌─┐\n│#│\n└─┘\n");
    gridwit(&["dominoes", "--example"], "...\n##.").assert(0, "1\n<>^\n##v\n");
    gridwit(&["dominoes", "--example"], "...").assert(0, "0\nthere is no tiling\n");
    // A count that is 0 only modulo something still has an example.
    let reply = gridwit(&["dominoes", "--example", "--json", "--mod", "1"], "..").json();
    assert_eq!(
        (&reply["count"], &reply["example"]),
        (&json!("0"), &json!([[[1, 1], [1, 2]]]))
    );
}

#[test]
fn paths_have_marked_given_or_free_ends() {
    gridwit(&["paths", "--size", "4x4"], "").assert(0, "276\n");
    gridwit(
        &["paths", "--size", "4x4", "--from", "1,1", "--to", "4,1"],
        "",
    )
    .assert(0, "8\n");
    gridwit(&["paths", "--example"], "S.\nT.").assert(0, "1\n╶┐\n╶┘\n");
    gridwit(&["paths", "--from", "1,1"], "#.\n..").assert_refused("forbidden");
    gridwit(&["paths", "--from", "3,1"], "..\n..").assert_refused("3,1");
    gridwit(&["paths"], "S.\n.S").assert_refused("second");
    gridwit(&["cycles", "--covers", "--size", "4x4"], "").assert(0, "18\n");
}

#[test]
fn samples_follow_their_seed() {
    let run = |seed| {
        gridwit(
            &[
                "cycles", "--size", "8x8", "--sample", "3", "--json", "--seed", seed,
            ],
            "",
        )
        .json()
    };
    assert_eq!(run("1")["samples"].as_array().map(Vec::len), Some(3));
    assert_eq!(run("1")["samples"], run("1")["samples"]);
    assert_ne!(run("1")["samples"], run("2")["samples"]);
    gridwit(&["dominoes", "--size", "3x3", "--sample", "2"], "").assert(0, "0\n");
}

#[test]
fn a_listing_streams_and_ends_in_its_count_or_its_limit() {
    let reply = gridwit(&["cycles", "--size", "4x4", "--list", "--json"], "").json();
    assert_eq!(
        (reply["samples"].as_array().map(Vec::len), &reply["count"]),
        (Some(6), &json!("6"))
    );
    let run = gridwit(
        &[
            "dominoes",
            "--size",
            "30x30",
            "--list",
            "--time-limit",
            "20ms",
        ],
        "",
    );
    assert!(run.code == 3 && run.out.ends_with("?\n"), "{}", run.err);
    let mut child = crate::common::command(&["cycles", "--size", "60x60", "--list"])
        .spawn()
        .unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .take(200)
            .count(),
        200
    );
    assert!(child.wait_with_output().unwrap().stderr.is_empty());
}

#[test]
fn strips_need_a_modulus_and_no_holes() {
    // The Fibonacci numbers repeat their last digit every 60, and 10^18 + 1 is 41 modulo 60.
    gridwit(&["dominoes", "--size", "2x10^18", "--mod", "10"], "").assert(0, "1\n");
    gridwit(&["dominoes", "--size", "2x10^18"], "").assert_refused("--mod");
    gridwit(
        &["cycles", "--size", "4x10^18", "--mod", "7", "--example"],
        "",
    )
    .assert_refused("cells");
    gridwit(&["dominoes", "--recurrence"], "..\n##").assert_refused("forbidden cell");
    let run = gridwit(&["dominoes", "--size", "2x5", "--recurrence"], "");
    assert!(
        run.out.starts_with("8\na(n) = a(n-1) + a(n-2) on 2 x n"),
        "{}",
        run.out
    );
}

#[test]
fn existence_needs_no_count() {
    assert_eq!(
        gridwit(&["cycles", "--size", "60x60", "--exists", "--json"], "").json()["exists"],
        true
    );
    gridwit(&["cycles", "--size", "61x61", "--exists"], "").assert(0, "0\n");
}

#[test]
fn a_board_too_wide_is_refused_with_its_need() {
    let run = gridwit(&["cycles", "--size", "24x24", "--memory-limit", "1GiB"], "");
    run.assert(3, "?\n");
    assert!(
        run.err.contains("GiB or more") && run.err.contains("would fit"),
        "{}",
        run.err
    );
    gridwit(
        &["dominoes", "--size", "600x600", "--time-limit", "50ms"],
        "",
    )
    .assert(3, "?\n");
}

#[test]
fn a_count_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let run = |size: &str, more: &[&str]| {
        let mut arguments = vec!["cycles", "--size", size];
        arguments.extend(["--checkpoint", file.to_str().unwrap()]);
        arguments.extend(more);
        gridwit(&arguments, "")
    };
    for size in ["4x3000", "12x60"] {
        let mut stops = 0;
        let last = loop {
            let run = run(size, &["--time-limit", &format!("{}ms", 4 * stops)]);
            if run.code != 3 {
                break run;
            }
            stops += 1;
        };
        last.assert(0, &gridwit(&["cycles", "--size", size], "").out);
        assert!(stops > 1 && !file.exists(), "{stops}");
    }

    run("12x60", &["--time-limit", "0"]).assert(3, "?\n");
    run("12x62", &[]).assert_refused("another board");
    run("12x60", &["--mod", "7"]).assert_refused("another modulus");
    let mut bytes = fs::read(&file).unwrap();
    bytes[200] ^= 1;
    for (damaged, cause) in [
        (&bytes[..], "damaged"),
        (&bytes[..100], "cut short"),
        (b"my notes", "not a checkpoint"),
    ] {
        fs::write(&file, damaged).unwrap();
        run("12x60", &[]).assert_refused(cause);
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
}

/// A band of free cells down the diagonal of a 40 x 40 board. Its frontier is mostly holes, so it
/// gets the sparse sweep.
fn stairs() -> String {
    let mut text = String::new();
    for row in 0..40usize {
        for col in 0..40 {
            let is_free = (row / 2).abs_diff(col / 2) <= 2;
            text.push(if is_free { '.' } else { '#' });
        }
        text.push('\n');
    }
    text
}

/// Each sample was saved in the middle of a count, and must open in every later release.
///
/// Release 0.2 wrote the last three with these commands, where `stairs.txt` holds [`stairs`].
/// The time limits were chosen so that one residue was done and the next pass was under way.
///
/// ```text
/// gridwit cycles stairs.txt --checkpoint checkpoint-1-sparse.bin --time-limit 6ms
/// gridwit paths --size 3x500 --from 1,1 --checkpoint checkpoint-2-dense.bin --time-limit 9ms
/// gridwit cycles --covers stairs.txt --checkpoint checkpoint-2-sparse.bin --time-limit 4ms
/// ```
#[test]
fn every_stored_checkpoint_resumes_to_the_right_count() {
    let stairs = stairs();
    let samples = [
        ("checkpoint-1-dense.bin", "cycles --size 8x400", ""),
        ("checkpoint-1-dense-narrow.bin", "cycles --size 3x9000", ""),
        ("checkpoint-1-sparse.bin", "cycles", &stairs),
        (
            "checkpoint-2-dense.bin",
            "paths --size 3x500 --from 1,1",
            "",
        ),
        ("checkpoint-2-sparse.bin", "cycles --covers", &stairs),
    ];
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for (name, command, input) in samples {
        let mut arguments: Vec<&str> = command.split(' ').collect();
        let from_the_start = gridwit(&arguments, input);

        // A finished count removes its checkpoint, so it is given a copy.
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join(name);
        fs::copy(stored.join(name), &copy).unwrap();
        arguments.extend(["--checkpoint", copy.to_str().unwrap(), "--stats"]);
        let resumed = gridwit(&arguments, input);
        resumed.assert(0, &from_the_start.out);
        assert!(!copy.exists(), "{name}");

        let method = if name.contains("dense") {
            "dense residues"
        } else {
            "sparse residues"
        };
        assert!(resumed.err.contains(method), "{name}: {}", resumed.err);
    }
}
