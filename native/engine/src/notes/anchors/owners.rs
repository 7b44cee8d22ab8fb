//! Whether the types and modules around a member let other code reach it.

use shadowgraph_notes::Confirmation;
use shadowgraph_syntax::SymbolName;
use shadowgraph_syntax::facts::Flags;

use crate::Result;
use crate::view::{Table, View};

/// Whether all that its file declares around it is public. None if it is private, or no member.
pub fn has_public_owner(table: &Table, index: usize) -> Option<bool> {
    let is_offered = !table.symbols[index].flags.contains(Flags::PRIVATE)
        && owners(table, index).next().is_some();
    is_offered.then(|| owners(table, index).all(|owner| is_public(table, owner)))
}

/// Why its note is stale, if its owners have stopped being public, or have become so. Moving to
/// another class is no change.
pub fn changed_reach(table: &Table, index: usize, confirmed: &Confirmation) -> Option<String> {
    let was_public = confirmed.fingerprint.additions.has_public_owner?;
    let (name, (former, _)) =
        (&table.symbols[index].name, confirmed.name.as_ref()?.rsplit_once('.')?);
    let (owner, change) = match owners(table, index).find(|&owner| !is_public(table, owner)) {
        Some(hidden) if was_public => (hidden, "is no longer"),
        None if !was_public => (owners(table, index).last()?, "has become"),
        _ => return None,
    };
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let owner = &table.symbols[owner].name.qualified;
    (letters(former) == letters(name.qualifier()?)).then(|| {
        format!("{} is the same, but {owner} {change} public or exported.", name.qualified)
    })
}

/// Why its note is stale, if its block now adds to another type, and that is a library's. Only the
/// project's own types are renamed, or take over a method.
pub fn changed_library_type(
    view: &View,
    (table, index): (&Table, usize),
    former: &SymbolName,
) -> Result<Option<String>> {
    let has_blocks =
        view.settings(&table.path)?.is_some_and(|it| it.family.keeps_methods_in_blocks());
    let name = &table.symbols[index].name;
    let Some((then, now)) = former.owner().zip(name.owner()).filter(|(then, now)| then != now)
    else {
        return Ok(None);
    };
    if !has_blocks || !view.is_indexed() || owners(table, index).next().is_some() {
        return Ok(None);
    }
    let declared = view.graph.symbols_named(now, |it| it.rsplit('.').next() == Some(now))?;
    Ok((!declared.iter().any(|(_, symbol)| symbol.name.kind.is_type())).then(|| {
        format!("{} is the same, but it now belongs to {now}, and not to {then}.", name.simple())
    }))
}

/// By their names, since a method may be declared apart from its type. What is local has none.
pub(super) fn owners(table: &Table, index: usize) -> impl Iterator<Item = usize> {
    let name = &table.symbols[index].name;
    let is_local = table.around(index).any(|at| table.symbols[at].name.kind.is_callable());
    let qualifier = name.qualifier().filter(|_| !is_local).unwrap_or_default();
    let ends = qualifier.match_indices('.').map(|(at, _)| at).chain([qualifier.len()]);
    ends.filter(|&end| end > 0).filter_map(move |end| named(table, &qualifier[..end]).next())
}

/// One part of a class may say so for all.
fn is_public(table: &Table, owner: usize) -> bool {
    let mut parts = named(table, &table.symbols[owner].name.qualified);
    parts.any(|at| table.symbols[at].additions.is_public)
}

fn named(table: &Table, name: &str) -> impl Iterator<Item = usize> {
    table.named(name).iter().copied().filter(|&at| !table.is_part(at))
}
