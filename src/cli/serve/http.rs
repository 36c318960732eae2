//! Carries requests to their jobs, within the limits. A job ends when its connection does.

use super::gate::Gate;
use super::saving::Autosave;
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
use sudoku_sat::page::{Job, MAX_REQUEST_BYTES, Page, Reply};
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

type HttpError = (StatusCode, String);

/// What a POST can ask for.
enum Endpoint {
    Ping,
    Start,
    Load,
    Save,
    Delete,
    Works,
    Job(Job),
}

impl Endpoint {
    fn named(name: &str) -> Option<Endpoint> {
        match name {
            "ping" => Some(Endpoint::Ping),
            "start" => Some(Endpoint::Start),
            "load" => Some(Endpoint::Load),
            "save" => Some(Endpoint::Save),
            "delete" => Some(Endpoint::Delete),
            "works" => Some(Endpoint::Works),
            _ => Job::named(name).map(Endpoint::Job),
        }
    }
}

struct Server {
    gate: Gate,
    page: Page,
    autosave: Autosave,
    quick_jobs: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    threads: Arc<Semaphore>,
}

/// Serves until the process ends.
pub fn serve(
    listener: std::net::TcpListener,
    gate: Gate,
    autosave: Autosave,
) -> anyhow::Result<()> {
    let places = |count| Arc::new(Semaphore::new(count));
    let server = Arc::new(Server {
        gate,
        page: Page::new(limits::TIME_FOR_A_JOB, limits::TIME_FOR_A_COMPARED_RUN),
        autosave,
        quick_jobs: places(limits::JOBS),
        searches: places(limits::JOBS),
        threads: places(limits::THREADS),
    });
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
            Err((status, message)) => {
                (status, Reply::new("text/plain; charset=utf-8", message.into()))
            }
        };
        let mut response =
            Response::builder().status(status).header("content-type", reply.media_type);
        for (name, value) in HEADERS {
            response = response.header(name, value);
        }
        response.body(reply.bytes.into())
    }

    async fn route(self: Arc<Self>, request: Request<Incoming>) -> Result<Reply, HttpError> {
        let path = self.gate.admit(&request).map_err(|why| (StatusCode::FORBIDDEN, why.into()))?;
        let missing = || (StatusCode::NOT_FOUND, "there is nothing at this address".to_string());
        match *request.method() {
            Method::GET => assets::named(path).ok_or_else(missing),
            Method::POST => {
                let endpoint = Endpoint::named(path).ok_or_else(missing)?;
                self.run(endpoint, read_body(request).await?).await
            }
            _ => Err((StatusCode::METHOD_NOT_ALLOWED, "only GET and POST are served".into())),
        }
    }

    async fn run(self: Arc<Self>, endpoint: Endpoint, body: Bytes) -> Result<Reply, HttpError> {
        let queue = match endpoint {
            Endpoint::Job(job) if job.is_search() => self.searches.clone(),
            _ => self.quick_jobs.clone(),
        };
        // The place in the queue goes with the request, so a job that is slow to stop holds up nobody.
        let admission = async {
            let place = queue.acquire().await?;
            self.threads.clone().acquire_owned().await.map(|thread| (place, thread))
        };
        let Ok(Ok((_place, thread))) = timeout(limits::TIME_IN_QUEUE, admission).await else {
            let busy = format!("{} jobs are running, which is the limit; stop one", limits::JOBS);
            return Err((StatusCode::SERVICE_UNAVAILABLE, busy));
        };
        let cancel = Cancel::new();
        let _guard = CancelOnDrop(cancel.clone());
        let job = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            self.answer(endpoint, &body, &cancel)
        });
        let unanswered = |message| (StatusCode::UNPROCESSABLE_ENTITY, message);
        match timeout(limits::TIME_FOR_A_JOB + limits::GRACE, job).await {
            Ok(Ok(answer)) => answer.map_err(|error| unanswered(format!("{error:#}"))),
            Ok(Err(panic)) => Err((StatusCode::INTERNAL_SERVER_ERROR, format!("a bug: {panic}"))),
            Err(_) => Err(unanswered(sudoku_sat::Error::timed_out().to_string())),
        }
    }

    fn answer(&self, endpoint: Endpoint, body: &[u8], cancel: &Cancel) -> anyhow::Result<Reply> {
        match endpoint {
            Endpoint::Ping => Ok(Reply::new("application/json", "{}".into())),
            Endpoint::Start => self.autosave.start(),
            Endpoint::Load => self.autosave.load(body),
            Endpoint::Delete => self.autosave.delete(body),
            Endpoint::Save => self.autosave.save(body),
            Endpoint::Works => self.autosave.list(),
            Endpoint::Job(job) => Ok(self.page.answer(job, body, cancel)?),
        }
    }
}

async fn read_body(request: Request<Incoming>) -> Result<Bytes, HttpError> {
    let body = Limited::new(request.into_body(), MAX_REQUEST_BYTES).collect();
    match timeout(limits::TIME_TO_SEND, body).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            let megabytes = MAX_REQUEST_BYTES / limits::MEGABYTE;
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
