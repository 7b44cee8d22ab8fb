//! The order in which to review notes: whoever changed the code knows best what that did to them.

use shadowgraph_notes::{AnchorRecord, format};

use super::overview::order;
use crate::anchors::PlacedNote;
use crate::api::{AnchoredNote, NoParams, QueuedNote, Status};
use crate::git::Blobs;
use crate::view::View;
use crate::{Result, Workspace, source};

const MAIN_LINES: [&str; 5] = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

impl Workspace {
    pub fn review_queue(&mut self, _: NoParams) -> Result<Vec<QueuedNote>> {
        self.peek(|view| {
            let mut base = view.branch_point().zip(view.git.blobs().ok());
            let mut queue = Vec::new();
            for placed in view.placed_notes()? {
                let is_conflicted = placed.note.conflict.is_some();
                if is_conflicted || placed.status() >= Status::Stale {
                    let by_this_branch = match &mut base {
                        Some((commit, blobs)) if !is_conflicted => {
                            view.drifted_since(&placed, commit, blobs)?
                        }
                        _ => false,
                    };
                    queue.push((by_this_branch, view.assess(&placed, None)?));
                }
            }
            queue
                .sort_by(|left, right| (!left.0, order(&left.1)).cmp(&(!right.0, order(&right.1))));
            let queued = |(by_this_branch, each): (bool, AnchoredNote)| QueuedNote {
                id: each.note.id,
                by_this_branch,
            };
            Ok(queue.into_iter().map(queued).collect())
        })
    }
}

impl View<'_> {
    /// The latest commit that HEAD shares with a main line. None without git or trust.
    fn branch_point(&self) -> Option<String> {
        let exists =
            |name: &&str| self.git.run(&["rev-parse", "--quiet", "--verify", name]).is_ok();
        let mut arguments = vec!["merge-base", "HEAD"];
        arguments.extend(MAIN_LINES.into_iter().filter(exists));
        self.git.line(&arguments).ok().or_else(|| Some(self.git.commit("HEAD")?.id))
    }

    /// Whether an anchor that is not valid was so at the commit, or has been confirmed since.
    fn drifted_since(&self, placed: &PlacedNote, commit: &str, blobs: &mut Blobs) -> Result<bool> {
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
                    && self.code_in(&bytes, path, anchor, confirmed)?.is_some()
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
