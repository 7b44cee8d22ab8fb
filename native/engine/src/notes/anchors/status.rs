//! Whether code that was found is still what its anchor's author saw.

use std::sync::Arc;

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::Language;
use shadowgraph_notes::{
    AnchorRecord, Confirmation, Digest, Place, RepoPath, Soundness, StoredAdditions,
    StoredFingerprint,
};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{
    Facet, FormerNames, Grammar, ParseTimeout, ParsedFile, Prints, Symbol, SymbolName, Watch,
};

use super::elsewhere::Elsewhere;
use super::owners::{changed_library_type, changed_reach};
use super::parts::versions::confirmed_text;
use super::paths::{FOLDER_SCHEME, TEXT_SCHEME};
use super::unmended;
use super::vetting::Vetting;
use crate::Result;
use crate::api::Status;
use crate::base::source;
use crate::project::Project;
use crate::view::parts::Document;
use crate::view::summaries::{has_text, text_digest};
use crate::view::target::Target;
use crate::view::{OUTSIDE_CONE, Source, Table, View};

type Verdict = (Status, Option<String>);

/// How a symbol compares with the one that was confirmed. The closest is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Different,
    /// Only its surroundings differ.
    SameTokens,
    Same,
}

impl Likeness {
    fn of(now: Prints, then: &StoredFingerprint, has_additions: bool) -> Self {
        let StoredAdditions { tidied, surroundings, .. } = then.additions;
        let has_same_tokens = then.digest == now.written.into()
            || has_additions && tidied.unwrap_or(then.digest) == now.tidied.into();
        if !has_same_tokens {
            Self::Different
        } else if has_additions && surroundings != now.surroundings.map(Digest::from) {
            Self::SameTokens
        } else {
            Self::Same
        }
    }
}

pub fn judge(view: &View, anchor: &AnchorRecord, target: &Target) -> Result<Verdict> {
    let stale = |what: &str| {
        (Status::Stale, Some(format!("{what} has changed since this note was last confirmed.")))
    };
    let confirmed = match (target, &anchor.confirmed) {
        (Target::Folder(_), _) => return Ok((Status::Valid, None)),
        (Target::File(_), _) if anchor.watch == Watch::Default => {
            return Ok((Status::Valid, None));
        }
        (_, None) => {
            return Ok((Status::Stale, Some("This anchor has never been confirmed.".into())));
        }
        (_, Some(confirmed)) => confirmed,
    };
    if let Some(reason) = unknown_scheme(view.project, anchor)? {
        return Ok((Status::Unknown, Some(reason)));
    }
    let place = target.place();
    let path = place.path();
    let (table, index, what) = match target {
        Target::Symbol(table, index) => {
            (table.clone(), *index, table.symbols[*index].name.qualified.as_str())
        }
        _ if confirmed.fingerprint.scheme == TEXT_SCHEME => {
            return Ok(match has_text(view, path, confirmed.fingerprint.digest) {
                Ok(true) => (Status::Valid, None),
                Ok(false) => stale(path.as_str()),
                Err(skip) => (
                    Status::Unknown,
                    Some(format!("{path} cannot be compared, because {}.", skip.reason)),
                ),
            });
        }
        _ => match view.source(path)? {
            Source::Parsed(table) => (table, TOP_LEVEL, path.as_str()),
            _ => return Ok((Status::Unknown, Some(format!("{path} is not indexed.")))),
        },
    };
    let Some(language) = view.language(path) else { return Ok(stale(what)) };
    let text = || view.text(path).ok();
    let (is_newly_broken, verdict) =
        match likeness(language, &table, index, anchor.watch, confirmed, text)? {
            Likeness::Same => {
                let reason = new_meaning(view, language, (&table, index), confirmed)?;
                if let Some(reason) = reason.or_else(|| changed_reach(&table, index, confirmed)) {
                    return Ok((Status::Stale, Some(reason)));
                }
                let changed = changed_elsewhere(view, (&table, index), anchor.watch, confirmed)?;
                let valid = || (Status::Valid, unmended::blind_spot(&table, index, anchor));
                return Ok(changed.unwrap_or_else(valid));
            }
            Likeness::SameTokens => (
                confirmed.soundness == Soundness::Sound,
                (Status::Stale, Some(surroundings_changed(what, (&table, index), confirmed))),
            ),
            Likeness::Different => {
                let is_broken = table.symbols[index].flags.contains(Flags::BROKEN);
                (is_broken && confirmed.soundness != Soundness::ErrorsInSymbol, stale(what))
            }
        };
    Ok(match table.error_line.filter(|_| is_newly_broken) {
        Some(line) => (Status::Unknown, Some(hidden_by_error(path, line))),
        None => verdict,
    })
}

