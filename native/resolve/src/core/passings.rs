//! What a parameter that declares no type likely holds: whatever its function's callers pass.
//!
//! A file provides two keys for each name that it calls with arguments. One finds the file, and the
//! other holds a hash of those calls. So an edit of a call has only those files resolved again that
//! looked at calls of that name.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Facts, Flags, Passings, ScopeId};

use super::rules::looks_like_test;
use super::ty::{In, Ty};
use super::{Resolver, guess, subclasses};
use crate::{FileId, Key};

/// A name that more files call is that of many functions, or of one that takes anything.
const MAX_CALLING_FILES: usize = 8;
/// Those of a class that more extend are not searched for calls of its constructor.
const MAX_HEIRS: usize = 8;
/// How many times a value is followed from one parameter to the next.
pub(crate) const MAX_HOPS: u32 = 3;

/// What tests pass is often a double, on which the product does not depend.
pub(super) fn provided_keys(family: &str, path: &str, facts: &Facts) -> Vec<Key> {
    let keys = |passings: &Passings| {
        let name = facts.name(passings.name);
        [callers_key(family, name), content_key(path, name, passings.hash)]
    };
    if looks_like_test(path) { Vec::new() } else { facts.passings.iter().flat_map(keys).collect() }
}

pub(super) fn passed_type(cx: &mut Resolver, parameter: In<BindingId>) -> Ty {
    if !cx.is_supposing() || cx.hops >= MAX_HOPS {
        return Ty::Unknown;
    }
    let function = parameter.with(cx.get(parameter).scope);
    let arguments = cx.surely(|cx| {
        let calls = possible_calls(cx, function).into_iter();
        let each = calls.filter_map(|call| {
            let skipped = leading_arguments(cx, call, function)?;
            argument_for(cx, parameter, call, skipped)
        });
        each.collect::<Vec<_>>()
    });
    cx.hops += 1;
    let passed = Ty::union(arguments.into_iter().map(|argument| cx.value(argument)));
    cx.hops -= 1;
    passed
}

fn possible_calls(cx: &mut Resolver, function: In<ScopeId>) -> Vec<In<ExprId>> {
    let Some(name) = cx.scope_name(function) else { return Vec::new() };
    let is_constructor = cx.settings.constructors.iter().any(|each| each == name);
    let Some(class) = cx.class_of_method(function).filter(|_| is_constructor) else {
        return calls_named(cx, function.file, name);
    };
    let heirs = subclasses::of(cx, class);
    let mut calls = Vec::new();
    for &each in [class].iter().chain(heirs.iter().filter(|_| heirs.len() <= MAX_HEIRS)) {
        calls.extend(cx.scope_name(each).into_iter().flat_map(|it| calls_named(cx, each.file, it)));
        calls.extend(calls_in(cx, each.file, name).into_iter().filter(|_| each != class));
    }
    calls
}

/// The calls of that name in the file `home`, and in all others unless there are too many.
pub(crate) fn calls_named(cx: &Resolver, home: FileId, name: &str) -> Vec<In<ExprId>> {
    let mut files = cx.visible_providers(callers_key(cx.lookup.family(), name));
    if files.len() > MAX_CALLING_FILES {
        files.clear();
    }
    files.retain(|&file| file != home);
    [home].into_iter().chain(files).flat_map(|file| calls_in(cx, file, name)).collect()
}

pub(crate) fn calls_in(cx: &Resolver, file: FileId, name: &str) -> Vec<In<ExprId>> {
    let (facts, path) = (cx.facts(file), cx.lookup.path(file));
    if file != cx.origin && looks_like_test(path) {
        return Vec::new();
    }
    // The first such call in the file adds this key.
    cx.lookup.depend_on(callers_key(cx.lookup.family(), name));
    let Some(passings) = facts.passings.iter().find(|it| facts.name(it.name) == name) else {
        return Vec::new();
    };
    cx.lookup.depend_on(content_key(path, name, passings.hash));
    passings.calls.iter().map(|&id| In { file, id }).collect()
}

/// None unless the call may run the function. Otherwise one if it passes the receiver too.
fn leading_arguments(cx: &mut Resolver, call: In<ExprId>, function: In<ScopeId>) -> Option<usize> {
    let (callee, ..) = cx.written_call(call)?;
    let (called, name) = (cx.value(callee), cx.scope_name(function)?);
    let mut run: Vec<_> = cx.signatures(&called).into_iter().map(|each| each.scope).collect();
    let object = match cx.get(callee) {
        Expr::Member { object, .. } => Some(cx.value(callee.with(*object))),
        _ => None,
    };
    if object.as_ref().is_some_and(|object| !object.is_known()) {
        run.extend(guess::guess_method(cx, name).and_then(|method| cx.declared_scope(method)));
    }
    let own_class = cx.class_of_method(function);
    let is_constructor = cx.settings.constructors.iter().any(|each| each == name);
    let is_it = |each: In<ScopeId>| {
        let classes = own_class.zip(cx.class_of_method(each)).filter(|_| !is_constructor);
        each == function
            || classes.is_some_and(|(own, base)| cx.upcast(&Ty::instance(own), base).is_some())
    };
    run.into_iter().any(is_it).then_some(())?;
    let scope = cx.get(function);
    let takes_instance = !scope.flags.contains(Flags::CLASS_RECEIVER)
        && cx.parameters(function).len() < scope.parameters.len();
    Some(usize::from(takes_instance && matches!(object, Some(Ty::Class(_)))))
}

pub(crate) fn argument_for(
    cx: &Resolver,
    parameter: In<BindingId>,
    call: In<ExprId>,
    skipped: usize,
) -> Option<In<ExprId>> {
    let (facts, name) = (cx.facts(call.file), cx.binding_name(parameter));
    let list = cx.written_call(call)?.1.list?;
    let by_name = list.iter().find_map(|&id| match facts[id] {
        Expr::Keyword { name: key, value } if facts.name(key) == name => Some(value),
        _ => None,
    });
    let by_position = || {
        let all = cx.parameters(parameter.with(cx.get(parameter).scope)).into_iter();
        let mut single = all.take_while(|&id| !cx.get(id).flags.contains(Flags::REST));
        let argument = *list.get(skipped + single.position(|id| id == parameter)?)?;
        (!matches!(facts[argument], Expr::Keyword { .. })).then_some(argument)
    };
    by_name.or_else(by_position).map(|id| call.with(id))
}

fn callers_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "passes to", name])
}

fn content_key(path: &str, name: &str, hash: u32) -> Key {
    Key::new(&["passings", path, name, &hash.to_string()])
}
