//! What is wrong in one state of one workspace.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use shadowgraph_notes::{CheckKind, Digest, Rule, Severity as StoredSeverity};
use shadowgraph_syntax::{Fingerprint, Prints, Watch};

use super::outlines::{Outline, Outlines};
use super::repeats::Repeats;
use super::slips::find_slip;
use crate::Result;
use crate::api::{
    Action, Anchor, Effect, Note, Offence, Severity, State, Status, Violation, ViolationKind,
};
use crate::hint::Hint;
use crate::index::Listing;
use crate::notes::Notes;
use crate::notes::anchors::elsewhere::Elsewhere;
use crate::notes::anchors::placed_where;
use crate::notes::anchors::placement::{PlacedNote, Placement};
use crate::notes::checks::outcome::Finding;
use crate::notes::checks::outcomes_of;
use crate::notes::checks::withholding::Withheld;
use crate::notes::checks::wording::describe_check;
use crate::notes::store::{NoteStore, StoredNote};
use crate::project::shadow_folder::Part;
use crate::view::summaries::text_digest;
use crate::view::target::Target;
use crate::view::{OUTSIDE_CONE, Table, View};

const MEND: &str = "Change the code. If the constraint no longer applies, edit or archive it.";

pub(super) struct Breach {
    pub violation: Violation,
    /// The rule and what breaks it, or the unconfirmed code. With the note's id, this is how to
    /// know the breach in another commit.
    pub cause: (Option<Rule>, String),
    pub outline: Outline,
    /// Whether its place is only the first of several with the same cause.
    pub is_one_of_many: bool,
}

pub(super) struct Breaches {
    pub breaches: Vec<Breach>,
    /// The stale and orphaned anchors of all active notes.
    pub unsettled: Vec<Breach>,
    pub repeats: Vec<Repeats>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sought<'i> {
    pub seeks_unsettled: bool,
    /// The ids of the constraints whose breaches are needed, if not all are.
    pub only_of: Option<&'i FxHashSet<&'i str>>,
}

/// Whether the gate enforces it.
pub(super) fn binds(note: &StoredNote) -> bool {
    note.state() == State::Active && note.record.severity_in_force().is_some()
}

/// Its effect is settled later, by the request.
pub(super) fn violation(
    kind: ViolationKind,
    note: &StoredNote,
    message: String,
    hint: &str,
) -> Violation {
    Violation {
        kind,
        id: note.id.to_string(),
        note: None,
        text: note.record.text.clone(),
        severity: note.record.severity_in_force().unwrap_or(StoredSeverity::Critical).into(),
        effect: Effect::Fail,
        inherited: false,
        check: None,
        offence: whole_file(&note.path(), None, message),
        hint: hint.to_owned(),
    }
}

/// The notes must be those [for others](crate::Workspace::for_others).
pub(super) fn find_breaches(view: &View, notes: &Notes, sought: Sought) -> Result<Breaches> {
    let Sought { seeks_unsettled, only_of } = sought;
    let mut breaches: Vec<Breach> =
        unreadable_notes(view, &notes.store).into_iter().map(without_cause).collect();
    let (mut unsettled, mut repeats) = (Vec::new(), Vec::new());
    let matters = |note: &StoredNote| {
        note.conflict.is_some()
            || binds(note) && only_of.is_none_or(|ids| ids.contains(note.id.as_str()))
            || find_slip(&note.record).is_some()
            || seeks_unsettled && note.state() == State::Active
    };
    for placed in &placed_where(view, notes, matters)? {
        let note = placed.note;
        if let Some((message, severity)) = find_slip(&note.record) {
            let found =
                violation(ViolationKind::CannotEvaluate, note, message, "Correct the note's file.");
            breaches.push(without_cause(Violation { severity: severity.into(), ..found }));
        }
        if seeks_unsettled
            && note.state() == State::Active
            && (matches!(placed.status(), Status::Stale | Status::Orphaned)
                || is_excluded(view, placed))
        {
            let shown = placed.present(view, notes)?;
            let severity = note.record.severity_in_force().map_or(Severity::Low, Into::into);
            unsettled.extend(unconfirmed_anchors(view, placed, &shown).into_iter().map(|found| {
                without_cause(Violation { severity, note: Some(brief(&shown)), ..found.violation })
            }));
        }
        if let Some(conflict) = &note.conflict {
            let message = "the note has an unresolved merge conflict".to_owned();
            let mut found = violation(
                ViolationKind::Conflicted,
                note,
                message,
                &view.project.word(note.how_to_resolve()),
            );
            (found.severity, found.offence.line) = (Severity::Critical, conflict.line);
            breaches.push(without_cause(Violation {
                note: Some(placed.present(view, notes)?),
                ..found
            }));
        } else if binds(note) {
            let (shown, first) = (placed.present(view, notes)?, breaches.len());
            match note.record.checks.is_empty() {
                true => breaches.extend(unconfirmed_anchors(view, placed, &shown)),
                false => breaches.extend(failed_checks(view, notes, placed)?),
            }
            breaches[first..].iter_mut().for_each(|each| each.violation.note = Some(brief(&shown)));
            repeats.extend(repeats_of(view, notes, placed, &shown)?);
        }
    }
    if !breaches.is_empty() || !unsettled.is_empty() {
        let withheld = Withheld::of(view, notes)?;
        breaches
            .iter_mut()
            .chain(&mut unsettled)
            .for_each(|it| withheld.leave_out_of_violation(&mut it.violation));
    }
    Ok(Breaches { breaches, unsettled, repeats })
}

