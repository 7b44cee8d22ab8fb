//! The symbols of one version of one file.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::Language;
use shadowgraph_languages::documents::Labels;
use shadowgraph_notes::matching::Candidate;
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::{Position, SourceText};
use shadowgraph_syntax::{Symbol, SymbolKind, SymbolName};

use super::route_names::name_routes;
use crate::Result;
use crate::api::{LocatedSymbol, Range};
use crate::base::source::{self, Skip};

pub struct Table {
    pub path: RepoPath,
    /// The first stands for the file's top level.
    pub symbols: Vec<Symbol>,
    pub error_line: Option<u32>,
    /// Filled in by the first anchor that needs it.
    pub unmended: OnceLock<Vec<Symbol>>,
    /// The same. For each symbol, the lines that count among its surroundings.
    pub surrounding_lines: OnceLock<Vec<Vec<RangeInclusive<u32>>>>,
    /// For a file of keys, parallel to the symbols.
    pub labels: Vec<Labels>,
    family: &'static str,
    candidates: OnceLock<Vec<Candidate>>,
    /// The indexes of all but the top level, by their qualified names and then in order.
    by_name: OnceLock<Vec<usize>>,
}

impl Table {
    pub fn parse(
        language: &Language,
        path: &RepoPath,
        text: &SourceText,
    ) -> Result<std::result::Result<Self, Skip>> {
        let extraction = source::extract(language, path.as_str(), text)?;
        Ok(extraction.map(|found| {
            Self::new(language, path, found.symbols, found.first_error.map(|at| at.line))
        }))
    }

    pub fn new(
        language: &Language,
        path: &RepoPath,
        symbols: Vec<Symbol>,
        error_line: Option<u32>,
    ) -> Self {
        Self {
            path: path.clone(),
            symbols,
            error_line,
            unmended: OnceLock::new(),
            surrounding_lines: OnceLock::new(),
            labels: Vec::new(),
            family: language.definition.family,
            candidates: OnceLock::new(),
            by_name: OnceLock::new(),
        }
    }

    /// Its parts come after its symbols. It is never among those that a symbol can be followed to.
    pub fn of_parts(path: &RepoPath, symbols: Vec<Symbol>, error_line: Option<u32>) -> Self {
        let (path, unmended, candidates) = (path.clone(), OnceLock::new(), OnceLock::new());
        Self {
            path,
            symbols,
            error_line,
            unmended,
            surrounding_lines: OnceLock::new(),
            labels: Vec::new(),
            family: "",
            candidates,
            by_name: OnceLock::new(),
        }
    }

    /// For another version of the file whose table in the graph is `indexed`.
    pub fn beside(mut self, indexed: Option<&Self>) -> Self {
        name_routes(&mut self.symbols, indexed.map_or(&[], |table| &table.symbols));
        self
    }

    /// The indexes of all but the top level.
    pub fn declared(&self) -> std::ops::Range<usize> {
        TOP_LEVEL + 1..self.symbols.len()
    }

    pub fn place(&self, index: usize) -> Place {
        Place::Symbol(self.path.clone(), self.symbols[index].name.clone())
    }

    /// The declared symbols of that qualified name, in source order.
    pub fn named(&self, qualified: &str) -> &[usize] {
        let name = |index: &usize| self.symbols[*index].name.qualified.as_str();
        let sorted = self.by_name.get_or_init(|| {
            let mut all = Vec::from_iter(self.declared());
            all.sort_by_key(name);
            all
        });
        let rest = &sorted[sorted.partition_point(|it| name(it) < qualified)..];
        &rest[..rest.partition_point(|it| name(it) == qualified)]
    }

    /// Among the declared symbols.
    pub fn index_of(&self, name: &SymbolName) -> Option<usize> {
        self.named(&name.qualified).iter().copied().find(|&it| self.symbols[it].name == *name)
    }

    /// Parallel to `symbols`.
    pub fn candidates(&self) -> &[Candidate] {
        self.candidates
            .get_or_init(|| Candidate::for_symbols(&self.path, &self.symbols, self.family))
    }

    /// The whole lines of a symbol.
    pub fn excerpt(&self, index: usize, text: &SourceText) -> String {
        text.lines(self.symbols[index].start.line, self.symbols[index].end.line)
    }

    pub fn is_test_only(&self, index: usize) -> bool {
        self.symbols[index].flags.contains(Flags::TEST_ONLY)
    }

