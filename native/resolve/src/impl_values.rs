//! The types of values where every value has just one, and traits say what it can stand for.

use shadowgraph_syntax::facts::{Expr, ExprId, ScopeId, ScopeKind};

use crate::items::segments;
use crate::names::Meaning;
use crate::ty::{Applied, Env, In, Slot, Ty};
use crate::{FileId, Mode, Resolver};

impl<'a> Resolver<'a> {
    /// An instance whose type arguments are unknown, but for those given.
    pub(crate) fn unapplied(&mut self, scope: In<ScopeId>, given: &Env) -> Ty {
        let slots = self.type_parameters(self.whole_of(scope)).into_iter().map(Slot::Variable);
        let env = Env::new(slots.map(|slot| (slot, given.get(slot).cloned().unwrap_or_default())));
        Ty::Instance(Applied { scope, env })
    }

    /// A value that a pattern has shown to be of a struct or a variant.
    pub(crate) fn matched(&mut self, value: In<ExprId>, pattern: ExprId) -> Ty {
        let Ty::Instance(class) = self.named_type(value.with(pattern)) else { return Ty::Unknown };
        let value = self.value(value);
        let given = self.impl_upcast(&value, self.whole_of(class.scope));
        self.unapplied(class.scope, &given.unwrap_or_default())
    }

    /// The branches of a choice have one type, of which each may show a part.
    pub(crate) fn common_type(&mut self, file: FileId, branches: &[ExprId]) -> Ty {
        let mut types = self.evaluate_all(file, branches, Mode::Value);
        types.retain(Ty::is_known);
        types.sort_by_key(|ty| matches!(ty, Ty::External(_)));
        types.into_iter().fold(Ty::Unknown, |found, each| filled(found, &self.whole_type(each)))
    }

    /// The type arguments that a type, or what it points to, gives to a class or a trait.
    pub(crate) fn impl_upcast(&mut self, ty: &Ty, base: In<ScopeId>) -> Option<Env> {
        match self.whole_type(ty.clone()) {
            Ty::Instance(own) if own.scope == base => Some(own.env),
            own if self.is_trait(base)
                && let Some(given) = self.as_trait(&own, base) =>
            {
                Some(given)
            }
            own => {
                let target = self.deref_target(&own).filter(|target| *target != own)?;
                self.deeper(|this| this.impl_upcast(&target, base))
            }
        }
    }

    /// The signature that a type parameter's bounds give it.
    pub(crate) fn function_bound(&mut self, ty: &Ty) -> Option<Ty> {
        match ty {
            _ if !self.settings.impl_blocks => None,
            Ty::Function(..) => Some(ty.clone()),
            Ty::Intersection(parts) => parts.iter().find_map(|part| self.function_bound(part)),
            Ty::Variable(id) => {
                let bound = self.named_type(id.with(self.get(*id).declared?));
                self.deeper(|this| this.function_bound(&bound))
            }
            _ => None,
        }
    }

    /// In a block that declares `Item`, `Self::Item` is that one and no other block's.
    pub(crate) fn own_associated_type(&self, object: In<ExprId>, name: &str) -> Option<Meaning> {
        let self_type = self.settings.self_type.as_deref()?;
        let Expr::ClassOf(_) = self.get(object) else { return None };
        let (path, scope) = segments(self.facts(object.file), object.id)?;
        let mut around = self.outwards(object.with(scope)).filter(|_| path == [self_type]);
        let block = around.find(|&each| self.get(each).kind == ScopeKind::Class)?;
        let own = self.own_items(block, name, Mode::Type);
        (!own.is_empty()).then(|| Meaning::exactly(own))
    }

    /// Whether a method that is called on it may be any implementation's.
    pub(crate) fn is_abstract(&mut self, receiver: &Ty) -> bool {
        match receiver {
            Ty::Class(inner) => self.is_abstract(inner),
            Ty::Instance(class) if !self.is_trait(class.scope) => {
                let target = self.deref_target(receiver).filter(|target| target != receiver);
                target.is_some_and(|target| self.deeper(|this| this.is_abstract(&target)))
            }
            _ => true,
        }
    }
}

/// A type with its gaps, as in `Vec<_>`, taken from another account of it.
pub(crate) fn filled(ty: Ty, other: &Ty) -> Ty {
    match (ty, other) {
        (Ty::Unknown, _) => other.clone(),
        (Ty::Instance(own), Ty::Instance(other)) if own.scope == other.scope => {
            let entries = own.env.entries().iter().map(|(slot, ty)| {
                (*slot, filled(ty.clone(), other.env.get(*slot).unwrap_or(&Ty::Unknown)))
            });
            Ty::Instance(Applied { scope: own.scope, env: other.env.with(entries) })
        }
        (ty, _) => ty,
    }
}