/// Excluding a file would otherwise settle all the notes on it.
fn is_excluded(view: &View, placed: &PlacedNote) -> bool {
    let mut unknown = placed.anchors.iter().filter(|anchor| anchor.status == Status::Unknown);
    unknown.any(|anchor| view.project.config.exclude.cover(anchor.place.path().as_str()))
}

fn unreadable_notes(view: &View, store: &NoteStore) -> Vec<Violation> {
    let mut found = Vec::new();
    for problem in &store.unreadable {
        let name =
            problem.file.strip_prefix(Part::Notes.path()).and_then(|it| it.strip_prefix('/'));
        let Some(name) = name else { continue };
        let message = format!("the note cannot be read: {}", problem.reason);
        let offence = whole_file(&problem.file, problem.line, message);
        found.push(unseen(name.trim_end_matches(".md"), offence, problem.hint.clone()));
    }
    for folder in view.listing.into_iter().flat_map(Listing::shadows_outside_cone) {
        let message = format!("its constraints cannot be read, because {OUTSIDE_CONE}");
        let from_top = Path::new(&view.project.git.prefix()).join(folder);
        let hint = format!(
            "At the top of the checkout, run `git sparse-checkout add {}`.",
            from_top.display()
        );
        found.push(unseen(folder, whole_file(folder, None, message), hint));
    }
    found
}

fn failed_checks(view: &View, notes: &Notes, placed: &PlacedNote) -> Result<Vec<Breach>> {
    let (note, mut breaches) = (placed.note, Vec::new());
    let mut outlines = Outlines::default();
    for (check, outcome) in note.record.checks.iter().zip(outcomes_of(view, notes, placed)?) {
        let summary = check.summary.clone().unwrap_or_else(|| describe_check(&check.rule));
        let of_check = |kind, message, hint: &str| Violation {
            check: Some(summary.clone()),
            ..violation(kind, note, message, hint)
        };
        let mut breach = |finding: &Finding, kind, hint: &str| {
            let is_call = kind == ViolationKind::CheckFailed
                && check.rule.kind == Some(CheckKind::NeverCalls);
            let (offence, callee) =
                (finding.present(&note.path()), is_call.then_some(&*finding.what));
            Breach {
                violation: Violation { offence, ..of_check(kind, String::new(), hint) },
                cause: (Some(check.rule.clone()), finding.what.clone()),
                outline: finding
                    .at
                    .as_ref()
                    .map(|at| outlines.at(view, at, callee))
                    .unwrap_or_default(),
                is_one_of_many: finding.is_one_of_many,
            }
        };
        breaches
            .extend(outcome.findings.iter().map(|it| breach(it, ViolationKind::CheckFailed, MEND)));
        for spot in &outcome.blind_spots {
            let place = spot.at.as_ref().map(|(file, line)| format!("{file}:{line}"));
            let action = Action::Accept { id: note.id.to_string(), place };
            let hint =
                view.project.word(Hint::new("If it breaks the rule, change the code.", action));
            let mut found = breach(spot, ViolationKind::CannotEvaluate, &hint);
            found.violation.offence.message.insert_str(0, "the check cannot be evaluated: ");
            breaches.push(found);
        }
        if let Some(doubt) = &outcome.doubt {
            let message = format!("the check cannot be evaluated: {doubt}");
            let id = &note.id;
            let hint = match placed.status() {
                Status::Orphaned => view.project.word(how_to_reattach(note)),
                _ => view
                    .project
                    .word(Hint::new("Put that right.", Action::EditChecks { id: id.to_string() })),
            };
            breaches.push(without_cause(of_check(ViolationKind::CannotEvaluate, message, &hint)));
        }
    }
    Ok(breaches)
}

