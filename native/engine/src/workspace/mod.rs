//! A workspace, and all that is kept of it between requests.

mod moment;
mod reading;
mod supposing;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::Once;

use shadowgraph_graph::Generation;
use shadowgraph_languages::Languages;
use shadowgraph_notes::RepoPath;

use self::moment::Moment;
use crate::api::{Changed, ErrorCode};
use crate::base::paths;
use crate::git::Git;
use crate::notes::Notes;
use crate::notes::search::catalogue::CatalogueMemo;
use crate::notes::store::NoteStore;
use crate::project::cache::Cache;
use crate::project::config::Config;
use crate::project::shadow_folder::{Part, SHADOW};
use crate::project::{Agent, Options, ProgressHandler, Project, root};
use crate::view::KnownCode;
use crate::{Error, Result, STACK_SIZE};

pub struct Workspace {
    pub(crate) project: Project,
    pub(crate) known: KnownCode,
    pub(crate) notes: Notes,
    pub(crate) changed: Option<Changed>,
    has_fixed_config: bool,
    /// Whether its cache stays in memory for as long as there is no `.shadow/`.
    is_discreet: bool,
    cache: Option<Cache>,
    /// That of the known files.
    generation: Option<Generation>,
    progress: Option<ProgressHandler>,
    moment: Option<Moment>,
}

impl Workspace {
    /// Finds the root from `folder`. Creates nothing.
    pub fn open(folder: &Path, options: Options) -> Result<Self> {
        let folder = existing_folder(folder)?;
        let root = root::find_root(&folder).unwrap_or_else(|| folder.clone());
        let git = Git::new(&root, options.trusted);
        let mut project = Project::new(root, git, Languages::default(), options)?;
        project.folder = folder;
        Ok(Self::new(project))
    }

    /// Like `open`, but no request creates `.shadow/` except one that writes a note.
    pub fn open_discreetly(folder: &Path, options: Options) -> Result<Self> {
        Ok(Self { is_discreet: true, ..Self::open(folder, options)? })
    }

    /// A workspace of just this folder, which leaves no trace in it, and whose hints nobody reads.
    pub(crate) fn ephemeral(folder: &Path, languages: Languages) -> Result<Self> {
        let root = existing_folder(folder)?;
        let git = Git::absent(&root);
        let project = Project::new(
            root,
            git,
            languages,
            Options { trusted: false, wording: |_| String::new(), models: || None, patience: None },
        )?;
        Ok(Self { cache: Some(Cache::in_memory()?), ..Self::new(project) })
    }

    /// This workspace, or a copy of it in `other_root`, under other settings and with its own index.
    /// That starts as a copy of this one's, so only the files that differ are indexed.
    pub(crate) fn variant(&self, other_root: Option<&Path>, config: Config) -> Result<Self> {
        let mut variant = Self::ephemeral(other_root.unwrap_or(self.root()), Languages::default())?;
        if other_root.is_none() {
            variant.project.git = self.project.git.clone();
        }
        variant.project.configure(config);
        // One that cannot be copied costs only time.
        variant.cache =
            self.cache.as_ref().and_then(|it| it.copy_in_memory().ok()).or(variant.cache);
        Ok(Self { has_fixed_config: true, ..variant })
    }

    pub(crate) fn nested(&self, folder: &RepoPath) -> Result<Self> {
        Self::open(&self.root().join(folder.as_str()), self.project.options)
    }

    fn new(project: Project) -> Self {
        static THREADS: Once = Once::new();
        // It fails only if the host has made the pool already.
        THREADS.call_once(|| {
            drop(rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build_global())
        });
        Self {
            project,
            known: KnownCode::default(),
            notes: Notes::default(),
            changed: None,
            has_fixed_config: false,
            is_discreet: false,
            cache: None,
            generation: None,
            progress: None,
            moment: None,
        }
    }

    pub fn root(&self) -> &Path {
        &self.project.root
    }

    /// Private notes outlast a `.shadow/` that `git clean` has removed.
    pub fn is_initialized(&self) -> bool {
        self.root().join(SHADOW).is_dir()
            || self.project.shadow.list(Part::PrivateNotes).is_ok_and(|notes| !notes.is_empty())
    }

    /// Answers as a teammate's clone would: with the shared notes alone. All that is meant to be
    /// published is worked out in here.
    pub fn for_others<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.notes.store.is_for_others {
            return work(self);
        }
        let own = std::mem::replace(&mut self.notes.store, NoteStore::for_others());
        let answer = self.recovering(Self::reload_notes).and_then(|()| work(self));
        (self.notes.store, self.notes.catalogue) = (own, CatalogueMemo::default());
        answer
    }

    /// Works under the settings that were last read, whatever their file holds now.
    pub(crate) fn with_last_settings<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_fixed = std::mem::replace(&mut self.has_fixed_config, true);
        let answer = work(self);
        self.has_fixed_config = was_fixed;
        answer
    }

    pub fn on_progress(&mut self, handler: Option<ProgressHandler>) {
        self.project.known_meanings.progress = handler.clone();
        self.progress = handler;
    }

    /// The requests that follow are the agent's: its notes say so.
    pub fn act_for(&mut self, agent: Agent) {
        self.project.agent = Some(agent);
    }

    /// Lets go of the files but not of the memory, which takes longer to free than a query does.
    pub fn close_before_exit(mut self) {
        (self.cache, self.notes.attendance) = Default::default();
        std::mem::forget(self);
    }

    /// What the requests since the last call changed.
    pub fn take_changed(&mut self) -> Option<Changed> {
        self.changed.take()
    }

    /// What the user should know about the requests since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.project.take_warnings()
    }
}

fn existing_folder(folder: &Path) -> Result<PathBuf> {
    let found = paths::real(folder).ok().filter(|found| found.is_dir());
    found.ok_or_else(|| {
        Error::new(
            ErrorCode::NoFolder,
            format!("{} is not a folder", folder.display()),
            "Give a folder inside the project.",
        )
    })
}
