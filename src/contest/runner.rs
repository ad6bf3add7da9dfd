//! Running someone else's program on one input, within a time limit. This is no sandbox.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::answer::LONGEST_OUTPUT;
use super::process_group::ProcessGroups;

/// Between two checks of whether a program has ended, the runner sleeps for the program's time so
/// far divided by this. The measured time is then too long by about 1% at most.
const PAUSE_DIVISOR: u32 = 100;

/// The shortest sleep keeps the runner from using a whole core, and the longest keeps it quick to
/// notice a time limit or Ctrl-C.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);

/// How long to wait for the last output after a program has ended. Only a process that could not
/// be killed holds the pipe open for longer.
const WAIT_FOR_LAST_OUTPUT: Duration = Duration::from_secs(1);

/// The exit codes of a POSIX shell for a command that cannot be executed, or does not exist.
const SHELL_CANNOT_RUN: [i32; 2] = [126, 127];

/// One run of a program.
pub(super) struct ProgramRun {
    pub ending: RunEnding,
    pub elapsed: Duration,
}

/// How a run ended.
pub(super) enum RunEnding {
    /// The program succeeded, with this standard output.
    Printed(Vec<u8>),
    /// It printed more than [`LONGEST_OUTPUT`] bytes.
    TooMuchOutput,
    /// Its time ran out, it gave up by printing `?`, or the user interrupted it.
    Late,
    Crashed(ExitStatus),
    /// The shell could not start it.
    NotFound,
}

impl RunEnding {
    /// `status` is `None` if the program had to be killed.
    fn new(status: Option<ExitStatus>, output: Vec<u8>) -> Self {
        if output.len() > LONGEST_OUTPUT {
            return Self::TooMuchOutput;
        }
        let Some(status) = status else {
            return Self::Late;
        };
        if output.trim_ascii() == b"?" {
            return Self::Late;
        }
        match status.code() {
            Some(0) => Self::Printed(output),
            Some(code) if SHELL_CANNOT_RUN.contains(&code) => Self::NotFound,
            _ => Self::Crashed(status),
        }
    }
}

/// Runs shell commands. It must run only one at a time: then their times can be compared, and any
/// process that is left over belongs to the last one.
pub struct ProgramRunner {
    processes: ProcessGroups,
    /// The limit on the data of each process, in bytes.
    memory_limit: Option<u64>,
    interrupt: Arc<AtomicBool>,
}

impl ProgramRunner {
    /// A run is ended early when `interrupt` becomes true. This fails on systems other than Unix.
    pub fn new(memory_limit: Option<u64>, interrupt: Arc<AtomicBool>) -> io::Result<Self> {
        Ok(Self {
            processes: ProcessGroups::new()?,
            memory_limit,
            interrupt,
        })
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::SeqCst)
    }

    /// Runs a shell command on an input. When this returns, no process that it started is left.
    pub(super) fn run(
        &self,
        command: &str,
        input: &[u8],
        time_limit: Duration,
    ) -> io::Result<ProgramRun> {
        let mut child = self.start(command)?;
        let began = Instant::now();
        let whole_output = connect_pipes(&mut child, input.to_vec());

        let mut output = None;
        // An error from `try_wait` is kept until the program's processes have been killed.
        let mut status = Ok(None);
        while matches!(status, Ok(None)) && began.elapsed() < time_limit && !self.is_interrupted() {
            let pause = began.elapsed() / PAUSE_DIVISOR;
            thread::sleep(pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
            output = output.or_else(|| whole_output.try_recv().ok());
            status = child.try_wait();
            if output.as_ref().map_or(0, Vec::len) > LONGEST_OUTPUT {
                break;
            }
        }
        let elapsed = began.elapsed();

        self.processes.kill_all(&mut child)?;
        let output = output.or_else(|| whole_output.recv_timeout(WAIT_FOR_LAST_OUTPUT).ok());
        let ending = RunEnding::new(status?, output.unwrap_or_default());
        Ok(ProgramRun { ending, elapsed })
    }

    fn start(&self, command: &str) -> io::Result<Child> {
        let script = match self.memory_limit {
            Some(bytes) => format!("ulimit -d {}\n{command}", bytes.div_ceil(1024)),
            None => command.to_owned(),
        };
        let mut shell = Command::new("sh");
        shell
            .arg("-c")
            .arg(script)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        self.processes.start(&mut shell)
    }
}

/// Feeds the input to a program and collects its output, each on a thread of its own, since either
/// can block. The channel gets the output once: when its pipe closes, or when it is too long.
fn connect_pipes(child: &mut Child, input: Vec<u8>) -> mpsc::Receiver<Vec<u8>> {
    let mut stdin = child.stdin.take().expect("standard input is piped");
    let stdout = child.stdout.take().expect("standard output is piped");
    let (sender, receiver) = mpsc::channel();
    // A program need not read all its input, so a failure to write is no error.
    thread::spawn(move || stdin.write_all(&input).ok());
    thread::spawn(move || {
        let mut output = Vec::new();
        let mut limited = stdout.take(LONGEST_OUTPUT as u64 + 1);
        limited.read_to_end(&mut output).ok();
        sender.send(output).ok();
    });
    receiver
}
