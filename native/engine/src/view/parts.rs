//! The parts of a file that are not in the graph: fields, keys, sections, tables and chosen lines.
//! They are read from the file when something asks for them.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::Language;
use shadowgraph_languages::documents::{Labels, Outline, Unreadable, reader_for};
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::parts;
use shadowgraph_syntax::text::{Position, SourceText};
use shadowgraph_syntax::{ParsedFile, SymbolKind, SymbolName};

use super::chosen_lines::KnownLines;
use super::{Source, Table, View};
use crate::Result;
use crate::base::source::Skip;
use crate::base::stamp;

pub const LEFT_OUT: &str = "it is ignored by git or excluded in .shadow/config.toml";

/// One version of a file's text.
pub struct Document {
    pub path: RepoPath,
    pub text: SourceText,
    parts: OnceLock<Parts>,
    pub(super) lines: KnownLines,
}

/// A file's symbols, if it has any, and then its named parts.
pub type Parts = std::result::Result<Arc<Table>, Skip>;

/// The documents that have been read, saved or unsaved, each with its file's stamp then.
#[derive(Default)]
pub struct Documents(RefCell<FxHashMap<(RepoPath, bool), Stamped>>);

type Stamped = (u64, Arc<Document>);

/// Ignored files are where secrets are kept, and a short value could be guessed from its fingerprint.
pub fn document(view: &View, path: &RepoPath) -> std::result::Result<Arc<Document>, Skip> {
    if is_left_out(view, path) {
        return Err(Skip::new(LEFT_OUT));
    }
    let (key, documents) = ((path.clone(), view.buffer(path).is_some()), &view.known.documents.0);
    let metadata = view.project.root.join(path.as_str()).symlink_metadata().ok();
    let now = metadata.filter(|_| !key.1).map_or(stamp::UNSETTLED, |it| stamp::of(&it));
    let known = documents.borrow().get(&key).cloned();
    if let Some((_, document)) = known.as_ref().filter(|(then, _)| stamp::same(*then, now)) {
        return Ok(document.clone());
    }
    let text = view.text(path)?;
    let same = known.map(|(_, document)| document).filter(|document| document.text == text);
    let document = same.unwrap_or_else(|| Arc::new(Document::new(path, text)));
    documents.borrow_mut().insert(key, (now, document.clone()));
    Ok(document)
}

pub fn parts_of(view: &View, path: &RepoPath) -> Result<Parts> {
    if let (Some(_), Source::Unavailable(skip)) = (view.language(path), view.source(path)?) {
        return Ok(Err(skip));
    }
    document(view, path).map_or_else(|skip| Ok(Err(skip)), |document| document.parts(view))
}

/// Whether it is no code, but of a format whose parts have names.
pub fn is_document(view: &View, path: &RepoPath) -> bool {
    view.language(path).is_none() && reader_for(path.split().1).is_some()
}

/// A file that is only too new to be listed is not.
pub fn is_left_out(view: &View, path: &RepoPath) -> bool {
    let (git, is_unlisted) = (&view.project.git, view.listing.is_some_and(|it| !it.has(path)));
    is_unlisted
        && (view.project.config.exclude.cover(path.as_str())
            || git.ignores(path.as_str())
            || !git.is_checkout() && view.language(path).is_none())
}

/// The numbers in a name such as `lines:10-14`.
pub fn numbers_in(name: &SymbolName) -> Option<RangeInclusive<u32>> {
    let (first, last) =
        name.qualified.split_once('-').filter(|_| name.kind == SymbolKind::Lines)?;
    Some(first.parse().ok()?..=last.parse().ok()?)
}

impl Document {
    pub fn new(path: &RepoPath, text: SourceText) -> Self {
        Self { path: path.clone(), text, parts: OnceLock::new(), lines: KnownLines::default() }
    }

    pub fn parts(&self, view: &View) -> Result<Parts> {
        if let Some(known) = self.parts.get() {
            return Ok(known.clone());
        }
        let read = match view.language(&self.path) {
            Some(language) => self.fields(language)?,
            None => self.named_parts(),
        };
        Ok(self.parts.get_or_init(|| read.map(Arc::new)).clone())
    }

    fn fields(&self, language: &Language) -> Result<std::result::Result<Table, Skip>> {
        let (grammar, path) = (language.grammar()?, self.path.as_str());
        let parsed = match ParsedFile::at_path(grammar, &self.text, path) {
            Ok(parsed) => parsed,
            Err(cause) => return Ok(Err(Skip::new(cause))),
        };
        let found = parsed.extract_with_fields(
            path,
            language.fields()?,
            (grammar, language.scheme_of_parts()?),
        );
        Ok(Ok(Table::of_parts(&self.path, found.symbols, found.first_error.map(|at| at.line))))
    }

    fn named_parts(&self) -> std::result::Result<Table, Skip> {
        let read = reader_for(self.path.split().1);
        let read = read.ok_or_else(|| Skip::new("ShadowGraph does not parse its language"))?;
        let (found, error_line) = match read(self.text.as_str()) {
            Ok(found) => (found, None),
            Err(Unreadable::SyntaxError(line)) => (Outline::default(), Some(line)),
            Err(Unreadable::TooLarge) => {
                return Err(Skip::new("it has too many keys, or nests them too deeply"));
            }
        };
        let mut symbols = Vec::new();
        parts::append(&mut symbols, &self.text, found.parts);
        let mut table = Table::of_parts(&self.path, symbols, error_line);
        table.labels = std::iter::once(Labels::default()).chain(found.labels).collect();
        Ok(table)
    }
}

impl Table {
    pub fn is_part(&self, index: usize) -> bool {
        self.symbols[index].name.kind.is_part()
    }

    pub fn parts(&self) -> std::ops::Range<usize> {
        self.symbols.partition_point(|symbol| !symbol.name.kind.is_part())..self.symbols.len()
    }

    pub fn lines_of(&self, index: usize) -> RangeInclusive<u32> {
        self.symbols[index].start.line..=self.symbols[index].end.line
    }

    /// The symbol of the graph that holds a part, which may be the top level.
    pub fn holder_of_part(&self, index: usize) -> usize {
        self.around(index).find(|&outer| !self.is_part(outer)).unwrap_or(TOP_LEVEL)
    }

    /// The part that is named on the line, or else the innermost around it. A symbol that is named
    /// on the line, or that is further in, comes first.
    pub fn part_on_line(&self, line: u32) -> Option<usize> {
        let is_written = |index: &usize| !self.symbols[*index].flags.contains(Flags::IMPLIED);
        let is_named = |index: &usize| self.symbols[*index].name_start.line == line;
        let around = self.declared().filter(|&index| self.lines_of(index).contains(&line));
        let named = self.declared().filter(is_written).find(is_named);
        let innermost = || around.filter(is_written).max_by_key(|&index| self.symbols[index].start);
        named.or_else(innermost).filter(|&index| self.is_part(index))
    }

    /// In the indentation, and after the end of the line, that is the part of the line.
    pub fn part_at(&self, at: Position) -> Option<usize> {
        let is_around = |index: &usize| {
            let symbol = &self.symbols[*index];
            (symbol.start..=symbol.end).contains(&at) && !symbol.flags.contains(Flags::IMPLIED)
        };
        let innermost = self.declared().filter(is_around).max_by_key(|&it| self.symbols[it].start);
        match innermost.filter(|&index| self.symbols[index].start.line == at.line) {
            Some(index) => self.is_part(index).then_some(index),
            None => self.part_on_line(at.line),
        }
    }
}
