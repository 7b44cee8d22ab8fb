//! Finding a member of a type, through its bases.

use std::rc::Rc;

use shadowgraph_syntax::Inheritance;
use shadowgraph_syntax::facts::{BaseKind, BindingId, BindingKind, Flags, ScopeId, ScopeKind};

use crate::names::Meaning;
use crate::provides::members_key;
use crate::ty::{Applied, Env, In, Slot, Ty};
use crate::{FileId, Mode, Resolver};

const MAX_ANCESTORS: usize = 128;

/// A class and all its bases, in the order in which they are searched.
pub(crate) type Lineage = Rc<[Ancestor]>;

#[derive(Clone)]
pub(crate) struct Ancestor {
    /// Its type arguments are in terms of the first class's. None for a base that is not known.
    pub class: Option<Applied>,
    /// Whether an unknown base comes from a library.
    pub external: bool,
    /// It lends its fields, but not its methods.
    pub underlying: bool,
    /// Its members are copied into the first class, so they are not inherited ones.
    pub copied: bool,
    pub depth: u32,
}

impl Ancestor {
    pub fn of(class: Applied, depth: u32) -> Self {
        Self { class: Some(class), external: false, underlying: false, copied: false, depth }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Instance,
    Class,
    /// An instance's, less those of this class and all before it.
    After(In<ScopeId>),
}

impl<'a> Resolver<'a> {
    pub(crate) fn member_type(&mut self, object: &Ty, name: &'a str) -> Ty {
        let meanings = self.member(object, name, Mode::Value);
        self.type_of_meanings(&meanings, Mode::Value)
    }

    /// As [`Self::member_type`], for one that is about to be called.
    pub(crate) fn method_type(&mut self, object: &Ty, name: &'a str) -> Ty {
        if !self.settings.has_overloads() && !self.settings.impl_blocks {
            return self.member_type(object, name);
        }
        object.map_cases(|case| {
            let meanings = self.member(case, name, Mode::Callee);
            self.type_of_meanings(meanings.get(..1).unwrap_or_default(), Mode::Value)
        })
    }

    pub(crate) fn member(&mut self, object: &Ty, name: &'a str, mode: Mode) -> Vec<Meaning> {
        let cases = object.cases().iter();
        cases
            .flat_map(|case| {
                self.deeper(|this| this.member_of(case, case, Side::Instance, name, mode))
            })
            .collect()
    }

    fn member_of(
        &mut self,
        ty: &Ty,
        receiver: &Ty,
        side: Side,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let unapplied = |scope: &In<ScopeId>| Applied { scope: *scope, env: Env::default() };
        match ty {
            _ if self.settings.impl_blocks => self.impl_member(ty, name, mode),
            Ty::Unknown | Ty::Nothing => Vec::new(),
            Ty::External(Some(owner)) => self.external_member(owner, name, mode),
            Ty::External(None) => vec![Meaning::Value(Ty::External(None))],
            Ty::Module(module) => self.module_member(module, name, mode),
            Ty::Instance(applied) if self.get(applied.scope).kind == ScopeKind::Namespace => {
                self.follow_aliases(self.exports(applied.scope, name), mode)
            }
            Ty::Instance(applied) => self.class_member(applied, receiver, side, name, mode),
            Ty::Receiver(scope) => self.class_member(&unapplied(scope), receiver, side, name, mode),
            Ty::Super { class, after } => self.class_member(
                &unapplied(class),
                &Ty::Receiver(*class),
                Side::After(*after),
                name,
                mode,
            ),
            Ty::Class(instance) => self.member_of(instance, instance, Side::Class, name, mode),
            Ty::Function(overloads, _) => {
                let attached: Vec<_> = overloads
                    .first()
                    .map(|&scope| self.detached(scope, Some(name)))
                    .unwrap_or_default();
                vec![if attached.is_empty() {
                    Meaning::Value(Ty::External(None))
                } else {
                    Meaning::exactly(attached)
                }]
            }
            Ty::Variable(id) => {
                let bound = self
                    .get(*id)
                    .declared
                    .map_or(Ty::Unknown, |bound| self.named_type(id.with(bound)));
                self.deeper(|this| this.member_of(&bound, receiver, side, name, mode))
            }
            Ty::Tuple(parts) => {
                let tuple = self.tuple_instance(parts);
                self.member_of(&tuple, receiver, side, name, mode)
            }
            Ty::Union(cases) => cases
                .iter()
                .flat_map(|case| self.member_of(case, receiver, side, name, mode))
                .collect(),
            Ty::Intersection(parts) => {
                let mut found: Vec<Meaning> = parts
                    .iter()
                    .flat_map(|part| self.member_of(part, receiver, side, name, mode))
                    .collect();
                // A part that is declared here says more than one that might have anything.
                if let Some(first) =
                    found.iter().position(|each| matches!(each, Meaning::Bindings { .. }))
                {
                    found = vec![found.swap_remove(first)];
                }
                found
            }
        }
    }

