//! Who may come in. Every request needs a token, and must not have come by way of another site.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use subtle::ConstantTimeEq;

use super::Addresses;
use super::request::{Reply, Request};
use crate::campaign::Audience;

pub(super) struct Guard {
    /// As it was given, which may be a name.
    host: String,
    address: SocketAddr,
    game_master: String,
    players: String,
}

impl Guard {
    pub fn new(host: &str, address: SocketAddr) -> Self {
        let token = || format!("{:032x}", rand::random::<u128>());
        Self { host: host.to_lowercase(), address, game_master: token(), players: token() }
    }

    pub fn addresses(&self) -> Addresses {
        let at = |ip: IpAddr| SocketAddr::new(ip, self.address.port());
        let is_everywhere = self.address.ip().is_unspecified();
        let own = if is_everywhere { at(Ipv4Addr::LOCALHOST.into()) } else { self.address };
        let interfaces = is_everywhere.then(if_addrs::get_if_addrs).and_then(Result::ok).unwrap_or_default();
        let outward =
            interfaces.iter().map(if_addrs::Interface::ip).filter(|ip| ip.is_ipv4() && !ip.is_loopback()).map(at);
        Addresses {
            game_master: format!("http://{own}/?token={}", self.game_master),
            players: outward
                .chain([own])
                .map(|address| format!("http://{address}/players?token={}", self.players))
                .collect(),
        }
    }

    /// A name that somebody else controls could be pointed at this machine, so only our own pass.
    fn is_own(&self, host: &str) -> bool {
        let name = host
            .rsplit_once(':')
            .filter(|(_, port)| port.parse::<u16>().is_ok())
            .map_or(host, |(name, _)| name)
            .to_lowercase();
        let ip = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name == "localhost"
            || name == self.host
            || ip.is_ok_and(|ip| ip.is_loopback() || !self.address.ip().is_loopback())
    }

    pub fn admit(&self, method: &Method, uri: &Uri, headers: &HeaderMap, body: &[u8]) -> Result<Request, Reply> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header(header::HOST).filter(|host| self.is_own(host));
        let host =
            host.ok_or_else(|| Reply::plain(StatusCode::FORBIDDEN, "This server does not answer to that name."))?;
        if header(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err(Reply::plain(StatusCode::FORBIDDEN, "Requests from other sites are refused."));
        }
        let query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).into_owned();
        let (tokens, mut fields): (Vec<_>, Vec<_>) = query.partition(|(name, _)| name == "token");
        let token = tokens.into_iter().next().unwrap_or_default().1;
        let known = [(&self.game_master, Audience::GameMaster), (&self.players, Audience::Players)];
        let (_, audience) =
            known.into_iter().find(|(known, _)| known.as_bytes().ct_eq(token.as_bytes()).into()).ok_or_else(|| {
                Reply::plain(
                    StatusCode::UNAUTHORIZED,
                    "Open the whole address that `jumptape serve` printed, with its token.",
                )
            })?;
        if ![Method::GET, Method::HEAD, Method::POST].contains(method) {
            return Err(Reply::plain(StatusCode::METHOD_NOT_ALLOWED, "Only GET and POST are answered."));
        }
        fields.extend(form_urlencoded::parse(body).into_owned());
        Ok(Request { path: uri.path().to_owned(), is_post: method == Method::POST, token, audience, fields })
    }
}
