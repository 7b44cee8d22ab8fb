//! Merges two versions of a note part by part, given the one that both come from.

use crate::format::Value;
use crate::{AnchorRecord, CheckRecord, NoteRecord};

/// Ours and theirs, each with the other's changes. They still differ where both changed one part.
pub type Sides<T> = [T; 2];

/// Whether an item of the base has become this item of a side. Earlier tests outweigh later ones.
type Identity<'i, T> = &'i [fn(&T, &T) -> bool];

/// Fields that are named together change together.
macro_rules! merge_fields {
    ($base:expr, $sides:expr, $($field:ident),+) => {{
        let [ours, theirs] = &mut *$sides;
        if $(ours.$field == $base.$field)&&+ {
            $(ours.$field.clone_from(&theirs.$field);)+
        } else if $(theirs.$field == $base.$field)&&+ {
            $(theirs.$field.clone_from(&ours.$field);)+
        }
    }};
}

pub fn merge(base: &NoteRecord, ours: &NoteRecord, theirs: &NoteRecord) -> Sides<NoteRecord> {
    // Then even the order of a list carries over, and the two files end up the same.
    if ours == base {
        return [theirs.clone(), theirs.clone()];
    }
    let mut merged = [ours.clone(), theirs.clone()];
    let sides = &mut merged;
    merge_text(base, sides);
    merge_fields!(base, sides, title);
    // A severity or a confidence means nothing with another kind.
    if ours.kind.has_confidence() && theirs.kind.has_confidence() {
        merge_fields!(base, sides, kind, severity);
        merge_fields!(base, sides, confidence);
    } else {
        merge_fields!(base, sides, kind, severity, confidence);
    }
    merge_fields!(base, sides, archived);
    merge_fields!(base, sides, supersedes);
    merge_fields!(base, sides, author);
    merge_fields!(base, sides, agent);
    merge_fields!(base, sides, suggestion);
    merge_fields!(base, sides, created);

    let [first, second] = sides;
    [first.checks, second.checks] =
        merge_list(&base.checks, [&ours.checks, &theirs.checks], &CHECKS);
    [first.anchors, second.anchors] =
        merge_list(&base.anchors, [&ours.anchors, &theirs.anchors], &ANCHORS);
    let by_text = Items { identity: &[String::eq], is_untouched: String::eq, merge: |_, _| {} };
    [first.comments, second.comments] =
        merge_list(&base.comments, [&ours.comments, &theirs.comments], &by_text);
    let by_key: Items<(String, Value)> = Items {
        identity: &[|left, right| left.0 == right.0],
        is_untouched: PartialEq::eq,
        merge: |base, sides| {
            if let Some(unchanged) = sides.iter().position(|side| Some(side) == base) {
                sides[unchanged] = sides[1 - unchanged].clone();
            }
        },
    };
    [first.unknown.0, second.unknown.0] =
        merge_list(&base.unknown.0, [&ours.unknown.0, &theirs.unknown.0], &by_key);
    merged
}

/// The stamp goes with the text. A text that was changed by hand has none of its own.
fn merge_text(base: &NoteRecord, sides: &mut Sides<NoteRecord>) {
    let [ours, theirs] = sides;
    let (from, to) = if ours.text == theirs.text {
        if theirs.edited > ours.edited { (theirs, ours) } else { (ours, theirs) }
    } else if ours.text == base.text {
        (theirs, ours)
    } else if theirs.text == base.text {
        (ours, theirs)
    } else {
        return;
    };
    (to.text, to.edited, to.edited_by) = (from.text.clone(), from.edited, from.edited_by.clone());
}

/// How the items of one list merge.
struct Items<'i, T> {
    identity: Identity<'i, T>,
    /// Whether a side has left an item so that the other may remove it.
    is_untouched: fn(&T, &T) -> bool,
    /// There is no base for an item that both added.
    merge: fn(Option<&T>, &mut Sides<T>),
}

const CHECKS: Items<CheckRecord> = Items {
    identity: &[
        |left, right| left.rule == right.rule,
        |left, right| (left.rule.kind, &left.rule.value) == (right.rule.kind, &right.rule.value),
        |left, right| left.rule.kind == right.rule.kind,
    ],
    // Nobody chooses a baseline: any write may renew it.
    is_untouched: |base, side| {
        CheckRecord { baseline: base.baseline.clone(), ..side.clone() } == *base
    },
    merge: merge_check,
};

