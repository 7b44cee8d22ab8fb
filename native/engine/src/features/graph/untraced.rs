//! Changed files whose effects the graph cannot follow.

use std::collections::BTreeSet;

use shadowgraph_languages::unread::{is_migration, is_prose};
use shadowgraph_notes::RepoPath;

use crate::history::changes::Differences;
use crate::view::View;

/// Those that are not code, or not code that is read, and migrations. Prose has no effects, unless
/// a test reads it.
pub fn untraced_files(view: &View, differences: &Differences) -> Vec<String> {
    let has_effects = |path: &&RepoPath| !is_prose(path.as_str()) || view.is_test_file(path);
    let code = differences.symbols.iter().filter_map(|each| Some(&each.latest()?.table.path));
    let migrations = code.filter(|path| is_migration(path.as_str()) && !view.is_test_file(path));
    let files: BTreeSet<_> =
        differences.other_files.iter().filter(has_effects).chain(migrations).collect();
    files.into_iter().map(ToString::to_string).collect()
}
