//! What a file passes on from the files that it imports, worked out once for all who ask.
//!
//! A barrel or an umbrella header leads to thousands of files, and thousands of files use it. Each
//! of those depends only on [`Key::digest`]. The file itself records what that stands for, one step
//! deep, with keys that are marked by [`Key::for_digest`].

use std::cell::{Cell, OnceCell};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{Flags, ScopeId};

use super::Resolver;
use super::names::WHOLE_MODULE;
use crate::{FileId, Key, Lookup, Module, families};

/// With fewer wildcard imports, trying each is quicker than listing their names.
const MIN_BARREL: usize = 8;
/// With more imports, a list of all that they lead to is quicker than asking each.
const MAX_ASKED_IN_TURN: usize = 100;
/// Searching a list takes about as long as merging this many of its files.
const FILES_MERGED_PER_QUESTION: usize = 16;
const MIN_PATIENCE: usize = 8;

/// Those of one state of the index.
#[derive(Default)]
pub struct Digests {
    of_files: RwLock<FxHashMap<FileId, Arc<Digest>>>,
    pub(crate) shared: families::Shared,
}

struct Digest {
    /// The imports that it passes on, by position, each with its file if it is one.
    imports: Vec<(usize, Option<FileId>)>,
    /// The file and all that those lead to, sorted.
    closure: OnceLock<Box<[FileId]>>,
    barrel: OnceLock<Barrel>,
}

/// Holds positions of imports.
#[derive(Default)]
struct Barrel {
    by_name: FxHashMap<Key, Vec<usize>>,
    /// Those that may bring any name.
    open: Vec<usize>,
}

/// A file, and all that it passes on, directly or not.
pub(crate) struct Closure {
    file: FileId,
    /// The closure of each is worked out.
    parts: Vec<Arc<Digest>>,
    /// How many more questions the parts answer in turn, before it pays to merge them.
    patience: Cell<usize>,
    /// A bit for each file, by its id.
    merged: OnceCell<Vec<u64>>,
}

impl Closure {
    pub fn of(cx: &Resolver, file: FileId) -> Self {
        depend_on(cx, file);
        let own = digest(cx, file);
        let imported = own.imports.iter().filter_map(|(_, imported)| *imported);
        let parts: Vec<_> = match own.imports.len() > MAX_ASKED_IN_TURN {
            true => vec![with_closure(cx, file)],
            false => imported.map(|each| with_closure(cx, each)).collect(),
        };
        let longest = parts.iter().filter_map(|part| part.closure.get()).map(|it| it.len()).max();
        let patience = Cell::new(MIN_PATIENCE + longest.unwrap_or(0) / FILES_MERGED_PER_QUESTION);
        Self { file, parts, patience, merged: OnceCell::new() }
    }

    pub fn contains(&self, file: &FileId) -> bool {
        let mut lists = self.parts.iter().filter_map(|part| part.closure.get());
        if let Some(left) = self.patience.get().checked_sub(1) {
            self.patience.set(left);
            return *file == self.file || lists.any(|list| list.binary_search(file).is_ok());
        }
        let place = |file: &FileId| (file.0 as usize / 64, 1_u64 << (file.0 % 64));
        let merged = self.merged.get_or_init(|| {
            let highest = lists.clone().filter_map(|list| list.last()).max();
            let mut bits = vec![0; highest.map_or(0, |file| place(file).0 + 1)];
            lists.flatten().map(place).for_each(|(word, bit)| bits[word] |= bit);
            bits
        });
        let (word, bit) = place(file);
        *file == self.file || merged.get(word).is_some_and(|bits| bits & bit != 0)
    }
}

/// The positions of the file's wildcard imports that may bring this name, in order.
pub(crate) fn wildcards_with(cx: &Resolver, file: FileId, name: &str) -> Vec<usize> {
    let few = Vec::from_iter(passed_on(cx, &cx.lookup, file).take(MIN_BARREL).map(|it| it.0));
    if few.len() < MIN_BARREL {
        return few;
    }
    let own = digest(cx, file);
    depend_on(cx, file);
    let Barrel { by_name, open } = own.barrel.get_or_init(|| list_names(cx, &own));
    let named = by_name.get(&Key::new(&[name])).into_iter().flatten();
    let mut positions = Vec::from_iter(named.chain(open).copied());
    positions.sort_unstable();
    positions.dedup();
    positions
}

