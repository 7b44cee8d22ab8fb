//! The members of a type, which its `impl` blocks and its traits hold.

use shadowgraph_syntax::facts::{BindingId, BindingKind, Flags, ScopeId, ScopeKind};

use super::blocks::{self, ANY_OWNER};
use super::items;
use crate::FileId;
use crate::core::generics::Inferred;
use crate::core::names::Meaning;
use crate::core::ty::{Applied, Env, In, Slot, Ty};
use crate::core::{Mode, Resolver, guess};

const MAX_DEREFS: usize = 6;
const MAX_TRAITS: usize = 32;

/// What is sought.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    name: &'a str,
    mode: Mode,
    /// After a dot, only a function with a receiver will do.
    is_method: bool,
}

pub(crate) fn member<'a>(
    cx: &mut Resolver<'a>,
    object: &Ty,
    name: &'a str,
    mode: Mode,
) -> Vec<Meaning> {
    let wanted = Wanted { name, mode, is_method: false };
    match object {
        Ty::Unknown | Ty::Nothing => Vec::new(),
        Ty::Class(inner) if let Some(module) = items::as_module(cx, inner) => {
            items::item_of(cx, module, name, mode)
        }
        Ty::Class(inner) => {
            let variant = match &**inner {
                Ty::Instance(class) => items::variant(cx, class.scope, name),
                _ => Vec::new(),
            };
            let found = if variant.is_empty() { associated(cx, inner, wanted) } else { variant };
            if found.is_empty() { undeclared(cx, inner, wanted) } else { found }
        }
        Ty::Super { class, .. } if cx.get(*class).owner.is_some() => {
            let block = Applied { scope: *class, env: Env::default() };
            let traits = traits_of(cx, &block);
            trait_member(cx, &traits, object, wanted)
        }
        Ty::External(Some(owner)) => match associated(cx, object, wanted) {
            found if found.is_empty() => {
                cx.external_member(owner, name.trim_end_matches('!'), mode)
            }
            found => found,
        },
        _ if mode == Mode::Type => Vec::new(),
        _ => through_derefs(cx, object, Wanted { is_method: true, ..wanted }),
    }
}

fn through_derefs<'a>(cx: &mut Resolver<'a>, object: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
    let mut ty = object.clone();
    for _ in 0..MAX_DEREFS {
        let found = match wanted.mode {
            Mode::Callee => associated(cx, &ty, wanted),
            _ => field(cx, &ty, wanted.name),
        };
        if !found.is_empty() {
            return found;
        }
        // What every type has is the pointer's own.
        let is_universal = wanted.mode == Mode::Callee && !universal(cx, &ty, wanted).is_empty();
        match deref_target(cx, &ty).filter(|_| !is_universal) {
            Some(target) => ty = target,
            None => break,
        }
    }
    undeclared(cx, &ty, wanted)
}

pub(super) fn deref_target(cx: &mut Resolver, pointer: &Ty) -> Option<Ty> {
    let found =
        associated(cx, pointer, Wanted { name: "Target", mode: Mode::Type, is_method: false });
    Some(cx.type_of_meanings(found.get(..1)?, Mode::Type))
}

pub(crate) fn field(cx: &mut Resolver, ty: &Ty, name: &str) -> Vec<Meaning> {
    match ty {
        Ty::Tuple(parts) => {
            let part = name.parse().ok().and_then(|index: usize| parts.get(index));
            Vec::from_iter(part.cloned().map(Meaning::Value))
        }
        Ty::Instance(class) => {
            let mut ids = cx.own_members(class.scope, name);
            ids.retain(|&id| cx.get(id).kind == BindingKind::Variable);
            let found = Meaning::Bindings { ids: ids.clone(), env: class.env.clone(), exact: true };
            Vec::from_iter((!ids.is_empty()).then_some(found))
        }
        _ => Vec::new(),
    }
}

