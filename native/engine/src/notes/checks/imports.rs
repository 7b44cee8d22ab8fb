//! What code must never import.

use rustc_hash::FxHashSet;
use shadowgraph_graph::ImportRow;
use shadowgraph_notes::Rule;
use shadowgraph_resolve::FileId;

use super::outcome::Outcome;
use super::scope::Scope;
use crate::Result;
use crate::base::glob::Glob;
use crate::view::View;
use crate::view::target::syntax::dotted;

const SEPARATORS: &[char] = &['.', '/'];

/// The glob is matched against the imported file, and against the module's name. A symbol stands
/// for its file.
pub(super) fn never_imports(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<()> {
    // A backslash parts folders in a path, and namespaces in a name.
    let (paths, glob) = (Glob::new(&rule.value)?, Glob::new(&dotted(&rule.value))?);
    let forbidden = view.files.iter().filter(|(path, file)| {
        let stem = path.as_str().rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
        let module = format!("{}.{}", file.package, stem.rsplit('/').next().unwrap_or(stem));
        paths.covers(path.as_str())
            || paths.starts(stem, &[])
            || glob.starts(&dotted(&module), SEPARATORS)
            // Code spells the name of such a package with underscores.
            || glob.starts(&file.package.replace('-', "_"), &[])
    });
    let forbidden: FxHashSet<FileId> = forbidden.map(|(_, file)| file.id).collect();
    outcome.means.extend((!forbidden.is_empty()).then(|| rule.value.clone()));

    for unit in scope.units(view, &rule.value, outcome)? {
        for ImportRow { from, import } in view.graph.imports_of(unit.root.file())? {
            let is_local = import.file.is_some_and(|file| forbidden.contains(&file));
            // What is forbidden may import its own parts.
            if is_local && forbidden.contains(&from) {
                continue;
            }
            let written = match &import.item {
                Some(item) if !glob.starts(&dotted(&import.specifier), SEPARATORS) => {
                    let separator = if rule.value.contains("::") { "::" } else { "." };
                    format!("{}{separator}{item}", import.specifier)
                }
                _ => import.specifier.clone(),
            };
            let name = dotted(&written);
            let without_scheme = name.split_once(':').map_or(&*name, |(_, rest)| rest);
            if is_local || [&*name, without_scheme].iter().any(|name| glob.starts(name, SEPARATORS))
            {
                let shown = match import.file.filter(|_| is_local) {
                    Some(file) => view.path_of(file)?.as_str(),
                    None => &written,
                };
                outcome.findings.push(unit.table.finding(
                    0,
                    import.line,
                    "",
                    &format!("imports {shown}"),
                ));
            }
        }
    }
    Ok(())
}
