//! Adding notes.

use shadowgraph_notes::{Kind, NoteId, NoteRecord};

use super::drafting::{checked_confidence, checked_severity, checked_text, one_line, watch};
use crate::anchors::Recorder;
use crate::api::{AddRequest, NewNote, Note};
use crate::note_store::StoredNote;
use crate::shadow_folder::Part;
use crate::target::Target;
use crate::view::View;
use crate::workspace::Changes;
use crate::{Error, Result, Workspace, checks, time};

impl Workspace {
    pub fn add(&mut self, request: AddRequest) -> Result<Vec<Note>> {
        let is_batch = request.notes.len() > 1;
        let numbered = |index: usize| {
            move |error: Error| {
                if is_batch { error.in_context(format_args!("note {}", index + 1)) } else { error }
            }
        };
        let drafts = request
            .notes
            .iter()
            .enumerate()
            .map(|(index, note)| draft(note).map_err(numbered(index)));
        let drafts = drafts.collect::<Result<Vec<_>>>()?;
        let (_, ids) = self.change(|view| {
            let targets = request.notes.iter().enumerate().map(|(index, note)| {
                view.targets(std::iter::once(&note.target).chain(&note.also))
                    .map_err(numbered(index))
            });
            let targets = targets.collect::<Result<Vec<_>>>()?;
            let mut recorder = Recorder::new(view, targets.iter().flatten())?;
            let (mut changes, mut ids, author) = (Changes::default(), Vec::new(), view.git.user());
            for (index, (new, draft)) in request.notes.iter().zip(&drafts).enumerate() {
                let draft = NoteRecord { author: Some(author.clone()), ..draft.clone() };
                let note = view.new_note(new, draft, &targets[index], &mut recorder);
                let note = note.map_err(numbered(index))?;
                ids.push(note.id.clone());
                view.stage(note, &mut changes);
            }
            Ok((Changes { excerpts: recorder.excerpts, ..changes }, ids))
        })?;
        self.present(&ids)
    }
}

impl View<'_> {
    /// Without repeats, and without the workspace, which needs no anchor.
    pub(crate) fn targets<'t>(
        &self,
        texts: impl Iterator<Item = &'t String>,
    ) -> Result<Vec<Target>> {
        let mut targets: Vec<Target> = Vec::new();
        for text in texts {
            let target = self.target(text)?;
            if !target.place().path().is_root()
                && targets.iter().all(|known| known.place() != target.place())
            {
                targets.push(target);
            }
        }
        Ok(targets)
    }

    fn new_note(
        &self,
        new: &NewNote,
        draft: NoteRecord,
        targets: &[Target],
        recorder: &mut Recorder,
    ) -> Result<StoredNote> {
        let watch = watch(new.watch_all.unwrap_or(draft.kind == Kind::Constraint));
        let anchors = targets.iter().map(|target| recorder.anchor(target, watch, None));
        let is_proposal = draft.kind.has_confidence() && !draft.checks.is_empty();
        let part = match (is_proposal, new.private) {
            (false, false) => Part::Notes,
            (false, true) => Part::PrivateNotes,
            (true, false) => Part::Proposals,
            (true, true) => Part::PrivateProposals,
        };
        let record = NoteRecord {
            agent: self.agent.as_ref().map(|agent| agent.client.clone()),
            created: Some(time::now()),
            anchors: anchors.collect::<Result<_>>()?,
            ..draft
        };
        let mut note = StoredNote::new(new_id()?, part, record);
        if let Some(id) = &new.supersedes {
            self.supersede(&mut note, id)?;
        }
        match is_proposal {
            true => self.verify(&mut note)?,
            false => self.record_new_checks(&mut note)?,
        }
        Ok(note)
    }
}

/// All of a new note that needs no look at the code.
fn draft(note: &NewNote) -> Result<NoteRecord> {
    let implied = Kind::implied_by(note.severity.is_some(), note.confidence.is_some());
    let kind = note.kind.map_or(implied, Into::into);
    Ok(NoteRecord {
        kind,
        severity: checked_severity(kind, note.severity, None)?,
        confidence: checked_confidence(kind, note.confidence, None)?,
        title: note.title.as_deref().and_then(one_line),
        text: checked_text(&note.text)?,
        checks: checks::drafts(&note.checks)?,
        ..NoteRecord::default()
    })
}

pub(crate) fn new_id() -> Result<NoteId> {
    getrandom::u64().map(NoteId::from_random).map_err(|cause| {
        Error::new("io", format!("the system gave no random number: {cause}"), "Try again.")
    })
}
