//! Golden levels: small projects whose whole graph is written down. `test/golden/README.md` has the format.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shadowgraph_graph::{SymbolId, Use};
use shadowgraph_languages::{DEFINITIONS, Languages};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{EdgeKind, link};
use shadowgraph_syntax::SymbolKind;

use crate::api::{Route, RoutesRequest};
use crate::features::graph::routes::routes;
use crate::view::View;
use crate::view::symbols::spelling_of;
use crate::{Error, Result, Workspace};

const EXPECTATIONS: &str = "golden.json";

#[derive(Debug, Serialize)]
pub struct LevelReport {
    pub level: String,
    pub tier: String,
    pub passed: bool,
    /// How many expectations it has.
    pub checked: u32,
    pub missing: Vec<String>,
    pub extra: Vec<String>,
}

/// Only the lists that a level has are compared.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    tier: Tier,
    definitions: Option<Vec<String>>,
    references: Option<Vec<String>>,
    implementations: Option<Vec<String>>,
    calls: Option<Vec<String>>,
    unnamed_calls: Option<Vec<String>>,
    routes: Option<Vec<String>>,
    links: Option<Vec<String>>,
}

#[derive(Clone, Copy, Default, Deserialize, strum::Display)]
enum Tier {
    #[default]
    #[serde(rename = "extraction")]
    #[strum(to_string = "extraction")]
    Extraction,
    #[serde(rename = "simple resolution")]
    #[strum(to_string = "simple resolution")]
    Simple,
    #[serde(rename = "full resolution")]
    #[strum(to_string = "full resolution")]
    Full,
    #[serde(rename = "frameworks")]
    #[strum(to_string = "frameworks")]
    Frameworks,
}

/// Runs every level at or under `folder`. Files in `languages` replace the embedded ones.
pub fn run(folder: &Path, languages: Option<&Path>) -> Result<Vec<LevelReport>> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .sort_by_file_name(Ord::cmp)
        .build();
    let levels: Vec<PathBuf> = walk
        .flatten()
        .filter(|entry| entry.file_name() == EXPECTATIONS)
        .filter_map(|entry| Some(entry.path().parent()?.to_owned()))
        .collect();
    if levels.is_empty() {
        return Err(Error::bad_value(
            format!("there is no {EXPECTATIONS} in {}", folder.display()),
            "Give a level's folder, or one above it.",
        ));
    }
    let mut data_files = DEFINITIONS.iter().flat_map(|definition| definition.files());
    if let Some(languages) =
        languages.filter(|languages| !data_files.any(|file| languages.join(file.path).is_file()))
    {
        return Err(Error::bad_value(
            format!("{} has no language files", languages.display()),
            "Give a folder laid out like native/languages/, as with python/extract.scm in it.",
        ));
    }
    let report = |level: &PathBuf| {
        let name =
            level.strip_prefix(folder).ok().filter(|name| *name != Path::new("")).unwrap_or(level);
        let languages =
            Languages::new(DEFINITIONS, |file| fs::read_to_string(languages?.join(file)).ok());
        run_level(level, name.display().to_string().replace('\\', "/"), languages)
    };
    levels.iter().map(report).collect()
}

fn run_level(folder: &Path, name: String, languages: Languages) -> Result<LevelReport> {
    let text = fs::read_to_string(folder.join(EXPECTATIONS))
        .map_err(|cause| Error::io(format_args!("read {name}/{EXPECTATIONS}"), &cause))?;
    let invalid = |cause: &dyn std::fmt::Display| {
        Error::bad_value(
            format!("{name}/{EXPECTATIONS}: {cause}"),
            "It needs a `tier`, and the lists `definitions`, `references`, `implementations` and `calls`. In the tier `frameworks`, it needs `routes` and `links` instead.",
        )
    };
    let expected: Level = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|cause| invalid(&cause))?;
    if let Some(list) = expected.tier.required_lists().iter().find(|list| !expected.has(list)) {
        return Err(invalid(&format_args!("missing field `{list}`")));
    }
    let observed = Workspace::ephemeral(folder, languages)?.query(|view, _| observe(view))?;
    let (wanted, found) = (expected.entries(&expected), observed.entries(&expected));
    Ok(LevelReport {
        level: name,
        tier: expected.tier.to_string(),
        passed: wanted == found,
        checked: wanted.len() as u32,
        missing: wanted.difference(&found).cloned().collect(),
        extra: found.difference(&wanted).cloned().collect(),
    })
}

