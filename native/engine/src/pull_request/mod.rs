//! What the reviewer of a branch should know: the verdict, the notes it meets, and those it changes.

mod note_changes;

use crate::api::{CheckRequest, ImpactNote, ImpactRequest, PullRequest};
use crate::{Error, Result, Workspace};

impl Workspace {
    pub fn pull_request(&mut self, request: CheckRequest) -> Result<PullRequest> {
        let Some(revision) = &request.base else {
            let hint = "Give the branch that it will be merged into as `base`.";
            return Err(Error::bad_value("a pull request needs a base", hint));
        };
        self.git.require("a pull request")?;
        let base = self.git.merge_base(revision)?;
        let verdict = self.check(CheckRequest { base: Some(base.clone()), ..request })?;
        self.peek(|view| {
            let everything = ImpactRequest { limit: Some(0), ..ImpactRequest::default() };
            let (mut impact, direct) =
                view.saved().impact_since(Some(base.clone()), &everything)?;
            let dependent_notes = impact.notes.split_off(direct);
            let shared = |mut notes: Vec<ImpactNote>| {
                notes.retain(|each| !each.note.private);
                notes
            };
            for test in &mut impact.tests {
                // They may be private, and the shared ones are listed above.
                (test.notes, test.stale) = (Vec::new(), false);
            }
            Ok(PullRequest {
                verdict: verdict.clone(),
                notes: shared(impact.notes),
                dependent_notes: shared(dependent_notes),
                tests: impact.tests,
                uncompared: impact.uncompared,
                note_changes: note_changes::since(view, &base)?,
            })
        })
    }
}
