//! Namespaces that any file can add to. Each is known by its full name, with dots between the
//! parts however the language writes it; the root's is empty.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{BindingId, BindingKind, Facts, Flags, ScopeId, ScopeKind};

use super::names::Meaning;
use super::provides::top_level_key;
use super::ty::{In, Ty};
use super::{Mode, Resolver};
use crate::{FileId, Key, Lookup, Module, families};

/// The full name of a namespace or class, or that of the file's package.
pub fn full_name(facts: &Facts, scope: ScopeId) -> String {
    let around = std::iter::successors(Some(scope), |&id| facts[id].parent);
    let mut names: Vec<_> = around.filter_map(|id| facts[id].name).chain(facts.package).collect();
    names.reverse();
    dotted(names.into_iter().map(|name| facts.name(name)))
}

pub(crate) fn dotted<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    let is_separator = |each: char| matches!(each, '.' | ':' | '\\') || each.is_whitespace();
    let parts = names.into_iter().flat_map(|name| name.split(is_separator));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
}

/// From `a.b.c` itself to the root.
pub(crate) fn outwards(namespace: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(namespace), |each| {
        (!each.is_empty()).then(|| each.rsplit_once('.').map_or("", |(outer, _)| outer))
    })
}

pub(crate) fn namespaces(facts: &Facts) -> impl Iterator<Item = (ScopeId, String)> {
    namespaces_where(facts, |_| true)
}

/// Spelling out a name is slow, and a header may open its namespace hundreds of times.
pub(crate) fn namespaces_where(
    facts: &Facts,
    is_wanted: impl Fn(ScopeId) -> bool,
) -> impl Iterator<Item = (ScopeId, String)> {
    let is_namespace = |kind| matches!(kind, ScopeKind::Module | ScopeKind::Namespace);
    let scopes = facts.scopes().filter(move |(id, it)| is_namespace(it.kind) && is_wanted(*id));
    scopes.map(|(id, _)| (id, full_name(facts, id)))
}

fn declarations<'f>(
    facts: &'f Facts,
    members: &'f [BindingId],
) -> impl Iterator<Item = BindingId> + 'f {
    members.iter().copied().filter(|&id| {
        let is_alias =
            facts[id].kind == BindingKind::Alias && facts[id].flags.contains(Flags::EXPORTED);
        (is_alias || matches!(facts[id].kind, BindingKind::Declaration | BindingKind::Variable))
            && facts[id]
                .symbol
                .and_then(|symbol| facts[symbol].scope)
                .is_none_or(|opened| facts[opened].kind != ScopeKind::Namespace)
    })
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> Vec<Key> {
    let mut keys = Vec::new();
    for (scope, namespace) in namespaces(facts) {
        let names = declarations(facts, facts.members(scope)).map(|id| facts.name(facts[id].name));
        keys.extend(names.map(|name| top_level_key(family, &namespace, name)));
        if !namespace.is_empty() {
            keys.push(declares_key(family, &namespace));
        }
        let named = outwards(&namespace).filter(|each| !each.is_empty());
        keys.extend(named.map(|each| occupies_key(family, each)));
    }
    keys
}

fn declares_key(family: &str, namespace: &str) -> Key {
    Key::new(&[family, "declares namespace", namespace])
}

/// The file declares this namespace, or one inside it.
fn occupies_key(family: &str, namespace: &str) -> Key {
    Key::new(&[family, "occupies namespace", namespace])
}

impl Lookup<'_> {
    /// The workspace's namespace of this full name, or its type: an import can open either.
    pub fn namespace(&self, name: &str) -> Option<Module> {
        let name = dotted([name]);
        self.namespace_file(&name).map(|_| Module::Namespace(name.into()))
    }

    /// A file that declares the namespace, or the type, of this full name.
    pub fn namespace_file(&self, name: &str) -> Option<FileId> {
        let types = outwards(name).filter(|each| !each.is_empty()).map(|each| {
            let (outer, simple) = each.rsplit_once('.').unwrap_or(("", each));
            top_level_key(self.family(), outer, simple)
        });
        let mut keys = std::iter::once(declares_key(self.family(), name)).chain(types);
        keys.find_map(|key| self.providers(key).first().copied())
    }
}

pub(crate) fn is_in_namespaces(cx: &Resolver, file: FileId) -> bool {
    cx.settings.open_namespaces && file != FileId::PRELUDE
}

pub(crate) fn member_of_namespace<'a>(
    cx: &mut Resolver<'a>,
    namespace: &str,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    if let Some(found) = families::namespace_member(cx, namespace, name, mode) {
        return found;
    }
    match declared_in_namespace(cx, namespace, name, mode) {
        found if found.is_empty() => inner_namespace(cx, namespace, name, mode),
        found => found,
    }
}

