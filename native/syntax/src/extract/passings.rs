//! Lists the calls whose arguments may say what a parameter without a declared type holds.

use std::collections::BTreeMap;

use super::Extractor;
use super::roles::Found;
use super::vocabulary::{ExprRole, Slot, Statement};
use crate::facts::{Expr, ExprId, Passings};
use crate::tree::Node;

/// The first calls of a name in a file say as much as all of them would.
const MAX_CALLS: usize = 8;

impl<'t> Extractor<'_, 't> {
    pub(super) fn list_passings(&mut self) {
        let mut by_name: BTreeMap<String, Vec<ExprId>> = BTreeMap::new();
        for (node, statement, found) in self.roles.statements() {
            let call =
                (statement == Statement::Passes).then(|| self.passing(node, found)).flatten();
            let Some((name, call)) = call else { continue };
            let calls = by_name.entry(name).or_default();
            calls.extend((calls.len() < MAX_CALLS && !calls.contains(&call)).then_some(call));
        }
        for (name, calls) in by_name {
            let name = self.spell(&name);
            self.facts.passings.push(Passings { name, calls, hash: 0 });
        }
    }

    fn passing(&mut self, node: Node<'t>, found: Found<'_, 't>) -> Option<(String, ExprId)> {
        let (role, written) = self.roles.expr(node)?;
        let own = found.slot(Slot::Arguments).is_some();
        let arguments = if own { found.arguments() } else { written.arguments() };
        if !arguments.iter().any(|argument| self.may_be_own_value(*argument)) {
            return None;
        }
        let callee = match written.slot(Slot::Callee) {
            Some(callee) => self.lower(callee),
            None if role == ExprRole::Call => self.callee_named(node, written)?,
            // `super`, with arguments.
            None => self.lower(node),
        };
        let name = self.called_name(callee)?.to_owned();
        let arguments = self.lower_all(arguments);
        Some((
            name,
            self.add(match role {
                ExprRole::New => Expr::New { class: callee, arguments },
                _ => Expr::Call { callee, arguments },
            }),
        ))
    }

    fn may_be_own_value(&self, argument: Node<'t>) -> bool {
        match self.roles.expr(self.roles.unwrapped(argument)) {
            Some((ExprRole::Keyword, found)) => {
                found.slot(Slot::Value).is_some_and(|value| self.may_be_own_value(value))
            }
            Some((ExprRole::Builtin, found)) => {
                found.arguments().into_iter().take(1).any(|it| self.may_be_own_value(it))
            }
            Some((role, _)) => {
                !matches!(role, ExprRole::Text | ExprRole::Nothing | ExprRole::Unknown)
            }
            None => self.opened_by(argument).is_some(),
        }
    }

    fn called_name(&self, callee: ExprId) -> Option<&str> {
        let settings = &self.grammar.settings;
        let name = self.facts.written_name(callee);
        match self.facts[callee] {
            Expr::Super { .. } => settings.constructors.first().map(String::as_str),
            Expr::Member { object, .. } if name == settings.construct_method.as_deref() => {
                self.facts.written_name(object).or(name)
            }
            Expr::Free { .. } if settings.builtins.iter().any(|it| Some(it.as_str()) == name) => {
                None
            }
            _ => name,
        }
    }
}
