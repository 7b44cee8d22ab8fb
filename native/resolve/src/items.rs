//! What a name or a path means where each module has only the items that it declares or imports.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use shadowgraph_syntax::Relative;
use shadowgraph_syntax::facts::{
    BaseKind, BindingId, BindingKind, Expr, ExprId, Facts, Flags, ScopeId, ScopeKind,
};

use crate::names::Meaning;
use crate::ty::{In, Ty};
use crate::{Company, FileId, Key, Mode, Module, Resolver};

const MAX_MODULE_DEPTH: usize = 32;

fn macros(facts: &Facts) -> impl Iterator<Item = (BindingId, &str)> {
    let members = facts.members(ScopeId::MODULE).iter();
    let macros = members.filter(|&&id| facts[id].flags.contains(Flags::MACRO));
    macros.map(|&id| (id, facts.name(facts[id].name)))
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> impl Iterator<Item = Key> {
    macros(facts).map(move |(_, name)| macro_key(family, name))
}

fn macro_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "macro item", name])
}

/// The names in a path, and the scope that it starts in.
pub(crate) fn segments(facts: &Facts, mut path: ExprId) -> Option<(Vec<&str>, ScopeId)> {
    let mut names = Vec::new();
    loop {
        path = match facts[path] {
            Expr::Free { name, scope } => {
                names.push(facts.name(name));
                names.reverse();
                return Some((names, scope));
            }
            Expr::Member { object, name } if matches!(facts[object], Expr::ClassOf(_)) => {
                names.push(facts.name(name));
                object
            }
            Expr::ClassOf(inner) | Expr::Cast(inner) | Expr::Index { object: inner, .. } => inner,
            _ => return None,
        };
    }
}

impl<'a> Resolver<'a> {
    pub(crate) fn item_in_scope(
        &mut self,
        at: In<ScopeId>,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        if let Some(name) = name.strip_suffix('!') {
            return self.macro_in_scope(at, name);
        }
        if self.settings.self_type.as_deref() == Some(name) {
            let class = self.outwards(at).find(|&each| self.get(each).kind == ScopeKind::Class);
            return Vec::from_iter(class.map(|class| Meaning::Value(self.self_type(class))));
        }
        let scopes: Vec<_> = self.item_scopes(at).collect();
        let module = scopes.last().copied().unwrap_or(at);
        if let Some(&relative) = self.settings.relative_modules.get(name) {
            return self.relative(module, relative);
        }
        let library = match mode {
            Mode::Type if at.file != FileId::PRELUDE => self.module(at.file, name),
            _ => Module::Missing,
        };
        for &scope in &scopes {
            let mut own = self.own_items(scope, name, mode);
            // `use a::a` does not start from itself.
            own.retain(|&id| {
                mode != Mode::Type || self.aliased_path(id).is_none_or(|path| path[0] != name)
            });
            let mut found = self.follow_items(own, mode);
            if found.is_empty() && library == Module::Missing {
                found = self.opened_item(scope, name, mode);
            }
            if !found.is_empty() {
                return found;
            }
        }
        match library {
            Module::External(name) => return vec![Meaning::Value(Ty::External(Some(name)))],
            Module::Missing if at.file == FileId::PRELUDE => return Vec::new(),
            Module::Missing => {}
            module => return vec![Meaning::Value(Ty::Module(module))],
        }
        let mut found = self.item_in_scope(top(FileId::PRELUDE), name, mode);
        // The root can name a library for all modules, and older code starts its imports there.
        let root = self.modules_around(module).last().filter(|&root| root != module);
        if let (Some(root), Mode::Type, true) = (root, mode, found.is_empty()) {
            let mut own = self.own_items(root, name, mode);
            own.retain(|&id| self.aliased_path(id).is_none());
            found = self.follow_items(own, mode);
        }
        if found.is_empty() { vec![Meaning::Value(Ty::External(Some(name.into())))] } else { found }
    }

    /// What a path finds in a module.
    pub(crate) fn item_of(
        &mut self,
        module: In<ScopeId>,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        match (name.strip_suffix('!'), self.settings.relative_modules.get(name)) {
            (Some(name), _) => self.workspace_macro(module.file, name),
            (_, Some(&relative)) => self.relative(module, relative),
            _ => match self.offered_item(module, name, mode, true) {
                found if found.is_empty() => self.opened_item(module, name, mode),
                found => found,
            },
        }
    }

