//! The outcome of golden levels.

use shadowgraph_engine::golden::LevelReport;

use super::page::{Line, Page};
use super::style::{BAD, DOUBT, FAINT, GOOD, PLAIN};
use super::wording::count;

pub fn levels(page: &mut Page, reports: &[LevelReport]) {
    for report in reports {
        let (colour, verdict) = if report.passed { (GOOD, "ok  ") } else { (BAD.bold(), "FAIL") };
        let details = format!("{}, {}", report.tier, count(report.checked, "expectation"));
        page.line(Line::new(colour, verdict).field(PLAIN, &report.level).field(FAINT, details));
        let missing = report.missing.iter().map(|fact| (Line::new(BAD, "missing"), fact));
        let extra = report.extra.iter().map(|fact| (Line::new(DOUBT, "extra"), fact));
        page.table(6, missing.chain(extra).map(|(label, fact)| [label, Line::new(PLAIN, fact)]));
    }
    page.gap();
    let passed = reports.iter().filter(|report| report.passed).count();
    page.say(PLAIN, format_args!("{passed} of {} passed", count(reports.len(), "level")));
}
