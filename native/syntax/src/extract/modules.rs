//! Imports and exports.

use super::bindings::BindingSite;
use super::roles::Found;
use super::vocabulary::{ExprRole, Slot, Statement};
use super::{Extractor, unquoted};
use crate::facts::{BindingKind, Expr, ExprId, Flags, Import, ImportId};
use crate::tree::Node;

impl<'t> Extractor<'_, 't> {
    /// The `@alias` is bound to the `@item` of `@source`, or with no item to the module itself.
    pub(super) fn declare_import(&mut self, node: Node<'t>, found: Found<'_, 't>) {
        let Some(source) = found.slot(Slot::Source) else { return };
        let (item_node, alias) = (found.slot(Slot::Item), found.slot(Slot::Alias));
        let item = item_node.map(unquoted).or(found.property("item"));
        let renamed = alias.filter(|alias| {
            ![item_node, Some(source)].iter().flatten().any(|named| named.id == alias.id)
        });
        let flags = self.roles.flags(node);
        let value = self.import(source, item, renamed.map(unquoted), flags);
        if !flags.contains(Flags::IMPLIED) {
            let site = item_node.or(alias.filter(|_| item.is_some())).unwrap_or(source);
            let name = self.intern(unquoted(site));
            self.import_sites.push((site.id, name, value));
        }
        let Some(alias) = alias else { return };
        let name = self.intern(unquoted(alias));
        let site = BindingSite { node, from: node.end(), value: None, reassigns: false };
        let kind =
            if flags.contains(Flags::EXPORTED) { BindingKind::Export } else { BindingKind::Alias };
        let id = self.bind(kind, name, self.scope_of[node.index()], site);
        self.facts[id].value = Some(value);
        if kind == BindingKind::Alias {
            self.expose(id);
        }
    }

    pub(super) fn import(
        &mut self,
        source: Node<'t>,
        item: Option<&'t str>,
        alias: Option<&'t str>,
        flags: Flags,
    ) -> ExprId {
        let import = Import {
            specifier: self.intern(unquoted(source)),
            item: item.map(|item| self.intern(item)),
            alias: alias.map(|alias| self.intern(alias)),
            path: None,
            flags,
            line: self.lines.position(source.start()).line,
        };
        self.facts.imports.push(import);
        self.add(Expr::Import(ImportId(self.facts.imports.len() as u32 - 1)))
    }

    pub(super) fn list_public_names(&mut self) {
        let listed =
            self.roles.statements().filter(|(_, statement, _)| *statement == Statement::Public);
        let literal = |node| {
            matches!(self.roles.expr(node), Some((ExprRole::Text, _))).then(|| unquoted(node))
        };
        let names: Option<Vec<&str>> = listed.map(|(node, ..)| literal(node)).collect();
        self.facts.public_names =
            names.into_iter().flatten().map(|name| self.intern(name)).collect();
    }

    /// Offers the `@value` to other modules as `@alias`, or under the name that the pattern sets.
    pub(super) fn declare_export(&mut self, node: Node<'t>, found: Found<'_, 't>) {
        let name = found.slot(Slot::Alias).map(unquoted).or(found.property("name"));
        let Some(value) = found.slot(Slot::Value) else { return };
        let name = self.intern(name.unwrap_or(value.text()));
        let scope = self.namespace_at(node);
        let site = BindingSite { node, from: node.end(), value: None, reassigns: false };
        let id = self.bind(BindingKind::Export, name, scope, site);
        self.await_value(id, None, Some(value));
    }
}
