//! Weighs what speaks for each candidate being a lost anchor's code.

use shadowgraph_syntax::{SymbolName, Watch};

use super::{Address, Candidate, Lost, NO_NEIGHBOURS, TRIVIAL_WEIGHT, gist_of_name};
use crate::{AnchorRecord, Digest, Place};

/// The unit of a score: what one piece of evidence is worth, and the lead that settles a contest.
pub(super) const MARGIN: u32 = 12;
const MIN_SCORE: u32 = 30;
/// A sketch with fewer features than this can be very similar to another by chance.
const TINY_WEIGHT: u32 = 45;
const TINY_SURCHARGE: u8 = 10;
const MIN_TINY_SUGGESTION: u8 = 60;
/// The name of a file in a folder, or a word in a file, says this much more than a token does.
const WORD_WEIGHT: u32 = 6;
/// A name that more symbols have, such as a constructor's, is no evidence across files.
const MAX_BEARERS_OF_RARE_NAME: usize = 3;

/// What a candidate has in common with the anchor's old place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kinship {
    /// The whole name: it moved, or was only made private or public.
    Name,
    /// The last part of the name: its class was renamed, or it moved to another.
    SimpleName,
    /// The file and class: it was renamed.
    Home,
    None,
    /// It is a method of another class, and the old class is gone. Classes that implement one
    /// interface resemble each other, so this needs the most.
    Foreign,
}

pub(super) struct Evidence {
    pub index: usize,
    pub similarity: u8,
    pub identical: bool,
    pub kinship: Kinship,
    pub score: u32,
    /// Whether it would be enough to follow, if the candidate were new and had no rival.
    pub suffices: bool,
    pub is_worth_suggesting: bool,
}

/// The candidates that have anything in common with the anchor, best first.
pub(super) fn weigh(lost: &Lost, candidates: &[&Candidate]) -> Vec<Evidence> {
    let AnchorRecord { place, watch, confirmed, .. } = lost.anchor;
    let (origin, gist) = (Address::of(place), gist_of_name(place));
    let sketch = confirmed.as_ref().and_then(|confirmed| confirmed.sketch);
    let weight = sketch.map_or(0, |sketch| sketch.weight())
        * if place.symbol().is_some() { 1 } else { WORD_WEIGHT };
    let neighbours =
        confirmed.as_ref().map_or(NO_NEIGHBOURS, |confirmed| confirmed.lookalikes.neighbours);
    let is_common = weight < TINY_WEIGHT
        || confirmed.as_ref().is_some_and(|confirmed| confirmed.lookalikes.is_crowded());
    let peers =
        || candidates.iter().enumerate().filter(|(_, each)| each.could_replace(place, lost.sort));
    let is_rare_name =
        peers().filter(|(_, each)| each.gist == gist).count() <= MAX_BEARERS_OF_RARE_NAME;
    let is_owner = |each: &&Candidate| {
        each.address.container == origin.container
            && each.place.symbol().map(|name| name.qualified.as_str()) == qualifier(place)
    };
    let owner_is_gone = owner(place).is_some() && !candidates.iter().any(is_owner);

    let mut all = Vec::new();
    for (index, candidate) in peers() {
        let similarity = sketch.map_or(0, |sketch| sketch.similarity(&candidate.sketch));
        let same_name = candidate.gist == gist;
        if !same_name && u32::from(similarity) * 2 < MIN_SCORE {
            continue;
        }
        let identical = confirmed
            .as_ref()
            .is_some_and(|it| candidate.has_digest(it.fingerprint.digest, *watch));
        let same_file = candidate.address.container == origin.container;
        let same_home = same_file && qualifier(&candidate.place) == qualifier(place);
        let same_neighbours = neighbours == candidate.neighbours && neighbours != NO_NEIGHBOURS;
        let is_foreign = owner_is_gone
            && !same_file
            && owner(&candidate.place).is_some_and(|other| Some(other) != owner(place));
        let kinship = match same_name {
            true if same_home || candidate.address.name == origin.name => Kinship::Name,
            _ if is_foreign && !(same_name && same_neighbours) => Kinship::Foreign,
            true if is_rare_name || same_file || identical => Kinship::SimpleName,
            _ if same_home => Kinship::Home,
            _ => Kinship::None,
        };
        let shared_names = if same_home { 0 } else { candidate.address.shared_names(origin) };
        // A neighbour may itself have been renamed or edited, but for trivial code that is too little.
        let needed = if weight < TRIVIAL_WEIGHT { 2 } else { 1 };
        let is_same_neighbour = |(then, now): (&[u8; 2], [u8; 2])| {
            then.iter().zip(now).filter(|&(then, now)| *then == now && now != 0).count() >= needed
        };
        let in_same_spot = neighbours == candidate.neighbours
            || neighbours.iter().zip(candidate.neighbours).any(is_same_neighbour);
        let score = u32::from(similarity)
            + MARGIN * (kinship.points() + 2 * u32::from(identical) + shared_names);
        let suffices = match kinship {
            // One empty file is like any other.
            _ if weight == 0 => kinship == Kinship::Name && identical && shared_names > 0,
            // A rename leaves a declaration where it was. Small or common code needs that to show it.
            Kinship::Home
                if !in_same_spot && (weight < TRIVIAL_WEIGHT || !identical && is_common) =>
            {
                false
            }
            Kinship::Foreign if weight < TINY_WEIGHT => false,
            Kinship::None if weight < if identical { TRIVIAL_WEIGHT } else { TINY_WEIGHT } => false,
            _ => {
                identical
                    || similarity
                        >= kinship.min_similarity()
                            + if weight < TINY_WEIGHT { TINY_SURCHARGE } else { 0 }
            }
        };
        let is_chance =
            !same_name && !same_home && weight < TINY_WEIGHT && similarity < MIN_TINY_SUGGESTION;
        if kinship == Kinship::Name || score >= MIN_SCORE && u32::from(similarity) * 2 >= MIN_SCORE
        {
            all.push(Evidence {
                index,
                similarity,
                identical,
                kinship,
                score,
                suffices,
                is_worth_suggesting: !is_chance,
            });
        }
    }
    all.sort_by(|left, right| {
        right
            .score
            .cmp(&left.score)
            .then_with(|| candidates[left.index].place.cmp(&candidates[right.index].place))
    });
    all
}

