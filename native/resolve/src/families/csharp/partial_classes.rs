//! One class that is declared in several places. The lineage of each part holds all the others, so
//! any of them can stand for it.

use shadowgraph_syntax::facts::{BindingId, Facts, Flags, ScopeId, ScopeKind};

use crate::core::Resolver;
use crate::core::namespaces::full_name;
use crate::core::ty::{Applied, Env, In, Ty};
use crate::{FileId, Key};

/// Each part, with the simple name of the class that it adds to.
fn parts(facts: &Facts) -> impl Iterator<Item = (ScopeId, &str)> {
    let partial = facts.scopes().filter(|(_, scope)| {
        scope.kind == ScopeKind::Class && scope.flags.contains(Flags::PARTIAL)
    });
    partial.filter_map(|(id, _)| Some((id, simple_name(facts, id)?)))
}

fn simple_name(facts: &Facts, class: ScopeId) -> Option<&str> {
    facts.name(facts[class].name?).rsplit(['.', ':', '\\']).next()
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> impl Iterator<Item = Key> {
    parts(facts).map(move |(_, name)| part_key(family, name))
}

fn part_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "part", name])
}

/// The other parts of a class, with their type parameters in terms of its own.
pub(crate) fn other_parts(cx: &mut Resolver, class: In<ScopeId>) -> Vec<Applied> {
    if cx.get(class).kind != ScopeKind::Class {
        return Vec::new();
    }
    if let Some(known) = cx.memos.parts.get(&class) {
        return known.clone();
    }
    let Some(name) = simple_name(cx.facts(class.file), class.id) else { return Vec::new() };
    let variables: Vec<Ty> = cx.type_parameters(class).into_iter().map(Ty::Variable).collect();
    let mut found = Vec::new();
    for file in cx.visible_providers(part_key(cx.lookup.family(), name)) {
        for (id, _) in parts(cx.facts(file)).filter(|(_, each)| *each == name) {
            let scope = In { file, id };
            if scope != class && are_namesake_parts(cx, class, scope) {
                let env = Env::new(cx.bind_parameters(scope, &variables));
                found.push(Applied { scope, env });
            }
        }
    }
    cx.memos.parts.insert(class, found.clone());
    found
}

pub(crate) fn are_namesake_parts(cx: &Resolver, one: In<ScopeId>, other: In<ScopeId>) -> bool {
    let identity = |class: In<ScopeId>| {
        let (facts, scope) = (cx.facts(class.file), cx.get(class));
        let is_part = scope.flags.contains(Flags::PARTIAL) && class.file != FileId::PRELUDE;
        is_part.then(|| (full_name(facts, class.id), scope.type_parameters.len()))
    };
    let (Some(own), Some(others)) = (identity(one), identity(other)) else { return false };
    let (one, other) = (cx.lookup.path(one.file), cx.lookup.path(other.file));
    own == others && cx.rules.can_join(one, other)
        || cx.rules.is_code_behind(one, other)
        || cx.rules.is_code_behind(other, one)
}

/// Whether an earlier one of these declarations is another part of the same class.
pub(crate) fn is_later_part(cx: &Resolver, id: In<BindingId>, all: &[In<BindingId>]) -> bool {
    let Some(part) = cx.declared_scope(id) else {
        return false;
    };
    let earlier = all.iter().take_while(|&&each| each != id);
    earlier
        .filter_map(|&each| cx.declared_scope(each))
        .any(|each| are_namesake_parts(cx, each, part))
}
