//! The HTTP server of `gridwit play`. It serves the page, and carries the page's calls.
//!
//! It listens only on the user's own machine, but any web page can make the user's browser send
//! requests there. So it answers only its own page, never reads a file from disk, and limits the
//! size of a request and the time, memory and number of long calls.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use futures_util::stream;
use include_dir::{Dir, include_dir};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::JoinHandle;

use super::{BadCall, Call, LARGEST_BODY, MOST_MEMORY, json_line};
use crate::Limits;

/// The most long calls that run at once. Each holds a slot, and gets that share of the memory.
const MOST_SOLVES: usize = 4;

/// How long a call waits for a slot. A solve that has just been cancelled needs a moment to end.
const WAIT_FOR_SLOT: Duration = Duration::from_secs(1);

/// The page's files, which are built into the program.
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// The kinds of file that are served, by their extensions.
const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

const LOOPBACK_HOSTS: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// A status, and a sentence for the user.
type HttpError = (StatusCode, String);

/// Serves until the process is ended.
pub fn serve(listener: std::net::TcpListener) -> io::Result<()> {
    let slots = Arc::new(Semaphore::new(MOST_SOLVES));
    let get_index = async || page_file("index.html");
    let get_file = async |Path(name): Path<String>| page_file(&name);
    let get_gallery = async |slots| answer(slots, Path("gallery".into()), Bytes::new()).await;
    let router = Router::new()
        .route("/", get(get_index))
        .route("/{name}", get(get_file))
        .route("/api/gallery", get(get_gallery))
        .route("/api/{*route}", post(answer))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn(guard))
        .with_state(slots);

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener, router).await
    })
}

fn page_file(name: &str) -> Response {
    let known_kind = MEDIA_TYPES
        .into_iter()
        .find(|(extension, _)| name.ends_with(extension));
    match (PAGE.get_file(name), known_kind) {
        (Some(file), Some((_, media_type))) => {
            ([(header::CONTENT_TYPE, media_type)], file.contents()).into_response()
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Refuses requests from other sites, and adds the security headers to every other response.
async fn guard(request: Request, next: Next) -> Response {
    if !is_from_own_page(request.headers()) {
        let message = "the playground answers only its own page";
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, next.run(request).await).into_response()
}

/// Another site's page can aim a browser at this port, but it cannot hide its own name: that shows
/// in `Origin`, or in `Host` if it has pointed its name at this machine.
///
/// The port in `Host` is not compared with ours, since a tunnel may change it. A page on another
/// local port is still refused, because its `Origin` differs from the `Host`.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST) else {
        return false;
    };
    let Ok(host) = Authority::try_from(host.as_bytes()) else {
        return false;
    };
    let origin = headers.get(header::ORIGIN);
    let is_same_origin = origin.is_none_or(|origin| *origin == format!("http://{host}"));
    LOOPBACK_HOSTS.contains(&host.host()) && is_same_origin
}

async fn answer(
    State(slots): State<Arc<Semaphore>>,
    Path(route): Path<String>,
    body: Bytes,
) -> Result<Response, HttpError> {
    let call = Call::new(&route, &body).map_err(|error| (status_of(&error), error.to_string()))?;
    if call.has_progress() {
        return Ok(stream_progress(slots, call).await?.into_response());
    }
    let media_type = if call.is_picture() {
        "application/octet-stream"
    } else {
        "application/json"
    };
    let running = RunningCall::start(slots, call, Limits::default()).await?;
    let reply = running.finish().await?;
    Ok(([(header::CONTENT_TYPE, media_type)], reply).into_response())
}

fn status_of(error: &BadCall) -> StatusCode {
    match error {
        BadCall::UnknownRoute | BadCall::UnknownFormat => StatusCode::NOT_FOUND,
        // The body is JSON, but not of the right shape.
        BadCall::MalformedBody(cause) if cause.is_data() => StatusCode::UNPROCESSABLE_ENTITY,
        BadCall::MalformedBody(_) | BadCall::UnknownJob(_) => StatusCode::BAD_REQUEST,
    }
}

/// A body that sends lines of progress as they come, and then the reply.
async fn stream_progress(slots: Arc<Semaphore>, call: Call) -> Result<Body, HttpError> {
    // The limits own the sender, so the channel closes when the work ends and drops them.
    let (sender, progress_lines) = mpsc::unbounded_channel();
    let limits = Limits::default().on_progress(move |progress| {
        sender.send(json_line(progress)).ok();
    });
    let running = RunningCall::start(slots, call, limits).await?;

    // The stream's state is `None` once the reply has been sent.
    let lines = stream::unfold(Some((progress_lines, running)), async |unfinished| {
        let (mut progress_lines, running) = unfinished?;
        if let Some(line) = progress_lines.recv().await {
            return Some((Ok::<_, Infallible>(line), Some((progress_lines, running))));
        }
        let reply = running.finish().await.ok()?;
        Some((Ok(reply), None))
    });
    Ok(Body::from_stream(lines))
}

/// A call that is working on a thread of its own. Dropping this cancels the work, and that is what
/// happens when the client goes away.
struct RunningCall {
    reply: JoinHandle<Result<Vec<u8>, String>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Drop for RunningCall {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl RunningCall {
    /// Only a long call needs a slot, so a game can be played while all of them are taken.
    async fn start(slots: Arc<Semaphore>, call: Call, limits: Limits) -> Result<Self, HttpError> {
        let slot = match call.time_limit() {
            Some(_) => Some(take_slot(slots).await?),
            None => None,
        };
        let is_cancelled = Arc::<AtomicBool>::default();
        let memory = (limits.memory_bytes() / MOST_SOLVES as u64).min(MOST_MEMORY);
        let limits = limits.memory(memory).cancel_on(is_cancelled.clone());
        let reply = tokio::task::spawn_blocking(move || {
            let reply = call.reply(limits);
            // The slot is held until the work has really ended, even after it is cancelled.
            drop(slot);
            reply
        });
        Ok(Self {
            reply,
            is_cancelled,
        })
    }

    async fn finish(mut self) -> Result<Vec<u8>, HttpError> {
        match (&mut self.reply).await {
            Ok(Ok(reply)) => Ok(reply),
            Ok(Err(message)) => Err((StatusCode::UNPROCESSABLE_ENTITY, message)),
            Err(_panic) => {
                let message = "the solver failed: that is a bug";
                Err((StatusCode::INTERNAL_SERVER_ERROR, message.into()))
            }
        }
    }
}

async fn take_slot(slots: Arc<Semaphore>) -> Result<OwnedSemaphorePermit, HttpError> {
    match tokio::time::timeout(WAIT_FOR_SLOT, slots.acquire_owned()).await {
        Ok(Ok(slot)) => Ok(slot),
        _ => Err((
            StatusCode::SERVICE_UNAVAILABLE,
            format!("{MOST_SOLVES} puzzles are being solved already: stop one, or wait"),
        )),
    }
}
