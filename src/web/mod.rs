//! The game master's screen: the campaign as local web pages. Like the command line, it only
//! parses, calls the library and renders. Pages are made here, with all text escaped as it goes
//! in, and a small script keeps them fresh.

mod actions;
mod guard;
mod request;
mod screen;
mod views;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::sync::Semaphore;

use crate::campaign::{Audience, Selection};
use crate::{Result, error};
use guard::Guard;
use request::{Reply, Request};
use screen::Screen;

/// How long a page's question of whether anything has changed is held open.
const LONG_POLL: Duration = Duration::from_secs(25);
/// How many odds and forecasts are worked on at once. The rest wait, and hold up nothing else.
const HEAVY_JOBS: usize = 4;
const STACK_BYTES: usize = 16 << 20;

const SAFETY: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(Clone, Serialize)]
pub struct Addresses {
    pub game_master: String,
    /// One for each way in which this machine can be reached.
    pub players: Vec<String>,
}

pub struct Server {
    pub addresses: Addresses,
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    guard: Guard,
    screen: Arc<Screen>,
    heavy: Arc<Semaphore>,
}

impl Server {
    pub fn bind(selection: Selection, host: &str, port: u16) -> Result<Self> {
        if selection.folder.is_some() && (selection.stack.is_some() || !selection.maps.is_empty()) {
            return Err(error!("under --rules or --map nothing would be saved")
                .hint("leave them out; the Lab compares rules, and `rules use` swaps them"));
        }
        let failed = |cause| {
            error!("cannot listen on {host}:{port}: {cause}")
                .hint("choose another with --port N, or any free one with --port 0")
        };
        let listener = TcpListener::bind((host, port)).map_err(failed)?;
        let address: SocketAddr =
            listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map_err(failed)?;
        let guard = Guard::new(host, address);
        let addresses = guard.addresses();
        let screen = Screen::new(selection, addresses.players.clone())?;
        Ok(Self {
            addresses,
            listener,
            shared: Arc::new(Shared { guard, screen, heavy: Arc::new(Semaphore::new(HEAVY_JOBS)) }),
        })
    }

    pub fn run(self) -> Result<()> {
        let app = axum::Router::new().fallback(handle).with_state(self.shared);
        let serve = async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(|cause| error!("the server stopped: {cause}"))
    }
}

async fn handle(
    State(shared): State<Arc<Shared>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let reply = match shared.guard.admit(&method, &uri, &headers, &body) {
        Err(refusal) => refusal,
        Ok(request) if request.path == "/changes" => changes(&shared.screen, &request).await,
        Ok(request) => {
            let is_heavy = views::HEAVY.contains(&request.path.as_str());
            let turn = if is_heavy { shared.heavy.clone().acquire_owned().await.ok() } else { None };
            let work = move || {
                let _held_until_done = turn;
                respond(&shared.screen, &request)
            };
            tokio::task::spawn_blocking(work)
                .await
                .unwrap_or_else(|_| Reply::plain(StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong."))
        }
    };
    (SAFETY, reply).into_response()
}

/// Answers once there is something new for this audience to see.
async fn changes(screen: &Screen, request: &Request) -> Reply {
    let mut versions = screen.versions.subscribe();
    let is_new = |versions: &screen::Versions| versions.of(request.audience) != request.field("seen");
    _ = tokio::time::timeout(LONG_POLL, versions.wait_for(is_new)).await;
    Reply::plain(StatusCode::OK, screen.versions.borrow().of(request.audience))
}

const STYLES: &str = concat!(
    include_str!("assets/styles/theme.css"),
    include_str!("assets/styles/navigation.css"),
    include_str!("assets/styles/layout.css"),
    include_str!("assets/styles/figures.css"),
    include_str!("assets/styles/entries.css"),
    include_str!("assets/styles/forms.css"),
    include_str!("assets/styles/charts.css"),
);

fn respond(screen: &Arc<Screen>, request: &Request) -> Reply {
    let asset = |kind, text: &str| Reply { status: StatusCode::OK, kind, body: text.to_owned() };
    match (request.audience, request.is_post, request.path.as_str()) {
        (_, false, "/app.css") => asset("text/css; charset=utf-8", STYLES),
        (_, false, "/app.js") => asset("text/javascript; charset=utf-8", include_str!("assets/app.js")),
        (_, false, "/map.js") => asset("text/javascript; charset=utf-8", include_str!("assets/map.js")),
        (_, false, "/icon.svg") => asset("image/svg+xml", include_str!("assets/icon.svg")),
        (_, false, "/players") => views::players(screen, request),
        (Audience::Players, ..) => Reply::plain(StatusCode::FORBIDDEN, "This address opens only the players' view."),
        (Audience::GameMaster, false, _) => views::get(screen, request),
        (Audience::GameMaster, true, _) => actions::post(screen, request),
    }
}