impl Tier {
    fn required_lists(self) -> &'static [&'static str] {
        match self {
            Self::Frameworks => &["routes", "links"],
            _ => &["definitions", "references", "implementations", "calls"],
        }
    }
}

impl Level {
    fn lists(&self) -> impl Iterator<Item = (&'static str, &Vec<String>)> {
        let lists = [
            ("definitions", &self.definitions),
            ("references", &self.references),
            ("implementations", &self.implementations),
            ("calls", &self.calls),
            ("unnamed_calls", &self.unnamed_calls),
            ("routes", &self.routes),
            ("links", &self.links),
        ];
        lists.into_iter().filter_map(|(key, list)| Some((key, list.as_ref()?)))
    }

    fn has(&self, wanted: &str) -> bool {
        self.lists().any(|(key, _)| key == wanted)
    }

    /// Of those lists that `expected` has.
    fn entries(&self, expected: &Self) -> BTreeSet<String> {
        self.lists()
            .filter(|(key, _)| expected.has(key))
            .flat_map(|(key, list)| list.iter().map(move |entry| format!("{key}: {entry}")))
            .collect()
    }
}

fn spell_route(Route { method, path, name, handlers, guards, .. }: &Route) -> String {
    let name = name.as_ref().map(|name| format!(" as {name}")).unwrap_or_default();
    let guards: String = guards.iter().map(|guard| format!(" [{}]", guard.name)).collect();
    let handlers: String = handlers.iter().map(|handler| format!(" -> {handler}")).collect();
    format!("{method} {path}{name}{guards}{handlers}")
}

fn observe(view: &View) -> Result<Level> {
    let target = |id: SymbolId| Ok::<_, Error>(view.table_of(id)?.place(id.index()));
    let arrow = |edge: &Use| {
        Ok::<_, Error>(format!(
            "-> {}{}",
            target(edge.target)?,
            if edge.exact { "" } else { " (likely)" }
        ))
    };
    let mut level = Level::default();
    let everything = RoutesRequest { tests: true, ..RoutesRequest::default() };
    level
        .routes
        .get_or_insert_default()
        .extend(routes(view, &everything)?.routes.iter().map(spell_route));
    let links = link(&view.graph.wires()?).edges.into_iter();
    let linked: BTreeSet<(SymbolId, SymbolId)> =
        links.map(|it| (it.source.into(), it.target.into())).collect();
    for (path, file) in view.files.indexed_in(&RepoPath::default()) {
        level
            .definitions
            .get_or_insert_default()
            .extend(file.problem_line.map(|line| format!("{path}:{line} syntax error")));
        let symbols = view.graph.symbols(file.id)?;
        let is_route = |index: usize| symbols[index].name.kind == SymbolKind::Route;
        for (index, symbol) in symbols.iter().enumerate().skip(1).filter(|it| !is_route(it.0)) {
            level
                .definitions
                .get_or_insert_default()
                .push(format!("{path}:{} {}", symbol.name_start.line, symbol.name));
            for edge in view.graph.relations_from(SymbolId::new(file.id, index))? {
                level.implementations.get_or_insert_default().push(format!(
                    "{} {}",
                    target(edge.source)?,
                    arrow(&edge)?
                ));
            }
        }
        for edge in view.graph.uses_in(file.id)? {
            let site =
                format!("{path}:{} {} {}", edge.at.line, spelling_of(view, &edge)?, arrow(&edge)?);
            let source = edge.source.index();
            let is_implied = is_route(source) && edge.at == symbols[source].name_start;
            match edge.kind {
                _ if edge.is_callee => level.calls.get_or_insert_default().push(site),
                // `routes` lists the handlers and guards.
                EdgeKind::Calls if is_implied => {}
                // A handler that is given by its name is written as any callback is.
                EdgeKind::Calls if is_route(source) && edge.exact => {
                    level.references.get_or_insert_default().push(site)
                }
                _ if linked.contains(&(edge.source, edge.target)) => level
                    .links
                    .get_or_insert_default()
                    .push(format!("{} {}", target(edge.source)?, arrow(&edge)?)),
                EdgeKind::Extends | EdgeKind::Implements => level
                    .implementations
                    .get_or_insert_default()
                    .push(format!("{} {}", target(edge.source)?, arrow(&edge)?)),
                EdgeKind::References | EdgeKind::Instantiates => {
                    level.references.get_or_insert_default().push(site)
                }
                EdgeKind::Calls => level.unnamed_calls.get_or_insert_default().push(site),
                // Imports show in what they resolve.
                EdgeKind::Imports | EdgeKind::Overrides | EdgeKind::Requests => {}
            }
        }
    }
    Ok(level)
}
