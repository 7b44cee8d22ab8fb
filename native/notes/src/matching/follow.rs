//! Follows anchors whose code is no longer where, or called what, the note says.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::Watch;

use super::lookalikes::Lookalike;
use super::{Address, Candidate, simple_name};
use crate::{AnchorRecord, Confirmation, Place};

/// A sketch with fewer features is so small that unrelated code can be identical...
const TRIVIAL_WEIGHT: u32 = 30;
/// ...and one with fewer than this, very similar.
const TINY_WEIGHT: u32 = 45;
/// The name of a file in a folder says this much more than a token does.
const FILE_NAME_WEIGHT: u32 = 6;
const TINY_SURCHARGE: u8 = 10;
/// The best candidate must lead the next by this much, as must the best of rival anchors.
const MARGIN: u32 = 12;
/// How much a small edit can raise the similarity of an old look-alike.
const DRIFT: u8 = 8;
const SPLIT_SIMILARITY: u8 = 68;
const MAX_SUGGESTIONS: usize = 5;
const MIN_SUGGESTION_SCORE: u32 = 30;

/// An anchor that [`find_by_name`](super::find_by_name) could not place.
pub struct Lost<'a> {
    pub anchor: &'a AnchorRecord,
    /// See [`Candidate::sort`].
    pub sort: &'a str,
}

/// Candidates are given by index.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Followed(usize),
    /// Suggestions with their similarity, best first.
    Orphaned(Vec<(usize, u8)>),
}

/// What a candidate has in common with the anchor's old place.
#[derive(Clone, Copy, PartialEq)]
enum Kinship {
    /// The whole name: it moved.
    Name,
    /// The last part of the name: its class was renamed, or it moved to another.
    SimpleName,
    /// The file and class: it was renamed.
    Home,
    None,
}

struct Scored {
    index: usize,
    similarity: u8,
    identical: bool,
    kinship: Kinship,
    score: u32,
}

/// `settled` are the anchors that are in place, with where. One outcome for each lost anchor.
pub fn follow(
    lost: &[Lost],
    settled: &[(&AnchorRecord, &Place)],
    candidates: &[&Candidate],
) -> Vec<Outcome> {
    let addresses: FxHashSet<Address> =
        candidates.iter().map(|candidate| candidate.address).collect();
    // A note that names the lost code as a look-alike shows that the two once stood side by side.
    let coexisted: FxHashSet<(Address, Address)> = settled
        .iter()
        .filter_map(|(anchor, place)| Some((Address::of(place), anchor.confirmed.as_ref()?)))
        .flat_map(|(own, confirmed)| {
            confirmed.lookalikes.listed.iter().map(move |other| (other.address, own))
        })
        .collect();
    let rankings: Vec<Vec<Scored>> = lost.iter().map(|each| rank(each, candidates)).collect();
    let claims: Vec<Option<&Scored>> = lost
        .iter()
        .zip(&rankings)
        .map(|(each, ranking)| {
            let origin = Address::of(&each.anchor.place);
            let is_stranger =
                |candidate: &Candidate| coexisted.contains(&(origin, candidate.address));
            claim(
                each.anchor.confirmed.as_ref()?,
                origin,
                ranking,
                candidates,
                &addresses,
                is_stranger,
            )
        })
        .collect();

    let mut claimants: FxHashMap<usize, Vec<(&Place, u32)>> = FxHashMap::default();
    for (each, claim) in lost.iter().zip(&claims) {
        claim.iter().for_each(|claim| {
            claimants.entry(claim.index).or_default().push((&each.anchor.place, claim.score))
        });
    }
    let mut heirs: FxHashMap<&Place, Option<usize>> = FxHashMap::default();
    let mut own_heirs = Vec::new();
    for (each, claim) in lost.iter().zip(&claims) {
        let place = &each.anchor.place;
        let wins = |claim: &&Scored| {
            claimants[&claim.index]
                .iter()
                .all(|&(rival, score)| rival == place || claim.score >= score + MARGIN)
        };
        let heir = claim.filter(wins).map(|claim| claim.index);
        if heir.is_some() {
            heirs
                .entry(place)
                .and_modify(|known| *known = known.filter(|_| *known == heir))
                .or_insert(heir);
        }
        own_heirs.push(heir);
    }
    let outcome = |((each, ranking), own): ((&Lost, &Vec<Scored>), Option<usize>)| {
        // Notes on one symbol go together, though an older one may not recognise it any more.
        match own.or_else(|| *heirs.get(&each.anchor.place)?) {
            Some(heir) => Outcome::Followed(heir),
            None => Outcome::Orphaned(
                ranking
                    .iter()
                    .take(MAX_SUGGESTIONS)
                    .map(|each| (each.index, each.similarity))
                    .collect(),
            ),
        }
    };
    lost.iter().zip(&rankings).zip(own_heirs).map(outcome).collect()
}

