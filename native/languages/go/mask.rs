//! Valid Go that the grammar misreads, rewritten to the same length so that it parses.

use std::ops::Range;

/// The grammar wants a type after `new(` and `make(`. But `new` also takes a value, and either name
/// can be shadowed. Under another name they parse as the calls that they are.
pub fn hide_misread_syntax(text: &str, errors: &[Range<u32>]) -> Option<String> {
    let mut masked = text.to_owned();
    for error in errors {
        let line_start = text.get(..error.start as usize)?.rfind('\n').map_or(0, |at| at + 1);
        let around = text.get(line_start..error.end as usize)?;
        for (at, _) in around.match_indices("new(").chain(around.match_indices("make(")) {
            masked.replace_range(line_start + at..line_start + at + 1, "_");
        }
    }
    (masked != text).then_some(masked)
}
