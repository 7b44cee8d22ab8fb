//! What an agent's hooks tell it: each note once a turn, and each problem once, if it caused it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use shadowgraph_notes::RepoPath;
use xxhash_rust::xxh3::xxh3_64;

use crate::api::{
    BeforeEditRequest, CheckRequest, ErrorCode, Note, NotesRequest, Relation, Status, TurnEnd,
    Violation,
};
use crate::base::{source, stamp, time};
use crate::features::authoring::listing::list_notes;
use crate::features::briefs::context::unchecked_notes_on;
use crate::features::gate::check;
use crate::notes::attention::gravest_first;
use crate::project::Project;
use crate::project::shadow_folder::{Part, SHADOW};
use crate::view::counterparts::may_have_counterparts;
use crate::{Error, Result, Workspace, find_root};

const FILE_PREFIX: &str = "turn-";
const FORGOTTEN_AFTER: Duration = Duration::from_secs(7 * 24 * 3600);

/// Kept in the cache, since each hook is a process of its own. Losing it only repeats a message.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Turn {
    began: Option<Timestamp>,
    shown: BTreeSet<String>,
    /// Each file's hash when it was first seen, since an edit may yet be refused.
    seen: BTreeMap<String, u64>,
    edited: BTreeSet<String>,
    /// The problems that there were at the end of the turn before, or else at the first hook.
    known: Option<Vec<String>>,
    /// By agent.
    briefed: BTreeMap<String, Briefed>,
}

/// Files whose notes an agent has been told. While nothing else changes, edits to them bring no
/// others, so the next hook need not index those edits.
#[derive(Default, Serialize, Deserialize)]
struct Briefed {
    files: BTreeSet<RepoPath>,
    /// A stamp of all else.
    rest: u64,
}

/// The roots of those folders that use ShadowGraph already, each once.
pub fn roots_in_use(folders: &[PathBuf]) -> BTreeSet<PathBuf> {
    let roots = folders.iter().filter_map(|folder| find_root(folder));
    roots.filter(|root| root.join(SHADOW).is_dir()).collect()
}

/// The notes that bear on the files, constraints first, less those shown in this turn already.
pub fn before_edit(workspace: &mut Workspace, request: BeforeEditRequest) -> Result<Vec<Note>> {
    let files = request
        .files
        .iter()
        .filter_map(|file| workspace.project.paths_meant(file).into_iter().next());
    let files: Vec<RepoPath> = files.collect();
    // A shell command that names no file may yet change some, so it begins the turn too.
    if files.is_empty() && !request.files.is_empty() {
        return Ok(Vec::new());
    }
    in_turn(workspace, &request.conversation, |workspace, turn| {
        turn.began.get_or_insert_with(time::now);
        for file in &files {
            turn.seen
                .entry(file.to_string())
                .or_insert_with(|| hash_of(&workspace.project, file.as_str()));
        }
        turn.edited.extend(files.iter().filter(|_| request.is_edit).map(ToString::to_string));
        if files.is_empty() && turn.known.is_some() {
            return Ok(Vec::new());
        }
        let mut notes = workspace.at_one_moment(|workspace| {
            if turn.known.is_none() {
                turn.known = Some(problems_now(workspace)?.keys());
            }
            turn.briefed.entry(request.agent.clone()).or_default().extend(workspace, &files)
        })?;
        notes.sort_by_key(|note| gravest_first(note.severity));
        notes.retain(|note| turn.shown.insert(format!("{}{}", note.id, request.agent)));
        Ok(notes)
    })
}

pub fn end_turn(workspace: &mut Workspace, conversation: &str) -> Result<TurnEnd> {
    forget_old_turns(&workspace.project);
    in_turn(workspace, conversation, |workspace, turn| {
        let mut end = workspace.at_one_moment(problems_now)?;
        let Turn { began, seen, mut edited, mut known, .. } =
            std::mem::replace(turn, Turn { known: Some(end.keys()), ..Turn::default() });
        // If no hook has seen the turn begin, all that is uncommitted counts.
        let uncommitted =
            if known.is_none() { uncommitted_files(&workspace.project) } else { BTreeSet::new() };
        let mut is_new = |key: String, file: &String| match &mut known {
            Some(known) => {
                known.iter().position(|it| *it == key).map(|at| known.remove(at)).is_none()
            }
            None => uncommitted.contains(file),
        };
        end.stale.retain(|note| is_new(stale_key(note), note.file.as_ref().unwrap_or(&note.path)));
        end.violations.retain(|it| is_new(violation_key(it), &it.offence.file));
        edited.retain(|file| seen.get(file) != Some(&hash_of(&workspace.project, file)));
        let has_explained =
            workspace.notes.store.notes.iter().any(|note| note.record.created >= began);
        end.unexplained.extend(edited.into_iter().filter(|_| !has_explained));
        Ok(end)
    })
}

