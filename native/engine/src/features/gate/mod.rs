//! `check`: whether the code keeps the shared constraints. Whatever cannot be shown to hold fails.

mod base;
mod breaches;
mod inheritance;
mod outlines;
mod parents;
pub mod pull_request;
mod repeats;
mod slips;
mod tampering;

use rustc_hash::FxHashSet;
use shadowgraph_notes::RepoPath;

use self::base::Base;
use self::breaches::{Breaches, Sought, find_breaches};
use self::inheritance::mark_inherited;
use self::tampering::{find_tampering, hidden_by_settings};
use crate::api::{CheckRequest, Effect, GateStatus, Severity, Verdict, Violation, ViolationKind};
use crate::notes::attention::{FAILS_BY_DEFAULT, effect_of};
use crate::{Result, Workspace};

/// What a request asks of each workspace that it covers.
#[derive(Clone, Copy)]
struct Terms {
    fail_on: Severity,
    seeks_unsettled: bool,
}

pub fn check(workspace: &mut Workspace, request: CheckRequest) -> Result<Verdict> {
    judge(workspace, &request, request.fail_on_stale)
}

fn judge(
    workspace: &mut Workspace,
    request: &CheckRequest,
    seeks_unsettled: bool,
) -> Result<Verdict> {
    let base = request.base.as_deref().map(|revision| {
        workspace.project.git.require("comparing with a base")?;
        workspace.project.git.merge_base(revision)
    });
    let mut verdict = Verdict {
        status: GateStatus::Pass,
        violations: Vec::new(),
        unsettled: Vec::new(),
        constraints: 0,
        base: base.transpose()?,
        prefix: workspace.project.git.prefix(),
    };
    let terms = Terms { fail_on: request.fail_on.unwrap_or(FAILS_BY_DEFAULT), seeks_unsettled };
    parents::inspect_from_above(workspace, &mut verdict, terms)?;
    workspace.for_others(|workspace| inspect_with_nested(workspace, &mut verdict, terms))?;
    if verdict.constraints > 0 {
        workspace.project.warn_if_notes_are_ignored();
    }
    for violation in &mut verdict.violations {
        violation.effect = effect(violation, request);
    }
    for note in &mut verdict.unsettled {
        note.effect = if request.fail_on_stale { Effect::Fail } else { Effect::Inform };
    }
    verdict.unsettled.sort_by(|left, right| order(left).cmp(&order(right)));
    if request.fail_on_stale {
        let unsettled: FxHashSet<_> =
            verdict.unsettled.iter().map(|it| (&it.id, it.kind)).collect();
        verdict.violations.retain(|it| !unsettled.contains(&(&it.id, it.kind)));
        verdict.violations.extend(verdict.unsettled.iter().cloned());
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
fn inspect_with_nested(
    workspace: &mut Workspace,
    verdict: &mut Verdict,
    terms: Terms,
) -> Result<()> {
    for folder in inspect(workspace, verdict, terms)? {
        let mut inner = workspace.nested(&folder)?;
        let (first, first_unsettled) = (verdict.violations.len(), verdict.unsettled.len());
        inner
            .for_others(|inner| inspect_with_nested(inner, verdict, terms))
            .map_err(|error| error.in_context(&folder))?;
        let found =
            verdict.violations[first..].iter_mut().chain(&mut verdict.unsettled[first_unsettled..]);
        found.for_each(|each| respell(each, |path| format!("{folder}/{path}")));
    }
    Ok(())
}

/// Adds what is wrong in one workspace, and gives the workspaces that are next below it.
fn inspect(
    workspace: &mut Workspace,
    verdict: &mut Verdict,
    terms: Terms,
) -> Result<Vec<RepoPath>> {
    let sought = Sought { seeks_unsettled: terms.seeks_unsettled, only_of: None };
    let mut found = workspace.query(|view, notes| find_breaches(&view.saved(), notes, sought))?;
    verdict.constraints +=
        workspace.notes.store.notes.iter().filter(|note| breaches::binds(note)).count() as u32;
    let nested = outermost(workspace.known.listing.iter().flat_map(|listing| &listing.nested));
    if let Some(commit) = &verdict.base {
        let base = Base::new(workspace, commit, terms.fail_on)?;
        verdict.violations.extend(hidden_by_settings(workspace, &base, &found.breaches)?);
        mark_inherited(workspace, &base, &mut found)?;
        verdict.violations.extend(
            workspace.peek(|view, notes| find_tampering(&view.saved(), notes, &base, &nested))?,
        );
    }
    let Breaches { breaches, unsettled, .. } = found;
    verdict.violations.extend(breaches.into_iter().map(|breach| breach.violation));
    verdict
        .unsettled
        .extend(unsettled.into_iter().map(|it| it.violation).filter(|it| !it.inherited));
    Ok(nested)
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

/// For the paths of another workspace.
fn respell(Violation { offence, note, .. }: &mut Violation, spell: impl Fn(&str) -> String) {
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
    paths.into_iter().for_each(|path| *path = spell(path));
}
