//! Runs a job over files of puzzles, and prints each answer as it comes.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;

use super::exit::{Exit, despite_closed_pipe, naming};
use super::options::{Common, FLAGS};
use super::output::{Timed, refuse_inputs};
use super::search::PlanOptions;
use super::{signals, terminal};
use crate::api::answer::{Answer, Finding, Remark};
use crate::api::{Look, Means, PuzzleData, Question, write_whole};
use crate::draw::DrawError;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Bytes;
use crate::{Entry, InputError, Limit, Limits, Note};

type Puzzle<J> = <<J as Job>::Question as Question>::Puzzle;
type Detail<J> = <<J as Job>::Question as Question>::Detail;

/// A subcommand: its flags as a question, and its answers as text.
pub(super) trait Job {
    type Question: Question;

    fn question(&self) -> Self::Question;

    fn common(&self) -> &Common;

    /// Whether to read standard input although the flags describe a puzzle.
    fn prefers_input(&self) -> bool {
        false
    }

    /// A flag in use that makes sense for one puzzle only.
    fn single_puzzle_flag(&self) -> Option<&'static str> {
        None
    }

    fn plan_options(&self) -> Option<&PlanOptions> {
        None
    }

    /// The files that it reads besides the puzzles.
    fn other_inputs(&self) -> Vec<&Path> {
        self.plan_options()
            .and_then(PlanOptions::file)
            .into_iter()
            .collect()
    }

    /// Whether its pictures have the distances that `--numbers` writes.
    fn has_distances(&self) -> bool {
        false
    }

    /// Whether `--show` adds a field to its JSON.
    fn shows_in_json(&self) -> bool {
        false
    }

    /// Refuses flags that are wrong whatever the puzzle, before any is read.
    fn check_flags(&self) -> io::Result<()> {
        Ok(())
    }

    /// Refuses a puzzle for which a flag of the command cannot be honoured.
    fn check_puzzle(&self, _puzzle: &Puzzle<Self>) -> Result<(), InputError> {
        Ok(())
    }

    /// A file that it writes besides the picture.
    fn other_output(&self) -> Option<&Path> {
        None
    }

    /// Where the flags ask for more than can be held, prints that as it is found, and gives the answer that it comes to.
    /// JSON is then complete; text still lacks the answer's line.
    fn stream(
        &self,
        _name: &str,
        _puzzle: &Puzzle<Self>,
        _limits: &Limits,
        _out: &mut impl Write,
    ) -> io::Result<Option<Result<Answer<Detail<Self>>, InputError>>> {
        Ok(None)
    }

    /// Prints what follows the answer and the plan. That may be far too long to hold in memory.
    fn print_more(
        &self,
        puzzle: &Puzzle<Self>,
        detail: &Detail<Self>,
        budget: &Budget,
        out: &mut impl Write,
    ) -> io::Result<()>;
}

struct Batch<'a, J: Job> {
    job: &'a J,
    question: J::Question,
    limits: Limits,
    out: BufWriter<anstream::Stdout>,
    inputs: Vec<PathBuf>,
    /// What has been said about the current file.
    notes: HashSet<Note>,
    has_several: bool,
    /// The puzzles met so far.
    count: usize,
    /// Whether the answer of the last puzzle of all is known.
    is_at_last: bool,
    exit: Exit,
}

#[derive(Serialize)]
struct Named<'a, T> {
    puzzle: &'a str,
    #[serde(flatten)]
    reply: T,
}

