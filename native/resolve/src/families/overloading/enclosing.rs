//! Bare names that mean a member of a class or namespace around them.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{BindingKind, ExprId, ScopeId, ScopeKind};

use crate::core::names::Meaning;
use crate::core::namespaces::{self, full_name, outwards};
use crate::core::ty::{In, Ty};
use crate::core::{Mode, Resolver};
use crate::{FileId, Module};

/// Empty if nothing from `scope` outwards has the name, which leaves imports and the prelude.
pub(crate) fn member<'a>(
    cx: &mut Resolver<'a>,
    scope: In<ScopeId>,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let facts = cx.facts(scope.file);
    let mut may_be_inherited = false;
    for id in std::iter::successors(Some(scope.id), |&id| facts[id].parent) {
        let found = match (facts[id].kind, facts[id].owner) {
            (ScopeKind::Class, Some(owner)) if cx.family == Family::C => {
                match cx.member(&Ty::Receiver(scope.with(id)), name, mode) {
                    own if own.iter().any(|each| matches!(each, Meaning::Bindings { .. })) => own,
                    _ => owner_member(cx, scope.with(owner), name, mode),
                }
            }
            (ScopeKind::Class, _) => cx.member(&Ty::Receiver(scope.with(id)), name, mode),
            (ScopeKind::Function, Some(owner)) => owner_member(cx, scope.with(owner), name, mode),
            (ScopeKind::Module | ScopeKind::Namespace, _) => {
                surrounding_member(cx, scope.with(id), name, mode)
            }
            _ => continue,
        };
        let is_class = !matches!(facts[id].kind, ScopeKind::Module | ScopeKind::Namespace);
        if is_class && found.iter().all(|each| matches!(each, Meaning::Value(_))) {
            may_be_inherited |= !found.is_empty();
        } else if may_be_inherited && mode == Mode::Callee && cx.rules.is_library_method(name) {
            // A base from a library, which we cannot see into, was nearer.
            return found.into_iter().map(Meaning::doubted).collect();
        } else if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// A method that is written outside its class sees that class, and those around it.
fn owner_member<'a>(
    cx: &mut Resolver<'a>,
    owner: In<ExprId>,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    match cx.named_type(owner) {
        Ty::Instance(class) => cx.deeper(|cx| member(cx, class.scope, name, mode)),
        Ty::Module(Module::Namespace(namespace)) => {
            let mut found =
                outwards(&namespace).map(|each| namespaces::qualified_member(cx, each, name, mode));
            found.find(|found| !found.is_empty()).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

fn surrounding_member<'a>(
    cx: &mut Resolver<'a>,
    scope: In<ScopeId>,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let facts = cx.facts(scope.file);
    let mut own: Vec<_> =
        facts.members_named(scope.id, name).iter().map(|&id| scope.with(id)).collect();
    own.retain(|&id| !matches!(cx.get(id).kind, BindingKind::Detached { .. }));
    if cx.family == Family::C && scope.file != FileId::PRELUDE {
        return member_of_namespaces_at(cx, scope, name, mode);
    }
    if !namespaces::is_in_namespaces(cx, scope.file) {
        return cx.follow_aliases(own, mode);
    }
    own.retain(|&id| cx.get(id).kind == BindingKind::Alias);
    match cx.follow_aliases(own, mode) {
        imported if imported.is_empty() => member_of_namespaces_at(cx, scope, name, mode),
        imported => imported,
    }
}

/// `namespace a.b` opens two namespaces, whose members are both in scope.
fn member_of_namespaces_at<'a>(
    cx: &mut Resolver<'a>,
    scope: In<ScopeId>,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let facts = cx.facts(scope.file);
    let own = full_name(facts, scope.id);
    let Some(parent) = facts[scope.id].parent else {
        if cx.family == Family::C {
            return namespaces::member_of_namespace(cx, "", name, mode);
        }
        // A package sees nothing of those around it, except the names of the outermost.
        let found = namespaces::declared_in_namespace(cx, &own, name, mode);
        return if found.is_empty() {
            namespaces::inner_namespace(cx, "", name, mode)
        } else {
            found
        };
    };
    let outer = full_name(facts, parent);
    let opened = outwards(&own).take_while(|each| each.len() > outer.len());
    let mut found = opened.map(|each| namespaces::member_of_namespace(cx, each, name, mode));
    found.find(|found| !found.is_empty()).unwrap_or_default()
}
