//! A campaign's folder, and the two files in it that describe the campaign.

use std::path::{Path, PathBuf};

use crate::error::Source;
use crate::map::{MapFile, Position};
use crate::pack::{Content, Fields, LARGEST_FILE, Node, Property, read_ron};
use crate::{Error, Result, error, files};

pub(super) const CAMPAIGN_FILE: &str = "campaign.ron";
pub(super) const SHIP_FILE: &str = "ship.ron";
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
        let mut settings =
            node.get("settings").map_or(Ok(Fields::new()), |settings| settings.expect_record().cloned())?;
        settings.extend(node.get("calendar").map(|calendar| ("calendar".to_owned(), Property::of(calendar.clone()))));
        Ok(Config {
            stack: rules.names()?,
            settings: node.with(Content::Record(settings)),
            maps: node.get("maps").map_or(Ok(Vec::new()), |maps| self.map_files(maps))?,
            real_dice: node.get("real_dice").map_or(Ok(Vec::new()), Node::names)?,
            node,
        })
    }

    /// Each is a path, or `(file: PATH, at: (X, Y))`.
    fn map_files(&self, maps: &Node) -> Result<Vec<MapFile>> {
        let read = |node: &Node| {
            node.as_text().map_or_else(|| node.expect_keys(&["file", "at"]), |_| Ok(()))?;
            let position = node.get("at").map(|at| {
                let position = at.decode().ok().filter(|position: &Position| position.is_sensible());
                position.ok_or_else(|| {
                    error!("this is not a sector's position").hint("write it like at: (-4, -1)").at(&at.span)
                })
            });
            Ok(MapFile { path: self.0.join(node.get("file").unwrap_or(node).text()?), position: position.transpose()? })
        };
        if let Content::List(items) = &maps.content {
            items.iter().map(read).collect()
        } else {
            read(maps).map(|one| vec![one])
        }
    }

    /// Rewrites the stack in `campaign.ron`, and leaves every other character as it is.
    pub(super) fn write_stack(&self, stack: &[String]) -> Result<()> {
        let config = self.config()?;
        let span = &config.node.get("rules").unwrap_or(&config.node).span;
        let mut text = span.source.text.to_string();
        text.replace_range(span.range.clone(), &list_as_ron(stack));
        files::replace(&self.0.join(CAMPAIGN_FILE), &text)
    }
}

pub(super) fn list_as_ron(stack: &[String]) -> String {
    format!("[{}]", stack.iter().map(|name| crate::pack::quote(name)).collect::<Vec<_>>().join(", "))
}
