//! What a name, a member or an import stands for, with aliases followed to their declarations.

use std::rc::Rc;

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{
    BindingId, BindingKind, DEFAULT_EXPORT, Expr, ExprId, Flags, ImportId, ScopeId, ScopeKind,
};

use super::provides::top_level_key;
use super::ty::{Env, In, Ty};
use super::{Mode, Resolver, digests, namespaces};
use crate::{Company, FileId, Key, Module, families};

/// The name under which a module exports itself as a whole, as with `module.exports = x`.
pub(crate) const WHOLE_MODULE: &str = "=";

/// Everything that an expression may stand for. Empty if that is not known.
pub(crate) type Meanings = Rc<[Meaning]>;

#[derive(Clone)]
pub(crate) enum Meaning {
    /// Bindings of one name, such as overloads or a series of assignments.
    Bindings { ids: Vec<In<BindingId>>, env: Env, exact: bool },
    /// Something without a declaration of its own, such as a module.
    Value(Ty),
}

impl Meaning {
    pub fn exactly(ids: Vec<In<BindingId>>) -> Self {
        Self::Bindings { ids, env: Env::default(), exact: true }
    }

    pub fn ids(&self) -> &[In<BindingId>] {
        if let Self::Bindings { ids, .. } = self { ids } else { &[] }
    }

    pub fn doubted(mut self) -> Self {
        if let Self::Bindings { exact, .. } = &mut self {
            *exact = false;
        }
        self
    }
}

impl<'a> Resolver<'a> {
    pub(crate) fn meanings(&mut self, expr: In<ExprId>, mode: Mode) -> Meanings {
        if let Some(known) = self.meanings.get(&(expr, mode)) {
            return known.clone();
        }
        self.meanings.insert((expr, mode), Meanings::default());
        let found: Meanings = self.deeper(|this| this.find_meanings(expr, mode)).into();
        self.meanings.insert((expr, mode), found.clone());
        found
    }

    fn find_meanings(&mut self, expr: In<ExprId>, mode: Mode) -> Vec<Meaning> {
        let facts = self.facts(expr.file);
        match &facts[expr.id] {
            Expr::Bound(ids) => {
                self.follow_aliases(ids.iter().map(|&id| expr.with(id)).collect(), mode)
            }
            _ if let Some(found) = families::meanings(self, expr, mode) => found,
            Expr::Free { name, .. } => self.free_name(expr.file, facts.name(*name), mode),
            Expr::Import(import) => self.imported(expr.with(*import), mode),
            Expr::Member { object, name } => {
                let object = self.container(expr.with(*object), mode);
                self.member(&object, facts.name(*name), mode)
            }
            Expr::Narrowed { value, .. }
            | Expr::Excluded { value, .. }
            | Expr::Having { value, .. }
            | Expr::Guarded { value, .. } => self.meanings(expr.with(*value), mode).to_vec(),
            Expr::Scope(scope)
                if let Some(id) = facts[*scope].symbol.and_then(|symbol| facts[symbol].binding) =>
            {
                vec![Meaning::exactly(vec![expr.with(id)])]
            }
            _ if mode == Mode::Callee => vec![Meaning::Value(self.value(expr))],
            _ => vec![Meaning::Value(self.evaluate(expr, mode))],
        }
    }

    /// What stands before a dot. In a type that may be a namespace, which has no value.
    fn container(&mut self, object: In<ExprId>, mode: Mode) -> Ty {
        let value = self.evaluate(object, Mode::Value);
        if mode == Mode::Type { value.or_else(|| self.evaluate(object, Mode::Type)) } else { value }
    }

    pub(crate) fn follow_aliases(&mut self, ids: Vec<In<BindingId>>, mode: Mode) -> Vec<Meaning> {
        let (fallbacks, usual): (Vec<_>, Vec<_>) =
            ids.iter().partition(|&&id| self.get(id).flags.contains(Flags::FALLBACK));
        if !fallbacks.is_empty() && !usual.is_empty() {
            let mut meanings = self.follow_aliases(usual, mode);
            meanings.extend(self.follow_aliases(fallbacks, mode).into_iter().map(Meaning::doubted));
            return meanings;
        }
        let mut meanings = Vec::new();
        let mut own = Vec::new();
        for id in ids {
            let binding = self.get(id);
            match (binding.kind, binding.value) {
                (BindingKind::Alias | BindingKind::Export, Some(value)) => {
                    meanings.extend_from_slice(&self.meanings(id.with(value), mode));
                }
                _ if self.settings.separate_type_names
                    && !names_in(binding.kind, binding.flags, mode) => {}
                _ => own.push(id),
            }
        }
        if !own.is_empty() {
            meanings.push(Meaning::exactly(own));
        }
        meanings
    }

