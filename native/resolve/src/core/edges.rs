//! Turns a file's references into edges.

use shadowgraph_syntax::facts::{Expr, ExprId, Reference, Usage};
use shadowgraph_syntax::{Family, SymbolKind};

use super::budget::Budget;
use super::loose::{self, Loose};
use super::ty::{In, Ty};
use super::{Mode, Resolver, import_records, indirect, suppositions, targets};
use crate::{Edge, EdgeKind, LooseCall, Resolution, SymbolRef, families, wiring};

/// A call that may mean more declarations than this is only likely to mean any one.
const MAX_EXACT_TARGETS: usize = 8;

pub(crate) fn resolve(cx: &mut Resolver, budget: &Budget) -> Resolution {
    let mut resolution =
        Resolution { package: cx.rules.package(cx.origin, &cx.lookup), ..Resolution::default() };
    let is_complete = budget.allow(|| {
        families::find_edges(cx, &mut resolution);
        wiring::resolve(cx, &mut resolution);
    });
    if !is_complete || resolution.is_too_large() {
        let package = resolution.package;
        resolution = Resolution { package, is_abandoned: true, ..Resolution::default() };
    }
    resolution.imports = import_records::list(cx);
    families::record_shared_work(cx, &mut resolution);
    resolution.consulted = [cx.lookup.consulted(), super::digests::consulted(cx)].concat();
    resolution
}

pub(crate) fn find_edges(cx: &mut Resolver, resolution: &mut Resolution) {
    for reference in &cx.facts(cx.origin).references {
        resolve_reference(cx, reference, resolution);
        if resolution.is_too_large() {
            return;
        }
    }
    resolution.relations = families::relations(cx, &mut resolution.fits);
    resolution.relations.sort();
    resolution.relations.dedup();
}

