//! `serve`: a page in the browser, and the local server behind it.
//!
//! `http` carries requests, and `gate` refuses those of strangers. The library's `page` answers the
//! rest, except those about `saving` work in the `store`. The folder `web` is what the browser runs.

mod assets;
mod gate;
mod http;
mod limits;
mod saving;
mod store;

use crate::cli::exit::Exit;
use crate::cli::input::{ReadArgs, Source};
use crate::cli::system::{files, terminal};
use anyhow::Context;
use gate::Gate;
use saving::Autosave;
use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use store::Store;
use sudoku_sat::page::Opened;

const EXAMPLES: &str = "\
Examples:
  sudoku-sat serve
  sudoku-sat serve puzzles/killer.json --port 8080

The first line of output is the address of the page. Whoever has it can use the page, until Ctrl-C.
Work is saved in $XDG_STATE_HOME/sudoku-sat, or else in ~/.local/state/sudoku-sat.";

/// Set, play and study puzzles on a page in the browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A puzzle to start from, which is never overwritten [default: your latest work]
    #[arg(value_name = "FILE", conflicts_with = "demo")]
    file: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let file = self.opened_file()?;
        let listener = listen(self.port)?;
        let gate = Gate::new(listener.local_addr()?.port())?;
        let store = Store::in_state_directory();
        terminal::clean_up_on_signal(|| {});
        terminal::say(gate.address());
        if std::io::stdout().is_terminal() {
            terminal::note("serving until Ctrl-C");
            if !self.no_open
                && let Err(error) = open_browser(&store, &gate.address())
            {
                terminal::note(format_args!("open that address in a browser ({error:#})"));
            }
        }
        http::serve(listener, gate, Autosave { store, file }).context("the server failed")?;
        Ok(Exit::Yes)
    }

    fn opened_file(&self) -> anyhow::Result<Option<Opened>> {
        let Some(source) = self.file.as_deref().map(Source::named).or(self.read.demo()) else {
            return Ok(None);
        };
        if let Some(path) = source.path() {
            files::protect(path);
        }
        Ok(Some(Opened::first_of(&source.name, source.reader(self.read.options()))?))
    }
}

fn listen(port: u16) -> anyhow::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
        std::io::ErrorKind::AddrInUse => {
            anyhow::anyhow!("port {port} is in use; choose another, or --port 0 for a free one")
        }
        _ => anyhow::anyhow!("cannot listen on port {port}: {error}"),
    })
}

/// Other users can read a program's arguments, so the browser gets the address by a private file.
fn open_browser(store: &Store, address: &str) -> anyhow::Result<()> {
    let forwarder = format!(
        "<!doctype html>\n<title>sudoku-sat</title>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={address}\">\n"
    );
    let path = store.put("open.html", forwarder.as_bytes())?;
    open::that_detached(path).context("cannot start one")
}
