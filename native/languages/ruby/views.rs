//! Which files of `app/views` Rails shows for a name. Each format of a view is a file of its own.

use shadowgraph_resolve::{FileId, Key, Lookup, ViewName};

use crate::paths;

pub const EXTENSIONS: &[&str] = &[".erb", ".jbuilder"];

pub fn is_view(path: &str) -> bool {
    EXTENSIONS.iter().any(|extension| path.ends_with(extension))
}

pub fn provides(path: &str) -> Vec<Key> {
    let Some((root, view)) = split(path, "views").filter(|_| is_view(path)) else {
        return Vec::new();
    };
    let (folder, file) = (paths::folder(view), paths::file_name(view));
    let stem = file.split('.').next().unwrap_or(file);
    let mut keys = vec![key(root, &paths::child(folder, stem))];
    // `stories/_story` is the partial of a `story`, and of each of some `stories`.
    let plural = paths::file_name(folder);
    let is_of_folder = |record: &&str| plural.starts_with(record.trim_end_matches('y'));
    if let Some(record) = stem.strip_prefix('_').filter(is_of_folder) {
        keys.extend([record, plural].map(|name| key(root, &format!("@{name}"))));
    }
    keys
}

pub fn shown(from: FileId, name: ViewName, lookup: &Lookup) -> Vec<FileId> {
    let path = lookup.path(from);
    let Some((root, own_folder)) = own_folder(path) else { return Vec::new() };
    let first_of = |names: &[String]| {
        let mut each = names.iter().map(|name| lookup.providers(key(root, name)));
        each.find(|files| !files.is_empty()).unwrap_or_default()
    };
    let mut files = match name {
        ViewName::OfFunction(action) => first_of(&[paths::child(own_folder, action)]),
        ViewName::Written(name) if name.starts_with('@') => first_of(&[name.to_owned()]),
        ViewName::Written(name) => first_of(&candidates(name, own_folder, is_view(path))),
    };
    let is_page = |&file: &FileId| {
        let view = lookup.path(file);
        view.contains(".html") && !paths::file_name(view).starts_with('_')
    };
    if path.ends_with("_controller.rb") && files.iter().any(is_page) {
        let layouts = [own_folder, "application"].map(|name| paths::child("layouts", name));
        let layouts: Vec<_> = first_of(&layouts).into_iter().filter(is_page).collect();
        files.extend(layouts.into_iter().filter(|it| !files.contains(it)).collect::<Vec<_>>());
    }
    files
}

/// In the order in which they are tried.
fn candidates(name: &str, own_folder: &str, prefers_partial: bool) -> Vec<String> {
    let name = name.trim_start_matches('/').split('.').next().unwrap_or_default();
    let file = paths::file_name(name);
    let files = if prefers_partial { ["_", ""] } else { ["", "_"] }.map(|it| format!("{it}{file}"));
    let folders = match paths::folder(name) {
        "" => vec![own_folder, "application", "layouts"],
        folder => vec![folder],
    };
    folders.iter().flat_map(|it| files.iter().map(|file| paths::child(it, file))).collect()
}

/// The application's `app` folder, and the folder of views in which the file's bare names are sought.
fn own_folder(path: &str) -> Option<(&str, &str)> {
    let of_view = || split(path, "views").map(|(root, view)| (root, paths::folder(view)));
    let of_class = |kind, ending| {
        split(path, kind).and_then(|(root, file)| Some((root, file.strip_suffix(ending)?)))
    };
    of_view()
        .or_else(|| of_class("controllers", "_controller.rb"))
        .or_else(|| of_class("mailers", ".rb"))
        .or_else(|| Some((application(path)?, "")))
}

pub fn application(path: &str) -> Option<&str> {
    paths::folders_above(path).find(|folder| paths::file_name(folder) == "app")
}

/// `shop/app/views/books/show.erb` is `shop/app` and `books/show.erb`, if the kind is `views`.
fn split<'p>(path: &'p str, kind: &str) -> Option<(&'p str, &'p str)> {
    let root = application(path)?;
    Some((root, paths::within(paths::within(path, root)?, kind)?))
}

fn key(root: &str, name: &str) -> Key {
    Key::new(&["ruby", "view", root, name])
}
