//! What each colour means. Only the terminal's own palette is used, so that its theme applies.

use anstyle::{AnsiColor, Style};
use shadowgraph_engine::api::Status;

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

pub fn of_patch_line(line: &str) -> Style {
    match line.chars().next() {
        Some('+') => GOOD,
        Some('-') => BAD,
        Some('@') => PATH,
        _ => PLAIN,
    }
}
