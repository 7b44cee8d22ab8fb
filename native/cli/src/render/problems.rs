//! Errors and warnings.

use shadowgraph_engine::api::{Clash, ErrorReport};

use super::page::{Line, Page};
use super::style::{BAD, DOUBT, FAINT, PATH, PLAIN};

pub fn error(page: &mut Page, error: &ErrorReport) {
    page.labelled(Line::new(BAD.bold(), "error: "), PLAIN, &error.message);
    page.table(2, error.candidates.iter().map(|candidate| [Line::new(PATH, candidate)]));
    if let Some(clash) = &error.clash {
        both_sides(page, clash);
    }
    page.hint(&error.hint);
}

pub fn warnings(page: &mut Page, warnings: &[String]) {
    for warning in warnings {
        page.labelled(Line::new(DOUBT.bold(), "warning: "), PLAIN, warning);
    }
}

fn both_sides(page: &mut Page, Clash { current_text, your_text, details, .. }: &Clash) {
    if current_text != your_text {
        for (name, text) in [("now", current_text), ("yours", your_text)] {
            page.line(Line::indent(2).then(DOUBT.bold(), name));
            page.written_text(None, text);
        }
    }
    for detail in details {
        page.labelled(Line::new(FAINT, "  you would change "), PLAIN, detail);
    }
}
