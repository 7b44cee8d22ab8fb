//! What an application is made of: its routes, its models and its jobs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shadowgraph_graph::SymbolId;
use shadowgraph_resolve::{AllWires, endpoints};
use shadowgraph_syntax::wiring::Role;

use super::asides::is_aside;
use crate::Result;
use crate::api::{Application, RouteArea};
use crate::view::View;

/// A prefix with more routes than this share of them all is split by its next segment.
const MAX_SHARE_PERCENT: usize = 50;
const MAX_PREFIX_SEGMENTS: usize = 4;
const MIN_ROUTES_TO_SPLIT: usize = 8;

/// Each list has at most `limit` entries.
pub fn describe_application(view: &View, limit: usize) -> Result<Application> {
    let wires = view.graph.wires()?;
    let (mut paths, mut frameworks) = (Vec::new(), Vec::new());
    for endpoint in endpoints(&wires) {
        if endpoint.is_served && !endpoint.is_remounted && is_own(view, endpoint.route.into())? {
            paths.push(endpoint.path);
            frameworks.push(endpoint.framework.to_owned());
        }
    }
    frameworks.sort();
    frameworks.dedup();
    let mut areas = Vec::new();
    split(paths.iter().map(String::as_str).collect(), 1, paths.len(), &mut areas);
    areas.sort_by_key(|area| Reverse(area.routes));
    areas.truncate(limit);
    let (models, total_models) = with_role(view, &wires, Role::Model, limit)?;
    let (jobs, total_jobs) = with_role(view, &wires, Role::Job, limit)?;
    let total_routes = paths.len() as u32;
    Ok(Application {
        frameworks,
        routes: areas,
        total_routes,
        models,
        total_models,
        jobs,
        total_jobs,
    })
}

fn is_own(view: &View, id: SymbolId) -> Result<bool> {
    let path = view.path_of(id.file())?;
    Ok(view.is_product(path) && !is_aside(path) && !view.is_test(id)?)
}

fn split(paths: Vec<&str>, segments: usize, total: usize, areas: &mut Vec<RouteArea>) {
    let mut by_prefix: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for path in paths {
        let end = path.match_indices('/').nth(segments).map_or(path.len(), |(at, _)| at);
        by_prefix.entry(&path[..end]).or_default().push(path);
    }
    for (prefix, paths) in by_prefix {
        let is_large =
            paths.len() * 100 > total * MAX_SHARE_PERCENT && paths.len() >= MIN_ROUTES_TO_SPLIT;
        if is_large && segments < MAX_PREFIX_SEGMENTS {
            split(paths, segments + 1, total, areas);
        } else {
            areas.push(RouteArea { prefix: prefix.to_owned(), routes: paths.len() as u32 });
        }
    }
}

/// The targets of the most used first, and how many there are.
fn with_role(view: &View, wires: AllWires, role: Role, limit: usize) -> Result<(Vec<String>, u32)> {
    let marked = wires.iter().flat_map(|(_, wires)| &wires.roles).filter(|(_, it)| *it == role);
    let mut found = Vec::new();
    for id in marked.map(|(symbol, _)| SymbolId::from(*symbol)) {
        if is_own(view, id)? {
            found.push((Reverse(view.graph.uses_of(id)?.len()), view.place_of(id)?.to_string()));
        }
    }
    found.sort();
    found.dedup();
    let total = found.len() as u32;
    Ok((found.into_iter().take(limit).map(|(_, target)| target).collect(), total))
}
