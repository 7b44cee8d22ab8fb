//! Files and folders as things that anchors can be on. What is computed here is stored in notes.

use std::cell::RefCell;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::matching::{Candidate, Sort};
use shadowgraph_notes::{Digest, Place, RepoPath};
use shadowgraph_syntax::text::{SourceText, stray_bytes};
use shadowgraph_syntax::{Fingerprint, Sketch, Watch};
use xxhash_rust::xxh3::xxh3_64;

use crate::source::{self, Skip};
use crate::view::View;
use crate::{Result, stamp};

/// A file's text, whatever its line ends; or its bytes if it is neither UTF-8 nor UTF-16.
pub const TEXT_SCHEME: &str = "text1";
/// The paths of the files in a folder.
pub const FOLDER_SCHEME: &str = "dir1";

/// Those of the files that have been read, each with its stamp then.
#[derive(Default)]
pub(crate) struct Summaries(RefCell<FxHashMap<RepoPath, (u64, Summary)>>);

type Summary = (Digest, Sketch);

impl View<'_> {
    /// A folder exists while it has files that git would keep, and not just their leftovers.
    pub fn is_folder(&self, path: &RepoPath) -> bool {
        self.listing.as_ref().map_or_else(
            || self.root.join(path.as_str()).is_dir(),
            |listing| !listing.within(path).is_empty(),
        )
    }

    pub(super) fn sort_of(&self, place: &Place) -> Sort {
        match place {
            Place::Symbol(path, _) => Sort::Symbol(self.family(path).unwrap_or_default()),
            Place::File(path) => self.sort_of_file(path),
            Place::Folder(_) => Sort::Folder,
        }
    }

    fn sort_of_file(&self, path: &RepoPath) -> Sort {
        let extension = path.split().1.rsplit_once('.').map_or("", |(_, extension)| extension);
        let extension = if extension == "yaml" { "yml" } else { extension };
        Sort::File(xxh3_64(self.family(path).unwrap_or(extension).as_bytes()))
    }

    fn family(&self, path: &RepoPath) -> Option<&'static str> {
        Some(self.language(path)?.definition.family)
    }

    /// The files and folders that are of the sort of any of these.
    pub(super) fn path_candidates(&self, places: &[&Place]) -> Result<Vec<Candidate>> {
        let all = self.listing.as_ref().map_or(&[][..], |listing| &listing.all);
        let sorts: FxHashSet<Sort> = places.iter().map(|place| self.sort_of(place)).collect();
        let is_sought =
            |path: &&RepoPath| !sorts.is_empty() && sorts.contains(&self.sort_of_file(path));
        let files = all.iter().filter(is_sought).collect();
        let mut candidates = self.file_candidates(files)?;
        if sorts.contains(&Sort::Folder) {
            let mut folders: Vec<RepoPath> = all
                .iter()
                .flat_map(|path| std::iter::successors(path.parent(), RepoPath::parent))
                .collect();
            folders.sort();
            folders.dedup();
            candidates.extend(
                folders
                    .iter()
                    .filter(|folder| !folder.is_root())
                    .map(|folder| self.folder_candidate(folder)),
            );
        }
        Ok(candidates)
    }

    /// For those of the files that can be read, as they are on disk.
    pub(super) fn file_candidates(&self, files: Vec<&RepoPath>) -> Result<Vec<Candidate>> {
        let (root, mut known) = (&self.root, self.summaries.0.take());
        let summary = |path: &&RepoPath| {
            let absolute = root.join(path.as_str());
            let now = stamp::of(&absolute.symlink_metadata().ok()?);
            let kept = known.get(*path).copied().filter(|(then, _)| stamp::same(*then, now));
            kept.or_else(|| Some((now, summarize(&source::read(&absolute).ok()?))))
        };
        let summaries: Vec<_> = files.par_iter().map(summary).collect();
        let mut candidates = Vec::new();
        for (path, found) in files.into_iter().zip(summaries) {
            let Some((stamp, summary)) = found else { continue };
            known.insert(path.clone(), (stamp, summary));
            candidates.push(self.file_candidate(path, summary)?);
        }
        self.summaries.0.replace(known);
        Ok(candidates)
    }

    /// Watching all of a source file means its tokens, so that formatting is no change there either.
    pub(super) fn file_candidate(
        &self,
        path: &RepoPath,
        (digest, sketch): Summary,
    ) -> Result<Candidate> {
        let tokens = self
            .table(path)?
            .and_then(|table| Some(table.symbols.first()?.watched(Watch::All).into()));
        let place = Place::File(path.clone());
        let sort = self.sort_of(&place);
        Ok(Candidate::new(place, [digest, tokens.unwrap_or(digest)], sketch, sort))
    }

    pub(super) fn folder_candidate(&self, folder: &RepoPath) -> Candidate {
        let files = self.listing.as_ref().map_or(&[][..], |listing| listing.within(folder));
        let names: Vec<&str> =
            files.iter().map(|path| &path.as_str()[folder.as_str().len()..]).collect();
        let digest = Fingerprint::of(names.concat().as_bytes()).into();
        let place = Place::Folder(folder.clone());
        let sort = self.sort_of(&place);
        Candidate::new(
            place,
            [digest; 2],
            Sketch::of_set(names.iter().map(|name| name.as_bytes())),
            sort,
        )
    }

    pub(super) fn file_summary(&self, path: &RepoPath) -> std::result::Result<Summary, Skip> {
        let Some(text) = self.buffer(path) else { return Ok(summarize(&self.bytes(path)?)) };
        if !text.as_str().contains(stray_bytes::is_stand_in) {
            return Ok(summarize(text.as_str().as_bytes()));
        }
        let is_the_same =
            |bytes: &Vec<u8>| SourceText::decode_lossy(bytes, false).as_ref() == Ok(text);
        let saved = self.bytes(path).ok().filter(is_the_same);
        Ok(summarize(&saved.unwrap_or_else(|| stray_bytes::encode(text.as_str()))))
    }

    /// The digest of a file that is not UTF-8 is of its bytes, which another checkout may have
    /// given other line ends.
    pub(super) fn has_text(
        &self,
        path: &RepoPath,
        digest: Digest,
    ) -> std::result::Result<bool, Skip> {
        if self.file_summary(path)?.0 == digest {
            return Ok(true);
        }
        let text = self.text(path).ok();
        let Some(text) = text.filter(|it| it.as_str().contains(stray_bytes::is_stand_in)) else {
            return Ok(false);
        };
        let saved_with = |line_end| stray_bytes::encode(&text.as_str().replace('\n', line_end));
        Ok(["\n", "\r\n"].into_iter().any(|line_end| text_digest(&saved_with(line_end)) == digest))
    }
}

pub(crate) fn text_digest(bytes: &[u8]) -> Digest {
    summarize(bytes).0
}

fn summarize(bytes: &[u8]) -> Summary {
    let text = SourceText::decode(bytes, false).ok();
    let content = text.as_ref().map_or(bytes, |text| text.as_str().trim_end().as_bytes());
    let words = content
        .split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    (Fingerprint::of(content).into(), Sketch::of_words(words))
}
