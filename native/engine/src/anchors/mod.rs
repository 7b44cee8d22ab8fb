//! Where each anchor is now, and whether its code has changed. Only the notes and the working tree
//! decide that, so the answer is the same in every clone.

mod conflict;
mod paths;
mod present;
mod record;
mod status;

use std::sync::Arc;

pub(crate) use paths::{TEXT_SCHEME, text_digest};
pub(crate) use record::Recorder;
use shadowgraph_notes::matching::{self, Candidate, Lost, Outcome};
use shadowgraph_notes::{AnchorRecord, Confirmation, Place, Soundness};
pub(crate) use status::fingerprint_matches;

use crate::Result;
use crate::api::{State, Status};
use crate::note_store::StoredNote;
use crate::target::Target;
use crate::view::{Source, Table, View};

pub(crate) struct PlacedNote<'w> {
    pub note: &'w StoredNote,
    /// Parallel to the note's anchors.
    pub anchors: Vec<Placement>,
}

#[derive(Clone)]
pub(crate) struct Placement {
    pub status: Status,
    /// Where it is, or else where the note says that it was.
    pub place: Place,
    /// None if it was not found.
    pub target: Option<Target>,
    pub reason: Option<String>,
    /// With their similarity.
    pub suggestions: Vec<(Target, u8)>,
}

/// What lost anchors can be followed to.
#[derive(Default)]
struct Pool {
    tables: Vec<Arc<Table>>,
    paths: Vec<Candidate>,
}

impl PlacedNote<'_> {
    pub fn status(&self) -> Status {
        if self.note.conflict.is_some() {
            return Status::Unknown;
        }
        self.anchors.iter().map(|anchor| anchor.status).max().unwrap_or(Status::Valid)
    }
}

impl Placement {
    fn found(target: Target, (status, reason): (Status, Option<String>)) -> Self {
        Self {
            status,
            place: target.place(),
            target: Some(target),
            reason,
            suggestions: Vec::new(),
        }
    }

    fn missing(anchor: &AnchorRecord, status: Status, reason: String) -> Self {
        Self {
            status,
            place: anchor.place.clone(),
            target: None,
            reason: Some(reason),
            suggestions: Vec::new(),
        }
    }
}

