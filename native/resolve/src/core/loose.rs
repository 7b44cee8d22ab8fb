//! What can be said of a call that has no target in the workspace.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{BindingId, BindingKind, Expr, ExprId, Flags, Reference};

use super::handed::own_class;
use super::names::Meaning;
use super::namespaces::dotted;
use super::provides::method_key;
use super::targets::{self, Target};
use super::ty::{In, Ty};
use super::{Mode, Resolver, guess, suppositions};
use crate::{FileId, Module, families};

/// How many variables are followed to find whether a value was read from a library's object.
const MAX_ASSIGNMENTS: u32 = 3;
/// How far back, and among how many assignments, an unknown source of a value is sought.
const MAX_SOURCES: u32 = 6;

pub(crate) enum Loose {
    /// With as much of its dotted name as is known: `.execute` for a method of some object.
    Library(String),
    /// The one method of that name in the workspace.
    Guess(In<BindingId>),
    /// Whatever a parameter or the like holds.
    Variable,
    Unknown,
}

pub(super) fn loose_callee<'a>(
    cx: &mut Resolver<'a>,
    callee: In<ExprId>,
    meanings: &[Meaning],
    name: &'a str,
) -> Loose {
    let is_member = matches!(cx.get(callee), Expr::Member { .. });
    let alone = || if is_member { format!(".{name}") } else { name.to_owned() };
    // An import may have a fallback beside it, for when it fails.
    match meanings.iter().find(|each| library_name(each).is_some()).or(meanings.first()) {
        Some(Meaning::Value(Ty::External(Some(path))))
            if let Some(full) = families::library_path(cx, callee, path) =>
        {
            Loose::Library(full)
        }
        Some(Meaning::Value(Ty::External(_)))
            if matches!(cx.get(callee), Expr::Free { .. })
                && !cx.settings.builtins.iter().any(|builtin| builtin == name)
                && let Some(library) = wildcard_library(cx, callee.file) =>
        {
            Loose::Library(format!("{library}.{name}"))
        }
        Some(Meaning::Value(Ty::External(None))) => {
            let path = inherited_path(cx, callee, name).or_else(|| path_from_class(cx, callee));
            Loose::Library(path.unwrap_or_else(alone))
        }
        Some(Meaning::Value(Ty::External(Some(path)))) => Loose::Library(path.to_string()),
        Some(Meaning::Bindings { ids, .. }) if ids.iter().all(|id| id.file == FileId::PRELUDE) => {
            let class = ids.first().and_then(|id| cx.scope_name(id.with(cx.get(*id).scope)));
            let class = class.filter(|class| !class.is_empty() && !class.starts_with('_'));
            let in_class = || Some(format!("{}.{name}", class?));
            Loose::Library(
                dotted_as_written(cx, callee, name).or_else(in_class).unwrap_or_else(alone),
            )
        }
        // A variable that was given a library's function.
        Some(Meaning::Bindings { ids, .. })
            if ids.iter().all(|id| cx.get(*id).declared.is_none())
                && let Ty::External(Some(dotted)) = cx.value(callee) =>
        {
            Loose::Library(dotted.to_string())
        }
        Some(_) => Loose::Variable,
        None if is_member => guess::guess_method(cx, name).map_or(Loose::Unknown, Loose::Guess),
        None => Loose::Unknown,
    }
}

/// Whether a member is read from something that may be the workspace's own object, and the workspace
/// has a method of that name. A library can hand back, or hold, whatever it was once given.
pub(super) fn may_be_own_method(cx: &mut Resolver, member: In<ExprId>, name: &str) -> bool {
    let Expr::Member { object, .. } = cx.get(member) else { return false };
    let object = member.with(*object);
    let is_open = cx.value(object).cases().iter().any(|case| match case {
        Ty::Unknown | Ty::Nothing | Ty::External(None) => true,
        Ty::External(Some(_)) => is_library_attribute(cx, object, MAX_ASSIGNMENTS),
        Ty::Class(instance) => forwards_calls(cx, instance),
        _ => false,
    });
    is_open && is_member_named_as_method(cx, member, name)
}

