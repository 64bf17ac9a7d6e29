//! Who may come in. Every request needs a token, and must not have come by way of another site.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri, header};
use serde::Serialize;
use subtle::ConstantTimeEq;

use super::reply::Reply;
use super::request::Request;
use crate::campaign::Audience;

/// Where to point a browser. Each has its token in it.
#[derive(Clone, Serialize)]
pub struct Addresses {
    pub game_master: String,
    /// One for each way in which this machine can be reached.
    pub players: Vec<String>,
}

pub(super) struct Guard {
    /// As it was given, which may be a name.
    host: String,
    address: SocketAddr,
    game_master_token: String,
    players_token: String,
}

impl Guard {
    pub fn new(host: &str, address: SocketAddr) -> Self {
        Self { host: host.to_lowercase(), address, game_master_token: new_token(), players_token: new_token() }
    }

    pub fn addresses(&self) -> Addresses {
        let port = self.address.port();
        let listens_everywhere = self.address.ip().is_unspecified();
        let own = if listens_everywhere { SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port) } else { self.address };
        let mut for_players = if listens_everywhere { network_addresses(port) } else { Vec::new() };
        for_players.push(own);
        Addresses {
            game_master: format!("http://{own}/?token={}", self.game_master_token),
            players: for_players.iter().map(|at| format!("http://{at}/players?token={}", self.players_token)).collect(),
        }
    }

    pub fn admit(&self, method: &Method, uri: &Uri, headers: &HeaderMap, body: &[u8]) -> Result<Request, Reply> {
        self.check_host_and_origin(headers)?;
        let (token, mut fields) = split_off_token(uri.query().unwrap_or_default());
        let Some(audience) = self.audience_of(&token) else {
            let advice = "Open the whole address that `jumptape serve` printed, with its token.";
            return Err(Reply::plain(StatusCode::UNAUTHORIZED, advice));
        };
        if ![Method::GET, Method::HEAD, Method::POST].contains(method) {
            return Err(Reply::plain(StatusCode::METHOD_NOT_ALLOWED, "Only GET and POST are answered."));
        }
        fields.extend(form_urlencoded::parse(body).into_owned());
        Ok(Request { path: uri.path().to_owned(), is_post: method == Method::POST, token, audience, fields })
    }

    fn check_host_and_origin(&self, headers: &HeaderMap) -> Result<(), Reply> {
        let host = match header_text(headers, header::HOST) {
            Some(host) if self.is_own(host) => host,
            _ => return Err(Reply::plain(StatusCode::FORBIDDEN, "This server does not answer to that name.")),
        };
        if let Some(origin) = header_text(headers, header::ORIGIN)
            && origin.strip_prefix("http://") != Some(host)
        {
            return Err(Reply::plain(StatusCode::FORBIDDEN, "Requests from other sites are refused."));
        }
        Ok(())
    }

    /// Why check the name that we were reached by? Another site could point a name of its own at this
    /// machine, and the browser would then let that site read our pages. It cannot do that with a bare address.
    fn is_own(&self, host: &str) -> bool {
        let name = without_port(host).to_lowercase();
        if name == "localhost" || name == self.host {
            return true;
        }
        let Ok(ip) = name.trim_matches(['[', ']']).parse::<IpAddr>() else { return false };
        let is_open_to_the_network = !self.address.ip().is_loopback();
        ip.is_loopback() || is_open_to_the_network
    }

    fn audience_of(&self, token: &str) -> Option<Audience> {
        if is_same_token(token, &self.game_master_token) {
            Some(Audience::GameMaster)
        } else if is_same_token(token, &self.players_token) {
            Some(Audience::Players)
        } else {
            None
        }
    }
}

fn new_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Takes as long however much of a guess is right, so that timing it gives nothing away.
fn is_same_token(given: &str, known: &str) -> bool {
    known.as_bytes().ct_eq(given.as_bytes()).into()
}

/// The addresses at which other machines may be able to reach this one.
fn network_addresses(port: u16) -> Vec<SocketAddr> {
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        let ip = interface.ip();
        if ip.is_ipv4() && !ip.is_loopback() {
            addresses.push(SocketAddr::new(ip, port));
        }
    }
    addresses
}

/// A header that is not text counts as empty rather than as absent, so that it fails any check.
fn header_text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    Some(headers.get(name)?.to_str().unwrap_or_default())
}

fn without_port(host: &str) -> &str {
    match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    }
}

/// A query's first token, which is empty if there is none, and its other fields.
fn split_off_token(query: &str) -> (String, Vec<(String, String)>) {
    let mut token = None;
    let mut fields = Vec::new();
    for (name, value) in form_urlencoded::parse(query.as_bytes()).into_owned() {
        if name != "token" {
            fields.push((name, value));
        } else if token.is_none() {
            token = Some(value);
        }
    }
    (token.unwrap_or_default(), fields)
}
