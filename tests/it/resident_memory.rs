//! The memory limit holds for the whole process, as the system measures it.
//!
//! This needs Linux for `/proc`, and glibc, since the command makes only that allocator give freed
//! memory back.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::common::{Folder, endless_cave};
use serde_json::Value;

const LIMIT: u64 = 32 << 20;

/// What docs/usage.md allows the program itself, on top of the limit.
const ALLOWANCE: u64 = 13 << 20;

/// The most bytes that a running process has had resident.
fn peak_resident_bytes(process_id: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).unwrap();
    let high_water_mark = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = high_water_mark.unwrap().trim_end_matches("kB").trim();
    kibibytes.parse::<u64>().unwrap() << 10
}

/// Asserts, for few threads and for many, that the process stays within a tenth of what it may
/// use, and which limit the answer names.
#[track_caller]
fn assert_stays_within_limit(job: &str, puzzle: &str, limit_reached: Option<&str>) {
    let folder = Folder::new();
    folder.write("puzzle", puzzle);
    for threads in [2, 32] {
        // After the file the command waits for standard input, so it can still be measured.
        let line = format!("{job} --memory-limit {LIMIT} --threads {threads} --json puzzle -");
        let mut child = folder.command(&line).spawn().unwrap();
        let mut answer = String::new();
        let mut stdout = BufReader::new(child.stdout.as_mut().unwrap());
        stdout.read_line(&mut answer).unwrap();
        let peak = peak_resident_bytes(child.id());
        child.wait().unwrap();

        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert_eq!(answer["limit"].as_str(), limit_reached, "{line}");
        assert!(
            peak <= (LIMIT + ALLOWANCE) * 11 / 10,
            "{line} peaked at {} MiB",
            peak >> 20
        );
    }
}

/// The count's threads free and allocate all of its counters at every other row.
#[test]
fn a_count_that_just_fits_stays_within_the_memory_limit() {
    let board = format!("{}\n", ".".repeat(16)).repeat(16);
    assert_stays_within_limit("cycles", &board, None);
}

#[test]
fn an_endless_cave_stays_within_the_memory_limit() {
    assert_stays_within_limit("cave", &endless_cave(), Some("memory"));
}
