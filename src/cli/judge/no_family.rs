//! Without process groups a program could not be ended with its children, so none is started.

use std::io;
use std::process::{Child, Command};

pub(super) enum Family {}

impl Family {
    pub fn new() -> io::Result<Self> {
        Err(io::Error::other(
            "running other programs needs Linux, macOS or another Unix",
        ))
    }

    pub fn start(&self, _: &mut Command) -> io::Result<Child> {
        match *self {}
    }

    pub fn end(&self, _: &mut Child) -> io::Result<()> {
        match *self {}
    }
}
