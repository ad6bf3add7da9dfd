//! What the playground's page asks of the library. The server and the WebAssembly build only carry these calls.

mod answers;
mod document;
mod explain;
mod gallery;
mod game;
mod reading;
#[cfg(feature = "cli")]
pub(crate) mod server;

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use document::Document;

use crate::api::answer::Wording;
use crate::draw::Format;
use crate::text::Job;
use crate::{InputError, Limits, Setting};

/// The most bytes in a call.
pub const LARGEST_BODY: usize = 1 << 20;

/// The most that one call may hold.
pub const MOST_MEMORY: u64 = 1 << 30;

/// The control that mends a board which is on the page.
const CONTROLS: Wording = Wording(|setting, _| {
    Some(String::from(match setting {
        Setting::Rush => "for Rush Hour, tick its box",
        Setting::Car => "choose the red car",
        Setting::Start | Setting::Target => "place it in Edit",
        Setting::Goal
        | Setting::Free
        | Setting::Size
        | Setting::Marks
        | Setting::Sizes
        | Setting::Modulus => {
            return None;
        }
    }))
});

/// One request of the page.
pub struct Call(Request);

enum Request {
    Gallery,
    /// The first puzzle of a file.
    Read(Job, Vec<u8>),
    /// All its puzzles.
    Open(Job, Vec<u8>),
    /// A document as a file.
    Text(Document),
    Solve(Document),
    /// Solves, and draws.
    Draw(Format, Document),
    /// Draws an answer that the page has already.
    Picture(Format, answers::Answered),
    Make(answers::Wanted),
    Play(game::Game),
    /// Solves from where a game stands.
    Outlook(game::Game),
    Explain(Document),
}

/// Why a request is no [`Call`].
#[derive(Debug, thiserror::Error)]
pub enum BadCall {
    /// The route names nothing.
    #[error("{0}")]
    Unknown(&'static str),
    /// The body, or the name of a job, is not what the route takes.
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
}

impl Call {
    /// The call for a route such as `draw/svg`.
    pub fn new(route: &str, body: &[u8]) -> Result<Self, BadCall> {
        fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, BadCall> {
            Ok(serde_json::from_slice(body)?)
        }
        let format = |name| {
            Format::from_extension(name).ok_or(BadCall::Unknown("the formats are svg, png and gif"))
        };
        let job = |name: &str| serde_json::from_value::<Job>(name.into());
        Ok(Self(match route.split_once('/').unwrap_or((route, "")) {
            ("gallery", "") => Request::Gallery,
            ("read", name) => Request::Read(job(name)?, body.into()),
            ("open", name) => Request::Open(job(name)?, body.into()),
            ("text", "") => Request::Text(json(body)?),
            ("solve", "") => Request::Solve(json(body)?),
            ("draw", name) => Request::Draw(format(name)?, json(body)?),
            ("picture", name) => Request::Picture(format(name)?, json(body)?),
            ("make", "") => Request::Make(json(body)?),
            ("play", "") => Request::Play(json(body)?),
            ("outlook", "") => Request::Outlook(json(body)?),
            ("explain", "") => Request::Explain(json(body)?),
            _ => return Err(BadCall::Unknown("there is no such route")),
        }))
    }

    /// How long it may work; `None` if it is over in a moment whatever the puzzle.
    pub fn time_limit(&self) -> Option<Duration> {
        let seconds = match self.0 {
            Request::Gallery
            | Request::Read(..)
            | Request::Open(..)
            | Request::Text(_)
            | Request::Play(_) => {
                return None;
            }
            Request::Make(_) => 5,
            Request::Draw(..) => 10,
            Request::Solve(_)
            | Request::Picture(..)
            | Request::Outlook(_)
            | Request::Explain(_) => 60,
        };
        Some(Duration::from_secs(seconds))
    }

    /// Whether lines of progress go before its reply, which is then a line of JSON even for a bad puzzle.
    pub fn has_progress(&self) -> bool {
        matches!(
            self.0,
            Request::Solve(_) | Request::Outlook(_) | Request::Explain(_)
        )
    }

    /// Whether its reply is a picture. Any other is JSON.
    pub fn is_picture(&self) -> bool {
        matches!(self.0, Request::Draw(..) | Request::Picture(..))
    }

    /// The reply, or a sentence for the user.
    pub fn reply(&self, limits: Limits) -> Result<Vec<u8>, String> {
        let limits = &match self.time_limit() {
            Some(time) => limits.time(time),
            None => limits,
        };
        let reply = match &self.0 {
            Request::Gallery => Ok(json_line(&gallery::gallery())),
            Request::Read(job, file) => {
                return reading::first_of_any(file, *job).map(|one| json_line(&one));
            }
            Request::Open(job, file) => Ok(json_line(&reading::all(file, *job))),
            Request::Text(document) => Ok(json_line(&document.text())),
            Request::Solve(document) => Ok(answers::or_refusal(
                document,
                answers::solve(document, limits),
            )),
            Request::Draw(format, document) => answers::draw(document, None, *format, limits),
            Request::Picture(format, known) => {
                answers::draw(&known.doc, Some(&known.reply), *format, limits)
            }
            Request::Make(wanted) => answers::make(wanted, limits).map(|made| json_line(&made)),
            Request::Play(game) => game.play(),
            Request::Outlook(game) => Ok(answers::or_refusal(&game.doc, game.outlook(limits))),
            Request::Explain(document) => Ok(answers::or_refusal(
                document,
                explain::explain(document, limits),
            )),
        };
        reply.map_err(|error: InputError| CONTROLS.refusal(&error).message)
    }
}

/// A reply, or a line of progress.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("answers always serialise");
    line.push(b'\n');
    line
}
