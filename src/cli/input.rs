//! Opening the files of puzzles, and naming their puzzles.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::terminal;

/// The path that stands for standard input.
pub(super) const STANDARD_INPUT: &str = "-";

/// Opens a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path.as_os_str() != STANDARD_INPUT {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        terminal::print_note("reading from the keyboard; end with Ctrl-D");
    }
    Ok(Box::new(io::stdin()))
}

/// What an error calls this input.
pub(super) fn name_in_errors(path: &Path) -> &Path {
    if path.as_os_str() == STANDARD_INPUT {
        Path::new("standard input")
    } else {
        path
    }
}

/// What the output calls a puzzle: its title, or else `file`, `file:2`, `file:3` and so on.
/// `number` counts from 1 within the file.
pub(super) fn puzzle_name(title: Option<&str>, file: &Path, number: usize) -> String {
    match title {
        Some(title) => title.into(),
        None if number == 1 => file.display().to_string(),
        None => format!("{}:{number}", file.display()),
    }
}
