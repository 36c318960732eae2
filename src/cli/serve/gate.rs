//! Who may speak to the server: a browser at our own address, which holds the token.

use anyhow::anyhow;
use hyper::Request;
use hyper::header::{HOST, ORIGIN};

pub struct Gate {
    port: u16,
    token: String,
}

impl Gate {
    pub fn new(port: u16) -> anyhow::Result<Gate> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Gate { port, token: format!("{:032x}", u128::from_le_bytes(random)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The path after the token, or why the request is refused.
    pub fn admit<'a, B>(&self, request: &'a Request<B>) -> Result<&'a str, &'static str> {
        // Another site can point its own name at 127.0.0.1, but its requests still bear that name.
        let host = request.headers().get(HOST).and_then(|host| host.to_str().ok());
        let host = host.filter(|host| self.is_own(host)).ok_or("the Host is not this server")?;
        let own_origin = format!("http://{host}");
        if request.headers().get_all(ORIGIN).iter().any(|origin| origin != &own_origin) {
            return Err("the Origin is not this server");
        }
        let path = request.uri().path().strip_prefix('/').unwrap_or_default();
        match path.split_once('/') {
            Some((token, rest)) if self.is_token(token) => Ok(rest),
            _ => Err("use the whole address that sudoku-sat serve printed, with its final slash"),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    /// Looks at every byte, so that the time taken does not tell how many were right.
    fn is_token(&self, text: &str) -> bool {
        let pairs = text.bytes().zip(self.token.bytes());
        let difference = pairs.fold(0, |bits, (a, b)| std::hint::black_box(bits | (a ^ b)));
        text.len() == self.token.len() && difference == 0
    }
}
