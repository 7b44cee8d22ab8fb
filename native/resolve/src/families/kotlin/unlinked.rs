//! Calls that the code does not spell out, and whose target is a library's or is not known. Checks
//! could not find them by their names.

use shadowgraph_syntax::facts::{Expr, ExprId, Reference, ScopeKind, Usage};

use super::java_names::{self, is_method};
use super::receivers::{self, Receiver};
use super::{calls, classes, ids, is_declared, is_written_in, top_level, uses, values};
use crate::core::names::Meaning;
use crate::core::provides::method_key;
use crate::core::ty::{In, Ty};
use crate::core::{Mode, Resolver};
use crate::families::overloading::callees;
use crate::families::overloading::inherited::{self, MemberKind};
use crate::{FileId, LooseCall, Resolution};

/// They run a lambda with another object as its receiver.
const SCOPE_FUNCTIONS: [&str; 3] = ["apply", "run", "with"];

pub(super) fn note(cx: &mut Resolver, reference: &Reference, resolution: &mut Resolution) {
    match (reference.usage, is_written_in(cx, cx.origin)) {
        (Usage::Call, false) => note_properties(cx, reference, resolution),
        (Usage::Value, true) => note_accessors(cx, reference, resolution),
        (Usage::Implied, true) => note_operator(cx, reference, resolution),
        (Usage::Call, true) => {
            note_invoke(cx, reference, resolution);
            note_hidden_member(cx, reference, resolution);
        }
        _ => {}
    }
}

/// For a method that no class of the workspace is known to give the receiver.
pub(super) fn note_method(
    cx: &mut Resolver,
    reference: &Reference,
    receiver: &Ty,
    name: &'static str,
    resolution: &mut Resolution,
) {
    if is_unknown(cx, receiver) && is_in_workspace(cx, name) {
        record(reference, name.to_owned(), false, resolution);
    } else {
        record(reference, format!(".{name}"), true, resolution);
    }
}

pub(super) fn calls_own_function(cx: &mut Resolver, call: &Reference) -> bool {
    let callee = In { file: cx.origin, id: call.expr };
    let meant = callees::meant(cx, callee, call.whole.map(|id| callee.with(id)), Usage::Call);
    ids(&meant).any(|id| id.file != FileId::PRELUDE && is_method(cx, id))
}

/// To Java, a method of something unknown may be the accessor of a Kotlin property.
fn note_properties(cx: &mut Resolver, call: &Reference, resolution: &mut Resolution) {
    let mut names = java_names::properties_behind(cx.facts(cx.origin).name(call.name));
    if !names.is_empty() && is_of_something_unknown(cx, In { file: cx.origin, id: call.expr }) {
        names.retain(|name| is_in_other_language(cx, name));
        names.into_iter().for_each(|name| record(call, name, false, resolution));
    }
}

/// A property that the workspace does not declare stands for an accessor.
fn note_accessors(cx: &mut Resolver, reference: &Reference, resolution: &mut Resolution) {
    let property = In { file: cx.origin, id: reference.expr };
    let mut names = java_names::getters_of(cx.facts(cx.origin).name(reference.name));
    if uses::is_write(cx, reference.whole) {
        names = names.iter().map(|getter| java_names::setter_beside(getter)).collect();
    }
    let Some(usual) = names.first().cloned() else { return };
    let may_be_own = is_of_something_unknown(cx, property);
    names.retain(|name| may_be_own && is_in_other_language(cx, name));
    if names.is_empty()
        && let Some(owner) = library_owner(cx, property)
    {
        record(reference, format!("{owner}.{usual}"), true, resolution);
    }
    names.into_iter().for_each(|name| record(reference, name, false, resolution));
}

/// The dotted name of what has the property, which is empty if it is not known. None if it is the
/// workspace's, or no object's.
fn library_owner(cx: &mut Resolver, property: In<ExprId>) -> Option<String> {
    match *cx.get(property) {
        Expr::Member { .. } => {}
        Expr::Free { scope, .. } if !receivers::at(cx, property.with(scope)).is_empty() => {}
        _ => return None,
    }
    let meanings = cx.meanings(property, Mode::Value);
    match meanings.first() {
        Some(Meaning::Bindings { ids, .. }) => {
            let id = ids.first().filter(|id| id.file == FileId::PRELUDE)?;
            cx.scope_name(id.with(cx.get(*id).scope)).map(str::to_owned)
        }
        Some(Meaning::Value(Ty::External(Some(path)))) => match path.rsplit_once('.') {
            // Only a package has no capital in its name.
            Some((owner, _)) => owner.contains(char::is_uppercase).then(|| owner.to_owned()),
            None => Some(String::new()),
        },
        Some(Meaning::Value(Ty::External(None) | Ty::Unknown)) | None => Some(String::new()),
        Some(_) => None,
    }
}

