//! `--draw`, and the files that a release installs.

use std::fs;

use crate::common::{CAVE, gridwit};

#[test]
fn every_job_draws_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let jobs = [
        ("cave", CAVE),
        ("cave", "2413"),
        ("route", "S.\n#T"),
        ("slide", "A..\n\n..A"),
        ("dominoes", "..\n.."),
        ("cycles", "..\n.."),
    ];
    for ((job, text), (name, magic)) in jobs.into_iter().flat_map(|job| {
        [
            ("a.svg", &b"<svg"[..]),
            ("a.PNG", b"\x89PNG"),
            ("a.gif", b"GIF89a"),
        ]
        .map(|file| (job, file))
    }) {
        let path = folder.path().join(name);
        assert_eq!(
            gridwit(&[job, "--draw", path.to_str().unwrap()], text).code,
            0
        );
        assert!(fs::read(&path).unwrap().starts_with(magic), "{job} {name}");
        fs::remove_file(path).unwrap();
    }
    gridwit(&["cave", "--draw", "a.bmp"], CAVE).assert_refused(".svg, .png or .gif");
    gridwit(
        &[
            "cave",
            "--draw",
            folder.path().join("none/a.svg").to_str().unwrap(),
        ],
        CAVE,
    )
    .assert_refused("a.svg");
}

#[test]
fn titles_stay_text_and_several_puzzles_get_several_files() {
    let folder = tempfile::tempdir().unwrap();
    gridwit(
        &[
            "cave",
            "--draw",
            folder.path().join("a.svg").to_str().unwrap(),
        ],
        format!("{CAVE}\nTitle: <b>&\n{CAVE}"),
    );
    let picture = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        picture("a.1.svg").contains("<title>-</title>")
            && picture("a.2.svg").contains("<title>&lt;b&gt;&amp;</title>")
    );
}

#[test]
fn a_huge_board_gives_a_small_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    gridwit(
        &[
            "route",
            "--size",
            "1000x1000",
            "--from",
            "1,1",
            "--to",
            "1000,700",
            "--draw",
            path.to_str().unwrap(),
        ],
        "",
    )
    .assert(0, "999\n");
    assert!(fs::metadata(path).unwrap().len() < 500_000);
}

#[test]
fn each_job_has_help_a_man_page_and_completions() {
    let folder = tempfile::tempdir().unwrap();
    gridwit(&["man", folder.path().to_str().unwrap()], "").assert(0, "");
    for job in ["cave", "route", "slide", "dominoes", "cycles"] {
        assert!(gridwit(&[job, "--help"], "").out.contains("Example:"));
        assert!(folder.path().join(format!("gridwit-{job}.1")).exists());
        assert!(gridwit(&["completions", "bash"], "").out.contains(job));
    }
}
