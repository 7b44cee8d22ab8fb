//! What a file takes from other modules, by importing a path or by spelling one out.
//! What only the tests in it take is left out.

use rustc_hash::FxHashSet;
use shadowgraph_syntax::facts::{Expr, ExprId, Flags, SymbolIndex, Usage};

use crate::items::segments;
use crate::ty::{In, Ty};
use crate::{ImportRecord, Module, Origin, Resolver};

impl<'a> Resolver<'a> {
    pub(crate) fn path_records(&mut self) -> Vec<ImportRecord> {
        let (file, facts) = (self.origin, self.facts(self.origin));
        let mut records = Vec::new();
        for import in facts.imports.iter().filter(|each| !each.flags.contains(Flags::TEST_ONLY)) {
            let Some(id) = import.path else { continue };
            let alias = import.alias.filter(|_| import.item.is_none());
            let alias = alias.map(|alias| facts.name(alias).to_owned());
            let record = self.path_record(In { file, id }, import.line, import.flags);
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
                && !self.is_test_only(path.with(reference.within))
                && self.imported_as(path.with(scope), names[0]).is_none()
                && (self.settings.relative_modules.contains_key(names[0])
                    || self.module(file, names[0]) != Module::Missing);
            // Each part of a path is a reference. Only spelling says where a library's modules end.
            let is_module = |name: &&str| name.starts_with(char::is_lowercase);
            let ends_modules = names.split_last().is_some_and(|(last, before)| {
                before.iter().all(is_module) && !(is_module(last) && continued.contains(&path.id))
            });
            if starts_outside && ends_modules {
                records.extend(self.path_record(path, reference.at.line, Flags::empty()));
            }
        }
        records.retain(|record| record.file != Some(file));
        records
    }

    fn is_test_only(&self, symbol: In<SymbolIndex>) -> bool {
        let (facts, symbol) = (self.facts(symbol.file), self.get(symbol));
        let flags =
            [symbol.scope.map(|id| facts[id].flags), symbol.binding.map(|id| facts[id].flags)];
        flags.into_iter().flatten().any(|flags| flags.contains(Flags::TEST_ONLY))
    }

    fn path_record(&mut self, path: In<ExprId>, line: u32, flags: Flags) -> Option<ImportRecord> {
        let facts = self.facts(path.file);
        let (mut names, _) = segments(facts, path.id)?;
        let (mut prefix, mut file, mut head) = (Some(path.id), None, Ty::Unknown);
        while let Some(id) = prefix {
            head = self.named_type(path.with(id));
            file = file.or(self.as_module(&head).map(|module| module.file));
            prefix = match facts[id] {
                Expr::Member { object: inner, .. } | Expr::ClassOf(inner) => Some(inner),
                Expr::Cast(inner) | Expr::Index { object: inner, .. } => Some(inner),
                _ => None,
            };
        }
        let origin = match head {
            Ty::External(Some(name)) if self.rules.is_standard(&name) => Origin::Standard,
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
    pub(crate) fn opened_path(&mut self, callee: In<ExprId>, known: &str) -> Option<String> {
        let (names, scope) = segments(self.facts(callee.file), callee.id)?;
        let is_unexplained = names.join(".") == known
            && self.module(callee.file, names[0]) == Module::Missing
            && !self.settings.builtins.iter().any(|builtin| builtin == known);
        let scopes = self.item_scopes(callee.with(scope)).filter(|_| is_unexplained);
        let opened: Vec<_> = scopes.flat_map(|scope| &self.get(scope).bases).collect();
        opened.into_iter().find_map(|(path, _)| match self.named_type(callee.with(*path)) {
            Ty::External(Some(library)) => Some(format!("{library}.{known}")),
            _ => None,
        })
    }

    /// The dotted name of a path, with an import that it starts from spelt out.
    pub(crate) fn path_as_written(&self, path: In<ExprId>) -> Option<String> {
        let (mut names, scope) = segments(self.facts(path.file), path.id)?;
        let imported = self.imported_as(path.with(scope), names[0]);
        if let Some((start, _)) = imported.and_then(|it| segments(self.facts(it.file), it.id)) {
            names.splice(..1, start);
        }
        Some(names.join(".").trim_end_matches('!').to_owned())
    }
}
