//! `cave --proof` and `gridwit verify`.

use std::fs;

use crate::common::{CAVE, Run, endless_cave, gridwit, utf16};
use serde_json::{Value, json};

fn proof_of(map: &str, options: &[&str]) -> (Run, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.proof");
    let run = gridwit(
        &[&["cave", "--proof", path.to_str().unwrap()], options].concat(),
        map,
    );
    (
        run,
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap(),
    )
}

fn verify(map: &str, proof: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.proof");
    fs::write(&path, proof).unwrap();
    gridwit(
        &[&["verify", "-", path.to_str().unwrap()], options].concat(),
        map,
    )
}

#[test]
fn a_minimum_and_an_x_are_written_and_confirmed() {
    for (map, answer) in [
        (CAVE, "2\n"),
        ("203", "0\n"),
        ("111131\n104040\n100101\n200000", "X\n"),
    ] {
        let (run, proof) = proof_of(map, &[]);
        run.assert(0, answer);
        verify(map, proof.to_string(), &[]).assert(0, answer);
    }
}

#[test]
fn a_lower_bound_is_written_and_confirmed() {
    let map = include_str!("../../puzzles/cave/frontier.txt");
    let (run, proof) = proof_of(map, &["--time-limit", "100ms", "--json"]);
    let bound = &run.json()["lower_bound"];
    assert_eq!(
        (run.code, &proof["claim"]),
        (3, &json!({"at_least": bound}))
    );
    verify(map, proof.to_string(), &[]).assert(0, &format!("at least {bound}\n"));
    assert_eq!(
        verify(map, proof.to_string(), &["--json"]).json()["status"],
        "bounded"
    );
}

#[test]
fn a_wrong_proof_and_another_map_give_exit_code_1() {
    let mut proof = proof_of(CAVE, &[]).1;
    verify("2403", proof.to_string(), &[])
        .assert(1, "the proof is wrong: it is about another map\n");
    for claim in [
        json!("impossible"),
        json!({"at_least": 3}),
        json!({"minimum": {"pushes": 1, "plan": "rurUrRu"}}),
    ] {
        proof["claim"] = claim;
        let run = verify(CAVE, proof.to_string(), &["--json"]);
        assert_eq!(
            (run.code, &run.json()["status"], &run.json()["verified"]),
            (1, &json!("invalid"), &json!(false))
        );
    }
}

#[test]
fn what_is_no_proof_is_refused_with_its_place() {
    let text = serde_json::to_string_pretty(&proof_of(CAVE, &[]).1).unwrap();
    for (file, cause) in [
        ("", "a.proof: line 1, column 1: no proof file"),
        (CAVE, "no proof file"),
        (&text[..text.len() / 2], "EOF"),
        (
            &text.replace("\"version\": 1", "\"version\": 2"),
            "version 2",
        ),
        (
            &text.replace("\"pushes\": 2", "\"pushes\": -2"),
            "expected u32",
        ),
        (
            &text.replace("\"pushes\": 2", "\"pushes\": 2, \"pushes\": 3"),
            "duplicate",
        ),
    ] {
        verify(CAVE, file, &[]).assert_refused(cause);
    }
    gridwit(&["verify", "-", "no-such.proof"], CAVE).assert_refused("no-such.proof");
    verify(&format!("{CAVE}\n{CAVE}"), &text, &[])
        .assert_refused("standard input: several puzzles");
}

#[test]
fn a_proof_and_its_map_may_be_saved_in_other_ways() {
    let text = format!("\u{FEFF}{:#}\n", proof_of(CAVE, &[]).1).replace('\n', "\r\n");
    verify(CAVE, &text, &[]).assert(0, "2\n");
    verify(
        "1 1 0 1 3 1\n1 0 4 0 4 0\n1 0 0 1 0 1\n2 0 0 0 0 0",
        utf16(&text, u16::to_le_bytes),
        &[],
    )
    .assert(0, "2\n");
}

#[test]
fn a_check_keeps_to_its_limits() {
    let map = endless_cave();
    let mut proof = proof_of(&map, &["--time-limit", "50ms"]).1;
    proof["claim"] = json!({"at_least": 1});
    for limit in [["--time-limit", "0"], ["--memory-limit", "2MiB"]] {
        let run = verify(&map, proof.to_string(), &limit);
        run.assert(3, "?\n");
        assert!(run.err.contains("not verified"), "{}", run.err);
    }
}

#[test]
fn a_proof_replaces_no_input_and_costs_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let (map, nowhere) = (
        folder.path().join("map"),
        folder.path().join("none/a.proof"),
    );
    fs::write(&map, CAVE).unwrap();
    assert_eq!(
        gridwit(
            &[
                "cave",
                map.to_str().unwrap(),
                "--proof",
                map.to_str().unwrap()
            ],
            ""
        )
        .code,
        2
    );
    assert_eq!(fs::read_to_string(&map).unwrap(), CAVE);
    gridwit(&["cave", "--proof", nowhere.to_str().unwrap()], CAVE).assert(2, "2\n");
    gridwit(
        &["cave", "--proof", nowhere.to_str().unwrap()],
        format!("{CAVE}\n{CAVE}"),
    )
    .assert_refused("--proof");
}

#[test]
#[cfg(unix)]
fn a_proof_goes_into_a_pipe_and_leaves_it_a_pipe() {
    use std::os::unix::fs::FileTypeExt;

    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let reading_end = pipe.clone();
    let reader = std::thread::spawn(move || fs::read(reading_end).unwrap());
    gridwit(&["cave", "--proof", pipe.to_str().unwrap()], CAVE).assert(0, "2\n");
    assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    verify(CAVE, reader.join().unwrap(), &[]).assert(0, "2\n");
}

/// Files of version 1, named for their rule and their answer. They must be confirmed by every later release.
#[test]
fn stored_proofs_still_hold() {
    let mut count = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/proof-1")).unwrap()
    {
        let path = entry.unwrap().path();
        let (text, name) = (
            fs::read_to_string(&path).unwrap(),
            path.file_stem().unwrap().to_str().unwrap(),
        );
        let rows: Vec<String> =
            serde_json::from_value(serde_json::from_str::<Value>(&text).unwrap()["map"].take())
                .unwrap();
        verify(&rows.join("\n"), text, &[]).assert(
            0,
            &format!("{}\n", name.split_once('-').unwrap().1.replace('-', " ")),
        );
        count += 1;
    }
    assert!(count >= 6);
}
