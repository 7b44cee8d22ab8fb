//! The comments inside a declaration. One that new code leaves out stays with its line of code, or
//! with the line that took its place.

use std::borrow::Cow;
use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::anatomy::{Mark, Sort};
use shadowgraph_syntax::text::stray_bytes::blurred;

use super::counterparts::{Pair, likeness_of_marks};
use super::heads::{Insertion, moved};
use super::indentation::{indent_at, line_end, line_start, space_at};
use super::lines::{code_of, line_at, successors};
use super::removals::{Removals, comment_piece};
use super::version::Site;

/// The old comments that the new code does not have.
pub(super) fn missing<'v>(old: &Site<'v>, new: &Site<'v>) -> Vec<&'v Mark> {
    let lines = |site: &Site<'v>, it: &Mark| {
        site.source()[it.range.clone()].lines().map(|line| blurred(line.trim()))
    };
    let mut left: FxHashMap<Cow<str>, usize> = FxHashMap::default();
    for line in new.comments().flat_map(|comment| lines(new, comment)) {
        *left.entry(line).or_default() += 1;
    }
    let mut missing = Vec::new();
    for comment in old.comments() {
        if lines(old, comment).any(|line| left.get(&line).is_none_or(|count| *count == 0)) {
            missing.push(comment);
            continue;
        }
        for line in lines(old, comment) {
            left.entry(line).and_modify(|count| *count = count.saturating_sub(1));
        }
    }
    missing
}

pub(super) fn restore(
    old: &Site,
    new: &Site,
    pairs: &[Pair],
    removals: &Removals,
) -> Vec<Insertion> {
    let heads = pairs.iter().flat_map(|pair| &pair.old.head);
    let in_heads: FxHashSet<usize> = heads.map(|mark| mark.range.start).collect();
    let (lines, mut insertions) = (LazyCell::new(|| successors(old, new)), Vec::new());
    for comment in missing(old, new) {
        let text = &old.source()[comment.range.clone()];
        // Half of a pair such as `#if` and `#endif` would break the code.
        if comment.sort == Sort::Fixed
            || in_heads.contains(&comment.range.start)
            || removals.covers_comment(text)
        {
            continue;
        }
        if let Some((at, placed)) = place(comment, old, new, pairs, &lines) {
            let kept = vec![comment_piece(text, None)];
            insertions.push(Insertion { at: at..at, text: placed, kept });
        }
    }
    insertions
}

/// Where the comment goes, and its text with the whitespace that it needs there. None if its line
/// is gone, or has a comment in its place now.
fn place(
    comment: &Mark,
    old: &Site,
    new: &Site,
    pairs: &[Pair],
    lines: &FxHashMap<usize, usize>,
) -> Option<(usize, String)> {
    let (source, range) = (old.source(), &comment.range);
    let (line, end) = (line_start(source, range.start), line_end(source, range.end));
    if !source[range.end..end].trim().is_empty() {
        return None;
    }
    let code = source[line..range.start].trim_end();
    if code.is_empty() {
        let mut next = end + space_at(source, end).len();
        let below = line_start(source, next);
        while let Some(other) = old.version.comment_at(next) {
            next = other.range.end + space_at(source, other.range.end).len();
        }
        let at = *lines.get(&line_start(source, next))?;
        let indent = indent_at(new.source(), at + space_at(new.source(), at).len());
        let text = moved(&source[range.start..end], &source[line..range.start], indent);
        let text = [indent, &text, &source[end..below]].concat();
        return Some((above_line((comment, source), new, at)?, text));
    }
    let of_declaration = pairs.iter().find_map(|pair| {
        let (was, is) = (&pair.old.range, &pair.new?.range);
        let last = line_start(new.source(), is.end);
        let is_its = was.start >= line || code_of(new, line_at(new, last)) == code;
        (line_start(source, was.end) == line && is_its).then_some(last)
    });
    let (start, text) = line_at(new, of_declaration.or(lines.get(&line).copied())?);
    let is_free = code_of(new, (start, text)) == text.trim_end();
    is_free
        .then(|| (start + text.trim_end().len(), source[line + code.len()..range.end].to_owned()))
}

/// Where a comment goes among those above a line of the new code. None if one is its new version.
fn above_line(comment: (&Mark, &str), new: &Site, line: usize) -> Option<usize> {
    let mut top = line;
    loop {
        let last = new.source()[..top].trim_end().len().checked_sub(1)?;
        if new.version.starts_with_code(line_at(new, last)) {
            break;
        }
        let Some(other) = new.version.comment_at(last) else { break };
        if likeness_of_marks(comment, (other, new.source())).is_some() {
            return None;
        }
        top = line_start(new.source(), other.range.start);
    }
    // A directive acts on the very next line.
    Some(if comment.0.sort == Sort::Directive { line } else { top })
}
