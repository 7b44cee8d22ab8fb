//! Listing notes.

use shadowgraph_notes::Place;

use crate::api::{Note, NotesRequest, State};
use crate::base::time;
use crate::notes::Notes;
use crate::notes::anchors::placement::{PlacedNote, Placement};
use crate::notes::anchors::{all_placed_notes, placed_around, placed_in};
use crate::view::View;
use crate::view::counterparts::counterpart_places;
use crate::view::target::syntax::NameQuery;
use crate::view::target::{Target, find_target};
use crate::{Result, Workspace};

/// Sorted by place, and then oldest first.
pub fn list_notes(workspace: &mut Workspace, request: NotesRequest) -> Result<Vec<Note>> {
    let since = request.since.as_deref().map(time::parse_since).transpose()?;
    workspace.query(|view, notes| {
        let mut placed = notes_in_states(view, notes, &request.states, request.target.as_deref())?;
        placed.retain(|each| {
            let record = &each.note.record;
            request.status.is_none_or(|status| status == each.status())
                && request.kind.is_none_or(|kind| kind == record.kind.into())
                && since.is_none_or(|since| record.last_touched() >= Some(since))
        });
        let mut notes: Vec<Note> =
            placed.iter().map(|each| each.present(view, notes)).collect::<Result<_>>()?;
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

/// With no states, the active ones. With a target, those that are on it.
pub fn notes_in_states<'w>(
    view: &View,
    notes: &'w Notes,
    states: &[State],
    target: Option<&str>,
) -> Result<Vec<PlacedNote<'w>>> {
    let states = if states.is_empty() { &[State::Active] } else { states };
    let mut placed = match target.map(|text| find_target(view, text)) {
        Some(Ok(Target::File(path))) => placed_in(view, notes, [&path])?,
        Some(Ok(Target::Symbol(table, _))) => placed_around(view, notes, &table.path)?,
        _ => all_placed_notes(view, notes)?,
    };
    placed.retain(|each| states.contains(&each.note.state()));
    match target {
        Some(text) => notes_on(view, text, placed),
        None => Ok(placed),
    }
}

/// The notes with an anchor on the target or inside it, or that was last there.
fn notes_on<'w>(
    view: &View,
    text: &str,
    mut placed: Vec<PlacedNote<'w>>,
) -> Result<Vec<PlacedNote<'w>>> {
    let (file, name) = text
        .split_once('#')
        .map_or((text, None), |(file, name)| (file, Some(NameQuery::new(name))));
    let paths = view.project.paths_meant(file);
    let was_there = |anchor: &Placement| {
        let is_named = |query: &NameQuery| {
            anchor.place.symbol().is_some_and(|name| query.is_suffix_of(&name.qualified))
        };
        anchor.target.is_none()
            && paths.iter().any(|path| path.holds(anchor.place.path().as_str()))
            && name.as_ref().is_none_or(is_named)
    };
    match find_target(view, text) {
        Ok(Target::Folder(path)) if path.is_root() => {}
        Ok(target) => {
            let place = target.place();
            let counterparts = counterpart_places(view, &place)?;
            let is_within = |anchor: &Placement| match place {
                Place::Symbol(..) => anchor.place == place || counterparts.contains(&anchor.place),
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
