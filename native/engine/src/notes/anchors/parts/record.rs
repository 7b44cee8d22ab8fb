//! Records what a part looks like now.

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_notes::matching::{Lookalikes, Namesakes};
use shadowgraph_notes::parts::{PartRecord, Passage, Rivals, Setting, Siblings};
use shadowgraph_notes::{AnchorRecord, Confirmation, Soundness, StoredFingerprint};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::{SymbolKind, Watch};

use super::lines::holder_lines;
use super::named::{repeated_holder, with_inside};
use super::{identity, scheme_of};
use crate::api::ErrorCode;
use crate::notes::anchors::owners::has_public_owner;
use crate::view::parts::document;
use crate::view::target::Target;
use crate::view::{Table, View};
use crate::{Error, Result};

/// For a part, the symbol of the graph or the file that holds it. Anything else is its own.
pub fn holder_target(view: &View, target: &Target) -> Result<Target> {
    let Some((table, index)) = target.part() else { return Ok(target.clone()) };
    let holder = Some(table.holder_of_part(index)).filter(|&holder| holder != TOP_LEVEL);
    let found = view.table(&table.path)?.zip(holder).and_then(|(code, holder)| {
        let index = code.index_of(&table.symbols[holder].name)?;
        Some(Target::Symbol(code, index))
    });
    Ok(found.unwrap_or_else(|| Target::File(table.path.clone())))
}

/// Who confirms it, and when, is taken from the anchor of its `holder`.
pub fn observe(
    view: &View,
    (table, index): (&Table, usize),
    mut holder: AnchorRecord,
) -> Result<AnchorRecord> {
    let signed = holder.confirmed.as_mut();
    let (by, at) = signed.map(|it| (it.by.take(), it.at.take())).unwrap_or_default();
    let item = repeated_holder(table, index);
    let within = item.map(|item| bare(table, item, None)).into_iter().chain([holder]);
    let mut part = PartRecord { within: within.collect(), ..PartRecord::default() };
    match table.symbols[index].name.kind {
        SymbolKind::Lines => {
            let (passage, setting) = passage(view, table, index)?;
            (part.passage, part.setting) = (Some(passage), Some(setting));
        }
        _ => {
            part.rivals = Rivals::of(&table.symbols, index);
            part.siblings = Siblings::of(&table.symbols, index);
            part.identity = identity::record(table, index);
        }
    }
    let anchor = bare(table, index, item);
    let part = Some(Box::new(part));
    let confirmed = anchor.confirmed.map(|bare| Confirmation { by, at, part, ..bare });
    Ok(AnchorRecord { confirmed, ..anchor })
}

/// Its namesakes are those in the `item` that holds it, if one does.
fn bare(table: &Table, index: usize, item: Option<usize>) -> AnchorRecord {
    let (symbol, holder) = (&table.symbols[index], table.holder_of_part(index));
    let scope = item.map_or(TOP_LEVEL..table.symbols.len(), |item| with_inside(table, item));
    let mut fingerprint =
        StoredFingerprint::new(scheme_of(symbol.name.kind), symbol.fingerprint.into());
    // A field's fingerprint covers its surroundings. They are kept apart only to name a change.
    fingerprint.additions.surroundings = symbol.additions.surroundings.map(Into::into);
    fingerprint.additions.has_public_owner = has_public_owner(table, index);
    let confirmed = Confirmation {
        by: None,
        at: None,
        name: Some(symbol.name.qualified.clone()),
        fingerprint,
        soundness: match table.error_line {
            None => Soundness::Sound,
            _ if table.symbols[holder].flags.contains(Flags::BROKEN) => Soundness::ErrorsInSymbol,
            _ => Soundness::ErrorsInFile,
        },
        sketch: Some(symbol.sketch),
        lookalikes: Lookalikes::default(),
        namesakes: Namesakes::of(&table.symbols[scope.clone()], index - scope.start),
        bearings: None,
        part: None,
        unknown: Default::default(),
    };
    let (place, confirmed) = (table.place(index), Some(confirmed));
    AnchorRecord { place, watch: Watch::Default, confirmed, unknown: Default::default() }
}

fn passage(view: &View, table: &Table, index: usize) -> Result<(Passage, Setting)> {
    let (path, numbers) = (&table.path, table.lines_of(index));
    let refusal = |why: &str| {
        let name = &table.symbols[index].name.qualified;
        let hint = "Choose more lines, so that they take in one which the other copies lack.";
        Error::new(ErrorCode::AmbiguousTarget, format!("lines {name} of {path} {why}"), hint)
    };
    let document = document(view, path).map_err(|_| refusal("can no longer be read"))?;
    let holder = document.holder(holder_lines(table, index));
    let mut passage = Passage::record(&holder, document.all_lines(), numbers.clone())
        .ok_or_else(|| refusal("stand there several times, with the same lines around them"))?;
    passage.tokens = document.tokens_in(view, numbers.clone())?;
    let first = *numbers.start();
    Ok((passage, Setting::record(&holder, first, document.conditions_at(view, numbers)?)))
}
