//! Writes all shared notes to one file.

use std::collections::BTreeMap;
use std::fs;

use shadowgraph_notes::NoteId;

use super::committed::Committed;
use super::ledger::{Exchanged, Ledger, Purpose};
use super::lines::{self, Entry, Line};
use super::location::{JSONL, LEGACY_DATABASE, Location, named_location, usual_location};
use crate::api::{Action, ErrorCode, Export, ExportRequest, FileProblem};
use crate::base::atomic;
use crate::hint::Hint;
use crate::notes::store::{StoredNote, log};
use crate::project::Project;
use crate::project::shadow_folder::Part;
use crate::{Error, Result, Workspace};

pub fn export(workspace: &mut Workspace, request: ExportRequest) -> Result<Export> {
    workspace.project.require_trust()?;
    let absent = workspace.project.git.outside_cone(Part::Notes.path()).unwrap_or_default();
    if !absent.is_empty() {
        return Err(Error::new(
            ErrorCode::WouldOverwrite,
            "some notes are outside this sparse checkout, and the export would lack them",
            "Run `git sparse-checkout add` with the .shadow folder, then try again.",
        ));
    }
    workspace.for_others(|workspace| export_all(workspace, &request))
}

fn export_all(workspace: &mut Workspace, request: &ExportRequest) -> Result<Export> {
    let file = match &request.file {
        Some(typed) => named_location(&workspace.project, typed)?,
        None => usual_location(&workspace.project, JSONL)?,
    };
    let _lock = workspace.project.shadow.lock_notes()?;
    let mut earlier = earlier_export(&file)?;
    workspace.notes.store.reload(&workspace.project.shadow)?;
    let (mut history, ledger) =
        (Committed::read(&workspace.project)?, Ledger::read(&workspace.project));

    let mut skipped = workspace.notes.store.unreadable.clone();
    let (mut by_id, mut uncommitted) = (BTreeMap::new(), Vec::new());
    for note in &workspace.notes.store.notes {
        if let Some(problem) = conflict(&workspace.project, note) {
            skipped.push(problem);
            continue;
        }
        let (id, record) = (note.id.clone(), note.record.clone());
        let committed = history.committed(&id)?;
        // A line stays as it is in a clone that knows less of the note's past.
        let held = earlier.remove(&id).filter(|entry| entry.record == record);
        let (origin, versions) = held.map(|it| (it.origin, it.earlier)).unwrap_or_default();
        let own = || ledger.lineage(&id, &committed, &record, Purpose::Export).earlier();
        let earlier = Some(versions.unwrap_or_else(own));
        let entry = Entry { id, record, origin: history.origin.clone().or(origin), earlier };
        if committed.0.last().is_none_or(|last| last.record.as_ref() != Some(&entry.record)) {
            let exchanged = Exchanged::new(entry.version(), &committed, &entry.record, None);
            uncommitted.push((note.id.clone(), exchanged));
        }
        by_id.insert(note.id.clone(), lines::write(entry));
    }
    let exported = by_id.len() as u32;
    let unread = skipped.iter().filter_map(|problem| log::id_in(&problem.file));
    for entry in unread.filter_map(|id| earlier.remove(&id)) {
        by_id.insert(entry.id.clone(), lines::write(entry));
    }

    let text: String = by_id.into_values().collect();
    let written = !fs::read(&file.path).is_ok_and(|held| held == text.as_bytes());
    // Staged in the cache, so that a kill leaves nothing behind for git to see.
    if written && file.shown == JSONL {
        workspace.project.shadow.commit(&[(JSONL.to_owned(), Some(text))])?;
    } else if written {
        atomic::write(&file.path, text.as_bytes())
            .map_err(|cause| Error::io(format_args!("write {}", file.shown), &cause))?;
    }
    Ledger::add(&workspace.project, uncommitted);
    let dropped = earlier.keys().map(ToString::to_string).collect();
    Ok(Export { file: file.shown, exported, written, skipped, dropped })
}

/// The notes that the file holds now. Anything but an export is refused.
fn earlier_export(file: &Location) -> Result<BTreeMap<NoteId, Entry>> {
    let refusal = |what: &str, hint: Hint| {
        let message = format!("{} {what}, so it is not overwritten", file.shown);
        Error::new(ErrorCode::WouldOverwrite, message, hint)
    };
    let or_elsewhere = |step: &str| Hint::new(step, Action::NameExportFile);
    let legacy = || refusal("belongs to the earlier ShadowGraph", Action::ImportLegacy.into());
    if file.shown.starts_with(LEGACY_DATABASE) {
        return Err(legacy());
    }
    if file.shown.starts_with(Part::Notes.path()) {
        return Err(refusal("is among the notes", or_elsewhere("Leave the file's name out.")));
    }
    let (mut entries, mut is_ours, mut is_empty) = (BTreeMap::new(), false, true);
    if file.path.is_file() {
        lines::read(file, |_, line| {
            is_empty = false;
            is_ours |= matches!(line, Line::Note(_) | Line::Damaged(_));
            match line {
                Line::Note(entry) => drop(entries.insert(entry.id.clone(), *entry)),
                Line::Legacy(_) => return Err(legacy()),
                Line::Newer(_) => {
                    return Err(refusal(
                        "is of a newer version",
                        or_elsewhere("Upgrade ShadowGraph."),
                    ));
                }
                Line::Damaged(_) | Line::Foreign(_) => {}
            }
            Ok(())
        })?;
    }
    match is_ours || is_empty {
        true => Ok(entries),
        false => Err(refusal("is not an export", or_elsewhere("Delete it if it is not needed."))),
    }
}

fn conflict(project: &Project, note: &StoredNote) -> Option<FileProblem> {
    Some(FileProblem {
        file: note.path(),
        line: Some(note.conflict.as_ref()?.line),
        reason: "it has an unresolved merge conflict".into(),
        hint: project.word(note.how_to_resolve()),
    })
}
