//! The workspace's files, and a quick way to tell that the list still holds.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shadowgraph_graph::{FileRecord, Graph};
use shadowgraph_languages::{Language, Languages, Manifest};
use shadowgraph_notes::RepoPath;

use super::files::Files;
use super::unmarked::Verdicts;
use crate::Result;
use crate::base::spelling::Spellings;
use crate::base::{source, stamp};
use crate::project::shadow_folder::SHADOW;

pub const MANIFEST_STAMPS: &str = "manifest stamps";

/// Each list is sorted by path.
#[derive(Default, Serialize, Deserialize)]
pub struct Listing {
    /// Files of every type.
    pub all: Vec<RepoPath>,
    pub(super) sources: Vec<Listed>,
    manifests: Vec<Listed>,
    /// The files whose text alone can say whether they are sources.
    pub(super) unmarked: Vec<RepoPath>,
    #[serde(skip)]
    pub(super) verdicts: Verdicts,
    /// Folders that have a `.shadow/` of their own.
    pub nested: Vec<RepoPath>,
    /// The tracked files that a sparse checkout keeps off the disk, those of `.shadow/` included.
    pub outside_cone: Vec<RepoPath>,
    /// The tracked files in folders of installed packages, which are not indexed.
    pub left_out: Vec<RepoPath>,
    pub submodules: Vec<RepoPath>,
    pub(super) ignores_case: bool,
    #[serde(skip)]
    spellings: OnceLock<Spellings>,
    /// About what could not be listed.
    pub warnings: Vec<String>,
    /// The folders and ignore files. While these and `rules` are unchanged, so is the list.
    pub(super) witnesses: Vec<Listed>,
    /// The files that git's settings come from.
    pub(super) settings_files: Vec<PathBuf>,
    /// A stamp of the settings, and of git's files, that decide what is listed.
    pub(super) rules: u64,
    /// A stamp of the project's own extensions. When they change, an untouched file may too.
    pub(super) extensions: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Listed {
    pub path: RepoPath,
    pub stamp: u64,
}

impl Listed {
    pub fn matches(&self, file: Option<&FileRecord>) -> bool {
        file.is_some_and(|file| stamp::same(file.stamp, self.stamp))
    }
}

impl Listing {
    pub fn is_indexed(&self, files: &Files, graph: &Graph) -> Result<bool> {
        let same_sources =
            self.sources.len() == files.iter().len()
                && self.sources.iter().zip(files.iter()).all(|(listed, (path, file))| {
                    listed.path == *path && listed.matches(Some(file))
                });
        Ok(same_sources && self.has_indexed_manifests(graph)?)
    }

