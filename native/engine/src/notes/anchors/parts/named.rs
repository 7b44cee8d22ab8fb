//! Places an anchor on a field, a key, a section or a table.

use std::ops::Range;

use shadowgraph_notes::matching::Namesakes;
use shadowgraph_notes::parts::{Heir, Rivals};
use shadowgraph_notes::{AnchorRecord, Digest, Place, Soundness, matching};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::{SymbolKind, SymbolName};

use super::identity::Sought;
use super::{Home, never_confirmed, recorded_holders, unreadable, within_holder};
use crate::Result;
use crate::api::Status;
use crate::notes::anchors::by_name::find_in;
use crate::notes::anchors::owners;
use crate::notes::anchors::placement::Placement;
use crate::notes::anchors::status::hidden_by_error;
use crate::view::parts::parts_of;
use crate::view::target::Target;
use crate::view::{Table, View};

const MIN_ITEM_SIMILARITY: u8 = 50;

pub(super) fn place(
    view: &View,
    anchor: &AnchorRecord,
    name: &SymbolName,
    home: &Home,
) -> Result<Placement> {
    let table = match parts_of(view, &home.path)? {
        Ok(table) => table,
        Err(skip) => return Ok(unreadable(anchor, &home.path, &skip)),
    };
    let mut name = name.clone();
    if let Some(holder) = &home.holder {
        name.qualified = format!("{}{}", holder.qualified, within_holder(anchor));
    }
    let sought = Sought::of(anchor, &table);
    let found = |index: usize| {
        let is_foreign = sought.as_ref().is_some_and(|it| it.is_foreign(index, home.has_moved));
        let is_replaced = home.holder.is_some() && home.has_moved && !home.is_unchanged;
        let verdict = match judge(anchor, &table, index) {
            (Status::Valid, _) if is_foreign || is_replaced => {
                (Status::Stale, Some(in_another(&table.symbols[index].name.qualified)))
            }
            (Status::Valid, _) if let Some(reason) = changed_around(anchor, &table, index) => {
                (Status::Stale, Some(reason))
            }
            verdict => verdict,
        };
        Ok(Placement::found(Target::Symbol(table.clone(), index), verdict))
    };
    let renamed =
        AnchorRecord { place: Place::Symbol(home.path.clone(), name.clone()), ..anchor.clone() };
    let by_likeness = || by_name(&renamed, &table, home);
    let named = match &sought {
        Some(sought) => sought.find(&name.qualified, by_likeness),
        None => by_likeness(),
    };
    if let Some(index) = named {
        return found(index);
    }
    let was_sound = anchor.confirmed.as_ref().is_none_or(|it| it.soundness == Soundness::Sound);
    if let Some(line) = table.error_line.filter(|_| was_sound) {
        return Ok(Placement::missing(anchor, Status::Unknown, hidden_by_error(&home.path, line)));
    }
    let perhaps = match anchor.confirmed.as_ref().map(|it| Rivals::heir(&name, it, &table.symbols))
    {
        Some(Heir::Found(index)) if sought.as_ref().is_none_or(|it| it.allows(index)) => {
            return found(index);
        }
        Some(Heir::Perhaps(ranked)) => ranked,
        _ => Vec::new(),
    };
    let target = |(index, similarity)| (Target::Symbol(table.clone(), index), similarity);
    let mut suggestions: Vec<_> = perhaps.into_iter().map(target).collect();
    suggestions.extend(in_any_of(view, &name, home.suggestions.clone())?);
    suggestions.dedup_by_key(|(target, _)| target.place());
    let reason = format!("{} is no longer in {}.", name.qualified, home.path);
    Ok(Placement { suggestions, ..Placement::missing(anchor, Status::Orphaned, reason) })
}

/// The parts of that name in what may have become of its holder.
pub(super) fn in_any_of(
    view: &View,
    name: &SymbolName,
    holders: Vec<(Target, u8)>,
) -> Result<Vec<(Target, u8)>> {
    let mut found = Vec::new();
    for (holder, similarity) in holders.into_iter().filter(|_| name.kind != SymbolKind::Lines) {
        let place = holder.place();
        let Ok(table) = parts_of(view, place.path())? else { continue };
        let wanted = place.symbol().map(|holder| format!("{}.{}", holder.qualified, name.simple()));
        let wanted = wanted.as_ref().unwrap_or(&name.qualified);
        let index = table.parts().find(|&index| table.symbols[index].name.qualified == *wanted);
        found.extend(index.map(|index| (Target::Symbol(table.clone(), index), similarity)));
    }
    Ok(found)
}

