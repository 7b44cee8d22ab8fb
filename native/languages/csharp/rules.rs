//! C#'s namespaces and projects. A file belongs to the project in the nearest folder above it.

use std::collections::HashMap;

use shadowgraph_resolve::{
    Company, FileId, Key, Lookup, Module, Rules, SymbolRef, ViewName, full_name,
};
use shadowgraph_syntax::facts::{Facts, Flags, Import, ScopeKind};

use super::razor::folders::{self, is_razor};
use super::razor::views;
use crate::Manifest;
use crate::paths::{file_name, folder, folders_above};
use crate::word_list::WordList;

static LIBRARY_METHODS: WordList = WordList::new(include_str!("library-methods.txt"));

struct CSharpRules {
    /// The folder of each project, with the namespaces that its file opens.
    projects: HashMap<String, Vec<String>>,
    /// The folder of each project that can have Razor files, with its root namespace.
    roots: Vec<(String, String)>,
}

pub fn is_project(name: &str) -> bool {
    name.ends_with(".csproj") || name.ends_with(".CSPROJ")
}

pub fn for_workspace(manifests: &[Manifest]) -> Box<dyn Rules> {
    let mut projects: HashMap<String, Vec<String>> = HashMap::new();
    let mut roots = Vec::new();
    for Manifest { path, text } in manifests.iter().filter(|each| is_project(&each.path)) {
        projects.entry(folder(path).to_owned()).or_default().extend(usings(text));
        roots.extend(root_namespace(path, text).map(|root| (folder(path).to_owned(), root)));
    }
    Box::new(CSharpRules { projects, roots })
}

/// None for a plain library or program.
fn root_namespace(path: &str, project: &str) -> Option<String> {
    let document = roxmltree::Document::parse(project).ok()?;
    let stated = document.descendants().find(|node| node.has_tag_name("RootNamespace"));
    let stated = stated.and_then(|node| node.text()).filter(|name| !name.contains('$'));
    let root = stated.or(file_name(path).rsplit_once('.').map(|(stem, _)| stem))?;
    let is_plain = document.root_element().attribute("Sdk") == Some("Microsoft.NET.Sdk");
    (!is_plain).then(|| root.trim().replace(['-', ' '], "_"))
}

/// The `using`s without an alias that a project file gives to all its code. A broken one gives none.
fn usings(project: &str) -> Vec<String> {
    let Ok(document) = roxmltree::Document::parse(project) else { return Vec::new() };
    let items = document.descendants().filter(|node| node.has_tag_name("Using"));
    let lists = items
        .filter(|item| !item.has_attribute("Alias"))
        .filter_map(|item| item.attribute("Include"));
    lists.flat_map(|list| list.split(';')).map(|name| name.trim().to_owned()).collect()
}

impl CSharpRules {
    fn project<'p>(&self, path: &'p str) -> &'p str {
        folders_above(path).find(|each| self.projects.contains_key(*each)).unwrap_or_default()
    }

    /// The one that the file declares first, or that its folder gives it.
    fn own_namespace(&self, file: FileId, lookup: &Lookup) -> Option<String> {
        let (path, declared) = (lookup.path(file), first_namespace(lookup.facts(file))?);
        if !folders::is_stand_in(&declared) {
            return Some(declared);
        }
        let (project, root) = self.roots.iter().find(|it| it.0 == self.project(path))?;
        Some(folders::real_namespace(path, project, root))
    }

    /// A Razor file's own namespace and those around it, and what its folders open for it.
    fn opened_by_folders(&self, file: FileId, lookup: &Lookup) -> Vec<String> {
        let path = lookup.path(file);
        let imports = folders::import_files(path).filter(|it| self.can_join(it, path));
        let files: Vec<FileId> = imports.filter_map(|it| lookup.file_at(&it)).collect();
        let own =
            [&file].into_iter().chain(&files).filter_map(|&it| self.own_namespace(it, lookup));
        let usings = files.iter().flat_map(|&it| opened_namespaces(lookup.facts(it)));
        own.flat_map(with_outer).chain(usings).collect()
    }
}

