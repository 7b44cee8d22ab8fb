//! Lists of the places where symbols are used.

use shadowgraph_engine::api::{Call, Confidence, References};

use super::page::{Line, Page};
use super::style::{self, DOUBT, FAINT, MARK, PATH, PLAIN, STRONG};
use super::wording::{self, LIST_ALL, count};

/// Each file's calls, under its name.
pub fn calls(page: &mut Page, calls: &[Call]) {
    for calls in calls.chunk_by(|a, b| a.file == b.file) {
        page.say(PATH.bold(), &calls[0].file);
        let rows = calls.iter().map(|call| {
            let callee =
                style::place(Some(&call.target_symbol), &call.target_file, call.target_line);
            [
                Line::new(FAINT, format_args!("{:>4}", call.line)),
                Line::new(PLAIN, &call.caller),
                Line::new(FAINT, "→ ").join(callee).beside(style::confidence(call.confidence)),
            ]
        });
        page.table(0, rows);
        page.gap();
    }
    let likely = calls.iter().filter(|call| call.confidence == Confidence::Likely).count();
    let exact = calls.len() - likely;
    page.say(PLAIN, format_args!("{}: {exact} exact, {likely} likely", count(calls.len(), "call")));
}

pub fn references(page: &mut Page, found: &References) {
    let References { symbol, references, total, unresolved_calls } = found;
    page.line(style::place(Some(&symbol.symbol), &symbol.file, symbol.line));
    page.gap();
    page.say(STRONG, wording::heading("References", references.len(), *total));
    let rows = references.iter().map(|reference| {
        let site = format!("{}:{}:{}", reference.file, reference.line, reference.column);
        let user = style::symbol(&reference.symbol)
            .field(FAINT, reference.kind)
            .beside(style::confidence(reference.confidence))
            .field_if(reference.test, MARK, "test");
        [Line::new(PATH, site), user]
    });
    page.table(2, rows);
    page.gap();
    if *unresolved_calls > 0 {
        page.say(DOUBT, wording::unresolved_calls(*unresolved_calls));
    }
    if references.len() < *total as usize {
        page.hint(LIST_ALL);
    }
}
