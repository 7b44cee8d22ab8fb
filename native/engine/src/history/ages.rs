//! The ages that lists of symbols show. They are kept, since reading history is most of a query's time.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shadowgraph_graph::{SymbolId, TOP_LEVEL};
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::{SymbolName, Watch};

use super::last_change::{Age, RECENT, trace_ages};
use crate::Result;
use crate::api::{GraphNode, LastChange};
use crate::base::stamp;
use crate::project::Project;
use crate::project::memos::{self, Topic};
use crate::view::{Table, View};

/// Beyond this many, the memo starts again.
const MAX_KEPT: usize = 2000;

#[derive(Default, Serialize, Deserialize)]
struct KeptAges {
    history: String,
    /// By a hash of the symbol's place and fingerprint.
    ages: FxHashMap<u64, Option<Age>>,
    /// The same hashes for all that `HEAD` has in some edited files. Anything else there is uncommitted.
    committed: FxHashMap<RepoPath, Vec<u64>>,
}

pub fn add_ages(view: &View, nodes: Vec<&mut GraphNode>) -> Result<()> {
    let id = |node: &&mut GraphNode| {
        let place = Place::Symbol(RepoPath::new(&node.file)?, node.symbol.parse().ok()?);
        view.symbol_id(&place).ok()?
    };
    let ages = recent_changes(view, nodes.iter().map(id).collect())?;
    nodes.into_iter().zip(ages).for_each(|(node, age)| node.changed = age);
    Ok(())
}

/// None for all without git.
pub fn recent_changes(view: &View, ids: Vec<Option<SymbolId>>) -> Result<Vec<Option<LastChange>>> {
    let Some(history) =
        view.project.git.history_state().or_else(|| state_before_commits(view.project))
    else {
        return Ok(vec![None; ids.len()]);
    };
    let kept: Option<KeptAges> = memos::fetch(view.graph, Topic::Ages)?.decode();
    let kept = kept.filter(|kept| kept.history == history && kept.ages.len() < MAX_KEPT);
    let mut kept = kept.unwrap_or(KeptAges { history, ..KeptAges::default() });
    let (mut keys, mut new_keys, mut new_ids) = (Vec::new(), Vec::new(), Vec::new());
    for id in ids {
        let Some(id) = id else {
            keys.push(None);
            continue;
        };
        let table = view.table_of(id)?;
        let key = age_key(&table, id.index());
        if kept.committed.get(&table.path).is_some_and(|all| !all.contains(&key)) {
            kept.ages.insert(key, Some(Age::Changed { commit: None, before: None }));
        } else if !kept.ages.contains_key(&key) {
            new_keys.push(key);
            new_ids.push(Some(id));
        }
        keys.push(Some(key));
    }
    if !new_ids.is_empty() {
        let (ages, at_head) = trace_ages(view, &new_ids, RECENT)?;
        let ages = ages.into_iter().map(|age| age.map(without_code));
        kept.ages.extend(new_keys.into_iter().zip(ages));
        for table in at_head {
            let all = (0..table.symbols.len()).map(|index| age_key(&table, index)).collect();
            kept.committed.insert(table.path, all);
        }
        view.known.memos.keep(Topic::Ages, &kept);
    }
    let describe = |key: Option<u64>| Some(kept.ages.get(&key?)?.as_ref()?.describe());
    Ok(keys.into_iter().map(describe).collect())
}

fn state_before_commits(project: &Project) -> Option<String> {
    project.git.require("history").ok().map(|()| String::new())
}

/// Without the ordinal, which a new namesake may shift.
fn age_key(table: &Table, index: usize) -> u64 {
    let symbol = &table.symbols[index];
    let fingerprint = symbol.watched(if index == TOP_LEVEL { Watch::Default } else { Watch::All });
    let SymbolName { kind, qualified, .. } = &symbol.name;
    stamp::of_text(format!("{}#{kind}:{qualified} {fingerprint}", table.path))
}

fn without_code(age: Age) -> Age {
    match age {
        Age::Changed { commit, .. } => Age::Changed { commit, before: None },
        other => other,
    }
}
