//! Python: types that are written inside strings, such as `"Optional[shop.Cart] | None"`.

use super::lookup::Wanted;
use super::vocabulary::Trait;
use super::{Extractor, unquoted};
use crate::facts::{Expr, ExprId};
use crate::tree::Node;

/// How far below an annotation a string can be and still count as part of it.
const MAX_NESTING: usize = 12;
const MAX_LENGTH: usize = 400;

impl<'t> Extractor<'_, 't> {
    pub(super) fn is_quoted_type(&self, string: Node) -> bool {
        let is_marked = |node: &Node| {
            self.roles.is(*node, Trait::Annotation) || self.roles.is(*node, Trait::Verbatim)
        };
        let mut around = std::iter::once(string).chain(string.ancestors()).take(MAX_NESTING);
        let verbatim = around.clone().take(4).any(|node| self.roles.is(node, Trait::Verbatim));
        !verbatim
            && around.find(is_marked).is_some_and(|node| self.roles.is(node, Trait::Annotation))
    }

    pub(super) fn quoted_type(&mut self, string: Node<'t>) -> Option<ExprId> {
        let mut rest = Some(unquoted(string)).filter(|text| text.len() <= MAX_LENGTH)?;
        self.quoted_union(string, &mut rest).filter(|_| rest.trim().is_empty())
    }

    fn quoted_union(&mut self, string: Node<'t>, rest: &mut &'t str) -> Option<ExprId> {
        let mut cases = vec![self.quoted_term(string, rest)?];
        while eat(rest, '|') {
            cases.push(self.quoted_term(string, rest)?);
        }
        Some(if let [only] = *cases { only } else { self.add(Expr::Union(cases.into())) })
    }

    fn quoted_term(&mut self, string: Node<'t>, rest: &mut &'t str) -> Option<ExprId> {
        if eat(rest, '[') {
            let elements = self.quoted_list(string, rest)?;
            return Some(self.add(Expr::Tuple(elements)));
        }
        if let Some(after) = rest.strip_prefix("...") {
            *rest = after;
            return Some(self.add(Expr::Unknown));
        }
        let mut name = word(rest)?;
        let mut term = self.look_up(name, string, Wanted::Type);
        loop {
            let interned = self.intern(name);
            self.quoted_sites.push((string.id, interned, term));
            if !eat(rest, '.') {
                break;
            }
            name = word(rest)?;
            let member = self.intern(name);
            term = self.add(Expr::Member { object: term, name: member });
        }
        if eat(rest, '[') {
            let arguments = self.quoted_list(string, rest)?;
            term = self.add(Expr::Index { object: term, arguments });
        }
        Some(term)
    }

    fn quoted_list(&mut self, string: Node<'t>, rest: &mut &'t str) -> Option<Box<[ExprId]>> {
        let mut elements = Vec::new();
        while !eat(rest, ']') {
            elements.push(self.quoted_union(string, rest)?);
            eat(rest, ',');
        }
        Some(elements.into())
    }
}

fn eat(rest: &mut &str, wanted: char) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(wanted).map(|after| *rest = after).is_some()
}

fn word<'t>(rest: &mut &'t str) -> Option<&'t str> {
    let end = rest.find(|each: char| !each.is_alphanumeric() && each != '_').unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    *rest = after;
    (!word.is_empty()).then_some(word)
}
