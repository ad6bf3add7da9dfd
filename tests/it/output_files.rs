//! Files that an output must not replace, and outputs that cannot be written.

use std::fs::{self, File};

use crate::common::{CAVE, Folder, Run};

#[test]
fn no_picture_replaces_an_input() {
    let two_caves = format!("{CAVE}{CAVE}");
    let inputs = [
        ("map.svg", CAVE),
        ("plan.svg", "rurUrRu"),
        ("two.1.svg", &two_caves),
    ];
    let folder = Folder::new();
    for (name, text) in inputs {
        folder.write(name, text);
    }
    fs::hard_link(folder.path("map.svg"), folder.path("link.svg")).unwrap();

    for line in [
        "cave map.svg --draw ./map.svg",
        "cave map.svg --draw link.svg",
        // Here the map is the file behind standard input.
        "cave --draw map.svg",
        "cave --check @plan.svg --draw plan.svg",
        // The pictures of several puzzles are numbered, so the first would be `two.1.svg`.
        "cave two.1.svg --draw two.svg",
        "cycles --size 4x4 --checkpoint new.svg --draw new.svg",
    ] {
        let map = File::open(folder.path("map.svg")).unwrap();
        let run = Run::of(folder.command(line).stdin(map));
        assert_eq!(run.code, 2, "{line}");
        assert!(run.err.contains("is an input"), "{line}: {}", run.err);
    }
    for (name, text) in inputs {
        assert_eq!(folder.read(name), text, "{name}");
    }
}

#[test]
fn no_proof_replaces_an_input() {
    let folder = Folder::with_puzzles();
    folder.run("cave cave --proof cave").assert_code(2);
    assert_eq!(folder.read("cave"), CAVE);
}

#[test]
fn a_proof_that_cannot_be_written_does_not_cost_the_answer() {
    let folder = Folder::new();
    let run = folder.run_with_input("cave --proof none/a.proof", CAVE);
    run.assert(2, "2\n");
}

#[test]
fn a_picture_that_cannot_be_written_is_named() {
    let folder = Folder::new();
    let run = folder.run_with_input("cave --draw none/a.svg", CAVE);
    run.assert_refused("a.svg");
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = Folder::with_puzzles();
    folder.write("kept.svg", "old");
    let path = folder.path("kept.svg");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    for line in [
        "cave cave --proof kept.svg",
        "cave cave --draw kept.svg",
        "cycles --size 8x8 --checkpoint kept.svg",
    ] {
        folder.run(line).assert_refused("read-only");
        assert_eq!(folder.read("kept.svg"), "old", "{line}");
    }
}
