//! The lab: one question put to several versions of the rules, and forecasts. The terminal and the
//! browser both ask through [`odds`] and [`forecast`], and only show the [`Findings`].

mod axis;
mod csv;
mod findings;
mod forecast;
mod quantiles;
mod question;
mod statistic;
mod study;
mod table;

pub use axis::Axis;
pub use findings::{Findings, FindingsBody};
pub use forecast::{Checkpoint, Forecast};
pub use question::{ForecastQuestion, LabSetup, OddsQuestion, Topic, forecast, is_a_name, odds};
pub use statistic::{Measure, Statistic};
pub use study::{Answered, Study};
pub use table::{Column, Remark, Row, Table};