/// The outermost part around it that shares its name with others, as an item of a list does.
pub(super) fn repeated_holder(table: &Table, index: usize) -> Option<usize> {
    let outer = table.around(index).filter(|&outer| table.is_part(outer));
    outer.filter(|&outer| table.namesakes(outer).next().is_some()).last()
}

/// A part, with all that is inside it.
pub(super) fn with_inside(table: &Table, index: usize) -> Range<usize> {
    let inside = table.symbols[index + 1..].iter().take_while(|it| it.parent as usize >= index);
    index..index + 1 + inside.count()
}

fn by_name(anchor: &AnchorRecord, table: &Table, home: &Home) -> Option<usize> {
    let name = anchor.place.symbol()?;
    if name.kind == SymbolKind::Field {
        let is_in_holder = |&index: &usize| {
            let holder = &table.symbols[table.holder_of_part(index)].name;
            home.holder.as_ref().is_none_or(|wanted| wanted == holder)
        };
        let named = || table.named(&name.qualified).iter().copied();
        // It may have become a property that is computed, which is a symbol.
        let became = || named().find(|&index| !table.is_part(index));
        return named().filter(|&index| table.is_part(index)).find(is_in_holder).or_else(became);
    }
    let scope = match recorded_holders(anchor) {
        [item, _] => with_inside(table, same_item(item, table)?),
        _ => return find_in(anchor, table),
    };
    Some(scope.start + matching::find_by_name(anchor, &table.symbols[scope])?)
}

/// The items of a list are all much alike. Once some have come or gone, a vague likeness is too little.
fn same_item(item: &AnchorRecord, table: &Table) -> Option<usize> {
    let (index, confirmed) = (find_in(item, table)?, item.confirmed.as_ref()?);
    let count = confirmed.namesakes.as_ref().map_or(1, Namesakes::count);
    let similarity = confirmed.sketch?.similarity(&table.symbols[index].sketch);
    (table.namesakes(index).count() + 1 == count || similarity >= MIN_ITEM_SIMILARITY)
        .then_some(index)
}

fn in_another(name: &str) -> String {
    format!("{name} reads the same, but what holds it is not what this note was confirmed on.")
}

/// Why a part that reads the same is stale, if it is.
fn changed_around(anchor: &AnchorRecord, table: &Table, index: usize) -> Option<String> {
    let (confirmed, name) = (anchor.confirmed.as_ref()?, &table.symbols[index].name);
    if name.kind != SymbolKind::Section {
        return owners::changed_reach(table, index, confirmed);
    }
    let (then, now) = (confirmed.name.as_ref()?, &name.qualified);
    if !has_same_headings(then, table, index) {
        Some(format!("{then} has become {now} since this note was last confirmed."))
    } else if confirmed.namesakes.is_none() && table.namesakes(index).next().is_some() {
        Some(format!("{now} reads the same, but another section now has its heading."))
    } else {
        None
    }
}

/// "Fixed" means something else under "1.1" than under "1.0". The title of the whole document may
/// be changed or added, since that leaves each section where it was.
fn has_same_headings(then: &str, table: &Table, index: usize) -> bool {
    let now = &table.symbols[index].name.qualified;
    let mut outermost = table.symbols[table.parts()].iter().filter(|it| it.parent == 0);
    let has_title = outermost.next().is_some_and(|it| !it.signature.starts_with("##"))
        && outermost.next().is_none();
    let below_title = now.split_once('.').filter(|_| has_title).map(|(_, below)| below);
    then == now
        || below_title.is_some_and(|below| {
            then == below || then.split_once('.').is_some_and(|(_, rest)| rest == below)
        })
}

/// A key is read by its whole path, so one that stands under another has changed.
fn judge(anchor: &AnchorRecord, table: &Table, index: usize) -> (Status, Option<String>) {
    let Some(confirmed) = &anchor.confirmed else { return never_confirmed() };
    let symbol = &table.symbols[index];
    let now = &symbol.name.qualified;
    let former = confirmed.name.as_ref().filter(|then| *then != now);
    let is_same = Digest::from(symbol.fingerprint) == confirmed.fingerprint.digest;
    let is_broken = table.symbols[table.holder_of_part(index)].flags.contains(Flags::BROKEN)
        && confirmed.soundness != Soundness::ErrorsInSymbol;
    match (former, table.error_line) {
        (None, _) if is_same => (Status::Valid, None),
        _ if is_same && symbol.name.kind != SymbolKind::Key => (Status::Valid, None),
        (_, Some(line)) if is_broken => (Status::Unknown, Some(hidden_by_error(&table.path, line))),
        (Some(then), _) => (
            Status::Stale,
            Some(format!("{then} has become {now} since this note was last confirmed.")),
        ),
        (None, _) => {
            (Status::Stale, Some(format!("{now} has changed since this note was last confirmed.")))
        }
    }
}
