//! The game master's screen: the campaign as local web pages. Like the command line, it only
//! parses, calls the library and renders. Pages are made here, with all text escaped as it goes
//! in, and a small script keeps them fresh.

mod actions;
mod assets;
mod guard;
mod reply;
mod request;
mod screen;
mod views;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;

use crate::campaign::{Audience, Selection};
use crate::{Result, error};
pub use guard::Addresses;
use guard::Guard;
use reply::Reply;
use request::Request;
use screen::{Screen, Versions};

/// How long a page's question of whether anything has changed is held open.
const LONG_POLL: Duration = Duration::from_secs(25);
/// How many odds and forecasts are worked on at once. The rest wait, and hold up nothing else.
const HEAVY_JOBS: usize = 4;
const STACK_BYTES: usize = 16 << 20;

/// A page may load nothing from elsewhere, and run no script that is written into it.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const SAFETY_HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Server {
    pub addresses: Addresses,
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    guard: Guard,
    screen: Arc<Screen>,
    heavy_jobs: Arc<Semaphore>,
}

impl Server {
    pub fn bind(selection: Selection, host: &str, port: u16) -> Result<Self> {
        if selection.folder.is_some() && (selection.stack.is_some() || !selection.maps.is_empty()) {
            return Err(error!("under --rules or --map nothing would be saved")
                .hint("leave them out; the Lab compares rules, and `rules use` swaps them"));
        }
        let cannot_listen = |cause| {
            error!("cannot listen on {host}:{port}: {cause}")
                .hint("choose another with --port N, or any free one with --port 0")
        };
        let listener = TcpListener::bind((host, port)).map_err(cannot_listen)?;
        listener.set_nonblocking(true).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;

        let guard = Guard::new(host, address);
        let addresses = guard.addresses();
        let screen = Screen::new(selection, addresses.players.clone())?;
        let heavy_jobs = Arc::new(Semaphore::new(HEAVY_JOBS));
        Ok(Self { addresses, listener, shared: Arc::new(Shared { guard, screen, heavy_jobs }) })
    }

    pub fn run(self) -> Result<()> {
        self.serve().map_err(|cause| error!("the server stopped: {cause}"))
    }

    fn serve(self) -> io::Result<()> {
        let app = axum::Router::new().fallback(handle).with_state(self.shared);
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, app).await
        })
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
        Ok(request) => respond_on_a_thread(shared, request).await,
    };
    (SAFETY_HEADERS, reply).into_response()
}

/// Answers once there is something new for this audience to see.
async fn changes(screen: &Screen, request: &Request) -> Reply {
    let mut versions = screen.versions.subscribe();
    let is_new = |versions: &Versions| versions.of(request.audience) != request.field("seen");
    // If the time runs out, the page is told the version that it has, and asks again.
    _ = tokio::time::timeout(LONG_POLL, versions.wait_for(is_new)).await;
    Reply::plain(StatusCode::OK, &screen.version_for(request.audience))
}

/// Scripts and the journal block, which would hold up every other request.
async fn respond_on_a_thread(shared: Arc<Shared>, request: Request) -> Reply {
    let is_heavy = views::HEAVY.contains(&request.path.as_str());
    let permit = if is_heavy { shared.heavy_jobs.clone().acquire_owned().await.ok() } else { None };
    let work = move || {
        let _held_until_done = permit;
        respond(&shared.screen, &request)
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(reply) => reply,
        Err(_) => Reply::plain(StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong."),
    }
}

fn respond(screen: &Arc<Screen>, request: &Request) -> Reply {
    if !request.is_post {
        if let Some(asset) = assets::get(&request.path) {
            return asset;
        }
        if request.path == "/players" {
            return views::players(screen, request);
        }
    }
    match request.audience {
        Audience::Players => Reply::plain(StatusCode::FORBIDDEN, "This address opens only the players' view."),
        Audience::GameMaster if request.is_post => actions::post(screen, request),
        Audience::GameMaster => views::get(screen, request),
    }
}
