//! Where made puzzles go: to standard output, or into a judge's folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::api::make::{Delivery, RivalResult, Ruling, Shortfall, spelled};
use crate::api::write_whole;
use crate::cli::exit::{Exit, naming};
use crate::cli::{signals, terminal};
use crate::{Entry, Limit};

const EXTENSIONS: [&str; 2] = ["in", "out"];

pub(super) struct Outlet<'a> {
    folder: Option<&'a Path>,
    /// The `.in` files that the folder held before.
    inputs: Vec<PathBuf>,
    /// Of the last files.
    number: u64,
    digits: usize,
    is_json: bool,
    has_shortfall: bool,
}

impl<'a> Outlet<'a> {
    /// It refuses, before any work is done, to replace a file.
    pub fn new(
        folder: Option<&'a Path>,
        count: u64,
        appends: bool,
        is_json: bool,
    ) -> io::Result<Self> {
        let digits = count.to_string().len().max(2);
        let mut outlet = Self {
            folder,
            inputs: Vec::new(),
            number: 0,
            digits,
            is_json,
            has_shortfall: false,
        };
        let Some(folder) = folder else {
            return Ok(outlet);
        };
        let entries = fs::create_dir_all(folder)
            .and_then(|()| fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>());
        for entry in entries.map_err(|error| naming(folder, &error))? {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".in") && entry.path().is_file() {
                outlet.inputs.push(entry.path());
            }
            let (digits, rest) = name.split_at(
                name.find(|ch: char| !ch.is_ascii_digit())
                    .unwrap_or(name.len()),
            );
            let Ok(number) = digits.parse::<u32>().map(u64::from) else {
                continue;
            };
            let is_ours = rest
                .strip_prefix('.')
                .is_some_and(|extension| EXTENSIONS.contains(&extension));
            if appends {
                (outlet.number, outlet.digits) =
                    (outlet.number.max(number), outlet.digits.max(digits.len()));
            } else if is_ours && digits.len() == outlet.digits && (1..=count).contains(&number) {
                return Err(naming(
                    &entry.path(),
                    &"it exists already, and is not replaced (--append numbers on)",
                ));
            }
        }
        Ok(outlet)
    }

    /// The puzzles that the folder held before. What `read_all` refuses is of another kind, and cannot be repeated.
    pub fn earlier<P, I: Iterator<Item = Entry<P>>>(
        &self,
        read_all: impl Fn(File) -> I,
    ) -> io::Result<Vec<P>> {
        let mut puzzles = Vec::new();
        for path in &self.inputs {
            let file = File::open(path).map_err(|error| naming(path, &error))?;
            puzzles.extend(read_all(file).filter_map(|entry| entry.puzzle.ok()));
        }
        Ok(puzzles)
    }

    /// `name` is for messages.
    pub fn take(&mut self, name: &str, made: Result<Delivery, Limit>) -> io::Result<()> {
        terminal::clear_progress();
        self.number += 1;
        let shortfall = match made {
            Err(limit) => Some(format!(
                "nothing was made: no new puzzle with the properties asked for was found ({limit})"
            )),
            Ok(made) => {
                self.write(&made)?;
                made.shortfall.map(|shortfall| match shortfall {
                    Shortfall::WishMissed(limit) => {
                        format!(
                            "the wish was not met ({limit}); the nearest puzzle has answer {}",
                            spelled(made.cost)
                        )
                    }
                    Shortfall::NotShrunk(limit) => {
                        format!("the rival may fail a smaller map too ({limit})")
                    }
                })
            }
        };
        self.has_shortfall |= shortfall.is_some();
        shortfall
            .iter()
            .for_each(|shortfall| terminal::note(&format!("{name}: {shortfall}")));
        Ok(())
    }

    fn write(&self, made: &Delivery) -> io::Result<()> {
        let (answer, group) = (
            spelled(made.cost),
            made.group
                .map_or(String::new(), |group| format!("-{group}")),
        );
        let stem = format!("{:01$}{group}", self.number, self.digits);
        let files = self
            .folder
            .map(|folder| EXTENSIONS.map(|extension| folder.join(format!("{stem}.{extension}"))));
        for (path, text) in files
            .iter()
            .flatten()
            .zip([&made.map, &format!("{answer}\n")])
        {
            if path.exists() {
                return Err(naming(
                    path,
                    &"it has appeared meanwhile, and is not replaced",
                ));
            }
            write_whole(path, |file| file.write_all(text.as_bytes()))
                .map_err(|error| naming(path, &error))?;
        }
        let difficulty = made
            .difficulty
            .map(|difficulty| format!("difficulty {difficulty}"));
        let extras = made
            .group
            .map(String::from)
            .into_iter()
            .chain(difficulty)
            .chain(made.rival.as_ref().map(described));
        let (extras, mut out) = (
            extras.map(|extra| format!(", {extra}")).collect::<String>(),
            io::stdout(),
        );
        if self.is_json {
            writeln!(out, "{}", serde_json::to_string(made)?)
        } else if let Some([input, _]) = files {
            made.rival.iter().for_each(|rival| {
                terminal::note(&format!("{}: {}", input.display(), described(rival)))
            });
            writeln!(out, "{}\t{answer}", input.display())
        } else {
            writeln!(
                out,
                "; answer {answer}, seed {}, generations {}{extras}\n{}",
                made.seed, made.generations, made.map
            )
        }
    }

    pub fn exit(&self) -> Exit {
        if self.has_shortfall || signals::is_interrupted() {
            Exit::Limit
        } else {
            Exit::Answered
        }
    }
}

fn described(
    RivalResult {
        verdict,
        answer,
        seconds,
    }: &RivalResult,
) -> String {
    match (verdict, answer) {
        (Ruling::Right, _) => format!("the rival is right, and takes {seconds:.3} s"),
        (Ruling::Wrong, Some(answer)) => format!("the rival wrongly says {answer}"),
        (Ruling::Wrong, None) => "the rival prints no answer".into(),
        (Ruling::Late, _) => format!("the rival has no answer after {seconds:.3} s"),
        (Ruling::Crashed, _) => "the rival crashes".into(),
    }
}