/// Refuses the shared flags where they would do nothing.
fn check_common_flags(job: &impl Job) -> io::Result<()> {
    let Common {
        draw, look, json, ..
    } = job.common();
    // The parser waives a requirement if another flag excludes the required one, as --echo does --draw.
    if draw.is_none() && look.look() != Look::default() {
        return Err(io::Error::other(
            "--unsolved, --scale, --numbers and --chessboard need a picture from --draw",
        ));
    }
    if look.look().numbers && !job.has_distances() {
        return Err(io::Error::other(
            "--numbers writes distances, which only the picture of a route has",
        ));
    }
    let is_shown = job.plan_options().is_some_and(|options| options.show);
    if is_shown && *json && !job.shows_in_json() {
        return Err(io::Error::other(
            "--show prints boards as text, so it cannot be used with --json",
        ));
    }
    Ok(())
}

pub(super) fn run<J: Job>(job: &J) -> io::Result<Exit> {
    check_common_flags(job)?;
    job.check_flags()?;
    let Common {
        files,
        limits,
        draw,
        ..
    } = job.common();
    let mut batch = Batch {
        job,
        question: job.question(),
        limits: limits.interactive(),
        out: BufWriter::with_capacity(1 << 16, anstream::stdout()),
        inputs: files
            .iter()
            .cloned()
            .chain(job.other_inputs().into_iter().map(Path::to_owned))
            .collect(),
        notes: HashSet::new(),
        has_several: files.len() > 1,
        count: 0,
        is_at_last: false,
        exit: Exit::Answered,
    };
    for path in draw
        .iter()
        .map(|(path, _)| &**path)
        .chain(job.other_output())
    {
        refuse_inputs(path, &batch.inputs)?;
    }
    match batch.take_all(files) {
        Err(error) if !batch.is_at_last => batch.exit.unfinished_by(error),
        result => despite_closed_pipe(result).map(|()| batch.exit),
    }
}