impl<'w> View<'w> {
    /// The active notes, oldest first.
    pub fn placed_notes(&self) -> Result<Vec<PlacedNote<'w>>> {
        let mut placed = self.all_placed_notes()?;
        placed.retain(|each| each.note.state() == State::Active);
        Ok(placed)
    }

    /// Archived and pending ones too.
    pub fn all_placed_notes(&self) -> Result<Vec<PlacedNote<'w>>> {
        self.place(&self.workspace().notes.notes)
    }

    /// Where these notes would be if they were all that the workspace had.
    pub fn place<'n>(&self, notes: &'n [StoredNote]) -> Result<Vec<PlacedNote<'n>>> {
        let anchors: Vec<(&AnchorRecord, bool)> = notes
            .iter()
            .flat_map(|note| note.record.anchors.iter().map(|anchor| (anchor, !note.is_shared())))
            .collect();
        let mut in_place = anchors
            .iter()
            .map(|(anchor, _)| self.place_by_name(anchor))
            .collect::<Result<Vec<_>>>()?;
        untangle_swaps(&anchors, &mut in_place);
        let mut placements = in_place.clone();
        if in_place.iter().any(Option::is_none) {
            let lost = anchors.iter().zip(&in_place).filter(|(_, placement)| placement.is_none());
            let pool = self.pool(lost.map(|((anchor, _), _)| &anchor.place))?;
            // Private notes must not sway shared ones, or clones would disagree.
            for with_private in [false, true] {
                let counts = |index: &usize| with_private || !anchors[*index].1;
                let (settled, lost): (Vec<usize>, Vec<usize>) =
                    (0..anchors.len()).filter(counts).partition(|&index| in_place[index].is_some());
                if lost.iter().any(|&index| placements[index].is_none()) {
                    let settled: Vec<_> = settled
                        .iter()
                        .filter_map(|&index| {
                            Some((anchors[index].0, &in_place[index].as_ref()?.place))
                        })
                        .collect();
                    let followed = self.follow(
                        lost.iter().map(|&index| anchors[index].0).collect(),
                        &settled,
                        &pool,
                    )?;
                    for (index, placement) in lost.into_iter().zip(followed) {
                        placements[index].get_or_insert(placement);
                    }
                }
            }
        }
        let mut placements = placements.into_iter().flatten();
        Ok(notes
            .iter()
            .map(|note| PlacedNote {
                note,
                anchors: placements.by_ref().take(note.record.anchors.len()).collect(),
            })
            .collect())
    }

    pub fn placed_note(&self, id: &str) -> Result<PlacedNote<'w>> {
        let wanted = self.workspace().notes.find(id)?;
        let found =
            self.all_placed_notes()?.into_iter().find(|each| std::ptr::eq(each.note, wanted));
        Ok(found.unwrap_or(PlacedNote { note: wanted, anchors: Vec::new() }))
    }

    /// None if it has to be followed.
    fn place_by_name(&self, anchor: &AnchorRecord) -> Result<Option<Placement>> {
        let target = match &anchor.place {
            Place::Folder(path) => self.is_folder(path).then(|| Target::Folder(path.clone())),
            Place::File(path) => self.is_file(path).then(|| Target::File(path.clone())),
            Place::Symbol(path, _) => {
                let table = match self.source(path)? {
                    Source::Parsed(table) => table,
                    Source::Missing => return Ok(None),
                    Source::Unavailable(skip) => {
                        return Ok(Some(Placement::missing(
                            anchor,
                            Status::Unknown,
                            format!("{path} is not indexed, because {}.", skip.reason),
                        )));
                    }
                };
                let found = matching::find_by_name(anchor, &table.symbols);
                let was_sound = anchor
                    .confirmed
                    .as_ref()
                    .is_none_or(|confirmed| confirmed.soundness == Soundness::Sound);
                if let (None, Some(line), true) = (found, table.error_line, was_sound) {
                    return Ok(Some(Placement::missing(
                        anchor,
                        Status::Unknown,
                        status::hidden_by_error(path, line),
                    )));
                }
                found.map(|index| Target::Symbol(table, index))
            }
        };
        match (target, self.unknown_scheme(anchor)?) {
            (Some(target), _) => {
                Ok(Some(Placement::found(target.clone(), self.judge(anchor, &target)?)))
            }
            (None, reason) => {
                Ok(reason.map(|reason| Placement::missing(anchor, Status::Unknown, reason)))
            }
        }
    }

    fn pool<'p>(&self, places: impl Iterator<Item = &'p Place>) -> Result<Pool> {
        let (symbols, paths): (Vec<&Place>, Vec<&Place>) =
            places.partition(|place| place.symbol().is_some());
        Ok(Pool {
            tables: if symbols.is_empty() { Vec::new() } else { self.all_tables()? },
            paths: self.path_candidates(&paths)?,
        })
    }

    fn follow(
        &self,
        anchors: Vec<&AnchorRecord>,
        settled: &[(&AnchorRecord, &Place)],
        pool: &Pool,
    ) -> Result<Vec<Placement>> {
        let candidates = pool.candidates();
        let lost: Vec<Lost> = anchors
            .iter()
            .map(|anchor| Lost { anchor, sort: self.sort_of(&anchor.place) })
            .collect();
        let target = |index: usize| -> Result<Option<Target>> {
            Ok(match &candidates[index].place {
                Place::Folder(path) => Some(Target::Folder(path.clone())),
                Place::File(path) => Some(Target::File(path.clone())),
                Place::Symbol(path, name) => self.table(path)?.and_then(|table| {
                    let index = table.symbols.iter().position(|symbol| symbol.name == *name)?;
                    Some(Target::Symbol(table, index))
                }),
            })
        };
        let place = |(anchor, outcome): (&AnchorRecord, Outcome)| match outcome {
            Outcome::Followed(heir) if let Some(heir) = target(heir)? => {
                Ok(Placement::found(heir.clone(), self.judge(anchor, &heir)?))
            }
            Outcome::Followed(_) => self.orphan(anchor, Vec::new()),
            Outcome::Orphaned(ranked) => {
                let suggestions = ranked.into_iter().filter_map(|(index, similarity)| {
                    Some(target(index).transpose()?.map(|target| (target, similarity)))
                });
                self.orphan(anchor, suggestions.collect::<Result<_>>()?)
            }
        };
        anchors
            .iter()
            .copied()
            .zip(matching::follow(&lost, settled, &candidates))
            .map(place)
            .collect()
    }

    fn orphan(&self, anchor: &AnchorRecord, suggestions: Vec<(Target, u8)>) -> Result<Placement> {
        let path = anchor.place.path();
        if let (Some(name), Some(line)) =
            (anchor.place.symbol(), self.table(path)?.and_then(|table| table.error_line))
            && self.text(path).is_ok_and(|text| {
                text.as_str()
                    .split(|each: char| !each.is_alphanumeric() && each != '_')
                    .any(|word| word == name.simple())
            })
        {
            return Ok(Placement::missing(
                anchor,
                Status::Unknown,
                status::hidden_by_error(path, line),
            ));
        }
        let what = anchor.place.symbol().map_or_else(
            || format!("{path} is gone"),
            |name| format!("{} is no longer in {path}", name.qualified),
        );
        let reason = if suggestions.is_empty() {
            format!("{what}.")
        } else {
            format!("{what}, and nothing else is clearly the same.")
        };
        Ok(Placement { suggestions, ..Placement::missing(anchor, Status::Orphaned, reason) })
    }
}