    fn offered_item(
        &mut self,
        module: In<ScopeId>,
        name: &'a str,
        mode: Mode,
        sees_private: bool,
    ) -> Vec<Meaning> {
        let mut own = self.own_items(module, name, mode);
        own.retain(|&id| sees_private || self.get(id).flags.contains(Flags::EXPORTED));
        self.follow_items(own, mode)
    }

    /// One that the scope imports with a wildcard. Only code inside a module sees what is private to it.
    fn opened_item(&mut self, scope: In<ScopeId>, name: &'a str, mode: Mode) -> Vec<Meaning> {
        let (mut pending, mut seen) = (VecDeque::from([(scope, true)]), FxHashSet::default());
        while let Some((importer, sees_private)) = pending.pop_front() {
            let wildcards = self.get(importer).bases.iter();
            for &(path, _) in
                wildcards.filter(|(_, kind)| sees_private || *kind == BaseKind::Extends)
            {
                let opened = self.named_type(importer.with(path));
                let found = match (self.as_module(&opened), &opened) {
                    (Some(module), _) => {
                        let is_inside = sees_private && self.is_inside(importer, module);
                        if !seen.insert((module, is_inside)) {
                            continue;
                        }
                        pending.push_back((module, is_inside));
                        self.offered_item(module, name, mode, is_inside)
                    }
                    (None, Ty::Instance(class)) => self.variant(class.scope, name),
                    _ => continue,
                };
                if !found.is_empty() {
                    return found;
                }
            }
        }
        Vec::new()
    }

    pub(crate) fn variant(&self, class: In<ScopeId>, name: &str) -> Vec<Meaning> {
        let mut ids = self.own_items(class, name, Mode::Type);
        ids.retain(|&id| self.declared_scope(id).is_some_and(|it| self.whole_of(it) != it));
        Vec::from_iter((!ids.is_empty()).then(|| Meaning::exactly(ids)))
    }

    pub(crate) fn own_items(
        &self,
        scope: In<ScopeId>,
        name: &str,
        mode: Mode,
    ) -> Vec<In<BindingId>> {
        let facts = self.facts(scope.file);
        let named = facts.members_named(scope.id, name).iter().filter(|&&id| {
            let binding = &facts[id];
            binding.kind.is_item()
                && binding.flags.names(mode == Mode::Type)
                && !binding.flags.contains(Flags::MACRO)
        });
        named.map(|&id| scope.with(id)).collect()
    }

    /// Of twins for several builds, the usual one is exact, if it is known.
    pub(crate) fn follow_items(&mut self, mut ids: Vec<In<BindingId>>, mode: Mode) -> Vec<Meaning> {
        ids.sort_by_key(|&id| self.get(id).flags.contains(Flags::FALLBACK));
        let mut found: Vec<(bool, Meaning)> = Vec::new();
        for id in ids {
            let is_usual = !self.get(id).flags.contains(Flags::FALLBACK);
            found.extend(self.follow_aliases(vec![id], mode).into_iter().map(|it| (is_usual, it)));
        }
        // A library's item of that name is taken to be of another kind.
        let is_library = |each: &Meaning| matches!(each, Meaning::Value(Ty::External(_)));
        if found.iter().any(|(is_usual, each)| *is_usual && !is_library(each)) {
            found.retain(|(_, each)| !is_library(each));
        }
        let usual = found.iter().filter(|(is_usual, _)| *is_usual).count();
        if mode == Mode::Type {
            found.truncate(1);
        }
        let is_sole = found.len() == 1;
        let rate = |(is_usual, each): (bool, Meaning)| match is_sole || is_usual && usual == 1 {
            true => each,
            false => each.doubted(),
        };
        found.into_iter().map(rate).collect()
    }

    fn macro_in_scope(&mut self, at: In<ScopeId>, name: &'a str) -> Vec<Meaning> {
        if let Some(imported) = self.imported_as(at, name)
            && let [Meaning::Value(Ty::External(Some(path)))] =
                &*self.meanings(imported, Mode::Value)
            && path.contains('.')
        {
            return self.meanings(imported, Mode::Value).to_vec();
        }
        let mut found = self.workspace_macro(at.file, name);
        if found.is_empty() {
            let described = self.top_level(FileId::PRELUDE, &format!("__macro_{name}"));
            found.push(match described.is_empty() {
                true => Meaning::Value(Ty::External(Some(name.into()))),
                false => Meaning::exactly(described),
            });
        }
        found
    }

