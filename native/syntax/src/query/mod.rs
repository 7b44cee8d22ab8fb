//! Runs tree-sitter queries over a [`Tree`](crate::tree::Tree).
//!
//! The syntax is tree-sitter's, less `*`, `+`, supertypes and groups of siblings; a test compiles
//! every shipped query with tree-sitter too. Its own engine is not used because it analyses the
//! whole grammar to compile a query, which every short-lived CLI process would pay for.
//! One difference: comments are invisible here, so they never break an anchor (`.`).

mod children;
mod matcher;
mod parser;

use std::str::FromStr;

use regex::Regex;

use self::children::Children;
use self::matcher::Matcher;
use crate::tree::{Node, NodeId};

/// `C` is the vocabulary of captures. Names that start with `_` are free for predicates to use.
pub(crate) struct Query<C> {
    patterns: Vec<Pattern<C>>,
    /// For each node kind, the patterns that can match it, with the children that each needs.
    by_kind: Vec<Vec<(u16, Children)>>,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub(crate) struct QueryError {
    line: usize,
    message: String,
}

/// One way in which a pattern matched.
pub(crate) struct Match<'m, C> {
    pub pattern: u16,
    pub captures: &'m [(Label<C>, NodeId)],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Label<C> {
    Known(C),
    Private(u8),
}

struct Pattern<C> {
    root: Step<C>,
    predicates: Vec<Predicate<C>>,
    /// From `#set!`.
    properties: Vec<(String, String)>,
}

struct Step<C> {
    test: Test<C>,
    /// 0 for any.
    field: u16,
    absent_fields: Vec<u16>,
    children: Vec<Step<C>>,
    labels: Vec<Label<C>>,
    optional: bool,
    /// No named node may come between this step and the one before, or the parent's start.
    /// Before a token, nothing may.
    anchored: bool,
    /// No named node may follow.
    last: bool,
}

enum Test<C> {
    Any,
    Named,
    Kind(u16),
    Token(u16),
    Either(Vec<Step<C>>),
}

struct Predicate<C> {
    subject: Label<C>,
    condition: Condition<C>,
    negated: bool,
}

enum Condition<C> {
    AnyOf(Vec<String>),
    SameAs(Label<C>),
    Matches(Regex),
}

impl<C: Copy + PartialEq + FromStr> Query<C> {
    pub fn new(language: &tree_sitter::Language, source: &str) -> Result<Self, QueryError> {
        let patterns = parser::parse(language, source)?;
        let mut by_kind = vec![Vec::new(); language.node_kind_count()];
        for (index, pattern) in patterns.iter().enumerate() {
            for (kind, list) in by_kind.iter_mut().enumerate() {
                list.extend(pattern.root.needs(kind as u16).map(|needs| (index as u16, needs)));
            }
        }
        Ok(Self { patterns, by_kind })
    }

    /// Reports every match under `root`, by the position of its top node and then by pattern.
    pub fn each_match(&self, root: Node, mut report: impl FnMut(Match<C>)) {
        let mut matcher = Matcher::new(root);
        for node in root.descendants() {
            let patterns = self.by_kind.get(node.kind_id() as usize).map_or(&[][..], Vec::as_slice);
            if patterns.is_empty() {
                continue;
            }
            let children = Children::of(node);
            for &(index, _) in patterns.iter().filter(|(_, needs)| children.include(*needs)) {
                let pattern = &self.patterns[index as usize];
                matcher.node(&pattern.root, node.id, &mut |Matcher { captures, .. }| {
                    if pattern.predicates.iter().all(|each| each.holds(captures, root)) {
                        report(Match { pattern: index, captures });
                    }
                });
            }
        }
    }

    pub fn property(&self, pattern: u16, key: &str) -> Option<&str> {
        let properties = &self.patterns[pattern as usize].properties;
        properties.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn property_keys(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().flat_map(|pattern| &pattern.properties).map(|(key, _)| key.as_str())
    }
}

impl<C: Copy> Match<'_, C> {
    pub fn known(&self) -> impl Iterator<Item = (C, NodeId)> {
        self.captures.iter().filter_map(|&(label, node)| match label {
            Label::Known(capture) => Some((capture, node)),
            Label::Private(_) => None,
        })
    }
}

impl<C> Step<C> {
    fn is_token(&self) -> bool {
        match &self.test {
            Test::Either(steps) => steps.iter().all(Self::is_token),
            test => matches!(test, Test::Token(_)),
        }
    }

    /// What a node of this kind must have to match. None if no such node can.
    fn needs(&self, kind: u16) -> Option<Children> {
        match &self.test {
            Test::Kind(wanted) | Test::Token(wanted) if *wanted != kind => None,
            Test::Either(steps) => {
                steps.iter().filter_map(|step| step.needs(kind)).reduce(Children::shared_with)
            }
            _ => {
                let required = self.children.iter().filter(|child| !child.optional);
                Some(required.fold(Children::NONE, |all, child| {
                    let kind = match child.test {
                        Test::Kind(kind) | Test::Token(kind) => Some(kind),
                        _ => None,
                    };
                    all.with(child.field, kind)
                }))
            }
        }
    }
}

impl<C: Copy + PartialEq> Predicate<C> {
    fn holds(&self, captures: &[(Label<C>, NodeId)], root: Node) -> bool {
        let text_of = |wanted: Label<C>| {
            captures.iter().find(|(label, _)| *label == wanted).map(|&(_, id)| root.at(id).text())
        };
        let Some(text) = text_of(self.subject) else { return true };
        let met = match &self.condition {
            Condition::AnyOf(words) => words.iter().any(|word| word == text),
            Condition::SameAs(other) => text_of(*other) == Some(text),
            Condition::Matches(regex) => regex.is_match(text),
        };
        met != self.negated
    }
}
