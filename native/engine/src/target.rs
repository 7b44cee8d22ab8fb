//! What a user's target means: a symbol, a file, a folder or the workspace.

use std::path::Path;
use std::sync::Arc;

use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::Position;
use shadowgraph_syntax::{Symbol, SymbolKind, SymbolName};

use crate::shadow_folder::SHADOW;
use crate::view::{Source, Table, View};
use crate::{Error, Result, Workspace, root};

const MAX_CANDIDATES: usize = 10;
const MAX_SUGGESTIONS: usize = 5;
const MIN_SUGGESTION_SCORE: f64 = 0.6;

#[derive(Clone)]
pub(crate) enum Target {
    /// The workspace is the folder with the empty path.
    Folder(RepoPath),
    File(RepoPath),
    Symbol(Arc<Table>, usize),
}

/// A symbol's name as typed. Any part but the last may be left out.
pub(crate) struct NameQuery<'q> {
    kind: Option<SymbolKind>,
    name: &'q str,
    /// The same, with dots for any `::`. A test's title can hold either.
    dotted: String,
    ordinal: Option<u32>,
}

impl Target {
    pub fn place(&self) -> Place {
        match self {
            Self::Folder(path) => Place::Folder(path.clone()),
            Self::File(path) => Place::File(path.clone()),
            Self::Symbol(table, index) => table.place(*index),
        }
    }
}

impl Workspace {
    /// The paths that `text` may mean, whether or not they exist: from the current folder, and
    /// then from the root, as results give them.
    pub(crate) fn paths_meant(&self, text: &str) -> Vec<RepoPath> {
        let typed = text.replace('\\', "/");
        let inside = |base: &Path| {
            let absolute = base.join(&typed);
            // The part that exists may be reached through a link, or be spelt in another case.
            let (existing, real) = absolute
                .ancestors()
                .find_map(|each| Some((each, dunce::canonicalize(each).ok()?)))?;
            let real = real.join(absolute.strip_prefix(existing).ok()?);
            RepoPath::new(real.strip_prefix(&self.root).ok()?.to_str()?)
        };
        let mut paths: Vec<RepoPath> =
            [&self.folder, &self.root].into_iter().filter_map(|base| inside(base)).collect();
        paths.dedup();
        paths
    }
}

