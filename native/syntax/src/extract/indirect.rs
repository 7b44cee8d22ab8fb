//! Uses that no name in the code spells out: the methods behind operators, names inside strings,
//! and the fixtures that a test runner supplies.

use rustc_hash::FxHashSet;

use super::declarations::DraftSymbol;
use super::roles::Found;
use super::vocabulary::{ExprRole, Slot, Statement, Trait};
use super::{Extractor, unquoted};
use crate::facts::{
    Binding, Expr, ExprId, FixtureFact, FixtureRole, NameId, Reference, ScopeKind, SymbolIndex,
    Usage,
};
use crate::tree::Node;

/// How many operators and variables are followed to find how a string is put together.
const MAX_JOIN_DEPTH: usize = 6;
/// Less literal text than this, as in `"_" + name`, fits too many members to mean any.
const MIN_LITERAL_LETTERS: usize = 2;

impl<'t> Extractor<'_, 't> {
    pub(super) fn list_indirect_references(&mut self) {
        let mut sites = Vec::new();
        for (node, statement, found) in self.roles.statements() {
            let site = match statement {
                Statement::Runs => self.implied_methods(node, found),
                Statement::Spells => self.spelt_member(node, found),
                Statement::Path => {
                    let text = self.intern(unquoted(node));
                    Some((text, self.add(Expr::Key(text)), Usage::Path))
                }
                Statement::Renders => Some(self.shown_view(node, found)),
                Statement::Fixture(role) => self.note_fixture(node, role, found),
                Statement::GivenFixtures => {
                    let test = found.slot(Slot::Owner).and_then(|test| self.opened_by(test));
                    let test = test.map(|test| self.add(Expr::Scope(test)));
                    test.map(|test| (self.intern(node.text()), test, Usage::Fixture))
                }
                _ => None,
            };
            sites.extend(site.map(|site| (node, site)));
        }
        let mut references = self.shared_values();
        if !sites.is_empty() {
            let owners = self.symbol_of_each_node();
            references.extend(sites.into_iter().map(|(node, (name, expr, usage))| {
                let (within, at) = (owners[node.index()], self.lines.position(node.start()));
                Reference { expr, name, usage, whole: None, within, at }
            }));
        }
        let mut seen = FxHashSet::default();
        references.retain(|each| seen.insert((each.within, each.expr, each.at.line)));
        if !references.is_empty() {
            self.facts.references.extend(references);
            self.facts.references.sort_by_key(|reference| reference.at);
        }
    }

    /// Whether `inner` is the value of `outer`, as in `first = second = 0`.
    pub(super) fn is_chained(&self, outer: Node<'t>, inner: Node<'t>) -> bool {
        outer.kind_id() == inner.kind_id()
            && matches!(self.roles.expr(outer), Some((ExprRole::Same, found))
                if found.slot(Slot::Value).is_some_and(|value| value.id == inner.id))
    }

    /// Symbols that share one declaration: each of a chain uses the next, whose code the value is,
    /// and each of `const { add } = actions` uses the member that it takes.
    fn shared_values(&mut self) -> Vec<Reference> {
        let mut references = Vec::new();
        for index in 0..self.drafts.len() {
            let DraftSymbol { node, name_node, binding: Some(id), .. } = self.drafts[index] else {
                continue;
            };
            let Binding { name, value, .. } = self.facts[id];
            let (at, usage) = (self.lines.position(name_node.start()), Usage::Value);
            let by = |within: usize, expr| Reference {
                expr,
                name,
                usage,
                whole: None,
                within: SymbolIndex(within as u32),
                at,
            };
            if index > 0 && self.is_chained(self.drafts[index - 1].node, node) {
                references.push(by(index, self.add(Expr::Bound([id].into()))));
            }
            let whole = self.sites[id.0 as usize].value.and_then(|it| self.lowered[it.index()]);
            let is_part = |value: &ExprId| matches!(self.facts[*value], Expr::Member { object, .. } if Some(object) == whole);
            references.extend(value.filter(is_part).map(|member| by(index + 1, member)));
        }
        references
    }

    fn implied_methods(&mut self, token: Node<'t>, found: Found<'_, 't>) -> Option<Site> {
        let listed = || self.grammar.settings.implied_methods.get(token.text()).map(String::as_str);
        let methods = found.property("name").or_else(listed)?;
        let object = match found.slot(Slot::Owner).map(|class| self.lower(class)) {
            Some(class) => self.add(Expr::Cast(class)),
            None => {
                let object = found.slot(Slot::Object)?;
                if self.is_quoted_type(token) || self.is_literal(object) {
                    return None;
                }
                Some(self.lower(object)).filter(|&object| !self.holds_literal(object))?
            }
        };
        let name = self.intern(methods);
        Some((self.intern(token.text()), self.add(Expr::Member { object, name }), Usage::Implied))
    }

    fn is_literal(&self, node: Node<'t>) -> bool {
        let role = self.roles.expr(self.roles.unwrapped(node)).map(|(role, _)| role);
        matches!(role, Some(ExprRole::Builtin | ExprRole::Text | ExprRole::Tuple))
    }

    fn holds_literal(&self, expr: ExprId) -> bool {
        let is_literal = |value| matches!(self.facts[value], Expr::Builtin { .. } | Expr::Tuple(_));
        matches!(&self.facts[expr], Expr::Bound(ids) if ids.iter().all(|&id| {
            self.facts[id].declared.is_none() && self.facts[id].value.is_some_and(is_literal)
        }))
    }

    fn spelt_member(&mut self, string: Node<'t>, found: Found<'_, 't>) -> Option<Site> {
        let mut pattern = String::new();
        match found.property("name") {
            Some(name) => pattern.push_str(name),
            None => self.spell_out(string, &mut pattern, MAX_JOIN_DEPTH),
        }
        let is_name = pattern.chars().all(|each| each.is_alphanumeric() || "_*$?!".contains(each));
        let letters = pattern.chars().filter(|each| each.is_alphanumeric()).count();
        if !is_name || letters < MIN_LITERAL_LETTERS {
            return None;
        }
        let object = match found.slot(Slot::Object) {
            Some(object) => self.lower_bare(object),
            None => self.add(Expr::This(self.receiver_scope(string)?)),
        };
        let name = self.spell(&pattern);
        Some((name, self.add(Expr::Member { object, name }), Usage::Spelt))
    }

    /// Adds the text of a string to `pattern`, with a `*` for each part that is computed.
    fn spell_out(&mut self, node: Node<'t>, pattern: &mut String, depth: usize) {
        if self.roles.is(node, Trait::Fragment) {
            return push_format(pattern, node.text());
        }
        let Some(deeper) = depth.checked_sub(1) else { return push_gap(pattern) };
        if self.roles.is(node, Trait::Joined) {
            for part in node.named_children().filter(|part| !self.roles.is(*part, Trait::Aside)) {
                self.spell_out(part, pattern, deeper);
            }
        } else if let Some(value) = self.only_value_of(node) {
            self.spell_out(value, pattern, deeper);
        } else {
            push_gap(pattern);
        }
    }

    fn only_value_of(&mut self, variable: Node<'t>) -> Option<Node<'t>> {
        self.roles.expr(variable).filter(|(role, _)| *role == ExprRole::Name)?;
        let expr = self.lower(variable);
        let Expr::Bound(ids) = &self.facts[expr] else { return None };
        let [id] = **ids else { return None };
        let value = self.sites[id.0 as usize].value?;
        // A loop's variable, or a part of a tuple, is not the whole value.
        (self.facts[id].value == self.lowered[value.index()]).then_some(value)
    }

    fn shown_view(&mut self, token: Node<'t>, found: Found<'_, 't>) -> Site {
        let usage = if found.property("name") == Some("=") { Usage::OwnView } else { Usage::View };
        let prefix = found.property("prefix").unwrap_or_default();
        let name = self.spell(&format!("{prefix}{}", unquoted(token)));
        (name, self.add(Expr::Key(name)), usage)
    }

    fn note_fixture(
        &mut self,
        node: Node<'t>,
        role: FixtureRole,
        found: Found<'_, 't>,
    ) -> Option<Site> {
        let scope = match found.slot(Slot::Owner) {
            Some(owner) => self.opened_by(owner)?,
            None => self.enclosing(node, |kind| kind != ScopeKind::Block)?,
        };
        let name = self.intern(unquoted(node));
        self.facts.fixtures.push(FixtureFact { scope, role, name });
        let object = (role == FixtureRole::Requested).then(|| self.add(Expr::Scope(scope)))?;
        Some((name, self.add(Expr::Member { object, name }), Usage::Fixture))
    }
}

/// The token, what it refers to, and how.
type Site = (NameId, ExprId, Usage);

/// A placeholder, such as `%s` or `{kind}`, is a gap.
fn push_format(pattern: &mut String, text: &str) {
    let mut rest = text;
    while let Some(start) = rest.find(['%', '{']) {
        pattern.push_str(&rest[..start]);
        push_gap(pattern);
        let placeholder = &rest[start..];
        rest = match placeholder.strip_prefix('%') {
            Some(kind) if !kind.starts_with('(') => kind.get(1..),
            Some(named) => named.split_once(')').and_then(|(_, kind)| kind.get(1..)),
            None => placeholder.split_once('}').map(|(_, after)| after),
        }
        .unwrap_or_default();
    }
    pattern.push_str(rest);
}

fn push_gap(pattern: &mut String) {
    if !pattern.ends_with('*') {
        pattern.push('*');
    }
}
