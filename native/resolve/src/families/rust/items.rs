//! What a name or a path means. Each module has only the items that it declares or imports.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use shadowgraph_syntax::Relative;
use shadowgraph_syntax::facts::{
    BaseKind, BindingId, BindingKind, Expr, ExprId, Facts, Flags, ScopeId, ScopeKind,
};

use super::impls;
use crate::core::names::Meaning;
use crate::core::ty::{In, Ty};
use crate::core::{Mode, Resolver};
use crate::{Company, FileId, Key, Module};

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

pub(crate) fn item_in_scope<'a>(
    cx: &mut Resolver<'a>,
    at: In<ScopeId>,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    if let Some(name) = name.strip_suffix('!') {
        return macro_in_scope(cx, at, name);
    }
    if name == "Self" {
        let class = outwards(cx, at).find(|&each| cx.get(each).kind == ScopeKind::Class);
        return Vec::from_iter(class.map(|class| Meaning::Value(impls::self_type(cx, class))));
    }
    let scopes: Vec<_> = item_scopes(cx, at).collect();
    let module = scopes.last().copied().unwrap_or(at);
    if let Some(&relative) = cx.settings.relative_modules.get(name) {
        return relative_module(cx, module, relative);
    }
    let library = match mode {
        Mode::Type if at.file != FileId::PRELUDE => cx.module(at.file, name),
        _ => Module::Missing,
    };
    for &scope in &scopes {
        let mut own = own_items(cx, scope, name, mode);
        // `use a::a` does not start from itself.
        own.retain(|&id| {
            mode != Mode::Type || aliased_path(cx, id).is_none_or(|path| path[0] != name)
        });
        let mut found = follow_items(cx, own, mode);
        if found.is_empty() && library == Module::Missing {
            found = opened_item(cx, scope, name, mode);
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
    let mut found = item_in_scope(cx, top(FileId::PRELUDE), name, mode);
    // The root can name a library for all modules, and older code starts its imports there.
    let root = modules_around(cx, module).last().filter(|&root| root != module);
    let root = root.filter(|_| !gives_macro_a_path(cx, module, name));
    if let (Some(root), Mode::Type, true) = (root, mode, found.is_empty()) {
        let mut own = own_items(cx, root, name, mode);
        own.retain(|&id| aliased_path(cx, id).is_none());
        found = follow_items(cx, own, mode);
    }
    if found.is_empty() { vec![Meaning::Value(Ty::External(Some(name.into())))] } else { found }
}

/// Whether the module declares a macro of that name and then says `use name;`, so that other
/// modules can import it.
fn gives_macro_a_path(cx: &Resolver, module: In<ScopeId>, name: &str) -> bool {
    let is_bare = |id| aliased_path(cx, id).is_some_and(|path| path == [name]);
    own_items(cx, module, name, Mode::Type).into_iter().any(is_bare)
        && macros(cx.facts(module.file)).any(|(_, each)| each == name)
}

/// What a path finds in a module.
pub(super) fn item_of<'a>(
    cx: &mut Resolver<'a>,
    module: In<ScopeId>,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    match (name.strip_suffix('!'), cx.settings.relative_modules.get(name)) {
        (Some(name), _) => workspace_macro(cx, module.file, name),
        (_, Some(&relative)) => relative_module(cx, module, relative),
        _ => match offered_item(cx, module, name, mode, true) {
            found if found.is_empty() => opened_item(cx, module, name, mode),
            found => found,
        },
    }
}

fn offered_item<'a>(
    cx: &mut Resolver<'a>,
    module: In<ScopeId>,
    name: &'a str,
    mode: Mode,
    sees_private: bool,
) -> Vec<Meaning> {
    let mut own = own_items(cx, module, name, mode);
    own.retain(|&id| sees_private || cx.get(id).flags.contains(Flags::EXPORTED));
    follow_items(cx, own, mode)
}

/// One that the scope imports with a wildcard. Only code inside a module sees what is private to it.
fn opened_item<'a>(
    cx: &mut Resolver<'a>,
    scope: In<ScopeId>,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let (mut pending, mut seen) = (VecDeque::from([(scope, true)]), FxHashSet::default());
    while let Some((importer, sees_private)) = pending.pop_front() {
        let wildcards = cx.get(importer).bases.iter();
        for &(path, _) in wildcards.filter(|(_, kind)| sees_private || *kind == BaseKind::Extends) {
            let opened = cx.named_type(importer.with(path));
            let found = match (as_module(cx, &opened), &opened) {
                (Some(module), _) => {
                    let is_inside = sees_private && is_inside(cx, importer, module);
                    if !seen.insert((module, is_inside)) {
                        continue;
                    }
                    pending.push_back((module, is_inside));
                    offered_item(cx, module, name, mode, is_inside)
                }
                (None, Ty::Instance(class)) => variant(cx, class.scope, name),
                _ => continue,
            };
            if !found.is_empty() {
                return found;
            }
        }
    }
    Vec::new()
}

pub(super) fn variant(cx: &Resolver, class: In<ScopeId>, name: &str) -> Vec<Meaning> {
    let mut ids = own_items(cx, class, name, Mode::Type);
    ids.retain(|&id| cx.declared_scope(id).is_some_and(|it| impls::whole_of(cx, it) != it));
    Vec::from_iter((!ids.is_empty()).then(|| Meaning::exactly(ids)))
}