impl View<'_> {
    pub fn target(&self, text: &str) -> Result<Target> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Error::new("unknown_target", "the target is empty", FORMS));
        }
        if text == "." {
            return Ok(Target::Folder(RepoPath::default()));
        }
        if let Some(path) = self.existing(text)? {
            let is_bare_word = !text.contains(['/', '\\', '.']);
            if let Some(symbol) = is_bare_word.then(|| self.symbol_anywhere(text).ok()).flatten() {
                let message = format!("`{text}` is both a path and a symbol");
                let candidates = vec![format!("./{path}"), symbol.place().to_string()];
                return Err(Error::new(
                    "ambiguous_target",
                    message,
                    format!("Give {} or {}.", candidates[0], candidates[1]),
                )
                .with_candidates(candidates));
            }
            return Ok(if self.root.join(path.as_str()).is_dir() {
                Target::Folder(path)
            } else {
                Target::File(path)
            });
        }
        for (at, _) in text.match_indices('#') {
            if let Some(path) = self.existing(&text[..at])? {
                return self.symbol_in(&path, &text[at + 1..]);
            }
        }
        if let Some((path, line, column)) = self.position(text)? {
            return self.symbol_on(&path, line, column);
        }
        let file = split_position(text).map(|(file, ..)| file).or(text
            .split_once('#')
            .map(|(file, _)| file)
            .filter(|file| !file.ends_with('.') && !file.is_empty()));
        match file.or(Some(text)
            .filter(|text| text.contains(['/', '\\']) || self.languages.for_path(text).is_some()))
        {
            Some(file) => Err(self.no_such_path(file)),
            None => self.symbol_anywhere(text),
        }
    }

    /// A file or folder; the workspace by default.
    pub fn scope(&self, path: Option<&str>) -> Result<RepoPath> {
        match path.map(str::trim) {
            None | Some(".") => Ok(RepoPath::default()),
            Some(text) => self.existing(text)?.ok_or_else(|| self.no_such_path(text)),
        }
    }

    /// `FILE:LINE` or `FILE:LINE:COLUMN`.
    pub fn position(&self, text: &str) -> Result<Option<(RepoPath, u32, Option<u32>)>> {
        let Some((file, line, column)) = split_position(text.trim()) else { return Ok(None) };
        Ok(self.existing(file)?.map(|path| (path, line, column)))
    }

    pub fn parsed(&self, path: &RepoPath) -> Result<Arc<Table>> {
        match self.source(path)? {
            Source::Parsed(table) => Ok(table),
            Source::Missing => {
                Err(Error::new("unknown_target", format!("{path} is not a file"), FORMS))
            }
            Source::Unavailable(skip) => {
                let fix = if skip.line.is_some() { "Save it as UTF-8, or give" } else { "Give" };
                let line = skip.line.map_or_else(String::new, |line| format!(" (line {line})"));
                let message = format!("{path} has no symbols, because {}{line}", skip.reason);
                Err(Error::new(
                    "no_symbols",
                    message,
                    format!("{fix} just `{path}` to put a note on the whole file."),
                ))
            }
        }
    }

    fn existing(&self, text: &str) -> Result<Option<RepoPath>> {
        let exists =
            |path: &RepoPath| self.root.join(path.as_str()).exists() || self.buffer(path).is_some();
        let Some(path) =
            self.paths_meant(text).into_iter().find(exists).filter(|_| !text.is_empty())
        else {
            return Ok(None);
        };
        if path.as_str().split('/').any(|part| part == ".git" || part == SHADOW) {
            return Err(Error::new(
                "unknown_target",
                format!("{path} is not part of the project's code"),
                FORMS,
            ));
        }
        let mut nested = self.listing.iter().flat_map(|listing| &listing.nested);
        if let Some(inner) = nested.find(|folder| folder.holds(path.as_str())) {
            self.warn(format!("{inner} has notes of its own, which `-C {inner}` reaches"));
        }
        let mut folders = std::iter::successors(Some(path.clone()), RepoPath::parent)
            .filter(|folder| !folder.is_root());
        match folders.find(|folder| root::is_checkout(&self.root.join(folder.as_str()))) {
            Some(checkout) => Err(Error::new(
                "outside_workspace",
                format!("{checkout} is a checkout of its own"),
                format!("Run the command there, or with `-C {checkout}`."),
            )),
            None => Ok(Some(path)),
        }
    }

    fn no_such_path(&self, text: &str) -> Error {
        let Some(path) = self.paths_meant(text).pop() else {
            let hint = format!(
                "Give a path inside {}, or choose another workspace with -C.",
                self.root.display()
            );
            return Error::new(
                "outside_workspace",
                format!("{text} is outside the workspace"),
                hint,
            );
        };
        let all = self.listing.iter().flat_map(|listing| &listing.all);
        let score = |other: &RepoPath| {
            let whole = strsim::normalized_damerau_levenshtein(path.as_str(), other.as_str());
            if other.split().1 == path.split().1 { 0.9 + whole / 10.0 } else { whole }
        };
        unknown(
            format!("there is no file or folder {path}"),
            best(all.map(|other| (score(other), other.to_string()))),
        )
    }

    fn symbol_in(&self, path: &RepoPath, name: &str) -> Result<Target> {
        let table = self.parsed(path)?;
        let query = NameQuery::new(name);
        let named = |(_, symbol): &(usize, &Symbol)| {
            symbol.name.kind != SymbolKind::Module || query.kind == Some(SymbolKind::Module)
        };
        let symbols = || table.symbols.iter().enumerate().filter(named);
        match *query.select(symbols().collect(), true) {
            [index] => Ok(Target::Symbol(table.clone(), index)),
            [] => {
                let similar = best(symbols().map(|(index, symbol)| {
                    (query.resemblance(&symbol.name.qualified), table.place(index).to_string())
                }));
                Err(self.not_found(&table, format!("{path} has no symbol `{name}`"), similar))
            }
            ref several => Err(ambiguous(
                name,
                several.iter().map(|&index| table.place(index).to_string()).collect(),
            )),
        }
    }

    fn symbol_on(&self, path: &RepoPath, line: u32, column: Option<u32>) -> Result<Target> {
        let table = self.parsed(path)?;
        let found = match column {
            Some(column) => table.symbol_at(Position { line, column }),
            None => table.symbol_on_line(line),
        };
        found.map(|index| Target::Symbol(table.clone(), index)).ok_or_else(|| {
            let mut nearest: Vec<usize> = (1..table.symbols.len()).collect();
            nearest.sort_by_key(|&index| table.symbols[index].name_start.line.abs_diff(line));
            let candidates =
                nearest.into_iter().take(3).map(|index| table.place(index).to_string());
            self.not_found(
                &table,
                format!("there is no symbol at line {line} of {path}"),
                candidates.chain([path.to_string()]).collect(),
            )
        })
    }

    fn not_found(&self, table: &Table, message: String, candidates: Vec<String>) -> Error {
        match table.error_line {
            Some(line) => Error::new(
                "syntax_error",
                format!("{message}; a syntax error at line {line} may hide it"),
                "Fix the syntax error, then try again.",
            )
            .with_candidates(candidates),
            None if self.buffer(&table.path).is_none()
                && self.buffers.contains_key(&table.path) =>
            {
                Error::new("unknown_target", message, "Save the file, then try again.")
            }
            None => unknown(message, candidates),
        }
    }

    fn symbol_anywhere(&self, name: &str) -> Result<Target> {
        let query = NameQuery::new(name);
        let mut found = self.graph.symbols_named(|qualified| query.is_suffix_of(qualified))?;
        found.sort_by_key(|(id, _)| (self.files.rank(id.file()), id.index()));
        let place = |at: usize| {
            Ok::<_, Error>(Place::Symbol(
                self.path_of(found[at].0.file())?.clone(),
                found[at].1.name.clone(),
            ))
        };
        match *query.select(
            found.iter().map(|(_, symbol)| symbol).enumerate().collect(),
            query.kind.is_some(),
        ) {
            [at] => {
                self.symbol_in(self.path_of(found[at].0.file())?, &found[at].1.name.to_string())
            }
            [] => Err(unknown(
                format!("there is no symbol, file or folder named `{name}`"),
                self.similar_symbols(&query)?,
            )),
            ref several => Err(ambiguous(
                name,
                several.iter().map(|&at| Ok(place(at)?.to_string())).collect::<Result<_>>()?,
            )),
        }
    }

    pub fn similar_symbols(&self, query: &NameQuery) -> Result<Vec<String>> {
        let found = self
            .graph
            .symbols_named(|qualified| query.resemblance(qualified) >= MIN_SUGGESTION_SCORE)?;
        let mut scored = Vec::new();
        for (id, symbol) in found {
            let path = self.path_of(id.file())?;
            let score = query.resemblance(&symbol.name.qualified)
                + if self.is_test(path) { 0.0 } else { 0.05 };
            scored.push((score, Place::Symbol(path.clone(), symbol.name).to_string()));
        }
        Ok(best(scored.into_iter()))
    }
}

