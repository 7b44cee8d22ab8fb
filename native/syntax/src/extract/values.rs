//! Gives each binding its declared type and its value, once all names are declared.

use super::Extractor;
use super::vocabulary::{Slot, Statement};
use crate::facts::{
    Binding, BindingId, BindingKind, Context, Expr, ExprId, Flags, NameId, ScopeId, ScopeKind,
};
use crate::settings::Family;
use crate::tree::{Node, NodeId};

pub(super) struct PendingValue<'t> {
    pub binding: BindingId,
    pub origin: Origin<'t>,
}

/// Where a target's value comes from.
#[derive(Clone, Default)]
pub(super) struct Origin<'t> {
    pub declared: Option<Node<'t>>,
    pub value: Option<Node<'t>>,
    /// A parameter that is being destructured.
    pub whole: Option<BindingId>,
    pub via: Option<&'t str>,
    pub path: Vec<Access>,
    /// How many patterns lie around the target.
    pub depth: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Access {
    Element(u32),
    Member(NameId),
    /// The same value, where a pattern has shown it to be of this struct or variant.
    Matched(NodeId),
    Unknown,
}

impl<'t> Extractor<'_, 't> {
    pub(super) fn lower_bindings(&mut self) {
        for PendingValue { binding: id, origin } in std::mem::take(&mut self.pending) {
            let home = self.facts[self.facts[id].scope].kind;
            let may_be_tag = self.grammar.settings.separate_type_names
                && (home == ScopeKind::Class
                    || home == ScopeKind::Object && origin.value.is_none());
            let lower = if may_be_tag { Self::lower_keeping_text } else { Self::lower };
            let mut declared = origin.declared.map(|node| lower(self, node));
            let mut value = origin.value.map(|node| lower(self, node));
            if let Some(whole) = origin.whole {
                value = Some(self.add(Expr::Bound([whole].into())));
            }
            value = value.map(|value| self.call_methods(value, origin.via));
            if !origin.path.is_empty() {
                let whole =
                    declared.take().map(|declared| self.add(Expr::Cast(declared))).or(value);
                value = whole.map(|whole| {
                    origin.path.iter().fold(whole, |part, access| self.access(part, *access))
                });
            } else if let Some(node) = origin.value {
                let Binding { scope, name, .. } = self.facts[id];
                let in_object = self.facts[scope].kind == ScopeKind::Object;
                let as_property = in_object.then_some(Context::Property { object: scope, name });
                if let Some(context) = declared.map(Context::Declared).or(as_property) {
                    self.set_context(node, context);
                }
                self.declared_types.extend(declared.map(|declared| (node.id, declared)));
            }
            let Binding { kind, scope, name, .. } = self.facts[id];
            let redeclares = self.family == Family::Python && kind == BindingKind::Variable;
            if declared.is_none() && (redeclares || self.sites[id.0 as usize].reassigns) {
                declared = self.first_declared_type(scope, name);
            }
            if self.facts[id].flags.contains(Flags::RECEIVER) && declared.is_none() {
                value = Some(self.add(Expr::This(self.facts[id].scope)));
            }
            (self.facts[id].declared, self.facts[id].value) = (declared, value);
        }
        self.note_assigned_contexts();
    }

    fn first_declared_type(&self, scope: ScopeId, name: NameId) -> Option<ExprId> {
        self.visible.get(&(scope, name))?.iter().find_map(|&id| self.facts[id].declared)
    }

    /// A function that is assigned to a typed member takes its parameters' types from it.
    fn note_assigned_contexts(&mut self) {
        for (_, statement, found) in self.roles.statements() {
            let (Some(target), Some(value)) = (found.slot(Slot::Target), found.slot(Slot::Value))
            else {
                continue;
            };
            if statement == Statement::Assign
                && self.opened_by(self.roles.unwrapped(value)).is_some()
            {
                let target = self.lower(target);
                self.set_context(value, Context::Assigned(target));
            }
        }
    }

    fn access(&mut self, value: ExprId, access: Access) -> ExprId {
        let expr = match access {
            Access::Element(index) => Expr::Unpack { value, index },
            Access::Member(name) => Expr::Member { object: value, name },
            Access::Matched(ty) => Expr::Narrowed { value, to: self.lower(self.root.at(ty)) },
            Access::Unknown => Expr::Unknown,
        };
        self.add(expr)
    }
}
