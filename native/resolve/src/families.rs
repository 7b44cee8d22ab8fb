//! The rules that only some languages have, and every place where the core hands over to them.
//!
//! A language's `settings.toml` chooses its [`Family`]. The core calls the functions below and
//! cannot see the modules behind them. Where one gives `None`, the core's own rule applies. A
//! difference of a line or two is not here: the core tests for `Family::` in place.
//!
//! A language's module uses the core, and no other language's. C, C#, Java and Kotlin also
//! share [`overloading`].

mod c;
mod csharp;
mod fixtures;
mod go;
mod java;
mod kotlin;
mod overloading;
mod php;
mod python;
mod ruby;
mod rust;
mod swift;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{
    BindingId, Expr, ExprId, Facts, Reference, ScopeId, ScopeKind, SymbolIndex, Usage,
};

use crate::core::calls::{Arguments, CallParts};
use crate::core::names::{Meaning, Meanings};
use crate::core::targets::Target;
use crate::core::ty::{Applied, Env, In, Ty};
use crate::core::{Mode, Resolver, edges, hierarchy};
use crate::{Edge, FileId, Fit, ImportRecord, Key, Language, Resolution, SymbolRef};

/// What the families remember while one file is resolved.
#[derive(Default)]
pub(crate) struct Memos<'a> {
    /// Rust and overloading: what each call runs.
    pub callees: FxHashMap<In<ExprId>, Meanings>,
    c: c::Memos<'a>,
    /// C#: the other parts of each class.
    parts: FxHashMap<In<ScopeId>, Vec<Applied>>,
    /// Kotlin: the implicit receivers in each scope, and what a file's top level has of each name.
    receivers: FxHashMap<In<ScopeId>, Rc<[kotlin::receivers::Receiver]>>,
    tiers: FxHashMap<(FileId, &'a str), kotlin::top_level::Tiers>,
    /// Rust: `impl` blocks, by the simple name of their type.
    blocks: FxHashMap<String, Rc<[In<ScopeId>]>>,
    /// Swift: the superclasses and protocols of each type.
    ancestors: FxHashMap<swift::ancestry::Nominal, Rc<[swift::ancestry::Holder]>>,
    /// The fixtures that can be asked for in each module or class.
    fixtures: FxHashMap<In<ScopeId>, fixtures::Offers<'a>>,
}

/// What they work out once for all the files that are resolved against one state of the index.
#[derive(Default)]
pub(crate) struct Shared {
    hallmarks: go::hallmarks::Hallmarks,
}

// Whole files

/// The keys under which a family wants to find this file.
pub(crate) fn provided_keys(language: Language, facts: &Facts) -> Vec<Key> {
    let family = language.family;
    match language.settings.family {
        Family::C => {
            [c::includes::provided_keys(family, facts), c::linking::provided_keys(family, facts)]
                .concat()
        }
        Family::CSharp => csharp::extensions::provided_keys(family, facts)
            .chain(csharp::partial_classes::provided_keys(family, facts))
            .collect(),
        Family::Go => go::hallmarks::provided_keys(family, facts),
        Family::Ruby => ruby::provided_keys(family, facts),
        Family::Rust => rust::blocks::provided_keys(family, facts)
            .chain(rust::items::provided_keys(family, facts))
            .collect(),
        Family::Swift => swift::ancestry::provided_keys(family, facts),
        _ => Vec::new(),
    }
}

/// Ruby has no use for the core's types, and takes over the whole file.
pub(crate) fn find_edges(cx: &mut Resolver, resolution: &mut Resolution) {
    match cx.family {
        Family::Ruby => ruby::find_edges(cx, resolution),
        _ => edges::find_edges(cx, resolution),
    }
}

/// Other files rely on this, so it is done even for a file whose own uses were too costly.
pub(crate) fn record_shared_work(cx: &Resolver, resolution: &mut Resolution) {
    if cx.family == Family::Go {
        go::hallmarks::stand_for_crowds(cx.origin, &cx.lookup, resolution);
    }
}

