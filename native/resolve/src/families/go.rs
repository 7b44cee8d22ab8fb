//! Go: a type implements every interface whose methods it has.

use rustc_hash::FxHashMap;
use shadowgraph_syntax::facts::{BindingId, Expr, Facts, Flags, ScopeId};

use crate::core::Resolver;
use crate::core::hierarchy::{self, relation};
use crate::core::ty::{In, Ty};
use crate::{Edge, EdgeKind, Key};

struct MethodSet<'a> {
    by_name: FxHashMap<&'a str, In<BindingId>>,
    /// False if it embeds a type whose methods are not known.
    complete: bool,
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> Vec<Key> {
    let interfaces = facts.scopes().filter(|(_, scope)| scope.flags.contains(Flags::INTERFACE));
    let hallmarks = interfaces.filter_map(|(id, _)| hallmark(facts, id));
    hallmarks.map(|name| hallmark_key(family, name)).collect()
}

/// A name that every implementation of the interface must have met: its longest method, which is
/// likely to be its rarest, or else the last interface that it embeds.
fn hallmark(facts: &Facts, interface: ScopeId) -> Option<&str> {
    facts[interface].symbol?;
    let methods = facts.members(interface).iter().map(|&id| facts.name(facts[id].name));
    methods.max_by_key(|name| name.len()).or_else(|| {
        facts[interface].bases.iter().rev().find_map(|&(base, _)| match &facts[base] {
            Expr::Free { name, .. } | Expr::Member { name, .. } => Some(facts.name(*name)),
            Expr::Bound(ids) => ids.first().map(|&id| facts.name(facts[id].name)),
            _ => None,
        })
    })
}

fn hallmark_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "hallmark", name])
}

pub(super) fn satisfy_interfaces(cx: &mut Resolver, class: In<ScopeId>, edges: &mut Vec<Edge>) {
    let Some(source) =
        cx.symbol_of(class).filter(|_| !cx.get(class).flags.contains(Flags::INTERFACE))
    else {
        return;
    };
    let offered = method_set(cx, class);
    let mut hallmarks: Vec<&str> = offered.by_name.keys().copied().collect();
    hallmarks.sort_unstable();
    let mut next = 0;
    while let Some(&name) = hallmarks.get(next) {
        next += 1;
        for interface in interfaces_marked(cx, name) {
            let (Some(exact), Some(target)) =
                (satisfies(cx, &offered, interface, edges), cx.symbol_of(interface))
            else {
                continue;
            };
            edges.push(relation(source, target, EdgeKind::Implements, exact));
            // Interfaces that only embed others are marked by the name of one of those.
            hallmarks.extend(cx.scope_name(interface).filter(|name| !hallmarks.contains(name)));
        }
    }
}

fn interfaces_marked(cx: &Resolver, name: &str) -> Vec<In<ScopeId>> {
    let mut found = Vec::new();
    for file in cx.lookup.providers(hallmark_key(cx.lookup.family(), name)) {
        let facts = cx.facts(file);
        let interfaces = facts
            .symbols
            .iter()
            .filter_map(|symbol| symbol.scope)
            .filter(|&id| facts[id].flags.contains(Flags::INTERFACE));
        found.extend(
            interfaces.filter(|&id| hallmark(facts, id) == Some(name)).map(|id| In { file, id }),
        );
    }
    found
}

/// If it does: whether that is certain. Adds the edges between the methods.
fn satisfies<'a>(
    cx: &mut Resolver<'a>,
    offered: &MethodSet<'a>,
    interface: In<ScopeId>,
    edges: &mut Vec<Edge>,
) -> Option<bool> {
    let own = cx.facts(interface.file).members(interface.id);
    if offered.complete
        && own.iter().any(|&id| !offered.by_name.contains_key(cx.binding_name(interface.with(id))))
    {
        return None;
    }
    let required = method_set(cx, interface);
    let mut exact = required.complete;
    let mut pairs = Vec::new();
    let mut wanted: Vec<_> = required.by_name.into_iter().collect();
    wanted.sort_unstable_by_key(|(name, _)| *name);
    for (name, wanted) in wanted {
        match offered.by_name.get(name) {
            Some(&method) if same_signature(cx, method, wanted) => pairs.push((method, wanted)),
            // An embedded library type may bring it, but only if libraries have such methods.
            None if !offered.complete && cx.rules.is_library_method(name) => exact = false,
            _ => return None,
        }
    }
    let is_implementation =
        |(method, _): &(In<BindingId>, _)| !cx.get(*method).flags.contains(Flags::SIGNATURE);
    let links = pairs.into_iter().filter(is_implementation);
    edges.extend(
        links.filter_map(|(method, wanted)| hierarchy::method_relation(cx, method, wanted, exact)),
    );
    Some(exact)
}

fn method_set<'a>(cx: &mut Resolver<'a>, class: In<ScopeId>) -> MethodSet<'a> {
    let mut set = MethodSet { by_name: FxHashMap::default(), complete: true };
    let mut holders = FxHashMap::default();
    for ancestor in cx.lineage(class).iter().filter(|ancestor| !ancestor.underlying) {
        let Some(holder) = &ancestor.class else {
            set.complete = false;
            continue;
        };
        for id in cx.all_own_members(holder.scope) {
            let name = cx.binding_name(id);
            let (depth, first) = *holders.entry(name).or_insert((ancestor.depth, holder.scope));
            // A field hides a deeper method of its name, and two at one depth are ambiguous.
            if first == holder.scope && cx.declared_scope(id).is_some() {
                set.by_name.entry(name).or_insert(id);
            } else if depth == ancestor.depth && !cx.get(class).flags.contains(Flags::INTERFACE) {
                set.by_name.remove(name);
            }
        }
    }
    set
}

fn same_signature(cx: &mut Resolver, method: In<BindingId>, wanted: In<BindingId>) -> bool {
    let namespace =
        |id: In<BindingId>| cx.rules.namespace(cx.lookup.path(id.file), cx.facts(id.file));
    if cx.get(wanted).flags.contains(Flags::PRIVATE) && namespace(method) != namespace(wanted) {
        return false;
    }
    let (Some(method), Some(wanted)) = (cx.declared_scope(method), cx.declared_scope(wanted))
    else {
        return false;
    };
    let (given, needed) = (declared_types(cx, method), declared_types(cx, wanted));
    all_agree(&given, &needed)
}

/// Its parameters' types, and then its result's.
fn declared_types(cx: &mut Resolver, function: In<ScopeId>) -> Vec<Ty> {
    let declared: Vec<_> =
        cx.parameters(function).into_iter().map(|id| cx.get(id).declared).collect();
    let all = declared.into_iter().chain([cx.get(function).returns]);
    all.map(|ty| ty.map_or(Ty::Nothing, |ty| cx.named_type(function.with(ty)))).collect()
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
