//! Charts and maps as SVG, for files and for the browser alike. They are styled by attributes
//! alone, in `currentColor`, so that a page can recolour them and a file needs nothing else.

mod bars;
mod findings;
mod legend;
mod lines;
mod map;
mod plot;
mod svg;

pub use bars::odds;
pub use findings::findings;
pub use lines::{cash, forecast, study};
pub use map::{Overlay, star_map};
pub use svg::Caption;
