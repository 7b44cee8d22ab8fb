//! Packages, their imports, and the cycles among them.

use shadowgraph_engine::api::{ImportOrigin, Package, PackageImport, Packages};

use super::page::{Line, Page};
use super::style::{DOUBT, FAINT, PATH, PLAIN, STRONG};
use super::wording::count;

pub fn packages(page: &mut Page, Packages { packages, cycles }: &Packages) {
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
