//! From the declaration that a use sees to the definition that a linker would give it.

use rustc_hash::FxHashSet;
use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Expr, ExprId, Facts, Flags, ScopeId, ScopeKind, SymbolIndex,
};

use super::includes;
use crate::core::calls::Arguments;
use crate::core::names::Meaning;
use crate::core::namespaces::{self, full_name};
use crate::core::ty::{Applied, Env, In, Ty};
use crate::core::{Mode, Resolver};
use crate::families::overloading::conversions::Fit;
use crate::families::overloading::inherited::{self, MemberKind};
use crate::families::overloading::ranking;
use crate::{Company, FileId, Key, Module};

/// Which builds have a declaration.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Build {
    Usual,
    /// Those with some option, which the project may well always set.
    Optional,
    /// Those for another system or compiler.
    Foreign,
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> Vec<Key> {
    let mut keys = Vec::new();
    for (scope, namespace) in namespaces::namespaces(facts) {
        for binding in facts.members(scope).iter().map(|&id| &facts[id]) {
            let is_type = binding.symbol.is_some_and(|symbol| facts[symbol].kind.is_type());
            let is_unlinked =
                binding.flags.intersects(Flags::PRIVATE | Flags::MACRO | Flags::SIGNATURE);
            if binding.symbol.is_some() && !is_type && !is_unlinked {
                keys.push(exports_key(family, &namespace, facts.name(binding.name)));
            }
        }
    }
    keys
}

/// The file has a definition that a linker can give to any other.
fn exports_key(family: &str, namespace: &str, name: &str) -> Key {
    Key::new(&[family, "exports", namespace, name])
}

/// The same meanings, with definitions in place of declarations wherever there are any.
pub(crate) fn linked(cx: &mut Resolver, meanings: &[Meaning]) -> Vec<Meaning> {
    let mut linked = Vec::new();
    for meaning in meanings {
        let Meaning::Bindings { ids, exact, .. } = meaning else { continue };
        let mut all: Vec<_> = ids.iter().flat_map(|&id| definitions(cx, id)).collect();
        for rival in ids.iter().flat_map(|&id| rival(cx, id)).collect::<Vec<_>>() {
            all.extend(definitions(cx, rival).into_iter().map(|(id, _)| (id, false)));
        }
        for (id, is_sole) in all {
            let (ids, env) = (vec![id], Env::default());
            linked.push(Meaning::Bindings { ids, env, exact: *exact && is_sole });
        }
    }
    linked
}

/// What is a macro in one build can be a function in another.
fn rival(cx: &mut Resolver, declared: In<BindingId>) -> Option<In<BindingId>> {
    let (own, name) = (cx.get(declared), cx.binding_name(declared));
    if own.scope != ScopeId::MODULE || own.symbol.is_none() {
        return None;
    }
    includes::declared_in_sight(cx, "", name).iter().copied().find(|&id| {
        let other = cx.get(id).flags;
        (own.flags ^ other).contains(Flags::MACRO) && (own.flags | other).contains(Flags::FALLBACK)
    })
}

/// Each with whether it is the one that the usual build takes.
pub(super) fn definitions(
    cx: &mut Resolver,
    declared: In<BindingId>,
) -> Vec<(In<BindingId>, bool)> {
    if let Some(known) = cx.memos.c.definitions.get(&declared) {
        return known.clone();
    }
    let found = find_definitions(cx, declared);
    cx.memos.c.definitions.entry(declared).or_insert(found).clone()
}

fn find_definitions(cx: &mut Resolver, declared: In<BindingId>) -> Vec<(In<BindingId>, bool)> {
    let binding = cx.get(declared);
    if binding.symbol.is_none() {
        return enum_of(cx, declared).map(|id| (id, true)).into_iter().collect();
    }
    let mut all = match inherited::member_kind(cx, declared) {
        MemberKind::Type => Vec::new(),
        _ => namesakes(cx, declared),
    };
    all.retain(|&id| !cx.get(id).flags.contains(Flags::SIGNATURE));
    keep_same_signature(cx, declared, &mut all);
    let included = includes::included(cx, cx.origin);
    all.retain(|&id| {
        let is_internal = cx.get(id).flags.intersects(Flags::PRIVATE | Flags::MACRO);
        (!is_internal || id.file == declared.file || included.contains(&id.file))
            && cx.company(id.file) != Company::Never
    });
    let is_usual = |cx: &mut Resolver, id| build_of(cx, id) == Build::Usual;
    let mut near = all.clone();
    includes::prefer(cx, &mut near, |cx, id| {
        includes::included(cx, id.file).contains(&declared.file)
    });
    includes::prefer(cx, &mut near, |_, id| included.contains(&id.file));
    if near.iter().any(|&id| is_usual(cx, id)) {
        all = near;
    }
    if all.is_empty() {
        all.push(declared);
    }
    let best = all.iter().map(|&id| build_of(cx, id)).min().unwrap_or(Build::Usual);
    let mut taken = all.clone();
    taken.retain(|&id| build_of(cx, id) == best);
    // A macro that is undefined first replaces another file's. Otherwise the two must be alike.
    if binding.flags.contains(Flags::MACRO) && taken.iter().any(|id| id.file != taken[0].file) {
        includes::prefer(cx, &mut taken, |cx, id| cx.get(id).flags.contains(Flags::OVERRIDE));
        let files: Vec<_> = taken.iter().map(|id| id.file).collect();
        includes::prefer(cx, &mut taken, |cx, id| {
            files.iter().all(|file| includes::included(cx, id.file).contains(file))
        });
    }
    // It stands in for something that the usual build takes from a library.
    let is_shim = best > Build::Usual
        && binding.scope == ScopeId::MODULE
        && (build_of(cx, declared) == Build::Foreign && declared.file != cx.origin
            || cx.rules.is_library_method(cx.binding_name(declared)));
    all.into_iter().map(|id| (id, taken == [id] && !is_shim)).collect()
}

