//! Places an anchor whose code is still where, and called what, the note says.

use shadowgraph_notes::{AnchorRecord, Place, Soundness, matching};

use super::placement::Placement;
use super::status::{self, judge, unknown_scheme};
use super::unmended;
use crate::Result;
use crate::api::Status;
use crate::view::target::Target;
use crate::view::{OUTSIDE_CONE, Source, Table, View};

/// None if it has to be followed.
pub fn place_by_name(view: &View, anchor: &AnchorRecord) -> Result<Option<Placement>> {
    if let Some(name) = anchor.place.part() {
        return super::parts::place(view, anchor, name);
    }
    let target = match &anchor.place {
        Place::Folder(path) => view.is_folder(path).then(|| Target::Folder(path.clone())),
        Place::File(path) => view.is_file(path).then(|| Target::File(path.clone())),
        Place::Symbol(path, _) => {
            let table = match view.source(path)? {
                Source::Parsed(table) => table,
                Source::Missing => return Ok(None),
                Source::Unavailable(skip) => {
                    return Ok(Some(Placement::missing(
                        anchor,
                        Status::Unknown,
                        format!("{path} is not indexed, because {}.", skip.reason),
                    )));
                }
            };
            let found = unmended::find_by_name(view, anchor, &table)?;
            let was_sound = anchor
                .confirmed
                .as_ref()
                .is_none_or(|confirmed| confirmed.soundness == Soundness::Sound);
            if let (None, Some(line), true) = (found, table.error_line, was_sound) {
                return Ok(Some(Placement::missing(
                    anchor,
                    Status::Unknown,
                    status::hidden_by_error(path, line),
                )));
            }
            found.map(|index| Target::Symbol(table, index))
        }
    };
    match (target, unknown_scheme(view.project, anchor)?) {
        (Some(target), _) => {
            Ok(Some(Placement::found(target.clone(), judge(view, anchor, &target)?)))
        }
        (None, _)
            if anchor.place.symbol().is_none() && view.is_outside_cone(anchor.place.path()) =>
        {
            let reason = format!("{} is not seen, because {OUTSIDE_CONE}.", anchor.place);
            Ok(Some(Placement::missing(anchor, Status::Unknown, reason)))
        }
        (None, reason) => {
            Ok(reason.map(|reason| Placement::missing(anchor, Status::Unknown, reason)))
        }
    }
}

/// The index of the anchor's symbol. Only the stretch of the table that has its name is searched.
pub(super) fn find_in(anchor: &AnchorRecord, table: &Table) -> Option<usize> {
    let named = table.named(&anchor.place.symbol()?.qualified);
    // The search skips the first, as it would a top level.
    let start = named.first()? - 1;
    Some(start + matching::find_by_name(anchor, &table.symbols[start..=*named.last()?])?)
}