/// What no block of the type's own declares.
fn undeclared<'a>(cx: &mut Resolver<'a>, ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
    if !ty.is_known() || wanted.mode != Mode::Callee && wanted.is_method {
        return Vec::new();
    }
    let universal = universal(cx, ty, wanted);
    if !universal.is_empty() || wanted.mode == Mode::Type {
        return universal;
    }
    let blankets = blocks::blocks_named(cx, ANY_OWNER);
    let mut found = Vec::new();
    for &scope in blankets.iter() {
        let Some(Ty::Variable(id)) = owner_type(cx, scope) else { continue };
        let block = Applied { scope, env: Env::new([(Slot::Variable(id), ty.clone())]) };
        let members = block_members(cx, &[block], ty, wanted);
        if !members.is_empty() {
            let is_proved = !cx.rules.is_library_method(wanted.name) && meets(cx, ty, id);
            found.extend(members.into_iter().map(|it| if is_proved { it } else { it.doubted() }));
        }
    }
    // A library can hand back a value of the workspace's own, and a macro can add a method.
    if found.is_empty() && !(wanted.is_method && guess::guess_method(cx, wanted.name).is_some()) {
        found.push(Meaning::Value(Ty::External(None)));
    }
    found
}

/// Whether nothing that can be known of the parameter's bounds speaks against the type.
fn meets(cx: &mut Resolver, ty: &Ty, parameter: In<BindingId>) -> bool {
    let bounds = bounds(cx, &Ty::Variable(parameter));
    !matches!(ty, Ty::External(None))
        && bounds.iter().all(|bound| as_trait(cx, ty, bound.scope).is_some())
}

fn universal<'a>(cx: &mut Resolver<'a>, ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
    let Some(Ty::Instance(root)) = cx.root_type() else { return Vec::new() };
    declared_in(cx, &root, ty, wanted)
}

fn associated<'a>(cx: &mut Resolver<'a>, ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
    let ty = &whole_type(cx, ty.clone());
    let bounds = bounds(cx, ty);
    let found = trait_member(cx, &bounds, ty, wanted);
    if !found.is_empty() {
        return found;
    }
    let (mut traits, inherent): (Vec<_>, Vec<_>) =
        blocks_of(cx, ty).into_iter().partition(|it| !cx.get(it.scope).bases.is_empty());
    let found = block_members(cx, &inherent, ty, wanted);
    if !found.is_empty() {
        return found;
    }
    // A library's type has other implementations of a library's trait, and methods of its own.
    let is_foreign = !matches!(ty, Ty::Instance(class) if class.scope.file != FileId::PRELUDE);
    traits.retain(|block| {
        !is_foreign
            || block.scope.file == FileId::PRELUDE
            || traits_of(cx, block).iter().any(|each| each.scope.file != FileId::PRELUDE)
    });
    let found = block_members(cx, &traits, ty, wanted);
    let is_doubtful = is_foreign && cx.rules.is_library_method(wanted.name);
    found.into_iter().map(|each| if is_doubtful { each.doubted() } else { each }).collect()
}

/// What each block declares, or else takes from its trait. Several are each only likely.
fn block_members<'a>(
    cx: &mut Resolver<'a>,
    blocks: &[Applied],
    ty: &Ty,
    wanted: Wanted<'a>,
) -> Vec<Meaning> {
    let mut found: Vec<Meaning> = Vec::new();
    for block in blocks {
        let mut members = declared_in(cx, block, ty, wanted);
        if members.is_empty() {
            let traits = traits_of(cx, block);
            members = traits.iter().flat_map(|it| declared_in(cx, it, ty, wanted)).collect();
            let is_new = |each: &Meaning| found.iter().all(|it| it.ids() != each.ids());
            members.retain(is_new);
        }
        found.extend(members);
    }
    let is_usual = |each: &Meaning| {
        each.ids().iter().all(|&id| {
            let flags = cx.get(id).flags | cx.get(id.with(cx.get(id).scope)).flags;
            !flags.contains(Flags::FALLBACK)
        })
    };
    found.sort_by_key(|each| !is_usual(each));
    let exact =
        usize::from(found.get(1).is_none_or(|second| is_usual(&found[0]) && !is_usual(second)));
    let rate = |(index, each): (usize, Meaning)| if index < exact { each } else { each.doubted() };
    found.into_iter().enumerate().map(rate).collect()
}

