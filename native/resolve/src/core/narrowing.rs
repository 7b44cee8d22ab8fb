//! What is left of a type after a test.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{Expr, ExprId, Flags, ScopeKind};

use super::names::Meaning;
use super::ty::{In, Ty};
use super::{Mode, Resolver};

pub(super) fn narrowed(cx: &mut Resolver, value: In<ExprId>, to: ExprId) -> Ty {
    let to = tested_type(cx, value.with(to));
    narrow(cx, value, &to)
}

pub(super) fn guarded(cx: &mut Resolver, value: In<ExprId>, call: ExprId) -> Ty {
    let verdict = cx.value(value.with(call));
    match cx.argument_of(&verdict, cx.settings.guard_type.as_deref()) {
        Some(to) => narrow(cx, value, &to),
        None => cx.value(value),
    }
}

pub(super) fn excluded(cx: &mut Resolver, value: In<ExprId>, from: ExprId) -> Ty {
    let (before, from) = (cx.value(value), tested_type(cx, value.with(from)));
    keep_cases(cx, before, |cx, case| !from.cases().iter().any(|class| is_a(cx, case, class)))
}

/// `"member" in value`, or `value.member === "text"`.
pub(super) fn having<'a>(
    cx: &mut Resolver<'a>,
    value: In<ExprId>,
    member: &'a str,
    text: Option<&str>,
    holds: bool,
) -> Ty {
    let before = cx.value(value);
    keep_cases(cx, before, |cx, case| {
        let found =
            cx.member(case, member, Mode::Value).into_iter().find_map(|meaning| match meaning {
                Meaning::Bindings { ids, .. } => ids.first().copied(),
                Meaning::Value(_) => None,
            });
        let Some(text) = text else {
            return found.is_some() == holds
                || found.is_some_and(|id| cx.get(id).flags.contains(Flags::OPTIONAL));
        };
        let tag =
            found.and_then(|id| match cx.get(id.with(cx.get(id).declared.or(cx.get(id).value)?)) {
                Expr::Key(tag) => Some(cx.facts(id.file).name(*tag)),
                _ => None,
            });
        tag.is_none_or(|tag| (tag == text) == holds)
    })
}

/// If no case of a union passes, the test was misread, and it stays whole.
pub(super) fn keep_cases<'a>(
    cx: &mut Resolver<'a>,
    ty: Ty,
    passes: impl Fn(&mut Resolver<'a>, &Ty) -> bool,
) -> Ty {
    let Ty::Union(_) = ty else { return ty };
    ty.map_cases(|case| if passes(cx, case) { case.clone() } else { Ty::Nothing })
        .or_else(|| ty.clone())
}

pub(super) fn is_a(cx: &mut Resolver, ty: &Ty, class: &Ty) -> bool {
    matches!(class, Ty::Instance(class) if cx.upcast(ty, class.scope).is_some())
}

fn tested_type(cx: &mut Resolver, classes: In<ExprId>) -> Ty {
    match cx.named_type(classes) {
        Ty::Tuple(classes) => Ty::union(classes.iter().cloned()),
        class => class,
    }
}

/// Keeps what was known where it is already as precise as what the test shows.
fn narrow(cx: &mut Resolver, value: In<ExprId>, to: &Ty) -> Ty {
    let before = cx.value(value);
    to.map_cases(|wanted| match wanted {
        _ if cx.family == Family::Go => wanted.clone(),
        // A test for a shape adds to what is known, rather than replacing it.
        Ty::Instance(shape) if cx.get(shape.scope).kind == ScopeKind::Object => {
            before.map_cases(|case| Ty::Intersection([case.clone(), wanted.clone()].into()))
        }
        _ => before
            .map_cases(|case| if is_a(cx, case, wanted) { case.clone() } else { Ty::Nothing })
            .or_else(|| wanted.clone()),
    })
}
