//! Turns the tests that reach a change into the arguments of one runner.

use std::collections::{BTreeMap, BTreeSet};

use shadowgraph_graph::{Heading, SymbolId, TOP_LEVEL, Walk};
use shadowgraph_languages::{RUNNERS, Runner, Selection, TestFile};
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::text::SourceText;

use super::blast::DEFAULT_LIMIT;
use super::impact::{Findings, impact_since, query_change};
use crate::api::{Impact, ImpactRequest, TestSelection, TestsForRequest, test_runners};
use crate::view::doubt::{Inquiry, Topic, doubts};
use crate::view::members::holder_of;
use crate::view::reach::walk_graph;
use crate::view::suites::heirs_of;
use crate::view::{Table, View};
use crate::{Error, Result, Workspace};

/// Longer arguments name whole files instead. Windows' shell takes 8,191 characters.
const MAX_BYTES_BY_TEST: usize = 7_000;
/// Longer ones give way to the whole suite, before `xargs` would split them among several runs.
const MAX_BYTES_BY_FILE: usize = 60_000;

pub fn tests_for(workspace: &mut Workspace, request: TestsForRequest) -> Result<TestSelection> {
    let Some(runner) = RUNNERS.iter().find(|runner| runner.name == request.runner) else {
        let hint = format!("The runners are {}.", Vec::from_iter(test_runners()).join(", "));
        return Err(Error::bad_value(format!("`{}` is not a test runner", request.runner), hint));
    };
    let every_test = ImpactRequest {
        depth: Some(0),
        limit: Some(0),
        hide_likely: request.hide_likely,
        ..ImpactRequest::default()
    };
    query_change(workspace, request.base.as_deref(), |view, notes, baseline| {
        select(view, runner, impact_since(view, notes, baseline, &every_test)?)
    })
}

fn select(view: &View, runner: &Runner, findings: Findings) -> Result<TestSelection> {
    let Findings { impact, tests: all, untested, .. } = findings;
    let folder = view.project.paths_meant(".").into_iter().next().unwrap_or_default();
    let mut by_file: BTreeMap<RepoPath, BTreeSet<usize>> = BTreeMap::new();
    let (mut tests, mut tests_elsewhere) = (0, 0);
    for test in all {
        let (mut is_runnable, mut is_here) = (false, false);
        for id in with_heirs(view, test)? {
            let path = view.path_of(id.file())?;
            if view.family(path) == Some(runner.family) && (runner.can_run)(path.as_str()) {
                is_runnable = true;
                if folder.holds(path.as_str()) {
                    is_here = true;
                    by_file.entry(path.clone()).or_default().insert(id.index());
                }
            }
        }
        tests += u32::from(is_here);
        tests_elsewhere += u32::from(is_runnable && !is_here);
    }
    let reason = match reason_to_widen(view, runner, &impact, tests + tests_elsewhere) {
        None => doubtful_part(view, runner, untested)?,
        reason => reason,
    };
    let (arguments, widened) = match reason {
        None if by_file.is_empty() => (Some(Vec::new()), None),
        None => match arguments(view, runner, &folder, &by_file)? {
            None => (None, Some(format!("{tests} tests are too many to name"))),
            arguments => (arguments, None),
        },
        reason => (None, reason),
    };
    if arguments.is_some() {
        warn_of_doctests(view, runner, &impact);
    }
    let mut doubt = impact.doubt;
    doubt.iter_mut().for_each(|doubt| doubt.places.truncate(DEFAULT_LIMIT));
    Ok(TestSelection {
        runner: runner.name.to_owned(),
        arguments: arguments.unwrap_or_else(|| vec![runner.whole_suite.to_owned()]),
        tests,
        tests_elsewhere,
        widened,
        doubt,
    })
}

/// Code in a comment has no edges, so any of it may reach a change in its language.
fn warn_of_doctests(view: &View, runner: &Runner, impact: &Impact) {
    let is_own = |path: &RepoPath| view.family(path) == Some(runner.family);
    let changed = impact.changed.iter().filter_map(|it| RepoPath::new(&it.file)).find(is_own);
    let Some((sign, command)) = changed.and_then(|it| view.conventions(&it)?.doctests) else {
        return;
    };
    let mut files =
        view.files.iter().map(|(path, _)| path).filter(|it| is_own(it) && view.is_product(it));
    if files.any(|path| view.text(path).is_ok_and(|text| text.as_str().contains(sign))) {
        view.project.warn(format!("Doctests are not traced. Run `{command}` as well."));
    }
}

