//! Runs a note's checks against the saved files.
//!
//! A check holds, fails, or cannot be evaluated. It never holds for want of anything to look at.

mod callers;
mod calls;
mod imports;
mod names;
mod outcome;
mod recording;
mod routes;
mod scope;
mod sparse;
mod text;
mod withholding;

use std::cell::RefCell;
use std::sync::Arc;

pub(crate) use outcome::{Finding, Outcome};
pub(crate) use recording::drafts;
use rustc_hash::FxHashMap;
use shadowgraph_notes::{CheckKind, CheckRecord, Place, Rule};

use self::scope::Scope;
pub(crate) use self::withholding::Withheld;
use crate::anchors::{PlacedNote, Placement};
use crate::api::Status;
use crate::view::View;
use crate::{Result, time};

/// What checks have found since the disk was last looked at. An editor asks on every keystroke.
#[derive(Default)]
pub(crate) struct Outcomes(RefCell<FxHashMap<Question, Arc<Outcome>>>);

/// A rule, what it meant in the project, and the anchors with whether each was found.
type Question = (Rule, Vec<String>, Vec<(Place, bool)>);

impl View<'_> {
    /// Parallel to the note's checks.
    pub fn outcomes_of(&self, placed: &PlacedNote) -> Result<Vec<Arc<Outcome>>> {
        let checks = &placed.note.record.checks;
        checks.iter().map(|check| self.outcome(check, &placed.anchors)).collect()
    }

    fn outcome(&self, check: &CheckRecord, anchors: &[Placement]) -> Result<Arc<Outcome>> {
        if self.listing.is_none() {
            return Ok(Arc::new(Outcome::doubtful("the workspace has not been indexed yet")));
        }
        if let Some(key) = check.unknown.keys().next() {
            let reason = format_args!("this version of ShadowGraph does not know its `{key}`");
            return Ok(Arc::new(Outcome::doubtful(reason)));
        }
        let meant =
            check.baseline.as_ref().map(|baseline| baseline.means.clone()).unwrap_or_default();
        let places = anchors.iter().map(|anchor| (anchor.place.clone(), anchor.target.is_some()));
        let question = (check.rule.clone(), meant.clone(), places.collect());
        if let Some(known) = self.outcomes.0.borrow().get(&question) {
            return Ok(known.clone());
        }
        let mut outcome = match self.saved().evaluate(&check.rule, anchors) {
            // A rule that was written by hand, and wrongly.
            Err(error) if error.report().code == "bad_value" => Outcome::doubtful(error),
            other => other?,
        };
        if let Some(name) =
            meant.first().filter(|_| !meant.iter().any(|it| outcome.means.contains(it)))
        {
            outcome.doubt(format_args!("`{name}` is no longer in the project"));
        }
        if let Some(orphan) = anchors.iter().find(|anchor| anchor.status == Status::Orphaned) {
            outcome.doubt = Some(format!("its anchor {} is orphaned", orphan.place));
        }
        outcome.ran_at = Some(time::now_to_the_second());
        let outcome = Arc::new(outcome);
        self.outcomes.0.borrow_mut().insert(question, outcome.clone());
        Ok(outcome)
    }

    fn evaluate(&self, rule: &Rule, anchors: &[Placement]) -> Result<Outcome> {
        let Some(kind) = rule.kind else {
            return Ok(Outcome::doubtful("this version of ShadowGraph does not know its kind"));
        };
        recording::validate(rule)?;
        // What must exist is seldom inside the code that the note is on.
        let is_about_anchors = !matches!(kind, CheckKind::FileExists | CheckKind::SymbolExists);
        let anchors = if is_about_anchors { anchors } else { &[] };
        let scope = Scope::new(self, rule, anchors)?;
        let mut outcome = Outcome { doubt: scope.doubt.clone(), ..Outcome::default() };
        let run = match kind {
            CheckKind::FileExists => names::file_exists,
            CheckKind::SymbolExists => names::symbol_exists,
            CheckKind::Grep => text::present,
            CheckKind::GrepAbsent => text::absent,
            CheckKind::MustCall => calls::must_call,
            CheckKind::NeverCalls => calls::never_calls,
            CheckKind::OnlyCalledBy => callers::only_called_by,
            CheckKind::NeverImports => imports::never_imports,
        };
        if !scope.subjects.is_empty() {
            run(self, rule, &scope, &mut outcome)?;
        }
        sparse::qualify(self, (kind, rule), (&scope, anchors), &mut outcome)?;
        outcome.findings.sort_by(|left, right| left.at.cmp(&right.at));
        outcome.findings.dedup_by(|left, right| (&left.at, &left.what) == (&right.at, &right.what));
        Ok(outcome)
    }
}

/// The rule in words, such as "never calls `eval` in src/**".
pub(crate) fn describe(Rule { kind, value, scope, except, direct }: &Rule) -> String {
    let directly = if *direct { " directly" } else { "" };
    let rule = match kind {
        None => return "a check of a later version".to_owned(),
        Some(CheckKind::FileExists) => format!("the file `{value}` exists"),
        Some(CheckKind::SymbolExists) => format!("the symbol `{value}` exists"),
        Some(CheckKind::Grep) => format!("matches `{value}`"),
        Some(CheckKind::GrepAbsent) => format!("never matches `{value}`"),
        Some(CheckKind::MustCall) => format!("calls `{value}`{directly}"),
        Some(CheckKind::NeverCalls) => format!("never calls `{value}`{directly}"),
        Some(CheckKind::OnlyCalledBy) => format!("is only called by `{value}`"),
        Some(CheckKind::NeverImports) => format!("never imports `{value}`"),
    };
    let clause = |lead: &str, globs: &[String]| match globs {
        [] => String::new(),
        _ => format!("{lead}{}", globs.join(", ")),
    };
    rule + &clause(" in ", scope) + &clause(", except ", except)
}
