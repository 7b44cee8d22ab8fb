//! Follows the symbol that a note is still being written about, as if the note were there already.
//!
//! A mark is the file of a note that has nothing but its anchor.

use shadowgraph_notes::{NoteRecord, format};
use shadowgraph_syntax::Watch;
use shadowgraph_syntax::text::SourceText;

use super::adding::new_id;
use crate::anchors::Recorder;
use crate::api::{LocatedSymbol, MarkRequest, TargetRequest};
use crate::note_store::StoredNote;
use crate::shadow_folder::Part;
use crate::target::Target;
use crate::{Error, Result, Workspace};

impl Workspace {
    pub fn mark_symbol(&mut self, request: TargetRequest) -> Result<String> {
        self.query(|view| {
            let target = view.target(&request.target)?;
            let anchor = Recorder::new(view, [&target])?.anchor(&target, Watch::Default, None)?;
            let (text, anchors) = (request.target.clone(), vec![anchor]);
            Ok(format::write(&NoteRecord { text, anchors, ..NoteRecord::default() }))
        })
    }

    /// None if a note there would be orphaned, or hidden by a syntax error.
    pub fn follow_mark(&mut self, request: MarkRequest) -> Result<Option<LocatedSymbol>> {
        let record = format::read(&SourceText::new(&request.mark))
            .map_err(|_| Error::bad_request("follow_mark", "that is not a mark"))?;
        let note = [StoredNote::new(new_id()?, Part::PrivateNotes, record)];
        self.peek(|view| {
            let placed = view.place(&note)?.remove(0);
            Ok(match placed.anchors.first().and_then(|anchor| anchor.target.as_ref()) {
                Some(Target::Symbol(table, index)) => Some(table.located(*index)),
                _ => None,
            })
        })
    }
}
