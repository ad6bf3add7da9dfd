//! A question whose job is known only at run time.

use super::Question;
use super::cave::CaveQuestion;
use super::count::CountQuestion;
use super::route::RouteQuestion;
use super::slide::SlideQuestion;

/// One of the types that implement [`Question`]. The jobs that count share a type.
pub enum AnyQuestion {
    Cave(CaveQuestion),
    Route(RouteQuestion),
    Slide(SlideQuestion),
    Count(CountQuestion),
}

/// An operation that works on a question of any type.
///
/// [`Question`] has associated types, so it cannot be a trait object, and a closure cannot be
/// generic. A visitor stands in for such a closure: its fields are what the closure would capture.
pub trait QuestionVisitor {
    type Output;

    fn visit<Q: Question>(self, question: &Q) -> Self::Output;
}

impl AnyQuestion {
    /// Calls the visitor with the question as its own type.
    pub fn accept<V: QuestionVisitor>(&self, visitor: V) -> V::Output {
        match self {
            Self::Cave(question) => visitor.visit(question),
            Self::Route(question) => visitor.visit(question),
            Self::Slide(question) => visitor.visit(question),
            Self::Count(question) => visitor.visit(question),
        }
    }
}