impl Table {
    /// The innermost symbol there.
    pub fn symbol_at(&self, at: Position) -> Option<usize> {
        let named_here = |index: &usize| self.symbols[*index].name_start == at;
        let around =
            |index: &usize| (self.symbols[*index].start..=self.symbols[*index].end).contains(&at);
        (1..self.symbols.len()).find(named_here).or_else(|| (1..self.symbols.len()).rfind(around))
    }

    /// The innermost symbol on the line, but a function that is named there rather than its locals.
    pub fn symbol_on_line(&self, line: u32) -> Option<usize> {
        let all = || 1..self.symbols.len();
        let named_here = || all().filter(|&index| self.symbols[index].name_start.line == line);
        let around = |index: &usize| {
            (self.symbols[*index].start.line..=self.symbols[*index].end.line).contains(&line)
        };
        named_here()
            .find(|&index| self.symbols[index].name.kind.is_callable())
            .or_else(|| named_here().next())
            .or_else(|| all().rfind(around))
    }
}

/// A name as the graph spells it, however its language separates the parts.
pub(crate) fn dotted(name: &str) -> String {
    let relative = name.trim_start_matches("::").trim_start_matches('\\');
    relative.replace("::", ".").replace("->", ".").replace('\\', ".")
}

impl<'q> NameQuery<'q> {
    pub fn new(text: &'q str) -> Self {
        let prefixed = text
            .split_once(':')
            .filter(|(_, rest)| !rest.starts_with(':'))
            .and_then(|(kind, rest)| Some((kind.parse().ok()?, rest)));
        let (name, ordinal) = SymbolName::split_ordinal(prefixed.map_or(text, |(_, rest)| rest));
        Self { kind: prefixed.map(|(kind, _)| kind), name, dotted: dotted(name), ordinal }
    }

    pub fn is_suffix_of(&self, qualified: &str) -> bool {
        [self.name, &self.dotted]
            .iter()
            .filter_map(|name| qualified.strip_suffix(name))
            .any(|before| before.is_empty() || before.ends_with('.'))
    }