    pub(crate) fn free_name(&mut self, file: FileId, name: &'a str, mode: Mode) -> Vec<Meaning> {
        let facts = self.facts(file);
        let mut is_doubtful = false;
        for (id, module) in self.open_imports(file).iter() {
            match module {
                _ if !facts[*id].flags.contains(Flags::WILDCARD) => {
                    if self.rules.implied_name(module) == Some(name) {
                        return self.imported(In { file, id: *id }, mode);
                    }
                }
                Module::External(_) => {}
                Module::Missing => is_doubtful = true,
                _ => match self.starred(module, name, mode) {
                    found if found.is_empty() => {}
                    found => return found,
                },
            }
        }
        for module in self.ambient_modules(file).iter() {
            let found = self.starred(module, name, mode);
            if !found.is_empty() {
                return found;
            }
        }
        if let Some(namespace) =
            self.rules.namespace(self.lookup.path(file), facts).filter(|_| file != FileId::PRELUDE)
        {
            let found = self.namespace_member(&namespace, name, mode);
            if !found.is_empty() {
                // Scripts are only likely to be loaded together.
                let loose = self.family == Family::TypeScript;
                return found
                    .into_iter()
                    .map(|each| if loose { each.doubted() } else { each })
                    .collect();
            }
        }
        match self.top_level(FileId::PRELUDE, name) {
            ids if !ids.is_empty() => self.follow_aliases(ids, mode),
            _ if let Some(found) = self.auto_imported(file, name, mode) => found,
            _ if is_doubtful || file == FileId::PRELUDE => Vec::new(),
            _ => vec![Meaning::Value(Ty::External(Some(name.into())))],
        }
    }

    fn auto_imported(&mut self, from: FileId, name: &'a str, mode: Mode) -> Option<Vec<Meaning>> {
        let module = Module::File(*self.rules.auto_imports(from, name, &self.lookup).first()?);
        let mut items = [name, DEFAULT_EXPORT].into_iter();
        let exported = items.find_map(|item| {
            Some(self.module_member(&module, item, mode)).filter(|found| !found.is_empty())
        });
        Some(exported.unwrap_or_else(|| self.whole_module(module, mode)))
    }

    pub(crate) fn ambient_modules(&mut self, file: FileId) -> Rc<[Module]> {
        let (rules, lookup) = (self.rules, &self.lookup);
        let find = || match file {
            FileId::PRELUDE => Rc::default(),
            _ => rules.ambient_modules(file, lookup).into(),
        };
        self.ambient.entry(file).or_insert_with(find).clone()
    }

    /// The imports that bring in names without spelling them out, last first.
    pub(crate) fn open_imports(&mut self, file: FileId) -> Rc<[(ImportId, Module)]> {
        if let Some(known) = self.open_imports.get(&file) {
            return known.clone();
        }
        let facts = self.facts(file);
        let mut open = Vec::new();
        for (id, import) in facts.imports() {
            if import.alias.is_none()
                && import.item.is_none()
                && !import.flags.contains(Flags::EXPORTED)
            {
                let module = self.module(file, facts.name(import.specifier));
                if import.flags.contains(Flags::WILDCARD)
                    || self.rules.implied_name(&module).is_some()
                {
                    open.push((id, module));
                }
            }
        }
        self.open_imports.entry(file).or_insert(open.into_iter().rev().collect()).clone()
    }

    pub(crate) fn module(&mut self, from: FileId, specifier: &'a str) -> Module {
        let (rules, lookup) = (self.rules, &self.lookup);
        self.modules
            .entry((from, specifier))
            .or_insert_with(|| rules.locate(from, specifier, lookup))
            .clone()
    }