fn declared_in<'a>(
    cx: &mut Resolver<'a>,
    holder: &Applied,
    receiver: &Ty,
    wanted: Wanted<'a>,
) -> Vec<Meaning> {
    let mut ids = items::own_items(cx, holder.scope, wanted.name, wanted.mode);
    ids.retain(|&id| !wanted.is_method || takes_receiver(cx, id));
    let env = || holder.env.with([(Slot::Receiver, receiver.clone())]);
    let each =
        ids.into_iter().map(|id| Meaning::Bindings { ids: vec![id], env: env(), exact: true });
    each.collect()
}

pub(super) fn takes_receiver(cx: &Resolver, function: In<BindingId>) -> bool {
    let first = cx.declared_scope(function).and_then(|it| cx.get(it).parameters.first());
    first.is_some_and(|&id| cx.get(function.with(id)).flags.contains(Flags::RECEIVER))
}

fn trait_member<'a>(
    cx: &mut Resolver<'a>,
    traits: &[Applied],
    ty: &Ty,
    wanted: Wanted<'a>,
) -> Vec<Meaning> {
    for each in traits {
        let mut found = declared_in(cx, each, ty, wanted);
        // The prelude writes an associated type as a parameter.
        if found.is_empty() && wanted.mode == Mode::Type {
            let mut parameters = cx.type_parameters(each.scope).into_iter();
            let named = parameters.find(|&id| cx.binding_name(id) == wanted.name);
            found.extend(
                named.and_then(|id| each.env.get(Slot::Variable(id))).cloned().map(Meaning::Value),
            );
        }
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// The traits that are all that is known of a type, with those that they extend.
fn bounds(cx: &mut Resolver, ty: &Ty) -> Vec<Applied> {
    let (mut found, mut pending) = (Vec::<Applied>::new(), vec![ty.clone()]);
    for _ in 0..MAX_TRAITS {
        match pending.pop() {
            Some(Ty::Variable(id)) => {
                pending.extend(cx.get(id).declared.map(|it| cx.named_type(id.with(it))))
            }
            Some(Ty::Receiver(scope)) => pending.push(Ty::instance(scope)),
            Some(Ty::Intersection(parts)) => pending.extend(parts.iter().rev().cloned()),
            Some(Ty::Instance(it)) if is_trait(cx, it.scope) => {
                let bases = cx.bases(it.scope).into_iter();
                pending.extend(bases.map(|(base, _)| base.substitute(&it.env)));
                found.push(it);
            }
            Some(_) => {}
            None => break,
        }
    }
    found
}

pub(super) fn is_trait(cx: &Resolver, scope: In<ScopeId>) -> bool {
    cx.get(scope).flags.contains(Flags::INTERFACE)
}

/// The trait that a block implements. Its associated types fill the parameters of their names.
pub(super) fn traits_of(cx: &mut Resolver, block: &Applied) -> Vec<Applied> {
    let mut found = Vec::new();
    for &(base, _) in &cx.get(block.scope).bases {
        let Ty::Instance(it) = cx.named_type(block.scope.with(base)) else { continue };
        let mut filled = Inferred::new();
        for id in cx.type_parameters(it.scope) {
            let own = items::own_items(cx, block.scope, cx.binding_name(id), Mode::Type);
            if !own.is_empty() {
                filled.push((Slot::Variable(id), cx.type_of_bindings(&own, Mode::Type)));
            }
        }
        found.push(Applied { scope: it.scope, env: it.env.with(filled).under(&block.env) });
    }
    found
}

/// The arguments that a type gives to a trait, if it is known to implement that.
pub(super) fn as_trait(cx: &mut Resolver, ty: &Ty, wanted: In<ScopeId>) -> Option<Env> {
    let mut traits = bounds(cx, ty);
    for block in blocks_of(cx, ty) {
        for each in traits_of(cx, &block) {
            traits.extend(bounds(cx, &Ty::Instance(each)));
        }
    }
    traits.into_iter().find(|each| each.scope == wanted).map(|each| each.env)
}

/// The blocks that are for this type, with what it makes their type parameters.
pub(super) fn blocks_of(cx: &mut Resolver, ty: &Ty) -> Vec<Applied> {
    let blocks = match ty {
        Ty::Instance(class) if let Some(name) = cx.scope_name(class.scope) => {
            blocks::blocks_named(cx, name)
        }
        Ty::External(Some(path)) => {
            blocks::blocks_named(cx, path.rsplit('.').next().unwrap_or(path))
        }
        _ => return Vec::new(),
    };
    let applied = |&scope: &In<ScopeId>| {
        let (owner, mut given) = (owner_type(cx, scope)?, Inferred::new());
        let is_same_kind = std::mem::discriminant(&owner) == std::mem::discriminant(ty);
        (is_same_kind && fits(&owner, ty, &mut given))
            .then(|| Applied { scope, env: Env::new(given) })
    };
    blocks.iter().filter_map(applied).collect()
}

fn owner_type(cx: &mut Resolver, block: In<ScopeId>) -> Option<Ty> {
    Some(cx.named_type(block.with(cx.get(block).owner?)))
}

pub(crate) fn self_type(cx: &mut Resolver, class: In<ScopeId>) -> Ty {
    match owner_type(cx, class) {
        Some(owner) => owner,
        None if is_trait(cx, class) => Ty::Receiver(class),
        None => {
            let scope = whole_of(cx, class);
            let own = cx.type_parameters(scope).into_iter();
            let env = Env::new(own.map(|id| (Slot::Variable(id), Ty::Variable(id))));
            Ty::Instance(Applied { scope, env })
        }
    }
}

/// The enum of a variant, or else the class itself.
pub(crate) fn whole_of(cx: &Resolver, class: In<ScopeId>) -> In<ScopeId> {
    let is_class = |each: &In<ScopeId>| cx.get(*each).kind == ScopeKind::Class;
    let parent = cx.get(class).parent.map(|parent| class.with(parent));
    parent.filter(|parent| is_class(&class) && is_class(parent)).unwrap_or(class)
}

pub(super) fn whole_type(cx: &Resolver, ty: Ty) -> Ty {
    match ty {
        Ty::Instance(class) => Ty::Instance(Applied { scope: whole_of(cx, class.scope), ..class }),
        other => other,
    }
}

/// False only if `actual` evidently is no `formal`, whatever the variables in that are.
pub(crate) fn fits(formal: &Ty, actual: &Ty, given: &mut Inferred) -> bool {
    match (formal, actual) {
        (Ty::Variable(id), _) => {
            given.push((Slot::Variable(*id), actual.clone()));
            true
        }
        (Ty::Instance(formal), Ty::Instance(actual)) => {
            formal.scope == actual.scope
                && formal.env.entries().iter().all(|(slot, formal)| {
                    actual.env.get(*slot).is_none_or(|actual| fits(formal, actual, given))
                })
        }
        (Ty::Tuple(formals), Ty::Tuple(actuals)) => {
            formals.len() == actuals.len()
                && formals.iter().zip(actuals.iter()).all(|(one, other)| fits(one, other, given))
        }
        (Ty::External(Some(one)), Ty::External(Some(other))) => {
            one.rsplit('.').next() == other.rsplit('.').next()
        }
        (Ty::Unknown, _) | (_, Ty::Unknown | Ty::External(None) | Ty::Union(_)) => true,
        _ => formal == actual,
    }
}
