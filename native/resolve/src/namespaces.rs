//! Namespaces that any file can add to. Each is known by its full name, with dots between the
//! parts however the language writes it; the root's is empty.

use shadowgraph_syntax::facts::{BindingId, BindingKind, Facts, Flags, ScopeId, ScopeKind};

use crate::names::Meaning;
use crate::provides::top_level_key;
use crate::ty::{In, Ty};
use crate::{FileId, Key, Lookup, Mode, Module, Resolver};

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

impl<'a> Resolver<'a> {
    pub(crate) fn is_in_namespaces(&self, file: FileId) -> bool {
        self.settings.open_namespaces && file != FileId::PRELUDE
    }

    /// `namespace a.b` opens two namespaces, whose members are both in scope.
    pub(crate) fn member_of_namespaces_at(
        &mut self,
        scope: In<ScopeId>,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let facts = self.facts(scope.file);
        let own = full_name(facts, scope.id);
        let Some(parent) = facts[scope.id].parent else {
            if self.settings.linked_declarations {
                return self.member_of_namespace("", name, mode);
            }
            // A package sees nothing of those around it, except the names of the outermost.
            let found = self.declared_in_namespace(&own, name, mode);
            return if found.is_empty() { self.inner_namespace("", name, mode) } else { found };
        };
        let outer = full_name(facts, parent);
        let opened = outwards(&own).take_while(|each| each.len() > outer.len());
        let mut found = opened.map(|each| self.member_of_namespace(each, name, mode));
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn member_of_namespace(&mut self, namespace: &str, name: &'a str, mode: Mode) -> Vec<Meaning> {
        match self.declared_in_namespace(namespace, name, mode) {
            found if found.is_empty() => match self.inner_namespace(namespace, name, mode) {
                found if found.is_empty() && self.settings.linked_declarations => {
                    self.opened_member(namespace, name, mode)
                }
                found => found,
            },
            found => found,
        }
    }

    /// A member of the namespace, or of the type, that has this full name.
    pub(crate) fn qualified_member(
        &mut self,
        path: &str,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        match self.member_of_namespace(path, name, mode) {
            found if found.is_empty() && !self.settings.linked_declarations => {
                let Some(class) = self.class_named(path) else { return found };
                let mut found = self.member(&Ty::instance(class).class(), name, mode);
                found.retain(|each| matches!(each, Meaning::Bindings { .. }));
                found
            }
            found => found,
        }
    }

    fn class_named(&mut self, path: &str) -> Option<In<ScopeId>> {
        let (outer, simple) = path.rsplit_once('.').unwrap_or(("", path));
        let mut ids = self.namespace_bindings(outer, simple);
        if ids.is_empty() && !outer.is_empty() && !self.is_namespace(path) {
            let outer = self.deeper(|this| this.class_named(outer))?;
            ids = self.own_members(outer, simple);
        }
        let mut scopes = ids.into_iter().filter_map(|id| self.declared_scope(id));
        scopes.find(|&scope| self.get(scope).kind == ScopeKind::Class)
    }

    fn is_namespace(&self, name: &str) -> bool {
        !self.lookup.providers(occupies_key(self.lookup.family(), name)).is_empty()
    }

    fn inner_namespace(&self, outer: &str, name: &str, mode: Mode) -> Vec<Meaning> {
        let inner = dotted([outer, name]);
        let exists = mode != Mode::Callee && self.is_namespace(&inner);
        exists
            .then(|| Meaning::Value(Ty::Module(Module::Namespace(inner.into()))))
            .into_iter()
            .collect()
    }

    fn declared_in_namespace(&mut self, namespace: &str, name: &str, mode: Mode) -> Vec<Meaning> {
        if self.settings.linked_declarations {
            return self.included_in_namespace(namespace, name, mode);
        }
        let ids = self.namespace_bindings(namespace, name);
        let has_twins = self.are_twins(&ids);
        let found = self.follow_aliases(ids, mode).into_iter();
        found.map(|each| if has_twins { each.doubted() } else { each }).collect()
    }

    /// Two projects declare a class, and nothing says which of them this file is built with.
    fn are_twins(&self, ids: &[In<BindingId>]) -> bool {
        let is_whole_class = |id: &&In<BindingId>| {
            self.declared_scope(**id).is_some_and(|scope| {
                let scope = self.get(scope);
                scope.kind == ScopeKind::Class && !scope.flags.contains(Flags::PARTIAL)
            })
        };
        let arity = |id: &In<BindingId>| self.type_parameter_count(*id);
        let classes: Vec<_> = ids.iter().filter(is_whole_class).collect();
        classes.iter().any(|one| {
            classes.iter().any(|other| one.file != other.file && arity(one) == arity(other))
        })
    }

    /// Whether another project's class of the same full name could as well be the one meant.
    pub(crate) fn has_twin(&mut self, class: In<ScopeId>) -> bool {
        if let Some(&known) = self.twinned.get(&class) {
            return known;
        }
        let facts = self.facts(class.file);
        let named = facts[class.id].parent.zip(self.scope_name(class));
        let is_asked = self.is_in_namespaces(class.file) && !self.settings.linked_declarations;
        let has_twin = named.filter(|_| is_asked).is_some_and(|(parent, name)| {
            self.are_twins(&self.namespace_bindings(&full_name(facts, parent), name))
        });
        self.twinned.insert(class, has_twin);
        has_twin
    }

    pub(crate) fn namespace_bindings(&self, namespace: &str, name: &str) -> Vec<In<BindingId>> {
        self.buildable(self.bindings_in(&self.files_declaring(namespace, name), namespace, name))
    }

    pub(crate) fn files_declaring(&self, namespace: &str, name: &str) -> Vec<FileId> {
        self.visible_providers(top_level_key(self.lookup.family(), namespace, name))
    }

    pub(crate) fn bindings_in(
        &self,
        files: &[FileId],
        namespace: &str,
        name: &str,
    ) -> Vec<In<BindingId>> {
        let mut found = Vec::new();
        for &file in files {
            let facts = self.facts(file);
            let holders = namespaces_where(facts, |id| !facts.members_named(id, name).is_empty());
            for (scope, _) in holders.filter(|(_, each)| each == namespace) {
                let declared = declarations(facts, facts.members_named(scope, name));
                found.extend(declared.map(|id| In { file, id }));
            }
        }
        found
    }
}
