//! Gathers the rows of one file into sectors.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::sector_file::{MapFormat, SectorFile};
use super::warnings::FileWarnings;
use super::world_row::WorldRow;
use crate::map::hex::{Local, Position};
use crate::map::spelling::name_hash;
use crate::map::world::World;

const MOST_SECTORS: usize = 2_000;
const MOST_LINES_OF_COMMENTS: usize = 20;

pub(super) struct SectorCollector<'a> {
    pub path: &'a str,
    pub warnings: FileWarnings<'a>,
    sectors: Vec<DraftSector>,
    /// The sector of the latest row.
    current: usize,
}

#[derive(Default)]
pub(super) struct DraftSector {
    /// What the file calls it, such as `Spin`. It may be empty.
    code: String,
    pub position: Option<Position>,
    worlds: Vec<(Local, World)>,
    taken_hexes: FxHashMap<Local, TakenHex>,
}

struct TakenHex {
    /// Where its world is in the list.
    index: usize,
    /// The line that the world came from.
    line: usize,
}

impl<'a> SectorCollector<'a> {
    pub fn new(path: &'a str) -> Self {
        Self { path, warnings: FileWarnings::new(path), sectors: Vec::new(), current: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.sectors.is_empty()
    }

    pub fn add(&mut self, row: &WorldRow) {
        let line = row.line;
        let Some(local) = row.read_hex(&mut self.warnings) else { return };
        let world = row.read_world(&mut self.warnings);
        let Some(sector) = self.enter(row.sector) else {
            self.warnings.add(line, format_args!("the file has too many sectors, so this row is left out"));
            return;
        };
        if let Some(earlier) = sector.put(local, world, line) {
            self.warnings
                .add(line, format_args!("hex {local} is also on line {earlier}; the world on line {line} is kept"));
        }
    }

    /// Makes the sector with this code the current one, unless that would make too many.
    /// A row with no code stays in the same sector.
    pub fn enter(&mut self, code: &str) -> Option<&mut DraftSector> {
        let stays = self.sectors.get(self.current).is_some_and(|sector| code.is_empty() || sector.code == code);
        if !stays {
            self.current = self.find_or_start(code)?;
        }
        self.sectors.get_mut(self.current)
    }

    fn find_or_start(&mut self, code: &str) -> Option<usize> {
        if let Some(known) = self.sectors.iter().position(|sector| sector.code.eq_ignore_ascii_case(code)) {
            return Some(known);
        }
        if self.sectors.len() >= MOST_SECTORS {
            return None;
        }
        self.sectors.push(DraftSector { code: code.to_owned(), ..DraftSector::default() });
        Some(self.sectors.len() - 1)
    }

    /// There is always at least one sector, and the first holds the whole file's warnings.
    pub fn finish(self, format: MapFormat, text: &str) -> Vec<SectorFile> {
        let path = self.path;
        let mut warnings = self.warnings.into_list();
        let mut drafts = self.sectors;
        if drafts.iter().all(|draft| draft.worlds.is_empty()) {
            warnings.push(format!("{path}: the file has no worlds"));
            drafts.resize_with(1, DraftSector::default);
        }

        let file_name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_alone = drafts.len() == 1;
        let mut sectors = Vec::new();
        for DraftSector { code, mut position, worlds, .. } in drafts {
            if is_alone && position.is_none() {
                position = position_in_comments(text);
            }
            let mut names = sector_names(code, file_name.clone(), format, is_alone);
            if is_alone {
                names.splice(0..0, in_comments(text, "Name"));
                names.extend(in_comments(text, "Abbreviation"));
            }
            let name_hashes = worlds.iter().map(|(_, world)| name_hash(&world.name)).collect();
            let path = path.to_owned();
            sectors.push(SectorFile { path, format, names, position, worlds, name_hashes, warnings: Vec::new() });
        }
        sectors[0].warnings = warnings;
        sectors
    }
}

impl DraftSector {
    /// Puts a world in its hex. If that replaces another, returns the line that the other came from.
    fn put(&mut self, local: Local, world: World, line: usize) -> Option<usize> {
        if let Some(taken) = self.taken_hexes.get_mut(&local) {
            let earlier_line = taken.line;
            taken.line = line;
            self.worlds[taken.index] = (local, world);
            return Some(earlier_line);
        }
        self.taken_hexes.insert(local, TakenHex { index: self.worlds.len(), line });
        self.worlds.push((local, world));
        None
    }
}

/// The names that a sector goes by, with the one to show first.
fn sector_names(code: String, file_name: String, format: MapFormat, is_alone: bool) -> Vec<String> {
    if code.is_empty() {
        vec![file_name]
    } else if !is_alone {
        vec![code]
    } else if format == MapFormat::Ron {
        vec![code, file_name]
    } else {
        // A `Sector` column holds a short code, so the file's own name is the better one to show.
        vec![file_name, code]
    }
}

/// What follows each `# KEY:` at the top of a downloaded file. A name in another language is marked, as in `(va)`.
fn in_comments(text: &str, key: &str) -> Vec<String> {
    let mut found = Vec::new();
    for comment in text.lines().take(MOST_LINES_OF_COMMENTS).filter_map(|line| line.strip_prefix('#')) {
        // A spreadsheet pads the line with separators.
        let Some((own_key, value)) = comment.trim_end_matches([',', ';', '\t', ' ']).split_once(':') else { continue };
        let value = match value.rsplit_once(" (") {
            Some((name, language)) if language.len() <= 4 && !language.contains(char::is_uppercase) => name.trim(),
            _ => value.trim(),
        };
        if own_key.trim().eq_ignore_ascii_case(key) && !value.is_empty() {
            found.push(value.to_owned());
        }
    }
    found
}

/// A downloaded file has `# X,Y` near its top, with Y negated.
fn position_in_comments(text: &str) -> Option<Position> {
    text.lines().take(MOST_LINES_OF_COMMENTS).find_map(position_in_comment)
}

fn position_in_comment(line: &str) -> Option<Position> {
    let (x, negated_y) = line.strip_prefix('#')?.split_once(',')?;
    let x: i32 = x.trim().parse().ok()?;
    let negated_y: i32 = negated_y.trim().parse().ok()?;
    Position(x, negated_y.checked_neg()?).if_sensible()
}
