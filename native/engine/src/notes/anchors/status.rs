//! Whether code that was found is still what its anchor's author saw.

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::Language;
use shadowgraph_notes::{AnchorRecord, Confirmation, Digest, Place, RepoPath, Soundness};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{
    FormerNames, Grammar, ParseTimeout, ParsedFile, Symbol, SymbolName, Watch,
};

use super::paths::{FOLDER_SCHEME, TEXT_SCHEME};
use super::unmended;
use crate::Result;
use crate::api::Status;
use crate::base::source;
use crate::project::Project;
use crate::view::summaries::{has_text, text_digest};
use crate::view::target::Target;
use crate::view::{Source, Table, View};

type Verdict = (Status, Option<String>);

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
    if let Some(language) = view.language(path)
        && fingerprint_matches(language, &table, index, anchor.watch, confirmed, || {
            view.text(path).ok()
        })?
    {
        return Ok((Status::Valid, unmended::blind_spot(&table, index, anchor)));
    }
    let is_newly_broken = table.symbols[index].flags.contains(Flags::BROKEN)
        && confirmed.soundness != Soundness::ErrorsInSymbol;
    Ok(match table.error_line.filter(|_| is_newly_broken) {
        Some(line) => (Status::Unknown, Some(hidden_by_error(path, line))),
        None => stale(what),
    })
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

fn fingerprint_matches(
    language: &Language,
    table: &Table,
    index: usize,
    watch: Watch,
    confirmed: &Confirmation,
    text: impl Fn() -> Option<SourceText>,
) -> Result<bool> {
    let matches = |path, symbols: &[Symbol], index, parse: Parse| {
        matches_as_parsed(language, (path, symbols, index), watch, confirmed, &text, parse)
    };
    let path = table.path.as_str();
    let plain_scheme = language.definition.host.and_then(|host| host.plain_scheme);
    if plain_scheme == Some(&confirmed.fingerprint.scheme) {
        return matches(path, &table.symbols, index, |grammar, text| {
            ParsedFile::plain(grammar, text)
        });
    }
    if matches(path, &table.symbols, index, |grammar, text| ParsedFile::new(grammar, text))? {
        return Ok(true);
    }
    if confirmed.soundness != Soundness::Sound {
        let symbols = unmended::symbols(language, table, &text)?;
        for at in unmended::forerunners(table, index, symbols) {
            if matches("", symbols, at, |grammar, text| ParsedFile::unmended(grammar, text))? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

type Parse =
    for<'f> fn(&'f Grammar, &'f SourceText) -> std::result::Result<ParsedFile<'f>, ParseTimeout>;

/// The stored fingerprint usually decides. The file is parsed again only for an anchor of an
/// earlier fingerprint version, or for a rename that may have taken more than calls along.
fn matches_as_parsed(
    language: &Language,
    (path, symbols, index): (&str, &[Symbol], usize),
    watch: Watch,
    confirmed: &Confirmation,
    text: impl FnOnce() -> Option<SourceText>,
    parse: Parse,
) -> Result<bool> {
    let (symbol, stored) = (&symbols[index], &confirmed.fingerprint);
    let is_current =
        language.definition.schemes.last().is_some_and(|scheme| scheme.tag == stored.scheme);
    if is_current && Digest::from(symbol.watched(watch)) == stored.digest {
        return Ok(true);
    }
    let then = confirmed.name.clone().filter(|then| *then != symbol.name.qualified);
    let former = then.map(|qualified| SymbolName { qualified, ..symbol.name.clone() });
    if is_current && former.is_none() {
        return Ok(false);
    }
    let grammar = language.grammar()?;
    let (Some(scheme), Some(text)) = (grammar.scheme(&stored.scheme), text()) else {
        return Ok(false);
    };
    let Ok(parsed) = parse(grammar, &text) else { return Ok(false) };
    let names =
        former.as_ref().map(|name| FormerNames { name: name.simple(), owner: name.owner() });
    let matches = |names| {
        parsed.fingerprint((path, index), scheme, watch, names).map(Digest::from)
            == Some(stored.digest)
    };
    Ok(!is_current && matches(None) || names.is_some() && matches(names))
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
            && fingerprint_matches(language, &table, index, anchor.watch, confirmed, || {
                Some(text.clone())
            })?
        {
            return Ok(Some(table.excerpt(index, &text)));
        }
    }
    Ok(None)
}
