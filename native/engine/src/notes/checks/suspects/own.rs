//! Whether a mention may be of one of the project's own symbols.

use std::collections::BTreeMap;
use std::sync::Arc;

use shadowgraph_graph::SymbolId;
use shadowgraph_languages::unread::property_name;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::{Family, Role, Settings, SymbolKind, SymbolName};

use super::Suspicion;
use crate::Result;
use crate::notes::checks::callee::Callee;
use crate::view::decoded::DecodedFacts;
use crate::view::doubt::accounting::{Form, Meaning, OpenMention};
use crate::view::doubt::mentions::Finder;
use crate::view::doubt::namesakes::is_builtin_method;
use crate::view::doubt::words;
use crate::view::interfaces::fits;
use crate::view::{Table, View};

/// Those of a callee's symbols that other code can name.
pub(super) struct OwnSymbols<'c> {
    callee: &'c Callee,
    /// By their names in small letters.
    by_name: BTreeMap<String, Vec<(SymbolId, Arc<Table>)>>,
    /// What another language of the same runtime calls each, with its own family and full name.
    pub aliases: BTreeMap<String, (Family, String)>,
    /// Those of them that an annotation gives. Resolution knows of no method by such a name.
    given: Vec<String>,
}

impl<'c> OwnSymbols<'c> {
    pub fn of(view: &View, callee: &'c Callee, decoded: &DecodedFacts) -> Result<Self> {
        let mut symbols =
            Vec::from_iter(callee.symbols.iter().copied().filter(|id| !id.is_top_level()));
        symbols.sort_by_key(|id| (view.files.rank(id.file()), id.index()));
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let (mut aliases, mut given) = (BTreeMap::new(), Vec::new());
        for id in symbols {
            let table = view.table_of(id)?;
            let (symbol, settings) = (&table.symbols[id.index()], view.settings(&table.path)?);
            if let Some(family) =
                settings.map(|it| it.family).filter(|_| callee.named.contains(&id))
            {
                let mut names = match symbol.is_accessor() {
                    true => family.accessors_of(symbol.name.simple()),
                    false => Vec::from_iter(
                        view.family(&table.path)
                            .and_then(|it| property_name(it, symbol.name.simple())),
                    ),
                };
                if family == Family::Kotlin {
                    let facts = decoded.of(view, id.file())?;
                    let twins = facts.bindings.iter().filter(|it| {
                        it.flags.contains(Flags::EXPLICIT)
                            && it.symbol.is_some_and(|it| it.0 as usize == id.index())
                    });
                    let twins = twins.map(|it| facts.name(it.name).to_owned());
                    given.extend(twins.clone());
                    names.extend(twins);
                }
                aliases.extend(
                    names.into_iter().map(|it| (it, (family, symbol.name.qualified.clone()))),
                );
            }
            let (name, around) = (&table.symbols[id.index()].name, table.owner_kind(id.index()));
            let is_offered =
                (name.kind.is_callable() || name.kind.is_type()) && !around.is_callable();
            if (callee.named.contains(&id) || is_offered)
                && name.kind != SymbolKind::Route
                && !view.is_constructor(&table, id.index())?
            {
                by_name.entry(name.simple().to_lowercase()).or_default().push((id, table));
            }
        }
        Ok(Self { callee, by_name, aliases, given })
    }

    pub fn all(&self) -> impl Iterator<Item = (SymbolId, &SymbolName)> {
        self.by_name.values().flatten().map(|(id, table)| (*id, &table.symbols[id.index()].name))
    }

    pub fn called(&self, word: &str) -> impl Iterator<Item = (SymbolId, &SymbolName)> {
        let found = self.by_name.get(&word.to_lowercase()).into_iter().flatten();
        found.map(|(id, table)| (*id, &table.symbols[id.index()].name))
    }

