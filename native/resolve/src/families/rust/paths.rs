//! What a file takes from other modules, by importing a path or by spelling one out.
//! What only the tests in it take is left out.

use rustc_hash::FxHashSet;
use shadowgraph_syntax::facts::{Expr, ExprId, Flags, SymbolIndex, Usage};

use super::items::{self, segments};
use crate::core::Resolver;
use crate::core::ty::{In, Ty};
use crate::{ImportRecord, Module, Origin};

pub(crate) fn import_records(cx: &mut Resolver) -> Vec<ImportRecord> {
    let (file, facts) = (cx.origin, cx.facts(cx.origin));
    let mut records = Vec::new();
    for import in facts.imports.iter().filter(|each| !each.flags.contains(Flags::TEST_ONLY)) {
        let Some(id) = import.path else { continue };
        let alias = import.alias.filter(|_| import.item.is_none());
        let alias = alias.map(|alias| facts.name(alias).to_owned());
        let record = path_record(cx, In { file, id }, import.line, import.flags);
        records.extend(record.map(|record| ImportRecord { alias, ..record }));
    }
    let continued = facts.exprs.iter().filter_map(|expr| match *expr {
        Expr::ClassOf(inner) if let Expr::Cast(path) = facts[inner] => Some(path),
        _ => None,
    });
    let continued: FxHashSet<ExprId> = continued.collect();
    for reference in facts.references.iter().filter(|each| each.usage != Usage::Import) {
        let Some((names, scope)) = segments(facts, reference.expr) else { continue };
        let path = In { file, id: reference.expr };
        let starts_outside = names.len() > 1
            && !is_test_only(cx, path.with(reference.within))
            && items::imported_as(cx, path.with(scope), names[0]).is_none()
            && (cx.settings.relative_modules.contains_key(names[0])
                || cx.module(file, names[0]) != Module::Missing);
        // Each part of a path is a reference. Only spelling says where a library's modules end.
        let is_module = |name: &&str| name.starts_with(char::is_lowercase);
        let ends_modules = names.split_last().is_some_and(|(last, before)| {
            before.iter().all(is_module) && !(is_module(last) && continued.contains(&path.id))
        });
        if starts_outside && ends_modules {
            records.extend(path_record(cx, path, reference.at.line, Flags::empty()));
        }
    }
    records.retain(|record| record.file != Some(file));
    records
}

fn is_test_only(cx: &Resolver, symbol: In<SymbolIndex>) -> bool {
    let (facts, symbol) = (cx.facts(symbol.file), cx.get(symbol));
    let flags = [symbol.scope.map(|id| facts[id].flags), symbol.binding.map(|id| facts[id].flags)];
    flags.into_iter().flatten().any(|flags| flags.contains(Flags::TEST_ONLY))
}

fn path_record(
    cx: &mut Resolver,
    path: In<ExprId>,
    line: u32,
    flags: Flags,
) -> Option<ImportRecord> {
    let facts = cx.facts(path.file);
    let (mut names, _) = segments(facts, path.id)?;
    let (mut prefix, mut file, mut head) = (Some(path.id), None, Ty::Unknown);
    while let Some(id) = prefix {
        head = cx.named_type(path.with(id));
        file = file.or(items::as_module(cx, &head).map(|module| module.file));
        prefix = match facts[id] {
            Expr::Member { object: inner, .. } | Expr::ClassOf(inner) => Some(inner),
            Expr::Cast(inner) | Expr::Index { object: inner, .. } => Some(inner),
            _ => None,
        };
    }
    let origin = match head {
        Ty::External(Some(name)) if cx.rules.is_standard(&name) => Origin::Standard,
        Ty::External(_) => Origin::External,
        // The variants of a type that is in scope already.
        Ty::Instance(_) if file.is_none() => return None,
        _ => Origin::Local,
    };
    let has_item = names.len() > 1 && !flags.contains(Flags::WILDCARD);
    let item = names.pop_if(|_| has_item).map(|item| item.trim_end_matches('!').to_owned());
    Some(ImportRecord { line, specifier: names.join("::"), item, alias: None, origin, file })
}

/// The full name of a library's function, if only a wildcard can have brought in its first part.
pub(crate) fn opened_path(cx: &mut Resolver, callee: In<ExprId>, known: &str) -> Option<String> {
    let (names, scope) = segments(cx.facts(callee.file), callee.id)?;
    let is_unexplained = names.join(".") == known
        && cx.module(callee.file, names[0]) == Module::Missing
        && !cx.settings.builtins.iter().any(|builtin| builtin == known);
    let scopes = items::item_scopes(cx, callee.with(scope)).filter(|_| is_unexplained);
    let opened: Vec<_> = scopes.flat_map(|scope| &cx.get(scope).bases).collect();
    opened.into_iter().find_map(|(path, _)| match cx.named_type(callee.with(*path)) {
        Ty::External(Some(library)) => Some(format!("{library}.{known}")),
        _ => None,
    })
}

/// The dotted name of a path, with an import that it starts from spelt out.
pub(crate) fn path_as_written(cx: &Resolver, path: In<ExprId>) -> Option<String> {
    let (mut names, scope) = segments(cx.facts(path.file), path.id)?;
    let imported = items::imported_as(cx, path.with(scope), names[0]);
    if let Some((start, _)) = imported.and_then(|it| segments(cx.facts(it.file), it.id)) {
        names.splice(..1, start);
    }
    Some(names.join(".").trim_end_matches('!').to_owned())
}
