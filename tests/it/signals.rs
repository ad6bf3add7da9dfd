//! Ctrl-C, and the signals with which a scheduler or a closing terminal stops a job. All act like a
//! limit. The tests send them with Unix's `kill`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use crate::common::{CAVE, Run, command, endless_cave};

/// Sends signals, such as `INT`, in quick succession.
fn send_signals(child: &Child, signals: &[&str]) {
    let kills: Vec<String> = signals
        .iter()
        .map(|signal| format!("kill -s {signal} {}", child.id()))
        .collect();
    Run::of(Command::new("sh").args(["-c", &kills.join("; ")])).assert_code(0);
}

#[test]
fn ctrl_c_acts_like_a_limit() {
    let mut child = command(&["cave"]).spawn().unwrap();
    write!(child.stdin.take().unwrap(), "{CAVE}\n{}", endless_cave()).unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.next().unwrap().unwrap(), "-\t2");

    // This gives it the time to read the second cave and start on it.
    thread::sleep(Duration::from_millis(500));
    send_signals(&child, &["INT"]);
    assert_eq!(answers.next().unwrap().unwrap(), "-:2\t?");
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

/// These tests learn from `/proc` when the work has begun. Besides, gridwit handles `SIGHUP` only
/// on Linux.
#[cfg(target_os = "linux")]
mod on_linux {
    use std::fs;
    use std::process::{Child, Command, Stdio};
    use std::thread;
    use std::time::Duration;

    use super::send_signals;
    use crate::common::{Folder, GRIDWIT, Run, assert_contains, command_line};

    /// Waits until the child has used this much processor time, in hundredths of a second. Unlike
    /// the time on the clock, that shows how far it has come on a busy machine too.
    fn wait_for_processor_time(child: &Child, ticks: u64) {
        /// The place of `utime` among the fields of `stat`.
        const USER_TIME: usize = 13;
        loop {
            let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            let used: u64 = stat.split(' ').nth(USER_TIME).unwrap().parse().unwrap();
            if used >= ticks {
                return;
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Starts a long count with a checkpoint, and returns once it is at work. The shell that starts
    /// it runs `prelude` first.
    fn start_long_count(folder: &Folder, prelude: &str, seconds: u32) -> Child {
        let count = format!("cycles --size 12x100000 --checkpoint saved --time-limit {seconds}");
        let script = format!("{prelude} exec \"$0\" {count}");
        // The tests themselves may be running under `nohup`, which `env` undoes.
        let child = Command::new("env")
            .args(["--default-signal=HUP", "sh", "-c", &script, GRIDWIT])
            .current_dir(folder.path("."))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_for_processor_time(&child, 50);
        child
    }

    fn run_to_end(child: Child) -> Run {
        child.wait_with_output().unwrap().into()
    }

    #[test]
    fn a_schedulers_stop_or_a_hangup_saves_the_checkpoint() {
        // A scheduler's signal often comes twice, and the second must not cut the saving short.
        for signals in [&["TERM", "TERM"][..], &["HUP"]] {
            let folder = Folder::new();
            let child = start_long_count(&folder, "", 100);
            send_signals(&child, signals);

            let run = run_to_end(child);
            run.assert_code(3);
            assert_contains(&run.err, "interrupted");
            assert_contains(&run.err, "saved in");
            assert_eq!(folder.file_count(), 1);
        }
    }

    #[test]
    fn under_nohup_a_count_goes_on_to_its_time_limit() {
        let folder = Folder::new();
        let child = start_long_count(&folder, "trap '' HUP;", 6);
        send_signals(&child, &["HUP"]);

        let run = run_to_end(child);
        run.assert_code(3);
        assert_contains(&run.err, "time limit");
    }

    #[test]
    fn an_interrupted_pack_has_only_its_finished_caves() {
        // The first cave takes a moment, and the second is never found.
        let line = "make cave --size 4x4 --pack --count 2 --pushes 200 --time-limit 1h --json";
        let child = command_line(line).spawn().unwrap();
        wait_for_processor_time(&child, 100);
        send_signals(&child, &["INT"]);

        let run = run_to_end(child);
        run.assert_code(3);
        let pack = run.json_lines();
        assert_eq!(pack.len(), 1, "{}", run.out);
        assert_eq!(pack[0]["cost"], 3);
        assert_contains(&run.err, "interrupted");
        assert!(!run.err.contains("time"), "{}", run.err);
    }
}