    /// With the name of the symbol that it may be.
    pub fn judge(
        &self,
        view: &View,
        mention: &OpenMention,
        settings: &Settings,
    ) -> Result<Option<(Suspicion, String)>> {
        let (path, OpenMention { site, targets, .. }) =
            (view.path_of(mention.symbol.file())?, mention);
        if let Some((family, name)) = self.aliases.get(&site.word)
            && family.is_jvm()
            && settings.family.is_jvm()
            && *family != settings.family
            && (mention.meaning == Meaning::Unknown
                || mention.meaning == Meaning::Library(format!(".{}", site.word))
                    && self.given.contains(&site.word))
        {
            return Ok(Some((Suspicion::Open, name.clone())));
        }
        for (id, table) in self.by_name.get(&site.word.to_lowercase()).into_iter().flatten() {
            let name = &table.symbols[id.index()].name;
            let is_spelt_so = name.simple() == site.word || settings.mentions.ignores_case;
            if !is_spelt_so || view.family(&table.path) != view.family(path) {
                continue;
            }
            if targets.iter().any(|target| self.callee.symbols.contains(target)) {
                // Whoever is handed a class can create it.
                let is_handed = name.kind == SymbolKind::Class
                    && site.after.trim_start().starts_with([',', ')', ']', '}', ';'])
                    && !settings.family.declares_types();
                return Ok(is_handed.then(|| (Suspicion::Likely, name.qualified.clone())));
            }
            let mut is_fitted = false;
            for &declared in targets {
                is_fitted |= fits(view, *id, declared)?;
            }
            if (is_fitted || is_open(view, mention, settings)?)
                && self.may_be(view, mention, settings, (*id, table))?
            {
                return Ok(Some((Suspicion::Open, name.qualified.clone())));
            }
        }
        Ok(None)
    }

    /// Whether code can reach such a symbol in the way that the mention is written.
    fn may_be(
        &self,
        view: &View,
        mention: &OpenMention,
        settings: &Settings,
        (id, table): (SymbolId, &Table),
    ) -> Result<bool> {
        let (path, site) = (view.path_of(mention.symbol.file())?, &mention.site);
        let name = &table.symbols[id.index()].name;
        let is_member = name.kind == SymbolKind::Method || table.owner_kind(id.index()).is_type();
        let is_attribute = site.written() == site.word && site.after.starts_with('=');
        Ok(match (is_member, mention.form) {
            _ if is_attribute => false,
            (true, Form::Bare) => {
                settings.members_in_scope || settings.family.reopens_classes() || site.is_unparsed
            }
            (true, _) => {
                let written = site.written().to_lowercase();
                self.callee.named.contains(&id)
                    || name.owner().is_some_and(|owner| written.contains(&owner.to_lowercase()))
                    || !is_builtin_method(view, path, &site.word)?
            }
            (false, Form::Bare | Form::ByName) => true,
            (false, _) => names_module(view, path, &table.path),
        })
    }
}

/// Whether nothing shows what it is.
fn is_open(view: &View, mention: &OpenMention, settings: &Settings) -> Result<bool> {
    let is_bare = mention.form == Form::Bare;
    Ok(match &mention.meaning {
        Meaning::Declared => mention.is_of_open_interface(view)?,
        Meaning::Library(called) => {
            is_bare && !called.contains('.') && !settings.builtins.contains(called)
        }
        Meaning::Data if is_bare => {
            mention.imported.is_none() && mention.site.next_member().is_none()
        }
        Meaning::Data => mention.form == Form::ByName,
        Meaning::Unknown | Meaning::Unseen => mention.site.role != Role::Keyword,
    })
}

/// A function is a member only of its module, which a file must name to get hold of it.
fn names_module(view: &View, path: &RepoPath, module: &RepoPath) -> bool {
    let (folder, name) = module.split();
    let finder = Finder::new([words(name).next(), words(folder).next_back()].into_iter().flatten());
    view.text(path).map_or(true, |text| !finder.mentions(text.as_str()).is_empty())
}
