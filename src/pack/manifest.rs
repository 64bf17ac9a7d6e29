//! A pack's `rules.ron`.

use serde::Deserialize;

use super::contents::{MANIFEST_NAME, Pack, Role};
use super::node::{Content, Node};
use super::read::read_ron;
use crate::error::Source;
use crate::{Result, error};

/// The version of the script API that this release speaks.
pub const API_VERSION: u32 = 1;

const KEYS: [&str; 16] = [
    "title",
    "credit",
    "api",
    "extends",
    "amends",
    "adds",
    "setup",
    "check",
    "status",
    "settings",
    "state",
    "kinds",
    "crew",
    "crew_names",
    "units",
    "bills",
];

#[derive(Debug)]
pub struct Manifest {
    pub title: Option<String>,
    pub credit: Option<String>,
    /// Packs that are loaded beneath this one.
    pub extends: Vec<String>,
    /// The system without which this pack sleeps.
    pub amends: Option<String>,
    /// Procedures and tables that are new, however like an older name they look.
    pub adds: Vec<String>,
    /// The procedure that runs once, when a campaign first uses the pack.
    pub setup: Option<String>,
    /// The procedure that refuses a sheet or settings that the pack cannot play.
    pub check: Option<String>,
    /// The procedure that gives the pack's part of `status`.
    pub status: Option<String>,
    pub node: Node,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeclaredBill {
    /// A length of time, or the name of a setting that holds one.
    pub every: String,
    pub run: String,
}

impl Manifest {
    pub(super) fn of(pack: &Pack) -> Result<Self> {
        let absent = Source::new(Role::Manifest.path(&pack.name, MANIFEST_NAME), "");
        let node = read_ron(pack.file(Role::Manifest, MANIFEST_NAME).unwrap_or(&absent))?;
        // A newer pack may have keys that this release has never heard of, so the version comes first.
        if let Some(api) = node.get("api") {
            check_api_version(api, &pack.name)?;
        }
        node.expect_keys(&KEYS)?;
        Ok(Self {
            title: text_under(&node, "title")?,
            credit: text_under(&node, "credit")?,
            extends: names_under(&node, "extends")?,
            amends: text_under(&node, "amends")?,
            adds: names_under(&node, "adds")?,
            setup: text_under(&node, "setup")?,
            check: text_under(&node, "check")?,
            status: text_under(&node, "status")?,
            node,
        })
    }

    /// The value under `key`, or else the whole manifest, for an error to point at.
    pub fn part(&self, key: &str) -> &Node {
        self.node.get(key).unwrap_or(&self.node)
    }
}

fn check_api_version(api: &Node, pack: &str) -> Result<()> {
    let Content::Number(version) = api.content else {
        return Err(api.instead_of("a number").hint("write api: 1"));
    };
    if version > API_VERSION.into() {
        return Err(error!("`{pack}` needs version {version} of the script API, and this is version {API_VERSION}")
            .hint("install a newer jumptape")
            .at(&api.span));
    }
    Ok(())
}

fn text_under(manifest: &Node, key: &str) -> Result<Option<String>> {
    let Some(value) = manifest.get(key) else { return Ok(None) };
    Ok(Some(value.text()?.to_owned()))
}

fn names_under(manifest: &Node, key: &str) -> Result<Vec<String>> {
    let Some(value) = manifest.get(key) else { return Ok(Vec::new()) };
    value.names()
}