/// False if the core is to resolve it.
pub(crate) fn resolve_reference(
    cx: &mut Resolver,
    reference: &Reference,
    resolution: &mut Resolution,
) -> bool {
    match cx.family {
        Family::Swift => swift::unspelt::resolve(cx, reference, resolution),
        family => family.is_jvm() && kotlin::uses::resolve(cx, reference, resolution),
    }
}

/// What the file takes from other modules, other than by a specifier.
pub(crate) fn import_records(cx: &mut Resolver) -> Vec<ImportRecord> {
    if cx.family == Family::Rust { rust::paths::import_records(cx) } else { Vec::new() }
}

// Names

/// For a family whose classes the core cannot find by their full names.
pub(crate) fn named_method<'a>(
    cx: &mut Resolver<'a>,
    class: &str,
    name: &'a str,
) -> Option<Vec<SymbolRef>> {
    (cx.family == Family::Ruby).then(|| ruby::named::method(cx, class, name))
}

/// The same for a class with its ancestors, nearest first.
pub(crate) fn named_lineage(cx: &mut Resolver, class: &str) -> Option<Vec<SymbolRef>> {
    (cx.family == Family::Ruby).then(|| ruby::named::lineage(cx, class))
}

pub(crate) fn meanings(cx: &mut Resolver, expr: In<ExprId>, mode: Mode) -> Option<Vec<Meaning>> {
    if kotlin::is_written_in(cx, expr.file) {
        return kotlin::values::meanings(cx, expr, mode);
    }
    let facts = cx.facts(expr.file);
    let (scope, name) = match facts[expr.id] {
        _ if cx.family == Family::Swift => return swift::names::meanings(cx, expr, mode),
        Expr::Free { name, scope } => (expr.with(scope), facts.name(name)),
        Expr::Member { object, name } if cx.family == Family::Rust && mode == Mode::Type => {
            let own = rust::values::own_associated_type(cx, expr.with(object), facts.name(name));
            return own.map(|own| vec![own]);
        }
        Expr::Method(name) if cx.family.has_overloads() => {
            return Some(overloading::callees::named_methods(cx, expr.with(name)));
        }
        _ => return None,
    };
    let family = cx.family;
    match family {
        Family::C
            if mode == Mode::Callee
                && let Some(found) = c::includes::macro_named(cx, name) =>
        {
            Some(vec![found])
        }
        Family::Php => Some(vec![php::absolute_name(cx, scope, name)]),
        Family::Rust => Some(rust::items::item_in_scope(cx, scope, name, mode)),
        _ if cx.settings.members_in_scope => {
            Some(overloading::enclosing::member(cx, scope, name, mode))
                .filter(|found| !found.is_empty())
        }
        _ => None,
    }
}

/// What a name means with this many type arguments after it.
pub(crate) fn meanings_of_arity(
    cx: &mut Resolver,
    name: In<ExprId>,
    count: usize,
    mode: Mode,
) -> Vec<Meaning> {
    match cx.family {
        Family::CSharp => csharp::arity::with_arity(cx, name, count, mode),
        _ => cx.meanings(name, mode).to_vec(),
    }
}

pub(crate) fn namespace_member<'a>(
    cx: &mut Resolver<'a>,
    namespace: &str,
    name: &'a str,
    mode: Mode,
) -> Option<Vec<Meaning>> {
    (cx.family == Family::C).then(|| c::includes::namespace_member(cx, namespace, name, mode))
}

/// The functions that a test runner runs for a parameter, a string or a test.
pub(crate) fn fixtures_used(cx: &mut Resolver, user: In<ExprId>) -> Vec<Target> {
    fixtures::used_by(cx, user)
}

// Types

