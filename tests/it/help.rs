//! The help, and the files that a release installs beside the binary.

use crate::common::{Folder, assert_contains, gridwit};

const JOBS: [&str; 6] = ["cave", "route", "slide", "dominoes", "cycles", "paths"];

#[test]
fn the_help_of_each_job_has_an_example() {
    for job in JOBS {
        assert_contains(gridwit(&[job, "--help"], "").out, "Example:");
    }
}

#[test]
fn each_job_has_a_man_page() {
    let folder = Folder::new();
    folder.run("man .").assert(0, "");
    for job in JOBS {
        assert!(folder.has(&format!("gridwit-{job}.1")), "{job}");
    }
}

#[test]
fn the_completions_know_each_job() {
    let script = gridwit(&["completions", "bash"], "").out;
    for job in JOBS {
        assert_contains(&script, job);
    }
}
