//! Answers as if the unsaved code were saved, so that checks can see it. It is indexed in a
//! transaction that is then rolled back, so no other request or process ever sees it in the graph.

use std::mem::take;

use shadowgraph_notes::RepoPath;

use super::Workspace;
use crate::Result;
use crate::git;
use crate::index::{Commits, Extent, Files, Indexer, Texts};
use crate::notes::Notes;
use crate::project::shadow_folder::SHADOW;
use crate::view::View;
use crate::view::parts::is_left_out;

impl Workspace {
    /// Like `peek`, at about the cost of a save. Other processes cannot index meanwhile.
    pub(crate) fn supposing_saved<T>(
        &mut self,
        ask: impl Fn(&View, &Notes) -> Result<T>,
    ) -> Result<T> {
        let supposed = self.peek(worth_supposing)?;
        if supposed.is_empty() {
            return self.peek(ask);
        }
        let is_new = |path: &&RepoPath| self.known.listing.iter().all(|it| !it.has(path));
        let new_files = Vec::from_iter(supposed.keys().filter(is_new).cloned());
        if let Some(listing) = &mut self.known.listing {
            new_files.iter().for_each(|path| listing.suppose(path));
        }
        self.known.supposed = supposed;
        let real = (take(&mut self.notes.outcomes), take(&mut self.known.memos));
        let answer = self.ask_in_transaction(&ask);
        (self.notes.outcomes, self.known.memos) = real;
        (self.known.supposed, self.generation) = Default::default();
        if let Some(listing) = &mut self.known.listing {
            new_files.iter().for_each(|path| listing.forget(path));
        }
        // A cache that is damaged or full is got around there.
        answer.unwrap_or_else(|| self.peek(ask))
    }

    /// None if the texts could not be indexed.
    fn ask_in_transaction<T>(
        &mut self,
        ask: impl Fn(&View, &Notes) -> Result<T>,
    ) -> Option<Result<T>> {
        let Self { project, known, notes, cache, generation, .. } = self;
        let (cache, listing) = (cache.as_mut()?, known.listing.as_ref()?);
        let _lock = cache.lock(&project.shadow).ok()?;
        let indexer = Indexer {
            root: &project.root,
            languages: &project.languages,
            progress: None,
            extent: Extent::Changes,
            supposed: &known.supposed,
        };
        let mut index = || {
            if Some(cache.graph.begin(true)?) != *generation {
                known.files = Files::new(cache.graph.files()?);
            }
            indexer.apply(&mut cache.graph, listing, &mut known.files, Commits::Once)
        };
        let is_indexed = index().is_ok();
        cache.graph.forget_recent_links();
        let answer = is_indexed.then(|| ask(&View::new(project, known, cache), notes));
        cache.graph.rollback();
        cache.graph.forget_recent_links();
        answer
    }
}

/// Not code that is half typed, in which a check could only say that it cannot tell.
fn worth_supposing(view: &View, notes: &Notes) -> Result<Texts> {
    let mut texts = Texts::default();
    if notes.store.notes.iter().all(|note| note.record.checks.is_empty()) {
        return Ok(texts);
    }
    for (path, text) in &view.known.buffers {
        let is_indexed = view.files.at(path.as_str()).is_some_and(|file| file.skipped.is_none());
        if (is_indexed || awaits_first_save(view, path))
            && view.table(path)?.is_some_and(|table| table.error_line.is_none())
        {
            texts.insert(path.clone(), text.clone());
        }
    }
    Ok(texts)
}

/// Whether it is code that is not on the disk, and that would be indexed if it were.
fn awaits_first_save(view: &View, path: &RepoPath) -> bool {
    let absolute = view.project.root.join(path.as_str());
    let mut folders = absolute.ancestors().take_while(|folder| *folder != view.project.root);
    view.language(path).is_some()
        && absolute.symlink_metadata().is_err()
        && !folders.any(|folder| git::is_checkout(folder) || folder.ends_with(SHADOW))
        && !is_left_out(view, path)
}
