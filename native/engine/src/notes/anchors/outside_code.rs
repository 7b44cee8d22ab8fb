//! The lines outside a symbol that its anchor watches, as `diff` shows them.

use std::collections::{BTreeMap, BTreeSet};

use shadowgraph_notes::{Confirmation, RepoPath};
use shadowgraph_syntax::ParsedFile;
use shadowgraph_syntax::text::SourceText;

use super::elsewhere::{Elsewhere, Member};
use super::owners::owners;
use super::record::excerpt_key;
use crate::Result;
use crate::view::View;

/// The lines of each file follow one that names it.
pub fn outside_code(
    view: &View,
    elsewhere: &Elsewhere,
    text_of: impl Fn(&RepoPath) -> Option<SourceText>,
) -> Result<String> {
    let own_lines =
        |(table, index): &Member| table.symbols[*index].start.line..=table.symbols[*index].end.line;
    let mut wanted: BTreeMap<&RepoPath, BTreeSet<u32>> = BTreeMap::new();
    for member in elsewhere.members() {
        wanted.entry(&member.0.path).or_default().extend(own_lines(member));
    }
    let (home, own) = &elsewhere.own;
    let owners: Vec<Member> = owners(home, *own).map(|index| (home.clone(), index)).collect();
    let headers = owners.iter().map(|(table, index)| table.symbols[*index].name_start.line);
    wanted.entry(&home.path).or_default().extend(headers);
    for (table, index) in elsewhere.members().chain([&elsewhere.own]).chain(&owners) {
        let has_some = table.symbols[*index].additions.surroundings.is_some();
        let Some(language) = view.language(&table.path).filter(|_| has_some) else { continue };
        let grammar = language.grammar()?;
        let find = || {
            let text = text_of(&table.path)?;
            Some(ParsedFile::new(grammar, &text).ok()?.surrounding_lines(table.path.as_str()))
        };
        let lines = table.surrounding_lines.get_or_init(|| find().unwrap_or_default()).get(*index);
        wanted
            .entry(&table.path)
            .or_default()
            .extend(lines.into_iter().flatten().cloned().flatten());
    }
    if let Some(lines) = wanted.get_mut(&elsewhere.own.0.path) {
        lines.retain(|line| !own_lines(&elsewhere.own).contains(line));
    }
    let mut code = String::new();
    for (path, lines) in wanted.iter().filter(|(_, lines)| !lines.is_empty()) {
        let Some(text) = text_of(path) else { continue };
        code.extend(["⋯ ", path.as_str(), "\n"]);
        let chosen = text.as_str().lines().zip(1..).filter(|(_, number)| lines.contains(number));
        code.extend(chosen.flat_map(|(line, _)| [line, "\n"]));
    }
    Ok(code)
}

/// Names those lines as a confirmation saw them. None if it saw nothing outside its symbol.
pub fn outside_key(confirmed: &Confirmation) -> Option<String> {
    let additions = confirmed.fingerprint.additions;
    let digests = additions.surroundings.iter().chain(&additions.elsewhere);
    let mut digests: Vec<String> = digests.map(ToString::to_string).collect();
    digests.extend(additions.has_public_owner.map(|is_public| format!("public={is_public}")));
    (!digests.is_empty()).then(|| format!("{} {}", excerpt_key(confirmed), digests.join(" ")))
}
