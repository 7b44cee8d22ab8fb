//! Records what code looks like now, for a new anchor or a confirmation.

use std::cell::OnceCell;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_notes::matching::{Bearings, Candidate, Census, Lookalikes, Namesakes};
use shadowgraph_notes::{
    AnchorRecord, Confirmation, Place, RepoPath, Soundness, StoredAdditions, StoredFingerprint,
};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{Prints, Watch};

use super::elsewhere::Elsewhere;
use super::following::{Pool, pool_for};
use super::outside_code::{outside_code, outside_key};
use super::owners::has_public_owner;
use super::parts::{self, record::holder_target};
use super::paths::{
    FOLDER_SCHEME, TEXT_SCHEME, file_candidate, folder_candidate, folder_contents, is_small_folder,
};
use crate::api::ErrorCode;
use crate::base::time;
use crate::project::Project;
use crate::view::summaries::file_summary;
use crate::view::target::Target;
use crate::view::{Table, View};
use crate::{Error, Result};

pub struct Recorder<'v, 'w> {
    view: &'v View<'w>,
    pool: Pool,
    census: OnceCell<Census>,
    /// With the agent, if one acts for them.
    pub signature: String,
    now: Timestamp,
    last_read: Option<(Place, Option<SourceText>)>,
    /// Many parts may have one, and it may be a large file.
    holders: FxHashMap<Place, AnchorRecord>,
    /// The code that was recorded, by fingerprint.
    pub excerpts: Vec<(String, String)>,
}

/// Who confirms or edits a note now.
pub fn signature_of(project: &Project) -> String {
    let via = project.agent.as_ref().map(|agent| format!(" via {}", agent.client));
    project.git.user() + via.as_deref().unwrap_or_default()
}