/// A member of the namespace, or of the type, that has this full name.
pub(crate) fn qualified_member<'a>(
    cx: &mut Resolver<'a>,
    path: &str,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    match member_of_namespace(cx, path, name, mode) {
        found if found.is_empty() && cx.family != Family::C => {
            let Some(class) = class_named(cx, path) else { return found };
            let mut found = cx.member(&Ty::instance(class).class(), name, mode);
            found.retain(|each| matches!(each, Meaning::Bindings { .. }));
            found
        }
        found => found,
    }
}

fn class_named(cx: &mut Resolver, path: &str) -> Option<In<ScopeId>> {
    let (outer, simple) = path.rsplit_once('.').unwrap_or(("", path));
    let mut ids = namespace_bindings(cx, outer, simple);
    if ids.is_empty() && !outer.is_empty() && !is_namespace(cx, path) {
        let outer = cx.deeper(|cx| class_named(cx, outer))?;
        ids = cx.own_members(outer, simple);
    }
    let mut scopes = ids.into_iter().filter_map(|id| cx.declared_scope(id));
    scopes.find(|&scope| matches!(cx.get(scope).kind, ScopeKind::Class | ScopeKind::Module))
}

fn is_namespace(cx: &Resolver, name: &str) -> bool {
    !cx.lookup.providers(occupies_key(cx.lookup.family(), name)).is_empty()
}

pub(crate) fn inner_namespace(cx: &Resolver, outer: &str, name: &str, mode: Mode) -> Vec<Meaning> {
    let inner = dotted([outer, name]);
    let exists = mode != Mode::Callee && is_namespace(cx, &inner);
    exists
        .then(|| Meaning::Value(Ty::Module(Module::Namespace(inner.into()))))
        .into_iter()
        .collect()
}

pub(crate) fn declared_in_namespace(
    cx: &mut Resolver,
    namespace: &str,
    name: &str,
    mode: Mode,
) -> Vec<Meaning> {
    let ids = namespace_bindings(cx, namespace, name);
    let has_twins = are_twins(cx, &ids);
    let found = cx.follow_aliases(ids, mode).into_iter();
    found.map(|each| if has_twins { each.doubted() } else { each }).collect()
}

/// Two projects declare a class, and nothing says which of them this file is built with.
fn are_twins(cx: &Resolver, ids: &[In<BindingId>]) -> bool {
    let is_whole_class = |id: &&In<BindingId>| {
        cx.declared_scope(**id).is_some_and(|scope| {
            let scope = cx.get(scope);
            scope.kind == ScopeKind::Class && !scope.flags.contains(Flags::PARTIAL)
        })
    };
    let arity = |id: &In<BindingId>| cx.type_parameter_count(*id);
    let classes: Vec<_> = ids.iter().filter(is_whole_class).collect();
    classes
        .iter()
        .any(|one| classes.iter().any(|other| one.file != other.file && arity(one) == arity(other)))
}

/// Whether another project's class of the same full name could as well be the one meant.
pub(super) fn has_twin(cx: &mut Resolver, class: In<ScopeId>) -> bool {
    if let Some(&known) = cx.twinned.get(&class) {
        return known;
    }
    let facts = cx.facts(class.file);
    let named = facts[class.id].parent.zip(cx.scope_name(class));
    // An `expect` and its `actual` are one class.
    let is_shared = cx.family == Family::Kotlin
        && facts[class.id].flags.intersects(Flags::SIGNATURE | Flags::OVERRIDE);
    let is_asked = is_in_namespaces(cx, class.file) && cx.family != Family::C && !is_shared;
    let has_twin = named.filter(|_| is_asked).is_some_and(|(parent, name)| {
        are_twins(cx, &namespace_bindings(cx, &full_name(facts, parent), name))
    });
    cx.twinned.insert(class, has_twin);
    has_twin
}

pub(crate) fn namespace_bindings(cx: &Resolver, namespace: &str, name: &str) -> Vec<In<BindingId>> {
    cx.buildable(bindings_in(cx, &files_declaring(cx, namespace, name), namespace, name))
}

pub(crate) fn files_declaring(cx: &Resolver, namespace: &str, name: &str) -> Vec<FileId> {
    cx.visible_providers(top_level_key(cx.lookup.family(), namespace, name))
}

pub(crate) fn bindings_in(
    cx: &Resolver,
    files: &[FileId],
    namespace: &str,
    name: &str,
) -> Vec<In<BindingId>> {
    let mut found = Vec::new();
    for &file in files {
        let facts = cx.facts(file);
        // In C every other namespace has a name, so a header's many scopes need no search.
        if cx.family == Family::C && namespace.is_empty() {
            let declared = declarations(facts, facts.members_named(ScopeId::MODULE, name));
            found.extend(declared.map(|id| In { file, id }));
            continue;
        }
        let holders = namespaces_where(facts, |id| !facts.members_named(id, name).is_empty());
        for (scope, _) in holders.filter(|(_, each)| each == namespace) {
            let declared = declarations(facts, facts.members_named(scope, name));
            found.extend(declared.map(|id| In { file, id }));
        }
    }
    found
}
