//! The type that an expression leaves to its context, as `.init()` and `new()` do.

use super::Extractor;
use super::roles::Found;
use super::vocabulary::{ExprRole, Slot, Statement};
use crate::facts::{Expr, ExprId, Flags, ScopeKind};
use crate::tree::Node;

/// How far a chain of members is followed to find where it stands.
const MAX_CLIMB: usize = 64;

impl<'t> Extractor<'_, 't> {
    /// A value of the type that is expected of the expression which starts with `node`. With the
    /// flag `static`, that type itself.
    pub(super) fn expected_by_context(&mut self, node: Node<'t>) -> ExprId {
        let mut methods = Vec::new();
        let whole =
            self.expected_value(node, &mut methods).unwrap_or_else(|| self.add(Expr::Unknown));
        let value =
            methods.into_iter().rfold(whole, |list, method| self.call_methods(list, Some(method)));
        match self.roles.flags(node).contains(Flags::STATIC) {
            true => self.add(Expr::ClassOf(value)),
            false => value,
        }
    }

    /// Also lists, from the innermost, how to get an item of each list on the way.
    fn expected_value(
        &mut self,
        mut inner: Node<'t>,
        methods: &mut Vec<&'t str>,
    ) -> Option<ExprId> {
        let roles = self.roles;
        for outer in inner.ancestors().take(MAX_CLIMB) {
            if let Some(found) = roles.statement_at(inner, Statement::Expects) {
                return self.stated_value(inner, found);
            }
            let Some((role, found)) = roles.expr(outer) else { continue };
            let is_inner = move |node: Node| node.id == inner.id;
            match role {
                ExprRole::Call
                    if let Some(index) = found.arguments().into_iter().position(is_inner) =>
                {
                    return self.expected_argument(outer, found, index);
                }
                ExprRole::Builtin => {
                    methods.push(found.property("through")?);
                }
                ExprRole::Call | ExprRole::Member | ExprRole::List => {}
                ExprRole::New if found.slot(Slot::Callee).is_some_and(is_inner) => {}
                ExprRole::Union if found.arguments().into_iter().any(is_inner) => {}
                ExprRole::Same | ExprRole::Keyword
                    if found.operand(outer).is_some_and(is_inner) => {}
                _ => return None,
            }
            inner = outer;
        }
        None
    }

    fn stated_value(&mut self, node: Node<'t>, found: Found<'_, 't>) -> Option<ExprId> {
        let expr = match (found.slot(Slot::Type), found.slot(Slot::Subject)) {
            (Some(ty), _) => Expr::Cast(self.lower(ty)),
            (_, Some(subject)) => return Some(self.lower(subject)),
            _ => {
                let function = self.enclosing(node, |kind| kind == ScopeKind::Function)?;
                Expr::Call { callee: self.add(Expr::Scope(function)), arguments: [].into() }
            }
        };
        Some(self.add(expr))
    }

    /// The call itself would hold the very expression that is being lowered. So this refers to a
    /// copy, which from that argument on has only the labels and the closures.
    fn expected_argument(
        &mut self,
        call: Node<'t>,
        found: Found<'_, 't>,
        index: usize,
    ) -> Option<ExprId> {
        let callee = match found.slot(Slot::Callee) {
            Some(callee) => self.lower(callee),
            None => self.callee_named(call, found)?,
        };
        let (unknown, mut arguments) = (self.add(Expr::Unknown), Vec::new());
        for (at, argument) in found.arguments().into_iter().enumerate().take(MAX_CLIMB) {
            arguments.push(match self.roles.expr(argument) {
                _ if at < index || self.opened_by(argument).is_some() => self.lower(argument),
                Some((ExprRole::Keyword, keyword)) => {
                    let name = self.prefixed_name(keyword)?;
                    self.add(Expr::Keyword { name, value: unknown })
                }
                _ => unknown,
            });
        }
        let call = self.add(Expr::Call { callee, arguments: arguments.into() });
        Some(self.add(Expr::Received { call, index: index as u32 }))
    }
}
