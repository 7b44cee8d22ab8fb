//! The life of a request: pick up what changed on disk, then answer from one consistent state.

use shadowgraph_graph::Graph;
use tracing::{debug, debug_span, warn};

use super::Workspace;
use crate::api::ErrorCode;
use crate::index::{Extent, Files, Indexer, Listing, Outcome, Scanner, Texts};
use crate::notes::Notes;
use crate::notes::checks::outcome::Outcomes;
use crate::notes::search::catalogue::CatalogueMemo;
use crate::project::cache::Cache;
use crate::project::config;
use crate::project::memos::{self, Encoded, Topic};
use crate::view::View;
use crate::{Error, Result};

impl Workspace {
    /// Answers from the disk as it is now.
    pub(crate) fn query<T>(&mut self, ask: impl Fn(&View, &Notes) -> Result<T>) -> Result<T> {
        self.settle();
        self.recovering(|workspace| {
            workspace.refresh()?;
            workspace.view(&ask)
        })
    }

    /// Answers from the index as it stands.
    pub(crate) fn peek<T>(&mut self, ask: impl Fn(&View, &Notes) -> Result<T>) -> Result<T> {
        if self.known.listing.is_none() {
            // The next query fails on a broken one, and says why.
            let _ = self.reload_config();
        }
        self.recovering(|workspace| {
            if workspace.known.listing.is_none() || !workspace.notes.store.is_settled() {
                workspace.reload_notes()?;
            }
            workspace.view(&ask)
        })
    }

    /// Indexes everything again, in one transaction: other processes go on reading meanwhile.
    pub(crate) fn rebuild<T>(&mut self, ask: impl Fn(&View, &Notes) -> Result<T>) -> Result<T> {
        self.settle();
        self.cache.take_if(|cache| cache.is_stand_in);
        self.recovering(|workspace| {
            workspace.catch_up(Extent::Everything)?;
            workspace.view(&ask)
        })
    }

    /// For what is only worth keeping: nothing is written if that would mean waiting, or fails.
    pub(crate) fn write_cache_if_free(&self, write: impl FnOnce(&Graph, &Notes) -> Result<()>) {
        let Some(Cache { graph, .. }) = &self.cache else { return };
        if graph.begin_if_free() && (write(graph, &self.notes).is_err() || graph.commit().is_err())
        {
            graph.rollback();
        }
    }

    /// Keeps what `derive` works out from the code as the last request found it. Only one process at
    /// a time does the `job`, and it writes in short turns, so that other writers hardly wait.
    pub(crate) fn derive_into_cache<T>(
        &mut self,
        job: &str,
        derive: impl Fn(&View) -> Result<Vec<T>>,
        write: impl Fn(&Graph, &T) -> Result<()>,
    ) -> Result<()> {
        const WRITES_PER_TURN: usize = 500;
        let _span = debug_span!("derive", job).entered();
        self.recovering(|workspace| {
            if workspace.known.listing.is_none() {
                workspace.refresh()?;
            }
            let lock = workspace.cache()?.is_on_disk().then(|| workspace.project.shadow.lock(job));
            let _lock = lock.transpose().map_err(Error::of_cache)?;
            let derived = workspace.view(|view, _| derive(view))?;
            let graph = &workspace.cache()?.graph;
            let written = derived.chunks(WRITES_PER_TURN).try_for_each(|turn| {
                graph.begin(true)?;
                turn.iter().try_for_each(|each| write(graph, each))?;
                Ok(graph.commit()?)
            });
            graph.rollback();
            written
        })
    }

    pub(super) fn settle(&self) {
        if let Err(error) = self.project.shadow.settle() {
            self.project.warn_of(&error);
        }
    }

