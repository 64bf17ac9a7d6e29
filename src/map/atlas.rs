//! The map files in use. They are read only when something asks about a place.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{panic, thread};

use super::hex::Position;
use super::read::{LARGEST_MAP, SectorFile, read_sector};
use super::star_map::Map;
use crate::error::Source;
use crate::{Result, error, files};

/// What the built-in sector is asked for by, and its file's name and text.
pub const SAMPLE: (&str, &str, &str) = ("sample", "Lantern Reach.tab", include_str!("../../maps/Lantern Reach.tab"));

#[derive(Clone, Debug, PartialEq)]
pub struct MapFile {
    pub path: PathBuf,
    /// Overrules what the file and its XML say.
    pub position: Option<Position>,
}

impl MapFile {
    pub fn is_sample(&self) -> bool {
        let (sample, _, _) = SAMPLE;
        self.path == Path::new(sample) && !self.path.is_file()
    }

    /// The sector's XML, if it lies beside the file.
    pub fn metadata(&self) -> Option<PathBuf> {
        ["xml", "XML"].iter().map(|ending| self.path.with_extension(ending)).find(|path| path.is_file())
    }

    fn read(&self) -> Result<Vec<SectorFile>> {
        if self.is_sample() {
            let (_, file_name, text) = SAMPLE;
            return read_sector(file_name, text);
        }
        if self.metadata().as_ref() == Some(&self.path) {
            return Err(error!("{} holds a sector's position, not its worlds", self.path.display())
                .hint("give the file of worlds beside it; the XML is then read too"));
        }
        let text = files::read_text(&self.path, LARGEST_MAP)?;
        let mut sectors = read_sector(&self.path.display().to_string(), &text)?;
        // One position and one XML file cannot speak for a file of several sectors.
        if let [sector] = &mut sectors[..] {
            if let Some(path) = self.metadata() {
                read_metadata(&path, sector)?;
            }
            sector.position = self.position.or(sector.position);
        }
        Ok(sectors)
    }
}

fn read_metadata(path: &Path, sector: &mut SectorFile) -> Result<()> {
    let text = files::read_text(path, LARGEST_MAP / 8)?;
    let document = roxmltree::Document::parse(&text).map_err(|cause| {
        let line = Source::new(path.display().to_string(), text.clone()).line(cause.pos().row as usize);
        error!("this is not valid XML: {cause}").hint("mend it, or move it away to use the sector without it").at(&line)
    })?;
    let root = document.root_element();
    if let Some(position) = position_in(root) {
        sector.position = Some(position);
    }
    // The XML's names come first, so that one of them is shown.
    let mut names: Vec<String> = texts_of(root, "Name").filter(|name| !name.is_empty()).map(str::to_owned).collect();
    names.append(&mut sector.names);
    if let Some(abbreviation) = root.attribute("Abbreviation") {
        names.push(abbreviation.to_owned());
    }
    sector.names = names;
    Ok(())
}

fn position_in(root: roxmltree::Node) -> Option<Position> {
    let x = texts_of(root, "X").next()?.parse().ok()?;
    let y = texts_of(root, "Y").next()?.parse().ok()?;
    Position(x, y).if_sensible()
}

/// The text of each child element with this tag.
fn texts_of<'a>(parent: roxmltree::Node<'a, '_>, tag: &str) -> impl Iterator<Item = &'a str> {
    let children = parent.children().filter(move |child| child.tag_name().name() == tag);
    children.filter_map(|child| child.text()).map(str::trim)
}

#[derive(Debug, Default)]
pub struct Atlas {
    pub files: Vec<MapFile>,
    map: OnceLock<Result<Map>>,
}

impl Atlas {
    pub fn new(files: Vec<MapFile>) -> Self {
        Self { files, map: OnceLock::new() }
    }

    /// Nothing, if play has no map.
    pub fn map(&self) -> Result<Option<&Map>> {
        if self.files.is_empty() {
            return Ok(None);
        }
        match self.map.get_or_init(|| self.read()) {
            Ok(map) => Ok(Some(map)),
            Err(error) => Err(error.clone().typed()),
        }
    }

    pub fn require(&self) -> Result<&Map> {
        self.map()?.ok_or_else(|| {
            error!("there is no map")
                .hint("add --map FILE or --map sample, or list the file under `maps` in campaign.ron")
        })
    }

    /// Shares out the files among the cores.
    fn read(&self) -> Result<Map> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let files_per_core = self.files.len().div_ceil(cores);
        thread::scope(|scope| {
            let mut threads = Vec::new();
            for files in self.files.chunks(files_per_core) {
                threads.push(scope.spawn(move || read_all(files)));
            }
            let mut sectors = Vec::new();
            for thread in threads {
                match thread.join() {
                    Ok(read) => sectors.extend(read?),
                    Err(payload) => panic::resume_unwind(payload),
                }
            }
            Ok(Map::new(sectors))
        })
    }
}

fn read_all(files: &[MapFile]) -> Result<Vec<SectorFile>> {
    let mut sectors = Vec::new();
    for file in files {
        sectors.extend(file.read()?);
    }
    Ok(sectors)
}
