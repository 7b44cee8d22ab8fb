//! What a call means and gives, and which methods implement those of a trait.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Expr, ExprId, ScopeId, ScopeKind};

use super::impls::{self, fits};
use super::items;
use super::values::{self, filled};
use crate::core::calls::Arguments;
use crate::core::generics::Inferred;
use crate::core::hierarchy::{self, relation};
use crate::core::names::{Meaning, Meanings};
use crate::core::ty::{Applied, Env, In, Slot, Ty};
use crate::core::{Mode, Resolver};
use crate::{Edge, EdgeKind, FileId};

/// More candidates than this say nothing about a call.
const MAX_LIKELY: usize = 3;

struct Call<'a> {
    callee: In<ExprId>,
    types: &'a [ExprId],
    list: &'a [ExprId],
}

fn called(cx: &mut Resolver, call: In<ExprId>) -> Meanings {
    if let Some(known) = cx.memos.callees.get(&call) {
        return known.clone();
    }
    cx.memos.callees.insert(call, Meanings::default());
    let Some(parts) = parts_of_call(cx, call) else { return Meanings::default() };
    let found: Meanings = cx.deeper(|cx| find_called(cx, &parts)).into();
    cx.memos.callees.insert(call, found.clone());
    found
}

fn parts_of_call<'a>(cx: &Resolver<'a>, call: In<ExprId>) -> Option<Call<'a>> {
    let Expr::Call { callee, arguments: list } = cx.get(call) else { return None };
    Some(match cx.get(call.with(*callee)) {
        Expr::Index { object, arguments } => {
            Call { callee: call.with(*object), types: arguments, list }
        }
        _ => Call { callee: call.with(*callee), types: &[], list },
    })
}

fn find_called<'a>(cx: &mut Resolver<'a>, call: &Call<'a>) -> Vec<Meaning> {
    let mut found = cx.meanings(call.callee, Mode::Callee).to_vec();
    if let Some(implementations) = through_trait(cx, call, &found) {
        found = implementations;
    }
    let is_doubtful = |each: &Meaning| matches!(each, Meaning::Bindings { exact: false, .. });
    if found.len() > 1 && found.iter().all(is_doubtful) {
        let fitting: Vec<Meaning> =
            found.iter().filter(|each| takes_arguments(cx, each, call)).cloned().collect();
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
fn through_trait<'a>(
    cx: &mut Resolver<'a>,
    call: &Call<'a>,
    found: &[Meaning],
) -> Option<Vec<Meaning>> {
    let Expr::Member { object, name } = cx.get(call.callee) else { return None };
    let (object, name) = (call.callee.with(*object), cx.facts(call.callee.file).name(*name));
    let Expr::ClassOf(_) = cx.get(object) else { return None };
    let named = cx.value(object).instances();
    match &named {
        Ty::Instance(class) if impls::is_trait(cx, class.scope) => {}
        Ty::External(Some(_)) => {}
        _ => return None,
    }
    let has_receiver =
        |cx: &Resolver<'a>, it: &Meaning| it.ids().iter().all(|&id| impls::takes_receiver(cx, id));
    let first = call.list.first().filter(|_| found.iter().all(|it| has_receiver(cx, it)));
    let receiver = first.map_or(Ty::Unknown, |&first| cx.value(object.with(first)));
    let mut own = Vec::new();
    for block in impls::blocks_of(cx, &receiver) {
        let mut bases = cx.bases(block.scope).into_iter().map(|(base, _)| base);
        let ids = items::own_items(cx, block.scope, name, Mode::Value);
        let is_it = bases.any(|base| base.is_known() && fits(&base, &named, &mut Inferred::new()));
        if is_it && ids.iter().any(|&id| impls::takes_receiver(cx, id)) {
            own.push(Meaning::Bindings { ids, env: block.env, exact: true });
        }
    }
    match own.len() {
        0 => None,
        1 => Some(own),
        _ => Some(own.into_iter().map(Meaning::doubted).collect()),
    }
}

fn takes_arguments<'a>(cx: &mut Resolver<'a>, function: &Meaning, call: &Call<'a>) -> bool {
    let Some(scope) = function.ids().first().and_then(|&id| cx.declared_scope(id)) else {
        return true;
    };
    let arguments = arguments_for(cx, call, function);
    let (signature, list) =
        (Applied { scope, env: Env::default() }, arguments.list.unwrap_or_default());
    cx.accepts_count(scope, arguments)
        && list.iter().enumerate().all(|(index, &id)| {
            let formal = cx.formal_type(&signature, arguments, index);
            let actual = cx.value(call.callee.with(id));
            let actual = impls::whole_type(cx, actual);
            let is_open = |cx: &Resolver<'a>, ty: &Ty| match ty {
                Ty::Instance(class) => impls::is_trait(cx, class.scope),
                Ty::Tuple(_) => false,
                _ => true,
            };
            // A library's value may be anything but one of the workspace's own types.
            let is_own = matches!(&formal, Ty::Instance(it) if it.scope.file != FileId::PRELUDE);
            is_open(cx, &formal) && !matches!(formal, Ty::External(_))
                || is_open(cx, &actual) && !(is_own && matches!(actual, Ty::External(Some(_))))
                || fits(&formal, &actual, &mut Inferred::new())
        })
}

