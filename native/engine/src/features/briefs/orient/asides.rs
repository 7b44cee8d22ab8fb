//! Tells the code that serves a project from the code that is the project.

use shadowgraph_notes::RepoPath;

/// Folders of code that serves a project without being it.
const SIDE_FOLDERS: &str = "bench benches benchmark benchmarks demo demos doc docs example examples \
    fixtures sample samples scripts tests tools";

/// Whether the file is an example, a script or the like. Deeper down, such names are the product's.
pub fn is_aside(file: &RepoPath) -> bool {
    let top = file.as_str().split_once('/').map_or("", |(top, _)| top);
    let last_word = top.rsplit(['_', '-']).next().unwrap_or_default();
    top.starts_with('.') || SIDE_FOLDERS.split(' ').any(|name| name.eq_ignore_ascii_case(last_word))
}