    pub(crate) fn tuple_instance(&mut self, parts: &[Ty]) -> Ty {
        let settings = self.settings;
        let element = Ty::union(parts.iter().cloned());
        settings.tuple_type.as_ref().map_or(Ty::Unknown, |tuple| self.builtin(tuple, vec![element]))
    }

    fn class_member(
        &mut self,
        class: &Applied,
        receiver: &Ty,
        side: Side,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let found = if self.settings.has_overloads() {
            let after = if let Side::After(after) = side { Some(after) } else { None };
            self.overloaded_member(class, receiver, after, name, mode)
        } else {
            self.nearest_member(class, receiver, side, name)
        };
        match self.has_twin(class.scope) && class.scope.file != self.origin {
            true => found.into_iter().map(Meaning::doubted).collect(),
            false => found,
        }
    }

    fn nearest_member(
        &mut self,
        class: &Applied,
        receiver: &Ty,
        side: Side,
        name: &'a str,
    ) -> Vec<Meaning> {
        let lineage = self.lineage(class.scope);
        let mut exact = true;
        let mut assigned: Option<Meaning> = None;
        let is_last_skipped = |ancestor: &Ancestor| {
            ancestor.class.as_ref().is_some_and(|class| side == Side::After(class.scope))
        };
        for ancestor in
            &lineage[lineage.iter().position(is_last_skipped).map_or(0, |last| last + 1)..]
        {
            if ancestor.copied && side == Side::After(class.scope) {
                continue;
            }
            let Some(holder) = &ancestor.class else {
                // An unknown base may have the member too. Where the shallowest wins, that would
                // have made the code ambiguous instead.
                exact = self.settings.inheritance == Inheritance::BreadthFirst;
                continue;
            };
            // Another part of the class that is being skipped.
            if side == Side::After(class.scope) && ancestor.depth == 0 {
                continue;
            }
            let mut ids = self.own_members(holder.scope, name);
            if ancestor.underlying {
                ids.retain(|&id| !matches!(self.get(id).kind, BindingKind::Detached { .. }));
            }
            self.keep_best(&mut ids, side);
            let Some(&first) = ids.first() else { continue };
            // A trait's abstract method only demands one, which the class may inherit.
            if ancestor.copied
                && self.get(first).flags.contains(Flags::SIGNATURE)
                && let inherited @ [Meaning::Bindings { .. }] =
                    &self.nearest_member(class, receiver, Side::After(class.scope), name)[..]
            {
                return inherited.to_vec();
            }
            let is_declared =
                self.get(first).kind != BindingKind::Variable || self.get(first).declared.is_some();
            let holds_value = self.get(first).kind == BindingKind::Variable
                || self.get(first).flags.contains(Flags::GETTER);
            if assigned.is_some() && !(is_declared && holds_value) {
                if is_declared { break } else { continue }
            }
            let env = self.member_env(holder, &class.env, receiver, first);
            let found = self.through_descriptor(Meaning::Bindings { ids, env, exact });
            let is_instance_field = self.get(first).flags.contains(Flags::INSTANCE);
            // A field that is only assigned here keeps the type that a base declares for it.
            if is_declared || !is_instance_field {
                return vec![found];
            }
            assigned = Some(found);
        }
        if let Some(method) = self.settings.index_method.as_deref().filter(|method| {
            self.settings.separate_type_names && *method != name && assigned.is_none()
        }) {
            let is_dictionary = |class: &Applied| {
                let is_list = class.scope.file == FileId::PRELUDE
                    && self.get(class.scope).kind == ScopeKind::Class;
                !is_list && !self.own_members(class.scope, method).is_empty()
            };
            if lineage.iter().flat_map(|ancestor| &ancestor.class).any(is_dictionary) {
                return vec![Meaning::Value(self.call_method(receiver, method))];
            }
        }
        let is_external = |ancestor: &Ancestor| {
            ancestor.external
                || ancestor.class.as_ref().is_some_and(|class| {
                    class.scope.file == FileId::PRELUDE
                        && !self.facts(FileId::PRELUDE).members(class.scope.id).is_empty()
                })
        };
        let fallback =
            lineage.iter().any(is_external).then_some(Meaning::Value(Ty::External(None)));
        assigned.or(fallback).into_iter().collect()
    }

