//! Phrases that several layouts share.

use std::fmt::Display;

use indicatif::HumanCount;
use shadowgraph_engine::api::{Note, Place};

pub const LIST_ALL: &str = "Pass `--limit 0` to list them all.";
pub const HOW_TO_ADD: &str = "Write one with `shadowgraph add FILE:LINE \"Why it is this way\"`.";
pub const UNCOMPARED: &str = "What changed in these files, and what that reaches, is not listed.";
pub const UNTRACED: &str = "What these files affect is not known, so any test may depend on them.";

/// `1 note` or `1,200 notes`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// `Dependents (3)`, or `Dependents (50 of 1,200)` if not all are listed.
pub fn heading(title: impl Display, listed: usize, total: u32) -> String {
    match (listed as u64, u64::from(total)) {
        (listed, total) if listed < total => {
            format!("{title} ({} of {})", HumanCount(listed), HumanCount(total))
        }
        (listed, _) => format!("{title} ({})", HumanCount(listed)),
    }
}

/// `thought` or `critical constraint`.
pub fn kind(note: &Note) -> String {
    match note.severity {
        Some(severity) => format!("{severity} {}", note.kind),
        None => note.kind.to_string(),
    }
}

/// A note in a line.
pub fn headline(note: &Note) -> &str {
    note.title.as_deref().unwrap_or(&note.text)
}

pub fn target(place: &Place) -> String {
    match &place.symbol {
        Some(symbol) => format!("{}#{symbol}", place.file),
        None => place.file.clone(),
    }
}

pub fn date(time: &str) -> &str {
    time.split_once('T').map_or(time, |(date, _)| date)
}

pub fn short_commit(commit: &str) -> &str {
    commit.get(..7).unwrap_or(commit)
}

pub fn collapsed(symbols: u32) -> String {
    format!("Pass `--show-generated` to list {}.", count(symbols, "generated or vendored symbol"))
}
