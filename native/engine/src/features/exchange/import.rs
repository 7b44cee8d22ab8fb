//! Reads the files to import, and writes what they hold that is new.

use super::arrival::Arrival;
use super::ledger::Ledger;
use super::legacy::anchoring::anchor_old_notes;
use super::legacy::{self, Rows};
use super::lines::{self, Line};
use super::location::{JSONL, LEGACY_DATABASE, Location, named_location, usual_location};
use super::merge::{Merge, Plan};
use crate::api::{Action, ErrorCode, Import, ImportRequest, ImportSource};
use crate::notes::store::{NoteStore, StoredNote};
use crate::project::Project;
use crate::project::shadow_folder::Part;
use crate::{Error, Result, Workspace};

const EXPORT_AGAIN: &str = "Export the notes again where they came from.";

pub fn import(workspace: &mut Workspace, request: ImportRequest) -> Result<Import> {
    let files = files_to_import(&workspace.project, &request)?;
    if request.dry_run {
        if !files.is_empty() {
            workspace.notes.store.reload(&workspace.project.shadow)?;
        }
        return Ok(
            plan_import(&workspace.project, &workspace.notes.store, &files, &request)?.report
        );
    }
    if files.is_empty() {
        return Err(Error::new(
            ErrorCode::NothingToImport,
            format!("there is neither a {JSONL} nor a {LEGACY_DATABASE}"),
            Action::NameImportFile,
        ));
    }
    let (_, (report, exchanged)) = workspace.change(|view, notes| {
        let Plan { report, arrivals, old_notes } =
            plan_import(view.project, &notes.store, &files, &request)?;
        let mut changes = anchor_old_notes(&view.saved(), notes, old_notes)?;
        let mut exchanged = Vec::new();
        for Arrival { id, record, their_side, exchanged: versions, .. } in arrivals {
            changes.their_sides.extend(their_side.map(|theirs| (id.clone(), theirs)));
            exchanged.extend(versions.into_iter().map(|version| (id.clone(), version)));
            changes.written.push(StoredNote::new(id, Part::Notes, record));
        }
        Ok((changes, (report, exchanged)))
    })?;
    Ledger::add(&workspace.project, exchanged);
    if report.added > 0 && !request.restore_deleted && workspace.project.git.is_shallow() {
        workspace.project.warn(
            "this clone is shallow, so a note deleted before its history begins counts as new"
                .into(),
        );
    }
    Ok(report)
}

fn files_to_import(project: &Project, request: &ImportRequest) -> Result<Vec<Location>> {
    if let Some(typed) = &request.file {
        return Ok(vec![named_location(project, typed)?]);
    }
    let mut files = Vec::new();
    let has_database = legacy::has_database(&project.root.join(LEGACY_DATABASE));
    if has_database && request.only != Some(ImportSource::Export) {
        files.push(usual_location(project, LEGACY_DATABASE)?);
    }
    if project.root.join(JSONL).is_file() {
        files.push(usual_location(project, JSONL)?);
    }
    Ok(files)
}

fn plan_import(
    project: &Project,
    store: &NoteStore,
    files: &[Location],
    request: &ImportRequest,
) -> Result<Plan> {
    let wants = |source| request.only.is_none_or(|only| only == source);
    let mut merge = Merge::new(project, store, request.restore_deleted);
    let (mut old_notes, mut is_any_readable) = (Vec::new(), files.is_empty());
    for file in files {
        let mut rows = Rows::default();
        if legacy::is_database(file) {
            match legacy::read_database(file) {
                Ok(read) => (rows, is_any_readable) = (read, true),
                Err(problem) => merge.report_problem(problem),
            }
        } else {
            lines::read(file, |number, line| {
                is_any_readable |= matches!(line, Line::Note(_) | Line::Legacy(_));
                let problem = |reason, hint| file.problem(Some(number), reason, hint);
                match line {
                    Line::Note(entry) if wants(ImportSource::Export) => {
                        merge.offer(&entry, file)?
                    }
                    Line::Note(_) => {}
                    Line::Legacy(row) => rows.add(row),
                    Line::Newer(why) => merge.report_problem(problem(why, "Upgrade ShadowGraph.")),
                    Line::Damaged(why) | Line::Foreign(why) => {
                        merge.report_problem(problem(why, EXPORT_AGAIN));
                    }
                }
                Ok(())
            })?;
        }
        if wants(ImportSource::Legacy) {
            for note in rows.notes(project, file) {
                note.map_or_else(|problem| merge.report_problem(problem), |it| old_notes.push(it));
            }
        }
    }
    for note in legacy::without_repeats(old_notes) {
        merge.offer_legacy(note)?;
    }
    let plan = merge.finish(files.iter().map(|file| file.shown.clone()).collect());
    match plan.report.problems.first() {
        Some(problem) if !is_any_readable => Err(Error::new(
            ErrorCode::BadInput,
            format!("nothing could be imported: {}", problem),
            problem.hint.clone(),
        )),
        _ => Ok(plan),
    }
}