/// A symbol that kept its name but changed stays the anchor's, even if its old code lives on under
/// another name: that is only suggested. Unless the new code is just another note's, swapped in.
fn untangle_swaps(anchors: &[(&AnchorRecord, bool)], placements: &mut [Option<Placement>]) {
    let elsewhere = |((anchor, _), placement): (&(&AnchorRecord, bool), &Option<Placement>)| {
        let Placement { status: Status::Stale, target: Some(Target::Symbol(table, _)), .. } =
            placement.as_ref()?
        else {
            return None;
        };
        Some(Target::Symbol(table.clone(), matching::find_unchanged(anchor, &table.symbols)?))
    };
    let old_code: Vec<Option<Target>> = anchors.iter().zip(&*placements).map(elsewhere).collect();
    let shared = anchors.iter().zip(&old_code).filter(|((_, private), _)| !private);
    let spoken_for: Vec<Place> =
        shared.filter_map(|(_, target)| Some(target.as_ref()?.place())).collect();
    for (placement, target) in placements
        .iter_mut()
        .zip(old_code)
        .filter_map(|(placement, target)| placement.as_mut().zip(target))
    {
        match spoken_for.contains(&placement.place) {
            true => *placement = Placement::found(target, (Status::Valid, None)),
            false => placement.suggestions.push((target, 100)),
        }
    }
}

impl Pool {
    fn candidates(&self) -> Vec<&Candidate> {
        self.tables
            .iter()
            .flat_map(|table| table.candidates().iter().skip(1))
            .chain(&self.paths)
            .collect()
    }
}

/// Names the code that a confirmation saw. The fingerprint alone would not do: it is the same for
/// twins, and for a class whose method bodies differ. The look-alikes say where it was.
pub(crate) fn excerpt_key(confirmed: &Confirmation) -> String {
    format!(
        "{} {} {}",
        confirmed.fingerprint,
        confirmed.at.unwrap_or_default(),
        confirmed.lookalikes
    )
}
