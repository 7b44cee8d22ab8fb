//! The direction of imports: layers, and the absence of cycles.

use std::collections::VecDeque;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::{CheckKind, RepoPath, Rule};

use super::dependencies::{Dependency, Form, dependencies_of, entry_among};
use super::imports::{list_imported_names, unrecorded_imports};
use super::modules::Modules;
use super::outcome::{Finding, Outcome};
use super::scope::Scope;
use crate::api::CallStep;
use crate::base::glob::listed;
use crate::view::View;
use crate::view::doubt::aliases::Aliases;
use crate::view::doubt::spelt_imports::{SpeltImport, Way, spelt_imports};
use crate::{Error, Result};

/// In one tangle, the whole way round is worked out for the imports of this many parts.
const MAX_SHOWN_CYCLES: usize = 50;

/// Among what there must be no cycle.
#[derive(Clone, Copy, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(super) enum Parts {
    /// Each folder by itself.
    #[strum(to_string = "packages", serialize = "true")]
    Packages,
    /// The topmost folders of the scope, each with all that is in it.
    Folders,
    Files,
}

#[derive(Clone, Copy)]
struct Import<'w> {
    from: &'w RepoPath,
    line: u32,
    to: &'w RepoPath,
}

/// The scope's files, and the imports among them.
struct Network<'w> {
    files: Vec<&'w RepoPath>,
    imports: Vec<Import<'w>>,
    aliases: Aliases<'w>,
}

impl Parts {
    pub fn named(value: &str) -> Result<Self> {
        value.parse().map_err(|_| {
            Error::bad_value(
                format!("`{value}` is nothing that can have cycles"),
                "Give `packages`, `folders` or `files`.",
            )
        })
    }
}

/// The highest layer is first. None imports one above it, even through files that are in no layer.
pub(super) fn layers(view: &View, rule: &Rule, scope: &Scope, outcome: &mut Outcome) -> Result<()> {
    let (names, network) = (listed(&rule.value), Network::of(view, rule, scope, outcome)?);
    let layers = names.iter().map(|name| Modules::new(name)).collect::<Result<Vec<_>>>()?;
    let rank_of = |path: &RepoPath| {
        let depths = layers
            .iter()
            .enumerate()
            .filter_map(|(rank, it)| Some((it.depth_in(view, path)?, rank)));
        depths.min().map(|(_, rank)| rank)
    };
    let ranks: FxHashMap<&RepoPath, usize> =
        network.files.iter().filter_map(|&path| Some((path, rank_of(path)?))).collect();
    let used: FxHashSet<usize> = ranks.values().copied().collect();
    if let Some((_, name)) = names.iter().enumerate().find(|(rank, _)| !used.contains(rank)) {
        outcome.doubt(format_args!("its layer `{name}` has no code in its scope"));
    }
    let mut incoming: FxHashMap<&RepoPath, Vec<Import>> = FxHashMap::default();
    network.imports.iter().for_each(|import| incoming.entry(import.to).or_default().push(*import));
    for (higher, name) in names.iter().enumerate() {
        let starts = network.files.iter().copied().filter(|path| ranks.get(path) == Some(&higher));
        let (mut pending, mut onward) = (VecDeque::from_iter(starts), FxHashMap::default());
        while let Some(file) = pending.pop_front() {
            for &import in incoming.get(file).into_iter().flatten() {
                match ranks.get(import.from) {
                    Some(&lower) if lower > higher => {
                        let way = Vec::from_iter(std::iter::successors(Some(import), |it| {
                            onward.get(it.to).copied()
                        }));
                        let (first, last) = (import.to, way.last().map_or(import.to, |it| it.to));
                        let through =
                            if first == last { String::new() } else { format!(" through {first}") };
                        let says = format!(
                            "imports {last}{through}, but {} is below {name}",
                            names[lower]
                        );
                        let finding = Finding::in_file(
                            import.from,
                            import.line,
                            &format!("{first} {name}"),
                            &says,
                        );
                        outcome.findings.push(Finding {
                            path: if first == last { Vec::new() } else { steps(&way) },
                            ..finding
                        });
                    }
                    None if !rule.direct && !onward.contains_key(import.from) => {
                        onward.insert(import.from, import);
                        pending.push_back(import.from);
                    }
                    _ => {}
                }
            }
        }
    }
    list_imported_names(view, outcome)?;
    let names_it = |from: &RepoPath, specifier: &str, way| {
        let to = entry_among(&network.aliases.files_meant(view, from, specifier))
            .filter(|_| way != Way::Loaded)?;
        (scope.holds(to) && rank_of(to)? < rank_of(from)?)
            .then(|| format!("{to}, which is in a higher layer"))
    };
    unrecorded_imports(view, (scope, &network.files, false), names_it, outcome)
}

