//! How the files that declare a constant, or add to a class, are found.
//!
//! `class A::B` inside `M` declares `M.A.B` if there is an `M.A`, and otherwise `A.B`. A file
//! cannot tell which, so it is listed under both and checked when it is asked for.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Expr, Facts, Flags, NameId, Scope, ScopeId, ScopeKind,
};

use crate::Key;
use crate::core::namespaces::dotted;

/// Only absurd nesting gives a declaration more possible names than this.
const MAX_SPELLINGS: usize = 32;

/// What a file says of a name.
#[derive(Clone, Copy)]
pub(super) enum Claim {
    /// It surely declares this class. Hundreds of files can open one module, so they are not read.
    Opens,
    /// It may declare this constant or class.
    MayDeclare,
    /// It may give this class methods, fields or bases.
    MayFill,
    /// It adds to a class of this simple name from outside.
    Patches,
    /// It gives some one object a method of this name.
    Attaches,
    /// It has a function of this name at its top level.
    Defines,
}

impl Claim {
    pub fn key(self, family: &str, name: &str) -> Key {
        let claim = match self {
            Self::Opens => "opens",
            Self::MayDeclare => "may declare",
            Self::MayFill => "may fill",
            Self::Patches => "patches",
            Self::Attaches => "attaches",
            Self::Defines => "defines",
        };
        Key::new(&[family, claim, name])
    }
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut claim = |claim: Claim, name: &str| keys.push(claim.key(family, name));
    // By scope, what it may be called. Parents come first.
    let mut spellings: Vec<Vec<String>> = Vec::new();
    for (id, scope) in facts.scopes() {
        let named = scope.parent.zip(scope.name);
        let own =
            named.map_or_else(Vec::new, |(outer, name)| spell(facts, outer, name, &spellings));
        for name in &own {
            claim(if own.len() == 1 { Claim::Opens } else { Claim::MayDeclare }, name);
            if is_filled(facts, id) {
                claim(Claim::MayFill, name);
            }
        }
        spellings.push(own);
        patched_name(facts, scope).into_iter().for_each(|name| claim(Claim::Patches, name));
    }
    for id in constants(facts) {
        let names = spell(facts, facts[id].scope, facts[id].name, &spellings);
        names.iter().for_each(|name| claim(Claim::MayDeclare, name));
    }
    for &id in facts.members(ScopeId::MODULE).iter().filter(|&&id| is_method(facts, id)) {
        let is_attached = matches!(facts[id].kind, BindingKind::Detached { .. });
        claim(
            if is_attached { Claim::Attaches } else { Claim::Defines },
            facts.name(facts[id].name),
        );
    }
    keys
}

fn spell(facts: &Facts, outer: ScopeId, name: NameId, known: &[Vec<String>]) -> Vec<String> {
    let name = facts.name(name);
    let around = nesting(facts, outer).flat_map(|id| known.get(id.0 as usize));
    let mut homes: Vec<&str> = match Path::of(name) {
        Path::Absolute => Vec::new(),
        Path::Simple => around.take(1).flatten().map(String::as_str).collect(),
        Path::Qualified { .. } => {
            around.flatten().map(String::as_str).take(MAX_SPELLINGS).chain([""]).collect()
        }
    };
    homes.extend(homes.is_empty().then_some(""));
    homes.into_iter().map(|home| dotted([home, name])).collect()
}

/// How the name in a declaration is written.
pub(super) enum Path<'n> {
    Simple,
    Absolute,
    Qualified { head: &'n str },
}

impl<'n> Path<'n> {
    pub fn of(name: &'n str) -> Self {
        match name.split_once([':', '.']) {
            None => Self::Simple,
            Some(("", _)) => Self::Absolute,
            Some((head, _)) => Self::Qualified { head },
        }
    }
}

/// The classes whose constants are in scope, from the innermost.
pub(super) fn nesting(facts: &Facts, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
    std::iter::successors(Some(scope), |&id| facts[id].parent)
        .filter(|&id| facts[id].name.is_some() && facts[id].flags.contains(Flags::PARTIAL))
}

/// Those that are not declared as classes.
pub(super) fn constants(facts: &Facts) -> impl Iterator<Item = BindingId> {
    facts.symbols.iter().filter(|it| it.kind == SymbolKind::Const).filter_map(|it| it.binding)
}

pub(super) fn is_method(facts: &Facts, id: BindingId) -> bool {
    match facts[id].symbol {
        Some(symbol) => facts[symbol].kind.is_callable(),
        // One that the language implies.
        None => facts[id].kind == BindingKind::Declaration,
    }
}

/// Whether it does more than hold constants.
pub(super) fn is_filled(facts: &Facts, class: ScopeId) -> bool {
    let counts =
        |&id: &BindingId| is_method(facts, id) || facts[id].flags.contains(Flags::INSTANCE);
    !facts[class].bases.is_empty() || facts.members(class).iter().any(counts)
}

/// For a block that adds to the class that a constant names: the constant's last part.
pub(super) fn patched_name<'f>(facts: &'f Facts, scope: &Scope) -> Option<&'f str> {
    match facts[scope.owner.filter(|_| scope.kind == ScopeKind::Class)?] {
        Expr::Free { name, .. } | Expr::Member { name, .. } => Some(facts.name(name)),
        _ => None,
    }
}