pub(crate) fn type_of<'a>(
    cx: &mut Resolver<'a>,
    expr: In<ExprId>,
    written: &'a Expr,
    mode: Mode,
) -> Option<Ty> {
    Some(match (cx.family, written) {
        (Family::Swift, _) => return swift::values::type_of(cx, expr, mode),
        (Family::CSharp, Expr::Bound(_) | Expr::Free { .. } | Expr::Member { .. }) => {
            let meanings = csharp::arity::with_arity(cx, expr, 0, mode);
            cx.type_of_meanings(&meanings, mode)
        }
        (Family::Rust, Expr::Union(branches)) => rust::values::common_type(cx, expr.file, branches),
        _ if mode == Mode::Type => return None,
        _ if kotlin::is_written_in(cx, expr.file) => kotlin::values::type_of(cx, expr, written)?,
        (Family::CSharp, Expr::Index { object, arguments })
            if csharp::arity::names_types(cx, expr.with(*object)) =>
        {
            cx.generic_type(expr.with(*object), arguments).class()
        }
        (Family::Rust, Expr::Narrowed { value, to }) => {
            rust::values::matched(cx, expr.with(*value), *to)
        }
        (Family::Rust, Expr::Call { .. } | Expr::New { .. }) => rust::calls::result_type(cx, expr),
        (family, Expr::Call { .. } | Expr::New { .. }) if family.has_overloads() => {
            overloading::callees::result_type(cx, expr)
        }
        _ => return None,
    })
}

/// Of a variable that has a declared type, and may have a value too.
pub(crate) fn variable_type(cx: &mut Resolver, id: In<BindingId>, declared: &Ty) -> Option<Ty> {
    match cx.family {
        Family::Java | Family::Kotlin => kotlin::values::variable_type(cx, id, declared),
        Family::Python => Some(python::annotated_type(cx, id, declared.clone())),
        Family::Rust => Some(rust::values::filled(declared.clone(), &cx.assigned_type(id))),
        _ => None,
    }
}

pub(crate) fn fixture_type(cx: &mut Resolver, parameter: In<BindingId>) -> Ty {
    fixtures::of_parameter(cx, parameter).map_or(Ty::Unknown, |fixture| cx.supplied_by(fixture))
}

pub(crate) fn class_as_value(cx: &mut Resolver, class: In<ScopeId>) -> Ty {
    match cx.family {
        // A struct or a variant is the one instance that it has.
        Family::Rust => {
            rust::values::unapplied(cx, rust::impls::whole_of(cx, class), &Env::default())
        }
        _ if kotlin::classes::is_singleton(cx, class) => Ty::instance(class),
        _ => Ty::instance(class).class(),
    }
}

/// What `this` is in the methods of a class.
pub(crate) fn receiver_type(cx: &mut Resolver, class: In<ScopeId>) -> Option<Ty> {
    (cx.family == Family::Rust).then(|| rust::impls::self_type(cx, class))
}

/// The type of the field that unpacking a value gives at `index`.
pub(crate) fn field_at(cx: &mut Resolver, whole: &Ty, index: usize) -> Option<Ty> {
    match (cx.family, whole) {
        (Family::Java | Family::Kotlin, _) => Some(kotlin::classes::component(cx, whole, index)),
        (Family::Python, Ty::Instance(Applied { scope, .. }) | Ty::Receiver(scope)) => {
            let field = python::record_field(cx, *scope, index)?;
            Some(cx.member_type(whole, field))
        }
        (Family::Rust, _)
            if let field @ [_] = &rust::impls::field(cx, whole, &index.to_string())[..] =>
        {
            Some(cx.type_of_meanings(field, Mode::Value))
        }
        _ => None,
    }
}

/// Holds the answer of [`Resolver::upcast`], which may itself be that there is none.
pub(crate) fn upcast(cx: &mut Resolver, ty: &Ty, base: In<ScopeId>) -> Option<Option<Env>> {
    (cx.family == Family::Rust).then(|| rust::values::upcast(cx, ty, base))
}

// Members

pub(crate) fn member<'a>(
    cx: &mut Resolver<'a>,
    object: &Ty,
    name: &'a str,
    mode: Mode,
) -> Option<Vec<Meaning>> {
    match (cx.family, object) {
        (Family::Rust, _) => Some(rust::impls::member(cx, object, name, mode)),
        (Family::Java | Family::Kotlin, _) => kotlin::classes::member(cx, object, name, mode),
        (Family::Swift, _) => Some(swift::members::of(
            cx,
            object,
            swift::members::Wanted { name, mode, from: cx.origin },
        )),
        _ => None,
    }
}

