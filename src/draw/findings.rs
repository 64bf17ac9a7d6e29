//! The lab's answer as one picture.

use maud::Markup;

use super::{Caption, forecast, odds, study};
use crate::lab::{Findings, FindingsBody};

pub fn findings(findings: &Findings) -> Markup {
    let caption = Caption { title: &findings.title, subtitle: &findings.subtitle };
    match &findings.body {
        FindingsBody::Odds { charts, .. } => odds(caption, charts),
        FindingsBody::OddsCompared { table, .. } => study(caption, table),
        FindingsBody::Forecasts { study, .. } => forecast(caption, study),
    }
}
