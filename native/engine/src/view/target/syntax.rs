//! How names and positions are typed.

use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::{Symbol, SymbolKind, SymbolName};

pub(super) const MIN_SUGGESTION_SCORE: f64 = 0.6;

/// A symbol's name as typed. Any part but the last may be left out.
pub struct NameQuery<'q> {
    pub(super) kind: Option<SymbolKind>,
    name: &'q str,
    /// The same, with dots for any `::`. A test's title can hold either.
    dotted: String,
    ordinal: Option<u32>,
}

/// A name as the graph spells it, however its language separates the parts.
pub fn dotted(name: &str) -> String {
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

    /// What every name that it matches must hold.
    pub fn last_word(&self) -> &'q str {
        self.name.rsplit(['.', ':', '>', '\\']).next().unwrap_or_default()
    }

    pub fn is_suffix_of(&self, qualified: &str) -> bool {
        [self.name, &self.dotted]
            .iter()
            .filter_map(|name| qualified.strip_suffix(name))
            .any(|before| before.is_empty() || before.ends_with('.'))
    }

    /// The best matches. With `whole_name_wins`, `run` means the function and not also `A.run`.
    pub(super) fn select(
        &self,
        mut found: Vec<(usize, &Symbol)>,
        whole_name_wins: bool,
    ) -> Vec<usize> {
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
    pub(super) fn resemblance(&self, qualified: &str) -> f64 {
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

/// `GET /books`, with or without `route:` before it.
pub(super) fn is_route(text: &str) -> bool {
    let method = text.strip_prefix("route:").unwrap_or(text).split_once(" /").map(|it| it.0);
    method.is_some_and(|word| !word.is_empty() && word.bytes().all(|it| it.is_ascii_uppercase()))
}

/// `FILE:LINE` or `FILE:LINE:COLUMN`.
pub(super) fn split_position(text: &str) -> Option<(&str, u32, Option<u32>)> {
    let number = |text| {
        str::rsplit_once(text, ':').and_then(|(rest, digits)| Some((rest, digits.parse().ok()?)))
    };
    let (rest, last) = number(text)?;
    Some(number(rest).map_or((rest, last, None), |(file, line)| (file, line, Some(last))))
}
