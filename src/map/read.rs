//! Reads sector files. Extensions mislead, so the format is told from the content.

mod legacy;
mod plain;
mod tables;

use std::path::Path;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, StrExt, format_smolstr};

use super::find::name_hash;
use super::hex::{Local, Position};
use super::traits::Survey;
use super::world::{UNKNOWN_PROFILE, World, Zone, digit_for, is_profile, stray_digit};
use crate::files::MIB;
use crate::{Result, error, text};

pub const LARGEST_MAP: u64 = 64 * MIB;
/// One bad file should not bury the screen. What is not listed is still counted.
const MOST_WARNINGS: usize = 1_000;

#[derive(Debug, Default)]
pub struct SectorFile {
    pub path: String,
    pub format: &'static str,
    /// Never empty; the first is the one to show.
    pub names: Vec<String>,
    pub position: Option<Position>,
    pub worlds: Vec<(Local, World)>,
    /// One for each world.
    pub(super) name_hashes: Vec<u32>,
    pub warnings: Vec<String>,
}

/// Reads one file's text. A table with a `Sector` column may hold several sectors.
pub fn read_sector(path: &str, text: &str) -> Result<Vec<SectorFile>> {
    let mut reader = Reader { path, sectors: Vec::new(), current: 0, warnings: Vec::new(), unlisted: 0 };
    let format = match tables::Header::find(text) {
        _ if plain::is_ron(text) => plain::read(&mut reader, text)?,
        Some(header) => header.read(&mut reader, text),
        None => legacy::read(&mut reader, text)?,
    };
    let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut warnings = reader.warnings;
    warnings.extend(
        (reader.unlisted > 0).then(|| format!("{path}: {} more lines have faults like these", reader.unlisted)),
    );
    let mut sectors: Vec<SectorFile> = reader.sectors.into_iter().map(|sector| sector.file).collect();
    if sectors.iter().all(|sector| sector.worlds.is_empty()) {
        warnings.push(format!("{path}: the file has no worlds"));
        sectors.resize_with(1, SectorFile::default);
    }
    if let [only] = &mut sectors[..] {
        // A `Sector` column holds a short code, so the file's own name is the better one to show.
        only.names.insert(if format == plain::FORMAT { only.names.len() } else { 0 }, stem.clone());
        only.position = only.position.or_else(|| position_in_comments(text));
    }
    sectors[0].warnings = warnings;
    let finish = |sector: SectorFile| {
        let names = if sector.names.is_empty() { vec![stem.clone()] } else { sector.names };
        let name_hashes = sector.worlds.iter().map(|(_, world)| name_hash(&world.name)).collect();
        SectorFile { path: path.to_owned(), format, names, name_hashes, ..sector }
    };
    Ok(sectors.into_iter().map(finish).collect())
}

/// A downloaded file has `# X,Y` near its top, with Y negated.
fn position_in_comments(text: &str) -> Option<Position> {
    text.lines().take(20).find_map(|line| {
        let (x, y) = line.strip_prefix('#')?.split_once(',')?;
        Some(Position(x.trim().parse().ok()?, y.trim().parse::<i32>().ok()?.checked_neg()?))
            .filter(|position| position.is_sensible())
    })
}

/// One world's cells, as text.
#[derive(Default)]
struct Row<'a> {
    sector: &'a str,
    hex: &'a str,
    name: &'a str,
    uwp: &'a str,
    bases: &'a str,
    remarks: &'a str,
    zone: &'a str,
    pbg: &'a str,
    /// A spreadsheet's column, in place of the PBG's last digit.
    gas_giants: &'a str,
    allegiance: &'a str,
    stars: &'a str,
}

#[derive(Default)]
struct Growing {
    code: String,
    file: SectorFile,
    /// Where each hex's world is in the list, and the line that it came from.
    seen: FxHashMap<Local, (usize, usize)>,
}

struct Reader<'a> {
    path: &'a str,
    sectors: Vec<Growing>,
    current: usize,
    warnings: Vec<String>,
    unlisted: usize,
}

