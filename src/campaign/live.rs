//! Rules that follow their files. Each reload builds the rules afresh, and they take over only
//! if every script loads; otherwise the last good rules stay.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::folder::Folder;
use super::game::Game;
use super::selection::Selection;
use crate::pack::{Override, Rules, Watcher, fingerprint};
use crate::script::Host;
use crate::{Error, Result};

#[derive(Debug)]
pub enum Reload {
    Unchanged,
    Loaded,
    Broken(Error),
}

struct LiveState {
    fingerprint: Option<u64>,
    good: Option<Arc<Rules>>,
    broken: Option<Error>,
}

pub struct Live {
    pub selection: Selection,
    roots: Vec<PathBuf>,
    state: Mutex<LiveState>,
}

impl Live {
    /// Nothing is loaded until the first [`Self::refresh`].
    pub fn new(selection: Selection) -> Self {
        let roots = selection.library().roots().cloned().collect();
        Self { selection, roots, state: Mutex::new(LiveState { fingerprint: None, good: None, broken: None }) }
    }

    /// Start this before the first refresh, so that no save falls between the two.
    pub fn watcher(&self) -> Result<Watcher> {
        Watcher::new(self.roots.clone())
    }

    fn state(&self) -> MutexGuard<'_, LiveState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reloads if any file's contents have changed.
    pub fn refresh(&self) -> Reload {
        let mut state = self.state();
        let mut seen = self.fingerprint();
        if state.fingerprint == Some(seen) {
            return Reload::Unchanged;
        }
        // A save in the middle of loading could mix old files with new, so go round until none is.
        let loaded = loop {
            let loaded = self.load();
            let after_loading = self.fingerprint();
            if after_loading == seen {
                break loaded;
            }
            seen = after_loading;
        };
        state.fingerprint = Some(seen);
        state.broken = loaded.as_ref().err().cloned();
        match loaded {
            Ok(rules) => {
                state.good = Some(rules);
                Reload::Loaded
            }
            Err(error) => Reload::Broken(error),
        }
    }

    fn fingerprint(&self) -> u64 {
        let mut maps = self.selection.maps.clone();
        if let Some(Ok(config)) = self.selection.folder.as_ref().map(Folder::config) {
            maps.extend(config.maps.into_iter().map(|map| map.path));
        }
        fingerprint(&self.roots, &maps)
    }

    fn load(&self) -> Result<Arc<Rules>> {
        let rules = Arc::new(Rules::load(&self.selection.recipe()?)?);
        Host::new(rules.clone())?.load_all()?;
        Ok(rules)
    }

    /// What is wrong with the files as they are now, if anything.
    pub fn broken(&self) -> Option<Error> {
        self.state().broken.clone()
    }

    /// Changes whenever the files do.
    pub fn version(&self) -> u64 {
        self.state().fingerprint.unwrap_or_default()
    }

    /// The last good rules.
    pub fn rules(&self) -> Result<Arc<Rules>> {
        let state = self.state();
        state.good.clone().ok_or_else(|| state.broken.clone().unwrap_or_else(Error::abandoned))
    }

    /// A game under the last good rules.
    pub fn game(&self, overrides: &[Override]) -> Result<Game> {
        Game::with_rules(self.rules()?.with_overrides(overrides)?, self.selection.clone())
    }
}
