//! What a call likely gives when no type says: an instance of the class that it was handed, as a
//! container for dependency injection does, or of the class that it is about, as a query does.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags, ScopeId};

use super::names::Meaning;
use super::ty::{In, Ty};
use super::{Mode, Resolver};
use crate::FileId;

/// The class comes first, or after a name.
const ARGUMENTS_READ: usize = 2;

/// `found`, unless that says nothing and something better can be supposed.
pub(super) fn or_supposed(cx: &mut Resolver, expr: In<ExprId>, found: Ty) -> Ty {
    let supposed = match (&found, cx.is_supposing().then(|| cx.get(expr))) {
        (Ty::Unknown | Ty::External(None), Some(Expr::Call { callee, arguments })) => {
            let callee = expr.with(*callee);
            cx.surely(|cx| handed_class(cx, callee, arguments))
                .or_else(|| handed_factory(cx, expr.with(*arguments.first()?)))
                .or_else(|| cx.surely(|cx| held_class(cx, callee)))
                .or_else(|| queried_class(cx, callee))
        }
        (Ty::External(Some(_)), Some(Expr::Member { .. })) => cx.surely(|cx| held_class(cx, expr)),
        _ => None,
    };
    supposed.unwrap_or(found)
}

fn handed_class(cx: &mut Resolver, callee: In<ExprId>, arguments: &[ExprId]) -> Option<Ty> {
    if let Expr::Index { arguments: types, .. } = cx.get(callee)
        && let [only] = **types
        && let Some(instance) = own(cx.named_type(callee.with(only)))
    {
        return Some(instance);
    }
    arguments.iter().take(ARGUMENTS_READ).find_map(|&argument| {
        let class = cx.value(callee.with(argument));
        own(cx.argument_of(&class, cx.settings.class_type.as_deref()).unwrap_or(class.instances()))
    })
}

fn handed_factory(cx: &mut Resolver, argument: In<ExprId>) -> Option<Ty> {
    let Ty::Function(overloads, _) = cx.surely(|cx| cx.value(argument)) else { return None };
    let factory = Some(overloads[0]).filter(|&factory| cx.symbol_of(factory).is_some())?;
    own(cx.supplied_by(factory))
}

/// For a member of a `Repository<Order>`, or of a class that extends one, where that is a library's.
fn held_class(cx: &mut Resolver, member: In<ExprId>) -> Option<Ty> {
    let Expr::Member { object, .. } = cx.get(member) else { return None };
    let object = member.with(*object);
    let types: Vec<In<ExprId>> = match own_class(&cx.value(object)) {
        Some(class) => cx.get(class).bases.iter().map(|(base, _)| class.with(*base)).collect(),
        None => {
            let meanings = cx.meanings(object, Mode::Value);
            let ids = meanings.iter().flat_map(Meaning::ids);
            let written = |id: &In<BindingId>| match cx.declared_scope(*id) {
                Some(getter) => cx.get(getter).returns,
                None => cx.get(*id).declared,
            };
            ids.filter_map(|id| Some(id.with(written(id)?))).collect()
        }
    };
    types.into_iter().find_map(|ty| {
        let Expr::Index { arguments, .. } = cx.get(ty) else { return None };
        let is_foreign = matches!(cx.named_type(ty), Ty::External(_));
        arguments.iter().filter(|_| is_foreign).find_map(|&it| own(cx.named_type(ty.with(it))))
    })
}

/// `Order.objects.filter(…).first()`, where `Order` extends a library's class.
fn queried_class(cx: &mut Resolver, callee: In<ExprId>) -> Option<Ty> {
    let Expr::Member { object, .. } = cx.get(callee) else { return None };
    let mut object = callee.with(*object);
    if cx.surely(|cx| cx.value(object)) == Ty::External(None)
        && let Some(carried) = own(cx.value(object))
    {
        return Some(carried);
    }
    loop {
        if let Some(instance) = own(cx.surely(|cx| cx.value(object)).instances()) {
            let lineage = cx.lineage(own_class(&instance)?);
            return lineage.iter().any(|ancestor| ancestor.external).then_some(instance);
        }
        let Expr::Member { object: outer, .. } = cx.get(object) else { return None };
        object.id = *outer;
    }
}

fn own(instance: Ty) -> Option<Ty> {
    own_class(&instance).map(|_| instance)
}

/// The class of an instance, if the workspace declares it.
pub(crate) fn own_class(instance: &Ty) -> Option<In<ScopeId>> {
    let class = match instance {
        Ty::Instance(applied) => applied.scope,
        Ty::Receiver(class) => *class,
        _ => return None,
    };
    (class.file != FileId::PRELUDE).then_some(class)
}

impl Resolver<'_> {
    /// What a framework gets by running the function: its result, or what it yields.
    pub(crate) fn supplied_by(&mut self, function: In<ScopeId>) -> Ty {
        let (result, settings) = (self.returned(function), self.settings);
        if !self.get(function).flags.contains(Flags::GENERATOR) {
            return self.awaited(&result);
        }
        let methods = settings.iterate_methods.iter();
        methods.fold(result, |object, method| self.call_method(&object, method))
    }
}
