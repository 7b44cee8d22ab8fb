//! The captures that an `anatomy.scm` may use, and what they find in one file.

use std::ops::Range;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::{Declared, List, Mark, Sort, span};
use crate::query::Query;
use crate::tree::Node;

/// Where several patterns capture one mark, the first wins. `(#set! name "…")` stands for `@name`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Capture {
    /// `@decorator`, `@doc` and so on. Several nodes make one mark.
    Mark(Sort),
    Role(Role),
}

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Role {
    /// The key of a mark, or the name of a declaration. Several are joined.
    Name,
    /// The brackets around a mark.
    List,
    /// A member that is not a symbol, such as a field.
    Member,
    Parameter,
    /// What a declaration has after its name, apart from its signature and its code.
    Clause,
    /// The token after which the declaration of `@name` can have a `@docstring`.
    Opening,
    Docstring,
}

#[derive(Default)]
pub(super) struct Found {
    /// In source order, and without the comments.
    pub marks: Vec<Mark>,
    pub comments: Vec<Mark>,
    /// Members and parameters.
    pub parts: Vec<Declared>,
    pub clauses: Vec<Declared>,
    /// By the start of the declaration's name.
    pub bodies: FxHashMap<usize, Body>,
}

pub(super) struct Body {
    pub opening: usize,
    pub docstring: Option<Range<usize>>,
}

impl FromStr for Capture {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.parse().map(Self::Mark).or_else(|_| name.parse().map(Self::Role))
    }
}

impl Found {
    pub fn in_tree(query: &Query<Capture>, root: Node) -> Self {
        let (mut found, mut marks) = (Self::default(), Vec::new());
        query.each_match(root, |matched| {
            let nodes = |wanted: Capture| {
                let captured = matched.known().filter(move |(capture, _)| *capture == wanted);
                captured.map(|(_, id)| root.at(id))
            };
            let last = |role| nodes(Capture::Role(role)).last();
            let name = match query.property(matched.pattern, "name") {
                Some(name) => name.to_owned(),
                None => {
                    let names = nodes(Capture::Role(Role::Name)).map(Node::text);
                    names.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
                }
            };
            let name_start = last(Role::Name).map(|node| span(node).start);
            let part = |node: Node| {
                Declared::new(name.clone(), name_start.unwrap_or(span(node).start), span(node))
            };
            found.parts.extend(last(Role::Member).map(part));
            found.clauses.extend(last(Role::Clause).map(part));
            if let Some(parameter) = last(Role::Parameter) {
                found.parts.push(Declared { is_member: false, ..part(parameter) });
            }
            if let Some((name_start, opening)) = name_start.zip(last(Role::Opening)) {
                let docstring = last(Role::Docstring).map(span);
                found.bodies.insert(name_start, Body { opening: span(opening).end, docstring });
            }
            for (capture, id) in matched.known() {
                if let Capture::Mark(sort) = capture {
                    let end = nodes(capture).last().unwrap_or(root.at(id));
                    let range = span(root.at(id)).start..span(end).end;
                    let list = last(Role::List).map(|list| brackets(list, end));
                    marks.push((matched.pattern, Mark { sort, key: name, range, list }));
                    break;
                }
            }
        });
        marks.sort_by_key(|(pattern, mark)| (mark.range.start, *pattern));
        marks.dedup_by(|(_, next), (_, kept)| next.range.start < kept.range.end);
        let (comments, others): (Vec<Mark>, _) =
            marks.into_iter().map(|(_, mark)| mark).partition(|mark| mark.sort.is_comment());
        found.comments = all_comments(root, &comments);
        found.marks = others;
        found
    }
}

fn brackets(list: Node, item: Node) -> List {
    let items = list.children().filter(|child| child.kind_id() == item.kind_id());
    let (first, last) = (items.clone().next().unwrap_or(item), items.last().unwrap_or(item));
    List { whole: span(list), inside: span(first).start..span(last).end }
}

fn all_comments(root: Node, captured: &[Mark]) -> Vec<Mark> {
    static LICENCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\A\W*(?:copyright\b|SPDX-License)|@licen[sc]e\b").expect("it is valid")
    });
    let source = root.source();
    let starts_line = |at: usize| {
        let before = source[..at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    };
    let mut comments: Vec<Mark> = Vec::new();
    for node in root.descendants().filter(|node| node.is_extra() && node.kind().contains("comment"))
    {
        let range = span(node);
        if comments.last().is_some_and(|last| range.start < last.range.end) {
            continue;
        }
        let known = captured.binary_search_by_key(&range.start, |mark| mark.range.start);
        let sort = known.map_or(Sort::Comment, |at| captured[at].sort);
        let goes_on = |last: &&mut Mark| {
            let gap = &source[last.range.end..range.start];
            last.sort == sort
                && matches!(sort, Sort::Comment | Sort::Doc)
                && gap.trim_matches([' ', '\t']) == "\n"
                && starts_line(last.range.start)
                && !source[last.range.clone()].ends_with("*/")
        };
        match comments.last_mut().filter(goes_on) {
            Some(last) => last.range.end = range.end,
            None => comments.push(Mark { sort, key: String::new(), range, list: None }),
        }
    }
    for comment in &mut comments {
        let text = &source[comment.range.clone()];
        if comment.sort == Sort::Directive {
            let words = text.trim_start_matches(|each: char| !each.is_alphanumeric());
            comment.key = words.split([' ', '\t', '\n', '=']).next().unwrap_or_default().to_owned();
        } else if LICENCE.is_match(text) {
            comment.sort = Sort::Fixed;
        }
    }
    comments
}