    fn imported(&mut self, id: In<ImportId>, mode: Mode) -> Vec<Meaning> {
        let facts = self.facts(id.file);
        let import = &facts[id.id];
        let module = self.module(id.file, facts.name(import.specifier));
        let Some(item) = import.item.map(|item| facts.name(item)) else {
            return self.whole_module(module, mode);
        };
        // A package that imports its own submodule must not find that very import.
        if module == Module::File(id.file)
            && let Some(inner) = self.rules.submodule(&module, item, &self.lookup)
        {
            return vec![Meaning::Value(Ty::Module(inner))];
        }
        match &module {
            Module::External(_) if item == DEFAULT_EXPORT => self.whole_module(module, mode),
            _ => match self.module_member(&module, item, mode) {
                found if found.is_empty() && item == DEFAULT_EXPORT => {
                    self.whole_module(module, mode)
                }
                found => found,
            },
        }
    }

    fn whole_module(&mut self, module: Module, mode: Mode) -> Vec<Meaning> {
        if let Module::File(file) = module {
            let whole = self.exports(In { file, id: ScopeId::MODULE }, WHOLE_MODULE);
            let mut found = self.follow_aliases(whole, mode);
            if !found.is_empty() {
                // It may export further names beside that.
                found.push(Meaning::Value(Ty::Module(module)));
                return found;
            }
        }
        match module {
            Module::Missing => Vec::new(),
            Module::External(name) => vec![Meaning::Value(Ty::External(Some(name)))],
            module => vec![Meaning::Value(Ty::Module(module))],
        }
    }

    pub(crate) fn module_member(
        &mut self,
        module: &Module,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let found = self.declared_member(module, name, mode);
        if !found.is_empty() {
            return found;
        }
        // Libraries can add to a namespace too.
        if let (Module::Namespace(namespace), true) = (module, self.settings.open_namespaces) {
            return self.external_member(namespace, name, mode);
        }
        let inner = self.rules.submodule(module, name, &self.lookup);
        inner.map(|inner| Meaning::Value(Ty::Module(inner))).into_iter().collect()
    }

    fn declared_member(&mut self, module: &Module, name: &'a str, mode: Mode) -> Vec<Meaning> {
        match module {
            // What a leading `::` names.
            Module::File(_) if self.family == Family::C => {
                match namespaces::qualified_member(self, "", name, mode) {
                    found if found.is_empty() => {
                        vec![Meaning::Value(Ty::External(Some(name.into())))]
                    }
                    found => found,
                }
            }
            Module::File(file) if !self.open_lookups.contains(&(*file, name)) => {
                self.open_lookups.push((*file, name));
                let found = self.deeper(|this| this.file_member(*file, name, mode));
                self.open_lookups.pop();
                found
            }
            Module::Namespace(path) if self.settings.open_namespaces => {
                namespaces::qualified_member(self, path, name, mode)
            }
            Module::Namespace(namespace) => self.namespace_member(namespace, name, mode),
            Module::External(library) => self.external_member(library, name, mode),
            Module::File(_) | Module::Folders(_) | Module::Missing => Vec::new(),
        }
    }

    pub(crate) fn external_member(&mut self, owner: &str, name: &str, mode: Mode) -> Vec<Meaning> {
        let dotted = format!("{owner}.{name}");
        let described =
            self.rules.prelude_name(&dotted).map(|name| self.top_level(FileId::PRELUDE, &name));
        match described.filter(|ids| !ids.is_empty()) {
            Some(ids) => self.follow_aliases(ids, mode),
            None => vec![Meaning::Value(Ty::External(Some(dotted.into())))],
        }
    }

    fn file_member(&mut self, file: FileId, name: &'a str, mode: Mode) -> Vec<Meaning> {
        let scope = In { file, id: ScopeId::MODULE };
        let own = self.exports(scope, name);
        if !own.is_empty() {
            return self.follow_aliases(own, mode);
        }
        let facts = self.facts(file);
        let mut external = None;
        for position in digests::wildcards_with(self, file, name).into_iter().rev() {
            let import = &facts.imports[position];
            if self.settings.explicit_exports
                && (!import.flags.contains(Flags::EXPORTED) || name == DEFAULT_EXPORT)
            {
                continue;
            }
            match self.module(file, facts.name(import.specifier)) {
                Module::External(library) => external = Some(library),
                module => match self.starred(&module, name, mode) {
                    found if found.is_empty() => {}
                    found => return found,
                },
            }
        }
        if let Some(value) = self
            .exports(scope, WHOLE_MODULE)
            .last()
            .and_then(|id| Some(id.with(self.get(*id).value?)))
        {
            let whole = self.evaluate(value, Mode::Value);
            return self.member(&whole, name, mode);
        }
        let is_submodule =
            || self.rules.submodule(&Module::File(file), name, &self.lookup).is_some();
        external
            .filter(|_| !is_submodule())
            .map_or_else(Vec::new, |library| self.external_member(&library, name, mode))
    }

