//! What shares a declaration's lines, or stands above it without belonging to it. New code may
//! repeat that or leave it out, and neither may double or lose it.

use std::ops::Range;

use shadowgraph_syntax::anatomy::Sort;

use super::indentation::{indent_at, line_end, line_start, space_at};
use super::version::Version;

/// The stretch of the file that `code` is to take the place of, and the separator that must end it.
pub(super) fn claim<'v>(
    version: &'v Version,
    symbol: usize,
    code: &str,
) -> (Range<usize>, &'v str) {
    let (text, end) = (version.source(), version.declared(symbol).range.end);
    // A macro's definition may take in its line end.
    let end = text[..end].trim_end().len();
    let after = text[end..line_end(text, end)].trim_end();
    let separator = &after[..after.starts_with([',', ';']).into()];
    let rest = end + separator.len();
    let comment = version.comment_at(rest + space_at(text, rest).len());
    let start = start(version, symbol, code);
    if let Some(last) = repeated_below(version, end + after.len(), code) {
        (start..last, "")
    } else if comment.is_some_and(|comment| comment.range.end == end + after.len()) {
        (start..end + after.len(), separator)
    } else if code.ends_with(after) {
        (start..end + after.len(), "")
    } else {
        (start..rest, separator)
    }
}

/// The end of the comments after this line that the code ends with too.
fn repeated_below(version: &Version, line_end: usize, code: &str) -> Option<usize> {
    let (text, mut end, mut found) = (version.source(), line_end, None);
    while let Some(comment) = version.comment_at(end + space_at(text, end).len()) {
        end = comment.range.end;
        let mut words = code.split_whitespace().rev();
        if text[line_end..end].split_whitespace().rev().all(|word| words.next() == Some(word)) {
            found = Some(end);
        }
    }
    found
}

/// The declaration's own, or else that of the most that the code repeats of what comes before it.
fn start(version: &Version, symbol: usize, code: &str) -> usize {
    let (text, declared) = (version.source(), version.declared(symbol));
    let mut outside = declared.head.iter().filter(|mark| mark.range.start < declared.range.start);
    // Code for the first of `const a = 1, b = 2` may or may not start with the keyword.
    let lacks_keyword = outside.find(|mark| mark.sort == Sort::Token).is_some_and(|keyword| {
        let past_name = text.ceil_char_boundary(declared.name_start + declared.name.len() + 1);
        !code.contains(&text[keyword.range.start..past_name])
    });
    let own = if lacks_keyword { declared.range.start } else { declared.start() };

    let mut starts: Vec<usize> = declared.head.iter().map(|mark| mark.outer().start).collect();
    let mut above = line_start(text, declared.start()) + indent_at(text, declared.start()).len();
    starts.push(above);
    while let Some(last) = text[..above].trim_end().len().checked_sub(1)
        && let Some(comment) = version.comment_at(last)
    {
        above = comment.range.start;
        starts.push(above);
    }
    let is_repeated = |&start: &usize| {
        let mut words = code.split_whitespace();
        let mut earlier = text[start..own].split_whitespace().peekable();
        while let Some(word) = earlier.next() {
            // The last may run into the declaration, as in `wrap(function`.
            let runs_on = earlier.peek().is_none() && !text[..own].ends_with(char::is_whitespace);
            if !words.next().is_some_and(|new| new == word || runs_on && new.starts_with(word)) {
                return false;
            }
        }
        true
    };
    starts.into_iter().filter(|start| *start < own).filter(is_repeated).min().unwrap_or(own)
}
