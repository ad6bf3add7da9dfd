//! What the tests share: ways to run the real binary, a temporary folder, and a few puzzles.

use std::fmt::{Debug, Display};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::str::FromStr;

use fastrand::Rng;
use gridwit::InputError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;

/// The path of the binary under test.
pub const GRIDWIT: &str = env!("CARGO_BIN_EXE_gridwit");

/// A cave that takes 2 pushes, with the plan `rurUrRu`.
pub const CAVE: &str = "4 6\n110131\n104040\n100101\n200000\n";

/// [`CAVE`] with one more wall, which makes it impossible.
pub const IMPOSSIBLE_CAVE: &str = "4 6\n111131\n104040\n100101\n200000\n";

/// Sliding blocks that take one move, `A:dr`.
pub const BLOCKS: &str = "AB\n..\n\n..\n.A\n";

/// Sam Loyd's fifteen puzzle. Its last two tiles are swapped, so it is impossible.
pub const LOYDS_PUZZLE: &str = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0";

/// A large cave that is so near to being blocked that no test has the time to solve it.
pub fn endless_cave() -> String {
    const SIDE: usize = 400;
    /// The cells that are fewer steps than this from the explorer or the treasure have no rocks.
    const CLEARING: usize = 12;
    const ROCK_DENSITY: f64 = 0.49;

    let mut rng = Rng::with_seed(1);
    let mut map = String::new();
    for row in 0..SIDE {
        for col in 0..SIDE {
            let from_top_right = row + (SIDE - 1 - col);
            let from_bottom_left = (SIDE - 1 - row) + col;
            map.push(match (from_top_right, from_bottom_left) {
                (0, _) => '3',
                (_, 0) => '2',
                (..CLEARING, _) | (_, ..CLEARING) => '0',
                _ if rng.f64() < ROCK_DENSITY => '4',
                _ => '0',
            });
        }
        map.push('\n');
    }
    map
}

/// A random grid in which each cell is blocked (`false`) with the given probability.
pub fn random_free_cells(rng: &mut Rng, rows: usize, cols: usize, blocked: f64) -> Vec<Vec<bool>> {
    (0..rows)
        .map(|_| (0..cols).map(|_| rng.f64() >= blocked).collect())
        .collect()
}

/// Encodes a text as UTF-16. `to_bytes` chooses the byte order. No byte order mark is added.
pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[track_caller]
pub fn assert_contains(text: impl Display, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in: {text}");
}

/// Asserts that a JSON object has each field of `expected`. It may have others too.
#[track_caller]
pub fn assert_has_fields(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&found[name], value, "{name} in {found}");
    }
}

/// Asserts that a puzzle comes back the same from its own text, and from its JSON.
#[track_caller]
pub fn assert_round_trips<T>(puzzle: &T)
where
    T: Display + FromStr<Err = InputError> + Serialize + DeserializeOwned + PartialEq + Debug,
{
    assert_eq!(puzzle.to_string().parse().as_ref(), Ok(puzzle), "{puzzle}");
    assert_eq!(&serde_json::from_value::<T>(json!(puzzle)).unwrap(), puzzle);
}

/// Asserts that reading `text` as a `T` fails at this line and column, and names this cause.
#[track_caller]
pub fn assert_fault<T>(text: &str, (line, column): (usize, usize), cause: &str)
where
    T: FromStr<Err = InputError> + Debug,
{
    let error = text.parse::<T>().expect_err(text);
    assert!(error.message().contains(cause), "{text:?}: {error}");
    assert_eq!(error.line(), Some(line), "{text:?}: {error}");
    assert_eq!(error.column(), Some(column), "{text:?}: {error}");
}

