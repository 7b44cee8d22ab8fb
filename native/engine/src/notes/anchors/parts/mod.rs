//! Anchors on fields, keys, sections, tables and chosen lines.
//!
//! Each records what held it. That is placed first, as a symbol or a file with a note of its own
//! would be, and the part is then sought in it. Only notes on parts bear on where a part is.

mod identity;
mod lines;
mod named;
pub mod record;
pub mod versions;

use rustc_hash::FxHashSet;
use shadowgraph_notes::parts::{DOCUMENT_SCHEME, FIELD_SCHEME, LINES_SCHEME};
use shadowgraph_notes::{AnchorRecord, NoteRecord, Place, RepoPath};
use shadowgraph_syntax::{SymbolKind, SymbolName, Watch};

use super::by_name::place_by_name;
use super::place_alone;
use super::placement::Placement;
use crate::Result;
use crate::api::Status;
use crate::base::source::Skip;
use crate::notes::store::StoredNote;
use crate::notes::store::anchor_index::{AnchorId, anchors_of};
use crate::notes::store::stored::new_id;
use crate::view::View;
use crate::view::target::Target;

/// Where a part is to be sought.
struct Home {
    path: RepoPath,
    /// The symbol that held it, if one did and it was found.
    holder: Option<SymbolName>,
    /// Whether that symbol's code is as it was.
    is_unchanged: bool,
    /// Whether it has another name, or is in another file, than when the part was confirmed.
    has_moved: bool,
    /// What may have become of the holder, if it was not.
    suggestions: Vec<(Target, u8)>,
}

/// None if what held it has to be followed.
pub(super) fn place(
    view: &View,
    anchor: &AnchorRecord,
    name: &SymbolName,
) -> Result<Option<Placement>> {
    if let Some(tag) = anchor.confirmed.as_ref().map(|confirmed| &confirmed.fingerprint.scheme)
        && tag != scheme_of(name.kind)
    {
        let reason = format!("Its fingerprint is of a newer version ({tag}). Upgrade ShadowGraph.");
        return Ok(Some(Placement::missing(anchor, Status::Unknown, reason)));
    }
    let holder = place_by_name(view, &holder_of(anchor))?;
    holder.map(|holder| place_in(view, anchor, name, holder)).transpose()
}

/// Places the `wanted` parts, whose holders are lost. All lost holders are followed in one search,
/// so that the answer does not depend on which are wanted.
pub(super) fn follow(
    view: &View,
    notes: &[StoredNote],
    wanted: &FxHashSet<AnchorId>,
) -> Result<Vec<(AnchorId, Placement)>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let (mut lost, mut holders, stand_in) = (Vec::new(), Vec::new(), new_id()?);
    for id in (0..notes.len()).flat_map(|note| anchors_of(notes, note)) {
        let anchor = &notes[id.note].record.anchors[id.anchor];
        let Some(name) = anchor.place.part() else { continue };
        let holder = holder_of(anchor);
        if wanted.contains(&id) || place_by_name(view, &holder)?.is_none() {
            let record = NoteRecord { anchors: vec![holder], ..NoteRecord::default() };
            holders.push(StoredNote::new(stand_in.clone(), notes[id.note].part, record));
            lost.push((id, anchor, name));
        }
    }
    let placed = place_alone(view, &holders)?.into_iter().flat_map(|note| note.anchors);
    let due = lost.into_iter().zip(placed).filter(|((id, ..), _)| wanted.contains(id));
    due.map(|((id, anchor, name), holder)| Ok((id, place_in(view, anchor, name, holder)?)))
        .collect()
}