    /// The nearest of that name: in the file, in its package, or exported by one that it uses.
    fn workspace_macro(&mut self, from: FileId, name: &str) -> Vec<Meaning> {
        let mut ranked = Vec::new();
        for file in self.lookup.providers(macro_key(self.lookup.family(), name)) {
            let distance = match self.rules.company(from, file, &self.lookup) {
                Company::Usual => u8::from(file != from),
                Company::Possible => 2,
                Company::Never => continue,
            };
            let named = macros(self.facts(file)).filter(|(_, each)| *each == name);
            ranked.extend(named.map(|(id, _)| (distance, In { file, id })));
        }
        let nearest = ranked.iter().map(|(distance, _)| *distance).min();
        ranked.retain(|(distance, _)| Some(*distance) == nearest);
        self.follow_items(ranked.into_iter().map(|(_, id)| id).collect(), Mode::Value)
    }

    /// The path that an import in scope gives this name to.
    pub(crate) fn imported_as(&self, at: In<ScopeId>, name: &str) -> Option<In<ExprId>> {
        let mut named =
            self.item_scopes(at).flat_map(|scope| self.own_items(scope, name, Mode::Type));
        let id = named.find(|&id| self.get(id).kind == BindingKind::Alias)?;
        Some(id.with(self.get(id).value?))
    }

    fn aliased_path(&self, id: In<BindingId>) -> Option<Vec<&'a str>> {
        let value = self.get(id).value.filter(|_| self.get(id).kind == BindingKind::Alias)?;
        Some(segments(self.facts(id.file), value)?.0)
    }

    fn relative(&mut self, module: In<ScopeId>, relative: Relative) -> Vec<Meaning> {
        let meant = match relative {
            Relative::Own => Some(module),
            Relative::Parent => self.modules_around(module).nth(1),
            Relative::Root => self.modules_around(module).last(),
        };
        Vec::from_iter(meant.map(|meant| Meaning::Value(self.scope_type(meant, Mode::Type))))
    }

    pub(crate) fn as_module(&self, ty: &Ty) -> Option<In<ScopeId>> {
        match ty {
            Ty::Module(Module::File(file)) => Some(top(*file)),
            Ty::Instance(it) if self.get(it.scope).kind == ScopeKind::Namespace => Some(it.scope),
            _ => None,
        }
    }

    fn is_inside(&self, viewer: In<ScopeId>, module: In<ScopeId>) -> bool {
        self.modules_around(self.module_of(viewer)).any(|each| each == module)
    }

    /// The module itself, and each that holds it.
    fn modules_around(&self, module: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
        let parent = |inner: &In<ScopeId>| match self.get(*inner).parent {
            Some(parent) => Some(self.module_of(inner.with(parent))),
            None if inner.file == FileId::PRELUDE => None,
            None => self.rules.parent_module(inner.file, &self.lookup).map(top),
        };
        let mut next = Some(module);
        let mut is_first = true;
        // Lazy, since asking for a parent is recorded as a dependency.
        let step = move || {
            if !std::mem::take(&mut is_first) {
                next = parent(&next?);
            }
            next
        };
        std::iter::from_fn(step).take(MAX_MODULE_DEPTH)
    }

    fn module_of(&self, scope: In<ScopeId>) -> In<ScopeId> {
        self.item_scopes(scope).last().unwrap_or(scope)
    }

    /// The blocks around, and last their module.
    pub(crate) fn item_scopes(&self, at: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
        let mut is_done = false;
        let within = self.outwards(at).take_while(move |&each| {
            let is_module = matches!(self.get(each).kind, ScopeKind::Module | ScopeKind::Namespace);
            !std::mem::replace(&mut is_done, is_module)
        });
        within.filter(|&each| self.get(each).kind != ScopeKind::Class)
    }

    pub(crate) fn outwards(&self, at: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
        std::iter::successors(Some(at), |inner| Some(inner.with(self.get(*inner).parent?)))
    }
}

fn top(file: FileId) -> In<ScopeId> {
    In { file, id: ScopeId::MODULE }
}
