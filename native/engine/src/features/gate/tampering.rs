//! What a branch did to those constraints of its base that fail the gate, beyond confirming and
//! syncing them.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::{NoteId, NoteRecord, Place, RepoPath, format};

use super::base::{Base, breaches_in};
use super::breaches::{Breach, Sought, binds, violation};
use super::inheritance::match_up;
use crate::api::{Action, Violation, ViolationKind};
use crate::base::prose;
use crate::hint::Hint;
use crate::notes::Notes;
use crate::notes::anchors::placement::PlacedNote;
use crate::notes::anchors::{place_among, placed_where};
use crate::notes::store::{self, StoredNote};
use crate::project::Project;
use crate::project::config;
use crate::project::shadow_folder::Part;
use crate::view::View;
use crate::{Result, Workspace};

fn how_to_proceed(project: &Project) -> String {
    project.word(Hint::new("Undo that.", Action::AllowConstraintChanges))
}

/// Breaches of guarded constraints that only the branch's new settings keep out of sight.
pub(super) fn hidden_by_settings(
    workspace: &mut Workspace,
    base: &Base,
    seen: &[Breach],
) -> Result<Vec<Violation>> {
    let has_guarded = workspace.notes.store.notes.iter().any(|note| base.guards(&note.record));
    if !has_guarded || base.config.text == workspace.project.config.text {
        return Ok(Vec::new());
    }
    let mut all =
        breaches_in(workspace.variant(None, base.config.clone())?, Sought::default())?.breaches;
    all.retain(|it| {
        it.violation.severity <= base.guarded
            && (it.cause.0.is_some() || it.violation.kind == ViolationKind::Stale)
    });
    let is_seen = workspace.peek(|view, _| match_up(view, base, &all, seen))?;
    let mut hidden =
        Vec::from_iter(all.into_iter().zip(is_seen).filter(|it| !it.1).map(|it| it.0.violation));
    let Project { git, config: now, .. } = &workspace.project;
    let changes = git.working_changes(Some(base.commit))?.into_iter().map(|change| change.path);
    let is_hidden = |path: &RepoPath| {
        now.exclude.cover(path.as_str()) && !base.config.exclude.cover(path.as_str())
    };
    for path in changes.filter(is_hidden) {
        // Without checks, a constraint on a folder asks for a person's eye on whatever changes there.
        let watches = |note: &&StoredNote| {
            let is_around = note.record.anchors.iter().any(
                |it| matches!(&it.place, Place::Folder(folder) if folder.holds(path.as_str())),
            );
            binds(note) && base.guards(&note.record) && note.record.checks.is_empty() && is_around
        };
        let message = format!("{path} has changed under this constraint");
        let notes = workspace.notes.store.notes.iter().filter(watches);
        hidden.extend(notes.map(|note| violation(ViolationKind::Stale, note, message.clone(), "")));
    }
    for violation in &mut hidden {
        violation.kind = ViolationKind::ConstraintChanged;
        violation.offence.message += &format!(", which the change to {} hides", config::PATH);
        violation.hint = how_to_proceed(&workspace.project);
    }
    Ok(hidden)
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
    let guarded = place_among(view, &before, |note| base.guards(&note.record))?;
    let ids: FxHashSet<&NoteId> = guarded.iter().map(|each| &each.note.id).collect();
    let placed = placed_where(view, notes, |note| ids.contains(&note.id))?;
    let now: FxHashMap<&NoteId, &PlacedNote> =
        placed.iter().map(|each| (&each.note.id, each)).collect();
    let mut found = Vec::new();
    for then in &guarded {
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
    let checked =
        base.files.iter().filter(|each| !base.config.exclude_tracked.cover(each.path.as_str()));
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
        _ if old.title != new.title || prose::as_read(&old.text) != prose::as_read(&new.text) => {
            "was reworded".to_owned()
        }
        _ => return None,
    })
}