fn forwards_calls(cx: &mut Resolver, instance: &Ty) -> bool {
    let Some((wanted, class)) = cx.settings.forwarding_base.as_deref().zip(own_class(instance))
    else {
        return false;
    };
    cx.bases(class).iter().any(|(base, _)| {
        matches!(base, Ty::External(Some(path)) if path.rsplit('.').next() == Some(wanted))
    })
}

/// Whether the object of a member that was found may also be something else.
pub(super) fn has_unknown_receiver_too(cx: &mut Resolver, member: In<ExprId>) -> bool {
    let Expr::Member { object, .. } = cx.get(member) else { return false };
    !cx.family.declares_types() && is_partly_unknown(cx, member.with(*object), MAX_SOURCES)
}

/// A type keeps only the alternatives that are known, so this looks at where the value comes from.
fn is_partly_unknown(cx: &mut Resolver, expr: In<ExprId>, steps: u32) -> bool {
    let Some(steps) = steps.checked_sub(1) else { return false };
    let is_open = |cx: &mut Resolver, source| {
        matches!(cx.value(source), Ty::Unknown) || is_partly_unknown(cx, source, steps)
    };
    match cx.get(expr) {
        Expr::Union(cases) => cases.iter().any(|&case| is_open(cx, expr.with(case))),
        Expr::Await(inner)
        | Expr::Index { object: inner, .. }
        | Expr::Unpack { value: inner, .. } => is_partly_unknown(cx, expr.with(*inner), steps),
        // An element of a collection is the result of one of its methods.
        Expr::Call { callee, .. } => match cx.get(expr.with(*callee)) {
            Expr::Member { object, .. } => is_partly_unknown(cx, expr.with(*object), steps),
            _ => false,
        },
        Expr::Bound(_) | Expr::Member { .. } => {
            let meanings = cx.meanings(expr, Mode::Value);
            let ids = Vec::from_iter(meanings.iter().flat_map(Meaning::ids).copied());
            ids.len() <= MAX_SOURCES as usize
                && ids.iter().all(|&id| cx.get(id).declared.is_none())
                && ids.into_iter().any(|id| match (cx.get(id).kind, cx.get(id).value) {
                    (BindingKind::Parameter, default) => default.is_some(),
                    (BindingKind::Variable, Some(value)) => is_open(cx, id.with(value)),
                    _ => false,
                })
        }
        _ => false,
    }
}

/// A field of that name may hold such a method, or a subclass may have one in its place.
pub(super) fn is_member_named_as_method(cx: &mut Resolver, member: In<ExprId>, name: &str) -> bool {
    matches!(cx.get(member), Expr::Member { .. })
        && !cx.visible_providers(method_key(cx.lookup.family(), name)).is_empty()
}

/// Whether the object's type has no such member, though some class has a method of that name. The
/// object may be of a subclass, or may pass the read on.
pub(super) fn is_lacking_member(cx: &mut Resolver, member: In<ExprId>, name: &str) -> bool {
    (!cx.family.declares_types() || cx.family == Family::Swift)
        && cx.meanings(member, Mode::Value).is_empty()
        && is_member_named_as_method(cx, member, name)
}

/// For a call on what a library gave. Where libraries declare their types, those are nearly always
/// their own, so a name alone is no evidence. Nor is it in a wrapper that passes a call on.
pub(super) fn likely_methods<'a>(
    cx: &mut Resolver<'a>,
    call: &Reference,
    name: &'a str,
) -> Vec<Target> {
    let mut targets = suppositions::supposed_targets(cx, call);
    let facts = cx.facts(cx.origin);
    if targets.is_empty()
        && matches!(cx.family, Family::Python | Family::Php)
        && facts.name(facts[call.within].name) != name
        && let Some(method) = guess::guess_method(cx, name)
    {
        targets::binding_targets(cx, &[method], false, call.usage, &mut targets);
    }
    targets
}

/// `request.user` is one, but `os.path` is not: that is a path through a library's own names.
fn is_library_attribute(cx: &mut Resolver, expr: In<ExprId>, steps: u32) -> bool {
    if let Expr::Member { object, .. } = cx.get(expr)
        && matches!(cx.value(expr.with(*object)), Ty::External(_))
    {
        return !is_library_path(cx, expr.with(*object));
    }
    let Some(steps) = steps.checked_sub(1) else { return false };
    cx.meanings(expr, Mode::Value).iter().flat_map(Meaning::ids).any(|&id| {
        let value = cx.get(id).value.filter(|_| cx.get(id).declared.is_none());
        value.is_some_and(|value| is_library_attribute(cx, id.with(value), steps))
    })
}

