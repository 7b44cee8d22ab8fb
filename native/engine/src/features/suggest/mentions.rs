//! The symbols and paths that a document names.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::RepoPath;

use crate::Result;
use crate::base::prose::pattern;
use crate::view::View;
use crate::view::target::Target;

/// A text that names more is a list of things rather than a rule about them.
pub(super) const MAX_TARGETS: usize = 4;

/// A web address, a code span, or a word that may be a name or a path.
static WORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\w+://\S+|`+(?<quoted>[^`]+)`+|[\w./][\w./\\:#-]*(?:\(\))?"));

/// What sets a name apart from a word of the language.
static CODE_LIKE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[/\\_(]|\w\.\w|\p{Ll}\p{Lu}|::"));

/// In the order of the text. A name that could mean several things means none.
pub fn targets_mentioned(
    view: &View,
    document: &RepoPath,
    text: &str,
    names: &Names,
) -> Result<Vec<Target>> {
    let mut targets: Vec<Target> = Vec::new();
    for found in WORD.captures_iter(text) {
        let quoted = found.name("quoted").map(|quoted| quoted.as_str());
        let word = quoted.unwrap_or(&found[0]).trim_end_matches(['.', ':', '-']);
        if word.contains("://") || quoted.is_none() && !CODE_LIKE.is_match(word) {
            continue;
        }
        let word = word.split('(').next().unwrap_or(word);
        let (file, name) = word.split_once('#').or(word.split_once("::")).unwrap_or((word, ""));
        let target = match mentioned_path(view, document, file) {
            Some(Target::File(path)) if !name.is_empty() => {
                names.only(view, &path, name)?.or(Some(Target::File(path)))
            }
            Some(path) if name.is_empty() => Some(path),
            _ => match names.only(view, &RepoPath::default(), word)? {
                None => names.only(view, &document.parent().unwrap_or_default(), word)?,
                symbol => symbol,
            },
        };
        targets.extend(target.filter(|new| {
            new.place().path() != document && targets.iter().all(|old| old.place() != new.place())
        }));
    }
    // "`retry` in `net.py`" is about the symbol.
    let symbols: Vec<_> =
        targets.iter().map(Target::place).filter(|each| each.symbol().is_some()).collect();
    targets.retain(|each| !matches!(each, Target::File(file) if symbols.iter().any(|symbol| symbol.path() == file)));
    Ok(targets)
}

/// From the document's folder, from the root, or as the end of just one file's path.
fn mentioned_path(view: &View, document: &RepoPath, word: &str) -> Option<Target> {
    let all = &view.listing?.all;
    let word = word.trim_end_matches(['*', '/']);
    if !word.contains(char::is_alphanumeric) {
        return None;
    }
    let spellings =
        [format!("./{}/{word}", document.split().0), word.trim_start_matches('/').to_owned()];
    let exact = spellings.iter().filter_map(|each| RepoPath::new(each)).find_map(|path| match all
        .binary_search(&path)
    {
        Ok(_) => Some(Target::File(path)),
        Err(_) => (!path.is_root() && view.is_folder(&path)).then_some(Target::Folder(path)),
    });
    exact.or_else(|| {
        let ending = word.contains('.').then(|| format!("/{word}"))?;
        let mut files = all.iter().filter(|path| path.as_str().ends_with(&ending));
        files.next().filter(|_| files.next().is_none()).cloned().map(Target::File)
    })
}

/// The project's own symbols with their qualified names, by their last part.
pub(super) struct Names(FxHashMap<String, Vec<(SymbolId, String)>>);

impl Names {
    /// Only those that occur in the documents.
    pub fn new(view: &View, documents: &[(&RepoPath, String)]) -> Result<Self> {
        let words = documents.iter().flat_map(|(_, text)| {
            text.split(|each: char| !each.is_alphanumeric() && !"_$".contains(each))
        });
        let mut names: FxHashMap<String, Vec<_>> =
            words.map(|word| (word.to_owned(), Vec::new())).collect();
        if names.is_empty() {
            return Ok(Self(names));
        }
        for (id, symbol) in
            view.graph.symbols_named("", |name| names.contains_key(last_part(name)))?
        {
            let is_overload = symbol.name.ordinal > 1;
            if !is_overload && view.is_product(view.path_of(id.file())?) {
                names
                    .entry(symbol.name.simple().to_owned())
                    .or_default()
                    .push((id, symbol.name.qualified));
            }
        }
        Ok(Self(names))
    }

    /// `name` may be qualified by its class, or by the modules and folders that it is in.
    fn only(&self, view: &View, scope: &RepoPath, name: &str) -> Result<Option<Target>> {
        let name = name.replace("::", ".").replace('#', ".");
        let mut matches = Vec::new();
        for (id, qualified) in self.0.get(last_part(&name)).into_iter().flatten() {
            let path = view.path_of(id.file())?.as_str();
            let is_around = |part: &str| {
                qualified.split('.').chain(path.split(['/', '.'])).any(|each| each == part)
            };
            if scope.holds(path) && name.split('.').all(is_around) {
                matches.push(*id);
            }
        }
        Ok(match *matches {
            [id] => Some(Target::Symbol(view.table_of(id)?, id.index())),
            _ => None,
        })
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// The path and text of each such file that is wanted.
pub fn documents_where<'w>(
    view: &View<'w>,
    is_wanted: impl Fn(&RepoPath) -> bool,
) -> Vec<(&'w RepoPath, String)> {
    let all = view.listing.into_iter().flat_map(|listing| &listing.all);
    let wanted = all.filter(|path| is_wanted(path) && view.is_product(path) && view.is_file(path));
    let read = |path| match view.text(path) {
        // Text that is pasted from a web page has no-break spaces.
        Ok(text) => Some((path, text.as_str().replace('\u{a0}', " "))),
        Err(skip) => {
            view.warn(format!("{path} gives no suggestions, because {}", skip.reason));
            None
        }
    };
    wanted.filter_map(read).collect()
}