pub(crate) fn resolve_reference<'a>(
    cx: &mut Resolver<'a>,
    reference: &'a Reference,
    resolution: &mut Resolution,
) {
    if families::resolve_reference(cx, reference, resolution)
        || indirect::resolve(cx, reference, resolution)
    {
        return;
    }
    let expr = In { file: cx.origin, id: reference.expr };
    let name = cx.facts(cx.origin).name(reference.name);
    let is_call = matches!(reference.usage, Usage::Call | Usage::New);
    let whole = reference.whole.map(|whole| expr.with(whole));
    let (mut targets, chosen) = targets::of_reference(cx, reference);
    if reference.usage == Usage::Call && targets.iter().all(|target| target.is_value(cx)) {
        indirect::call_instance(cx, reference, resolution);
    }
    let is_resolved = !targets.is_empty();
    if is_call && targets.is_empty() {
        let (source, at) = (reference.within, reference.at);
        let mut record = |name, external| {
            resolution.loose_calls.push(LooseCall {
                source,
                at,
                name,
                external,
                is_handed_on: false,
            })
        };
        let meanings = chosen.unwrap_or_else(|| cx.meanings(expr, Mode::Value).to_vec());
        match loose::loose_callee(cx, expr, &meanings, name) {
            Loose::Library(dotted) if loose::may_be_own_method(cx, expr, name) => {
                targets = loose::likely_methods(cx, reference, name);
                if targets.is_empty() {
                    record(name.to_owned(), false);
                }
                if targets.is_empty() || !dotted.starts_with('.') {
                    record(dotted, true);
                }
            }
            Loose::Library(dotted) => record(dotted, true),
            Loose::Unknown => {
                if loose::may_be_own_method(cx, expr, name) {
                    targets = suppositions::supposed_targets(cx, reference);
                }
                // Other callers may pass something else.
                record(name.to_owned(), false)
            }
            Loose::Guess(method) => {
                targets::binding_targets(cx, &[method], false, Usage::Call, &mut targets)
            }
            Loose::Variable if cx.family.resolves_whole_calls() => {}
            Loose::Variable => {
                targets = suppositions::supposed_targets(cx, reference);
                if loose::is_member_named_as_method(cx, expr, name) {
                    record(name.to_owned(), false);
                }
            }
        }
    } else if reference.usage == Usage::Value && targets.is_empty()
        // An import may have a fallback beside it, for when it fails.
        || is_call && matches!(cx.get(expr), Expr::Bound(ids) if ids.len() > 1)
    {
        let (source, at) = (reference.within, reference.at);
        resolution.loose_calls.extend(loose::library_value(cx, expr).map(|name| LooseCall {
            source,
            at,
            name,
            external: true,
            is_handed_on: !is_call,
        }));
        let may_be_own = !is_call && loose::may_be_own_method(cx, expr, name);
        if may_be_own {
            targets = suppositions::supposed_targets(cx, reference);
        }
        if may_be_own || !is_call && loose::is_lacking_member(cx, expr, name) {
            let (name, external) = (name.to_owned(), false);
            resolution.loose_calls.push(LooseCall {
                source,
                at,
                name,
                external,
                is_handed_on: true,
            });
        }
    }
    if is_call && is_resolved && loose::has_unknown_receiver_too(cx, expr) {
        let (source, at, name) = (reference.within, reference.at, name.to_owned());
        resolution.loose_calls.push(LooseCall {
            source,
            at,
            name,
            external: false,
            is_handed_on: false,
        });
    }
    if targets.is_empty() {
        indirect::read_missing_member(cx, reference, resolution);
    }
    let is_crowded = targets.len() > MAX_EXACT_TARGETS
        || targets.len() > 1 && families::doubts_twins(cx, reference.within);
    let source = SymbolRef { file: cx.origin, index: reference.within };
    let edge = |target, kind, exact| Edge {
        source,
        target,
        kind,
        exact,
        at: reference.at,
        spelling: None,
        is_callee: false,
        dispatches: false,
    };
    let first_edge = resolution.edges.len();
    for target in targets {
        let symbol = cx.get(In { file: target.symbol.file, id: target.symbol.index });
        let mut kind = edge_kind(cx, reference.usage, symbol.kind, target.is_accessor);
        // One list may hold both the base class and the interfaces.
        if (cx.family.has_overloads() || cx.family == Family::Swift)
            && (kind, symbol.kind) == (EdgeKind::Extends, SymbolKind::Interface)
            && cx.get(expr.with(reference.within)).kind != SymbolKind::Interface
        {
            kind = EdgeKind::Implements;
        }
        let is_same_name = cx.facts(target.symbol.file).name(symbol.name) == name;
        resolution.edges.push(Edge {
            spelling: (!is_same_name).then(|| name.to_owned()),
            is_callee: is_call && kind != EdgeKind::References,
            dispatches: symbol.kind == SymbolKind::Method && may_dispatch(cx, expr),
            ..edge(target.symbol, kind, target.exact && !is_crowded)
        });
        let class = symbol.scope.filter(|_| is_call && kind == EdgeKind::Instantiates);
        let class = class.map(|id| In { file: target.symbol.file, id });
        for constructor in
            class.map_or_else(Vec::new, |class| targets::constructors_run(cx, class, whole))
        {
            let exact = target.exact && constructor.exact;
            let edge = Edge {
                spelling: Some(name.to_owned()),
                ..edge(constructor.symbol, EdgeKind::Calls, exact)
            };
            // Each part of a class leads to the same constructor.
            if !resolution.edges[first_edge..].contains(&edge) {
                resolution.edges.push(edge);
            }
        }
    }
}

fn may_dispatch(cx: &mut Resolver, member: In<ExprId>) -> bool {
    let object = match cx.get(member) {
        Expr::Member { object, .. } => object,
        Expr::Method(_) => return true,
        Expr::Free { .. } => return cx.settings.members_in_scope,
        _ => return false,
    };
    match cx.value(member.with(*object)) {
        receiver if let Some(verdict) = families::may_dispatch(cx, &receiver) => verdict,
        Ty::Super { .. } => false,
        Ty::Class(instance) => !matches!(*instance, Ty::Instance(_)),
        _ => true,
    }
}

fn edge_kind(cx: &Resolver, usage: Usage, target: SymbolKind, is_accessor: bool) -> EdgeKind {
    match usage {
        Usage::Call if is_accessor || target.is_type() && cx.settings.constructors.is_empty() => {
            EdgeKind::References
        }
        Usage::Call if !target.is_type() => EdgeKind::Calls,
        Usage::Call | Usage::New | Usage::Literal => EdgeKind::Instantiates,
        Usage::Import => EdgeKind::Imports,
        Usage::Extends => EdgeKind::Extends,
        // The block is no symbol, so a relation links its type to the trait or protocol.
        Usage::Implements if cx.family.keeps_methods_in_blocks() => EdgeKind::References,
        Usage::Implements => EdgeKind::Implements,
        Usage::Implied => EdgeKind::Calls,
        Usage::Value | Usage::Type | Usage::Fixture => EdgeKind::References,
        Usage::Spelt | Usage::Path | Usage::View | Usage::OwnView => EdgeKind::References,
    }
}
