//! What can be said of a call that has no target in the workspace.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags};

use super::names::Meaning;
use super::namespaces::dotted;
use super::ty::{In, Ty};
use super::{Mode, Resolver, guess};
use crate::{FileId, Module, families};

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
            Loose::Library(path_from_class(cx, callee).unwrap_or_else(alone))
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

/// The dotted name of what a library offers, if the expression stands for that.
pub(super) fn library_value(cx: &mut Resolver, expr: In<ExprId>) -> Option<String> {
    let meanings = cx.meanings(expr, Mode::Value);
    meanings.iter().find_map(library_name).filter(|name| name.contains('.')).map(String::from)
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
