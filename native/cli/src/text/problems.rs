//! Errors and warnings.

use shadowgraph_engine::api::ErrorReport;

use super::page::{Line, Page};
use super::style::{BAD, DOUBT, PATH, PLAIN};

pub fn error(page: &mut Page, error: &ErrorReport) {
    page.labelled(Line::new(BAD.bold(), "error: "), PLAIN, &error.message);
    page.table(2, error.candidates.iter().map(|candidate| [Line::new(PATH, candidate)]));
    page.hint(&error.hint);
}

pub fn warnings(page: &mut Page, warnings: &[String]) {
    for warning in warnings {
        page.labelled(Line::new(DOUBT.bold(), "warning: "), PLAIN, warning);
    }
}
