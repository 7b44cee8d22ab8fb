//! The life of a request: pick up changes, answer from one consistent state, write under a lock.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use rustc_hash::FxHashMap;
use shadowgraph_languages::Languages;
use shadowgraph_notes::{NoteId, RepoPath, format};
use shadowgraph_syntax::text::SourceText;

use crate::api::Progress;
use crate::briefs::CatalogueMemo;
use crate::cache::Cache;
use crate::checks::Outcomes;
use crate::config::{self, Config};
use crate::git::Git;
use crate::index::{self, Files, Indexer, Listing, Outcome};
use crate::note_store::{NoteStore, StoredNote, describe};
use crate::sessions::Attendance;
use crate::shadow_folder::{SHADOW, ShadowFolder};
use crate::view::{Tables, View};
use crate::{Error, Result, STACK_SIZE, root};

pub type ProgressHandler = Arc<dyn Fn(Progress) + Send + Sync>;

#[derive(Debug, Clone)]
pub struct Options {
    /// Without trust, notes can be read but not written, and git is never run.
    pub trusted: bool,
}

/// A coding agent, on whose behalf requests are made.
#[derive(Debug, Clone)]
pub struct Agent {
    /// Such as `claude-code`.
    pub client: String,
    /// Whether it may confirm, change, move or delete a critical constraint.
    pub may_change_critical: bool,
}

pub struct Workspace {
    pub(crate) root: PathBuf,
    /// What relative paths in requests are relative to.
    pub(crate) folder: PathBuf,
    pub(crate) shadow: ShadowFolder,
    pub(crate) git: Git,
    pub(crate) languages: Languages,
    pub(crate) config: Config,
    pub(crate) files: Files,
    /// None until the first scan.
    pub(crate) listing: Option<Listing>,
    pub(crate) notes: NoteStore,
    pub(crate) buffers: FxHashMap<RepoPath, SourceText>,
    pub(crate) tables: Tables,
    pub(crate) last_update: Outcome,
    pub(crate) agent: Option<Agent>,
    pub(crate) outcomes: Outcomes,
    pub(crate) catalogue: CatalogueMemo,
    pub(crate) attendance: Attendance,
    trusted: bool,
    has_fixed_config: bool,
    cache: Option<Cache>,
    /// The cache's version when `files` was read.
    files_version: Option<i64>,
    progress: Option<ProgressHandler>,
    warnings: RefCell<Vec<String>>,
}

/// What a request wants written.
#[derive(Default)]
pub(crate) struct Changes {
    pub written: Vec<StoredNote>,
    pub removed: Vec<StoredNote>,
    /// The code that was confirmed, by fingerprint.
    pub excerpts: Vec<(String, String)>,
}

impl Default for Options {
    fn default() -> Self {
        Self { trusted: true }
    }
}

impl Workspace {
    /// Finds the root from `folder`. Creates nothing.
    pub fn open(folder: &Path, options: Options) -> Result<Self> {
        let folder = existing_folder(folder)?;
        let root = root::find_root(&folder).unwrap_or_else(|| folder.clone());
        Self::new(root, folder, options, Languages::default())
    }

    /// A workspace of just this folder, which leaves no trace in it.
    pub(crate) fn ephemeral(folder: &Path, languages: Languages) -> Result<Self> {
        let folder = existing_folder(folder)?;
        let workspace = Self::new(folder.clone(), folder, Options { trusted: false }, languages)?;
        Ok(Self {
            cache: Some(Cache::in_memory()?),
            git: Git::absent(&workspace.root),
            ..workspace
        })
    }

    /// This workspace, or a copy of it in `other_root`, under other settings and with its own index.
    pub(crate) fn variant(&self, other_root: Option<&Path>, config: Config) -> Result<Self> {
        let mut variant = Self::ephemeral(other_root.unwrap_or(&self.root), Languages::default())?;
        if other_root.is_none() {
            variant.git = Git::new(&self.root, self.trusted);
        }
        Ok(Self { config, has_fixed_config: true, ..variant })
    }

    pub(crate) fn nested(&self, folder: &RepoPath) -> Result<Self> {
        Self::open(&self.root.join(folder.as_str()), Options { trusted: self.trusted })
    }

