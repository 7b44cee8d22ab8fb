//! One note, with where it is kept.

use serde::{Deserialize, Serialize};
use shadowgraph_notes::format::{self, ReadError};
use shadowgraph_notes::{Conflict, NoteId, NoteRecord};
use shadowgraph_syntax::text::SourceText;

use crate::api::{Action, ErrorCode, State};
use crate::base::stamp;
use crate::project::shadow_folder::Part;
use crate::{Error, Result};

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredNote {
    pub id: NoteId,
    pub part: Part,
    /// With a conflict, what keeping both sides gives.
    pub record: NoteRecord,
    #[serde(skip)]
    pub conflict: Option<Box<Conflict>>,
    pub(super) stamp: u64,
    /// A hash of the file that it was read from.
    pub content: u64,
}

impl StoredNote {
    pub fn new(id: NoteId, part: Part, record: NoteRecord) -> Self {
        Self { id, part, record, conflict: None, stamp: stamp::UNSETTLED, content: 0 }
    }

    /// Reads the text of a note's file, which may have a conflict.
    pub fn parse(
        id: NoteId,
        part: Part,
        text: &SourceText,
    ) -> std::result::Result<Self, ReadError> {
        match format::read(text) {
            Err(ReadError::Conflicted { .. })
                if let Some(conflict) = format::read_conflict(text) =>
            {
                let both = Self::new(id, part, conflict.both());
                Ok(Self { conflict: Some(Box::new(conflict)), ..both })
            }
            read => read.map(|record| Self::new(id, part, record)),
        }
    }

    /// Its name in the [`ShadowFolder`](crate::shadow_folder::ShadowFolder), which knows where that is.
    pub fn path(&self) -> String {
        format!("{}/{}.md", self.part.path(), self.id)
    }

    /// Whether it travels through git.
    pub fn is_shared(&self) -> bool {
        self.part == Part::Notes
    }

    pub fn is_private(&self) -> bool {
        matches!(self.part, Part::PrivateNotes | Part::PrivateProposals)
    }

    /// Whether a command about many notes may change it. A conflict is only resolved on purpose.
    pub fn is_in_force(&self) -> bool {
        self.state() == State::Active && self.conflict.is_none()
    }

    pub fn how_to_resolve(&self) -> Action {
        Action::ResolveConflict { id: self.id.to_string() }
    }

    pub fn state(&self) -> State {
        match self.part {
            Part::Proposals | Part::PrivateProposals => State::Pending,
            _ if self.record.archived => State::Archived,
            _ => State::Active,
        }
    }
}

pub fn new_id() -> Result<NoteId> {
    getrandom::u64().map(NoteId::from_random).map_err(|cause| {
        Error::new(
            ErrorCode::Io,
            format!("the system gave no random number: {cause}"),
            "Try again.",
        )
    })
}
