//! The last resort, for macros and templates that still derail the grammar.

use std::ops::Range;

use super::draft::Draft;
use super::words::looks_like_macro;
use crate::c::lexer;

/// An error is no further than this into the brackets that are emptied for it.
const MAX_STEPS: usize = 200;

/// Empties the arguments of the macro or template that an error is in. The names in them still
/// count as uses. Errors elsewhere are real ones, and stay.
pub fn hide_unreadable_arguments(text: &str, errors: &[Range<u32>]) -> Option<String> {
    let mut draft = Draft::new(text);
    draft.load(lexer::tokens(text));
    for error in errors {
        let index = |offset: u32| draft.code.partition_point(|it| it.start < offset as usize);
        draft.empty_around(index(error.start)..index(error.end));
    }
    Some(draft.finish().text).filter(|masked| masked != text)
}

impl Draft<'_> {
    fn empty_around(&mut self, error: Range<usize>) {
        let mut at = error.start;
        for _ in 0..MAX_STEPS {
            if at == 0 || self.before(at) == ";" {
                return;
            }
            at = self.partner(at - 1).filter(|&open| open < at - 1).unwrap_or(at - 1);
            let head = self.before(at);
            let after = match self.text(at) {
                "(" if looks_like_macro(head) || matches!(head, "decltype" | "noexcept") => {
                    Some(self.after(at))
                }
                "<" if head == "template" || self.is_name(at.wrapping_sub(1)) => {
                    self.after_angles(at)
                }
                _ => None,
            };
            if let Some(after) = after.filter(|&after| after > error.start && after >= error.end) {
                return self.replace(at + 1..after - 1, b'_');
            }
        }
    }
}
