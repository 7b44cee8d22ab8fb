//! What `pyproject.toml` says about a project.

use serde_json::Value;

use crate::conventions::{Entry, Package, Packaging, strings};

pub const PACKAGING: Packaging = Packaging {
    manifest: "pyproject.toml",
    descriptions: &["/project/description", "/tool/poetry/description"],
    described_in: None,
    entries,
};

fn entries(manifest: &Value, package: &dyn Package) -> Vec<Entry> {
    let module = |name: &str| {
        let stem = name.trim().replace('.', "/");
        let files = [format!("{stem}.py"), format!("{stem}/__init__.py")].into_iter();
        files.flat_map(|file| [format!("src/{file}"), file]).find(|file| package.has(file))
    };
    let mut entries = Vec::new();
    for project in [&manifest["project"], &manifest["tool"]["poetry"]] {
        entries.extend(strings(&project["scripts"]).into_iter().filter_map(|script| {
            let (name, function) = script.split_once(':')?;
            Some(Entry::Program(module(name)?, Some(function.trim().to_owned())))
        }));
        let name = project["name"].as_str().map(|name| name.to_lowercase().replace('-', "_"));
        entries.extend(name.and_then(|name| module(&name)).map(Entry::Library));
    }
    entries
}
