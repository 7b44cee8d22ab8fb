//! Lists the workspace's files: all that git does not ignore, and all that it tracks regardless.

use std::path::{MAIN_SEPARATOR, Path};
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder, WalkState};
use shadowgraph_graph::{FileRecord, Graph};
use shadowgraph_languages::{Languages, Manifest};
use shadowgraph_notes::RepoPath;

use super::{Files, MANIFEST_STAMPS, locked};
use crate::config::Config;
use crate::git::Git;
use crate::shadow_folder::SHADOW;
use crate::{Result, root, source};

const TRACKED_IGNORED: &str = "tracked and ignored";

/// Each list is sorted by path.
#[derive(Default)]
pub struct Listing {
    /// Files of every type.
    pub all: Vec<RepoPath>,
    pub(super) sources: Vec<Listed>,
    manifests: Vec<Listed>,
    ignore_files: Vec<Listed>,
    /// Folders that have a `.shadow/` of their own.
    pub nested: Vec<RepoPath>,
    /// About what could not be listed.
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Listed {
    pub path: RepoPath,
    pub stamp: u64,
}

pub fn scan(
    root: &Path,
    config: &Config,
    languages: &Languages,
    git: &Git,
    graph: &Graph,
) -> Result<Listing> {
    let listing = Mutex::new(Listing::default());
    let mut walk = WalkBuilder::new(root);
    let in_git = git.is_checkout();
    walk.standard_filters(!config.indexes_ignored)
        .hidden(false)
        .ignore(false)
        .parents(in_git)
        .require_git(in_git)
        .git_global(in_git)
        .threads(rayon::current_num_threads());
    walk.build_parallel().run(|| {
        Box::new(|entry| match entry {
            Ok(entry) => visit(&entry, root, config, languages, &listing),
            Err(cause) => {
                let is_gone = cause
                    .io_error()
                    .is_some_and(|cause| cause.kind() == std::io::ErrorKind::NotFound);
                let shown =
                    cause.to_string().replace(&format!("{}{MAIN_SEPARATOR}", root.display()), "");
                locked(&listing)
                    .warnings
                    .extend((!is_gone).then(|| format!("not indexed: {shown}")));
                WalkState::Continue
            }
        })
    });
    let mut listing = std::mem::take(&mut *locked(&listing));
    listing.sort();
    for path in tracked_but_ignored(&listing, git, graph)? {
        let absolute = root.join(path.as_str());
        let workspace = path.as_str().split_once(&format!("/{SHADOW}/"));
        let workspace =
            workspace.filter(|_| absolute.exists() && !config.exclude.cover(path.as_str()));
        listing.nested.extend(workspace.and_then(|(folder, _)| RepoPath::new(folder)));
        let is_plain_file =
            dunce::canonicalize(&absolute).is_ok_and(|real| real == absolute && real.is_file());
        if is_plain_file
            && !config.exclude.cover(path.as_str())
            && !path.as_str().split('/').any(|part| part == SHADOW)
        {
            let stamp = stamp_if_needed(&path, &absolute, languages);
            listing.add(path, stamp, languages);
        }
    }
    listing.sort();
    Ok(listing)
}

fn visit(
    entry: &DirEntry,
    root: &Path,
    config: &Config,
    languages: &Languages,
    listing: &Mutex<Listing>,
) -> WalkState {
    let Some(kind) = entry.file_type().filter(|_| entry.depth() > 0) else {
        return WalkState::Continue;
    };
    let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
    let spelt = relative.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let is_ours = entry.file_name() != ".git" && entry.file_name() != SHADOW;
    if entry.file_name() == SHADOW && entry.depth() > 1 && kind.is_dir() {
        locked(listing).nested.extend(RepoPath::new(&spelt).and_then(|path| path.parent()));
    }
    if !is_ours || config.exclude.match_entry(&spelt, kind.is_dir()) {
        return WalkState::Skip;
    }
    if kind.is_dir() {
        let is_foreign = root::is_checkout(entry.path())
            || entry.depth() <= 2 && entry.path().join("pyvenv.cfg").exists();
        return if is_foreign { WalkState::Skip } else { WalkState::Continue };
    }
    match RepoPath::new(&spelt).filter(|path| path.as_str() == spelt && relative.to_str().is_some())
    {
        Some(path) if kind.is_file() => {
            let stamp = stamp_if_needed(&path, entry.path(), languages);
            locked(listing).add(path, stamp, languages);
        }
        None if languages.for_path(&spelt).is_some() => {
            locked(listing).warnings.push(format!(
                "not indexed: {spelt}: its name has a backslash or is not UTF-8. Rename it."
            ));
        }
        _ => {}
    }
    WalkState::Continue
}

fn stamp_if_needed(path: &RepoPath, absolute: &Path, languages: &Languages) -> u64 {
    let matters = languages.for_path(path.as_str()).is_some()
        || languages.is_manifest(path.as_str())
        || is_ignore_file(path);
    matters
        .then(|| absolute.symlink_metadata().ok())
        .flatten()
        .map_or(0, |file| source::stamp(&file))
}

fn is_ignore_file(path: &RepoPath) -> bool {
    path.split().1 == ".gitignore"
}

/// Asking git costs as much as the whole scan, so its answer is kept until its index or an ignore
/// file changes.
fn tracked_but_ignored(listing: &Listing, git: &Git, graph: &Graph) -> Result<Vec<RepoPath>> {
    let Some(git_stamps) = git.ignore_state() else { return Ok(Vec::new()) };
    let state = stamps(listing.ignore_files.iter().map(|each| each.stamp).chain(git_stamps));
    let kept = graph.meta(TRACKED_IGNORED)?.unwrap_or_default();
    let paths = match state.as_ref().and_then(|state| kept.strip_prefix(state.as_slice())) {
        Some(paths) => paths.to_vec(),
        None => match git.tracked_but_ignored() {
            Ok(paths) => {
                if let Some(state) = state {
                    graph.set_meta_unless_busy(TRACKED_IGNORED, &[state, paths.clone()].concat());
                }
                paths
            }
            // Without git, its last answer is better than none.
            Err(_) => kept.get(STAMPS_BYTES..).unwrap_or_default().to_vec(),
        },
    };
    Ok(String::from_utf8_lossy(&paths).split_terminator('\0').filter_map(RepoPath::new).collect())
}

const STAMPS_BYTES: usize = 8;

/// A hash of them all. None if any is too recent to trust.
fn stamps(all: impl Iterator<Item = u64>) -> Option<Vec<u8>> {
    let bytes: Option<Vec<[u8; 8]>> =
        all.map(|stamp| (stamp != 0).then(|| stamp.to_le_bytes())).collect();
    Some(xxhash_rust::xxh3::xxh3_64(bytes?.as_flattened()).to_le_bytes().to_vec())
}

impl Listed {
    pub fn matches(&self, file: Option<&FileRecord>) -> bool {
        file.is_some_and(|file| self.stamp != 0 && file.stamp == self.stamp)
    }
}

impl Listing {
    pub fn is_indexed(&self, files: &Files, graph: &Graph) -> Result<bool> {
        let same_sources =
            self.sources.len() == files.iter().len()
                && self.sources.iter().zip(files.iter()).all(|(listed, (path, file))| {
                    listed.path == *path && listed.matches(Some(file))
                });
        Ok(same_sources
            && self.manifest_stamps().is_some()
            && self.manifest_stamps() == graph.meta(MANIFEST_STAMPS)?)
    }

