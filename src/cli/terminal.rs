//! The standard streams and signals. Closed pipes are settled here, and nowhere else.

use super::{Status, files};
use crate::prose::printable;
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Output is held for at most this long, or until it fills a pipe, to spare system calls.
const MAX_HOLD: Duration = Duration::from_millis(50);
const MAX_BYTES_HELD: usize = 1 << 16;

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
    let mut held = held_output();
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
    let mut held = held_output();
    held.extend(bytes);
    if held.len() >= MAX_BYTES_HELD {
        write_out(&held);
        held.clear();
    }
}

fn held_output() -> MutexGuard<'static, Vec<u8>> {
    static HELD: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_out(bytes: &[u8]) {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => exit(Status::Yes.code()),
        Err(error) => {
            note(format_args!("cannot write the output: {error}"));
            exit(Status::BadInput.code())
        }
    }
}

/// Writes a line or more, which may quote the user's own text, to standard output.
pub fn say(line: impl Display) {
    print(printable_lines(&format!("{line}\n")));
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn note(line: impl Display) {
    print_aside(&format!("sudoku-sat: {line}\n"));
}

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
pub fn exit(code: u8) -> ! {
    sudoku_sat::ExternalSolver::end_all();
    files::remove_drafts();
    std::process::exit(code.into())
}

/// On Ctrl-C or a request to terminate, runs `restore` and then [`exit`]. The first call counts.
pub fn clean_up_on_signal(restore: fn()) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let clean_up = move || {
            restore();
            exit(INTERRUPTED)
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

/// A progress bar on standard error, if that is a terminal. It clears itself when dropped.
pub struct Progress {
    bar: Option<ProgressBar>,
    pub puzzles: usize,
}

impl Progress {
    /// `total` is the amount of work, in any unit, if that is known.
    pub fn new(total: Option<u64>) -> Progress {
        let bar = io::stderr().is_terminal().then(|| {
            let template = match total {
                Some(_) => "{bar:30} {percent}%  {msg}  {eta} left",
                None => "{spinner} {msg}",
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            ProgressBar::new(total.unwrap_or(0)).with_style(style)
        });
        Progress { bar, puzzles: 0 }
    }

    pub fn advance(&mut self, work: u64, puzzles: usize) {
        self.puzzles += puzzles;
        if let Some(bar) = self.bar.as_ref().filter(|_| self.puzzles > 1) {
            bar.set_message(format!("{} puzzles", crate::prose::thousands(self.puzzles as u64)));
            bar.inc(work);
        }
    }

    /// Takes the bar off the screen while something else is written.
    pub fn aside(&self, write: impl FnOnce()) {
        match self.bar.as_ref().filter(|_| self.puzzles > 1) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.as_ref().filter(|_| self.puzzles > 1) {
            bar.finish_and_clear();
        }
    }
}
