//! Methods that an annotation writes for a field. Each is kept as a field that can only be called.

use super::Extractor;
use super::bindings::BindingSite;
use super::roles::Found;
use super::vocabulary::Slot;
use crate::facts::{BindingKind, Expr, Flags, ScopeKind};
use crate::tree::Node;

impl<'t> Extractor<'_, 't> {
    pub(super) fn declare_derived_methods(&mut self, node: Node<'t>, found: Found<'_, 't>) {
        let mut imported = self.facts.imports.iter().map(|it| self.facts.name(it.specifier));
        let is_imported = |library| imported.any(|it| it.split('.').next() == Some(library));
        let field =
            found.slot(Slot::Name).filter(|_| found.property("needs").is_none_or(is_imported));
        let Some(field) = field else { return };
        let Some(class) = self.enclosing(field, |kind| kind == ScopeKind::Class) else { return };
        let mut letters = field.text().chars();
        let capital: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        for (property, ty) in [("name", found.slot(Slot::Type)), ("chained", None)] {
            for template in found.property(property).into_iter().flat_map(str::split_whitespace) {
                let name = self.spell(&template.replace('*', &capital).replace('=', field.text()));
                let site = BindingSite { node, from: 0, value: None, reassigns: false };
                let id = self.bind(BindingKind::Variable, name, class, site);
                self.facts[id].flags = Flags::DERIVED;
                match ty {
                    Some(ty) => self.await_value(id, Some(ty), None),
                    None => self.facts[id].declared = Some(self.add(Expr::This(class))),
                }
            }
        }
    }
}