    fn new(root: PathBuf, folder: PathBuf, options: Options, languages: Languages) -> Result<Self> {
        static THREADS: Once = Once::new();
        // It fails only if the host has made the pool already.
        THREADS.call_once(|| {
            drop(rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build_global())
        });
        Ok(Self {
            shadow: ShadowFolder::new(&root),
            git: Git::new(&root, options.trusted),
            config: Config::parse(String::new(), &languages)?,
            trusted: options.trusted,
            root,
            folder,
            languages,
            files: Files::default(),
            listing: None,
            notes: NoteStore::default(),
            buffers: FxHashMap::default(),
            tables: Tables::default(),
            last_update: Outcome::default(),
            agent: None,
            has_fixed_config: false,
            outcomes: Outcomes::default(),
            catalogue: CatalogueMemo::default(),
            attendance: Attendance::default(),
            cache: None,
            files_version: None,
            progress: None,
            warnings: RefCell::default(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn is_initialized(&self) -> bool {
        self.root.join(SHADOW).is_dir()
    }

    pub fn on_progress(&mut self, handler: Option<ProgressHandler>) {
        self.progress = handler;
    }

    /// The requests that follow are the agent's: its notes say so.
    pub fn act_for(&mut self, agent: Agent) {
        self.agent = Some(agent);
    }

    /// What the user should know about the requests since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }

    pub(crate) fn warn(&self, warning: String) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Answers from the disk as it is now.
    pub(crate) fn query<T>(&mut self, ask: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.recovering(|workspace| {
            workspace.refresh()?;
            workspace.view(&ask)
        })
    }

    /// Answers from the index as it stands.
    pub(crate) fn peek<T>(&mut self, ask: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.recovering(|workspace| {
            if workspace.listing.is_none() {
                workspace.reload_notes()?;
            }
            workspace.view(&ask)
        })
    }

    /// Plans and writes changes to notes, with no other writer in between.
    pub(crate) fn change<T>(
        &mut self,
        plan: impl Fn(&View) -> Result<(Changes, T)>,
    ) -> Result<(Vec<NoteId>, T)> {
        self.require_trust()?;
        self.recovering(Self::refresh)?;
        let _lock = self.shadow.lock("notes")?;
        self.reload_notes()?;
        let (changes, result) = self.recovering(|workspace| {
            if workspace.files_version.is_none() {
                workspace.refresh()?;
            }
            workspace.view(&plan)
        })?;
        self.guard_critical(&changes)?;
        let mut files = Vec::new();
        for note in &changes.written {
            self.shadow.create(note.part)?;
            files.push((note.path(), Some(format::write(&note.record))));
        }
        files.extend(changes.removed.iter().map(|note| (note.path(), None)));
        self.shadow.commit(&files)?;
        if let Err(error) = self.keep_excerpts(&changes.excerpts) {
            self.warn(format!(
                "the note is saved, but `diff` will need git history for it: {error}"
            ));
        }
        if let Err(error) = self.record_in_session(&changes.written) {
            self.warn(format!("the note is saved, but is not listed in the work session: {error}"));
        }
        self.reload_notes()?;
        Ok((changes.written.into_iter().map(|note| note.id).collect(), result))
    }

    /// Every write passes here, so no request lets an agent loosen what holds it back.
    fn guard_critical(&self, changes: &Changes) -> Result<()> {
        let touched = || changes.written.iter().chain(&changes.removed);
        let critical = self.notes.notes.iter().filter(|note| note.record.is_active_and_critical());
        let mut at_risk = critical.filter(|note| touched().any(|other| other.id == note.id));
        at_risk.try_for_each(|note| self.require_leave_to_change(note))
    }

    pub(crate) fn require_leave_to_change(&self, note: &StoredNote) -> Result<()> {
        let is_barred = self.agent.as_ref().is_some_and(|agent| !agent.may_change_critical);
        if !is_barred || !note.record.is_active_and_critical() {
            return Ok(());
        }
        Err(Error::new(
            "critical_constraint",
            format!(
                "note {} is a critical constraint, which an agent may not confirm, change, move or delete",
                note.id
            ),
            "Ask a person to do it, or to start the server with --allow-critical.",
        ))
    }

    pub(crate) fn require_trust(&self) -> Result<()> {
        let refusal = || {
            Error::new(
                "untrusted",
                "notes cannot be changed in an untrusted workspace",
                "Trust the workspace, then try again.",
            )
        };
        self.trusted.then_some(()).ok_or_else(refusal)
    }

    /// Starts again from an empty cache.
    pub(crate) fn discard_cache(&mut self) -> Result<()> {
        let was_in_memory = self.cache.take().is_some_and(|cache| !cache.is_on_disk());
        self.adopt(if was_in_memory { Cache::in_memory() } else { Cache::replace(&self.shadow) })
    }

    fn recovering<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        match work(self) {
            Err(error) if error.is_damaged_cache() => {
                self.discard_cache()?;
                work(self)
            }
            other => other,
        }
    }

    fn ensure_cache(&mut self) -> Result<()> {
        if self.cache.as_ref().is_some_and(|cache| cache.is_current(&self.shadow)) {
            return Ok(());
        }
        self.cache = None;
        self.adopt(Cache::open(&self.shadow))
    }

    /// A checkout that cannot be written to can still be read.
    fn adopt(&mut self, cache: Result<Cache>) -> Result<()> {
        self.files_version = None;
        self.cache = Some(cache.or_else(|error| {
            self.warn(format!("indexing without a cache: {error}"));
            Cache::in_memory()
        })?);
        Ok(())
    }

    fn refresh(&mut self) -> Result<()> {
        if !self.has_fixed_config {
            self.config = Config::load(&self.shadow, &self.languages, Some(&self.config))?;
        }
        for key in &self.config.unknown_keys {
            self.warn(format!(
                "{}: `{key}` is not a setting; those are `exclude`, `tests` and `generated`",
                config::PATH
            ));
        }
        self.reload_notes()?;
        self.ensure_cache()?;
        let Some(cache) = &self.cache else { return Ok(()) };
        cache.graph.rollback();
        let listing =
            index::scan(&self.root, &self.config, &self.languages, &self.git, &cache.graph)?;
        self.last_update = Outcome::default();
        self.outcomes = Outcomes::default();
        self.view(|_| Ok(()))?;
        let is_fresh = self
            .cache
            .as_ref()
            .map(|cache| listing.is_indexed(&self.files, &cache.graph))
            .transpose()?;
        if is_fresh != Some(true) {
            self.update_index(&listing)?;
        }
        listing.warnings.iter().for_each(|warning| self.warn(warning.clone()));
        self.listing = Some(listing);
        Ok(())
    }

    fn update_index(&mut self, listing: &Listing) -> Result<()> {
        self.files_version = None;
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
                };
                self.last_update = indexer.update(&mut cache.graph, listing)?;
                return Ok(());
            }
        }
    }

