//! Fixtures: functions that a test runner finds by name, and runs before the tests that need them.
//!
//! A name is sought from where the test stands: in its class and that one's bases, in its module,
//! in the files that the language names for its folders, and last in plugins.

use std::rc::Rc;

use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Expr, ExprId, FixtureRole, Flags, ScopeId, ScopeKind,
};

use crate::core::rules::looks_like_test;
use crate::core::targets::Target;
use crate::core::ty::In;
use crate::core::{Mode, Resolver, subclasses};
use crate::{FileId, Module};

/// Nearest first.
pub(super) type Offers<'a> = Rc<[Offer<'a>]>;

#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    name: &'a str,
    function: In<ScopeId>,
    is_automatic: bool,
}

/// A fixture that runs for a test.
struct Need {
    function: In<ScopeId>,
    /// The test's own code, or that of another fixture, has an edge to it.
    is_evident: bool,
}

pub(super) fn used_by(cx: &mut Resolver, user: In<ExprId>) -> Vec<Target> {
    let facts = cx.facts(user.file);
    let asked = |fixture: Option<_>| Vec::from_iter(fixture.map(|fixture| (fixture, true)));
    let fixtures = match &facts[user.id] {
        Expr::Bound(ids) => asked(ids.first().and_then(|&id| of_parameter(cx, user.with(id)))),
        Expr::Member { object, name } if let Expr::Scope(scope) = facts[*object] => {
            asked(asked_by(cx, user.with(scope), facts.name(*name)))
        }
        Expr::Scope(test) if looks_like_test(cx.lookup.path(user.file)) => {
            unasked(cx, user.with(*test))
        }
        _ => Vec::new(),
    };
    let target = |(function, exact)| {
        Some(Target { symbol: cx.symbol_of(function)?, exact, is_accessor: false })
    };
    fixtures.into_iter().filter_map(target).collect()
}

/// The function whose result a test runner passes to this parameter.
pub(super) fn of_parameter(cx: &mut Resolver, id: In<BindingId>) -> Option<In<ScopeId>> {
    let parameter = Some(cx.get(id)).filter(|it| it.flags.contains(Flags::FIXTURE))?;
    let name = cx.binding_name(id);
    asked_by(cx, id.with(parameter.scope), name)
}

/// A fixture may ask for the one that it overrides.
fn asked_by(cx: &mut Resolver, asker: In<ScopeId>, name: &str) -> Option<In<ScopeId>> {
    let offers = offers_at(cx, asker);
    offers.iter().find(|it| it.name == name && it.function != asker).map(|it| it.function)
}

/// What runs for a test that no other edge shows, and whether it surely does. A subclass that
/// inherits the test may bring fixtures of its own.
fn unasked(cx: &mut Resolver, test: In<ScopeId>) -> Vec<(In<ScopeId>, bool)> {
    let Some(home) = cx.get(test).parent.map(|parent| test.with(parent)) else { return Vec::new() };
    let mut known = needs(cx, test, home);
    let hidden = known.iter().filter(|need| !need.is_evident);
    let mut found: Vec<_> = hidden.map(|need| (need.function, true)).collect();
    if cx.get(home).kind == ScopeKind::Class {
        for &heir in subclasses::of(cx, home).iter() {
            for need in needs(cx, test, heir) {
                if known.iter().all(|it| it.function != need.function) {
                    found.push((need.function, false));
                    known.push(need);
                }
            }
        }
    }
    found
}

/// All that runs for a test when it is collected from the class or module `home`.
fn needs<'a>(cx: &mut Resolver<'a>, test: In<ScopeId>, home: In<ScopeId>) -> Vec<Need> {
    let offers = offers_at(cx, home);
    if offers.is_empty() {
        return Vec::new();
    }
    let mut pending: Vec<(&'a str, Option<In<ScopeId>>)> =
        requests(cx, test).into_iter().map(|name| (name, Some(test))).collect();
    pending.extend(offers.iter().filter(|it| it.is_automatic).map(|it| (it.name, None)));
    for holder in holders(cx, home) {
        pending.extend(requests(cx, holder).into_iter().map(|name| (name, None)));
    }
    let (mut needs, mut next) = (Vec::<Need>::new(), 0);
    while let Some(&(name, asker)) = pending.get(next) {
        next += 1;
        let mut named = offers.iter().filter(|it| it.name == name).map(|it| it.function);
        let overridden =
            named.clone().skip_while(|&it| Some(it) != asker).find(|&it| Some(it) != asker);
        let Some(function) = overridden.or_else(|| named.next()) else { continue };
        if needs.iter().all(|need| need.function != function) {
            let is_evident = asker.is_some_and(|it| asked_by(cx, it, name) == Some(function));
            needs.push(Need { function, is_evident });
            pending.extend(requests(cx, function).into_iter().map(|name| (name, Some(function))));
        }
    }
    needs
}

fn requests<'a>(cx: &Resolver<'a>, asker: In<ScopeId>) -> Vec<&'a str> {
    let facts = cx.facts(asker.file);
    let parameters = facts[asker.id].parameters.iter().map(|&id| &facts[id]);
    let asking =
        parameters.filter(|it| it.flags & (Flags::FIXTURE | Flags::RECEIVER) == Flags::FIXTURE);
    asking.map(|it| facts.name(it.name)).chain(said_of(cx, asker, FixtureRole::Requested)).collect()
}

