//! `check`: whether the code keeps the shared constraints. Whatever cannot be shown to hold fails.

mod base;
mod breaches;
pub mod pull_request;
mod tampering;

use shadowgraph_notes::RepoPath;

use self::base::Base;
use self::breaches::find_breaches;
use self::tampering::find_tampering;
use crate::api::{CheckRequest, Effect, GateStatus, Severity, Verdict, Violation, ViolationKind};
use crate::notes::attention::{FAILS_BY_DEFAULT, effect_of};
use crate::{Result, Workspace};

pub fn check(workspace: &mut Workspace, request: CheckRequest) -> Result<Verdict> {
    let base = request.base.as_deref().map(|revision| {
        workspace.project.git.require("comparing with a base")?;
        workspace.project.git.merge_base(revision)
    });
    let mut verdict = Verdict {
        status: GateStatus::Pass,
        violations: Vec::new(),
        constraints: 0,
        base: base.transpose()?,
        prefix: workspace.project.git.prefix(),
    };
    let fail_on = request.fail_on.unwrap_or(FAILS_BY_DEFAULT);
    workspace.for_others(|workspace| inspect(workspace, &mut verdict, fail_on))?;
    if verdict.constraints > 0 {
        workspace.project.warn_if_notes_are_ignored();
    }
    for violation in &mut verdict.violations {
        violation.effect = effect(violation, &request);
    }
    verdict.violations.sort_by(|left, right| order(left).cmp(&order(right)));
    verdict.status = match verdict.violations.first().map(|worst| worst.effect) {
        Some(Effect::Fail) => GateStatus::Fail,
        Some(Effect::Warn) => GateStatus::Warn,
        _ => GateStatus::Pass,
    };
    Ok(verdict)
}

/// Adds what is wrong here, and in the workspaces below.
fn inspect(workspace: &mut Workspace, verdict: &mut Verdict, fail_on: Severity) -> Result<()> {
    let mut breaches = workspace.query(|view, notes| find_breaches(&view.saved(), notes))?;
    verdict.constraints +=
        workspace.notes.store.notes.iter().filter(|note| breaches::binds(note)).count() as u32;
    let nested = outermost(workspace.known.listing.iter().flat_map(|listing| &listing.nested));
    if let Some(commit) = &verdict.base {
        let base = Base::new(workspace, commit, fail_on)?;
        let hidden = base.hidden_breaches(workspace, &breaches)?;
        base.mark_inherited(workspace, &mut breaches)?;
        verdict.violations.extend(hidden);
        verdict.violations.extend(
            workspace.peek(|view, notes| find_tampering(&view.saved(), notes, &base, &nested))?,
        );
    }
    verdict.violations.extend(breaches.into_iter().map(|breach| breach.violation));
    for folder in nested {
        let (mut inner, first) = (workspace.nested(&folder)?, verdict.violations.len());
        inner
            .for_others(|inner| inspect(inner, verdict, fail_on))
            .map_err(|error| error.in_context(&folder))?;
        verdict.violations[first..].iter_mut().for_each(|each| put_under(&folder, each));
    }
    Ok(())
}

fn effect(violation: &Violation, request: &CheckRequest) -> Effect {
    let is_allowed =
        violation.kind == ViolationKind::ConstraintChanged && request.allow_constraint_changes;
    if violation.inherited || is_allowed {
        return Effect::Inform;
    }
    effect_of(Some(violation.severity), request.fail_on.unwrap_or(FAILS_BY_DEFAULT))
}

fn order(violation: &Violation) -> impl Ord {
    let Violation { effect, severity, offence, id, .. } = violation;
    (std::cmp::Reverse(effect), severity, &offence.file, offence.line, id)
}

/// The folders come sorted. Each of those returned finds the ones inside it.
fn outermost<'f>(folders: impl Iterator<Item = &'f RepoPath>) -> Vec<RepoPath> {
    let mut outer: Vec<RepoPath> = Vec::new();
    for folder in folders {
        if !outer.iter().any(|known| known.holds(folder.as_str())) {
            outer.push(folder.clone());
        }
    }
    outer
}

fn put_under(folder: &RepoPath, Violation { offence, note, .. }: &mut Violation) {
    let mut paths = vec![&mut offence.file];
    paths.extend(offence.path.iter_mut().map(|step| &mut step.file));
    if let Some(note) = note {
        paths.extend([&mut note.path].into_iter().chain(&mut note.file));
        paths.extend(note.anchors.iter_mut().map(|anchor| &mut anchor.file));
        for offence in note.checks.iter_mut().flat_map(|check| &mut check.offences) {
            paths.push(&mut offence.file);
            paths.extend(offence.path.iter_mut().map(|step| &mut step.file));
        }
    }
    paths.into_iter().for_each(|path| *path = format!("{folder}/{path}"));
}
