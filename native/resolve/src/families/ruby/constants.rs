//! What a constant means: first in the classes around it, then in the ancestors of the innermost,
//! and then at the top level. No import is needed, since constants are often loaded on first use.

use std::cmp::Reverse;
use std::rc::Rc;

use shadowgraph_syntax::facts::{BaseKind, BindingId, Expr, ExprId, NameId, ScopeId};

use super::keys::{Claim, Path, constants, nesting};
use super::{Class, Ruby, Side, Value};
use crate::FileId;
use crate::core::namespaces::dotted;
use crate::core::ty::In;

#[derive(Clone)]
pub(super) enum Constant {
    /// A class or module: the workspace's, or else a library's.
    Class(Rc<str>),
    /// The statements that assign it.
    Assigned(Rc<[In<BindingId>]>),
}

impl<'a> Ruby<'_, 'a> {
    pub(super) fn constant(&mut self, expr: In<ExprId>) -> Option<Constant> {
        let facts = self.facts(expr.file);
        match facts[expr.id] {
            Expr::Free { name, scope } => {
                Some(self.bare_constant(expr.with(scope), facts.name(name)))
            }
            Expr::Member { object, name } if facts[object] == Expr::Scope(ScopeId::MODULE) => {
                Some(self.declared_or_foreign("", facts.name(name)))
            }
            Expr::Member { object, name } => {
                let (class, name) = (self.value(expr.with(object)).as_class()?, facts.name(name));
                self.inherited_constant(&class, name).or_else(|| match class {
                    Class::Named(outer) => Some(self.declared_or_foreign(&outer, name)),
                    Class::Anonymous(_) => None,
                })
            }
            _ => None,
        }
    }

    /// Whether it is `A`, `::A` or `A::B`.
    pub(super) fn is_constant_path(&self, mut expr: In<ExprId>) -> bool {
        let start = expr.id;
        while let Expr::Member { object, .. } = *self.get(expr) {
            expr.id = object;
        }
        match self.get(expr) {
            Expr::Scope(_) => expr.id != start,
            other => matches!(other, Expr::Free { .. }),
        }
    }

    pub(super) fn constant_value(&mut self, expr: In<ExprId>) -> Value {
        match self.constant(expr) {
            Some(Constant::Class(name)) => Value::of(Class::Named(name), Side::Class),
            Some(Constant::Assigned(ids)) => self.assigned(&ids),
            None => Value::default(),
        }
    }

    fn bare_constant(&mut self, scope: In<ScopeId>, name: &str) -> Constant {
        let around: Vec<_> = nesting(self.facts(scope.file), scope.id).collect();
        for &id in &around {
            let outer = self.full_name(scope.with(id));
            if let Some(found) = self.declared(&outer, name) {
                return found;
            }
        }
        let innermost = around.first().map(|&id| self.class_of(scope.with(id)));
        innermost
            .and_then(|class| self.inherited_constant(&class, name))
            .or_else(|| self.declared("", name))
            // What the file includes at its top level.
            .or_else(|| {
                self.inherited_constant(&Class::Anonymous(scope.with(ScopeId::MODULE)), name)
            })
            .unwrap_or_else(|| Constant::Class(name.into()))
    }

    fn inherited_constant(&mut self, class: &Class, name: &str) -> Option<Constant> {
        let declared_in = |this: &mut Self, class: &Class| match class {
            Class::Named(outer) => this.declared(outer, name),
            Class::Anonymous(_) => None,
        };
        // Its ancestors may well be among its own constants.
        declared_in(self, class).or_else(|| {
            let chain = self.chain(class, Side::Instance);
            chain.iter().flatten().find_map(|link| declared_in(self, &link.class))
        })
    }

    fn declared_or_foreign(&mut self, outer: &str, name: &str) -> Constant {
        self.declared(outer, name).unwrap_or_else(|| Constant::Class(dotted([outer, name]).into()))
    }

    /// What the workspace declares under this name directly in `outer`.
    pub(super) fn declared(&mut self, outer: &str, name: &str) -> Option<Constant> {
        let full: Rc<str> = dotted([outer, name]).into();
        let work = |this: &mut Self| {
            if !this.claimants(Claim::Opens, &full).is_empty() {
                return Some(Constant::Class(full.clone()));
            }
            let mut assigned = Vec::new();
            for file in this.claimants(Claim::MayDeclare, &full) {
                if !this.classes_named(file, &full).is_empty() {
                    return Some(Constant::Class(full.clone()));
                }
                let facts = this.facts(file);
                for id in constants(facts).filter(|&id| may_name(facts.name(facts[id].name), &full))
                {
                    let home = In { file, id: facts[id].scope };
                    let is_it = this.name_declared_in(home, facts[id].name) == *full;
                    assigned.extend(is_it.then_some(In { file, id }));
                }
            }
            (!assigned.is_empty()).then(|| Constant::Assigned(this.nearest(assigned).into()))
        };
        self.remembered(|this| &mut this.constants, full.clone(), || None, work)
    }

    pub(super) fn claimants(&self, claim: Claim, name: &str) -> Vec<FileId> {
        self.resolver.visible_providers(claim.key(self.resolver.lookup.family(), name))
    }

    pub(super) fn classes_named(&mut self, file: FileId, full: &str) -> Vec<In<ScopeId>> {
        let facts = self.facts(file);
        let alike = facts
            .scopes()
            .filter(|(_, scope)| scope.name.is_some_and(|name| may_name(facts.name(name), full)));
        alike.map(|(id, _)| In { file, id }).filter(|&id| *self.full_name(id) == *full).collect()
    }

    /// Of a class that has a name.
    pub(super) fn full_name(&mut self, class: In<ScopeId>) -> Rc<str> {
        let scope = self.get(class);
        let work = |this: &mut Self| match scope.parent.zip(scope.name) {
            Some((outer, name)) => this.name_declared_in(class.with(outer), name).into(),
            None => Rc::default(),
        };
        self.remembered(|this| &mut this.full_names, class, Rc::default, work)
    }

    fn name_declared_in(&mut self, scope: In<ScopeId>, name: NameId) -> String {
        let facts = self.facts(scope.file);
        let (name, path) = (facts.name(name), Path::of(facts.name(name)));
        for id in nesting(facts, scope.id) {
            let outer = self.full_name(scope.with(id));
            let is_home = match path {
                Path::Absolute => false,
                Path::Simple => true,
                Path::Qualified { head } => self.declared(&outer, head).is_some(),
            };
            if is_home {
                return dotted([&outer, name]);
            }
        }
        dotted([name])
    }

    /// The one declaration that stands for a class that may have many: in the file that is named
    /// after it, or else the one that says the most.
    pub(super) fn principal(&mut self, name: &Rc<str>) -> Option<In<ScopeId>> {
        // Reopening a built-in class does not make it the project's.
        if !self.resolver.top_level(FileId::PRELUDE, name).is_empty() {
            return None;
        }
        let work = |this: &mut Self| {
            let mut parts = this.parts(&Class::Named(name.clone())).to_vec();
            parts.retain(|&part| this.get(part).name.is_some() && part.file != FileId::PRELUDE);
            let mut files = this.claimants(Claim::Opens, name);
            files.extend(this.claimants(Claim::MayDeclare, name));
            let simple = name.rsplit('.').next().unwrap_or_default();
            files.sort_by_cached_key(|&file| {
                let path = this.resolver.lookup.path(file);
                let part = parts.iter().find(|part| part.file == file);
                let merit = part.map(|&part| {
                    let extends = this.get(part).bases.iter().any(|it| it.1 == BaseKind::Extends);
                    (extends, file == this.resolver.origin)
                });
                (Reverse((is_named_after(path, simple), merit)), path.len(), path)
            });
            files.into_iter().find_map(|file| {
                let filled = parts.iter().find(|part| part.file == file).copied();
                filled.or_else(|| this.classes_named(file, name).first().copied())
            })
        };
        self.remembered(|this| &mut this.principals, name.clone(), || None, work)
    }
}

/// Whether a name, as written, ends as the full one does.
fn may_name(written: &str, full: &str) -> bool {
    written.rsplit([':', '.']).next() == full.rsplit('.').next()
}

/// `line_item.*` is named after `LineItem`.
fn is_named_after(path: &str, class: &str) -> bool {
    let letters = |text: &str| text.replace('_', "").to_lowercase();
    let file = path.rsplit('/').next().unwrap_or(path);
    letters(file.split('.').next().unwrap_or(file)) == letters(class)
}
