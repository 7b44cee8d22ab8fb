//! What a change touches: its symbols, their dependents, the tests that reach them, and the notes.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{Heading, Reached, Spot, Step, SymbolId, Walk};
use shadowgraph_notes::Place;
use shadowgraph_resolve::{EdgeKind, endpoints};
use shadowgraph_syntax::SymbolKind;

use super::blast::{DEFAULT_DEPTH, DEFAULT_LIMIT};
use super::changed_parts::{FieldChanges, changed_parts};
use super::nodes::Nodes;
use super::tests_to_run::TestsToRun;
use super::touching::touching_changes;
use super::untraced::untraced_files;
use crate::api::{
    Change, ChangedSymbol, GraphNode, Impact, ImpactNote, ImpactRequest, TouchingChange,
};
use crate::base::limit::limit_or;
use crate::base::threads::beside;
use crate::history::changes::{
    Baseline, Differences, EarlierVersions, SymbolChange, differences_since,
};
use crate::history::rebinding::{LostEdge, lost_edges};
use crate::notes::Notes;
use crate::notes::anchors::active_notes_in;
use crate::notes::anchors::placement::{PlacedNote, Placement};
use crate::notes::anchors::vicinity::Vicinity;
use crate::notes::attention::gravest_first;
use crate::notes::checks::withholding::Withheld;
use crate::view::View;
use crate::view::counterparts::{counterpart_places, counterparts_of, holders_of, overloaded_by};
use crate::view::doubt::{Inquiry, Topic, doubts};
use crate::view::members::variables_used_by;
use crate::view::reach::walk_graph;
use crate::view::symbols::SymbolVersion;
use crate::{Result, Workspace};

pub struct Findings {
    pub impact: Impact,
    /// How many of its notes, which come first, are on the changed code itself.
    pub direct_notes: usize,
    /// All of them, whatever the limit.
    pub tests: Vec<SymbolId>,
    /// The parts of the change that none of them reaches.
    pub untested: Vec<SymbolId>,
}

pub fn impact(workspace: &mut Workspace, request: ImpactRequest) -> Result<Impact> {
    query_change(workspace, request.base.as_deref(), |view, notes, baseline| {
        Ok(impact_since(view, notes, baseline, &request)?.impact)
    })
}

/// Asks about the saved files, and how they differ from where HEAD left the revision, or else from HEAD.
pub fn query_change<T>(
    workspace: &mut Workspace,
    revision: Option<&str>,
    ask: impl Fn(&View, &Notes, &Baseline) -> Result<T>,
) -> Result<T> {
    let git = workspace.project.git.clone();
    git.require("impact")?;
    let commit = match revision {
        Some(revision) => Some(git.merge_base(revision)?),
        None => git.commit_id("HEAD"),
    };
    workspace.at_one_moment(|workspace| {
        let index = || {
            let at_hand = workspace.before_indexing(EarlierVersions::indexed)?;
            workspace.query(|_, _| Ok(())).map(|()| at_hand)
        };
        let (at_hand, changes) = beside(index, || git.working_changes(commit.as_deref()));
        let baseline = Baseline { at_hand: at_hand?, changes: changes?, commit };
        workspace.query(|view, notes| ask(&view.saved(), notes, &baseline))
    })
}