fn build_of(cx: &Resolver, id: In<BindingId>) -> Build {
    let flags = cx.get(id).flags;
    match cx.company(id.file) {
        Company::Usual if !flags.contains(Flags::FALLBACK) => Build::Usual,
        Company::Usual if flags.contains(Flags::OPTIONAL) => Build::Optional,
        _ => Build::Foreign,
    }
}

/// There, the twin that the usual build takes is no likelier than the others.
pub(crate) fn is_in_unusual_build(cx: &Resolver, user: SymbolIndex) -> bool {
    let facts = cx.facts(cx.origin);
    let binding = facts[user].binding;
    binding.is_some_and(|id| facts[id].flags.contains(Flags::FALLBACK))
}

/// Using one of an enum's values is using the enum.
fn enum_of(cx: &Resolver, value: In<BindingId>) -> Option<In<BindingId>> {
    let binding = cx.get(value);
    let Expr::Scope(scope) = cx.get(value.with(binding.declared?)) else { return None };
    let symbol = cx.get(value.with(*scope)).symbol;
    let symbol = symbol.filter(|_| binding.flags.contains(Flags::CONSTANT))?;
    cx.get(value.with(symbol)).binding.map(|id| value.with(id))
}

/// The files that may define it. The statics and macros of other files are never read, since
/// thousands of them can have one name.
fn files_in_reach(cx: &mut Resolver, declared: In<BindingId>, namespace: &str) -> Vec<FileId> {
    let (name, included) = (cx.binding_name(declared), includes::included(cx, cx.origin));
    let is_near = |file: &FileId| *file == declared.file || included.contains(file);
    let mut files = includes::files_declaring(cx, namespace, name);
    let mut exporting = FxHashSet::default();
    if !cx.get(declared).flags.contains(Flags::MACRO) && !files.iter().all(is_near) {
        exporting.extend(cx.lookup.providers(exports_key(cx.lookup.family(), namespace, name)));
    }
    files.retain(|file| exporting.contains(file) || is_near(file));
    files
}

/// Whatever is declared under the same full name, in the files that may define it.
fn namesakes(cx: &mut Resolver, declared: In<BindingId>) -> Vec<In<BindingId>> {
    let (facts, name) = (cx.facts(declared.file), cx.binding_name(declared));
    let home = declared.with(cx.get(declared).scope);
    let path = full_name(facts, home.id);
    let (holder, mut found) = match cx.get(home).kind {
        ScopeKind::Module | ScopeKind::Namespace => {
            let files = files_in_reach(cx, declared, &path);
            let found = namespaces::bindings_in(cx, &files, &path, name);
            (Ty::Module(Module::Namespace(path.as_str().into())), found)
        }
        _ => {
            let inside = facts.members_named(home.id, name).iter();
            (Ty::instance(home), inside.map(|&id| home.with(id)).collect())
        }
    };
    let owner = path.rsplit('.').next().unwrap_or_default();
    for id in includes::detached_in(cx, &includes::files_detaching(cx, owner, name), owner, name) {
        let written = cx.declared_scope(id).and_then(|scope| cx.get(scope).owner);
        let is_its = match (written.map(|owner| cx.named_type(id.with(owner))), &holder) {
            (Some(Ty::Instance(class)), _) => class.scope == home,
            (Some(module @ Ty::Module(_)), _) => module == holder,
            // Its file may name the owner through a directive that this one does not see.
            _ => true,
        };
        let is_with_it = includes::included(cx, id.file).contains(&declared.file)
            || includes::included(cx, cx.origin).contains(&id.file);
        found.extend((is_its && is_with_it).then_some(id));
    }
    let is_macro = |id: In<BindingId>| cx.get(id).flags.contains(Flags::MACRO);
    found.retain(|&id| {
        cx.get(id).kind != BindingKind::Alias
            && is_macro(id) == is_macro(declared)
            && inherited::member_kind(cx, id) == inherited::member_kind(cx, declared)
    });
    found
}

