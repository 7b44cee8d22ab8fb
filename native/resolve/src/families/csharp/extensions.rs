//! Static methods that can be called as if their first argument had them.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Facts, Flags, ScopeKind};

use super::arity;
use crate::core::Resolver;
use crate::core::calls::Arguments;
use crate::core::generics::Inferred;
use crate::core::names::Meaning;
use crate::core::namespaces::full_name;
use crate::core::ty::{Applied, Env, In, Slot, Ty};
use crate::families::overloading::conversions::{self, Fit};
use crate::families::overloading::{callees, ranking};
use crate::{FileId, Key, Module};

fn extensions(facts: &Facts) -> impl Iterator<Item = (BindingId, &str)> {
    let bound = facts.symbols.iter().filter_map(|symbol| symbol.binding);
    bound
        .filter(|&id| facts[id].flags.contains(Flags::EXTENSION))
        .map(|id| (id, facts.name(facts[id].name)))
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> impl Iterator<Item = Key> {
    extensions(facts).map(move |(_, name)| extension_key(family, name))
}

fn extension_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "extension", name])
}

/// The extension methods of that name which the file can see and `object` may fit: first those
/// of the namespaces around it, from the innermost, and then those that it imports.
fn extension_methods(cx: &mut Resolver, object: In<ExprId>, name: &str) -> Vec<Vec<Meaning>> {
    let files = cx.visible_providers(extension_key(cx.lookup.family(), name));
    if files.is_empty() || arity::names_types(cx, object) {
        return Vec::new();
    }
    let receiver = ranking::argument_type(cx, object);
    let mut found: Vec<(usize, Meaning)> = Vec::new();
    for file in files {
        for (id, _) in extensions(cx.facts(file)).filter(|(_, each)| *each == name) {
            let id = In { file, id };
            let Some(distance) = distance_to(cx, id, object.file) else { continue };
            let env = extended(cx, id, &receiver);
            found.extend(
                env.map(|env| (distance, Meaning::Bindings { ids: vec![id], env, exact: true })),
            );
        }
    }
    found.sort_by_key(|(distance, _)| *distance);
    let groups = found.chunk_by(|one, other| one.0 == other.0);
    groups.map(|group| group.iter().map(|(_, meaning)| meaning.clone()).collect()).collect()
}

/// None if the file cannot see it.
fn distance_to(cx: &mut Resolver, method: In<BindingId>, from: FileId) -> Option<usize> {
    let (facts, class) = (cx.facts(method.file), cx.get(method).scope);
    let home = full_name(facts, facts[class].parent?);
    let own = cx.facts(from);
    let mut around = own.scopes().filter(|(_, scope)| scope.kind == ScopeKind::Namespace);
    let prefix = format!("{home}.");
    if home.is_empty() || around.any(|(id, _)| (full_name(own, id) + ".").starts_with(&prefix)) {
        return Some(usize::MAX - home.len());
    }
    let holder = full_name(facts, class);
    let opens_it = |module: &Module| matches!(module, Module::Namespace(name) if **name == home || **name == holder);
    let is_imported = cx.open_imports(from).iter().any(|(_, module)| opens_it(module))
        || cx.ambient_modules(from).iter().any(opens_it);
    is_imported.then_some(usize::MAX)
}

/// What the method's type parameters are for this receiver, unless that cannot be its first argument.
fn extended(cx: &mut Resolver, method: In<BindingId>, receiver: &Ty) -> Option<Env> {
    let signature = Applied { scope: cx.declared_scope(method)?, env: Env::default() };
    let formal = cx.formal_type(&signature, Arguments { file: method.file, list: None }, 0);
    if conversions::fit(cx, receiver, &formal) == Fit::No {
        return None;
    }
    let mut inferred = Inferred::from([(Slot::Extended, receiver.clone())]);
    cx.unify(&formal, receiver, &mut inferred, 0);
    Some(Env::new(inferred))
}

/// For one that is called on a receiver: the type of its first parameter, and how that fits.
pub(crate) fn receiver_fit(cx: &mut Resolver, signature: &Applied) -> Option<(Ty, Fit)> {
    let receiver = signature.env.get(Slot::Extended)?;
    let first = *cx.parameters(signature.scope).first()?;
    let formal = cx.named_type(first.with(cx.get(first).declared?));
    let fit = conversions::fit(cx, receiver, &formal);
    Some((formal, fit))
}

/// `is_open` if a library's type, which comes first, might have such a method itself.
pub(crate) fn extension_called<'a>(
    cx: &mut Resolver<'a>,
    callee: In<ExprId>,
    types: &[ExprId],
    arguments: Arguments<'a>,
    is_open: bool,
) -> Option<Vec<Meaning>> {
    let Expr::Member { object, name } = cx.get(callee) else { return None };
    let (object, name) = (callee.with(*object), cx.facts(callee.file).name(*name));
    let groups = extension_methods(cx, object, name);
    let mut chosen = groups.iter().map(|group| callees::choose_among(cx, group, types, arguments));
    let chosen = chosen.find(|chosen| !chosen.is_empty())?;
    let receiver = cx.value(object);
    // One that only some builds have supplies what the library has in the others.
    let is_stand_in = |each: &Meaning| {
        matches!(each, Meaning::Bindings { ids, .. }
            if ids.iter().any(|&id| cx.get(id).flags.contains(Flags::FALLBACK)))
    };
    let is_doubtful = match receiver {
        Ty::Unknown => true,
        _ => is_open && (cx.rules.is_library_method(name) || chosen.iter().any(is_stand_in)),
    };
    Some(chosen.into_iter().map(|each| if is_doubtful { each.doubted() } else { each }).collect())
}
