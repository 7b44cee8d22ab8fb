//! The notes of whatever a name in the code stands for.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use shadowgraph_graph::{Heading, SymbolId};
use shadowgraph_notes::{Kind, RepoPath};
use shadowgraph_syntax::text::{Position, SourceText};

use crate::api::{PositionRequest, State, UsedSymbol};
use crate::index::Replacement;
use crate::ops::changes::Version;
use crate::ops::confidence;
use crate::view::{Table, View};
use crate::{Result, Workspace, source};

/// A use of a symbol, on the line that was asked about.
struct Mention {
    target: Version,
    column: u32,
    spelling: Option<String>,
    exact: bool,
    dispatches: bool,
}

impl Workspace {
    pub fn notes_at(&mut self, request: PositionRequest) -> Result<Vec<UsedSymbol>> {
        let Some(path) = self.open_file(&request.file) else { return Ok(Vec::new()) };
        let at = Position { line: request.line, column: request.column };
        self.peek(|view| {
            if view.notes.notes.is_empty() {
                return Ok(Vec::new());
            }
            let mut mentions = match view.buffer(&path) {
                Some(text) => view.unsaved_mentions(&path, text, at.line)?,
                None => view.saved_mentions(&path, at.line)?,
            };
            mentions.retain(|mention| mention.covers(at.column));
            if mentions.is_empty() {
                return view.declared_elsewhere(&path, at);
            }
            let mut found = Vec::new();
            for mention in &mentions {
                found.extend(view.used(&mention.target, mention.exact)?);
                for (other, exact) in view.overrides_of(mention)? {
                    let used = view.used(&other, exact && mention.exact)?.into_iter();
                    found.extend(used.map(|used| UsedSymbol { overrides: true, ..used }));
                }
            }
            Ok(without_repeats(found))
        })
    }
}

impl Mention {
    fn covers(&self, column: u32) -> bool {
        let name = self.spelling.as_deref().unwrap_or(self.target.symbol().name.simple());
        spans(self.column, name, column)
    }
}

fn spans(start: u32, name: &str, column: u32) -> bool {
    (start..=start + name.encode_utf16().count() as u32).contains(&column)
}

