//! Finds the interfaces that a type may satisfy, by one name that each is marked with.
//!
//! Those of one hallmark are listed once for all who ask. If they are a [`Crowd`], the first of their
//! files stands for it: that one records what the crowd depends on, as its digest, and its roles.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use shadowgraph_syntax::facts::{Expr, Facts, Flags, ScopeId};

use super::crowds::Crowd;
use crate::core::ty::In;
use crate::{FileId, Key, Lookup, Resolution};

/// With fewer interfaces, each is tried in turn. A type then depends on no more than it has read.
const MIN_CROWD: usize = 32;

/// Those of one state of the index.
#[derive(Default)]
pub(crate) struct Hallmarks(RwLock<FxHashMap<String, Arc<Marked>>>);

/// The interfaces that have one hallmark.
pub(super) struct Marked {
    name: String,
    /// By path. There is at least one.
    files: Vec<FileId>,
    interfaces: OnceLock<Vec<In<ScopeId>>>,
    crowd: OnceLock<Crowd>,
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> Vec<Key> {
    hallmarks_in(facts).map(|(_, name)| hallmark_key(family, name)).collect()
}

/// Adds what the file has to record, for the hallmarks of which it is the first.
pub(crate) fn stand_for_crowds(file: FileId, lookup: &Lookup, resolution: &mut Resolution) {
    let mut names = Vec::from_iter(hallmarks_in(lookup.facts(file)).map(|(_, name)| name));
    names.sort_unstable();
    names.dedup();
    let marked = names.into_iter().filter_map(|name| Marked::by(lookup, name));
    for marked in marked.filter(|marked| marked.files[0] == file) {
        // An edit of any of them may make them a crowd, or end that.
        let keys = marked.files.iter().map(|&file| Key::interface(lookup.path(file)));
        match marked.crowd(lookup) {
            None => keys.for_each(|key| lookup.depend_on(key)),
            Some(crowd) => {
                let keys = keys.chain(crowd.consulted.iter().copied());
                keys.for_each(|key| lookup.depend_on(key.for_digest()));
                resolution.roles.extend(crowd.roles().cloned());
            }
        }
    }
}

impl Marked {
    /// None if there are none.
    pub fn by(lookup: &Lookup, name: &str) -> Option<Arc<Self>> {
        let (key, all) =
            (hallmark_key(lookup.family(), name), &lookup.digests().shared.hallmarks.0);
        lookup.depend_on(key);
        let known = all.read().unwrap_or_else(PoisonError::into_inner).get(name).cloned();
        known.or_else(|| {
            let files = Some(lookup.providers(key)).filter(|files| !files.is_empty())?;
            let (interfaces, crowd) = (OnceLock::new(), OnceLock::new());
            let found = Arc::new(Self { name: name.to_owned(), files, interfaces, crowd });
            let mut all = all.write().unwrap_or_else(PoisonError::into_inner);
            Some(all.entry(name.to_owned()).or_insert(found).clone())
        })
    }

    /// The caller comes to depend on each by reading it.
    pub fn interfaces(&self, lookup: &Lookup) -> &[In<ScopeId>] {
        self.interfaces.get_or_init(|| {
            let lookup = lookup.apart();
            let in_file = |&file: &FileId| {
                let own = hallmarks_in(lookup.facts(file)).filter(|(_, name)| *name == self.name);
                own.map(move |(id, _)| In { file, id })
            };
            self.files.iter().flat_map(in_file).collect()
        })
    }

    /// None if they are few.
    pub fn crowd(&self, lookup: &Lookup) -> Option<&Crowd> {
        let interfaces = Some(self.interfaces(lookup)).filter(|all| all.len() >= MIN_CROWD)?;
        lookup.depend_on(Key::digest(lookup.path(self.files[0])));
        Some(self.crowd.get_or_init(|| Crowd::of(interfaces, &lookup.apart())))
    }
}

fn hallmarks_in(facts: &Facts) -> impl Iterator<Item = (ScopeId, &str)> {
    let interfaces = facts.scopes().filter(|(_, scope)| scope.flags.contains(Flags::INTERFACE));
    interfaces.filter_map(|(id, _)| Some((id, hallmark(facts, id)?)))
}

/// A name that every implementation of the interface must have met: its longest method, which is
/// likely to be its rarest, or else the last interface that it embeds.
fn hallmark(facts: &Facts, interface: ScopeId) -> Option<&str> {
    facts[interface].symbol?;
    let methods = facts.members(interface).iter().map(|&id| facts.name(facts[id].name));
    methods.max_by_key(|name| name.len()).or_else(|| {
        facts[interface].bases.iter().rev().find_map(|&(base, _)| match &facts[base] {
            Expr::Free { name, .. } | Expr::Member { name, .. } => Some(facts.name(*name)),
            Expr::Bound(ids) => ids.first().map(|&id| facts.name(facts[id].name)),
            _ => None,
        })
    })
}

fn hallmark_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "hallmark", name])
}
