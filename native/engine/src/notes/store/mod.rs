//! The notes on disk.

pub mod anchor_index;
mod files;
pub mod log;
pub mod stored;

use std::sync::OnceLock;

use rayon::iter::Either;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shadowgraph_notes::{NoteId, Place};
use tracing::debug;

use self::anchor_index::AnchorIndex;
pub use self::files::at_commit;
pub use self::stored::StoredNote;
use crate::api::{Action, ErrorCode, FileProblem, State};
use crate::base::stamp;
use crate::index::Listing;
use crate::project::memos::{Encoded, Memos, Topic};
use crate::project::shadow_folder::{Part, ShadowFolder};
use crate::{Error, Result};

/// Far more than anyone reads, and little enough that a hostile clone cannot stall the editor.
pub const MAX_TEXT_BYTES: usize = 256 << 10;
/// Reading fewer notes than this again takes less time than keeping them all.
const WORTH_A_MEMO: usize = 100;
/// The shared one is first.
const PARTS: [Part; 4] = [Part::Notes, Part::PrivateNotes, Part::Proposals, Part::PrivateProposals];

#[derive(Default)]
pub struct NoteStore {
    /// Oldest first.
    pub notes: Vec<StoredNote>,
    pub unreadable: Vec<FileProblem>,
    /// For each note that is superseded, the latest active or archived one that does so.
    pub successors: FxHashMap<NoteId, NoteId>,
    /// Whether it holds only what travels through git.
    pub is_for_others: bool,
    /// Of all the files together.
    stamp: u64,
    anchors: OnceLock<AnchorIndex>,
}

impl NoteStore {
    /// One that never reads a private note or a proposal, so that no answer made from it can hold one.
    pub fn for_others() -> Self {
        Self { is_for_others: true, ..Self::default() }
    }

    /// Reads only the files that changed.
    pub fn reload(&mut self, folder: &ShadowFolder) -> Result<()> {
        self.read_changed(folder, &Encoded::default()).map(drop)
    }

    /// The same, with the help of what an earlier process `kept`, and in turn helping the next.
    pub fn reload_from(
        &mut self,
        folder: &ShadowFolder,
        kept: &Encoded,
        memos: &Memos,
    ) -> Result<()> {
        if self.read_changed(folder, kept)? >= WORTH_A_MEMO {
            let plain = self.notes.iter().filter(|note| note.conflict.is_none());
            memos.keep(Topic::Notes, &plain.collect::<Vec<_>>());
        }
        Ok(())
    }

    /// False until it has been read, and if a file was being written just then.
    pub fn is_settled(&self) -> bool {
        self.stamp != stamp::UNSETTLED
    }

    /// Changes whenever any of the notes does.
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    pub fn respell(&mut self, listing: &Listing) {
        if respell(&mut self.notes, listing) {
            self.anchors = OnceLock::new();
        }
    }

    pub fn anchors(&self) -> &AnchorIndex {
        self.anchors.get_or_init(|| AnchorIndex::new(&self.notes))
    }

    /// Returns how many notes it read that a memo could spare the next process.
    fn read_changed(&mut self, folder: &ShadowFolder, kept: &Encoded) -> Result<usize> {
        let is_for_others = self.is_for_others;
        let parts = if is_for_others { &PARTS[..1] } else { &PARTS };
        let (listed, kept) =
            rayon::join(|| files::list(folder, parts), || kept.decode::<Vec<StoredNote>>());
        let listed = listed?;
        let all = stamp::combine(listed.iter().flat_map(files::NoteFile::stamps));
        if stamp::same(all, self.stamp) && self.unreadable.is_empty() {
            return Ok(0);
        }
        let mut notes = kept.unwrap_or_else(|| std::mem::take(&mut self.notes));
        let positions: FxHashMap<_, usize> = (listed.iter().enumerate())
            .filter_map(|(position, file)| Some(((file.part, file.stem()?), position)))
            .collect();
        let mut is_known = vec![false; listed.len()];
        notes.retain(|note| {
            let position = positions.get(&(note.part, note.id.as_str()));
            let position = position.filter(|&&at| stamp::same(listed[at].stamp, note.stamp));
            position.map(|&at| is_known[at] = true).is_some()
        });
        let new = listed.par_iter().zip(is_known).filter(|(_, is_known)| !is_known);
        let (read, mut unreadable): (Vec<StoredNote>, Vec<FileProblem>) = new
            .filter_map(|(file, _)| file.read())
            .partition_map(|each| each.map_or_else(Either::Right, Either::Left));
        let is_lasting =
            |note: &&StoredNote| note.stamp != stamp::UNSETTLED && note.conflict.is_none();
        let count = read.iter().filter(is_lasting).count();
        debug!(read = read.len(), unchanged = notes.len(), "loaded the notes");
        notes.extend(read);
        notes.sort_by(|left, right| {
            (left.record.created, &left.id).cmp(&(right.record.created, &right.id))
        });
        unreadable.iter_mut().for_each(|problem| problem.file = folder.shown(&problem.file));
        unreadable.sort_by(|left, right| left.file.cmp(&right.file));
        let successors = (notes.iter().filter(|note| note.state() != State::Pending))
            .filter_map(|note| Some((note.record.supersedes.clone()?, note.id.clone())))
            .collect();
        *self = Self {
            notes,
            unreadable,
            successors,
            is_for_others,
            stamp: all,
            anchors: OnceLock::new(),
        };
        Ok(count)
    }

    /// None if no note, readable or not, has an id that starts so.
    pub fn try_find(&self, prefix: &str) -> Result<Option<&StoredNote>> {
        let prefix = prefix.trim();
        let starts_so = |id: &str| {
            !prefix.is_empty()
                && id.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        };
        if let Some(exact) = self.notes.iter().find(|note| note.id.as_str() == prefix) {
            return Ok(Some(exact));
        }
        let matching: Vec<&StoredNote> =
            self.notes.iter().filter(|note| starts_so(note.id.as_str())).collect();
        if let Some(problem) = self
            .unreadable
            .iter()
            .find(|problem| problem.file.rsplit('/').next().is_some_and(starts_so))
        {
            return Err(Error::new(
                ErrorCode::UnreadableNote,
                problem.to_string(),
                problem.hint.clone(),
            ));
        }
        match matching[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err(Error::new(
                ErrorCode::AmbiguousId,
                format!("{} notes have an id that starts with `{prefix}`", matching.len()),
                "Give more of the id.",
            )
            .with_candidates(matching.iter().take(10).map(|note| note.id.to_string()).collect())),
        }
    }

    pub fn find(&self, prefix: &str) -> Result<&StoredNote> {
        self.try_find(prefix)?.ok_or_else(|| {
            Error::new(
                ErrorCode::UnknownNote,
                format!("no note has the id `{prefix}`"),
                Action::ListNotes,
            )
        })
    }
}

/// Spells each anchor's path as this disk does, and says whether that changed any.
fn respell(notes: &mut [StoredNote], listing: &Listing) -> bool {
    let mut has_changed = false;
    for anchor in notes.iter_mut().flat_map(|note| &mut note.record.anchors) {
        let (Place::Symbol(path, _) | Place::File(path) | Place::Folder(path)) = &mut anchor.place;
        if let Some(on_disk) = listing.other_spelling(path) {
            (*path, has_changed) = (on_disk.clone(), true);
        }
    }
    has_changed
}
