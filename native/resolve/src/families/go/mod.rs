//! Go: a type implements every interface whose methods it has.

mod crowds;
pub(super) mod hallmarks;
mod method_sets;

use rustc_hash::FxHashSet;
use shadowgraph_syntax::facts::{Flags, ScopeId, ScopeKind};

use self::hallmarks::Marked;
use self::method_sets::{MethodSet, Satisfaction, method_set, satisfies};
use crate::core::Resolver;
use crate::core::hierarchy::{method_relation, method_symbol, relation};
use crate::core::ty::In;
use crate::{Edge, EdgeKind, Fit, SymbolRef};

/// A type, and what it has been found to implement.
struct Implementer<'a, 'r> {
    symbol: SymbolRef,
    offered: MethodSet<'a>,
    edges: &'r mut Vec<Edge>,
    fits: &'r mut Vec<Fit>,
}

/// Adds to `fits` those that stand for several.
pub(super) fn relations(cx: &mut Resolver, fits: &mut Vec<Fit>) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (id, scope) in cx.facts(cx.origin).scopes() {
        let class = In { file: cx.origin, id };
        if scope.kind == ScopeKind::Class
            && !scope.flags.contains(Flags::INTERFACE)
            && let Some(symbol) = cx.symbol_of(class)
        {
            let offered = method_set(cx, class);
            Implementer { symbol, offered, edges: &mut edges, fits }.find_interfaces(cx);
        }
    }
    fits.sort_by_key(Fit::order);
    fits.dedup_by_key(|fit| fit.order());
    edges.retain(|edge| {
        let own = &fits[fits.partition_point(|fit| fit.source < edge.source)..];
        !own.iter().take_while(|fit| fit.source == edge.source).any(|fit| fit.stands_for(edge))
    });
    edges
}

impl<'a> Implementer<'a, '_> {
    fn find_interfaces(&mut self, cx: &mut Resolver<'a>) {
        let mut names = Vec::from_iter(self.offered.sorted().into_iter().map(|(name, _)| name));
        let mut seen = FxHashSet::from_iter(names.iter().copied());
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            next += 1;
            let Some(marked) = Marked::by(&cx.lookup, name) else { continue };
            // Interfaces that only embed others are marked by the name of one of those.
            let met = self.try_all(cx, &marked).into_iter().filter_map(|it| cx.scope_name(it));
            names.extend(met.filter(|name| seen.insert(*name)));
        }
    }

    /// Returns enough of those that it satisfies to have each name that may mark others.
    fn try_all(&mut self, cx: &mut Resolver<'a>, marked: &Marked) -> Vec<In<ScopeId>> {
        let Some(crowd) = marked.crowd(&cx.lookup) else {
            let all = marked.interfaces(&cx.lookup).iter().copied();
            return all.filter(|&interface| self.try_one(cx, interface)).collect();
        };
        let mut met = Vec::new();
        for kind in crowd.worth_trying(cx, &self.offered) {
            let is_met = match &kind.roles {
                None => self.try_one(cx, kind.model),
                Some(roles) => self.try_alike(cx, kind.model, roles),
            };
            met.extend(kind.marking.iter().filter(|_| is_met));
        }
        met
    }

    fn try_one(&mut self, cx: &mut Resolver<'a>, interface: In<ScopeId>) -> bool {
        let (Some(Satisfaction { exact, methods }), Some(target)) =
            (satisfies(cx, &self.offered, interface), cx.symbol_of(interface))
        else {
            return false;
        };
        self.edges.push(relation(self.symbol, target, EdgeKind::Implements, exact));
        let relate = |(method, wanted)| method_relation(cx, method, wanted, exact);
        self.edges.extend(methods.into_iter().filter_map(relate));
        true
    }

    fn try_alike(
        &mut self,
        cx: &mut Resolver<'a>,
        model: In<ScopeId>,
        roles: &crowds::Roles,
    ) -> bool {
        let Some(Satisfaction { exact, methods }) = satisfies(cx, &self.offered, model) else {
            return false;
        };
        self.fits.push(Fit { source: self.symbol, role: roles.of_type.clone(), exact });
        self.fits.extend(methods.into_iter().filter_map(|(method, wanted)| {
            let role = roles.of_methods.get(cx.binding_name(wanted))?.clone();
            Some(Fit { source: method_symbol(cx, method)?, role, exact })
        }));
        true
    }
}
