//! Runs a note's checks against the saved files.
//!
//! A check holds, fails, or cannot be evaluated. It never holds for want of anything to look at,
//! and a prohibition holds only if every mention of its name in reach is accounted for.

mod call_paths;
mod callee;
mod callers;
mod calls;
mod dependencies;
mod dispatch;
mod for_each;
mod imports;
mod modules;
mod names;
pub mod outcome;
mod outgoing;
pub mod recording;
mod requirements;
mod scope;
mod sparse;
mod structure;
mod surroundings;
mod suspects;
mod text;
mod validating;
pub mod withholding;
pub mod wording;

use std::sync::Arc;

use shadowgraph_notes::{Baseline, CheckKind, CheckRecord, Rule};

use self::outcome::Outcome;
use self::scope::Scope;
use self::validating::{as_meant, validate};
use super::Notes;
use super::anchors::placement::{PlacedNote, Placement};
use crate::Result;
use crate::api::{ErrorCode, Status};
use crate::base::time;
use crate::view::View;

/// Records what one kind of check finds in the scope.
type Evaluator<'n> = dyn Fn(&View, &Rule, &Scope, &mut Outcome) -> Result<()> + 'n;

/// Parallel to the note's checks.
pub fn outcomes_of(view: &View, notes: &Notes, placed: &PlacedNote) -> Result<Vec<Arc<Outcome>>> {
    let checks = &placed.note.record.checks;
    checks.iter().map(|check| outcome_of(view, notes, check, &placed.anchors)).collect()
}

fn outcome_of(
    view: &View,
    notes: &Notes,
    check: &CheckRecord,
    anchors: &[Placement],
) -> Result<Arc<Outcome>> {
    if view.listing.is_none() {
        return Ok(Arc::new(Outcome::doubtful("the workspace has not been indexed yet")));
    }
    if let Some(key) = check.unknown.keys().next() {
        let reason = format_args!("this version of ShadowGraph does not know its `{key}`");
        return Ok(Arc::new(Outcome::doubtful(reason)));
    }
    let Baseline { means: meant, accepted, .. } = check.baseline.clone().unwrap_or_default();
    let places = anchors.iter().map(|anchor| (anchor.place.clone(), anchor.target.is_some()));
    let question = (check.rule.clone(), [meant.clone(), accepted.clone()], places.collect());
    if let Some(known) = notes.outcomes.known.borrow().get(&question) {
        return Ok(known.clone());
    }
    let mut outcome = match evaluate(&view.saved(), notes, &as_meant(&check.rule), anchors) {
        // A rule that was written by hand, and wrongly.
        Err(error) if error.code() == ErrorCode::BadValue => Outcome::doubtful(error),
        other => other?,
    };
    if let Some(name) = meant.first().filter(|_| !meant.iter().any(|it| outcome.means.contains(it)))
    {
        outcome.doubt(format_args!("`{name}` is no longer in the project"));
    }
    if let Some(orphan) = anchors.iter().find(|anchor| anchor.status == Status::Orphaned) {
        outcome.doubt = Some(format!("its anchor {} is orphaned", orphan.place));
    }
    outcome.set_aside(&accepted);
    outcome.ran_at = Some(time::now_to_the_second());
    let outcome = Arc::new(outcome);
    notes.outcomes.known.borrow_mut().insert(question, outcome.clone());
    Ok(outcome)
}

fn evaluate(view: &View, notes: &Notes, rule: &Rule, anchors: &[Placement]) -> Result<Outcome> {
    let Some(kind) = rule.kind else {
        return Ok(Outcome::doubtful("this version of ShadowGraph does not know its kind"));
    };
    validate(rule)?;
    // What must exist is seldom inside the code that the note is on.
    let is_about_anchors = !matches!(kind, CheckKind::FileExists | CheckKind::SymbolExists);
    let anchors = if is_about_anchors { anchors } else { &[] };
    let scope = Scope::new(view, rule, anchors)?;
    let mut outcome = Outcome { doubt: scope.doubt.clone(), ..Outcome::default() };
    let never_calls: &Evaluator = &|view, rule, scope, outcome| {
        calls::never_calls(view, rule, scope, outcome, &notes.outcomes.harmless)
    };
    let evaluator: &Evaluator = match kind {
        CheckKind::FileExists => &names::file_exists,
        CheckKind::SymbolExists => &names::symbol_exists,
        CheckKind::Grep => &text::present,
        CheckKind::GrepAbsent => &text::absent,
        CheckKind::MustCall | CheckKind::MustUse => &requirements::must_reach,
        CheckKind::NeverCalls => never_calls,
        CheckKind::OnlyCalledBy => &callers::only_called_by,
        CheckKind::NeverImports => &imports::never_imports,
        CheckKind::Layers => &structure::layers,
        CheckKind::NoCycles => &structure::no_cycles,
    };
    if !scope.subjects.is_empty() {
        evaluator(view, rule, &scope, &mut outcome)?;
    }
    if let Some(each) = rule.each {
        let unread = for_each::unread_declarations(view, each, &|path| scope.holds(path))?;
        outcome.blind_spots.extend(unread);
    }
    sparse::qualify(view, (kind, rule), &scope, &mut outcome);
    outcome.put_in_order();
    Ok(outcome)
}
