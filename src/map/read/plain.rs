//! A plain RON map, for settings that have no UWPs.

use ron::extensions::Extensions;
use serde::Deserialize;

use super::{Reader, Row};
use crate::error::Source;
use crate::map::hex::Position;
use crate::map::world::digit_for;
use crate::{Result, error};

pub(super) const FORMAT: &str = "RON";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chart {
    #[serde(default)]
    name: String,
    at: Option<Position>,
    worlds: Vec<Listed>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Listed {
    name: String,
    hex: String,
    port: Option<String>,
    size: Option<u8>,
    hydrographics: Option<u8>,
    population: Option<u8>,
    gas_giants: Option<u8>,
    zone: String,
    remarks: String,
}

pub(super) fn is_ron(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    first.is_some_and(|line| line.starts_with('(')) && text.contains("worlds")
}

pub(super) fn read(reader: &mut Reader, text: &str) -> Result<&'static str> {
    let chart: Chart =
        ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text).map_err(|cause| {
            error!("this is not a valid map: {}", cause.code)
                .hint("a map looks like (name: \"The Reach\", worlds: [(name: \"Haven\", hex: \"0304\")])")
                .at(&Source::new(reader.path, text.to_owned()).line(cause.span.start.line))
        })?;
    if let Some(sector) = reader.enter(&chart.name) {
        sector.file.position = chart.at.filter(|position| position.is_sensible());
    }
    let mut lines = (1..).zip(text.lines()).flat_map(|(number, line)| line.matches("hex:").map(move |_| number));
    for Listed { name, hex, port, size, hydrographics, population, gas_giants, zone, remarks } in &chart.worlds {
        let [size, water, people, giants] =
            [size, hydrographics, population, gas_giants].map(|number| digit_for(*number));
        let (uwp, pbg) =
            (&format!("{}{size}?{water}{people}??-?", port.as_deref().unwrap_or("?")), &format!("??{giants}"));
        reader.add(lines.next().unwrap_or(1), &Row { hex, name, uwp, pbg, zone, remarks, ..Row::default() });
    }
    Ok(FORMAT)
}
