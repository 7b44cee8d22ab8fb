//! Python: annotations that an assignment narrows, descriptors and named tuples.

use shadowgraph_syntax::facts::{BindingId, BindingKind, Flags, ScopeId};

use crate::FileId;
use crate::core::names::Meaning;
use crate::core::ty::{Applied, In, Ty};
use crate::core::{Mode, Resolver};

const DESCRIPTOR_METHOD: &str = "__get__";

/// A local variable has the type of what it was given, where that says more than its annotation.
pub(super) fn annotated_type(cx: &mut Resolver, id: In<BindingId>, declared: Ty) -> Ty {
    if cx.is_field(id) {
        return if declared == Ty::Unknown { cx.assigned_type(id) } else { declared };
    }
    match cx.assigned_type(id) {
        // A literal says less than its annotation does.
        Ty::Instance(Applied { scope, .. })
            if scope.file == FileId::PRELUDE && declared.is_known() =>
        {
            declared
        }
        Ty::External(_) | Ty::Tuple(_) if declared.is_known() => declared,
        narrower => narrower.or_else(|| declared),
    }
}

/// A class attribute whose value has `__get__` reads as what that returns.
pub(super) fn through_descriptor(cx: &mut Resolver, found: Meaning) -> Meaning {
    let Meaning::Bindings { ids, .. } = &found else { return found };
    let is_plain = |id: &In<BindingId>| {
        let binding = cx.get(*id);
        binding.kind != BindingKind::Variable
            || binding.symbol.is_some()
            || binding.flags.contains(Flags::INSTANCE)
    };
    if ids.iter().any(is_plain) {
        return found;
    }
    let stored = cx.type_of_meanings(std::slice::from_ref(&found), Mode::Value);
    let Ty::Instance(applied) = &stored else { return found };
    let lineage = cx.lineage(applied.scope);
    let mut classes = lineage.iter().filter_map(|ancestor| ancestor.class.as_ref());
    match classes.any(|class| !cx.own_members(class.scope, DESCRIPTOR_METHOD).is_empty()) {
        true => Meaning::Value(cx.call_method(&stored, DESCRIPTOR_METHOD)),
        false => found,
    }
}

/// The name of a field of a class that unpacks into its fields, as a named tuple does.
pub(super) fn record_field<'a>(
    cx: &mut Resolver<'a>,
    class: In<ScopeId>,
    index: usize,
) -> Option<&'a str> {
    let bases = cx.bases(class);
    let is_record = |base: &Ty| matches!(base, Ty::Instance(base) if cx.is_builtin(base.scope, Some("NamedTuple")));
    let facts = cx.facts(class.file);
    let mut fields: Vec<BindingId> = facts
        .members(class.id)
        .iter()
        .copied()
        .filter(|&id| facts[id].declared.is_some())
        .collect();
    fields.sort_unstable();
    let field = facts.name(facts[*fields.get(index)?].name);
    bases.iter().any(|(base, _)| is_record(base)).then_some(field)
}
