//! The playground's server: its routes, and the guards that keep a web page or a bad request from doing harm.

mod document;
mod gallery;
mod work;

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Json, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinHandle;

pub use self::document::{Document, Kind};
use crate::Limits;
use crate::draw::Format;

pub const LARGEST_BODY: usize = 1 << 20;
const MOST_SOLVES: usize = 4;

/// No file is ever read from disk.
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

const POLICY: &str = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

type Refusal = (StatusCode, String);

pub fn serve(listener: std::net::TcpListener) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let router = Router::new()
        .route("/", get(async || page_file("index.html")))
        .route("/{name}", get(async |Path(name): Path<String>| page_file(&name)))
        .route("/api/gallery", get(async || Json(gallery::gallery())))
        .route("/api/read/{job}", post(read))
        .route("/api/solve", post(solve))
        .route("/api/draw/{format}", post(draw))
        .route("/api/make", post(make));
    let guarded = router.layer(DefaultBodyLimit::max(LARGEST_BODY)).layer(middleware::from_fn_with_state(port, guard));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        axum::serve(
            tokio::net::TcpListener::from_std(listener)?,
            guarded.with_state(Arc::new(Semaphore::new(MOST_SOLVES))),
        )
        .await
    })
}

fn page_file(name: &str) -> Response {
    match PAGE.get_file(name).zip(MEDIA_TYPES.iter().find(|(extension, _)| name.ends_with(extension))) {
        Some((file, &(_, media_type))) => ([(header::CONTENT_TYPE, media_type)], file.contents()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Another site's page can aim a browser at this port, but it cannot hide its own name.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let is_named = |host: &&str| {
            *value == format!("{scheme}{host}:{port}") || (port == 80 && *value == format!("{scheme}{host}"))
        };
        ["127.0.0.1", "localhost"].iter().any(is_named)
    };
    let (host, origin) = (request.headers().get(header::HOST), request.headers().get(header::ORIGIN));
    if !host.is_some_and(|host| is_ours(host, "")) || origin.is_some_and(|origin| !is_ours(origin, "http://")) {
        return (StatusCode::FORBIDDEN, "the playground answers only its own page").into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, next.run(request).await).into_response()
}

/// Work on a thread of its own. Dropping this, as happens when the client goes away, stops the work.
struct Task<T> {
    result: JoinHandle<T>,
    is_cancelled: Arc<AtomicBool>,
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T: Send + 'static> Task<T> {
    async fn start(
        slots: Arc<Semaphore>,
        seconds: u64,
        work: impl FnOnce(Limits) -> T + Send + 'static,
    ) -> Result<Self, Refusal> {
        // A solve that a newer one has just cancelled needs a moment to let go of its slot.
        let Ok(Ok(slot)) = tokio::time::timeout(Duration::from_secs(1), slots.acquire_owned()).await else {
            return Err((
                StatusCode::SERVICE_UNAVAILABLE,
                format!("{MOST_SOLVES} puzzles are being solved already: stop one, or wait"),
            ));
        };
        let is_cancelled = Arc::<AtomicBool>::default();
        let memory = (Limits::default().memory_bytes() / MOST_SOLVES as u64).min(1 << 30);
        let limits =
            Limits::default().time(Duration::from_secs(seconds)).memory(memory).cancel_on(is_cancelled.clone());
        let result = tokio::task::spawn_blocking(move || (work(limits), slot).0);
        Ok(Self { result, is_cancelled })
    }
}

impl<T> Task<Result<T, String>> {
    async fn finish(mut self) -> Result<T, Refusal> {
        let result = (&mut self.result)
            .await
            .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "the solver failed: that is a bug".into()))?;
        result.map_err(|cause| (StatusCode::UNPROCESSABLE_ENTITY, cause))
    }
}

async fn read(
    State(slots): State<Arc<Semaphore>>,
    Path(job): Path<Kind>,
    bytes: Bytes,
) -> Result<Json<Document>, Refusal> {
    Task::start(slots, 1, move |_| Document::read_any(&bytes, job).map_err(|error| error.to_string()))
        .await?
        .finish()
        .await
        .map(Json)
}

/// Streams lines of progress, then the reply.
async fn solve(State(slots): State<Arc<Semaphore>>, Json(document): Json<Document>) -> Result<Body, Refusal> {
    let (sender, receiver) = mpsc::unbounded_channel::<Vec<u8>>();
    let task = Task::start(slots, 60, move |limits| {
        let reports = sender.clone();
        let limits = limits.on_progress(move |progress| drop(reports.send(work::json_line(progress))));
        sender.send(work::solve(&document, &limits)).ok();
    });
    let lines = futures_util::stream::unfold((receiver, task.await?), async |(mut receiver, task)| {
        Some((Ok::<_, Infallible>(receiver.recv().await?), (receiver, task)))
    });
    Ok(Body::from_stream(lines))
}

async fn draw(
    State(slots): State<Arc<Semaphore>>,
    Path(extension): Path<String>,
    Json(document): Json<Document>,
) -> Result<Vec<u8>, Refusal> {
    let format =
        Format::from_extension(&extension).ok_or((StatusCode::NOT_FOUND, "the formats are svg, png and gif".into()))?;
    Task::start(slots, 10, move |limits| work::draw(&document, format, &limits)).await?.finish().await
}

async fn make(
    State(slots): State<Arc<Semaphore>>,
    Json(order): Json<work::Request>,
) -> Result<Json<Document>, Refusal> {
    Task::start(slots, 5, move |limits| work::make(&order, &limits)).await?.finish().await.map(Json)
}
