//! Turns suggestions into notes, and recognises them there afterwards.

use rustc_hash::FxHashMap;
use shadowgraph_notes::{NoteId, NoteRecord};

use super::finding::{Finding, key_of};
use crate::anchors::Recorder;
use crate::api::{AcceptRequest, Acceptance, Note, SourceKind, SuggestionSource};
use crate::note_store::StoredNote;
use crate::ops::adding::new_id;
use crate::ops::drafting::{checked_confidence, checked_severity, checked_text, usual_watch};
use crate::shadow_folder::Part;
use crate::view::View;
use crate::workspace::Changes;
use crate::{Error, Result, Workspace, time};

/// The notes, archived ones too, by the keys that they stand for.
pub(super) struct Accepted<'w>(FxHashMap<String, &'w NoteId>);

impl<'w> Accepted<'w> {
    pub fn new(view: &View<'w>) -> Self {
        let keys = view.workspace().notes.notes.iter().flat_map(|note| {
            // Someone may have copied the words into a note themselves.
            let copied = key_of(&note.record.text);
            note.record.suggestion.clone().into_iter().chain([copied]).map(|key| (key, &note.id))
        });
        Self(keys.collect())
    }

    pub fn note_for(&self, finding: &Finding) -> Option<&'w NoteId> {
        self.0.get(&finding.key).copied()
    }
}

impl Workspace {
    pub fn accept_suggestions(&mut self, request: AcceptRequest) -> Result<Vec<Note>> {
        let keys = request.suggestions.iter().map(|each| (each.key.as_str(), each.file.as_deref()));
        let keys: Vec<_> = keys.collect();
        let part = if request.private { Part::PrivateNotes } else { Part::Notes };
        let (ids, ()) = self.change(|view| {
            let (found, accepted) = (view.find_again(&keys)?, Accepted::new(view));
            let findings = || found.iter().map(|each| &each.finding);
            let mut recorder = Recorder::new(view, findings().flat_map(|each| &each.targets))?;
            let mut written = Vec::new();
            for (finding, acceptance) in findings().zip(&request.suggestions) {
                if let Some(id) = accepted.note_for(finding) {
                    return Err(Error::new(
                        "already_accepted",
                        format!("suggestion {} is already note {id}", finding.key),
                        format!("Change that note with `shadowgraph edit {id}`."),
                    ));
                }
                let mut record = draft(view, finding, acceptance)?;
                let watch = usual_watch(&record);
                for target in &finding.targets {
                    record.anchors.push(recorder.anchor(target, watch, None)?);
                }
                written.push(StoredNote::new(new_id()?, part, record));
            }
            Ok((Changes { written, excerpts: recorder.excerpts, ..Changes::default() }, ()))
        })?;
        self.present(&ids)
    }
}

fn draft(view: &View, finding: &Finding, acceptance: &Acceptance) -> Result<NoteRecord> {
    let kind = acceptance.kind.unwrap_or(finding.kind).into();
    let text = checked_text(acceptance.text.as_deref().unwrap_or(&finding.text))?;
    let source = describe(&finding.source);
    Ok(NoteRecord {
        kind,
        severity: checked_severity(kind, None, None)?,
        confidence: checked_confidence(kind, None, None)?,
        title: finding.title.clone(),
        text: format!("{text}\n\nSource: {source}."),
        suggestion: Some(finding.key.clone()),
        author: Some(view.git.user()),
        agent: view.agent.as_ref().map(|agent| agent.client.clone()),
        created: Some(time::now()),
        ..NoteRecord::default()
    })
}

/// Without a line, which would soon be wrong.
fn describe(SuggestionSource { kind, file, commit, .. }: &SuggestionSource) -> String {
    match (kind, commit) {
        (_, Some(commit)) => format!("commit {}", commit.get(..12).unwrap_or(commit)),
        (SourceKind::Comment, _) => format!("a comment in `{file}`"),
        _ => format!("`{file}`"),
    }
}
