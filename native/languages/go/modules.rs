//! Which folder an import path means, by `go.mod` and `go.work`.

use crate::Manifest;
use crate::paths::{child, file_name, folder, join, shared_depth, within};

pub struct Modules {
    modules: Vec<GoModule>,
    workspaces: Vec<GoModule>,
}

struct GoModule {
    folder: String,
    path: String,
    /// Module paths, and the local folders that replace them.
    replaced: Vec<(String, String)>,
    /// The folders of a workspace's modules.
    uses: Vec<String>,
}

impl Modules {
    pub fn new(manifests: &[Manifest]) -> Self {
        let named = |name| {
            manifests.iter().filter(move |each| file_name(&each.path) == name).map(parse).collect()
        };
        Self { modules: named("go.mod"), workspaces: named("go.work") }
    }

    pub fn import_path(&self, package_folder: &str) -> Option<String> {
        let module = self.module_of(package_folder)?;
        Some(child(&module.path, within(package_folder, &module.folder)?))
    }

    /// The folders that `import_path` may mean for code in the folder `from`, best first.
    pub fn folders(&self, from: &str, import_path: &str) -> Vec<String> {
        let Some(own) = self.module_of(from) else { return by_suffix(import_path) };
        let workspace = self
            .workspaces
            .iter()
            .filter(|each| each.uses.contains(&own.folder))
            .max_by_key(|each| each.folder.len());
        let replaced = workspace.into_iter().chain([own]).flat_map(|each| &each.replaced);
        let mut folders: Vec<String> = replaced
            .filter_map(|(path, local)| Some(child(local, within(import_path, path)?)))
            .collect();
        let mut providers: Vec<_> = self
            .modules
            .iter()
            .filter_map(|module| Some((module, within(import_path, &module.path)?)))
            .collect();
        providers.sort_by_key(|(module, rest)| {
            let is_used =
                workspace.is_some_and(|workspace| workspace.uses.contains(&module.folder));
            (
                rest.len(),
                module.folder != own.folder,
                !is_used,
                std::cmp::Reverse(shared_depth(&module.folder, from)),
            )
        });
        folders.extend(providers.into_iter().map(|(module, rest)| child(&module.folder, rest)));
        folders.push(child(&child(&own.folder, "vendor"), import_path));
        folders
    }

    pub fn is_own(&self, from: &str, import_path: &str) -> bool {
        self.module_of(from)
            .is_some_and(|own| !own.path.is_empty() && within(import_path, &own.path).is_some())
    }

    fn module_of(&self, package_folder: &str) -> Option<&GoModule> {
        let around =
            self.modules.iter().filter(|module| within(package_folder, &module.folder).is_some());
        around.max_by_key(|module| module.folder.len())
    }
}

/// With no `go.mod`, the root's own import path is unknown: it may be any start of this one.
fn by_suffix(import_path: &str) -> Vec<String> {
    let is_hosted = import_path.split('/').next().is_some_and(|host| host.contains('.'));
    let suffixes =
        import_path.match_indices('/').skip(1).map(|(at, _)| import_path[at + 1..].to_owned());
    [child("vendor", import_path)].into_iter().chain(suffixes.filter(|_| is_hosted)).collect()
}

fn parse(manifest: &Manifest) -> GoModule {
    let home = folder(&manifest.path);
    let mut module = GoModule {
        folder: home.to_owned(),
        path: String::new(),
        replaced: Vec::new(),
        uses: Vec::new(),
    };
    let mut block = None;
    for line in manifest.text.lines() {
        let code = line.split("//").next().unwrap_or_default();
        let words = code.split_whitespace().map(|word| word.trim_matches(['"', '`']));
        match *block.into_iter().chain(words).collect::<Vec<&str>>() {
            [verb, "("] => block = Some(verb),
            [_, ")"] => block = None,
            // The standard library's packages have no prefix.
            ["module", "std"] => {}
            ["module", path] => module.path = path.to_owned(),
            ["use", used] => module.uses.extend(join(home, used)),
            ["replace", path, .., "=>", local] if local.starts_with('.') => {
                module.replaced.extend(join(home, local).map(|local| (path.to_owned(), local)));
            }
            _ => {}
        }
    }
    module
}
