//! Runs a job over files of puzzles, and prints each reply as it comes.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use super::options::Common;
use super::reply::{Exit, Reply, naming};
use super::terminal;
use crate::limits::Bytes;
use crate::{Entry, InputError, Limits};

pub(super) trait Job {
    type Puzzle;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Box<dyn Iterator<Item = Entry<Self::Puzzle>> + 'a>;

    /// A puzzle that the options give in place of a file, with its name.
    fn given(&self) -> Option<(String, Result<Self::Puzzle, InputError>)> {
        None
    }

    /// An option in use that makes sense for one puzzle only.
    fn single_puzzle_option(&self) -> Option<&'static str> {
        None
    }

    fn answer<'a>(&'a self, puzzle: &'a Self::Puzzle, limits: &Limits) -> Reply<'a>;
}

struct Batch<'a> {
    common: &'a Common,
    limits: Limits,
    out: BufWriter<anstream::Stdout>,
    has_several: bool,
    /// The puzzles met so far.
    count: usize,
    exit: Exit,
}

pub(super) fn run<J: Job>(job: &J, common: &Common) -> io::Result<Exit> {
    let (limits, out) = (common.limits.interactive(), BufWriter::new(anstream::stdout()));
    let mut batch = Batch { common, limits, out, has_several: common.files.len() > 1, count: 0, exit: Exit::Answered };
    if let Some((name, puzzle)) = job.given() {
        batch.answer(job, &name, &name, puzzle)?;
    } else if common.files.is_empty() {
        batch.read_file(job, Path::new("-"))?;
    }
    for path in common.files.iter().take_while(|_| !terminal::is_interrupted()) {
        batch.read_file(job, path)?;
    }
    if terminal::is_interrupted() && batch.has_several {
        terminal::note("interrupted: the puzzles after this one were not tried");
        batch.exit = batch.exit.max(Exit::Limit);
    }
    Ok(batch.exit)
}

impl Batch<'_> {
    fn read_file<J: Job>(&mut self, job: &J, path: &Path) -> io::Result<()> {
        let file = path.display().to_string();
        let input: Box<dyn Read> = if file == "-" {
            if io::stdin().is_terminal() {
                terminal::note("reading from the keyboard; end with Ctrl-D");
            }
            Box::new(io::stdin())
        } else {
            match File::open(path) {
                Ok(opened) => Box::new(opened),
                Err(error) => {
                    return self.answer(job, &file, &file, Err(InputError::new(format!("cannot be opened: {error}"))));
                }
            }
        };
        let source = if file == "-" { "standard input" } else { &file };
        let mut entries = (1..).zip(job.read(input)).peekable();
        while let Some((number, Entry { title, puzzle })) = entries.next().filter(|_| !terminal::is_interrupted()) {
            self.has_several = self.has_several || entries.peek().is_some();
            let name = title.unwrap_or_else(|| if number == 1 { file.clone() } else { format!("{file}:{number}") });
            self.answer(job, &name, source, puzzle)?;
        }
        Ok(())
    }

    fn answer<J: Job>(
        &mut self,
        job: &J,
        name: &str,
        source: &str,
        puzzle: Result<J::Puzzle, InputError>,
    ) -> io::Result<()> {
        if let Some(option) = job.single_puzzle_option().filter(|_| self.has_several) {
            return Err(io::Error::other(format!("{option} takes one puzzle, and several were given")));
        }
        terminal::working(|| match &puzzle {
            Ok(puzzle) => self.print(name, source, job.answer(puzzle, &self.limits)),
            Err(error) => self.print(name, source, Reply::error(error)),
        })
    }

    fn print(&mut self, name: &str, source: &str, mut reply: Reply<'_>) -> io::Result<()> {
        terminal::clear_progress();
        self.exit = self.exit.max(reply.exit);
        self.count += 1;
        if self.common.json {
            reply.json.shift_insert(0, "puzzle".into(), name.into());
            // Past the colour filter, which would take a title's control characters for codes.
            let mut out = BufWriter::new(io::stdout().lock());
            reply.write_json(&mut out)?;
            out.flush()?;
        } else if let Some(answer) = &reply.answer {
            if self.has_several {
                write!(self.out, "{}\t", terminal::printable(name))?;
            }
            writeln!(self.out, "{answer}")?;
            reply.details.into_iter().try_for_each(|print| print(&mut self.out))?;
            self.out.flush()?;
        }
        if let Some(stats) = reply.stats.filter(|_| self.common.stats) {
            let counters: String = stats.counters.iter().map(|(name, count)| format!(", {count} {name}")).collect();
            reply.notes.push(format!("{:.6} s, {}{counters}", stats.elapsed.as_secs_f64(), Bytes(stats.memory)));
        }
        for note in &reply.notes {
            match reply.exit {
                Exit::BadInput => terminal::complain(&format!("{source}: {note}")),
                _ if self.has_several => terminal::note(&format!("{name}: {note}")),
                _ => terminal::note(note),
            }
        }
        if let Some((path, format)) = &self.common.draw {
            let numbered =
                path.with_extension(format!("{}.{}", self.count, path.extension().unwrap_or_default().display()));
            let path = if self.has_several { &numbered } else { path };
            match reply.picture {
                Some(draw) => draw(*format, name)
                    .and_then(|bytes| fs::write(path, bytes))
                    .map_err(|error| naming(path, &error))?,
                None => terminal::note(&format!("{}: there is nothing to draw", path.display())),
            }
        }
        Ok(())
    }
}
