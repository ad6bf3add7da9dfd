//! Runs someone else's program on one input, within a time limit. This is no sandbox.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
use crate::cli::signals;

/// No answer with its plan is longer.
pub(in crate::cli) const MOST_OUTPUT: usize = 16 << 20;

/// A program's end is looked for after this share of its time so far, which bounds the error of that time.
const LOOKS: u32 = 100;
const PAUSES: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(5)];

/// How long to wait for the last output. Only a process that could not be ended holds the pipe longer.
const DRAINING: Duration = Duration::from_secs(1);

/// What a POSIX shell exits with if the command cannot be executed, or does not exist.
const NO_SUCH_PROGRAM: [i32; 2] = [126, 127];

pub(in crate::cli) enum Ending {
    Printed(Vec<u8>),
    Flooded,
    /// Its time ran out, it gave up with `?`, or the user interrupted it.
    Late,
    Crashed(ExitStatus),
    NotFound,
}

pub(in crate::cli) struct Run {
    pub ending: Ending,
    pub elapsed: Duration,
}

/// It runs one program at a time, so that their times can be compared and their strays told apart.
pub(in crate::cli) struct Runner {
    family: Family,
    memory: Option<u64>,
}

impl Runner {
    pub fn new(memory: Option<u64>) -> io::Result<Self> {
        Ok(Self {
            family: Family::new()?,
            memory,
        })
    }

    fn start(&self, command: &str) -> io::Result<Child> {
        let limit = self.memory.map_or(String::new(), |bytes| {
            format!("ulimit -d {}\n", bytes.div_ceil(1024))
        });
        let mut shell = Command::new("sh");
        shell
            .arg("-c")
            .arg(limit + command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        self.family.start(&mut shell)
    }

    /// `command` is for the shell. When this returns, nothing that it started is left.
    pub fn run(&self, command: &str, input: &[u8], time: Duration) -> io::Result<Run> {
        let (mut child, began) = (self.start(command)?, Instant::now());
        let (mut stdin, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        let ((sender, printed), input) = (mpsc::channel(), input.to_vec());
        // A program need not read all its input.
        thread::spawn(move || stdin.write_all(&input).ok());
        thread::spawn(move || {
            let mut output = Vec::new();
            stdout
                .take(MOST_OUTPUT as u64 + 1)
                .read_to_end(&mut output)
                .ok();
            sender.send(output).ok()
        });
        let is_flood = |output: &Vec<u8>| output.len() > MOST_OUTPUT;
        let (mut output, mut status) = (None, Ok(None));
        while matches!(status, Ok(None)) && began.elapsed() < time && !signals::is_interrupted() {
            thread::sleep((began.elapsed() / LOOKS).clamp(PAUSES[0], PAUSES[1]));
            (output, status) = (output.or_else(|| printed.try_recv().ok()), child.try_wait());
            if output.as_ref().is_some_and(is_flood) {
                break;
            }
        }
        let elapsed = began.elapsed();
        self.family.end(&mut child)?;
        let output = output
            .or_else(|| printed.recv_timeout(DRAINING).ok())
            .unwrap_or_default();
        let ending = match status? {
            _ if is_flood(&output) => Ending::Flooded,
            _ if output.trim_ascii() == b"?" => Ending::Late,
            None => Ending::Late,
            Some(status) if status.success() => Ending::Printed(output),
            Some(status)
                if status
                    .code()
                    .is_some_and(|code| NO_SUCH_PROGRAM.contains(&code)) =>
            {
                Ending::NotFound
            }
            Some(status) => Ending::Crashed(status),
        };
        Ok(Run { ending, elapsed })
    }
}
