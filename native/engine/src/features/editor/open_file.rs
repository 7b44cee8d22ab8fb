//! What an editor asks about an open file.

use std::sync::Arc;

use shadowgraph_graph::{Heading, Walk};
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::text::{Position, SourceText, stray_bytes};

use super::saved_bytes;
use crate::api::{
    AnchoredNote, AnnotatedSymbol, DependentCount, ErrorCode, FileAnnotations, FileRequest,
    LocatedSymbol, PositionRequest, SetBufferRequest, State, TargetRequest,
};
use crate::base::source;
use crate::features::graph::fields::field_doubts;
use crate::notes::Notes;
use crate::notes::anchors::placed_in;
use crate::notes::attention::concerns::assess;
use crate::project::Project;
use crate::view::doubt::{Inquiry, Topic, doubts};
use crate::view::field_uses::{Search, field_named, uses_of_field};
use crate::view::members::with_members;
use crate::view::parts::is_left_out;
use crate::view::reach::walk_graph;
use crate::view::symbols::graph_symbol;
use crate::view::target::Target;
use crate::view::target::parts::part_on;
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
        file_tally: String::new(),
        unplaced_tally: String::new(),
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
        for each in &mut found.symbols {
            each.tally = AnchoredNote::tally(&each.notes);
        }
        found.file_tally = format!("This file: {}", AnchoredNote::tally(&found.file_notes));
        found.unplaced_tally =
            format!("Symbol not found: {}", AnchoredNote::tally(&found.unplaced_notes));
        Ok(found)
    })?;
    Ok(found.unwrap_or(none))
}

pub fn symbol_at(
    workspace: &mut Workspace,
    request: PositionRequest,
) -> Result<Option<LocatedSymbol>> {
    let PositionRequest { file, line, column } = request;
    let at = Position { line, column };
    Ok(peek_at(workspace, &file, |view, _, path| declared_at(view, path, at))?.flatten())
}

/// The innermost symbol or field at the cursor.
pub(super) fn declared_at(
    view: &View,
    path: &RepoPath,
    at: Position,
) -> Result<Option<LocatedSymbol>> {
    let Some(table) = own_table(view, path)? else { return Ok(None) };
    let innermost = table.symbol_at(at);
    // In the indentation before a declaration, the cursor is on that and not on its class.
    let starts_here = |index: &usize| table.symbols[*index].start.line == at.line;
    let starting =
        table.declared().filter(starts_here).find(|&it| table.symbols[it].start.column > at.column);
    let found = innermost
        .filter(starts_here)
        .or(starting)
        .or(innermost)
        .or_else(|| table.symbol_on_line(at.line));
    let Some(index) = found else { return Ok(None) };
    // That saves reading the file's fields in most places.
    let may_hold_fields = !table.symbols[index].name.kind.is_callable();
    Ok(Some(
        match may_hold_fields
            .then(|| part_on(view, path, at.line, Some(at.column)))
            .transpose()?
            .flatten()
        {
            Some((fields, field)) => fields.located(field),
            None => table.located(index),
        },
    ))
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
    if let Ok(Some(field)) = field_named(view, &request.target) {
        let found = uses_of_field(view, field, Search::Nearby)?;
        let inquiry = Inquiry { is_hurried: true, ..Inquiry::default() };
        return Ok(Some(DependentCount {
            dependents: found.walk(view, &Walk::new(Heading::Dependents, 1))?.len() as u32,
            doubt: field_doubts(view, &found, inquiry, 0)?,
        }));
    }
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

/// Without a byte order mark, and with `\n` line ends. None if it is not there, or is not text.
pub fn saved_text(project: &Project, file: &str) -> Option<String> {
    let path = open_file(project, file)?;
    let bytes = source::read(&project.root.join(path.as_str())).ok()?;
    let text = source::decode_lossy(&bytes, project.languages.for_path(path.as_str())).ok()?;
    Some(stray_bytes::blurred(text.as_str()).into())
}

pub fn open_file(project: &Project, file: &str) -> Option<RepoPath> {
    project.paths_meant(file).into_iter().next()
}

/// Sees the file as it is now, though it may have been saved since it was last indexed.
pub(super) fn peek_at<T>(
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
    if is_left_out(view, path) { Ok(None) } else { view.table(path) }
}

fn annotate(symbols: &mut Vec<AnnotatedSymbol>, symbol: LocatedSymbol, note: AnchoredNote) {
    match symbols.iter_mut().find(|known| known.symbol == symbol) {
        Some(known) => {
            known.status = known.status.max(note.status);
            known.notes.push(note);
        }
        None => symbols.push(AnnotatedSymbol {
            symbol,
            status: note.status,
            notes: vec![note],
            tally: String::new(),
        }),
    }
}
