//! The playground's server: its routes, and the guards that keep a web page or a bad request from doing harm.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinHandle;

use crate::Limits;
use crate::playground::{BadCall, Call, LARGEST_BODY, MOST_MEMORY, json_line};

const MOST_SOLVES: usize = 4;

/// No file is ever read from disk.
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

const POLICY: &str =
    "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

type Refusal = (StatusCode, String);

pub fn serve(listener: std::net::TcpListener) -> io::Result<()> {
    let router = Router::new()
        .route("/", get(async || page_file("index.html")))
        .route(
            "/{name}",
            get(async |Path(name): Path<String>| page_file(&name)),
        )
        .route(
            "/api/gallery",
            get(async |slots| answer(slots, Path("gallery".into()), Bytes::new()).await),
        )
        .route("/api/{*route}", post(answer));
    let guarded = router
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn(guard));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async {
            axum::serve(
                tokio::net::TcpListener::from_std(listener)?,
                guarded.with_state(Arc::new(Semaphore::new(MOST_SOLVES))),
            )
            .await
        })
}

fn page_file(name: &str) -> Response {
    match PAGE.get_file(name).zip(
        MEDIA_TYPES
            .iter()
            .find(|(extension, _)| name.ends_with(extension)),
    ) {
        Some((file, &(_, media_type))) => {
            ([(header::CONTENT_TYPE, media_type)], file.contents()).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Another site's page can aim a browser at this port, but it cannot hide its own name. The port is not looked at, since
/// a tunnel may change it; a page on another local port shows that in its origin.
async fn guard(request: Request, next: Next) -> Response {
    let (host, origin) = (
        request.headers().get(header::HOST),
        request.headers().get(header::ORIGIN),
    );
    let is_loopback = |host: &Authority| ["127.0.0.1", "localhost", "[::1]"].contains(&host.host());
    let host = host
        .and_then(|host| Authority::try_from(host.as_bytes()).ok())
        .filter(is_loopback);
    if host.is_none_or(|host| origin.is_some_and(|origin| *origin != format!("http://{host}"))) {
        return (
            StatusCode::FORBIDDEN,
            "the playground answers only its own page",
        )
            .into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, next.run(request).await).into_response()
}

/// A call on a thread of its own. Dropping this, as happens when the client goes away, stops the work.
struct Task {
    reply: JoinHandle<Result<Vec<u8>, String>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Task {
    /// Only long work takes a slot, so a game goes on while all of them are taken.
    async fn start(slots: Arc<Semaphore>, call: Call, limits: Limits) -> Result<Self, Refusal> {
        let mut slot = None;
        if call.time_limit().is_some() {
            // A solve that a newer one has just cancelled needs a moment to let go of its slot.
            let waited = tokio::time::timeout(Duration::from_secs(1), slots.acquire_owned()).await;
            let busy = format!("{MOST_SOLVES} puzzles are being solved already: stop one, or wait");
            slot = Some(waited.map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, busy))?);
        }
        let is_cancelled = Arc::<AtomicBool>::default();
        let memory = (limits.memory_bytes() / MOST_SOLVES as u64).min(MOST_MEMORY);
        let limits = limits.memory(memory).cancel_on(is_cancelled.clone());
        Ok(Self {
            reply: tokio::task::spawn_blocking(move || (call.reply(limits), slot).0),
            is_cancelled,
        })
    }

    async fn finish(mut self) -> Result<Vec<u8>, Refusal> {
        let bug = |_| {
            (
                StatusCode::INTERNAL_SERVER_ERROR,
                "the solver failed: that is a bug".into(),
            )
        };
        (&mut self.reply)
            .await
            .map_err(bug)?
            .map_err(|cause| (StatusCode::UNPROCESSABLE_ENTITY, cause))
    }
}

async fn answer(
    State(slots): State<Arc<Semaphore>>,
    Path(route): Path<String>,
    body: Bytes,
) -> Result<Response, Refusal> {
    let call = Call::new(&route, &body).map_err(|error| {
        let status = match &error {
            BadCall::Unknown(_) => StatusCode::NOT_FOUND,
            // A fault in the route has no line.
            BadCall::Malformed(fault) if fault.is_data() && fault.line() > 0 => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            BadCall::Malformed(_) => StatusCode::BAD_REQUEST,
        };
        (status, error.to_string())
    })?;
    if call.has_progress() {
        return Ok(streamed(slots, call).await?.into_response());
    }
    let media_type = if call.is_picture() {
        "application/octet-stream"
    } else {
        "application/json"
    };
    let reply = Task::start(slots, call, Limits::default())
        .await?
        .finish()
        .await?;
    Ok(([(header::CONTENT_TYPE, media_type)], reply).into_response())
}

/// Lines of progress, then the reply.
async fn streamed(slots: Arc<Semaphore>, call: Call) -> Result<Body, Refusal> {
    let (sender, receiver) = mpsc::unbounded_channel();
    // The channel closes when the work drops its limits.
    let limits =
        Limits::default().on_progress(move |progress| drop(sender.send(json_line(progress))));
    let going = Some((receiver, Task::start(slots, call, limits).await?));
    Ok(Body::from_stream(futures_util::stream::unfold(
        going,
        async |going| {
            let (mut receiver, task) = going?;
            Some(match receiver.recv().await {
                Some(line) => (Ok::<_, Infallible>(line), Some((receiver, task))),
                None => (Ok(task.finish().await.ok()?), None),
            })
        },
    )))
}
