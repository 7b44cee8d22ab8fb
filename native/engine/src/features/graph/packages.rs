//! Packages, their imports, and the cycles among them.

use std::collections::BTreeMap;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use shadowgraph_graph::ImportRow;
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::FileId;

use crate::Result;
use crate::api::{Package, PackageImport, Packages, PathRequest};
use crate::view::View;
use crate::view::target::find_scope;

/// A package's folder, import path and family of languages.
type PackageKey<'w> = (&'w str, &'w str, &'static str);

pub fn packages(view: &View, request: &PathRequest) -> Result<Packages> {
    let scope = find_scope(view, request.path.as_deref())?;
    let mut packages: BTreeMap<PackageKey, Package> = BTreeMap::new();
    for (_, file) in view.files.indexed_in(&RepoPath::default()) {
        let Some(key @ (folder, import_path, _)) = package_of(view, file.id) else {
            continue;
        };
        let package = packages.entry(key).or_insert_with(|| Package {
            import_path: import_path.to_owned(),
            folder: if folder.is_empty() { "." } else { folder }.to_owned(),
            language: file.language.clone(),
            files: 0,
            lines: 0,
            imports: Vec::new(),
        });
        package.files += 1;
        package.lines += file.lines;
    }
    let mut links: DiGraphMap<PackageKey, ()> = DiGraphMap::new();
    for ImportRow { from, import } in view.graph.imports()? {
        let (own, other) =
            (package_of(view, from), import.file.and_then(|file| package_of(view, file)));
        let Some(package) = own.filter(|_| own != other).and_then(|own| packages.get_mut(&own))
        else {
            continue;
        };
        let path = other.map_or(import.specifier, |(_, import_path, _)| import_path.to_owned());
        package.imports.push(PackageImport {
            origin: import.origin.into(),
            path,
            alias: import.alias,
        });
        // Tests may import what imports their package, and that is no cycle.
        if let Some((own, other)) = own
            .zip(other)
            .filter(|_| view.files.path(from).is_some_and(|path| !view.is_test_file(path)))
        {
            links.add_edge(own, other, ());
        }
    }
    let is_wanted = |(folder, ..): &PackageKey| {
        scope.holds(folder) || view.is_file(&scope) && scope.split().0 == *folder
    };
    let cycles = tarjan_scc(&links)
        .into_iter()
        .filter(|group| group.len() > 1 && group.iter().any(is_wanted));
    let mut cycles: Vec<Vec<String>> = cycles
        .map(|group| group.iter().map(|(_, import_path, _)| (*import_path).to_owned()).collect())
        .collect();
    cycles.iter_mut().for_each(|cycle| cycle.sort());
    cycles.sort();
    packages.retain(|key, _| is_wanted(key));
    for package in packages.values_mut() {
        package.imports.sort();
        package.imports.dedup();
    }
    Ok(Packages { packages: packages.into_values().collect(), cycles })
}

fn package_of<'w>(view: &View<'w>, file: FileId) -> Option<PackageKey<'w>> {
    let files = view.files;
    let path = files.path(file)?;
    Some((path.split().0, &files.at(path.as_str())?.package, view.family(path)?))
}
