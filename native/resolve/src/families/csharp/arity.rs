//! Types that share a name, and differ in how many type parameters they have.

use shadowgraph_syntax::facts::{Expr, ExprId};

use crate::core::names::Meaning;
use crate::core::ty::{In, Ty};
use crate::core::{Mode, Resolver};
use crate::families::overloading::inherited::{self, MemberKind};

/// What a name means with this many type arguments after it.
pub(crate) fn with_arity(
    cx: &mut Resolver,
    name: In<ExprId>,
    count: usize,
    mode: Mode,
) -> Vec<Meaning> {
    let mut meanings = cx.meanings(name, mode).to_vec();
    if meanings.is_empty() {
        return meanings;
    }
    let written = match cx.get(name) {
        Expr::Free { name: own, .. } => Some(cx.facts(name.file).name(*own)),
        _ => None,
    };
    meanings.retain_mut(|meaning| {
        let Meaning::Bindings { ids, .. } = meaning else { return true };
        ids.retain(|&id| {
            // An alias brings its own type arguments.
            written.is_some_and(|written| written != cx.binding_name(id))
                || inherited::member_kind(cx, id) != MemberKind::Type
                || cx.type_parameter_count(id) == count
        });
        !ids.is_empty()
    });
    if meanings.is_empty() { vec![Meaning::Value(Ty::External(None))] } else { meanings }
}

/// Whether what follows it in brackets is type arguments, and no subscript.
pub(crate) fn names_types(cx: &mut Resolver, name: In<ExprId>) -> bool {
    cx.meanings(name, Mode::Value).iter().any(|meaning| {
        matches!(meaning, Meaning::Bindings { ids, .. }
            if ids.iter().any(|&id| inherited::member_kind(cx, id) == MemberKind::Type))
    })
}
