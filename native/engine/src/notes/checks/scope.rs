//! The code that a check looks at.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use shadowgraph_graph::{SymbolId, TOP_LEVEL};
use shadowgraph_notes::{Each, Place, RepoPath, Rule};
use shadowgraph_resolve::Unlisted;

use super::for_each::{self, Chosen, Route};
use super::outcome::{Finding, Outcome};
use crate::Result;
use crate::base::glob::Glob;
use crate::notes::anchors::placement::Placement;
use crate::view::doubt::unread::Gap;
use crate::view::doubt::unread_texts::Outlying;
use crate::view::members::with_members;
use crate::view::target::Target;
use crate::view::{Source, Table, View};

#[derive(Default)]
pub(super) struct Scope {
    /// One for each anchor, one for all the globs, or one for each thing that is asked for.
    pub subjects: Vec<Subject>,
    /// Why some are missing.
    pub doubt: Option<String>,
    /// The guards of all routes, if its subjects are routes.
    pub guards: FxHashSet<String>,
    /// The places that may serve more routes.
    pub unlisted: Vec<Unlisted>,
    /// The files and folders that it has whole, beside those that its globs match.
    pub roots: Vec<RepoPath>,
    /// Those of the rule's exceptions that stand for files.
    pub excepted_paths: Vec<String>,
    globs: Vec<Glob>,
    except: Vec<Glob>,
}

pub(super) enum Subject {
    Symbol(SymbolId),
    Route(Route),
    /// A field, a key, a section, a table or chosen lines.
    Part(Arc<Table>, usize),
    /// What they are called, and the files. There is at least one.
    Files(String, Vec<RepoPath>),
}

/// A symbol with all that is inside it, a route's code, or a whole source file, less what only
/// tests build.
pub(super) struct Unit {
    pub table: Arc<Table>,
    pub root: SymbolId,
    pub symbols: Vec<SymbolId>,
    pub route: Option<Route>,
}

impl Scope {
    pub fn new(view: &View, rule: &Rule, anchors: &[Placement]) -> Result<Self> {
        let globs = |all: &[String]| all.iter().map(|glob| Glob::new(glob)).collect::<Result<_>>();
        // The path of a route is no folder, though one may have the same name.
        let has_routes = matches!(rule.each, Some(Each::Route | Each::EntryPoint));
        let mut except = rule.except.clone();
        except.retain(|it| !(has_routes && it.starts_with('/')));
        let mut scope =
            Self { globs: globs(&rule.scope)?, except: globs(&except)?, ..Self::default() };
        scope.excepted_paths = except;
        let within =
            |folder: &RepoPath| view.listing.map_or(&[][..], |listing| listing.within(folder));
        let all = within(&RepoPath::default());
        if !rule.scope.is_empty() {
            let mut files = Vec::new();
            for (glob, pattern) in scope.globs.iter().zip(&rule.scope) {
                let before = files.len();
                files.extend(all.iter().filter(|path| glob.covers(path.as_str())).cloned());
                if files.len() == before {
                    scope.doubt.get_or_insert(format!("its scope `{pattern}` matches no file"));
                }
            }
            files.sort();
            files.dedup();
            scope.add_files(rule.scope.join(", "), &files);
        } else if anchors.is_empty() {
            scope.roots.push(RepoPath::default());
            scope.add_files("the workspace".into(), all);
        } else {
            for Placement { place, target, reason, .. } in anchors {
                scope.roots.extend(place.symbol().is_none().then(|| place.path().clone()));
                match place {
                    _ if target.is_none() => {
                        let reason = reason.as_deref().unwrap_or_default().trim_end_matches('.');
                        scope.doubt.get_or_insert(format!("{place} was not found. {reason}"));
                    }
                    Place::Folder(path) => scope.add_files(path.to_string(), within(path)),
                    Place::File(path) => {
                        scope.add_files(path.to_string(), std::slice::from_ref(path))
                    }
                    Place::Symbol(path, name)
                        if let Some(Target::Symbol(table, index)) = target
                            && name.kind.is_part()
                            && !scope.excepts(path) =>
                    {
                        scope.subjects.push(Subject::Part(table.clone(), *index))
                    }
                    Place::Symbol(..) => scope.add_symbol(place, view.symbol_id(place)?),
                }
            }
        }
        scope.divide(view, rule)?;
        Ok(scope)
    }

