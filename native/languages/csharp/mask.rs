//! Valid C# that the grammar misreads, rewritten to the same length so that it parses.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// `async` as the name of a variable.
static PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\basync(\s*[,;:.?=&|)\]}])").expect("the pattern is valid"));

pub fn hide_misread_syntax(text: &str, _errors: &[Range<u32>]) -> Option<String> {
    Some(PATTERN.replace_all(text, "_sync$1").into_owned()).filter(|masked| masked != text)
}
