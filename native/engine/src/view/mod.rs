//! One consistent state of the code, from which a request is answered. It knows of no note.

pub mod chosen_lines;
pub mod counterparts;
pub mod decoded;
pub mod doubt;
pub mod field_uses;
pub mod frames;
pub mod hooks;
pub mod interfaces;
pub mod members;
pub mod parts;
pub mod reach;
mod route_names;
pub mod suites;
pub mod summaries;
pub mod symbols;
mod table;
pub mod target;
pub mod test_reach;
mod worked_out;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{FileRecord, Graph, SymbolId};
use shadowgraph_languages::{Conventions, Language};
use shadowgraph_notes::{Digest, Place, RepoPath};
use shadowgraph_resolve::FileId;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{Settings, Sketch};
use xxhash_rust::xxh3::xxh3_64;

pub use self::table::Table;
use crate::Result;
use crate::base::paths;
use crate::base::source::{self, Skip};
use crate::index::{Files, Listing, Outcome, Resolving, Texts};
use crate::project::Project;
use crate::project::cache::Cache;
use crate::project::memos::Memos;

pub const OUTSIDE_CONE: &str = "it is outside this sparse checkout";

/// What is known of the code between requests.
#[derive(Default)]
pub struct KnownCode {
    pub files: Files,
    /// None until the first scan.
    pub listing: Option<Listing>,
    /// The unsaved text of open files.
    pub buffers: Texts,
    /// Those of them that the graph holds for the moment, as if they were saved.
    pub supposed: Texts,
    pub last_update: Outcome,
    pub memos: Memos,
    documents: parts::Documents,
    occurrences: doubt::occurrences::KnownOccurrences,
    /// Those of the files that have been read, each with its stamp then.
    summaries: RefCell<FxHashMap<RepoPath, (u64, Summary)>>,
    /// Those that have been loaded, with the hash of their text.
    tables: RefCell<FxHashMap<TableKey, (u64, Arc<Table>)>>,
    worked_out: RefCell<worked_out::WorkedOut>,
}

/// What a file's text is known by.
pub type Summary = (Digest, Sketch);

/// A path, and whether the table is that of its buffer.
type TableKey = (RepoPath, bool);

#[derive(Clone, Copy)]
pub struct View<'w> {
    pub project: &'w Project,
    pub known: &'w KnownCode,
    pub files: &'w Files,
    pub listing: Option<&'w Listing>,
    pub graph: &'w Graph,
    pub cache: &'w Cache,
    sees_buffers: bool,
}

pub enum Source {
    Parsed(Arc<Table>),
    /// There is no such file.
    Missing,
    /// Completes "it is not indexed, because …".
    Unavailable(Skip),
}

impl<'w> View<'w> {
    pub fn new(project: &'w Project, known: &'w KnownCode, cache: &'w Cache) -> Self {
        known.worked_out.take();
        Self {
            project,
            known,
            files: &known.files,
            listing: known.listing.as_ref(),
            graph: &cache.graph,
            cache,
            sees_buffers: true,
        }
    }

    /// The same without unsaved text, as the graph has it.
    pub fn saved(self) -> Self {
        Self { sees_buffers: false, ..self }
    }

    pub fn warn(&self, warning: String) {
        self.project.warn(warning);
    }

    /// False while the first index is still being made, as it may be by another process.
    pub fn is_indexed(&self) -> bool {
        self.listing.is_some() || self.files.iter().len() > 0
    }

