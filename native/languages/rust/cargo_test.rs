//! `cargo test`, which takes packages, their targets, and parts of tests' paths.

use std::collections::BTreeSet;

use shadowgraph_syntax::{Symbol, SymbolKind};

use super::cargo::{self, Package};
use crate::paths::{child, folders_above, within};
use crate::runner::{Runner, Selection};

const WHOLE_WORKSPACE: &str = "--workspace";

pub static CARGO_TEST: Runner = Runner {
    name: "cargo",
    family: "rust",
    can_run: |_| true,
    whole_suite: WHOLE_WORKSPACE,
    arguments,
};

fn arguments(selection: &Selection) -> Vec<String> {
    let packages = cargo::packages(selection.manifests);
    let mut options = BTreeSet::new();
    for file in &selection.files {
        let found = folders_above(file.path).find_map(|home| Some((home, packages.get(home)?)));
        let Some((home, package)) = found else { return vec![WHOLE_WORKSPACE.into()] };
        options.insert(format!("--package={}", package.name));
        options.extend(targets(selection, (home, package), file.path));
    }
    let filters = selection.each(|_, nesting| filter(nesting));
    let filters = filters.into_iter().collect::<Option<Vec<_>>>();
    let filters = filters.into_iter().flat_map(|all| std::iter::once("--".into()).chain(all));
    options.into_iter().chain(filters).collect()
}

/// The options for the targets that the file may be a module of.
fn targets(selection: &Selection, (home, package): (&str, &Package), file: &str) -> Vec<String> {
    let (_, library) = &package.library;
    let has_own_layout =
        package.roots.iter().any(|root| within(root, &child(home, "src")).is_none());
    let parts: Vec<&str> = within(file, home).unwrap_or(file).split('/').collect();
    match parts[..] {
        ["benches", ..] => vec!["--benches".into()],
        ["examples", ..] => vec!["--examples".into()],
        _ if has_own_layout => vec!["--tests".into()],
        ["src", ..] if (selection.has_file)(library) => vec!["--lib".into(), "--bins".into()],
        ["src", ..] => vec!["--bins".into()],
        ["tests", name] => vec![format!("--test={}", name.trim_end_matches(".rs"))],
        ["tests", name, ..]
            if (selection.has_file)(&child(home, &format!("tests/{name}/main.rs"))) =>
        {
            vec![format!("--test={name}")]
        }
        _ => vec!["--tests".into()],
    }
}

/// The test's path inside its file. The modules above are left out, since `#[path]` can rename them.
fn filter(nesting: &[&Symbol]) -> Option<String> {
    let is_in_path =
        |it: &&&Symbol| matches!(it.name.kind, SymbolKind::Namespace | SymbolKind::Test);
    let names: Vec<_> = nesting.iter().take_while(is_in_path).map(|it| it.name.simple()).collect();
    (!names.is_empty()).then(|| names.join("::"))
}
