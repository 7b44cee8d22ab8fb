//! The main folders of code. A large project has hundreds of packages, so they are grouped.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{FileRecord, SymbolId};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::FileId;

use super::asides::is_aside;
use super::reach::files_using;
use crate::Result;
use crate::api::Area;
use crate::view::View;

/// A folder with more of the code than this is shown as its subfolders.
const MAX_SHARE_PERCENT: u64 = 40;
const KEY_SYMBOLS: usize = 3;
const MIN_SUBFOLDERS: usize = 3;
const MAX_SUBFOLDERS: usize = 4;

type File<'w> = (&'w RepoPath, &'w FileRecord);

/// `spots` are the landmarks, in order.
pub fn main_areas(view: &View, spots: &[(SymbolId, u32)]) -> Result<Vec<Area>> {
    let root = RepoPath::default();
    let files: Vec<File> =
        view.files.indexed_in(&root).filter(|(path, _)| view.is_product(path)).collect();
    let main: Vec<File> = files.iter().copied().filter(|(path, _)| !is_aside(path)).collect();
    let mut groups = Vec::new();
    split("", files, lines(&main) * MAX_SHARE_PERCENT / 100, &mut groups);
    groups.sort_by_cached_key(|(_, files)| {
        (files.iter().all(|(path, _)| is_aside(path)), Reverse(lines(files)))
    });
    let area_of: FxHashMap<FileId, usize> = (groups.iter().enumerate())
        .flat_map(|(at, (_, files))| files.iter().map(move |(_, file)| (file.id, at)))
        .collect();
    let mut areas = Vec::from_iter(groups.iter().map(|(folder, files)| Area {
        folder: if folder.is_empty() { "." } else { folder }.to_owned(),
        files: files.len() as u32,
        lines: lines(files) as u32,
        imported_by: 0,
        key_symbols: Vec::new(),
        subfolders: main_subfolders(folder, files),
    }));
    let mut importers = FxHashSet::default();
    for row in view.graph.imports()? {
        let to = row.import.file.and_then(|file| area_of.get(&file));
        if let Some((from, &to)) = area_of.get(&row.from).zip(to) {
            areas[to].imported_by += u32::from(*from != to && importers.insert((row.from, to)));
        }
    }
    for &(id, _) in spots {
        let Some(&at) = area_of.get(&id.file()) else { continue };
        let names = &mut areas[at].key_symbols;
        if names.len() < KEY_SYMBOLS && files_using(view, id)?.iter().any(|&file| file != id.file())
        {
            let name = view.graph.symbol(id)?.name.qualified;
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    Ok(areas)
}

/// Makes a group of the folder's own files, and one or more of each subfolder.
fn split<'w>(
    folder: &'w str,
    files: Vec<File<'w>>,
    max_lines: u64,
    groups: &mut Vec<(&'w str, Vec<File<'w>>)>,
) {
    for (child, files) in children(folder, &files) {
        if child != folder && lines(&files) > max_lines && !is_aside(files[0].0) {
            split(child, files, max_lines, groups);
        } else {
            groups.push((child, files));
        }
    }
}

/// By the subfolder that they are in, or the folder itself.
fn children<'w>(folder: &'w str, files: &[File<'w>]) -> BTreeMap<&'w str, Vec<File<'w>>> {
    let start = if folder.is_empty() { 0 } else { folder.len() + 1 };
    let mut children: BTreeMap<&str, Vec<File>> = BTreeMap::new();
    for &file in files {
        let path = file.0.as_str();
        let child = path[start..].find('/').map_or(folder, |slash| &path[..start + slash]);
        children.entry(child).or_default().push(file);
    }
    children
}

fn main_subfolders<'w>(folder: &'w str, files: &[File<'w>]) -> Vec<String> {
    let mut children = children(folder, files);
    let own = children.remove(folder).unwrap_or_default();
    if children.len() < MIN_SUBFOLDERS || lines(&own) * 2 > lines(files) {
        return Vec::new();
    }
    let mut children = Vec::from_iter(children);
    children.sort_by_key(|(_, files)| Reverse(lines(files)));
    let names = children.into_iter().filter_map(|(child, _)| child.rsplit('/').next());
    names.take(MAX_SUBFOLDERS).map(str::to_owned).collect()
}

fn lines(files: &[File]) -> u64 {
    files.iter().map(|(_, file)| u64::from(file.lines)).sum()
}