const ANCHORS: Items<AnchorRecord> = Items {
    identity: &[
        |left, right| left.place == right.place,
        // It was synced.
        |left, right| left.confirmed.is_some() && left.confirmed == right.confirmed,
        // It was moved.
        |_, _| true,
    ],
    is_untouched: AnchorRecord::eq,
    merge: merge_anchor,
};

fn merge_check(base: Option<&CheckRecord>, sides: &mut Sides<CheckRecord>) {
    if let Some(base) = base {
        merge_fields!(base, sides, summary);
        merge_fields!(base, sides, unknown);
        // A baseline holds only for the rule that found it.
        match sides.iter().position(|side| side.rule == base.rule) {
            Some(old) if sides[1 - old].rule != base.rule => {
                let new = sides[1 - old].clone();
                (sides[old].rule, sides[old].baseline) = (new.rule, new.baseline);
            }
            _ => merge_fields!(base, sides, rule, baseline),
        }
    }
    let [ours, theirs] = sides;
    if let (Some(own), Some(other)) = (&ours.baseline, &mut theirs.baseline)
        && ours.rule == theirs.rule
        && (own.found, &own.files, &own.means) == (other.found, &other.files, &other.means)
    {
        other.clone_from(own);
    }
}

fn merge_anchor(base: Option<&AnchorRecord>, sides: &mut Sides<AnchorRecord>) {
    let unmerged = sides.clone();
    if let Some(base) = base {
        merge_fields!(base, sides, place);
        merge_fields!(base, sides, unknown);
        merge_fields!(base, sides, watch, confirmed);
    }
    let [ours, theirs] = sides;
    let saw_the_same = (ours.confirmed.as_ref().zip(theirs.confirmed.as_ref()))
        .is_some_and(|(own, other)| own.fingerprint == other.fingerprint);
    if saw_the_same && ours.watch == theirs.watch {
        theirs.confirmed.clone_from(&ours.confirmed);
    }
    // Neither side may be left with the other's place and its own confirmation.
    if ours != theirs {
        *sides = unmerged;
    }
}

/// In our order, and then come the items that only they have.
fn merge_list<T: Clone>(
    base: &[T],
    [ours, theirs]: Sides<&[T]>,
    items: &Items<T>,
) -> Sides<Vec<T>> {
    let [our_origins, their_origins] = [ours, theirs].map(|it| origins(base, it, items.identity));
    let mut is_placed = vec![false; theirs.len()];
    let mut merged = [Vec::new(), Vec::new()];
    let push_alone =
        |merged: &mut Sides<Vec<T>>, side: usize, item: &T, origin: Option<usize>| match origin {
            None => merged.iter_mut().for_each(|list| list.push(item.clone())),
            Some(origin) if (items.is_untouched)(&base[origin], item) => {}
            Some(_) => merged[side].push(item.clone()),
        };
    for (item, &origin) in ours.iter().zip(&our_origins) {
        let is_free = |at: &usize| !is_placed[*at];
        // Both may have come by one item, in whatever way.
        let twin =
            (0..theirs.len()).filter(is_free).find(|&at| items.identity[0](item, &theirs[at]));
        let has_origin = |&at: &usize| {
            origin.is_some()
                && their_origins[at] == origin
                && !ours.iter().any(|own| items.identity[0](own, &theirs[at]))
        };
        match twin.or_else(|| (0..theirs.len()).filter(is_free).find(has_origin)) {
            Some(at) => {
                is_placed[at] = true;
                let mut sides = [item.clone(), theirs[at].clone()];
                let shared = origin.filter(|_| origin == their_origins[at]);
                (items.merge)(shared.map(|origin| &base[origin]), &mut sides);
                merged.iter_mut().zip(sides).for_each(|(list, side)| list.push(side));
            }
            None => push_alone(&mut merged, 0, item, origin),
        }
    }
    for at in (0..theirs.len()).filter(|&at| !is_placed[at]) {
        push_alone(&mut merged, 1, &theirs[at], their_origins[at]);
    }
    merged
}

/// For each item of a side, the index of the base's that it comes from.
fn origins<T>(base: &[T], side: &[T], identity: Identity<T>) -> Vec<Option<usize>> {
    let mut origins = vec![None; side.len()];
    for is_same in identity {
        for (index, item) in side.iter().enumerate() {
            if origins[index].is_none() {
                let mut free = (0..base.len()).filter(|&at| !origins.contains(&Some(at)));
                origins[index] = free.find(|&at| is_same(&base[at], item));
            }
        }
    }
    origins
}
