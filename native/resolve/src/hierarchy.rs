//! Which methods override or implement which others.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{BaseKind, BindingId, Flags, ScopeId, ScopeKind};
use shadowgraph_syntax::text::Position;

use crate::names::Meaning;
use crate::ty::{In, Ty};
use crate::{Edge, EdgeKind, FileId, Mode, Resolver, SymbolRef};

impl<'a> Resolver<'a> {
    /// Sorted, without repeats.
    pub(crate) fn relations(&mut self) -> Vec<Edge> {
        if self.settings.linked_declarations {
            return self.linked_relations();
        }
        let mut edges = Vec::new();
        for (id, scope) in self.facts(self.origin).scopes() {
            let class = In { file: self.origin, id };
            match scope.kind {
                ScopeKind::Class if self.settings.structural_interfaces => {
                    self.satisfy_interfaces(class, &mut edges)
                }
                ScopeKind::Class if self.settings.impl_blocks => {
                    self.impl_relations(class, &mut edges)
                }
                ScopeKind::Class => self.override_bases(class, &mut edges),
                ScopeKind::Object if scope.context.is_some() && !self.methods(class).is_empty() => {
                    let expected = self.expected(class);
                    self.override_type(class, &expected, &mut edges);
                }
                _ => {}
            }
        }
        edges.sort();
        edges.dedup();
        edges
    }

    fn override_bases(&mut self, class: In<ScopeId>, edges: &mut Vec<Edge>) {
        let mut bases = self.bases(class);
        for part in self.other_parts(class) {
            if self.are_namesake_parts(class, part.scope) {
                let more = self.bases(part.scope).into_iter();
                bases.extend(more.map(|(base, kind)| (base.substitute(&part.env), kind)));
            }
        }
        for (index, (base, kind)) in bases.iter().enumerate() {
            if *kind == BaseKind::Underlying {
                continue;
            }
            self.override_type(class, base, edges);
            // What it inherits from an earlier base, such as a mixin, stands in for this one's.
            let Ty::Instance(later) = base else { continue };
            if *kind == BaseKind::Copied {
                continue;
            }
            let shared = self.lineage(later.scope);
            for (earlier, _) in &bases[..index] {
                let Ty::Instance(earlier) = earlier else { continue };
                for mixin in self
                    .lineage(earlier.scope)
                    .iter()
                    .filter_map(|ancestor| ancestor.class.as_ref())
                {
                    let is_shared = shared
                        .iter()
                        .flat_map(|each| &each.class)
                        .any(|each| each.scope == mixin.scope);
                    if !is_shared && !self.get(mixin.scope).flags.contains(Flags::INTERFACE) {
                        self.override_type(mixin.scope, base, edges);
                    }
                }
            }
        }
    }

    /// Links each method of `class` to the one of its name in `base`.
    fn override_type(&mut self, class: In<ScopeId>, base: &Ty, edges: &mut Vec<Edge>) {
        for method in self.methods(class) {
            let name = self.binding_name(method);
            if self.settings.constructors.iter().any(|constructor| constructor == name) {
                continue;
            }
            let inherited = match self.settings.has_overloads() {
                true => self.overridden(method, base),
                false => self.member(base, name, Mode::Value),
            };
            for meaning in inherited {
                let Meaning::Bindings { ids, exact, .. } = meaning else { continue };
                let preferred = ids.iter().min_by_key(|&&id| {
                    self.get(id).flags.intersects(Flags::SIGNATURE | Flags::SETTER)
                });
                edges.extend(
                    preferred
                        .and_then(|&overridden| self.method_relation(method, overridden, exact)),
                );
            }
        }
    }

    /// Those that have a body, and those of an interface.
    pub(crate) fn methods(&self, class: In<ScopeId>) -> Vec<In<BindingId>> {
        let is_interface = self.get(class).flags.contains(Flags::INTERFACE);
        let mut members = self.all_own_members(class);
        members.retain(|&id| {
            self.method_symbol(id).is_some()
                && (is_interface || !self.get(id).flags.contains(Flags::SIGNATURE))
        });
        members
    }

    pub(crate) fn method_relation(
        &self,
        method: In<BindingId>,
        overridden: In<BindingId>,
        exact: bool,
    ) -> Option<Edge> {
        let holder = self.get(overridden.with(self.get(overridden).scope));
        let is_contract =
            holder.flags.contains(Flags::INTERFACE) || holder.kind == ScopeKind::Object;
        let kind = if is_contract { EdgeKind::Implements } else { EdgeKind::Overrides };
        let (source, target) = (self.method_symbol(method)?, self.method_symbol(overridden)?);
        (source != target).then(|| relation(source, target, kind, exact))
    }

    fn method_symbol(&self, id: In<BindingId>) -> Option<SymbolRef> {
        let index = self
            .get(id)
            .symbol
            .filter(|&index| self.get(id.with(index)).kind == SymbolKind::Method)?;
        (id.file != FileId::PRELUDE).then_some(SymbolRef { file: id.file, index })
    }

    pub(crate) fn binding_name(&self, id: In<BindingId>) -> &'a str {
        self.facts(id.file).name(self.get(id).name)
    }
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
