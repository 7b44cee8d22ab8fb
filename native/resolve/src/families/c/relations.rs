//! What implements and overrides what, where a declaration stands for a definition elsewhere.

use shadowgraph_syntax::facts::{BindingId, Flags};

use super::{includes, linking};
use crate::core::Resolver;
use crate::core::hierarchy::relation;
use crate::core::ty::In;
use crate::families::overloading::conversions::Fit;
use crate::{Edge, EdgeKind, SymbolRef};

/// Each definition implements the declaration of it that this file has, and each method
/// overrides the nearest virtual one like it.
pub(crate) fn find(cx: &mut Resolver) -> Vec<Edge> {
    let mut edges = Vec::new();
    let declared = cx.facts(cx.origin).symbols.iter().filter(|it| it.kind.is_callable());
    for id in declared.filter_map(|symbol| symbol.binding) {
        let id = In { file: cx.origin, id };
        if cx.get(id).flags.contains(Flags::SIGNATURE) {
            relate(cx, id, &[(id, true)], EdgeKind::Implements, &mut edges);
        }
        if let Some(overridden) = virtual_namesake(cx, id) {
            let targets = linking::definitions(cx, overridden);
            relate(cx, id, &targets, EdgeKind::Overrides, &mut edges);
        }
    }
    edges
}

fn relate(
    cx: &mut Resolver,
    declared: In<BindingId>,
    targets: &[(In<BindingId>, bool)],
    kind: EdgeKind,
    edges: &mut Vec<Edge>,
) {
    for (source, _) in linking::definitions(cx, declared) {
        let symbol =
            |id: In<BindingId>| Some(SymbolRef { file: id.file, index: cx.get(id).symbol? });
        for &(target, exact) in targets.iter().filter(|(target, _)| *target != source) {
            let ends = symbol(source).zip(symbol(target));
            edges.extend(ends.map(|(source, target)| relation(source, target, kind, exact)));
        }
    }
}

fn virtual_namesake(cx: &mut Resolver, method: In<BindingId>) -> Option<In<BindingId>> {
    let (class, name) = (linking::class_of(cx, method)?, cx.binding_name(method));
    let mut alike = Vec::new();
    for base in cx.lineage(class).iter().skip(1).flat_map(|ancestor| &ancestor.class) {
        for id in includes::included_members(cx, base.scope, name) {
            let says_so = cx.get(method).flags.contains(Flags::OVERRIDE);
            let least = if says_so { Fit::Maybe } else { Fit::Same };
            let is_alike = linking::shape(cx, id) == linking::shape(cx, method)
                || linking::types_fit(cx, method, id) >= least;
            alike.extend(is_alike.then_some(id));
        }
    }
    let is_virtual = alike.iter().any(|&id| cx.get(id).flags.contains(Flags::OVERRIDE));
    includes::prefer(cx, &mut alike, |cx, id| linking::shape(cx, id) == linking::shape(cx, method));
    alike.first().copied().filter(|_| is_virtual)
}
