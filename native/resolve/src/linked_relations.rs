//! What implements and overrides what, where declarations stand for definitions elsewhere.

use shadowgraph_syntax::facts::{BindingId, Flags};

use crate::conversions::Fit;
use crate::hierarchy::relation;
use crate::ty::In;
use crate::{Edge, EdgeKind, Resolver, SymbolRef};

impl Resolver<'_> {
    /// Each definition implements the declaration of it that this file has, and each method
    /// overrides the nearest virtual one like it.
    pub(crate) fn linked_relations(&mut self) -> Vec<Edge> {
        let mut edges = Vec::new();
        let declared = self.facts(self.origin).symbols.iter().filter(|it| it.kind.is_callable());
        for id in declared.filter_map(|symbol| symbol.binding) {
            let id = In { file: self.origin, id };
            if self.get(id).flags.contains(Flags::SIGNATURE) {
                self.relate(id, &[(id, true)], EdgeKind::Implements, &mut edges);
            }
            if let Some(overridden) = self.virtual_namesake(id) {
                let targets = self.definitions(overridden);
                self.relate(id, &targets, EdgeKind::Overrides, &mut edges);
            }
        }
        edges.sort();
        edges.dedup();
        edges
    }

    fn relate(
        &mut self,
        declared: In<BindingId>,
        targets: &[(In<BindingId>, bool)],
        kind: EdgeKind,
        edges: &mut Vec<Edge>,
    ) {
        for (source, _) in self.definitions(declared) {
            let symbol =
                |id: In<BindingId>| Some(SymbolRef { file: id.file, index: self.get(id).symbol? });
            for &(target, exact) in targets.iter().filter(|(target, _)| *target != source) {
                let ends = symbol(source).zip(symbol(target));
                edges.extend(ends.map(|(source, target)| relation(source, target, kind, exact)));
            }
        }
    }

    fn virtual_namesake(&mut self, method: In<BindingId>) -> Option<In<BindingId>> {
        let (class, name) = (self.class_of(method)?, self.binding_name(method));
        let mut alike = Vec::new();
        for base in self.lineage(class).iter().skip(1).flat_map(|ancestor| &ancestor.class) {
            for id in self.included_members(base.scope, name) {
                let says_so = self.get(method).flags.contains(Flags::OVERRIDE);
                let least = if says_so { Fit::Maybe } else { Fit::Same };
                let is_alike =
                    self.shape(id) == self.shape(method) || self.types_fit(method, id) >= least;
                alike.extend(is_alike.then_some(id));
            }
        }
        let is_virtual = alike.iter().any(|&id| self.get(id).flags.contains(Flags::OVERRIDE));
        self.prefer(&mut alike, |this, id| this.shape(id) == this.shape(method));
        alike.first().copied().filter(|_| is_virtual)
    }
}
