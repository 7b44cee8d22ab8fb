//! Runs the resolver over the cache, loading facts only as they are asked for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{Graph, Providers};
use shadowgraph_languages::{Language, Languages, Manifest};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{
    self as resolve, Digests, FileId, Index, Key, NameUse, Resolution, Rules,
};
use shadowgraph_syntax::facts::{Facts, Scope};

use super::files::Files;
use super::pipeline;
use crate::base::locks::locked;
use crate::{Error, Result};

/// From this many files on, reading all providers at once is quicker than asking for each.
pub const BULK_FILES: usize = 50;

/// After so many files for each core, the facts that they did not need are let go.
const FILES_PER_ROUND: usize = 256;

pub struct Resolving<'w> {
    languages: &'w Languages,
    manifests: Vec<Manifest>,
    /// By family.
    rules: FxHashMap<&'static str, OnceLock<Box<dyn Rules>>>,
    supplied: FxHashMap<FileId, Facts>,
}

/// Another version of a file, or a file that is gone, to resolve against in place of the cache's.
pub struct Replacement {
    pub id: FileId,
    pub path: RepoPath,
    pub facts: Facts,
}

/// What the resolver needs to read from the cache.
trait Store {
    fn encoded_facts(&self, file: FileId) -> shadowgraph_graph::Result<Vec<u8>>;
    fn providers(&self, key: Key) -> shadowgraph_graph::Result<Vec<FileId>>;
}

struct CachedIndex<'c, S> {
    store: S,
    files: &'c Files,
    supplied: &'c FxHashMap<FileId, Facts>,
    loaded: FxHashMap<FileId, Loaded>,
    all_providers: Option<Providers>,
    replacements: FxHashMap<FileId, &'c Replacement>,
    replaced_paths: FxHashMap<&'c str, FileId>,
    replaced_providers: FxHashMap<Key, Vec<FileId>>,
    /// The resolver cannot fail, so it carries on with nothing and the result is then dropped.
    failure: OnceLock<Error>,
    nothing: Facts,
    digests: Digests,
}

#[derive(Default)]
struct Loaded {
    facts: OnceLock<Box<Facts>>,
    is_in_use: AtomicBool,
}

impl<'w> Resolving<'w> {
    pub fn new(languages: &'w Languages, manifests: Vec<Manifest>) -> Self {
        let rules = languages
            .iter()
            .map(|language| (language.definition.family, OnceLock::new()))
            .collect();
        Self { languages, manifests, rules, supplied: FxHashMap::default() }
    }

    /// Saves reading the facts back.
    pub fn supply(&mut self, file: FileId, facts: Facts) {
        self.supplied.insert(file, facts);
    }

    /// Frees the facts on another core, while this one finishes writing.
    pub fn discard(self) {
        let supplied = self.supplied;
        rayon::spawn(move || drop(supplied));
    }

    pub fn provided_keys(
        &self,
        language: &Language,
        path: &str,
        facts: &Facts,
    ) -> Result<Vec<Key>> {
        Ok(resolve::provided_keys(path, facts, self.language(language)?))
    }

    /// What a file provides may depend on the manifests. Those that are `fresh` were read after them.
    pub fn renew_provided_keys(
        &self,
        files: &Files,
        graph: &Mutex<&mut Graph>,
        fresh: &FxHashSet<FileId>,
    ) -> Result<()> {
        let kept =
            files.iter().filter(|(_, file)| file.skipped.is_none() && !fresh.contains(&file.id));
        Vec::from_iter(kept).into_par_iter().try_for_each(|(path, file)| -> Result<()> {
            let Some(language) = files.language(path.as_str(), self.languages) else {
                return Ok(());
            };
            let encoded = Store::encoded_facts(&graph, file.id)?;
            let keys =
                self.provided_keys(language, path.as_str(), &Graph::decode_facts(&encoded)?)?;
            Ok(locked(graph).renew_provided(file.id, &keys)?)
        })
    }

    /// The results are stored in order.
    pub fn run_in_parallel(
        &self,
        files: &Files,
        graph: &Mutex<&mut Graph>,
        due: &[FileId],
        mut store: impl FnMut(FileId, Resolution) -> Result<()> + Send,
    ) -> Result<()> {
        let mut index = CachedIndex::new(graph, files, &self.supplied);
        if due.len() >= BULK_FILES || locked(graph).is_unfinished()? {
            index.all_providers = Some(locked(graph).all_providers()?);
        }
        for round in due.chunks(FILES_PER_ROUND * rayon::current_num_threads()) {
            index.let_go_of_unused();
            let work = |&file: &FileId| Ok((file, self.resolve(file, &index)?));
            pipeline::run(round, work, |(file, resolution)| store(file, resolution))?;
        }
        Ok(())
    }

    /// Resolves as if the workspace had the replacements. Writes nothing.
    pub fn run_with(
        &self,
        replacements: &[Replacement],
        files: &Files,
        graph: &Graph,
        due: &[FileId],
    ) -> Result<Vec<Resolution>> {
        let mut index = CachedIndex::new(graph, files, &self.supplied);
        for replacement in replacements {
            let Some(language) = files.language(replacement.path.as_str(), self.languages) else {
                continue;
            };
            for key in
                self.provided_keys(language, replacement.path.as_str(), &replacement.facts)?
            {
                index.replaced_providers.entry(key).or_default().push(replacement.id);
            }
            index.replacements.insert(replacement.id, replacement);
            index.replaced_paths.insert(replacement.path.as_str(), replacement.id);
        }
        due.iter().map(|&file| self.resolve(file, &index)).collect()
    }

