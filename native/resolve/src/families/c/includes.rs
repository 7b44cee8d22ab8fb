//! What a name means. A declaration counts only where it is included, directly or not.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BindingId, BindingKind, Facts, Flags, ScopeId};

use super::linking;
use crate::core::digests::Closure;
use crate::core::names::Meaning;
use crate::core::namespaces::{self, namespaces_where};
use crate::core::provides::top_level_key;
use crate::core::ty::{In, Ty};
use crate::core::{Mode, Resolver};
use crate::families::overloading::inherited::{self, MemberKind};
use crate::{FileId, Key};

/// A header that does not include what it uses is seen through no more files than this.
const MAX_INCLUDERS: usize = 6;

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

/// The file, and all that it includes.
pub(super) fn included(cx: &mut Resolver, file: FileId) -> Rc<Closure> {
    if let Some(known) = cx.memos.c.included.get(&file) {
        return known.clone();
    }
    let all = Closure::of(cx, file);
    cx.memos.c.included.entry(file).or_insert(all.into()).clone()
}

/// Those of the files that the one being resolved sees. A header may count on its includers.
fn in_sight(cx: &mut Resolver, mut files: Vec<FileId>) -> Vec<FileId> {
    let mut position = 0;
    while !files.is_empty()
        && let Some(viewer) = viewer(cx, position)
    {
        let seen = included(cx, viewer);
        if files.iter().any(|file| seen.contains(file)) {
            files.retain(|file| seen.contains(file));
            return files;
        }
        position += 1;
    }
    Vec::new()
}

/// The first is the file being resolved. Its includers follow, and then theirs.
fn viewer(cx: &mut Resolver, position: usize) -> Option<FileId> {
    let (mut viewers, mut done) = std::mem::take(&mut cx.memos.c.viewers);
    viewers.extend(viewers.is_empty().then_some(cx.origin));
    while viewers.len() <= position.min(MAX_INCLUDERS)
        && let Some(&inner) = viewers.get(done)
    {
        for includer in cx.rules.possible_includers(inner, &cx.lookup) {
            let is_wanted = viewers.len() <= MAX_INCLUDERS && !viewers.contains(&includer);
            if is_wanted && included(cx, includer).contains(&inner) {
                viewers.push(includer);
            }
        }
        done += 1;
    }
    let found = viewers.get(position).copied();
    cx.memos.c.viewers = (viewers, done);
    found
}

/// In any build, and whether or not anything includes them.
pub(super) fn files_declaring(cx: &Resolver, namespace: &str, name: &str) -> Vec<FileId> {
    cx.lookup.providers(top_level_key(cx.lookup.family(), namespace, name))
}

pub(super) fn declared_in_sight<'a>(
    cx: &mut Resolver<'a>,
    namespace: &str,
    name: &'a str,
) -> Rc<[In<BindingId>]> {
    let key = (namespace.to_owned(), name);
    if let Some(known) = cx.memos.c.declared_in_sight.get(&key) {
        return known.clone();
    }
    let files = in_sight(cx, files_declaring(cx, namespace, name));
    let ids = namespaces::bindings_in(cx, &files, namespace, name);
    cx.memos.c.declared_in_sight.entry(key).or_insert(ids.into()).clone()
}

/// The members of this name that the files declare outside anything called `owner`.
pub(super) fn detached_in(
    cx: &Resolver,
    files: &[FileId],
    owner: &str,
    name: &str,
) -> Vec<In<BindingId>> {
    let mut found = Vec::new();
    for &file in files {
        let facts = cx.facts(file);
        let is_its = |id: &&BindingId| matches!(facts[**id].kind, BindingKind::Detached { owner: of } if facts.name(of) == owner);
        let named = facts.members_named(ScopeId::MODULE, name).iter();
        found.extend(named.filter(is_its).map(|&id| In { file, id }));
    }
    found
}

pub(super) fn files_detaching(cx: &Resolver, owner: &str, name: &str) -> Vec<FileId> {
    if owner.is_empty() {
        return Vec::new();
    }
    cx.lookup.providers(detached_key(cx.lookup.family(), owner, name))
}

/// A class's members, or else a nested class that it only announces.
pub(crate) fn included_members(
    cx: &mut Resolver,
    class: In<ScopeId>,
    name: &str,
) -> Vec<In<BindingId>> {
    let inside = cx.facts(class.file).members_named(class.id, name);
    let mut ids: Vec<_> = inside.iter().map(|&id| class.with(id)).collect();
    if ids.is_empty()
        && class.file != FileId::PRELUDE
        && let Some(owner) = cx.scope_name(class)
    {
        let files = in_sight(cx, files_detaching(cx, owner, name));
        ids = detached_in(cx, &files, owner, name);
        ids.retain(|&id| inherited::member_kind(cx, id) == MemberKind::Type);
    }
    ids.retain(|&id| cx.get(id).kind != BindingKind::Alias);
    distinct(cx, ids)
}

pub(crate) fn namespace_member<'a>(
    cx: &mut Resolver<'a>,
    namespace: &str,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let mut found = included_in_namespace(cx, namespace, name, mode);
    if found.is_empty() {
        found = namespaces::inner_namespace(cx, namespace, name, mode);
    }
    if found.is_empty() { opened_member(cx, namespace, name, mode) } else { found }
}

