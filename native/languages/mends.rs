//! What the mends of several languages share: tables of patterns.

use std::sync::OnceLock;

use regex::Regex;
use shadowgraph_syntax::Mending;

/// A pattern, and what takes the place of each of its groups. An empty group is an insertion, and a
/// keyword becomes a name if `_` takes the place of its first letter.
pub type Rewrite = (&'static str, &'static [&'static str]);

pub struct Rewrites {
    table: &'static [Rewrite],
    patterns: OnceLock<Vec<Regex>>,
}

impl Rewrites {
    /// In a pattern, `…` stands for any space and comments in the style of C.
    pub const fn new(table: &'static [Rewrite]) -> Self {
        Self { table, patterns: OnceLock::new() }
    }

    pub fn apply(&self, mending: &mut Mending) {
        let patterns = self.patterns.get_or_init(|| self.table.iter().map(compile).collect());
        let text = mending.text();
        for (pattern, (_, replacements)) in patterns.iter().zip(self.table) {
            let mut from = 0;
            while let Some(found) = pattern.captures_at(text, from) {
                // What follows the last group may start the next match.
                let last = found.iter().flatten().last();
                from = last.map_or(0, |it| it.end()).max(text.ceil_char_boundary(from + 1));
                for (group, replacement) in found.iter().skip(1).zip(*replacements) {
                    if let Some(group) = group {
                        mending.replace(group.range(), replacement);
                    }
                }
                if from >= text.len() {
                    break;
                }
            }
        }
    }
}

/// Unicode classes would take far longer to compile, and would not tell more.
fn compile((pattern, _): &Rewrite) -> Regex {
    let pattern = pattern
        .replace('…', r"(?:\s|//[^\n]*\n|/\*[^*]*\*+(?:[^*/][^*]*\*+)*/)*")
        .replace(r"\w", "[[:word:]]")
        .replace(r"\b", r"(?-u:\b)");
    Regex::new(&pattern).expect("the pattern is valid")
}