    pub fn buffer(&self, path: &RepoPath) -> Option<&'w SourceText> {
        let unsaved = self.known.buffers.get(path).filter(|_| self.sees_buffers);
        unsaved.or_else(|| self.known.supposed.get(path))
    }

    pub fn language(&self, path: &RepoPath) -> Option<&'w Language> {
        let all = &self.project.languages;
        let position = self.once(
            |it| &mut it.languages,
            path,
            || {
                let language = self.files.language(path.as_str(), all);
                Ok(language.and_then(|own| all.iter().position(|each| std::ptr::eq(each, own))))
            },
        );
        all.iter().nth(position.ok()??)
    }

    pub fn conventions(&self, path: &RepoPath) -> Option<&'static Conventions> {
        Some(&self.language(path)?.definition.conventions)
    }

    pub fn settings(&self, path: &RepoPath) -> Result<Option<&'w Settings>> {
        Ok(self.language(path).map(Language::settings).transpose()?)
    }

    pub fn text(&self, path: &RepoPath) -> std::result::Result<SourceText, Skip> {
        match self.buffer(path) {
            Some(text) => Ok(text.clone()),
            None => source::decode_lossy(&self.bytes(path)?, self.language(path)),
        }
    }

    /// A note can name any path, so a linked folder on the way must not lead out of the root.
    pub fn bytes(&self, path: &RepoPath) -> std::result::Result<Vec<u8>, Skip> {
        let absolute = self.project.root.join(path.as_str());
        match paths::real(&absolute) {
            Ok(real) if !real.starts_with(&self.project.root) => {
                Err(Skip::new("it is outside the workspace"))
            }
            _ => source::read(&absolute),
        }
    }

    pub fn is_file(&self, path: &RepoPath) -> bool {
        paths::is_plain_file(&self.project.root.join(path.as_str()))
    }

    /// Ignored files are where secrets are kept, and what an agent reads leaves the machine. Of a
    /// file that is gone, git can still say whether it was one.
    pub fn is_withheld(&self, path: &RepoPath) -> bool {
        if self.project.agent.is_none()
            || self.listing.is_some_and(|listing| listing.is_shared(path))
        {
            return false;
        }
        let may_have_been_ignored = || {
            if self.project.git.is_checkout() {
                self.project.git.ignores(path.as_str())
            } else {
                self.language(path).is_none()
            }
        };
        self.is_file(path) || may_have_been_ignored()
    }

    fn is_locked_away(&self, path: &RepoPath) -> bool {
        self.project
            .root
            .join(path.as_str())
            .symlink_metadata()
            .is_err_and(|cause| cause.kind() == std::io::ErrorKind::PermissionDenied)
    }

    pub fn source(&self, path: &RepoPath) -> Result<Source> {
        let unavailable = |reason: &str| Ok(Source::Unavailable(Skip::new(reason)));
        let unindexed = self.buffer(path).filter(|_| !self.known.supposed.contains_key(path));
        match (self.language(path), unindexed, self.files.at(path.as_str())) {
            (Some(language), Some(text), file) => {
                let edition = xxh3_64(text.as_str().as_bytes()) ^ file.map_or(0, |it| it.routes);
                self.remembered(path, true, edition, || self.parse_version(language, path, text))
            }
            (_, _, Some(FileRecord { skipped: Some(reason), .. })) => unavailable(reason),
            (Some(language), _, Some(file)) => self.remembered(path, false, file.edition(), || {
                Ok(Ok(Table::new(language, path, self.graph.symbols(file.id)?, file.problem_line)))
            }),
            _ if self.is_locked_away(path) => unavailable("its folder cannot be read"),
            _ if self.is_outside_cone(path) && !self.is_file(path) => unavailable(OUTSIDE_CONE),
            _ if !self.is_file(path) => Ok(Source::Missing),
            (None, ..) => unavailable("ShadowGraph does not parse its language"),
            _ if !self.is_indexed() => unavailable("the first index is still being made"),
            _ => unavailable(
                "it is ignored by git, excluded in .shadow/config.toml, or in another checkout",
            ),
        }
    }

    /// The symbols of a version of the file that the graph does not have.
    pub fn parse_version(
        &self,
        language: &Language,
        path: &RepoPath,
        text: &SourceText,
    ) -> Result<std::result::Result<Table, Skip>> {
        let has_routes = self.files.at(path.as_str()).is_some_and(|file| file.routes != 0);
        let indexed = if has_routes { self.saved().table(path)? } else { None };
        Ok(Table::parse(language, path, text)?.map(|table| table.beside(indexed.as_deref())))
    }

    pub fn table(&self, path: &RepoPath) -> Result<Option<Arc<Table>>> {
        Ok(if let Source::Parsed(table) = self.source(path)? { Some(table) } else { None })
    }

    /// Those of every source file, by path.
    pub fn all_tables(&self) -> Result<Vec<Arc<Table>>> {
        let indexed = self.files.iter().map(|(path, _)| path);
        let unsaved = self
            .known
            .buffers
            .keys()
            .filter(|path| self.sees_buffers && self.files.at(path.as_str()).is_none());
        indexed.chain(unsaved).filter_map(|path| self.table(path).transpose()).collect()
    }

    /// The table that a symbol of the graph is in.
    pub fn table_of(&self, symbol: SymbolId) -> Result<Arc<Table>> {
        let unreadable = || shadowgraph_graph::Error::Unreadable("an edge").into();
        let load = || self.saved().table(self.path_of(symbol.file())?)?.ok_or_else(unreadable);
        let table = self.once(|it| &mut it.tables, &symbol.file(), load)?;
        if symbol.index() < table.symbols.len() { Ok(table) } else { Err(unreadable()) }
    }

    pub fn path_of(&self, file: FileId) -> Result<&'w RepoPath> {
        Ok(self.files.path(file).ok_or(shadowgraph_graph::Error::Unreadable("an edge"))?)
    }

    /// For resolving versions of files that are not in the graph.
    pub fn resolving(&self) -> Resolving<'w> {
        let manifests = self.listing.map(|listing| listing.read_manifests(&self.project.root).0);
        Resolving::new(&self.project.languages, manifests.unwrap_or_default())
    }

    pub fn is_test_file(&self, path: &RepoPath) -> bool {
        self.project.config.tests.cover(path.as_str())
    }

    /// Whether it is in a test file, or stands beside the product's code but is only built for tests.
    pub fn is_test(&self, id: SymbolId) -> Result<bool> {
        let by_path = || Ok(self.is_test_file(self.path_of(id.file())?));
        Ok(self.once(|it| &mut it.is_test_file, &id.file(), by_path)?
            || self.graph.is_test_only(id)?)
    }

    pub fn tests_among(&self, ids: impl Iterator<Item = SymbolId>) -> Result<FxHashSet<SymbolId>> {
        ids.filter_map(|id| self.is_test(id).map(|is| is.then_some(id)).transpose()).collect()
    }

    /// Whether a symbol of any version of a file is a test.
    pub fn is_test_in(&self, table: &Table, index: usize) -> bool {
        self.is_test_file(&table.path) || table.is_test_only(index)
    }

    pub fn is_constructor(&self, table: &Table, index: usize) -> Result<bool> {
        let name = &table.symbols[index].name;
        Ok(self.settings(&table.path)?.is_some_and(|it| {
            it.constructors.iter().any(|each| each == name.simple())
                || it.family.has_overloads() && name.owner() == Some(name.simple())
        }))
    }

    pub fn is_generated(&self, path: &RepoPath) -> bool {
        self.files.at(path.as_str()).is_some_and(|file| file.generated)
            || self.is_generated_by_path(path)
    }

    /// This can also be said of a file that has gone.
    pub fn is_generated_by_path(&self, path: &RepoPath) -> bool {
        self.project.config.generated.cover(path.as_str())
    }

    /// A folder exists while it has files that git would keep, and not just their leftovers.
    pub fn is_folder(&self, path: &RepoPath) -> bool {
        self.listing.map_or_else(
            || self.project.root.join(path.as_str()).is_dir(),
            |listing| !listing.within(path).is_empty(),
        )
    }

    pub fn family(&self, path: &RepoPath) -> Option<&'static str> {
        Some(self.language(path)?.definition.family)
    }

    /// Neither a test nor generated.
    pub fn is_product(&self, path: &RepoPath) -> bool {
        !self.is_test_file(path) && !self.is_generated(path)
    }

    pub fn place_of(&self, id: SymbolId) -> Result<Place> {
        Ok(self.table_of(id)?.place(id.index()))
    }

    /// A file stands for its top level.
    pub fn symbol_id(&self, place: &Place) -> Result<Option<SymbolId>> {
        let (Some(file), Some(table)) =
            (self.files.at(place.path().as_str()), self.saved().table(place.path())?)
        else {
            return Ok(None);
        };
        let index = place
            .symbol()
            .map_or(Some(0), |name| table.symbols.iter().position(|symbol| symbol.name == *name));
        Ok(index.map(|index| SymbolId::new(file.id, index)))
    }

    pub fn is_outside_cone(&self, path: &RepoPath) -> bool {
        self.listing.is_some_and(|listing| listing.is_outside_cone(path))
    }

    fn remembered(
        &self,
        path: &RepoPath,
        is_buffer: bool,
        content: u64,
        load: impl FnOnce() -> Result<std::result::Result<Table, Skip>>,
    ) -> Result<Source> {
        let key = (path.clone(), is_buffer);
        if let Some((_, table)) =
            self.known.tables.borrow().get(&key).filter(|(known, _)| *known == content)
        {
            return Ok(Source::Parsed(table.clone()));
        }
        Ok(load()?.map(Arc::new).map_or_else(Source::Unavailable, |table| {
            self.known.tables.borrow_mut().insert(key, (content, table.clone()));
            Source::Parsed(table)
        }))
    }
}