/// The candidates that have anything in common with the anchor, best first.
fn rank(lost: &Lost, candidates: &[&Candidate]) -> Vec<Scored> {
    let AnchorRecord { place, watch, confirmed, .. } = lost.anchor;
    let (origin, simple) = (Address::of(place), simple_name(place));
    let qualifier =
        |place: &Place| place.symbol().and_then(|name| name.qualifier()).map(str::to_owned);
    let mut ranking = Vec::new();
    for (index, candidate) in
        candidates.iter().enumerate().filter(|(_, each)| each.could_replace(place, lost.sort))
    {
        let similarity = confirmed
            .as_ref()
            .and_then(|confirmed| confirmed.sketch)
            .map_or(0, |sketch| sketch.similarity(&candidate.sketch));
        let same_container = candidate.address.container == origin.container;
        let kinship = match () {
            () if candidate.address.name == origin.name => Kinship::Name,
            () if similarity > 0 && simple_name(&candidate.place) == simple => Kinship::SimpleName,
            () if same_container && qualifier(&candidate.place) == qualifier(place) => {
                Kinship::Home
            }
            () => Kinship::None,
        };
        let digest = candidate.digests[usize::from(*watch == Watch::All)];
        let identical =
            confirmed.as_ref().is_some_and(|confirmed| confirmed.fingerprint.digest == digest);
        let score = u32::from(similarity)
            + kinship.bonus()
            + if identical { 2 * MARGIN } else { 0 }
            + if kinship != Kinship::Home
                && candidate.address.container_name == origin.container_name
            {
                MARGIN
            } else {
                0
            };
        if score >= MIN_SUGGESTION_SCORE
            && (u32::from(similarity) * 2 >= MIN_SUGGESTION_SCORE || kinship == Kinship::Name)
        {
            ranking.push(Scored { index, similarity, identical, kinship, score });
        }
    }
    ranking.sort_by(|left, right| {
        right
            .score
            .cmp(&left.score)
            .then_with(|| candidates[left.index].place.cmp(&candidates[right.index].place))
    });
    ranking
}

/// The one candidate that is new, similar enough, and clearly better than any other that is new.
fn claim<'r>(
    confirmed: &Confirmation,
    origin: Address,
    ranking: &'r [Scored],
    candidates: &[&Candidate],
    addresses: &FxHashSet<Address>,
    is_stranger: impl Fn(&Candidate) -> bool,
) -> Option<&'r Scored> {
    let listed = &confirmed.lookalikes.listed;
    let is_gone = |each: &&Lookalike| each.address == origin || !addresses.contains(&each.address);
    let gone: Vec<&Lookalike> = listed.iter().filter(is_gone).collect();
    let is_new = |each: &&Scored| {
        let candidate = candidates[each.index];
        let was_listed = listed.iter().any(|old| old.address == candidate.address)
            || gone.iter().any(|old| old.became(candidate, each, origin));
        // Its namesakes were weighed already.
        candidate.address != origin
            && !was_listed
            && !is_stranger(candidate)
            && each.similarity > confirmed.lookalikes.ceiling(candidate.address)
    };
    let mut newcomers = ranking.iter().filter(is_new);
    let best = newcomers.next()?;
    let is_folder = matches!(candidates[best.index].place, Place::Folder(_));
    let weight = confirmed.sketch?.weight() * if is_folder { FILE_NAME_WEIGHT } else { 1 };
    let is_similar_enough = match best.kinship {
        Kinship::None if weight < TRIVIAL_WEIGHT || !best.identical && weight < TINY_WEIGHT => {
            false
        }
        _ if best.identical => true,
        kinship => {
            let surcharge = if weight < TINY_WEIGHT { TINY_SURCHARGE } else { 0 };
            let ceiling = confirmed.lookalikes.ceiling(candidates[best.index].address);
            best.similarity >= kinship.min_similarity() + surcharge
                && best.similarity >= ceiling.saturating_add(DRIFT / 2).min(100)
        }
    };
    // A look-alike that has gone without trace may have become this candidate just as well.
    let is_rival = |old: &&&Lookalike| {
        let is_traced = ranking.iter().any(|each| old.became(candidates[each.index], each, origin));
        let outdone = match best.kinship {
            Kinship::Name | Kinship::SimpleName if old.address.name != origin.name => {
                best.similarity >= old.similarity
            }
            _ if best.identical => old.digest != confirmed.fingerprint.digest.short(),
            _ => best.similarity > old.similarity.saturating_add(DRIFT),
        };
        !is_traced && !outdone
    };
    // Code that is this unlike its heir, with no name to go by, may have been split in two.
    let may_be_split =
        best.similarity < SPLIT_SIMILARITY && matches!(best.kinship, Kinship::Home | Kinship::None);
    let is_clear =
        newcomers.next().is_none_or(|next| !may_be_split && best.score >= next.score + MARGIN);
    (is_similar_enough && is_clear && !gone.iter().any(|old| is_rival(&old))).then_some(best)
}

impl Lookalike {
    /// Whether this look-alike, which has left its place, is evidently that candidate.
    fn became(&self, candidate: &Candidate, scored: &Scored, origin: Address) -> bool {
        let has_its_code = candidate.digests[0].short() == self.digest && !scored.identical;
        let has_its_name = candidate.address.name == self.address.name
            && (self.address.name != origin.name
                || candidate.address.container_name == self.address.container_name
                    && self.address.container_name != origin.container_name);
        has_its_code || has_its_name
    }
}

impl Kinship {
    fn bonus(self) -> u32 {
        match self {
            Self::Name => 3 * MARGIN,
            Self::SimpleName => 2 * MARGIN,
            Self::Home => MARGIN,
            Self::None => 0,
        }
    }

    fn min_similarity(self) -> u8 {
        match self {
            Self::Name => 30,
            Self::SimpleName => 50,
            Self::Home => 52,
            Self::None => 62,
        }
    }
}