    /// Those of the files that may have changed since they were indexed.
    pub fn outdated<'f>(&self, files: &'f Files) -> Vec<&'f FileRecord> {
        let record =
            |each: &Listed| files.at(each.path.as_str()).filter(|&it| !each.matches(Some(it)));
        self.sources.iter().filter_map(record).collect()
    }

    /// The files at or under `folder`.
    pub fn within(&self, folder: &RepoPath) -> &[RepoPath] {
        under(&self.all, folder)
    }

    /// Whether a sparse checkout keeps this file, or some of this folder, off the disk.
    pub fn is_outside_cone(&self, path: &RepoPath) -> bool {
        self.outside_cone.binary_search(path).is_ok() || !under(&self.outside_cone, path).is_empty()
    }

    /// The `.shadow` folders, here or below, whose notes or settings a sparse checkout leaves out.
    pub fn shadows_outside_cone(&self) -> Vec<&str> {
        let mut folders = Vec::new();
        for path in &self.outside_cone {
            let (folder, name) = path.split();
            let owner =
                if name == "config.toml" { Some(folder) } else { folder.strip_suffix("/notes") };
            folders.extend(owner.filter(|owner| owner.rsplit('/').next() == Some(SHADOW)));
        }
        folders.dedup();
        folders
    }

    /// How the disk spells this file or folder, if that is another way.
    pub fn other_spelling(&self, path: &RepoPath) -> Option<&RepoPath> {
        let has_only_one = path.as_str().is_ascii() && !self.ignores_case;
        if has_only_one || self.has(path) || !self.within(path).is_empty() {
            return None;
        }
        self.spellings.get_or_init(|| Spellings::new(&self.all, self.ignores_case)).find(path)
    }

    /// The path as this disk spells it.
    pub fn spelt(&self, path: &RepoPath) -> RepoPath {
        self.other_spelling(path).unwrap_or(path).clone()
    }

    /// Whether it is listed, or else comes with every clone though it is not indexed.
    pub fn is_shared(&self, path: &RepoPath) -> bool {
        self.has(path) || self.left_out.binary_search(path).is_ok()
    }

    pub fn has(&self, path: &RepoPath) -> bool {
        self.all.binary_search(path).is_ok()
    }

    /// Those that can be read, and a stamp for as long as reading them again would give the same.
    pub fn read_manifests(&self, root: &Path) -> (Vec<Manifest>, u64) {
        let (mut manifests, mut all) = (Vec::new(), self.manifest_stamp());
        for Listed { path, .. } in &self.manifests {
            let bytes = source::read(&root.join(path.as_str()));
            match bytes.and_then(|bytes| source::decode_lossy(&bytes, None)) {
                Ok(text) => manifests
                    .push(Manifest { path: path.to_string(), text: text.as_str().to_owned() }),
                Err(skip) if skip.may_pass => all = stamp::UNSETTLED,
                Err(_) => {}
            }
        }
        (manifests, all)
    }

    /// Of which files there are, and of what the sources hold that are not set aside.
    pub fn stamp_apart_from(&self, is_set_aside: impl Fn(&RepoPath) -> bool) -> u64 {
        let paths = self.all.iter().chain(&self.nested).map(|path| stamp::of_text(path.as_str()));
        let sources = self.sources.iter().filter(|each| !is_set_aside(&each.path));
        stamp::combine(paths.chain(sources.map(|each| each.stamp)))
    }

    fn manifest_stamp(&self) -> u64 {
        let manifests = self.manifests.iter();
        stamp::combine(manifests.flat_map(|each| [stamp::of_text(each.path.as_str()), each.stamp]))
    }

    fn has_indexed_manifests(&self, graph: &Graph) -> Result<bool> {
        let indexed = graph.meta(MANIFEST_STAMPS)?.and_then(|bytes| bytes.try_into().ok());
        Ok(indexed.is_some_and(|it| stamp::same(u64::from_le_bytes(it), self.manifest_stamp())))
    }

    /// Whether a later scan could use it.
    pub(super) fn is_settled(&self) -> bool {
        let stamps = self.witnesses.iter().map(|each| each.stamp);
        stamps.chain([self.rules]).all(|each| each != stamp::UNSETTLED)
    }

    /// Whether no file has come or gone since it was made.
    pub(super) fn still_holds(&self, root: &Path, rules: u64) -> bool {
        let now = SystemTime::now();
        let is_unchanged =
            |each: &Listed| stamp::same(each.stamp, stamp::at(&root.join(each.path.as_str()), now));
        stamp::same(self.rules, rules)
            && self.witnesses.par_iter().with_min_len(stamp::PER_TASK).all(is_unchanged)
    }

    /// Takes the stamps that the sources and manifests have now.
    pub fn stamp_files(&mut self, root: &Path) {
        let files = self.sources.par_iter_mut().chain(&mut self.manifests);
        files.with_min_len(stamp::PER_TASK).for_each(|each| {
            let file = root.join(each.path.as_str()).symlink_metadata();
            let of_file = file.map_or(stamp::UNSETTLED, |file| stamp::of(&file));
            each.stamp = stamp::combine([of_file, self.extensions]);
        });
    }

    /// Puts the lists in order, and picks the sources and manifests out of `all`.
    pub(super) fn finish(&mut self, languages: &Languages) {
        for list in [&mut self.all, &mut self.nested, &mut self.outside_cone, &mut self.left_out] {
            list.sort_unstable();
            list.dedup();
        }
        self.warnings.sort();
        let pick = |test: &dyn Fn(&str) -> bool| {
            let picked = self.all.iter().filter(|path| test(path.as_str()));
            picked.map(|path| Listed { path: path.clone(), stamp: stamp::UNSETTLED }).collect()
        };
        self.sources = pick(&|path| languages.for_path(path).is_some());
        self.manifests = pick(&|path| languages.is_manifest(path));
        let unmarked = self.all.iter().filter(|path| languages.needs_text(path.as_str()));
        self.unmarked = unmarked.cloned().collect();
    }

    /// Lists a source file that is not on the disk, until `forget` is called with it.
    pub fn suppose(&mut self, path: &RepoPath) {
        self.all.insert(self.all.partition_point(|each| each < path), path.clone());
        let listed = Listed { path: path.clone(), stamp: stamp::UNSETTLED };
        self.sources.insert(self.sources.partition_point(|each| each.path < *path), listed);
    }

    pub fn forget(&mut self, path: &RepoPath) {
        self.all.retain(|each| each != path);
        self.sources.retain(|each| each.path != *path);
        self.spellings.take();
    }

    /// That of one of the sources.
    pub(super) fn language<'l>(
        &self,
        path: &RepoPath,
        languages: &'l Languages,
    ) -> Option<&'l Language> {
        let recognized = || languages.named(self.verdicts.get(path)?.language.as_ref()?);
        languages.for_path(path.as_str()).or_else(recognized)
    }
}

fn under<'p>(sorted: &'p [RepoPath], folder: &RepoPath) -> &'p [RepoPath] {
    let prefix = if folder.is_root() { String::new() } else { format!("{}/", folder.as_str()) };
    let rest = &sorted[sorted.partition_point(|path| path.as_str() < prefix.as_str())..];
    &rest[..rest.partition_point(|path| path.as_str().starts_with(&prefix))]
}
