//! Places some notes exactly as if all were placed, looking at the others only where they matter.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::matching::{Candidate, Lost, Origins, may_go_to};
use shadowgraph_notes::{AnchorRecord, Place, RepoPath};
use tracing::debug;

use super::by_name::place_by_name;
use super::following::{follow, pool_for};
use super::parts::{self, may_have_left};
use super::paths::{file_candidates, sort_of_anchor};
use super::placement::{PlacedNote, Placement};
use super::settled::SettledFiles;
use super::status::judge;
use crate::Result;
use crate::api::Status;
use crate::base::stamp;
use crate::notes::store::StoredNote;
use crate::notes::store::anchor_index::{AnchorId, AnchorIndex, anchors_of};
use crate::view::View;
use crate::view::target::Target;

/// Two symbols that are this similar may each have been edited into what the other was.
const TWIN_SIMILARITY: u8 = 45;

/// The anchors that may not be at the place which their notes name.
#[derive(Default)]
struct Strays {
    /// Those that are not found by name. None is a part.
    lost: Vec<AnchorId>,
    /// The parts whose holders are not.
    left: Vec<AnchorId>,
    /// Those that are found in their file, but perhaps on another symbol.
    shifted: Vec<AnchorId>,
}

/// Notes are given by their position in `notes`.
pub(super) struct Placer<'v, 'n> {
    pub view: &'v View<'v>,
    pub notes: &'n [StoredNote],
    pub index: &'v AnchorIndex,
    /// Only for notes that are as they were read.
    pub settled: Option<&'v SettledFiles>,
}