fn note_operator(cx: &mut Resolver, operator: &Reference, resolution: &mut Resolution) {
    let facts = cx.facts(cx.origin);
    let Expr::Member { object, name } = facts[operator.expr] else { return };
    let methods: &[&str] = match (operator.whole.map(|whole| &facts[whole]), facts.name(name)) {
        (Some(Expr::Call { arguments, .. }), sign) => {
            calls::operator_methods(sign, arguments.len()).unwrap_or_default()
        }
        (None, "compareTo") => &["compareTo"],
        (None, listed) if listed.starts_with("iterator") => &["iterator"],
        _ => return,
    };
    let operand = values::receiver(cx, In { file: cx.origin, id: object });
    for &method in methods {
        if is_unknown(cx, &operand) && is_in_workspace(cx, method) {
            record(operator, method.to_owned(), false, resolution);
        }
    }
}

/// Calling a variable of an unknown type may run any `invoke`.
fn note_invoke(cx: &mut Resolver, call: &Reference, resolution: &mut Resolution) {
    if !is_in_workspace(cx, "invoke") || calls_own_function(cx, call) {
        return;
    }
    let variable = match &cx.facts(cx.origin)[call.expr] {
        Expr::Union(both) if let [variable, _] = **both => variable,
        _ => call.expr,
    };
    let variable = In { file: cx.origin, id: variable };
    let meanings = cx.meanings(variable, Mode::Value);
    if ids(&meanings).any(|id| inherited::member_kind(cx, id) == MemberKind::Value)
        && let held = values::receiver(cx, variable)
        && is_unknown(cx, &held)
    {
        record(call, "invoke".to_owned(), false, resolution);
    }
}

/// In `unknown.apply { save() }`, that object's `save` would come before the one that was found.
/// Any lambda that a library takes may have a receiver, which would outrank a top-level function.
fn note_hidden_member(cx: &mut Resolver, call: &Reference, resolution: &mut Resolution) {
    let facts = cx.facts(cx.origin);
    let Expr::Free { scope, name } = facts[call.expr] else { return };
    let around = receivers::at(cx, In { file: cx.origin, id: scope });
    let is_nearer = |it: &&Receiver| cx.get(it.scope).kind != ScopeKind::Class;
    let is_opaque = |it: &Receiver| {
        let label = receivers::label_of(cx, it.scope);
        is_unknown(cx, &it.ty)
            && (it.is_sure || label.is_some_and(|label| SCOPE_FUNCTIONS.contains(&label)))
    };
    let nearer = around.iter().take_while(is_nearer);
    let (is_hidden, is_in_lambda) =
        (nearer.clone().any(is_opaque), nearer.clone().any(|it| !it.is_sure));
    let name = facts.name(name);
    if is_hidden && calls_own_function(cx, call)
        || is_in_lambda
            && calls_top_level_function(cx, call)
            && !cx.visible_providers(method_key(cx.lookup.family(), name)).is_empty()
    {
        record(call, name.to_owned(), false, resolution);
    }
}

fn calls_top_level_function(cx: &mut Resolver, call: &Reference) -> bool {
    let callee = In { file: cx.origin, id: call.expr };
    let meant = callees::meant(cx, callee, call.whole.map(|id| callee.with(id)), Usage::Call);
    ids(&meant).any(|id| {
        let holder = cx.get(id.with(cx.get(id).scope)).kind;
        id.file != FileId::PRELUDE
            && is_method(cx, id)
            && matches!(holder, ScopeKind::Module | ScopeKind::Namespace)
    })
}

fn record(reference: &Reference, name: String, external: bool, resolution: &mut Resolution) {
    let (source, at) = (reference.within, reference.at);
    resolution.loose_calls.push(LooseCall { source, at, name, external, is_handed_on: false });
}

/// As a method, or as an extension that the file can see.
fn is_in_workspace(cx: &mut Resolver, name: &'static str) -> bool {
    let is_own = |tier: &Vec<Meaning>| ids(tier).any(|id| id.file != FileId::PRELUDE);
    !cx.visible_providers(method_key(cx.lookup.family(), name)).is_empty()
        || top_level::tiers(cx, cx.origin, name).iter().any(is_own)
}

fn is_in_other_language(cx: &Resolver, method: &str) -> bool {
    let files = cx.visible_providers(method_key(cx.lookup.family(), method));
    files.into_iter().any(|file| is_written_in(cx, file) != is_written_in(cx, cx.origin))
}

fn is_unknown(cx: &Resolver, ty: &Ty) -> bool {
    matches!(classes::as_value(cx, ty.clone()), Ty::Unknown | Ty::External(None))
}

fn is_of_something_unknown(cx: &mut Resolver, name: In<ExprId>) -> bool {
    match *cx.get(name) {
        Expr::Member { object, .. } => {
            let object = values::receiver(cx, name.with(object));
            is_unknown(cx, &object)
        }
        Expr::Free { scope, .. } if is_written_in(cx, name.file) => {
            let around = receivers::at(cx, name.with(scope));
            around.iter().any(|receiver| is_unknown(cx, &receiver.ty))
                && !is_declared(&cx.meanings(name, Mode::Value))
        }
        _ => false,
    }
}
