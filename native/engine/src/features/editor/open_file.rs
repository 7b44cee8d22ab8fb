//! What an editor asks about an open file.

use std::sync::Arc;

use shadowgraph_graph::{Heading, Walk};
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::text::{Position, SourceText};

use super::saved_bytes;
use crate::api::{
    AnchoredNote, AnnotatedSymbol, DependentCount, ErrorCode, FileAnnotations, FileRequest,
    LocatedSymbol, PositionRequest, SetBufferRequest, State, TargetRequest,
};
use crate::notes::Notes;
use crate::notes::anchors::placed_in;
use crate::notes::attention::concerns::assess;
use crate::project::Project;
use crate::view::doubt::{Inquiry, Topic, doubts};
use crate::view::members::with_members;
use crate::view::reach::walk_graph;
use crate::view::symbols::graph_symbol;
use crate::view::target::Target;
use crate::view::{Table, View};
use crate::{Result, Workspace};

pub fn set_buffer(workspace: &mut Workspace, request: SetBufferRequest) -> Result<()> {
    let Some(path) = open_file(&workspace.project, &request.file) else { return Ok(()) };
    match request.text {
        Some(text) => {
            let text = saved_bytes::restore(workspace, &path, SourceText::new(&text));
            workspace.known.buffers.insert(path, text)
        }
        None => workspace.known.buffers.remove(&path),
    };
    Ok(())
}

pub fn annotations(workspace: &mut Workspace, request: FileRequest) -> Result<FileAnnotations> {
    let none = FileAnnotations {
        file: request.file.clone(),
        symbols: Vec::new(),
        file_notes: Vec::new(),
        unplaced_notes: Vec::new(),
    };
    let found = peek_at(workspace, &request.file, |view, notes, path| {
        let mut found = FileAnnotations { file: path.to_string(), ..none.clone() };
        let near = placed_in(view, notes, [path])?.into_iter();
        for placed in near.filter(|each| each.note.state() != State::Archived) {
            for anchor in placed.anchors.iter().filter(|anchor| anchor.place.path() == path) {
                let note = assess(view, notes, &placed, Some(anchor))?;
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

pub fn symbol_at(
    workspace: &mut Workspace,
    request: PositionRequest,
) -> Result<Option<LocatedSymbol>> {
    let PositionRequest { file, line, column } = request;
    let found = peek_at(workspace, &file, |view, _, path| {
        Ok(own_table(view, path)?.and_then(|table| {
            let innermost = table.symbol_at(Position { line, column });
            // In the indentation before a declaration, the cursor is on that and not on its class.
            let starting = table.declared().find(|&index| {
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

pub fn symbols_in(workspace: &mut Workspace, request: FileRequest) -> Result<Vec<LocatedSymbol>> {
    let found = peek_at(workspace, &request.file, |view, _, path| {
        let all = |table: &Table| table.declared().map(|at| table.located(at)).collect();
        Ok(own_table(view, path)?.as_deref().map(all))
    })?;
    Ok(found.flatten().unwrap_or_default())
}

/// The first level of the blast radius. None for a symbol that has not been saved yet.
pub fn count_dependents(view: &View, request: &TargetRequest) -> Result<Option<DependentCount>> {
    let root = match graph_symbol(view, &request.target) {
        Err(error) if error.code() != ErrorCode::DamagedCache => return Ok(None),
        found => found?,
    };
    let walk = Walk { follow_imports: root.is_top_level(), ..Walk::new(Heading::Dependents, 1) };
    let starts = with_members(view, root)?;
    let inquiry = Inquiry { starts: &starts, is_hurried: true, ..Inquiry::default() };
    Ok(Some(DependentCount {
        dependents: walk_graph(view, &starts, Vec::new(), &walk)?.len() as u32,
        doubt: doubts(view, &inquiry, Topic::Target, 0)?,
    }))
}

pub fn open_file(project: &Project, file: &str) -> Option<RepoPath> {
    project.paths_meant(file).into_iter().next()
}

/// Sees the file as it is now, though it may have been saved since it was last indexed.
fn peek_at<T>(
    workspace: &mut Workspace,
    file: &str,
    ask: impl Fn(&View, &Notes, &RepoPath) -> Result<T>,
) -> Result<Option<T>> {
    let Some(path) = open_file(&workspace.project, file) else { return Ok(None) };
    let saved = workspace.peek(|view, _| {
        Ok(view.buffer(&path).is_none().then(|| view.text(&path).ok()).flatten())
    })?;
    let is_borrowed =
        saved.map(|text| workspace.known.buffers.insert(path.clone(), text)).is_some();
    let answer = workspace.peek(|view, notes| ask(view, notes, &path));
    if is_borrowed {
        workspace.known.buffers.remove(&path);
    }
    answer.map(Some)
}

/// None for a file that is ignored or excluded: it may be open, but its symbols take no notes.
fn own_table(view: &View, path: &RepoPath) -> Result<Option<Arc<Table>>> {
    // A file that is only too new to be listed is neither.
    let is_left_out = view.listing.is_some_and(|listing| !listing.has(path))
        && (view.project.config.exclude.cover(path.as_str())
            || view.project.git.ignores(path.as_str()));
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
