//! The members of a type, where blocks apart from it hold its methods and implement its traits.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BindingId, BindingKind, Flags, ScopeId, ScopeKind};

use crate::generics::Inferred;
use crate::names::Meaning;
use crate::parts::ANY_OWNER;
use crate::ty::{Applied, Env, In, Slot, Ty};
use crate::{FileId, Mode, Resolver};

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

impl<'a> Resolver<'a> {
    pub(crate) fn impl_member(&mut self, object: &Ty, name: &'a str, mode: Mode) -> Vec<Meaning> {
        let wanted = Wanted { name, mode, is_method: false };
        match object {
            Ty::Unknown | Ty::Nothing => Vec::new(),
            Ty::Class(inner) if let Some(module) = self.as_module(inner) => {
                self.item_of(module, name, mode)
            }
            Ty::Class(inner) => {
                let variant = match &**inner {
                    Ty::Instance(class) => self.variant(class.scope, name),
                    _ => Vec::new(),
                };
                let found =
                    if variant.is_empty() { self.associated(inner, wanted) } else { variant };
                if found.is_empty() { self.undeclared(inner, wanted) } else { found }
            }
            Ty::Super { class, .. } if self.get(*class).owner.is_some() => {
                let block = Applied { scope: *class, env: Env::default() };
                let traits = self.traits_of(&block);
                self.trait_member(&traits, object, wanted)
            }
            Ty::External(Some(owner)) => match self.associated(object, wanted) {
                found if found.is_empty() => {
                    self.external_member(owner, name.trim_end_matches('!'), mode)
                }
                found => found,
            },
            _ if mode == Mode::Type => Vec::new(),
            _ => self.through_derefs(object, Wanted { is_method: true, ..wanted }),
        }
    }

    fn through_derefs(&mut self, object: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
        let mut ty = object.clone();
        for _ in 0..MAX_DEREFS {
            let found = match wanted.mode {
                Mode::Callee => self.associated(&ty, wanted),
                _ => self.field(&ty, wanted.name),
            };
            if !found.is_empty() {
                return found;
            }
            // What every type has is the pointer's own.
            let is_universal =
                wanted.mode == Mode::Callee && !self.universal(&ty, wanted).is_empty();
            match self.deref_target(&ty).filter(|_| !is_universal) {
                Some(target) => ty = target,
                None => break,
            }
        }
        self.undeclared(&ty, wanted)
    }

    pub(crate) fn deref_target(&mut self, pointer: &Ty) -> Option<Ty> {
        let name = self.settings.deref_type.as_deref()?;
        let found = self.associated(pointer, Wanted { name, mode: Mode::Type, is_method: false });
        Some(self.type_of_meanings(found.get(..1)?, Mode::Type))
    }

    pub(crate) fn field(&mut self, ty: &Ty, name: &str) -> Vec<Meaning> {
        match ty {
            Ty::Tuple(parts) => {
                let part = name.parse().ok().and_then(|index: usize| parts.get(index));
                Vec::from_iter(part.cloned().map(Meaning::Value))
            }
            Ty::Instance(class) => {
                let mut ids = self.own_members(class.scope, name);
                ids.retain(|&id| self.get(id).kind == BindingKind::Variable);
                let found =
                    Meaning::Bindings { ids: ids.clone(), env: class.env.clone(), exact: true };
                Vec::from_iter((!ids.is_empty()).then_some(found))
            }
            _ => Vec::new(),
        }
    }

    /// What no block of the type's own declares.
    fn undeclared(&mut self, ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
        if !ty.is_known() || wanted.mode != Mode::Callee && wanted.is_method {
            return Vec::new();
        }
        let universal = self.universal(ty, wanted);
        if !universal.is_empty() || wanted.mode == Mode::Type {
            return universal;
        }
        let blankets = self.blocks_named(ANY_OWNER);
        let mut found = Vec::new();
        for &scope in blankets.iter() {
            let Some(Ty::Variable(id)) = self.owner_type(scope) else { continue };
            let block = Applied { scope, env: Env::new([(Slot::Variable(id), ty.clone())]) };
            let members = self.block_members(&[block], ty, wanted);
            if !members.is_empty() {
                let is_proved = !self.rules.is_library_method(wanted.name) && self.meets(ty, id);
                found.extend(
                    members.into_iter().map(|it| if is_proved { it } else { it.doubted() }),
                );
            }
        }
        // A library can hand back a value of the workspace's own, and a macro can add a method.
        if found.is_empty() && !(wanted.is_method && self.guess_method(wanted.name).is_some()) {
            found.push(Meaning::Value(Ty::External(None)));
        }
        found
    }

