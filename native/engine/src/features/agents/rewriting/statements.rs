//! The decorators of what is no declaration, such as `#[cfg(unix)]` on a statement. One that new
//! code leaves out stays with its line of code, or with the line that took its place.

use std::cell::LazyCell;

use shadowgraph_syntax::anatomy::Mark;

use super::counterparts::{is_same_text, likeness_of_marks};
use super::heads::{Insertion, moved};
use super::indentation::{indent_at, line_start, space_at};
use super::lines::successors;
use super::removals::{Removals, piece};
use super::version::Site;

/// The old ones that the new code has less often.
pub(super) fn missing<'v>(old: &Site<'v>, new: &Site<'v>) -> Vec<&'v Mark> {
    let mut left: Vec<&str> =
        new.loose_decorators().map(|mark| &new.source()[mark.range.clone()]).collect();
    let mut missing = Vec::new();
    for mark in old.loose_decorators() {
        match left.iter().position(|text| is_same_text(text, &old.source()[mark.range.clone()])) {
            Some(at) => _ = left.swap_remove(at),
            None => missing.push(mark),
        }
    }
    missing
}

pub(super) fn restore(old: &Site, new: &Site, removals: &Removals) -> Vec<Insertion> {
    let (source, missing) = (old.source(), missing(old, new));
    let (lines, mut insertions) = (LazyCell::new(|| successors(old, new)), Vec::new());
    for mark in old.loose_decorators() {
        let text = &source[mark.range.clone()];
        let is_missed = missing.iter().any(|it| is_same_text(text, &source[it.range.clone()]));
        if !is_missed || removals.covers_mark(mark, source) {
            continue;
        }
        let code = past_marks(old, mark.range.start);
        let line = line_start(source, code);
        // In the middle of a line, there is no telling what it would belong to.
        if past_marks(old, line) != code {
            continue;
        }
        let Some(&line) = lines.get(&line) else { continue };
        let (at, heir) = (line + space_at(new.source(), line).len(), past_marks(new, line));
        let is_its_version = |other: &Mark| {
            past_marks(new, other.range.start) == heir
                && likeness_of_marks((mark, source), (other, new.source())).is_some()
        };
        if !new.loose_decorators().any(is_its_version) {
            let own_line = source[mark.outer().end..code].contains('\n');
            let indent = indent_at(new.source(), at);
            let text = moved(&mark.text(source), indent_at(source, code), indent);
            let text = if own_line { format!("{text}\n{indent}") } else { format!("{text} ") };
            insertions.push(Insertion { at: at..at, text, kept: vec![piece(mark, source, None)] });
        }
    }
    insertions
}

/// Where code goes on after any decorators and comments.
fn past_marks(site: &Site, mut at: usize) -> usize {
    loop {
        at += space_at(site.source(), at).len();
        let decorator = site.loose_decorators().find(|mark| mark.outer().contains(&at));
        match decorator.or(site.version.comment_at(at)) {
            Some(mark) => at = mark.outer().end,
            None => return at,
        }
    }
}