    pub(crate) fn member_env(
        &mut self,
        holder: &Applied,
        outer: &Env,
        receiver: &Ty,
        member: In<BindingId>,
    ) -> Env {
        let env = outer.with(holder.env.under(outer).entries().iter().cloned());
        let mut more = Vec::new();
        // A method of an object literal does not change what `this` means around the literal.
        if self.get(holder.scope).kind == ScopeKind::Class || env.get(Slot::Receiver).is_none() {
            more.push((Slot::Receiver, receiver.clone()));
        }
        // A method outside its generic type repeats the type's parameters under its own names.
        if let (BindingKind::Detached { .. }, Some(method)) =
            (self.get(member).kind, self.declared_scope(member))
        {
            let parameters = self.type_parameters(holder.scope).into_iter();
            let arguments: Vec<Ty> =
                parameters.map(|id| Ty::Variable(id).substitute(&env)).collect();
            more.extend(self.bind_parameters(method, &arguments));
        }
        env.with(more)
    }

    /// Of the bindings of one name in one class: those on the wanted side, and of these the
    /// declarations, or else the fields that have a declared type.
    fn keep_best(&self, ids: &mut Vec<In<BindingId>>, side: Side) {
        let preferences: [&dyn Fn(In<BindingId>) -> bool; 3] = [
            &|id| {
                self.settings.implicit_receiver
                    || self.get(id).flags.contains(Flags::STATIC) == (side == Side::Class)
            },
            &|id| self.get(id).kind != BindingKind::Variable,
            &|id| self.get(id).declared.is_some(),
        ];
        for is_preferred in preferences {
            if ids.len() > 1 && ids.iter().any(|&id| is_preferred(id)) {
                ids.retain(|&id| is_preferred(id));
            }
        }
    }

    /// A class attribute whose value has a descriptor method reads as what that returns.
    fn through_descriptor(&mut self, found: Meaning) -> Meaning {
        let (Some(method), Meaning::Bindings { ids, .. }) =
            (&self.settings.descriptor_method, &found)
        else {
            return found;
        };
        let is_plain = |id: &In<BindingId>| {
            let binding = self.get(*id);
            binding.kind != BindingKind::Variable
                || binding.symbol.is_some()
                || binding.flags.contains(Flags::INSTANCE)
        };
        if ids.iter().any(is_plain) {
            return found;
        }
        let stored = self.type_of_meanings(std::slice::from_ref(&found), Mode::Value);
        let Ty::Instance(applied) = &stored else { return found };
        let lineage = self.lineage(applied.scope);
        let mut classes = lineage.iter().filter_map(|ancestor| ancestor.class.as_ref());
        match classes.any(|class| !self.own_members(class.scope, method).is_empty()) {
            true => Meaning::Value(self.call_method(&stored, method)),
            false => found,
        }
    }

