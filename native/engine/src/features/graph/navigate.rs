//! Symbols, calls, and the way from a use to its declaration and back.

use shadowgraph_graph::{Heading, SymbolId, Use};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::EdgeKind;

use super::fields;
use super::find_parts::parts_in;
use crate::Result;
use crate::api::{
    self, Call, DefinitionRequest, PathRequest, Reference, References, ReferencesRequest,
    SymbolMatch, SymbolsRequest, TargetRequest,
};
use crate::base::limit::limit_or;
use crate::view::counterparts::definitions_of;
use crate::view::doubt::{Inquiry, Topic, doubts, unresolved_calls};
use crate::view::field_uses::field_named;
use crate::view::parts::is_document;
use crate::view::symbols::{confidence, describe_symbol, graph_symbol, position_of, spelling_of};
use crate::view::target::parts::named_parts;
use crate::view::target::{find_position, find_scope, parsed_table};
use crate::view::{Table, View};

const DEFAULT_REFERENCES: usize = 200;

pub fn symbols(view: &View, request: &SymbolsRequest) -> Result<Vec<api::Symbol>> {
    let scope = find_scope(view, request.path.as_deref())?;
    if is_document(view, &scope) && view.is_file(&scope) {
        let table = named_parts(view, &scope)?;
        warn_of_error(view, &table);
        return Ok(table.parts().map(|it| describe_symbol(&scope, &table.symbols[it])).collect());
    }
    let mut symbols = Vec::new();
    for (path, file) in view.files.indexed_in(&source_scope(view, request.path.as_deref())?) {
        symbols.extend(
            view.graph.symbols(file.id)?.iter().skip(1).map(|symbol| describe_symbol(path, symbol)),
        );
    }
    if request.parts == Some(true) {
        let listed = view.listing.into_iter().flat_map(|listing| &listing.all);
        let has_parts = |path: &RepoPath| view.language(path).is_some() || is_document(view, path);
        for path in listed.filter(|path| scope.holds(path.as_str()) && has_parts(path)) {
            symbols.extend(parts_in(view, path)?.iter().map(|part| describe_symbol(path, part)));
        }
        symbols.sort_by(|one, other| (&one.file, one.line).cmp(&(&other.file, other.line)));
    }
    Ok(symbols)
}

pub fn calls(view: &View, request: &PathRequest) -> Result<Vec<Call>> {
    let mut calls = Vec::new();
    for (path, file) in view.files.indexed_in(&source_scope(view, request.path.as_deref())?) {
        for edge in view.graph.uses_in(file.id)?.iter().filter(|edge| edge.is_callee) {
            let (caller, callee) = (view.table_of(edge.source)?, view.table_of(edge.target)?);
            let target = &callee.symbols[edge.target.index()];
            calls.push(Call {
                file: path.to_string(),
                line: edge.at.line,
                column: edge.at.column,
                name: spelling_of(view, edge)?,
                caller: caller.symbols[edge.source.index()].name.to_string(),
                target_file: callee.path.to_string(),
                target_symbol: target.name.to_string(),
                target_line: target.name_start.line,
                confidence: confidence(edge.exact),
            });
        }
    }
    Ok(calls)
}

pub fn definition(view: &View, request: &DefinitionRequest) -> Result<Vec<SymbolMatch>> {
    let Some((path, line, column)) = find_position(view, &request.target)? else {
        return Ok(vec![symbol_match(view, graph_symbol(view, &request.target)?, true)?]);
    };
    let table = parsed_table(&view.saved(), &path)?;
    let Some(file) = view.files.at(path.as_str()) else { return Ok(Vec::new()) };
    let covers = |start: u32, token: &str| {
        column.is_none_or(|column| {
            (start..=start + token.encode_utf16().count() as u32).contains(&column)
        })
    };
    let mut found: Vec<(SymbolId, bool)> = Vec::new();
    // A constructor that is called without being named is not what the name means.
    let is_named =
        |edge: &&Use| edge.at.line == line && (edge.is_callee || edge.kind != EdgeKind::Calls);
    for edge in view.graph.uses_in(file.id)?.iter().filter(is_named) {
        if covers(edge.at.column, &spelling_of(view, edge)?)
            && found.iter().all(|(known, _)| *known != edge.target)
        {
            found.push((edge.target, edge.exact));
        }
    }
    let is_declared_here = |index: &usize| {
        let symbol = &table.symbols[*index];
        symbol.name_start.line == line && covers(symbol.name_start.column, symbol.name.simple())
    };
    if found.is_empty() {
        found.extend(
            table
                .declared()
                .filter(is_declared_here)
                .map(|index| (SymbolId::new(file.id, index), true)),
        );
    }
    found.into_iter().map(|(id, exact)| symbol_match(view, id, exact)).collect()
}

pub fn references(view: &View, request: &ReferencesRequest) -> Result<References> {
    let limit = limit_or(request.limit, DEFAULT_REFERENCES);
    if let Some(field) = field_named(view, &request.target)? {
        return fields::references(view, field, limit);
    }
    let id = graph_symbol(view, &request.target)?;
    let mut uses = view.graph.uses_of(id)?;
    for definition in definitions_of(view, id)? {
        uses.extend(view.graph.uses_of(definition)?);
    }
    uses.sort_by_key(|edge| (view.files.rank(edge.source.file()), edge.at));
    let reference = |edge: &Use| {
        let table = view.table_of(edge.source)?;
        let at = position_of(view, edge)?;
        Ok(Reference {
            file: table.path.to_string(),
            line: at.line,
            column: at.column,
            symbol: table.symbols[edge.source.index()].name.to_string(),
            kind: edge.kind.into(),
            confidence: confidence(edge.exact),
            test: view.is_test(edge.source)?,
        })
    };
    let inquiry = Inquiry { starts: &[id], ..Inquiry::default() };
    Ok(References {
        symbol: symbol_match(view, id, true)?.symbol,
        references: uses.iter().take(limit).map(reference).collect::<Result<_>>()?,
        total: uses.len() as u32,
        unresolved_calls: unresolved_calls(view, id)?,
        doubt: doubts(view, &inquiry, Topic::Target, limit)?,
    })
}

/// Subtypes of a type, and overrides of a method, at any distance.
pub fn implementations(view: &View, request: &TargetRequest) -> Result<Vec<SymbolMatch>> {
    let mut found =
        view.graph.hierarchy(graph_symbol(view, &request.target)?, Heading::Dependents)?;
    found.sort_by_key(|(id, _)| (view.files.rank(id.file()), id.index()));
    found.into_iter().map(|(id, exact)| symbol_match(view, id, exact)).collect()
}

fn symbol_match(view: &View, id: SymbolId, exact: bool) -> Result<SymbolMatch> {
    Ok(SymbolMatch {
        symbol: describe_symbol(view.path_of(id.file())?, &view.graph.symbol(id)?),
        confidence: confidence(exact),
    })
}

/// Asking about one file that has no symbols is an error that says why.
fn source_scope(view: &View, path: Option<&str>) -> Result<RepoPath> {
    let scope = find_scope(view, path)?;
    if view.is_file(&scope) {
        warn_of_error(view, &*parsed_table(&view.saved(), &scope)?);
    }
    Ok(scope)
}

fn warn_of_error(view: &View, Table { path, error_line, .. }: &Table) {
    if let Some(line) = error_line {
        view.warn(format!(
            "{path}:{line}: a syntax error may hide some symbols. Fix it to see them all."
        ));
    }
}
