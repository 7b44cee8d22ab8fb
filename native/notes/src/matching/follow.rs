//! Follows anchors whose code is no longer where, or called what, the note says.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::{Evidence, Kinship, MARGIN, weigh};
use super::lookalikes::Lookalike;
use super::{Address, Candidate, Sort};
use crate::{AnchorRecord, Confirmation, Place};

/// How much a small edit can raise the similarity of an old look-alike.
const DRIFT: u8 = 8;
/// If this much of the code, in percent, went somewhere other than to the best candidate, and no
/// name says which is the heir, it was split.
const SPLIT_SHARE: u32 = 15;
const MAX_SUGGESTIONS: usize = 5;

/// An anchor that [`find_by_name`](super::find_by_name) could not place.
pub struct Lost<'a> {
    pub anchor: &'a AnchorRecord,
    pub sort: Sort,
    /// The others count only as rivals for an heir, which costs far less.
    pub is_wanted: bool,
}

/// Where some lost anchors were.
pub struct Origins(FxHashSet<Address>);

/// What one anchor makes of the candidates, whatever the others do.
struct Opinion {
    claim: Option<Claim>,
    suggestions: Vec<(usize, u8)>,
}

#[derive(Clone, Copy)]
struct Claim {
    index: usize,
    score: u32,
}

/// Candidates are given by index.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Followed(usize),
    /// Suggestions with their similarity, best first.
    Orphaned(Vec<(usize, u8)>),
}

struct Field<'f> {
    candidates: &'f [&'f Candidate],
    addresses: FxHashSet<Address>,
    /// Pairs that once stood side by side, as some note on one of the two records.
    coexisted: FxHashSet<(Address, Address)>,
}

impl Origins {
    pub fn of<'p>(places: impl Iterator<Item = &'p Place>) -> Self {
        Self(places.map(Address::of).collect())
    }

    /// Whether the anchor recorded one of them as a look-alike. No other bears on following them.
    pub fn were_seen_by(&self, anchor: &AnchorRecord) -> bool {
        listed(anchor).iter().any(|other| self.0.contains(&other.address))
    }
}

/// `settled` are anchors that are in place, with where. One outcome for each that is wanted.
pub fn follow(
    lost: &[Lost],
    settled: &[(&AnchorRecord, &Place)],
    candidates: &[&Candidate],
) -> Vec<Outcome> {
    let mut coexisted = FxHashSet::default();
    for (anchor, place) in settled {
        coexisted.extend(listed(anchor).iter().map(|other| (other.address, Address::of(place))));
    }
    for Lost { anchor, .. } in lost {
        coexisted
            .extend(listed(anchor).iter().map(|other| (Address::of(&anchor.place), other.address)));
    }
    let field = Field {
        candidates,
        addresses: candidates.iter().map(|candidate| candidate.address).collect(),
        coexisted,
    };
    let opinions = |is_asked: &(dyn Fn(&Lost) -> bool + Sync)| -> Vec<Option<Opinion>> {
        lost.par_iter().map(|each| is_asked(each).then(|| field.opinion(each))).collect()
    };
    let places: FxHashSet<&Place> =
        lost.iter().filter(|each| each.is_wanted).map(|each| &each.anchor.place).collect();
    let own = opinions(&|each| places.contains(&each.anchor.place));
    let claimed: Vec<&Candidate> =
        own.iter().flatten().filter_map(|each| Some(candidates[each.claim?.index])).collect();
    let rivals = opinions(&|each| {
        !places.contains(&each.anchor.place) && each.may_become(claimed.iter().copied())
    });
    let claims = lost.iter().zip(own.iter().zip(&rivals)).filter_map(|(each, (own, rival))| {
        Some((&each.anchor.place, own.as_ref().or(rival.as_ref())?.claim?))
    });
    let heirs = settle(&claims.collect::<Vec<_>>());
    let outcome = |(each, opinion): (&Lost, Option<Opinion>)| match heirs.get(&each.anchor.place) {
        Some(&Some(heir)) => Outcome::Followed(heir),
        _ => Outcome::Orphaned(opinion.map(|opinion| opinion.suggestions).unwrap_or_default()),
    };
    lost.iter().zip(own).filter(|(each, _)| each.is_wanted).map(outcome).collect()
}

/// Two lost symbols do not share an heir. The notes on one symbol go together, though an older one
/// may not recognise it any more; if they disagree, none goes.
fn settle<'l>(claims: &[(&'l Place, Claim)]) -> FxHashMap<&'l Place, Option<usize>> {
    let mut claimants: FxHashMap<usize, Vec<(&Place, u32)>> = FxHashMap::default();
    for &(place, claim) in claims {
        claimants.entry(claim.index).or_default().push((place, claim.score));
    }
    let mut heirs = FxHashMap::default();
    for &(place, claim) in claims {
        if claimants[&claim.index]
            .iter()
            .all(|&(rival, score)| rival == place || claim.score >= score + MARGIN)
        {
            let heir = heirs.entry(place).or_insert(Some(claim.index));
            *heir = heir.filter(|&known| known == claim.index);
        }
    }
    heirs
}

