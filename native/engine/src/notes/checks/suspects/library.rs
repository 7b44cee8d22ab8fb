//! Whether a mention may be of a library's function, or of a built-in one.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::FileId;
use shadowgraph_syntax::{Role, Settings, SymbolKind};

use super::Suspicion::{self, Likely, Open};
use crate::Result;
use crate::notes::checks::callee::Callee;
use crate::notes::checks::names::ends_with_name;
use crate::view::View;
use crate::view::decoded::DecodedFacts;
use crate::view::doubt::accounting::{Form, Meaning, OpenMention};
use crate::view::doubt::escapes::escapes;
use crate::view::doubt::namesakes::is_builtin_method;
use crate::view::doubt::words;
use crate::view::target::syntax::dotted;

/// Members through which a function is called all the same.
const CALLING_MEMBERS: [&str; 6] = ["call", "apply", "bind", "__call__", "invoke", "Invoke"];
/// How many words from a string or a pattern its object may stand.
const NEARBY_WORDS: usize = 6;

pub(super) struct Library<'l, 'w> {
    view: &'l View<'w>,
    callee: &'l Callee,
    decoded: &'l DecodedFacts,
    /// The files in reach.
    paths: &'l [&'l RepoPath],
    /// Those of them that use the callee's module as a value.
    escaped: OnceCell<FxHashSet<FileId>>,
}

/// A mention, in the forms that the rules need.
struct Case<'c> {
    mention: &'c OpenMention,
    settings: &'c Settings,
    /// Dotted. Empty for a bare name, a string or a pattern.
    receiver: &'c str,
    /// The library's name for it, if resolution has one.
    called: &'c str,
}

