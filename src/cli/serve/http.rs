//! Carries requests to their jobs, within the limits. A job ends when its connection does.

use super::gate::Gate;
use super::jobs::{self, Job, Pace, Reply, Workshop};
use super::{assets, limits};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use std::sync::Arc;
use std::time::Duration;
use sudoku_sat::Cancel;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::timeout;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];
/// What the main thread has, on which the other commands search.
const STACK_BYTES: usize = 8 * limits::MEGABYTE;
const PAUSE_AFTER_A_FAILED_ACCEPT: Duration = Duration::from_millis(100);

type Refusal = (StatusCode, String);

struct Server {
    gate: Gate,
    workshop: Workshop,
    quick_jobs: Arc<Semaphore>,
    searches: Arc<Semaphore>,
}

/// Serves until the process ends.
pub fn serve(
    listener: std::net::TcpListener,
    gate: Gate,
    workshop: Workshop,
) -> anyhow::Result<()> {
    let places = |count| Arc::new(Semaphore::new(count));
    let (quick_jobs, searches) = (places(limits::JOBS), places(limits::JOBS));
    let server = Arc::new(Server { gate, workshop, quick_jobs, searches });
    let connections = places(limits::CONNECTIONS);
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().thread_stack_size(STACK_BYTES).build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        loop {
            let place = connections.clone().acquire_owned().await?;
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(PAUSE_AFTER_A_FAILED_ACCEPT).await;
                continue;
            };
            let server = server.clone();
            tokio::spawn(async move {
                let _ = stream.set_nodelay(true);
                let service = service_fn(|request| server.clone().respond(request));
                // A broken connection is how the page takes back a question, so it is no news.
                let _ = http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(limits::TIME_TO_SEND)
                    .serve_connection(TokioIo::new(stream), service)
                    .await;
                drop(place);
            });
        }
    })
}

impl Server {
    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> hyper::http::Result<Response<Full<Bytes>>> {
        let (status, reply) = match self.route(request).await {
            Ok(reply) => (StatusCode::OK, reply),
            Err((status, message)) => (status, Reply::text(message)),
        };
        let mut response = Response::builder().status(status).header("content-type", reply.kind);
        for (name, value) in HEADERS {
            response = response.header(name, value);
        }
        response.body(reply.bytes.into())
    }

    async fn route(self: Arc<Self>, request: Request<Incoming>) -> Result<Reply, Refusal> {
        let path = self.gate.admit(&request).map_err(|why| (StatusCode::FORBIDDEN, why.into()))?;
        let missing = || (StatusCode::NOT_FOUND, "there is nothing at this address".to_string());
        match *request.method() {
            Method::GET => assets::named(path).ok_or_else(missing),
            Method::POST => {
                let (pace, work) = jobs::named(path).ok_or_else(missing)?;
                self.run(pace, work, read_body(request).await?).await
            }
            _ => Err((StatusCode::METHOD_NOT_ALLOWED, "only GET and POST are served".into())),
        }
    }

    async fn run(
        self: Arc<Self>,
        pace: Pace,
        work: jobs::Work,
        body: Bytes,
    ) -> Result<Reply, Refusal> {
        let queue = match pace {
            Pace::Quick => self.quick_jobs.clone(),
            Pace::Search => self.searches.clone(),
        };
        let Ok(Ok(place)) = timeout(limits::TIME_IN_QUEUE, queue.acquire_owned()).await else {
            let busy = format!("{} jobs are running, which is the limit; stop one", limits::JOBS);
            return Err((StatusCode::SERVICE_UNAVAILABLE, busy));
        };
        let switch = CancelOnDrop(Cancel::new());
        let cancel = switch.0.clone();
        let job = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(&Job { workshop: &self.workshop, body: &body, cancel })
        });
        let unanswered = |message| (StatusCode::UNPROCESSABLE_ENTITY, message);
        match timeout(limits::TIME_FOR_A_JOB + limits::GRACE, job).await {
            Ok(Ok(answer)) => answer.map_err(|error| unanswered(format!("{error:#}"))),
            Ok(Err(panic)) => Err((StatusCode::INTERNAL_SERVER_ERROR, format!("a bug: {panic}"))),
            Err(_) => Err(unanswered(sudoku_sat::Error::timed_out().to_string())),
        }
    }
}

async fn read_body(request: Request<Incoming>) -> Result<Bytes, Refusal> {
    let body = Limited::new(request.into_body(), limits::BODY_BYTES).collect();
    match timeout(limits::TIME_TO_SEND, body).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            let megabytes = limits::BODY_BYTES / limits::MEGABYTE;
            let message = format!("that is over the page's limit of {megabytes} MB");
            Err((StatusCode::PAYLOAD_TOO_LARGE, message))
        }
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, format!("the request broke off: {error}"))),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive".into())),
    }
}

/// hyper drops a request's future when its connection closes, and this with it.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