impl Reader<'_> {
    const MOST_SECTORS: usize = 2_000;

    fn warn(&mut self, line: usize, message: std::fmt::Arguments) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(format!("{}:{line}: {message}", self.path));
        } else {
            self.unlisted += 1;
        }
    }

    /// Makes the sector with this code the current one. A row with no code stays in the same sector.
    fn enter(&mut self, code: &str) -> Option<&mut Growing> {
        if self.sectors.get(self.current).is_none_or(|sector| !code.is_empty() && sector.code != code) {
            let known = self.sectors.iter().position(|sector| sector.code.eq_ignore_ascii_case(code));
            self.current = known.or((self.sectors.len() < Self::MOST_SECTORS).then_some(self.sectors.len()))?;
            let file = SectorFile {
                names: Vec::from_iter((!code.is_empty()).then(|| code.to_owned())),
                ..SectorFile::default()
            };
            self.sectors.extend(known.is_none().then(|| Growing { code: code.to_owned(), file, ..Growing::default() }));
        }
        self.sectors.get_mut(self.current)
    }

    fn add(&mut self, line: usize, row: &Row) {
        let Some(local) = Local::parse(row.hex) else {
            return self.warn(
                line,
                format_args!(
                    "`{}` is not a hex from 0101 to 3240, so this row is left out ({} {})",
                    start(row.hex),
                    start(row.name),
                    start(row.uwp)
                ),
            );
        };
        let (uwp, pbg) = (self.profile(line, row.uwp), self.pbg(line, row));
        let world = World {
            survey: Survey::of(&uwp, &pbg),
            name: cell(row.name),
            uwp,
            bases: cell(row.bases),
            remarks: cell(row.remarks),
            zone: self.zone(line, row.zone),
            pbg,
            allegiance: cell(row.allegiance),
            stars: cell(row.stars),
        };
        let Some(Growing { file, seen, .. }) = self.enter(row.sector) else {
            return self.warn(line, format_args!("the file has too many sectors, so this row is left out"));
        };
        let index = seen.get(&local).map_or(file.worlds.len(), |&(index, _)| index);
        match seen.insert(local, (index, line)) {
            None => file.worlds.push((local, world)),
            Some((_, earlier)) => {
                file.worlds[index].1 = world;
                self.warn(
                    line,
                    format_args!("hex {local} is also on line {earlier}; the world on line {line} is kept"),
                );
            }
        }
    }

    fn zone(&mut self, line: usize, written: &str) -> Zone {
        Zone::read(written).unwrap_or_else(|| {
            self.warn(line, format_args!("`{}` is not amber, red or green, so this world is green", start(written)));
            Zone::Green
        })
    }

    fn pbg(&mut self, line: usize, row: &Row) -> SmolStr {
        let (pbg, giants) = (cell(row.pbg).to_ascii_uppercase_smolstr(), cell(row.gas_giants));
        if pbg.len() < 3 && pbg.parse::<u8>().is_ok() {
            // A spreadsheet drops leading zeros.
            return format_smolstr!("{:0>3}", pbg.as_str());
        } else if !pbg.is_empty() || giants.is_empty() {
            return pbg;
        }
        let count = match text::fold(&giants).as_str() {
            "y" | "yes" | "g" | "gg" | "true" => Some(1),
            "n" | "no" | "none" | "false" => Some(0),
            number => number.trim_end_matches(".0").parse().ok(),
        };
        if count.is_none() {
            self.warn(line, format_args!("`{}` is not a number of gas giants, or yes or no", start(&giants)));
        }
        format_smolstr!("??{}", digit_for(count))
    }

    fn profile(&mut self, line: usize, written: &str) -> SmolStr {
        let mut profile = written.to_ascii_uppercase_smolstr();
        if !is_profile(&profile) {
            let bare: String = profile.chars().filter(|c| !" -–−".contains(*c)).collect();
            profile = bare.split_at_checked(7).map(|(most, tech)| format_smolstr!("{most}-{tech}")).unwrap_or_default();
        }
        if !is_profile(&profile) {
            self.warn(line, format_args!("`{}` is not a UWP, so nothing is known of this world", start(written)));
            return SmolStr::new_static(UNKNOWN_PROFILE);
        }
        if let Some(digit) = stray_digit(&profile) {
            self.warn(
                line,
                format_args!("the UWP {profile} has `{digit}`, which is no digit, so that figure is unknown"),
            );
        }
        profile
    }
}

fn cell(text: &str) -> SmolStr {
    if text == "-" { SmolStr::default() } else { SmolStr::new(text) }
}

/// Enough of a cell for a warning.
fn start(text: &str) -> String {
    text.chars().take(40).collect()
}

fn is_skipped(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#')
}

fn not_a_map(path: &str) -> crate::Error {
    error!("{path} is not a star map: it has no header with Hex and UWP, and no line like a world")
        .hint("use a Traveller Map sector file, a CSV with the columns Hex and UWP, or a RON map")
}
