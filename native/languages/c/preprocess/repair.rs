//! The last resort, for macros that still derail the grammar.

use std::ops::Range;

use super::draft::Draft;
use super::words::looks_like_macro;
use crate::c::lexer;

/// Empties the parentheses of the macro that an error is in. Their names still count as uses.
/// Errors elsewhere are real ones, and stay.
pub fn hide_unreadable_macros(text: &str, errors: &[Range<u32>]) -> Option<String> {
    let mut draft = Draft::new(text);
    draft.load(lexer::tokens(text));
    for error in errors {
        let first = draft.code.partition_point(|token| token.start < error.start as usize);
        let last = draft.code.partition_point(|token| token.start < error.end as usize);
        let mut at = first;
        while at > 0 && !matches!(draft.before(at), ";") {
            at = draft.partner(at - 1).filter(|&open| open < at - 1).unwrap_or(at - 1);
            let close = draft.after(at) - 1;
            if draft.text(at) == "(" && close + 1 >= last && looks_like_macro(draft.before(at)) {
                draft.hide(at + 1..close);
                break;
            }
        }
    }
    Some(draft.finish().text).filter(|masked| masked != text)
}