    /// Whether nothing that can be known of the parameter's bounds speaks against the type.
    fn meets(&mut self, ty: &Ty, parameter: In<BindingId>) -> bool {
        let bounds = self.bounds(&Ty::Variable(parameter));
        !matches!(ty, Ty::External(None))
            && bounds.iter().all(|bound| self.as_trait(ty, bound.scope).is_some())
    }

    fn universal(&mut self, ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
        let Some(Ty::Instance(root)) = self.root_type() else { return Vec::new() };
        self.declared_in(&root, ty, wanted)
    }

    fn associated(&mut self, ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
        let ty = &self.whole_type(ty.clone());
        let bounds = self.bounds(ty);
        let found = self.trait_member(&bounds, ty, wanted);
        if !found.is_empty() {
            return found;
        }
        let (mut traits, inherent): (Vec<_>, Vec<_>) =
            self.blocks_of(ty).into_iter().partition(|it| !self.get(it.scope).bases.is_empty());
        let found = self.block_members(&inherent, ty, wanted);
        if !found.is_empty() {
            return found;
        }
        // A library's type has other implementations of a library's trait, and methods of its own.
        let is_foreign = !matches!(ty, Ty::Instance(class) if class.scope.file != FileId::PRELUDE);
        traits.retain(|block| {
            !is_foreign
                || block.scope.file == FileId::PRELUDE
                || self.traits_of(block).iter().any(|each| each.scope.file != FileId::PRELUDE)
        });
        let found = self.block_members(&traits, ty, wanted);
        let is_doubtful = is_foreign && self.rules.is_library_method(wanted.name);
        found.into_iter().map(|each| if is_doubtful { each.doubted() } else { each }).collect()
    }

    /// What each block declares, or else takes from its trait. Several are each only likely.
    fn block_members(&mut self, blocks: &[Applied], ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
        let mut found: Vec<Meaning> = Vec::new();
        for block in blocks {
            let mut members = self.declared_in(block, ty, wanted);
            if members.is_empty() {
                let traits = self.traits_of(block);
                members = traits.iter().flat_map(|it| self.declared_in(it, ty, wanted)).collect();
                let is_new = |each: &Meaning| found.iter().all(|it| it.ids() != each.ids());
                members.retain(is_new);
            }
            found.extend(members);
        }
        let is_usual = |each: &Meaning| {
            each.ids().iter().all(|&id| {
                let flags = self.get(id).flags | self.get(id.with(self.get(id).scope)).flags;
                !flags.contains(Flags::FALLBACK)
            })
        };
        found.sort_by_key(|each| !is_usual(each));
        let exact =
            usize::from(found.get(1).is_none_or(|second| is_usual(&found[0]) && !is_usual(second)));
        let rate =
            |(index, each): (usize, Meaning)| if index < exact { each } else { each.doubted() };
        found.into_iter().enumerate().map(rate).collect()
    }

    fn declared_in(&mut self, holder: &Applied, receiver: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
        let mut ids = self.own_items(holder.scope, wanted.name, wanted.mode);
        ids.retain(|&id| !wanted.is_method || self.takes_receiver(id));
        let env = || holder.env.with([(Slot::Receiver, receiver.clone())]);
        let each =
            ids.into_iter().map(|id| Meaning::Bindings { ids: vec![id], env: env(), exact: true });
        each.collect()
    }

    pub(crate) fn takes_receiver(&self, function: In<BindingId>) -> bool {
        let first = self.declared_scope(function).and_then(|it| self.get(it).parameters.first());
        first.is_some_and(|&id| self.get(function.with(id)).flags.contains(Flags::RECEIVER))
    }

