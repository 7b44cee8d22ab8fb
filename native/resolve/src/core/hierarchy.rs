//! Which methods override or implement which others.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{BaseKind, BindingId, Flags, ScopeId, ScopeKind};
use shadowgraph_syntax::text::Position;

use super::names::Meaning;
use super::ty::{In, Ty};
use super::{Resolver, context};
use crate::{Edge, EdgeKind, FileId, SymbolRef, families};

pub(crate) fn relations(cx: &mut Resolver) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (id, scope) in cx.facts(cx.origin).scopes() {
        let class = In { file: cx.origin, id };
        match scope.kind {
            ScopeKind::Class => families::relate_class(cx, class, &mut edges),
            ScopeKind::Object if scope.context.is_some() && !methods(cx, class).is_empty() => {
                let expected = context::expected(cx, class);
                override_type(cx, class, &expected, &mut edges);
            }
            _ => {}
        }
    }
    edges
}

pub(crate) fn override_bases(cx: &mut Resolver, class: In<ScopeId>, edges: &mut Vec<Edge>) {
    let mut bases = cx.bases(class);
    for part in families::other_parts(cx, class) {
        let more = cx.bases(part.scope).into_iter();
        bases.extend(more.map(|(base, kind)| (base.substitute(&part.env), kind)));
    }
    for (index, (base, kind)) in bases.iter().enumerate() {
        if *kind == BaseKind::Underlying {
            continue;
        }
        override_type(cx, class, base, edges);
        // What it inherits from an earlier base, such as a mixin, stands in for this one's.
        let Ty::Instance(later) = base else { continue };
        if *kind == BaseKind::Copied {
            continue;
        }
        let shared = cx.lineage(later.scope);
        for (earlier, _) in &bases[..index] {
            let Ty::Instance(earlier) = earlier else { continue };
            for mixin in
                cx.lineage(earlier.scope).iter().filter_map(|ancestor| ancestor.class.as_ref())
            {
                let is_shared = shared
                    .iter()
                    .flat_map(|each| &each.class)
                    .any(|each| each.scope == mixin.scope);
                if !is_shared && !cx.get(mixin.scope).flags.contains(Flags::INTERFACE) {
                    override_type(cx, mixin.scope, base, edges);
                }
            }
        }
    }
}

/// Links each method of `class` to the one of its name in `base`.
fn override_type(cx: &mut Resolver, class: In<ScopeId>, base: &Ty, edges: &mut Vec<Edge>) {
    for method in methods(cx, class) {
        let name = cx.binding_name(method);
        if cx.settings.constructors.iter().any(|constructor| constructor == name) {
            continue;
        }
        for meaning in families::overridden(cx, method, base) {
            let Meaning::Bindings { ids, exact, .. } = meaning else { continue };
            let preferred = ids
                .iter()
                .min_by_key(|&&id| cx.get(id).flags.intersects(Flags::SIGNATURE | Flags::SETTER));
            edges.extend(
                preferred.and_then(|&overridden| method_relation(cx, method, overridden, exact)),
            );
        }
    }
}

/// Those that have a body, and those of an interface.
pub(crate) fn methods(cx: &Resolver, class: In<ScopeId>) -> Vec<In<BindingId>> {
    let is_interface = cx.get(class).flags.contains(Flags::INTERFACE);
    let mut members = cx.all_own_members(class);
    members.retain(|&id| {
        method_symbol(cx, id).is_some()
            && (is_interface || !cx.get(id).flags.contains(Flags::SIGNATURE))
    });
    members
}

pub(crate) fn method_relation(
    cx: &Resolver,
    method: In<BindingId>,
    overridden: In<BindingId>,
    exact: bool,
) -> Option<Edge> {
    let holder = cx.get(overridden.with(cx.get(overridden).scope));
    let is_contract = holder.flags.contains(Flags::INTERFACE) || holder.kind == ScopeKind::Object;
    let kind = if is_contract { EdgeKind::Implements } else { EdgeKind::Overrides };
    let (source, target) = (method_symbol(cx, method)?, method_symbol(cx, overridden)?);
    (source != target).then(|| relation(source, target, kind, exact))
}

pub(crate) fn method_symbol(cx: &Resolver, id: In<BindingId>) -> Option<SymbolRef> {
    let index =
        cx.get(id).symbol.filter(|&index| cx.get(id.with(index)).kind == SymbolKind::Method)?;
    (id.file != FileId::PRELUDE).then_some(SymbolRef { file: id.file, index })
}

pub(crate) fn relation(source: SymbolRef, target: SymbolRef, kind: EdgeKind, exact: bool) -> Edge {
    Edge {
        source,
        target,
        kind,
        exact,
        at: Position::default(),
        spelling: None,
        is_callee: false,
        dispatches: false,
    }
}