impl Field<'_> {
    fn opinion(&self, lost: &Lost) -> Opinion {
        let ranking = weigh(lost, self.candidates);
        let claim = self.claim(lost.anchor, &ranking);
        Opinion {
            claim: claim.map(|best| Claim { index: best.index, score: best.score }),
            suggestions: self.suggestions(lost.anchor, &ranking),
        }
    }

    /// The one candidate that is new, similar enough, and clearly better than any other that is new.
    fn claim<'r>(&self, anchor: &AnchorRecord, ranking: &'r [Evidence]) -> Option<&'r Evidence> {
        let (confirmed, origin) = (anchor.confirmed.as_ref()?, Address::of(&anchor.place));
        let is_gone =
            |each: &&Lookalike| each.address == origin || !self.addresses.contains(&each.address);
        let gone: Vec<&Lookalike> = listed(anchor).iter().filter(is_gone).collect();
        let became = |old: &Lookalike, each: &Evidence| {
            old.became(self.candidates[each.index], each, origin)
        };
        let ceiling =
            |each: &Evidence| confirmed.lookalikes.ceiling(self.candidates[each.index].address);
        let is_new = |each: &&Evidence| {
            // Its namesakes were weighed already.
            self.candidates[each.index].address != origin
                && !self.stood_beside(origin, each)
                && !gone.iter().any(|old| became(old, each))
                && each.similarity > ceiling(each)
        };
        let mut newcomers = ranking.iter().filter(is_new);
        let best = newcomers.next().filter(|best| best.suffices)?;
        let is_clear = newcomers.next().is_none_or(|next| best.score >= next.score + MARGIN);
        let took_the_rest = |other: &Evidence| {
            let [heir, other_sketch] =
                [best, other].map(|each| &self.candidates[each.index].sketch);
            let share = confirmed.sketch.map_or(0, |then| then.share_only_in(other_sketch, heir));
            share >= SPLIT_SHARE && !self.stood_beside(origin, other)
        };
        let was_split = !best.shares_name() && ranking.iter().any(took_the_rest);
        let clears_ceiling =
            best.identical || best.similarity >= ceiling(best).saturating_add(DRIFT / 2).min(100);
        // A look-alike that has gone without trace may have become this candidate just as well.
        let is_rival = |old: &&Lookalike| {
            !ranking.iter().any(|each| became(old, each)) && !best.outdoes(old, confirmed, origin)
        };
        (is_clear && !was_split && clears_ceiling && !gone.iter().any(is_rival)).then_some(best)
    }

    /// What is known to have been there all along comes last.
    fn suggestions(&self, anchor: &AnchorRecord, ranking: &[Evidence]) -> Vec<(usize, u8)> {
        let mut worthwhile: Vec<&Evidence> =
            ranking.iter().filter(|each| each.is_worth_suggesting).collect();
        worthwhile.truncate(2 * MAX_SUGGESTIONS);
        let origin = Address::of(&anchor.place);
        let rank = |each: &Evidence| {
            each.score.saturating_sub(2 * MARGIN * u32::from(self.stood_beside(origin, each)))
        };
        worthwhile.sort_by_key(|each| std::cmp::Reverse(rank(each)));
        worthwhile.iter().take(MAX_SUGGESTIONS).map(|each| (each.index, each.similarity)).collect()
    }

    fn stood_beside(&self, origin: Address, candidate: &Evidence) -> bool {
        self.coexisted.contains(&(origin, self.candidates[candidate.index].address))
    }
}

fn listed(anchor: &AnchorRecord) -> &[Lookalike] {
    anchor.confirmed.as_ref().map_or(&[], |confirmed| &confirmed.lookalikes.listed)
}

impl Evidence {
    fn shares_name(&self) -> bool {
        matches!(self.kinship, Kinship::Name | Kinship::SimpleName)
    }

    /// Whether it is more plausibly the anchor's code than that look-alike's.
    fn outdoes(&self, old: &Lookalike, confirmed: &Confirmation, origin: Address) -> bool {
        if self.shares_name() && old.address.name != origin.name {
            self.similarity >= old.similarity
        } else if self.identical {
            old.digest != confirmed.fingerprint.digest.short()
        } else {
            self.similarity > old.similarity.saturating_add(DRIFT)
        }
    }
}

impl Lookalike {
    /// Whether this look-alike, which has left its place, is evidently that candidate.
    fn became(&self, candidate: &Candidate, evidence: &Evidence, origin: Address) -> bool {
        let found = candidate.address;
        let has_its_code = candidate.digests[0].short() == self.digest && !evidence.identical;
        let is_nearer = found.shared_names(self.address) > found.shared_names(origin);
        has_its_code || found.name == self.address.name && (found.name != origin.name || is_nearer)
    }
}