impl<'n> Placer<'_, 'n> {
    pub fn place_all(&self) -> Result<Vec<PlacedNote<'n>>> {
        self.place((0..self.notes.len()).collect())
    }

    /// `chosen` is sorted.
    pub fn place(&self, chosen: Vec<usize>) -> Result<Vec<PlacedNote<'n>>> {
        debug!(notes = chosen.len(), "placing");
        let anchors = || chosen.iter().flat_map(|&note| anchors_of(self.notes, note));
        let in_place: Vec<_> = anchors().map(|id| self.in_place(id)).collect::<Result<_>>()?;
        let lost = anchors().zip(&in_place).filter(|(_, placement)| placement.is_none());
        let (lost_parts, lost): (FxHashSet<AnchorId>, FxHashSet<AnchorId>) =
            lost.map(|(id, _)| id).partition(|&id| self.record(id).place.part().is_some());
        let mut followed = self.follow(&lost)?;
        followed.extend(parts::follow(self.view, self.notes, &lost_parts)?);
        let mut placements = anchors()
            .zip(in_place)
            .filter_map(|(id, known)| known.or_else(|| followed.remove(&id)));
        let placed = |note: &'n StoredNote| PlacedNote {
            note,
            anchors: placements.by_ref().take(note.record.anchors.len()).collect(),
        };
        Ok(chosen.iter().map(|&note| &self.notes[note]).map(placed).collect())
    }

    /// Those that name one of the files, and those whose code may have moved into one.
    pub fn notes_near(&self, files: Vec<&RepoPath>) -> Result<Vec<usize>> {
        let mut near: Vec<usize> =
            files.iter().flat_map(|path| self.index.on(path)).map(|id| id.note).collect();
        let Strays { lost, left, .. } = self.strays()?;
        near.extend(left.iter().map(|id| id.note));
        let any_is = |test: fn(&Place) -> bool| lost.iter().any(|&id| test(&self.record(id).place));
        let (mut tables, mut whole_files) = (Vec::new(), Vec::new());
        if any_is(|place| matches!(place, Place::Symbol(..))) {
            for path in &files {
                tables.extend(self.view.table(path)?);
            }
        }
        if any_is(|place| matches!(place, Place::File(_))) {
            whole_files = file_candidates(self.view, files)?;
        }
        let symbols = tables.iter().flat_map(|table| table.candidates().iter().skip(1));
        let candidates: Vec<&Candidate> = symbols.chain(&whole_files).collect();
        let lost: Vec<_> = lost.into_iter().map(|id| (id.note, self.lost(id, false))).collect();
        // The notes on one place move together, though only one of them may recognise the code.
        let moving = may_go_to(&lost.iter().map(|(_, each)| each).collect::<Vec<_>>(), &candidates);
        let moved = lost.iter().filter(|(_, each)| moving.contains(&each.anchor.place));
        near.extend(moved.map(|(note, _)| *note));
        near.sort_unstable();
        near.dedup();
        Ok(near)
    }

    /// Each anchor of any other is on a symbol of the name that it gives, or on no symbol.
    pub fn notes_astray(&self) -> Result<Vec<usize>> {
        let Strays { lost, shifted, .. } = self.strays()?;
        let all = (0..self.notes.len()).flat_map(|note| anchors_of(self.notes, note));
        let parts = all.filter(|&id| self.record(id).place.part().is_some());
        let mut notes = Vec::from_iter(parts.chain(lost).chain(shifted).map(|id| id.note));
        notes.sort_unstable();
        notes.dedup();
        Ok(notes)
    }

    /// None if it has to be followed. A symbol that kept its name but changed stays the anchor's,
    /// even if its old code lives on under another name: that is only suggested. Unless the new code
    /// is just another note's, swapped in.
    fn in_place(&self, id: AnchorId) -> Result<Option<Placement>> {
        let anchor = self.record(id);
        let Some(mut placement) = place_by_name(self.view, anchor)? else { return Ok(None) };
        let Some(old_code) = placement.old_code(anchor) else { return Ok(Some(placement)) };
        let may_be_swapped = !are_twins(placement.target.as_ref(), &old_code);
        let others = self.index.on(anchor.place.path()).iter();
        for &other in others.filter(|&&it| may_be_swapped && self.is_shared(it)) {
            let other = self.record(other);
            let theirs = place_by_name(self.view, other)?.and_then(|placed| placed.old_code(other));
            if theirs.is_some_and(|theirs| theirs.place() == placement.place) {
                let verdict = judge(self.view, anchor, &old_code)?;
                return Ok(Some(Placement::found(old_code, verdict)));
            }
        }
        placement.suggestions.push((old_code, 100));
        Ok(Some(placement))
    }

    fn follow(&self, wanted: &FxHashSet<AnchorId>) -> Result<FxHashMap<AnchorId, Placement>> {
        if wanted.is_empty() || !self.view.is_indexed() {
            let unknown = |id| {
                let reason = "The workspace has not been indexed yet.".to_owned();
                Placement::missing(self.record(id), Status::Unknown, reason)
            };
            return Ok(wanted.iter().map(|&id| (id, unknown(id))).collect());
        }
        let sort = |id: &AnchorId| sort_of_anchor(self.view, self.record(*id));
        let sorts: FxHashSet<_> = wanted.iter().map(sort).collect();
        let mut lost = self.strays()?.lost;
        lost.retain(|id| !wanted.contains(id) && sorts.contains(&sort(id)));
        lost.extend(wanted);
        lost.sort_unstable();
        let places = || lost.iter().map(|&id| &self.record(id).place);
        let (pool, witnesses) =
            (pool_for(self.view, places())?, self.witnesses(&Origins::of(places()))?);
        let mut followed = FxHashMap::default();
        // Private notes must not sway shared ones, or clones would disagree.
        for with_private in [false, true] {
            let counts = |id: AnchorId| with_private || self.is_shared(id);
            let is_due = |id: &AnchorId| wanted.contains(id) && self.is_shared(*id) != with_private;
            if !lost.iter().any(is_due) {
                continue;
            }
            let rivals = lost.iter().filter(|&&id| counts(id));
            let rivals: Vec<Lost> = rivals.map(|id| self.lost(*id, is_due(id))).collect();
            let settled = witnesses.iter().filter(|(id, _)| counts(*id));
            let settled: Vec<_> = settled.map(|(id, place)| (self.record(*id), place)).collect();
            let placements = follow(self.view, &rivals, &settled, &pool)?;
            followed.extend(lost.iter().copied().filter(is_due).zip(placements));
        }
        Ok(followed)
    }

    /// The anchors that are in place, with where, and once saw one of the lost ones beside them.
    fn witnesses(&self, origins: &Origins) -> Result<Vec<(AnchorId, Place)>> {
        let all = (0..self.notes.len()).flat_map(|note| anchors_of(self.notes, note));
        let mut witnesses = Vec::new();
        for id in all.filter(|&id| origins.were_seen_by(self.record(id))) {
            witnesses.extend(self.in_place(id)?.map(|placement| (id, placement.place)));
        }
        Ok(witnesses)
    }

    fn strays(&self) -> Result<Strays> {
        let view = self.view;
        let (mut strays, mut keys, mut new) = (Strays::default(), Vec::new(), 0);
        for (path, group) in &self.index.0 {
            let file = view.files.at(path.as_str()).filter(|_| view.buffer(path).is_none());
            let key = file.map(|file| {
                stamp::combine([stamp::of_text(path.as_str()), file.edition(), group.content])
            });
            let key = key.filter(|&key| key != stamp::UNSETTLED);
            if let Some((settled, key)) = self.settled.zip(key)
                && settled.has(view, key)?
            {
                keys.push(key);
                continue;
            }
            let mut is_settled = true;
            for &id in &group.anchors {
                is_settled &= !self.add_if_stray(id, &mut strays)?;
            }
            if let Some(key) = key.filter(|_| is_settled) {
                keys.push(key);
                new += 1;
            }
        }
        if let Some(settled) = self.settled {
            settled.set(view, keys, new);
        }
        Ok(strays)
    }

    /// Says whether it is one.
    fn add_if_stray(&self, id: AnchorId, strays: &mut Strays) -> Result<bool> {
        let (view, anchor) = (self.view, self.record(id));
        let list = match &anchor.place {
            place if place.part().is_some() => {
                may_have_left(view, anchor)?.then_some(&mut strays.left)
            }
            Place::File(path) if view.listing.is_some_and(|listing| listing.has(path)) => None,
            _ if !view.is_indexed() => None,
            _ => match place_by_name(view, anchor)? {
                None => Some(&mut strays.lost),
                Some(found) => (found.place != anchor.place || found.old_code(anchor).is_some())
                    .then_some(&mut strays.shifted),
            },
        };
        Ok(list.map(|list| list.push(id)).is_some())
    }

    fn lost(&self, id: AnchorId, is_wanted: bool) -> Lost<'n> {
        let anchor = self.record(id);
        Lost { anchor, sort: sort_of_anchor(self.view, anchor), is_wanted }
    }

    fn record(&self, id: AnchorId) -> &'n AnchorRecord {
        &self.notes[id.note].record.anchors[id.anchor]
    }

    fn is_shared(&self, id: AnchorId) -> bool {
        self.notes[id.note].is_shared()
    }
}

fn are_twins(one: Option<&Target>, other: &Target) -> bool {
    let (Some(Target::Symbol(table, one)), Target::Symbol(_, other)) = (one, other) else {
        return false;
    };
    let [one, other] = [one, other].map(|&index| table.symbols[index].sketch);
    one.similarity(&other) >= TWIN_SIMILARITY
}