impl<J: Job> Batch<'_, J> {
    fn take_all(&mut self, files: &[PathBuf]) -> io::Result<()> {
        if files.is_empty() {
            match self
                .question
                .own_puzzle()
                .filter(|_| !self.job.prefers_input())
            {
                Some(entry) => {
                    let name = entry.title.clone().unwrap_or_default();
                    self.take(&name, &name, entry, true)?;
                }
                None => self.read_file(Path::new("-"), true)?,
            }
        }
        for (number, path) in (1..).zip(files).take_while(|_| !signals::is_interrupted()) {
            self.read_file(path, number == files.len())?;
        }
        if signals::is_interrupted() && self.has_several {
            terminal::note("interrupted: the puzzles after this one were not tried");
            self.exit = self.exit.max(Exit::Limit);
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path, is_last: bool) -> io::Result<()> {
        let file = path.display().to_string();
        let (input, source) = match open(path) {
            Ok(opened) => opened,
            Err(error) => {
                let refusal =
                    Entry::noting(|_| Err(InputError::new(format!("cannot be opened: {error}"))));
                return self.take(&file, &file, refusal, is_last);
            }
        };
        let source = &source.display().to_string();
        let mut entries = (1..).zip(self.question.read(input)).peekable();
        self.notes.clear();
        while let Some((number, entry)) = entries.next().filter(|_| !signals::is_interrupted()) {
            self.has_several = self.has_several || entries.peek().is_some();
            let name = puzzle_name(entry.title.clone(), &file, number);
            let is_last = is_last && (!self.has_several || entries.peek().is_none());
            self.take(&name, source, entry, is_last)?;
        }
        Ok(())
    }

    fn take(
        &mut self,
        name: &str,
        source: &str,
        Entry {
            title,
            puzzle,
            notes,
            ..
        }: Entry<Puzzle<J>>,
        is_last: bool,
    ) -> io::Result<()> {
        if let Some(flag) = self.job.single_puzzle_flag().filter(|_| self.has_several) {
            return Err(io::Error::other(format!(
                "{flag} takes one puzzle, and several were given"
            )));
        }
        self.count += 1;
        if self.job.common().echo {
            return match puzzle {
                Ok(puzzle) => self.echo(name, &self.question.whole_data(&puzzle, title), notes),
                Err(error) => self.refuse(name, source, &error),
            };
        }
        let puzzle = puzzle.and_then(|puzzle| self.job.check_puzzle(&puzzle).map(|()| puzzle));
        signals::working(|| {
            let (began, means) = (
                Instant::now(),
                Means {
                    limits: &self.limits,
                    warn: &terminal::note,
                },
            );
            let streamed = match &puzzle {
                Ok(puzzle) => self.job.stream(
                    name,
                    puzzle,
                    &self.limits,
                    &mut BufWriter::new(io::stdout()),
                )?,
                Err(_) => None,
            };
            let is_printed = streamed.is_some() && self.job.common().json;
            let answered = puzzle.and_then(|puzzle| {
                Ok((
                    streamed.unwrap_or_else(|| self.question.answer(&puzzle, means))?,
                    puzzle,
                ))
            });
            terminal::clear_progress();
            let (mut answer, puzzle) = match answered {
                Ok(answered) => answered,
                Err(error) => return self.refuse(name, source, &error),
            };
            self.exit = self.exit.max(Exit::of(&answer));
            self.is_at_last = is_last && self.job.common().draw.is_none();
            let left = |limits: &Limits| {
                limits
                    .after(began.elapsed())
                    .holding(J::Question::bytes(&answer.detail))
            };
            let shown = if is_printed {
                None
            } else {
                self.print(name, &puzzle, &answer, &left(&self.limits))?
            };
            let drawn = self.draw(name, &puzzle, &answer.detail, &left(&self.limits));
            answer
                .remarks
                .extend(shown.map(|limit| Remark::CutShort("the output was cut short", limit)));
            if let Ok(Some(limit)) = drawn {
                answer
                    .remarks
                    .push(Remark::CutShort("no picture was drawn", limit));
            }
            self.remark_on(name, &answer, notes);
            self.exit = self.exit.max(Exit::of(&answer));
            drawn.map(drop)
        })
    }

    fn echo(&mut self, name: &str, data: &PuzzleData, notes: Vec<Note>) -> io::Result<()> {
        let lines = self.new_notes(notes);
        self.say(name, lines);
        if self.job.common().json {
            return print_json(name, data);
        }
        write!(self.out, "{}{data}", if self.count > 1 { "\n" } else { "" })?;
        self.out.flush()
    }

    fn refuse(&mut self, name: &str, source: &str, error: &InputError) -> io::Result<()> {
        let refusal = FLAGS.refusal(error);
        self.exit = Exit::BadInput;
        if self.job.common().json {
            print_json(name, &refusal)?;
        }
        terminal::complain(&format!("{source}: {refusal}"));
        Ok(())
    }

    /// Gives the limit that cut the output short, if one did. A plan and a line of JSON are never cut.
    fn print(
        &mut self,
        name: &str,
        puzzle: &Puzzle<J>,
        answer: &Answer<Detail<J>>,
        limits: &Limits,
    ) -> io::Result<Option<Limit>> {
        if self.job.common().json {
            return print_json(name, answer).map(|()| None);
        }
        if self.has_several {
            write!(self.out, "{}\t", terminal::printable(name))?;
        }
        writeln!(
            self.out,
            "{}",
            terminal::printable(&answer.finding.to_string())
        )?;
        if let Some(plan) = J::Question::plan(&answer.detail)
            .filter(|_| self.job.plan_options().is_some_and(|options| options.plan))
        {
            writeln!(self.out, "{plan}")?;
        }
        if let Some(reason) = J::Question::reason(&answer.detail) {
            writeln!(self.out, "{reason}")?;
        }
        let budget = Budget::new(limits);
        let printed = self.job.print_more(
            puzzle,
            &answer.detail,
            &budget,
            &mut Timed::new(&mut self.out, &budget),
        );
        let limit = match printed.map_err(io::Error::downcast::<Limit>) {
            Ok(()) => None,
            Err(limit) => Some(
                limit.and_then(|limit| writeln!(self.out, "{}", anstyle::Reset).map(|()| limit))?,
            ),
        };
        self.out.flush().map(|()| limit)
    }

    /// Gives the limit that kept it from drawing, if one did.
    fn draw(
        &self,
        name: &str,
        puzzle: &Puzzle<J>,
        detail: &Detail<J>,
        limits: &Limits,
    ) -> io::Result<Option<Limit>> {
        let Some((path, format)) = &self.job.common().draw else {
            return Ok(None);
        };
        let numbered = path.with_extension(format!(
            "{}.{}",
            self.count,
            path.extension().unwrap_or_default().display()
        ));
        let path = if self.has_several { &numbered } else { path };
        refuse_inputs(path, &self.inputs)?;
        let (look, reason) = (self.job.common().look.look(), J::Question::reason(detail));
        let picture = self
            .question
            .picture(puzzle, detail)
            .map(|picture| look.apply(picture).reason(reason).title(name));
        match picture.map(|picture| picture.render(*format, limits)) {
            Some(Ok(bytes)) => write_whole(path, |out| out.write_all(&bytes))
                .map_err(|error| naming(path, &error))?,
            Some(Err(DrawError::Limit(limit))) => return Ok(Some(limit)),
            Some(Err(error)) => return Err(naming(path, &error)),
            None => terminal::note(&format!("{}: there is nothing to draw", path.display())),
        }
        Ok(None)
    }

    /// The lines for those notes that are new in this file.
    fn new_notes(&mut self, mut notes: Vec<Note>) -> Vec<String> {
        notes.retain(|note| self.notes.insert(note.clone()));
        notes.iter().map(|note| format!("note: {note}")).collect()
    }

    fn remark_on(&mut self, name: &str, answer: &Answer<Detail<J>>, notes: Vec<Note>) {
        let mut lines = self.new_notes(notes);
        if let Finding::Unknown {
            limit,
            lower_bound,
            upper_bound,
        } = answer.finding
        {
            let bound = |words: &str, bound: Option<u64>| {
                bound.map_or(String::new(), |bound| format!(", {words} {bound}"))
            };
            lines.push(format!(
                "unknown{}{} ({limit})",
                bound("at least", lower_bound),
                bound("at most", upper_bound)
            ));
        }
        lines.extend(answer.remarks.iter().map(Remark::to_string));
        if let Some(stats) = answer.stats.as_ref().filter(|_| self.job.common().stats) {
            let counters: String = stats
                .counters
                .iter()
                .map(|(name, count)| format!(", {count} {name}"))
                .collect();
            lines.push(format!(
                "{:.6} s, {}{counters}",
                stats.elapsed.as_secs_f64(),
                Bytes(stats.memory)
            ));
        }
        self.say(name, lines);
    }

    fn say(&self, name: &str, lines: Vec<String>) {
        for line in lines {
            terminal::note(&if self.has_several {
                format!("{name}: {line}")
            } else {
                line
            });
        }
    }
}

/// `number` counts from 1 within the file.
pub(super) fn puzzle_name(title: Option<String>, file: &str, number: usize) -> String {
    title.unwrap_or_else(|| {
        if number == 1 {
            file.into()
        } else {
            format!("{file}:{number}")
        }
    })
}

/// An input, and what messages call it.
pub(super) fn open(path: &Path) -> io::Result<(Box<dyn Read>, &Path)> {
    if path.as_os_str() != "-" {
        return Ok((Box::new(File::open(path)?), path));
    } else if io::stdin().is_terminal() {
        terminal::note("reading from the keyboard; end with Ctrl-D");
    }
    Ok((Box::new(io::stdin()), Path::new("standard input")))
}

/// Past the colour filter, which would take a title's control characters for codes.
pub(super) fn print_json(puzzle: &str, reply: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut out, &Named { puzzle, reply })?;
    writeln!(out)?;
    out.flush()
}
