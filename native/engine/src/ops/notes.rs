//! Listing, archiving and removing notes.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::{NoteId, Place};

use crate::anchors::{PlacedNote, Placement};
use crate::api::{ArchiveRequest, Note, NoteRequest, NotesRequest, State};
use crate::target::{NameQuery, Target};
use crate::view::View;
use crate::workspace::Changes;
use crate::{Error, Result, Workspace, time};

impl Workspace {
    /// Sorted by place, and then oldest first.
    pub fn notes(&mut self, request: NotesRequest) -> Result<Vec<Note>> {
        let since = request.since.as_deref().map(time::parse_since).transpose()?;
        self.query(|view| {
            let mut placed = view.notes_in_states(&request.states, request.target.as_deref())?;
            placed.retain(|each| {
                let record = &each.note.record;
                request.status.is_none_or(|status| status == each.status())
                    && request.kind.is_none_or(|kind| kind == record.kind.into())
                    && since.is_none_or(|since| record.last_touched() >= Some(since))
            });
            let mut notes: Vec<Note> =
                placed.iter().map(|each| each.present(view)).collect::<Result<_>>()?;
            notes.sort_by(|left, right| {
                (&left.file, left.symbol.is_some(), left.line.unwrap_or(u32::MAX)).cmp(&(
                    &right.file,
                    right.symbol.is_some(),
                    right.line.unwrap_or(u32::MAX),
                ))
            });
            Ok(notes)
        })
    }

    pub fn archive(&mut self, request: ArchiveRequest) -> Result<Note> {
        let (ids, ()) = self.change(|view| {
            let mut note = view.notes.find(&request.id)?.clone();
            if note.state() == State::Pending {
                return Err(Error::bad_value(
                    format!("note {} is still a proposal", note.id),
                    "Drop it with `shadowgraph proposals drop ID`.",
                ));
            }
            note.record.archived = !request.restore;
            Ok((Changes { written: vec![note], ..Changes::default() }, ()))
        })?;
        self.present_one(&ids)
    }

    /// Returns the note as it was.
    pub fn remove(&mut self, request: NoteRequest) -> Result<Note> {
        let (_, note) = self.change(|view| {
            let placed = view.placed_note(&request.id)?;
            Ok((
                Changes { removed: vec![placed.note.clone()], ..Changes::default() },
                placed.present(view)?,
            ))
        })?;
        Ok(note)
    }

    /// Notes that have just been written.
    pub(crate) fn present(&mut self, ids: &[NoteId]) -> Result<Vec<Note>> {
        self.peek(|view| {
            let wanted: FxHashSet<&NoteId> = ids.iter().collect();
            let placed = view.placed_where(|note| wanted.contains(&note.id))?;
            let by_id: FxHashMap<&NoteId, &PlacedNote> =
                placed.iter().map(|each| (&each.note.id, each)).collect();
            ids.iter().filter_map(|id| by_id.get(id)).map(|each| each.present(view)).collect()
        })
    }

    pub(crate) fn present_one(&mut self, ids: &[NoteId]) -> Result<Note> {
        self.present(ids)?.into_iter().next().ok_or_else(|| {
            Error::new(
                "unknown_note",
                "the note was written, but is gone again",
                "Check what else is changing .shadow/notes/.",
            )
        })
    }
}

impl<'w> View<'w> {
    /// With no states, the active ones. With a target, those that are on it.
    fn notes_in_states(
        &self,
        states: &[State],
        target: Option<&str>,
    ) -> Result<Vec<PlacedNote<'w>>> {
        let states = if states.is_empty() { &[State::Active] } else { states };
        let mut placed = match target.map(|text| self.target(text)) {
            Some(Ok(Target::File(path))) => self.placed_in([&path])?,
            Some(Ok(Target::Symbol(table, _))) => {
                self.placed_around(std::iter::once(&table.path))?
            }
            _ => self.all_placed_notes()?,
        };
        placed.retain(|each| states.contains(&each.note.state()));
        match target {
            Some(text) => self.notes_on(text, placed),
            None => Ok(placed),
        }
    }

    /// The notes with an anchor on the target or inside it, or that was last there.
    pub(crate) fn notes_on(
        &self,
        text: &str,
        mut placed: Vec<PlacedNote<'w>>,
    ) -> Result<Vec<PlacedNote<'w>>> {
        let (file, name) = text
            .split_once('#')
            .map_or((text, None), |(file, name)| (file, Some(NameQuery::new(name))));
        let paths = self.paths_meant(file);
        let was_there = |anchor: &Placement| {
            let is_named = |query: &NameQuery| {
                anchor.place.symbol().is_some_and(|name| query.is_suffix_of(&name.qualified))
            };
            anchor.target.is_none()
                && paths.iter().any(|path| path.holds(anchor.place.path().as_str()))
                && name.as_ref().is_none_or(is_named)
        };
        match self.target(text) {
            Ok(Target::Folder(path)) if path.is_root() => {}
            Ok(target) => {
                let place = target.place();
                let counterparts = self.counterpart_places(&place)?;
                let is_within = |anchor: &Placement| match place {
                    Place::Symbol(..) => {
                        anchor.place == place || counterparts.contains(&anchor.place)
                    }
                    _ => place.path().holds(anchor.place.path().as_str()),
                };
                placed.retain(|each| each.anchors.iter().any(is_within));
            }
            Err(error) => {
                placed.retain(|each| each.anchors.iter().any(was_there));
                if placed.is_empty() {
                    return Err(error);
                }
            }
        }
        Ok(placed)
    }
}
