//! Everything that someone about to change a target should know.

mod bearing;
mod commits;
mod dependency_changes;
mod related;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use shadowgraph_graph::{Heading, Reached, SymbolId, TOP_LEVEL, Walk};
use shadowgraph_notes::Kind;

use self::bearing::{Bearing, Surroundings};
use self::commits::last_commits;
use self::dependency_changes::DependencyChanges;
use crate::Result;
use crate::api::{
    AnchorKind, ByMeaning, Code, Context, ContextNote, ContextRequest, Note, Relation,
};
use crate::base::limit::limit_or;
use crate::features::graph::nodes::{Nodes, hang_from};
use crate::notes::Notes;
use crate::view::View;
use crate::view::doubt::{Inquiry, Topic, doubts, unresolved_calls};
use crate::view::field_uses::{Search, field_of, uses_of_field};
use crate::view::members::with_members;
use crate::view::reach::{hot_spots, walk_graph};
use crate::view::symbols::describe_symbol;
use crate::view::target::{Target, find_target};

const DEFAULT_LIMIT: usize = 10;
const DEFAULT_LINES: usize = 80;
/// So that a limit on lines also bounds a minified file.
const BYTES_PER_LINE: usize = 200;

pub fn context(view: &View, notes: &Notes, request: &ContextRequest) -> Result<Context> {
    let target = find_target(view, &request.target)?;
    let (place, members) = (target.place(), symbols_of(view, &target)?);
    let limit = limit_or(request.limit, DEFAULT_LIMIT);
    let field =
        field_of(&target).map(|it| uses_of_field(view, it, Search::Everywhere)).transpose()?;
    let neighbours = |heading| match &field {
        Some(field) => field.walk(view, &Walk::new(heading, 1)),
        None => neighbours_of(view, &target, &members, heading),
    };
    let (dependents, dependencies) =
        (neighbours(Heading::Dependents)?, neighbours(Heading::Dependencies)?);
    let surroundings = Surroundings::new(view, &target, &members)?;
    let near = dependents.iter().chain(&dependencies).map(|each| each.symbol);
    let placed = surroundings.place(view, notes, near)?;
    let bearing = surroundings.select(&placed);
    let has_own = bearing.iter().any(|(relation, _)| *relation == Relation::Own);
    let (constraints, others): (Vec<_>, Vec<_>) =
        bearing.into_iter().partition(|(_, each)| each.note.record.kind == Kind::Constraint);
    let constraints = most_pressing_first(view, notes, constraints)?;
    let present = |&(relation, placed): &Bearing| {
        Ok(ContextNote { note: placed.present(view, notes)?, relation, changed_dependencies: None })
    };
    let (kind, symbol) = match &target {
        Target::Symbol(table, index) => {
            (AnchorKind::Symbol, Some(describe_symbol(&table.path, &table.symbols[*index])))
        }
        Target::File(_) => (AnchorKind::File, None),
        Target::Folder(_) => (AnchorKind::Folder, None),
    };
    let mut context = Context {
        target: place.to_string(),
        kind,
        file: place.path().to_string(),
        symbol,
        code: None,
        constraints: constraints.iter().take(limit).map(present).collect::<Result<_>>()?,
        total_constraints: constraints.len() as u32,
        notes: others.iter().take(limit).map(present).collect::<Result<_>>()?,
        total_notes: others.len() as u32,
        related: Vec::new(),
        related_by_meaning: ByMeaning::Unsuited,
        outline: Vec::new(),
        total_outline: 0,
        dependents: Vec::new(),
        total_dependents: 0,
        dependencies: Vec::new(),
        total_dependencies: 0,
        unresolved_calls: 0,
        doubt: Vec::new(),
        commits: Vec::new(),
        history_gap: None,
    };

    context.code = code_of(view, &target, limit_or(request.max_lines, DEFAULT_LINES));
    if context.code.as_ref().is_none_or(|code| code.omitted_lines > 0) {
        let outline = outline_of(view, &target, &members)?;
        let describe =
            |id: &SymbolId| Ok(describe_symbol(view.path_of(id.file())?, &view.graph.symbol(*id)?));
        context.outline = outline.iter().take(limit).map(describe).collect::<Result<_>>()?;
        context.total_outline = outline.len() as u32;
    }

    let nodes = Nodes::new(view, &placed, &[&dependents, &dependencies])?;
    let is_generated = view.is_generated(place.path());
    let is_shown = |each: &Reached| is_generated || !nodes.is_generated(each.symbol);
    context.dependents =
        hang_from(&context.target, nodes.list(&dependents, None, limit, is_shown)?);
    context.total_dependents = dependents.len() as u32;
    context.dependencies =
        hang_from(&context.target, nodes.list(&dependencies, None, limit, is_shown)?);
    context.total_dependencies = dependencies.len() as u32;
    if let Some(&root) = members.first().filter(|_| kind == AnchorKind::Symbol) {
        context.unresolved_calls = unresolved_calls(view, root)?;
    }
    if kind != AnchorKind::Folder {
        let inquiry = Inquiry { starts: &members, fields: field.as_slice(), ..Inquiry::default() };
        context.doubt = doubts(view, &inquiry, Topic::Target, limit)?;
    }

    let bearing = Vec::from_iter(constraints.iter().chain(&others).copied());
    related::add_related(view, notes, &bearing, &mut context)?;

    if has_own {
        let mut changes = DependencyChanges::new(view, &target, &dependencies);
        let listed = (context.constraints.iter_mut().zip(&constraints))
            .chain(context.notes.iter_mut().zip(&others));
        for (note, (_, placed)) in listed.filter(|(note, _)| note.relation == Relation::Own) {
            note.changed_dependencies = changes.since(placed)?;
        }
        context.history_gap = changes.gap;
    } else {
        (context.commits, context.history_gap) = last_commits(view, &target)?;
    }
    Ok(context)
}

