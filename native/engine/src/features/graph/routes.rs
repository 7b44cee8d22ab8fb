//! The routes that the workspace serves.

use shadowgraph_graph::SymbolId;
use shadowgraph_resolve::{Endpoint, SymbolRef, endpoints};

use crate::Result;
use crate::api::{Guard, Route, Routes, RoutesRequest};
use crate::view::View;
use crate::view::target::find_scope;

pub fn routes(view: &View, request: &RoutesRequest) -> Result<Routes> {
    let scope = find_scope(view, request.path.as_deref())?;
    let wanted = request.matching.as_deref().unwrap_or_default().to_lowercase();
    let wires = view.graph.wires()?;
    let mut routes = Vec::new();
    for endpoint in endpoints(&wires).iter().filter(|each| each.is_served) {
        let id = SymbolId::from(endpoint.route);
        if scope.holds(view.path_of(id.file())?.as_str())
            && (request.tests || !is_for_tests(view, endpoint)?)
        {
            routes.push(describe(view, endpoint)?);
        }
    }
    routes.retain(|Route { method, path, name, .. }| {
        let name = name.as_deref().unwrap_or_default();
        format!("{method} {path} {name}").to_lowercase().contains(&wanted)
    });
    routes.sort_by(|left, right| (&left.path, &left.method).cmp(&(&right.path, &right.method)));
    Ok(Routes { total: routes.len() as u32, routes })
}

fn describe(view: &View, endpoint: &Endpoint) -> Result<Route> {
    let id = SymbolId::from(endpoint.route);
    let table = view.table_of(id)?;
    let targets = |symbols: &[SymbolRef]| -> Result<Vec<String>> {
        symbols.iter().map(|&symbol| Ok(view.place_of(symbol.into())?.to_string())).collect()
    };
    let mut guards = Vec::new();
    for guard in &endpoint.guards {
        let (name, conditional) = (guard.label.clone(), guard.is_conditional);
        guards.push(Guard { name, targets: targets(&guard.code)?, conditional });
    }
    Ok(Route {
        method: endpoint.method.unwrap_or("ANY").to_owned(),
        path: endpoint.path.clone(),
        name: endpoint.name.clone(),
        target: table.place(id.index()).to_string(),
        file: table.path.to_string(),
        line: table.symbols[id.index()].name_start.line,
        handlers: targets(endpoint.handlers)?,
        guards,
        framework: endpoint.framework.to_owned(),
        test: is_for_tests(view, endpoint)?,
    })
}

fn is_for_tests(view: &View, endpoint: &Endpoint) -> Result<bool> {
    Ok(endpoint.is_remounted || view.is_test(endpoint.route.into())?)
}
