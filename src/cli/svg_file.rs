//! Where `--svg` goes.

use std::path::Path;

use maud::Markup;

use crate::{Error, Result, error};

/// A picture is made again and again under one name, so this replaces one. Any other file is safe.
pub fn save_svg(path: &Path, picture: Markup) -> Result<()> {
    let is_svg = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    if path.exists() && !is_svg {
        let error = error!("{} is there already, and is not an SVG", path.display());
        return Err(error.hint("give a name that ends in .svg"));
    }
    std::fs::write(path, picture.into_string() + "\n").map_err(|cause| Error::io("write", path, &cause))
}
