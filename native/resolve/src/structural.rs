//! Interfaces that a type satisfies just by having their methods.

use rustc_hash::FxHashMap;
use shadowgraph_syntax::facts::{BindingId, Flags, ScopeId};

use crate::hierarchy::relation;
use crate::provides::{hallmark, hallmark_key};
use crate::ty::{In, Ty};
use crate::{Edge, EdgeKind, Resolver};

struct MethodSet<'a> {
    by_name: FxHashMap<&'a str, In<BindingId>>,
    /// False if it embeds a type whose methods are not known.
    complete: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn satisfy_interfaces(&mut self, class: In<ScopeId>, edges: &mut Vec<Edge>) {
        let Some(source) =
            self.symbol_of(class).filter(|_| !self.get(class).flags.contains(Flags::INTERFACE))
        else {
            return;
        };
        let offered = self.method_set(class);
        let mut hallmarks: Vec<&str> = offered.by_name.keys().copied().collect();
        hallmarks.sort_unstable();
        let mut next = 0;
        while let Some(&name) = hallmarks.get(next) {
            next += 1;
            for interface in self.interfaces_marked(name) {
                let (Some(exact), Some(target)) =
                    (self.satisfies(&offered, interface, edges), self.symbol_of(interface))
                else {
                    continue;
                };
                edges.push(relation(source, target, EdgeKind::Implements, exact));
                // Interfaces that only embed others are marked by the name of one of those.
                hallmarks
                    .extend(self.scope_name(interface).filter(|name| !hallmarks.contains(name)));
            }
        }
    }

    fn interfaces_marked(&self, name: &str) -> Vec<In<ScopeId>> {
        let mut found = Vec::new();
        for file in self.lookup.providers(hallmark_key(self.lookup.family(), name)) {
            let facts = self.facts(file);
            let interfaces = facts
                .symbols
                .iter()
                .filter_map(|symbol| symbol.scope)
                .filter(|&id| facts[id].flags.contains(Flags::INTERFACE));
            found.extend(
                interfaces
                    .filter(|&id| hallmark(facts, id) == Some(name))
                    .map(|id| In { file, id }),
            );
        }
        found
    }

    /// If it does: whether that is certain. Adds the edges between the methods.
    fn satisfies(
        &mut self,
        offered: &MethodSet<'a>,
        interface: In<ScopeId>,
        edges: &mut Vec<Edge>,
    ) -> Option<bool> {
        let own = self.facts(interface.file).members(interface.id);
        if offered.complete
            && own
                .iter()
                .any(|&id| !offered.by_name.contains_key(self.binding_name(interface.with(id))))
        {
            return None;
        }
        let required = self.method_set(interface);
        let mut exact = required.complete;
        let mut pairs = Vec::new();
        let mut wanted: Vec<_> = required.by_name.into_iter().collect();
        wanted.sort_unstable_by_key(|(name, _)| *name);
        for (name, wanted) in wanted {
            match offered.by_name.get(name) {
                Some(&method) if self.same_signature(method, wanted) => {
                    pairs.push((method, wanted))
                }
                // An embedded library type may bring it, but only if libraries have such methods.
                None if !offered.complete && self.rules.is_library_method(name) => exact = false,
                _ => return None,
            }
        }
        let is_implementation =
            |(method, _): &(In<BindingId>, _)| !self.get(*method).flags.contains(Flags::SIGNATURE);
        let links = pairs.into_iter().filter(is_implementation);
        edges.extend(
            links.filter_map(|(method, wanted)| self.method_relation(method, wanted, exact)),
        );
        Some(exact)
    }

    fn method_set(&mut self, class: In<ScopeId>) -> MethodSet<'a> {
        let mut set = MethodSet { by_name: FxHashMap::default(), complete: true };
        let mut holders = FxHashMap::default();
        for ancestor in self.lineage(class).iter().filter(|ancestor| !ancestor.underlying) {
            let Some(holder) = &ancestor.class else {
                set.complete = false;
                continue;
            };
            for id in self.all_own_members(holder.scope) {
                let name = self.binding_name(id);
                let (depth, first) = *holders.entry(name).or_insert((ancestor.depth, holder.scope));
                // A field hides a deeper method of its name, and two at one depth are ambiguous.
                if first == holder.scope && self.declared_scope(id).is_some() {
                    set.by_name.entry(name).or_insert(id);
                } else if depth == ancestor.depth
                    && !self.get(class).flags.contains(Flags::INTERFACE)
                {
                    set.by_name.remove(name);
                }
            }
        }
        set
    }

    fn same_signature(&mut self, method: In<BindingId>, wanted: In<BindingId>) -> bool {
        let namespace = |id: In<BindingId>| {
            self.rules.namespace(self.lookup.path(id.file), self.facts(id.file))
        };
        if self.get(wanted).flags.contains(Flags::PRIVATE) && namespace(method) != namespace(wanted)
        {
            return false;
        }
        let (Some(method), Some(wanted)) =
            (self.declared_scope(method), self.declared_scope(wanted))
        else {
            return false;
        };
        let (given, needed) = (self.declared_types(method), self.declared_types(wanted));
        all_agree(&given, &needed)
    }

    /// Its parameters' types, and then its result's.
    fn declared_types(&mut self, function: In<ScopeId>) -> Vec<Ty> {
        let declared: Vec<_> =
            self.parameters(function).into_iter().map(|id| self.get(id).declared).collect();
        let all = declared.into_iter().chain([self.get(function).returns]);
        all.map(|ty| ty.map_or(Ty::Nothing, |ty| self.named_type(function.with(ty)))).collect()
    }
}

fn all_agree(left: &[Ty], right: &[Ty]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| agree(left, right))
}

/// Whether they can be the same type.
fn agree(left: &Ty, right: &Ty) -> bool {
    match (left, right) {
        (Ty::Nothing, other) | (other, Ty::Nothing) => *other == Ty::Nothing,
        (Ty::Tuple(left), Ty::Tuple(right)) => all_agree(left, right),
        (Ty::Tuple(_), _) | (_, Ty::Tuple(_)) => false,
        (Ty::Unknown | Ty::Variable(_), _) | (_, Ty::Unknown | Ty::Variable(_)) => true,
        (Ty::Union(cases), other) | (other, Ty::Union(cases)) => {
            cases.iter().any(|case| agree(case, other))
        }
        (Ty::Function(..), Ty::Function(..)) => true,
        (Ty::Instance(left), Ty::Instance(right)) => {
            let arguments = left.env.entries().iter().zip(right.env.entries());
            left.scope == right.scope
                && arguments.into_iter().all(|((_, left), (_, right))| agree(left, right))
        }
        _ => left == right,
    }
}
