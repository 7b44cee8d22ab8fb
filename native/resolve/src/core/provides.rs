//! The keys under which a file can be found without knowing its path.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{BindingKind, Facts, Flags, ScopeId, SymbolFacts};

use super::{namespaces, passings, subclasses};
use crate::{Key, Language, families};

/// Sorted, without repeats.
pub fn provided_keys(path: &str, facts: &Facts, language: Language) -> Vec<Key> {
    let family = language.family;
    let mut keys = language.rules.provides(path, facts);
    let namespace = language.rules.namespace(path, facts);
    if let Some(namespace) = &namespace {
        for &id in facts.members(ScopeId::MODULE) {
            match facts[id].kind {
                BindingKind::Alias | BindingKind::Export => {}
                BindingKind::Detached { owner } => {
                    keys.push(members_key(family, namespace, facts.name(owner)))
                }
                _ => keys.push(top_level_key(family, namespace, facts.name(facts[id].name))),
            }
        }
    }
    if language.settings.open_namespaces {
        keys.extend(namespaces::provided_keys(family, facts));
    }
    keys.extend(families::provided_keys(language, facts));
    keys.extend(passings::provided_keys(family, path, facts));
    keys.extend(subclasses::provided_keys(language, facts));
    let methods = facts.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Method);
    keys.extend(methods.map(|method| method_key(family, facts.name(method.name))));
    if language.settings.family.fits_without_edges() {
        let declared = facts.symbols.iter().filter(|symbol| is_of_interface(facts, symbol));
        keys.extend(declared.map(|method| interface_method_key(family, facts.name(method.name))));
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

pub(crate) fn top_level_key(family: &str, namespace: &str, name: &str) -> Key {
    Key::new(&[family, "top level", namespace, name])
}

pub(crate) fn members_key(family: &str, namespace: &str, owner: &str) -> Key {
    Key::new(&[family, "members", namespace, owner])
}

pub(crate) fn method_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "method", name])
}

/// A file provides it if one of its interfaces has such a method, and any class may fit that.
pub fn interface_method_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "interface method", name])
}

fn is_of_interface(facts: &Facts, symbol: &SymbolFacts) -> bool {
    let Some(binding) = symbol.binding.filter(|_| symbol.kind.is_callable()) else { return false };
    // The members of a named type are in a scope inside its own.
    let scopes = std::iter::successors(Some(facts[binding].scope), |&id| facts[id].parent);
    scopes.take(2).any(|id| {
        let kind = facts[id].symbol.map(|owner| facts[owner].kind);
        facts[id].flags.contains(Flags::INTERFACE)
            || matches!(kind, Some(SymbolKind::Interface | SymbolKind::Type))
    })
}
