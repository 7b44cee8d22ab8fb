//! The life of a request: pick up what changed on disk, then answer from one consistent state.

use super::Workspace;
use crate::briefs::CatalogueMemo;
use crate::cache::Cache;
use crate::checks::Outcomes;
use crate::config;
use crate::index::{Extent, Files, Indexer, Listing, Outcome, Scanner};
use crate::memos::{self, Encoded, Topic};
use crate::note_store::describe;
use crate::view::View;
use crate::{Error, Result};

impl Workspace {
    /// Answers from the disk as it is now.
    pub(crate) fn query<T>(&mut self, ask: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.settle();
        self.recovering(|workspace| {
            workspace.refresh()?;
            workspace.view(&ask)
        })
    }

    /// Answers from the index as it stands.
    pub(crate) fn peek<T>(&mut self, ask: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.recovering(|workspace| {
            if workspace.listing.is_none() || !workspace.notes.is_settled() {
                workspace.reload_notes()?;
            }
            workspace.view(&ask)
        })
    }

    /// Indexes everything again, in one transaction: other processes go on reading meanwhile.
    pub(crate) fn rebuild<T>(&mut self, ask: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.settle();
        self.cache.take_if(|cache| cache.is_stand_in);
        self.recovering(|workspace| {
            workspace.catch_up(Extent::Everything)?;
            workspace.view(&ask)
        })
    }

    pub(super) fn settle(&self) {
        if let Err(error) = self.shadow.settle() {
            self.warn(format!("{error}. {}", error.report().hint));
        }
    }

    /// Gets around a cache that turns out to be damaged, and then one that cannot be written.
    pub(super) fn recovering<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut result = work(self);
        if result.as_ref().is_err_and(Error::is_damaged_cache)
            && let Some(damaged) = self.cache.take()
        {
            self.adopt(damaged.replace(&self.shadow))?;
            result = work(self);
        }
        match result {
            Err(error) if error.is_unwritable_cache() => {
                self.adopt(Err(error))?;
                work(self)
            }
            other => other,
        }
    }

    pub(super) fn refresh(&mut self) -> Result<()> {
        self.catch_up(Extent::Changes)
    }

    fn catch_up(&mut self, extent: Extent) -> Result<()> {
        if !self.has_fixed_config {
            self.config.reload(&self.shadow, &self.languages)?;
        }
        for key in &self.config.unknown_keys {
            self.warn(format!(
                "{}: `{key}` is not a setting; those are `exclude`, `tests` and `generated`",
                config::PATH
            ));
        }
        self.reload_notes()?;
        let previous = match extent {
            Extent::Everything => Some(Listing::default()),
            Extent::Changes => self.listing.take(),
        };
        let scanner = Scanner {
            root: &self.root,
            config: &self.config,
            languages: &self.languages,
            git: &self.git,
            graph: &self.cache()?.graph,
            memos: &self.memos,
        };
        let (mut listing, root) = (scanner.scan(previous)?, self.root.clone());
        // The first view loads the indexed files, which takes about as long.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| listing.stamp_files(&root));
            self.view(|_| Ok(()))
        })?;
        self.last_update = Outcome::default();
        self.outcomes = Outcomes::default();
        let is_indexed = self.view(|view| listing.is_indexed(&view.files, view.graph))?;
        if !is_indexed || extent == Extent::Everything {
            self.update_index(&listing, extent)?;
        }
        listing.warnings.iter().for_each(|warning| self.warn(warning.clone()));
        self.notes.respell(&listing);
        self.listing = Some(listing);
        for folder in self.shadows_outside_cone() {
            self.warn(format!(
                "{folder} is outside this sparse checkout, so its notes are not seen. Run `git sparse-checkout add` with it."
            ));
        }
        Ok(())
    }

    pub(super) fn reload_notes(&mut self) -> Result<()> {
        self.catalogue = CatalogueMemo::default();
        self.ensure_cache()?;
        let kept = match self.notes.notes.is_empty() {
            true => memos::fetch(&self.cache()?.graph, Topic::Notes)?,
            false => Encoded::default(),
        };
        self.notes.reload_from(&self.shadow, &kept, &self.memos)?;
        self.listing.iter().for_each(|listing| self.notes.respell(listing));
        for problem in &self.notes.unreadable {
            self.warn(format!("{}. {}", describe(problem), problem.hint));
        }
        Ok(())
    }

    /// The cache that is open serves, though its file may have been deleted since: a new one would
    /// be empty.
    pub(super) fn view<T>(&mut self, ask: impl FnOnce(&View) -> Result<T>) -> Result<T> {
        if self.cache.is_none() {
            self.ensure_cache()?;
        }
        let generation = Some(self.cache()?.graph.begin(false)?);
        if self.generation != generation {
            self.files = Files::new(self.cache()?.graph.files()?);
            self.generation = generation;
        }
        let cache = self.cache()?;
        let answer = ask(&View::new(self, &cache.graph, cache.is_on_disk()));
        cache.graph.rollback();
        self.memos.write(&cache.graph);
        answer
    }

    fn update_index(&mut self, listing: &Listing, extent: Extent) -> Result<()> {
        loop {
            self.ensure_cache()?;
            let Some(cache) = &mut self.cache else { return Ok(()) };
            let _lock = cache.lock(&self.shadow)?;
            // Another process may have replaced it while this one waited.
            if cache.is_current(&self.shadow) {
                let indexer = Indexer {
                    root: &self.root,
                    languages: &self.languages,
                    progress: self.progress.as_ref(),
                    extent,
                };
                let known = (&mut self.files, self.generation.take());
                let (outcome, generation) = indexer.update(&mut cache.graph, listing, known)?;
                (self.last_update, self.generation) = (outcome, Some(generation));
                return Ok(());
            }
        }
    }

    fn cache(&self) -> Result<&Cache> {
        self.cache.as_ref().ok_or_else(|| Error::new("cache", "there is no cache", "Try again."))
    }

    fn ensure_cache(&mut self) -> Result<()> {
        if let Some(cache) = self.cache.as_ref().filter(|cache| cache.is_current(&self.shadow)) {
            cache.graph.rollback();
            return Ok(());
        }
        self.cache = None;
        self.adopt(Cache::open(&self.shadow))
    }

    /// A checkout that cannot be written to can still be read.
    fn adopt(&mut self, cache: Result<Cache>) -> Result<()> {
        (self.generation, self.listing) = (None, None);
        self.cache = Some(cache.or_else(|error| {
            self.warn(format!("indexing without a cache: {error}"));
            Cache::in_memory().map(Cache::standing_in)
        })?);
        Ok(())
    }
}