    /// The files at or under `folder`.
    pub fn within(&self, folder: &RepoPath) -> &[RepoPath] {
        let prefix = if folder.is_root() { String::new() } else { format!("{}/", folder.as_str()) };
        let rest = &self.all[self.all.partition_point(|path| path.as_str() < prefix.as_str())..];
        &rest[..rest.partition_point(|path| path.as_str().starts_with(&prefix))]
    }

    pub fn read_manifests(&self, root: &Path) -> Vec<Manifest> {
        let read = |Listed { path, .. }: &Listed| {
            let text = source::decode(&source::read(&root.join(path.as_str())).ok()?, None).ok()?;
            Some(Manifest { path: path.to_string(), text: text.as_str().to_owned() })
        };
        self.manifests.iter().filter_map(read).collect()
    }

    pub(super) fn has_source(&self, path: &RepoPath) -> bool {
        self.sources.binary_search_by(|listed| listed.path.cmp(path)).is_ok()
    }

    pub(super) fn manifest_stamps(&self) -> Option<Vec<u8>> {
        let path_hash = |each: &Listed| xxhash_rust::xxh3::xxh3_64(each.path.as_str().as_bytes());
        stamps(self.manifests.iter().flat_map(|each| [path_hash(each), each.stamp]))
    }

    fn add(&mut self, path: RepoPath, stamp: u64, languages: &Languages) {
        let listed = || Listed { path: path.clone(), stamp };
        self.sources.extend(languages.for_path(path.as_str()).map(|_| listed()));
        self.manifests.extend(languages.is_manifest(path.as_str()).then(listed));
        self.ignore_files.extend(is_ignore_file(&path).then(listed));
        self.all.push(path);
    }

    fn sort(&mut self) {
        for list in [&mut self.sources, &mut self.manifests, &mut self.ignore_files] {
            list.sort_by(|left, right| left.path.cmp(&right.path));
            list.dedup_by(|left, right| left.path == right.path);
        }
        for list in [&mut self.all, &mut self.nested] {
            list.sort();
            list.dedup();
        }
        self.warnings.sort();
    }
}
