//! The commit that a branch started from, and which of the branch's breaches it already had.

use std::fs;

use rustc_hash::FxHashMap;
use shadowgraph_notes::{NoteRecord, Place, RepoPath, Rule};
use tempfile::TempDir;

use super::breaches::{Breach, find_breaches};
use crate::api::{Offence, Severity, Violation, ViolationKind};
use crate::base::source;
use crate::git::TreeEntry;
use crate::project::config::{self, Config};
use crate::view::View;
use crate::{Error, Result, Workspace};

pub(super) struct Base<'c> {
    pub commit: &'c str,
    pub files: Vec<TreeEntry>,
    pub config: Config,
    /// Constraints of this severity or graver must come through the branch unchanged.
    pub guarded: Severity,
}

/// What two breaches share if one may be the other.
type Likeness<'b> = (&'b str, ViolationKind, &'b (Option<Rule>, String));

impl<'c> Base<'c> {
    pub fn new(workspace: &Workspace, commit: &'c str, guarded: Severity) -> Result<Self> {
        let mut files = workspace.project.git.tree(commit, ".")?;
        if let Some(listing) = &workspace.known.listing {
            files.iter_mut().for_each(|file| file.path = listing.spelt(&file.path));
        }
        let bytes = match files.iter().find(|file| file.path.as_str() == config::PATH) {
            Some(settings) => workspace.project.git.blobs()?.read_entry(commit, settings)?,
            None => None,
        };
        let text = bytes.and_then(|bytes| source::decode(&bytes, None).ok());
        let parse = |text: &str| Config::parse(text.to_owned(), &workspace.project.languages);
        // A branch must be able to mend settings that are broken at its base.
        let config =
            parse(text.as_ref().map_or("", |text| text.as_str())).or_else(|_| parse(""))?;
        Ok(Self { commit, files, config, guarded })
    }

    pub fn guards(&self, note: &NoteRecord) -> bool {
        !note.archived
            && note.severity_in_force().is_some_and(|it| Severity::from(it) <= self.guarded)
    }

    pub fn has(&self, view: &View, place: &Place) -> Result<bool> {
        let path = place.path();
        let entry = self.files.iter().find(|each| path.holds(each.path.as_str()));
        let (Some(entry), Some(name), Some(language)) =
            (entry, place.symbol(), view.language(path))
        else {
            return Ok(entry.is_some());
        };
        let bytes = view.project.git.blobs()?.read_entry(self.commit, entry)?.unwrap_or_default();
        let Ok(text) = source::decode(&bytes, Some(language)) else { return Ok(false) };
        let table = view.parse_version(language, path, &text)?;
        Ok(table.is_ok_and(|table| table.symbols.iter().any(|symbol| symbol.name == *name)))
    }

    /// What cannot be read or evaluated is never inherited, since it would hide new breaches.
    pub fn mark_inherited(&self, workspace: &mut Workspace, breaches: &mut [Breach]) -> Result<()> {
        use ViolationKind::{CheckFailed, Orphaned, Stale};
        let can_inherit =
            |breach: &Breach| matches!(breach.violation.kind, CheckFailed | Stale | Orphaned);
        if !breaches.iter().any(can_inherit) {
            return Ok(());
        }
        let copy = self.check_out(workspace)?;
        let config = Config { indexes_ignored: true, ..self.config.clone() };
        let mut before = breaches_in(workspace.variant(Some(copy.path()), config)?)?;
        before.retain(can_inherit);
        let known = workspace.peek(|view, _| self.match_up(view, breaches, &before))?;
        for (breach, is_known) in breaches.iter_mut().zip(known) {
            breach.violation.inherited = is_known;
        }
        Ok(())
    }

