//! What a branch adds to an offence that it inherits: a caller, an imported name, an import on a cycle.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::Rule;

use super::breaches::{Breach, Breaches, without_cause};
use crate::api::{Violation, ViolationKind};
use crate::notes::checks::outcome::{Finding, Outcome};
use crate::notes::checks::withholding::Withheld;
use crate::{Result, Workspace};

/// Those of one check.
pub(super) struct Repeats {
    /// What each would be reported as, but for its place. It points at the note's file.
    pub violation: Violation,
    pub rule: Rule,
    pub outcome: Arc<Outcome>,
}

/// A check that the branch breaks anew has said enough. The inherited breaches must be marked.
pub(super) fn add_new_repeats(
    workspace: &mut Workspace,
    found: &mut Breaches,
    before: &[Repeats],
) -> Result<()> {
    let is_new =
        |it: &&Breach| !it.violation.inherited && it.violation.kind == ViolationKind::CheckFailed;
    let broken = found.breaches.iter().filter(is_new);
    let broken = FxHashSet::from_iter(broken.map(|it| (&it.violation.id, it.cause.0.as_ref())));
    let earlier = FxHashMap::from_iter(
        before.iter().map(|it| ((&it.violation.id, &it.rule), &it.outcome.repeats)),
    );
    let mut added = Vec::new();
    for Repeats { violation, rule, outcome } in &found.repeats {
        if broken.contains(&(&violation.id, Some(rule))) {
            continue;
        }
        let then = earlier.get(&(&violation.id, rule)).map_or(&[][..], |it| it.as_slice());
        for finding in surplus(&outcome.repeats, then) {
            let mut offence = finding.present(&violation.offence.file);
            offence.message += ", which adds to an old violation";
            added.push(Violation { offence, ..violation.clone() });
        }
    }
    if !added.is_empty() {
        let withheld = workspace.peek(Withheld::of)?;
        added.iter_mut().for_each(|violation| withheld.leave_out_of_violation(violation));
    }
    found.breaches.extend(added.into_iter().map(without_cause));
    Ok(())
}

/// Only a greater number counts, so that no rename or move can. The likest are paired off first.
fn surplus<'f>(now: &'f [Finding], then: &'f [Finding]) -> Vec<&'f Finding> {
    let (mut now, mut then) = (Vec::from_iter(now), Vec::from_iter(then));
    for (by_place, by_name) in [(true, true), (true, false), (false, true), (false, false)] {
        let likeness = |it: &'f Finding| {
            let place = (it.at.as_ref().map(|(file, _)| file), &it.symbol);
            (by_place.then_some(place), by_name.then_some(&it.what))
        };
        let mut unpaired: FxHashMap<_, Vec<&Finding>> = FxHashMap::default();
        then.into_iter().for_each(|it| unpaired.entry(likeness(it)).or_default().push(it));
        now.retain(|&it| unpaired.get_mut(&likeness(it)).and_then(Vec::pop).is_none());
        then = unpaired.into_values().flatten().collect();
    }
    now
}
