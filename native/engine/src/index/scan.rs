//! Lists the workspace's files: all that git does not ignore, and all that it tracks regardless.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder, WalkState};
use serde::{Deserialize, Serialize};
use shadowgraph_graph::Graph;
use shadowgraph_languages::Languages;
use shadowgraph_notes::RepoPath;

use super::listing::{Listed, Listing};
use crate::Result;
use crate::base::locks::locked;
use crate::base::paths;
use crate::base::stamp;
use crate::git::{self, Git, Settings};
use crate::project::config::{Config, excluded_by_default};
use crate::project::memos::{self, Memos, Topic};
use crate::project::shadow_folder::SHADOW;

const IGNORE_FILE: &str = ".gitignore";

pub struct Scanner<'w> {
    pub root: &'w Path,
    pub config: &'w Config,
    pub languages: &'w Languages,
    pub git: &'w Git,
    pub graph: &'w Graph,
    pub memos: &'w Memos,
}

/// The files that git tracks, and that a walk does not find.
#[derive(Default, Serialize, Deserialize)]
struct Tracked {
    ignored: Vec<RepoPath>,
    outside_cone: Vec<RepoPath>,
    submodules: Vec<RepoPath>,
}

/// `core.excludesFile`, which the walk itself matches only in the case that is written there.
struct Excludes {
    exact: Gitignore,
    in_any_case: Gitignore,
}

/// One walk through the folders, shared by its threads.
struct Walker<'w> {
    root: &'w Path,
    config: &'w Config,
    languages: &'w Languages,
    start: SystemTime,
    listing: Mutex<Listing>,
    /// Whether something could not be read, which may change though no stamp does.
    has_failed: AtomicBool,
}

impl Scanner<'_> {
    /// Reads no folder if `previous`, or else the cache's listing, still holds. Its files have no
    /// stamps yet.
    pub fn scan(&self, previous: Option<Listing>) -> Result<Listing> {
        let start = SystemTime::now();
        let previous = match previous {
            None => memos::fetch(self.graph, Topic::Listing)?.decode(),
            known => known,
        };
        let holding = previous.filter(|known: &Listing| {
            let of_git = self.stamp_of_git(&known.settings_files, start);
            known.still_holds(self.root, self.rules(of_git))
        });
        let mut listing = holding.map_or_else(|| self.list(start), Ok)?;
        listing.extensions = stamp::of_text(format!("{:?}", self.config.extensions));
        self.recognize(&mut listing)?;
        Ok(listing)
    }

    fn stamp_of_git(&self, settings_files: &[PathBuf], start: SystemTime) -> u64 {
        stamp::combine(self.git.listing_sources().iter().chain(settings_files).flat_map(|file| {
            [stamp::of_text(file.as_os_str().as_encoded_bytes()), stamp::at(file, start)]
        }))
    }

    fn rules(&self, of_git: u64) -> u64 {
        stamp::combine([of_git, stamp::of_text(&self.config.text)])
    }

    fn list(&self, start: SystemTime) -> Result<Listing> {
        let settings = self.git.settings().unwrap_or_default();
        let of_git = self.stamp_of_git(&settings.sources, start);
        let Self { root, config, languages, .. } = *self;
        let walker = Walker {
            root,
            config,
            languages,
            start,
            listing: Mutex::default(),
            has_failed: false.into(),
        };
        walker.walk(self.git.folders.as_ref().map(|folders| &*folders.top), &settings);
        let mut listing = std::mem::take(&mut *locked(&walker.listing));
        let (tracked, is_current) = self.tracked(&listing, &settings, of_git)?;
        let is_whole = is_current && !walker.has_failed.load(Ordering::Relaxed);
        listing.rules = if is_whole { self.rules(of_git) } else { stamp::UNSETTLED };
        (listing.settings_files, listing.ignores_case) = (settings.sources, settings.ignores_case);
        let is_included = |path: &RepoPath| !config.exclude_tracked.cover(path.as_str());
        let is_wanted = |path: &RepoPath| !config.exclude_by_choice.cover(path.as_str());
        listing.outside_cone = tracked.outside_cone.into_iter().filter(is_included).collect();
        listing.submodules = tracked.submodules;
        listing.submodules.retain(|folder| !config.exclude.cover(&format!("{folder}/.git")));
        let (included, left_out): (Vec<_>, Vec<_>) =
            tracked.ignored.into_iter().partition(is_included);
        listing.left_out = left_out.into_iter().filter(is_wanted).collect();
        for path in included {
            let absolute = root.join(path.as_str());
            listing.witnesses.push(walker.witness(path.clone()));
            let workspace = path.as_str().split_once(&format!("/{SHADOW}/"));
            let workspace = workspace.filter(|_| absolute.exists());
            listing.nested.extend(workspace.and_then(|(folder, _)| RepoPath::new(folder)));
            if paths::is_plain_file(&absolute)
                && !path.as_str().split('/').any(|part| part == SHADOW)
            {
                listing.all.push(path);
            }
        }
        listing.finish(languages);
        if listing.is_settled() {
            self.memos.keep(Topic::Listing, &listing);
        }
        Ok(listing)
    }

    /// Asking git costs as much as the whole walk, so its answer is kept until its index or an ignore
    /// file changes. Without git, its last answer is better than none, but is not current.
    fn tracked(
        &self,
        walked: &Listing,
        settings: &Settings,
        of_git: u64,
    ) -> Result<(Tracked, bool)> {
        if !self.git.is_checkout() {
            return Ok((Tracked::default(), true));
        }
        let ignore_files = walked.witnesses.iter().filter(|it| it.path.split().1 == IGNORE_FILE);
        let mut stamps: Vec<u64> = ignore_files.map(|each| each.stamp).chain([of_git]).collect();
        stamps.sort_unstable();
        let state = stamp::combine(stamps);
        let (kept_state, kept): (u64, Tracked) =
            memos::fetch(self.graph, Topic::Tracked)?.decode().unwrap_or_default();
        if stamp::same(state, kept_state) {
            return Ok((kept, true));
        }
        let outside_cone =
            if settings.is_sparse { self.git.outside_cone(".") } else { Ok(Vec::new()) };
        let ignored = self.git.tracked_but_ignored(&excluded_by_default(self.languages));
        let (Ok(ignored), Ok(outside_cone), Ok(submodules)) =
            (ignored, outside_cone, self.git.submodules())
        else {
            return Ok((kept, false));
        };
        let tracked = Tracked { ignored, outside_cone, submodules };
        self.memos.keep(Topic::Tracked, &(state, &tracked));
        Ok((tracked, true))
    }
}

