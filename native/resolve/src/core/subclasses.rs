//! The classes that extend one, which are found by the names under which files write their bases.

use std::rc::Rc;

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{Facts, ScopeId, ScopeKind};

use super::Resolver;
use super::ty::{In, Ty};
use crate::{Key, Language};

/// A class that more extend is the root of a whole project, and says little of any of them.
const MAX_SUBCLASSES: usize = 200;

/// Only where members are looked up by name at run time does anything ask.
pub(super) fn provided_keys(language: Language, facts: &Facts) -> Vec<Key> {
    let family = language.settings.family;
    if family.resolves_whole_calls() || family == Family::Go {
        return Vec::new();
    }
    let names = facts.scopes().flat_map(|(id, _)| base_names(facts, id));
    names.map(|name| key(language.family, name)).collect()
}

/// At any distance.
pub(crate) fn of(cx: &mut Resolver, class: In<ScopeId>) -> Rc<[In<ScopeId>]> {
    if let Some(known) = cx.subclasses.get(&class) {
        return known.clone();
    }
    let (mut found, mut next) = (vec![class], 0);
    while let Some(&base) = found.get(next).filter(|_| found.len() <= MAX_SUBCLASSES) {
        for heir in cx.scope_name(base).map_or_else(Vec::new, |name| naming_as_base(cx, name)) {
            if !found.contains(&heir) && cx.upcast(&Ty::instance(heir), base).is_some() {
                found.push(heir);
            }
        }
        next += 1;
    }
    cx.subclasses.entry(class).or_insert(found[1..].into()).clone()
}

/// The classes that have a base of this simple name.
pub(crate) fn naming_as_base(cx: &Resolver, name: &str) -> Vec<In<ScopeId>> {
    let mut found = Vec::new();
    for file in cx.visible_providers(key(cx.lookup.family(), name)).into_iter().take(MAX_SUBCLASSES)
    {
        let facts = cx.facts(file);
        let heirs = facts.scopes().filter(|&(id, _)| base_names(facts, id).any(|it| it == name));
        found.extend(heirs.map(|(id, _)| In { file, id }));
    }
    found
}

fn base_names(facts: &Facts, class: ScopeId) -> impl Iterator<Item = &str> {
    let scope = &facts[class];
    let bases = scope.bases.iter().filter(|_| scope.kind == ScopeKind::Class);
    bases.filter(|_| scope.symbol.is_some()).filter_map(|&(base, _)| facts.written_name(base))
}

fn key(family: &str, base: &str) -> Key {
    Key::new(&[family, "extends", base])
}