pub(super) fn included_in_namespace<'a>(
    cx: &mut Resolver<'a>,
    namespace: &str,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let key = ((namespace.to_owned(), name), mode);
    if let Some(known) = cx.memos.c.meanings.get(&key) {
        return known.clone();
    }
    let (aliases, mut ids): (Vec<_>, Vec<_>) = (declared_in_sight(cx, namespace, name).iter())
        .partition(|&&id| cx.get(id).kind == BindingKind::Alias);
    // An alias may lead back here, and is then followed only in part.
    let is_settled = aliases.is_empty();
    if mode == Mode::Type {
        ids.retain(|&id| inherited::member_kind(cx, id) == MemberKind::Type);
    }
    // A tag can share its name with a function, and a macro with anything.
    prefer(cx, &mut ids, |cx, id| !cx.get(id).flags.contains(Flags::MACRO));
    prefer(cx, &mut ids, |cx, id| inherited::member_kind(cx, id) != MemberKind::Type);
    let mut found = cx.follow_aliases(aliases, mode);
    let ids = distinct(cx, ids);
    // Specializations, of which the type's arguments would choose one.
    let exact = ids.len() < 2 || inherited::member_kind(cx, ids[0]) != MemberKind::Type;
    if !ids.is_empty() {
        found.insert(0, Meaning::Bindings { ids, env: Default::default(), exact });
    }
    if is_settled {
        cx.memos.c.meanings.insert(key, found.clone());
    }
    found
}

/// One declaration of each thing: of a function its prototype, which has the default
/// arguments, and of a type its definition.
fn distinct(cx: &mut Resolver, mut ids: Vec<In<BindingId>>) -> Vec<In<BindingId>> {
    if ids.len() < 2 {
        return ids;
    }
    let flags = |cx: &Resolver, id| cx.get::<BindingId>(id).flags;
    if ids.iter().all(|&id| inherited::member_kind(cx, id) == MemberKind::Type) {
        prefer(cx, &mut ids, |cx, id| !flags(cx, id).contains(Flags::SIGNATURE));
        prefer(cx, &mut ids, |cx, id| !flags(cx, id).contains(Flags::FALLBACK));
        prefer(cx, &mut ids, |cx, id| cx.declared_scope(id).is_some());
        ids.dedup_by(|one, other| cx.declared_scope(*one) == cx.declared_scope(*other));
        return ids;
    }
    ids.sort_by_key(|&id| {
        (!flags(cx, id).contains(Flags::SIGNATURE), flags(cx, id).contains(Flags::FALLBACK))
    });
    let mut kept: Vec<In<BindingId>> = Vec::new();
    for id in ids {
        let is_repeat = kept.iter().any(|&earlier| linking::declare_the_same(cx, earlier, id));
        kept.extend((!is_repeat).then_some(id));
    }
    kept
}

/// Keeps only the preferred ones, unless there are none.
pub(super) fn prefer(
    cx: &mut Resolver,
    ids: &mut Vec<In<BindingId>>,
    mut is_preferred: impl FnMut(&mut Resolver, In<BindingId>) -> bool,
) {
    if ids.len() > 1 {
        let preferred: Vec<_> = ids.iter().copied().filter(|&id| is_preferred(cx, id)).collect();
        if !preferred.is_empty() {
            *ids = preferred;
        }
    }
}

/// A member of the namespaces that included files open into this one.
fn opened_member<'a>(
    cx: &mut Resolver<'a>,
    namespace: &str,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let included = included(cx, cx.origin);
    let mut files = cx.lookup.providers(opens_key(cx.lookup.family(), namespace));
    files.retain(|file| included.contains(file));
    let mut found = Vec::new();
    for file in files {
        let facts = cx.facts(file);
        let scopes = opening_namespaces(facts).filter(|(_, each)| each == namespace);
        for &(id, _) in scopes.flat_map(|(scope, _)| &facts[scope].bases) {
            let opening = In { file, id };
            if !cx.memos.c.open_namespaces.contains(&(opening, name)) {
                cx.memos.c.open_namespaces.push((opening, name));
                let opened = cx.named_type(opening);
                found.extend(cx.member(&opened, name, mode));
                cx.memos.c.open_namespaces.pop();
            }
        }
    }
    found.retain(|each| !matches!(each, Meaning::Value(Ty::External(_))));
    found
}

/// A macro is expanded before any scope is looked at.
pub(crate) fn macro_named<'a>(cx: &mut Resolver<'a>, name: &'a str) -> Option<Meaning> {
    let is_macro = |cx: &Resolver, id: &In<BindingId>| cx.get(*id).flags.contains(Flags::MACRO);
    let ids = declared_in_sight(cx, "", name);
    let is_usual = |id: &&In<BindingId>| !cx.get(**id).flags.contains(Flags::FALLBACK);
    let usual = ids.iter().filter(is_usual).find(|id| is_macro(cx, id));
    usual.map(|&id| Meaning::exactly(vec![id]))
}