    /// The symbols that hold it, from the nearest to the top level.
    pub fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        let parent = |&at: &usize| (at != TOP_LEVEL).then(|| self.symbols[at].parent as usize);
        std::iter::successors(parent(&index), parent)
    }

    /// That of the symbol in which it is declared.
    pub fn owner_kind(&self, index: usize) -> SymbolKind {
        self.symbols[self.symbols[index].parent as usize].name.kind
    }

    /// The innermost symbol there.
    pub fn symbol_at(&self, at: Position) -> Option<usize> {
        let named_here = |index: &usize| self.symbols[*index].name_start == at;
        let around =
            |index: &usize| (self.symbols[*index].start..=self.symbols[*index].end).contains(&at);
        self.declared().find(named_here).or_else(|| self.declared().rfind(around))
    }

    /// The innermost symbol on the line, but a function that is named there rather than its locals.
    pub fn symbol_on_line(&self, line: u32) -> Option<usize> {
        let all = || self.declared();
        let named_here = || all().filter(|&index| self.symbols[index].name_start.line == line);
        let around = |index: &usize| {
            (self.symbols[*index].start.line..=self.symbols[*index].end.line).contains(&line)
        };
        named_here()
            .find(|&index| self.symbols[index].name.kind.is_callable())
            .or_else(|| named_here().next())
            .or_else(|| all().rfind(around))
    }

    pub fn located(&self, index: usize) -> LocatedSymbol {
        let symbol = &self.symbols[index];
        let range = |start: Position, end: Position| Range {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        };
        let written = match symbol.name.kind {
            // A route's name is not written anywhere.
            SymbolKind::Route => "",
            SymbolKind::Key | SymbolKind::Section | SymbolKind::Lines => &symbol.signature,
            _ => symbol.name.simple(),
        };
        let width = written.encode_utf16().count() as u32;
        LocatedSymbol {
            target: self.place(index).to_string(),
            file: self.path.to_string(),
            symbol: symbol.name.to_string(),
            label: self.namesake_label(index),
            range: range(symbol.start, symbol.end),
            name_range: range(
                symbol.name_start,
                Position { column: symbol.name_start.column + width, ..symbol.name_start },
            ),
        }
    }

    /// The other symbols of the same kind and name, in source order.
    pub fn namesakes(&self, index: usize) -> impl Iterator<Item = usize> {
        let name = &self.symbols[index].name;
        self.named(&name.qualified).iter().copied().filter(move |&other| {
            let other = &self.symbols[other].name;
            other.ordinal != name.ordinal && other.kind == name.kind
        })
    }

    /// What tells it from its namesakes, in words: `App.debug (setter)`, not `App.debug~2`. None if
    /// it has none.
    pub fn namesake_label(&self, index: usize) -> Option<String> {
        let symbol = &self.symbols[index];
        if symbol.name.kind == SymbolKind::Lines {
            let (first, last) = (symbol.start.line, symbol.end.line);
            return Some(match first == last {
                true => format!("line {first}"),
                false => format!("lines {first}-{last}"),
            });
        }
        let others: Vec<&Symbol> = self.namesakes(index).map(|at| &self.symbols[at]).collect();
        if others.is_empty() {
            return None;
        }
        let name = &symbol.name.qualified;
        let getter = others.iter().copied().chain([symbol]).find(|each| is_getter(each));
        if let Some(role) = role(symbol, getter)
            && others.iter().all(|other| self::role(other, getter) != Some(role))
        {
            return Some(format!("{name} ({role})"));
        }
        if let Some(parameters) = from_parameters(symbol)
            && others.iter().all(|other| from_parameters(other) != Some(parameters))
        {
            return Some(format!("{name}{parameters}"));
        }
        Some(format!("{name} (line {})", symbol.name_start.line))
    }
}

fn is_getter(symbol: &Symbol) -> bool {
    symbol.flags.contains(Flags::GETTER)
}

/// An accessor that writes, but takes no more than the getter does, has no value to set.
fn role(symbol: &Symbol, getter: Option<&Symbol>) -> Option<&'static str> {
    if is_getter(symbol) {
        return Some("getter");
    }
    let parameters = |symbol| from_parameters(symbol)?.split(')').next();
    let deletes = getter.is_some_and(|getter| parameters(getter) == parameters(symbol));
    symbol.flags.contains(Flags::SETTER).then_some(if deletes { "deleter" } else { "setter" })
}

/// The signature of a function, from the first bracket after its name.
fn from_parameters(Symbol { name, signature, .. }: &Symbol) -> Option<&str> {
    let rest = &signature[signature.find(name.simple()).unwrap_or(0)..];
    Some(&rest[rest.find('(')?..]).filter(|_| name.kind.is_callable())
}
