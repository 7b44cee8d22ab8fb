//! What the reviewer of a branch should know: the verdict, the notes it meets, and those it changes.

mod note_changes;

use crate::api::{CheckRequest, ImpactRequest, PullRequest, Verdict};
use crate::view::View;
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
        self.for_others(|workspace| workspace.peek(|view| describe(view.saved(), &base, &verdict)))
    }
}

fn describe(view: View, base: &str, verdict: &Verdict) -> Result<PullRequest> {
    let everything = ImpactRequest { limit: Some(0), ..ImpactRequest::default() };
    let (mut impact, direct) = view.impact_since(Some(base.to_owned()), &everything)?;
    Ok(PullRequest {
        verdict: verdict.clone(),
        dependent_notes: impact.notes.split_off(direct),
        notes: impact.notes,
        tests: impact.tests,
        uncompared: impact.uncompared,
        note_changes: note_changes::since(&view, base)?,
    })
}