/// Only the notes of a target's context, nearest first. It runs none of their checks.
pub fn unchecked_notes_on(
    view: &View,
    notes: &Notes,
    target: &str,
) -> Result<Vec<(Relation, Note)>> {
    let target = find_target(view, target)?;
    let surroundings = Surroundings::new(view, &target, &symbols_of(view, &target)?)?;
    let placed = surroundings.place(view, notes, std::iter::empty())?;
    let bearing = surroundings.select(&placed).into_iter();
    Ok(bearing.map(|(relation, note)| (relation, note.present_unchecked(view, notes))).collect())
}

/// All that the target is made of. A symbol is itself the first.
fn symbols_of(view: &View, target: &Target) -> Result<Vec<SymbolId>> {
    let place = target.place();
    let roots = match target {
        Target::Symbol(..) => view.symbol_id(&place)?.into_iter().collect(),
        _ => Vec::from_iter(
            view.files.indexed_in(place.path()).map(|(_, file)| SymbolId::new(file.id, TOP_LEVEL)),
        ),
    };
    let members = roots.into_iter().map(|root| with_members(view, root));
    Ok(members.collect::<Result<Vec<_>>>()?.concat())
}

/// None for a file that git ignores, since those are where secrets are kept.
fn code_of(view: &View, target: &Target, max_lines: usize) -> Option<Code> {
    let (whole, line) = match target {
        Target::Symbol(table, index) => {
            (table.excerpt(*index, &view.text(&table.path).ok()?), table.symbols[*index].start.line)
        }
        Target::File(path) if view.listing?.has(path) => {
            (view.text(path).ok()?.as_str().to_owned(), 1)
        }
        _ => return None,
    };
    let mut room = max_lines.saturating_mul(BYTES_PER_LINE);
    let fits = |line: &&str| room.checked_sub(line.len()).map(|left| room = left).is_some();
    let text: String = whole.split_inclusive('\n').take(max_lines).take_while(fits).collect();
    let omitted_lines = (whole.lines().count() - text.lines().count()) as u32;
    Some(Code { text, line, omitted_lines })
}

/// What is declared directly in the target, the most depended on first. Locals do not count.
fn outline_of(view: &View, target: &Target, members: &[SymbolId]) -> Result<Vec<SymbolId>> {
    if matches!(target, Target::Symbol(table, index) if table.symbols[*index].name.kind.is_callable())
    {
        return Ok(Vec::new());
    }
    let root = members.first().filter(|_| matches!(target, Target::Symbol(..)));
    let mut outline = Vec::new();
    for &id in members.iter().filter(|id| !id.is_top_level() && Some(*id) != root) {
        let parent = view.table_of(id)?.symbols[id.index()].parent as usize;
        if parent == 0 || root == Some(&SymbolId::new(id.file(), parent)) {
            outline.push(id);
        }
    }
    if outline.len() > 1 {
        let dependents: FxHashMap<SymbolId, u32> = hot_spots(view)?.into_iter().collect();
        outline.sort_by_key(|id| Reverse(dependents.get(id).copied()));
    }
    Ok(outline)
}

fn neighbours_of(
    view: &View,
    target: &Target,
    members: &[SymbolId],
    heading: Heading,
) -> Result<Vec<Reached>> {
    // Nothing is outside the workspace.
    let depth = u32::from(!target.place().path().is_root());
    walk_graph(view, members, Vec::new(), &Walk::new(heading, depth))
}

fn most_pressing_first<'p, 'n>(
    view: &View,
    notes: &Notes,
    constraints: Vec<Bearing<'p, 'n>>,
) -> Result<Vec<Bearing<'p, 'n>>> {
    let mut keyed = Vec::new();
    for (relation, placed) in constraints {
        let note = placed.present(view, notes)?;
        keyed.push(((!note.violated, note.severity), (relation, placed)));
    }
    keyed.sort_by_key(|(key, _)| *key);
    Ok(keyed.into_iter().map(|(_, constraint)| constraint).collect())
}
