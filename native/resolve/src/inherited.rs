//! The members of a class where methods can be overloaded, and can share their names with fields.

use shadowgraph_syntax::Overloading;
use shadowgraph_syntax::facts::{BindingId, BindingKind, Flags, ScopeId, ScopeKind};

use crate::lineage::Ancestor;
use crate::names::Meaning;
use crate::ty::{Applied, Env, In, Ty};
use crate::{FileId, Mode, Resolver};

impl<'a> Resolver<'a> {
    /// For a callee, the overloads of each class, nearest first. A library's base adds a last
    /// meaning, since it may have any member. With `after`, only the bases of that class count.
    pub(crate) fn overloaded_member(
        &mut self,
        class: &Applied,
        receiver: &Ty,
        after: Option<In<ScopeId>>,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        // A class's own bases may mention its nested types, so those must be found without them.
        if after.is_none() && mode != Mode::Callee {
            let own = self.members_for(class.scope, name, mode);
            if let Some(&first) = own.first() {
                let holder = Applied { scope: class.scope, env: Env::default() };
                let env = self.member_env(&holder, &class.env, receiver, first);
                return vec![Meaning::Bindings { ids: own, env, exact: true }];
            }
        }
        let ancestors = self.searched_ancestors(class.scope, after, name);
        let is_interface = self.get(class.scope).flags.contains(Flags::INTERFACE);
        let (mut found, mut is_open, mut last_depth) = (Vec::new(), false, None);
        for ancestor in &ancestors {
            let hides = mode != Mode::Callee || self.settings.overloading == Overloading::Hiding;
            if hides && last_depth.is_some_and(|depth| depth != ancestor.depth) {
                break;
            }
            let Some(holder) = &ancestor.class else {
                is_open = true;
                continue;
            };
            let ids = self.members_for(holder.scope, name, mode);
            let Some(&first) = ids.first() else { continue };
            // The library's class may be what implements an interface's method.
            let exact = !is_open || is_interface || mode != Mode::Callee;
            let env = self.member_env(holder, &class.env, receiver, first);
            found.push(Meaning::Bindings { ids, env, exact });
            // `using Base::name;` brings the hidden ones back.
            let facts = self.facts(holder.scope.file);
            let mut named = facts.members_named(holder.scope.id, name).iter();
            last_depth =
                named.all(|&id| facts[id].kind != BindingKind::Alias).then_some(ancestor.depth);
            if mode != Mode::Callee {
                break;
            }
        }
        let is_sketched = |ancestor: &Ancestor| {
            ancestor.class.as_ref().is_some_and(|class| {
                class.scope.file == FileId::PRELUDE
                    && !self.is_builtin(class.scope, &self.settings.root_type)
                    && !self.get(class.scope).flags.contains(Flags::INTERFACE)
            })
        };
        let may_have_more = match found.is_empty() {
            true => {
                is_open || class.scope.file == FileId::PRELUDE || ancestors.iter().any(is_sketched)
            }
            false => mode == Mode::Callee && (is_open || ancestors.iter().any(is_sketched)),
        };
        found.extend(may_have_more.then_some(Meaning::Value(Ty::External(None))));
        found
    }

    fn searched_ancestors(
        &mut self,
        class: In<ScopeId>,
        after: Option<In<ScopeId>>,
        name: &str,
    ) -> Vec<Ancestor> {
        let mut all = self.lineage(class).to_vec();
        let is = |ancestor: &Ancestor, class| ancestor.class.as_ref().map(|it| it.scope) == class;
        if let Some(last) = all.iter().position(|each| after.is_some() && is(each, after)) {
            all.drain(..=last);
            all.retain(|ancestor| ancestor.depth > 0);
        }
        if self.settings.constructors.iter().any(|constructor| constructor == name) {
            // Constructors are not inherited.
            let first = all.first().and_then(|first| first.class.as_ref()).map(|it| it.scope);
            let parts = first.map_or_else(Vec::new, |first| self.other_parts(first));
            all.retain(|each| {
                first.is_some() && is(each, first)
                    || parts.iter().any(|it| is(each, Some(it.scope)))
            });
        } else if let Some(Ty::Instance(root)) = self.root_type()
            && !all.iter().any(|each| is(each, Some(root.scope)))
        {
            all.push(Ancestor::of(root, u32::MAX));
        }
        all
    }

