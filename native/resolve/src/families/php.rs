//! PHP: extraction has spelt each name out from the root, as far as its file alone can say.

use shadowgraph_syntax::facts::ScopeId;

use crate::FileId;
use crate::core::Resolver;
use crate::core::names::Meaning;
use crate::core::namespaces::{self, dotted, full_name};
use crate::core::ty::{In, Ty};

/// One that does not start with a backslash is sought in its namespace, and then in the root.
pub(super) fn absolute_name(cx: &Resolver, scope: In<ScopeId>, name: &str) -> Meaning {
    let (path, simple) = name.rsplit_once('\\').unwrap_or(("", name));
    let namespace = dotted([path]);
    let own = (simple == name).then(|| full_name(cx.facts(scope.file), scope.id));
    let in_workspace = own.iter().chain([&namespace]).filter(|_| scope.file != FileId::PRELUDE);
    let mut declared = in_workspace.map(|each| namespaces::namespace_bindings(cx, each, simple));
    let Some(mut ids) = declared.find(|ids| !ids.is_empty()) else {
        return match cx.top_level(FileId::PRELUDE, simple) {
            ids if namespace.is_empty() && !ids.is_empty() => Meaning::exactly(ids),
            _ => Meaning::Value(Ty::External(Some(dotted([name]).into()))),
        };
    };
    if ids.iter().any(|id| id.file == scope.file) {
        ids.retain(|id| id.file == scope.file);
    }
    // Only one of several can be loaded.
    if ids.len() > 1 { Meaning::exactly(ids).doubted() } else { Meaning::exactly(ids) }
}