impl View<'_> {
    fn saved_mentions(&self, path: &RepoPath, line: u32) -> Result<Vec<Mention>> {
        let Some(file) = self.files.at(path.as_str()) else { return Ok(Vec::new()) };
        let on_line = self.graph.uses_in(file.id)?.into_iter().filter(|edge| edge.at.line == line);
        on_line
            .map(|edge| {
                Ok(Mention {
                    target: self.saved_version(edge.target)?,
                    column: edge.at.column,
                    spelling: edge.spelling,
                    exact: edge.exact,
                    dispatches: edge.dispatches,
                })
            })
            .collect()
    }

    /// Resolves the buffer against the index, so that a call has its notes as soon as it is typed.
    fn unsaved_mentions(
        &self,
        path: &RepoPath,
        text: &SourceText,
        line: u32,
    ) -> Result<Vec<Mention>> {
        let Some(language) = self.language(path) else { return Ok(Vec::new()) };
        let Ok(found) = source::extract(language, path.as_str(), text)? else {
            return Ok(Vec::new());
        };
        let id = self.files.at(path.as_str()).map_or_else(|| self.files.spare_id(), |file| file.id);
        let table = Arc::new(Table::new(language, path, found.symbols, None));
        let buffer = [Replacement { id, path: path.clone(), facts: found.facts }];
        let resolutions = self.resolving().run_with(&buffer, &self.files, self.graph, &[id])?;
        let edges = resolutions.into_iter().flat_map(|resolution| resolution.edges);
        edges
            .filter(|edge| edge.at.line == line)
            .map(|edge| {
                let target = SymbolId::from(edge.target);
                Ok(Mention {
                    target: match target.file() == id {
                        true => Version { table: table.clone(), index: target.index() },
                        false => self.saved_version(target)?,
                    },
                    column: edge.at.column,
                    spelling: edge.spelling,
                    exact: edge.exact,
                    dispatches: edge.dispatches,
                })
            })
            .collect()
    }

    fn overrides_of(&self, mention: &Mention) -> Result<Vec<(Version, bool)>> {
        let saved = self.symbol_id(&mention.target.place())?.filter(|_| mention.dispatches);
        let Some(id) = saved else { return Ok(Vec::new()) };
        let mut overrides = self.graph.hierarchy(id, Heading::Dependents)?;
        overrides.sort_by_key(|(id, _)| (self.files.rank(id.file()), id.index()));
        overrides.into_iter().map(|(id, exact)| Ok((self.saved_version(id)?, exact))).collect()
    }

    fn saved_version(&self, id: SymbolId) -> Result<Version> {
        Ok(Version { table: self.table_of(id)?, index: id.index() })
    }

    /// On a declaration's own name: the notes of its counterparts, which its lens does not count.
    fn declared_elsewhere(&self, path: &RepoPath, at: Position) -> Result<Vec<UsedSymbol>> {
        let Some(table) = self.table(path)? else { return Ok(Vec::new()) };
        let is_named_here = |index: &usize| {
            let (start, name) = (table.symbols[*index].name_start, &table.symbols[*index].name);
            start.line == at.line && spans(start.column, name.simple(), at.column)
        };
        let Some(index) = (1..table.symbols.len()).find(is_named_here) else {
            return Ok(Vec::new());
        };
        let mut found = Vec::new();
        for other in self.counterpart_versions(&Version { table, index })? {
            found.extend(self.with_notes(&other, true)?);
        }
        Ok(without_repeats(found))
    }

    fn counterpart_versions(&self, symbol: &Version) -> Result<Vec<Version>> {
        let Some(id) = self.symbol_id(&symbol.place())? else { return Ok(Vec::new()) };
        self.counterparts(id)?.into_iter().map(|other| self.saved_version(other)).collect()
    }

    /// Those of the symbol and its counterparts that have notes.
    fn used(&self, target: &Version, exact: bool) -> Result<Vec<UsedSymbol>> {
        let mut found = Vec::from_iter(self.with_notes(target, exact)?);
        for other in self.counterpart_versions(target)? {
            found.extend(self.with_notes(&other, exact)?);
        }
        Ok(found)
    }

    /// None if it has no notes.
    fn with_notes(&self, target: &Version, exact: bool) -> Result<Option<UsedSymbol>> {
        let (symbol, own) = (target.symbol(), target.place());
        let owner = symbol.name.owner().filter(|_| symbol.parent != 0);
        let class = owner.map(|_| target.table.place(symbol.parent as usize));
        let mut notes = Vec::new();
        let near = self.placed_in([&target.table.path])?;
        for each in near.iter().filter(|each| each.note.state() == State::Active) {
            let binds_members = each.note.record.kind == Kind::Constraint;
            let anchor = each.anchors.iter().find(|anchor| {
                anchor.target.is_some()
                    && (anchor.place == own
                        || binds_members && Some(&anchor.place) == class.as_ref())
            });
            if anchor.is_some() {
                notes.push(self.assess(each, anchor)?);
            }
        }
        notes.sort_by_key(|each| (each.note.severity.is_none(), each.note.severity));
        Ok((!notes.is_empty()).then(|| UsedSymbol {
            file: target.table.path.to_string(),
            symbol: symbol.name.to_string(),
            label: target.table.namesake_label(target.index),
            line: symbol.name_start.line,
            confidence: confidence(exact),
            overrides: false,
            notes,
        }))
    }
}

/// A class and its constructor are both meant by one name, and share the class's constraints.
fn without_repeats(mut found: Vec<UsedSymbol>) -> Vec<UsedSymbol> {
    let mut seen = FxHashSet::default();
    for used in &mut found {
        used.notes.retain(|each| seen.insert(each.note.id.clone()));
    }
    found.retain(|used| !used.notes.is_empty());
    found
}
