//! Says where each of a file's imports leads.

use shadowgraph_syntax::facts::Flags;

use super::Resolver;
use crate::{ImportRecord, Module, Origin, families};

pub(super) fn list(cx: &mut Resolver) -> Vec<ImportRecord> {
    let facts = cx.facts(cx.origin);
    let mut records = families::import_records(cx);
    let by_specifier = facts.imports.iter().filter(|import| import.path.is_none());
    for import in
        by_specifier.filter(|import| !import.flags.intersects(Flags::IMPLIED | Flags::TEST_ONLY))
    {
        let specifier = facts.name(import.specifier);
        let mut module = cx.module(cx.origin, specifier);
        if let Some(inner) =
            import.item.and_then(|item| cx.rules.submodule(&module, facts.name(item), &cx.lookup))
        {
            module = inner;
        }
        let (origin, file) = match module {
            Module::File(file) => (Origin::Local, Some(file)),
            Module::Namespace(name) => {
                let item = import.item.filter(|_| cx.settings.open_namespaces);
                let item = item.map(|item| format!("{name}.{}", facts.name(item)));
                (
                    Origin::Local,
                    cx.rules.namespace_file(item.as_deref().unwrap_or(&name), &cx.lookup),
                )
            }
            Module::Folders(_) | Module::Missing => (Origin::Local, None),
            Module::External(_) if cx.rules.is_standard(specifier) => (Origin::Standard, None),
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
