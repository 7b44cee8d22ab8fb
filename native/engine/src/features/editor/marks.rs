//! Follows the symbol that a note is still being written about, as if the note were there already.
//!
//! A mark is the file of a note that has nothing but its anchor.

use shadowgraph_notes::{NoteRecord, format};
use shadowgraph_syntax::Watch;
use shadowgraph_syntax::text::SourceText;

use crate::api::{LocatedSymbol, MarkRequest, TargetRequest};
use crate::notes::anchors::place_alone;
use crate::notes::anchors::record::Recorder;
use crate::notes::store::StoredNote;
use crate::notes::store::stored::new_id;
use crate::project::shadow_folder::Part;
use crate::view::View;
use crate::view::target::{Target, find_target};
use crate::{Error, Result, Workspace};

pub fn mark_symbol(view: &View, request: &TargetRequest) -> Result<String> {
    let target = find_target(view, &request.target)?;
    let anchor = Recorder::new(view, [&target])?.anchor(&target, Watch::Default, None)?;
    let (text, anchors) = (request.target.clone(), vec![anchor]);
    Ok(format::write(&NoteRecord { text, anchors, ..NoteRecord::default() }))
}

/// None if a note there would be orphaned, or hidden by a syntax error.
pub fn follow_mark(
    workspace: &mut Workspace,
    request: MarkRequest,
) -> Result<Option<LocatedSymbol>> {
    let record = format::read(&SourceText::new(&request.mark))
        .map_err(|_| Error::bad_request("follow_mark", "that is not a mark"))?;
    let note = [StoredNote::new(new_id()?, Part::PrivateNotes, record)];
    workspace.peek(|view, _| {
        let placed = place_alone(view, &note)?.remove(0);
        Ok(match placed.anchors.first().and_then(|anchor| anchor.target.as_ref()) {
            Some(Target::Symbol(table, index)) => Some(table.located(*index)),
            _ => None,
        })
    })
}