    pub(crate) fn root_type(&mut self) -> Option<Ty> {
        let settings = self.settings;
        Some(self.builtin(settings.root_type.as_ref()?, Vec::new()))
    }

    /// Of one class's members of that name, those that a use in this mode can mean.
    fn members_for(&mut self, class: In<ScopeId>, name: &str, mode: Mode) -> Vec<In<BindingId>> {
        let all = match self.settings.linked_declarations {
            true => self.included_members(class, name),
            false => self.own_members(class, name),
        };
        let is_named = |this: &Self, id| {
            !this.get::<BindingId>(id).flags.contains(Flags::EXPLICIT)
                || this.settings.overloading != Overloading::Nearest
        };
        let of_kind = |this: &Self, wanted: MemberKind| -> Vec<_> {
            all.iter()
                .copied()
                .filter(|&id| this.member_kind(id) == wanted && is_named(this, id))
                .collect()
        };
        let preferences: &[MemberKind] = match mode {
            Mode::Type => &[MemberKind::Type],
            Mode::Value if self.settings.separate_method_names => {
                &[MemberKind::Value, MemberKind::Type]
            }
            Mode::Value => &[MemberKind::Value, MemberKind::Type, MemberKind::Method],
            Mode::Callee if self.settings.separate_method_names => {
                &[MemberKind::Method, MemberKind::Value]
            }
            Mode::Callee => &[MemberKind::Method, MemberKind::Value, MemberKind::Type],
        };
        let mut each = preferences.iter().map(|&wanted| of_kind(self, wanted));
        let mut found = each.find(|found| !found.is_empty()).unwrap_or_default();
        if mode == Mode::Callee {
            found.retain(|&id| self.member_kind(id) != MemberKind::Value || self.is_callable(id));
        }
        found
    }

    pub(crate) fn member_kind(&self, id: In<BindingId>) -> MemberKind {
        let binding = self.get(id);
        let is_type = binding.symbol.is_some_and(|symbol| self.get(id.with(symbol)).kind.is_type());
        match self.declared_scope(id).map(|scope| self.get(scope).kind) {
            None if is_type => MemberKind::Type,
            None => MemberKind::Value,
            Some(_) if binding.flags.contains(Flags::GETTER) => MemberKind::Value,
            Some(ScopeKind::Function) if !is_type => MemberKind::Method,
            Some(_) => MemberKind::Type,
        }
    }

    /// Whether calling a field or property by its name can mean it.
    fn is_callable(&mut self, id: In<BindingId>) -> bool {
        if self.settings.separate_method_names {
            return self.is_accessor_field(id);
        }
        match self.type_of_bindings(&[id], Mode::Value) {
            ty @ Ty::Instance(_) => !self.signatures(&ty).is_empty(),
            _ => true,
        }
    }

    /// A field that comes with a method of its name, as that of a record does.
    pub(crate) fn is_accessor_field(&self, id: In<BindingId>) -> bool {
        let binding = self.get(id);
        binding.kind == BindingKind::Variable && binding.flags.contains(Flags::GETTER)
    }

    /// The one method that a function must supply in order to stand for this interface.
    pub(crate) fn functional_method(&mut self, interface: &Applied) -> Option<Applied> {
        if !self.get(interface.scope).flags.contains(Flags::INTERFACE) {
            return None;
        }
        let root = match self.root_type() {
            Some(Ty::Instance(root)) => Some(root.scope),
            _ => None,
        };
        for holder in self.lineage(interface.scope).iter().flat_map(|ancestor| &ancestor.class) {
            let is_required = |id: &In<BindingId>| {
                let has_body = Flags::OPTIONAL | Flags::STATIC | Flags::PRIVATE;
                self.member_kind(*id) == MemberKind::Method
                    && !self.get(*id).flags.intersects(has_body)
                    && root.is_none_or(|root| {
                        self.own_members(root, self.binding_name(*id)).is_empty()
                    })
            };
            if let Some(method) = self.all_own_members(holder.scope).into_iter().find(is_required) {
                let receiver = Ty::Instance(interface.clone());
                let env = self.member_env(holder, &interface.env, &receiver, method);
                return Some(Applied { scope: self.declared_scope(method)?, env });
            }
        }
        None
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MemberKind {
    /// A field or a property.
    Value,
    Method,
    Type,
}
