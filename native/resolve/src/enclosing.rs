//! Bare names that mean a member of a class or namespace around them.

use shadowgraph_syntax::facts::{BindingKind, ExprId, ScopeId, ScopeKind};

use crate::names::Meaning;
use crate::namespaces::outwards;
use crate::ty::{In, Ty};
use crate::{FileId, Mode, Module, Resolver};

impl<'a> Resolver<'a> {
    /// Empty if nothing from `scope` outwards has the name, which leaves imports and the prelude.
    pub(crate) fn enclosing_member(
        &mut self,
        scope: In<ScopeId>,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let facts = self.facts(scope.file);
        let mut may_be_inherited = false;
        for id in std::iter::successors(Some(scope.id), |&id| facts[id].parent) {
            let found = match (facts[id].kind, facts[id].owner) {
                (ScopeKind::Class, Some(owner)) if self.settings.linked_declarations => {
                    match self.member(&Ty::Receiver(scope.with(id)), name, mode) {
                        own if own.iter().any(|each| matches!(each, Meaning::Bindings { .. })) => {
                            own
                        }
                        _ => self.owner_member(scope.with(owner), name, mode),
                    }
                }
                (ScopeKind::Class, _) => self.member(&Ty::Receiver(scope.with(id)), name, mode),
                (ScopeKind::Function, Some(owner)) => {
                    self.owner_member(scope.with(owner), name, mode)
                }
                (ScopeKind::Module | ScopeKind::Namespace, _) => {
                    self.surrounding_member(scope.with(id), name, mode)
                }
                _ => continue,
            };
            let is_class = !matches!(facts[id].kind, ScopeKind::Module | ScopeKind::Namespace);
            if is_class && found.iter().all(|each| matches!(each, Meaning::Value(_))) {
                may_be_inherited |= !found.is_empty();
            } else if may_be_inherited && mode == Mode::Callee && self.rules.is_library_method(name)
            {
                // A base from a library, which we cannot see into, was nearer.
                return found.into_iter().map(Meaning::doubted).collect();
            } else if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// A method that is written outside its class sees that class, and those around it.
    fn owner_member(&mut self, owner: In<ExprId>, name: &'a str, mode: Mode) -> Vec<Meaning> {
        match self.named_type(owner) {
            Ty::Instance(class) => {
                self.deeper(|this| this.enclosing_member(class.scope, name, mode))
            }
            Ty::Module(Module::Namespace(namespace)) => {
                let mut found =
                    outwards(&namespace).map(|each| self.qualified_member(each, name, mode));
                found.find(|found| !found.is_empty()).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn surrounding_member(
        &mut self,
        scope: In<ScopeId>,
        name: &'a str,
        mode: Mode,
    ) -> Vec<Meaning> {
        let facts = self.facts(scope.file);
        let mut own: Vec<_> =
            facts.members_named(scope.id, name).iter().map(|&id| scope.with(id)).collect();
        own.retain(|&id| !matches!(self.get(id).kind, BindingKind::Detached { .. }));
        if self.settings.linked_declarations && scope.file != FileId::PRELUDE {
            return self.member_of_namespaces_at(scope, name, mode);
        }
        if !self.is_in_namespaces(scope.file) {
            return self.follow_aliases(own, mode);
        }
        own.retain(|&id| self.get(id).kind == BindingKind::Alias);
        match self.follow_aliases(own, mode) {
            imported if imported.is_empty() => self.member_of_namespaces_at(scope, name, mode),
            imported => imported,
        }
    }
}
