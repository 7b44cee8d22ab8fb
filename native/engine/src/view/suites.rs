//! How test code is arranged: what a runner can run, and what it runs around that.

use std::sync::Arc;

use shadowgraph_graph::{Heading, SymbolId};
use shadowgraph_languages::is_named_as_test;
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;

use super::symbols::with_inside;
use super::{Table, View};
use crate::Result;

/// Whether it is a test, a suite, or a file that may have tests which are no symbols.
pub fn is_runnable(view: &View, id: SymbolId) -> Result<bool> {
    if !view.is_test(id)? {
        return Ok(false);
    }
    let table = view.table_of(id)?;
    if !id.is_top_level() {
        // A macro may make tests in a module that is only built for them.
        let is_module = table.symbols[id.index()].name.kind == SymbolKind::Namespace;
        return Ok(is_case(view, &table, id.index()) || is_module && table.is_test_only(id.index()));
    }
    let has_titled_tests = table.symbols.iter().any(|it| it.name.kind == SymbolKind::Test);
    Ok(has_titled_tests
        || is_named_as_test(table.path.split().1)
            && !table.declared().any(|index| is_case(view, &table, index)))
}

/// The tests that a runner calls this before or after.
pub fn tests_set_up_by(view: &View, id: SymbolId) -> Result<Vec<SymbolId>> {
    // A walk asks this of every test that it meets, so most are ruled out without their file's symbols.
    let may_be_one = match view.graph.kind_of(id)? {
        Some(SymbolKind::Function) => view
            .conventions(view.path_of(id.file())?)
            .is_some_and(|it| !it.file_set_up_names.is_empty()),
        kind => kind == Some(SymbolKind::Method),
    };
    if !may_be_one {
        return Ok(Vec::new());
    }
    let table = view.table_of(id)?;
    if !is_set_up(view, &table, id.index()) {
        return Ok(Vec::new());
    }
    let holder = SymbolId::new(id.file(), table.symbols[id.index()].parent as usize);
    let with_heirs = || {
        let mut tests = cases_inside(view, holder)?.to_vec();
        for heir in heirs_of(view, holder)? {
            tests.extend_from_slice(&cases_inside(view, heir)?);
        }
        Ok(tests.into())
    };
    Ok(view.once(|it| &mut it.tests_set_up, &holder, with_heirs)?.to_vec())
}

/// Those of a file, a suite or a class. A class has its bases' tests too.
pub fn tests_within(view: &View, holder: SymbolId) -> Result<Vec<SymbolId>> {
    let mut tests = cases_inside(view, holder)?.to_vec();
    let mut lineage = vec![holder];
    let is_class = view.table_of(holder)?.symbols[holder.index()].name.kind == SymbolKind::Class;
    let mut next = usize::from(!is_class);
    while let Some(&class) = lineage.get(next) {
        for &base in bases_of(view, class)?.iter() {
            if !lineage.contains(&base) {
                lineage.push(base);
                tests.extend_from_slice(&cases_inside(view, base)?);
            }
        }
        next += 1;
    }
    Ok(tests)
}

/// The test classes that inherit from this one, at any distance.
pub fn heirs_of(view: &View, class: SymbolId) -> Result<Vec<SymbolId>> {
    let heirs = view.graph.hierarchy(class, Heading::Dependents)?.into_iter();
    let mut heirs = Vec::from_iter(view.tests_among(heirs.map(|(heir, _)| heir))?);
    heirs.sort_by_key(|heir| (view.files.rank(heir.file()), heir.index()));
    Ok(heirs)
}

fn bases_of(view: &View, class: SymbolId) -> Result<Arc<[SymbolId]>> {
    let find = || {
        let uses = view.graph.uses_by(class)?.into_iter();
        Ok(uses.filter(|edge| edge.kind == EdgeKind::Extends).map(|edge| edge.target).collect())
    };
    view.once(|it| &mut it.bases, &class, find)
}

fn cases_inside(view: &View, holder: SymbolId) -> Result<Arc<[SymbolId]>> {
    let find = || {
        let table = view.table_of(holder)?;
        let is_wanted = |id: &SymbolId| {
            view.is_test_in(&table, id.index()) && is_case(view, &table, id.index())
        };
        Ok(with_inside(view, holder)?.into_iter().skip(1).filter(is_wanted).collect())
    };
    view.once(|it| &mut it.cases_inside, &holder, find)
}

fn is_case(view: &View, table: &Table, index: usize) -> bool {
    let symbol = &table.symbols[index];
    let (kind, name) = (symbol.name.kind, symbol.name.simple());
    let is_named_so = view.conventions(&table.path).is_some_and(|it| {
        it.test_prefixes.iter().any(|prefix| name.starts_with(prefix))
            && kind.is_callable()
            && !symbol.is_accessor()
            && !symbol.flags.contains(Flags::FIXTURE)
            && !is_local(table, index)
            && !is_set_up(view, table, index)
    });
    kind == SymbolKind::Test || symbol.flags.contains(Flags::TEST) || is_named_so
}

/// A runner finds it by its name, or by an annotation that makes it an entry point.
fn is_set_up(view: &View, table: &Table, index: usize) -> bool {
    let symbol = &table.symbols[index];
    let Some(conventions) = view.conventions(&table.path) else { return false };
    let (names, is_marked) = match symbol.name.kind {
        SymbolKind::Method => (conventions.set_up_names, symbol.flags.contains(Flags::ENTRY)),
        SymbolKind::Function => (conventions.file_set_up_names, false),
        _ => return false,
    };
    let name = symbol.name.simple();
    (is_marked || names.iter().any(|known| known.eq_ignore_ascii_case(name)))
        && !symbol.flags.contains(Flags::FIXTURE)
        && !is_local(table, index)
}

fn is_local(table: &Table, index: usize) -> bool {
    table.around(index).any(|outer| table.symbols[outer].name.kind.is_callable())
}