    /// For each of the files, its uses of the names that are wanted.
    pub fn uses_of_names(
        &self,
        files: &Files,
        graph: &Graph,
        due: &[FileId],
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<Vec<NameUse>>> {
        let index = CachedIndex::new(graph, files, &self.supplied);
        let uses = |&file: &FileId| {
            let Some(language) = files.language(index.path(file), self.languages) else {
                return Ok(Vec::new());
            };
            let uses = resolve::uses_of_names(file, self.language(language)?, &index, is_wanted);
            index.failure.get().cloned().map_or(Ok(uses), Err)
        };
        due.iter().map(uses).collect()
    }

    fn resolve(&self, file: FileId, index: &CachedIndex<impl Store>) -> Result<Resolution> {
        let Some(language) = index.files.language(index.path(file), self.languages) else {
            return Ok(Resolution::default());
        };
        let resolution = resolve::resolve_file(file, self.language(language)?, index);
        index.failure.get().cloned().map_or(Ok(resolution), Err)
    }

    pub(super) fn language<'l>(&'l self, language: &'l Language) -> Result<resolve::Language<'l>> {
        let definition = language.definition;
        let rules =
            self.rules[definition.family].get_or_init(|| (definition.rules)(&self.manifests));
        Ok(resolve::Language {
            family: definition.family,
            rules: rules.as_ref(),
            settings: language.settings()?,
            prelude: language.prelude()?,
        })
    }
}

impl<'c, S: Store> CachedIndex<'c, S> {
    fn new(store: S, files: &'c Files, supplied: &'c FxHashMap<FileId, Facts>) -> Self {
        let stored = files.iter().map(|(_, file)| file.id).filter(|id| !supplied.contains_key(id));
        let loaded = stored.map(|id| (id, Loaded::default())).collect();
        let mut nothing = Facts::default();
        nothing.scopes.push(Scope::default());
        Self {
            store,
            files,
            supplied,
            loaded,
            all_providers: None,
            replacements: FxHashMap::default(),
            replaced_paths: FxHashMap::default(),
            replaced_providers: FxHashMap::default(),
            failure: OnceLock::new(),
            nothing,
            digests: Digests::default(),
        }
    }

    /// Of the facts that nothing has asked for since the last call.
    fn let_go_of_unused(&mut self) {
        for loaded in self.loaded.values_mut() {
            if !std::mem::take(loaded.is_in_use.get_mut()) {
                loaded.facts.take();
            }
        }
    }

    fn replacement(&self, file: FileId) -> Option<&'c Replacement> {
        self.replacements.get(&file).copied()
    }

    fn unless_failed<T>(&self, result: shadowgraph_graph::Result<T>) -> Option<T> {
        result.map_err(|cause| self.failure.set(cause.into())).ok()
    }
}

impl<S: Store> Index for CachedIndex<'_, S> {
    fn facts(&self, file: FileId) -> &Facts {
        let at_hand = self
            .replacement(file)
            .map(|replacement| &replacement.facts)
            .or_else(|| self.supplied.get(&file));
        let stored = || {
            let Loaded { facts: cell, is_in_use } = self.loaded.get(&file)?;
            // Writing it each time would have the cores fight over it.
            if !is_in_use.load(Ordering::Relaxed) {
                is_in_use.store(true, Ordering::Relaxed);
            }
            cell.get()
                .or_else(|| {
                    let facts = self.unless_failed(
                        self.store
                            .encoded_facts(file)
                            .and_then(|encoded| Graph::decode_facts(&encoded)),
                    )?;
                    Some(cell.get_or_init(|| Box::new(facts)))
                })
                .map(Box::as_ref)
        };
        at_hand.or_else(stored).unwrap_or(&self.nothing)
    }

    fn path(&self, file: FileId) -> &str {
        self.files
            .path(file)
            .or_else(|| Some(&self.replacement(file)?.path))
            .map_or("", RepoPath::as_str)
    }

    fn file_at(&self, path: &str) -> Option<FileId> {
        let replaced = || self.replaced_paths.get(path).copied();
        self.files
            .named(path)
            .filter(|file| file.skipped.is_none())
            .map(|file| file.id)
            .or_else(replaced)
    }

    fn providers(&self, key: Key) -> Vec<FileId> {
        if let Some(all) = &self.all_providers {
            return all.of(key);
        }
        let mut found = self.unless_failed(self.store.providers(key)).unwrap_or_default();
        found.retain(|file| !self.replacements.contains_key(file));
        found.extend(self.replaced_providers.get(&key).into_iter().flatten());
        found.sort_by_cached_key(|&file| self.files.rank(file));
        found
    }

    fn digests(&self) -> &Digests {
        &self.digests
    }
}

impl Store for &Graph {
    fn encoded_facts(&self, file: FileId) -> shadowgraph_graph::Result<Vec<u8>> {
        Graph::encoded_facts(self, file)
    }

    fn providers(&self, key: Key) -> shadowgraph_graph::Result<Vec<FileId>> {
        Graph::providers(self, key)
    }
}

impl Store for &Mutex<&mut Graph> {
    fn encoded_facts(&self, file: FileId) -> shadowgraph_graph::Result<Vec<u8>> {
        Graph::encoded_facts(&locked(self), file)
    }

    fn providers(&self, key: Key) -> shadowgraph_graph::Result<Vec<FileId>> {
        Graph::providers(&locked(self), key)
    }
}