    /// Breaches of guarded constraints that only the branch's new settings keep out of sight.
    pub fn hidden_breaches(
        &self,
        workspace: &mut Workspace,
        seen: &[Breach],
    ) -> Result<Vec<Violation>> {
        let has_guarded = workspace.notes.store.notes.iter().any(|note| self.guards(&note.record));
        if !has_guarded || self.config.text == workspace.project.config.text {
            return Ok(Vec::new());
        }
        let mut all = breaches_in(workspace.variant(None, self.config.clone())?)?;
        all.retain(|Breach { violation, .. }| {
            violation.severity <= self.guarded && violation.kind == ViolationKind::CheckFailed
        });
        let is_seen = workspace.peek(|view, _| self.match_up(view, &all, seen))?;
        let hidden = all.into_iter().zip(is_seen).filter(|(_, is_seen)| !is_seen);
        let reveal = |(Breach { mut violation, .. }, _)| {
            violation.kind = ViolationKind::ConstraintChanged;
            violation.offence.message += &format!(", which the change to {} hides", config::PATH);
            Violation { hint: super::tampering::how_to_proceed(&workspace.project), ..violation }
        };
        Ok(hidden.map(reveal).collect())
    }

    /// Written from the objects, so that no hook or filter of the repository's runs.
    fn check_out(&self, workspace: &Workspace) -> Result<TempDir> {
        let failed = |cause| Error::io("copy the base commit to a temporary folder", &cause);
        let (copy, mut blobs) = (TempDir::new().map_err(failed)?, workspace.project.git.blobs()?);
        let listing = workspace.known.listing.as_ref();
        for entry in &self.files {
            if listing.is_some_and(|listing| listing.is_outside_cone(&entry.path)) {
                continue;
            }
            let Some(bytes) = blobs.read_entry(self.commit, entry)? else { continue };
            let path = &entry.path;
            fs::create_dir_all(copy.path().join(path.split().0)).map_err(failed)?;
            fs::write(copy.path().join(path.as_str()), bytes).map_err(failed)?;
        }
        Ok(copy)
    }

    /// For each breach, whether it is one of the `others`. Each of those accounts for one at most:
    /// in the same symbol, or else as the same line, from a symbol that is gone to one that is new.
    fn match_up(&self, view: &View, breaches: &[Breach], others: &[Breach]) -> Result<Vec<bool>> {
        let mut unclaimed: FxHashMap<Likeness, Vec<&Breach>> = FxHashMap::default();
        others.iter().for_each(|other| unclaimed.entry(likeness(other)).or_default().push(other));
        let mut matched = vec![false; breaches.len()];
        for (same_place, same_line) in [(true, true), (true, false), (false, true)] {
            for (breach, is_matched) in
                breaches.iter().zip(&mut matched).filter(|(_, done)| !**done)
            {
                let Some(candidates) = unclaimed.get_mut(&likeness(breach)) else { continue };
                for (index, other) in candidates.iter().enumerate() {
                    let (then, now) = (place_of(other), place_of(breach));
                    *is_matched = (!same_line || other.line == breach.line)
                        && if same_place {
                            then == now
                        } else {
                            self.may_be_a_move(view, breach, then, now)?
                        };
                    if *is_matched {
                        candidates.remove(index);
                        break;
                    }
                }
            }
        }
        Ok(matched)
    }

    fn may_be_a_move(
        &self,
        view: &View,
        breach: &Breach,
        from: Option<Place>,
        to: Option<Place>,
    ) -> Result<bool> {
        Ok(match from.zip(to) {
            Some((from, to)) if breach.violation.kind == ViolationKind::CheckFailed => {
                !is_still_there(view, &from)? && !self.has(view, &to)?
            }
            // An anchor is followed by its own means.
            _ => true,
        })
    }
}

fn breaches_in(mut workspace: Workspace) -> Result<Vec<Breach>> {
    workspace.for_others(|workspace| workspace.query(find_breaches))
}

fn likeness(breach: &Breach) -> Likeness<'_> {
    (&breach.violation.id, breach.violation.kind, &breach.cause)
}

fn place_of(breach: &Breach) -> Option<Place> {
    let Offence { file, symbol, .. } = &breach.violation.offence;
    let path = RepoPath::new(file)?;
    Some(match symbol {
        Some(name) => Place::Symbol(path, name.parse().ok()?),
        None => Place::File(path),
    })
}

fn is_still_there(view: &View, place: &Place) -> Result<bool> {
    Ok(match place {
        Place::Symbol(..) => view.symbol_id(place)?.is_some(),
        _ => view.is_file(place.path()),
    })
}