/// A test of a class is run as part of each class that inherits it.
fn with_heirs(view: &View, test: SymbolId) -> Result<Vec<SymbolId>> {
    let heirs = holder_of(view, test)?.map(|class| heirs_of(view, class)).transpose()?;
    Ok([test].into_iter().chain(heirs.into_iter().flatten()).collect())
}

/// Missing a test is the costly error, so where nothing says which tests matter, all do.
fn reason_to_widen(view: &View, runner: &Runner, impact: &Impact, tests: u32) -> Option<String> {
    let is_own = |file: &String| {
        RepoPath::new(file).is_some_and(|path| view.family(&path) == Some(runner.family))
    };
    let uncompared = impact.uncompared.iter().map(|each| &each.file).find(|file| is_own(file));
    let doubtful = impact.doubt.iter().flat_map(|doubt| &doubt.places).map(|place| &place.file);
    let mut concerned = doubtful.chain(impact.changed.iter().map(|symbol| &symbol.file));
    match (&impact.untraced[..], uncompared) {
        ([file], _) => Some(format!("{file} changed, and is not traced")),
        ([file, more @ ..], _) => {
            Some(format!("{file} and {} more changed, and are not traced", more.len()))
        }
        (_, Some(file)) => Some(format!("{file} could not be compared")),
        _ if tests == 0 && !impact.doubt.is_empty() && concerned.any(is_own) => {
            Some("no test is known to reach the change, but some may".into())
        }
        _ => None,
    }
}

/// The tests of one part of a change say nothing about another.
fn doubtful_part(
    view: &View,
    runner: &Runner,
    mut untested: Vec<SymbolId>,
) -> Result<Option<String>> {
    let family = |id: &SymbolId| view.family(view.files.path(id.file())?);
    untested.retain(|id| family(id) == Some(runner.family));
    let walk = Walk::new(Heading::Dependents, u32::MAX);
    let reached = walk_graph(view, &untested, Vec::new(), &walk)?;
    let inquiry =
        Inquiry { starts: &untested, reached: &reached, depth: walk.depth, ..Inquiry::default() };
    let is_doubtful = !doubts(view, &inquiry, Topic::Change, 0)?.is_empty();
    Ok(is_doubtful.then(|| "no test is known to reach a part of the change, but some may".into()))
}

/// None if even whole files are too many.
fn arguments(
    view: &View,
    runner: &Runner,
    folder: &RepoPath,
    by_file: &BTreeMap<RepoPath, BTreeSet<usize>>,
) -> Result<Option<Vec<String>>> {
    let mut tables = Vec::new();
    for (path, symbols) in by_file {
        tables.extend(view.table(path)?.map(|table| (table, symbols)));
    }
    let manifests = view.listing.map(|listing| listing.read_manifests(&view.project.root).0);
    let mut selection = Selection {
        files: tables.iter().map(|(table, tests)| test_file(view, folder, table, tests)).collect(),
        manifests: &manifests.unwrap_or_default(),
        has_file: &|path| view.files.at(path).is_some(),
    };
    for room in [MAX_BYTES_BY_TEST, MAX_BYTES_BY_FILE] {
        let arguments = (runner.arguments)(&selection);
        if arguments.iter().map(|argument| argument.len() + 1).sum::<usize>() <= room {
            return Ok(Some(arguments));
        }
        selection.files.iter_mut().for_each(|file| file.tests = vec![TOP_LEVEL]);
    }
    Ok(None)
}

fn test_file<'t>(
    view: &View<'t>,
    folder: &RepoPath,
    table: &'t Table,
    chosen: &BTreeSet<usize>,
) -> TestFile<'t> {
    let is_outermost = |index: &usize| !table.around(*index).any(|outer| chosen.contains(&outer));
    let (path, text) = (table.path.as_str(), view.text(&table.path).ok());
    let inside = if folder.is_root() { path } else { &path[folder.as_str().len() + 1..] };
    TestFile {
        path,
        // A runner would take it for an option, or for a file of arguments.
        argument: format!("{}{inside}", if inside.starts_with(['-', '@']) { "./" } else { "" }),
        package: view.files.at(path).map_or("", |file| &file.package),
        tests: match text {
            Some(_) => chosen.iter().copied().filter(is_outermost).collect(),
            None => vec![TOP_LEVEL],
        },
        text: text.unwrap_or_else(|| SourceText::new("")),
        symbols: &table.symbols,
    }
}