/// With `after`, only the bases of that class count.
pub(crate) fn class_member<'a>(
    cx: &mut Resolver<'a>,
    class: &Applied,
    receiver: &Ty,
    after: Option<In<ScopeId>>,
    name: &'a str,
    mode: Mode,
) -> Option<Vec<Meaning>> {
    cx.family
        .has_overloads()
        .then(|| overloading::inherited::member(cx, class, receiver, after, name, mode))
}

/// What reading a member gives, which need not be what it holds.
pub(crate) fn member_as_read(cx: &mut Resolver, member: Meaning) -> Meaning {
    if cx.family == Family::Python { python::through_descriptor(cx, member) } else { member }
}

/// The other declarations that make up one class with this one.
pub(crate) fn other_parts(cx: &mut Resolver, class: In<ScopeId>) -> Vec<Applied> {
    if cx.family == Family::CSharp {
        csharp::partial_classes::other_parts(cx, class)
    } else {
        Vec::new()
    }
}

/// Whether an earlier one of these declarations is another part of the same class.
pub(crate) fn is_later_part(cx: &Resolver, id: In<BindingId>, all: &[In<BindingId>]) -> bool {
    cx.family == Family::CSharp && csharp::partial_classes::is_later_part(cx, id, all)
}

// Calls

/// Holds the answer of [`Resolver::call_parts`], which may itself be that there is none.
pub(crate) fn call_parts<'a>(
    cx: &mut Resolver<'a>,
    call: In<ExprId>,
) -> Option<Option<CallParts<'a>>> {
    match cx.family {
        Family::Rust => {
            Some(rust::calls::call_parts(cx, call).map(|(callee, list)| (callee, list, false)))
        }
        Family::Swift => Some(swift::values::call_parts(cx, call)),
        family if family.has_overloads() => Some(overloading::callees::call_parts(cx, call)),
        _ => None,
    }
}

/// The functions that calling an instance may run.
pub(crate) fn signatures(cx: &mut Resolver, instance: &Applied) -> Option<Vec<Applied>> {
    match cx.family {
        // A function type that has type parameters.
        family if family.has_overloads() && cx.get(instance.scope).kind == ScopeKind::Function => {
            Some(vec![instance.clone()])
        }
        Family::Java | Family::Kotlin => {
            Some(Vec::from_iter(java::functional_method(cx, instance)))
        }
        _ => None,
    }
}

/// What a function must be, if calling this makes an instance of it.
pub(crate) fn interface_made(cx: &Resolver, callee: &Ty) -> Option<Ty> {
    kotlin::classes::interface_made(cx, callee).filter(|_| cx.family.is_jvm())
}

/// The index of the signature that the arguments fit best.
pub(crate) fn best_overload<'a>(
    cx: &mut Resolver<'a>,
    signatures: &[Applied],
    arguments: Arguments<'a>,
) -> Option<usize> {
    if !cx.family.has_overloads() || arguments.list.is_none() {
        return None;
    }
    Some(
        overloading::ranking::best_overloads(cx, signatures, arguments)
            .best
            .first()
            .copied()
            .unwrap_or_default(),
    )
}

/// The parameter of each argument, where labels say which that is.
pub(crate) fn labelled_parameters(
    cx: &mut Resolver,
    parameters: &[In<BindingId>],
    arguments: Arguments,
) -> Option<Vec<In<BindingId>>> {
    arguments.list.filter(|_| cx.family == Family::Swift)?;
    swift::labels::match_up(cx, parameters, arguments)
}

/// What a parameter of this declared type wants of its argument.
pub(crate) fn formal_type(cx: &mut Resolver, declared: Ty) -> Ty {
    if cx.family == Family::Rust {
        rust::values::function_bound(cx, &declared).unwrap_or(declared)
    } else {
        declared
    }
}

/// What an argument of type `actual` gives its parameter. An array can stand for all the arguments
/// that a last parameter gathers.
pub(crate) fn argument_type(
    cx: &mut Resolver,
    signature: &Applied,
    arguments: Arguments,
    index: usize,
    actual: Ty,
) -> Ty {
    if cx.family.has_overloads()
        && overloading::ranking::is_gathered(cx, signature, arguments, index)
    {
        return overloading::ranking::rest_element(cx, &actual).unwrap_or(actual);
    }
    actual
}

