//! One world's row, in whatever format, and what its cells mean.

use smol_str::{SmolStr, StrExt, format_smolstr};

use super::warnings::FileWarnings;
use crate::map::hex::Local;
use crate::map::profile::{Survey, UNKNOWN_PROFILE, digit_for, is_profile, stray_digit, with_plain_dash};
use crate::map::world::{World, Zone};
use crate::text;

/// The cells as they were written. Those that the file lacks are empty.
#[derive(Default)]
pub(super) struct WorldRow<'a> {
    /// The line of the file, counted from 1.
    pub line: usize,
    pub sector: &'a str,
    pub hex: &'a str,
    pub name: &'a str,
    pub uwp: &'a str,
    pub bases: &'a str,
    pub remarks: &'a str,
    pub zone: &'a str,
    pub pbg: &'a str,
    /// A spreadsheet's column, in place of the PBG's last digit.
    pub gas_giants: &'a str,
    pub allegiance: &'a str,
    pub stars: &'a str,
}

impl WorldRow<'_> {
    pub fn read_hex(&self, warnings: &mut FileWarnings) -> Option<Local> {
        let local = Local::parse(self.hex);
        if local.is_none() {
            let hex = excerpt(self.hex);
            let world = format!("{} {}", excerpt(self.name), excerpt(self.uwp));
            warnings.add(
                self.line,
                format_args!("`{hex}` is not a hex from 0101 to 3240, so this row is left out ({world})"),
            );
        }
        local
    }

    pub fn read_world(&self, warnings: &mut FileWarnings) -> World {
        let uwp = self.read_profile(warnings);
        let pbg = self.read_pbg(warnings);
        let zone = self.read_zone(warnings);
        World {
            survey: Survey::of(&uwp, &pbg),
            name: content_of(self.name),
            uwp,
            bases: content_of(self.bases),
            remarks: content_of(self.remarks),
            zone,
            pbg,
            allegiance: content_of(self.allegiance),
            stars: content_of(self.stars),
        }
    }

    fn read_profile(&self, warnings: &mut FileWarnings) -> SmolStr {
        let mut profile = self.uwp.to_ascii_uppercase_smolstr();
        if !is_profile(&profile) {
            profile = with_dash_in_place(&profile);
        }
        if !is_profile(&profile) {
            let written = excerpt(self.uwp);
            warnings.add(self.line, format_args!("`{written}` is not a UWP, so nothing is known of this world"));
            return SmolStr::new_static(UNKNOWN_PROFILE);
        }
        if let Some(digit) = stray_digit(&profile) {
            warnings.add(
                self.line,
                format_args!("the UWP {profile} has `{digit}`, which is no digit, so that figure is unknown"),
            );
        }
        profile
    }

    fn read_pbg(&self, warnings: &mut FileWarnings) -> SmolStr {
        let pbg = content_of(self.pbg).to_ascii_uppercase_smolstr();
        if pbg.len() == 3 && pbg.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'?') {
            return pbg;
        }
        // A spreadsheet takes it for a number, so `001` becomes `1` or `1.0`.
        if let Ok(number) = pbg.parse::<f64>()
            && number.fract() == 0.0
            && (0.0..1000.0).contains(&number)
        {
            return format_smolstr!("{number:03}");
        }
        if !pbg.is_empty() && pbg != "?" {
            let written = excerpt(self.pbg);
            warnings.add(self.line, format_args!("`{written}` is not a PBG, so its belts and gas giants are unknown"));
        }
        let giants = content_of(self.gas_giants);
        if giants.is_empty() {
            return SmolStr::default();
        }
        let count = count_gas_giants(&giants);
        if count.is_none() {
            let written = excerpt(&giants);
            warnings.add(self.line, format_args!("`{written}` is not a number of gas giants, or yes or no"));
        }
        format_smolstr!("??{}", digit_for(count))
    }

    fn read_zone(&self, warnings: &mut FileWarnings) -> Zone {
        if let Some(zone) = Zone::read(self.zone) {
            return zone;
        }
        let written = excerpt(self.zone);
        warnings.add(self.line, format_args!("`{written}` is not amber, red or green, so this world is green"));
        Zone::Green
    }
}

/// Mends `A788899C` or `A 788899 – C` to `A788899-C`. Empty, if it is too short for that.
fn with_dash_in_place(profile: &str) -> SmolStr {
    let figures = with_plain_dash(profile).replace([' ', '-'], "");
    match figures.split_at_checked(7) {
        Some((before_dash, tech)) => format_smolstr!("{before_dash}-{tech}"),
        None => SmolStr::default(),
    }
}

fn count_gas_giants(cell: &str) -> Option<u8> {
    match text::fold(cell).as_str() {
        "y" | "yes" | "g" | "gg" | "true" => Some(1),
        "n" | "no" | "none" | "false" => Some(0),
        number => number.trim_end_matches(".0").parse().ok(),
    }
}

/// A lone dash or dot marks an empty cell.
fn content_of(cell: &str) -> SmolStr {
    if ["-", "–", "—", "."].contains(&cell) { SmolStr::default() } else { SmolStr::new(cell) }
}

/// Enough of a cell for a warning.
fn excerpt(cell: &str) -> String {
    cell.chars().take(40).collect()
}

/// Whether a line can be passed over without looking for a world in it.
pub(super) fn is_blank_or_comment(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#')
}
