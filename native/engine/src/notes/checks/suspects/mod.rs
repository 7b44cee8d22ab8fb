//! The mentions of a forbidden name that no edge shows to be a call of it, and that nothing shows to
//! be anything else.

mod library;
mod own;
mod unread;
mod unspelt;
mod untyped;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::RepoPath;

use self::library::Library;
use self::own::OwnSymbols;
pub(super) use self::unread::unread_suspects;
use super::callee::Callee;
use super::outcome::Finding;
use crate::Result;
use crate::base::prose::pattern;
use crate::view::View;
use crate::view::decoded::DecodedFacts;
use crate::view::doubt::accounting::{Form, OpenMention, open_mentions};
use crate::view::doubt::escapes::{computed_members, escapes};
use crate::view::doubt::words;

/// What is given to a call may be a secret, and messages end up in logs.
static BRACKETS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[(\[].+[)\]]"));

pub(super) struct Suspect {
    pub symbol: SymbolId,
    pub line: u32,
    pub written: String,
    /// What it may be.
    pub name: String,
    pub suspicion: Suspicion,
    pub is_called: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Suspicion {
    /// It is written just as the check has it, and counts as a call.
    Likely,
    /// It is a blind spot.
    Open,
}

impl Suspect {
    pub fn blind_spot(&self, view: &View) -> Result<Finding> {
        let Self { symbol, line, written, name, .. } = self;
        let verb = if self.is_called { "calls" } else { "uses" };
        let says = format!("{verb} `{written}`, which may be {name}");
        Ok(view.table_of(*symbol)?.finding(symbol.index(), *line, written, &says))
    }
}

/// In those of the files' symbols that `counts`. With them comes whether they depend on which other
/// files were given.
pub(super) fn suspects(
    view: &View,
    (callee, decoded): (&Callee, &DecodedFacts),
    paths: &[&RepoPath],
    counts: impl Fn(SymbolId) -> bool,
) -> Result<(Vec<Suspect>, bool)> {
    let (own, library) =
        (OwnSymbols::of(view, callee, decoded)?, Library::new(view, callee, decoded, paths));
    let names = own.all().map(|(_, name)| name.simple()).chain([callee.word()]);
    let names = names.chain(own.aliases.keys().map(String::as_str));
    let sought =
        Vec::from_iter(BTreeSet::from_iter(names.filter_map(|name| words(name).next_back())));
    let mentions = match words(callee.word()).next_back().filter(|_| callee.is_whole_library()) {
        Some(module) => escapes(view, decoded, paths, module)?,
        None => open_mentions(view, decoded, paths, &sought)?,
    };
    let module = callee.owner().filter(|_| !callee.is_whole_library());
    let computed = match module.and_then(|it| words(it).next_back()) {
        Some(module) => computed_members(view, decoded, paths, module)?,
        None => Vec::new(),
    };
    let in_reach = |it: &&OpenMention| counts(it.symbol) && !callee.symbols.contains(&it.symbol);
    let mut suspects = Vec::from_iter(computed.iter().filter(in_reach).map(|mention| Suspect {
        symbol: mention.symbol,
        line: mention.site.at.line,
        written: format!("{}[…]", mention.site.word),
        name: callee.name.clone(),
        suspicion: Suspicion::Open,
        is_called: false,
    }));
    for mention in mentions.iter().filter(in_reach) {
        let path = view.path_of(mention.symbol.file())?;
        let Some(settings) = view.settings(path)? else { continue };
        let verdict = match callee.symbols.is_empty() || callee.is_builtin(settings) {
            _ if callee.is_whole_library() => Some((Suspicion::Open, callee.name.clone())),
            _ if matches!(mention.form, Form::Inert | Form::Loaded) => None,
            true => library.judge(mention, settings)?.map(|it| (it, callee.name.clone())),
            false => own.judge(view, mention, settings)?,
        };
        suspects.extend(verdict.map(|(suspicion, name)| Suspect {
            symbol: mention.symbol,
            line: mention.site.at.line,
            written: BRACKETS.replace_all(&mention.site.written(), "(…)").into_owned(),
            is_called: mention.site.is_called(),
            name,
            suspicion,
        }));
    }
    let mut said = FxHashSet::from_iter(suspects.iter().map(|it| (it.symbol, it.line)));
    for path in paths {
        let unspelt = unspelt::suspects_in(view, (callee, decoded), &own, path)?.into_iter();
        suspects.extend(unspelt.filter(|it| {
            counts(it.symbol)
                && !callee.symbols.contains(&it.symbol)
                && said.insert((it.symbol, it.line))
        }));
    }
    suspects.extend(untyped::suspects(view, callee, &counts)?);
    Ok((suspects, library.has_looked_across_files()))
}
