//! Swift: the names of an extension's members.

use super::Extractor;
use super::declarations::DraftSymbol;
use super::vocabulary::Slot;

impl<'t> Extractor<'_, 't> {
    /// The members of `extension Cart.Line<Tax>` are named as if they stood in `Cart.Line`.
    pub(super) fn extension_qualifier(&self, draft: &DraftSymbol<'t>) -> Option<String> {
        let extension = self.scope_nodes[self.facts[draft.binding?].scope.0 as usize];
        let owner = self
            .scope_slot(extension, Slot::Owner)
            .filter(|_| self.block_owner(draft).is_some())?;
        if let Some(name) = self.roles.expr(owner).and_then(|(_, found)| found.property("builtin"))
        {
            return Some(name.to_owned());
        }
        let names = owner.named_children().filter(|part| part.is_leaf()).map(super::unquoted);
        Some(names.collect::<Vec<_>>().join(".")).filter(|joined| !joined.is_empty())
    }
}