impl<'v, 'w> Recorder<'v, 'w> {
    /// It can then record any of the `targets`.
    pub fn new<'t>(
        view: &'v View<'w>,
        targets: impl IntoIterator<Item = &'t Target>,
    ) -> Result<Self> {
        let holders = targets.into_iter().map(|target| Ok(holder_target(view, target)?.place()));
        let mut places: Vec<Place> = holders.collect::<Result<_>>()?;
        places.retain(|place| !place.path().is_root());
        Ok(Self::with_pool(view, pool_for(view, places.iter())?))
    }

    /// It can then record any symbol.
    pub fn for_symbols(view: &'v View<'w>) -> Result<Self> {
        Ok(Self::with_pool(view, Pool { tables: view.all_tables()?, ..Pool::default() }))
    }

    fn with_pool(view: &'v View<'w>, pool: Pool) -> Self {
        Self {
            view,
            pool,
            census: OnceCell::new(),
            signature: signature_of(view.project),
            now: time::now_to_the_second(),
            last_read: None,
            holders: FxHashMap::default(),
            excerpts: Vec::new(),
        }
    }

    /// Fields that this version does not know are carried over from `previous`.
    pub fn anchor(
        &mut self,
        target: &Target,
        watch: Watch,
        previous: Option<&AnchorRecord>,
    ) -> Result<AnchorRecord> {
        if let Target::Symbol(table, TOP_LEVEL) = target {
            return self.anchor(&Target::File(table.path.clone()), watch, previous);
        }
        let anchor = match target.part() {
            Some(part) => {
                let holder = self.holder_of(target)?;
                let unknown = previous.map(|anchor| anchor.unknown.clone()).unwrap_or_default();
                AnchorRecord { watch, unknown, ..parts::record::observe(self.view, part, holder)? }
            }
            None => self.observe(target, watch, previous, &|_| true)?,
        };
        if let Some(confirmed) = &anchor.confirmed {
            self.keep_excerpt(target, anchor.watch, confirmed);
            if let (Target::Symbol(table, index), Some(key)) = (target, outside_key(confirmed)) {
                let (view, watched) =
                    (self.view, Elsewhere::of(self.view, (table, *index), watch)?);
                self.excerpts
                    .push((key, outside_code(view, &watched, |path| view.text(path).ok())?));
            }
        }
        Ok(anchor)
    }

    /// Records a symbol of an earlier `text` of its file, which nobody here has confirmed.
    /// `existed` says which of today's symbols were there too.
    pub fn anchor_in_past(
        &mut self,
        (table, index): (&Arc<Table>, usize),
        text: &SourceText,
        watch: Watch,
        at: Option<Timestamp>,
        existed: &dyn Fn(&Candidate) -> bool,
    ) -> Result<AnchorRecord> {
        let mut anchor =
            self.observe(&Target::Symbol(table.clone(), index), watch, None, existed)?;
        if let Some(confirmed) = &mut anchor.confirmed {
            (confirmed.by, confirmed.at) = (None, at);
            // What was around the symbol then is not known, so the version is one that ignores it.
            let stored = &mut confirmed.fingerprint;
            let language = self.view.language(&table.path);
            if let Some(tag) = language.and_then(|it| it.definition.scheme(&stored.scheme)?.extends)
            {
                *stored = StoredFingerprint::new(tag, stored.digest);
            }
            confirmed.bearings = None;
            self.excerpts.push((excerpt_key(confirmed), table.excerpt(index, text)));
        }
        Ok(anchor)
    }

    fn holder_of(&mut self, part: &Target) -> Result<AnchorRecord> {
        let holder = holder_target(self.view, part)?;
        if let Some(known) = self.holders.get(&holder.place()) {
            return Ok(known.clone());
        }
        let anchor = self.observe(&holder, Watch::Default, None, &|_| true)?;
        self.holders.insert(holder.place(), anchor.clone());
        Ok(anchor)
    }

    fn observe(
        &self,
        target: &Target,
        watch: Watch,
        previous: Option<&AnchorRecord>,
        existed: &dyn Fn(&Candidate) -> bool,
    ) -> Result<AnchorRecord> {
        let view = self.view;
        let place = target.place();
        let path = place.path();
        let (subject, table) = match target {
            Target::Symbol(table, index) => {
                (table.candidates()[*index].clone(), Some((table.clone(), *index)))
            }
            Target::File(_) => {
                if view.listing.is_some_and(|listing| !listing.has(path)) {
                    view.warn(format!("{path} is ignored or excluded, so the note is orphaned in any clone that lacks it"));
                }
                let summary = file_summary(view, path).map_err(|skip| {
                    Error::new(
                        ErrorCode::UnreadableFile,
                        format!("{path} cannot take a note, because {}", skip.reason),
                        "Put the note on its folder instead.",
                    )
                })?;
                (
                    file_candidate(view, path, summary)?,
                    view.table(path)?
                        .filter(|_| watch == Watch::All)
                        .map(|table| (table, TOP_LEVEL)),
                )
            }
            Target::Folder(_) if view.is_folder(path) => (folder_candidate(view, path), None),
            Target::Folder(_) => {
                return Err(Error::new(
                    ErrorCode::UnknownTarget,
                    format!("{path} has no files that git would keep"),
                    "Put the note on a folder that has some, or on `.`.",
                ));
            }
        };
        let watch = if matches!(target, Target::Folder(_)) { Watch::Default } else { watch };
        let scheme = match (&table, view.language(path)) {
            (Some(_), Some(language)) => language.grammar()?.current_scheme().tag(),
            _ if matches!(target, Target::Folder(_)) => FOLDER_SCHEME,
            _ => TEXT_SCHEME,
        };
        let mut fingerprint =
            StoredFingerprint::new(scheme, subject.digests[usize::from(watch == Watch::All)]);
        if let Some((table, index)) = &table {
            fingerprint.additions = self.additions(table, *index, watch, scheme)?;
        }
        let confirmed = Confirmation {
            by: Some(self.signature.clone()),
            at: Some(self.now),
            name: place.symbol().map(|name| name.qualified.clone()),
            fingerprint,
            soundness: table
                .as_ref()
                .map_or(Soundness::Sound, |(table, index)| self.soundness(table, *index)),
            sketch: Some(subject.sketch),
            lookalikes: self.lookalikes(&subject, existed),
            namesakes: table
                .as_ref()
                .and_then(|(table, index)| Namesakes::of(&table.symbols, *index)),
            bearings: self.bearings(target, &subject),
            part: None,
            unknown: previous
                .and_then(|anchor| Some(anchor.confirmed.as_ref()?.unknown.clone()))
                .unwrap_or_default(),
        };
        Ok(AnchorRecord {
            place,
            watch,
            confirmed: Some(confirmed),
            unknown: previous.map(|anchor| anchor.unknown.clone()).unwrap_or_default(),
        })
    }

    fn additions(
        &self,
        table: &Arc<Table>,
        index: usize,
        watch: Watch,
        tag: &str,
    ) -> Result<StoredAdditions> {
        let Prints { written, tidied, surroundings } = table.symbols[index].prints(watch);
        Ok(StoredAdditions {
            tidied: (tidied != written).then(|| tidied.into()),
            surroundings: surroundings.map(Into::into),
            elsewhere: Elsewhere::of(self.view, (table, index), watch)?.digest(self.view, tag)?,
            has_public_owner: has_public_owner(table, index).filter(|_| index != TOP_LEVEL),
        })
    }

    fn lookalikes(&self, subject: &Candidate, existed: &dyn Fn(&Candidate) -> bool) -> Lookalikes {
        Lookalikes::survey(subject, &self.pool.groups(), existed)
    }

    fn bearings(&self, target: &Target, subject: &Candidate) -> Option<Bearings> {
        let is_product = |path: &RepoPath| self.view.is_product(path);
        let census = || self.census.get_or_init(|| Census::of(&self.pool.groups(), &is_product));
        match target {
            Target::Symbol(table, index) => {
                Some(Bearings::of_symbol(&table.symbols, table.candidates(), *index, census()))
            }
            Target::File(_) => Some(Bearings::of_file(subject, census())),
            Target::Folder(path) => is_small_folder(self.view, path)
                .then(|| Bearings::of_folder(folder_contents(self.view, path))),
        }
        .filter(|bearings| *bearings != Bearings::default())
    }

    fn soundness(&self, table: &Table, index: usize) -> Soundness {
        let Some(line) = table.error_line else { return Soundness::Sound };
        if !table.symbols[index].flags.contains(Flags::BROKEN) {
            return Soundness::ErrorsInFile;
        }
        let (path, place) = (&table.path, table.place(index));
        self.view.warn(format!("{place} has a syntax error (the first in {path} is at line {line}). Once that is fixed, confirm the note."));
        Soundness::ErrorsInSymbol
    }

    fn keep_excerpt(&mut self, target: &Target, watch: Watch, confirmed: &Confirmation) {
        let file = Place::File(target.place().path().clone());
        if matches!(target, Target::Folder(_))
            || matches!(target, Target::File(_)) && watch == Watch::Default
        {
            return;
        }
        if self.last_read.as_ref().is_none_or(|(last, _)| *last != file) {
            self.last_read = Some((file.clone(), self.view.text(file.path()).ok()));
        }
        if let Some((_, Some(text))) = &self.last_read {
            let code = if let Target::Symbol(table, index) = target {
                table.excerpt(*index, text)
            } else {
                text.as_str().to_owned()
            };
            self.excerpts.push((excerpt_key(confirmed), code));
        }
    }
}

/// Names the code that a confirmation saw. The fingerprint alone would not do: it is the same for
/// twins, and for a class whose method bodies differ. The look-alikes say where it was.
pub fn excerpt_key(confirmed: &Confirmation) -> String {
    format!(
        "{} {} {}",
        confirmed.fingerprint,
        confirmed.at.unwrap_or_default(),
        confirmed.lookalikes
    )
}
