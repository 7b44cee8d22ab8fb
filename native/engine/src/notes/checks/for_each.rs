//! The functions, classes, routes or entry points for each of which a check must hold.

use rustc_hash::FxHashSet;
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::{Each, RepoPath, Rule};
use shadowgraph_resolve::{Guard, Unlisted, endpoints, unlisted};
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;

use super::outcome::Finding;
use crate::Result;
use crate::base::glob::Glob;
use crate::base::prose::pattern;
use crate::base::source::MINIFIED;
use crate::view::doubt::unread_texts::{Outlying, UnreadText, search_unread};
use crate::view::{Table, View};

/// One method and path of a route.
#[derive(Clone)]
pub(super) struct Route {
    pub symbol: SymbolId,
    /// Such as `GET /books`.
    pub label: String,
    /// Empty if its code is written in place.
    pub handlers: Vec<SymbolId>,
    pub guards: Vec<Guard>,
    /// Its path starts with a value that is not known, so it only may be one of those that are meant.
    pub is_uncertain: bool,
}

#[derive(Default)]
pub(super) struct Chosen {
    pub symbols: Vec<SymbolId>,
    pub routes: Vec<Route>,
    /// The places that may serve more such routes.
    pub unlisted: Vec<Unlisted>,
    /// Of all routes, as they are written.
    pub guards: FxHashSet<String>,
}

struct Names {
    matching: Vec<Glob>,
    except: Vec<Glob>,
    /// Those of the two that are paths, in small letters, since many frameworks ignore the case. A
    /// bare word among the exceptions is a file or a name, and must not lift a check from a path.
    matching_paths: Vec<Glob>,
    except_paths: Vec<Glob>,
}

/// From the symbols of a scope. Tests count only if there is nothing else. So does generated code,
/// but a route is served whoever wrote it.
pub(super) fn choose(view: &View, rule: &Rule, each: Each, within: &[SymbolId]) -> Result<Chosen> {
    let (names, mut chosen, mut product) = (Names::of(rule)?, Chosen::default(), Vec::new());
    for &id in within {
        let is_product = !view.is_test(id)? && !view.is_generated(view.path_of(id.file())?);
        product.extend(is_product.then_some(id));
    }
    let mut handlers = FxHashSet::default();
    if matches!(each, Each::Route | Each::EntryPoint) {
        let (inside, wires) = (FxHashSet::from_iter(within.iter().copied()), view.graph.wires()?);
        let listed = endpoints(&wires);
        for place in unlisted(&wires, &listed) {
            let id = SymbolId::from(place.within);
            if inside.contains(&id) && !view.is_test(id)? && names.may_admit(rule, &place) {
                chosen.unlisted.push(place);
            }
        }
        for endpoint in listed.into_iter().filter(|it| it.is_served && !it.is_remounted) {
            chosen.guards.extend(endpoint.guards.iter().map(|guard| guard.label.clone()));
            let serving =
                endpoint.registrars.iter().chain([&endpoint.route]).map(|&it| SymbolId::from(it));
            let is_served = product.is_empty()
                || view.tests_among(serving.clone())?.len() < FxHashSet::from_iter(serving).len();
            let mut route = Route {
                symbol: endpoint.route.into(),
                label: format!("{} {}", endpoint.method.unwrap_or("ANY"), endpoint.path),
                handlers: endpoint.handlers.iter().map(|&symbol| symbol.into()).collect(),
                guards: endpoint.guards,
                is_uncertain: false,
            };
            handlers.extend(route.handlers.iter().copied());
            if !is_served
                || !route.handlers.iter().chain([&route.symbol]).any(|id| inside.contains(id))
            {
                continue;
            }
            let (is_selected, is_excepted) = names.judge_route(view, &route)?;
            route.is_uncertain = !is_selected
                && !endpoint.has_known_start
                && rule.matching.iter().any(|it| has_literal_start(it));
            if (is_selected || route.is_uncertain) && !is_excepted {
                chosen.routes.push(route);
            }
        }
    }
    let candidates = if product.is_empty() { within } else { &product };
    for &id in candidates.iter().filter(|id| !id.is_top_level() && !handlers.contains(id)) {
        let table = view.table_of(id)?;
        let name = &table.symbols[id.index()].name;
        // A class inside one that matches is not meant, as its methods are.
        let label = if each == Each::Class { name.simple() } else { &name.qualified };
        if is_one(view, each, &table, id.index()) && names.admit(label, &name.qualified) {
            chosen.symbols.push(id);
        }
    }
    Ok(chosen)
}