/// What is imported by name from a library may be one of its objects, as a current request is.
fn is_library_path(cx: &mut Resolver, mut expr: In<ExprId>) -> bool {
    let facts = cx.facts(expr.file);
    while let Expr::Member { object, .. } = facts[expr.id] {
        expr.id = object;
    }
    let first = match &facts[expr.id] {
        Expr::Bound(ids) => ids.first().map(|&id| &facts[id]),
        // It may be a field.
        Expr::Free { .. } => {
            return cx.meanings(expr, Mode::Value).iter().all(|each| each.ids().is_empty());
        }
        other => return matches!(other, Expr::ClassOf(_) | Expr::Import(_)),
    };
    let Some(alias) = first.filter(|first| first.kind == BindingKind::Alias) else { return false };
    let Some(&Expr::Import(import)) = alias.value.map(|value| &facts[value]) else { return true };
    facts[import].item.is_none() || cx.rules.is_standard(facts.name(facts[import].specifier))
}

/// The dotted name of what a library offers, if the expression stands for that.
pub(super) fn library_value(cx: &mut Resolver, expr: In<ExprId>) -> Option<String> {
    let meanings = cx.meanings(expr, Mode::Value);
    meanings.iter().find_map(library_name).filter(|name| name.contains('.')).map(String::from)
}

/// `.User.save`, for what a class of the workspace has from a library's.
fn inherited_path(cx: &mut Resolver, member: In<ExprId>, name: &str) -> Option<String> {
    let Expr::Member { object, .. } = cx.get(member) else { return None };
    let object = cx.value(member.with(*object));
    let class = own_class(&object).or_else(|| own_class(&object.instances()))?;
    Some(format!(".{}.{name}", cx.scope_name(class)?))
}

/// `System.out.println`, where the prelude describes the class but not these members.
fn path_from_class(cx: &mut Resolver, mut expr: In<ExprId>) -> Option<String> {
    let (facts, mut names) = (cx.facts(expr.file), Vec::new());
    while let Expr::Member { object, name } = facts[expr.id] {
        names.push(facts.name(name));
        expr.id = object;
    }
    let Expr::Free { name, .. } = facts[expr.id] else { return None };
    names.push(facts.name(name));
    matches!(cx.value(expr), Ty::Class(_)).then(|| dotted(names.into_iter().rev()))
}

/// The prelude describes some libraries, under names of its own.
fn dotted_as_written(cx: &mut Resolver, callee: In<ExprId>, name: &str) -> Option<String> {
    let facts = cx.facts(callee.file);
    match cx.get(callee) {
        _ if let Some(path) = families::path_as_written(cx, callee) => path,
        Expr::Member { object, .. } => match (cx.value(callee.with(*object)), &facts[*object]) {
            (Ty::External(Some(owner)) | Ty::Module(Module::External(owner)), _) => {
                Some(format!("{owner}.{name}"))
            }
            (_, Expr::Free { name: owner, .. }) => Some(dotted([facts.name(*owner), name])),
            _ => None,
        },
        Expr::Bound(ids) => {
            let Expr::Import(import) = facts[facts[*ids.first()?].value?] else { return None };
            let import = &facts[import];
            Some(format!("{}.{}", facts.name(import.specifier), facts.name(import.item?)))
        }
        _ => None,
    }
}

/// The library that a name which nothing declares most likely comes from.
fn wildcard_library<'a>(cx: &mut Resolver<'a>, file: FileId) -> Option<&'a str> {
    let facts = cx.facts(file);
    let wildcards =
        facts.imports.iter().rev().filter(|import| import.flags.contains(Flags::WILDCARD));
    wildcards
        .map(|import| facts.name(import.specifier))
        .find(|specifier| matches!(cx.module(file, specifier), Module::External(_)))
}

fn library_name(meaning: &Meaning) -> Option<&str> {
    if let Meaning::Value(Ty::External(dotted)) = meaning { dotted.as_deref() } else { None }
}