/// Only a family that [resolves whole calls](Family::resolves_whole_calls) has arguments to give.
pub(crate) fn constructor_called<'a>(
    cx: &mut Resolver<'a>,
    class: In<ScopeId>,
    arguments: Arguments<'a>,
) -> Vec<Meaning> {
    if cx.family == Family::Swift {
        let instance = cx.scope_type(class, Mode::Type);
        return swift::calls::initializers(cx, &instance, arguments);
    }
    overloading::callees::constructor_called(cx, &Ty::instance(class), arguments)
}

// Edges

/// What a reference means, where the call or the type arguments that it heads have a say.
pub(crate) fn chosen_meanings(cx: &mut Resolver, reference: &Reference) -> Option<Vec<Meaning>> {
    let name = In { file: cx.origin, id: reference.expr };
    let whole = reference.whole.map(|whole| name.with(whole));
    let is_call = matches!(reference.usage, Usage::Call | Usage::New);
    match cx.family {
        Family::Swift => Some(swift::calls::meant(cx, reference)),
        // `new()` names no class, but has the value of one.
        Family::CSharp if matches!(cx.get(name), Expr::ClassOf(_)) => None,
        Family::Rust if is_call => Some(rust::calls::targets(cx, whole?)),
        Family::C if is_call => {
            let overloads = overloading::callees::meant(cx, name, whole, reference.usage);
            Some(c::constness::for_receiver(cx, overloads, name, reference.within))
        }
        family if family.has_overloads() => {
            Some(overloading::callees::meant(cx, name, whole, reference.usage))
        }
        _ => None,
    }
}

/// The same meanings, with definitions in place of declarations.
pub(crate) fn definitions(cx: &mut Resolver, meanings: &[Meaning]) -> Option<Vec<Meaning>> {
    (cx.family == Family::C).then(|| c::linking::linked(cx, meanings))
}

/// Whether, for the code in `user`, none of several targets is likelier than the others.
pub(crate) fn doubts_twins(cx: &Resolver, user: SymbolIndex) -> bool {
    cx.family == Family::C && c::linking::is_in_unusual_build(cx, user)
}

/// Whether a call on this receiver may reach an override of its target.
pub(crate) fn may_dispatch(cx: &mut Resolver, receiver: &Ty) -> Option<bool> {
    (cx.family == Family::Rust).then(|| rust::values::is_abstract(cx, receiver))
}

/// The full name of a library's function, of which `known` is the end.
pub(crate) fn library_path(cx: &mut Resolver, callee: In<ExprId>, known: &str) -> Option<String> {
    (cx.family == Family::Rust)
        .then(|| rust::paths::opened_path(cx, callee, known).unwrap_or_else(|| known.to_owned()))
}

/// Holds the dotted name of a callee that the prelude describes, if it is written as a path.
pub(crate) fn path_as_written(cx: &Resolver, callee: In<ExprId>) -> Option<Option<String>> {
    (cx.family == Family::Rust).then(|| rust::paths::path_as_written(cx, callee))
}

// Overrides and implementations

pub(crate) fn relations(cx: &mut Resolver, fits: &mut Vec<Fit>) -> Vec<Edge> {
    match cx.family {
        Family::C => c::relations::find(cx),
        Family::Go => go::relations(cx, fits),
        Family::Kotlin => [hierarchy::relations(cx), kotlin::platforms::relations(cx)].concat(),
        _ => hierarchy::relations(cx),
    }
}

pub(crate) fn relate_class(cx: &mut Resolver, class: In<ScopeId>, edges: &mut Vec<Edge>) {
    match cx.family {
        Family::Rust => rust::calls::relations(cx, class, edges),
        Family::Swift => swift::relations::find(cx, class, edges),
        _ => hierarchy::override_bases(cx, class, edges),
    }
}

/// The methods of `base` that `method` overrides.
pub(crate) fn overridden(cx: &mut Resolver, method: In<BindingId>, base: &Ty) -> Vec<Meaning> {
    if cx.family.has_overloads() {
        return overloading::callees::overridden(cx, method, base);
    }
    cx.member(base, cx.binding_name(method), Mode::Value)
}