/// Where code in the scope that was not read seems to declare more of them.
pub(super) fn unread_declarations(
    view: &View,
    each: Each,
    is_wanted: &dyn Fn(&RepoPath) -> bool,
) -> Result<Vec<Finding>> {
    let declaration = pattern(match each {
        Each::Function => r"\b(fun|func|def|fn|function|sub) \w",
        Each::Class => r"\bclass \w",
        Each::Route | Each::EntryPoint => {
            r#"@\w*Mapping\b|(?i:\b(get|post|put|patch|delete|route))[ (]+["']/"#
        }
    });
    let find =
        |file: &UnreadText| match file.language.is_some_and(|it| it.is_shell() || it.is_template())
        {
            true => Vec::new(),
            false => declaration.find_iter(file.text).map(|found| found.range()).collect(),
        };
    let is_written = |path: &RepoPath| {
        let is_bundle =
            view.files.at(path.as_str()).is_some_and(|it| it.skipped.as_deref() == Some(MINIFIED));
        is_wanted(path) && view.is_product(path) && !is_bundle
    };
    let spots = search_unread(view, (&is_written, &Outlying::default()), find)?.into_iter();
    let says = |gap: &str| format!("{gap}, and it may declare a {each}");
    Ok(spots
        .map(|it| Finding {
            message: format!("{} {}", it.path, says(&it.gap)),
            ..Finding::unread(it)
        })
        .collect())
}

/// Whether it is a path, and one that does not allow for a prefix before it.
fn has_literal_start(pattern: &str) -> bool {
    pattern.split_once('/').is_some_and(|(_, path)| path.starts_with(char::is_alphanumeric))
}

fn is_one(view: &View, each: Each, table: &Table, index: usize) -> bool {
    let symbol = &table.symbols[index];
    let is_inner = table.around(index).any(|it| table.symbols[it].name.kind.is_callable());
    let has_code = symbol.name.kind.is_callable() && !symbol.flags.contains(Flags::SIGNATURE);
    let program = view.conventions(&table.path).map(|it| it.program);
    match each {
        Each::Function => has_code && !is_inner,
        Each::Class => symbol.name.kind == SymbolKind::Class && !is_inner,
        Each::Route => false,
        Each::EntryPoint => {
            has_code
                && (symbol.flags.contains(Flags::ENTRY) || program == Some(symbol.name.simple()))
        }
    }
}

impl Names {
    fn of(rule: &Rule) -> Result<Self> {
        let names = |all: &[String]| all.iter().map(|it| Glob::new(it)).collect::<Result<_>>();
        let paths = |all: &[String], takes_words: bool| {
            let paths =
                all.iter().filter(|it| takes_words || it.starts_with('/') || it.contains(" /"));
            // To a glob, `/` alone is everything.
            paths
                .map(|it| {
                    if it == "/" && !takes_words {
                        Glob::new("{get,head,any}")
                    } else {
                        Glob::new(it.to_lowercase().trim_end_matches(" /"))
                    }
                })
                .collect::<Result<_>>()
        };
        Ok(Self {
            matching: names(&rule.matching)?,
            except: names(&Vec::from_iter(
                rule.except.iter().filter(|it| !it.contains('/')).cloned(),
            ))?,
            matching_paths: paths(&rule.matching, true)?,
            except_paths: paths(&rule.except, false)?,
        })
    }

    fn admit(&self, label: &str, qualified: &str) -> bool {
        let is_it = |glob: &Glob| is_called(glob, label) || glob.starts(qualified, &[]);
        (self.matching.is_empty() || self.matching.iter().any(is_it))
            && !self.except.iter().any(|it| is_called(it, qualified))
    }

    /// Whether a route there could be selected by its path. What is mounted at the root could serve
    /// any, and counts only if all are selected.
    fn may_admit(&self, rule: &Rule, place: &Unlisted) -> bool {
        let path = place.path.to_lowercase();
        let (bare, folder) =
            (path.trim_start_matches('/'), format!("{}/", path.trim_end_matches('/')));
        let is_below = |pattern: &String| {
            pattern
                .find('/')
                .is_some_and(|start| pattern[start..].to_lowercase().starts_with(&folder))
        };
        let is_selected = self.matching.is_empty()
            || self.matching_paths.iter().any(|glob| glob.starts(&format!("{bare}/"), &['/']))
            || (place.is_wrapper || !bare.is_empty()) && rule.matching.iter().any(is_below);
        is_selected && !self.except_paths.iter().any(|glob| glob.starts(bare, &[]))
    }

    /// Whether it is selected, and whether it is excepted. A path selects all that is under it, but
    /// excepts only itself.
    fn judge_route(&self, view: &View, route: &Route) -> Result<(bool, bool)> {
        let mut handlers = Vec::new();
        for &id in &route.handlers {
            handlers.push(view.table_of(id)?.label(id.index()).to_owned());
        }
        let label = route.label.trim_end_matches(['/', ' ']).to_lowercase();
        let forms = [label.split_once(" /").map_or("", |(_, path)| path), &label];
        let names_handler = |glob: &Glob| handlers.iter().any(|name| is_called(glob, name));
        let selects = |glob: &Glob| forms.iter().any(|it| glob.starts(&format!("{it}/"), &['/']));
        let excepts = |glob: &Glob| forms.iter().any(|it| glob.starts(it, &[]));
        Ok((
            self.matching.is_empty()
                || self.matching_paths.iter().any(selects)
                || self.matching.iter().any(names_handler),
            self.except_paths.iter().any(excepts) || self.except.iter().any(names_handler),
        ))
    }
}

fn is_called(glob: &Glob, qualified: &str) -> bool {
    glob.names(qualified) || qualified.rsplit_once('.').is_some_and(|(_, name)| glob.names(name))
}
