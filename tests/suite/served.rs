//! A running server, and requests to it.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::{Desk, Running, line_with};

pub struct Served {
    pub host: String,
    pub token: String,
    pub players_token: String,
    _server: Running,
}

impl Served {
    pub fn start(desk: &Desk) -> Self {
        let server = desk.start("serve --port 0");
        let (first, second) = (line_with(&server.out, ""), line_with(&server.out, "players"));
        let (host, token) = first.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self {
            host: host.to_owned(),
            token: token.to_owned(),
            players_token: second.split_once("token=").unwrap().1.to_owned(),
            _server: server,
        }
    }

    pub fn send(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        send(&self.host, start, headers, body)
    }

    pub fn get(&self, path: &str, query: &str) -> (u16, String) {
        self.send(&format!("GET {path}?token={}&{query}", self.token), "", "")
    }

    pub fn post(&self, path: &str, body: &str) -> (u16, String) {
        self.send(&format!("POST {path}?token={}", self.token), "", body)
    }

    pub fn as_player(&self, method: &str, path: &str) -> (u16, String) {
        self.send(&format!("{method} {path}?token={}", self.players_token), "", "head=1")
    }

    /// The body alone, with the token taken out, since that differs from one server to the next.
    pub fn players_page(&self, path: &str) -> String {
        let (status, reply) = self.as_player("GET", path);
        assert_eq!(status, 200, "{path}");
        reply.split_once("\r\n\r\n").unwrap().1.replace(&self.players_token, "TOKEN")
    }
}

pub fn send(address: &str, start: &str, headers: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let host = if headers.starts_with("Host") { String::new() } else { format!("Host: {address}\r\n") };
    write!(
        stream,
        "{start} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    (reply[9..12].parse().unwrap(), reply)
}
