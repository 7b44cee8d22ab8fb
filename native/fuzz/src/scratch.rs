//! The workspace that the fuzzers work in, and the files that an input stands for.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use shadowgraph_engine::{Options, Result, Workspace};
use shadowgraph_notes::RepoPath;
use tempfile::TempDir;

const OPTIONS: Options = Options {
    trusted: true,
    wording: |action| format!("{action:?}"),
    models: || None,
    patience: None,
};
const CACHE: &str = ".shadow/cache";
const LONGEST_PATH: usize = 200;

/// Each starts with a line `--- PATH`. One with a path that not every disk takes is passed over.
pub fn files(input: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        match (line.strip_prefix(b"--- "), files.last_mut()) {
            (Some(path), _) => {
                files.push((String::from_utf8_lossy(path).trim().into(), Vec::new()));
            }
            (None, Some((_, bytes))) => bytes.extend(line),
            (None, None) => {}
        }
    }
    files.retain(|(path, _)| {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "/._-+@()[]".contains(it);
        let is_inside = RepoPath::new(path).is_some_and(|it| !it.is_root() && it.as_str() == path);
        let is_ours = path.starts_with(CACHE) || path.split('/').any(|part| part == ".git");
        path.len() < LONGEST_PATH && path.chars().all(is_plain) && is_inside && !is_ours
    });
    files
}

/// One workspace serves every input, since its grammars are slow to compile. It starts each with no
/// files and no notes.
pub fn with_workspace(work: impl FnOnce(&mut Workspace)) {
    thread_local!(static IDLE: Cell<Option<(Workspace, TempDir)>> = const { Cell::new(None) });
    let (mut workspace, folder) = IDLE.take().unwrap_or_else(|| {
        let folder = TempDir::new().expect("there is a temporary folder");
        fs::create_dir(folder.path().join(".shadow")).expect("it is writable");
        (Workspace::open(folder.path(), OPTIONS).expect("it is a folder"), folder)
    });
    work(&mut workspace);
    workspace.take_warnings();
    empty(folder.path());
    IDLE.set(Some((workspace, folder)));
}

/// False if a file is in the way of its folder, or a folder in its own.
pub fn write(workspace: &Workspace, path: &str, bytes: impl AsRef<[u8]>) -> bool {
    let path = workspace.root().join(path);
    path.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok())
        && fs::write(path, bytes).is_ok()
}

/// A request may be refused, but only with a next step, and not because the cache failed.
#[track_caller]
pub fn explained<T>(result: Result<T>) -> Option<T> {
    let report = match result {
        Ok(answer) => return Some(answer),
        Err(error) => error.report(OPTIONS.wording),
    };
    let blames_cache = report.code.to_string().contains("cache");
    assert!(!report.hint.is_empty() && !blames_cache, "{report:?}");
    None
}

fn empty(folder: &Path) {
    for entry in fs::read_dir(folder).expect("it can be read").flatten() {
        match entry.path() {
            path if path.ends_with(CACHE) => {}
            path if path.ends_with(".shadow") && path.is_dir() => empty(&path),
            path if path.is_dir() => fs::remove_dir_all(path).expect("it is writable"),
            path => fs::remove_file(path).expect("it is writable"),
        }
    }
}