fn repeats_of(
    view: &View,
    notes: &Notes,
    placed: &PlacedNote,
    shown: &Note,
) -> Result<Vec<Repeats>> {
    let checks =
        placed.note.record.checks.iter().zip(&shown.checks).zip(outcomes_of(view, notes, placed)?);
    let repeated = checks.filter(|(_, outcome)| !outcome.repeats.is_empty());
    Ok(Vec::from_iter(repeated.map(|((check, presented), outcome)| Repeats {
        violation: Violation {
            check: Some(presented.summary.clone()),
            note: Some(brief(shown)),
            ..violation(ViolationKind::CheckFailed, placed.note, String::new(), MEND)
        },
        rule: check.rule.clone(),
        outcome,
    })))
}

/// With no checks, only a person can say that a constraint still holds for changed code.
fn unconfirmed_anchors(view: &View, placed: &PlacedNote, shown: &Note) -> Vec<Breach> {
    let (note, id) = (placed.note, &placed.note.id);
    let breach = |(anchor, placement): (&Anchor, &Placement)| {
        let (kind, hint) = match anchor.status {
            Status::Valid => return None,
            Status::Stale => {
                (ViolationKind::Stale, view.project.word(Action::Review { id: id.to_string() }))
            }
            Status::Orphaned => (ViolationKind::Orphaned, view.project.word(how_to_reattach(note))),
            Status::Unknown => (ViolationKind::CannotEvaluate, "Put that right first.".to_owned()),
        };
        let reason = anchor.reason.as_deref().unwrap_or_default().trim_end_matches('.');
        let mut found = violation(kind, note, reason.to_owned(), &hint);
        found.offence.symbol.clone_from(&anchor.symbol);
        if kind == ViolationKind::Stale {
            (found.offence.file, found.offence.line) =
                (anchor.file.clone(), anchor.line.unwrap_or(1));
        }
        // Code that was stale at the base is not free to change further.
        let code = match &placement.target {
            Some(Target::Symbol(table, index)) => all_that_is_watched(view, table, *index),
            Some(Target::File(path)) => view.bytes(path).ok().map(|bytes| text_digest(&bytes)),
            _ => None,
        };
        Some(Breach { cause: (None, format!("{code:?}")), ..without_cause(found) })
    };
    shown.anchors.iter().zip(&placed.anchors).filter_map(breach).collect()
}

/// One digest for a symbol's code, its surroundings and its parts elsewhere.
fn all_that_is_watched(view: &View, table: &Arc<Table>, index: usize) -> Option<Digest> {
    let tag = view.language(&table.path)?.definition.schemes.last()?.tag;
    let elsewhere = Elsewhere::of(view, (table, index), Watch::All).ok()?.digest(view, tag).ok()?;
    let Prints { tidied, surroundings, .. } = table.symbols[index].prints(Watch::All);
    Some(Fingerprint::of(format!("{tidied} {surroundings:?} {elsewhere:?}").as_bytes()).into())
}

/// What cannot be read may be a critical constraint.
fn unseen(id: &str, offence: Offence, hint: String) -> Violation {
    Violation {
        kind: ViolationKind::Unreadable,
        id: id.to_owned(),
        note: None,
        text: String::new(),
        severity: Severity::Critical,
        effect: Effect::Fail,
        inherited: false,
        check: None,
        offence,
        hint,
    }
}

fn whole_file(file: &str, line: Option<u32>, message: String) -> Offence {
    Offence {
        file: file.to_owned(),
        line: line.unwrap_or(1),
        symbol: None,
        message,
        path: Vec::new(),
    }
}

fn how_to_reattach(note: &StoredNote) -> Hint {
    Hint::new("Archive it if its code is gone.", Action::Move { id: note.id.to_string() })
}

/// Each offence is a violation of its own, and need not be repeated in all the others.
fn brief(note: &Note) -> Note {
    let mut note = note.clone();
    note.checks
        .iter_mut()
        .for_each(|check| (check.offences, check.blind_spots) = Default::default());
    note
}

pub(super) fn without_cause(violation: Violation) -> Breach {
    Breach {
        violation,
        cause: (None, String::new()),
        outline: Outline::default(),
        is_one_of_many: false,
    }
}
