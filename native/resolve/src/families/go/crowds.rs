//! Many interfaces with one hallmark, such as a `Closer` in each of a thousand packages.
//!
//! Trying every type on each, and storing each pair that fits, would cost their product. So those
//! that ask for the same methods are tried as one kind, and a kind is found by its rarest method.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::facts::{Flags, ScopeId};

use super::hallmarks::Marked;
use super::method_sets::{MethodSet, declared_types, method_set, outline, package, spelling};
use crate::core::Resolver;
use crate::core::hierarchy::method_symbol;
use crate::core::ty::In;
use crate::{FileId, Key, Lookup, Role, SymbolRef};

pub(super) struct Crowd {
    kinds: Vec<Kind>,
    /// The positions of kinds, by the name and then the outline of their rarest method.
    by_method: FxHashMap<String, FxHashMap<Option<String>, Vec<usize>>>,
    /// Those of the names that a library's type may bring.
    library_methods: Vec<String>,
    /// The kinds that every type has to try.
    unlisted: Vec<usize>,
    /// All of it holds until the answer to one of these changes.
    pub consulted: Vec<Key>,
}

/// Interfaces that the same types satisfy.
pub(super) struct Kind {
    pub model: In<ScopeId>,
    /// None if the model is alone.
    pub roles: Option<Roles>,
    /// One of them for each of their names that is the hallmark of further interfaces.
    pub marking: Vec<In<ScopeId>>,
}

pub(super) struct Roles {
    pub of_type: Arc<Role>,
    pub of_methods: BTreeMap<String, Arc<Role>>,
}

/// What an interface asks of a type.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Demands {
    is_complete: bool,
    methods: Vec<Method>,
    /// The names in it that are not among those.
    others: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Method {
    name: String,
    /// For one that no other package can implement.
    package: Option<String>,
    types: String,
    outline: Option<String>,
}

struct Member {
    interface: In<ScopeId>,
    /// Parallel to the methods of its demands. The prelude's have no symbol.
    methods: Vec<Option<SymbolRef>>,
}

/// Without demands, it has only one member.
type Group = (Option<Demands>, Vec<Member>);

impl Crowd {
    pub fn of(interfaces: &[In<ScopeId>], lookup: &Lookup) -> Self {
        let groups = group(interfaces, lookup);
        let mut counts: FxHashMap<_, usize> = FxHashMap::default();
        for method in groups.iter().flat_map(|(demands, _)| demands).flat_map(|it| &it.methods) {
            *counts.entry((&method.name, &method.outline)).or_default() += 1;
        }
        let (mut by_method, mut unlisted) =
            (FxHashMap::<_, FxHashMap<_, Vec<_>>>::default(), Vec::new());
        for (position, (demands, _)) in groups.iter().enumerate() {
            let methods = demands.iter().flat_map(|it| &it.methods);
            match methods.min_by_key(|it| counts[&(&it.name, &it.outline)]) {
                Some(Method { name, outline, .. }) => {
                    let by_outline = by_method.entry(name.clone()).or_default();
                    by_outline.entry(outline.clone()).or_default().push(position);
                }
                None => unlisted.push(position),
            }
        }
        let rules = lookup.language().rules;
        let library_methods =
            by_method.keys().filter(|name| rules.is_library_method(name)).cloned().collect();
        let kinds = groups.iter().map(|group| Kind::of(group, lookup)).collect();
        Self { kinds, by_method, library_methods, unlisted, consulted: lookup.consulted() }
    }

    /// A type with these methods satisfies no other.
    pub fn worth_trying<'a>(&self, cx: &mut Resolver<'a>, offered: &MethodSet<'a>) -> Vec<&Kind> {
        let mut found = self.unlisted.clone();
        for (name, method) in offered.sorted() {
            let Some(by_outline) = self.by_method.get(name) else { continue };
            match cx.declared_scope(method).and_then(|it| outline(&declared_types(cx, it))) {
                None => found.extend(by_outline.values().flatten()),
                own => {
                    found.extend([own, None].iter().filter_map(|it| by_outline.get(it)).flatten())
                }
            }
        }
        let may_be_brought =
            |name: &&String| !offered.complete && !offered.by_name.contains_key(name.as_str());
        for name in self.library_methods.iter().filter(may_be_brought) {
            found.extend(self.by_method[name].values().flatten());
        }
        found.sort_unstable();
        found.into_iter().map(|position| &self.kinds[position]).collect()
    }

    pub fn roles(&self) -> impl Iterator<Item = &Arc<Role>> {
        let all = self.kinds.iter().flat_map(|kind| &kind.roles);
        all.flat_map(|roles| roles.of_methods.values().chain([&roles.of_type]))
    }
}

