//! What can be said of a call that has no target in the workspace.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags};

use crate::names::Meaning;
use crate::namespaces::dotted;
use crate::ty::{In, Ty};
use crate::{FileId, Mode, Module, Resolver};

pub(crate) enum Loose {
    /// With as much of its dotted name as is known: `.execute` for a method of some object.
    Library(String),
    /// The one method of that name in the workspace.
    Guess(In<BindingId>),
    /// Whatever a parameter or the like holds.
    Variable,
    Unknown,
}

impl<'a> Resolver<'a> {
    pub(crate) fn loose_callee(
        &mut self,
        callee: In<ExprId>,
        meanings: &[Meaning],
        name: &'a str,
    ) -> Loose {
        let is_member = matches!(self.get(callee), Expr::Member { .. });
        let alone = || if is_member { format!(".{name}") } else { name.to_owned() };
        // An import may have a fallback beside it, for when it fails.
        match meanings.iter().find(|each| library_name(each).is_some()).or(meanings.first()) {
            Some(Meaning::Value(Ty::External(Some(path)))) if self.settings.scoped_items => {
                Loose::Library(self.opened_path(callee, path).unwrap_or_else(|| path.to_string()))
            }
            Some(Meaning::Value(Ty::External(_)))
                if matches!(self.get(callee), Expr::Free { .. })
                    && !self.settings.builtins.iter().any(|builtin| builtin == name)
                    && let Some(library) = self.wildcard_library(callee.file) =>
            {
                Loose::Library(format!("{library}.{name}"))
            }
            Some(Meaning::Value(Ty::External(None))) => {
                Loose::Library(self.path_from_class(callee).unwrap_or_else(alone))
            }
            Some(Meaning::Value(Ty::External(Some(path)))) => Loose::Library(path.to_string()),
            Some(Meaning::Bindings { ids, .. })
                if ids.iter().all(|id| id.file == FileId::PRELUDE) =>
            {
                let class =
                    ids.first().and_then(|id| self.scope_name(id.with(self.get(*id).scope)));
                let class = class.filter(|class| !class.is_empty() && !class.starts_with('_'));
                let in_class = || Some(format!("{}.{name}", class?));
                Loose::Library(
                    self.dotted_as_written(callee, name).or_else(in_class).unwrap_or_else(alone),
                )
            }
            // A variable that was given a library's function.
            Some(Meaning::Bindings { ids, .. })
                if ids.iter().all(|id| self.get(*id).declared.is_none())
                    && let Ty::External(Some(dotted)) = self.value(callee) =>
            {
                Loose::Library(dotted.to_string())
            }
            Some(_) => Loose::Variable,
            None if is_member => self.guess_method(name).map_or(Loose::Unknown, Loose::Guess),
            None => Loose::Unknown,
        }
    }

    /// The dotted name of what a library offers, if the expression stands for that.
    pub(crate) fn library_value(&mut self, expr: In<ExprId>) -> Option<String> {
        let meanings = self.meanings(expr, Mode::Value);
        meanings.iter().find_map(library_name).filter(|name| name.contains('.')).map(String::from)
    }

    /// `System.out.println`, where the prelude describes the class but not these members.
    fn path_from_class(&mut self, mut expr: In<ExprId>) -> Option<String> {
        let (facts, mut names) = (self.facts(expr.file), Vec::new());
        while let Expr::Member { object, name } = facts[expr.id] {
            names.push(facts.name(name));
            expr.id = object;
        }
        let Expr::Free { name, .. } = facts[expr.id] else { return None };
        names.push(facts.name(name));
        matches!(self.value(expr), Ty::Class(_)).then(|| dotted(names.into_iter().rev()))
    }

    /// The prelude describes some libraries, under names of its own.
    fn dotted_as_written(&mut self, callee: In<ExprId>, name: &str) -> Option<String> {
        let facts = self.facts(callee.file);
        match self.get(callee) {
            _ if self.settings.scoped_items => self.path_as_written(callee),
            Expr::Member { object, .. } => {
                match (self.value(callee.with(*object)), &facts[*object]) {
                    (Ty::External(Some(owner)) | Ty::Module(Module::External(owner)), _) => {
                        Some(format!("{owner}.{name}"))
                    }
                    (_, Expr::Free { name: owner, .. }) => Some(dotted([facts.name(*owner), name])),
                    _ => None,
                }
            }
            Expr::Bound(ids) => {
                let Expr::Import(import) = facts[facts[*ids.first()?].value?] else { return None };
                let import = &facts[import];
                Some(format!("{}.{}", facts.name(import.specifier), facts.name(import.item?)))
            }
            _ => None,
        }
    }

    /// The library that a name which nothing declares most likely comes from.
    fn wildcard_library(&mut self, file: FileId) -> Option<&'a str> {
        let facts = self.facts(file);
        let wildcards =
            facts.imports.iter().rev().filter(|import| import.flags.contains(Flags::WILDCARD));
        wildcards
            .map(|import| facts.name(import.specifier))
            .find(|specifier| matches!(self.module(file, specifier), Module::External(_)))
    }
}

fn library_name(meaning: &Meaning) -> Option<&str> {
    if let Meaning::Value(Ty::External(dotted)) = meaning { dotted.as_deref() } else { None }
}
