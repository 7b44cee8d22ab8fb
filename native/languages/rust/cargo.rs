//! Cargo's packages, and the names by which they know one another.

use std::collections::HashMap;

use toml::{Table, Value};

use crate::Manifest;
use crate::paths::{child, folder, folders_above, join};

const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

pub struct Package {
    pub name: String,
    /// The name and the root file of its library, should it have one.
    pub library: (String, String),
    /// The root files of the targets that the manifest places itself.
    pub roots: Vec<String>,
    /// By the name that code uses: the package's folder, if it is given by a path.
    pub dependencies: HashMap<String, Option<String>>,
}

/// By folder. A manifest that does not parse describes none.
pub fn packages(manifests: &[Manifest]) -> HashMap<String, Package> {
    let tables: HashMap<&str, Table> = (manifests.iter())
        .filter(|each| crate::paths::file_name(&each.path) == "Cargo.toml")
        .filter_map(|each| Some((folder(&each.path), each.text.parse().ok()?)))
        .collect();
    let read = |home: &&str| Some((home.to_string(), package(home, &tables)?));
    tables.keys().filter_map(read).collect()
}

fn package(home: &str, tables: &HashMap<&str, Table>) -> Option<Package> {
    let table = tables.get(home)?;
    let name = text(table.get("package"), "name")?;
    let library = (
        text(table.get("lib"), "name").unwrap_or(name).replace('-', "_"),
        join(home, text(table.get("lib"), "path").unwrap_or("src/lib.rs"))?,
    );
    let lists = ["bin", "test", "example", "bench"].map(|kind| table.get(kind)?.as_array());
    let paths = lists.into_iter().flatten().flatten().filter_map(|it| text(Some(it), "path"));
    let roots = paths.filter_map(|path| join(home, path)).chain([library.1.clone()]).collect();

    let targets = table.get("target").and_then(Value::as_table).into_iter();
    let holders = targets.flat_map(Table::values).filter_map(Value::as_table).chain([table]);
    let listed =
        holders.flat_map(|holder| DEPENDENCY_TABLES.map(|key| holder.get(key)?.as_table()));
    let mut dependencies = HashMap::new();
    for (key, entry) in listed.flatten().flatten() {
        let target = local_folder(home, key, entry, tables);
        // A library may have another name than its package, unless it is renamed here.
        let own_name = target.as_deref().and_then(|target| {
            let table = tables.get(target)?;
            text(table.get("lib"), "name")
                .filter(|_| text(table.get("package"), "name") == Some(key))
        });
        dependencies.insert(own_name.unwrap_or(key).replace('-', "_"), target);
    }
    Some(Package { name: name.to_owned(), library, roots, dependencies })
}

fn local_folder(
    home: &str,
    key: &str,
    entry: &Value,
    tables: &HashMap<&str, Table>,
) -> Option<String> {
    if let Some(path) = text(Some(entry), "path") {
        return join(home, path);
    }
    folders_above(&child(home, "Cargo.toml")).find_map(|above| {
        let table = tables.get(above)?;
        let inherited = entry.get("workspace").and(table.get("workspace"));
        let inherited = inherited.and_then(|workspace| workspace.get("dependencies"));
        let patches = table.get("patch").and_then(Value::as_table).into_iter();
        let mut lists = inherited.into_iter().chain(patches.flat_map(Table::values));
        join(above, lists.find_map(|list| text(list.get(key), "path"))?)
    })
}

fn text<'v>(table: Option<&'v Value>, key: &str) -> Option<&'v str> {
    table?.get(key)?.as_str()
}
