//! PHP: a file's namespace and imports alone say what a name means. Such a name is spelt out here,
//! from the root, and starts with a backslash.

use super::Extractor;
use super::lookup::Wanted;
use super::roles::Found;
use super::vocabulary::Slot;
use crate::Relative;
use crate::facts::{Expr, ExprId, Flags, Import, NameId, ScopeId, ScopeKind};
use crate::tree::Node;

const SEPARATOR: &str = "\\";

/// A name that an import gives, in one namespace, to a value or else to a type.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ImportedName<'t> {
    namespace: ScopeId,
    name: &'t str,
    is_value: bool,
}

impl<'t> Extractor<'_, 't> {
    /// The path is the `@source`, after the `@owner` of its group if it is in one.
    pub(super) fn declare_php_use(&mut self, node: Node<'t>, found: Found<'_, 't>) {
        let Some(source) = found.slot(Slot::Source) else { return };
        let parts = found.slot(Slot::Owner).into_iter().chain([source]);
        let segments: Vec<Node> = parts.flat_map(Node::named_leaves).collect();
        let Some(last) = segments.last() else { return };
        let path = segments.iter().map(|each| each.text()).collect::<Vec<_>>().join(SEPARATOR);
        let absolute = self.spell(&format!("{SEPARATOR}{path}"));
        let (alias, flags) = (found.slot(Slot::Alias), self.roles.flags(node));
        let imported = ImportedName {
            namespace: self.namespace_at(node),
            name: alias.unwrap_or(*last).text(),
            is_value: flags.contains(Flags::VALUE),
        };
        self.imported_names.insert(imported, absolute);
        let import = Import {
            specifier: self.spell(&path),
            item: None,
            alias: alias.map(|alias| self.intern(alias.text())),
            path: None,
            flags,
            line: self.lines.position(source.start()).line,
        };
        self.facts.imports.push(import);
        let name = self.intern(last.text());
        let expr = self.add(Expr::Free { name: absolute, scope: ScopeId::MODULE });
        self.import_sites.push((last.id, name, expr));
    }

    /// A bare name of a value that no import gives stays as it is: only the resolver can tell
    /// whether its namespace has one, or the root.
    pub(super) fn look_up_php_name(
        &mut self,
        text: &'t str,
        node: Node<'t>,
        wanted: Wanted,
    ) -> ExprId {
        let settings = &self.grammar.settings;
        if wanted == Wanted::Type
            && let Some(local) = self.type_in_scope(text, node)
        {
            return self.add(local);
        }
        let namespace = self.namespace_at(node);
        let (first, rest) = text.split_at(text.find(SEPARATOR).unwrap_or(text.len()));
        let is_value = wanted != Wanted::Type && rest.is_empty();
        let name_of = |id: Option<NameId>| id.map(|id| self.facts.name(id));
        let own = name_of(self.facts[namespace].name).map(|own| format!("{SEPARATOR}{own}"));
        let imported = self.imported_names.get(&ImportedName { namespace, name: first, is_value });
        let (spelt, scope) = match name_of(imported.copied()) {
            _ if first.is_empty() => (text.to_owned(), ScopeId::MODULE),
            Some(path) => (format!("{path}{rest}"), ScopeId::MODULE),
            None if is_value => (text.to_owned(), namespace),
            None if settings.relative_modules.get(first) == Some(&Relative::Own) => {
                (own.unwrap_or_default() + rest, ScopeId::MODULE)
            }
            None => (format!("{}{SEPARATOR}{text}", own.unwrap_or_default()), ScopeId::MODULE),
        };
        let name = self.spell(&spelt);
        self.add(Expr::Free { name, scope })
    }

    /// The class around the node, or a type parameter.
    fn type_in_scope(&self, text: &str, node: Node) -> Option<Expr> {
        if text == "self" {
            let class = self.enclosing(node, |kind| kind == ScopeKind::Class);
            return Some(class.map_or(Expr::Unknown, Expr::Scope));
        }
        let mut parameters =
            self.scopes_around(node).flat_map(|id| &self.facts[id].type_parameters);
        let found = parameters.find(|&&id| self.facts.name(self.facts[id].name) == text)?;
        Some(Expr::Bound([*found].into()))
    }

    pub(super) fn namespace_at(&self, node: Node) -> ScopeId {
        self.enclosing(node, |kind| kind == ScopeKind::Namespace).unwrap_or(ScopeId::MODULE)
    }
}