    fn reload_notes(&mut self) -> Result<()> {
        self.catalogue = CatalogueMemo::default();
        self.notes.reload(&self.shadow)?;
        self.notes
            .unreadable
            .iter()
            .for_each(|problem| self.warn(format!("{}. {}", describe(problem), problem.hint)));
        Ok(())
    }

    fn view<T>(&mut self, ask: impl FnOnce(&View) -> Result<T>) -> Result<T> {
        self.ensure_cache()?;
        let cache = self
            .cache
            .as_ref()
            .ok_or_else(|| Error::new("cache", "there is no cache", "Try again."))?;
        cache.graph.begin(false)?;
        // The first read fixes the state that the transaction sees.
        cache.graph.meta("")?;
        let version = Some(cache.graph.foreign_version()?);
        if self.files_version != version {
            self.files = Files::new(cache.graph.files()?);
            self.files_version = version;
        }
        let answer = ask(&View::new(self, &cache.graph, cache.is_on_disk()));
        cache.graph.rollback();
        answer
    }

    fn keep_excerpts(&self, excerpts: &[(String, String)]) -> Result<()> {
        let Some(Cache { graph, .. }) = self.cache.as_ref().filter(|_| !excerpts.is_empty()) else {
            return Ok(());
        };
        graph.begin(true)?;
        excerpts
            .iter()
            .try_for_each(|(fingerprint, text)| graph.keep_excerpt(fingerprint, text))?;
        Ok(graph.commit()?)
    }
}

fn existing_folder(folder: &Path) -> Result<PathBuf> {
    let found = dunce::canonicalize(folder).ok().filter(|found| found.is_dir());
    found.ok_or_else(|| {
        Error::new(
            "no_folder",
            format!("{} is not a folder", folder.display()),
            "Give a folder inside the project.",
        )
    })
}