    /// Gets around a cache that turns out to be damaged, and then one that cannot be written.
    pub(super) fn recovering<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut result = work(self);
        if result.as_ref().is_err_and(|error| error.code() == ErrorCode::DamagedCache)
            && let Some(damaged) = self.cache.take()
        {
            warn!("the cache is damaged, and is made again");
            self.adopt(damaged.replace(&self.project.shadow))?;
            result = work(self);
        }
        match result {
            Err(error) if error.code() == ErrorCode::UnwritableCache => {
                self.adopt(Err(error))?;
                work(self)
            }
            other => other,
        }
    }

    pub(super) fn refresh(&mut self) -> Result<()> {
        let Some(moment) = &mut self.moment else { return self.catch_up(Extent::Changes) };
        match (moment.surveyed.take(), &self.known.listing) {
            (Some(listing), _) => self.follow(listing, Extent::Changes),
            (None, Some(listing)) => {
                self.notes.store.respell(listing);
                Ok(())
            }
            (None, None) => self.catch_up(Extent::Changes),
        }
    }

    fn catch_up(&mut self, extent: Extent) -> Result<()> {
        let listing = self.survey(extent)?;
        self.follow(listing, extent)
    }

    /// Reads the settings and the notes, and lists the files as they are now.
    pub(super) fn survey(&mut self, extent: Extent) -> Result<Listing> {
        self.reload_config()?;
        for key in &self.project.config.unknown_keys {
            self.project.warn(format!(
                "{}: `{key}` is not a setting; those are {}",
                config::PATH,
                config::KEYS_IN_WORDS
            ));
        }
        self.reload_notes()?;
        let previous = match extent {
            Extent::Everything => Some(Listing::default()),
            Extent::Changes => self.known.listing.take(),
        };
        let _span = debug_span!("scan").entered();
        let scanner = Scanner {
            root: &self.project.root,
            config: &self.project.config,
            languages: &self.project.languages,
            git: &self.project.git,
            graph: &self.cache()?.graph,
            memos: &self.known.memos,
        };
        let (mut listing, root) = (scanner.scan(previous)?, self.project.root.clone());
        // The first view loads the indexed files, which takes about as long.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| listing.stamp_files(&root));
            self.view(|_, _| Ok(()))
        })?;
        Ok(listing)
    }

    /// Brings the index in step with the files.
    fn follow(&mut self, listing: Listing, extent: Extent) -> Result<()> {
        self.known.last_update = Outcome::default();
        self.notes.outcomes = Outcomes::default();
        let is_indexed = self.view(|view, _| listing.is_indexed(view.files, view.graph))?;
        if !is_indexed || extent == Extent::Everything {
            self.update_index(&listing, extent)?;
        }
        listing.warnings.iter().for_each(|warning| self.project.warn(warning.clone()));
        self.notes.store.respell(&listing);
        for folder in listing.shadows_outside_cone() {
            self.project.warn(format!(
                "{folder} is outside this sparse checkout, so its notes are not seen. Run `git sparse-checkout add` with it."
            ));
        }
        self.known.listing = Some(listing);
        Ok(())
    }

    fn reload_config(&mut self) -> Result<()> {
        let project = &mut self.project;
        if !self.has_fixed_config
            && let Some(config) = project.config.reloaded(&project.shadow, &project.languages)?
        {
            project.configure(config);
        }
        Ok(())
    }

    pub(super) fn reload_notes(&mut self) -> Result<()> {
        self.notes.catalogue = CatalogueMemo::default();
        self.ensure_cache()?;
        let kept = match self.notes.store.notes.is_empty() {
            true => memos::fetch(&self.cache()?.graph, Topic::Notes)?,
            false => Encoded::default(),
        };
        self.notes.store.reload_from(&self.project.shadow, &kept, &self.known.memos)?;
        self.known.listing.iter().for_each(|listing| self.notes.store.respell(listing));
        for problem in &self.notes.store.unreadable {
            self.project.warn_with(problem, problem.hint.as_str());
        }
        Ok(())
    }

    /// The cache that is open serves, though its file may have been deleted since: a new one would
    /// be empty.
    pub(super) fn view<T>(&mut self, ask: impl FnOnce(&View, &Notes) -> Result<T>) -> Result<T> {
        if self.cache.is_none() {
            self.ensure_cache()?;
        }
        let generation = Some(self.cache()?.graph.begin(false)?);
        if self.generation != generation && self.cache()?.graph.is_unfinished()? {
            return self.view_of_nothing(ask);
        }
        if self.generation != generation {
            self.known.files = Files::new(self.cache()?.graph.files()?);
            self.generation = generation;
            self.notes.outcomes.forget_symbols();
        }
        let cache = self.cache()?;
        let answer = ask(&View::new(&self.project, &self.known, cache), &self.notes);
        cache.graph.rollback();
        self.known.memos.write(&cache.graph);
        answer
    }

    /// A part of the first index would give wrong answers, so none of it is shown.
    fn view_of_nothing<T>(&mut self, ask: impl FnOnce(&View, &Notes) -> Result<T>) -> Result<T> {
        self.cache()?.graph.rollback();
        (self.known.files, self.generation) = (Files::default(), None);
        ask(&View::new(&self.project, &self.known, &Cache::in_memory()?), &self.notes)
    }

    fn update_index(&mut self, listing: &Listing, extent: Extent) -> Result<()> {
        let _span = debug_span!("index").entered();
        loop {
            self.ensure_cache()?;
            let Some(cache) = &mut self.cache else { return Ok(()) };
            let _lock = cache.lock(&self.project.shadow)?;
            // Another process may have replaced it while this one waited.
            if cache.is_current(&self.project.shadow) {
                let indexer = Indexer {
                    root: &self.project.root,
                    languages: &self.project.languages,
                    progress: self.progress.as_ref(),
                    extent,
                    supposed: &Texts::default(),
                };
                let known = (&mut self.known.files, self.generation.take());
                let (outcome, generation) = indexer.update(&mut cache.graph, listing, known)?;
                debug!(parsed = outcome.parsed, removed = outcome.removed, "updated the graph");
                (self.known.last_update, self.generation) = (outcome, Some(generation));
                return Ok(());
            }
        }
    }

    fn cache(&self) -> Result<&Cache> {
        self.cache
            .as_ref()
            .ok_or_else(|| Error::new(ErrorCode::Cache, "there is no cache", "Try again."))
    }

    fn ensure_cache(&mut self) -> Result<()> {
        if self.is_discreet {
            let wants_disk = self.is_initialized();
            self.cache.take_if(|cache| !cache.is_stand_in && cache.is_on_disk() != wants_disk);
            if !wants_disk && self.cache.is_none() {
                return self.adopt(Cache::in_memory());
            }
        }
        if let Some(cache) =
            self.cache.as_ref().filter(|cache| cache.is_current(&self.project.shadow))
        {
            cache.graph.rollback();
            return Ok(());
        }
        self.cache = None;
        self.adopt(Cache::open(&self.project.shadow))
    }

    /// A checkout that cannot be written to can still be read.
    fn adopt(&mut self, cache: Result<Cache>) -> Result<()> {
        (self.generation, self.known.listing) = (None, None);
        self.cache = Some(cache.or_else(|error| {
            self.project.warn(format!("indexing without a cache: {error}"));
            Cache::in_memory().map(Cache::standing_in)
        })?);
        Ok(())
    }
}