    /// A member that a wildcard import brings in.
    fn starred(&mut self, module: &Module, name: &'a str, mode: Mode) -> Vec<Meaning> {
        if let Module::File(file) = module
            && !self.rules.wildcard_takes(name, self.facts(*file))
        {
            return Vec::new();
        }
        match module {
            // A package may list its submodules among its public names.
            Module::File(file) if !self.facts(*file).public_names.is_empty() => {
                self.module_member(module, name, mode)
            }
            _ => self.declared_member(module, name, mode),
        }
    }

    /// What a module or namespace offers under that name.
    pub(crate) fn exports(&self, scope: In<ScopeId>, name: &str) -> Vec<In<BindingId>> {
        let facts = self.facts(scope.file);
        let is_open =
            !self.settings.explicit_exports || facts[scope.id].kind == ScopeKind::Namespace;
        let is_offered = |id: &BindingId| match facts[*id].kind {
            BindingKind::Export => true,
            BindingKind::Detached { .. } => false,
            _ => is_open || facts[*id].flags.contains(Flags::EXPORTED),
        };
        facts
            .members_named(scope.id, name)
            .iter()
            .copied()
            .filter(is_offered)
            .map(|id| scope.with(id))
            .collect()
    }

    pub(crate) fn top_level(&self, file: FileId, name: &str) -> Vec<In<BindingId>> {
        let facts = self.facts(file);
        let is_own = |id: &BindingId| {
            !matches!(
                facts[*id].kind,
                BindingKind::Detached { .. } | BindingKind::Alias | BindingKind::Export
            )
        };
        facts
            .members_named(ScopeId::MODULE, name)
            .iter()
            .copied()
            .filter(is_own)
            .map(|id| In { file, id })
            .collect()
    }

    fn namespace_member(&mut self, namespace: &str, name: &str, mode: Mode) -> Vec<Meaning> {
        let files = self.visible_providers(top_level_key(self.lookup.family(), namespace, name));
        let declared =
            self.buildable(files.into_iter().flat_map(|file| self.top_level(file, name)).collect());
        declared
            .chunk_by(|left, right| left.file == right.file)
            .flat_map(|ids| self.follow_aliases(ids.to_vec(), mode))
            .collect()
    }

    pub(crate) fn company(&self, file: FileId) -> Company {
        let ask = || self.rules.company(self.origin, file, &self.lookup);
        *self.companies.borrow_mut().entry(file).or_insert_with(ask)
    }

    /// Whether a file that is built for another platform might have got other answers so far.
    pub(crate) fn has_chosen_among_twins(&self) -> bool {
        !self.companies.borrow().is_empty()
    }

    /// Of twin declarations in several files: all that some build pairs with this file, but only
    /// the usual twin of a type, since a value has one type.
    pub(crate) fn buildable(&self, twins: Vec<In<BindingId>>) -> Vec<In<BindingId>> {
        if twins.iter().all(|id| id.file == twins[0].file) {
            return twins;
        }
        let rated: Vec<(Company, In<BindingId>)> =
            twins.iter().map(|id| (self.company(id.file), *id)).collect();
        let has_usual = rated.iter().any(|(company, _)| *company == Company::Usual);
        let is_type = |id: In<BindingId>| {
            self.get(id).symbol.is_some_and(|symbol| self.get(id.with(symbol)).kind.is_type())
        };
        let is_kept = |&(company, id): &(Company, In<BindingId>)| {
            company == Company::Usual || company == Company::Possible && !(has_usual && is_type(id))
        };
        rated.into_iter().filter(is_kept).map(|(_, id)| id).collect()
    }

    pub(crate) fn visible_providers(&self, key: Key) -> Vec<FileId> {
        let mut files = self.lookup.providers(key);
        files
            .retain(|&file| self.rules.sees(self.lookup.path(self.origin), self.lookup.path(file)));
        files
    }
}

fn names_in(kind: BindingKind, flags: Flags, mode: Mode) -> bool {
    let is_variable = matches!(kind, BindingKind::Variable | BindingKind::Parameter);
    match mode {
        Mode::Value | Mode::Callee => flags.names(false),
        Mode::Type => flags.names(true) && !is_variable,
    }
}
