//! The campaign that is on the screen, and what tells pages that it has changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use tokio::sync::watch;

use crate::campaign::{Audience, Folder, Game, Journal, Live, PublicEntry, Selection};
use crate::ledger::CASH;
use crate::{Error, Result, error};

/// How many entries a page's log shows.
pub(super) const LOG_LENGTH: usize = 25;
pub(super) const PLAYERS_LEDGER_LINES: usize = 20;

/// Each changes when there is something new for that audience to see. The players' must not
/// stir for a secret entry, or its timing would give it away.
#[derive(Default, PartialEq)]
pub(super) struct Versions {
    game_master: String,
    players: String,
}

impl Versions {
    pub fn of(&self, audience: Audience) -> &str {
        match audience {
            Audience::GameMaster => &self.game_master,
            Audience::Players => &self.players,
        }
    }
}

pub(super) struct Screen {
    /// What the server was started with.
    pub selection: Selection,
    pub players_addresses: Vec<String>,
    pub versions: watch::Sender<Versions>,
    /// Empty until there is a campaign.
    live: OnceLock<Live>,
}

impl Screen {
    pub fn new(selection: Selection, players_addresses: Vec<String>) -> Result<Arc<Self>> {
        let folder = selection.folder.clone();
        let screen =
            Arc::new(Self { selection, players_addresses, versions: watch::Sender::default(), live: OnceLock::new() });
        if let Some(folder) = folder {
            screen.open(folder)?;
        }
        Ok(screen)
    }

    /// Puts a campaign on the screen, and follows its files from then on.
    pub fn open(self: &Arc<Self>, folder: Folder) -> Result<()> {
        let selection = Selection { folder: Some(folder), packs: self.selection.packs.clone(), ..Selection::default() };
        let live = Live::new(selection);
        let mut watcher = live.watcher()?;
        if self.live.set(live).is_err() {
            return Err(already_open());
        }
        self.look_for_changes();
        let screen = self.clone();
        std::thread::spawn(move || {
            loop {
                watcher.wait();
                screen.look_for_changes();
            }
        });
        Ok(())
    }

    pub fn live(&self) -> Option<&Live> {
        self.live.get()
    }

    pub fn game(&self) -> Result<Game> {
        self.live().ok_or_else(Folder::needed)?.game(&[])
    }

    pub fn folder(&self) -> Result<&Folder> {
        self.live().and_then(|live| live.selection.folder.as_ref()).ok_or_else(Folder::needed)
    }

    pub fn journal(&self) -> Result<Journal> {
        Journal::open(self.folder()?)
    }

    pub fn version_for(&self, audience: Audience) -> String {
        self.versions.borrow().of(audience).to_owned()
    }

    /// Reloads the rules if they were saved, and wakes the pages that have something new to show.
    pub fn look_for_changes(&self) {
        let Some(live) = self.live() else { return };
        live.refresh();
        let last_entry = self.journal().and_then(|journal| journal.head()).map_or(0, |head| head.entry);
        let now = Versions {
            game_master: format!("{last_entry}-{:x}", live.version()),
            players: format!("{:x}", self.hash_of_what_players_know().unwrap_or_default()),
        };
        self.versions.send_if_modified(|versions| {
            let has_changed = *versions != now;
            *versions = now;
            has_changed
        });
    }

    fn hash_of_what_players_know(&self) -> Result<u64> {
        self.journal()?.as_known_to(Audience::Players, |known| {
            let log = known.public_log(Some(LOG_LENGTH))?;
            let entries: Vec<_> = log.entries.iter().map(PublicEntry::to_json).collect();
            let statement = known.statement(CASH, Some(PLAYERS_LEDGER_LINES), None)?;
            let place = self.game().ok().map(|game| game.host.place_in(&known.situation));
            let all_they_see = serde_json::to_vec(&(entries, statement, known.situation.clocks, place)).ok();
            let mut hasher = DefaultHasher::new();
            all_they_see.hash(&mut hasher);
            Ok(hasher.finish())
        })
    }
}

pub(super) fn already_open() -> Error {
    error!("a campaign is open already").hint("load the page again")
}
