//! Ways to code that runs when its file is loaded.
//!
//! Nearly every test loads nearly every file. So this counts only for such code that is itself in
//! question, or that belongs to the tests, and not for all that the product's top levels call.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{SymbolId, TOP_LEVEL};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::FileId;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;

use super::Guess;
use super::network::Node;
use super::ways::Way;
use crate::Result;
use crate::view::suites::{is_runnable, tests_within};
use crate::view::{Table, View};

pub(super) struct Loading<'v, 'w> {
    view: &'v View<'w>,
    ends: FxHashSet<SymbolId>,
    /// By the file that they import. None until it is needed.
    importers: Option<FxHashMap<FileId, Vec<FileId>>>,
}

pub(super) fn runs_on_load(view: &View, table: &Table, id: SymbolId) -> bool {
    let initializer = view.conventions(&table.path).and_then(|it| it.initializer);
    id.is_top_level() || initializer == Some(&table.symbols[id.index()].name.qualified)
}

impl<'v, 'w> Loading<'v, 'w> {
    pub fn new(view: &'v View<'w>, ends: &[SymbolId]) -> Self {
        Self { view, ends: ends.iter().copied().collect(), importers: None }
    }

    pub fn way_to(&self, table: &Table, id: SymbolId, is_unused: bool) -> Option<Way> {
        let (symbol, conventions) =
            (&table.symbols[id.index()], self.view.conventions(&table.path)?);
        let is_runner_hook = conventions.folder_set_up == Some(table.path.split().1)
            && is_unused
            && symbol.name.kind == SymbolKind::Function
            && !symbol.flags.contains(Flags::FIXTURE);
        let counts = runs_on_load(self.view, table, id)
            && (self.ends.contains(&id)
                || self.view.is_test_file(&table.path)
                || self.sets_up_all(&table.path));
        let way =
            Way { from: Node::Loaded(id.file()), needs: None, guess: Some(Guess::Loaded(id)) };
        (counts || is_runner_hook).then_some(way)
    }

    pub fn ways_to(&mut self, file: FileId) -> Result<Vec<Way>> {
        let (view, top) = (self.view, SymbolId::new(file, TOP_LEVEL));
        let mut ways = Vec::from_iter(tests_within(view, top)?.into_iter().map(Way::sure));
        ways.extend(is_runnable(view, top)?.then_some(Way::sure(top)));
        let mut loaders = self.companions(file)?;
        loaders.extend(self.importers()?.get(&file).into_iter().flatten());
        ways.extend(loaders.into_iter().map(|it| Way {
            from: Node::Loaded(it),
            needs: None,
            guess: None,
        }));
        Ok(ways)
    }

    /// The files that load it without saying so: those of its package, or those that it sets up.
    fn companions(&self, file: FileId) -> Result<Vec<FileId>> {
        let (view, path) = (self.view, self.view.path_of(file)?);
        let (folder, name) = (path.parent().unwrap_or_default(), path.split().1);
        let conventions = view.conventions(path);
        let is_above =
            conventions.is_some_and(|it| [it.folder_set_up, it.package_file].contains(&Some(name)));
        if self.sets_up_all(path) {
            let kin =
                view.files.iter().filter(|(other, _)| view.family(other) == view.family(path));
            return Ok(kin.map(|(_, record)| record.id).collect());
        }
        let is_beside =
            view.settings(path)?.is_some_and(|it| it.family.spreads_methods_over_package());
        if !is_above && !is_beside {
            return Ok(Vec::new());
        }
        let near = view.files.indexed_in(&folder).filter(|(other, _)| {
            view.family(other) == view.family(path)
                && (is_above || other.split().0 == path.split().0 && !view.is_test_file(path))
        });
        Ok(near.map(|(_, record)| record.id).collect())
    }

    fn sets_up_all(&self, path: &RepoPath) -> bool {
        let name = path.split().1;
        self.view.conventions(path).is_some_and(|it| (it.is_suite_set_up)(name))
            || name.starts_with("setup.") && self.view.is_test_file(path)
    }

    fn importers(&mut self) -> Result<&FxHashMap<FileId, Vec<FileId>>> {
        if self.importers.is_none() {
            let mut importers: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (importer, imported) in self.view.graph.imported_files()? {
                importers.entry(imported).or_default().push(importer);
            }
            self.importers = Some(importers);
        }
        Ok(self.importers.get_or_insert_default())
    }
}
