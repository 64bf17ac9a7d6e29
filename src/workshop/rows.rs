//! Gaps in a roll table.

use crate::dice::{Band, Budget, Dice, Distribution};
use crate::error::Span;
use crate::{Result, error};

/// Every total between a table's rows, and every total that its own dice can roll, needs a row. `rows` are in order.
pub(super) fn expect_every_row<Row>(
    name: &str,
    rows: &[(Band, Row)],
    dice: Option<&Dice>,
    span_of: impl Fn(&Row) -> Span,
) -> Result<()> {
    let totals = dice.and_then(|dice| dice.distribution(&Budget::default()).ok());
    let missing = |low, high, beside| {
        let error = error!("{name} has no row for {}", Band { low, high });
        Err(error.hint("add the row, or widen one beside it").at(&span_of(beside)))
    };
    let has_ranges = rows.iter().any(|(band, _)| band.low < band.high);
    for pair in rows.windows(2) {
        let ((below, _), (above, row)) = (&pair[0], &pair[1]);
        let gap = Band { low: below.high + 1, high: above.low - 1 };
        if gap.low <= gap.high && gap_matters(gap, totals.as_ref(), has_ranges) {
            return missing(gap.low, gap.high, row);
        }
    }
    match (rows.first(), rows.last(), &totals) {
        (Some((first, row)), _, Some(totals)) if totals.least() < first.low => {
            missing(totals.least(), first.low - 1, row)
        }
        (_, Some((last, row)), Some(totals)) if totals.greatest() > last.high => {
            missing(last.high + 1, totals.greatest(), row)
        }
        _ => Ok(()),
    }
}

/// A map from single numbers, such as sizes, is a list of figures and may have gaps. So may a d66 table,
/// where its dice have them.
fn gap_matters(gap: Band, totals: Option<&Distribution>, has_ranges: bool) -> bool {
    let Some(totals) = totals else { return has_ranges };
    let can_be_rolled = totals.pairs().iter().any(|&(total, _)| gap.contains(total));
    let is_beyond_the_dice = !(totals.least()..=totals.greatest()).contains(&gap.low);
    can_be_rolled || (has_ranges && is_beyond_the_dice)
}
