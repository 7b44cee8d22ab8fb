//! Choosing between two methods that differ only in whether they may change their receiver.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags, SymbolIndex};

use super::linking;
use crate::core::names::Meaning;
use crate::core::ty::In;
use crate::core::{Mode, Resolver};

/// `user` is the function that makes the call.
pub(crate) fn for_receiver(
    cx: &mut Resolver,
    mut meanings: Vec<Meaning>,
    callee: In<ExprId>,
    user: SymbolIndex,
) -> Vec<Meaning> {
    let shape = |meaning: &Meaning| match meaning {
        Meaning::Bindings { ids, .. } => linking::shape(cx, *ids.first()?),
        Meaning::Value(_) => None,
    };
    let [Some(one), Some(other)] = meanings.iter().map(shape).collect::<Vec<_>>()[..] else {
        return meanings;
    };
    let method = cx.get(callee.with(user)).scope.map(|scope| cx.get(callee.with(scope)));
    let in_constant = method.is_some_and(|method| method.flags.contains(Flags::CONSTANT));
    let is_constant = match cx.get(callee) {
        _ if one.0 != other.0 || one.1 == other.1 => None,
        Expr::Member { object, .. } => is_constant(cx, callee.with(*object), in_constant),
        _ => Some(in_constant),
    };
    let Some(is_constant) = is_constant else { return meanings };
    match meanings.swap_remove(usize::from(other.1 == is_constant)) {
        Meaning::Bindings { ids, env, .. } => vec![Meaning::Bindings { ids, env, exact: true }],
        value => vec![value],
    }
}

/// None where that is not evident. What a pointer points to is as its declaration says.
fn is_constant(cx: &mut Resolver, value: In<ExprId>, in_constant: bool) -> Option<bool> {
    let pointer = dereferenced(cx, value);
    let named = pointer.unwrap_or(value);
    if matches!(cx.get(named), Expr::Builtin { arguments, .. }
        if matches!(arguments.first().map(|&it| cx.get(named.with(it))), Some(Expr::This(_))))
    {
        return Some(in_constant);
    }
    let variable = variable_named(cx, named)?;
    let binding = cx.get(variable);
    let is_declared_so = binding.flags.contains(Flags::CONSTANT);
    match cx.get(named) {
        _ if is_declared_so => Some(true),
        _ if pointer.is_some() => is_plain_pointer(cx, named).then_some(false),
        Expr::Member { object, .. } => is_constant(cx, named.with(*object), in_constant),
        Expr::Free { .. } => Some(in_constant && binding.symbol.is_none()),
        _ => binding.declared.map(|_| false),
    }
}

/// What the language's own calls, as of `->` and `*`, were applied to.
fn dereferenced(cx: &Resolver, mut value: In<ExprId>) -> Option<In<ExprId>> {
    let mut pointer = None;
    while let Expr::Call { callee, .. } = cx.get(value)
        && let Expr::Member { object, name } = cx.get(value.with(*callee))
        && cx.facts(value.file).name(*name).ends_with(|last: char| last.is_ascii_punctuation())
    {
        value = value.with(*object);
        pointer = Some(value);
    }
    pointer
}

fn is_plain_pointer(cx: &mut Resolver, named: In<ExprId>) -> bool {
    let declared = variable_named(cx, named).and_then(|id| Some(id.with(cx.get(id).declared?)));
    declared.is_some_and(|ty| matches!(cx.get(ty), Expr::Builtin { .. }))
}

fn variable_named(cx: &mut Resolver, named: In<ExprId>) -> Option<In<BindingId>> {
    match &*cx.meanings(named, Mode::Value) {
        [Meaning::Bindings { ids, .. }] => ids.first().copied(),
        _ => None,
    }
}
