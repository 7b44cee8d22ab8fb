//! What the reviewer of a branch should know: the verdict, the notes it meets, and those it changes.

mod note_changes;

use super::judge;
use crate::api::{CheckRequest, ImpactRequest, PullRequest, Verdict};
use crate::features::graph::impact::{Findings, impact_since};
use crate::history::changes::{Baseline, EarlierVersions};
use crate::notes::Notes;
use crate::view::View;
use crate::{Error, Result, Workspace};

pub fn pull_request(workspace: &mut Workspace, request: CheckRequest) -> Result<PullRequest> {
    let Some(revision) = &request.base else {
        let hint = "Give the branch that it will be merged into.";
        return Err(Error::bad_value("a pull request needs a base", hint));
    };
    workspace.project.git.require("a pull request")?;
    let base = workspace.project.git.merge_base(revision)?;
    workspace.for_others(|workspace| {
        let verdict =
            judge(workspace, &CheckRequest { base: Some(base.clone()), ..request }, true)?;
        workspace.peek(|view, notes| describe(&view.saved(), notes, &base, &verdict))
    })
}

fn describe(view: &View, notes: &Notes, base: &str, verdict: &Verdict) -> Result<PullRequest> {
    let everything = ImpactRequest { limit: Some(0), ..ImpactRequest::default() };
    let (commit, changes) = (Some(base.to_owned()), view.project.git.working_changes(Some(base))?);
    let baseline = Baseline { commit, changes, at_hand: EarlierVersions::default() };
    let Findings { mut impact, direct_notes: direct, .. } =
        impact_since(view, notes, &baseline, &everything)?;
    Ok(PullRequest {
        verdict: verdict.clone(),
        head: view.project.git.head(),
        dependent_notes: impact.notes.split_off(direct),
        notes: impact.notes,
        tests: impact.tests,
        uncompared: impact.uncompared,
        untraced: impact.untraced,
        doubt: impact.doubt,
        note_changes: note_changes::since(view, &notes.store, base)?,
    })
}