    pub(crate) fn own_members(&self, class: In<ScopeId>, name: &str) -> Vec<In<BindingId>> {
        let inside = self.facts(class.file).members_named(class.id, name);
        match inside {
            [] => self.buildable(self.detached(class, Some(name))),
            _ => inside.iter().map(|&id| class.with(id)).collect(),
        }
    }

    pub(crate) fn all_own_members(&self, class: In<ScopeId>) -> Vec<In<BindingId>> {
        let inside = self.facts(class.file).members(class.id).iter().map(|&id| class.with(id));
        inside.chain(self.detached(class, None)).collect()
    }

    /// The members of a top-level type that are declared outside it.
    fn detached(&self, class: In<ScopeId>, name: Option<&str>) -> Vec<In<BindingId>> {
        let Some(owner) = self.scope_name(class).filter(|_| class.file != FileId::PRELUDE) else {
            return Vec::new();
        };
        let is_shared =
            self.get(class).parent == Some(ScopeId::MODULE) && !self.settings.loose_namespaces;
        let namespace = self.rules.namespace(self.lookup.path(class.file), self.facts(class.file));
        let files = match namespace {
            Some(namespace) if is_shared => {
                self.visible_providers(members_key(self.lookup.family(), &namespace, owner))
            }
            Some(_) if !self.settings.loose_namespaces => Vec::new(),
            _ => vec![class.file],
        };
        let mut found = Vec::new();
        for file in files {
            let facts = self.facts(file);
            let ids = name.map_or_else(
                || facts.members(ScopeId::MODULE),
                |name| facts.members_named(ScopeId::MODULE, name),
            );
            let is_its = |id: &BindingId| matches!(facts[*id].kind, BindingKind::Detached { owner: of } if facts.name(of) == owner);
            found.extend(ids.iter().copied().filter(is_its).map(|id| In { file, id }));
        }
        found
    }

    pub(crate) fn lineage(&mut self, class: In<ScopeId>) -> Lineage {
        if let Some(known) = self.lineages.get(&class) {
            return known.clone();
        }
        let itself = Ancestor::of(Applied { scope: class, env: Env::default() }, 0);
        self.lineages.insert(class, [itself.clone()].into());
        let mut all = vec![itself];
        let mut bases = self.bases(class);
        for part in self.other_parts(class) {
            let more = self.bases(part.scope).into_iter();
            bases.extend(more.map(|(base, kind)| (base.substitute(&part.env), kind)));
            all.push(Ancestor::of(part, 0));
        }
        for (base, kind) in bases {
            let (underlying, copied) = (kind == BaseKind::Underlying, kind == BaseKind::Copied);
            let Ty::Instance(base) = base else {
                let external = matches!(base, Ty::External(_) | Ty::Function(..));
                all.push(Ancestor { class: None, external, underlying, copied, depth: 1 });
                continue;
            };
            let inherited = self.deeper(|this| this.lineage(base.scope));
            all.extend(inherited.iter().map(|ancestor| Ancestor {
                class: ancestor.class.as_ref().map(|each| Applied {
                    scope: each.scope,
                    env: if each.scope == base.scope {
                        base.env.clone()
                    } else {
                        each.env.under(&base.env)
                    },
                }),
                external: ancestor.external,
                underlying: ancestor.underlying || underlying && ancestor.depth == 0,
                copied,
                depth: ancestor.depth + 1,
            }));
        }
        let lineage: Lineage = order(all, self.settings).into();
        self.lineages.insert(class, lineage.clone());
        lineage
    }

