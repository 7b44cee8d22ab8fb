//! Golden levels: small projects whose whole graph is written down. `test/golden/README.md` has the format.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shadowgraph_graph::{SymbolId, Use};
use shadowgraph_languages::{DEFINITIONS, Languages};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{EdgeKind, link};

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

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    tier: Tier,
    definitions: Vec<String>,
    references: Vec<String>,
    implementations: Vec<String>,
    calls: Vec<String>,
    /// Compared only in a level that lists them.
    unnamed_calls: Option<Vec<String>>,
    #[serde(default)]
    routes: Vec<String>,
    #[serde(default)]
    links: Vec<String>,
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
    let expected: Level = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| {
        Error::bad_value(format!("{name}/{EXPECTATIONS}: {cause}"), "It needs a `tier`, and the lists `definitions`, `references`, `implementations` and `calls`.")
    })?;
    let mut observed = Workspace::ephemeral(folder, languages)?.query(|view, _| observe(view))?;
    observed.unnamed_calls.take_if(|_| expected.unnamed_calls.is_none());
    let (wanted, found) = (expected.entries(), observed.entries());
    Ok(LevelReport {
        level: name,
        tier: expected.tier.to_string(),
        passed: wanted == found,
        checked: wanted.len() as u32,
        missing: wanted.difference(&found).cloned().collect(),
        extra: found.difference(&wanted).cloned().collect(),
    })
}

impl Level {
    fn entries(&self) -> BTreeSet<String> {
        let lists = [
            ("definitions", &self.definitions),
            ("references", &self.references),
            ("implementations", &self.implementations),
            ("calls", &self.calls),
            ("routes", &self.routes),
            ("links", &self.links),
        ];
        lists
            .into_iter()
            .chain(self.unnamed_calls.as_ref().map(|list| ("unnamed_calls", list)))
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
    level.routes.extend(routes(view, &everything)?.routes.iter().map(spell_route));
    let links = link(&view.graph.wires()?).edges.into_iter();
    let linked: BTreeSet<(SymbolId, SymbolId)> =
        links.map(|it| (it.source.into(), it.target.into())).collect();
    for (path, file) in view.files.indexed_in(&RepoPath::default()) {
        level
            .definitions
            .extend(file.problem_line.map(|line| format!("{path}:{line} syntax error")));
        for (index, symbol) in view.graph.symbols(file.id)?.iter().enumerate().skip(1) {
            level.definitions.push(format!("{path}:{} {}", symbol.name_start.line, symbol.name));
            for edge in view.graph.relations_from(SymbolId::new(file.id, index))? {
                level.implementations.push(format!("{} {}", target(edge.source)?, arrow(&edge)?));
            }
        }
        for edge in view.graph.uses_in(file.id)? {
            let site =
                format!("{path}:{} {} {}", edge.at.line, spelling_of(view, &edge)?, arrow(&edge)?);
            match edge.kind {
                _ if edge.is_callee => level.calls.push(site),
                _ if linked.contains(&(edge.source, edge.target)) => {
                    level.links.push(format!("{} {}", target(edge.source)?, arrow(&edge)?))
                }
                EdgeKind::Extends | EdgeKind::Implements => level.implementations.push(format!(
                    "{} {}",
                    target(edge.source)?,
                    arrow(&edge)?
                )),
                EdgeKind::References | EdgeKind::Instantiates => level.references.push(site),
                EdgeKind::Calls => level.unnamed_calls.get_or_insert_default().push(site),
                // Imports show in what they resolve.
                EdgeKind::Imports | EdgeKind::Overrides | EdgeKind::Requests => {}
            }
        }
    }
    Ok(level)
}
