//! A campaign's folder, and the two files in it that describe the campaign.

use std::path::{Path, PathBuf};

use crate::error::Source;
use crate::files::DraftFile;
use crate::map::{MapFile, Position};
use crate::names::setting::CALENDAR;
use crate::pack::{Content, Fields, LARGEST_FILE, Node, Property, quote, read_ron};
use crate::{Error, Result, error, files, text};

pub(super) const CAMPAIGN_FILE: &str = "campaign.ron";
pub(super) const SHIP_FILE: &str = "ship.ron";
pub(super) const MAPS: &str = "maps";
pub(super) const JOURNAL_FILE: &str = "journal.db";

#[derive(Clone, Debug, PartialEq)]
pub struct Folder(pub PathBuf);

/// What `campaign.ron` says.
#[derive(Clone, Debug)]
pub struct Config {
    pub stack: Vec<String>,
    /// With the calendar among them.
    pub settings: Node,
    /// Labels of the rolls that the table makes with real dice.
    pub real_dice: Vec<String>,
    pub maps: Vec<MapFile>,
    pub node: Node,
}

impl Config {
    /// Each map's path, as it is written.
    pub(super) fn map_paths(&self) -> impl Iterator<Item = &Node> {
        listed_maps(&self.node).iter().map(|map| map.get("file").unwrap_or(map))
    }
}

fn listed_maps(config: &Node) -> &[Node] {
    match config.get("maps") {
        None => &[],
        Some(Node { content: Content::List(items), .. }) => items,
        Some(only) => std::slice::from_ref(only),
    }
}

impl Folder {
    /// The campaign at `given`, or else the nearest at or above the working folder.
    pub fn find(given: Option<&Path>) -> Result<Option<Self>> {
        let is_campaign = |path: &Path| [CAMPAIGN_FILE, JOURNAL_FILE].iter().any(|file| path.join(file).exists());
        match given {
            Some(path) if is_campaign(path) => Ok(Some(Self(path.to_owned()))),
            Some(path) => Err(error!("there is no campaign in {}", path.display())
                .hint(format!("start one with `jumptape new {}`", path.display()))),
            None => {
                let here = std::env::current_dir().map_err(|cause| Error::io("read", Path::new("."), &cause))?;
                Ok(here.ancestors().find(|path| is_campaign(path)).map(|path| Self(path.to_owned())))
            }
        }
    }

    pub fn require(given: Option<&Path>) -> Result<Self> {
        Self::find(given)?.ok_or_else(Self::needed)
    }

    pub fn needed() -> Error {
        error!("this needs a campaign, and there is none here")
            .hint("start one with `jumptape new DIR`, then go into it or add `-C DIR`")
    }

    pub(super) fn read(&self, file: &str) -> Result<Node> {
        read_ron(&Source::new(file, files::read_text(&self.0.join(file), LARGEST_FILE)?))
    }

    pub fn config(&self) -> Result<Config> {
        let node = self.read(CAMPAIGN_FILE)?;
        node.expect_keys(&["rules", "calendar", "maps", "settings", "real_dice"])?;
        let rules = node.get("rules").ok_or_else(|| {
            error!("the campaign names no rules").hint("add a line like rules: [\"cepheus\"],").at(&node.span)
        })?;
        let mut settings = match node.get("settings") {
            Some(settings) => settings.expect_record()?.clone(),
            None => Fields::new(),
        };
        if let Some(calendar) = node.get("calendar") {
            if let Some(other) = node.get("settings").and_then(|settings| settings.get(CALENDAR))
                && !text::same_name(other.text()?, calendar.text()?)
            {
                let error =
                    error!("the calendar is given twice, as {} and {}", calendar.span.text(), other.span.text());
                return Err(error.hint("take this one out of `settings`, and change the other").at(&other.span));
            }
            settings.insert(CALENDAR.to_owned(), Property::of(calendar.clone()));
        }
        Ok(Config {
            stack: rules.names()?,
            settings: node.with(Content::Record(settings)),
            maps: listed_maps(&node).iter().map(|map| self.map_file(map)).collect::<Result<_>>()?,
            real_dice: node.get("real_dice").map_or(Ok(Vec::new()), Node::names)?,
            node,
        })
    }

    /// A path, or `(file: PATH, at: (X, Y))`.
    fn map_file(&self, node: &Node) -> Result<MapFile> {
        if node.as_text().is_none() {
            node.expect_keys(&["file", "at"])?;
        }
        let path = self.0.join(node.get("file").unwrap_or(node).text()?);
        let Some(at) = node.get("at") else { return Ok(MapFile { path, position: None }) };
        match at.decode::<Position>() {
            Ok(position) if position.is_sensible() => Ok(MapFile { path, position: Some(position) }),
            _ => Err(error!("this is not a sector's position").hint("write it like at: (-4, -1)").at(&at.span)),
        }
    }

    pub(super) fn settings_with_calendar(&self, name: &str) -> Result<Node> {
        let mut settings = self.config()?.settings;
        if let Some(calendar) = settings.get_mut(CALENDAR) {
            calendar.content = Content::Text(name.to_owned());
        }
        Ok(settings)
    }

    /// `campaign.ron` with another stack, and perhaps another calendar. Every other character is as it was.
    pub(super) fn draft_stack(&self, stack: &[String], calendar: Option<&str>) -> Result<DraftFile> {
        let config = self.config()?;
        let mut changes = vec![(config.node.get("rules").unwrap_or(&config.node), list_as_ron(stack))];
        changes.extend(config.settings.get(CALENDAR).zip(calendar.map(quote)));
        changes.sort_by_key(|(old, _)| old.span.range.start);
        let mut text = config.node.span.source.text.to_string();
        for (old, new) in changes.into_iter().rev() {
            text.replace_range(old.span.range.clone(), &new);
        }
        DraftFile::with_text(&self.0.join(CAMPAIGN_FILE), &text)
    }
}

pub fn list_as_ron(stack: &[String]) -> String {
    format!("[{}]", stack.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", "))
}