/// Why the symbol's new name makes its note stale, if it does. First versions outlast any rename.
fn new_meaning(
    view: &View,
    language: &Language,
    (table, index): (&Table, usize),
    confirmed: &Confirmation,
) -> Result<Option<String>> {
    let name = &table.symbols[index].name;
    let then = confirmed.name.as_ref().filter(|then| **then != name.qualified);
    let is_watched = index != TOP_LEVEL && has_additions(language, &confirmed.fingerprint.scheme);
    let Some(then) = then.filter(|_| is_watched) else { return Ok(None) };
    let former = SymbolName { qualified: then.clone(), ..name.clone() };
    if let Some(reason) = changed_library_type(view, (table, index), &former)? {
        return Ok(Some(reason));
    }
    let is_new = Vetting::new(view).has_new_meaning(&former, (table, index))?;
    let now = &name.qualified;
    Ok(is_new.then(|| format!("{then} has become {now}, which may mean something else.")))
}

fn surroundings_changed(what: &str, symbol: (&Table, usize), confirmed: &Confirmation) -> String {
    let changed = changed_facets(symbol, confirmed).unwrap_or_else(|| "what surrounds it".into());
    format!(
        "The code of {what} is the same, but there has been a change to {changed} since this note \
         was last confirmed."
    )
}

/// What has changed around a symbol or a field, in words. Only for a version that records it.
pub fn changed_facets((table, index): (&Table, usize), confirmed: &Confirmation) -> Option<String> {
    let then = confirmed.fingerprint.additions.surroundings.map(Digest::to_bytes);
    let now = table.symbols[index].additions.surroundings.map(|it| Digest::from(it).to_bytes());
    let words = Facet::differing(then, now).into_iter().map(|facet| match facet {
        Facet::Role => "its special name or its role",
        Facet::Visibility => "its visibility or export",
        Facet::Enclosure => "the condition or the block that it is declared under",
        Facet::Replacement => "what defines or assigns it again further down",
    });
    Some(Vec::from_iter(words).join(", and to ")).filter(|words| !words.is_empty())
}

/// None if what the anchor watches beyond its symbol's file is as it was.
fn changed_elsewhere(
    view: &View,
    (table, index): (&Arc<Table>, usize),
    watch: Watch,
    Confirmation { fingerprint: stored, .. }: &Confirmation,
) -> Result<Option<Verdict>> {
    if !view.language(&table.path).is_some_and(|it| has_additions(it, &stored.scheme)) {
        return Ok(None);
    }
    let found = Elsewhere::of(view, (table, index), watch)?;
    if found.digest(view, &stored.scheme)? == stored.additions.elsewhere {
        return Ok(None);
    }
    let broken = found.members().find_map(|(table, index)| {
        let is_broken = table.symbols[*index].flags.contains(Flags::BROKEN);
        Some(hidden_by_error(&table.path, table.error_line.filter(|_| is_broken)?))
    });
    let mut absent = view.listing.into_iter().flat_map(|listing| &listing.outside_cone);
    let unseen = absent.find(|path| view.family(path) == view.family(&table.path)).map(|path| {
        format!("It may have a part in {path}, which is not seen, because {OUTSIDE_CONE}.")
    });
    let unindexed = (!view.is_indexed()).then(|| "The workspace has not been indexed yet.".into());
    let name = &table.symbols[index].name.qualified;
    let changed = match found.watches_parts() {
        true => format!(
            "A part of {name} that is declared apart from it has changed since this note was last \
             confirmed."
        ),
        false => format!(
            "The code of {name} is the same, but what surrounds its declaration has changed since \
             this note was last confirmed."
        ),
    };
    Ok(Some(match unindexed.or(broken).or(unseen) {
        Some(reason) => (Status::Unknown, Some(reason)),
        None => (Status::Stale, Some(changed)),
    }))
}

pub fn has_additions(language: &Language, tag: &str) -> bool {
    language.definition.scheme(tag).is_some_and(|scheme| !scheme.additions.is_empty())
}

/// Why the anchor cannot be judged, if a later version fingerprinted it.
pub fn unknown_scheme(project: &Project, anchor: &AnchorRecord) -> Result<Option<String>> {
    let Some(tag) =
        anchor.confirmed.as_ref().map(|confirmed| confirmed.fingerprint.scheme.as_str())
    else {
        return Ok(None);
    };
    let is_language_scheme = project
        .languages
        .iter()
        .flat_map(|language| language.definition.schemes)
        .any(|scheme| scheme.tag == tag);
    let is_known = is_language_scheme
        || !matches!(anchor.place, Place::Symbol(..))
            && [TEXT_SCHEME, FOLDER_SCHEME].contains(&tag);
    Ok((!is_known)
        .then(|| format!("Its fingerprint is of a newer version ({tag}). Upgrade ShadowGraph.")))
}

