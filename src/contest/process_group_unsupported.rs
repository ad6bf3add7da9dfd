//! Stands in for `process_group.rs` on systems other than Unix. Without process groups a program
//! could not be ended together with its children, so none is started.

use std::io;
use std::process::{Child, Command};

/// It has no values, since it cannot be created here.
pub(super) enum ProcessGroups {}

impl ProcessGroups {
    pub fn new() -> io::Result<Self> {
        Err(io::Error::other(
            "running other programs needs Linux, macOS or another Unix",
        ))
    }

    pub fn start(&self, _command: &mut Command) -> io::Result<Child> {
        match *self {}
    }

    pub fn kill_all(&self, _leader: &mut Child) -> io::Result<()> {
        match *self {}
    }
}
