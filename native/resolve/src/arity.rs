//! Types that share a name, and differ in how many type parameters they have.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId};

use crate::inherited::MemberKind;
use crate::names::Meaning;
use crate::ty::{In, Ty};
use crate::{Mode, Resolver};

impl Resolver<'_> {
    /// What a name means with this many type arguments after it.
    pub(crate) fn meanings_of_arity(
        &mut self,
        name: In<ExprId>,
        count: usize,
        mode: Mode,
    ) -> Vec<Meaning> {
        let mut meanings = self.meanings(name, mode).to_vec();
        if !self.settings.arity_distinguishes_types || meanings.is_empty() {
            return meanings;
        }
        let written = match self.get(name) {
            Expr::Free { name: own, .. } => Some(self.facts(name.file).name(*own)),
            _ => None,
        };
        meanings.retain_mut(|meaning| {
            let Meaning::Bindings { ids, .. } = meaning else { return true };
            ids.retain(|&id| {
                // An alias brings its own type arguments.
                written.is_some_and(|written| written != self.binding_name(id))
                    || self.member_kind(id) != MemberKind::Type
                    || self.type_parameter_count(id) == count
            });
            !ids.is_empty()
        });
        if meanings.is_empty() { vec![Meaning::Value(Ty::External(None))] } else { meanings }
    }

    /// Whether what follows it in brackets is type arguments, and no subscript.
    pub(crate) fn names_types(&mut self, name: In<ExprId>) -> bool {
        self.meanings(name, Mode::Value).iter().any(|meaning| {
            matches!(meaning, Meaning::Bindings { ids, .. }
                if ids.iter().any(|&id| self.member_kind(id) == MemberKind::Type))
        })
    }

    pub(crate) fn type_parameter_count(&self, id: In<BindingId>) -> usize {
        self.declared_scope(id).map_or(0, |scope| self.get(scope).type_parameters.len())
    }
}
