//! Working on the rules themselves: reading, starting, checking, testing and sharing them.

mod check;
mod edit;
mod scaffold;
mod share;
mod show;
mod test;

pub use check::{Checked, check};
pub use edit::set_figure;
pub use scaffold::scaffold;
pub use share::{Preview, export, install, preview};
pub use show::{Figure, Shown, show};
pub use test::{TEST_FUNCTIONS, Tested, test};
