//! Symbols, calls, and the way from a use to its declaration and back.

use shadowgraph_graph::{Heading, SymbolId, Use};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;

use super::{confidence, limit_or};
use crate::api::{
    self, Call, DefinitionRequest, PathRequest, Reference, References, ReferencesRequest,
    SymbolMatch, TargetRequest,
};
use crate::target::Target;
use crate::view::View;
use crate::{Error, Result, Workspace};

const DEFAULT_REFERENCES: usize = 200;

impl Workspace {
    pub fn symbols(&mut self, request: PathRequest) -> Result<Vec<api::Symbol>> {
        self.query(|view| {
            let mut symbols = Vec::new();
            for (path, file) in view.files.indexed_in(&view.source_scope(&request)?) {
                symbols.extend(
                    view.graph
                        .symbols(file.id)?
                        .iter()
                        .skip(1)
                        .map(|symbol| describe(path, symbol)),
                );
            }
            Ok(symbols)
        })
    }

    pub fn calls(&mut self, request: PathRequest) -> Result<Vec<Call>> {
        self.query(|view| {
            let mut calls = Vec::new();
            for (path, file) in view.files.indexed_in(&view.source_scope(&request)?) {
                for edge in view.graph.uses_in(file.id)?.iter().filter(|edge| edge.is_callee) {
                    let (caller, callee) =
                        (view.table_of(edge.source)?, view.table_of(edge.target)?);
                    let target = &callee.symbols[edge.target.index()];
                    calls.push(Call {
                        file: path.to_string(),
                        line: edge.at.line,
                        column: edge.at.column,
                        name: view.spelling(edge)?,
                        caller: caller.symbols[edge.source.index()].name.to_string(),
                        target_file: callee.path.to_string(),
                        target_symbol: target.name.to_string(),
                        target_line: target.name_start.line,
                        confidence: confidence(edge.exact),
                    });
                }
            }
            Ok(calls)
        })
    }

    pub fn definition(&mut self, request: DefinitionRequest) -> Result<Vec<SymbolMatch>> {
        self.query(|view| {
            let Some((path, line, column)) = view.position(&request.target)? else {
                return Ok(vec![view.symbol_match(view.graph_symbol(&request.target)?, true)?]);
            };
            let table = view.saved().parsed(&path)?;
            let Some(file) = view.files.at(path.as_str()) else { return Ok(Vec::new()) };
            let covers = |start: u32, token: &str| {
                column.is_none_or(|column| {
                    (start..=start + token.encode_utf16().count() as u32).contains(&column)
                })
            };
            let mut found: Vec<(SymbolId, bool)> = Vec::new();
            // A constructor that is called without being named is not what the name means.
            let is_named = |edge: &&Use| {
                edge.at.line == line && (edge.is_callee || edge.kind != EdgeKind::Calls)
            };
            for edge in view.graph.uses_in(file.id)?.iter().filter(is_named) {
                if covers(edge.at.column, &view.spelling(edge)?)
                    && found.iter().all(|(known, _)| *known != edge.target)
                {
                    found.push((edge.target, edge.exact));
                }
            }
            let is_declared_here = |index: &usize| {
                let symbol = &table.symbols[*index];
                symbol.name_start.line == line
                    && covers(symbol.name_start.column, symbol.name.simple())
            };
            if found.is_empty() {
                found.extend(
                    (1..table.symbols.len())
                        .filter(is_declared_here)
                        .map(|index| (SymbolId::new(file.id, index), true)),
                );
            }
            found.into_iter().map(|(id, exact)| view.symbol_match(id, exact)).collect()
        })
    }

