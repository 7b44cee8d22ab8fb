//! Finding a member of a type, through its bases.

use shadowgraph_syntax::facts::{BindingId, BindingKind, Flags, ScopeId, ScopeKind};
use shadowgraph_syntax::{Family, Inheritance};

use super::lineage::Ancestor;
use super::names::Meaning;
use super::provides::members_key;
use super::ty::{Applied, Env, In, Slot, Ty};
use super::{Mode, Resolver, namespaces};
use crate::{FileId, families};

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
        if !self.family.resolves_whole_calls() {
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
            _ if let Some(found) = families::member(self, ty, name, mode) => found,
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
        let after = if let Side::After(after) = side { Some(after) } else { None };
        let found = families::class_member(self, class, receiver, after, name, mode)
            .unwrap_or_else(|| self.nearest_member(class, receiver, side, name));
        match namespaces::has_twin(self, class.scope) && class.scope.file != self.origin {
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
            let found = families::member_as_read(self, Meaning::Bindings { ids, env, exact });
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
                self.family == Family::Python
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
            self.get(class).parent == Some(ScopeId::MODULE) && self.family != Family::TypeScript;
        let namespace = self.rules.namespace(self.lookup.path(class.file), self.facts(class.file));
        let files = match namespace {
            Some(namespace) if is_shared => {
                self.visible_providers(members_key(self.lookup.family(), &namespace, owner))
            }
            Some(_) if self.family != Family::TypeScript => Vec::new(),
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
}
