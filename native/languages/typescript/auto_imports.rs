//! The components and composables that Nuxt, and the plugins that copy it, supply without imports.

use shadowgraph_resolve::{FileId, Key, Lookup};
use shadowgraph_syntax::facts::{BindingKind, Facts, Flags, ScopeId};

use super::packages::Packages;
use crate::markup::{camel_case, pascal_case};
use crate::paths::{file_name, folders_above, shared_depth, within};

const SCANNED_FOLDERS: [&str; 3] = ["composables", "utils", "stores"];

/// The folders of the projects that have them.
pub struct AutoImports {
    components: Vec<String>,
    exports: Vec<String>,
}

impl AutoImports {
    pub fn new(packages: &Packages) -> Self {
        let projects = |plugin| {
            let folders = packages.depending_on("nuxt").chain(packages.depending_on(plugin));
            folders.map(str::to_owned).collect()
        };
        Self {
            components: projects("unplugin-vue-components"),
            exports: projects("unplugin-auto-import"),
        }
    }

    /// The nearest first.
    pub fn files_with(&self, name: &str, from: FileId, lookup: &Lookup) -> Vec<FileId> {
        let path = lookup.path(from);
        let search = |projects: &[String], key: Key| {
            let around = projects.iter().filter(|project| within(path, project).is_some());
            let project = around.max_by_key(|project| project.len())?;
            let top = |path| within(path, project).and_then(|rest| rest.split('/').next());
            // The server and the pages each have names of their own.
            let is_seen =
                |other| other == "shared" || (other == "server") == (top(path) == Some("server"));
            let mut files = lookup.providers(key);
            files.retain(|&file| top(lookup.path(file)).is_some_and(is_seen));
            files.sort_by_key(|&file| std::cmp::Reverse(shared_depth(path, lookup.path(file))));
            Some(files).filter(|files| !files.is_empty())
        };
        let component = || {
            let named = |name| search(&self.components, key("component", name));
            // A project may switch off the folders' part in a name.
            let by_file = || search(&self.components, key("component file", name));
            (named(name).or_else(|| named(name.strip_prefix("Lazy")?)))
                .or_else(|| by_file().filter(|files| files.len() == 1))
        };
        let may_be_tag = path.ends_with(".vue") && name.starts_with(char::is_uppercase);
        let found = may_be_tag.then(component).flatten();
        found.or_else(|| search(&self.exports, key("export", name))).unwrap_or_default()
    }
}

/// These must not depend on a manifest, which can change while the file does not.
pub fn provides(path: &str, facts: &Facts) -> Vec<Key> {
    let stem = file_name(path).split('.').next().unwrap_or_default();
    let home =
        |names: &[&str]| folders_above(path).filter(|it| names.contains(&file_name(it))).last();
    if path.ends_with(".vue") {
        let Some(inner) = home(&["components"]).and_then(|home| within(path, home)) else {
            return Vec::new();
        };
        return vec![
            key("component", &component_name(inner)),
            key("component file", &pascal_case(stem)),
        ];
    }
    let members = facts.members(ScopeId::MODULE).iter().map(|&id| &facts[id]);
    let exports =
        members.filter(|it| it.kind == BindingKind::Export || it.flags.contains(Flags::EXPORTED));
    let export_key = |name| match name {
        "default" => key("export", &camel_case(stem)),
        name => key("export", name),
    };
    match home(&SCANNED_FOLDERS) {
        Some(_) => exports.map(|export| export_key(facts.name(export.name))).collect(),
        None => Vec::new(),
    }
}

/// `cart/line/Price.vue` is `CartLinePrice`, and so is `cart/line/LinePrice.vue`.
fn component_name(path: &str) -> String {
    let mut parts: Vec<String> = path.split('/').map(pascal_case).collect();
    let file = parts.pop().unwrap_or_default();
    let stem = file.split('.').next().filter(|stem| *stem != "Index").unwrap_or_default();
    let is_repeated = |&from: &usize| {
        let rest = stem.strip_prefix(&parts[from..].concat());
        rest.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
    };
    let kept = (0..parts.len()).find(is_repeated).unwrap_or(parts.len());
    parts[..kept].concat() + stem
}

fn key(sort: &str, name: &str) -> Key {
    Key::new(&["automatic import", sort, name])
}
