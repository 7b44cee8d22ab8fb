//! Changed files whose effects the graph cannot follow.

use std::collections::BTreeSet;

use shadowgraph_languages::unread::{is_configuration, is_migration, is_prose};
use shadowgraph_notes::RepoPath;

use crate::history::changes::{Differences, SymbolChange};
use crate::view::View;
use crate::view::symbols::SymbolVersion;

/// Those that are not code, or not code that is read, migrations, and settings outside methods.
/// Prose has no effects, unless a test reads it.
pub fn untraced_files(view: &View, differences: &Differences) -> Vec<String> {
    let has_effects = |path: &&RepoPath| !is_prose(path.as_str()) || view.is_test_file(path);
    let is_run_by_tools = |version: &&SymbolVersion| {
        let (path, kind) = (&version.table.path, version.symbol().name.kind);
        is_migration(path.as_str()) && !view.is_test_file(path)
            || is_configuration(path.as_str())
                && !(kind.is_callable() && version.table.owner_kind(version.index).is_type())
    };
    let code = differences.symbols.iter().filter_map(SymbolChange::latest);
    let code = code.filter(is_run_by_tools).map(|version| &version.table.path);
    let files: BTreeSet<_> =
        differences.other_files.iter().filter(has_effects).chain(code).collect();
    files.into_iter().map(ToString::to_string).collect()
}
