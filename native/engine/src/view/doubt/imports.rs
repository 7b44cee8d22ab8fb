//! Imports that lead to no file of the workspace, though they may be meant to.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shadowgraph_graph::{Graph, ImportRow};
use shadowgraph_resolve::{FileId, ImportRecord, Origin};

use super::mentions::{Finder, words};
use super::{Names, Subject};
use crate::Result;
use crate::api::BlindSpot;
use crate::view::View;

pub(super) fn blind_spots(view: &View, names: &Names) -> Result<Vec<BlindSpot>> {
    let (mut spots, mut local) = (Vec::new(), BTreeMap::<FileId, Vec<ImportRecord>>::new());
    for ImportRow { from, import } in view.graph.imports_without_file()? {
        if import.origin == Origin::Local {
            local.entry(from).or_default().push(import);
            continue;
        }
        // An undeclared alias passes for a library. It is one if it has both the name and the file's.
        let module = module_word(view, &import.specifier);
        for name in import.item.as_deref().into_iter().chain(module) {
            let mut subjects = names.get(name).into_iter().flatten();
            if let Some(subject) = subjects.find(|it| it.is_in_module(module))
                && import.item.is_some()
            {
                spots.extend(spot(view, subject, name, from, &import)?);
            }
        }
    }
    let finder = Finder::new(names.keys().copied());
    for (from, imports) in local {
        spots.extend(in_file(view, (names, &finder), from, &imports)?);
    }
    spots.dedup();
    Ok(spots)
}

/// An import matters if it takes the name, or is called like the subject's file while its own file
/// mentions the name.
fn in_file(
    view: &View,
    (names, finder): (&Names, &Finder),
    from: FileId,
    imports: &[ImportRecord],
) -> Result<Vec<BlindSpot>> {
    let Ok(text) = view.saved().text(view.path_of(from)?) else { return Ok(Vec::new()) };
    let mentioned: FxHashSet<&str> =
        finder.mentions(text.as_str()).iter().map(|it| it.name).collect();
    if mentioned.is_empty() {
        return Ok(Vec::new());
    }
    let facts = Graph::decode_facts(&view.graph.encoded_facts(from)?)?;
    let mut spots = Vec::new();
    for import in imports {
        let taken = facts.imports.iter().filter(|it| facts.name(it.specifier) == import.specifier);
        let taken: Vec<&str> = taken.filter_map(|it| Some(facts.name(it.item?))).collect();
        let module = module_word(view, &import.specifier);
        for name in &mentioned {
            let is_meant = |it: &&&Subject| taken.contains(name) || it.is_in_module(module);
            if let Some(subject) = names[name].iter().find(is_meant) {
                spots.extend(spot(view, subject, name, from, import)?);
            }
        }
    }
    Ok(spots)
}

/// None if the file cannot use the subject, or is known to.
fn spot(
    view: &View,
    subject: &Subject,
    name: &str,
    from: FileId,
    import: &ImportRecord,
) -> Result<Option<BlindSpot>> {
    let path = view.path_of(from)?;
    if *path == subject.version.table.path || subject.family(view) != view.family(path) {
        return Ok(None);
    }
    let uses = subject.id.map(|id| view.graph.uses_of(id)).transpose()?.unwrap_or_default();
    let reason = format!("no file is known for {}", import.specifier);
    let is_known = uses.iter().any(|edge| edge.source.file() == from && edge.exact);
    Ok((!is_known).then(|| subject.spot(name, path.as_str(), import.line, reason)))
}

/// The last word of a module's name or a file's path, less a language's extension.
fn module_word<'t>(view: &View, text: &'t str) -> Option<&'t str> {
    let has_extension = text.contains('/') && view.project.languages.for_path(text).is_some();
    words(text).nth_back(usize::from(has_extension))
}

impl Subject {
    /// A module is called after its file, or after its folder.
    fn is_in_module(&self, word: Option<&str>) -> bool {
        let (folder, name) = self.version.table.path.split();
        word.is_some() && [words(name).nth_back(1), words(folder).next_back()].contains(&word)
    }
}