fn likeness(
    language: &Language,
    table: &Table,
    index: usize,
    watch: Watch,
    confirmed: &Confirmation,
    text: impl Fn() -> Option<SourceText>,
) -> Result<Likeness> {
    let compare = |path, symbols: &[Symbol], index, parse: Parse| {
        likeness_as_parsed(language, (path, symbols, index), watch, confirmed, &text, parse)
    };
    let path = table.path.as_str();
    let plain_scheme = language.definition.host.and_then(|host| host.plain_scheme);
    if plain_scheme == Some(&confirmed.fingerprint.scheme) {
        return compare(path, &table.symbols, index, |grammar, text| {
            ParsedFile::plain(grammar, text)
        });
    }
    let mut best =
        compare(path, &table.symbols, index, |grammar, text| ParsedFile::new(grammar, text))?;
    if best != Likeness::Same && confirmed.soundness != Soundness::Sound {
        let symbols = unmended::symbols(language, table, &text)?;
        for at in unmended::forerunners(table, index, symbols) {
            best = best.max(compare("", symbols, at, |grammar, text| {
                ParsedFile::unmended(grammar, text)
            })?);
        }
    }
    Ok(best)
}

type Parse =
    for<'f> fn(&'f Grammar, &'f SourceText) -> std::result::Result<ParsedFile<'f>, ParseTimeout>;

/// The index usually decides. The file is parsed again only for an anchor of a version that the
/// index does not have, or for a rename that may have taken more than calls along.
fn likeness_as_parsed(
    language: &Language,
    (path, symbols, index): (&str, &[Symbol], usize),
    watch: Watch,
    confirmed: &Confirmation,
    text: impl FnOnce() -> Option<SourceText>,
    parse: Parse,
) -> Result<Likeness> {
    let (symbol, stored) = (&symbols[index], &confirmed.fingerprint);
    let compare = |prints| Likeness::of(prints, stored, has_additions(language, &stored.scheme));
    let indexed =
        language.definition.is_indexed(&stored.scheme).then(|| compare(symbol.prints(watch)));
    let then = confirmed.name.clone().filter(|then| *then != symbol.name.qualified);
    let former = then.map(|qualified| SymbolName { qualified, ..symbol.name.clone() });
    if let Some(known) = indexed.filter(|it| *it != Likeness::Different || former.is_none()) {
        return Ok(known);
    }
    let grammar = language.grammar()?;
    let (Some(scheme), Some(text)) = (grammar.scheme(&stored.scheme)?, text()) else {
        return Ok(Likeness::Different);
    };
    let Ok(parsed) = parse(grammar, &text) else { return Ok(Likeness::Different) };
    let names = former.as_ref().map(|name| FormerNames {
        name: name.simple(),
        owner: name.owner(),
        has_moved: false,
    });
    let moved = names.filter(|names| names.owner != symbol.name.owner());
    let moved = moved.map(|names| FormerNames { has_moved: true, ..names });
    let readings = indexed.is_none().then_some(None).into_iter().chain(names.map(Some));
    let readings = readings.chain(moved.map(Some));
    let all = readings.filter_map(|names| parsed.prints((path, index), scheme, watch, names));
    Ok(all.map(compare).max().unwrap_or(Likeness::Different))
}

pub(super) fn hidden_by_error(path: &RepoPath, line: u32) -> String {
    format!("A syntax error at line {line} of {path} hides the answer.")
}

/// The code with the confirmed fingerprint in one version of a file.
pub fn code_in(
    view: &View,
    bytes: &[u8],
    path: &RepoPath,
    anchor: &AnchorRecord,
    confirmed: &Confirmation,
) -> Result<Option<String>> {
    let Ok(text) = source::decode_lossy(bytes, view.language(path)) else { return Ok(None) };
    if anchor.place.part().is_some() {
        return confirmed_text(view, &Document::new(path, text), anchor, confirmed);
    }
    if confirmed.fingerprint.scheme == TEXT_SCHEME {
        return Ok(
            (text_digest(bytes) == confirmed.fingerprint.digest).then(|| text.as_str().to_owned())
        );
    }
    let Some(language) = view.language(path) else { return Ok(None) };
    let Ok(table) = view.parse_version(language, path, &text)? else { return Ok(None) };
    for (index, symbol) in table.symbols.iter().enumerate() {
        let is_it = confirmed.name.as_ref().map_or(index == TOP_LEVEL, |name| {
            index != TOP_LEVEL && *name == symbol.name.qualified
        });
        if is_it
            && likeness(language, &table, index, anchor.watch, confirmed, || Some(text.clone()))?
                == Likeness::Same
        {
            return Ok(Some(table.excerpt(index, &text)));
        }
    }
    Ok(None)
}
