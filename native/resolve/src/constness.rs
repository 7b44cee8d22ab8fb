//! Choosing between two methods that differ only in whether they may change their receiver.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags, SymbolIndex};

use crate::names::Meaning;
use crate::ty::In;
use crate::{Mode, Resolver};

impl Resolver<'_> {
    /// `user` is the function that makes the call.
    pub(crate) fn for_receiver(
        &mut self,
        mut meanings: Vec<Meaning>,
        callee: In<ExprId>,
        user: SymbolIndex,
    ) -> Vec<Meaning> {
        let shape = |meaning: &Meaning| match meaning {
            Meaning::Bindings { ids, .. } => self.shape(*ids.first()?),
            Meaning::Value(_) => None,
        };
        let [Some(one), Some(other)] = meanings.iter().map(shape).collect::<Vec<_>>()[..] else {
            return meanings;
        };
        let method = self.get(callee.with(user)).scope.map(|scope| self.get(callee.with(scope)));
        let in_constant = method.is_some_and(|method| method.flags.contains(Flags::CONSTANT));
        let is_constant = match self.get(callee) {
            _ if one.0 != other.0 || one.1 == other.1 => None,
            Expr::Member { object, .. } => self.is_constant(callee.with(*object), in_constant),
            _ => Some(in_constant),
        };
        let Some(is_constant) = is_constant else { return meanings };
        match meanings.swap_remove(usize::from(other.1 == is_constant)) {
            Meaning::Bindings { ids, env, .. } => vec![Meaning::Bindings { ids, env, exact: true }],
            value => vec![value],
        }
    }

    /// None where that is not evident. What a pointer points to is as its declaration says.
    fn is_constant(&mut self, value: In<ExprId>, in_constant: bool) -> Option<bool> {
        let pointer = self.dereferenced(value);
        let named = pointer.unwrap_or(value);
        if matches!(self.get(named), Expr::Builtin { arguments, .. }
            if matches!(arguments.first().map(|&it| self.get(named.with(it))), Some(Expr::This(_))))
        {
            return Some(in_constant);
        }
        let variable = self.variable_named(named)?;
        let binding = self.get(variable);
        let is_declared_so = binding.flags.contains(Flags::CONSTANT);
        match self.get(named) {
            _ if is_declared_so => Some(true),
            _ if pointer.is_some() => self.is_plain_pointer(named).then_some(false),
            Expr::Member { object, .. } => self.is_constant(named.with(*object), in_constant),
            Expr::Free { .. } => Some(in_constant && binding.symbol.is_none()),
            _ => binding.declared.map(|_| false),
        }
    }

    /// What the language's own calls, as of `->` and `*`, were applied to.
    fn dereferenced(&self, mut value: In<ExprId>) -> Option<In<ExprId>> {
        let mut pointer = None;
        while let Expr::Call { callee, .. } = self.get(value)
            && let Expr::Member { object, name } = self.get(value.with(*callee))
            && self
                .facts(value.file)
                .name(*name)
                .ends_with(|last: char| last.is_ascii_punctuation())
        {
            value = value.with(*object);
            pointer = Some(value);
        }
        pointer
    }

    fn is_plain_pointer(&mut self, named: In<ExprId>) -> bool {
        let declared =
            self.variable_named(named).and_then(|id| Some(id.with(self.get(id).declared?)));
        declared.is_some_and(|ty| matches!(self.get(ty), Expr::Builtin { .. }))
    }

    fn variable_named(&mut self, named: In<ExprId>) -> Option<In<BindingId>> {
        match &*self.meanings(named, Mode::Value) {
            [Meaning::Bindings { ids, .. }] => ids.first().copied(),
            _ => None,
        }
    }
}
