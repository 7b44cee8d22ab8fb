//! What changed under a note, or last in a symbol.

use shadowgraph_notes::{AnchorRecord, Confirmation, Place, RepoPath, format};
use shadowgraph_syntax::Watch;
use similar::TextDiff;

use crate::api::{self, Action, CodeChange, Diff, DiffRequest, ErrorCode, Excerpt};
use crate::base::source;
use crate::features::exchange::legacy::anchoring::legacy_excerpt;
use crate::git::Blobs;
use crate::history::last_change::{Age, DISTANT, last_changes};
use crate::notes::Notes;
use crate::notes::anchors::placed_note;
use crate::notes::anchors::placement::{PlacedNote, Placement};
use crate::notes::anchors::record::excerpt_key;
use crate::notes::anchors::status::code_in;
use crate::notes::naming::{neither_note_nor_target, note_named};
use crate::notes::store::StoredNote;
use crate::project::{Project, excerpts};
use crate::view::View;
use crate::view::target::{Target, find_target};
use crate::{Error, Result};

/// The commits that are listed, and of those the nearest to the confirmation that are read.
const MAX_COMMITS: usize = 2000;
const MAX_VERSIONS: usize = 100;

pub fn diff(view: &View, notes: &Notes, request: &DiffRequest) -> Result<Diff> {
    let subject = &request.subject;
    match note_named(view, notes, subject)? {
        Some(note) => diff_note(view, notes, &placed_note(view, notes, note.id.as_str())?),
        None => diff_symbol(&view.saved(), subject)
            .map_err(|error| neither_note_nor_target(subject, error)),
    }
}

fn diff_note(view: &View, notes: &Notes, placed: &PlacedNote) -> Result<Diff> {
    let watches_code = |(anchor, _): &(&AnchorRecord, &Placement)| match anchor.place {
        Place::Symbol(..) => true,
        Place::File(_) => anchor.watch == Watch::All,
        Place::Folder(_) => false,
    };
    let compare = |(anchor, now): (&AnchorRecord, &Placement)| {
        if [&anchor.place, &now.place].into_iter().any(|place| view.is_withheld(place.path())) {
            let message = "Its text is not shown, since git ignores the file or it is excluded.";
            return Ok(change(&now.place, None, None, Some(message.to_owned())));
        }
        let after = now.target.as_ref().and_then(|target| current_code(view, target));
        let before = anchor
            .confirmed
            .as_ref()
            .map(|confirmed| confirmed_code(view, placed.note, anchor, confirmed, now.place.path()))
            .transpose()?;
        let message = match (&before, &after) {
            (Some(None), _) if now.status == api::Status::Valid => {
                Some("The code has not changed since the note was confirmed.".to_owned())
            }
            (Some(None), _) => Some(format!(
                "The old text is gone: the code as it was confirmed was not kept on this machine, and is not in this clone's git history.{}",
                history_hint(view.project)
            )),
            (None, _) | (_, None) => now.reason.clone(),
            _ => None,
        };
        Ok(change(&now.place, before.flatten(), after, message))
    };
    let changes =
        placed.note.record.anchors.iter().zip(&placed.anchors).filter(watches_code).map(compare);
    Ok(Diff { changes: changes.collect::<Result<_>>()?, note: Some(placed.present(view, notes)?) })
}

fn diff_symbol(view: &View, text: &str) -> Result<Diff> {
    let target = find_target(view, text)?;
    if !matches!(target, Target::Symbol(..)) {
        return Err(Error::new(
            ErrorCode::UnknownTarget,
            format!("{} is not a symbol", target.place()),
            Action::ShowFileChanges,
        ));
    }
    view.project.git.require("showing a symbol's last change")?;
    let after = current_code(view, &target);
    let (before, after, message) = match last_changes(view, &[text], DISTANT)?.pop().flatten() {
        Some(ref age @ Age::Changed { ref commit, ref before }) => {
            let before = before.clone().map(|text| Excerpt {
                text,
                origin: commit.as_ref().map_or_else(
                    || "HEAD".into(),
                    |commit| format!("before commit {}", commit.short_id()),
                ),
            });
            let what = if before.is_some() { "Changed" } else { "Added" };
            let message = match commit {
                Some(commit) => format!(
                    "{what} in {} by {}, {}: {}",
                    commit.short_id(),
                    commit.author,
                    age.describe().label.trim_start_matches("changed "),
                    commit.subject
                ),
                None => format!("{what} in the working tree, and not yet committed."),
            };
            (before, after, message)
        }
        _ => (
            None,
            after,
            format!(
                "Its last change is older than the history that could be read.{}",
                history_hint(view.project)
            ),
        ),
    };
    Ok(Diff { note: None, changes: vec![change(&target.place(), before, after, Some(message))] })
}

