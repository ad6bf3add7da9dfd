//! `gridwit play`: starts the playground's server.

use std::fs::File;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::exit::{Exit, naming};
use super::terminal;
use crate::playground::server;
use crate::playground::{Document, LARGEST_BODY};
use crate::text::Job;

/// Fixed, because the browser keeps saved edits by address.
const PORT: u16 = 4084;

pub(super) const EXAMPLE: &str = "Example:\n  gridwit play puzzles/cave/first-steps.txt";

#[derive(Args)]
pub(super) struct PlayCommand {
    /// A puzzle file, or a link that the playground made
    #[arg(value_name = "FILE|LINK")]
    puzzle: Option<String>,
    /// The job that the file is for [default: the first that can read it]
    #[arg(long, requires = "puzzle", value_parser = PossibleValuesParser::new(Job::ALL.map(Job::name)).try_map(|name| Job::called(&name).ok_or("no such job")))]
    job: Option<Job>,
    /// Serve on this port; 0 takes any [default: 4084, or the next free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl PlayCommand {
    pub fn run(&self) -> io::Result<Exit> {
        let fragment = self
            .puzzle
            .as_deref()
            .map(|puzzle| self.fragment(puzzle))
            .transpose()?
            .unwrap_or_default();
        let bind = |port: u16| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .map_err(|error| io::Error::other(format!("port {port}: {error}")))
        };
        let listener = match self.port {
            Some(port) => bind(port)?,
            None => (PORT..PORT + 100)
                .find_map(|port| bind(port).ok())
                .map_or_else(|| bind(0), Ok)?,
        };
        let address = format!("http://{}/{fragment}", listener.local_addr()?);
        writeln!(io::stdout(), "{address}")?;
        terminal::note("the playground is running; stop it with Ctrl-C");
        if !self.no_open && open::that_detached(&address).is_err() {
            terminal::note("no browser could be started: open the address yourself");
        }
        server::serve(listener).map(|()| Exit::Answered)
    }

    fn fragment(&self, puzzle: &str) -> io::Result<String> {
        let path = Path::new(puzzle);
        if let Some((_, link)) = puzzle.rsplit_once('#').filter(|_| !path.exists()) {
            let is_link = link.starts_with('v')
                && link
                    .chars()
                    .all(|ch| ch.is_ascii_alphanumeric() || "._-".contains(ch));
            if !is_link {
                return Err(io::Error::other(
                    "that is neither a file nor a playground link",
                ));
            } else if self.job.is_some() {
                return Err(io::Error::other(
                    "--job is for a file, since a link names its own job",
                ));
            }
            return Ok(format!("#{link}"));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_BODY as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| naming(path, &error))?;
        if bytes.len() > LARGEST_BODY {
            return Err(naming(path, &"the playground takes files of up to 1 MiB"));
        }
        Ok(Document::read(&bytes, self.job)
            .map_err(|error| naming(path, &error))?
            .fragment())
    }
}