/// Without a receiver that is passed as the first.
fn arguments_for<'a>(cx: &Resolver<'a>, call: &Call<'a>, function: &Meaning) -> Arguments<'a> {
    let is_path = match cx.get(call.callee) {
        Expr::Member { object, .. } => {
            matches!(cx.get(call.callee.with(*object)), Expr::ClassOf(_))
        }
        _ => false,
    };
    let passes_receiver = is_path && function.ids().iter().any(|&id| impls::takes_receiver(cx, id));
    Arguments { file: call.callee.file, list: call.list.get(usize::from(passes_receiver)..) }
}

/// The meanings that are worth an edge.
pub(crate) fn targets(cx: &mut Resolver, call: In<ExprId>) -> Vec<Meaning> {
    let found = called(cx, call);
    if found.len() > MAX_LIKELY { Vec::new() } else { found.to_vec() }
}

pub(crate) fn call_parts<'a>(
    cx: &mut Resolver<'a>,
    expr: In<ExprId>,
) -> Option<(Ty, Arguments<'a>)> {
    let (call, called) = (parts_of_call(cx, expr)?, called(cx, expr));
    let callee = match cx.type_of_meanings(called.get(..1)?, Mode::Value) {
        Ty::Function(scopes, env) if !call.types.is_empty() => {
            let types = cx.evaluate_all(expr.file, call.types, Mode::Type);
            let given = cx.bind_parameters(*scopes.first()?, &types);
            Ty::Function(scopes, env.with(given))
        }
        other => other,
    };
    Some((callee, arguments_for(cx, &call, &called[0])))
}

pub(crate) fn result_type(cx: &mut Resolver, expr: In<ExprId>) -> Ty {
    let Some((callee, arguments)) = call_parts(cx, expr) else { return Ty::Unknown };
    let called = called(cx, expr);
    let declared = called[0].ids().first().and_then(|&id| cx.declared_scope(id));
    match (&callee, declared) {
        (_, Some(class)) if cx.get(class).kind == ScopeKind::Class => built(cx, class, arguments),
        (Ty::Instance(_), _) if called[0].ids().is_empty() => callee,
        (Ty::External(Some(path)), _) => library_result(path),
        (Ty::External(None), _) => callee,
        _ => {
            let result = result_of(cx, &callee, arguments);
            let agrees = called[1..].iter().all(|other| {
                let other = cx.type_of_meanings(std::slice::from_ref(other), Mode::Value);
                fits(&result_of(cx, &other, arguments), &result, &mut Inferred::new())
            });
            if agrees { result } else { Ty::Unknown }
        }
    }
}

fn result_of<'a>(cx: &mut Resolver<'a>, callee: &Ty, arguments: Arguments<'a>) -> Ty {
    let Some(signature) = cx.signatures(callee).into_iter().next() else {
        return Ty::Unknown;
    };
    let (result, mut variables) = (cx.returned(signature.scope), Vec::new());
    result.collect_variables(&mut variables, 0);
    let is_open = |id: &_| signature.env.get(Slot::Variable(*id)).is_none_or(|it| !it.is_known());
    let mut env = signature.env.clone();
    if variables.iter().any(is_open) {
        env = env.with(cx.infer(&signature, arguments, None, Inferred::new()));
    }
    // A parameter that nothing settles stands for a type that is not known, not for its bounds.
    let holders = [Some(signature.scope), cx.class_of_method(signature.scope)];
    variables.retain(|id| holders.contains(&Some(id.with(cx.get(*id).scope))));
    for id in variables {
        let default = cx.get(id).value.map_or(Ty::Unknown, |it| cx.named_type(id.with(it)));
        let given = env.get(Slot::Variable(id)).cloned().unwrap_or_default();
        env = env.with([(Slot::Variable(id), filled(given, &default.substitute(&env)))]);
    }
    result.substitute(&env)
}

/// What calling a tuple struct or a variant gives.
fn built<'a>(cx: &mut Resolver<'a>, class: In<ScopeId>, arguments: Arguments<'a>) -> Ty {
    let (scope, mut inferred) = (impls::whole_of(cx, class), Inferred::new());
    if !cx.get(scope).type_parameters.is_empty() {
        for (index, &id) in arguments.list.unwrap_or_default().iter().enumerate() {
            let field = impls::field(cx, &Ty::instance(class), &index.to_string());
            let formal = cx.type_of_meanings(&field, Mode::Value);
            let actual = cx.value(In { file: arguments.file, id });
            cx.unify(&formal, &actual, &mut inferred, 0);
        }
    }
    values::unapplied(cx, scope, &Env::new(inferred))
}

/// Links a type to its traits, and each method of theirs to its implementation.
pub(crate) fn relations(cx: &mut Resolver, scope: In<ScopeId>, edges: &mut Vec<Edge>) {
    if cx.get(scope).owner.is_none() {
        return;
    }
    for implemented in impls::traits_of(cx, &Applied { scope, env: Env::default() }) {
        if let Ty::Instance(owner) = impls::self_type(cx, scope)
            && let Some((source, target)) =
                cx.symbol_of(owner.scope).zip(cx.symbol_of(implemented.scope))
            && cx.get(In { file: target.file, id: target.index }).kind == SymbolKind::Interface
        {
            edges.push(relation(source, target, EdgeKind::Implements, true));
        }
        for method in hierarchy::methods(cx, scope) {
            let declared =
                items::own_items(cx, implemented.scope, cx.binding_name(method), Mode::Value);
            edges.extend(
                declared.iter().filter_map(|&it| hierarchy::method_relation(cx, method, it, true)),
            );
        }
    }
}

/// By convention, `Type::new` gives that type.
fn library_result(path: &str) -> Ty {
    Ty::External(path.strip_suffix(".new").map(Into::into))
}
