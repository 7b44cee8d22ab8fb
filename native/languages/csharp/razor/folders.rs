//! The namespaces of Razor files. The real one comes from the project's file, which a transcript
//! cannot see. So a class is put in a namespace that spells its folder, and that stands for the
//! real one wherever this is opened.

use crate::paths::{child, file_name, folder, folders_above, within};

const COMPONENTS: &str = "__Components";
/// No code can name a view's class.
const VIEWS: &str = "__Views";

pub fn is_razor(path: &str) -> bool {
    path.ends_with(".razor") || path.ends_with(".cshtml")
}

pub fn class_of(path: &str) -> String {
    let name = file_name(path);
    identifier(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

pub fn namespace_of(path: &str) -> String {
    dotted(if path.ends_with(".razor") { COMPONENTS } else { VIEWS }, folder(path))
}

/// Whether it is one of those that stand for a folder.
pub fn is_stand_in(namespace: &str) -> bool {
    namespace.starts_with(COMPONENTS) || namespace.starts_with(VIEWS)
}

/// The namespace that the compiler gives the file, in a project with this folder and root.
pub fn real_namespace(path: &str, project: &str, root: &str) -> String {
    dotted(root, within(folder(path), project).unwrap_or_default())
}

/// What stands for a real namespace, if that is one of this project's.
pub fn stand_in(namespace: &str, project: &str, root: &str) -> Option<String> {
    let rest = namespace.strip_prefix(root).filter(|it| it.is_empty() || it.starts_with('.'))?;
    Some(dotted(COMPONENTS, project) + rest)
}

/// The files whose directives may apply to this one too, nearest first.
pub fn import_files(path: &str) -> impl Iterator<Item = String> {
    let name = if path.ends_with(".razor") { "_Imports.razor" } else { "_ViewImports.cshtml" };
    folders_above(path).map(move |folder| child(folder, name))
}

fn dotted(root: &str, folder: &str) -> String {
    let parts = folder.split(['/', '.']).filter(|part| !part.is_empty()).map(identifier);
    parts.fold(root.to_owned(), |namespace, part| format!("{namespace}.{part}"))
}

fn identifier(name: &str) -> String {
    let name = name.replace(|each: char| !each.is_alphanumeric(), "_");
    if name.starts_with(|it: char| it.is_alphabetic() || it == '_') {
        name
    } else {
        format!("_{name}")
    }
}
