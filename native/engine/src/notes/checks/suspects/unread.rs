//! The mentions of a forbidden name in code that was not read.

use std::ops::Range;

use rustc_hash::FxHashSet;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::SymbolKind;

use super::own::OwnSymbols;
use crate::Result;
use crate::base::source::MINIFIED;
use crate::notes::checks::callee::Callee;
use crate::notes::checks::outcome::Finding;
use crate::view::View;
use crate::view::decoded::DecodedFacts;
use crate::view::doubt::aliases::stem;
use crate::view::doubt::mentions::Finder;
use crate::view::doubt::unread_texts::{Outlying, UnreadText, search_unread};
use crate::view::doubt::words;

/// In the wanted files that were not read, or not whole.
pub fn unread_suspects(
    view: &View,
    callee: &Callee,
    is_wanted: &dyn Fn(&RepoPath) -> bool,
    outlying: &Outlying,
) -> Result<Vec<Finding>> {
    let (own, is_library) =
        (OwnSymbols::of(view, callee, &DecodedFacts::default())?, callee.symbols.is_empty());
    let (mut sought, mut homes, mut families) = (Vec::new(), Vec::new(), FxHashSet::default());
    for (id, name) in own.all() {
        let path = view.path_of(id.file())?;
        families.insert(view.family(path));
        homes.push(name.owner().unwrap_or(stem(path.split().1)));
        // The word alone says too little of a member with a common name.
        if callee.named.contains(&id) || name.kind != SymbolKind::Method {
            sought.extend(words(name.simple()).next_back());
        }
    }
    if is_library {
        sought.extend(words(callee.word()).next_back());
        homes.extend(callee.owner().and_then(|owner| words(owner).next_back()));
    }
    let all = Vec::from_iter(
        view.project.languages.iter().filter_map(|language| language.settings().ok()),
    );
    let is_static =
        is_library && !callee.is_global && all.iter().any(|settings| callee.is_static(settings));
    let is_builtin = is_library && all.iter().any(|settings| callee.is_builtin(settings));
    let globals = all.iter().filter(|it| callee.is_builtin(it)).flat_map(|it| &it.global_objects);
    let globals = Vec::from_iter(globals.map(|name| format!("{name}.")));
    let [sought, homes] = [sought, homes].map(|names| Finder::new(names.into_iter()));
    let find = |file: &UnreadText| {
        let mut spans = file.spans_of(&sought);
        let needs_home = is_static || file.language.is_some_and(|it| it.is_shell());
        if !spans.is_empty() && needs_home && file.spans_of(&homes).is_empty() {
            spans.clear();
        }
        spans.retain(|span| !is_builtin || may_be_builtin(file, span, &globals));
        spans
    };
    // A bundle's short names are its own, unless its language has such a function.
    let is_bundled = |path: &RepoPath| {
        let is_skipped =
            view.files.at(path.as_str()).is_some_and(|it| it.skipped.as_deref() == Some(MINIFIED));
        let is_its_own =
            view.settings(path).is_ok_and(|it| it.is_some_and(|it| callee.is_builtin(it)));
        is_skipped && is_library && callee.owner().is_none() && !is_its_own
    };
    let can_call = |path: &RepoPath| {
        let is_akin = is_library || view.family(path).is_none_or(|it| families.contains(&Some(it)));
        is_akin && is_wanted(path) && !is_bundled(path)
    };
    Ok(search_unread(view, (&can_call, outlying), find)?.into_iter().map(Finding::unread).collect())
}

/// It is no member of some object, and in a template no word of a sentence.
fn may_be_builtin(file: &UnreadText, span: &Range<usize>, globals: &[String]) -> bool {
    let (before, after) = (&file.text[..span.start], &file.text[span.end..]);
    let is_member = before.ends_with('.') && !globals.iter().any(|global| before.ends_with(global));
    let is_applied = after.starts_with(['(', ')', ','])
        || after.starts_with(" \"")
        || after.starts_with(" '")
        || before.ends_with("= ");
    !is_member && (is_applied || !file.language.is_some_and(|it| it.is_template()))
}
