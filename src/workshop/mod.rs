//! Working on the rules themselves: reading, starting, checking, testing and sharing them.

mod check;
mod edit;
mod house;
mod printed_table;
mod rows;
mod scaffold;
mod share;
mod show;
mod steps;
mod test;

pub use check::{Checked, check};
pub use edit::set_figure;
pub use printed_table::ReadTable;
pub use scaffold::{Overridable, expect_new_name, import_table, start_pack, start_procedure, start_table};
pub use share::{Preview, export, preview};
pub use show::{Figure, Shown, show};
pub use steps::{RollSite, Step};
pub use test::{TEST_FUNCTIONS, Tested, test};
