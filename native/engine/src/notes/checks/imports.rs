//! What code must never import, in any form.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{SymbolId, TOP_LEVEL};
use shadowgraph_languages::stylesheets::{is_stylesheet, style_imports};
use shadowgraph_notes::{RepoPath, Rule};
use shadowgraph_resolve::{FileId, ImportRecord, Origin};
use shadowgraph_syntax::facts::{Expr, Flags};

use super::dependencies::{Form, dependencies_of, entry_among};
use super::modules::Modules;
use super::outcome::{Finding, Outcome};
use super::scope::Scope;
use crate::Result;
use crate::view::View;
use crate::view::decoded::{DecodedFacts, import_behind};
use crate::view::doubt::aliases::Aliases;
use crate::view::doubt::spelt_imports::{SpeltImport, Way, spelt_imports, unread_specifiers};
use crate::view::doubt::unread_texts::search_unread;

/// A symbol stands for its file. What is forbidden may import its own parts.
pub(super) fn never_imports(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<()> {
    let modules = Modules::new(&rule.value)?;
    let sources = view.files.iter().map(|(path, _)| path);
    let forbidden: FxHashSet<&RepoPath> =
        sources.filter(|it| modules.include_file(view, it)).collect();
    let is_folder =
        RepoPath::new(&rule.value).is_some_and(|it| view.is_folder(&it) || view.is_file(&it));
    outcome.means.extend((is_folder || !forbidden.is_empty()).then(|| rule.value.clone()));

    let mut files = Vec::from_iter(scope.units(view, outcome)?.iter().map(|unit| unit.root.file()));
    files.sort_by_key(|&file| view.files.rank(file));
    files.dedup();
    let aliases = Aliases::default();
    let is_barred = |from: &RepoPath, to: &RepoPath| {
        !forbidden.contains(from) && modules.include_file(view, to)
    };
    let mut found = Vec::new();
    for &file in &files {
        found.extend(in_file(view, rule, (&modules, &aliases), file, &is_barred)?);
    }
    let paths = files.iter().map(|&file| view.path_of(file)).collect::<Result<Vec<_>>>()?;
    let offenders: FxHashSet<RepoPath> =
        found.iter().filter_map(|it| Some(it.at.clone()?.0)).collect();
    outcome.findings.extend(found);
    outcome.findings.extend(for_all_files(view, &modules, &paths, scope)?);

    // The edges show the full names of the workspace's own code.
    let names_it = |from: &RepoPath, specifier: &str, way: Way| {
        let settings = view.settings(from).ok().flatten();
        let files = if way == Way::FullName && settings.is_some() {
            Vec::new()
        } else {
            aliases.files_meant(view, from, specifier)
        };
        let file = entry_among(&files);
        match file.filter(|to| is_barred(from, to)) {
            Some(file) => Some(file.to_string()),
            None if file.is_some() || way == Way::FullName && offenders.contains(from) => None,
            None => (!forbidden.contains(from) && modules.include_name(settings, specifier, None))
                .then(|| specifier.to_owned()),
        }
    };
    list_imported_names(view, outcome)?;
    unrecorded_imports(view, (scope, &paths, true), names_it, outcome)
}

/// Adds a repeat for each name that an offending line takes.
pub(super) fn list_imported_names(view: &View, outcome: &mut Outcome) -> Result<()> {
    let mut lines: BTreeMap<&RepoPath, FxHashSet<u32>> = BTreeMap::new();
    for (path, line) in outcome.findings.iter().filter_map(|it| it.at.as_ref()) {
        lines.entry(path).or_default().insert(*line);
    }
    for (path, lines) in lines {
        let Some(file) = view.files.at(path.as_str()) else { continue };
        let facts = DecodedFacts::default().of(view, file.id)?;
        for import in facts.imports.iter().filter(|it| lines.contains(&it.line)) {
            let names = import.item.into_iter().chain([import.specifier]).map(|it| facts.name(it));
            let what = Vec::from_iter(names.filter(|name| !name.is_empty())).join(" from ");
            outcome.repeats.push(imported(path, import.line, &what));
        }
    }
    Ok(())
}

/// Adds the imports that are spelt in strings, in full names, or in unread code, and of which
/// `names_it` says what they take.
pub(super) fn unrecorded_imports<'w>(
    view: &View<'w>,
    (scope, paths, with_full_names): (&Scope, &[&'w RepoPath], bool),
    names_it: impl Fn(&RepoPath, &str, Way) -> Option<String>,
    outcome: &mut Outcome,
) -> Result<()> {
    let taken = |it: &SpeltImport| names_it(it.path, &it.specifier, it.way);
    let mut named_in_full = FxHashSet::default();
    for spelt in spelt_imports(view, (paths, with_full_names), |it| taken(it).is_some())? {
        let (what, SpeltImport { path, line, way, .. }) =
            (taken(&spelt).unwrap_or_default(), spelt);
        match way {
            Way::Loaded => outcome.findings.push(imported(path, line, &what)),
            Way::FullName if !named_in_full.insert(path) => {}
            Way::FullName => {
                outcome.findings.push(Finding::in_file(path, line, "", &format!("uses {what}")))
            }
            Way::PerhapsLoaded | Way::Unread => {
                let says = format!("loads a module by a computed name, which may be {what}");
                outcome.blind_spots.push(Finding::in_file(path, line, &what, &says));
            }
        }
    }
    in_styles(view, scope, &names_it, outcome);
    let outlying = scope.outlying(view, outcome);
    let spots =
        search_unread(view, (&|path| scope.touches(view, path), &outlying), unread_specifiers)?;
    let spots = spots
        .into_iter()
        .filter(|it| it.line.is_none() || names_it(&it.path, &it.found, Way::Unread).is_some());
    outcome.blind_spots.extend(spots.map(Finding::unread));
    Ok(())
}

fn in_styles(
    view: &View,
    scope: &Scope,
    names_it: &impl Fn(&RepoPath, &str, Way) -> Option<String>,
    outcome: &mut Outcome,
) {
    let has_styles = |path: &&RepoPath| {
        is_stylesheet(path.as_str())
            || view.language(path).is_some_and(|it| it.definition.host.is_some())
    };
    let files = view.listing.into_iter().flat_map(|listing| &listing.all).filter(has_styles);
    for path in files.filter(|path| scope.touches(view, path)) {
        // What is too large to read was put together by a tool, and imports nothing.
        let Ok(text) = view.text(path) else { continue };
        let (text, mut line, mut counted) = (text.as_str(), 1, 0);
        for import in style_imports(path.as_str(), text) {
            line += text[counted..import.offset].matches('\n').count() as u32;
            counted = import.offset;
            let named = |specifier: &str| names_it(path, specifier, Way::Unread);
            if let Some(what) = named(import.specifier).or_else(|| named(&import.as_partial())) {
                outcome.findings.push(imported(path, line, &what));
            }
        }
    }
}

fn imported(from: &RepoPath, line: u32, what: &str) -> Finding {
    Finding::in_file(from, line, what, &format!("imports {what}"))
}

fn in_file<'w>(
    view: &View<'w>,
    rule: &Rule,
    (modules, aliases): (&Modules, &Aliases<'w>),
    file: FileId,
    is_barred: &dyn Fn(&RepoPath, &RepoPath) -> bool,
) -> Result<Vec<Finding>> {
    let from = view.path_of(file)?;
    let (mut found, mut folders) = (Vec::new(), FxHashSet::default());
    for each in dependencies_of(view, aliases, file)?.iter().filter(|it| is_barred(from, it.file)) {
        let folder = each.file.parent().unwrap_or_default();
        if matches!(each.form, Form::Import | Form::Namespace) {
            folders.insert(folder);
            found.push(imported(from, each.line, each.file.as_str()));
        } else if !folders.iter().any(|known| known.holds(folder.as_str())) {
            let says = format!("uses a name from {}", each.file);
            found.push(Finding::in_file(from, each.line, each.file.as_str(), &says));
        }
    }
    let lines: FxHashSet<_> = found.iter().filter_map(|it| Some(it.at.as_ref()?.1)).collect();
    let settings = view.settings(from)?;
    for import in view.graph.imports_of(file)?.into_iter().map(|row| row.import) {
        let ImportRecord { line, specifier, item, .. } = &import;
        let is_own_part = import.file.is_some() && modules.include_file(view, from);
        if lines.contains(line) || is_own_part {
            continue;
        }
        if modules.include_name(settings, specifier, None) {
            found.push(imported(from, *line, specifier));
        } else if let Some(item) =
            item.as_ref().filter(|it| modules.include_name(settings, specifier, Some(it)))
        {
            let separator = if rule.value.contains("::") { "::" } else { "." };
            found.push(imported(from, *line, &format!("{specifier}{separator}{item}")));
        }
    }
    if found.is_empty() {
        found.extend(through_barrel(view, modules, file)?);
    }
    Ok(found)
}

/// A library's name that a module of the workspace passes on, or a part of a library that is
/// reached from its top.
fn through_barrel(view: &View, modules: &Modules, file: FileId) -> Result<Option<Finding>> {
    let from = view.path_of(file)?;
    let mut calls = view.graph.loose_calls_in(file)?;
    calls.retain(|it| it.external && it.name.contains('.') && !it.name.starts_with('.'));
    let settings = view.settings(from)?;
    let is_in_module = |name: &str| {
        let by_dots = name.rsplit_once('.').map_or(name, |(module, _)| module);
        modules.include_name(settings, by_dots, None)
            || modules.include_name(None, name, None)
                && settings.is_none_or(|it| !it.mentions.dots_in_module_names)
    };
    calls.retain(|call| is_in_module(&call.name));
    if calls.is_empty() {
        return Ok(None);
    }
    let facts = DecodedFacts::default().of(view, file)?;
    let references: FxHashMap<_, _> = facts.references.iter().map(|it| (it.at, it)).collect();
    // An object of the workspace's may have a library's class, and using it imports nothing of that.
    let edges =
        view.graph.uses_in(file)?.into_iter().filter(|edge| edge.target.index() != TOP_LEVEL);
    let has_object: FxHashSet<u32> = edges.map(|edge| edge.at.line).collect();
    calls.sort_by_key(|call| call.at);
    for call in calls.iter().filter(|call| !has_object.contains(&call.at.line)) {
        let Some(mut root) = references.get(&call.at).map(|it| it.expr) else { continue };
        while let Expr::Member { object, .. } = facts[root] {
            root = object;
        }
        if import_behind(&facts, root).is_some()
            && !view.graph.is_test_only(SymbolId::new(file, call.source.0 as usize))?
        {
            return Ok(Some(Finding::in_file(
                from,
                call.at.line,
                "",
                &format!("uses {}", call.name),
            )));
        }
    }
    Ok(None)
}

/// The imports of a library that a file outside the scope makes for every file of its project.
fn for_all_files(
    view: &View,
    modules: &Modules,
    paths: &[&RepoPath],
    scope: &Scope,
) -> Result<Vec<Finding>> {
    let opens = |path: &RepoPath| {
        view.settings(path).is_ok_and(|it| it.is_some_and(|it| it.open_namespaces))
    };
    let mut found = Vec::new();
    if !paths.iter().any(|path| opens(path)) {
        return Ok(found);
    }
    let decoded = DecodedFacts::default();
    for row in view.graph.imports()?.into_iter().filter(|row| row.import.origin != Origin::Local) {
        let (from, ImportRecord { line, specifier, .. }) = (view.path_of(row.from)?, &row.import);
        if !opens(from) || scope.holds(from) || !modules.include_name(None, specifier, None) {
            continue;
        }
        let facts = decoded.of(view, row.from)?;
        let is_global = facts
            .imports
            .iter()
            .any(|it| it.line == *line && it.flags.contains(Flags::EXPORTED | Flags::WILDCARD));
        if is_global
            && project_of(view, from)
                .is_some_and(|it| paths.iter().any(|path| it.holds(path.as_str()) && opens(path)))
        {
            found.push(Finding::in_file(
                from,
                *line,
                specifier,
                &format!("imports {specifier} for every file of its project"),
            ));
        }
    }
    Ok(found)
}

/// The nearest folder that has a manifest, or else the root.
fn project_of(view: &View, path: &RepoPath) -> Option<RepoPath> {
    let has_manifest = |folder: &RepoPath| {
        let mut files = view.listing.into_iter().flat_map(|listing| listing.within(folder));
        files.any(|it| {
            it.split().0 == folder.as_str() && view.project.languages.is_manifest(it.as_str())
        })
    };
    std::iter::successors(path.parent(), RepoPath::parent)
        .find(|it| it.is_root() || has_manifest(it))
}
