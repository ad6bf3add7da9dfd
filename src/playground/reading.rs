//! Files and pasted text as documents.

use serde::Serialize;

use super::CONTROLS;
use super::document::{Document, Kind, fits};
use crate::ask::{Errand, Question};
use crate::grid::empty_input;
use crate::{Entry, InputError};

/// More would crowd the user's own drawings out of the browser's storage.
const MOST_OPENED: usize = 100;

/// Reads up to that many puzzles of a file.
struct Reader<'a> {
    file: &'a [u8],
    job: Kind,
    most: usize,
}

impl Errand for Reader<'_> {
    type Output = Vec<Entry<Document>>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        let document = |entry: Entry<Q::Puzzle>| {
            let title = entry.title.clone().unwrap_or_default();
            entry.and_then(|puzzle, _| {
                let layout = Q::layout(&puzzle);
                fits(&layout.rows).map(|()| Document::new(self.job, title, layout))
            })
        };
        question.read(Box::new(self.file)).take(self.most).map(document).collect()
    }
}

/// The first reading whose first puzzle is good. Failing that, the one that was tried first.
pub(super) fn entries(file: &[u8], jobs: &[Kind], most: usize) -> Vec<Entry<Document>> {
    let ways =
        jobs.iter().flat_map(|&job| [(job, false)].into_iter().chain((job == Kind::Slide).then_some((job, true))));
    let mut readings = ways.map(|(job, rush)| {
        let question = Document { job, rush, ..Document::default() }.question().expect("it has no options");
        question.run(Reader { file, job, most })
    });
    let is_good = |entries: &Vec<Entry<Document>>| entries.first().is_some_and(|entry| entry.puzzle.is_ok());
    let likeliest = readings.next().unwrap_or_default();
    if is_good(&likeliest) { likeliest } else { readings.find(is_good).unwrap_or(likeliest) }
}

fn any_job(likeliest: Kind) -> [Kind; 5] {
    [likeliest, Kind::Cave, Kind::Dominoes, Kind::Route, Kind::Slide]
}

fn first(file: &[u8], jobs: &[Kind]) -> Result<Document, InputError> {
    entries(file, jobs, 1).pop().ok_or_else(empty_input)?.puzzle
}

pub(super) fn first_of_any(file: &[u8], likeliest: Kind) -> Result<Document, String> {
    first(file, &any_job(likeliest)).map_err(|error| error.to_string())
}

impl Document {
    /// The first puzzle of a file, for that job or else for the first that can read it.
    pub fn read(file: &[u8], job: Option<Kind>) -> Result<Self, InputError> {
        job.map_or_else(|| first(file, &any_job(Kind::Cave)), |job| first(file, &[job]))
    }
}

#[derive(Default, Serialize)]
pub(super) struct Opened {
    docs: Vec<Document>,
    /// Why each of the others was left out.
    faults: Vec<String>,
    notes: Vec<String>,
}

pub(super) fn all(file: &[u8], likeliest: Kind) -> Opened {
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
        for note in notes.iter().map(|note| CONTROLS.note(note)) {
            if !opened.notes.contains(&note) {
                opened.notes.push(note);
            }
        }
    }
    opened
}
