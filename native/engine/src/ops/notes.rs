//! Adding, listing, editing and removing notes.

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use shadowgraph_notes::{Kind, NoteId, NoteRecord, Place, Severity, format};
use shadowgraph_syntax::Watch;

use crate::anchors::{PlacedNote, Placement, Recorder};
use crate::api::{self, AddRequest, EditRequest, NewNote, Note, NoteRequest, NotesRequest, Status};
use crate::note_store::{MAX_TEXT_BYTES, StoredNote};
use crate::target::{NameQuery, Target};
use crate::view::View;
use crate::workspace::Changes;
use crate::{Error, Result, Workspace, time};

impl Workspace {
    pub fn add(&mut self, request: AddRequest) -> Result<Vec<Note>> {
        let is_batch = request.notes.len() > 1;
        let numbered = |index: usize| {
            move |error: Error| {
                if is_batch { error.in_context(format_args!("note {}", index + 1)) } else { error }
            }
        };
        let drafts = request
            .notes
            .iter()
            .enumerate()
            .map(|(index, note)| draft(note).map_err(numbered(index)));
        let drafts = drafts.collect::<Result<Vec<_>>>()?;
        let (ids, ()) = self.change(|view| {
            let targets = request.notes.iter().enumerate().map(|(index, note)| {
                view.targets(std::iter::once(&note.target).chain(&note.also))
                    .map_err(numbered(index))
            });
            let targets = targets.collect::<Result<Vec<_>>>()?;
            let mut recorder = Recorder::new(view, targets.iter().flatten())?;
            let mut written = Vec::new();
            for (index, ((new, draft), targets)) in
                request.notes.iter().zip(&drafts).zip(&targets).enumerate()
            {
                let watch = watch(new.watch_all.unwrap_or(draft.kind == Kind::Constraint));
                let anchors = targets
                    .iter()
                    .map(|target| recorder.anchor(target, watch, None))
                    .collect::<Result<_>>()
                    .map_err(numbered(index))?;
                let record = NoteRecord {
                    author: Some(recorder.author.clone()),
                    created: Some(time::now()),
                    anchors,
                    ..draft.clone()
                };
                written.push(StoredNote::new(new_id()?, new.private, record));
            }
            Ok((Changes { written, excerpts: recorder.excerpts, ..Changes::default() }, ()))
        })?;
        self.present(&ids)
    }

    /// Sorted by place, and then oldest first.
    pub fn notes(&mut self, request: NotesRequest) -> Result<Vec<Note>> {
        let since = request.since.as_deref().map(time::parse_since).transpose()?;
        self.query(|view| {
            let mut placed = view.placed_notes()?;
            if let Some(target) = &request.target {
                placed = view.notes_on(target, placed)?;
            }
            placed.retain(|each| {
                let record = &each.note.record;
                request.status.is_none_or(|status| status == each.status())
                    && request.kind.is_none_or(|kind| kind == record.kind.into())
                    && since.is_none_or(|since| last_touched(record) >= Some(since))
            });
            let mut notes: Vec<Note> = placed.iter().map(PlacedNote::present).collect();
            notes.sort_by(|left, right| {
                (&left.file, left.symbol.is_some(), left.line.unwrap_or(u32::MAX)).cmp(&(
                    &right.file,
                    right.symbol.is_some(),
                    right.line.unwrap_or(u32::MAX),
                ))
            });
            Ok(notes)
        })
    }

    pub fn edit(&mut self, request: EditRequest) -> Result<Note> {
        let EditRequest { id, text, kind, severity, title, also, watch_all } = &request;
        if text.is_none()
            && kind.is_none()
            && severity.is_none()
            && title.is_none()
            && also.is_empty()
            && watch_all.is_none()
        {
            return Err(Error::bad_value(
                "there is nothing to change",
                "Give a new text, or an option such as --kind or --title.",
            ));
        }
        let text = text.as_deref().map(checked_text).transpose()?;
        let (ids, ()) = self.change(|view| {
            let placed = view.placed_note(id)?;
            let mut note = placed.note.clone();
            let record = &mut note.record;
            if let Some(text) = text.clone().filter(|text| *text != record.text) {
                (record.text, record.edited) = (text, Some(time::now_to_the_second()));
            }
            if kind.is_some() || severity.is_some() {
                record.kind = kind.map_or(record.kind, Into::into);
                record.severity = checked_severity(record.kind, *severity, record.severity)?;
            }
            if let Some(title) = title {
                record.title = one_line(title);
            }
            let excerpts = view.edit_anchors(&request, &placed, record)?;
            Ok((Changes { written: vec![note], excerpts, ..Changes::default() }, ()))
        })?;
        self.present_one(&ids)
    }

