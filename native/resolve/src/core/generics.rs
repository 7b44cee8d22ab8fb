//! Type parameters: giving them arguments, and inferring those from a call.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, ScopeId, ScopeKind};

use super::names::Meaning;
use super::ty::{Applied, Env, In, Slot, Ty};
use super::{Mode, Resolver};
use crate::{FileId, families};

const MAX_UNIFY_DEPTH: u32 = 4;

/// What has been inferred so far. The first answer for a variable stands.
pub(crate) type Inferred = Vec<(Slot, Ty)>;

impl<'a> Resolver<'a> {
    /// `object[arguments]` as a type: a generic type with its arguments, or the type of a member.
    pub(crate) fn generic_type(&mut self, object: In<ExprId>, arguments: &'a [ExprId]) -> Ty {
        let meanings = families::meanings_of_arity(self, object, arguments.len(), Mode::Type);
        let declared = meanings.iter().find_map(|meaning| match meaning {
            // The arguments would choose among specializations.
            Meaning::Bindings { exact: false, .. } if self.family == Family::C => None,
            Meaning::Bindings { ids, .. } => ids
                .iter()
                .filter_map(|&id| self.declared_scope(id))
                .find(|&scope| self.get(scope).kind != ScopeKind::Namespace),
            Meaning::Value(_) => None,
        });
        let key = self.key(object.file, arguments);
        if let Some(scope) =
            declared.filter(|&scope| key.is_none() || !self.get(scope).type_parameters.is_empty())
        {
            let types = self.evaluate_all(object.file, arguments, Mode::Type);
            return self.instantiate(scope, types);
        }
        if self.family.resolves_whole_calls() {
            return self.type_of_meanings(&meanings, Mode::Type);
        }
        let whole = self.named_type(object);
        if self.settings.separate_type_names {
            return whole.map_cases(|case| self.element_at(case, key));
        }
        // An alias that is a variable is generic in whatever variables it mentions.
        let mut variables = Vec::new();
        whole.collect_variables(&mut variables, 0);
        let types = self.evaluate_all(object.file, arguments, Mode::Type);
        whole.substitute(&Env::new(variables.into_iter().map(Slot::Variable).zip(types)))
    }

    pub(crate) fn instantiate(&mut self, scope: In<ScopeId>, arguments: Vec<Ty>) -> Ty {
        if self.is_builtin(scope, self.settings.tuple_type.as_deref())
            && arguments.len() > 1
            && arguments.iter().all(Ty::is_known)
        {
            return Ty::Tuple(arguments.into());
        }
        let mut given = self.bind_parameters(scope, &arguments);
        for id in self.type_parameters(scope).into_iter().skip(arguments.len()) {
            let default = self.get(id).value.map(|default| self.named_type(id.with(default)));
            given.extend(
                default.map(|default| {
                    (Slot::Variable(id), default.substitute(&Env::new(given.clone())))
                }),
            );
        }
        match self.get(scope).kind {
            ScopeKind::Alias => self.scope_type(scope, Mode::Type).substitute(&Env::new(given)),
            _ => Ty::Instance(Applied { scope, env: Env::new(given) }),
        }
    }

    pub(crate) fn bind_parameters(&mut self, scope: In<ScopeId>, arguments: &[Ty]) -> Inferred {
        self.type_parameters(scope)
            .into_iter()
            .map(Slot::Variable)
            .zip(arguments.iter().cloned())
            .collect()
    }

    /// Those it declares, or else the free type variables in its bases. A base that has nothing
    /// but variables, such as `Generic[K, V]`, comes last and fixes their order.
    pub(crate) fn type_parameters(&mut self, scope: In<ScopeId>) -> Vec<In<BindingId>> {
        let declared = self.get(scope);
        let mut found: Vec<_> = declared.type_parameters.iter().map(|&id| scope.with(id)).collect();
        if found.is_empty() && !self.settings.separate_type_names {
            for &(base, _) in declared.bases.iter().rev() {
                if let Expr::Index { arguments, .. } = self.get(scope.with(base)) {
                    let types = self.evaluate_all(scope.file, arguments, Mode::Type);
                    types.iter().for_each(|ty| ty.collect_variables(&mut found, 0));
                }
            }
        }
        found
    }

    /// Learns what the variables in `formal` must be for it to be `actual`.
    pub(crate) fn unify(&mut self, formal: &Ty, actual: &Ty, inferred: &mut Inferred, depth: u32) {
        if depth > MAX_UNIFY_DEPTH || !actual.is_known() || formal == actual {
            return;
        }
        match (formal, actual) {
            (Ty::Variable(id), _)
                if inferred.iter().all(|(slot, _)| *slot != Slot::Variable(*id)) =>
            {
                inferred.push((Slot::Variable(*id), actual.clone()));
            }
            (Ty::Variable(_), _) => {}
            (Ty::Union(cases) | Ty::Intersection(cases), _) => {
                // `T | Box<T>` given a box means its content.
                let (bare, built): (Vec<&Ty>, Vec<&Ty>) =
                    cases.iter().partition(|case| matches!(case, Ty::Variable(_)));
                built
                    .into_iter()
                    .chain(bare)
                    .for_each(|case| self.unify(case, actual, inferred, depth + 1));
            }
            (_, Ty::Union(cases)) => {
                cases.iter().for_each(|case| self.unify(formal, case, inferred, depth + 1))
            }
            (Ty::Class(formal), _) => self.unify(formal, &actual.instances(), inferred, depth + 1),
            (Ty::Tuple(formals), Ty::Tuple(actuals)) => {
                formals
                    .iter()
                    .zip(actuals.iter())
                    .for_each(|(formal, actual)| self.unify(formal, actual, inferred, depth + 1));
            }
            (Ty::Instance(wanted), _) if let Some(given) = self.upcast(actual, wanted.scope) => {
                for (slot, formal) in wanted.env.entries() {
                    if let Some(actual) = given.get(*slot) {
                        self.unify(formal, actual, inferred, depth + 1);
                    }
                }
            }
            // A library's options, as the prelude describes them.
            (Ty::Instance(wanted), Ty::Instance(_))
                if wanted.scope.file == FileId::PRELUDE
                    && self.get(wanted.scope).kind == ScopeKind::Object =>
            {
                for id in self.all_own_members(wanted.scope) {
                    let name = self.binding_name(id);
                    let (formal, actual) =
                        (self.member_type(formal, name), self.member_type(actual, name));
                    self.unify(&formal, &actual, inferred, depth + 1);
                }
            }
            (Ty::Function(..) | Ty::Instance(_), Ty::Function(..) | Ty::Class(_)) => {
                let Some(wanted) = self.signatures(formal).into_iter().next() else { return };
                let result = self.returned(wanted.scope).substitute(&wanted.env);
                let given = self.call_without_arguments(actual);
                self.unify(&result, &given, inferred, depth + 1);
            }
            _ => {}
        }
    }

    pub(crate) fn type_parameter_count(&self, id: In<BindingId>) -> usize {
        self.declared_scope(id).map_or(0, |scope| self.get(scope).type_parameters.len())
    }
}