    /// The best matches. With `whole_name_wins`, `run` means the function and not also `A.run`.
    fn select(&self, mut found: Vec<(usize, &Symbol)>, whole_name_wins: bool) -> Vec<usize> {
        found.retain(|(_, symbol)| {
            let SymbolName { kind, qualified, ordinal } = &symbol.name;
            self.is_suffix_of(qualified)
                && self.kind.is_none_or(|wanted| wanted.is_akin_to(*kind))
                && self.ordinal.is_none_or(|wanted| wanted == *ordinal)
        });
        let is_signature = |symbol: &Symbol| symbol.flags.contains(Flags::SIGNATURE);
        let defined = found.iter().filter(|(_, symbol)| !is_signature(symbol));
        let defined: Vec<&str> = defined.map(|(_, symbol)| &*symbol.name.qualified).collect();
        let preferences: [&dyn Fn(&Symbol) -> bool; 7] = [
            &|symbol| self.kind.is_none_or(|kind| kind == symbol.name.kind),
            &|symbol| !whole_name_wins || symbol.name.qualified == self.dotted,
            // A class rather than its constructor.
            &|symbol| symbol.name.owner() != Some(symbol.name.simple()),
            &|symbol| symbol.name.kind != SymbolKind::Test,
            &|symbol| symbol.name.ordinal == 1 || !is_signature(symbol),
            // A definition rather than its prototype in another file.
            &|symbol| !is_signature(symbol) || !defined.contains(&&*symbol.name.qualified),
            // With its prefix, a name that has no number is the first of its namesakes.
            &|symbol| self.kind.is_none() || symbol.name.ordinal == 1,
        ];
        for is_preferred in preferences {
            if found.iter().any(|(_, symbol)| is_preferred(symbol)) {
                found.retain(|(_, symbol)| is_preferred(symbol));
            }
        }
        found.into_iter().map(|(index, _)| index).collect()
    }

    /// From 0 to 1.
    fn resemblance(&self, qualified: &str) -> f64 {
        let parts = self.name.matches('.').count() + 1;
        let tail = qualified
            .rmatch_indices('.')
            .nth(parts - 1)
            .map_or(qualified, |(at, _)| &qualified[at + 1..]);
        let (wanted, name) = (self.name.to_lowercase(), tail.to_lowercase());
        let shared =
            wanted.len().min(name.len()) as f64 / wanted.len().max(name.len()).max(1) as f64;
        match name.contains(&wanted) && wanted.len() > 2 {
            true => 0.65 + 0.35 * shared,
            false if shared < MIN_SUGGESTION_SCORE => 0.0,
            false => strsim::normalized_damerau_levenshtein(&wanted, &name),
        }
    }
}

const FORMS: &str = "Give FILE#NAME, FILE:LINE, a unique name, a file, a folder, or `.` for the workspace. `shadowgraph find NAME` searches for symbols.";

fn split_position(text: &str) -> Option<(&str, u32, Option<u32>)> {
    let number = |text| {
        str::rsplit_once(text, ':').and_then(|(rest, digits)| Some((rest, digits.parse().ok()?)))
    };
    let (rest, last) = number(text)?;
    Some(number(rest).map_or((rest, last, None), |(file, line)| (file, line, Some(last))))
}

fn best(scored: impl Iterator<Item = (f64, String)>) -> Vec<String> {
    let mut scored: Vec<_> = scored.filter(|(score, _)| *score >= MIN_SUGGESTION_SCORE).collect();
    scored.sort_by(|left, right| right.0.total_cmp(&left.0).then_with(|| left.1.cmp(&right.1)));
    scored.into_iter().take(MAX_SUGGESTIONS).map(|(_, target)| target).collect()
}

fn unknown(message: String, candidates: Vec<String>) -> Error {
    let hint = candidates
        .first()
        .map_or_else(|| FORMS.to_owned(), |first| format!("Did you mean {first}?"));
    Error::new("unknown_target", message, hint).with_candidates(candidates)
}

fn ambiguous(name: &str, mut candidates: Vec<String>) -> Error {
    let message = format!("`{name}` matches {} symbols", candidates.len());
    candidates.truncate(MAX_CANDIDATES);
    let hint = format!(
        "Give one in full, such as {}.",
        candidates.first().map_or("FILE#NAME", String::as_str)
    );
    Error::new("ambiguous_target", message, hint).with_candidates(candidates)
}
