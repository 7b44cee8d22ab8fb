//! What a branch did to those constraints of its base that fail the gate, beyond confirming and
//! syncing them.

use rustc_hash::FxHashMap;
use shadowgraph_notes::{NoteId, NoteRecord, RepoPath, format};

use super::base::Base;
use super::breaches::violation;
use crate::Result;
use crate::api::{Action, Violation, ViolationKind};
use crate::hint::Hint;
use crate::notes::Notes;
use crate::notes::anchors::placement::PlacedNote;
use crate::notes::anchors::{all_placed_notes, place_alone};
use crate::notes::store::{self, StoredNote};
use crate::project::Project;
use crate::project::shadow_folder::Part;
use crate::view::View;

pub(super) fn how_to_proceed(project: &Project) -> String {
    project.word(Hint::new("Undo that.", Action::AllowConstraintChanges))
}

/// `nested` are the workspaces below this one, which answer for themselves.
pub fn find_tampering(
    view: &View,
    notes: &Notes,
    base: &Base,
    nested: &[RepoPath],
) -> Result<Vec<Violation>> {
    let hint = how_to_proceed(view.project);
    let changed = |note, what: &str| {
        let message = format!("this constraint {what}");
        violation(ViolationKind::ConstraintChanged, note, message, &hint)
    };
    let before = store::at_commit(view, base.commit, Part::Notes.path())?;
    let placed = all_placed_notes(view, notes)?;
    let now: FxHashMap<&NoteId, &PlacedNote> =
        placed.iter().map(|each| (&each.note.id, each)).collect();
    let mut found = Vec::new();
    for then in place_alone(view, &before)?.iter().filter(|each| base.guards(&each.note.record)) {
        let is_unreadable = notes.store.unreadable.iter().any(|each| each.file == then.note.path());
        match now.get(&then.note.id) {
            None if is_unreadable => {}
            None => found.push(changed(then.note, "was removed")),
            Some(now) => {
                if let Some(what) = difference(then, now, was_moved(view, base, then, now)?) {
                    let note = Some(now.present(view, notes)?);
                    found.push(Violation { note, ..changed(then.note, &what) });
                }
            }
        }
    }
    let has_moved = |note: &StoredNote| {
        let copies = nested.iter().filter_map(|it| RepoPath::new(&format!("{it}/{}", note.path())));
        copies
            .filter_map(|path| format::read(&view.text(&path).ok()?).ok())
            .any(|it| it == note.record)
    };
    for folder in abandoned(base, nested) {
        let notes =
            store::at_commit(view, base.commit, &format!("{folder}/{}", Part::Notes.path()))?;
        for note in notes.iter().filter(|note| base.guards(&note.record) && !has_moved(note)) {
            let message =
                format!("this constraint is no longer checked: {folder} is gone or excluded");
            let mut each = violation(ViolationKind::ConstraintChanged, note, message, &hint);
            each.offence.file = format!("{folder}/{}", each.offence.file);
            found.push(each);
        }
    }
    Ok(found)
}

/// Syncing and confirming in steps can take code further than an anchor follows in one. So
/// the likeliest heir of an orphan is no move, if the base did not have it.
fn was_moved(view: &View, base: &Base, then: &PlacedNote, now: &PlacedNote) -> Result<bool> {
    for (old, new) in then.anchors.iter().zip(&now.anchors) {
        let heir = old.suggestions.first().filter(|_| old.target.is_none());
        let is_heir = heir.is_some_and(|(heir, _)| heir.place() == new.place);
        if old.place != new.place && (!is_heir || base.has(view, &new.place)?) {
            return Ok(true);
        }
    }
    Ok(then.anchors.len() != now.anchors.len())
}

/// The workspaces below that the base checked, and the branch does not.
fn abandoned<'b>(base: &'b Base, nested: &[RepoPath]) -> Vec<&'b str> {
    let marker = format!("/{}", Part::Notes.path());
    let checked = base.files.iter().filter(|each| !base.config.exclude.cover(each.path.as_str()));
    let mut folders: Vec<&str> =
        checked.filter_map(|each| each.path.split().0.strip_suffix(&marker)).collect();
    folders.dedup();
    folders.retain(|folder| !nested.iter().any(|known| known.holds(folder)));
    folders
}

/// Completes "this constraint …". Both are placed in the branch's code.
fn difference(then: &PlacedNote, now: &PlacedNote, was_moved: bool) -> Option<String> {
    let (old, new) = (&then.note.record, &now.note.record);
    // Forgetting what a name meant would let its check pass on nothing.
    let forgets = old.checks.iter().zip(&new.checks).any(|(old, new)| {
        let [was, is] =
            [old, new].map(|check| check.baseline.as_ref().map_or(&[][..], |it| &it.means));
        !was.is_empty() && !was.iter().any(|name| is.contains(name))
    });
    let rules =
        |note: &NoteRecord| note.checks.iter().map(|check| check.rule.clone()).collect::<Vec<_>>();
    let watches =
        |note: &NoteRecord| note.anchors.iter().map(|anchor| anchor.watch).collect::<Vec<_>>();
    Some(match new.severity_in_force() {
        _ if new.archived => "was archived".to_owned(),
        None => format!("was made a {}", new.kind),
        Some(severity) if Some(severity) > old.severity_in_force() => {
            format!("was lowered to {severity}")
        }
        _ if rules(old) != rules(new) || forgets => "has other checks".to_owned(),
        _ if was_moved => "was moved to other code".to_owned(),
        _ if watches(old) != watches(new) => "watches other parts of its code".to_owned(),
        _ if (&old.text, &old.title) != (&new.text, &new.title) => "was reworded".to_owned(),
        _ => return None,
    })
}
