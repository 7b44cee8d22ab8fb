//! What `package.json` says about a project.

use serde_json::Value;

use crate::conventions::{Entry, Package, Packaging, strings};

pub const PACKAGING: Packaging = Packaging {
    manifest: "package.json",
    descriptions: &["/description"],
    described_in: None,
    entries,
};

const EXTENSIONS: [&str; 7] = ["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs"];

fn entries(manifest: &Value, package: &dyn Package) -> Vec<Entry> {
    let sources =
        |field| strings(&manifest[field]).into_iter().filter_map(|built| source_of(built, package));
    let programs = sources("bin").map(|file| Entry::Program(file, None));
    programs.chain(sources("exports").chain(sources("main")).map(Entry::Library)).collect()
}

/// `dist/esm/ajax/index.js` is taken to be built from `src/ajax/index.ts`.
fn source_of(built: &str, package: &dyn Package) -> Option<String> {
    let stem = built.trim_start_matches("./");
    let stem = stem.rsplit_once('.').map_or(stem, |(stem, _)| stem).trim_end_matches(".d");
    let tails = std::iter::successors(Some(stem), |rest| Some(rest.split_once('/')?.1));
    let stems = tails.flat_map(|tail| [tail.to_owned(), format!("src/{tail}")]);
    let mut names = stems.flat_map(|stem| EXTENSIONS.map(|ending| format!("{stem}.{ending}")));
    names.find(|name| package.has(name))
}
