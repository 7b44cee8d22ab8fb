//! The styled pieces from which lines are made.

use shadowgraph_engine::api::{Confidence, Status};

use super::page::Line;
use super::style::{self, DOUBT, FAINT, PATH, STRONG};

pub fn status(status: Status) -> Line {
    Line::new(style::of_status(status), status)
}

/// Empty for an exact edge, which is the usual case.
pub fn confidence(confidence: Confidence) -> Line {
    Line::default().field_if(confidence == Confidence::Likely, DOUBT, confidence)
}

/// The name stands out from its prefix.
pub fn symbol(symbol: &str) -> Line {
    let (prefix, name) = symbol.split_at(symbol.find(':').map_or(0, |colon| colon + 1));
    Line::new(FAINT, prefix).then(STRONG, name)
}

/// `FILE:LINE`, which terminals and editors make a link of.
pub fn location(file: &str, line: impl Into<Option<u32>>) -> Line {
    match line.into() {
        Some(line) => Line::new(PATH, format_args!("{file}:{line}")),
        None => Line::new(PATH, file),
    }
}

/// A symbol if there is one, then where it is.
pub fn place(name: Option<&str>, file: &str, line: impl Into<Option<u32>>) -> Line {
    name.map(symbol).unwrap_or_default().beside(location(file, line))
}

/// A note with no file is on the workspace.
pub fn place_of_note(name: Option<&str>, file: Option<&str>, line: Option<u32>) -> Line {
    match file {
        Some(file) => place(name, file, line),
        None => Line::new(FAINT, "the workspace"),
    }
}
