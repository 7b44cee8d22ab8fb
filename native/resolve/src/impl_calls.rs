//! What a call means and gives, where blocks apart from a type hold its methods.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Expr, ExprId, ScopeId, ScopeKind};

use crate::calls::Arguments;
use crate::generics::Inferred;
use crate::hierarchy::relation;
use crate::impl_values::filled;
use crate::impls::fits;
use crate::names::{Meaning, Meanings};
use crate::ty::{Applied, Env, In, Slot, Ty};
use crate::{Edge, EdgeKind, Mode, Resolver};

/// More candidates than this say nothing about a call.
const MAX_LIKELY: usize = 3;

struct Call<'a> {
    callee: In<ExprId>,
    types: &'a [ExprId],
    list: &'a [ExprId],
}

impl<'a> Resolver<'a> {
    pub(crate) fn impl_called(&mut self, call: In<ExprId>) -> Meanings {
        if let Some(known) = self.callees.get(&call) {
            return known.clone();
        }
        self.callees.insert(call, Meanings::default());
        let Some(parts) = self.parts_of_call(call) else { return Meanings::default() };
        let found: Meanings = self.deeper(|this| this.find_impl_called(&parts)).into();
        self.callees.insert(call, found.clone());
        found
    }

    fn parts_of_call(&self, call: In<ExprId>) -> Option<Call<'a>> {
        let Expr::Call { callee, arguments: list } = self.get(call) else { return None };
        Some(match self.get(call.with(*callee)) {
            Expr::Index { object, arguments } => {
                Call { callee: call.with(*object), types: arguments, list }
            }
            _ => Call { callee: call.with(*callee), types: &[], list },
        })
    }

    fn find_impl_called(&mut self, call: &Call<'a>) -> Vec<Meaning> {
        let mut found = self.meanings(call.callee, Mode::Callee).to_vec();
        if let Some(implementations) = self.through_trait(call, &found) {
            found = implementations;
        }
        let is_doubtful = |each: &Meaning| matches!(each, Meaning::Bindings { exact: false, .. });
        if found.len() > 1 && found.iter().all(is_doubtful) {
            let fitting: Vec<Meaning> =
                found.iter().filter(|each| self.takes_arguments(each, call)).cloned().collect();
            found = match &fitting[..] {
                [Meaning::Bindings { ids, env, .. }] => {
                    vec![Meaning::Bindings { ids: ids.clone(), env: env.clone(), exact: true }]
                }
                [] => found,
                _ => fitting,
            };
        }
        found
    }

    /// `Trait::method(x)` runs the implementation for `x`, which only the type of that can name.
    fn through_trait(&mut self, call: &Call<'a>, found: &[Meaning]) -> Option<Vec<Meaning>> {
        let Expr::Member { object, name } = self.get(call.callee) else { return None };
        let (object, name) = (call.callee.with(*object), self.facts(call.callee.file).name(*name));
        let Expr::ClassOf(_) = self.get(object) else { return None };
        let named = self.value(object).instances();
        match &named {
            Ty::Instance(class) if self.is_trait(class.scope) => {}
            Ty::External(Some(_)) => {}
            _ => return None,
        }
        let has_receiver =
            |this: &Self, it: &Meaning| it.ids().iter().all(|&id| this.takes_receiver(id));
        let first = call.list.first().filter(|_| found.iter().all(|it| has_receiver(self, it)));
        let receiver = first.map_or(Ty::Unknown, |&first| self.value(object.with(first)));
        let mut own = Vec::new();
        for block in self.blocks_of(&receiver) {
            let mut bases = self.bases(block.scope).into_iter().map(|(base, _)| base);
            let ids = self.own_items(block.scope, name, Mode::Value);
            let is_it =
                bases.any(|base| base.is_known() && fits(&base, &named, &mut Inferred::new()));
            if is_it && ids.iter().any(|&id| self.takes_receiver(id)) {
                own.push(Meaning::Bindings { ids, env: block.env, exact: true });
            }
        }
        match own.len() {
            0 => None,
            1 => Some(own),
            _ => Some(own.into_iter().map(Meaning::doubted).collect()),
        }
    }

    fn takes_arguments(&mut self, function: &Meaning, call: &Call<'a>) -> bool {
        let Some(scope) = function.ids().first().and_then(|&id| self.declared_scope(id)) else {
            return true;
        };
        let arguments = self.arguments_for(call, function);
        let (signature, list) =
            (Applied { scope, env: Env::default() }, arguments.list.unwrap_or_default());
        self.accepts_count(scope, arguments)
            && list.iter().enumerate().all(|(index, &id)| {
                let formal = self.formal_type(&signature, arguments, index);
                let actual = self.value(call.callee.with(id));
                let actual = self.whole_type(actual);
                let is_open = |this: &Self, ty: &Ty| match ty {
                    Ty::Instance(class) => this.is_trait(class.scope),
                    Ty::Tuple(_) => false,
                    _ => true,
                };
                // A library's value may be anything but one of the workspace's own types.
                let is_own =
                    matches!(&formal, Ty::Instance(it) if it.scope.file != crate::FileId::PRELUDE);
                is_open(self, &formal) && !matches!(formal, Ty::External(_))
                    || is_open(self, &actual)
                        && !(is_own && matches!(actual, Ty::External(Some(_))))
                    || fits(&formal, &actual, &mut Inferred::new())
            })
    }

    /// Without a receiver that is passed as the first.
    fn arguments_for(&self, call: &Call<'a>, function: &Meaning) -> Arguments<'a> {
        let is_path = match self.get(call.callee) {
            Expr::Member { object, .. } => {
                matches!(self.get(call.callee.with(*object)), Expr::ClassOf(_))
            }
            _ => false,
        };
        let passes_receiver = is_path && function.ids().iter().any(|&id| self.takes_receiver(id));
        Arguments { file: call.callee.file, list: call.list.get(usize::from(passes_receiver)..) }
    }

    /// The meanings that are worth an edge.
    pub(crate) fn impl_targets(&mut self, call: In<ExprId>) -> Vec<Meaning> {
        let found = self.impl_called(call);
        if found.len() > MAX_LIKELY { Vec::new() } else { found.to_vec() }
    }

    pub(crate) fn impl_call_parts(&mut self, expr: In<ExprId>) -> Option<(Ty, Arguments<'a>)> {
        let (call, called) = (self.parts_of_call(expr)?, self.impl_called(expr));
        let callee = match self.type_of_meanings(called.get(..1)?, Mode::Value) {
            Ty::Function(scopes, env) if !call.types.is_empty() => {
                let types = self.evaluate_all(expr.file, call.types, Mode::Type);
                let given = self.bind_parameters(*scopes.first()?, &types);
                Ty::Function(scopes, env.with(given))
            }
            other => other,
        };
        Some((callee, self.arguments_for(&call, &called[0])))
    }

    pub(crate) fn impl_call(&mut self, expr: In<ExprId>) -> Ty {
        let Some((callee, arguments)) = self.impl_call_parts(expr) else { return Ty::Unknown };
        let called = self.impl_called(expr);
        let declared = called[0].ids().first().and_then(|&id| self.declared_scope(id));
        match (&callee, declared) {
            (_, Some(class)) if self.get(class).kind == ScopeKind::Class => {
                self.built(class, arguments)
            }
            (Ty::Instance(_), _) if called[0].ids().is_empty() => callee,
            (Ty::External(Some(path)), _) => library_result(path),
            (Ty::External(None), _) => callee,
            _ => {
                let result = self.result_of(&callee, arguments);
                let agrees = called[1..].iter().all(|other| {
                    let other = self.type_of_meanings(std::slice::from_ref(other), Mode::Value);
                    fits(&self.result_of(&other, arguments), &result, &mut Inferred::new())
                });
                if agrees { result } else { Ty::Unknown }
            }
        }
    }

    fn result_of(&mut self, callee: &Ty, arguments: Arguments<'a>) -> Ty {
        let Some(signature) = self.signatures(callee).into_iter().next() else {
            return Ty::Unknown;
        };
        let (result, mut variables) = (self.returned(signature.scope), Vec::new());
        result.collect_variables(&mut variables, 0);
        let is_open =
            |id: &_| signature.env.get(Slot::Variable(*id)).is_none_or(|it| !it.is_known());
        let mut env = signature.env.clone();
        if variables.iter().any(is_open) {
            env = env.with(self.infer(&signature, arguments, None, Inferred::new()));
        }
        // A parameter that nothing settles stands for a type that is not known, not for its bounds.
        let holders = [Some(signature.scope), self.class_of_method(signature.scope)];
        variables.retain(|id| holders.contains(&Some(id.with(self.get(*id).scope))));
        for id in variables {
            let default = self.get(id).value.map_or(Ty::Unknown, |it| self.named_type(id.with(it)));
            let given = env.get(Slot::Variable(id)).cloned().unwrap_or_default();
            env = env.with([(Slot::Variable(id), filled(given, &default.substitute(&env)))]);
        }
        result.substitute(&env)
    }

    /// What calling a tuple struct or a variant gives.
    fn built(&mut self, class: In<ScopeId>, arguments: Arguments<'a>) -> Ty {
        let (scope, mut inferred) = (self.whole_of(class), Inferred::new());
        if !self.get(scope).type_parameters.is_empty() {
            for (index, &id) in arguments.list.unwrap_or_default().iter().enumerate() {
                let field = self.field(&Ty::instance(class), &index.to_string());
                let formal = self.type_of_meanings(&field, Mode::Value);
                let actual = self.value(In { file: arguments.file, id });
                self.unify(&formal, &actual, &mut inferred, 0);
            }
        }
        self.unapplied(scope, &Env::new(inferred))
    }

    /// Links a type to its traits, and each method of theirs to its implementation.
    pub(crate) fn impl_relations(&mut self, scope: In<ScopeId>, edges: &mut Vec<Edge>) {
        if self.get(scope).owner.is_none() {
            return;
        }
        for implemented in self.traits_of(&Applied { scope, env: Env::default() }) {
            if let Ty::Instance(owner) = self.self_type(scope)
                && let Some((source, target)) =
                    self.symbol_of(owner.scope).zip(self.symbol_of(implemented.scope))
                && self.get(In { file: target.file, id: target.index }).kind
                    == SymbolKind::Interface
            {
                edges.push(relation(source, target, EdgeKind::Implements, true));
            }
            for method in self.methods(scope) {
                let declared =
                    self.own_items(implemented.scope, self.binding_name(method), Mode::Value);
                edges.extend(
                    declared.iter().filter_map(|&it| self.method_relation(method, it, true)),
                );
            }
        }
    }
}

/// By convention, `Type::new` gives that type.
fn library_result(path: &str) -> Ty {
    Ty::External(path.strip_suffix(".new").map(Into::into))
}