    /// Returns the note as it was.
    pub fn remove(&mut self, request: NoteRequest) -> Result<Note> {
        let (_, note) = self.change(|view| {
            let placed = view.placed_note(&request.id)?;
            Ok((
                Changes { removed: vec![placed.note.clone()], ..Changes::default() },
                placed.present(),
            ))
        })?;
        Ok(note)
    }

    /// Notes that have just been written.
    pub(super) fn present(&mut self, ids: &[NoteId]) -> Result<Vec<Note>> {
        self.peek(|view| {
            let placed = view.placed_notes()?;
            let by_id: FxHashMap<&NoteId, &PlacedNote> =
                placed.iter().map(|each| (&each.note.id, each)).collect();
            Ok(ids.iter().filter_map(|id| by_id.get(id)).map(|each| each.present()).collect())
        })
    }

    pub(super) fn present_one(&mut self, ids: &[NoteId]) -> Result<Note> {
        self.present(ids)?.pop().ok_or_else(|| {
            Error::new(
                "unknown_note",
                "the note was written, but is gone again",
                "Check what else is changing .shadow/notes/.",
            )
        })
    }
}

impl<'w> View<'w> {
    /// Without repeats, and without the workspace, which needs no anchor.
    fn targets<'t>(&self, texts: impl Iterator<Item = &'t String>) -> Result<Vec<Target>> {
        let mut targets: Vec<Target> = Vec::new();
        for text in texts {
            let target = self.target(text)?;
            if !target.place().path().is_root()
                && targets.iter().all(|known| known.place() != target.place())
            {
                targets.push(target);
            }
        }
        Ok(targets)
    }

    /// The notes with an anchor on the target or inside it, or that was last there.
    pub(super) fn notes_on(
        &self,
        text: &str,
        mut placed: Vec<PlacedNote<'w>>,
    ) -> Result<Vec<PlacedNote<'w>>> {
        let (file, name) = text
            .split_once('#')
            .map_or((text, None), |(file, name)| (file, Some(NameQuery::new(name))));
        let paths = self.paths_meant(file);
        let was_there = |anchor: &Placement| {
            let is_named = |query: &NameQuery| {
                anchor.place.symbol().is_some_and(|name| query.is_suffix_of(&name.qualified))
            };
            anchor.target.is_none()
                && paths.iter().any(|path| path.holds(anchor.place.path().as_str()))
                && name.as_ref().is_none_or(is_named)
        };
        match self.target(text) {
            Ok(Target::Folder(path)) if path.is_root() => {}
            Ok(target) => {
                let place = target.place();
                let is_within = |anchor: &Placement| match place {
                    Place::Symbol(..) => anchor.place == place,
                    _ => place.path().holds(anchor.place.path().as_str()),
                };
                placed.retain(|each| each.anchors.iter().any(is_within));
            }
            Err(error) => {
                placed.retain(|each| each.anchors.iter().any(was_there));
                if placed.is_empty() {
                    return Err(error);
                }
            }
        }
        Ok(placed)
    }

    fn edit_anchors(
        &self,
        request: &EditRequest,
        placed: &PlacedNote,
        record: &mut NoteRecord,
    ) -> Result<Vec<(String, String)>> {
        let mut added = self.targets(request.also.iter())?;
        added.retain(|target| placed.anchors.iter().all(|anchor| anchor.place != target.place()));
        let is_constraint = record.kind == Kind::Constraint;
        let became_constraint = is_constraint && placed.note.record.kind != Kind::Constraint;
        let wanted = request.watch_all.or(became_constraint.then_some(true)).map(watch);
        let mut rewatched = Vec::new();
        for (index, (anchor, placement)) in record.anchors.iter().zip(&placed.anchors).enumerate() {
            match &placement.target {
                _ if wanted.is_none_or(|wanted| wanted == anchor.watch) => {}
                Some(Target::Folder(_)) => {}
                Some(target) if placement.status == Status::Valid => {
                    rewatched.push((index, target))
                }
                _ if request.watch_all.is_none() => {
                    self.warn(format!("{} is {}, so it watches no more than before. Confirm it, then edit with --watch-all.", placement.place, placement.status));
                }
                // It would take a new fingerprint, and so confirm the note unseen.
                _ => {
                    let message = format!(
                        "what {} watches cannot change while it is {}",
                        placement.place, placement.status
                    );
                    return Err(Error::new(
                        "needs_review",
                        message,
                        "Confirm or move the note first.",
                    ));
                }
            }
        }
        let mut recorder =
            Recorder::new(self, added.iter().chain(rewatched.iter().map(|(_, target)| *target)))?;
        let usual = wanted.unwrap_or_else(|| usual_watch(record));
        for (index, target) in rewatched {
            record.anchors[index] = recorder.anchor(target, usual, Some(&record.anchors[index]))?;
        }
        for target in &added {
            record.anchors.push(recorder.anchor(target, usual, None)?);
        }
        Ok(recorder.excerpts)
    }
}

