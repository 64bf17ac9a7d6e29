//! Notices when files are saved. An event is only a hint; contents say whether anything changed.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::contents::{LARGEST_FILE, PackHalf};
use crate::{Result, error};

/// An editor saves in several steps. They are over once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_SAVE: Duration = Duration::from_millis(500);
/// A linked, replaced or network folder may send no events at all.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const MAPS: &str = "maps";
const FOLDERS: [&str; 3] = [PackHalf::Scripts.folder(), PackHalf::Data.folder(), MAPS];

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
        for root in &roots {
            watcher.watch(root, RecursiveMode::NonRecursive).map_err(failed)?;
        }
        let mut watcher = Self { watcher, events, roots };
        watcher.follow_folders();
        Ok(watcher)
    }

    /// Sleeps until something may have been saved.
    pub fn wait(&mut self) {
        let has_had_an_event = self.events.recv_timeout(BETWEEN_LOOKS).is_ok();
        let start = Instant::now();
        while has_had_an_event && start.elapsed() < LONGEST_SAVE {
            let has_gone_quiet = self.events.recv_timeout(QUIET).is_err();
            if has_gone_quiet {
                break;
            }
        }
        self.follow_folders();
    }

    /// A folder may have been made or replaced since the last time; one that is missing is no fault.
    fn follow_folders(&mut self) {
        for root in &self.roots {
            _ = self.watcher.watch(root, RecursiveMode::NonRecursive);
            for name in FOLDERS {
                _ = self.watcher.watch(&root.join(name), RecursiveMode::Recursive);
            }
        }
    }
}

/// Changes whenever a file that rules are loaded from does. `maps` may lie anywhere.
pub fn fingerprint(roots: &[PathBuf], maps: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for map in maps {
        fs::metadata(map).map(|about| (about.len(), about.modified().ok())).ok().hash(&mut hasher);
    }
    for root in roots {
        add_folder(root, 0, &mut hasher);
        for name in FOLDERS {
            // Two levels reach `scripts/house/lib`.
            add_folder(&root.join(name), 2, &mut hasher);
        }
    }
    hasher.finish()
}

fn add_folder(folder: &Path, levels_below: usize, hasher: &mut impl Hasher) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_hidden_or_scratch = name.starts_with(['.', '#']) || name.ends_with('~');
        if is_hidden_or_scratch {
            continue;
        }
        let Ok(about) = fs::metadata(&path) else { continue };
        if about.is_dir() && levels_below > 0 {
            path.hash(hasher);
            add_folder(&path, levels_below - 1, hasher);
        } else if about.is_file() && about.len() <= LARGEST_FILE && (name.contains(".lua") || name.contains(".ron")) {
            path.hash(hasher);
            fs::read(&path).ok().hash(hasher);
        } else if folder.ends_with(MAPS) || name.ends_with(".lua") || name.ends_with(".ron") {
            // These may be too large to read after every save, so their size and date stand in.
            path.hash(hasher);
            about.len().hash(hasher);
            about.modified().ok().hash(hasher);
        }
    }
}