impl Rules for CSharpRules {
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        let name = specifier.trim_start_matches("global::").split('<').next().unwrap_or_default();
        // Inside a namespace, it may be relative to that or to one around it.
        let relative = || {
            let own = first_namespace(lookup.facts(from))?;
            let ends = own.match_indices('.').map(|(dot, _)| dot).chain([own.len()]);
            let mut candidates = ends.map(|end| format!("{}.{name}", &own[..end]));
            candidates.find_map(|each| lookup.namespace(&each))
        };
        let found =
            lookup.namespace(name).or_else(|| relative().filter(|_| !self.is_standard(name)));
        found.unwrap_or_else(|| Module::External(name.into()))
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        self.own_namespace(file, lookup).unwrap_or_else(|| ".".to_owned())
    }

    fn is_standard(&self, specifier: &str) -> bool {
        specifier.split('.').next() == Some("System")
    }

    fn namespace_file(&self, namespace: &str, lookup: &Lookup) -> Option<FileId> {
        lookup.namespace_file(namespace)
    }

    fn company(&self, from: FileId, twin: FileId, lookup: &Lookup) -> Company {
        match self.can_join(lookup.path(from), lookup.path(twin)) {
            true => Company::Usual,
            false => Company::Possible,
        }
    }

    fn can_join(&self, one: &str, other: &str) -> bool {
        self.project(one) == self.project(other)
    }

    fn is_code_behind(&self, view: &str, code: &str) -> bool {
        view.ends_with(".razor") && code.strip_suffix(".cs") == Some(view)
    }

    fn views(&self, from: FileId, name: ViewName, lookup: &Lookup) -> Vec<SymbolRef> {
        views::shown(from, name, lookup)
    }

    fn provides(&self, path: &str, facts: &Facts) -> Vec<Key> {
        let usings = facts.imports.iter().any(is_global).then(global_usings_key);
        usings.into_iter().chain(views::provides(path)).collect()
    }

    fn ambient_modules(&self, file: FileId, lookup: &Lookup) -> Vec<Module> {
        let project = self.project(lookup.path(file));
        let mut names = self.projects.get(project).cloned().unwrap_or_default();
        for other in lookup.providers(global_usings_key()) {
            if self.project(lookup.path(other)) == project {
                let facts = lookup.facts(other);
                let global = facts.imports.iter().filter(|import| is_global(import));
                names.extend(global.map(|import| facts.name(import.specifier).to_owned()));
            }
        }
        if is_razor(lookup.path(file)) {
            names.extend(self.opened_by_folders(file, lookup));
        }
        let own = self.own_namespace(file, lookup).into_iter().flat_map(with_outer);
        let seen = own.chain(opened_namespaces(lookup.facts(file))).chain(names.iter().cloned());
        let components = seen.flat_map(|name| {
            self.roots
                .iter()
                .filter_map(move |(folder, root)| folders::stand_in(&name, folder, root))
        });
        components
            .chain(names.iter().cloned())
            .filter_map(|name| lookup.namespace(name.trim_start_matches("global::")))
            .collect()
    }

    fn prelude_name(&self, external: &str) -> Option<String> {
        let (namespace, name) = external.rsplit_once('.')?;
        let is_described = matches!(namespace, "System" | "System.Text" | "System.Threading.Tasks")
            || namespace.starts_with("System.Collections");
        is_described.then(|| name.to_owned())
    }

    fn is_library_method(&self, name: &str) -> bool {
        LIBRARY_METHODS.contains(name)
    }
}

fn first_namespace(facts: &Facts) -> Option<String> {
    let (id, _) = facts.scopes().find(|(_, scope)| scope.kind == ScopeKind::Namespace)?;
    Some(full_name(facts, id))
}

fn opened_namespaces(facts: &Facts) -> impl Iterator<Item = String> {
    let usings = facts.imports.iter().filter(|import| import.flags.contains(Flags::WILDCARD));
    usings.map(|import| facts.name(import.specifier).to_owned())
}

/// From `a.b.c` to `a`.
fn with_outer(namespace: String) -> impl Iterator<Item = String> {
    std::iter::successors(Some(namespace), |each| Some(each.rsplit_once('.')?.0.to_owned()))
}

fn is_global(import: &Import) -> bool {
    import.flags.contains(Flags::EXPORTED)
}

fn global_usings_key() -> Key {
    Key::new(&["c# global usings"])
}

#[cfg(test)]
mod tests {
    use super::usings;

    const PROJECT: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <ItemGroup>
    <Using Include="Shop.Logs" />
    <!-- <Using Include="Shop.Fakes" /> -->
    <Using Static="true" Include='Shop.Prices'></Using>
    <Using Include="Shop.Carts" Alias="Baskets" />
    <Using Include="Shop.Tax; Shop.Mail" />
    <Using Remove="Shop.Old" />
  </ItemGroup>
</Project>
"#;

    #[test]
    fn a_project_opens_the_same_namespaces_however_it_is_saved() {
        for text in [PROJECT, &format!("\u{feff}{PROJECT}"), &PROJECT.replace('\n', "\r\n")] {
            assert_eq!(usings(text), ["Shop.Logs", "Shop.Prices", "Shop.Tax", "Shop.Mail"]);
        }
    }

    #[test]
    fn a_broken_project_opens_none() {
        for text in ["", &PROJECT.replace("</ItemGroup>", "")] {
            assert!(usings(text).is_empty());
        }
    }
}
