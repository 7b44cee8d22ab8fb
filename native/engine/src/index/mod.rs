//! Keeps the graph in step with the disk: scan, extract what changed, resolve what that affects.

mod examining;
mod files;
mod linking;
mod listing;
mod pipeline;
mod resolving;
mod scan;
mod unmarked;

use std::path::Path;
use std::sync::Mutex;

use jiff::Timestamp;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{FileRecord, Generation, Graph};
use shadowgraph_languages::Languages;
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{FileId, Key};
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::text::SourceText;
use tracing::debug;
use xxhash_rust::xxh3::xxh3_64;

use self::examining::{Examined, Suspect, examine};
use self::listing::MANIFEST_STAMPS;
use self::resolving::BULK_FILES;
use crate::Result;
use crate::api::{Phase, Progress};
use crate::base::locks::locked;
use crate::base::{source, time};
use crate::project::ProgressHandler;
pub use files::Files;
pub use listing::Listing;
pub use resolving::{Replacement, Resolving};
pub use scan::Scanner;

/// How much of a first index an interruption can lose.
pub const FILES_PER_COMMIT: u32 = 2000;

const UPDATED: &str = "updated";

const MANIFEST_CONTENT: &str = "manifest content";

pub struct Indexer<'w> {
    pub root: &'w Path,
    pub languages: &'w Languages,
    pub progress: Option<&'w ProgressHandler>,
    pub extent: Extent,
    /// Texts to take in place of what those files hold.
    pub supposed: &'w Texts,
}

pub type Texts = FxHashMap<RepoPath, SourceText>;

