//! What changed under a note, or last in a symbol.

use shadowgraph_notes::{AnchorRecord, Confirmation, Place, RepoPath, format};
use shadowgraph_syntax::Watch;
use similar::TextDiff;

use super::ages::{Age, DISTANT};
use crate::anchors::{
    PlacedNote, Placement, TEXT_SCHEME, excerpt_key, fingerprint_matches, text_digest,
};
use crate::api::{self, CodeChange, Diff, DiffRequest, Excerpt};
use crate::git::Blobs;
use crate::note_store::StoredNote;
use crate::target::Target;
use crate::view::{Table, View};
use crate::{Error, Result, Workspace, excerpts, source};

/// The commits that are listed, and of those the nearest to the confirmation that are read.
const MAX_COMMITS: usize = 2000;
const MAX_VERSIONS: usize = 100;

impl Workspace {
    pub fn diff(&mut self, request: DiffRequest) -> Result<Diff> {
        let subject = &request.subject;
        self.query(|view| match view.note_named(subject)? {
            Some(note) => view.diff_note(&view.placed_note(note.id.as_str())?),
            None => view
                .saved()
                .diff_symbol(subject)
                .map_err(|error| view.neither_note_nor_target(subject, error)),
        })
    }
}

impl View<'_> {
    fn diff_note(&self, placed: &PlacedNote) -> Result<Diff> {
        let watches_code = |(anchor, _): &(&AnchorRecord, &Placement)| match anchor.place {
            Place::Symbol(..) => true,
            Place::File(_) => anchor.watch == Watch::All,
            Place::Folder(_) => false,
        };
        let compare = |(anchor, now): (&AnchorRecord, &Placement)| {
            if [&anchor.place, &now.place].into_iter().any(|place| self.is_withheld(place.path())) {
                let message =
                    "Its text is not shown, since git ignores the file or it is excluded.";
                return Ok(change(&now.place, None, None, Some(message.to_owned())));
            }
            let after = now.target.as_ref().and_then(|target| self.current_code(target));
            let before = anchor
                .confirmed
                .as_ref()
                .map(|confirmed| {
                    self.confirmed_code(placed.note, anchor, confirmed, now.place.path())
                })
                .transpose()?;
            let message = match (&before, &after) {
                (Some(None), _) if now.status == api::Status::Valid => {
                    Some("The code has not changed since the note was confirmed.".to_owned())
                }
                (Some(None), _) => Some(format!(
                    "The old text is gone: the code as it was confirmed was not kept on this machine, and is not in this clone's git history.{}",
                    self.history_hint()
                )),
                (None, _) | (_, None) => now.reason.clone(),
                _ => None,
            };
            Ok(change(&now.place, before.flatten(), after, message))
        };
        let changes = placed
            .note
            .record
            .anchors
            .iter()
            .zip(&placed.anchors)
            .filter(watches_code)
            .map(compare);
        Ok(Diff { changes: changes.collect::<Result<_>>()?, note: Some(placed.present(self)?) })
    }

    fn diff_symbol(&self, text: &str) -> Result<Diff> {
        let target = self.target(text)?;
        if !matches!(target, Target::Symbol(..)) {
            return Err(Error::new(
                "unknown_target",
                format!("{} is not a symbol", target.place()),
                "Give a note's id or a symbol. For a whole file, use `git diff`.",
            ));
        }
        self.git.require("showing a symbol's last change")?;
        let after = self.current_code(&target);
        let (before, after, message) = match self.last_changes(&[text], DISTANT)?.pop().flatten() {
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
                    self.history_hint()
                ),
            ),
        };
        Ok(Diff {
            note: None,
            changes: vec![change(&target.place(), before, after, Some(message))],
        })
    }

    fn history_hint(&self) -> String {
        self.git.lack_of_history().map(|why| format!(" {why}")).unwrap_or_default()
    }

    fn current_code(&self, target: &Target) -> Option<Excerpt> {
        let place = target.place();
        let text = self.text(place.path()).ok()?;
        let text = if let Target::Symbol(table, index) = target {
            table.excerpt(*index, &text)
        } else {
            text.as_str().to_owned()
        };
        Some(Excerpt {
            text,
            origin: if self.buffer(place.path()).is_some() { "unsaved" } else { "working tree" }
                .into(),
        })
    }

    fn confirmed_code(
        &self,
        note: &StoredNote,
        anchor: &AnchorRecord,
        confirmed: &Confirmation,
        now_in: &RepoPath,
    ) -> Result<Option<Excerpt>> {
        let key = excerpt_key(confirmed);
        if let Some(text) = excerpts::find(&self.shadow, &key) {
            return Ok(Some(Excerpt { text, origin: "as confirmed".into() }));
        }
        // An import signs no confirmation.
        if confirmed.by.is_none()
            && let Some(text) = self.legacy_excerpt(&note.id, anchor.watch, confirmed)?
        {
            return Ok(Some(Excerpt { text, origin: "as confirmed".into() }));
        }
        let Ok(mut blobs) = self.git.require("history").and_then(|()| self.git.blobs()) else {
            return Ok(None);
        };
        let mut paths = self.earlier_paths(note, confirmed, &mut blobs);
        paths.extend([anchor.place.path().clone(), now_in.clone()]);
        let mut commits = self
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
                .map(|bytes| self.code_in(&bytes, path, anchor, confirmed))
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
        &self,
        note: &StoredNote,
        confirmed: &Confirmation,
        blobs: &mut Blobs,
    ) -> Vec<RepoPath> {
        let commits = RepoPath::new(&note.path())
            .and_then(|path| self.git.log("HEAD", &[&path], MAX_VERSIONS, false).ok());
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

    /// The code with the confirmed fingerprint in one version of a file.
    pub(super) fn code_in(
        &self,
        bytes: &[u8],
        path: &RepoPath,
        anchor: &AnchorRecord,
        confirmed: &Confirmation,
    ) -> Result<Option<String>> {
        let Ok(text) = source::decode_lossy(bytes, self.language(path)) else { return Ok(None) };
        if confirmed.fingerprint.scheme == TEXT_SCHEME {
            return Ok((text_digest(bytes) == confirmed.fingerprint.digest)
                .then(|| text.as_str().to_owned()));
        }
        let Some(language) = self.language(path) else { return Ok(None) };
        let Ok(table) = Table::parse(language, path, &text)? else { return Ok(None) };
        for (index, symbol) in table.symbols.iter().enumerate() {
            let is_it = confirmed
                .name
                .as_ref()
                .map_or(index == 0, |name| index > 0 && *name == symbol.name.qualified);
            if is_it
                && fingerprint_matches(language, &table, index, anchor.watch, confirmed, || {
                    Some(text.clone())
                })?
            {
                return Ok(Some(table.excerpt(index, &text)));
            }
        }
        Ok(None)
    }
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
