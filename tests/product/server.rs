//! A running `serve`, and a client of it over loopback.

use crate::support::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

pub struct Server {
    child: Child,
    pub host: String,
    pub token: String,
}

impl Server {
    /// Starts in the folder, and keeps its state there.
    pub fn start(folder: &Folder, arguments: &str) -> Server {
        let mut command = tool(&format!("serve {arguments}"));
        command.current_dir(folder.path()).env("XDG_STATE_HOME", folder.path());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let mut server = Server { child, host: String::new(), token: String::new() };
        let address = line.strip_prefix("http://").and_then(|it| it.strip_suffix("/\n"));
        let (host, token) = address.and_then(|it| it.split_once('/')).expect(&line);
        assert!(host.starts_with("127.0.0.1:"), "{line}");
        server.host = host.into();
        server.token = token.into();
        server
    }

    pub fn send(&self, start: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let head = format!(
            "{start} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        );
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    pub fn begin(&self, job: &str, body: impl AsRef<[u8]>) -> TcpStream {
        let start = format!("POST /{}/{job}", self.token);
        self.send(&start, &format!("Host: {}", self.host), body.as_ref())
    }

    pub fn get(&self, path: &str) -> Response {
        Response::of(self.send(&format!("GET {path}"), &format!("Host: {}", self.host), b""))
    }

    pub fn post(&self, job: &str, body: impl AsRef<[u8]>) -> Response {
        Response::of(self.begin(job, body))
    }

    #[track_caller]
    pub fn ask(&self, job: &str, body: Value) -> Value {
        let response = self.post(job, body.to_string());
        serde_json::from_str(&response.is(200, "").body).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, job: &str, body: Value, words: &str) {
        self.post(job, body.to_string()).is(422, words);
    }

    #[track_caller]
    pub fn save(&self, ticket: &Value, text: &str) -> Value {
        self.ask("save", json!({ "ticket": ticket, "text": puzzle(text).to_json() }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Debug)]
pub struct Response {
    pub head: String,
    pub body: String,
}

impl Response {
    pub fn of(mut stream: TcpStream) -> Response {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { head: head.into(), body: body.into() }
    }

    #[track_caller]
    pub fn is(self, status: u16, words: &str) -> Response {
        let has_status = self.head.starts_with(&format!("HTTP/1.1 {status} "));
        assert!(has_status && self.body.contains(words), "expected {status} {words:?}: {self:?}");
        self
    }
}

/// A puzzle as the page sends it.
pub fn stored(text: &str) -> Value {
    serde_json::from_str(&puzzle(text).to_json()).unwrap()
}
