//! Says where each of a file's imports leads.

use shadowgraph_syntax::facts::Flags;

use crate::resolution::{ImportRecord, Origin};
use crate::{Module, Resolver};

impl Resolver<'_> {
    pub(crate) fn import_records(&mut self) -> Vec<ImportRecord> {
        let facts = self.facts(self.origin);
        let mut records = if self.settings.scoped_items { self.path_records() } else { Vec::new() };
        let by_specifier = facts.imports.iter().filter(|import| import.path.is_none());
        for import in by_specifier
            .filter(|import| !import.flags.intersects(Flags::IMPLIED | Flags::TEST_ONLY))
        {
            let specifier = facts.name(import.specifier);
            let mut module = self.module(self.origin, specifier);
            if let Some(inner) = import
                .item
                .and_then(|item| self.rules.submodule(&module, facts.name(item), &self.lookup))
            {
                module = inner;
            }
            let (origin, file) = match module {
                Module::File(file) => (Origin::Local, Some(file)),
                Module::Namespace(name) => {
                    let item = import.item.filter(|_| self.settings.open_namespaces);
                    let item = item.map(|item| format!("{name}.{}", facts.name(item)));
                    (
                        Origin::Local,
                        self.rules.namespace_file(item.as_deref().unwrap_or(&name), &self.lookup),
                    )
                }
                Module::Folders(_) | Module::Missing => (Origin::Local, None),
                Module::External(_) if self.rules.is_standard(specifier) => {
                    (Origin::Standard, None)
                }
                Module::External(_) => (Origin::External, None),
            };
            let alias = import
                .alias
                .filter(|_| import.item.is_none())
                .map(|alias| facts.name(alias).to_owned());
            let item = import.item.filter(|_| origin != Origin::Local);
            records.push(ImportRecord {
                line: import.line,
                specifier: specifier.to_owned(),
                item: item.map(|item| facts.name(item).to_owned()),
                alias,
                origin,
                file,
            });
        }
        records.sort();
        records.dedup();
        records
    }
}
