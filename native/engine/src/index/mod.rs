//! Keeps the graph in step with the disk: scan, extract what changed, resolve what that affects.

mod files;
mod linking;
mod listing;
mod resolving;
mod scan;
mod unmarked;

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use jiff::Timestamp;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{Contents, FileRecord, Generation, Graph};
use shadowgraph_languages::{Language, Languages};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{FileId, Key};
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::text::SourceText;
use tracing::debug;
use xxhash_rust::xxh3::xxh3_64;

use self::listing::{Listed, MANIFEST_STAMPS};
use self::resolving::BULK_FILES;
use crate::Result;
use crate::api::{Phase, Progress};
use crate::base::locks::locked;
use crate::base::{source, stamp, time};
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

/// A file whose stamp is not the recorded one.
struct Suspect<'s> {
    id: FileId,
    listed: &'s Listed,
    language: &'s Language,
    before: Option<&'s FileRecord>,
}

/// What became of a suspect.
struct Examined {
    record: FileRecord,
    /// False if only its stamp changed.
    has_changed: bool,
    was_parsed: bool,
    facts: Option<Box<Facts>>,
    /// The questions that other files may now get a different answer to.
    changed_keys: Vec<Key>,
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
        let tick = self.ticker(Phase::Parsing, suspects.len(), parsing_commits, &shared);
        let examine = |suspect| {
            let mut examined = self.examine(suspect, &resolving, &shared)?;
            // These would take the memory of the whole workspace.
            examined.facts.take_if(|_| suspects.len() >= BULK_FILES);
            if is_fresh {
                examined.changed_keys = Vec::new();
            }
            tick().map(|()| examined)
        };
        let (examined, preloaded) = rayon::join(
            || suspects.iter().par_bridge().map(examine).collect::<Result<Vec<_>>>(),
            || {
                if removed == 0 {
                    self.preload(&suspects, files, &resolving, &shared)
                } else {
                    Ok(Vec::new())
                }
            },
        );
        let examined = examined?;
        preloaded?.into_iter().for_each(|(id, facts)| resolving.supply(id, facts));
        let parsed = examined.iter().filter(|file| file.was_parsed).count() as u32;

        let mut has_other_files = removed > 0;
        let mut affected: FxHashSet<FileId> = FxHashSet::default();
        for Examined { record, has_changed, facts, changed_keys: keys, .. } in examined {
            changed_keys.extend(keys);
            affected.extend(has_changed.then_some(record.id));
            facts.into_iter().for_each(|facts| resolving.supply(record.id, *facts));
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
        let tick = self.ticker(Phase::Resolving, due.len(), commits, &shared);
        let summaries = resolving.run_in_parallel(files, &shared, &due, |file, resolution| {
            locked(&shared).put_resolution(file, &resolution)?;
            tick().map(|()| (file, (resolution.package, resolution.is_abandoned)))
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

    /// Reads the file, and stores what it holds now.
    fn examine(
        &self,
        suspect: &Suspect,
        resolving: &Resolving,
        graph: &Mutex<&mut Graph>,
    ) -> Result<Examined> {
        let Suspect { id, listed: Listed { path, stamp }, language, before } = *suspect;
        let (supposed, path) = (self.supposed.get(path), path.as_str());
        let bytes = match supposed {
            Some(text) => Ok(text.as_str().into()),
            None => source::read(&self.root.join(path)),
        };
        let may_pass = bytes.as_ref().is_err_and(|skip| skip.may_pass);
        let stamp = if may_pass { stamp::UNSETTLED } else { *stamp };
        let content = bytes.as_ref().map_or(0, |bytes| xxh3_64(bytes));
        let in_same_language = before.filter(|before| before.language == language.definition.name);
        if let Some(before) = in_same_language.filter(|before| before.content == content) {
            let record = FileRecord { stamp, ..before.clone() };
            locked(graph).put_file(&record)?;
            return Ok(Examined {
                record,
                has_changed: false,
                was_parsed: false,
                facts: None,
                changed_keys: Vec::new(),
            });
        }
        let saved = || bytes.and_then(|bytes| source::decode(&bytes, Some(language)));
        let text = supposed.cloned().map_or_else(saved, Ok);
        let extraction = match &text {
            Ok(text) => source::extract(language, path, text)?,
            Err(skip) => Err(skip.clone()),
        };
        let record = FileRecord {
            id,
            path: path.to_owned(),
            language: language.definition.name.to_owned(),
            package: String::new(),
            unresolved: false,
            routes: 0,
            stamp,
            content,
            interface: extraction.as_ref().map_or(0, |found| found.facts.interface),
            lines: text.as_ref().map_or(0, |text| text.as_str().lines().count() as u32),
            generated: text.as_ref().is_ok_and(source::has_generated_header),
            skipped: extraction.as_ref().err().map(|skip| skip.reason.clone()),
            problem_line: extraction
                .as_ref()
                .map_or_else(|skip| skip.line, |found| found.first_error.map(|at| at.line)),
        };
        let (contents, facts) = match extraction {
            Ok(found) => {
                let provides = resolving.provided_keys(language, path, &found.facts)?;
                let contents = Contents::new(&found.symbols, &found.facts, provides)?;
                (Some(contents), Some(Box::new(found.facts)))
            }
            Err(_) => (None, None),
        };
        let graph = locked(graph);
        graph.put_file(&record)?;
        let mut changed_keys = graph.put_contents(id, contents.as_ref())?;
        if in_same_language.is_none_or(|before| before.interface != record.interface) {
            changed_keys.push(Key::interface(path));
        }
        if before.is_some_and(|before| before.skipped.is_none()) != record.skipped.is_none() {
            changed_keys.push(Key::existence(path));
        }
        Ok(Examined { record, has_changed: true, was_parsed: facts.is_some(), facts, changed_keys })
    }

    /// Returns what to call after each file.
    fn ticker(
        &self,
        phase: Phase,
        total: usize,
        commits: Commits,
        graph: &Mutex<&mut Graph>,
    ) -> impl Fn() -> Result<()> + Sync {
        let (done, total) = (AtomicU32::new(0), total as u32);
        let progress = self.progress.cloned();
        move || {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            if commits == Commits::AsItGoes && done % FILES_PER_COMMIT == 0 {
                locked(graph).keep_progress()?;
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