impl Walker<'_> {
    /// `top` is that of the checkout, if there is one.
    fn walk(&self, top: Option<&Path>, settings: &Settings) {
        let mut walk = WalkBuilder::new(self.root);
        walk.standard_filters(!self.config.indexes_ignored)
            .hidden(false)
            .ignore(false)
            .parents(top.is_some())
            .require_git(top.is_some())
            .git_global(false)
            .ignore_case_insensitive(settings.ignores_case)
            .threads(rayon::current_num_threads());
        let mut excludes = None;
        if let Some((top, file)) = top.zip(settings.excludes_file.as_ref()) {
            // Git too passes over a file that is missing, or a line that it cannot read.
            walk.current_dir(top).add_ignore(file);
            excludes = settings.ignores_case.then(|| Excludes::new(top, file)).flatten();
        }
        walk.build_parallel().run(|| {
            Box::new(|entry| match entry {
                Ok(entry) if excludes.as_ref().is_some_and(|it| it.in_other_case(&entry)) => {
                    WalkState::Skip
                }
                Ok(entry) => self.visit(&entry),
                Err(cause) => self.report(&cause),
            })
        });
    }

    fn visit(&self, entry: &DirEntry) -> WalkState {
        let Some(kind) = entry.file_type() else { return WalkState::Continue };
        if entry.depth() == 0 {
            self.watch_folder(RepoPath::default());
            return WalkState::Continue;
        }
        let relative = entry.path().strip_prefix(self.root).unwrap_or(entry.path());
        let spelt = relative.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        let path = RepoPath::new(&spelt)
            .filter(|path| path.as_str() == spelt && relative.to_str().is_some());
        let is_ours = entry.file_name() != ".git" && entry.file_name() != SHADOW;
        if entry.file_name() == SHADOW && entry.depth() > 1 && kind.is_dir() {
            locked(&self.listing).nested.extend(path.as_ref().and_then(RepoPath::parent));
        }
        if !is_ours || self.config.exclude.match_entry(&spelt, kind.is_dir()) {
            return WalkState::Skip;
        }
        match path {
            Some(path) if kind.is_dir() => {
                self.watch_folder(path);
                let mut markers = self
                    .languages
                    .iter()
                    .filter_map(|it| it.definition.conventions.environment_marker);
                let is_foreign = git::is_checkout(entry.path())
                    || entry.depth() <= 2 && markers.any(|it| entry.path().join(it).exists());
                if is_foreign {
                    return WalkState::Skip;
                }
            }
            Some(path) if kind.is_file() => locked(&self.listing).all.push(path),
            None if kind.is_dir() || self.languages.for_path(&spelt).is_some() => {
                locked(&self.listing).warnings.push(format!(
                    "not indexed: {spelt}: not every system can spell its name. Rename it."
                ));
                return WalkState::Skip;
            }
            _ => {}
        }
        WalkState::Continue
    }

    /// An ignore file counts though it ignores itself, and so is never visited.
    fn watch_folder(&self, folder: RepoPath) {
        let ignore_file = RepoPath::new(&format!("{folder}/{IGNORE_FILE}"));
        let ignore_file = ignore_file.map(|path| self.witness(path));
        let ignore_file = ignore_file.filter(|each| each.stamp != stamp::MISSING);
        let folder = self.witness(folder);
        locked(&self.listing).witnesses.extend(ignore_file.into_iter().chain([folder]));
    }

    fn witness(&self, path: RepoPath) -> Listed {
        Listed { stamp: stamp::at(&self.root.join(path.as_str()), self.start), path }
    }

    fn report(&self, cause: &ignore::Error) -> WalkState {
        if cause.io_error().is_none_or(|cause| cause.kind() != std::io::ErrorKind::NotFound) {
            self.has_failed.fetch_or(cause.is_io(), Ordering::Relaxed);
            let root = format!("{}{MAIN_SEPARATOR}", self.root.display());
            let shown = cause.to_string().replace(&root, "");
            locked(&self.listing).warnings.push(format!("not indexed: {shown}"));
        }
        WalkState::Continue
    }
}

impl Excludes {
    fn new(top: &Path, file: &Path) -> Option<Self> {
        let read = |ignores_case| {
            let mut builder = GitignoreBuilder::new(top);
            builder.case_insensitive(ignores_case).ok()?.add(file);
            builder.build().ok()
        };
        Some(Self { exact: read(false)?, in_any_case: read(true)? })
    }

    fn in_other_case(&self, entry: &DirEntry) -> bool {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let matches = |patterns: &Gitignore| patterns.matched(entry.path(), is_folder).is_ignore();
        entry.depth() > 0 && matches(&self.in_any_case) && !matches(&self.exact)
    }
}
