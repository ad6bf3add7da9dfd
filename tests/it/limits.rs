//! `--time-limit` and `--memory-limit`: they end in true bounds, and they also cover what is
//! printed and drawn.

use crate::common::{CAVE, Folder, assert_contains, assert_has_fields, endless_cave, run_line};
use serde_json::{Value, json};

#[test]
fn a_cave_ends_in_a_bound_at_the_time_limit() {
    let run = run_line("cave --time-limit 300ms", endless_cave());
    run.assert(3, "?\n");
    assert_contains(&run.err, "at least");
    assert_contains(&run.err, "time limit");
}

#[test]
fn a_cave_ends_in_a_bound_at_the_memory_limit() {
    let reply = run_line("cave --json --memory-limit 12MiB", endless_cave()).json();
    assert_has_fields(&reply, json!({"status": "unknown", "limit": "memory"}));
    assert!(reply["lower_bound"].as_u64() > Some(10), "{reply}");
}

#[test]
fn a_route_ends_in_a_bound_at_the_memory_limit() {
    let line = "route --json --size 999x999 --from 1,1 --to 999,9 --memory-limit 1KiB";
    let reply = run_line(line, "").json();
    assert_has_fields(&reply, json!({"status": "unknown", "lower_bound": 998}));
}

#[test]
fn sliding_tiles_end_in_a_bound_at_a_limit() {
    let fifteen = "ONML\nKJIH\nGFED\nCAB.\n\nABCD\nEFGH\nIJKL\nMNO.";
    let reply = run_line("slide --json --memory-limit 8MiB --time-limit 1s", fifteen).json();
    assert_eq!(reply["status"], "unknown", "{reply}");
    assert!(reply["lower_bound"].as_u64() > Some(10), "{reply}");
}

#[test]
fn bad_input_outranks_a_limit_in_the_exit_code() {
    let endless_then_bad = format!("{}\n22", endless_cave());
    run_line("cave --time-limit 0", endless_then_bad).assert_code(2);
}

#[test]
fn a_time_limit_that_is_no_time_is_refused() {
    run_line("cave --time-limit soon", CAVE).assert_refused("expected a time");
}

#[test]
fn what_would_not_fit_is_refused_before_it_is_allocated() {
    for huge in [
        "route --size 1x268435456 --from 1,1 --to 1,2",
        "route --size 1x20000000 --from 1,1 --distances",
        "cycles --size 4096x4096",
    ] {
        let run = run_line(&format!("{huge} --memory-limit 16MiB --json"), "");
        assert_eq!(run.code, 3, "{huge}");
        assert_eq!(run.json()["limit"], "memory", "{huge}");
    }
}

#[test]
fn the_memory_limit_cuts_a_shown_route_but_not_the_answer() {
    let line = "route --size 3000x3000 --from 1,1 --to 1,2 --show --memory-limit 16MiB";
    let run = run_line(line, "");
    run.assert_code(3);
    assert_eq!(run.out.trim(), "1");
    assert_contains(&run.err, "cut short: the memory limit");
}

#[test]
fn a_proven_route_outlasts_the_limit_that_ends_its_table() {
    let table = "route --size 3000x3000 --from 1,1 --distances --memory-limit 16MiB";
    let run = run_line(&format!("{table} --to 1,2 --plan"), "");
    run.assert(3, "1\n1,1 1,2\n");
    assert_contains(&run.err, "the distances were not found: the memory limit");

    let reply = run_line(&format!("{table} --to 1,2 --json"), "").json();
    assert_eq!(reply["status"], "solved");
    assert_eq!(reply["plan"], json!([[1, 1], [1, 2]]));
    assert_eq!(reply["distances"], Value::Null);

    // Without a target the table is the answer.
    run_line(table, "").assert(3, "?\n");
}

#[test]
fn the_time_limit_cuts_long_output_and_pictures_but_not_the_answer() {
    // Shown in full, these 2,000 pushes would take 4 MB.
    let corridor = format!("24{}3\n", "0".repeat(2000));
    let plan = "R".repeat(2000);
    let line = format!("cave --check {plan} --show --draw a.gif --time-limit 0");

    let folder = Folder::new();
    let run = folder.run_with_input(&line, corridor);
    assert!(run.out.starts_with("the plan ends short"));
    assert!(run.out.len() < 200_000, "{}", run.out.len());
    assert_contains(&run.err, "output was cut short");
    assert_contains(&run.err, "no picture was drawn");
    assert_eq!(folder.file_count(), 0);
}