/// Types can be spelt in several ways, so failing the same spelling, the same types will do.
fn keep_same_signature(cx: &mut Resolver, declared: In<BindingId>, all: &mut Vec<In<BindingId>>) {
    let is_spelt_alike = |cx: &Resolver, id| shape(cx, id) == shape(cx, declared);
    if all.iter().any(|&id| is_spelt_alike(cx, id)) {
        return all.retain(|&id| is_spelt_alike(cx, id));
    }
    // Those that match another of the declarations here are overloads.
    let facts = cx.facts(declared.file);
    let siblings = facts.members_named(cx.get(declared).scope, cx.binding_name(declared));
    all.retain(|&id| {
        let mut others = siblings.iter().map(|&it| declared.with(it)).filter(|&it| it != id);
        others.all(|other| shape(cx, other) != shape(cx, id))
    });
    let lists_none = cx.declared_scope(declared).is_some_and(|it| cx.parameters(it).is_empty());
    let is_global = cx.get(declared).scope == ScopeId::MODULE;
    // Macros and typedefs can disguise a type, so a function without overloads needs only as many.
    let count = |cx: &Resolver, id| cx.declared_scope(id).map(|it| cx.parameters(it).len());
    let is_alone = is_global
        && siblings.iter().all(|&it| {
            let sibling = declared.with(it);
            shape(cx, sibling) == shape(cx, declared) || all.contains(&sibling)
        });
    if let [only] = all[..]
        && is_alone
        && count(cx, only) == count(cx, declared)
    {
        return;
    }
    // Before C89, a declaration listed no parameters, and a definition only their names.
    all.retain(|&id| {
        let parameters = cx.declared_scope(id).map_or_else(Vec::new, |it| cx.parameters(it));
        let is_old = parameters.first().is_some_and(|&first| cx.binding_name(first).is_empty());
        is_global && (lists_none || is_old) || types_fit(cx, declared, id) > Fit::No
    });
    includes::prefer(cx, all, |cx, id| types_fit(cx, declared, id) == Fit::Same);
}

/// What tells overloads apart.
pub(super) fn shape(cx: &Resolver, id: In<BindingId>) -> Option<(u64, bool)> {
    let scope = cx.get(cx.declared_scope(id)?);
    Some((scope.shape, scope.flags.contains(Flags::CONSTANT)))
}

pub(super) fn types_fit(cx: &mut Resolver, one: In<BindingId>, other: In<BindingId>) -> Fit {
    let signature = |id| cx.declared_scope(id).map(|scope| Applied { scope, env: Env::default() });
    let is_constant = |id| shape(cx, id).map(|(_, is_constant)| is_constant);
    match signature(one).zip(signature(other)) {
        Some((left, right)) if is_constant(one) == is_constant(other) => {
            ranking::parameters_fit(cx, &left, &right)
        }
        _ => Fit::No,
    }
}

/// Whether the later one is the earlier one's definition, or its twin in another build.
pub(super) fn declare_the_same(
    cx: &mut Resolver,
    earlier: In<BindingId>,
    later: In<BindingId>,
) -> bool {
    let is_signature = |id: In<BindingId>| cx.get(id).flags.contains(Flags::SIGNATURE);
    let is_pair = is_signature(earlier) && !is_signature(later) && class_of(cx, later).is_none();
    inherited::member_kind(cx, earlier) == inherited::member_kind(cx, later)
        && (shape(cx, earlier) == shape(cx, later)
            || is_pair && definitions(cx, earlier).iter().any(|(id, _)| *id == later))
}

pub(super) fn class_of(cx: &Resolver, id: In<BindingId>) -> Option<In<ScopeId>> {
    Some(id.with(cx.get(id).scope)).filter(|&home| cx.get(home).kind == ScopeKind::Class)
}

/// A function that nothing in sight declares: one in the namespace of an argument's type, or
/// else likely the workspace's only one of that name.
pub(crate) fn undeclared_callee<'a>(
    cx: &mut Resolver<'a>,
    callee: In<ExprId>,
    arguments: Arguments<'a>,
) -> Vec<Meaning> {
    let Expr::Free { name, .. } = cx.get(callee) else { return Vec::new() };
    let name = cx.facts(callee.file).name(*name);
    for &argument in arguments.list.unwrap_or_default() {
        let Ty::Instance(class) = cx.value(callee.with(argument)) else { continue };
        let facts = cx.facts(class.scope.file);
        let mut around = std::iter::successors(Some(class.scope.id), |&id| facts[id].parent);
        let Some(home) = around.find(|&id| facts[id].kind == ScopeKind::Namespace) else {
            continue;
        };
        match includes::included_in_namespace(cx, &full_name(facts, home), name, Mode::Callee) {
            found if found.is_empty() => {}
            found => return found,
        }
    }
    let files = includes::files_declaring(cx, "", name).into_iter();
    let declared = files.flat_map(|file| namespaces::bindings_in(cx, &[file], "", name));
    let callable = declared.filter(|&id| {
        let is_linkable = !cx.get(id).flags.intersects(Flags::PRIVATE | Flags::SIGNATURE);
        is_linkable && inherited::member_kind(cx, id) == MemberKind::Method
    });
    let all = Vec::from_iter(callable.take(2));
    let is_sole = all.len() == 1 && !cx.rules.is_library_method(name);
    is_sole.then(|| Meaning::exactly(all).doubted()).into_iter().collect()
}
