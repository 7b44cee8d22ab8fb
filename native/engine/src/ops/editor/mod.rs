//! What an editor asks about an open file.

mod concerns;
mod destinations;
mod labels;
mod overview;
mod queue;
mod saved_bytes;
mod uses;
mod watching;

use std::sync::Arc;

use shadowgraph_graph::{Heading, Walk};
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::text::{Position, SourceText};

use crate::api::{
    AnchoredNote, AnnotatedSymbol, FileAnnotations, FileRequest, LineRequest, LocatedSymbol,
    NoParams, PositionRequest, Range, SetBufferRequest, State, TargetRequest,
};
use crate::target::Target;
use crate::view::{Table, View};
use crate::{Result, Workspace};

impl Workspace {
    pub fn set_buffer(&mut self, request: SetBufferRequest) -> Result<()> {
        let Some(path) = self.open_file(&request.file) else { return Ok(()) };
        match request.text {
            Some(text) => {
                let text = saved_bytes::restore(self, &path, SourceText::new(&text));
                self.buffers.insert(path, text)
            }
            None => self.buffers.remove(&path),
        };
        Ok(())
    }

    pub fn annotations(&mut self, request: FileRequest) -> Result<FileAnnotations> {
        let none = FileAnnotations {
            file: request.file.clone(),
            symbols: Vec::new(),
            file_notes: Vec::new(),
            unplaced_notes: Vec::new(),
        };
        let found = self.peek_at(&request.file, |view, path| {
            let mut found = FileAnnotations { file: path.to_string(), ..none.clone() };
            let near = view.placed_in([path])?.into_iter();
            for placed in near.filter(|each| each.note.state() != State::Archived) {
                for anchor in placed.anchors.iter().filter(|anchor| anchor.place.path() == path) {
                    let note = view.assess(&placed, Some(anchor))?;
                    match (&anchor.target, &anchor.place) {
                        (Some(Target::Symbol(table, index)), _) => {
                            annotate(&mut found.symbols, table.located(*index), note)
                        }
                        (_, Place::Symbol(..)) => found.unplaced_notes.push(note),
                        _ => found.file_notes.push(note),
                    }
                }
            }
            found
                .symbols
                .sort_by_key(|each| (each.symbol.name_range.line, each.symbol.name_range.column));
            Ok(found)
        })?;
        Ok(found.unwrap_or(none))
    }

    pub fn symbol_at(&mut self, request: PositionRequest) -> Result<Option<LocatedSymbol>> {
        let PositionRequest { file, line, column } = request;
        let found = self.peek_at(&file, |view, path| {
            Ok(own_table(view, path)?.and_then(|table| {
                let innermost = table.symbol_at(Position { line, column });
                // In the indentation before a declaration, the cursor is on that and not on its class.
                let starting = (1..table.symbols.len()).find(|&index| {
                    table.symbols[index].start.line == line
                        && table.symbols[index].start.column > column
                });
                let starts_here = |index: &usize| table.symbols[*index].start.line == line;
                let index = innermost
                    .filter(starts_here)
                    .or(starting)
                    .or(innermost)
                    .or_else(|| table.symbol_on_line(line))?;
                Some(table.located(index))
            }))
        })?;
        Ok(found.flatten())
    }

    pub fn symbols_in(&mut self, request: FileRequest) -> Result<Vec<LocatedSymbol>> {
        let found = self.peek_at(&request.file, |view, path| {
            let all =
                |table: &Table| (1..table.symbols.len()).map(|at| table.located(at)).collect();
            Ok(own_table(view, path)?.as_deref().map(all))
        })?;
        Ok(found.flatten().unwrap_or_default())
    }

    /// The first level of the blast radius. None for a symbol that has not been saved yet.
    pub fn count_dependents(&mut self, request: TargetRequest) -> Result<Option<u32>> {
        self.peek(|view| {
            let root = match view.graph_symbol(&request.target) {
                Err(error) if !error.is_damaged_cache() => return Ok(None),
                found => found?,
            };
            let walk =
                Walk { follow_imports: root.index() == 0, ..Walk::new(Heading::Dependents, 1) };
            Ok(Some(view.walk(&view.with_members(root)?, Vec::new(), &walk)?.len() as u32))
        })
    }

    /// Where unsaved edits have moved a line of the saved file.
    pub fn unsaved_line(&mut self, LineRequest { file, line }: LineRequest) -> Result<u32> {
        let edited = self.open_file(&file).filter(|path| self.buffers.contains_key(path));
        let Some(path) = edited else { return Ok(line) };
        self.peek(|view| {
            let texts = view.saved().text(&path).ok().zip(view.buffer(&path));
            Ok(texts.map_or(line, |(saved, unsaved)| overview::follow_line(&saved, unsaved, line)))
        })
    }

    /// The branch that work is merged into, if that can be told.
    pub fn default_branch(&mut self, _: NoParams) -> Result<Option<String>> {
        Ok(self.git.default_branch())
    }

    fn open_file(&self, file: &str) -> Option<RepoPath> {
        self.paths_meant(file).into_iter().next()
    }

    /// Sees the file as it is now, though it may have been saved since it was last indexed.
    fn peek_at<T>(
        &mut self,
        file: &str,
        ask: impl Fn(&View, &RepoPath) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(path) = self.open_file(file) else { return Ok(None) };
        let saved = self.peek(|view| {
            Ok(view.buffer(&path).is_none().then(|| view.text(&path).ok()).flatten())
        })?;
        let is_borrowed = saved.map(|text| self.buffers.insert(path.clone(), text)).is_some();
        let answer = self.peek(|view| ask(view, &path));
        if is_borrowed {
            self.buffers.remove(&path);
        }
        answer.map(Some)
    }
}

/// None for a file that is ignored or excluded: it may be open, but its symbols take no notes.
fn own_table(view: &View, path: &RepoPath) -> Result<Option<Arc<Table>>> {
    // A file that is only too new to be listed is neither.
    let is_left_out = view.listing.as_ref().is_some_and(|listing| !listing.has(path))
        && (view.config.exclude.cover(path.as_str()) || view.git.ignores(path.as_str()));
    if is_left_out { Ok(None) } else { view.table(path) }
}

fn annotate(symbols: &mut Vec<AnnotatedSymbol>, symbol: LocatedSymbol, note: AnchoredNote) {
    match symbols.iter_mut().find(|known| known.symbol == symbol) {
        Some(known) => {
            known.status = known.status.max(note.status);
            known.notes.push(note);
        }
        None => symbols.push(AnnotatedSymbol { symbol, status: note.status, notes: vec![note] }),
    }
}

impl Table {
    pub(crate) fn located(&self, index: usize) -> LocatedSymbol {
        let symbol = &self.symbols[index];
        let range = |start: Position, end: Position| Range {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        };
        let width = symbol.name.simple().encode_utf16().count() as u32;
        LocatedSymbol {
            target: self.place(index).to_string(),
            file: self.path.to_string(),
            symbol: symbol.name.to_string(),
            label: self.namesake_label(index),
            range: range(symbol.start, symbol.end),
            name_range: range(
                symbol.name_start,
                Position { column: symbol.name_start.column + width, ..symbol.name_start },
            ),
        }
    }
}