fn said_of<'a>(
    cx: &Resolver<'a>,
    scope: In<ScopeId>,
    role: FixtureRole,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let facts = cx.facts(scope.file);
    let said = facts.fixtures.iter().filter(move |it| (it.scope, it.role) == (scope.id, role));
    said.map(|it| facts.name(it.name))
}

/// The classes around a scope with their bases, and then its module.
fn holders(cx: &mut Resolver, scope: In<ScopeId>) -> Vec<In<ScopeId>> {
    let (facts, mut holders) = (cx.facts(scope.file), Vec::new());
    for id in std::iter::successors(Some(scope.id), |&id| facts[id].parent) {
        if facts[id].kind == ScopeKind::Class {
            let lineage = cx.lineage(scope.with(id));
            holders.extend(lineage.iter().flat_map(|it| &it.class).map(|class| class.scope));
        }
    }
    holders.push(scope.with(ScopeId::MODULE));
    holders
}

fn offers_at<'a>(cx: &mut Resolver<'a>, mut scope: In<ScopeId>) -> Offers<'a> {
    while let Some(parent) = cx.get(scope).parent.filter(|_| cx.get(scope).kind != ScopeKind::Class)
    {
        scope.id = parent;
    }
    if let Some(known) = cx.memos.fixtures.get(&scope) {
        return known.clone();
    }
    cx.memos.fixtures.insert(scope, Offers::default());
    let mut offers = Vec::new();
    if scope.id == ScopeId::MODULE {
        let mut files = vec![scope.file];
        files.extend(cx.rules.fixture_files(scope.file, &cx.lookup));
        let (mut seen, mut next) = (Vec::new(), 0);
        while let Some(&file) = files.get(next) {
            next += 1;
            add_module(cx, file, &mut offers, &mut seen);
            for plugin in said_of(cx, In { file, id: ScopeId::MODULE }, FixtureRole::Plugin) {
                if let Module::File(plugin) = cx.module(file, plugin)
                    && !files.contains(&plugin)
                {
                    files.push(plugin);
                }
            }
        }
    } else {
        for class in holders(cx, scope).into_iter().filter(|it| it.id != ScopeId::MODULE) {
            offers.extend(declared_in(cx, class));
        }
        offers.extend(offers_at(cx, scope.with(ScopeId::MODULE)).iter());
    }
    let offers: Offers = offers.into();
    cx.memos.fixtures.insert(scope, offers.clone());
    offers
}

/// A module offers the fixtures that it imports, too.
fn add_module<'a>(
    cx: &mut Resolver<'a>,
    file: FileId,
    offers: &mut Vec<Offer<'a>>,
    seen: &mut Vec<FileId>,
) {
    if seen.contains(&file) {
        return;
    }
    seen.push(file);
    let facts = cx.facts(file);
    offers.extend(declared_in(cx, In { file, id: ScopeId::MODULE }));
    for &id in
        facts.members(ScopeId::MODULE).iter().filter(|&&it| facts[it].kind == BindingKind::Alias)
    {
        for meaning in cx.follow_aliases(vec![In { file, id }], Mode::Value) {
            let functions = meaning.ids().iter().filter_map(|&id| cx.declared_scope(id));
            offers.extend(functions.filter_map(|it| offer(cx, it, facts.name(facts[id].name))));
        }
    }
    for import in facts.imports.iter().rev().filter(|it| it.flags.contains(Flags::WILDCARD)) {
        if let Module::File(starred) = cx.module(file, facts.name(import.specifier)) {
            cx.deeper(|cx| add_module(cx, starred, offers, seen));
        }
    }
}

/// A later one replaces an earlier one of its name.
fn declared_in<'a>(cx: &Resolver<'a>, holder: In<ScopeId>) -> Vec<Offer<'a>> {
    let facts = cx.facts(holder.file);
    let declared = facts.fixtures.iter().rev().filter(|it| it.role == FixtureRole::Declared);
    let own = declared.filter(|it| facts[it.scope].parent == Some(holder.id));
    own.filter_map(|it| offer(cx, holder.with(it.scope), facts.name(it.name))).collect()
}

/// `known_as` is the name that its module has for the function.
fn offer<'a>(cx: &Resolver<'a>, function: In<ScopeId>, known_as: &'a str) -> Option<Offer<'a>> {
    let said = |role| said_of(cx, function, role).next();
    said(FixtureRole::Declared)?;
    let name = said(FixtureRole::Renamed).unwrap_or(known_as);
    Some(Offer { name, function, is_automatic: said(FixtureRole::Automatic).is_some() })
}