fn history_hint(project: &Project) -> String {
    project.git.lack_of_history().map(|why| format!(" {why}")).unwrap_or_default()
}

fn current_code(view: &View, target: &Target) -> Option<Excerpt> {
    let place = target.place();
    let text = view.text(place.path()).ok()?;
    let text = if let Target::Symbol(table, index) = target {
        table.excerpt(*index, &text)
    } else {
        text.as_str().to_owned()
    };
    Some(Excerpt {
        text,
        origin: if view.buffer(place.path()).is_some() { "unsaved" } else { "working tree" }.into(),
    })
}

fn confirmed_code(
    view: &View,
    note: &StoredNote,
    anchor: &AnchorRecord,
    confirmed: &Confirmation,
    now_in: &RepoPath,
) -> Result<Option<Excerpt>> {
    let key = excerpt_key(confirmed);
    if let Some(text) = excerpts::find(&view.project.shadow, &key) {
        return Ok(Some(Excerpt { text, origin: "as confirmed".into() }));
    }
    // An import signs no confirmation.
    if confirmed.by.is_none()
        && let Some(text) = legacy_excerpt(view, &note.id, anchor.watch, confirmed)?
    {
        return Ok(Some(Excerpt { text, origin: "as confirmed".into() }));
    }
    let Ok(mut blobs) = view.project.git.require("history").and_then(|()| view.project.git.blobs())
    else {
        return Ok(None);
    };
    let mut paths = earlier_paths(view.project, note, confirmed, &mut blobs);
    paths.extend([anchor.place.path().clone(), now_in.clone()]);
    let mut commits = view
        .project
        .git
        .log("HEAD", &paths.iter().collect::<Vec<_>>(), MAX_COMMITS, false)
        .unwrap_or_default();
    commits.sort_by_key(|commit| {
        commit.time.as_second().abs_diff(confirmed.at.unwrap_or_default().as_second())
    });
    let versions = commits.iter().flat_map(|commit| {
        commit
            .changes
            .iter()
            .filter_map(move |change| Some((commit, &change.path, change.after.as_ref()?)))
    });
    for (commit, path, blob) in versions.take(MAX_VERSIONS) {
        if let Some(text) = blobs
            .read(blob)
            .unwrap_or_default()
            .map(|bytes| code_in(view, &bytes, path, anchor, confirmed))
            .transpose()?
            .flatten()
        {
            return Ok(Some(Excerpt { text, origin: format!("commit {}", commit.short_id()) }));
        }
    }
    Ok(None)
}

/// The files that the note named for this confirmation before any `sync`.
fn earlier_paths(
    project: &Project,
    note: &StoredNote,
    confirmed: &Confirmation,
    blobs: &mut Blobs,
) -> Vec<RepoPath> {
    let commits = RepoPath::new(&note.path())
        .and_then(|path| project.git.log("HEAD", &[&path], MAX_VERSIONS, false).ok());
    let versions = commits
        .iter()
        .flatten()
        .flat_map(|commit| &commit.changes)
        .filter_map(|change| blobs.read(change.after.as_ref()?).ok()?);
    let records =
        versions.filter_map(|bytes| format::read(&source::decode(&bytes, None).ok()?).ok());
    let is_same = |anchor: &AnchorRecord| {
        anchor.confirmed.as_ref().is_some_and(|then| then.fingerprint == confirmed.fingerprint)
    };
    records
        .flat_map(|record| record.anchors)
        .filter(is_same)
        .map(|anchor| anchor.place.path().clone())
        .collect()
}

fn change(
    place: &Place,
    before: Option<Excerpt>,
    after: Option<Excerpt>,
    message: Option<String>,
) -> CodeChange {
    let api::Place { file, symbol } = place.into();
    let now = after.as_ref().map_or("", |after| &after.text);
    let patch = before.as_ref().map_or_else(String::new, |before| {
        TextDiff::from_lines(before.text.as_str(), now).unified_diff().to_string()
    });
    CodeChange { file, symbol, before, after, patch, message }
}