    pub fn excepts(&self, path: &RepoPath) -> bool {
        self.except.iter().any(|glob| glob.covers(path.as_str()))
    }

    /// Whether it has all of this file, which need not be on the disk.
    pub fn holds(&self, path: &RepoPath) -> bool {
        let is_inside = self.roots.iter().any(|root| root.holds(path.as_str()));
        (is_inside || self.globs.iter().any(|glob| glob.covers(path.as_str())))
            && !self.excepts(path)
    }

    /// Whether it has any of this file.
    pub fn touches(&self, view: &View, path: &RepoPath) -> bool {
        let file = view.files.at(path.as_str()).map(|file| file.id);
        let is_in_file =
            |it: &Subject| matches!(it, Subject::Symbol(id) if Some(id.file()) == file);
        self.holds(path) || self.subjects.iter().any(is_in_file)
    }

    /// What git tracks in it but the index leaves out. A submodule that is not there is a blind spot.
    pub fn outlying(&self, view: &View, outcome: &mut Outcome) -> Outlying {
        let outlying = Outlying::among(view, |path| self.holds(path));
        let absent = outlying.absent_submodules.iter();
        let says = "is a submodule that is not checked out, so it cannot be searched";
        outcome.blind_spots.extend(absent.map(|folder| Finding::in_file(folder, 1, "", says)));
        outlying
    }

    /// The source files of which nothing was read, less what tools wrote.
    pub fn skipped(&self, view: &View, is_wanted: impl Fn(&RepoPath) -> bool) -> Vec<Finding> {
        let files = view.files.iter().filter(|(path, it)| it.skipped.is_some() && is_wanted(path));
        let finding =
            |(path, file)| Some(Finding::in_file(path, 1, "", &Gap::in_file(file)?.to_string()));
        files.filter(|(path, _)| !view.is_generated(path)).filter_map(finding).collect()
    }

    /// For checks on the graph: the code that was read.
    pub fn units(&self, view: &View, outcome: &mut Outcome) -> Result<Vec<Unit>> {
        let mut units = Vec::new();
        for subject in &self.subjects {
            let before = units.len();
            match subject {
                Subject::Symbol(id) => units.push(Unit::new(view, *id)?),
                Subject::Route(route) => units.push(Unit::of_route(view, route)?),
                Subject::Part(table, index) => outcome.doubt(format_args!(
                    "{} is not a symbol of the graph, so only its text can be checked",
                    table.place(*index)
                )),
                Subject::Files(name, paths) => {
                    for path in paths.iter().filter(|path| view.language(path).is_some()) {
                        match (view.source(path)?, view.files.at(path.as_str())) {
                            (Source::Unavailable(skip), None) => outcome.doubt(format_args!(
                                "{path} is not indexed, because {}",
                                skip.reason
                            )),
                            (Source::Parsed(_), Some(file)) => {
                                units.push(Unit::new(view, SymbolId::new(file.id, TOP_LEVEL))?)
                            }
                            _ => {}
                        }
                    }
                    if units.len() == before {
                        outcome.doubt(format_args!("{name} has no code that ShadowGraph parses"));
                    }
                }
            }
        }
        Ok(units)
    }

