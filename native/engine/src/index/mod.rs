//! Keeps the graph in step with the disk: scan, extract what changed, resolve what that affects.

mod files;
mod resolving;
mod scan;

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use files::Files;
use jiff::Timestamp;
use rayon::prelude::*;
pub use resolving::{Replacement, Resolving};
use rustc_hash::FxHashSet;
pub use scan::{Listing, scan};
use shadowgraph_graph::{Contents, FileRecord, Graph};
use shadowgraph_languages::{Language, Languages};
use shadowgraph_resolve::{FileId, Key};
use shadowgraph_syntax::facts::Facts;
use xxhash_rust::xxh3::xxh3_64;

use self::scan::Listed;
use crate::api::{Phase, Progress};
use crate::workspace::ProgressHandler;
use crate::{Result, source, time};

const UPDATED: &str = "updated";
const MANIFEST_STAMPS: &str = "manifest stamps";
const MANIFEST_CONTENT: &str = "manifest content";

pub struct Indexer<'w> {
    pub root: &'w Path,
    pub languages: &'w Languages,
    pub progress: Option<&'w ProgressHandler>,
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

/// A file whose content did change.
struct Reindexed {
    id: FileId,
    facts: Option<Facts>,
    /// The questions that other files may now get a different answer to.
    changed_keys: Vec<Key>,
}

impl Indexer<'_> {
    /// All or nothing.
    pub fn update(&self, graph: &mut Graph, listing: &Listing) -> Result<Outcome> {
        graph.begin(true)?;
        let outcome =
            self.apply(graph, listing).and_then(|outcome| Ok(graph.commit().map(|()| outcome)?));
        graph.rollback();
        outcome
    }

    fn apply(&self, graph: &mut Graph, listing: &Listing) -> Result<Outcome> {
        let before = Files::new(graph.files()?);
        let mut changed_keys: FxHashSet<Key> = FxHashSet::default();
        let mut removed = 0;
        for (path, file) in before.iter().filter(|(path, _)| !listing.has_source(path)) {
            changed_keys.extend(graph.remove_file(file.id)?);
            changed_keys.extend([Key::existence(path.as_str()), Key::interface(path.as_str())]);
            removed += 1;
        }
        let manifests = listing.read_manifests(self.root);
        let content = manifests
            .iter()
            .fold(0, |hash, each| {
                xxh3_64(format!("{hash}\0{}\0{}", each.path, each.text).as_bytes())
            })
            .to_le_bytes();
        let rules_changed = graph.meta(MANIFEST_CONTENT)?.as_deref() != Some(&content);
        graph.set_meta(MANIFEST_CONTENT, &content)?;
        graph.set_meta(MANIFEST_STAMPS, &listing.manifest_stamps().unwrap_or_default())?;

        let mut resolving = Resolving::new(self.languages, manifests);
        let suspects = self.suspects(listing, &before);
        let shared = Mutex::new(graph);
        let tick = self.ticker(Phase::Parsing, suspects.len());
        let examine = |suspect: &Suspect| {
            self.examine(suspect, &resolving, &shared).inspect(|_| tick()).transpose()
        };
        let reindexed: Vec<Reindexed> =
            suspects.par_iter().filter_map(examine).collect::<Result<_>>()?;
        let outcome = Outcome {
            parsed: reindexed.iter().filter(|file| file.facts.is_some()).count() as u32,
            removed,
        };

        if rules_changed || removed > 0 || !reindexed.is_empty() {
            locked(&shared).set_meta(UPDATED, time::now().to_string().as_bytes())?;
        }

        let files = Files::new(locked(&shared).files()?);
        let mut affected: FxHashSet<FileId> = FxHashSet::default();
        for Reindexed { id, facts, changed_keys: keys } in reindexed {
            changed_keys.extend(keys);
            affected.insert(id);
            facts.into_iter().for_each(|facts| resolving.supply(id, facts));
        }
        if !changed_keys.is_empty() {
            affected.extend(locked(&shared).files_consulting(&changed_keys)?);
        }
        let is_due = |file: &&FileRecord| {
            file.skipped.is_none() && (rules_changed || affected.contains(&file.id))
        };
        let due: Vec<FileId> =
            files.iter().map(|(_, file)| file).filter(is_due).map(|file| file.id).collect();
        let tick = self.ticker(Phase::Resolving, due.len());
        resolving.run_in_parallel(&files, &shared, &due, |file, resolution| {
            tick();
            Ok(locked(&shared).put_resolution(file, resolution)?)
        })?;
        Ok(outcome)
    }

    fn suspects<'s>(&'s self, listing: &'s Listing, before: &'s Files) -> Vec<Suspect<'s>> {
        let mut next_id = before.iter().map(|(_, file)| file.id.0 + 1).max().unwrap_or(1);
        let mut suspects = Vec::new();
        for listed in &listing.sources {
            let before = before.at(listed.path.as_str());
            if let Some(language) =
                self.languages.for_path(listed.path.as_str()).filter(|_| !listed.matches(before))
            {
                let id = before.map_or(FileId(next_id), |file| file.id);
                next_id += u32::from(before.is_none());
                suspects.push(Suspect { id, listed, language, before });
            }
        }
        suspects
    }

    /// Reads the file, and stores what it holds now. None if only its stamp changed.
    fn examine(
        &self,
        suspect: &Suspect,
        resolving: &Resolving,
        graph: &Mutex<&mut Graph>,
    ) -> Result<Option<Reindexed>> {
        let Suspect { id, listed: Listed { path, stamp }, language, before } = *suspect;
        let (path, stamp) = (path.as_str(), *stamp);
        let bytes = source::read(&self.root.join(path));
        let content = bytes.as_ref().map_or(0, |bytes| xxh3_64(bytes));
        if let Some(before) = before.filter(|before| before.content == content) {
            locked(graph).put_file(&FileRecord { stamp, ..before.clone() })?;
            return Ok(None);
        }
        let text = bytes.and_then(|bytes| source::decode(&bytes, Some(language)));
        let extraction = match &text {
            Ok(text) => source::extract(language, path, text)?,
            Err(skip) => Err(skip.clone()),
        };
        let record = FileRecord {
            id,
            path: path.to_owned(),
            language: language.definition.name.to_owned(),
            package: String::new(),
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
                (Some(Contents::new(found.symbols, &found.facts, provides)?), Some(found.facts))
            }
            Err(_) => (None, None),
        };
        let graph = locked(graph);
        graph.put_file(&record)?;
        let mut changed_keys = graph.put_contents(id, contents.as_ref())?;
        if before.is_none_or(|before| before.interface != record.interface) {
            changed_keys.push(Key::interface(path));
        }
        if before.is_some_and(|before| before.skipped.is_none()) != record.skipped.is_none() {
            changed_keys.push(Key::existence(path));
        }
        Ok(Some(Reindexed { id, facts, changed_keys }))
    }

    /// Returns what to call after each file.
    fn ticker(&self, phase: Phase, total: usize) -> impl Fn() + Sync {
        let (done, total) = (AtomicU32::new(0), total as u32);
        let progress = self.progress.cloned();
        move || {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            if let Some(report) =
                progress.as_ref().filter(|_| done == total || done % total.div_ceil(100) == 0)
            {
                report(Progress { phase, done, total });
            }
        }
    }
}

/// When the graph's content last changed.
pub fn last_updated(graph: &Graph) -> Result<Option<Timestamp>> {
    Ok(graph.meta(UPDATED)?.and_then(|time| String::from_utf8(time).ok()?.parse().ok()))
}

/// A panic on another thread ends the whole update, which is then rolled back.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