impl<'l, 'w> Library<'l, 'w> {
    pub fn new(
        view: &'l View<'w>,
        callee: &'l Callee,
        decoded: &'l DecodedFacts,
        paths: &'l [&'l RepoPath],
    ) -> Self {
        Self { view, callee, decoded, paths, escaped: OnceCell::new() }
    }

    /// Whether a verdict on one file could be another with other files in reach.
    pub fn has_looked_across_files(&self) -> bool {
        self.escaped.get().is_some()
    }

    pub fn judge(&self, mention: &OpenMention, settings: &Settings) -> Result<Option<Suspicion>> {
        let (callee, OpenMention { site, meaning, .. }) = (self.callee, mention);
        let is_spelt_so = site.word == callee.word()
            || settings.mentions.ignores_case && site.word.eq_ignore_ascii_case(callee.word())
            || site.after.starts_with('!') && callee.word().strip_suffix('!') == Some(&site.word);
        if !is_spelt_so {
            return Ok(None);
        }
        let written = dotted(&site.written()).replace("?.", ".").replace("&.", ".");
        let receiver = written.rsplit_once('.').map_or("", |(receiver, _)| receiver);
        let called = if let Meaning::Library(called) = meaning { called.as_str() } else { "" };
        let (case, is_builtin) =
            (Case { mention, settings, receiver, called }, callee.is_builtin(settings));
        let owner = callee.owner().filter(|_| !is_builtin);
        let is_short = settings.open_namespaces
            && *meaning != Meaning::Declared
            && ends_with_name(&callee.name, &written);
        if owner.is_some()
            && !receiver.is_empty()
            && (is_short || ends_with_name(&written, &callee.name))
        {
            return Ok(Some(Likely));
        }
        let is_prefix = site.next_member().is_some_and(|next| !CALLING_MEMBERS.contains(&next))
            && !callee.is_global;
        let is_grammar = site.role == Role::Keyword && !is_builtin;
        let is_declared =
            *meaning == Meaning::Declared && !mention.is_of_open_interface(self.view)?;
        let is_field = mention.form == Form::Member
            && !receiver.is_empty()
            && mention.has_namesake
            && called.is_empty();
        Ok(match owner {
            _ if is_declared || !site.is_called() && (is_prefix || is_grammar) => None,
            _ if mention.form == Form::Bare => self.judge_bare(&case, owner)?,
            _ if is_builtin => judge_builtin(&case),
            _ if is_field && !site.is_called() => None,
            Some(owner) => self.judge_member(&case, words(owner).next_back().unwrap_or(owner))?,
            None if *meaning == Meaning::Declared => Some(Open),
            None => {
                Some(if site.before.ends_with("::") || site.is_called() { Likely } else { Open })
            }
        })
    }

    fn judge_bare(
        &self,
        Case { mention, settings, called, .. }: &Case,
        owner: Option<&str>,
    ) -> Result<Option<Suspicion>> {
        let (heirs, site) = (&self.callee.heirs, &mention.site);
        let (table, index) = (self.view.table_of(mention.symbol)?, mention.symbol.index());
        let class = table.symbols[index].name.owner();
        Ok(match owner {
            Some(owner) if called.contains('.') => {
                let is_below = words(called).any(|word| Some(word) == words(owner).next_back());
                (is_below && self.callee.is_static(settings)).then_some(Open)
            }
            _ if called.contains('.') || mention.imported.is_some() => None,
            None => Some(if site.is_unparsed && !site.is_called() { Open } else { Likely }),
            _ if settings.builtins.contains(&site.word) => None,
            _ if class.is_some_and(|class| heirs.contains(class)) => Some(Likely),
            _ if !heirs.is_empty() => {
                (table.owner_kind(index) != SymbolKind::Class).then_some(Open)
            }
            // It may have come with a wildcard, or be inherited.
            Some(owner) => {
                let names_owner =
                    |text: &str| words(text).any(|word| Some(word) == words(owner).next_back());
                let is_near =
                    self.view.text(&table.path).map_or(true, |text| names_owner(text.as_str()));
                (settings.open_namespaces || is_near).then_some(Open)
            }
        })
    }

    /// `class` is the last word of the callee's owner, which may be a module.
    fn judge_member(&self, case: &Case, class: &str) -> Result<Option<Suspicion>> {
        let (callee, Case { mention, settings, receiver, called }) = (self.callee, case);
        let imports = &mention.imported_receivers;
        let other = called.trim_start_matches('.').rsplit_once('.').map(|(other, _)| other);
        let other_class = other.and_then(|other| words(other).next_back());
        if imports.iter().any(|it| it == class) && (called.is_empty() || imports.len() > 1)
            || other_class.is_some_and(|it| it.eq_ignore_ascii_case(class))
        {
            return Ok(Some(Likely));
        }
        let path = self.view.path_of(mention.symbol.file())?;
        let is_open = match other.zip(other_class) {
            // `fs.promises.readFile` is much the same as `fs.readFile`.
            Some((other, _)) if callee.is_static(settings) => {
                words(other).any(|word| word == class)
            }
            None if callee.is_static(settings) => {
                let is_loaded = ['"', '\'', '`']
                    .iter()
                    .any(|quote| receiver.contains(&format!("{class}{quote}")));
                let mut near = words(&mention.site.before).rev().take(NEARBY_WORDS);
                is_loaded
                    || mention.form == Form::ByName && near.any(|word| word == class)
                    || self.has_escaped(class, path)?
            }
            // What a class of the project inherits is not what another one of them does.
            Some(_) if called.starts_with('.') => callee.heirs.is_empty(),
            // What a library's object holds is of no known class.
            Some((other, last)) if !last.starts_with(char::is_uppercase) => {
                other.contains(char::is_uppercase)
            }
            // Which of a library's classes extend which is not known.
            Some(_) => {
                callee.heirs.is_empty()
                    && settings.family.has_subclasses()
                    && (settings.family.declares_types()
                        || !is_builtin_method(self.view, path, &mention.site.word)?)
            }
            None => !self.starts_at_other_class(receiver),
        };
        Ok(is_open.then_some(Open))
    }

    /// `Order.objects.raw` is not `User.objects.raw`.
    fn starts_at_other_class(&self, receiver: &str) -> bool {
        let first = receiver.split('.').next().unwrap_or_default();
        !receiver.contains(['(', '['])
            && receiver.split('.').count() == self.callee.name.matches('.').count()
            && first.starts_with(char::is_uppercase)
            && first.contains(char::is_lowercase)
            && !self.callee.heirs.contains(first)
    }

    /// What a test does with the module stays in the test.
    fn has_escaped(&self, module: &str, path: &RepoPath) -> Result<bool> {
        if self.escaped.get().is_none() {
            let found = escapes(self.view, self.decoded, self.paths, module)?;
            _ = self.escaped.set(found.iter().map(|mention| mention.symbol.file()).collect());
        }
        let mut files =
            self.escaped.get().into_iter().flatten().filter_map(|&it| self.view.files.path(it));
        Ok(files.any(|file| file == path || !self.view.is_test_file(file)))
    }
}

/// As a member, a built-in function can only be one of a global object.
fn judge_builtin(Case { mention, settings, receiver, .. }: &Case) -> Option<Suspicion> {
    let (site, is_global) =
        (&mention.site, |word| settings.global_objects.iter().any(|each| each == word));
    match mention.form {
        Form::ByName => {
            let is_on_global = words(&site.before).next_back().is_some_and(is_global);
            (is_on_global || !site.before.ends_with('[')).then_some(Open)
        }
        _ if !receiver.is_empty() => {
            (!receiver.contains('.') && words(receiver).any(is_global)).then_some(Likely)
        }
        _ if site.before.ends_with(['\\', ':']) => Some(Likely),
        _ => words(&site.after).take(NEARBY_WORDS).any(is_global).then_some(Open),
    }
}
