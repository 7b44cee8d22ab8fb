//! What stands around a declaration: its doc comment, its modifiers and the rest of its lines.
//! New code may repeat these or leave them out, and neither may double or lose them.

use std::ops::Range;

const LINE_COMMENTS: [&str; 2] = ["#", "//"];

/// The decorators and keywords before a declaration's name.
pub(super) struct Modifiers<'t> {
    /// With the whitespace after them.
    pub decorators: &'t str,
    pub export: &'t str,
}

impl<'t> Modifiers<'t> {
    /// `head` runs from the start of the declaration to its name.
    pub fn of(head: &'t str) -> Self {
        let is_keyword = |word: &&str| {
            word.chars().all(|each| each.is_lowercase() || each == '*' || each == ' ')
        };
        let names_line = head.rsplit('\n').next().unwrap_or_default();
        let keywords =
            names_line.split_inclusive(' ').rev().take_while(|word| is_keyword(&word.trim()));
        let keywords = head[head.len() - keywords.map(str::len).sum::<usize>()..].trim_start();
        let decorators =
            if head.starts_with('@') { &head[..head.len() - keywords.len()] } else { "" };
        let rest = &head[decorators.len()..];
        let export = ["export default ", "export "].into_iter().find(|each| rest.starts_with(each));
        Self { decorators, export: export.unwrap_or_default() }
    }
}

pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// The stretch of `text` that `code` is to take the place of, and the code as it is to stand there.
pub(super) fn claim(text: &str, symbol: Range<usize>, code: &str) -> (Range<usize>, String) {
    let before = text[line_start(text, symbol.start)..symbol.start].trim_start();
    let after = text[symbol.end..].split('\n').next().unwrap_or_default();
    let start = match before {
        "" => doc_comment(text, symbol.start, code).unwrap_or(symbol.start),
        _ if code.trim_start().starts_with(before) => symbol.start - before.len(),
        _ => symbol.start,
    };
    let (separator, rest) = after.split_at(after.starts_with([',', ';']).into());
    let marker = LINE_COMMENTS.into_iter().find(|marker| rest.trim_start().starts_with(marker));
    let last_line = code.rsplit('\n').next().unwrap_or_default();
    let (end, ending) = match marker {
        _ if code.ends_with(after.trim_end()) => (after.trim_end().len(), ""),
        Some(marker) if last_line.contains(&format!(" {marker}")) => (after.len(), ""),
        // A comment after the last of several lines is about that line, which is being replaced.
        Some(_) if text[symbol.clone()].contains('\n') => {
            (after.len(), if code.ends_with(separator) { "" } else { separator })
        }
        _ if code.ends_with(separator) => (separator.len(), ""),
        _ => (0, ""),
    };
    (start..symbol.end + end, format!("{code}{ending}"))
}

/// Where the comment right above the symbol starts, if `code` opens with a new version of it.
fn doc_comment(text: &str, symbol: usize, code: &str) -> Option<usize> {
    let above = &text[..line_start(text, symbol)];
    let start = match above.trim_end_matches([' ', '\t', '\n']).ends_with("*/") {
        true if !above.ends_with("\n\n") => above.rfind("/**").filter(|&at| {
            above[line_start(above, at)..at].trim().is_empty()
                && above[at..].matches("*/").count() == 1
        })?,
        _ => {
            // `//go:embed` and `// @ts-ignore` are for the compiler.
            let is_prose = |line: &&str| {
                let mut words = line.split_whitespace();
                words.next().is_some_and(|marker| LINE_COMMENTS.contains(&marker))
                    && words.next().is_none_or(|word| !word.starts_with('@'))
            };
            let lines = above.split_inclusive('\n').rev().take_while(is_prose);
            let comment = &above[above.len() - lines.map(str::len).sum::<usize>()..];
            above.len() - Some(comment.trim_start()).filter(|each| !each.is_empty())?.len()
        }
    };
    let (old, new) = (&above[start..], code.trim_start());
    let opens_alike = old.split_whitespace().take(2).eq(new.split_whitespace().take(2));
    (opens_alike || old.starts_with("/**") && new.starts_with("/**")).then_some(start)
}
