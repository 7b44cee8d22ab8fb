//! Names in languages whose imports paste in the text of a file. A declaration counts only where
//! it is included, directly or not.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use shadowgraph_syntax::facts::{BindingId, BindingKind, Facts, Flags, ScopeId};

use crate::inherited::MemberKind;
use crate::names::Meaning;
use crate::namespaces::namespaces_where;
use crate::ty::{In, Ty};
use crate::{FileId, Key, Mode, Module, Resolver};

/// A header that does not include what it uses is seen through no more files than this.
const MAX_INCLUDERS: usize = 6;

pub(crate) type Included = Rc<FxHashSet<FileId>>;

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> Vec<Key> {
    let mut keys: Vec<Key> =
        opening_namespaces(facts).map(|(_, name)| opens_key(family, &name)).collect();
    for binding in facts.members(ScopeId::MODULE).iter().map(|&id| &facts[id]) {
        if let BindingKind::Detached { owner } = binding.kind {
            keys.push(detached_key(family, facts.name(owner), facts.name(binding.name)));
        }
    }
    keys
}

fn opening_namespaces(facts: &Facts) -> impl Iterator<Item = (ScopeId, String)> {
    namespaces_where(facts, |id| !facts[id].bases.is_empty())
}

/// The file makes the names of other namespaces usable in this one.
fn opens_key(family: &str, namespace: &str) -> Key {
    Key::new(&[family, "opens into", namespace])
}

fn detached_key(family: &str, owner: &str, name: &str) -> Key {
    Key::new(&[family, "detached", owner, name])
}

impl<'a> Resolver<'a> {
    /// The file, and all that it includes.
    pub(crate) fn included(&mut self, file: FileId) -> Included {
        if let Some(known) = self.included.get(&file) {
            return known.clone();
        }
        let (mut all, mut pending) = (FxHashSet::from_iter([file]), vec![file]);
        while let Some(next) = pending.pop() {
            let facts = self.facts(next);
            for import in &facts.imports {
                if let Module::File(inner) = self.module(next, facts.name(import.specifier)) {
                    pending.extend(all.insert(inner).then_some(inner));
                }
            }
        }
        self.included.entry(file).or_insert(all.into()).clone()
    }

    /// Those of the files that the one being resolved sees. A header may count on its includers.
    pub(crate) fn in_sight(&mut self, mut files: Vec<FileId>) -> Vec<FileId> {
        let (mut viewers, mut next) = (vec![self.origin], 0);
        while let Some(&viewer) = viewers.get(next).filter(|_| !files.is_empty()) {
            let included = self.included(viewer);
            if files.iter().any(|file| included.contains(file)) {
                files.retain(|file| included.contains(file));
                return files;
            }
            for includer in self.rules.possible_includers(viewer, &self.lookup) {
                let is_wanted = viewers.len() <= MAX_INCLUDERS && !viewers.contains(&includer);
                if is_wanted && self.included(includer).contains(&viewer) {
                    viewers.push(includer);
                }
            }
            next += 1;
        }
        Vec::new()
    }

    /// The members of this name that the files declare outside anything called `owner`.
    pub(crate) fn detached_in(
        &self,
        files: &[FileId],
        owner: &str,
        name: &str,
    ) -> Vec<In<BindingId>> {
        let mut found = Vec::new();
        for &file in files {
            let facts = self.facts(file);
            let is_its = |id: &&BindingId| matches!(facts[**id].kind, BindingKind::Detached { owner: of } if facts.name(of) == owner);
            let named = facts.members_named(ScopeId::MODULE, name).iter();
            found.extend(named.filter(is_its).map(|&id| In { file, id }));
        }
        found
    }

    pub(crate) fn files_detaching(&self, owner: &str, name: &str) -> Vec<FileId> {
        self.lookup.providers(detached_key(self.lookup.family(), owner, name))
    }

    /// A class's members, or else a nested class that it only announces.
    pub(crate) fn included_members(
        &mut self,
        class: In<ScopeId>,
        name: &str,
    ) -> Vec<In<BindingId>> {
        let inside = self.facts(class.file).members_named(class.id, name);
        let mut ids: Vec<_> = inside.iter().map(|&id| class.with(id)).collect();
        if ids.is_empty()
            && class.file != FileId::PRELUDE
            && let Some(owner) = self.scope_name(class)
        {
            let files = self.in_sight(self.files_detaching(owner, name));
            ids = self.detached_in(&files, owner, name);
            ids.retain(|&id| self.member_kind(id) == MemberKind::Type);
        }
        ids.retain(|&id| self.get(id).kind != BindingKind::Alias);
        self.distinct(ids)
    }