pub(super) fn own_items(
    cx: &Resolver,
    scope: In<ScopeId>,
    name: &str,
    mode: Mode,
) -> Vec<In<BindingId>> {
    let facts = cx.facts(scope.file);
    let named = facts.members_named(scope.id, name).iter().filter(|&&id| {
        let binding = &facts[id];
        binding.kind.is_item()
            && binding.flags.names(mode == Mode::Type)
            && !binding.flags.contains(Flags::MACRO)
    });
    named.map(|&id| scope.with(id)).collect()
}

/// Of twins for several builds, the usual one is exact, if it is known.
fn follow_items(cx: &mut Resolver, mut ids: Vec<In<BindingId>>, mode: Mode) -> Vec<Meaning> {
    ids.sort_by_key(|&id| cx.get(id).flags.contains(Flags::FALLBACK));
    let mut found: Vec<(bool, Meaning)> = Vec::new();
    for id in ids {
        let is_usual = !cx.get(id).flags.contains(Flags::FALLBACK);
        found.extend(cx.follow_aliases(vec![id], mode).into_iter().map(|it| (is_usual, it)));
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

fn macro_in_scope<'a>(cx: &mut Resolver<'a>, at: In<ScopeId>, name: &'a str) -> Vec<Meaning> {
    if let Some(imported) = imported_as(cx, at, name)
        && let [Meaning::Value(Ty::External(Some(path)))] = &*cx.meanings(imported, Mode::Value)
        && path.contains('.')
    {
        return cx.meanings(imported, Mode::Value).to_vec();
    }
    let mut found = workspace_macro(cx, at.file, name);
    if found.is_empty() {
        let described = cx.top_level(FileId::PRELUDE, &format!("__macro_{name}"));
        found.push(match described.is_empty() {
            true => Meaning::Value(Ty::External(Some(name.into()))),
            false => Meaning::exactly(described),
        });
    }
    found
}

/// The nearest of that name: in the file, in its package, or exported by one that it uses.
fn workspace_macro(cx: &mut Resolver, from: FileId, name: &str) -> Vec<Meaning> {
    let mut ranked = Vec::new();
    for file in cx.lookup.providers(macro_key(cx.lookup.family(), name)) {
        let distance = match cx.rules.company(from, file, &cx.lookup) {
            Company::Usual => u8::from(file != from),
            Company::Possible => 2,
            Company::Never => continue,
        };
        let named = macros(cx.facts(file)).filter(|(_, each)| *each == name);
        ranked.extend(named.map(|(id, _)| (distance, In { file, id })));
    }
    let nearest = ranked.iter().map(|(distance, _)| *distance).min();
    ranked.retain(|(distance, _)| Some(*distance) == nearest);
    follow_items(cx, ranked.into_iter().map(|(_, id)| id).collect(), Mode::Value)
}

/// The path that an import in scope gives this name to.
pub(super) fn imported_as(cx: &Resolver, at: In<ScopeId>, name: &str) -> Option<In<ExprId>> {
    let mut named = item_scopes(cx, at).flat_map(|scope| own_items(cx, scope, name, Mode::Type));
    let id = named.find(|&id| cx.get(id).kind == BindingKind::Alias)?;
    Some(id.with(cx.get(id).value?))
}

fn aliased_path<'a>(cx: &Resolver<'a>, id: In<BindingId>) -> Option<Vec<&'a str>> {
    let value = cx.get(id).value.filter(|_| cx.get(id).kind == BindingKind::Alias)?;
    Some(segments(cx.facts(id.file), value)?.0)
}

fn relative_module(cx: &mut Resolver, module: In<ScopeId>, relative: Relative) -> Vec<Meaning> {
    let meant = match relative {
        Relative::Own => Some(module),
        Relative::Parent => modules_around(cx, module).nth(1),
        Relative::Root => modules_around(cx, module).last(),
    };
    Vec::from_iter(meant.map(|meant| Meaning::Value(cx.scope_type(meant, Mode::Type))))
}

pub(super) fn as_module(cx: &Resolver, ty: &Ty) -> Option<In<ScopeId>> {
    match ty {
        Ty::Module(Module::File(file)) => Some(top(*file)),
        Ty::Instance(it) if cx.get(it.scope).kind == ScopeKind::Namespace => Some(it.scope),
        _ => None,
    }
}

fn is_inside(cx: &Resolver, viewer: In<ScopeId>, module: In<ScopeId>) -> bool {
    modules_around(cx, module_of(cx, viewer)).any(|each| each == module)
}

/// The module itself, and each that holds it.
fn modules_around(cx: &Resolver, module: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
    let parent = |inner: &In<ScopeId>| match cx.get(*inner).parent {
        Some(parent) => Some(module_of(cx, inner.with(parent))),
        None if inner.file == FileId::PRELUDE => None,
        None => cx.rules.parent_module(inner.file, &cx.lookup).map(top),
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

fn module_of(cx: &Resolver, scope: In<ScopeId>) -> In<ScopeId> {
    item_scopes(cx, scope).last().unwrap_or(scope)
}

/// The blocks around, and last their module.
pub(super) fn item_scopes(cx: &Resolver, at: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
    let mut is_done = false;
    let within = outwards(cx, at).take_while(move |&each| {
        let is_module = matches!(cx.get(each).kind, ScopeKind::Module | ScopeKind::Namespace);
        !std::mem::replace(&mut is_done, is_module)
    });
    within.filter(|&each| cx.get(each).kind != ScopeKind::Class)
}

pub(super) fn outwards(cx: &Resolver, at: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
    std::iter::successors(Some(at), |inner| Some(inner.with(cx.get(*inner).parent?)))
}

fn top(file: FileId) -> In<ScopeId> {
    In { file, id: ScopeId::MODULE }
}
