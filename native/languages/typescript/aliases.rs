//! The aliases that a bundler's configuration spells out, and those that frameworks fix.

use tree_sitter::{Node, Parser};

use super::config_paths::Config;
use super::packages::Packages;
use crate::Manifest;
use crate::paths::{file_name, folder, join, within};

const TOOLS: [&str; 11] = [
    "vite", "vitest", "webpack", "rspack", "rsbuild", "rollup", "craco", "vue", "nuxt", "svelte",
    "astro",
];
/// A package that a project depends on, an alias that it gives, and the folders that this may mean.
const FIXED: [(&str, &str, &[&str]); 8] = [
    ("@sveltejs/kit", "$lib", &["src/lib"]),
    ("nuxt", "~", &["app", "", "src"]),
    ("nuxt", "@", &["app", "", "src"]),
    ("nuxt", "~~", &[""]),
    ("nuxt", "@@", &[""]),
    ("nuxt", "#shared", &["shared"]),
    ("@vue/cli-service", "@", &["src"]),
    ("laravel-vite-plugin", "@", &["resources/js"]),
];

pub struct Aliases {
    /// The innermost project's first.
    all: Vec<Alias>,
}

struct Alias {
    /// The folder in which it applies.
    project: String,
    name: Name,
    target: String,
}

enum Name {
    Exact(String),
    /// It is a whole specifier, or the folder at the start of one.
    Folder(String),
    /// Any start of a specifier, as a pattern gives.
    Prefix(String),
}

/// `vite.config.ts`, `webpack.base.conf.js` or `electron.vite.config.mjs`.
pub fn is_config(name: &str) -> bool {
    let Some((stem, "js" | "ts" | "mjs" | "cjs" | "mts" | "cts")) = name.rsplit_once('.') else {
        return false;
    };
    let has = |words: &[&str]| stem.split('.').any(|part| words.contains(&part));
    stem.starts_with("webpack.") || has(&TOOLS) && has(&["config"])
}

impl Aliases {
    pub fn new(manifests: &[Manifest], packages: &Packages) -> Self {
        let configs = manifests.iter().filter(|each| is_config(file_name(&each.path)));
        let mut all: Vec<Alias> = configs.flat_map(|each| spelt_in(each, packages)).collect();
        for (dependency, name, targets) in FIXED {
            for project in packages.depending_on(dependency) {
                all.extend(targets.iter().filter_map(|it| join(project, it)).map(|target| Alias {
                    project: project.to_owned(),
                    name: Name::Folder(name.to_owned()),
                    target,
                }));
            }
        }
        all.sort_by_key(|alias| std::cmp::Reverse(alias.project.len()));
        Self { all }
    }

    /// The paths that a specifier may mean in the file `from`, best first.
    pub fn candidates(&self, from: &str, specifier: &str) -> Vec<String> {
        let around = self.all.iter().filter(|alias| within(from, &alias.project).is_some());
        let path = |alias: &Alias| {
            let rest = match &alias.name {
                Name::Exact(name) => (name == specifier).then_some("")?,
                Name::Folder(name) => within(specifier, name)?,
                Name::Prefix(start) => specifier.strip_prefix(start)?,
            };
            join(&alias.target, rest)
        };
        around.filter_map(path).collect()
    }
}

fn spelt_in(manifest: &Manifest, packages: &Packages) -> Vec<Alias> {
    let mut parser = Parser::new();
    let has_some = manifest.text.contains("alias") || manifest.text.contains("srcDir");
    let is_ready = parser.set_language(&tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into()).is_ok();
    let Some(tree) = (has_some && is_ready).then(|| parser.parse(&manifest.text, None)).flatten()
    else {
        return Vec::new();
    };
    let project = packages.nearest_folder(&manifest.path).unwrap_or(folder(&manifest.path));
    let config = Config::new(manifest, project, tree.root_node());
    let alias = |(name, target): (Name, Node)| {
        let target = config.path(target).filter(|path| !path.contains("node_modules"))?;
        Some(Alias { project: project.to_owned(), name, target })
    };
    config.nodes().flat_map(|node| entries(&config, node)).filter_map(alias).collect()
}