/// Reports each pair of parts that is on a cycle, at its first import.
pub(super) fn no_cycles(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<()> {
    let (parts, network) = (Parts::named(&rule.value)?, Network::of(view, rule, scope, outcome)?);
    let top = shared_folder(&network.files);
    let mut graph: DiGraphMap<&str, Import> = DiGraphMap::new();
    network.files.iter().for_each(|path| _ = graph.add_node(part_of(parts, top, path)));
    if graph.node_count() < 2 {
        outcome.doubt(format_args!("its scope has fewer than two {parts}"));
    }
    for &import in &network.imports {
        let (from, to) = (part_of(parts, top, import.from), part_of(parts, top, import.to));
        if from != to && !graph.contains_edge(from, to) {
            graph.add_edge(from, to, import);
        }
    }
    let groups = Vec::from_iter(tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1));
    outcome.repeats =
        imports_on_cycles(&network.imports, &groups, |path| part_of(parts, top, path));
    for mut group in groups {
        let members = FxHashSet::from_iter(group.iter().copied());
        group.sort_unstable();
        for (number, &from) in group.iter().enumerate() {
            let onward = (number < MAX_SHOWN_CYCLES)
                .then(|| ways_to(&graph, from, |part| members.contains(part)));
            for (_, to, &import) in graph.edges(from).filter(|(_, to, _)| members.contains(to)) {
                let next = |it: &Import| onward.as_ref()?.get(part_of(parts, top, it.to)).copied();
                let way = Vec::from_iter(std::iter::successors(Some(import), next));
                let names = way.iter().map(|it| part_of(parts, top, it.to));
                let cycle = Vec::from_iter([from].into_iter().chain(names)).join(" → ");
                let says = match onward {
                    Some(_) => format!("imports {}, which makes a cycle: {cycle}", import.to),
                    None => format!(
                        "imports {}, which makes a cycle among {} {parts}",
                        import.to,
                        group.len()
                    ),
                };
                let finding =
                    Finding::in_file(import.from, import.line, &format!("{from} {to}"), &says);
                outcome.findings.push(Finding {
                    path: steps(&way),
                    is_one_of_many: true,
                    ..finding
                });
            }
        }
    }
    let names_it = |from: &RepoPath, specifier: &str, way| {
        let to = entry_among(&network.aliases.files_meant(view, from, specifier))
            .filter(|_| way == Way::Unread)?;
        let (own, other) = (part_of(parts, top, from), part_of(parts, top, to));
        let own = graph
            .nodes()
            .find(|part| *part == own)
            .filter(|_| scope.holds(to) && !graph.contains_edge(own, other))?;
        ways_to(&graph, own, |_| true)
            .contains_key(other)
            .then(|| format!("{to}, which makes a cycle"))
    };
    unrecorded_imports(view, (scope, &network.files, false), names_it, outcome)
}

