//! Hides the defaults of type parameters (3.13), which the grammar lacks.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

static GENERIC: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[ \t]*(?:async +def|def|class|type) +\w+ *\[").expect("the pattern is valid")
});

/// `T = int` is read as `T: int`, and `T: A = B` as `T: A | B`.
pub fn mask(text: &str, errors: &[Range<u32>]) -> Option<String> {
    let mut masked = None;
    let last_error = errors.iter().map(|error| error.end as usize).max()?;
    let starts: Vec<usize> = GENERIC.find_iter(text).map(|found| found.end()).collect();
    for (index, &start) in starts.iter().enumerate().filter(|(_, start)| **start <= last_error) {
        let end = starts.get(index + 1).copied().unwrap_or(text.len());
        let (mut depth, mut is_bounded) = (0, false);
        for (at, byte) in (start..end).zip(text.as_bytes()[start..end].iter()) {
            match (byte, depth) {
                (b'[' | b'(', _) => depth += 1,
                (b']' | b')', 0) => break,
                (b']' | b')', _) => depth -= 1,
                (b':' | b',', 0) => is_bounded = *byte == b':',
                (b'=', 0) => masked
                    .get_or_insert_with(|| text.to_owned())
                    .replace_range(at..=at, if is_bounded { "|" } else { ":" }),
                _ => {}
            }
        }
    }
    masked
}
