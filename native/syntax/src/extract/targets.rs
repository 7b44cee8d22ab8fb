//! The left side of a binding: a name, a field, or a pattern that takes the value apart.

use super::bindings::BindingSite;
use super::declarations::DraftSymbol;
use super::roles::Found;
use super::values::{Access, Origin, PendingValue};
use super::vocabulary::{ExprRole, PatternRole, Slot, Statement, Trait};
use super::{Extractor, unquoted};
use crate::facts::{BindingId, BindingKind, Flags, ScopeId, ScopeKind};
use crate::settings::Family;
use crate::symbol::SymbolKind;
use crate::tree::Node;

/// Destructuring deeper than this binds nothing.
const MAX_PATTERN_DEPTH: usize = 16;

/// A statement that binds one or more targets.
#[derive(Clone, Copy)]
pub(super) struct Binder<'t> {
    pub node: Node<'t>,
    pub statement: Statement,
    pub scope: ScopeId,
    pub from: u32,
}

impl<'t> Extractor<'_, 't> {
    pub(super) fn bind_target(
        &mut self,
        binder: Binder<'t>,
        target: Node<'t>,
        mut origin: Origin<'t>,
    ) {
        let Some((role, found)) = self.roles.pattern(target) else { return };
        origin.depth += 1;
        if origin.depth > MAX_PATTERN_DEPTH {
            return;
        }
        let matched = found.slot(Slot::Type).filter(|_| self.family == Family::Rust);
        origin.path.extend(matched.map(|ty| Access::Matched(ty.id)));
        match role {
            PatternRole::Name if self.family == Family::Ruby => {
                return self.bind_ruby_name(binder, target, origin);
            }
            PatternRole::Name => return self.bind_name(binder, target, origin),
            PatternRole::Shorthand => {
                origin.path.push(Access::Member(self.intern(target.text())));
                return self.bind_name(binder, target, origin);
            }
            PatternRole::Field => return self.bind_field(binder, found, origin),
            PatternRole::Property => {
                let key = found.slot(Slot::Name).map(|name| self.intern(unquoted(name)));
                origin.path.push(key.map_or(Access::Unknown, Access::Member));
            }
            PatternRole::Rest => origin.path.push(Access::Unknown),
            PatternRole::Pointer | PatternRole::Function | PatternRole::Qualified => return,
            PatternRole::Same | PatternRole::Tuple | PatternRole::List => {}
        }
        if let Some(inner) = found.slot(Slot::Target) {
            return self.bind_target(binder, inner, origin);
        }
        // A list may share its node with a type or a value, and may have holes.
        let field = target.named_children().nth(usize::from(matched.is_some())).map(Node::field_id);
        let is_element = |child: &Node| child.is_named() && Some(child.field_id()) == field;
        let by_position = role == PatternRole::Tuple
            || role == PatternRole::List && target.children().filter(is_element).nth(1).is_some();
        let (mut index, mut after_rest) = (0, false);
        for child in target.children() {
            index += u32::from(child.text() == ",");
            if !is_element(&child) {
                continue;
            }
            let mut origin = origin.clone();
            if by_position {
                origin.path.push(if after_rest { Access::Unknown } else { Access::Element(index) });
            }
            after_rest |= matches!(self.roles.pattern(child), Some((PatternRole::Rest, _)));
            self.bind_target(binder, child, origin);
        }
    }

    fn bind_name(&mut self, binder: Binder<'t>, name_node: Node<'t>, origin: Origin<'t>) {
        let name = self.intern(unquoted(name_node));
        let reassigns = binder.statement == Statement::Assign
            || self.outer_names.contains(&(binder.scope, name));
        let mut scope = binder.scope;
        if reassigns {
            let mut around = self.scopes_around(name_node);
            let Some(home) = around.find(|&id| self.visible.contains_key(&(id, name))) else {
                return;
            };
            scope = home;
        }
        // An embedded field and a shorthand property use the name that they declare.
        let is_use = |source: Node| source.contains(name_node) && self.opened_by(source).is_none();
        self.declares[name_node.index()] =
            !reassigns && ![origin.declared, origin.value].into_iter().flatten().any(is_use);
        let site =
            BindingSite { node: binder.node, from: binder.from, value: origin.value, reassigns };
        let id = self.bind(BindingKind::Variable, name, scope, site);
        self.expose(id);
        if !reassigns {
            self.draft_variable(binder, name_node, id, &origin);
        }
        self.pending.push(PendingValue { binding: id, origin });
    }

    /// An assignment to a member of the receiver declares a field.
    fn bind_field(&mut self, binder: Binder<'t>, found: Found<'_, 't>, origin: Origin<'t>) {
        let Some(holder) = found.slot(Slot::Object).and_then(|it| self.fields_of(it)) else {
            return;
        };
        let Some(name) = self.prefixed_name(found) else { return };
        let site = BindingSite {
            node: binder.node,
            from: binder.from,
            value: origin.value,
            reassigns: false,
        };
        let id = self.bind(BindingKind::Variable, name, holder, site);
        self.facts[id].flags |= Flags::INSTANCE;
        self.pending.push(PendingValue { binding: id, origin });
    }

    /// If `object` is a receiver: its class, or the function that serves as one.
    fn fields_of(&self, object: Node<'t>) -> Option<ScopeId> {
        let method = match self.roles.expr(object)?.0 {
            ExprRole::This => self.receiver_scope(object)?,
            _ => self.scopes_around(object).find(|&id| {
                self.facts[id].parameters.first().is_some_and(|&first| {
                    let first = &self.facts[first];
                    first.flags.contains(Flags::RECEIVER)
                        && self.facts.name(first.name) == object.text()
                })
            })?,
        };
        let is_class =
            |id: &ScopeId| matches!(self.facts[*id].kind, ScopeKind::Class | ScopeKind::Object);
        Some(
            self.facts[method]
                .parent
                .filter(is_class)
                .filter(|_| !is_class(&method))
                .unwrap_or(method),
        )
    }

    /// A variable is a symbol at the top level, and anywhere if it names a function or class.
    fn draft_variable(
        &mut self,
        binder: Binder<'t>,
        name_node: Node<'t>,
        id: BindingId,
        origin: &Origin<'t>,
    ) {
        let value = origin.value.filter(|_| origin.path.is_empty() && origin.via.is_none());
        let opens = value.and_then(|value| self.opened_by(self.roles.unwrapped(value)));
        let at_top =
            matches!(self.facts[binder.scope].kind, ScopeKind::Module | ScopeKind::Namespace);
        let kind = match (opens.map(|scope| self.facts[scope].kind), binder.statement) {
            _ if self.roles.is(binder.node, Trait::Alias)
                || origin.value.is_some_and(|value| self.is_imported(value)) =>
            {
                return self.facts[id].kind = BindingKind::Alias;
            }
            _ if name_node.text() == "_" || opens == Some(binder.scope) => return,
            (Some(ScopeKind::Function), _) => SymbolKind::Function,
            (Some(ScopeKind::Class), _) => SymbolKind::Class,
            (_, Statement::Symbol(kind)) if at_top => kind,
            _ => return,
        };
        self.drafts.push(DraftSymbol {
            route: None,
            node: binder.node,
            name_node,
            kind,
            owner: None,
            opens,
            binding: Some(id),
        });
    }

    /// Whether it is `require("m")`, or a member of that.
    fn is_imported(&self, mut value: Node<'t>) -> bool {
        loop {
            value = self.roles.unwrapped(value);
            let inner = match self.roles.expr(value) {
                Some((ExprRole::Import, _)) => return true,
                Some((ExprRole::Member, found)) => found.slot(Slot::Object),
                Some((ExprRole::Await, found)) => found.operand(value),
                _ => None,
            };
            let Some(inner) = inner else { return false };
            value = inner;
        }
    }
}