    fn trait_member(&mut self, traits: &[Applied], ty: &Ty, wanted: Wanted<'a>) -> Vec<Meaning> {
        for each in traits {
            let mut found = self.declared_in(each, ty, wanted);
            // The prelude writes an associated type as a parameter.
            if found.is_empty() && wanted.mode == Mode::Type {
                let mut parameters = self.type_parameters(each.scope).into_iter();
                let named = parameters.find(|&id| self.binding_name(id) == wanted.name);
                found.extend(
                    named
                        .and_then(|id| each.env.get(Slot::Variable(id)))
                        .cloned()
                        .map(Meaning::Value),
                );
            }
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// The traits that are all that is known of a type, with those that they extend.
    fn bounds(&mut self, ty: &Ty) -> Vec<Applied> {
        let (mut found, mut pending) = (Vec::<Applied>::new(), vec![ty.clone()]);
        for _ in 0..MAX_TRAITS {
            match pending.pop() {
                Some(Ty::Variable(id)) => {
                    pending.extend(self.get(id).declared.map(|it| self.named_type(id.with(it))))
                }
                Some(Ty::Receiver(scope)) => pending.push(Ty::instance(scope)),
                Some(Ty::Intersection(parts)) => pending.extend(parts.iter().rev().cloned()),
                Some(Ty::Instance(it)) if self.is_trait(it.scope) => {
                    let bases = self.bases(it.scope).into_iter();
                    pending.extend(bases.map(|(base, _)| base.substitute(&it.env)));
                    found.push(it);
                }
                Some(_) => {}
                None => break,
            }
        }
        found
    }

    pub(crate) fn is_trait(&self, scope: In<ScopeId>) -> bool {
        self.get(scope).flags.contains(Flags::INTERFACE)
    }

    /// The trait that a block implements. Its associated types fill the parameters of their names.
    pub(crate) fn traits_of(&mut self, block: &Applied) -> Vec<Applied> {
        let mut found = Vec::new();
        for &(base, _) in &self.get(block.scope).bases {
            let Ty::Instance(it) = self.named_type(block.scope.with(base)) else { continue };
            let mut filled = Inferred::new();
            for id in self.type_parameters(it.scope) {
                let own = self.own_items(block.scope, self.binding_name(id), Mode::Type);
                if !own.is_empty() {
                    filled.push((Slot::Variable(id), self.type_of_bindings(&own, Mode::Type)));
                }
            }
            found.push(Applied { scope: it.scope, env: it.env.with(filled).under(&block.env) });
        }
        found
    }

    /// The arguments that a type gives to a trait, if it is known to implement that.
    pub(crate) fn as_trait(&mut self, ty: &Ty, wanted: In<ScopeId>) -> Option<Env> {
        let mut traits = self.bounds(ty);
        for block in self.blocks_of(ty) {
            for each in self.traits_of(&block) {
                traits.extend(self.bounds(&Ty::Instance(each)));
            }
        }
        traits.into_iter().find(|each| each.scope == wanted).map(|each| each.env)
    }

    /// The blocks that are for this type, with what it makes their type parameters.
    pub(crate) fn blocks_of(&mut self, ty: &Ty) -> Vec<Applied> {
        let blocks = match ty {
            Ty::Instance(class) if let Some(name) = self.scope_name(class.scope) => {
                self.blocks_named(name)
            }
            Ty::External(Some(path)) => self.blocks_named(path.rsplit('.').next().unwrap_or(path)),
            _ => return Vec::new(),
        };
        let applied = |&scope: &In<ScopeId>| {
            let (owner, mut given) = (self.owner_type(scope)?, Inferred::new());
            let is_same_kind = std::mem::discriminant(&owner) == std::mem::discriminant(ty);
            (is_same_kind && fits(&owner, ty, &mut given))
                .then(|| Applied { scope, env: Env::new(given) })
        };
        blocks.iter().filter_map(applied).collect()
    }

    fn blocks_named(&mut self, name: &str) -> Rc<[In<ScopeId>]> {
        if let Some(known) = self.blocks.get(name) {
            return known.clone();
        }
        let found: Rc<[_]> = self.parts_named(name).into();
        self.blocks.insert(name.to_owned(), found.clone());
        found
    }

    fn owner_type(&mut self, block: In<ScopeId>) -> Option<Ty> {
        Some(self.named_type(block.with(self.get(block).owner?)))
    }

    pub(crate) fn self_type(&mut self, class: In<ScopeId>) -> Ty {
        match self.owner_type(class) {
            Some(owner) => owner,
            None if self.is_trait(class) => Ty::Receiver(class),
            None => {
                let scope = self.whole_of(class);
                let own = self.type_parameters(scope).into_iter();
                let env = Env::new(own.map(|id| (Slot::Variable(id), Ty::Variable(id))));
                Ty::Instance(Applied { scope, env })
            }
        }
    }

    /// The enum of a variant, or else the class itself.
    pub(crate) fn whole_of(&self, class: In<ScopeId>) -> In<ScopeId> {
        let is_class = |each: &In<ScopeId>| self.get(*each).kind == ScopeKind::Class;
        let parent = self.get(class).parent.map(|parent| class.with(parent));
        parent.filter(|parent| is_class(&class) && is_class(parent)).unwrap_or(class)
    }

    pub(crate) fn whole_type(&self, ty: Ty) -> Ty {
        match ty {
            Ty::Instance(class) => {
                Ty::Instance(Applied { scope: self.whole_of(class.scope), ..class })
            }
            other => other,
        }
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
