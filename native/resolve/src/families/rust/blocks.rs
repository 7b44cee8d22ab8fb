//! Finds the `impl` blocks of a type by its simple name, in whichever files they are.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BindingKind, Expr, ExprId, Facts, Flags, ScopeId, ScopeKind};

use crate::core::Resolver;
use crate::core::ty::In;
use crate::{FileId, Key};

/// Stands for the name of the type where a block is for every type that meets some bounds.
pub(super) const ANY_OWNER: &str = "*";

/// Each block, with the simple name of the type that it is for.
fn blocks(facts: &Facts) -> impl Iterator<Item = (ScopeId, &str)> {
    let partial = facts.scopes().filter(|(_, scope)| {
        scope.kind == ScopeKind::Class && scope.flags.contains(Flags::PARTIAL)
    });
    partial.filter_map(|(id, scope)| Some((id, head_name(facts, scope.owner?)?)))
}

fn head_name(facts: &Facts, ty: ExprId) -> Option<&str> {
    match &facts[ty] {
        Expr::Free { name, .. } | Expr::Member { name, .. } => Some(facts.name(*name)),
        Expr::Index { object, .. } => head_name(facts, *object),
        Expr::Builtin { name, .. } => Some(facts.name(*name)),
        Expr::Bound(ids) if facts[*ids.first()?].kind == BindingKind::TypeParameter => {
            Some(ANY_OWNER)
        }
        Expr::Bound(ids) => {
            let binding = &facts[*ids.first()?];
            let imported = match binding.value.map(|value| &facts[value]) {
                Some(Expr::Import(import)) => facts[*import].item,
                _ => None,
            };
            Some(facts.name(imported.unwrap_or(binding.name)))
        }
        _ => None,
    }
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> impl Iterator<Item = Key> {
    blocks(facts).map(move |(_, name)| block_key(family, name))
}

fn block_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "impl block", name])
}

/// Those for any type of that simple name, the prelude's first.
pub(super) fn blocks_named(cx: &mut Resolver, name: &str) -> Rc<[In<ScopeId>]> {
    if let Some(known) = cx.memos.blocks.get(name) {
        return known.clone();
    }
    let files = cx.visible_providers(block_key(cx.lookup.family(), name));
    let named = |file| {
        let named = blocks(cx.facts(file)).filter(|(_, each)| *each == name);
        named.map(move |(id, _)| In { file, id })
    };
    let found: Rc<[_]> = std::iter::once(FileId::PRELUDE).chain(files).flat_map(named).collect();
    cx.memos.blocks.insert(name.to_owned(), found.clone());
    found
}
