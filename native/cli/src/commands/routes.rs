//! `routes`: what an application serves.

use clap::Args;
use shadowgraph_engine::api::{Guard, Route, Routes, RoutesRequest};
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::field;
use crate::render::page::{Line, Page, column_width};
use crate::render::style::{FAINT, MARK, PLAIN, STRONG};
use crate::render::wording::count;

const MIN_GUARDS_TO_SHORTEN: usize = 4;

/// List HTTP routes, with their handlers and guards
#[derive(Debug, Args)]
pub struct RoutesArgs {
    /// Only those declared in this file or folder
    path: Option<String>,
    /// Only those whose method, path or name holds this text
    #[arg(long, value_name = "TEXT")]
    matching: Option<String>,
    /// Include the routes that tests declare
    #[arg(long)]
    tests: bool,
}

pub fn run(
    RoutesArgs { path, matching, tests }: RoutesArgs,
    engine: Engine,
    output: Output,
) -> Result<Exit> {
    output.print(&engine.ask(Workspace::routes, RoutesRequest { path, matching, tests })?, draw)
}

fn draw(page: &mut Page, Routes { routes, total }: &Routes) {
    let width = column_width(routes.iter().map(|route| route.method.len()));
    let mut above: &[Guard] = &[];
    for route in routes {
        let method = Line::new(MARK, &route.method).into_cell(width);
        let label = |text: &str| method.as_indent().then(FAINT, format_args!("  {text:<9}"));
        let (handlers, guards) = (label("handler"), label("guards"));
        page.line(heading(method, route));
        page.labelled(handlers, PLAIN, &route.handlers.join(", "));
        page.labelled(guards, PLAIN, &guard_names(&route.guards, above));
        above = &route.guards;
    }
    page.gap();
    page.say(PLAIN, count(*total, "route"));
    page.hint("Routes that a library, generated code or your own wrapper adds are not listed.");
}

/// An application's middleware would otherwise bury what is special about each route.
fn guard_names(guards: &[Guard], above: &[Guard]) -> String {
    let shared = guards.iter().zip(above).take_while(|(own, other)| own.name == other.name).count();
    let skipped = if shared < MIN_GUARDS_TO_SHORTEN { 0 } else { shared };
    let summary = (skipped > 0).then(|| format!("the first {skipped} above"));
    let rest = guards[skipped..].iter().map(|guard| match guard.conditional {
        true => format!("{} (under a condition)", guard.name),
        false => guard.name.clone(),
    });
    summary.into_iter().chain(rest).collect::<Vec<_>>().join(", ")
}

fn heading(method: Line, route: &Route) -> Line {
    let line = method.then(STRONG, &route.path);
    let line =
        line.field_if(route.name.is_some(), FAINT, route.name.as_deref().unwrap_or_default());
    line.beside(field::location(&route.file, route.line)).field_if(route.test, MARK, "test")
}