    pub fn references(&mut self, request: ReferencesRequest) -> Result<References> {
        self.query(|view| {
            let id = view.graph_symbol(&request.target)?;
            let mut uses = view.graph.uses_of(id)?;
            uses.sort_by_key(|edge| (view.files.rank(edge.source.file()), edge.at));
            let reference = |edge: &Use| {
                let table = view.table_of(edge.source)?;
                Ok(Reference {
                    file: table.path.to_string(),
                    line: edge.at.line,
                    column: edge.at.column,
                    symbol: table.symbols[edge.source.index()].name.to_string(),
                    kind: edge.kind.into(),
                    confidence: confidence(edge.exact),
                    test: view.is_test(&table.path),
                })
            };
            Ok(References {
                symbol: view.symbol_match(id, true)?.symbol,
                references: uses
                    .iter()
                    .take(limit_or(request.limit, DEFAULT_REFERENCES))
                    .map(reference)
                    .collect::<Result<_>>()?,
                total: uses.len() as u32,
                unresolved_calls: view.unresolved_calls(id)?,
            })
        })
    }

    /// Subtypes of a type, and overrides of a method, at any distance.
    pub fn implementations(&mut self, request: TargetRequest) -> Result<Vec<SymbolMatch>> {
        self.query(|view| {
            let mut found =
                view.graph.hierarchy(view.graph_symbol(&request.target)?, Heading::Dependents)?;
            found.sort_by_key(|(id, _)| (view.files.rank(id.file()), id.index()));
            found.into_iter().map(|(id, exact)| view.symbol_match(id, exact)).collect()
        })
    }
}

impl View<'_> {
    /// The symbol that a target names, or the top level of a file.
    pub(crate) fn graph_symbol(&self, text: &str) -> Result<SymbolId> {
        let saved = self.saved();
        let (table, index) = match saved.target(text)? {
            Target::Symbol(table, index) => (table, index),
            Target::File(path) => (saved.parsed(&path)?, 0),
            Target::Folder(path) => {
                return Err(Error::new(
                    "unknown_target",
                    format!("{path} is a folder"),
                    "Give a symbol or a file. `shadowgraph packages` shows how folders depend on each other.",
                ));
            }
        };
        let file = self
            .files
            .at(table.path.as_str())
            .ok_or(shadowgraph_graph::Error::Unreadable("a file"))?;
        Ok(SymbolId::new(file.id, index))
    }

    pub(crate) fn unresolved_calls(&self, id: SymbolId) -> Result<u32> {
        let table = self.table_of(id)?;
        let family =
            |path: &RepoPath| self.language(path).map(|language| language.definition.family);
        let name = &table.symbols[id.index()].name;
        let mut callers = if name.kind == SymbolKind::Module {
            Vec::new()
        } else {
            self.graph.unresolved_callers(name.simple())?
        };
        callers.retain(|caller| {
            self.files.path(caller.file()).is_some_and(|path| family(path) == family(&table.path))
        });
        Ok(callers.len() as u32)
    }

    pub(crate) fn spelling(&self, edge: &Use) -> Result<String> {
        let own_name = || {
            Ok(self.table_of(edge.target)?.symbols[edge.target.index()].name.simple().to_owned())
        };
        edge.spelling.clone().map_or_else(own_name, Ok)
    }

    fn symbol_match(&self, id: SymbolId, exact: bool) -> Result<SymbolMatch> {
        Ok(SymbolMatch {
            symbol: describe(self.path_of(id.file())?, &self.graph.symbol(id)?),
            confidence: confidence(exact),
        })
    }

    /// Asking about one file that has no symbols is an error that says why.
    fn source_scope(&self, request: &PathRequest) -> Result<RepoPath> {
        let scope = self.scope(request.path.as_deref())?;
        if self.is_file(&scope)
            && let Some(line) = self.saved().parsed(&scope)?.error_line
        {
            self.warn(format!(
                "{scope}:{line}: a syntax error may hide some symbols. Fix it to see them all."
            ));
        }
        Ok(scope)
    }
}

pub(crate) fn describe(path: &RepoPath, symbol: &shadowgraph_syntax::Symbol) -> api::Symbol {
    api::Symbol {
        file: path.to_string(),
        symbol: symbol.name.to_string(),
        kind: symbol.name.kind.to_string(),
        name: symbol.name.simple().to_owned(),
        line: symbol.name_start.line,
        end_line: symbol.end.line,
        signature: symbol.signature.clone(),
        exported: symbol.flags.contains(Flags::EXPORTED),
        receiver: symbol.name.owner().map(str::to_owned),
        hash: symbol.fingerprint.to_string(),
        body: None,
    }
}
