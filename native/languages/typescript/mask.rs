//! Valid TypeScript that the grammar misreads, rewritten to the same length so that it parses.
//! What is blanked out still counts in fingerprints, as text that belongs to no leaf.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// How far from an error its cause may be, in bytes.
const REACH: usize = 400;

/// In each pattern, the group is what gets overwritten with the filler.
const REWRITES: &[(&str, u8)] = &[
    // Variance: `<in out T>`.
    (
        r"(?:[<,]|\*/|//[^\n]*\n)\s*((?:in\s+out|in|out)\s)\s*[A-Z_$][\w$]*\s*(?:[,>=]|extends\b)",
        b' ',
    ),
    // A generic call signature after a member that has no semicolon.
    (
        r"[\w$\])>}'\x22](?:\s*(?://[^\n]*|/\*(?s:.*?)\*/))*\s*\n[ \t]*([ \t])<(?:(?:const )?[A-Z_$][^\n]*(?:>\(|\n)|\n)",
        b';',
    ),
    // A member named `in` or `instanceof`, after one that has no semicolon.
    (r"\n[ \t]*(i)n(?:stanceof)?\??[:(<]", b'_'),
    // A parameter that is named like a type: `(any) => void`.
    (r"\((any|string|number|boolean|object|symbol|unknown)\)\s*=>", b'_'),
    // `global { }` inside `declare module`.
    (r"\n[ \t]*(global)\s*\{", b' '),
    // `import("m").T<U>` and `import("m").T[]`.
    (r"\b(import\(\s*[^()\n]*\s*\))(?:\.[\w$]+)+[<\[]", b'_'),
    // `export type * from`.
    (r"\bexport\s+(type)\s*\*", b' '),
    // `import defer * as`.
    (r"\bimport\s+(defer)\s*\*", b' '),
];

pub fn hide_misread_syntax(text: &str, errors: &[Range<u32>]) -> Option<String> {
    static PATTERNS: LazyLock<Vec<(Regex, u8)>> = LazyLock::new(|| {
        let compile = |&(pattern, filler): &(&str, u8)| {
            Some((Regex::new(&format!("(?-u){pattern}")).ok()?, filler))
        };
        REWRITES.iter().filter_map(compile).collect()
    });
    let is_near_error = |at: usize| {
        errors.iter().any(|error| {
            (error.start as usize).saturating_sub(REACH) <= at && at <= error.end as usize + REACH
        })
    };
    let mut masked = text.as_bytes().to_vec();
    for (pattern, filler) in PATTERNS.iter() {
        let mut from = 0;
        while let Some(found) =
            pattern.captures_at(text.as_bytes(), from).and_then(|found| found.get(1))
        {
            if is_near_error(found.start()) {
                masked[found.range()].fill(*filler);
            }
            from = found.end();
        }
    }
    String::from_utf8(masked).ok().filter(|masked| masked != text)
}
