//! Runs the real binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

pub const CAVE: &str = "4 6\n110131\n104040\n100101\n200000\n";

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn assert(&self, code: i32, out: &str) {
        assert_eq!((self.code, self.out.as_str()), (code, out), "{}", self.err);
    }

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

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwit"));
    command
        .args(arguments)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn gridwit(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // It may rightly stop reading early.
    std::thread::spawn(move || stdin.write_all(&input).ok());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// A large map so near to being blocked that no test has the time to solve it.
pub fn endless_cave() -> String {
    let (rng, side) = (&mut fastrand::Rng::with_seed(1), 400);
    let mut draw = |row: usize, col: usize| match (row + side - 1 - col, side - 1 - row + col) {
        (0, _) => '3',
        (_, 0) => '2',
        (..12, _) | (_, ..12) => '0',
        _ => ['0', '4'][usize::from(rng.f64() < 0.49)],
    };
    (0..side)
        .map(|row| {
            (0..side)
                .map(|col| draw(row, col))
                .chain(['\n'])
                .collect::<String>()
        })
        .collect()
}

/// `gridwit play` on a port of its own.
pub struct Server {
    child: Child,
    host: String,
}

impl Server {
    pub fn start() -> Self {
        let mut child = command(&["play", "--no-open", "--port", "0"])
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            child,
            host: address.split('/').nth(2).unwrap().to_owned(),
        }
    }

    /// The status and the body of the response to, say, `GET /`.
    pub fn request(&self, method_and_path: &str, body: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let headers = format!(
            "Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}",
            self.host,
            body.len()
        );
        stream
            .write_all(format!("{method_and_path} HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream.read_to_end(&mut response).unwrap();
        let body = response.split_off(
            response
                .windows(4)
                .position(|bytes| bytes == b"\r\n\r\n")
                .unwrap()
                + 4,
        );
        (
            String::from_utf8(response)
                .unwrap()
                .split(' ')
                .nth(1)
                .unwrap()
                .parse()
                .unwrap(),
            body,
        )
    }

    /// The reply after any lines of progress.
    pub fn solve(&self, document: &serde_json::Value) -> serde_json::Value {
        let lines =
            String::from_utf8(self.request("POST /api/solve", &document.to_string()).1).unwrap();
        serde_json::from_str(lines.lines().last().unwrap()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