impl Briefed {
    /// Gives the notes that bear on those of the files which it did not have yet.
    fn extend(&mut self, workspace: &mut Workspace, files: &[RepoPath]) -> Result<Vec<Note>> {
        if !stamp::same(self.rest, workspace.stamp_apart_from(|it| self.files.contains(it))) {
            self.files.clear();
        }
        let mut notes = Vec::new();
        for file in files {
            if !self.files.contains(file) {
                notes.extend(notes_bearing_on(workspace, file)?);
                self.files.extend(is_self_contained(workspace, file)?.then(|| file.clone()));
            }
        }
        self.rest = workspace.stamp_apart_from(|it| self.files.contains(it));
        Ok(notes)
    }
}

/// Not if it has the notes of another workspace too, or can declare a symbol of another file.
fn is_self_contained(workspace: &mut Workspace, file: &RepoPath) -> Result<bool> {
    workspace.query(|view, _| {
        let mut nested = view.listing.iter().flat_map(|listing| &listing.nested);
        Ok(!nested.any(|it| it.holds(file.as_str())) && !may_have_counterparts(view, file)?)
    })
}

/// A file that is yet to be written has what bears on its folder as a whole.
fn notes_bearing_on(workspace: &mut Workspace, file: &RepoPath) -> Result<Vec<Note>> {
    let mut upwards = std::iter::successors(Some(file.clone()), RepoPath::parent);
    let existing = upwards
        .find(|path| workspace.project.root.join(path.as_str()).exists())
        .unwrap_or_default();
    let target = workspace.project.root.join(existing.as_str()).display().to_string();
    let all = match workspace.query(|view, notes| unchecked_notes_on(&view.saved(), notes, &target))
    {
        // A file of git's or of ours, or of another checkout.
        Err(error)
            if matches!(error.code(), ErrorCode::UnknownTarget | ErrorCode::OutsideWorkspace) =>
        {
            return Ok(Vec::new());
        }
        other => other?,
    };
    let bearing = all.into_iter().filter(|it| existing == *file || it.0 != Relation::Inside);
    let mut notes: Vec<Note> = bearing.map(|(_, note)| note).collect();
    notes.sort_by_key(|note| !note.violated);
    let mut nested = workspace.known.listing.iter().flat_map(|listing| &listing.nested);
    if let Some(folder) = nested.find(|folder| folder.holds(file.as_str()))
        && let Some(inside) = file.as_str().get(folder.as_str().len() + 1..).and_then(RepoPath::new)
    {
        notes.extend(notes_bearing_on(&mut workspace.nested(folder)?, &inside)?);
    }
    Ok(notes)
}

fn problems_now(workspace: &mut Workspace) -> Result<TurnEnd> {
    let violations = check(workspace, CheckRequest::default())?.violations;
    let mut stale = list_notes(workspace, NotesRequest::default())?;
    stale.retain(|note| {
        matches!(note.status, Status::Stale | Status::Orphaned)
            && violations.iter().all(|violation| violation.id != note.id)
    });
    Ok(TurnEnd { stale, violations, unexplained: Vec::new() })
}

fn hash_of(project: &Project, file: &str) -> u64 {
    let bytes =
        RepoPath::new(file).and_then(|path| source::read(&project.root.join(path.as_str())).ok());
    xxh3_64(&bytes.unwrap_or_default())
}

/// None without git.
fn uncommitted_files(project: &Project) -> BTreeSet<String> {
    let head = project.git.commit_id("HEAD");
    let changes = project.git.working_changes(head.as_deref()).unwrap_or_default();
    changes.iter().map(|change| change.path.to_string()).collect()
}

fn in_turn<T>(
    workspace: &mut Workspace,
    conversation: &str,
    work: impl FnOnce(&mut Workspace, &mut Turn) -> Result<T>,
) -> Result<T> {
    let _lock = workspace.project.shadow.lock("turns")?;
    let file = format!(
        "{}/{FILE_PREFIX}{:016x}.json",
        Part::Cache.path(),
        xxh3_64(conversation.as_bytes())
    );
    let path = workspace.project.shadow.checked(&file)?;
    let stored = source::read(&path).unwrap_or_default();
    let mut turn = serde_json::from_slice(&stored).unwrap_or_default();
    let result = work(workspace, &mut turn)?;
    // It is not worth waiting for the disk: one that is cut short counts as lost.
    fs::write(path, serde_json::json!(turn).to_string())
        .map_err(|cause| Error::io(format_args!("write {file}"), &cause))?;
    Ok(result)
}

fn forget_old_turns(project: &Project) {
    let folder =
        project.shadow.checked(Part::Cache.path()).ok().and_then(|it| fs::read_dir(it).ok());
    for entry in folder.into_iter().flatten().flatten() {
        let age = entry.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(FILE_PREFIX)
            && age > Some(FORGOTTEN_AFTER)
        {
            // It will be tried again after the next turn.
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl TurnEnd {
    fn keys(&self) -> Vec<String> {
        self.stale.iter().map(stale_key).chain(self.violations.iter().map(violation_key)).collect()
    }
}

fn stale_key(note: &Note) -> String {
    format!("{} {}", note.id, note.status)
}

/// Without the line, which any edit above it changes.
fn violation_key(Violation { id, offence, .. }: &Violation) -> String {
    format!("{id} {} {}", offence.file, offence.message)
}
