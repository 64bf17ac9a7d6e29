//! The map files in use. They are read only when something asks about a place.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Map;
use super::hex::Position;
use super::read::{LARGEST_MAP, SectorFile, read_sector};
use crate::error::Source;
use crate::{Error, Result, error, files};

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
        self.path == Path::new(SAMPLE.0) && !self.path.is_file()
    }

    /// The sector's XML, if it lies beside the file.
    pub fn metadata(&self) -> Option<PathBuf> {
        ["xml", "XML"].iter().map(|ending| self.path.with_extension(ending)).find(|path| path.is_file())
    }

    fn read(&self) -> Result<Vec<SectorFile>> {
        if self.is_sample() {
            return read_sector(SAMPLE.1, SAMPLE.2);
        }
        if self.metadata().as_ref() == Some(&self.path) {
            return Err(error!("{} holds a sector's position, not its worlds", self.path.display())
                .hint("give the file of worlds beside it; the XML is then read too"));
        }
        let mut sectors = read_sector(&self.path.display().to_string(), &files::read_text(&self.path, LARGEST_MAP)?)?;
        if let [sector] = &mut sectors[..] {
            self.metadata().map_or(Ok(()), |path| read_metadata(&path, sector))?;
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
    let texts = |tag: &'static str| {
        root.children()
            .filter(move |child| child.tag_name().name() == tag)
            .filter_map(|child| child.text())
            .map(str::trim)
    };
    let number = |tag| texts(tag).next()?.parse().ok();
    let position = number("X").zip(number("Y")).map(|(x, y)| Position(x, y)).filter(|position| position.is_sensible());
    sector.position = position.or(sector.position);
    sector.names.splice(0..0, texts("Name").filter(|name| !name.is_empty()).map(str::to_owned));
    sector.names.extend(root.attribute("Abbreviation").map(str::to_owned));
    Ok(())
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
        self.map.get_or_init(|| self.read()).as_ref().map(Some).map_err(|error| Error::clone(error).typed())
    }

    pub fn require(&self) -> Result<&Map> {
        self.map()?.ok_or_else(|| {
            error!("there is no map")
                .hint("add --map FILE or --map sample, or list the file under `maps` in campaign.ron")
        })
    }

    fn read(&self) -> Result<Map> {
        let read_all = |files: &[MapFile]| files.iter().map(MapFile::read).collect::<Result<Vec<_>>>();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let sectors = std::thread::scope(|scope| {
            let threads: Vec<_> = self
                .files
                .chunks(self.files.len().div_ceil(cores))
                .map(|files| scope.spawn(move || read_all(files)))
                .collect();
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect::<Result<Vec<_>>>()
        })?;
        Ok(Map::new(sectors.into_iter().flatten().flatten().collect()))
    }
}