pub fn impact_since(
    view: &View,
    notes: &Notes,
    baseline: &Baseline,
    request: &ImpactRequest,
) -> Result<Findings> {
    let (base, mut differences) = (baseline.commit.clone(), differences_since(view, baseline)?);
    let mut lost = lost_edges(view, &mut differences)?;
    differences.symbols.sort_by_cached_key(|each| {
        each.latest()
            .map(|version| (version.table.path.clone(), each.after.is_none(), version.index))
    });
    let now = differences.symbols.iter().filter_map(|each| each.after.as_ref());
    let mut starts: Vec<SymbolId> = now
        .filter_map(|version| {
            Some(SymbolId::new(view.files.at(version.table.path.as_str())?.id, version.index))
        })
        .collect();
    let narrowed = FieldChanges::find(view, base.as_deref(), &differences)?;
    let all_starts = starts.clone();
    starts.retain(|start| !narrowed.classes.contains(start));
    for uses in &narrowed.fields {
        lost.extend(uses.steps().map(|step| LostEdge { cause: uses.field.place(), step }));
    }
    let changed: FxHashSet<SymbolId> = starts.iter().copied().collect();
    lost.retain(|edge| !changed.contains(&edge.step.to));
    let mut seeds = seeds(view, &starts, &lost)?;
    seeds.retain(|seed| !changed.contains(&seed.symbol) && (seed.exact || !request.hide_likely));
    let ends: Vec<_> = all_starts.into_iter().chain(seeds.iter().map(|it| it.symbol)).collect();
    let walk =
        Walk { follow_likely: !request.hide_likely, ..Walk::new(Heading::Dependents, u32::MAX) };
    let reached = walk_graph(view, &starts, seeds, &walk)?;

    let (depth, limit) =
        (request.depth.unwrap_or(DEFAULT_DEPTH), limit_or(request.limit, DEFAULT_LIMIT));
    let mut to_run = TestsToRun::find(view, &ends, &starts, &reached, request.hide_likely)?;
    to_run.covers_classes = !narrowed.classes.is_empty();
    let all_tests = to_run.all();
    let is_near = |each: &&Reached| each.distance <= depth || to_run.is_reached(each.symbol);
    let places = changed_places(view, &differences)?;
    let walked = reached.iter().filter(|each| is_near(each) || each.depth == 1).map(|it| it.symbol);
    let unwalked = all_tests.iter().copied().filter(|&test| !to_run.is_reached(test)).take(limit);
    let mut vicinity = Vicinity::of(view, notes, walked.chain(unwalked))?;
    vicinity.add(places.iter().map(Place::path));
    let placed = active_notes_in(view, notes, &vicinity, |_| false)?;
    let nodes = Nodes::new(view, &placed, &[&reached])?;
    let is_dependent = |each: &Reached| each.distance <= depth && !nodes.is_test(each.symbol);
    let is_shown = |each: &Reached| request.show_generated || !nodes.is_generated(each.symbol);
    let mut tests = to_run.list(view, &nodes, &reached, limit)?;
    let mut dependents =
        nodes.list(&reached, None, limit, |it| is_dependent(it) && is_shown(it))?;
    hang_from_causes(view, dependents.iter_mut().chain(&mut tests), &lost)?;

    let near = reached.iter().filter(is_near);
    let near = near.map(|each| view.place_of(each.symbol)).collect::<Result<_>>()?;
    let (total_dependents, total_tests) =
        (reached.iter().filter(|each| is_dependent(each)).count(), all_tests.len());
    let collapsed = reached.iter().filter(|each| is_dependent(each) && !is_shown(each)).count();
    let displaced = differences.symbols.iter().filter(|each| each.change != Change::Modified);
    let gone: Vec<_> = displaced.filter_map(|each| each.before.clone()).collect();
    let inquiry = Inquiry {
        starts: &starts,
        gone: &gone,
        fields: &narrowed.fields,
        reached: &reached,
        depth: walk.depth,
        ..Inquiry::default()
    };
    let parts = changed_parts(view, base.as_deref(), &differences, &placed)?;
    let change = (base.as_deref(), &differences, narrowed.fields.as_slice());
    let touching = touching_changes(view, &placed, change, (&reached, walk.follow_likely))?;
    let (touched, direct) =
        notes_touched(view, notes, &placed, (&differences, &places, &parts), near, touching)?;
    let mut impact = Impact {
        base,
        changed: narrowed
            .listed(view, &differences)
            .iter()
            .filter_map(|each| describe_change(view, each))
            .collect(),
        other_files: differences.other_files.iter().map(ToString::to_string).collect(),
        untraced: untraced_files(view, &differences),
        uncompared: differences.uncompared,
        notes: touched,
        truncated: dependents.len() + collapsed < total_dependents || tests.len() < total_tests,
        total_dependents: total_dependents as u32,
        total_tests: total_tests as u32,
        collapsed: collapsed as u32,
        doubt: doubts(view, &inquiry, Topic::Change, limit)?,
        dependents,
        tests,
    };
    Withheld::of(view, notes)?.leave_out_of_impact(&mut impact);
    Ok(Findings { impact, direct_notes: direct, tests: all_tests, untested: to_run.untested })
}

/// What depends on the change, though no edge of today's graph says so.
fn seeds(view: &View, starts: &[SymbolId], lost: &[LostEdge]) -> Result<Vec<Reached>> {
    let mut steps: Vec<_> = lost.iter().map(|edge| (SymbolId::NONE, edge.step.clone())).collect();
    for &top in starts.iter().filter(|start| start.is_top_level()) {
        let variables = variables_used_by(view, top)?.into_iter();
        for (variable, line) in variables.filter(|(it, _)| it.file() == top.file()) {
            let step = Step::unwritten(top, variable, EdgeKind::References, false);
            steps.push((top, Step { site: (top, Spot::Line(line)), ..step }));
        }
    }
    for &start in starts {
        let bodies = overloaded_by(view, start)?.into_iter();
        steps.extend(bodies.map(|it| (start, Step::unwritten(it, it, EdgeKind::Implements, true))));
    }
    // Code that mounts or guards a router has a say in each of its routes.
    let changed: FxHashSet<SymbolId> = starts.iter().copied().collect();
    for endpoint in endpoints(&view.graph.wires()?) {
        let route = endpoint.route.into();
        let registrars = endpoint.registrars.into_iter().map(SymbolId::from);
        let step = Step::unwritten(route, route, EdgeKind::References, false);
        steps.extend(registrars.filter(|it| changed.contains(it)).map(|it| (it, step.clone())));
    }
    let seed = |(from, step): (_, Step)| Reached {
        symbol: step.to,
        depth: 1,
        distance: 1,
        exact: step.exact,
        from,
        step,
    };
    Ok(steps.into_iter().map(seed).collect())
}

