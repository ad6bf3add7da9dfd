//! The call `solve`.
//!
//! The static site is downloaded, so it should hold only the work that the page asks for. The
//! linker leaves out whatever is never called. That is why caves and counts are not answered
//! through [`Question::answer`] anywhere in the playground: it would bring in proofs, plan counts,
//! checkpoints, samples and recurrences.

use super::document::Document;
use super::reply::answer_line;
use crate::api::cave::CaveAnalysis;
use crate::api::{AnswerContext, AnyQuestion, Question};
use crate::{InputError, Limits};

/// The answer for a document, as a line of JSON.
pub(super) fn solve(document: &Document, limits: &Limits) -> Result<Vec<u8>, InputError> {
    match document.question() {
        AnyQuestion::Cave(question) => {
            let cave = document.puzzle(&question)?;
            let answer = CaveAnalysis::solve(&cave, limits).into_answer();
            Ok(answer_line(&answer))
        }
        AnyQuestion::Route(question) => answer_in_full(document, &question, limits),
        AnyQuestion::Slide(question) => answer_in_full(document, &question, limits),
        AnyQuestion::Count(question) => {
            let puzzle = document.puzzle(&question)?;
            let answer = question.count_without_checkpoint(&puzzle, limits)?;
            Ok(answer_line(&answer))
        }
    }
}

/// Answers through [`Question::answer`], for a job that has little work beyond the page's.
pub(super) fn answer_in_full(
    document: &Document,
    question: &impl Question,
    limits: &Limits,
) -> Result<Vec<u8>, InputError> {
    let puzzle = document.puzzle(question)?;
    let context = AnswerContext {
        limits,
        warn: &|_| {},
    };
    Ok(answer_line(&question.answer(&puzzle, context)?))
}
