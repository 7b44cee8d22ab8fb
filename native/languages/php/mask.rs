//! Valid PHP that the grammar misreads, rewritten to the same length so that it parses.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::masks::blank_groups;

/// In each, the group is what the grammar has no place for.
const MISREAD: [&str; 5] = [
    // A comma after the last of a group of imports.
    r"\\\{[\w\\\s,]*(,)\s*\}\s*;",
    // The namespace of a trait that gives way, and any further such traits.
    r"\binsteadof\s+((?:[\w\\]+\s*,\s*)+(?:\\?\w+\\)*|(?:\\?\w+\\)+|\\)\w+\s*;",
    r"\bdeclare\s*\(((?:\s*\w+\s*=[^,()]+,)+)",
    r"(\(void\))",
    r"[(,]\s*(final)\s",
];

static PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&MISREAD.join("|")).expect("the patterns are valid"));

pub fn hide_misread_syntax(text: &str, _errors: &[Range<u32>]) -> Option<String> {
    blank_groups(text, &PATTERN, |_| ' ')
}