/// Those that this node declares, each with the expression for its target.
fn entries<'t>(config: &Config<'t>, node: Node<'t>) -> Vec<(Name, Node<'t>)> {
    let field = |name| node.child_by_field_name(name);
    let ends_in = |name, ending| field(name).is_some_and(|it| config.text(it).ends_with(ending));
    let one = |key: Option<Node>, target: Option<Node<'t>>| {
        Vec::from_iter(key.and_then(|key| name(config, key)).zip(target))
    };
    let listed = |list: Option<Node<'t>>| list.map(|list| table(config, list)).unwrap_or_default();
    match node.kind() {
        "shorthand_property_identifier" if config.text(node) == "alias" => listed(Some(node)),
        "pair" => match field("key").and_then(|key| config.key(key)) {
            Some("alias") => listed(field("value")),
            Some("srcDir") => {
                let names = ["~", "@"].map(|name| Name::Folder(name.to_owned()));
                let is_nuxt = file_name(config.file).starts_with("nuxt");
                let source = field("value").filter(|_| is_nuxt);
                names.into_iter().filter_map(|name| Some((name, source?))).collect()
            }
            _ => Vec::new(),
        },
        "assignment_expression" if ends_in("left", ".alias") => listed(field("right")),
        // `config.resolve.alias["@"] = …`.
        "assignment_expression" => {
            let part = |name| field("left")?.child_by_field_name(name);
            let is_alias = part("object").is_some_and(|it| config.text(it).ends_with(".alias"));
            one(part("index").or(part("property")).filter(|_| is_alias), field("right"))
        }
        // `config.resolve.alias.set("@", …).set("~", …)`.
        "call_expression" if ends_in("function", ".set") => {
            let is_alias = field("function").is_some_and(|it| config.text(it).contains(".alias"));
            let argument = |index| field("arguments")?.named_child(index);
            one(argument(0).filter(|_| is_alias), argument(1))
        }
        _ => Vec::new(),
    }
}

/// `{ "@": … }`, or `[{ find: "@", replacement: … }]`.
fn table<'t>(config: &Config<'t>, list: Node<'t>) -> Vec<(Name, Node<'t>)> {
    let mut found = Vec::new();
    for item in config.items(list) {
        let value_of = |wanted| {
            let is_it = |pair: &Node| {
                pair.child_by_field_name("key").and_then(|key| config.key(key)) == Some(wanted)
            };
            config.items(item).into_iter().find(is_it)?.child_by_field_name("value")
        };
        let (key, target) = match item.kind() {
            "pair" => (item.child_by_field_name("key"), item.child_by_field_name("value")),
            "shorthand_property_identifier" => (Some(item), Some(item)),
            _ => (value_of("find"), value_of("replacement")),
        };
        found.extend(key.and_then(|key| name(config, key)).zip(target));
    }
    found
}

fn name(config: &Config, key: Node) -> Option<Name> {
    if key.kind() != "regex" {
        let name = config.key(key)?;
        return Some(match name.strip_suffix('$').filter(|rest| !rest.is_empty()) {
            Some(exact) => Name::Exact(exact.to_owned()),
            None => Name::Folder(name.trim_end_matches(['*', '/']).to_owned()),
        })
        .filter(|name| !matches!(name, Name::Folder(folder) if folder.is_empty()));
    }
    // Only a pattern that is plain text, with perhaps a group for the rest, can be followed.
    let pattern = config.text(key.child_by_field_name("pattern")?).trim_start_matches('^');
    let start = ["(.*)$", "(.+)$", "(.*)", "(.+)"].iter().find_map(|it| pattern.strip_suffix(it));
    let exact = pattern.strip_suffix('$').filter(|_| start.is_none());
    let text = start.or(exact).unwrap_or(pattern);
    let plain =
        Some(text.replace('\\', "")).filter(|it| !it.contains(['(', '[', '*', '+', '?', '|']));
    plain.map(if exact.is_some() { Name::Exact } else { Name::Prefix })
}
