//! What each colour means. Only the terminal's own palette is used, so that its theme applies.

use anstyle::{AnsiColor, Style};
use shadowgraph_engine::api::{Confidence, Status};

use super::page::Line;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ID: Style = AnsiColor::Magenta.on_default().bold();
pub const PATH: Style = AnsiColor::Cyan.on_default();
pub const MARK: Style = AnsiColor::Blue.on_default();
pub const HINT: Style = AnsiColor::Cyan.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBT: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

pub fn of_status(status: Status) -> Style {
    match status {
        Status::Valid => GOOD,
        Status::Unknown => MARK,
        Status::Stale => DOUBT.bold(),
        Status::Orphaned => BAD.bold(),
    }
}

pub fn status(status: Status) -> Line {
    Line::new(of_status(status), status)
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