    fn divide(&mut self, view: &View, rule: &Rule) -> Result<()> {
        let Some(each) = rule.each.filter(|_| !self.subjects.is_empty()) else { return Ok(()) };
        let mut outcome = Outcome::default();
        let units = self.units(view, &mut outcome)?;
        let within = Vec::from_iter(units.into_iter().flat_map(|unit| unit.symbols));
        let Chosen { symbols, routes, unlisted, guards } =
            for_each::choose(view, rule, each, &within)?;
        self.subjects = symbols.into_iter().map(Subject::Symbol).collect();
        for route in routes {
            let files =
                route.handlers.iter().chain([&route.symbol]).map(|id| view.path_of(id.file()));
            if !files.collect::<Result<Vec<_>>>()?.into_iter().any(|path| self.excepts(path)) {
                self.subjects.push(Subject::Route(route));
            }
        }
        (self.guards, self.unlisted) = (guards, unlisted);
        let is_empty = self.subjects.is_empty().then(|| match &rule.matching[..] {
            [] => format!("no {each} is known in its scope"),
            globs => format!("no {each} in its scope matches `{}`", globs.join(", ")),
        });
        self.doubt = self.doubt.take().or(outcome.doubt).or(is_empty);
        Ok(())
    }

    fn add_files(&mut self, name: String, files: &[RepoPath]) {
        let kept: Vec<RepoPath> =
            files.iter().filter(|path| !self.excepts(path)).cloned().collect();
        match kept.is_empty() {
            true => drop(self.doubt.get_or_insert(format!("no file of {name} is left to look at"))),
            false => self.subjects.push(Subject::Files(name, kept)),
        }
    }

    fn add_symbol(&mut self, place: &Place, id: Option<SymbolId>) {
        let doubt = match id {
            _ if self.excepts(place.path()) => format!("its exceptions cover {place}"),
            Some(id) => return self.subjects.push(Subject::Symbol(id)),
            None => format!("{place} is not saved yet"),
        };
        self.doubt.get_or_insert(doubt);
    }
}

impl Unit {
    pub fn new(view: &View, root: SymbolId) -> Result<Self> {
        let (table, mut symbols) = (view.table_of(root)?, with_members(view, root)?);
        if !table.is_test_only(root.index()) {
            symbols.retain(|&id| !view.table_of(id).is_ok_and(|it| it.is_test_only(id.index())));
        }
        Ok(Self { symbols, table, root, route: None })
    }

    /// One declaration may serve several methods, each with a handler of its own.
    pub fn of_route(view: &View, route: &Route) -> Result<Self> {
        let mut unit = Self { route: Some(route.clone()), ..Self::new(view, route.symbol)? };
        if !route.handlers.is_empty() {
            let members = route.handlers.iter().map(|&handler| with_members(view, handler));
            unit.symbols = members.collect::<Result<Vec<_>>>()?.concat();
        }
        Ok(unit)
    }

    pub fn handlers(&self) -> &[SymbolId] {
        self.route.as_ref().map_or(&[], |route| &route.handlers)
    }

    /// About the whole of it, at its name. `says` follows that.
    pub fn finding(&self, says: &str) -> Finding {
        let (index, line) =
            (self.root.index(), self.table.symbols[self.root.index()].name_start.line);
        let finding = self.table.finding(index, line, "", says);
        match &self.route {
            Some(Route { label, .. }) => {
                let method = label.split(' ').next().unwrap_or_default().to_owned();
                Finding { what: method, message: format!("{label} {says}"), ..finding }
            }
            None => finding,
        }
    }
}

impl Table {
    /// What messages call a symbol; for the top level, the file.
    pub(super) fn label(&self, index: usize) -> &str {
        if index == TOP_LEVEL { self.path.as_str() } else { &self.symbols[index].name.qualified }
    }

    /// `says` follows the symbol's name.
    pub(super) fn finding(&self, index: usize, line: u32, what: &str, says: &str) -> Finding {
        Finding {
            symbol: (index != TOP_LEVEL).then(|| self.symbols[index].name.to_string()),
            message: format!("{} {says}", self.label(index)),
            ..Finding::in_file(&self.path, line, what, says)
        }
    }
}
