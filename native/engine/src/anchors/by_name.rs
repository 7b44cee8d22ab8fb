//! Places an anchor whose code is still where, and called what, the note says.

use shadowgraph_notes::{AnchorRecord, Place, Soundness, matching};

use super::{Placement, status, unmended};
use crate::Result;
use crate::api::Status;
use crate::target::Target;
use crate::view::{OUTSIDE_CONE, Source, View};

impl View<'_> {
    /// None if it has to be followed.
    pub(super) fn place_by_name(&self, anchor: &AnchorRecord) -> Result<Option<Placement>> {
        let target = match &anchor.place {
            Place::Folder(path) => self.is_folder(path).then(|| Target::Folder(path.clone())),
            Place::File(path) => self.is_file(path).then(|| Target::File(path.clone())),
            Place::Symbol(path, _) => {
                let table = match self.source(path)? {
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
                let found = unmended::find_by_name(self, anchor, &table)?;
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
        match (target, self.unknown_scheme(anchor)?) {
            (Some(target), _) => {
                Ok(Some(Placement::found(target.clone(), self.judge(anchor, &target)?)))
            }
            (None, _)
                if anchor.place.symbol().is_none() && self.is_outside_cone(anchor.place.path()) =>
            {
                let reason = format!("{} is not seen, because {OUTSIDE_CONE}.", anchor.place);
                Ok(Some(Placement::missing(anchor, Status::Unknown, reason)))
            }
            (None, reason) => {
                Ok(reason.map(|reason| Placement::missing(anchor, Status::Unknown, reason)))
            }
        }
    }
}

impl Placement {
    /// For a stale anchor: another symbol of its file that has exactly the code that it saw.
    pub(super) fn old_code(&self, anchor: &AnchorRecord) -> Option<Target> {
        let Self { status: Status::Stale, target: Some(Target::Symbol(table, _)), .. } = self
        else {
            return None;
        };
        Some(Target::Symbol(table.clone(), matching::find_unchanged(anchor, &table.symbols)?))
    }
}
