//! Places an anchor on chosen lines.

use std::ops::RangeInclusive;

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_notes::parts::{Passage, Sighting};
use shadowgraph_notes::{AnchorRecord, Confirmation, Digest};
use shadowgraph_syntax::SymbolName;

use super::{Home, holder_place, never_confirmed, unreadable};
use crate::Result;
use crate::api::Status;
use crate::notes::anchors::placement::Placement;
use crate::view::chosen_lines::WHOLE_FILE;
use crate::view::parts::{Document, document, numbers_in};
use crate::view::target::Target;
use crate::view::{Table, View};

pub(super) fn place(
    view: &View,
    anchor: &AnchorRecord,
    name: &SymbolName,
    home: &Home,
) -> Result<Placement> {
    let document = match document(view, &home.path) {
        Ok(document) => document,
        Err(skip) => return Ok(unreadable(anchor, &home.path, &skip)),
    };
    let code = view.table(&home.path)?;
    let at = |numbers| document.lines(code.as_deref(), numbers);
    let holder = match (&home.holder, code.as_deref()) {
        (Some(name), Some(code)) => code.index_of(name).map(|it| code.lines_of(it)),
        _ => holder_place(anchor).symbol().is_none().then_some(WHOLE_FILE),
    };
    let sighting = match &anchor.confirmed {
        Some(confirmed) => seek(&document, holder.clone(), confirmed),
        None => numbers_in(name).map_or(Sighting::Perhaps(Vec::new()), Sighting::At),
    };
    let perhaps = match sighting {
        Sighting::At(numbers) if let Some((table, index)) = at(numbers.clone()) => {
            let (part, has_left) =
                ((&*table, index), holder.as_ref().is_some_and(|it| !it.contains(numbers.start())));
            let stale = |what: &str| {
                (Status::Stale, Some(format!("{what} since this note was last confirmed.")))
            };
            let verdict = match &anchor.confirmed {
                None => never_confirmed(),
                Some(it) if !is_unchanged(view, &document, part, it)? => {
                    stale("Its lines have changed")
                }
                Some(_) if has_left => stale("Its lines have moved out of what held them"),
                Some(it) if !home.is_unchanged && !stands_as_before(view, &document, part, it)? => {
                    stale("Its lines have come to stand in another block, condition or comment")
                }
                Some(_) => (Status::Valid, None),
            };
            return Ok(Placement::found(Target::Symbol(table, index), verdict));
        }
        Sighting::At(_) => Vec::new(),
        Sighting::Perhaps(copies) => copies,
    };
    let place = holder_place(anchor);
    let holder = place.symbol().map_or(home.path.as_str(), |holder| &holder.qualified);
    let reason = match perhaps.is_empty() {
        true => format!("Its lines are no longer in {holder}."),
        false => format!("No copy of its lines in {holder} is clearly the one that it was on."),
    };
    let copies = perhaps.into_iter().filter_map(at);
    let suggestions = copies.map(|(table, index)| (Target::Symbol(table, index), 100)).collect();
    Ok(Placement { suggestions, ..Placement::missing(anchor, Status::Orphaned, reason) })
}

/// The lines of what holds them.
pub(super) fn holder_lines(table: &Table, index: usize) -> RangeInclusive<u32> {
    match table.holder_of_part(index) {
        TOP_LEVEL => WHOLE_FILE,
        holder => table.lines_of(holder),
    }
}

/// `holder` is None if what held them is gone.
pub(super) fn seek(
    document: &Document,
    holder: Option<RangeInclusive<u32>>,
    confirmed: &Confirmation,
) -> Sighting {
    let Some(passage) = passage_of(confirmed) else { return Sighting::Perhaps(Vec::new()) };
    match holder.map(|holder| passage.find(&document.holder(holder), confirmed.sketch.as_ref())) {
        Some(found @ Sighting::At(_)) => found,
        lost => {
            let elsewhere = passage.find_unchanged(document.all_lines()).map(Sighting::At);
            elsewhere.or(lost).unwrap_or(Sighting::Perhaps(Vec::new()))
        }
    }
}

/// The file is only parsed if their text differs, to see whether that is mere formatting.
pub(super) fn is_unchanged(
    view: &View,
    document: &Document,
    (table, index): (&Table, usize),
    confirmed: &Confirmation,
) -> Result<bool> {
    if Digest::from(table.symbols[index].fingerprint) == confirmed.fingerprint.digest {
        return Ok(true);
    }
    let tokens = passage_of(confirmed).map_or(0, |passage| passage.tokens);
    Ok(tokens != 0 && document.tokens_in(view, table.lines_of(index))? == tokens)
}

/// Whether they are in the same block and under the same conditions, and as much code as they were.
pub(super) fn stands_as_before(
    view: &View,
    document: &Document,
    (table, index): (&Table, usize),
    confirmed: &Confirmation,
) -> Result<bool> {
    let Some(setting) = confirmed.part.as_ref().and_then(|part| part.setting) else {
        return Ok(true);
    };
    let (numbers, was_code) =
        (table.lines_of(index), passage_of(confirmed).is_some_and(|it| it.tokens != 0));
    let holder = document.holder(holder_lines(table, index));
    Ok(!setting.is_left(&holder, *numbers.start())
        // Formatters indent code in many ways, so there the syntax decides.
        && (was_code || !setting.is_wrapped(&holder, *numbers.start()))
        && setting.conditions == document.conditions_at(view, numbers.clone())?
        && was_code == (document.tokens_in(view, numbers)? != 0))
}

fn passage_of(confirmed: &Confirmation) -> Option<&Passage> {
    confirmed.part.as_ref()?.passage.as_ref()
}