impl Kind {
    fn of((demands, members): &Group, lookup: &Lookup) -> Self {
        let cx = Resolver::new(FileId::PRELUDE, lookup.language(), lookup.apart());
        let (model, mut names) = (members[0].interface, FxHashSet::default());
        let interfaces = || members.iter().map(|member| member.interface);
        let marks_others = |interface: &In<ScopeId>| {
            let name = cx.scope_name(*interface).filter(|name| names.insert(*name));
            name.is_some_and(|name| Marked::by(lookup, name).is_some())
        };
        let marking = interfaces().filter(marks_others).collect();
        let roles = |(demands, leader): (&Demands, SymbolRef)| {
            let of_methods = demands.methods.iter().enumerate().map(|(at, Method { name, .. })| {
                let targets = members.iter().filter_map(|member| member.methods[at]);
                (name.clone(), Arc::new(Role::new(leader, name, targets)))
            });
            let of_type = Role::new(leader, "", interfaces().filter_map(|it| cx.symbol_of(it)));
            Roles {
                of_type: Arc::new(of_type),
                of_methods: of_methods.filter(|(_, role)| !role.targets.is_empty()).collect(),
            }
        };
        let shared = demands.as_ref().filter(|_| members.len() > 1);
        Self { model, roles: shared.zip(cx.symbol_of(model)).map(roles), marking }
    }
}

fn group(interfaces: &[In<ScopeId>], lookup: &Lookup) -> Vec<Group> {
    let (mut groups, mut positions) = (Vec::<Group>::new(), FxHashMap::default());
    for &interface in interfaces {
        // What tests declare is seen only from their own folder, and the prelude is in none.
        let [own, outside] = [interface.file, FileId::PRELUDE].map(|origin| {
            let mut cx = Resolver::new(origin, lookup.language(), lookup.apart());
            let read = read(&mut cx, interface);
            cx.lookup.consulted().into_iter().for_each(|key| lookup.depend_on(key));
            read
        });
        match own.filter(|own| outside.as_ref() == Some(own)) {
            Some((demands, methods)) => {
                let position = *positions.entry(demands).or_insert_with_key(|demands| {
                    groups.push((Some(demands.clone()), Vec::new()));
                    groups.len() - 1
                });
                groups[position].1.push(Member { interface, methods });
            }
            None => groups.push((None, vec![Member { interface, methods: Vec::new() }])),
        }
    }
    groups
}

/// With the symbols of its methods. None if it embeds a type that is no interface, or if what it
/// asks depends on the platform of the file that is asked.
fn read(cx: &mut Resolver, interface: In<ScopeId>) -> Option<(Demands, Vec<Option<SymbolRef>>)> {
    let required = method_set(cx, interface);
    let (mut methods, mut symbols) = (Vec::new(), Vec::new());
    for (name, id) in required.sorted() {
        let binding = cx.get(id);
        let is_abstract = cx.get(id.with(binding.scope)).flags.contains(Flags::INTERFACE);
        let function = cx.declared_scope(id).filter(|_| is_abstract)?;
        let types = declared_types(cx, function);
        methods.push(Method {
            name: name.to_owned(),
            package: package(cx, id).filter(|_| binding.flags.contains(Flags::PRIVATE)),
            types: spelling(&types),
            outline: outline(&types),
        });
        symbols.push(method_symbol(cx, id));
    }
    let own = cx.facts(interface.file).members(interface.id).iter();
    let names = own.map(|&id| cx.binding_name(interface.with(id)));
    let others = names.filter(|name| !required.by_name.contains_key(name)).map(str::to_owned);
    let demands = Demands { is_complete: required.complete, methods, others: others.collect() };
    (!cx.has_chosen_among_twins()).then_some((demands, symbols))
}
