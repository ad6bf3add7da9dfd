//! Files and pasted text as documents.

use serde::Serialize;

use super::document::Document;
use crate::api::answer::Wording;
use crate::api::{Errand, Question};
use crate::text::Job;
use crate::{Entry, InputError, Setting};

/// More would crowd the user's own drawings out of the browser's storage.
const MOST_OPENED: usize = 100;

/// The order in which jobs try a file.
const JOBS: [Job; 6] = [
    Job::Cave,
    Job::Dominoes,
    Job::Route,
    Job::Slide,
    Job::Cycles,
    Job::Paths,
];

/// The edit that mends a text. No control of the page has a say in how one is read.
const EDITS: Wording = Wording(|setting, marks| {
    Some(String::from(match setting {
        Setting::Goal => "put the goal below each start, after a blank line",
        Setting::Rush => "for Rush Hour, name the red car in a last line such as \"Red car: A\"",
        Setting::Car => "name the red car in a last line such as \"Red car: A\"",
        Setting::Free => {
            "say which digit is free in a first line such as \"marks = floor=0,wall=1\""
        }
        Setting::Size => "give the rows and columns in a line above it, such as \"3x4\"",
        Setting::Sizes => "for a full board, write a line such as \"full 8x8\"",
        Setting::Marks => {
            return Some(format!(
                "say what the marks mean in a first line such as \"marks = {marks}\""
            ));
        }
        Setting::Start | Setting::Target | Setting::Modulus => return None,
    }))
});

fn refusal(error: InputError, job: Job) -> String {
    let error = match (job, error.setting()) {
        // No line of a text changes the size of the board for a pair of squares.
        (Job::Route, Some(Setting::Size)) => error
            .settled_by(None)
            .explained(" (draw the board, with S and T on it)"),
        _ => error,
    };
    EDITS.refusal(&error).to_string()
}

/// Reads the puzzles of a file. It goes one past the most that are opened, to show that there are more.
struct Reader<'a>(&'a [u8]);

impl Errand for Reader<'_> {
    type Output = Vec<Entry<Document>>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        let document = |entry: Entry<Q::Puzzle>| {
            let title = entry.title.clone();
            entry.and_then(|puzzle, _| Document::new(question.whole_data(&puzzle, title)))
        };
        question
            .read(Box::new(self.0))
            .take(MOST_OPENED + 1)
            .map(document)
            .collect()
    }
}

/// What one job makes of a file. There is at least one entry.
pub(super) struct Reading {
    job: Job,
    pub entries: Vec<Entry<Document>>,
}

impl Reading {
    /// Lone grids of cars are read by Rush Hour's rules.
    pub fn new(file: &[u8], job: Job) -> Self {
        let read = |rush: bool| {
            let question = Document {
                job,
                rush,
                ..Document::default()
            }
            .question();
            Self {
                job,
                entries: question.run(Reader(file)),
            }
        };
        let plain = read(false);
        let (Job::Slide, Err(error)) = (job, plain.first()) else {
            return plain;
        };
        let rush = read(true);
        let looks_like_rush = rush.first().is_ok() || error.setting() == Some(Setting::Rush);
        if looks_like_rush { rush } else { plain }
    }

    /// For the job that the file names. Failing that, for the first job that reads all its puzzles, or else its first
    /// puzzle. The `likeliest` job goes first, and is the last resort.
    fn of_any_job(file: &[u8], likeliest: Job) -> Self {
        let own = Self::new(file, likeliest);
        match own.named_job() {
            Some(job) if job != likeliest => return Self::new(file, job),
            Some(_) => return own,
            None if own.is_whole() => return own,
            None => {}
        }
        let other_jobs = JOBS.into_iter().filter(|&job| job != likeliest);
        let mut best = own;
        for reading in other_jobs.map(|job| Self::new(file, job)) {
            if reading.is_whole() {
                return reading;
            } else if best.first().is_err() && reading.first().is_ok() {
                best = reading;
            }
        }
        best
    }

    fn first(&self) -> &Result<Document, InputError> {
        &self.entries[0].puzzle
    }

    fn into_first(mut self) -> Result<Document, InputError> {
        self.entries.swap_remove(0).puzzle
    }

    fn is_whole(&self) -> bool {
        self.entries.iter().all(|entry| entry.puzzle.is_ok())
    }

    fn named_job(&self) -> Option<Job> {
        Job::called(self.entries[0].setting("job")?)
    }
}

pub(super) fn first_of_any(file: &[u8], likeliest: Job) -> Result<Document, String> {
    let reading = Reading::of_any_job(file, likeliest);
    let job = reading.job;
    reading.into_first().map_err(|error| refusal(error, job))
}

impl Document {
    /// The first puzzle of a file, for that job or else for the one that suits the file.
    pub fn read(file: &[u8], job: Option<Job>) -> Result<Self, InputError> {
        job.map_or_else(
            || Reading::of_any_job(file, Job::Cave),
            |job| Reading::new(file, job),
        )
        .into_first()
    }
}

#[derive(Default, Serialize)]
pub(super) struct Opened {
    docs: Vec<Document>,
    /// Why each of the others was left out.
    faults: Vec<String>,
    notes: Vec<String>,
}

pub(super) fn all(file: &[u8], likeliest: Job) -> Opened {
    let reading = Reading::of_any_job(file, likeliest);
    let mut opened = Opened::default();
    if reading.named_job().is_none() && (reading.job != likeliest || reading.first().is_err()) {
        let job = reading.job.name();
        let other = if reading.job == Job::Route {
            "paths"
        } else {
            "route"
        };
        opened.notes.push(format!(
            "the job is taken to be {job} (for another, add a first line such as \"job = {other}\")"
        ));
    }
    let mut entries = reading.entries;
    if entries.len() > MOST_OPENED {
        entries.pop();
        opened
            .notes
            .push(format!("only the first {MOST_OPENED} puzzles were opened"));
    }
    for Entry { puzzle, notes, .. } in entries {
        match puzzle {
            Ok(document) => opened.docs.push(document),
            Err(error) => opened.faults.push(refusal(error, reading.job)),
        }
        for note in notes.iter().map(ToString::to_string) {
            if !opened.notes.contains(&note) {
                opened.notes.push(note);
            }
        }
    }
    opened
}
