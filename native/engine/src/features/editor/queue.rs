//! The order in which to review notes: whoever changed the code knows best what that did to them.

use shadowgraph_notes::{AnchorRecord, format};

use crate::Result;
use crate::api::{AnchoredNote, QueuedNote, Status};
use crate::base::source;
use crate::git::Blobs;
use crate::notes::Notes;
use crate::notes::anchors::placed_notes;
use crate::notes::anchors::placement::PlacedNote;
use crate::notes::anchors::status::code_in;
use crate::notes::attention::concerns::assess;
use crate::notes::attention::review_order;
use crate::view::View;

pub fn review_queue(view: &View, notes: &Notes) -> Result<Vec<QueuedNote>> {
    let mut base = view.project.git.branch_point().zip(view.project.git.blobs().ok());
    let mut queue = Vec::new();
    for placed in placed_notes(view, notes)? {
        let is_conflicted = placed.note.conflict.is_some();
        if is_conflicted || placed.status() >= Status::Stale {
            let by_this_branch = match &mut base {
                Some((commit, blobs)) if !is_conflicted => {
                    drifted_since(view, &placed, commit, blobs)?
                }
                _ => false,
            };
            queue.push((by_this_branch, assess(view, notes, &placed, None)?));
        }
    }
    queue.sort_by(|left, right| {
        (!left.0, review_order(&left.1)).cmp(&(!right.0, review_order(&right.1)))
    });
    let queued = |(by_this_branch, each): (bool, AnchoredNote)| QueuedNote {
        id: each.note.id,
        by_this_branch,
    };
    Ok(queue.into_iter().map(queued).collect())
}

/// Whether an anchor that is not valid was so at the commit, or has been confirmed since.
fn drifted_since(
    view: &View,
    placed: &PlacedNote,
    commit: &str,
    blobs: &mut Blobs,
) -> Result<bool> {
    let mut read = |path: &str| blobs.read(&format!("{commit}:./{path}")).ok().flatten();
    let note_then = read(&placed.note.path())
        .and_then(|bytes| format::read(&source::decode(&bytes, None).ok()?).ok());
    let anchors = placed.note.record.anchors.iter().zip(&placed.anchors);
    for (anchor, now) in anchors.filter(|(_, now)| now.status >= Status::Stale) {
        let is_same = |then: &AnchorRecord| then.confirmed == anchor.confirmed;
        let is_inherited = note_then.iter().flat_map(|then| &then.anchors).any(is_same);
        if placed.note.is_shared() && !is_inherited {
            return Ok(true);
        }
        let Some(confirmed) = &anchor.confirmed else { continue };
        for path in [anchor.place.path(), now.place.path()] {
            if let Some(bytes) = read(path.as_str())
                && code_in(view, &bytes, path, anchor, confirmed)?.is_some()
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
