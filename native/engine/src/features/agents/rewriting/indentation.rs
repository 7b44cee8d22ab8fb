//! Moves code to another indentation.

use crate::base::prose::indent_of;

/// How a piece of code is indented.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Indentation<'t> {
    /// Of its outermost lines.
    pub base: &'t str,
    /// What each level adds, if the code shows it.
    pub step: Option<&'t str>,
}

pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

pub(super) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |at| offset + at)
}

/// Of the line that `offset` is on.
pub(super) fn indent_at(text: &str, offset: usize) -> &str {
    indent_of(&text[line_start(text, offset)..])
}

/// The whitespace from `offset` on.
pub(super) fn space_at(text: &str, offset: usize) -> &str {
    &text[offset..text.len() - text[offset..].trim_start().len()]
}

/// By the first block that the lines of code open.
pub(super) fn step_of<'t>(lines: impl Iterator<Item = &'t str>) -> Option<&'t str> {
    let code: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
    let openings = code.windows(2).filter(|pair| pair[0].trim_end().ends_with(['{', ':']));
    openings
        .filter_map(|pair| indent_of(pair[1]).strip_prefix(indent_of(pair[0])))
        .find(|step| !step.is_empty())
}

/// Whether the code looks copied from its first letter on, so that only its first line lacks `base`.
pub(super) fn may_hang(code: &str, base: &str, old_last_line: &str) -> bool {
    if base.is_empty() || !indent_of(code).is_empty() {
        return false;
    }
    let mut later = code.lines().skip(1).filter(|line| !line.trim().is_empty());
    if indent_of(old_last_line) == base && later.clone().last() == Some(old_last_line) {
        return true;
    }
    // Only what closes a declaration, or follows its decorator or comment, lines up with its start.
    let can_line_up = |line: &str| {
        !code.starts_with(char::is_alphabetic)
            || line.trim_start().starts_with([')', ']', '}', '>', '`', '"', '\''])
    };
    later.clone().all(|line| line.starts_with(base))
        && later.find(|line| indent_of(line) == base).is_none_or(can_line_up)
}

/// Lines for which `is_in_string` holds, by their index, are data and stay as they are.
pub(super) fn reindent(
    code: &str,
    from: Indentation,
    to: Indentation,
    is_in_string: impl Fn(usize) -> bool,
) -> String {
    let moved = code.split('\n').enumerate().map(|(index, line)| {
        match line.strip_prefix(from.base).filter(|_| !is_in_string(index)) {
            Some(mut rest) if !line.trim().is_empty() => {
                let mut indent = to.base.to_owned();
                while let Some((old, new)) = from.step.zip(to.step)
                    && let Some(inner) = rest.strip_prefix(old)
                {
                    indent.push_str(new);
                    rest = inner;
                }
                indent + rest
            }
            _ => line.to_owned(),
        }
    });
    moved.collect::<Vec<_>>().join("\n")
}
