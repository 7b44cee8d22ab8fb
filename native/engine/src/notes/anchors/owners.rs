//! Whether the types and modules around a member let other code reach it.

use shadowgraph_notes::Confirmation;
use shadowgraph_syntax::facts::Flags;

use crate::view::Table;

/// Whether it is a member that is not private, and all that its file declares around it is public.
pub fn has_public_owner(table: &Table, index: usize) -> bool {
    !table.symbols[index].flags.contains(Flags::PRIVATE)
        && owners(table, index).next().is_some()
        && owners(table, index).all(|owner| is_public(table, owner))
}

/// Why its note is stale, if an owner that was public is not. Moving to another class is no change.
pub fn no_longer_public(table: &Table, index: usize, confirmed: &Confirmation) -> Option<String> {
    let then =
        confirmed.name.as_ref().filter(|_| confirmed.fingerprint.additions.has_public_owner)?;
    let (name, (former, _)) = (&table.symbols[index].name, then.rsplit_once('.')?);
    let hidden = owners(table, index).find(|&owner| !is_public(table, owner))?;
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let owner = &table.symbols[hidden].name.qualified;
    (letters(former) == letters(name.qualifier()?)).then(|| {
        format!("{} is the same, but {owner} is no longer public or exported.", name.qualified)
    })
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
