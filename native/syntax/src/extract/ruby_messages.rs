//! Ruby: lists the uses of names, which are constants and calls of methods.

use rustc_hash::FxHashMap;

use super::vocabulary::{ExprRole, Slot, Statement, Trait};
use super::{Extractor, unquoted};
use crate::facts::{Expr, ExprId, Flags, Reference, Usage};
use crate::symbol::SymbolKind;
use crate::tree::{Node, NodeId};

impl<'t> Extractor<'_, 't> {
    pub(super) fn list_ruby_messages(&mut self) {
        let mut usages: FxHashMap<NodeId, Usage> = FxHashMap::default();
        for (node, statement, found) in self.roles.statements() {
            usages.extend(match statement {
                Statement::Extends => Some((node.id, Usage::Extends)),
                Statement::Mixin if !self.declares[node.index()] => {
                    Some((node.id, Usage::Implements))
                }
                // A suite can be named after the class that it tests.
                Statement::Symbol(SymbolKind::Test) => {
                    found.slot(Slot::Name).map(|title| (title.id, Usage::Value))
                }
                _ => None,
            });
        }
        let mut sites: Vec<(Node, ExprId, Usage)> = Vec::new();
        for node in self.root.descendants() {
            let Some((role, found)) = self.roles.expr(node) else { continue };
            let is_use = !self.declares[node.index()] && !self.roles.is(node, Trait::Label);
            let (usage, name) = (usages.get(&node.id).copied(), found.slot(Slot::Name));
            match (role, name) {
                (ExprRole::Name, _) if is_use => {
                    let value = self.lower(node);
                    sites.extend(self.callee_of(value).map(|callee| (node, callee, Usage::Call)));
                }
                (ExprRole::TypeName | ExprRole::TypeMember, _) if is_use || usage.is_some() => {
                    let usage = usage.unwrap_or(Usage::Value);
                    sites.push((name.unwrap_or(node), self.lower(node), usage));
                }
                (ExprRole::Method, Some(name)) => {
                    sites.push((name, self.lower(node), Usage::Value))
                }
                (ExprRole::Super, _) => sites.push((node, self.lower(node), Usage::Call)),
                (ExprRole::Call, Some(name)) => {
                    let Some(callee) = self.method_named(found) else { continue };
                    let flags = self.roles.flags(node);
                    if flags.contains(Flags::GETTER) || !flags.contains(Flags::SETTER) {
                        sites.push((name, callee, Usage::Call));
                    }
                    if flags.contains(Flags::SETTER) {
                        sites.extend(self.setter_of(callee).map(|it| (name, it, Usage::Call)));
                    }
                }
                _ => {}
            }
        }
        let imports = self.import_sites.iter();
        sites.extend(imports.map(|&(id, _, import)| (self.root.at(id), import, Usage::Import)));
        sites.sort_by_key(|(node, ..)| node.id);
        let owners = self.symbol_of_each_node();
        let references = sites.into_iter().map(|(node, expr, usage)| Reference {
            expr,
            name: self.intern(unquoted(node)),
            usage,
            whole: None,
            within: owners[node.index()],
            at: self.lines.position(node.start()),
        });
        self.facts.references = references.collect();
    }

    /// If a bare name turned out to be a call.
    fn callee_of(&self, mut value: ExprId) -> Option<ExprId> {
        loop {
            value = match &self.facts[value] {
                Expr::Call { callee, .. } => return Some(*callee),
                Expr::Narrowed { value, .. } | Expr::Excluded { value, .. } => *value,
                Expr::Union(cases) => *cases.first()?,
                _ => return None,
            };
        }
    }

    fn setter_of(&mut self, getter: ExprId) -> Option<ExprId> {
        let Expr::Member { object, name } = self.facts[getter] else { return None };
        let setter = format!("{}=", self.facts.name(name));
        let name = self.spell(&setter);
        Some(self.add(Expr::Member { object, name }))
    }
}
