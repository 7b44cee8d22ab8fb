//! Which Blade file a view's name means. `forms.price` is `forms/price.blade.php` in a `views` folder.

use shadowgraph_resolve::{FileId, Key, Lookup};

use crate::paths;

pub const EXTENSION: &str = ".blade.php";

pub fn provides(path: &str) -> Vec<Key> {
    let is_root = |folder: &&str| paths::file_name(folder).eq_ignore_ascii_case("views");
    let root = paths::folders_above(path).find(is_root);
    let Some(view) = root.and_then(|root| paths::within(path.strip_suffix(EXTENSION)?, root))
    else {
        return Vec::new();
    };
    // A component may be a folder, in which one file is the component itself.
    let (folder, file) = (paths::folder(view), paths::file_name(view));
    let is_main = file == "index" || file == paths::file_name(folder);
    let component = Some(folder).filter(|it| is_main && it.starts_with("components/"));
    [view].into_iter().chain(component).map(key).collect()
}

/// A package's prefix, as in `shop::cart`, is set at run time. So the nearest of that name is taken.
pub fn shown(from: FileId, name: &str, lookup: &Lookup) -> Option<FileId> {
    let files = lookup.providers(key(name.rsplit("::").next().unwrap_or(name)));
    let nearness = |&file: &FileId| paths::shared_depth(lookup.path(from), lookup.path(file));
    files.into_iter().rev().max_by_key(nearness)
}

fn key(name: &str) -> Key {
    Key::new(&["php", "view", &name.replace('/', ".")])
}