/// What is indexed.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Changes,
    Everything,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Commits {
    Once,
    /// For a first index, which nobody reads until it is finished.
    AsItGoes,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome {
    pub parsed: u32,
    pub removed: u32,
}

impl Indexer<'_> {
    /// Readers see all of it or nothing. `files` are those of generation `known`, and on success those of the
    /// generation that is returned.
    pub fn update(
        &self,
        graph: &mut Graph,
        listing: &Listing,
        (files, known): (&mut Files, Option<Generation>),
    ) -> Result<(Outcome, Generation)> {
        let mut transaction = || {
            let mut generation = graph.begin(true)?;
            if known != Some(generation) {
                *files = Files::new(graph.files()?);
            }
            let is_first = files.iter().len() == 0 || graph.is_unfinished()?;
            if self.extent == Extent::Everything {
                graph.verify()?;
                graph.clear()?;
                *files = Files::default();
            }
            if files.iter().len() == 0 {
                graph.start_first_index()?;
                generation = graph.advance(generation)?;
            }
            let commits = if is_first { Commits::AsItGoes } else { Commits::Once };
            let outcome = self.apply(graph, listing, files, commits)?;
            graph.finish_first_index()?;
            let generation = graph.advance(generation)?;
            graph.commit()?;
            Ok((outcome, generation))
        };
        let result = transaction();
        graph.rollback();
        result
    }

    /// Within the transaction that is open.
    pub fn apply(
        &self,
        graph: &mut Graph,
        listing: &Listing,
        files: &mut Files,
        commits: Commits,
    ) -> Result<Outcome> {
        let mut changed_keys: FxHashSet<Key> = FxHashSet::default();
        let mut removed = 0;
        let mut listed = listing.sources.iter().map(|each| &each.path).peekable();
        for (path, file) in files.iter() {
            while listed.next_if(|&each| each < path).is_some() {}
            if listed.peek() != Some(&path) {
                changed_keys.extend(graph.remove_file(file.id)?);
                changed_keys.extend([Key::existence(path.as_str()), Key::interface(path.as_str())]);
                removed += 1;
            }
        }
        let (manifests, manifest_stamp) = listing.read_manifests(self.root);
        let content = manifests
            .iter()
            .fold(0, |hash, each| {
                xxh3_64(format!("{hash}\0{}\0{}", each.path, each.text).as_bytes())
            })
            .to_le_bytes();
        let rules_changed = graph.meta(MANIFEST_CONTENT)?.as_deref() != Some(&content);
        graph.set_meta(MANIFEST_CONTENT, &content)?;
        graph.set_meta(MANIFEST_STAMPS, &manifest_stamp.to_le_bytes())?;

        let mut resolving = Resolving::new(self.languages, manifests);
        let suspects = self.suspects(listing, files);
        let resolved_before = graph.is_unfinished()?.then(|| graph.resolved_files()).transpose()?;
        let is_fresh = resolved_before.as_ref().is_some_and(FxHashSet::is_empty);
        let shared = Mutex::new(graph);
        debug!(files = suspects.len(), "examining");
        // What an edit outdates is only known at the end, and must be committed with it.
        let parsing_commits = if is_fresh { commits } else { Commits::Once };
        let mut tick = self.ticker(Phase::Parsing, suspects.len(), parsing_commits);
        let work = |suspect| {
            let mut examined = examine(self, suspect, &resolving)?;
            // Those of many files would take the memory of the whole workspace.
            examined.facts.take_if(|_| suspects.len() >= BULK_FILES);
            Ok(examined)
        };
        let (mut parsed, mut records, mut supplied) = (0, Vec::new(), Vec::new());
        let mut affected: FxHashSet<FileId> = FxHashSet::default();
        let store = |examined: Examined| {
            let (graph, id) = (locked(&shared), examined.record.id);
            let keys = examined.store(&graph)?;
            changed_keys.extend(keys.into_iter().filter(|_| !is_fresh));
            parsed += u32::from(examined.contents.is_some());
            affected.extend(examined.has_changed.then_some(id));
            supplied.extend(examined.facts.map(|facts| (id, facts)));
            records.push(examined.record);
            tick(&graph)
        };
        let (examined, preloaded) = rayon::join(
            || pipeline::run(&suspects, work, store),
            || {
                if removed == 0 {
                    self.preload(&suspects, files, &resolving, &shared)
                } else {
                    Ok(Vec::new())
                }
            },
        );
        examined?;
        preloaded?.into_iter().chain(supplied).for_each(|(id, facts)| resolving.supply(id, facts));

        let mut has_other_files = removed > 0;
        for record in records {
            match files.get_mut(record.id) {
                Some(known) => *known = record,
                None => has_other_files = true,
            }
        }
        if has_other_files {
            *files = Files::new(locked(&shared).files()?);
        }
        if rules_changed || removed > 0 || !affected.is_empty() {
            locked(&shared).set_meta(UPDATED, time::now().to_string().as_bytes())?;
        }
        if rules_changed {
            resolving.renew_provided_keys(files, &shared, &affected)?;
        }
        if !changed_keys.is_empty() {
            affected.extend(locked(&shared).files_consulting(&changed_keys)?);
        }
        let is_left = |file| resolved_before.as_ref().is_some_and(|done| !done.contains(file));
        let indexed = files.iter().map(|(_, file)| file).filter(|file| file.skipped.is_none());
        let is_due = |file| rules_changed || affected.contains(file) || is_left(file);
        let due: Vec<FileId> =
            indexed.map(|file| &file.id).filter(|id| is_due(*id)).copied().collect();
        if commits == Commits::AsItGoes && !is_fresh {
            due.iter().try_for_each(|&file| locked(&shared).mark_unresolved(file))?;
        }
        debug!(files = due.len(), "resolving");
        let (mut tick, mut summaries) =
            (self.ticker(Phase::Resolving, due.len(), commits), Vec::new());
        resolving.run_in_parallel(files, &shared, &due, |file, resolution| {
            let graph = locked(&shared);
            graph.put_resolution(file, &resolution)?;
            summaries.push((file, (resolution.package, resolution.is_abandoned)));
            tick(&graph)
        })?;
        resolving.discard();
        for (id, summary) in summaries {
            if let Some(file) = files.get_mut(id) {
                (file.package, file.unresolved) = summary;
            }
        }
        linking::relink(&locked(&shared), files)?;
        Ok(Outcome { parsed, removed })
    }

    fn suspects<'s>(&'s self, listing: &'s Listing, before: &'s Files) -> Vec<Suspect<'s>> {
        let mut next_id = before.spare_id().0;
        let mut suspects = Vec::new();
        for listed in &listing.sources {
            let before = before.at(listed.path.as_str());
            if (!listed.matches(before) || self.supposed.contains_key(&listed.path))
                && let Some(language) = listing.language(&listed.path, self.languages)
            {
                let id = before.map_or(FileId(next_id), |file| file.id);
                next_id += u32::from(before.is_none());
                suspects.push(Suspect { id, listed, language, before });
            }
        }
        suspects
    }

    /// While one edited file is parsed, another core can get ready what it needed last time.
    fn preload(
        &self,
        suspects: &[Suspect],
        files: &Files,
        resolving: &Resolving,
        graph: &Mutex<&mut Graph>,
    ) -> Result<Vec<(FileId, Facts)>> {
        let [Suspect { id, language, before: Some(before), listed }] = suspects else {
            return Ok(Vec::new());
        };
        let bytes = source::read(&self.root.join(listed.path.as_str()));
        if bytes.map_or(true, |bytes| xxh3_64(&bytes) == before.content) {
            return Ok(Vec::new());
        }
        resolving.language(language)?;
        let keys: FxHashSet<Key> = locked(graph).consulted_by(*id)?.into_iter().collect();
        let is_needed = |file: &&FileRecord| {
            file.id != *id && file.skipped.is_none() && keys.contains(&Key::interface(&file.path))
        };
        let load = |file: &FileRecord| {
            let encoded = locked(graph).encoded_facts(file.id)?;
            Ok((file.id, Graph::decode_facts(&encoded)?))
        };
        let needed: Vec<_> = files.iter().map(|(_, file)| file).filter(is_needed).collect();
        needed.into_par_iter().map(load).collect()
    }

    /// Returns what to call after each file.
    fn ticker(
        &self,
        phase: Phase,
        total: usize,
        commits: Commits,
    ) -> impl FnMut(&Graph) -> Result<()> + Send + use<> {
        let (mut done, total, progress) = (0, total as u32, self.progress.cloned());
        move |graph| {
            done += 1;
            if commits == Commits::AsItGoes && done % FILES_PER_COMMIT == 0 {
                graph.keep_progress()?;
            }
            if let Some(report) =
                progress.as_ref().filter(|_| done == total || done % total.div_ceil(100) == 0)
            {
                report(Progress { phase, done, total });
            }
            Ok(())
        }
    }
}

/// When the graph's content last changed.
pub fn last_updated(graph: &Graph) -> Result<Option<Timestamp>> {
    Ok(graph.meta(UPDATED)?.and_then(|time| String::from_utf8(time).ok()?.parse().ok()))
}
