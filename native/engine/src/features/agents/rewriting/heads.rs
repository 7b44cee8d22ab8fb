//! Puts back the decorators, modifiers and doc comments that new code leaves out, each in its place.

use std::ops::Range;

use rustc_hash::FxHashSet;
use shadowgraph_syntax::anatomy::{Declared, Mark, Sort};

use super::counterparts::Pair;
use super::indentation::{indent_at, line_end, space_at};
use super::removals::{Removals, comment_piece, piece};
use super::version::Site;
use crate::api::CodePiece;

/// Old text that goes into the new code.
pub(super) struct Insertion {
    /// Empty, or else whitespace that gives way.
    pub at: Range<usize>,
    pub text: String,
    pub kept: Vec<CodePiece>,
}

pub(super) fn restore(
    old: &Site,
    new: &Site,
    pairs: &[Pair],
    removals: &Removals,
) -> Vec<Insertion> {
    let (mut insertions, mut done) = (Vec::new(), FxHashSet::default());
    for pair in pairs {
        // The names of `int a, b;` have one head.
        if let Some(heir) = pair.new.filter(|it| done.insert((pair.old.start(), it.range.start))) {
            let heads = Heads { old: old.source(), new: new.source(), pair, heir, removals };
            insertions.extend(heads.marks());
            insertions.extend(heads.docstring());
        }
    }
    insertions
}

/// Of one declaration, before and after.
struct Heads<'h> {
    old: &'h str,
    new: &'h str,
    pair: &'h Pair<'h>,
    heir: &'h Declared,
    removals: &'h Removals,
}

impl Heads<'_> {
    /// Each goes right after the counterpart of the last mark before it that has one.
    fn marks(&self) -> Vec<Insertion> {
        let (head, mut next, mut insertions) = (&self.pair.old.head, 0, Vec::new());
        for index in 0..head.len() {
            if let Some(counterpart) = self.pair.marks[index] {
                next = counterpart + 1;
            } else if !self.is_kept(index) || self.goes_with_the_one_before(index) {
                continue;
            } else if let Some(end) = self.end_of_its_line(index) {
                let rest = &self.new[end..line_end(self.new, end)];
                let text = &self.old[head[index - 1].outer().end..head[index].range.end];
                if rest.trim().is_empty() {
                    insertions.push(self.insertion(end, text, index..index + 1));
                }
            } else {
                while self.must_stay_before(next, index) {
                    next += 1;
                }
                insertions.push(self.before(next, index));
            }
        }
        insertions
    }

    fn is_kept(&self, index: usize) -> bool {
        let mark = &self.pair.old.head[index];
        self.pair.marks[index].is_none()
            && mark.sort != Sort::Token
            && !self.removals.covers_mark(mark, self.old)
    }

    /// Whether it is a comment at the end of the line of the mark before it.
    fn is_trailer(&self, index: usize) -> bool {
        let head = &self.pair.old.head;
        let (Some(before), Some(mark)) = (index.checked_sub(1), head.get(index)) else {
            return false;
        };
        mark.sort.is_comment()
            && !self.old[head[before].outer().end..mark.range.start].contains('\n')
            && space_at(self.old, mark.range.end).contains('\n')
    }

    /// The marks in the same brackets, or just this one.
    fn list_of(&self, index: usize) -> Range<usize> {
        let head = &self.pair.old.head;
        let start = head[index].outer().start;
        head.partition_point(|mark| mark.outer().start < start)
            ..head.partition_point(|mark| mark.outer().start <= start)
    }

    fn goes_with_the_one_before(&self, index: usize) -> bool {
        let list = self.list_of(index);
        self.is_trailer(index) && self.is_kept(index - 1)
            || index > list.start && list.into_iter().all(|each| self.is_kept(each))
    }

    /// For a trailing comment: where the counterpart of what it trails ends.
    fn end_of_its_line(&self, index: usize) -> Option<usize> {
        let before = index.checked_sub(1).filter(|_| self.is_trailer(index))?;
        Some(self.heir.head[self.pair.marks[before]?].outer().end)
    }

    /// Whether the new mark at `next` has to come before the old one at `index`.
    fn must_stay_before(&self, next: usize, index: usize) -> bool {
        let Some(mark) = self.heir.head.get(next) else { return false };
        let continues_list = next > 0 && self.heir.head[next - 1].outer() == mark.outer();
        let came_later = self.pair.marks[index..].contains(&Some(next));
        continues_list || mark.sort < self.pair.old.head[index].sort && !came_later
    }

    /// The old mark at `index`, with what goes with it, in front of the new one at `next`.
    fn before(&self, next: usize, index: usize) -> Insertion {
        let (head, list) = (&self.pair.old.head, self.list_of(index));
        let (mut taken, mut text) = match list.clone().all(|each| self.is_kept(each)) {
            true => (list.clone(), self.old[head[index].outer()].to_owned()),
            false => (index..index + 1, head[index].text(self.old)),
        };
        let mut end = head[index].outer().end;
        if self.is_trailer(list.end) {
            if taken.end == list.end && self.is_kept(list.end) {
                text += &self.old[end..head[list.end].range.end];
                taken.end += 1;
            }
            end = head[list.end].range.end;
        }
        text += match space_at(self.old, end) {
            "" if text.ends_with(char::is_alphanumeric) => " ",
            space => space,
        };
        let past_head = |last: &Mark| last.outer().end + space_at(self.new, last.outer().end).len();
        let at = match self.heir.head.get(next) {
            Some(mark) => mark.outer().start,
            None => self.heir.head.last().map_or(self.heir.range.start, past_head),
        };
        let from = indent_at(self.old, self.pair.old.range.start);
        self.insertion(at, &moved(&text, from, indent_at(self.new, self.heir.range.start)), taken)
    }

    fn insertion(&self, at: usize, text: &str, marks: Range<usize>) -> Insertion {
        let kept =
            self.pair.old.head[marks].iter().map(|mark| piece(mark, self.old, Some(self.pair)));
        Insertion { at: at..at, text: text.to_owned(), kept: kept.collect() }
    }

    fn docstring(&self) -> Option<Insertion> {
        let range = self.pair.old.docstring.clone().filter(|_| self.heir.docstring.is_none())?;
        let (docstring, opening) = (&self.old[range.clone()], self.heir.opening?);
        if self.removals.covers_comment(docstring) {
            return None;
        }
        let kept = vec![comment_piece(docstring, Some(self.pair))];
        let (from, header_end) = (indent_at(self.old, range.start), line_end(self.new, opening));
        if self.heir.range.end <= header_end {
            let own = indent_at(self.new, self.heir.range.start);
            let indent =
                if from.len() > own.len() { from.to_owned() } else { format!("{own}    ") };
            let at = opening..opening + space_at(self.new, opening).len();
            return Some(Insertion { at, text: format!("\n{indent}{docstring}\n{indent}"), kept });
        }
        let first = header_end + space_at(self.new, header_end).len();
        let indent = indent_at(self.new, first);
        let had_gap = range.end < self.pair.old.range.end
            && space_at(self.old, range.end).matches('\n').count() > 1;
        let has_gap = self.new[header_end..first].matches('\n').count() > 1;
        let gap = if had_gap && !has_gap { "\n" } else { "" };
        let text = format!("\n{indent}{}{gap}", moved(docstring, from, indent));
        Some(Insertion { at: header_end..header_end, text, kept })
    }
}

/// With the lines after the first at another indentation.
pub(super) fn moved(text: &str, from: &str, to: &str) -> String {
    text.replace(&format!("\n{from}"), &format!("\n{to}"))
}
