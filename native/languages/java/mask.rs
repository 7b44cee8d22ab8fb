//! Valid Java that the grammar misreads, rewritten to the same length so that it parses.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::masks::blank_groups;

/// In each, the group is what the grammar has no place for.
const MISREAD: [&str; 7] = [
    // The qualifier of a record in a pattern.
    r"\b(?:case|instanceof)\s+((?:\w+\.)+)\w+\s*\(",
    r"[(,]\s*((?:[A-Z]\w*\.)+)[A-Z]\w*\((?:[A-Z][\w.]*|var)\s",
    r"\bcase\s+(final)\s",
    // All but the last of several patterns.
    r"\bcase\s+((?:[\w.]+\s+_\s*,\s*)+)",
    r"(@\w+)\s*\.\.\.",
    r"\bimport\s+(module)\s+\w",
    // Without its first letter, a constructor that is called after other statements is a method.
    r"[;}]\s*(?:(s)uper|(t)his)\s*\(",
];

static PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&MISREAD.join("|")).expect("the patterns are valid"));

pub fn hide_misread_syntax(text: &str, _errors: &[Range<u32>]) -> Option<String> {
    blank_groups(text, &PATTERN, |hidden| if hidden.len() == 1 { '_' } else { ' ' })
}
