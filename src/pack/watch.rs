//! Notices when files are saved. An event is only a hint; contents say whether anything changed.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::LARGEST_FILE;
use super::library::{DATA, SCRIPTS};
use crate::{Result, error};

/// An editor saves in several steps. They are over once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_SAVE: Duration = Duration::from_millis(500);
const FOLDERS: [&str; 3] = [SCRIPTS, DATA, "maps"];

/// Watches folders rather than files, since editors rename new files over old ones.
pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    roots: Vec<PathBuf>,
}

impl Watcher {
    pub fn new(roots: Vec<PathBuf>) -> Result<Self> {
        let failed = |cause: notify::Error| {
            error!("cannot watch for saves: {cause}").hint("close other programs that watch files")
        };
        let (sender, events) = mpsc::channel();
        // By default, reading a file is an event too, and one reload would set off the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(sender, config).map_err(failed)?;
        roots.iter().try_for_each(|root| watcher.watch(root, RecursiveMode::NonRecursive)).map_err(failed)?;
        let mut watcher = Self { watcher, events, roots };
        watcher.follow_folders();
        Ok(watcher)
    }

    /// Sleeps until something has been saved.
    pub fn wait(&mut self) {
        _ = self.events.recv();
        let start = Instant::now();
        while start.elapsed() < LONGEST_SAVE && self.events.recv_timeout(QUIET).is_ok() {}
        self.follow_folders();
    }

    /// A folder may have been made or replaced since the last time; one that is missing is no fault.
    fn follow_folders(&mut self) {
        for folder in self.roots.iter().flat_map(|root| FOLDERS.map(|name| root.join(name))) {
            _ = self.watcher.watch(&folder, RecursiveMode::Recursive);
        }
    }
}

/// Changes whenever a file that rules are loaded from does.
pub fn fingerprint(roots: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for root in roots {
        add_folder(root, 0, &mut hasher);
        FOLDERS.iter().for_each(|name| add_folder(&root.join(name), 2, &mut hasher));
    }
    hasher.finish()
}

fn add_folder(folder: &Path, depth: usize, hasher: &mut impl Hasher) {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(about) = fs::metadata(&path).ok().filter(|_| !name.starts_with(['.', '#']) && !name.ends_with('~'))
        else {
            continue;
        };
        if about.is_dir() && depth > 0 {
            path.hash(hasher);
            add_folder(&path, depth - 1, hasher);
        } else if about.is_file() && about.len() <= LARGEST_FILE && (name.contains(".lua") || name.contains(".ron")) {
            (&path, fs::read(&path).ok()).hash(hasher);
        } else if folder.ends_with("maps") || name.ends_with(".lua") || name.ends_with(".ron") {
            (&path, about.len(), about.modified().ok()).hash(hasher);
        }
    }
}
