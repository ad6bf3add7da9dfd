//! Files and pasted text as documents.

use serde::Serialize;

use super::CONTROLS;
use super::document::Document;
use crate::ask::{Errand, Question};
use crate::text::Job;
use crate::{Entry, InputError};

/// More would crowd the user's own drawings out of the browser's storage.
const MOST_OPENED: usize = 100;

/// Reads up to that many puzzles of a file.
struct Reader<'a> {
    file: &'a [u8],
    most: usize,
}

impl Errand for Reader<'_> {
    type Output = Vec<Entry<Document>>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        let document = |entry: Entry<Q::Puzzle>| {
            let title = entry.title.clone();
            entry.and_then(|puzzle, _| Document::new(question.whole_data(&puzzle, title)))
        };
        question.read(Box::new(self.file)).take(self.most).map(document).collect()
    }
}

/// The first reading whose first puzzle is good. Failing that, the one for the job that the file names, or else the one
/// that was tried first.
pub(super) fn entries(file: &[u8], jobs: &[Job], most: usize) -> Vec<Entry<Document>> {
    let ways =
        jobs.iter().flat_map(|&job| [(job, false)].into_iter().chain((job == Job::Slide).then_some((job, true))));
    let mut readings = ways.map(|(job, rush)| {
        let question = Document { job, rush, ..Document::default() }.question();
        question.run(Reader { file, most })
    });
    let is_good = |entries: &Vec<Entry<Document>>| entries.first().is_some_and(|entry| entry.puzzle.is_ok());
    let likeliest = readings.next().unwrap_or_default();
    let named = likeliest.first().and_then(|entry| Job::called(entry.setting("job")?));
    match named.filter(|&job| job != jobs[0] && jobs.len() > 1) {
        Some(job) => entries(file, &[job], most),
        None if is_good(&likeliest) => likeliest,
        None => readings.find(is_good).unwrap_or(likeliest),
    }
}

fn any_job(likeliest: Job) -> [Job; 7] {
    [likeliest, Job::Cave, Job::Dominoes, Job::Route, Job::Slide, Job::Cycles, Job::Paths]
}

fn first(file: &[u8], jobs: &[Job]) -> Result<Document, InputError> {
    entries(file, jobs, 1).pop().expect("a file has at least one entry").puzzle
}

pub(super) fn first_of_any(file: &[u8], likeliest: Job) -> Result<Document, String> {
    first(file, &any_job(likeliest)).map_err(|error| error.to_string())
}

impl Document {
    /// The first puzzle of a file, for that job or else for the first that can read it.
    pub fn read(file: &[u8], job: Option<Job>) -> Result<Self, InputError> {
        job.map_or_else(|| first(file, &any_job(Job::Cave)), |job| first(file, &[job]))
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
    let (mut entries, mut opened) = (entries(file, &any_job(likeliest), MOST_OPENED + 1), Opened::default());
    if entries.len() > MOST_OPENED {
        entries.pop();
        opened.notes.push(format!("only the first {MOST_OPENED} puzzles were opened"));
    }
    for Entry { puzzle, notes, .. } in entries {
        match puzzle {
            Ok(document) => opened.docs.push(document),
            Err(error) => opened.faults.push(CONTROLS.refusal(&error).to_string()),
        }
        for note in notes.iter().map(ToString::to_string) {
            if !opened.notes.contains(&note) {
                opened.notes.push(note);
            }
        }
    }
    opened
}
