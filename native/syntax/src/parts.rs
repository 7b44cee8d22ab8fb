//! Parts: what can take a note although it is not in the graph, such as a field or a key.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::facts::Flags;
use crate::fingerprint::{Fingerprint, Sketch};
use crate::symbol::{Symbol, SymbolKind, SymbolName};
use crate::text::{LineIndex, SourceText};

const MAX_NAME_CHARS: usize = 120;
const MAX_SIGNATURE_CHARS: usize = 100;

pub struct Part {
    pub kind: SymbolKind,
    pub qualified: String,
    /// An index among the file's symbols, to which its parts are appended.
    pub parent: u32,
    pub range: Range<usize>,
    pub name_start: usize,
    /// It is only named on the way to something else, as `a` is in `a.b = 1`.
    pub is_implied: bool,
    /// It covers the last part of the name.
    pub fingerprint: Fingerprint,
    /// It leaves that out, so that it stays the same through a rename.
    pub sketch: Sketch,
}

/// Appends the parts of a file to its symbols. A file that has none is given a top level first.
pub fn append(symbols: &mut Vec<Symbol>, text: &SourceText, parts: Vec<Part>) {
    append_in(symbols, text.as_str(), &LineIndex::new(text.as_str()), parts);
}

/// The same, for a text whose lines are known.
pub fn append_in(symbols: &mut Vec<Symbol>, text: &str, lines: &LineIndex, parts: Vec<Part>) {
    let top_level = symbols.is_empty().then(|| Part {
        kind: SymbolKind::Module,
        qualified: String::new(),
        parent: 0,
        range: 0..text.len(),
        name_start: 0,
        is_implied: false,
        fingerprint: Fingerprint::of(b""),
        sketch: sketch_of_text(""),
    });
    let mut counts: FxHashMap<String, u32> = FxHashMap::default();
    for part in top_level.into_iter().chain(parts) {
        let count = counts.entry(part.qualified.clone()).or_default();
        *count += 1;
        let written = text.get(part.range.clone()).unwrap_or_default().trim_end();
        let end = part.range.start + written.len();
        let line_start = written.get(..part.name_start.saturating_sub(part.range.start));
        let line_start = line_start.and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        let first_line = written[line_start..].trim_start().chars().take_while(|&it| it != '\n');
        symbols.push(Symbol {
            name: SymbolName { kind: part.kind, qualified: part.qualified, ordinal: *count },
            parent: part.parent,
            start: lines.position(part.range.start as u32),
            end: lines.end_position(part.range.start as u32, end as u32),
            name_start: lines.position(part.name_start as u32),
            signature: first_line.take(MAX_SIGNATURE_CHARS).collect(),
            flags: if part.is_implied { Flags::IMPLIED } else { Flags::empty() },
            fingerprint: part.fingerprint,
            full_fingerprint: None,
            additions: Default::default(),
            sketch: part.sketch,
            holder: None,
            apart_from_routes: None,
        });
    }
}

/// A name that fits on a line, and that reads back from a target or a note as itself.
pub fn tidy_name(written: &str) -> String {
    let words: Vec<&str> = written.split_whitespace().take(MAX_NAME_CHARS).collect();
    let name: String = words.join(" ").chars().take(MAX_NAME_CHARS).collect();
    match SymbolName::split_ordinal(name.trim_end()) {
        ("", None) => "\"\"".to_owned(),
        (name, None) => name.to_owned(),
        (name, Some(number)) => format!("{name}-{number}"),
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|each: char| !each.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn sketch_of_text(text: &str) -> Sketch {
    Sketch::of_words(words(text).map(str::as_bytes))
}