/// What was reached from a field, or by an edge that is gone, has no parent yet.
fn hang_from_causes<'n>(
    view: &View,
    nodes: impl Iterator<Item = &'n mut GraphNode>,
    lost: &[LostEdge],
) -> Result<()> {
    let mut causes = FxHashMap::default();
    for LostEdge { cause, step } in lost {
        causes.entry(view.table_of(step.to)?.place(step.to.index()).to_string()).or_insert(cause);
    }
    for node in nodes {
        let first = node.path.first().unwrap_or(&node.target);
        if let Some((via, cause)) =
            node.via.as_mut().filter(|via| via.parent.is_empty()).zip(causes.get(first))
        {
            via.parent = cause.to_string();
        }
    }
    Ok(())
}

fn describe_change(view: &View, each: &SymbolChange) -> Option<ChangedSymbol> {
    let version = each.latest()?;
    let (path, name) = (&version.table.path, &version.symbol().name);
    Some(ChangedSymbol {
        target: version.place().to_string(),
        file: path.to_string(),
        symbol: name.to_string(),
        label: version.table.namesake_label(version.index),
        kind: name.kind.to_string(),
        line: version.symbol().name_start.line,
        change: each.change,
        was: each
            .before
            .as_ref()
            .filter(|_| each.change == Change::Moved)
            .map(|before| before.place().to_string()),
        test: view.is_test_in(&version.table, version.index),
    })
}

/// The changed code, with the classes, files and folders around it.
fn changed_places(view: &View, differences: &Differences) -> Result<FxHashSet<Place>> {
    let mut changed: FxHashSet<Place> =
        differences.whole_files().into_iter().map(Place::File).collect();
    for SymbolVersion { table, index } in
        differences.symbols.iter().flat_map(|each| each.before.iter().chain(&each.after))
    {
        let around = table.around(*index).chain([*index]);
        changed.extend(
            around.map(|index| table.place(index)).chain([Place::File(table.path.clone())]),
        );
    }
    let mut elsewhere = Vec::new();
    for SymbolVersion { table, index } in
        differences.symbols.iter().filter_map(|it| it.after.as_ref())
    {
        let Some(id) = view.symbol_id(&table.place(*index))? else { continue };
        for other in [counterparts_of(view, id)?, holders_of(view, id)?].concat() {
            elsewhere.push(view.place_of(other)?);
        }
    }
    let folders: Vec<_> = changed
        .iter()
        .flat_map(|place| std::iter::successors(place.path().parent(), |folder| folder.parent()))
        .collect();
    changed.extend(folders.into_iter().map(Place::Folder).chain(elsewhere));
    Ok(changed)
}

/// Notes on the changed code, or on a class, file or folder around it, come before those on `near` code.
/// Of those, the ones with `touching` changes come first.
fn notes_touched(
    view: &View,
    notes: &Notes,
    placed: &[PlacedNote],
    (differences, changed, changed_parts): (&Differences, &FxHashSet<Place>, &FxHashSet<Place>),
    near: FxHashSet<Place>,
    mut touching: FxHashMap<String, Vec<TouchingChange>>,
) -> Result<(Vec<ImpactNote>, usize)> {
    let whole_files = differences.whole_files();
    let is_changed = |anchor: &Placement| match anchor.place.part() {
        Some(_) => changed_parts.contains(&anchor.place),
        None => changed.contains(&anchor.place) || whole_files.contains(anchor.place.path()),
    };
    // Chosen lines depend on whatever the symbol around them does.
    let is_in_near_code = |anchor: &Placement| {
        let lines = anchor.target.as_ref().and_then(|target| target.part());
        let lines = lines.filter(|(table, it)| table.symbols[*it].name.kind == SymbolKind::Lines);
        lines.is_some_and(|(table, it)| near.contains(&table.place(table.holder_of_part(it))))
    };
    let mut touched = Vec::new();
    for note in placed {
        let (mut reached, mut others) = (Vec::new(), Vec::new());
        for anchor in &note.anchors {
            let is_reached = is_changed(anchor)
                || near.contains(&anchor.place)
                || is_in_near_code(anchor)
                || counterpart_places(view, &anchor.place)?.iter().any(|it| near.contains(it));
            if is_reached { reached.push(anchor) } else { others.push(anchor) }
        }
        let targets = |anchors: &[&Placement]| {
            anchors.iter().map(|anchor| anchor.place.to_string()).collect()
        };
        let touched_by = touching.remove(note.note.id.as_str()).unwrap_or_default();
        // A class is not itself near a change that one of its methods uses.
        if reached.is_empty() && !touched_by.is_empty() {
            reached.append(&mut others);
        }
        if !reached.is_empty() {
            let is_direct = reached.iter().any(|anchor| is_changed(anchor));
            touched.push((
                !is_direct,
                ImpactNote {
                    note: note.present(view, notes)?,
                    reached: targets(&reached),
                    also_see: targets(&others),
                    touched_by,
                },
            ));
        }
    }
    touched.sort_by_key(|(is_indirect, each)| {
        (*is_indirect, each.touched_by.is_empty(), gravest_first(each.note.severity))
    });
    let direct = touched.partition_point(|(is_indirect, _)| !is_indirect);
    Ok((touched.into_iter().map(|(_, note)| note).collect(), direct))
}