impl Lost<'_> {
    /// A quick test that passes for every candidate that it could be followed to.
    pub fn may_become<'c>(&self, mut candidates: impl Iterator<Item = &'c Candidate>) -> bool {
        let AnchorRecord { place, watch, confirmed: Some(confirmed), .. } = self.anchor else {
            return false;
        };
        let (origin, gist) = (Address::of(place), gist_of_name(place));
        candidates.any(|candidate| {
            let closest = match candidate.gist == gist {
                true => Kinship::Name,
                false if candidate.address.container == origin.container => Kinship::Home,
                false => Kinship::None,
            };
            let similarity = confirmed.sketch.map_or(0, |then| then.similarity(&candidate.sketch));
            let is_identical = candidate.has_digest(confirmed.fingerprint.digest, *watch);
            (similarity >= closest.min_similarity() || is_identical)
                && candidate.could_replace(place, self.sort)
        })
    }
}

impl Candidate {
    /// All of a file is watched by its text, if its code was not read when that was recorded.
    fn has_digest(&self, digest: Digest, watch: Watch) -> bool {
        self.digests[usize::from(watch == Watch::All)] == digest
            || self.place.symbol().is_none() && self.digests[0] == digest
    }
}

fn qualifier(place: &Place) -> Option<&str> {
    place.symbol().and_then(SymbolName::qualifier)
}

fn owner(place: &Place) -> Option<&str> {
    place.symbol().and_then(SymbolName::owner)
}

impl Kinship {
    fn points(self) -> u32 {
        match self {
            Self::Name => 3,
            Self::SimpleName => 2,
            Self::Home => 1,
            Self::None | Self::Foreign => 0,
        }
    }

    fn min_similarity(self) -> u8 {
        match self {
            Self::Name => 30,
            Self::SimpleName => 45,
            Self::Home => 52,
            Self::None => 62,
            Self::Foreign => 82,
        }
    }
}