    /// Unions and intersections are taken apart.
    pub(crate) fn bases(&mut self, class: In<ScopeId>) -> Vec<(Ty, BaseKind)> {
        let mut bases = Vec::new();
        for &(expr, kind) in &self.get(class).bases {
            // What a class extends is a value, which need not share its name with a type.
            let by_value = |this: &mut Self| {
                let value = this.value(class.with(expr));
                this.constructed(&value)
            };
            let base = match self.get(class).kind {
                ScopeKind::Object if kind == BaseKind::Underlying => self.value(class.with(expr)),
                _ => self.named_type(class.with(expr)).or_else(|| by_value(self)),
            };
            let mut pending = vec![base];
            while let Some(base) = pending.pop() {
                match base {
                    Ty::Union(parts) | Ty::Intersection(parts) => {
                        pending.extend(parts.iter().rev().cloned())
                    }
                    Ty::Receiver(scope) => bases.push((Ty::instance(scope), kind)),
                    Ty::Function(scopes, _) if kind == BaseKind::Extends => {
                        bases.extend(scopes.first().map(|&scope| (Ty::instance(scope), kind)))
                    }
                    base => bases.push((base, kind)),
                }
            }
        }
        bases.extend(
            self.merged_interfaces(class)
                .map(|interface| (Ty::instance(interface), BaseKind::Implements)),
        );
        bases
    }

    /// A class also has the members of the interfaces that share its name.
    fn merged_interfaces(&self, class: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
        let is_interface =
            move |scope: &In<ScopeId>| self.get(*scope).flags.contains(Flags::INTERFACE);
        let named = self
            .get(class)
            .parent
            .zip(self.scope_name(class))
            .filter(|_| self.settings.separate_type_names && !self.settings.has_overloads())
            .filter(|_| !is_interface(&class));
        let namesakes = named
            .map_or(&[][..], |(parent, name)| self.facts(class.file).members_named(parent, name));
        namesakes
            .iter()
            .filter_map(move |&id| self.declared_scope(class.with(id)))
            .filter(is_interface)
    }

    /// The type arguments that `ty` gives to `base`, if it is or extends that.
    pub(crate) fn upcast(&mut self, ty: &Ty, base: In<ScopeId>) -> Option<Env> {
        let (scope, env) = match ty {
            _ if self.settings.impl_blocks => return self.impl_upcast(ty, base),
            Ty::Instance(applied) => (applied.scope, applied.env.clone()),
            Ty::Receiver(scope) => (*scope, Env::default()),
            Ty::Tuple(parts) => {
                let tuple = self.tuple_instance(parts);
                return self.upcast(&tuple, base);
            }
            _ => return None,
        };
        let lineage = self.lineage(scope);
        let mut classes = lineage.iter().filter_map(|ancestor| ancestor.class.as_ref());
        classes
            .find(|class| class.scope == base)
            .map(|class| if scope == base { env.clone() } else { class.env.under(&env) })
    }
}

/// Sorts a depth-first list of ancestors, and drops the repeats.
fn order(mut all: Vec<Ancestor>, settings: &shadowgraph_syntax::Settings) -> Vec<Ancestor> {
    let keep_last = settings.inheritance == Inheritance::Linearized;
    if settings.inheritance == Inheritance::BreadthFirst {
        all.sort_by_key(|ancestor| ancestor.depth);
    }
    let scope = |ancestor: &Ancestor| ancestor.class.as_ref().map(|class| class.scope);
    let is_repeat = |index: usize| {
        let others = if keep_last && index > 0 { &all[index + 1..] } else { &all[..index] };
        let is_first = index > 0 && scope(&all[0]) == scope(&all[index]);
        is_first
            || others.iter().any(|other| {
                scope(other) == scope(&all[index])
                    && (other.external, other.copied) == (all[index].external, all[index].copied)
            })
    };
    (0..all.len())
        .filter(|&index| !is_repeat(index))
        .take(MAX_ANCESTORS)
        .map(|index| all[index].clone())
        .collect()
}