/// Once for each pair of files. Each of the groups has the parts of one tangle.
fn imports_on_cycles<'w>(
    imports: &[Import<'w>],
    groups: &[Vec<&'w str>],
    part_of: impl Fn(&'w RepoPath) -> &'w str,
) -> Vec<Finding> {
    let numbered =
        groups.iter().enumerate().flat_map(|(number, all)| all.iter().map(move |&it| (it, number)));
    let (tangles, mut seen) = (FxHashMap::from_iter(numbered), FxHashSet::default());
    let finding = |import: &Import<'w>| {
        let (from, to) = (part_of(import.from), part_of(import.to));
        let is_on_cycle = from != to && tangles.get(from)? == tangles.get(to)?;
        (is_on_cycle && seen.insert((import.from, import.to))).then(|| {
            let says = format!("imports {}, and {to} leads back to {from}", import.to);
            Finding::in_file(import.from, import.line, import.to.as_str(), &says)
        })
    };
    imports.iter().filter_map(finding).collect()
}

impl<'w> Network<'w> {
    /// Tests may import whatever they test, so they count only if there is nothing else.
    fn of(view: &View<'w>, rule: &Rule, scope: &Scope, outcome: &mut Outcome) -> Result<Self> {
        let units = scope.units(view, outcome)?;
        let mut files =
            units.iter().map(|it| view.path_of(it.root.file())).collect::<Result<Vec<_>>>()?;
        if !files.iter().all(|path| view.is_test_file(path)) {
            files.retain(|path| !view.is_test_file(path));
        }
        files.sort();
        files.dedup();
        let (aliases, mut imports) = (Aliases::default(), Vec::new());
        let (mut batch, mut seen) = (files.clone(), FxHashSet::from_iter(files.iter().copied()));
        while !batch.is_empty() {
            let mut found = imports_by(view, &aliases, &batch, rule.direct)?;
            // A way from one layer to another may lead out of the scope, and back.
            let goes_on = |it: &RepoPath| {
                rule.kind == Some(CheckKind::Layers)
                    && !rule.direct
                    && !scope.excepts(it)
                    && !view.is_test_file(it)
            };
            found.retain(|it| it.from != it.to && (seen.contains(it.to) || goes_on(it.to)));
            batch = found.iter().map(|it| it.to).filter(|to| seen.insert(*to)).collect();
            imports.extend(found);
        }
        Ok(Self { files, imports, aliases })
    }
}

fn imports_by<'w>(
    view: &View<'w>,
    aliases: &Aliases<'w>,
    files: &[&'w RepoPath],
    is_direct: bool,
) -> Result<Vec<Import<'w>>> {
    let mut imports = Vec::new();
    for (&from, file) in files.iter().filter_map(|path| Some((path, view.files.at(path.as_str())?)))
    {
        for Dependency { line, file: to, form } in dependencies_of(view, aliases, file.id)? {
            // What a barrel passes on is that one's import.
            let counts =
                matches!(form, Form::Import | Form::Name) || form == Form::PassedOn && is_direct;
            imports.extend(counts.then_some(Import { from, line, to }));
        }
    }
    let loaded = |it: &SpeltImport| {
        (it.way == Way::Loaded)
            .then(|| entry_among(&aliases.files_meant(view, it.path, &it.specifier)))?
    };
    for spelt in spelt_imports(view, (files, false), |it| loaded(it).is_some())? {
        imports.extend(loaded(&spelt).map(|to| Import { from: spelt.path, line: spelt.line, to }));
    }
    Ok(imports)
}

/// For each part that leads to the goal, its first import on a shortest way there.
fn ways_to<'w>(
    graph: &DiGraphMap<&'w str, Import<'w>>,
    goal: &'w str,
    admits: impl Fn(&str) -> bool,
) -> FxHashMap<&'w str, Import<'w>> {
    let (mut pending, mut onward) = (VecDeque::from([goal]), FxHashMap::default());
    while let Some(part) = pending.pop_front() {
        for (from, _, &import) in graph.edges_directed(part, petgraph::Incoming) {
            if from != goal && admits(from) && !onward.contains_key(from) {
                onward.insert(from, import);
                pending.push_back(from);
            }
        }
    }
    onward
}

/// A file that lies directly in the top folder is a part by itself.
fn part_of<'p>(parts: Parts, top: &str, path: &'p RepoPath) -> &'p str {
    let whole = path.as_str();
    match parts {
        Parts::Files => whole,
        Parts::Packages => Some(path.split().0).filter(|folder| !folder.is_empty()).unwrap_or("."),
        Parts::Folders => {
            let rest = whole.strip_prefix(top).unwrap_or(whole);
            rest.find('/').map_or(whole, |end| &whole[..whole.len() - rest.len() + end])
        }
    }
}

/// With its last slash. The files are sorted.
fn shared_folder<'w>(files: &[&'w RepoPath]) -> &'w str {
    let Some((first, last)) = files.first().zip(files.last()) else { return "" };
    let first: &'w str = first.as_str();
    let starts = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    starts.into_iter().find(|start| last.as_str().starts_with(start)).unwrap_or_default()
}

fn steps(way: &[Import]) -> Vec<CallStep> {
    let step = |it: &Import| CallStep {
        name: it.to.to_string(),
        file: it.from.to_string(),
        line: it.line,
    };
    way.iter().map(step).collect()
}
