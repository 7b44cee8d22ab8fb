//! What a view is asked many times over. It is all forgotten when the next view is made.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::FileId;

use super::{Table, View};
use crate::Result;

#[derive(Default)]
pub(super) struct WorkedOut {
    /// Each is a position among all the languages.
    pub languages: FxHashMap<RepoPath, Option<usize>>,
    pub tables: FxHashMap<FileId, Arc<Table>>,
    pub is_test_file: FxHashMap<FileId, bool>,
    pub bases: FxHashMap<SymbolId, Arc<[SymbolId]>>,
    pub cases_inside: FxHashMap<SymbolId, Arc<[SymbolId]>>,
    pub tests_set_up: FxHashMap<SymbolId, Arc<[SymbolId]>>,
}

impl View<'_> {
    /// Does the `work` only if `answers` has none for the key yet.
    pub(super) fn once<K: Clone + Eq + Hash, V: Clone>(
        &self,
        answers: impl Fn(&mut WorkedOut) -> &mut FxHashMap<K, V>,
        key: &K,
        work: impl FnOnce() -> Result<V>,
    ) -> Result<V> {
        if let Some(known) = answers(&mut self.known.worked_out.borrow_mut()).get(key) {
            return Ok(known.clone());
        }
        let answer = work()?;
        answers(&mut self.known.worked_out.borrow_mut()).insert(key.clone(), answer.clone());
        Ok(answer)
    }
}
