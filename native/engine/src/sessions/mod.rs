//! Stretches of work.

use crate::note_store::StoredNote;
use crate::{Result, Workspace};

impl Workspace {
    /// Called under the notes' lock, once the notes are on disk.
    pub(crate) fn record_in_session(&self, _written: &[StoredNote]) -> Result<()> {
        Ok(())
    }
}
