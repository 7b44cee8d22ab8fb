//! A change outside a symbol's own lines: to its export, say, or to a method in another file.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use shadowgraph_notes::{Confirmation, Digest, RepoPath, StoredAdditions};
use shadowgraph_syntax::text::SourceText;

use super::Subject;
use super::responsible::describe;
use crate::Result;
use crate::api::{Responsible, Status};
use crate::base::source;
use crate::git::Blobs;
use crate::notes::anchors::elsewhere::Elsewhere;
use crate::notes::anchors::outside_code::{outside_code, outside_key};
use crate::notes::anchors::owners::changed_reach;
use crate::notes::anchors::status::has_additions;
use crate::project::excerpts;
use crate::view::target::Target;
use crate::view::{Table, View};

const MAX_COMMITS: usize = 50;

pub struct OutsideChange<'s> {
    confirmed: &'s Confirmation,
    today: Elsewhere,
    state: State,
}

/// The lines as they were, if those can be found, and as they are.
pub struct OutsideDiff {
    pub before: Option<String>,
    pub after: String,
    /// None unless history leads back to the confirmed state.
    pub responsible: Option<Responsible>,
}

#[derive(Clone, Copy, PartialEq)]
struct State {
    surroundings: Option<Digest>,
    elsewhere: Option<Digest>,
    has_changed_reach: bool,
}

/// The files that matter, as they were in a commit.
struct Past<'p, 'w> {
    view: &'p View<'w>,
    change: &'p OutsideChange<'p>,
    paths: Vec<&'p RepoPath>,
    blobs: Blobs,
    tables: FxHashMap<(&'p RepoPath, Vec<u8>), Option<Arc<Table>>>,
}

impl<'s> OutsideChange<'s> {
    /// None unless the anchor is stale, and what it watches outside its symbol has changed.
    pub fn of(view: &View, Subject { anchor, now, .. }: Subject<'s>) -> Result<Option<Self>> {
        let (Status::Stale, Some(Target::Symbol(table, index)), Some(confirmed)) =
            (now.status, &now.target, &anchor.confirmed)
        else {
            return Ok(None);
        };
        if !view
            .language(&table.path)
            .is_some_and(|it| has_additions(it, &confirmed.fingerprint.scheme))
        {
            return Ok(None);
        }
        let today = Elsewhere::of(view, (table, *index), anchor.watch)?;
        let change = Self { confirmed, state: state_of(view, &today, confirmed)?, today };
        Ok((change.state != change.confirmed_state()).then_some(change))
    }

    /// Whether it lies in more than the surroundings, which its own lines may have changed.
    pub fn is_far(&self) -> bool {
        let then = self.confirmed_state();
        State { surroundings: then.surroundings, ..self.state } != then
    }

    pub fn diff(&self, view: &View) -> Result<OutsideDiff> {
        let kept = match outside_key(self.confirmed) {
            Some(key) => excerpts::find(&view.project.shadow, &key),
            None => Some(String::new()),
        };
        let blobs = view.project.git.require("history").and_then(|()| view.project.git.blobs());
        let traced = blobs.ok().map(|blobs| Past::new(view, self, blobs).trace()).transpose()?;
        let (then, responsible) = traced.flatten().unzip();
        let after = outside_code(view, &self.today, |path| view.text(path).ok())?;
        Ok(OutsideDiff { before: kept.or(then), after, responsible })
    }

    fn confirmed_state(&self) -> State {
        let StoredAdditions { surroundings, elsewhere, .. } = self.confirmed.fingerprint.additions;
        State { surroundings, elsewhere, has_changed_reach: false }
    }
}

fn state_of(view: &View, elsewhere: &Elsewhere, confirmed: &Confirmation) -> Result<State> {
    let (table, index) = &elsewhere.own;
    let surroundings = table.symbols[*index].additions.surroundings.map(Digest::from);
    Ok(State {
        surroundings,
        elsewhere: elsewhere.digest(view, &confirmed.fingerprint.scheme)?,
        has_changed_reach: changed_reach(table, *index, confirmed).is_some(),
    })
}

impl<'p, 'w> Past<'p, 'w> {
    fn new(view: &'p View<'w>, change: &'p OutsideChange<'p>, blobs: Blobs) -> Self {
        let members = change.today.members().chain([&change.today.own]);
        let mut paths: Vec<_> = members.map(|(table, _)| &table.path).collect();
        paths.sort();
        paths.dedup();
        Self { view, change, paths, blobs, tables: FxHashMap::default() }
    }

    /// Goes back to the confirmed state, and returns its lines with what has changed it since.
    fn trace(&mut self) -> Result<Option<(String, Responsible)>> {
        let commits = self.view.project.git.authored_in("HEAD", &self.paths, MAX_COMMITS);
        let steps = commits.iter().filter_map(|it| Some((it.parent.as_deref()?, Some(it))));
        let (mut later, mut responsible) = (self.change.state, Responsible::default());
        for (revision, commit) in std::iter::once(("HEAD", None)).chain(steps) {
            let texts = self.texts_in(revision);
            let Some(then) = self.read(&texts)? else { break };
            let state = state_of(self.view, &then, self.change.confirmed)?;
            if state != std::mem::replace(&mut later, state) {
                responsible.uncommitted |= commit.is_none();
                responsible.commits.extend(commit.map(describe));
            }
            if state == self.change.confirmed_state() {
                let code = outside_code(self.view, &then, |path| texts.get(path).cloned())?;
                return Ok(Some((code, responsible)));
            }
        }
        Ok(None)
    }

    fn texts_in(&mut self, revision: &str) -> FxHashMap<&'p RepoPath, SourceText> {
        let read = |&path: &&'p RepoPath| {
            let bytes = self.blobs.read(&format!("{revision}:./{path}")).ok()??;
            Some((path, source::decode_lossy(&bytes, self.view.language(path)).ok()?))
        };
        self.paths.iter().filter_map(read).collect()
    }

    /// None if the symbol was not there.
    fn read(&mut self, texts: &FxHashMap<&'p RepoPath, SourceText>) -> Result<Option<Elsewhere>> {
        let mut tables = Vec::new();
        for (&path, text) in texts {
            let key = (path, text.as_str().as_bytes().to_vec());
            if let Some(language) =
                self.view.language(path).filter(|_| !self.tables.contains_key(&key))
            {
                let table = self.view.parse_version(language, path, text)?.ok().map(Arc::new);
                self.tables.insert(key.clone(), table);
            }
            tables.extend(self.tables.get(&key).cloned().flatten());
        }
        let (home, index) = &self.change.today.own;
        let own = tables.iter().find(|table| table.path == home.path).and_then(|table| {
            let name = &home.symbols[*index].name;
            Some((table.clone(), table.symbols.iter().position(|it| it.name == *name)?))
        });
        Ok(own.map(|own| self.change.today.in_versions(self.view, own, &tables)))
    }
}