/// What the digest of the file being resolved depends on.
pub(crate) fn consulted(cx: &Resolver) -> Vec<Key> {
    if passed_on(cx, &cx.lookup, cx.origin).next().is_none() {
        return Vec::new();
    }
    let lookup = cx.lookup.apart();
    for file in locate_imports(cx, &lookup, cx.origin).into_iter().filter_map(|(_, file)| file) {
        lookup.depend_on(Key::interface(lookup.path(file)));
        lookup.depend_on(Key::digest(lookup.path(file)));
    }
    lookup.consulted().into_iter().map(Key::for_digest).collect()
}

fn depend_on(cx: &Resolver, file: FileId) {
    cx.lookup.depend_on(Key::interface(cx.lookup.path(file)));
    cx.lookup.depend_on(Key::digest(cx.lookup.path(file)));
}

fn digest(cx: &Resolver, file: FileId) -> Arc<Digest> {
    let find = || {
        let imports = locate_imports(cx, &cx.lookup.apart(), file);
        Arc::new(Digest { imports, closure: OnceLock::new(), barrel: OnceLock::new() })
    };
    // Each language has a prelude of its own.
    if file == FileId::PRELUDE {
        return find();
    }
    let all = &cx.lookup.digests().of_files;
    let known = all.read().unwrap_or_else(PoisonError::into_inner).get(&file).cloned();
    known.unwrap_or_else(|| {
        let found = find();
        all.write().unwrap_or_else(PoisonError::into_inner).entry(file).or_insert(found).clone()
    })
}

/// Each with its position and specifier.
fn passed_on<'l>(
    cx: &Resolver,
    lookup: &Lookup<'l>,
    file: FileId,
) -> impl Iterator<Item = (usize, &'l str)> + use<'l> {
    let (facts, passes_all) = (lookup.facts(file), cx.family == Family::C);
    let imports = facts.imports.iter().enumerate();
    imports
        .filter(move |(_, import)| passes_all || import.flags.contains(Flags::WILDCARD))
        .map(|(position, import)| (position, facts.name(import.specifier)))
}

fn locate_imports(cx: &Resolver, lookup: &Lookup, file: FileId) -> Vec<(usize, Option<FileId>)> {
    let locate = |(position, specifier)| match cx.rules.locate(file, specifier, lookup) {
        Module::File(found) => (position, Some(found)),
        _ => (position, None),
    };
    passed_on(cx, lookup, file).map(locate).collect()
}

fn with_closure(cx: &Resolver, file: FileId) -> Arc<Digest> {
    let own = digest(cx, file);
    own.closure.get_or_init(|| {
        let (mut all, mut pending) = (FxHashSet::from_iter([file]), vec![file]);
        while let Some(next) = pending.pop() {
            let next = digest(cx, next);
            let imported = next.imports.iter().filter_map(|(_, imported)| *imported);
            pending.extend(imported.filter(|each| all.insert(*each)));
        }
        let mut all = Box::from_iter(all);
        all.sort_unstable();
        all
    });
    own
}

fn list_names(cx: &Resolver, own: &Digest) -> Barrel {
    let (mut barrel, lookup) = (Barrel::default(), cx.lookup.apart());
    for &(position, imported) in &own.imports {
        let reached = imported.map(|file| with_closure(cx, file));
        let files = reached.as_ref().and_then(|it| it.closure.get()).map_or(&[][..], |it| it);
        let is_open = |&file: &FileId| {
            !lookup.facts(file).members_named(ScopeId::MODULE, WHOLE_MODULE).is_empty()
                || digest(cx, file).imports.iter().any(|(_, imported)| imported.is_none())
        };
        if imported.is_none() || files.iter().any(is_open) {
            barrel.open.push(position);
            continue;
        }
        for facts in files.iter().map(|&file| lookup.facts(file)) {
            let declared = facts.members(ScopeId::MODULE).iter().map(|&id| facts[id].name);
            for name in declared.chain(facts.public_names.iter().copied()) {
                let name = Key::new(&[facts.name(name)]);
                barrel.by_name.entry(name).or_default().push(position);
            }
        }
    }
    barrel
}
