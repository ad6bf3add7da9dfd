//! What the page's "How it works" view steps through.

use serde::Serialize;

use super::answers::{answer_line, quietly};
use super::document::Document;
use crate::api::answer::{Answer, Finding, Remark};
use crate::api::cave::CaveQuestion;
use crate::api::route::RouteQuestion;
use crate::api::{AnyQuestion, Question};
use crate::count::{Family, SweptCell};
use crate::{InputError, Limits};

/// The most rows and columns of a sweep that is shown. A chessboard fits, with some hundred states at a time.
const LARGEST_SWEPT: (usize, usize) = (12, 8);
/// Paths have as many states on a narrower board.
const WIDEST_FOR_PATHS: usize = 6;

#[derive(Serialize)]
struct Swept {
    sweep: Vec<SweptCell>,
}

fn sweep(family: &Family<'_>) -> Result<Vec<u8>, InputError> {
    let ((rows, cols), (most_rows, most_cols)) = (family.board.size(), LARGEST_SWEPT);
    let most_cols = if family.pattern.is_paths() {
        WIDEST_FOR_PATHS
    } else {
        most_cols
    };
    if rows > most_rows || cols > most_cols {
        return Err(InputError::new(format!(
            "every state is shown, so this view takes boards of up to {most_rows} rows and {most_cols} columns"
        )));
    }
    Ok(answer_line(&Answer::new(
        Finding::Detailed { gist: 0 },
        Swept {
            sweep: family.trace(),
        },
    )))
}

pub(super) fn explain(document: &Document, limits: &Limits) -> Result<Vec<u8>, InputError> {
    match document.question() {
        AnyQuestion::Cave(question) => {
            let (cave, question) = (
                document.puzzle(&question)?,
                CaveQuestion {
                    why: true,
                    ..question
                },
            );
            let mut answer = question.answer(&cave, quietly(limits))?;
            match cave.reach(&answer.left_of(limits)) {
                Ok(cells) => answer.detail.reach = Some(cells),
                Err(limit) => answer.remarks.push(Remark::CutShort(
                    "the explorer's reach was not found",
                    limit,
                )),
            }
            Ok(answer_line(&answer))
        }
        AnyQuestion::Route(question) => {
            let (map, question) = (
                document.puzzle(&question)?,
                RouteQuestion {
                    distances: true,
                    ..question
                },
            );
            Ok(answer_line(&question.answer(&map, quietly(limits))?))
        }
        AnyQuestion::Slide(_) => Err(InputError::new("sliding blocks have no such view")),
        AnyQuestion::Dominoes(question)
        | AnyQuestion::Cycles(question)
        | AnyQuestion::Paths(question) => sweep(&document.puzzle(&question)?.family()?),
    }
}
