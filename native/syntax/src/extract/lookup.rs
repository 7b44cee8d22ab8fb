//! Which bindings can reach a use of a name.

use super::Extractor;
use super::vocabulary::{Slot, Trait};
use crate::facts::{
    BindingId, BindingKind, Expr, ExprId, Flags, NameId, Scope, ScopeId, ScopeKind,
};
use crate::settings::Family;
use crate::tree::Node;

/// With more candidates than this, the older ones add noise and cost, not knowledge.
const MAX_REACHING: usize = 8;
/// Overloads are many in places, and a call is matched against each.
const MAX_OVERLOADS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Value,
    Type,
    /// A value, but not a variable.
    Function,
    Either,
}

enum Reach {
    Always,
    Sometimes,
    Never,
}

impl<'t> Extractor<'_, 't> {
    /// The meaning of `text` at `node`.
    pub(super) fn look_up(&mut self, text: &'t str, node: Node<'t>, wanted: Wanted) -> ExprId {
        match self.family {
            Family::Kotlin => self.look_up_kotlin_name(text, node, wanted),
            Family::Ruby => self.look_up_ruby_name(text, node, wanted),
            _ => self.look_up_in_scopes(text, node, wanted),
        }
    }

    /// The type whose name ends with something that the use at `node` may leave out.
    pub(super) fn look_up_type_with_suffix(&mut self, node: Node<'t>, suffix: &str) -> ExprId {
        let name = self.spell(&format!("{}{suffix}", node.text()));
        let scope = self.scope_of_members(node, Wanted::Type);
        self.add(Expr::Free { name, scope })
    }

    pub(super) fn look_up_in_scopes(
        &mut self,
        text: &'t str,
        node: Node<'t>,
        wanted: Wanted,
    ) -> ExprId {
        let is_variable = self.family == Family::Php && text.starts_with('$');
        if self.family == Family::Php && !is_variable {
            return self.look_up_php_name(text, node, wanted);
        }
        let name = self.intern(text);
        let mut in_nested_function = false;
        let mut found = Vec::new();
        for scope in self.scopes_around(node) {
            if self.leaves_to_resolver(scope, name, wanted) {
                break;
            }
            if let Some(all) = self.visible.get(&(scope, name))
                && !self.is_in_else(node, scope)
            {
                found = self.reaching(all, scope, node, wanted, in_nested_function);
                if !found.is_empty() {
                    break;
                }
            }
            let Scope { kind, flags, .. } = self.facts[scope];
            // Only a closure sees the variables of the code around it.
            if is_variable && kind == ScopeKind::Function && !flags.contains(Flags::LEXICAL_THIS) {
                break;
            }
            in_nested_function |= kind == ScopeKind::Function && self.is_in_body(node, scope);
        }
        let latest = found
            .iter()
            .map(|id| self.sites[id.0 as usize].from)
            .filter(|&from| from <= node.start())
            .max();
        let expr = match found.is_empty() {
            true if is_variable => Expr::Bound([].into()),
            true => Expr::Free { name, scope: self.scope_of_members(node, wanted) },
            false => Expr::Bound(found.into()),
        };
        let expr = self.add(expr);
        self.narrowed(expr, text, node, latest.unwrap_or_default())
    }

    /// Where members are in scope, an inherited one may hide whatever a module or namespace has.
    fn leaves_to_resolver(&self, scope: ScopeId, name: NameId, wanted: Wanted) -> bool {
        let is_field = |id: &BindingId| self.facts[*id].kind == BindingKind::Variable;
        self.grammar.settings.members_in_scope
            && match self.facts[scope].kind {
                ScopeKind::Module | ScopeKind::Namespace => true,
                ScopeKind::Class if wanted == Wanted::Value => {
                    self.visible.get(&(scope, name)).is_some_and(|all| all.iter().any(is_field))
                }
                _ => false,
            }
    }

    /// The innermost scope whose members a name at `node` may mean.
    fn scope_of_members(&self, node: Node, wanted: Wanted) -> ScopeId {
        if self.family == Family::Rust {
            return self.item_scope(node);
        } else if self.family == Family::Kotlin {
            return self.kotlin_scope_at(node, wanted);
        }
        let has_them = |id: &ScopeId| {
            let opener = self.scope_nodes[id.0 as usize];
            match (self.facts[*id].kind, self.grammar.settings.members_in_scope) {
                (ScopeKind::Namespace, _) | (ScopeKind::Class, false) => true,
                // Its bases are named from outside.
                (ScopeKind::Class, true) => {
                    self.body(opener).is_none_or(|body| body.contains(node))
                }
                (ScopeKind::Function, true) => self
                    .scope_slot(opener, Slot::Owner)
                    .is_some_and(|owner| owner.end() <= node.start()),
                _ => false,
            }
        };
        self.scopes_around(node).find(has_them).unwrap_or(ScopeId::MODULE)
    }

    /// What a condition binds does not reach the `@else` of its scope.
    fn is_in_else(&self, node: Node, scope: ScopeId) -> bool {
        let otherwise = self.scope_slot(self.scope_nodes[scope.0 as usize], Slot::Else);
        otherwise.is_some_and(|otherwise| otherwise.contains(node))
    }

    /// Defaults and annotations belong to the scope around their function.
    fn is_in_body(&self, node: Node, function: ScopeId) -> bool {
        self.body(self.scope_nodes[function.0 as usize]).is_some_and(|body| body.contains(node))
    }

    pub(super) fn body(&self, scope_node: Node) -> Option<Node<'t>> {
        self.scope_slot(scope_node, Slot::Body)
    }

    pub(super) fn reaching(
        &self,
        all: &[BindingId],
        scope: ScopeId,
        at: Node,
        wanted: Wanted,
        deferred: bool,
    ) -> Vec<BindingId> {
        let settings = &self.grammar.settings;
        let kind = self.facts[scope].kind;
        let site = |id: BindingId| &self.sites[id.0 as usize];
        let fits = |id: &BindingId| {
            let binding = &self.facts[*id];
            let is_hidden_member = kind == ScopeKind::Class
                && (deferred || settings.members_in_scope)
                && binding.kind != BindingKind::TypeParameter;
            let names_it = wanted == Wanted::Either
                || !settings.separate_type_names
                || binding.flags.names(wanted == Wanted::Type);
            let is_unwanted_variable = (wanted == Wanted::Function
                || wanted == Wanted::Type && settings.separate_type_names)
                && matches!(binding.kind, BindingKind::Variable | BindingKind::Parameter);
            names_it && !is_hidden_member && !is_unwanted_variable
        };
        let (before, after) = all.split_at(all.partition_point(|&id| site(id).from <= at.start()));
        let sees_ahead =
            kind == ScopeKind::Module || settings.hoists_names && kind != ScopeKind::Class;
        if sees_ahead && (deferred || wanted != Wanted::Value) {
            // It runs later, when any of them may hold.
            return all.iter().copied().filter(fits).take(MAX_OVERLOADS).collect();
        }
        let mut found = Vec::new();
        let mut settled = false;
        for id in before.iter().rev().copied().filter(fits).take(MAX_OVERLOADS) {
            if self.facts[id].flags.contains(Flags::SIGNATURE) {
                found.push(id);
                continue;
            }
            match if settled || found.len() >= MAX_REACHING {
                break;
            } else {
                self.reach(site(id).node, at)
            } {
                Reach::Always => settled = true,
                Reach::Sometimes => {}
                Reach::Never => continue,
            }
            found.push(id);
        }
        found.reverse();
        if found.is_empty() && sees_ahead {
            // `x = f(x)` and `class A(A)` use an outer name, though a function may call itself.
            let is_usable = |id: &BindingId| {
                let binding = &self.facts[*id];
                let defining = if binding.kind == BindingKind::Declaration {
                    Some(site(*id).node)
                } else {
                    site(*id).value
                };
                let is_own_header = defining.is_some_and(|node| {
                    node.contains(at) && !self.body(node).is_some_and(|body| body.contains(at))
                });
                binding.kind != BindingKind::Parameter && !is_own_header
            };
            found.extend(
                after
                    .iter()
                    .chain(before)
                    .copied()
                    .filter(fits)
                    .filter(is_usable)
                    .take(MAX_OVERLOADS),
            );
        }
        found
    }

    /// Whether control passes from a binding to a later use.
    fn reach(&self, binding: Node, at: Node) -> Reach {
        let mut reach = Reach::Always;
        for node in std::iter::once(binding)
            .chain(binding.ancestors())
            .take_while(|node| !node.contains(at))
        {
            if self.roles.is(node, Trait::Conditional) {
                let is_other_branch = node.parent().is_some_and(|parent| {
                    self.roles.is(parent, Trait::Choice) && parent.contains(at)
                });
                if is_other_branch || self.exits(node) {
                    return Reach::Never;
                }
                reach = Reach::Sometimes;
            }
        }
        reach
    }

    /// Whether a statement, or the last one of a block, leaves for good.
    pub(super) fn exits(&self, node: Node) -> bool {
        let is_exit = |node: Node| self.roles.is(node, Trait::Exit);
        is_exit(node) || node.named_children().last().is_some_and(is_exit)
    }
}
