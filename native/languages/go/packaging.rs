//! What a module says about itself.

use serde_json::Value;

use crate::conventions::{Entry, Package, Packaging};

pub const PACKAGING: Packaging = Packaging {
    manifest: "go.mod",
    descriptions: &[],
    described_in: Some(("doc.go", package_comment)),
    entries,
};

fn package_comment(source: &str) -> Option<String> {
    let above = source.split("\npackage ").next()?.rsplit("\n\n//").next()?;
    Some(above.replace("\n//", "\n").trim_start_matches(['/', '*']).replace("*/", ""))
}

/// A module's own package stands for it, by the file that exports the most functions.
fn entries(_: &Value, package: &dyn Package) -> Vec<Entry> {
    let files = package.functions();
    if files.iter().flat_map(|(_, functions)| functions).any(|name| name == "main") {
        return Vec::new();
    }
    let widest = files.into_iter().max_by_key(|(_, functions)| {
        functions.iter().filter(|name| name.starts_with(char::is_uppercase)).count()
    });
    widest.map(|(file, _)| Entry::Library(file)).into_iter().collect()
}