    pub(crate) fn included_in_namespace(
        &mut self,
        namespace: &str,
        name: &str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let files = self.in_sight(self.files_declaring(namespace, name));
        let (aliases, mut ids): (Vec<_>, Vec<_>) =
            (self.bindings_in(&files, namespace, name).into_iter())
                .partition(|&id| self.get(id).kind == BindingKind::Alias);
        if mode == Mode::Type {
            ids.retain(|&id| self.member_kind(id) == MemberKind::Type);
        }
        // A tag can share its name with a function, and a macro with anything.
        self.prefer(&mut ids, |this, id| !this.get(id).flags.contains(Flags::MACRO));
        self.prefer(&mut ids, |this, id| this.member_kind(id) != MemberKind::Type);
        let mut found = self.follow_aliases(aliases, mode);
        let ids = self.distinct(ids);
        // Specializations, of which the type's arguments would choose one.
        let exact = ids.len() < 2 || self.member_kind(ids[0]) != MemberKind::Type;
        if !ids.is_empty() {
            found.insert(0, Meaning::Bindings { ids, env: Default::default(), exact });
        }
        found
    }

    /// One declaration of each thing: of a function its prototype, which has the default
    /// arguments, and of a type its definition.
    fn distinct(&mut self, mut ids: Vec<In<BindingId>>) -> Vec<In<BindingId>> {
        if ids.len() < 2 {
            return ids;
        }
        let flags = |this: &Self, id| this.get::<BindingId>(id).flags;
        if ids.iter().all(|&id| self.member_kind(id) == MemberKind::Type) {
            self.prefer(&mut ids, |this, id| !flags(this, id).contains(Flags::SIGNATURE));
            self.prefer(&mut ids, |this, id| !flags(this, id).contains(Flags::FALLBACK));
            self.prefer(&mut ids, |this, id| this.declared_scope(id).is_some());
            ids.dedup_by(|one, other| self.declared_scope(*one) == self.declared_scope(*other));
            return ids;
        }
        ids.sort_by_key(|&id| {
            (!flags(self, id).contains(Flags::SIGNATURE), flags(self, id).contains(Flags::FALLBACK))
        });
        let mut kept: Vec<In<BindingId>> = Vec::new();
        for id in ids {
            let is_repeat = kept.iter().any(|&earlier| self.declare_the_same(earlier, id));
            kept.extend((!is_repeat).then_some(id));
        }
        kept
    }

    /// Keeps only the preferred ones, unless there are none.
    pub(crate) fn prefer(
        &mut self,
        ids: &mut Vec<In<BindingId>>,
        mut is_preferred: impl FnMut(&mut Self, In<BindingId>) -> bool,
    ) {
        if ids.len() > 1 {
            let preferred: Vec<_> =
                ids.iter().copied().filter(|&id| is_preferred(self, id)).collect();
            if !preferred.is_empty() {
                *ids = preferred;
            }
        }
    }

    /// A member of the namespaces that included files open into this one.
    pub(crate) fn opened_member(
        &mut self,
        namespace: &str,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let included = self.included(self.origin);
        let mut files = self.lookup.providers(opens_key(self.lookup.family(), namespace));
        files.retain(|file| included.contains(file));
        let mut found = Vec::new();
        for file in files {
            let facts = self.facts(file);
            let scopes = opening_namespaces(facts).filter(|(_, each)| each == namespace);
            for &(id, _) in scopes.flat_map(|(scope, _)| &facts[scope].bases) {
                let opening = In { file, id };
                if !self.open_namespaces.contains(&(opening, name)) {
                    self.open_namespaces.push((opening, name));
                    let opened = self.named_type(opening);
                    found.extend(self.member(&opened, name, mode));
                    self.open_namespaces.pop();
                }
            }
        }
        found.retain(|each| !matches!(each, Meaning::Value(Ty::External(_))));
        found
    }

    /// A macro is expanded before any scope is looked at.
    pub(crate) fn macro_named(&mut self, name: &str) -> Option<Meaning> {
        let mut files = self.files_declaring("", name);
        let is_macro = |this: &Self, id: &In<BindingId>| this.get(*id).flags.contains(Flags::MACRO);
        files = self.in_sight(files);
        let ids = self.bindings_in(&files, "", name);
        let is_usual = |id: &&In<BindingId>| !self.get(**id).flags.contains(Flags::FALLBACK);
        let usual = ids.iter().filter(is_usual).find(|id| is_macro(self, id));
        usual.map(|&id| Meaning::exactly(vec![id]))
    }
}
