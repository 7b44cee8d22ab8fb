//! Ruby: only local variables are looked up in the file.
//!
//! A free name is a constant, unless it is called: then it is a method of the receiver. A member is
//! a method if it is called, a field if its object is `this`, and otherwise a constant.

use std::cmp::Reverse;

use super::Extractor;
use super::bindings::BindingSite;
use super::lookup::Wanted;
use super::targets::Binder;
use super::values::{Origin, PendingValue};
use super::vocabulary::Statement;
use crate::facts::{
    BaseKind, BindingId, BindingKind, Expr, ExprId, Flags, NameId, ScopeId, ScopeKind,
};
use crate::tree::Node;

/// A variable that a loop assigns more often than this is not worth following.
const MAX_LATER_ASSIGNMENTS: usize = 8;

impl<'t> Extractor<'_, 't> {
    pub(super) fn look_up_ruby_name(
        &mut self,
        text: &'t str,
        node: Node<'t>,
        wanted: Wanted,
    ) -> ExprId {
        let scope = self.scope_running(node);
        if self.roles.flags(node).contains(Flags::INSTANCE) {
            let (object, name) = (self.add(Expr::This(scope)), self.field_name(text));
            let field = self.add(Expr::Member { object, name });
            return self.narrowed(field, text, node, 0);
        }
        let name =
            self.intern(if wanted == Wanted::Function { super::unquoted(node) } else { text });
        if wanted == Wanted::Type {
            let scope = self.scope_of_constant(node, name);
            return self.add(Expr::Free { name, scope });
        }
        let local = (wanted == Wanted::Value).then(|| self.local(name, node)).flatten();
        let Some(ids) = local else {
            let callee = self.add(Expr::Free { name, scope });
            if wanted == Wanted::Function {
                return callee;
            }
            let call = self.add(Expr::Call { callee, arguments: [].into() });
            return self.narrowed(call, text, node, 0);
        };
        let starts = ids.iter().map(|id| self.sites[id.0 as usize].from);
        let latest = starts.filter(|&from| from <= node.start()).max();
        let bound = self.add(Expr::Bound(ids.into()));
        self.narrowed(bound, text, node, latest.unwrap_or_default())
    }

    /// The scope in which a node is evaluated. A class's header is evaluated outside it.
    pub(super) fn scope_running(&self, node: Node) -> ScopeId {
        self.scopes_running(node).next().unwrap_or(ScopeId::MODULE)
    }

    fn scopes_running(&self, node: Node<'_>) -> impl Iterator<Item = ScopeId> {
        self.scopes_around(node).filter(move |id| {
            self.facts[*id].kind != ScopeKind::Class
                || self.body(self.scope_nodes[id.0 as usize]).is_some_and(|it| it.contains(node))
        })
    }

    /// In `class Error < Error`, the base cannot be the class that is being declared.
    fn scope_of_constant(&self, node: Node, name: NameId) -> ScopeId {
        let own = self.scope_of[node.index()];
        let is_namesake = self.facts[own].name == Some(name) && self.scope_running(node) != own;
        let mut classes = self.scopes_running(node).filter(|&id| self.facts[id].name.is_some());
        classes.nth(usize::from(is_namesake)).unwrap_or(ScopeId::MODULE)
    }

    /// A field's name lacks its sigil, so that it is that of its accessors.
    fn field_name(&mut self, text: &'t str) -> NameId {
        self.intern(text.get(1..).unwrap_or(text))
    }

    /// The scopes whose variables a node sees: out to the first that is no closure.
    fn scopes_sharing_variables(&self, node: Node) -> Vec<ScopeId> {
        let mut scopes = Vec::new();
        for id in self.scopes_running(node) {
            scopes.push(id);
            let scope = &self.facts[id];
            let is_sealed = match scope.kind {
                ScopeKind::Function => !scope.flags.contains(Flags::LEXICAL_THIS),
                _ => scope.name.is_some() && scope.flags.contains(Flags::PARTIAL),
            };
            if is_sealed {
                break;
            }
        }
        scopes
    }

    /// A name is a variable from its first assignment on, whether or not that has run.
    fn variables_before(&self, scope: ScopeId, name: NameId, node: Node) -> Option<Vec<BindingId>> {
        let mut all = self.visible.get(&(scope, name))?.clone();
        all.retain(|&id| self.facts[id].kind != BindingKind::Declaration);
        let is_earlier = |id: &BindingId| self.sites[id.0 as usize].node.start() <= node.start();
        all.iter().any(is_earlier).then_some(all)
    }

    /// The assignments whose value the variable may have, or None if the name is no variable.
    fn local(&self, name: NameId, node: Node<'t>) -> Option<Vec<BindingId>> {
        let scopes = self.scopes_sharing_variables(node);
        let (depth, all) = (scopes.iter().enumerate())
            .find_map(|(depth, &id)| Some((depth, self.variables_before(id, name, node)?)))?;
        let mut found = self.reaching(&all, scopes[depth], node, Wanted::Value, false);
        // A block or a loop can run again, after the assignments further down in it.
        if let Some(inner) = depth.checked_sub(1) {
            let repeated = self.scope_nodes[scopes[inner].0 as usize];
            let later = all.into_iter().filter(|id| {
                let site = &self.sites[id.0 as usize];
                site.from > node.start() && repeated.contains(site.node)
            });
            found.extend(later.take(MAX_LATER_ASSIGNMENTS));
        }
        Some(found)
    }

    /// An assignment declares its variable unless one is in reach; a parameter always does.
    pub(super) fn bind_ruby_name(
        &mut self,
        binder: Binder<'t>,
        target: Node<'t>,
        origin: Origin<'t>,
    ) {
        self.declares[target.index()] = true;
        let site =
            BindingSite { node: binder.node, from: binder.from, value: None, reassigns: false };
        let binding = if self.roles.flags(target).contains(Flags::INSTANCE) {
            let (name, (class, flags)) =
                (self.field_name(target.text()), self.home_of_field(target));
            let id = self.bind(BindingKind::Variable, name, class, site);
            self.facts[id].flags = flags;
            id
        } else {
            let name = self.intern(target.text());
            let scope = match binder.statement {
                Statement::Assign => self.home_of_variable(name, target),
                _ => binder.scope,
            };
            let id = self.bind(BindingKind::Variable, name, scope, site);
            self.expose(id);
            id
        };
        self.pending.push(PendingValue { binding, origin });
    }

    fn home_of_variable(&self, name: NameId, target: Node) -> ScopeId {
        let scopes = self.scopes_sharing_variables(target);
        let keeps_variables = |id: &&ScopeId| {
            let opener = self.roles.scope(self.scope_nodes[id.0 as usize]);
            opener.is_none_or(|(_, found)| found.property("hoist").is_none())
        };
        let declared = scopes.iter().find(|&&id| self.variables_before(id, name, target).is_some());
        *declared.or_else(|| scopes.iter().find(keeps_variables)).unwrap_or(&ScopeId::MODULE)
    }

    /// The class, and whether the field is the class's own rather than its instances'.
    fn home_of_field(&self, target: Node) -> (ScopeId, Flags) {
        let holds_fields = |id: &ScopeId| self.facts[*id].kind == ScopeKind::Class;
        let class = self.scopes_running(target).find(holds_fields).unwrap_or(ScopeId::MODULE);
        let inner = self.scopes_running(target).take_while(|&id| id != class);
        let is_static = match inner.last() {
            Some(member) => {
                self.facts[member].flags.intersects(Flags::STATIC | Flags::CLASS_RECEIVER)
            }
            None => class != ScopeId::MODULE,
        };
        (class, if is_static { Flags::INSTANCE | Flags::STATIC } else { Flags::INSTANCE })
    }

    /// Each takes precedence over those before it, but the first of one list over the others.
    pub(super) fn add_ruby_mixins(&mut self) {
        let mut mixins: Vec<_> =
            self.roles.statements().filter(|(_, it, _)| *it == Statement::Mixin).collect();
        mixins.sort_by_key(|(node, ..)| (node.parent().map(|list| list.id), Reverse(node.id)));
        for (node, _, found) in mixins {
            let is_hook = found.property("hoist").is_some();
            let is_holder = |id: &ScopeId| !is_hook || self.facts[*id].kind == ScopeKind::Class;
            let holder = self.scopes_running(node).find(is_holder).unwrap_or(ScopeId::MODULE);
            let flags = self.roles.flags(node);
            let kind = match () {
                _ if flags.contains(Flags::EXTENSION) => BaseKind::ForIncluders,
                _ if flags.contains(Flags::STATIC) => BaseKind::ForClass,
                _ if flags.contains(Flags::OVERRIDE) => BaseKind::Prepended,
                _ => BaseKind::Implements,
            };
            let mixin = self.lower(node);
            self.facts[holder].bases.push((mixin, kind));
        }
    }
}
