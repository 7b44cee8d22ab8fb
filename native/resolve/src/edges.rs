//! Turns a file's references into edges.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Expr, ExprId, Reference, Usage};

use crate::budget::Budget;
use crate::loose::Loose;
use crate::resolution::{Edge, EdgeKind, LooseCall, Resolution, SymbolRef};
use crate::ty::{In, Ty};
use crate::{Mode, Resolver};

/// A call that may mean more declarations than this is only likely to mean any one.
const MAX_EXACT_TARGETS: usize = 8;

impl<'a> Resolver<'a> {
    pub(crate) fn resolve(mut self, budget: &Budget) -> Resolution {
        let mut resolution = Resolution {
            package: self.rules.package(self.origin, &self.lookup),
            ..Resolution::default()
        };
        let is_complete = budget.allow(|| {
            if self.settings.open_classes {
                return self.resolve_objects(&mut resolution);
            }
            for reference in &self.facts(self.origin).references {
                self.resolve_reference(reference, &mut resolution);
                if resolution.is_too_large() {
                    return;
                }
            }
            resolution.relations = self.relations();
        });
        if !is_complete || resolution.is_too_large() {
            let package = resolution.package;
            resolution = Resolution { package, is_abandoned: true, ..Resolution::default() };
        }
        resolution.imports = self.import_records();
        resolution.consulted = self.lookup.consulted();
        resolution
    }

    pub(crate) fn resolve_reference(
        &mut self,
        reference: &'a Reference,
        resolution: &mut Resolution,
    ) {
        let expr = In { file: self.origin, id: reference.expr };
        let name = self.facts(self.origin).name(reference.name);
        let is_call = matches!(reference.usage, Usage::Call | Usage::New);
        let whole = reference.whole.map(|whole| expr.with(whole));
        let overloaded =
            self.settings.has_overloads().then(|| self.meant(expr, whole, reference.usage));
        let overloaded =
            overloaded.map(|meanings| match is_call && self.settings.linked_declarations {
                true => self.for_receiver(meanings, expr, reference.within),
                false => meanings,
            });
        let call = whole.filter(|_| is_call && self.settings.impl_blocks);
        let overloaded = overloaded.or_else(|| Some(self.impl_targets(call?)));
        let mut targets = match &overloaded {
            Some(meanings) => self.declared_targets(meanings, reference.usage),
            None => self.targets(expr, reference.usage),
        };
        if is_call && targets.is_empty() {
            let (source, line) = (reference.within, reference.at.line);
            let mut record = |name, external| {
                resolution.loose_calls.push(LooseCall {
                    source,
                    line,
                    name,
                    external,
                    is_handed_on: false,
                })
            };
            let meanings = overloaded.unwrap_or_else(|| self.meanings(expr, Mode::Value).to_vec());
            match self.loose_callee(expr, &meanings, name) {
                Loose::Library(dotted) => record(dotted, true),
                Loose::Unknown => record(name.to_owned(), false),
                Loose::Guess(method) => {
                    self.binding_targets(&[method], false, Usage::Call, &mut targets)
                }
                Loose::Variable => {}
            }
        } else if reference.usage == Usage::Value && targets.is_empty()
            // An import may have a fallback beside it, for when it fails.
            || is_call && matches!(self.get(expr), Expr::Bound(ids) if ids.len() > 1)
        {
            let (source, line) = (reference.within, reference.at.line);
            resolution.loose_calls.extend(self.library_value(expr).map(|name| LooseCall {
                source,
                line,
                name,
                external: true,
                is_handed_on: !is_call,
            }));
        }
        let is_crowded = targets.len() > MAX_EXACT_TARGETS
            || targets.len() > 1 && self.is_in_unusual_build(reference.within);
        let source = SymbolRef { file: self.origin, index: reference.within };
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
            let symbol = self.get(In { file: target.symbol.file, id: target.symbol.index });
            let mut kind = self.edge_kind(reference.usage, symbol.kind, target.is_accessor);
            // One list may hold both the base class and the interfaces.
            if self.settings.has_overloads()
                && (kind, symbol.kind) == (EdgeKind::Extends, SymbolKind::Interface)
                && self.get(expr.with(reference.within)).kind != SymbolKind::Interface
            {
                kind = EdgeKind::Implements;
            }
            let is_same_name = self.facts(target.symbol.file).name(symbol.name) == name;
            resolution.edges.push(Edge {
                spelling: (!is_same_name).then(|| name.to_owned()),
                is_callee: is_call && kind != EdgeKind::References,
                dispatches: symbol.kind == SymbolKind::Method && self.may_dispatch(expr),
                ..edge(target.symbol, kind, target.exact && !is_crowded)
            });
            let class = symbol.scope.filter(|_| is_call && kind == EdgeKind::Instantiates);
            let class = class.map(|id| In { file: target.symbol.file, id });
            for constructor in
                class.map_or_else(Vec::new, |class| self.constructors_run(class, whole))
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

    fn may_dispatch(&mut self, member: In<ExprId>) -> bool {
        let object = match self.get(member) {
            Expr::Member { object, .. } => object,
            Expr::Method(_) => return true,
            Expr::Free { .. } => return self.settings.members_in_scope,
            _ => return false,
        };
        match self.value(member.with(*object)) {
            receiver if self.settings.impl_blocks => self.is_abstract(&receiver),
            Ty::Super { .. } => false,
            Ty::Class(instance) => !matches!(*instance, Ty::Instance(_)),
            _ => true,
        }
    }

    fn edge_kind(&self, usage: Usage, target: SymbolKind, is_accessor: bool) -> EdgeKind {
        match usage {
            Usage::Call
                if is_accessor || target.is_type() && self.settings.constructors.is_empty() =>
            {
                EdgeKind::References
            }
            Usage::Call if !target.is_type() => EdgeKind::Calls,
            Usage::Call | Usage::New | Usage::Literal => EdgeKind::Instantiates,
            Usage::Import => EdgeKind::Imports,
            Usage::Extends => EdgeKind::Extends,
            // The block is no symbol, so a relation links its type to the trait.
            Usage::Implements if self.settings.impl_blocks => EdgeKind::References,
            Usage::Implements => EdgeKind::Implements,
            Usage::Value | Usage::Type | Usage::Fixture => EdgeKind::References,
        }
    }
}
