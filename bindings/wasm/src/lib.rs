//! The page's jobs as a WebAssembly module, which `web/worker.js` runs.
//!
//! Only bytes cross, so there are no generated bindings, and no tool is needed but Rust. The script
//! asks for `request_buffer`, writes a job's name and body there, and calls `answer`. That calls
//! `reply` or `refuse`, whose arguments last only for the call.
#![cfg(target_family = "wasm")]

use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use sudoku_sat::Cancel;
use sudoku_sat::page::{self, Job, MAX_REQUEST_BYTES, Page, Reply};

const TIME_FOR_A_JOB: Duration = Duration::from_secs(60);
const TIME_FOR_A_COMPARED_RUN: Duration = Duration::from_secs(1);

mod host {
    // SAFETY: these only read the module's memory, and WebAssembly checks their types.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub safe fn reply(kind: *const u8, kind_length: usize, bytes: *const u8, length: usize);
        pub safe fn refuse(message: *const u8, length: usize);
    }
}

static REQUEST: Mutex<Vec<u8>> = Mutex::new(Vec::new());

static PAGE: LazyLock<Page> = LazyLock::new(|| {
    // A trap follows, which carries no message.
    std::panic::set_hook(Box::new(|panic| refuse(&format!("a bug: {panic}"))));
    page::set_clock(|| Duration::from_secs_f64(host::milliseconds() / 1000.0));
    Page::new(TIME_FOR_A_JOB, TIME_FOR_A_COMPARED_RUN)
});

/// Makes room for the next request, and tells where it is.
#[unsafe(no_mangle)]
pub extern "C" fn request_buffer(length: usize) -> *mut u8 {
    let mut request = REQUEST.lock().expect("a panic ends the instance");
    *request = vec![0; length];
    request.as_mut_ptr()
}

/// Takes the buffer as the two fonts that a PDF needs.
#[unsafe(no_mangle)]
pub extern "C" fn set_fonts(regular_length: usize) {
    let request = take_request();
    let (regular, bold) = request.split_at(regular_length);
    sudoku_sat::draw::set_fonts(regular, bold);
}

/// Does the job in the buffer, and tells whether this instance now has results in its cache.
#[unsafe(no_mangle)]
pub extern "C" fn answer(name_length: usize) -> bool {
    let request = take_request();
    let (name, body) = request.split_at(name_length);
    match run(&String::from_utf8_lossy(name), body) {
        Ok(Reply { media_type, bytes, .. }) => {
            host::reply(media_type.as_ptr(), media_type.len(), bytes.as_ptr(), bytes.len());
        }
        Err(message) => refuse(&message),
    }
    PAGE.has_cached()
}

fn take_request() -> Vec<u8> {
    std::mem::take(&mut REQUEST.lock().expect("a panic ends the instance"))
}

fn run(name: &str, body: &[u8]) -> Result<Reply, String> {
    let job = Job::named(name).ok_or_else(|| format!("there is no job named {name}"))?;
    if body.len() > MAX_REQUEST_BYTES {
        return Err(format!("that is over the page's limit of {} MB", MAX_REQUEST_BYTES >> 20));
    }
    // Nothing reaches a worker while it runs, so the script stops a job by ending its worker.
    PAGE.answer(job, body, &Cancel::new()).map_err(|error| error.to_string())
}

fn refuse(message: &str) {
    host::refuse(message.as_ptr(), message.len());
}
