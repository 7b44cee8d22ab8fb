//! The keys under which a file can be found without knowing its path.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{BindingKind, Expr, Facts, Flags, ScopeId};

use crate::{Key, Language};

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
        keys.extend(crate::namespaces::provided_keys(family, facts));
    }
    keys.extend(crate::extensions::provided_keys(family, facts));
    keys.extend(crate::parts::provided_keys(family, facts));
    if language.settings.scoped_items {
        keys.extend(crate::items::provided_keys(family, facts));
    }
    if language.settings.open_classes {
        keys.extend(crate::objects::provided_keys(family, facts));
    }
    if language.settings.linked_declarations {
        keys.extend(crate::includes::provided_keys(family, facts));
    }
    let methods = facts.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Method);
    keys.extend(methods.map(|method| method_key(family, facts.name(method.name))));
    if language.settings.structural_interfaces {
        let interfaces = facts.scopes().filter(|(_, scope)| scope.flags.contains(Flags::INTERFACE));
        keys.extend(
            interfaces
                .filter_map(|(id, _)| hallmark(facts, id))
                .map(|name| hallmark_key(family, name)),
        );
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// A name that every implementation of the interface must have met: its longest method, which is
/// likely to be its rarest, or else the last interface that it embeds.
pub(crate) fn hallmark(facts: &Facts, interface: ScopeId) -> Option<&str> {
    facts[interface].symbol?;
    let methods = facts.members(interface).iter().map(|&id| facts.name(facts[id].name));
    methods.max_by_key(|name| name.len()).or_else(|| {
        facts[interface].bases.iter().rev().find_map(|&(base, _)| match &facts[base] {
            Expr::Free { name, .. } | Expr::Member { name, .. } => Some(facts.name(*name)),
            Expr::Bound(ids) => ids.first().map(|&id| facts.name(facts[id].name)),
            _ => None,
        })
    })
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

pub(crate) fn hallmark_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "hallmark", name])
}