/// A finished run of the command.
pub struct Run {
    /// The exit code.
    pub code: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().expect("no signal killed it"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    /// Runs a command to its end. If its standard input is a pipe, that is empty.
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Runs a command to its end, with `input` in the pipe that is its standard input.
    fn with_input(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref().to_vec();
        // Writing has its own thread, since the command may print much before it has read
        // everything. It may also rightly stop reading early, so a failed write is no fault.
        std::thread::spawn(move || stdin.write_all(&input).ok());
        child.wait_with_output().unwrap().into()
    }

    /// Standard output as one JSON value.
    pub fn json(&self) -> Value {
        self.parse_json(&self.out)
    }

    /// Standard output as one JSON value a line.
    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| self.parse_json(line)).collect()
    }

    fn parse_json(&self, text: &str) -> Value {
        serde_json::from_str(text)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    /// Asserts the exit code and all of standard output.
    #[track_caller]
    pub fn assert(&self, code: i32, out: &str) {
        assert_eq!((self.code, self.out.as_str()), (code, out), "{}", self.err);
    }

    #[track_caller]
    pub fn assert_code(&self, code: i32) {
        assert_eq!(self.code, code, "{}", self.err);
    }

    /// Asserts the exit code of bad input or usage, and that standard error names the cause.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(
            self.code == 2 && self.err.contains(cause),
            "exit {}: {}{}",
            self.code,
            self.out,
            self.err
        );
    }
}

/// The binary with these arguments, and with a pipe for each of its three standard streams.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(GRIDWIT);
    command
        .args(arguments)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Like [`command`], with the arguments in one line. They are split as a POSIX shell would, but no
/// shell runs.
///
/// A path from the system must not go into the line, since it may hold spaces or backslashes. Use
/// a [`Folder`] and the names of its files.
pub fn command_line(line: &str) -> Command {
    let mut command = command(&[]);
    command.args(shlex::split(line).expect("every quote is closed"));
    command
}

/// Runs the binary with these arguments, and `input` as its standard input.
pub fn gridwit(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::with_input(&mut command(arguments), input)
}

/// Like [`gridwit`], with the arguments in one line, as for [`command_line`].
pub fn run_line(line: &str, input: impl AsRef<[u8]>) -> Run {
    Run::with_input(&mut command_line(line), input)
}

/// A temporary folder to run the command in. It is removed when this is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with a small puzzle of each job: `cave`, `route`, `blocks` and `board`.
    pub fn with_puzzles() -> Self {
        let folder = Self::new();
        folder.write("cave", CAVE);
        folder.write("route", "S..\n...\n..T\n");
        folder.write("blocks", BLOCKS);
        folder.write("board", "..\n..\n");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// Like [`command_line`], with this as the working folder.
    pub fn command(&self, line: &str) -> Command {
        let mut command = command_line(line);
        command.current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    pub fn run_with_input(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        Run::with_input(&mut self.command(line), input)
    }
}

/// `gridwit play` on a free port of this machine. It is ended when this is dropped.
pub struct Server {
    child: Child,
    /// The address and port, as in `127.0.0.1:8080`.
    host: String,
}

pub struct Response {
    pub status: u16,
    pub body: String,
}

impl Server {
    pub fn start() -> Self {
        let mut child = command_line("play --no-open --port 0").spawn().unwrap();
        // Its first line holds its URL.
        let mut first_line = String::new();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        stdout.read_line(&mut first_line).unwrap();
        let host = first_line.trim_end().split('/').nth(2).unwrap().to_owned();
        Self { child, host }
    }

    /// Sends a request such as `GET /`. It uses HTTP 1.0, in which the response is not chunked and
    /// ends with the connection.
    pub fn request(&self, method_and_path: &str, body: &str) -> Response {
        let request = format!(
            "{method_and_path} HTTP/1.0\r\n\
             Host: {}\r\n\
             Content-Type: application/json\r\n\
             Content-Length: {}\r\n\
             \r\n\
             {body}",
            self.host,
            body.len()
        );
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();

        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap();
        Response {
            status: status.parse().unwrap(),
            body: body.to_owned(),
        }
    }

    /// The server's answer to a puzzle. Lines of progress may come before it, and are skipped.
    pub fn solve(&self, document: &Value) -> Value {
        let response = self.request("POST /api/solve", &document.to_string());
        serde_json::from_str(response.body.lines().last().unwrap()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}
