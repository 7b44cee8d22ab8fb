//! The ages that lists of symbols show. They are kept, since reading history is most of a query's time.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::Watch;

use super::ages::{Age, RECENT};
use crate::api::{AgesRequest, GraphNode, LastChange, SymbolAge};
use crate::memos::{self, Topic};
use crate::view::View;
use crate::{Result, Workspace, stamp};

/// Beyond this many, the memo starts again.
const MAX_KEPT: usize = 2000;

#[derive(Default, Serialize, Deserialize)]
struct KeptAges {
    history: String,
    /// By a hash of the symbol's place and fingerprint.
    ages: FxHashMap<u64, Option<Age>>,
}

impl Workspace {
    pub fn ages(&mut self, request: AgesRequest) -> Result<Vec<SymbolAge>> {
        self.query(|view| {
            let ids = request.targets.iter().map(|target| view.graph_symbol(target).ok());
            let ages = view.recent_changes(ids.collect())?;
            let pairs = request.targets.iter().cloned().zip(ages);
            Ok(pairs.map(|(target, changed)| SymbolAge { target, changed }).collect())
        })
    }
}

impl View<'_> {
    pub(crate) fn date(&self, nodes: Vec<&mut GraphNode>) -> Result<()> {
        let id = |node: &&mut GraphNode| {
            let place = Place::Symbol(RepoPath::new(&node.file)?, node.symbol.parse().ok()?);
            self.symbol_id(&place).ok()?
        };
        let ages = self.recent_changes(nodes.iter().map(id).collect())?;
        nodes.into_iter().zip(ages).for_each(|(node, age)| node.changed = age);
        Ok(())
    }

    /// None for all without git.
    fn recent_changes(&self, ids: Vec<Option<SymbolId>>) -> Result<Vec<Option<LastChange>>> {
        let Some(history) = self.git.history_state().or_else(|| self.state_before_commits()) else {
            return Ok(vec![None; ids.len()]);
        };
        let kept: Option<KeptAges> = memos::fetch(self.graph, Topic::Ages)?.decode();
        let kept = kept.filter(|kept| kept.history == history && kept.ages.len() < MAX_KEPT);
        let mut kept = kept.unwrap_or(KeptAges { history, ages: FxHashMap::default() });
        let keys = ids.iter().map(|id| id.map(|id| self.age_key(id)).transpose());
        let keys: Vec<Option<u64>> = keys.collect::<Result<_>>()?;
        let new = keys.iter().zip(ids).filter_map(|(&key, id)| Some((key?, id)));
        let (new_keys, new_ids): (Vec<_>, Vec<_>) =
            new.filter(|(key, _)| !kept.ages.contains_key(key)).unzip();
        if !new_ids.is_empty() {
            let ages = self.trace_ages(&new_ids, RECENT)?.into_iter();
            kept.ages.extend(new_keys.into_iter().zip(ages.map(|age| age.map(without_code))));
            self.memos.keep(Topic::Ages, &kept);
        }
        let describe = |key: Option<u64>| Some(kept.ages.get(&key?)?.as_ref()?.describe());
        Ok(keys.into_iter().map(describe).collect())
    }

    fn state_before_commits(&self) -> Option<String> {
        self.git.require("history").ok().map(|()| String::new())
    }

    fn age_key(&self, id: SymbolId) -> Result<u64> {
        let table = self.table_of(id)?;
        let watch = if id.index() == 0 { Watch::Default } else { Watch::All };
        let fingerprint = table.symbols[id.index()].watched(watch);
        Ok(stamp::of_text(format!("{} {fingerprint}", table.place(id.index()))))
    }
}

fn without_code(age: Age) -> Age {
    match age {
        Age::Changed { commit, .. } => Age::Changed { commit, before: None },
        other => other,
    }
}
