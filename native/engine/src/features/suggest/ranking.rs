//! Orders findings by how clear they are, how much depends on their code, and how often it changes.

use rustc_hash::FxHashMap;
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::{Place, RepoPath};

use super::finding::{Finding, outermost};
use super::mentions::MAX_TARGETS;
use super::recent_commits::RecentCommits;
use crate::Result;
use crate::api::SuggestedNote;
use crate::view::View;
use crate::view::reach::hot_spots;
use crate::view::target::Target;

/// What a score gains each time that the count doubles. The gains are small, since a vague remark
/// on central code makes a worse note than a clear reason on quiet code.
const PER_DEPENDENTS: f32 = 0.1;
const PER_CHURN: f32 = 0.04;
/// What is left of a score for each better one nearby, so that the first page covers more code.
const SAME_TARGET: f32 = 0.8;
const SAME_FILE: f32 = 0.95;

#[derive(Clone)]
pub(super) struct Ranked {
    pub finding: Finding,
    /// Of the first target.
    place: Place,
    dependents: u32,
    churn: u32,
    score: f32,
}

/// Best first, with one for each key.
pub fn rank(view: &View, findings: Vec<Finding>, history: &RecentCommits) -> Result<Vec<Ranked>> {
    if findings.is_empty() {
        return Ok(Vec::new());
    }
    let counts: FxHashMap<SymbolId, u32> = hot_spots(view)?.into_iter().collect();
    let dependents = |target: &Target| {
        let Target::Symbol(table, index) = target else { return None };
        let file = view.files.at(table.path.as_str())?.id;
        counts.get(&SymbolId::new(file, outermost(table, *index))).copied()
    };
    let weigh = |finding: Finding| {
        let place = finding.place();
        let dependents = finding.targets.first().and_then(dependents).unwrap_or(0);
        let churn = history.churn(place.path());
        let doublings = |count: u32| (1.0 + count as f32).log2();
        let gain = PER_DEPENDENTS * doublings(dependents) + PER_CHURN * doublings(churn);
        Ranked { score: finding.clarity * (1.0 + gain), finding, place, dependents, churn }
    };
    let mut ranked = merge_copies(best_first(findings.into_iter().map(weigh).collect()));
    spread(&mut ranked);
    Ok(best_first(ranked))
}

impl Ranked {
    pub fn present(&self) -> SuggestedNote {
        SuggestedNote {
            note: self.finding.present(),
            clarity: (self.finding.clarity * 100.0).round() as u8,
            dependents: self.dependents,
            churn: self.churn,
        }
    }
}

/// Ties stay in the order in which they were found, which is that of paths and lines.
fn best_first(mut ranked: Vec<Ranked>) -> Vec<Ranked> {
    ranked.sort_by(|left, right| right.score.total_cmp(&left.score));
    ranked
}

/// Keeps the first of each key, and gives it the targets of its copies in the same file.
fn merge_copies(all: Vec<Ranked>) -> Vec<Ranked> {
    let mut kept: Vec<Ranked> = Vec::new();
    let mut by_key = FxHashMap::default();
    for copy in all {
        let index = *by_key.entry(copy.finding.key.clone()).or_insert(kept.len());
        match kept.get_mut(index) {
            None => kept.push(copy),
            Some(Ranked { finding: first, .. }) => {
                let is_new = first.targets.iter().all(|target| target.place() != copy.place);
                let has_room = first.targets.len() < MAX_TARGETS;
                if is_new && has_room && first.source.file == copy.finding.source.file {
                    first.targets.extend(copy.finding.targets.into_iter().take(1));
                }
            }
        }
    }
    kept
}

fn spread(ranked: &mut [Ranked]) {
    let mut by_target: FxHashMap<Place, f32> = FxHashMap::default();
    let mut by_file: FxHashMap<RepoPath, f32> = FxHashMap::default();
    for each in ranked.iter_mut().filter(|each| !each.place.path().is_root()) {
        let target = by_target.entry(each.place.clone()).or_insert(1.0);
        let file = by_file.entry(each.place.path().clone()).or_insert(1.0);
        each.score *= *target * *file;
        *target *= SAME_TARGET;
        *file *= SAME_FILE;
    }
}
