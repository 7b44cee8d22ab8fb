//! What is left of a type after a test.

use shadowgraph_syntax::facts::{Expr, ExprId, Flags, ScopeKind};

use crate::names::Meaning;
use crate::ty::{In, Ty};
use crate::{Mode, Resolver};

impl<'a> Resolver<'a> {
    pub(crate) fn narrowed(&mut self, value: In<ExprId>, to: ExprId) -> Ty {
        let to = self.tested_type(value.with(to));
        self.narrow(value, &to)
    }

    pub(crate) fn guarded(&mut self, value: In<ExprId>, call: ExprId) -> Ty {
        let verdict = self.value(value.with(call));
        match self.argument_of(&verdict, &self.settings.guard_type) {
            Some(to) => self.narrow(value, &to),
            None => self.value(value),
        }
    }

    pub(crate) fn excluded(&mut self, value: In<ExprId>, from: ExprId) -> Ty {
        let (before, from) = (self.value(value), self.tested_type(value.with(from)));
        self.keep_cases(before, |this, case| {
            !from.cases().iter().any(|class| this.is_a(case, class))
        })
    }

    /// `"member" in value`, or `value.member === "text"`.
    pub(crate) fn having(
        &mut self,
        value: In<ExprId>,
        member: &'a str,
        text: Option<&str>,
        holds: bool,
    ) -> Ty {
        let before = self.value(value);
        self.keep_cases(before, |this, case| {
            let found =
                this.member(case, member, Mode::Value).into_iter().find_map(
                    |meaning| match meaning {
                        Meaning::Bindings { ids, .. } => ids.first().copied(),
                        Meaning::Value(_) => None,
                    },
                );
            let Some(text) = text else {
                return found.is_some() == holds
                    || found.is_some_and(|id| this.get(id).flags.contains(Flags::OPTIONAL));
            };
            let tag = found.and_then(|id| {
                match this.get(id.with(this.get(id).declared.or(this.get(id).value)?)) {
                    Expr::Key(tag) => Some(this.facts(id.file).name(*tag)),
                    _ => None,
                }
            });
            tag.is_none_or(|tag| (tag == text) == holds)
        })
    }

    /// If no case of a union passes, the test was misread, and it stays whole.
    pub(crate) fn keep_cases(&mut self, ty: Ty, passes: impl Fn(&mut Self, &Ty) -> bool) -> Ty {
        let Ty::Union(_) = ty else { return ty };
        ty.map_cases(|case| if passes(self, case) { case.clone() } else { Ty::Nothing })
            .or_else(|| ty.clone())
    }

    pub(crate) fn is_a(&mut self, ty: &Ty, class: &Ty) -> bool {
        matches!(class, Ty::Instance(class) if self.upcast(ty, class.scope).is_some())
    }

    fn tested_type(&mut self, classes: In<ExprId>) -> Ty {
        match self.named_type(classes) {
            Ty::Tuple(classes) => Ty::union(classes.iter().cloned()),
            class => class,
        }
    }

    /// Keeps what was known where it is already as precise as what the test shows.
    fn narrow(&mut self, value: In<ExprId>, to: &Ty) -> Ty {
        let before = self.value(value);
        to.map_cases(|wanted| match wanted {
            _ if self.settings.static_dispatch => wanted.clone(),
            // A test for a shape adds to what is known, rather than replacing it.
            Ty::Instance(shape) if self.get(shape.scope).kind == ScopeKind::Object => {
                before.map_cases(|case| Ty::Intersection([case.clone(), wanted.clone()].into()))
            }
            _ => before
                .map_cases(|case| if self.is_a(case, wanted) { case.clone() } else { Ty::Nothing })
                .or_else(|| wanted.clone()),
        })
    }
}
