//! What the page asks the library to do.

use serde::{Deserialize, Serialize};

use super::document::{Document, Kind, LONGEST_SIDE};
use crate::ask::answer::{Refusal, Wording};
use crate::ask::cave::CaveQuestion;
use crate::ask::make::Order;
use crate::ask::{Errand, Means, Question};
use crate::cave::Wish;
use crate::draw::Format;
use crate::{InputError, Limits, Setting};

/// The page has controls for few settings.
const CONTROLS: Wording = Wording(|setting| (setting == Setting::Rush).then_some("for Rush Hour, tick its box"));

pub(super) fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("answers always serialise");
    line.push(b'\n');
    line
}

/// Solves a document, and gives the answer as a line of JSON or, with a format, as a picture.
struct Solve<'a> {
    document: &'a Document,
    format: Option<Format>,
    limits: &'a Limits,
}

impl Errand for Solve<'_> {
    type Output = Result<Vec<u8>, InputError>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        let puzzle = question.build(&self.document.start()?).puzzle?;
        let answer = question.answer(&puzzle, Means { limits: self.limits, warn: &|_| {} })?;
        let Some(format) = self.format else { return Ok(json_line(&answer)) };
        let picture =
            question.picture(&puzzle, &answer.detail).ok_or_else(|| InputError::new("there is nothing to draw"))?;
        picture
            .title(&self.document.title)
            .render(format, self.limits)
            .map_err(|error| InputError::new(error.to_string()))
    }
}

#[derive(Serialize)]
struct Located {
    #[serde(flatten)]
    refusal: Refusal,
    cell: Option<[usize; 3]>,
}

/// A line of JSON as the command line prints it; an error also names its cell.
pub(super) fn solve(document: &Document, limits: &Limits) -> Vec<u8> {
    document.question().and_then(|question| question.run(Solve { document, format: None, limits })).unwrap_or_else(
        |error| {
            let (mut refusal, cell) = (CONTROLS.refusal(&error), document.locate(&error));
            if let Some((line, column)) = cell.map(|cell| document.place_in_file(cell)) {
                (refusal.line, refusal.column) = (Some(line), Some(column));
            }
            json_line(&Located { refusal, cell })
        },
    )
}

pub(super) fn draw(document: &Document, format: Format, limits: &Limits) -> Result<Vec<u8>, String> {
    let drawn = document.question().and_then(|question| question.run(Solve { document, format: Some(format), limits }));
    drawn.map_err(|error| CONTROLS.refusal(&error).to_string())
}

#[derive(Deserialize)]
pub(super) struct Request {
    rows: usize,
    cols: usize,
    seed: u64,
    /// `None` asks for an impossible map.
    pushes: Option<u64>,
}

pub(super) fn make(&Request { rows, cols, seed, pushes }: &Request, limits: &Limits) -> Result<Document, String> {
    let (rows, cols, wish) =
        (rows.min(LONGEST_SIDE), cols.min(LONGEST_SIDE), pushes.map_or(Wish::Impossible, Wish::Exactly));
    let order = Order { rows, cols, seed, densities: None, wish, strip: false, generations: None };
    let made = order.make(limits).map_err(|error| error.to_string())?.map_err(|limit| limit.to_string())?;
    let title =
        if made.meets_wish { format!("Made map {seed}") } else { "The nearest map that was found in time".into() };
    Ok(Document::new(Kind::Cave, title, CaveQuestion::layout(&made.cave)))
}
