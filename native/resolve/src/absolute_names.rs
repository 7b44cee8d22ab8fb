//! Names that extraction has spelt out from the root, where there is a `path_separator`.

use shadowgraph_syntax::facts::ScopeId;

use crate::names::Meaning;
use crate::namespaces::{dotted, full_name};
use crate::ty::{In, Ty};
use crate::{FileId, Resolver};

impl Resolver<'_> {
    /// One that does not start with the separator is sought in its namespace, and then in the root.
    pub(crate) fn absolute_name(&self, scope: In<ScopeId>, name: &str, separator: &str) -> Meaning {
        let (path, simple) = name.rsplit_once(separator).unwrap_or(("", name));
        let namespace = dotted([path]);
        let own = (simple == name).then(|| full_name(self.facts(scope.file), scope.id));
        let in_workspace = own.iter().chain([&namespace]).filter(|_| scope.file != FileId::PRELUDE);
        let mut declared = in_workspace.map(|each| self.namespace_bindings(each, simple));
        let Some(mut ids) = declared.find(|ids| !ids.is_empty()) else {
            return match self.top_level(FileId::PRELUDE, simple) {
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
}
