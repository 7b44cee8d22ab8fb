//! What to tell someone whose target names nothing, or several things.

use shadowgraph_notes::{Place, RepoPath};

use super::syntax::{MIN_SUGGESTION_SCORE, NameQuery};
use crate::api::{Action, ErrorCode};
use crate::hint::Hint;
use crate::view::{Table, View};
use crate::{Error, Result};

const MAX_CANDIDATES: usize = 10;
const MAX_SUGGESTIONS: usize = 5;

pub fn no_such_path(view: &View, text: &str) -> Error {
    let Some(path) = view.project.paths_meant(text).pop() else {
        let inside = format!("Give a path inside {}.", view.project.root.display());
        let hint = Hint::new(inside, Action::OpenWorkspace { folder: None });
        return Error::new(
            ErrorCode::OutsideWorkspace,
            format!("{text} is outside the workspace"),
            hint,
        );
    };
    let all = view.listing.into_iter().flat_map(|listing| &listing.all);
    let score = |other: &RepoPath| {
        let whole = strsim::normalized_damerau_levenshtein(path.as_str(), other.as_str());
        if other.split().1 == path.split().1 { 0.9 + whole / 10.0 } else { whole }
    };
    unknown(
        format!("there is no file or folder {path}"),
        best(all.map(|other| (score(other), other.to_string()))),
    )
}

pub fn not_found(view: &View, table: &Table, message: String, candidates: Vec<String>) -> Error {
    match table.error_line {
        Some(line) => Error::new(
            ErrorCode::SyntaxError,
            format!("{message}; a syntax error at line {line} may hide it"),
            "Fix the syntax error, then try again.",
        )
        .with_candidates(candidates),
        None if view.buffer(&table.path).is_none()
            && view.known.buffers.contains_key(&table.path) =>
        {
            Error::new(ErrorCode::UnknownTarget, message, "Save the file, then try again.")
        }
        None => unknown(message, candidates),
    }
}

pub fn similar_symbols(view: &View, query: &NameQuery) -> Result<Vec<String>> {
    let found = view
        .graph
        .symbols_named("", |qualified| query.resemblance(qualified) >= MIN_SUGGESTION_SCORE)?;
    let mut scored = Vec::new();
    for (id, symbol) in found {
        let path = view.path_of(id.file())?;
        let score =
            query.resemblance(&symbol.name.qualified) + if view.is_test(id)? { 0.0 } else { 0.05 };
        scored.push((score, Place::Symbol(path.clone(), symbol.name).to_string()));
    }
    Ok(best(scored.into_iter()))
}

pub(super) fn best(scored: impl Iterator<Item = (f64, String)>) -> Vec<String> {
    let mut scored: Vec<_> = scored.filter(|(score, _)| *score >= MIN_SUGGESTION_SCORE).collect();
    scored.sort_by(|left, right| right.0.total_cmp(&left.0).then_with(|| left.1.cmp(&right.1)));
    scored.into_iter().take(MAX_SUGGESTIONS).map(|(_, target)| target).collect()
}

pub(super) fn unknown(message: String, candidates: Vec<String>) -> Error {
    let hint = candidates.first().map_or_else(
        || Hint::from(Action::ChooseTarget),
        |first| format!("Did you mean {first}?").into(),
    );
    Error::new(ErrorCode::UnknownTarget, message, hint).with_candidates(candidates)
}

pub(super) fn ambiguous(name: &str, mut candidates: Vec<String>) -> Error {
    let message = format!("`{name}` matches {} symbols", candidates.len());
    candidates.truncate(MAX_CANDIDATES);
    let example = candidates.first().map(|first| format!(", such as {first}"));
    let hint = format!("Give one in full{}.", example.unwrap_or_default());
    Error::new(ErrorCode::AmbiguousTarget, message, hint).with_candidates(candidates)
}
