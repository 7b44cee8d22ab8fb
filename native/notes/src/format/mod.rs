//! A note's file: YAML front matter, then its Markdown text.

mod fields;
mod read;
mod sides;
mod write;
mod yaml;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

pub use read::read;
pub use sides::{read_conflict, write_conflict};
pub use write::write;
pub use yaml::Fields;
pub(crate) use yaml::Value;

/// The version that this code writes, and the newest that it reads.
pub const VERSION: u32 = 1;

const FENCE: &str = "---";
const CONFLICT_START: &str = "<<<<<<<";

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("{message}")]
    Damaged { line: u32, message: String },
    #[error("it has an unresolved merge conflict")]
    Conflicted { line: u32 },
    #[error("it is in format {0}, and this version reads up to format {VERSION}")]
    Newer(u32),
}

/// A note's text as it reads back: plain line ends, and no blank lines around it.
pub fn normalize_text(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let leading = &text[..text.len() - text.trim_start().len()];
    text[leading.rfind('\n').map_or(0, |last| last + 1)..].trim_end().to_owned()
}

/// A time without a zone is in UTC.
pub fn parse_time(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok())
}

/// A line of text that would pass for a conflict marker is stored behind one more backslash.
fn looks_like_conflict(line: &str) -> bool {
    let line = line.trim_start_matches('\\');
    [CONFLICT_START, "|||||||", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker))
}

fn damaged(line: u32, message: impl Into<String>) -> ReadError {
    ReadError::Damaged { line, message: message.into() }
}
