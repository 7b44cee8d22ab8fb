//! The types of values. Every value has just one, and traits say what it can stand for.

use shadowgraph_syntax::facts::{Expr, ExprId, ScopeId, ScopeKind};

use super::impls;
use super::items::{self, segments};
use crate::FileId;
use crate::core::names::Meaning;
use crate::core::ty::{Applied, Env, In, Slot, Ty};
use crate::core::{Mode, Resolver};

/// An instance whose type arguments are unknown, but for those given.
pub(crate) fn unapplied(cx: &mut Resolver, scope: In<ScopeId>, given: &Env) -> Ty {
    let slots = cx.type_parameters(impls::whole_of(cx, scope)).into_iter().map(Slot::Variable);
    let env = Env::new(slots.map(|slot| (slot, given.get(slot).cloned().unwrap_or_default())));
    Ty::Instance(Applied { scope, env })
}

/// A value that a pattern has shown to be of a struct or a variant.
pub(crate) fn matched(cx: &mut Resolver, value: In<ExprId>, pattern: ExprId) -> Ty {
    let Ty::Instance(class) = cx.named_type(value.with(pattern)) else { return Ty::Unknown };
    let value = cx.value(value);
    let given = upcast(cx, &value, impls::whole_of(cx, class.scope));
    unapplied(cx, class.scope, &given.unwrap_or_default())
}

/// The branches of a choice have one type, of which each may show a part.
pub(crate) fn common_type(cx: &mut Resolver, file: FileId, branches: &[ExprId]) -> Ty {
    let mut types = cx.evaluate_all(file, branches, Mode::Value);
    types.retain(Ty::is_known);
    types.sort_by_key(|ty| matches!(ty, Ty::External(_)));
    types.into_iter().fold(Ty::Unknown, |found, each| filled(found, &impls::whole_type(cx, each)))
}

/// The type arguments that a type, or what it points to, gives to a class or a trait.
pub(crate) fn upcast(cx: &mut Resolver, ty: &Ty, base: In<ScopeId>) -> Option<Env> {
    match impls::whole_type(cx, ty.clone()) {
        Ty::Instance(own) if own.scope == base => Some(own.env),
        own if impls::is_trait(cx, base)
            && let Some(given) = impls::as_trait(cx, &own, base) =>
        {
            Some(given)
        }
        own => {
            let target = impls::deref_target(cx, &own).filter(|target| *target != own)?;
            cx.deeper(|cx| upcast(cx, &target, base))
        }
    }
}

/// The signature that a type parameter's bounds give it.
pub(crate) fn function_bound(cx: &mut Resolver, ty: &Ty) -> Option<Ty> {
    match ty {
        Ty::Function(..) => Some(ty.clone()),
        Ty::Intersection(parts) => parts.iter().find_map(|part| function_bound(cx, part)),
        Ty::Variable(id) => {
            let bound = cx.named_type(id.with(cx.get(*id).declared?));
            cx.deeper(|cx| function_bound(cx, &bound))
        }
        _ => None,
    }
}

/// In a block that declares `Item`, `Self::Item` is that one and no other block's.
pub(crate) fn own_associated_type(
    cx: &Resolver,
    object: In<ExprId>,
    name: &str,
) -> Option<Meaning> {
    let Expr::ClassOf(_) = cx.get(object) else { return None };
    let (path, scope) = segments(cx.facts(object.file), object.id)?;
    let mut around = items::outwards(cx, object.with(scope)).filter(|_| path == ["Self"]);
    let block = around.find(|&each| cx.get(each).kind == ScopeKind::Class)?;
    let own = items::own_items(cx, block, name, Mode::Type);
    (!own.is_empty()).then(|| Meaning::exactly(own))
}

/// Whether a method that is called on it may be any implementation's.
pub(crate) fn is_abstract(cx: &mut Resolver, receiver: &Ty) -> bool {
    match receiver {
        Ty::Class(inner) => is_abstract(cx, inner),
        Ty::Instance(class) if !impls::is_trait(cx, class.scope) => {
            let target = impls::deref_target(cx, receiver).filter(|target| target != receiver);
            target.is_some_and(|target| cx.deeper(|cx| is_abstract(cx, &target)))
        }
        _ => true,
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
