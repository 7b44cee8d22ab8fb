//! Which of a branch's breaches its base already had.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::CheckKind::{Layers, NeverImports, NoCycles};
use shadowgraph_notes::{Place, RepoPath};

use super::base::Base;
use super::breaches::{Breach, Breaches, Sought};
use super::repeats::add_new_repeats;
use crate::api::{Offence, Violation, ViolationKind};
use crate::view::View;
use crate::{Result, Workspace};

/// A check that cannot be evaluated at all is never inherited, since it would hide new breaches. A
/// blind spot hides nothing but itself.
fn can_inherit(breach: &Breach) -> bool {
    use ViolationKind::{CannotEvaluate, CheckFailed, Orphaned, Stale};
    let kind = breach.violation.kind;
    matches!(kind, CheckFailed | Stale | Orphaned)
        || kind == CannotEvaluate && breach.cause.0.is_some()
}

pub(super) fn mark_inherited(
    workspace: &mut Workspace,
    base: &Base,
    found: &mut Breaches,
) -> Result<()> {
    mark_untouched_outliers(workspace, base, &mut found.breaches)?;
    if found.unsettled.is_empty()
        && !found.breaches.iter().any(|it| can_inherit(it) && !it.violation.inherited)
    {
        return Ok(());
    }
    let broken = found.breaches.iter().map(|it| it.violation.id.as_str()).collect();
    let sought = Sought { seeks_unsettled: !found.unsettled.is_empty(), only_of: Some(&broken) };
    let mut before = base.breaches(workspace, sought)?;
    before.breaches.retain(can_inherit);
    for (now, then) in
        [(&mut found.breaches, &before.breaches), (&mut found.unsettled, &before.unsettled)]
    {
        let known = workspace.peek(|view, _| match_up(view, base, now, then))?;
        now.iter_mut()
            .zip(known)
            .for_each(|(breach, is_known)| breach.violation.inherited |= is_known);
    }
    // A note that was stale already is not the branch's to settle, even if its code is now gone.
    let old: FxHashSet<&str> = before.unsettled.iter().map(|it| &*it.violation.id).collect();
    for Breach { violation, .. } in &mut found.unsettled {
        let has_one_anchor = violation.note.as_ref().is_some_and(|note| note.anchors.len() == 1);
        violation.inherited |= has_one_anchor && old.contains(&*violation.id);
    }
    add_new_repeats(workspace, found, &before.repeats)
}

/// A copy of the base has no submodules and no installed packages, so git says whether they changed.
fn mark_untouched_outliers(
    workspace: &Workspace,
    base: &Base,
    breaches: &mut [Breach],
) -> Result<()> {
    let (git, Some(listing)) = (&workspace.project.git, &workspace.known.listing) else {
        return Ok(());
    };
    let (mut changed, mut same_submodules) = (None, FxHashMap::default());
    for Breach { violation, .. } in
        breaches.iter_mut().filter(|it| can_inherit(it) && it.cause.0.is_some())
    {
        let Some(path) = RepoPath::new(&violation.offence.file) else { continue };
        if let Some(folder) = listing.submodules.iter().find(|it| it.holds(path.as_str())) {
            let is_same = same_submodules
                .entry(folder)
                .or_insert_with(|| git.has_same_submodule(base.commit, folder));
            violation.inherited = *is_same;
        } else if listing.left_out.binary_search(&path).is_ok() {
            if changed.is_none() {
                changed = Some(FxHashSet::from_iter(
                    git.working_changes(Some(base.commit))?.into_iter().map(|it| it.path),
                ));
            }
            violation.inherited = changed.as_ref().is_some_and(|all| !all.contains(&path));
        }
    }
    Ok(())
}

/// For each breach, whether it is one of the `others`. Each of those accounts for one at most:
/// in the same symbol, or else as the same line, from a symbol that is gone to one that is new.
pub(super) fn match_up(
    view: &View,
    base: &Base,
    breaches: &[Breach],
    others: &[Breach],
) -> Result<Vec<bool>> {
    let (mut matched, mut claimed) = (vec![false; breaches.len()], vec![false; others.len()]);
    let is_here = |path: &RepoPath| view.is_file(path) || view.is_folder(path);
    let before: FxHashSet<RepoPath> = base
        .files
        .iter()
        .flat_map(|it| std::iter::successors(Some(it.path.clone()), RepoPath::parent))
        .collect();
    for (same_place, same_line) in [(true, true), (true, false), (false, true), (false, false)] {
        let likeness = |breach: &'_ Breach| {
            let has_place = !breach.is_one_of_many;
            let place = place_of(breach).filter(|_| same_place && has_place);
            let line = (same_line && has_place).then_some(breach.outline.line);
            // A file or folder that only one side has may be one that the other has under another name.
            let is_renamed = |word: &str| {
                RepoPath::new(word).is_some_and(|it| before.contains(&it) != is_here(&it))
            };
            let (rule, what) = &breach.cause;
            let is_about_imports = rule
                .as_ref()
                .is_some_and(|it| matches!(it.kind, Some(NeverImports | Layers | NoCycles)));
            let what = Vec::from_iter(
                what.split(' ')
                    .map(|word| if is_about_imports && is_renamed(word) { "" } else { word }),
            );
            let Violation { id, kind, .. } = &breach.violation;
            // Only an import of what was renamed may differ in both.
            let is_comparable = same_place || same_line || is_about_imports && what.contains(&"");
            is_comparable.then(|| {
                (
                    id.clone(),
                    *kind,
                    rule.clone(),
                    what.join(" "),
                    breach.outline.arguments,
                    place,
                    line,
                )
            })
        };
        let mut unclaimed: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
        for (index, other) in others.iter().enumerate().filter(|(index, _)| !claimed[*index]) {
            if (same_place || !is_bound_to_place(other) || is_gone(view, other)?)
                && let Some(key) = likeness(other)
            {
                unclaimed.entry(key).or_default().push_back(index);
            }
        }
        for (breach, is_matched) in breaches.iter().zip(&mut matched).filter(|(_, done)| !**done) {
            let Some(candidates) = likeness(breach)
                .and_then(|key| unclaimed.get_mut(&key))
                .filter(|it| !it.is_empty())
            else {
                continue;
            };
            let place = place_of(breach).filter(|_| !same_place && is_bound_to_place(breach));
            if place.map(|place| base.has(view, &place)).transpose()? != Some(true) {
                candidates.pop_front().into_iter().for_each(|index| claimed[index] = true);
                *is_matched = true;
            }
        }
    }
    Ok(matched)
}

/// An anchor is followed by its own means.
fn is_bound_to_place(breach: &Breach) -> bool {
    breach.cause.0.is_some()
}

fn place_of(breach: &Breach) -> Option<Place> {
    let Offence { file, symbol, .. } = &breach.violation.offence;
    let path = RepoPath::new(file)?;
    Some(match symbol {
        Some(name) => Place::Symbol(path, name.parse().ok()?),
        None => Place::File(path),
    })
}

fn is_gone(view: &View, breach: &Breach) -> Result<bool> {
    Ok(match place_of(breach) {
        Some(place @ Place::Symbol(..)) => view.symbol_id(&place)?.is_none(),
        place => place.is_none_or(|place| !view.is_file(place.path())),
    })
}
