//! The standard streams and signals. Closed pipes are settled here, and nowhere else.

use super::{drafts, lock};
use crate::cli::exit::Exit;
use crate::prose::printable;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::{LazyLock, Mutex, Once};
use std::time::Duration;

/// Output is held for at most this long, or until it fills a pipe, to spare system calls.
const MAX_HOLD: Duration = Duration::from_millis(50);
const MAX_BYTES_HELD: usize = 1 << 16;

/// What [`print_soon`] has been given, and has not yet written.
static HELD: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Standard output. A failure to write ends the run, quietly if the reader has just gone away.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        print(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes to standard output at once.
pub fn print(bytes: impl AsRef<[u8]>) {
    let mut held = lock(&HELD);
    write_out(&held);
    held.clear();
    write_out(bytes.as_ref());
}

/// Whether [`print_soon`] may be used. A screen is shared with the progress bar, so it may not
/// be written to at just any moment.
pub fn can_hold_output() -> bool {
    static HAS_TIMER: LazyLock<bool> = LazyLock::new(|| {
        let timer = || loop {
            std::thread::sleep(MAX_HOLD);
            print("");
        };
        !io::stdout().is_terminal() && std::thread::Builder::new().spawn(timer).is_ok()
    });
    *HAS_TIMER
}

/// Writes to standard output within a moment, or with the next [`print`].
pub fn print_soon(bytes: &[u8]) {
    let mut held = lock(&HELD);
    held.extend(bytes);
    if held.len() >= MAX_BYTES_HELD {
        write_out(&held);
        held.clear();
    }
}

fn write_out(bytes: &[u8]) {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => exit(Exit::Yes),
        Err(error) => {
            note(format_args!("cannot write the output: {error}"));
            exit(Exit::BadInput)
        }
    }
}

/// Writes a line or more, which may quote the user's own text, to standard output.
pub fn say(line: impl Display) {
    print(printable_lines(&format!("{line}\n")));
}

/// Writes a line of JSON to standard output.
pub fn say_json(value: &impl serde::Serialize) {
    say(serde_json::to_string(value).expect("the keys are strings"));
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn note(line: impl Display) {
    print_aside(&format!("sudoku-sat: {line}\n"));
}

/// Writes text to standard error, with no prefix.
pub fn print_aside(text: &str) {
    let _ = io::stderr().write_all(printable_lines(text).as_bytes());
}

fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(printable)).join("\n")
}

/// The next line of a dialogue, or `None` when the input has ended.
pub fn ask(prompt: &str) -> io::Result<Option<String>> {
    const MAX_BYTES: u64 = 1 << 16;
    print(prompt);
    let mut line = Vec::new();
    let length = io::stdin().lock().take(MAX_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_BYTES {
        return Err(io::Error::other("a command is over the length limit of 64 KiB"));
    } else if length == 0 || !io::stdin().is_terminal() {
        // No terminal has echoed the end of the line.
        print("\n");
    }
    let line = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// Ends any solvers, removes any half-written files, and exits.
pub fn exit(exit: Exit) -> ! {
    sudoku_sat::ExternalSolver::end_all();
    drafts::remove_all();
    std::process::exit(exit.code().into())
}

/// On Ctrl-C or a request to terminate, runs `restore` and then [`exit`]. The first call counts.
pub fn clean_up_on_signal(restore: fn()) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let clean_up = move || {
            restore();
            exit(Exit::Interrupted)
        };
        if let Err(error) = on_signal(clean_up) {
            note(format_args!("warning: cannot watch for Ctrl-C: {error}"));
        }
    });
}

#[cfg(unix)]
fn on_signal(action: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    // Under `nohup` no stream is a terminal, and a hang-up must stay ignored.
    if io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    let wait = move || {
        if signals.forever().next().is_some() {
            action();
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

#[cfg(not(unix))]
fn on_signal(action: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(action).map_err(io::Error::other)
}

/// Whether standard input has had nothing to give for a moment.
#[cfg(unix)]
pub fn stdin_is_idle() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let moment = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&moment)) == Ok(0)
}

#[cfg(not(unix))]
pub fn stdin_is_idle() -> bool {
    io::stdin().is_terminal()
}
