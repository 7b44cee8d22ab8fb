//! What a preprocessor's stand-in knows of the text that the grammar did not see.

use std::ops::Range;

use super::Extractor;
use super::lookup::Wanted;
use crate::facts::{Expr, Flags, Reference, Usage};
use crate::preprocessed::{Preprocessed, SpeltName};
use crate::tree::Node;

impl<'t> Extractor<'_, 't> {
    /// Their arguments are not known, so a call of an overloaded name is only likely to mean each.
    pub(super) fn list_hidden_references(&mut self, names: &[SpeltName]) {
        if names.is_empty() {
            return;
        }
        let (owners, source) = (self.symbol_of_each_node(), self.root.source());
        let text = |part: &Range<u32>| &source[part.start as usize..part.end as usize];
        for SpeltName { qualifiers, name: last, is_called } in names {
            let first = qualifiers.first().unwrap_or(last);
            let (around, beside) = self.nodes_at(last.start);
            let wanted = if qualifiers.is_empty() { Wanted::Value } else { Wanted::Type };
            let mut expr = self.look_up(text(first), beside, wanted);
            if self.is_local(expr) {
                continue;
            }
            for part in qualifiers.iter().chain([last]).skip(1) {
                let (object, name) = (self.class_named(expr), self.intern(text(part)));
                expr = self.add(Expr::Member { object, name });
            }
            let name = self.intern(text(last));
            self.facts.references.push(Reference {
                expr,
                name,
                usage: if *is_called { Usage::Call } else { Usage::Value },
                whole: None,
                within: owners[around.index()],
                at: self.lines.position(last.start),
            });
        }
        self.facts.references.sort_by_key(|reference| reference.at);
    }

    /// The innermost node around the offset, and a node beside the offset that is in its scope.
    fn nodes_at(&self, offset: u32) -> (Node<'t>, Node<'t>) {
        let (mut low, mut high) = (0, self.root.descendants().len() as u32);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.root.at(middle).start() <= offset { low = middle } else { high = middle }
        }
        let mut beside = self.root.at(low);
        if offset < beside.end() {
            return (beside, beside.children().next().unwrap_or(beside));
        }
        while let Some(parent) = beside.parent().filter(|parent| parent.end() <= offset) {
            beside = parent;
        }
        let around = beside.parent().unwrap_or(self.root);
        (around, beside.next_sibling().unwrap_or(beside))
    }

    pub(super) fn flag_unusual_bindings(&mut self, preprocessed: &Preprocessed) {
        let Preprocessed { unusual, foreign, replacements, .. } = preprocessed;
        let [unusual, foreign, replaces] = [unusual, foreign, replacements].map(|ranges| {
            let mut outermost = ranges.clone();
            outermost.sort_by_key(|range| range.start);
            outermost.dedup_by(|inner, outer| inner.end <= outer.end);
            move |offset: u32| {
                let around = outermost.get(outermost.partition_point(|range| range.end <= offset));
                around.is_some_and(|range| range.start <= offset)
            }
        });
        for (binding, site) in self.facts.bindings.iter_mut().zip(&self.sites) {
            if replaces(site.node.start()) {
                binding.flags |= Flags::OVERRIDE;
            }
            if binding.symbol.is_some() && unusual(site.node.start()) {
                binding.flags |= Flags::FALLBACK;
                binding.flags.set(Flags::OPTIONAL, !foreign(site.node.start()));
            }
        }
    }
}
