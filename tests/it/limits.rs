//! Limits on the whole process and on what is printed and drawn, signals, and files that must not be lost.

use std::fs;

use crate::common::{CAVE, command, gridwit};

#[test]
fn what_would_not_fit_is_refused_before_it_is_allocated() {
    let huge = [
        &[
            "route",
            "--size",
            "1x268435456",
            "--from",
            "1,1",
            "--to",
            "1,2",
        ][..],
        &[
            "route",
            "--size",
            "1x20000000",
            "--from",
            "1,1",
            "--distances",
        ],
        &["cycles", "--size", "4096x4096"],
    ];
    for arguments in huge {
        let run = gridwit(
            &[arguments, &["--memory-limit", "16MiB", "--json"]].concat(),
            "",
        );
        assert_eq!((run.code, &run.json()["limit"]), (3, &"memory".into()));
    }
    let run = gridwit(
        &[
            "route",
            "--size",
            "3000x3000",
            "--from",
            "1,1",
            "--to",
            "1,2",
            "--show",
            "--memory-limit",
            "16MiB",
        ],
        "",
    );
    assert!(
        run.code == 3 && run.out.trim() == "1" && run.err.contains("cut short: the memory limit"),
        "{}",
        run.err
    );
}

#[test]
fn the_time_limit_cuts_long_output_and_pictures_but_not_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    let (cave, picture) = (
        format!("24{}3\n", "0".repeat(2000)),
        folder.path().join("a.gif"),
    );
    let plan = "R".repeat(2000);
    let run = gridwit(
        &[
            "cave",
            "--check",
            &plan,
            "--show",
            "--draw",
            picture.to_str().unwrap(),
            "--time-limit",
            "0",
        ],
        cave,
    );
    assert!(
        run.out.starts_with("the plan ends short") && run.out.len() < 200_000,
        "{}",
        run.out.len()
    );
    assert!(
        run.err.contains("output was cut short") && run.err.contains("no picture was drawn"),
        "{}",
        run.err
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    fs::write(file("map.svg"), CAVE).unwrap();
    fs::write(file("plan.svg"), "rurUrRu").unwrap();
    fs::write(file("two.1.svg"), format!("{CAVE}{CAVE}")).unwrap();
    fs::hard_link(file("map.svg"), file("link.svg")).unwrap();
    let attempts = [
        &["cave", "map.svg", "--draw", "./map.svg"][..],
        &["cave", "map.svg", "--draw", "link.svg"],
        &["cave", "--draw", "map.svg"],
        &["cave", "--check", "@plan.svg", "--draw", "plan.svg"],
        &["cave", "two.1.svg", "--draw", "two.svg"],
        &[
            "cycles",
            "--size",
            "4x4",
            "--checkpoint",
            "new.svg",
            "--draw",
            "new.svg",
        ],
    ];
    for arguments in attempts {
        let output = command(arguments)
            .current_dir(&folder)
            .stdin(fs::File::open(file("map.svg")).unwrap())
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("is an input"),
            "{arguments:?}"
        );
    }
    assert_eq!(
        ["map.svg", "plan.svg", "two.1.svg"].map(|name| fs::read(file(name)).unwrap()[0]),
        *b"4r4"
    );
}

#[test]
fn distances_are_drawn_without_a_target() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    gridwit(
        &["route", "--distances", "--draw", path.to_str().unwrap()],
        "S..#.",
    )
    .assert(0, "2\n0 1 2 # X\n");
    // Three distances, a wall and a cell out of reach.
    assert_eq!(
        fs::read_to_string(path)
            .unwrap()
            .matches("fill=\"rgb(")
            .count(),
        5
    );
}

/// Starts a long count after `prelude` in a shell, sends it the signals, and gives what it said and whether it saved.
#[cfg(target_os = "linux")]
fn signalled(prelude: &str, signals: &str, seconds: &str) -> (String, usize) {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "{prelude} exec \"$0\" cycles --size 12x100000 --checkpoint saved --time-limit {seconds}"
    );
    // The tests themselves may be running under `nohup`.
    let mut shell = std::process::Command::new("env");
    let shell = shell
        .args([
            "--default-signal=HUP",
            "sh",
            "-c",
            &script,
            env!("CARGO_BIN_EXE_gridwit"),
        ])
        .current_dir(&folder);
    let child = shell
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    // The work has begun once it has used more processor time than starting takes.
    let ticks = || {
        fs::read_to_string(format!("/proc/{}/stat", child.id()))
            .unwrap()
            .split(' ')
            .nth(13)
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    while ticks() < 50 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let kill = format!(
        "for signal in {signals}; do kill -s $signal {}; done",
        child.id()
    );
    std::process::Command::new("sh")
        .args(["-c", &kill])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    (
        String::from_utf8(output.stderr).unwrap(),
        fs::read_dir(&folder).unwrap().count(),
    )
}

#[cfg(target_os = "linux")]
#[test]
fn a_schedulers_stop_saves_the_checkpoint_and_nohup_holds() {
    for signals in ["TERM TERM", "HUP"] {
        let (said, files) = signalled("", signals, "100");
        assert!(
            said.contains("interrupted") && said.contains("saved in") && files == 1,
            "{said}"
        );
    }
    assert!(
        signalled("trap '' HUP;", "HUP", "6")
            .0
            .contains("time limit")
    );
}

/// The command's answer to one puzzle, and the most bytes that were resident until then.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn answer_and_peak(arguments: &[&str], puzzle: &str) -> (serde_json::Value, u64) {
    use std::io::{BufRead, BufReader};

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, puzzle).unwrap();
    // After the file it waits for standard input, so its status can still be read.
    let mut child = command(arguments)
        .arg("--json")
        .arg(file.path())
        .arg("-")
        .spawn()
        .unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut answer)
        .unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.wait().unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    let kibibytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    (serde_json::from_str(&answer).unwrap(), kibibytes << 10)
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn the_process_stays_within_the_memory_limit_on_any_number_of_threads() {
    const LIMIT: u64 = 32 << 20;
    /// What docs/usage.md allows the program itself.
    const ALLOWANCE: u64 = 13 << 20;
    let board = format!("{}\n", ".".repeat(16)).repeat(16);
    let cave = crate::common::endless_cave();
    // The count just fits. Its threads free and allocate all of its counters at every other row.
    let cases = [("cycles", &board, None), ("cave", &cave, Some("memory"))];
    for (job, puzzle, limit_reached) in cases {
        for threads in ["2", "32"] {
            let arguments = [
                job,
                "--memory-limit",
                &LIMIT.to_string(),
                "--threads",
                threads,
            ];
            let (answer, peak) = answer_and_peak(&arguments, puzzle);
            assert_eq!(answer["limit"].as_str(), limit_reached, "{arguments:?}");
            assert!(
                peak <= (LIMIT + ALLOWANCE) * 11 / 10,
                "{arguments:?} peaked at {} MiB",
                peak >> 20
            );
        }
    }
}
