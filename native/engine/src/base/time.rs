//! Times as people type and read them.

use jiff::{SignedDuration, Timestamp};
use shadowgraph_notes::format;

use crate::{Error, Result};

const DAY: i64 = 24 * 3600;
/// Each unit's name, its short form, and its seconds.
const UNITS: [(&str, &str, i64); 6] = [
    ("year", "y", 365 * DAY),
    ("month", "mo", 30 * DAY),
    ("week", "w", 7 * DAY),
    ("day", "d", DAY),
    ("hour", "h", 3600),
    ("minute", "m", 60),
];

/// To the millisecond, which keeps notes that are written in a row in order.
pub fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
}

pub fn now_to_the_second() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_second(now.as_second()).unwrap_or(now)
}

/// As results give a time.
pub fn shown(time: Timestamp) -> String {
    format!("{time:.0}")
}

pub fn parse_since(text: &str) -> Result<Timestamp> {
    let text = text.trim();
    let relative = || {
        let (count, unit) = text.split_at(text.find(|each: char| !each.is_ascii_digit())?);
        let unit = unit.trim_end_matches("ago").trim().trim_end_matches('s');
        let (.., seconds) =
            UNITS.iter().find(|(name, short, _)| unit == *name || unit == *short)?;
        Timestamp::now()
            .checked_sub(SignedDuration::from_secs(
                count.parse::<i64>().ok()?.checked_mul(*seconds)?,
            ))
            .ok()
    };
    format::parse_time(text).or_else(relative).ok_or_else(|| {
        Error::bad_value(format!("`{text}` is not a time"), "Give a date such as 2026-01-31, a time such as 2026-01-31T09:00:00Z, or an age such as 12h, 3d or 2w.")
    })
}

/// Such as "2 hours". None under a minute.
pub fn age(time: Timestamp) -> Option<String> {
    let elapsed = Timestamp::now().as_second() - time.as_second();
    let (name, _, seconds) = UNITS.iter().find(|(.., seconds)| elapsed >= *seconds)?;
    let count = elapsed / seconds;
    Some(format!("{count} {name}{}", if count == 1 { "" } else { "s" }))
}

/// When the file was last written on this disk.
pub fn last_written(path: &std::path::Path) -> Option<jiff::Timestamp> {
    path.symlink_metadata().ok()?.modified().ok()?.try_into().ok()
}
