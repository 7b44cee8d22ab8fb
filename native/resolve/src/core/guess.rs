//! Likely targets for a method call on something whose type is not known.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{BindingId, Flags, ScopeKind};

use super::names::Meaning;
use super::provides::method_key;
use super::ty::{In, Ty};
use super::{Mode, Resolver};
use crate::FileId;

/// A name that more files declare is too common to mean one thing.
const MAX_DECLARING_FILES: usize = 12;

/// The one method of that name that all others in the workspace override. None if built-in
/// types or well-known libraries have such a method too.
pub(crate) fn guess_method<'a>(cx: &mut Resolver<'a>, name: &'a str) -> Option<In<BindingId>> {
    if let Some(&known) = cx.guesses.get(name) {
        return known;
    }
    let guess = find_sole_method(cx, name);
    cx.guesses.insert(name, guess);
    guess
}

fn find_sole_method<'a>(cx: &mut Resolver<'a>, name: &'a str) -> Option<In<BindingId>> {
    if cx.rules.is_library_method(name) || !methods_named(cx, FileId::PRELUDE, name).is_empty() {
        return None;
    }
    let files = cx.visible_providers(method_key(cx.lookup.family(), name));
    if files.len() > MAX_DECLARING_FILES {
        return None;
    }
    let methods: Vec<_> =
        files.into_iter().flat_map(|file| methods_named(cx, file, name)).collect();
    let mut roots = Vec::new();
    for method in methods {
        let class = method.with(cx.get(method).scope);
        let mode = if cx.family.has_overloads() { Mode::Callee } else { Mode::Value };
        let inherited = match cx.get(class).kind {
            ScopeKind::Class => cx.member(&Ty::inherited_by(class), name, mode),
            _ => Vec::new(),
        };
        let is_declared = |each: &Meaning| matches!(each, Meaning::Bindings { .. });
        if !inherited.iter().any(is_declared) {
            roots.push(method);
        }
    }
    if let [root] = *roots { Some(root) } else { None }
}

fn methods_named(cx: &Resolver, file: FileId, name: &str) -> Vec<In<BindingId>> {
    let facts = cx.facts(file);
    let holders = facts.scopes().filter(|(_, scope)| {
        matches!(scope.kind, ScopeKind::Module | ScopeKind::Class | ScopeKind::Object)
    });
    let is_method = |id: &BindingId| {
        facts[*id].symbol.is_some_and(|symbol| facts[symbol].kind == SymbolKind::Method)
    };
    // One for each class, and its implementation rather than an overload.
    let best = |ids: &[BindingId]| {
        ids.iter()
            .copied()
            .filter(is_method)
            .min_by_key(|&id| facts[id].flags.intersects(Flags::SIGNATURE | Flags::SETTER))
    };
    let mut found = Vec::new();
    for (scope, holder) in holders {
        match (holder.kind, facts.members_named(scope, name)) {
            (ScopeKind::Module, detached) => {
                found.extend(detached.iter().copied().filter(is_method))
            }
            (_, members) => found.extend(best(members)),
        }
    }
    found.into_iter().map(|id| In { file, id }).collect()
}