/// All of a new note that needs no look at the code.
fn draft(note: &NewNote) -> Result<NoteRecord> {
    let implied = if note.severity.is_some() { Kind::Constraint } else { Kind::Thought };
    let kind = note.kind.map_or(implied, Into::into);
    Ok(NoteRecord {
        kind,
        severity: checked_severity(kind, note.severity, None)?,
        title: note.title.as_deref().and_then(one_line),
        text: checked_text(&note.text)?,
        author: None,
        created: None,
        edited: None,
        anchors: Vec::new(),
        unknown: format::Fields::default(),
        comments: Vec::new(),
    })
}

fn checked_text(text: &str) -> Result<String> {
    match format::normalize_text(text) {
        text if text.is_empty() => Err(Error::new(
            "empty_note",
            "the note's text is empty",
            "Write a sentence on why the code is as it is.",
        )),
        text if text.len() > MAX_TEXT_BYTES => Err(Error::bad_value(
            format!("the note's text is over {} KB", MAX_TEXT_BYTES >> 10),
            "Put it in a document, and link to that from the note.",
        )),
        // Git would take the file for binary, and no longer merge it.
        text if text.contains('\0') => Err(Error::bad_value(
            "the note's text has a NUL character",
            "Remove it. If the text came from a file, save that as UTF-8.",
        )),
        text => Ok(text),
    }
}

fn checked_severity(
    kind: Kind,
    given: Option<api::Severity>,
    before: Option<Severity>,
) -> Result<Option<Severity>> {
    match (kind, given) {
        (Kind::Constraint, _) => Ok(given.map(Into::into).or(before).or(Some(Severity::High))),
        (_, None) => Ok(None),
        (_, Some(_)) => Err(Error::bad_value(
            format!("a {kind} has no severity"),
            "Make it a constraint with `--kind constraint`, or leave the severity out.",
        )),
    }
}

fn one_line(title: &str) -> Option<String> {
    Some(title.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|title| !title.is_empty())
}

/// What a further anchor of this note watches. A folder's anchor has no say, as it watches nothing.
pub(super) fn usual_watch(record: &NoteRecord) -> Watch {
    let first = record.anchors.iter().find(|anchor| !matches!(anchor.place, Place::Folder(_)));
    first.map_or(watch(record.kind == Kind::Constraint), |first| first.watch)
}

fn watch(all: bool) -> Watch {
    if all { Watch::All } else { Watch::Default }
}

fn last_touched(record: &NoteRecord) -> Option<Timestamp> {
    let confirmations = record.anchors.iter().filter_map(|anchor| anchor.confirmed.as_ref()?.at);
    confirmations.chain(record.created).chain(record.edited).max()
}

fn new_id() -> Result<NoteId> {
    getrandom::u64().map(NoteId::from_random).map_err(|cause| {
        Error::new("io", format!("the system gave no random number: {cause}"), "Try again.")
    })
}
