//! The comments inside a declaration. One that new code leaves out stays with its line of code, if
//! that is unchanged.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::anatomy::{Mark, Sort};
use shadowgraph_syntax::text::stray_bytes::blurred;

use super::counterparts::Pair;
use super::heads::Insertion;
use super::indentation::{line_end, line_start, space_at};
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
    let (lines, mut insertions) = (unchanged_lines(old, new), Vec::new());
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
            insertions.push(Insertion { at: at..at, text: placed.to_owned(), kept });
        }
    }
    insertions
}

/// Where the comment goes, and its text with the whitespace that it needs there. None if its line
/// is gone, or has a comment of its own now.
fn place<'v>(
    comment: &Mark,
    old: &Site<'v>,
    new: &Site,
    pairs: &[Pair],
    lines: &FxHashMap<usize, usize>,
) -> Option<(usize, &'v str)> {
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
        let above = new.source()[..at].trim_end().len().checked_sub(1)?;
        let is_free = new.version.starts_with_code(line_at(new, above));
        return is_free.then_some((at, &source[line..below]));
    }
    let of_declaration = pairs.iter().find_map(|pair| {
        let (was, is) = (&pair.old.range, &pair.new?.range);
        let last = line_start(new.source(), is.end);
        let is_its = was.start >= line || code_of(new, line_at(new, last)) == code;
        (line_start(source, was.end) == line && is_its).then_some(last)
    });
    let (start, text) = line_at(new, of_declaration.or(lines.get(&line).copied())?);
    let is_free = code_of(new, (start, text)) == text.trim_end();
    is_free.then_some((start + text.trim_end().len(), &source[line + code.len()..range.end]))
}

/// By their offsets, old to new. A line that occurs more often or less is not among them.
fn unchanged_lines<'v>(old: &Site<'v>, new: &Site<'v>) -> FxHashMap<usize, usize> {
    let mut places: FxHashMap<&str, [Vec<usize>; 2]> = FxHashMap::default();
    for (side, site) in [old, new].into_iter().enumerate() {
        let lines = site.version.lines(site.range.clone());
        for line in lines.filter(|line| site.version.starts_with_code(*line)) {
            places.entry(code_of(site, line)).or_default()[side].push(line.0);
        }
    }
    let same = places.into_values().filter(|[old, new]| old.len() == new.len());
    same.flat_map(|[old, new]| old.into_iter().zip(new)).collect()
}

fn line_at<'v>(site: &Site<'v>, offset: usize) -> (usize, &'v str) {
    let before = site.source().floor_char_boundary(offset);
    let start = line_start(site.source(), before);
    (start, &site.source()[start..line_end(site.source(), start)])
}

/// Without the comment at its end.
fn code_of<'t>(site: &Site, (start, line): (usize, &'t str)) -> &'t str {
    let line = line.trim_end();
    match site.version.comment_at((start + line.len()).saturating_sub(1)) {
        Some(comment) => line[..comment.range.start.saturating_sub(start)].trim_end(),
        None => line,
    }
}
