//! `packages`: packages, their imports, and the cycles among them.

use clap::Args;
use shadowgraph_engine::api::{ImportOrigin, Package, PackageImport, Packages, PathRequest};
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::page::{Line, Page};
use crate::render::style::{DOUBT, FAINT, PATH, PLAIN, STRONG};
use crate::render::wording::count;

/// List packages, their imports and import cycles
#[derive(Debug, Args)]
pub struct PackagesArgs {
    /// Only in this file or folder
    path: Option<String>,
}

pub fn run(args: PackagesArgs, engine: Engine, output: Output) -> Result<Exit> {
    output.print(&engine.ask(Workspace::packages, PathRequest { path: args.path })?, draw)
}

fn draw(page: &mut Page, Packages { packages, cycles }: &Packages) {
    for package in packages {
        draw_package(page, package);
        page.gap();
    }
    let totals = [count(packages.len(), "package"), count(cycles.len(), "import cycle")];
    page.say(PLAIN, totals.join(", "));
    for cycle in cycles {
        page.labelled(Line::new(DOUBT, "  cycle     "), PLAIN, &cycle.join(", "));
    }
}

fn draw_package(page: &mut Page, package: &Package) {
    let (files, lines) = (count(package.files, "file"), count(package.lines, "line"));
    page.line(
        Line::new(STRONG, &package.import_path)
            .field_if(package.folder != package.import_path, PATH, &package.folder)
            .field(FAINT, format_args!("{}, {files}, {lines}", package.language)),
    );
    for origin in [ImportOrigin::Local, ImportOrigin::Standard, ImportOrigin::External] {
        let imports = package.imports.iter().filter(|import| import.origin == origin);
        let imports: Vec<String> = imports.map(spell).collect();
        page.labelled(Line::new(FAINT, format_args!("  {origin:<10}")), PLAIN, &imports.join(", "));
    }
}

fn spell(import: &PackageImport) -> String {
    match &import.alias {
        Some(alias) => format!("{} as {alias}", import.path),
        None => import.path.clone(),
    }
}
