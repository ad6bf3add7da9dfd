//! A shell script that uses every job must keep printing what `shell_script.out` holds. It needs
//! Unix's `sh`.

use std::process::Command;

use crate::common::{Folder, GRIDWIT, Run, assert_has_fields};
use serde_json::Value;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/shell_script.sh");
const EXPECTED_OUTPUT: &str = include_str!("shell_script.out");

#[test]
fn a_script_that_uses_every_job_prints_what_it_did_before() {
    let folder = Folder::new();
    let mut shell = Command::new("sh");
    shell
        .arg(SCRIPT)
        .current_dir(folder.path("."))
        .env("GRIDWIT", GRIDWIT)
        .env_remove("CLICOLOR_FORCE");
    let output = Run::of(&mut shell).out;

    let line_count = output.lines().count();
    assert_eq!(line_count, EXPECTED_OUTPUT.lines().count(), "{output}");
    for (line, expected) in output.lines().zip(EXPECTED_OUTPUT.lines()) {
        match (serde_json::from_str(line), serde_json::from_str(expected)) {
            // A JSON object may gain fields.
            (Ok(found @ Value::Object(_)), Ok(expected)) => assert_has_fields(&found, expected),
            _ => assert_eq!(line, expected),
        }
    }
}
