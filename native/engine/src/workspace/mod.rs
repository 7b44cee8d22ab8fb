//! A workspace, and all that is kept of it between requests.

mod reading;
mod writing;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use rustc_hash::FxHashMap;
use shadowgraph_graph::Generation;
use shadowgraph_languages::Languages;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::text::SourceText;

pub(crate) use self::writing::Changes;
use crate::anchors::{SettledFiles, Summaries};
use crate::api::Progress;
use crate::briefs::CatalogueMemo;
use crate::cache::Cache;
use crate::checks::Outcomes;
use crate::config::Config;
use crate::git::Git;
use crate::index::{Files, Listing, Outcome};
use crate::memos::Memos;
use crate::note_store::NoteStore;
use crate::sessions::Attendance;
use crate::shadow_folder::{Part, SHADOW, ShadowFolder};
use crate::view::Tables;
use crate::{Error, Result, STACK_SIZE, root};

pub(crate) const NOTES_ARE_IGNORED: &str =
    "git ignores .shadow/notes/, so notes will not be shared";
pub(crate) const HOW_TO_SHARE: &str =
    "`git check-ignore -v .shadow/notes/note.md` shows the pattern to remove or undo.";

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
    pub(crate) settled: SettledFiles,
    pub(crate) summaries: Summaries,
    pub(crate) memos: Memos,
    trusted: bool,
    has_fixed_config: bool,
    cache: Option<Cache>,
    /// That of `files`.
    generation: Option<Generation>,
    progress: Option<ProgressHandler>,
    warnings: RefCell<Vec<String>>,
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
        let git = Git::absent(&workspace.root);
        let shadow = ShadowFolder::new(&workspace.root, &git);
        Ok(Self { cache: Some(Cache::in_memory()?), git, shadow, ..workspace })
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
        let git = Git::new(&root, options.trusted);
        Ok(Self {
            shadow: ShadowFolder::new(&root, &git),
            git,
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
            settled: SettledFiles::default(),
            summaries: Summaries::default(),
            memos: Memos::default(),
            cache: None,
            generation: None,
            progress: None,
            warnings: RefCell::default(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Private notes outlast a `.shadow/` that `git clean` has removed.
    pub fn is_initialized(&self) -> bool {
        self.root.join(SHADOW).is_dir()
            || self.shadow.list(Part::PrivateNotes).is_ok_and(|notes| !notes.is_empty())
    }

    /// Answers as a teammate's clone would: with the shared notes alone. All that is meant to be
    /// published is worked out in here.
    pub fn for_others<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let own = std::mem::replace(&mut self.notes, NoteStore::for_others());
        let answer = self.recovering(Self::reload_notes).and_then(|()| work(self));
        (self.notes, self.catalogue) = (own, CatalogueMemo::default());
        answer
    }

    /// The path as this disk spells it.
    pub(crate) fn spelt(&self, path: &RepoPath) -> RepoPath {
        self.listing.as_ref().and_then(|it| it.other_spelling(path)).unwrap_or(path).clone()
    }

    /// Whether a sparse checkout keeps this file, or some of this folder, off the disk.
    pub(crate) fn is_outside_cone(&self, path: &RepoPath) -> bool {
        self.listing.as_ref().is_some_and(|listing| !listing.outside_cone_at(path).is_empty())
    }

    /// The first of these files outside the cone that has any of the words, or may have.
    pub(crate) fn outside_cone_with<'p>(
        &self,
        words: &[String],
        files: &[&'p RepoPath],
    ) -> Option<&'p RepoPath> {
        let found = if files.is_empty() { None } else { self.git.staged_with_any(words) };
        files.iter().copied().find(|path| found.as_ref().is_none_or(|found| found.contains(*path)))
    }

    /// The `.shadow` folders, here or below, whose notes or settings a sparse checkout leaves out.
    pub(crate) fn shadows_outside_cone(&self) -> Vec<&str> {
        let mut folders = Vec::new();
        for path in self.listing.iter().flat_map(|listing| &listing.outside_cone) {
            let (folder, name) = path.split();
            let owner =
                if name == "config.toml" { Some(folder) } else { folder.strip_suffix("/notes") };
            folders.extend(owner.filter(|owner| owner.rsplit('/').next() == Some(SHADOW)));
        }
        folders.dedup();
        folders
    }

    pub fn on_progress(&mut self, handler: Option<ProgressHandler>) {
        self.progress = handler;
    }

    /// The requests that follow are the agent's: its notes say so.
    pub fn act_for(&mut self, agent: Agent) {
        self.agent = Some(agent);
    }

    /// Lets go of the files but not of the memory, which takes longer to free than a query does.
    pub fn close_before_exit(mut self) {
        (self.cache, self.attendance) = Default::default();
        std::mem::forget(self);
    }

    /// What the user should know about the requests since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }

    pub(crate) fn warn_if_notes_are_ignored(&self) {
        if self.git.ignores(&format!("{}/note.md", Part::Notes.path())) {
            self.warn(format!("{NOTES_ARE_IGNORED}. {HOW_TO_SHARE}"));
        }
    }

    pub(crate) fn warn(&self, warning: String) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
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