fn place_in(
    view: &View,
    anchor: &AnchorRecord,
    name: &SymbolName,
    holder: Placement,
) -> Result<Placement> {
    let mut home = Home {
        path: anchor.place.path().clone(),
        holder: None,
        is_unchanged: false,
        has_moved: false,
        suggestions: Vec::new(),
    };
    match holder {
        Placement { target: Some(_), place, status, .. } => {
            (home.path, home.holder) = (place.path().clone(), place.symbol().cloned());
            home.is_unchanged = home.holder.is_some() && status == Status::Valid;
            home.has_moved = recorded_holders(anchor).last().is_some_and(|then| {
                let [old, new] =
                    [&then.place, &place].map(|it| it.symbol().map(|it| &it.qualified));
                then.place.path() != place.path() || old != new
            });
        }
        Placement { status: Status::Unknown, reason, .. } => {
            return Ok(Placement::missing(anchor, Status::Unknown, reason.unwrap_or_default()));
        }
        lost => home.suggestions = lost.suggestions,
    }
    if view.buffer(&home.path).is_none() && !view.is_file(&home.path) {
        let reason = format!("{} is gone.", home.path);
        let suggestions = named::in_any_of(view, name, home.suggestions)?;
        return Ok(Placement {
            suggestions,
            ..Placement::missing(anchor, Status::Orphaned, reason)
        });
    }
    match name.kind {
        SymbolKind::Lines => lines::place(view, anchor, name, &home),
        _ => named::place(view, anchor, name, &home),
    }
}

/// Whether it may be in another file than the one that it names.
pub(super) fn may_have_left(view: &View, anchor: &AnchorRecord) -> Result<bool> {
    let path = anchor.place.path();
    Ok(match holder_place(anchor).symbol() {
        Some(_) => place_by_name(view, &holder_of(anchor))?.is_none(),
        None => !view.listing.is_some_and(|listing| listing.has(path)) && !view.is_file(path),
    })
}

fn scheme_of(kind: SymbolKind) -> &'static str {
    match kind {
        SymbolKind::Field => FIELD_SCHEME,
        SymbolKind::Lines => LINES_SCHEME,
        _ => DOCUMENT_SCHEME,
    }
}

fn recorded_holders(anchor: &AnchorRecord) -> &[AnchorRecord] {
    anchor.confirmed.as_ref().and_then(|it| it.part.as_ref()).map_or(&[], |part| &part.within)
}

fn holder_of(anchor: &AnchorRecord) -> AnchorRecord {
    let confirmed = recorded_holders(anchor).last().and_then(|holder| holder.confirmed.clone());
    let (place, watch) = (holder_place(anchor), Watch::Default);
    AnchorRecord { place, watch, confirmed, unknown: Default::default() }
}

/// `sync` rewrites only the anchor's own place, so the holder's is read from that.
fn holder_place(anchor: &AnchorRecord) -> Place {
    let path = anchor.place.path().clone();
    let recorded = recorded_holders(anchor).last().and_then(|holder| holder.place.symbol());
    let Some(mut name) = recorded.filter(|name| !name.kind.is_part()).cloned() else {
        return Place::File(path);
    };
    if let Some(own) = anchor.place.symbol().filter(|own| own.kind == SymbolKind::Field)
        && let Some(outer) = own.qualified.strip_suffix(within_holder(anchor))
    {
        name.qualified = outer.to_owned();
    }
    Place::Symbol(path, name)
}

/// The `.PORT` of `Settings.PORT`.
fn within_holder(anchor: &AnchorRecord) -> &str {
    let then = anchor.confirmed.as_ref().and_then(|confirmed| confirmed.name.as_deref());
    let holder = recorded_holders(anchor).last().and_then(|holder| holder.place.symbol());
    let inner = then.zip(holder).and_then(|(then, holder)| then.strip_prefix(&holder.qualified));
    let now = anchor.place.symbol().map_or("", |name| &name.qualified);
    let start = now.rmatch_indices('.').nth(inner.unwrap_or(".").matches('.').count().max(1) - 1);
    &now[start.map_or(0, |(at, _)| at)..]
}

fn unreadable(anchor: &AnchorRecord, path: &RepoPath, skip: &Skip) -> Placement {
    let reason = format!("{path} is not read, because {}.", skip.reason);
    Placement::missing(anchor, Status::Unknown, reason)
}

fn never_confirmed() -> (Status, Option<String>) {
    (Status::Stale, Some("This anchor has never been confirmed.".into()))
}
